"""The rule reference that every rule number in the window opens."""

import re
from collections.abc import Callable
from functools import cache, partial

from msgspec import Struct

from game import registry
from game.engine.rule_values import Difference, RuleValues
from game.files.reading import read_toml, validate
from game.folders import bundled_path
from game.records import replace


class Paragraph(Struct, frozen=True, forbid_unknown_fields=True):
    """One numbered rule in the reference, as read from a ruleset's file in `assets/rules`."""

    title: str
    text: str
    ruling: str = ""  # how this program settles what the rulebook leaves open; then any lines of the glossary
    governs_play: bool = True  # whether it is a rule of play, which must have a test
    rolls_dice: bool = False  # whether it rolls dice, in which case tools/soak.py must reach it
    uses: tuple[str, ...] = ()  # the keys of other paragraphs' values that its worked-out wording depends on

    @property
    def words(self) -> str:
        return f"{self.title} {self.text} {self.ruling}"


class Reference:
    """A ruleset's reference, with the figures and readings of one set of rules filled in.

    Rules that are None, or are another game's, give the standard ones.
    """

    def __init__(self, ruleset: str, rules: RuleValues | None) -> None:
        standard = registry.rulesets()[ruleset].standard_rules
        self.ruleset, self.rules = ruleset, rules if type(rules) is type(standard) else standard
        self.paragraphs = written_paragraphs(ruleset)
        if self.rules and (subject := registry.system_of(ruleset).subject):
            fill = partial(subject.fill, rules=self.rules)
            self.paragraphs = {number: _filled(written, fill) for number, written in self.paragraphs.items()}
        self._differences = self.rules.differences() if self.rules else []

    def differences(self, number: str) -> list[Difference]:
        """Return the values that are not standard, of those that belong to a paragraph or show in it."""
        keys = _keys_in(written_paragraphs(self.ruleset)[number])
        return [change for change in self._differences if change.setting.rule == number or change.key in keys]

    def search(self, query: str) -> dict[str, Paragraph]:
        """Return the paragraphs that match a query, by number.

        A number matches that paragraph and those under it. Words match the paragraphs that have them all, and
        those with them all in the title come first. A glossary is cut down to any lines that match.
        """
        query = query.strip().casefold()
        if re.fullmatch(r"[a-z]?\d[\d.]*", query):
            start = f"{query.rstrip('.')}."
            return {
                number: paragraph
                for number, paragraph in self.paragraphs.items()
                if f"{number.casefold()}.".startswith(start)
            }
        words = query.split()
        found = [
            (number, match)
            for number, paragraph in self.paragraphs.items()
            if (match := _matching_part(paragraph, words))
        ]
        return dict(sorted(found, key=lambda entry: not _has_all(entry[1].title, words)))


@cache
def paragraphs(ruleset: str) -> dict[str, Paragraph]:
    """Return a ruleset's paragraphs by number, as they read under the standard rules."""
    return Reference(ruleset, None).paragraphs


@cache
def main_titles() -> dict[str, str]:
    """Return the title of each paragraph of the main game, by its number."""
    return {
        number: paragraph.title for number, paragraph in paragraphs(registry.main_system().rulebook).items()
    }


@cache
def written_paragraphs(ruleset: str) -> dict[str, Paragraph]:
    """Return a ruleset's paragraphs by number, in the rulebook's order, with the keys still in their braces.

    A ruleset that has no file gets a single paragraph, which says so.
    """
    path = bundled_path("assets", "rules", f"{ruleset}.toml")
    if not path.exists():
        title = registry.rulesets()[ruleset].title
        return {"?": Paragraph("No reference", f"{title} has no rule reference.", governs_play=False)}
    found = validate(path, read_toml(path), dict[str, Paragraph])
    for number, line in registry.rulesets()[ruleset].glossary:
        found[number] = replace(found[number], ruling=f"{found[number].ruling}\n{line}")
    base = registry.rulesets()[ruleset].builds_on
    return (written_paragraphs(base) if base else {}) | found


def entry_for(ruleset: str, number: str) -> str | None:
    """Return the number under which a rule is listed: that number, or its nearest parent's, or None."""
    while number and number not in written_paragraphs(ruleset):
        number = number.rpartition(".")[0]
    return number or None


def _filled(written: Paragraph, fill: Callable[[str], str]) -> Paragraph:
    return replace(written, title=fill(written.title), text=fill(written.text), ruling=fill(written.ruling))


@cache
def _keys_in(written: Paragraph) -> frozenset[str]:
    return frozenset((*re.findall(r"\{(\w+)", written.words), *written.uses))


def _matching_part(paragraph: Paragraph, words: list[str]) -> Paragraph | None:
    """Return a paragraph that has all of some words, with only those lines of its glossary that help."""
    ruling, *glossary = paragraph.ruling.split("\n")
    bare = replace(paragraph, ruling=ruling)
    lines = [
        line
        for line in glossary
        if any(word in line.casefold() for word in words) and _has_all(f"{bare.words} {line}", words)
    ]
    if lines:
        return replace(paragraph, ruling="\n".join([ruling, *lines]))
    return paragraph if _has_all(bare.words, words) else None


def _has_all(text: str, words: list[str]) -> bool:
    return all(word in text.casefold() for word in words)
