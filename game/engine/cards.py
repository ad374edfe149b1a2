"""The cards in a side's hand, as the window sees them."""

from dataclasses import dataclass
from enum import Enum, auto

from game.engine.decisions import Option
from game.engine.marks import Mark
from game.engine.verdict import ALLOWED, Verdict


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
class CardTarget(Option):
    """Something that a card can be played on. Its id answers the decision that asks for the target."""

    carriers: tuple[str, ...] = ()  # the pieces on the table that it is inside
    detail: str = ""  # a few words that tell it from others of its name, such as what it carries
    doubt: str = ""  # why the card would be wasted or do harm there, if it would


@dataclass(frozen=True)
class CardReach:
    """What one use of a card could affect: some pieces, and marks that show them on the table."""

    pieces: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    verdict: Verdict = ALLOWED  # whether it could be played, at a time for playing cards
    targets: tuple[CardTarget, ...] = ()  # empty unless the player must choose one
    rule: str = ""  # the rule that says what it may be played on
    draws_cards: bool = False
    obstacle: str = ""  # the verdict's refusal in two or three words, for the card's face


class CardStage(Enum):
    """How far a side has got with its cards, as a turn opens."""

    DISCARD = auto()
    PLAY = auto()  # it has drawn, and may play cards as soon as its time comes


@dataclass(frozen=True)
class CardTime:
    """A side's business with its cards as a turn opens. It holds nothing secret."""

    stage: CardStage
    hand_size: int  # how many cards it draws up to
    cards_left: int  # in its deck
    has_enemy_drawn: bool

    def draws(self, held: int) -> int:
        """Return how many cards the side would draw if it held some number."""
        return max(min(self.hand_size - held, self.cards_left), 0)
