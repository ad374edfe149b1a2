"""What a game must supply to be played on this engine, and what a step may do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from game.engine.answers import Route
from game.engine.dice import Dice, Roll
from game.engine.edits import Change
from game.engine.events import Event
from game.engine.marks import Mark, Preview
from game.engine.scene import Card, Outcome, Scene
from game.engine.verdict import Verdict
from game.records import replace
from game.table.measure import Point


class View(Protocol):
    """One state, together with the set-up and whatever the ruleset derives from the two."""

    @property
    def state(self) -> object: ...

    def side_name(self, side: int, /) -> str: ...


V = TypeVar("V", bound=View)
V_contra = TypeVar("V_contra", bound=View, contravariant=True, default=Any)
SetupT = TypeVar("SetupT", default=Any)
StateT = TypeVar("StateT", default=Any)


class Play(Generic[V]):
    """A step's hold on the game. Read `now` afresh after every await: the pieces may have changed."""

    def __init__(self, now: V, dice: Dice, ask: Roll, sides: int = 6) -> None:
        self.now = now
        self.dice = dice
        self.events: list[Event] = []
        self.sides, self._ask = sides, ask

    def roll(self, count: int, purpose: str) -> tuple[int, ...]:
        if count and self.dice.typed:
            self.dice = replace(self.dice, queued=self._ask(count, purpose))
        faces, self.dice = self.dice.roll(count, self.sides)
        return faces

    def draw(self, among: int) -> int:
        index, self.dice = self.dice.draw(among)
        return index

    def log(self, *events: Event) -> None:
        self.events.extend(replace(own, sides=self.sides) if own.dice else own for own in events)


@dataclass(frozen=True)
class Call:
    """Something that the players may do at any moment, such as conceding."""

    id: str
    label: str
    question: str


@dataclass(frozen=True)
class Topic:
    """A kind of decision that takes a standing order."""

    id: str
    title: str
    explanation: str
    accept: str = "Fire"  # the words for each order. With none, it cannot be given
    decline: str = "Hold"


@dataclass(frozen=True)
class Overlay(Generic[V_contra]):
    """Something to lay over the table, worked out for one piece."""

    id: str
    title: str
    explanation: str
    look: Callable[[V_contra, str], Preview]
    follows: bool = False  # it changes with where that piece is planned to go


class Ruleset(ABC, Generic[V, SetupT, StateT]):
    name: str
    title: str
    builds_on: str = ""  # a ruleset whose paragraphs hold here too
    setup_type: type[SetupT]  # all that is fixed for a whole game, and so is saved once
    state_type: type[StateT]
    sides: int = 6  # of its dice
    orders: tuple[Topic, ...] = ()
    glossary: tuple[tuple[str, str], ...] = ()  # lines to add to the reference, each with its paragraph
    overlays: tuple[Overlay[V], ...] = ()
    can_rehearse: bool = False  # whether its positions can be taken to the rehearsal table
    referee_rule: str = ""  # the paragraph that lets players overrule the rest

    @abstractmethod
    def begin(self, setup: SetupT, /) -> V: ...

    @abstractmethod
    def view(self, setup: SetupT, state: StateT, /) -> V: ...

    @abstractmethod
    async def step(self, play: Play[V]) -> None:
        """Play from one checkpoint to the next."""

    @abstractmethod
    def outcome(self, now: V, /) -> Outcome | None: ...

    @abstractmethod
    def calls(self, now: V, /) -> list[Call]: ...

    @abstractmethod
    def make_call(self, play: Play[V], call: str) -> None:
        """Apply a call. It ends the step, so it must leave a checkpoint."""

    @abstractmethod
    def check_change(self, now: V, change: Change, /) -> Verdict: ...

    @abstractmethod
    def make_change(self, play: Play[V], change: Change, /) -> None:
        """Apply the referee's change. It ends the step, at a checkpoint that asks the same thing afresh."""

    @abstractmethod
    def faults(self, now: V, /, thorough: bool = True) -> list[str]:
        """Every broken invariant of a position, or if not thorough, only what is quick to find."""

    @abstractmethod
    def settle(self, now: V, /) -> V:
        """A valid checkpoint, as close as can be to a position in the middle of a step."""

    def seen_by(self, now: V, side: int, present: V, /) -> V:
        """Without what is still secret from a side at `present`, a point of the same step."""
        return now

    @abstractmethod
    def scene(self, now: V, /) -> Scene: ...

    @abstractmethod
    def card(self, now: V, piece: str, /) -> Card: ...

    @abstractmethod
    def imagine(self, now: V, routes: Sequence[Route], /) -> V:
        """With some pieces at the ends of their routes, whether or not they could get there."""

    @abstractmethod
    def field_of_view(self, now: V, viewer: str | Point, /) -> tuple[Mark, ...]:
        """What a piece, or a typical piece at a point, can see."""

    @abstractmethod
    def sightline(self, now: V, viewer: str | Point, target: str | Point, /) -> Preview: ...


AnyRuleset = Ruleset[Any, Any, Any]
"""The type of a ruleset that is picked while the program runs, such as by the name in a save."""
