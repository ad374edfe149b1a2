"""The rule reference that every rule number in the window opens."""

import re
from functools import cache

from msgspec import Struct

from game import registry
from game.files.reading import read_toml, validate
from game.folders import bundled_path
from game.records import replace


class Paragraph(Struct, frozen=True, forbid_unknown_fields=True):
    """One numbered rule in the reference, as read from a ruleset's file in `assets/rules`."""

    title: str
    text: str
    ruling: str = ""  # how this program settles what the rulebook leaves open
    governs_play: bool = True  # whether it is a rule of play, which must have a test
    rolls_dice: bool = False  # whether it rolls dice, in which case tools/soak.py must reach it


@cache
def paragraphs(ruleset: str) -> dict[str, Paragraph]:
    """Return a ruleset's paragraphs by number, in the rulebook's order.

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
    return (paragraphs(base) if base else {}) | found


def entry_for(ruleset: str, number: str) -> str | None:
    """Return the number under which a rule is listed: that number, or its nearest parent's, or None."""
    while number and number not in paragraphs(ruleset):
        number = number.rpartition(".")[0]
    return number or None


def search(ruleset: str, query: str) -> list[str]:
    """Return the numbers of the paragraphs that match a query.

    A number matches that paragraph and those under it. Words match the paragraphs that have them all, and
    those with them all in the title come first.
    """
    query, known = query.strip().casefold(), paragraphs(ruleset)
    if re.fullmatch(r"[a-z]?\d[\d.]*", query):
        return [number for number in known if f"{number.casefold()}.".startswith(f"{query.rstrip('.')}.")]

    def has_all(text: str) -> bool:
        return all(word in text.casefold() for word in query.split())

    found = [number for number, rule in known.items() if has_all(f"{rule.title} {rule.text} {rule.ruling}")]
    return sorted(found, key=lambda number: not has_all(known[number].title))
