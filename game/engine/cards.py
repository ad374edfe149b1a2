"""The cards in a side's hand, as the window sees them."""

from dataclasses import dataclass
from enum import Enum, auto

from game.engine.marks import Mark


class Emblem(Enum):
    """The picture that stands for a kind of effect."""

    SIGHTS = auto()
    BOLT = auto()
    SMOKE = auto()
    ARMOUR = auto()
    DOME = auto()
    CHEVRONS = auto()
    BLADES = auto()
    BANNER = auto()
    LENS = auto()
    SPANNER = auto()
    BLAST = auto()
    RUIN = auto()
    CARDS = auto()
    TORN_CARD = auto()
    STOPWATCH = auto()
    SCROLL = auto()  # for an effect that is only words


@dataclass(frozen=True)
class HandCard:
    """One card in a side's hand."""

    name: str
    uses: tuple[tuple[str, str], ...]  # a heading and a text for each way to play it
    emblems: tuple[Emblem, ...] = (Emblem.SCROLL,)  # one for each kind of effect that it has
    is_hostile: bool = False  # all that it does is done to the enemy or to terrain


@dataclass(frozen=True)
class CardReach:
    """What one use of a card could affect: some pieces, and marks that show them on the table."""

    pieces: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
