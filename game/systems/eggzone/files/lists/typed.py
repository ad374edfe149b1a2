"""Parsing an army list as a player types it: a title, headings, and lines of squads."""

import re
from collections.abc import Mapping, Sequence

from game.errors import InputError
from game.systems.eggzone.files.lists.clauses import LineParser
from game.systems.eggzone.files.lists.exports import exported_squad, is_export
from game.systems.eggzone.files.lists.mentions import ListSection, Mention, ParsedList, ReportLine
from game.systems.eggzone.files.lists.names import UnitNames, faction_of, stems, words_of
from game.systems.eggzone.files.lists.rows import COMMENT, TypedRow, limit_in, rows_of
from game.systems.eggzone.files.lists.selections import SelectionReader
from game.systems.eggzone.rules.army.catalogue import CATEGORIES, COMMANDER_POINTS, Faction

MAX_CHARACTERS = 50_000
MAX_LINES = 1000

_GROUP_WORD = r"(?:battle[\s-]?groups?|bg(?=\d|\b)|group(?!\s+of\b))"
# A number belongs to the word "battlegroup" if no word follows it, the two touch, or they open the line.
_GROUP = re.compile(
    rf"(?:^[\W_]*{_GROUP_WORD}\s*#?|\b{_GROUP_WORD}#?)\d{{1,2}}\b(?!\s?x\b)"
    rf"|\b{_GROUP_WORD}(?:\s*#?\d{{1,2}}(?=\s*(?:[^\w\s]|\t|$)))?",
    re.IGNORECASE,
)
_COPIES = re.compile(r"\bx\s?(\d)\b|\b(\d)\s?x\b", re.IGNORECASE)
_COUNTED = re.compile(r"^\d{1,2}\s?x?\s|\bx\s?\d|\(\d{1,2}\)", re.IGNORECASE)
_NAME = re.compile(r"^[\w ]{0,9}name\s*:", re.IGNORECASE)
_FOOTER = re.compile(
    r"(?:created|made|built|exported|generated) (?:with|by|from|using)\b|https?://", re.IGNORECASE
)
_NOT_TAKEN = re.compile(
    r"(?:subs|substitutes|spares?|bench|sideboard|maybes?|alternatives|wish ?list|left out"
    r"|not (?:taking|taken|using|used|bringing|included|fielded))\s*(?:\([^)]{0,30}\))?\s*(?::|$)",
    re.IGNORECASE,
)
_HEADING_WORDS = stems(
    " ".join([*CATEGORIES, "HQ Armour Armor Frontline Vanguard Infantry Foot Special Air Auxiliaries"])
)
_WORDS_ABOUT_THE_LIST = stems(
    "total army list points limit faction name cost grand dropzone commander egg zone configuration k"
)


def read_typed(text: str, factions: Mapping[str, Faction], source: str) -> ParsedList:
    """Parse a typed list. Its faction is whichever one it names the most units of."""
    if len(text) > MAX_CHARACTERS or len(rows := list(rows_of(text))) > MAX_LINES:
        raise InputError(
            f"{source}: too long for an army list (over {MAX_LINES} lines or {MAX_CHARACTERS} characters)"
        )
    names = UnitNames(faction_of(" ".join(row.words for row in rows), factions), factions.values())
    reader, may_be_exported = _TypedListReader(names), is_export(text)
    while rows:
        taken = reader.read_exported(rows) if may_be_exported else 0
        if not taken:
            reader.read(rows[0], rows[1] if len(rows) > 1 else None)
        del rows[: taken or 1]
    return reader.finish()


