"""The referee's edits, by which the players agree to overrule the rules. Saves hold these."""

from typing import Annotated

from msgspec import Meta, Struct

from game.engine.verdict import ALLOWED, Verdict, refused
from game.table.measure import Point

MOST_LOOSE_DICE = 30

_MOST_VP = 100


class Relocate(Struct, frozen=True, tag="shift"):
    """An edit that puts a piece somewhere else."""

    piece: str
    to: Point


class Wound(Struct, frozen=True, tag="wound"):
    """An edit that damages or heals a piece."""

    piece: str
    damage: int  # below 0, it heals


class Remove(Struct, frozen=True, tag="remove"):
    """An edit that takes a piece out of the game."""

    piece: str


class Award(Struct, frozen=True, tag="award"):
    """An edit that raises or lowers a side's victory points."""

    side: Annotated[int, Meta(ge=0, le=1)]
    points: int


class LooseDice(Struct, frozen=True, tag="loose dice"):
    """A roll of dice that is logged, and changes nothing on the table."""

    count: int


Change = Relocate | Wound | Remove | Award
"""An edit that changes the position, and so is for the ruleset to check and apply."""

Edit = Change | LooseDice


def check_award(award: Award, rule: str) -> Verdict:
    is_in_range = award.side in (0, 1) and 0 < abs(award.points) <= _MOST_VP
    return ALLOWED if is_in_range else refused(rule, f"Change a side's score by 1 to {_MOST_VP} VP")
