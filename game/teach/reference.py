"""The rule reference that every rule number in the window opens."""

from functools import cache

from msgspec import Struct

from game.files.reading import read_toml, shaped
from game.folders import bundled


class Paragraph(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    ruling: str = ""


@cache
def paragraphs(ruleset: str) -> dict[str, Paragraph]:
    """By number, in the rulebook's order."""
    path = bundled("assets", "rules", f"{ruleset}.toml")
    return shaped(path, read_toml(path), dict[str, Paragraph])


def entry_for(ruleset: str, number: str) -> str | None:
    """The number under which a rule is found: its own, or that of the paragraph it is part of."""
    while number and number not in paragraphs(ruleset):
        number = number.rpartition(".")[0]
    return number or None
