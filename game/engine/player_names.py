"""The names that players type for themselves, which the log and the window use for their sides."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from game.words import PersonName, number_duplicates, printable

LONGEST_NAME = 24

_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
PlayerNames = tuple[_Name, _Name]
"""A name for each side's player, or "" for one who has given none."""

NO_NAMES: PlayerNames = "", ""


def side_names(players: PlayerNames, forces: Sequence[str]) -> list[str]:
    """Return what to call each side: its player's name, or else its force's. Namesakes are numbered."""
    typed = [printable(name).strip() for name in players]
    names = number_duplicates([player or force for player, force in zip(typed, forces, strict=True)])
    return [PersonName(name) if player else name for name, player in zip(names, typed, strict=True)]
