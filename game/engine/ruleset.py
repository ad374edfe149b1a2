"""What a game must supply to be played on this engine, and what a step may do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from game.engine.answers import Route
from game.engine.cards import CardReach, CardTime
from game.engine.dice import Dice, Roll
from game.engine.edits import Change
from game.engine.events import Event
from game.engine.marks import Mark, Preview
from game.engine.rule_values import RuleValues
from game.engine.scene import Outcome, Scene, StatCard
from game.engine.slow_work import Slowly
from game.engine.story.briefing import Briefing
from game.engine.verdict import Verdict, refused
from game.records import replace
from game.table.measure import Point


class Position(Protocol):
    """A position: one state, together with the set-up and whatever the ruleset derives from the two."""

    @property
    def state(self) -> object: ...

    def side_name(self, side: int, /) -> str: ...


PositionT = TypeVar("PositionT", bound=Position)
PositionT_contra = TypeVar("PositionT_contra", bound=Position, contravariant=True)
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")


class Play(Generic[PositionT]):
    """What a step is given to play with: the position, the dice and the log.

    A step changes the position by assigning to `now`. It must read `now` afresh after every await, since the
    pieces may have changed.
    """

    def __init__(self, now: PositionT, dice: Dice, ask: Roll, die_faces: int = 6) -> None:
        self.now = now
        self.dice = dice
        self.events: list[Event] = []
        self.die_faces, self._ask = die_faces, ask

    def roll(self, count: int, purpose: str, assumed: int = 1) -> tuple[int, ...]:
        """Roll some dice, without logging them. `purpose` is shown to players who roll real dice.

        A forecast takes every die to show `assumed`, which should be a face on which play simply goes on.
        """
        if self.dice.is_unknown:
            return (assumed,) * count
        if count and self.dice.typed:
            self.dice = replace(self.dice, queued=self._ask(count, purpose))
        faces, self.dice = self.dice.roll(count, self.die_faces)
        return faces

    def draw(self, among: int) -> int:
        """Return a secret random index below `among`, such as of a card."""
        index, self.dice = self.dice.draw(among)
        return index

    def log(self, *events: Event) -> None:
        self.events.extend(
            replace(event, die_faces=self.die_faces) if event.dice else event for event in events
        )


@dataclass(frozen=True)
class Call:
    """Something that the players may do at any moment, such as conceding."""

    id: str
    label: str
    question: str  # the words with which the players are asked to confirm it


@dataclass(frozen=True)
class Topic:
    """A kind of decision that takes a standing order."""

    id: str
    title: str
    explanation: str
    accept: str = "Fire"  # the label of `StandingOrder.ACCEPT`, or "" if it cannot be given
    decline: str = "Hold"  # the label of `StandingOrder.DECLINE`, or "" if it cannot be given


@dataclass(frozen=True)
class Overlay(Generic[PositionT_contra]):
    """Something to lay over the table, worked out for one piece."""

    id: str
    title: str
    explanation: str
    look: Callable[[PositionT_contra, str], Preview]  # works it out from a position and a piece's id
    follows: bool = False  # it changes with where that piece is planned to go
    look_slowly: Callable[[PositionT_contra, str], Slowly[Preview]] | None = None  # if `look` is slow


class Ruleset(ABC, Generic[PositionT, SetupT, StateT]):
    """The rules of one game, as the engine sees them.

    It is generic in three types: the `Position`, the set-up and the state. The last two are frozen
    Structs, which saves hold. A ruleset keeps no state: each game has one instance, which is given to
    `Game.start`. The methods that are not abstract default to a game with no secrets, referee or sight tool.
    """

    name: str  # its id in saves and on the command line
    title: str
    builds_on: str = ""  # the name of a ruleset whose paragraphs hold here too
    setup_type: type[SetupT]  # all that is fixed for a whole game, and so is saved once
    state_type: type[StateT]  # all that changes, which is saved at every checkpoint
    die_faces: int = 6  # how many faces its dice have
    order_topics: tuple[Topic, ...] = ()  # the topics that take a standing order
    glossary: tuple[tuple[str, str], ...] = ()  # lines to add to the reference, each with its paragraph
    overlays: tuple[Overlay[PositionT], ...] = ()
    referee_rule: str = ""  # the paragraph that lets players overrule the rest
    standard_rules: RuleValues | None = None  # the figures and switches that house rules may change, if any

    @abstractmethod
    def begin(self, setup: SetupT, /) -> PositionT:
        """Return the position at the start of a game."""

    @abstractmethod
    def view(self, setup: SetupT, state: StateT, /) -> PositionT:
        """Return the position that a set-up and a state make together."""

    @abstractmethod
    async def step(self, play: Play[PositionT]) -> None:
        """Play from one checkpoint to the next."""

    @abstractmethod
    def outcome(self, now: PositionT, /) -> Outcome | None:
        """Return how the game ended, or None while it goes on."""

    def house_rules(self, setup: SetupT, /) -> RuleValues | None:
        """Return the values that a game is played under, or None if this ruleset has none to change."""
        return None

    def upgrade_setup(self, stored: dict[str, Any], /) -> dict[str, Any]:
        """Return the fields of a set-up that any release stored, as this release would store them."""
        return stored

    def calls(self, now: PositionT, /) -> list[Call]:
        """Return the ways in which the players could end the game now."""
        return []

    def make_call(self, play: Play[PositionT], call: str) -> None:
        """Apply a call. It ends the step, so it must leave a checkpoint."""
        raise NotImplementedError

    def check_change(self, now: PositionT, change: Change, /) -> Verdict:
        """Return whether the referee may make a change."""
        return refused(self.referee_rule, f"{self.title} has no referee")

    def make_change(self, play: Play[PositionT], change: Change, /) -> None:
        """Apply the referee's change. It ends the step, at a checkpoint that asks the same thing afresh."""
        raise NotImplementedError

    def faults(self, now: PositionT, /, thorough: bool = True) -> list[str]:
        """Return every broken invariant of a position. Unless `thorough`, make only the quick checks."""
        return []

    def settle(self, now: PositionT, /) -> PositionT:
        """Return a valid checkpoint, as close as can be to a position in the middle of a step."""
        return now

    def seen_by(self, now: PositionT, side: int, present: PositionT, /) -> PositionT:
        """Return a position without what is secret from a side.

        `present` is the same position or a later one of the same step, and what has been revealed by then is
        kept.
        """
        return now

    @abstractmethod
    def scene(self, now: PositionT, /) -> Scene:
        """Return what the window is to draw for a position."""

    @abstractmethod
    def card(self, now: PositionT, piece: str, /) -> StatCard:
        """Return a piece's stat card."""

    def briefing(self, now: PositionT, /) -> Briefing:
        """Return what the players are told before the battle."""
        return Briefing(self.title)

    def card_reach(self, now: PositionT, side: int, slot: int, use: int, /) -> CardReach:
        """Return what one use of a card in a side's hand could affect."""
        return CardReach()

    def card_time(self, now: PositionT, side: int, /) -> CardTime | None:
        """Return how far a side has got with the cards that open a turn, or None if it is not at them."""
        return None

    def at_card_play(self, now: PositionT, side: int, slots: Sequence[int], /) -> PositionT:
        """Return a position at which a side is next asked to play a card, and holds only some of its hand."""
        return now

    def imagine(self, now: PositionT, routes: Sequence[Route], /) -> PositionT:
        """Return the position with some pieces at the ends of their routes, legal or not."""
        return now

    def field_of_view(self, now: PositionT, viewer: str | Point, /) -> tuple[Mark, ...]:
        """Return marks for what a piece, or a typical piece at a point, can see."""
        return ()

    def sightline(self, now: PositionT, viewer: str | Point, target: str | Point, /) -> Preview:
        """Return the line from a viewer to a target, with a report on what can be seen along it."""
        return Preview()


AnyRuleset = Ruleset[Any, Any, Any]
"""The type of a ruleset that is picked while the program runs, such as by the name in a save."""
