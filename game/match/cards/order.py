"""What a player says about their cards with one input."""

from dataclasses import dataclass
from enum import Enum, auto

from game.engine.cards import CardTarget, HandCard


@dataclass(frozen=True)
class CardPlay:
    """One use of a card, with its target. It names the card itself, since places in a hand shift."""

    card: HandCard
    use: int
    target: CardTarget | None = None
    draws_cards: bool = False


class Ending(Enum):
    """What is to happen once a side's drafted cards have been played."""

    DONE = auto()
    ASK_AGAIN = auto()


@dataclass(frozen=True)
class CardOrder:
    """Some discards, a play and an ending, any of which may be left out.

    If the side has still to draw, it does so after the discards. The rest waits until the side may play.
    """

    discards: frozenset[int] = frozenset()  # places in the hand
    play: CardPlay | None = None
    ending: Ending | None = None