class _TypedListReader:
    """A reader that is given a list's rows in order, and then asked to `finish`."""

    def __init__(self, names: UnitNames) -> None:
        self._names, self._parsed = names, ParsedList("", names.faction.name)
        self._selections = SelectionReader(names)
        # BattleScribe has the faction in brackets in each battlegroup's heading.
        self._faction_tag = re.compile(rf"\(\s*{re.escape(names.faction.name)}\s*\)", re.IGNORECASE)
        # Each commander's CV, its line, and how many units come before it.
        self._commanders: list[tuple[int, ReportLine, int]] = []
        self._mentions: list[Mention] = []
        self._parent: tuple[Mention, int] | None = None  # a squad with no count, and its line's depth
        self._is_under_not_taken = False
        self._heading_level = 0  # of the open battlegroup's heading, or 0 if it has no marks

    def read_exported(self, rows: Sequence[TypedRow]) -> int:
        """Read a squad as an army builder prints it, if one starts here.

        Return the number of rows that it takes.
        """
        found = exported_squad(rows, self._names, self._selections)
        if found is None or self._is_under_not_taken:
            return 0
        (selection, taken), line = found, rows[0].line
        self._parsed.lines += [row.line for row in rows[:taken]]
        for row in rows[1:taken]:
            row.line.matched.append(f"Part of {selection.name}, above")
        if mentions := self._selections.read(selection, line):
            self._current_section().rows += [[[mention]] for mention in mentions]
            self._mentions += mentions
        self._parent = None
        return taken

    def read(self, row: TypedRow, following: TypedRow | None) -> None:
        """Read one row, as a comment, a title, a heading or a line of squads."""
        self._parsed.lines.append(row.line)
        if not row.words and row.line.outcomes:
            return
        row = row._replace(words=self._faction_tag.sub("", row.words).strip() or row.words)
        if self._is_commented_out(row.words):
            row.line.guessed.append(COMMENT)
            return
        if self._is_not_taken(row):
            row.line.guessed.append("Left out, as the list says that it is not taken")
            return
        is_a_subheading = 0 < self._heading_level < _heading_level_of(row.words)
        if is_a_subheading and not (_GROUP.search(row.words) or self._is_squad(row.words)):
            row.line.matched.append("A category within the battlegroup")
            return
        is_over_a_list = following is not None and following.depth > row.depth
        heading, rest = self._split_heading(row.words, is_over_a_list or self._is_repeated_in(row, following))
        if self._is_about_the_list(heading if rest else row.words):
            row.line.matched.append("About the whole list")
            self._read_title(row, is_name=bool(_NAME.match(row.words)))
        elif rest:
            self._open_section(heading, row.line, may_continue=True)
        elif self._is_title(row, is_over_a_list):
            row.line.guessed.append(f"Taken as a title{self._note_of_unit_name(row.words)}")
            self._read_title(row, is_name=not self._parsed.name or bool(limit_in(row)))
        elif self._is_heading(row.words, is_over_a_list):
            self._open_section(row.words, row.line)
        else:
            rest = row.words
        if rest:
            self._read_squads(rest, row)

    def finish(self) -> ParsedList:
        """Give each commander to a unit, and return the list.

        The unit is one on the same line, or else the nearest that can carry a commander.
        """
        for cv, line, before in self._commanders:
            near = [
                mention
                for mention in (*reversed(self._mentions[:before]), *self._mentions[before:])
                if not mention.commander
            ]
            on_the_line = [
                mention for mention in self._mentions if mention.line is line and not mention.commander
            ]
            able = [
                mention
                for mention in on_the_line or near
                if mention.card.can_command(mention.options) or mention.card.famous
            ]
            if not (hosts := able or on_the_line) or cv > max(COMMANDER_POINTS):
                line.unmatched.append(f"CV {cv} commander" if cv else "commander")
                line.advice.append("A commander is CV 1 to 6, and needs a unit that can carry one")
            elif cv or hosts[0].card.famous is None:
                hosts[0].commander = cv or 1
                if not cv:
                    line.guessed.append("No CV is given, so the commander is CV 1")
                if not on_the_line:
                    line.guessed.append(f"The commander goes in the {hosts[0].card.name}")
            else:
                line.matched.append(f"The commander, {hosts[0].card.short}")
        self._selections.finish(self._parsed)
        return self._parsed

    def _current_section(self) -> ListSection:
        if not self._parsed.sections:
            self._parsed.sections.append(ListSection())
        return self._parsed.sections[-1]

    def _is_not_taken(self, row: TypedRow) -> bool:
        """Return whether a row is, or is under, a heading such as “Not taking:”.

        The next heading ends that.
        """
        if found := _NOT_TAKEN.match(words := row.words.lstrip("#+( ")):
            self._is_under_not_taken |= not words[found.end() :].strip()
            return True
        if self._is_under_not_taken and (
            self._is_heading(row.words, False) or self._split_heading(row.words, False)[0]
        ):
            self._is_under_not_taken = False
        return self._is_under_not_taken

    def _is_commented_out(self, words: str) -> bool:
        """Return whether a row is a squad with one # before it. Before anything else, a # marks a heading."""
        is_marked = bool(re.match(r"#(?![#\d])", words)) and not _GROUP.search(words) and "++" not in words
        return is_marked and self._is_squad(words)

    def _is_repeated_in(self, row: TypedRow, following: TypedRow | None) -> bool:
        """Return whether a heading names a unit of the next row, as “BG2 Hunters” does over “3 Hunters”."""
        if following is None or not _GROUP.search(row.words) or _GROUP.search(following.words):
            return False
        below = [mention.card for mention in self._trial_parse(following.words).mentions]
        return any(mention.card in below for mention in self._trial_parse(row.words).mentions)

    def _split_heading(self, words: str, is_over_a_list: bool) -> tuple[str, str]:
        """Split a line into a heading and the squads after it.

        Return two empty strings unless it has both.
        """
        heading, _, rest = words.partition(":")
        if _NAME.match(words):
            return "", ""
        if (
            rest
            and (self._is_about_the_list(heading) or self._is_heading(f"{heading}:", False))
            and self._is_squad(rest, True)
        ):
            return heading, rest
        if found := _GROUP.search(words):
            heading, rest = words[: found.end()], words[found.end() :]
            mentions = self._trial_parse(rest).mentions
            is_counted = any(mention.models for mention in mentions)
            is_named = not mentions or any(
                stems(mention.card.short) <= stems(mention.words) for mention in mentions
            )
            if self._is_squad(rest) and (is_counted or (is_named and not is_over_a_list)):
                return heading, rest
        return "", ""

    def _trial_parse(self, words: str) -> LineParser:
        """Parse some words without adding anything to the report."""
        return LineParser(words, ReportLine(words), self._names)

    def _is_squad(self, words: str, is_likely: bool = False) -> bool:
        """Return whether some words are plainly about a unit, as "Wolf Pack" is not.

        With `is_likely`, even one guessed unit is enough.
        """
        if stems(words) <= _HEADING_WORDS | stems(self._names.faction.name):
            return False  # "Troops" is a word of some units' names too
        trial = self._trial_parse(words)
        is_plain = any(
            not mention.line.guessed or mention.models or mention.squads > 1 for mention in trial.mentions
        )
        enough_guesses = 1 if is_likely else 2
        return is_plain or len(trial.mentions) >= enough_guesses or bool(trial.commander)

    def _note_of_unit_name(self, words: str) -> str:
        """Return words for the report if a title or a heading could have been taken as a unit, or else ""."""
        named = [
            mention
            for mention in self._trial_parse(words).mentions
            if stems(mention.card.short) <= stems(mention.words)
        ]
        return f", and not as {named[0].card.name}" if named else ""

    def _is_about_the_list(self, words: str) -> bool:
        key = stems(re.sub(r"\d", "", words.partition(":")[0]))
        is_plain = key <= _WORDS_ABOUT_THE_LIST | stems(self._names.faction.name) and key != stems(
            "commander"
        )
        return bool(_FOOTER.match(words)) or (
            is_plain and (bool(key) or not stems(words)) and not _GROUP.search(words)
        )

    def _is_title(self, row: TypedRow, is_over_a_list: bool) -> bool:
        """Return whether a row is the list's title.

        One comes before any squad or heading, with no bullet or count.
        """
        if (
            self._parsed.sections
            or row.is_in_a_table
            or self._commanders
            or row.line.text.startswith(("-", "•", "* ", "##"))
            or _COUNTED.search(row.words)
        ):
            return False
        is_of_the_faction = stems(self._names.faction.name) <= stems(row.words)
        if (limit_in(row) or 0) >= 500 or (is_of_the_faction and not self._is_squad(row.words)):
            return True
        is_heading = self._is_heading(row.words.lstrip("#"), is_over_a_list and bool(self._parsed.name))
        is_misspelt = any(
            "is read as" in guess
            for mention in self._trial_parse(row.words).mentions
            for guess in mention.line.guessed
        )
        return not (
            is_heading or self._is_squad(row.words) or (is_misspelt and len(words_of(row.words)) == 1)
        )

    def _is_heading(self, words: str, is_over_a_list: bool) -> bool:
        if _GROUP.search(words) or words.endswith("++") or words_of(words) in (["transport"], ["transports"]):
            return True
        if self._is_squad(words) or words_of(words) == ["commander"]:
            return False
        bare = stems(re.sub(r"\d", "", _COPIES.sub("", words)))
        is_marked = words.startswith(("#", "++")) or words.endswith(":")
        return (
            is_marked
            or (bool(bare) and bare <= _HEADING_WORDS)
            or (is_over_a_list and not re.search(r"\d", words))
        )

    def _read_title(self, row: TypedRow, is_name: bool) -> None:
        if is_name:
            self._parsed.name = " ".join(_NAME.sub("", row.words).split()).strip("#+=:-–— ")
        if "total" not in row.line.text.casefold() or "/" in row.line.text:
            self._parsed.limit = self._parsed.limit or limit_in(row)

    def _open_section(self, heading: str, line: ReportLine, may_continue: bool = False) -> None:
        """Start a battlegroup.

        With `may_continue`, the same heading again continues it, since a spreadsheet repeats it on every
        row.
        """
        copies = next((int(found[1] or found[2]) for found in _COPIES.finditer(heading)), 1) or 1
        bare = re.sub(r"\(\s*\)", "", _COPIES.sub("", heading)).strip("#+=:-–— ")
        is_unbalanced = bare.count("(") != bare.count(")") or re.fullmatch(r"\([^(]*\)", bare)
        name = " ".join((bare.strip("() ") if is_unbalanced else bare).split()) or "Battlegroup"
        self._heading_level = _heading_level_of(heading) if _GROUP.search(heading) else 0
        if not (may_continue and [section.name for section in self._parsed.sections[-1:]] == [name]):
            self._parsed.sections.append(ListSection(name, copies))
        self._parent, note = None, self._note_of_unit_name(heading)
        (line.guessed if note else line.matched).append(f"A heading{note}")
        if copies > 1:
            line.guessed.append(f"Taken as {copies} battlegroups, each with all that is under it")

    def _read_squads(self, words: str, row: TypedRow) -> None:
        parser, line = LineParser(words, row.line, self._names), row.line
        if parser.commander is not None:
            self._commanders.append((parser.commander, line, len(self._mentions)))
        if not parser.chains and self._mentions:  # options may have lines of their own
            taken = [phrase for phrase in line.unmatched if self._mentions[-1].take_option(phrase)]
            line.unmatched = [phrase for phrase in line.unmatched if phrase not in taken]
            if taken:
                line.matched.append(f"Equipment of the {self._mentions[-1].card.name}")
        if not (parser.chains or line.outcomes or parser.commander is not None):
            line.unmatched.append(words)
        section = self._current_section()
        if parser.chains and not self._joins_its_parent(parser.mentions, row):
            section.rows.append(parser.chains)
            self._mentions += parser.mentions
            first = parser.mentions[0]
            is_bare = len(parser.mentions) == 1 and (first.models or 1) == 1
            self._parent = (first, row.depth) if is_bare else None

    def _joins_its_parent(self, mentions: list[Mention], row: TypedRow) -> bool:
        """Add a row's models to the squad above, and return True, if the row only lists that squad's models.

        Army builders print a squad, and then its models on lines under it.
        """
        if (
            not self._parent
            or len(mentions) > 1
            or row.depth <= self._parent[1]
            or mentions[0].card != self._parent[0].card
        ):
            return False
        (parent, _), child = self._parent, mentions[0]
        counted = (parent.models or 0) if parent.has_model_lines else 0
        parent.models = counted + (child.models or 1)
        parent.has_model_lines = True
        parent.options += [option for option in child.options if option not in parent.options]
        row.line.matched.append(f"Models of the {parent.card.name} above")
        return True


def _heading_level_of(words: str) -> int:
    """Return a heading's depth by its marks: 1 for “#” or “++”, 2 for “##” or “+ … +”, and 0 with none."""
    if hashes := len(words) - len(words.lstrip("#")):
        return hashes
    if words.startswith("++"):
        return 1
    return 2 if words.startswith("+") and words.endswith("+") else 0
