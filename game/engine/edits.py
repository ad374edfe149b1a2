"""What the players may agree to do over the heads of the rules. Saves hold these."""

from typing import Annotated

from msgspec import Meta, Struct

from game.engine.verdict import ALLOWED, Verdict, refused
from game.table.measure import Point

MOST_LOOSE_DICE = 30

_MOST_VP = 100


class Shift(Struct, frozen=True, tag="shift"):
    piece: str
    to: Point


class Wound(Struct, frozen=True, tag="wound"):
    piece: str
    damage: int  # below 0, it heals


class Remove(Struct, frozen=True, tag="remove"):
    piece: str


class Award(Struct, frozen=True, tag="award"):
    side: Annotated[int, Meta(ge=0, le=1)]
    points: int


class LooseDice(Struct, frozen=True, tag="loose dice"):
    count: int


Change = Shift | Wound | Remove | Award
Edit = Change | LooseDice


def check_award(award: Award, rule: str) -> Verdict:
    is_sane = award.side in (0, 1) and 0 < abs(award.points) <= _MOST_VP
    return ALLOWED if is_sane else refused(rule, f"Change a side's score by 1 to {_MOST_VP} VP")
