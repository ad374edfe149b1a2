"""An army list as a player types it: a title, headings, and lines of squads."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.errors import InputError
from game.files.lists.clauses import Clauses
from game.files.lists.mentions import Line, Listing, Mention, Section
from game.files.lists.names import Names, faction_of, stems, words_of
from game.rules.eggzone.catalogue import CATEGORIES, COMMANDER_POINTS, Faction

MAX_CHARACTERS = 50_000
MAX_LINES = 1000

_BULLET = re.compile(r"\s*(?:(?:[-*•·◦▪●○‣–—>]|\d{1,2}[.)](?=\s))\s*)*")
_FIGURE = r"\d{1,2}[,. ]\d{3}\b|\d{1,5}"
_PRICE = re.compile(
    rf"(?<![\w.])(?:(?:{_FIGURE})\s*/\s*)?({_FIGURE})[\s-]*(?:points?|pts?|p)\b\.?(?!\s*[:=]?\s*\d)"
    rf"|\b(?:points?|pts|cost|total|limit)\b[\s:=-]*(?:(?:{_FIGURE})\s*/\s*)?({_FIGURE})(?:\s*(?:points|pts)\b)?",
    re.IGNORECASE,
)
_GROUP = re.compile(r"\b(?:battle[\s-]?groups?|bg\d*|group)\b", re.IGNORECASE)
_COPIES = re.compile(r"\bx\s?(\d)\b|\b(\d)\s?x\b", re.IGNORECASE)
_HEADINGS = stems(
    " ".join([*CATEGORIES, "HQ Armour Armor Frontline Vanguard Infantry Special Air Auxiliaries"])
)
_ASIDES = stems(
    "total army list points limit faction name cost grand dropzone commander egg zone configuration"
)


class _Row(NamedTuple):
    line: Line
    depth: int  # indentation, a bullet included
    words: str  # without the bullet or any price
    price: int | None


def read_typed(text: str, factions: Mapping[str, Faction], source: str) -> Listing:
    if len(text) > MAX_CHARACTERS or len(rows := list(_rows(text))) > MAX_LINES:
        raise InputError(
            f"{source}: too long for an army list (over {MAX_LINES} lines or {MAX_CHARACTERS} characters)"
        )
    reader = _Reader(Names(faction_of(text, factions), factions.values()))
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        reader.read(row, is_over_a_list=following is not None and following.depth > row.depth)
    return reader.finished()


def _rows(text: str) -> Iterator[_Row]:
    for number, typed in enumerate(text.splitlines(), 1):
        # New Recruit sometimes runs a whole list onto one line.
        for part in re.split(r"(?<=[^\s#])\s*(?=•|##)", typed):
            plain = re.sub(
                r"[×✕]|(?<=\d)\*|\*(?=\d)", "x", unicodedata.normalize("NFKC", part).replace("**", "")
            )
            bullet = _BULLET.match(plain.expandtabs(4) if plain.startswith("\t") else plain)
            depth, words = (bullet.end(), bullet.string[bullet.end() :]) if bullet else (0, plain)
            if words_of(words) and not words.startswith(("//", "```")):
                price = next((found[1] or found[2] for found in _PRICE.finditer(words)), "")
                words = re.sub(r"[(\[]\s*[)\]]", "", _PRICE.sub("", words)).strip(" \t|,-–—=")
                yield _Row(
                    Line(part.strip(), number), depth, words, int(re.sub(r"\D", "", price) or 0) or None
                )


class _Reader:
    def __init__(self, names: Names) -> None:
        self._names, self._listing = names, Listing("", names.faction.name)
        self._commanders: list[tuple[int, Line, int]] = []  # CV, line, and how many units come before it
        self._mentions: list[Mention] = []

    def read(self, row: _Row, is_over_a_list: bool) -> None:
        self._listing.lines.append(row.line)
        heading, _, rest = row.words.partition(":")
        if self._is_aside(row):
            row.line.matched.append("About the whole list")
            self._note_title(row, is_name=heading.casefold().endswith("name"))
        elif self._is_title(row, is_over_a_list):
            row.line.guessed.append("Taken as a title")
            self._note_title(row, is_name=True)
        elif rest.strip() and self._is_heading(f"{heading}:", False) and self._trial(rest).mentions:
            self._open(heading, row.line)
            self._squads(rest, row.line)
        elif self._is_heading(row.words, is_over_a_list):
            self._open(row.words, row.line)
        else:
            self._squads(row.words, row.line)

    def finished(self) -> Listing:
        for cv, line, before in self._commanders:
            free = [own for own in self._mentions if not own.commander]
            near = [*reversed(self._mentions[:before]), *self._mentions[before:]]
            on_the_line = [own for own in free if own.line is line]
            able = [
                own for own in on_the_line or near if not own.commander and own.card.can_command(own.options)
            ]
            if not (hosts := able or on_the_line) or cv > max(COMMANDER_POINTS):
                line.unmatched.append(f"CV {cv} commander" if cv else "commander")
                line.advice.append("A commander is CV 1 to 6, and needs a unit that can carry one")
            elif cv or hosts[0].card.famous is None:
                hosts[0].commander = cv or 1
                line.guessed += ["No CV is given, so the commander is CV 1"] * (not cv)
                line.guessed += [f"The commander goes in the {hosts[0].card.name}"] * (not on_the_line)
        return self._listing

    def _trial(self, words: str) -> Clauses:
        return Clauses(words, Line(words), self._names)

    def _is_squad(self, words: str) -> bool:
        """Whether it is plainly about a unit, as "Wolf Pack" is not."""
        trial = self._trial(words)
        return any(not own.line.guessed or own.models for own in trial.mentions) or bool(trial.commander)

    def _is_aside(self, row: _Row) -> bool:
        key = stems(re.sub(r"\d", "", row.words.partition(":")[0]))
        is_plain = key <= _ASIDES | stems(self._names.faction.name) and key != stems("commander")
        return is_plain and (bool(key) or not stems(row.words)) and not _GROUP.search(row.words)

    def _is_title(self, row: _Row, is_over_a_list: bool) -> bool:
        """Before any squad or heading, and with no bullet or count."""
        if (
            self._listing.sections
            or self._commanders
            or _BULLET.fullmatch(row.line.text[:1])
            or self._is_squad(row.words)
        ):
            return False
        if (row.price or 0) >= 500 or stems(self._names.faction.name) <= stems(row.words):
            return not self._trial(row.words.partition(":")[2]).mentions
        is_counted = re.search(r"^\d{1,2}\s?x?\s|\bx\s?\d|\(\d{1,2}\)", row.words, re.IGNORECASE)
        is_heading = self._is_heading(row.words.lstrip("#"), is_over_a_list and bool(self._listing.name))
        return not (
            is_counted
            or is_heading
            or row.words.startswith("##")
            or self._trial(row.words.partition(":")[2]).mentions
        )

    def _is_heading(self, words: str, is_over_a_list: bool) -> bool:
        if _GROUP.search(words) or words_of(words) in (["transport"], ["transports"]):
            return True
        if self._is_squad(words) or words_of(words) == ["commander"]:
            return False
        bare = stems(re.sub(r"\d", "", _COPIES.sub("", words)))
        is_marked = words.startswith(("#", "++")) or words.endswith(":")
        return (
            is_marked
            or (bool(bare) and bare <= _HEADINGS)
            or (is_over_a_list and not re.search(r"\d", words))
        )

    def _note_title(self, row: _Row, is_name: bool) -> None:
        if is_name:
            self._listing.name = re.sub(r"(?i)^(?:army |list )?name\s*:", "", row.words).strip("#+=:-–— ")
        if (row.price or 0) >= 250 and "total" not in row.line.text.casefold():
            self._listing.limit = self._listing.limit or row.price

    def _open(self, heading: str, line: Line) -> None:
        copies = next((int(found[1] or found[2]) for found in _COPIES.finditer(heading)), 1) or 1
        name = " ".join(_COPIES.sub("", heading).strip("#+=:-–—() ").split()) or "Battlegroup"
        self._listing.sections.append(Section(name, copies))
        line.matched.append("A heading")
        line.guessed += [f"Taken as {copies} battlegroups, each with all that is under it"] * (copies > 1)

    def _squads(self, words: str, line: Line) -> None:
        clauses = Clauses(words, line, self._names)
        if clauses.commander is not None:
            self._commanders.append((clauses.commander, line, len(self._mentions)))
        elif not clauses.chains and self._mentions:  # options may have lines of their own
            taken = [phrase for phrase in line.unmatched if self._mentions[-1].take_option(phrase)]
            line.unmatched = [phrase for phrase in line.unmatched if phrase not in taken]
            line.matched += [f"Equipment of the {self._mentions[-1].card.name}"] * bool(taken)
        if not (clauses.chains or line.unmatched or line.matched or clauses.commander is not None):
            line.unmatched.append(words)
        if not self._listing.sections:
            self._listing.sections.append(Section())
        self._listing.sections[-1].rows += [clauses.chains] * bool(clauses.chains)
        self._mentions += clauses.mentions
