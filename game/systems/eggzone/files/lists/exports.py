"""The squads in an army builder's text export, which has the same tree of selections as its roster.

    Sabre Tank [105 pts]:
    • 3x Sabre Tank: Avenger Railgun, Sabre Machine Gun

Players add lines of their own to an export, so each squad is recognised by itself.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from game.files.reading import MAX_DEPTH
from game.systems.eggzone.files.lists.names import Names, options_named, stems, words_of
from game.systems.eggzone.files.lists.rows import Row
from game.systems.eggzone.files.lists.selections import Selection, SelectionReader, is_bookkeeping

_SIGNS = re.compile(
    r"\[[\d,. ]{1,9}pts|^[# ]*\+\+ |^ *[•.][ .]*\d{1,3}x |(?i:created with \[?(?:battlescribe|new ?recruit))",
    re.MULTILINE,
)
_BULLETS = ("•", "◦", ". ")
_COUNT = re.compile(r"(\d{1,4})\s?x\s+", re.IGNORECASE)
_BARE_COUNT = re.compile(r"(\d{1,2})\s+")
_CODE = re.compile(r"\((CV\s*\d|CQ)\)", re.IGNORECASE)  # brackets that are part of a name
_PRINTED_PROFILES = re.compile(r"(?:Categories|Rules|Profiles|Unit|Weapons?)\s*:", re.IGNORECASE)


def is_export(text: str) -> bool:
    """Whether a list shows any sign of having come from BattleScribe or New Recruit."""
    return bool(_SIGNS.search(text))


def exported_squad(
    rows: Sequence[Row], names: Names, reader: SelectionReader
) -> tuple[Selection, int] | None:
    """The selection that starts on the first row, and how many rows it takes. None for a typed line."""
    top = rows[0]
    below = list(takewhile(lambda row: row.depth > top.depth and _is_a_detail(row), rows[1:]))
    stack = [(top.depth, squad := _selection(top.words, names))]
    for row in (row for row in below if not _PRINTED_PROFILES.match(row.words)):
        while stack[-1][0] >= row.depth or len(stack) > MAX_DEPTH:
            stack.pop()
        stack[-1][1].children.append(child := _selection(row.words, names))
        stack.append((row.depth, child))
    if top.words.startswith(("#", "+")):
        return None
    if not reader.knows(squad.name):
        return (squad, 1 + len(below)) if _is_a_unit_we_lack(squad, top, names) else None
    if (match := names.exactly(squad.name)) is None:
        return squad, 1 + len(below)
    kit = [item.name for item in squad.children if not (reader.knows(item.name) or is_bookkeeping(item.name))]
    is_typed = any(options_named(match.cards[0], name) is None and _is_typed(name, names) for name in kit)
    return None if is_typed or not squad.children else (squad, 1 + len(below))


def _is_a_unit_we_lack(squad: Selection, top: Row, names: Names) -> bool:
    """Such as a Behemoth, whose weapons must not pass for units. A priced heading has units under it."""
    if any(stems(child.name) == stems(squad.name) for child in squad.children):
        return True
    words = stems(" ".join(item.name for item in squad.walk()))
    has_kit = bool(top.price and top.words.partition(":")[2].strip())
    return has_kit and not any(stems(card.short) <= words for card in names.faction.units)


def _is_a_detail(row: Row) -> bool:
    return row.line.text.startswith(_BULLETS) or bool(_PRINTED_PROFILES.match(row.words))


def _is_typed(name: str, names: Names) -> bool:
    """Whether it is a player's own words, such as “3 Sabres” or “in a Condor”, and no piece of kit."""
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


def _selection(words: str, names: Names) -> Selection:
    """A name, and after any colon its kit, which has commas between its items and brackets round theirs."""
    name, _, kit = _CODE.sub(r"\1", words).partition(":")
    stack = [top := _counted(name, names)]
    last: Selection | None = None
    for part in re.split(r"([(),])", kit):
        if part == "(":
            stack.append(last if last and len(stack) < MAX_DEPTH else stack[-1])
        elif part == ")" and stack[1:]:
            stack.pop()
        elif words_of(part):
            stack[-1].children.append(last := _counted(part, names))
    return top


def _counted(words: str, names: Names) -> Selection:
    words = " ".join(words.split())
    bare = _BARE_COUNT.match(words)
    count = _COUNT.match(words) or (bare if bare and names.exactly(words[bare.end() :]) else None)
    return Selection(words[count.end() :], int(count[1])) if count else Selection(words)
