"""Reading the squads in an army builder's text export, which has the same tree of selections as its roster.

    Sabre Tank [105 pts]:
    • 3x Sabre Tank: Avenger Railgun, Sabre Machine Gun

Players add lines of their own to an export, so each squad is recognised by itself.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from game.files.reading import MAX_DEPTH
from game.systems.eggzone.files.lists.names import UnitNames, options_named, stems, words_of
from game.systems.eggzone.files.lists.rows import TypedRow
from game.systems.eggzone.files.lists.selections import Selection, SelectionReader, is_bookkeeping

_SIGNS_OF_AN_EXPORT = re.compile(
    r"\[[\d,. ]{1,9}pts|^[# ]*\+\+ |^ *[•.][ .]*\d{1,3}x |(?i:created with \[?(?:battlescribe|new ?recruit))",
    re.MULTILINE,
)
_BULLETS = ("•", "◦", ". ")
_COUNT = re.compile(r"(\d{1,4})\s?x\s+", re.IGNORECASE)
_BARE_COUNT = re.compile(r"(\d{1,2})\s+")
_CODE = re.compile(r"\((CV\s*\d|CQ)\)", re.IGNORECASE)  # brackets that are part of a name
_PRINTED_PROFILES = re.compile(r"(?:Categories|Rules|Profiles|Unit|Weapons?)\s*:", re.IGNORECASE)


def is_export(text: str) -> bool:
    """Return whether a list shows any sign of having come from BattleScribe or New Recruit."""
    return bool(_SIGNS_OF_AN_EXPORT.search(text))


def exported_squad(
    rows: Sequence[TypedRow], names: UnitNames, reader: SelectionReader
) -> tuple[Selection, int] | None:
    """Return the selection that starts on the first row, and how many rows it takes.

    Return None if the row is one that a player typed.
    """
    top = rows[0]
    below = list(takewhile(lambda row: row.depth > top.depth and _is_a_detail(row), rows[1:]))
    stack = [(top.depth, squad := _parse_selection(top.words, names))]
    for row in (row for row in below if not _PRINTED_PROFILES.match(row.words)):
        while stack[-1][0] >= row.depth or len(stack) > MAX_DEPTH:
            stack.pop()
        stack[-1][1].children.append(child := _parse_selection(row.words, names))
        stack.append((row.depth, child))
    if top.words.startswith(("#", "+")):
        return None
    if not reader.knows(squad.name):
        return (squad, 1 + len(below)) if _is_unknown_unit(squad, top, names) else None
    if (match := names.find_exact(squad.name)) is None:
        return squad, 1 + len(below)
    kit = [item.name for item in squad.children if not (reader.knows(item.name) or is_bookkeeping(item.name))]
    is_typed = any(options_named(match.cards[0], name) is None and _is_typed(name, names) for name in kit)
    return None if is_typed or not squad.children else (squad, 1 + len(below))


def _is_unknown_unit(squad: Selection, top: TypedRow, names: UnitNames) -> bool:
    """Return whether a selection is a unit that the game lacks, and not a heading with a price.

    A Behemoth is such a unit, and its weapons must not be mistaken for units.
    """
    if any(stems(child.name) == stems(squad.name) for child in squad.children):
        return True
    words = stems(" ".join(item.name for item in squad.walk()))
    has_kit = bool(top.price and top.words.partition(":")[2].strip())
    return has_kit and not any(stems(card.short) <= words for card in names.faction.units)


def _is_a_detail(row: TypedRow) -> bool:
    return row.line.text.startswith(_BULLETS) or bool(_PRINTED_PROFILES.match(row.words))


def _is_typed(name: str, names: UnitNames) -> bool:
    """Return whether a name is what a player typed, such as “3 Sabres” or “in a Condor”, and not kit."""
    words = words_of(name)
    if (
        not words
        or words[0] in ("in", "with", "no")
        or not any(word.isalpha() and word != "x" for word in words)
    ):
        return True
    match = names.find(name)
    is_misspelt = match is not None and match.is_respelt and words[0].isdecimal()
    return is_misspelt or (match is not None and match.is_named)


def _parse_selection(words: str, names: UnitNames) -> Selection:
    """Parse a name and, after any colon, its kit.

    Commas separate the items, and brackets enclose their parts.
    """
    name, _, kit = _CODE.sub(r"\1", words).partition(":")
    stack = [top := _parse_count(name, names)]
    last: Selection | None = None
    for part in re.split(r"([(),])", kit):
        if part == "(":
            stack.append(last if last and len(stack) < MAX_DEPTH else stack[-1])
        elif part == ")" and len(stack) > 1:
            stack.pop()
        elif words_of(part):
            stack[-1].children.append(last := _parse_count(part, names))
    return top


def _parse_count(words: str, names: UnitNames) -> Selection:
    words = " ".join(words.split())
    bare = _BARE_COUNT.match(words)
    count = _COUNT.match(words) or (bare if bare and names.find_exact(words[bare.end() :]) else None)
    return Selection(words[count.end() :], int(count[1])) if count else Selection(words)
