"""One position of a skirmish: who is where, and how to make a changed copy."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar, Unpack

from game.engine.answers import Route
from game.engine.sides import Line
from game.records import replace
from game.systems.skirmish.rules.state.roster import Soldier, Squad
from game.systems.skirmish.rules.state.state import Figure, FigureChanges, State, StateChanges, TurnChanges
from game.table.measure import Point


class Paragraphs(NamedTuple):
    """A game's own numbers for the rules that shared code applies."""

    sequence: str
    measuring: str  # and coherency
    referee: str
    walls: str
    moving: str
    sight: str
    damage: str
    deployment: str
    scoring: str
    winning: str


SetupT_co = TypeVar("SetupT_co", covariant=True)
StateT_co = TypeVar("StateT_co", bound=State, covariant=True)
T = TypeVar("T")


class Position(ABC, Generic[SetupT_co, StateT_co]):
    """A game's set-up and one state, with the queries that every skirmish game needs.

    A position never changes. `replace`, `this_turn` and the `with_` methods return a changed copy. Each game
    overrides the first two, to accept the fields that it adds.
    """

    RULES: ClassVar[Paragraphs]
    OVER: ClassVar[str]  # the phase of a finished game
    units: Mapping[str, Squad]
    soldiers: Mapping[str, Soldier]
    side_names: Sequence[str]

    def __init__(self, setup: SetupT_co, state: StateT_co) -> None:
        self.setup, self.state, self.turn, self.models = setup, state, state.turn, state.models

    @property
    @abstractmethod
    def rounds(self) -> int:
        """The most that the game may last."""

    @abstractmethod
    def bounty(self, unit: str) -> int:
        """The VP for destroying it."""

    @abstractmethod
    def scores(self) -> Iterable[Line]:
        """Each way of scoring, but for the referee's."""

    def side_name(self, side: int) -> str:
        return self.side_names[side]

    def name(self, piece: str) -> str:
        """Of a unit or a model."""
        return self.units[piece].name if piece in self.units else self.soldiers[piece].name

    def radius(self, model: str) -> float:
        return self.soldiers[model].radius

    def at(self, model: str) -> Point:
        return self.places[model]

    @cached_property
    def places(self) -> dict[str, Point]:
        """Of every model on the board."""
        return {model: figure.at for model, figure in self.models.items() if figure.at}

    def members(self, unit: str) -> list[str]:
        return [model for model in self.units[unit].models if model in self.models]

    def places_of(self, unit: str) -> dict[str, Point]:
        return {model: self.places[model] for model in self.units[unit].models if model in self.places}

    def is_wounded(self, model: str) -> bool:
        return self.models[model].wounds < self.soldiers[model].wounds

    def living(self, side: int) -> list[str]:
        """Its units, on the board or not."""
        return [unit for unit, squad in self.units.items() if squad.side == side and self.members(unit)]

    def on_board(self, *sides: int) -> list[str]:
        return [unit for side in sides for unit in self.living(side) if self.places_of(unit)]

    def enemies(self, side: int) -> list[str]:
        """The models on the board that are against a side."""
        return [model for model in self.places if self.soldiers[model].side != side]

    @property
    def is_wiped_out(self) -> bool:
        """For either side."""
        return not (self.living(0) and self.living(1))

    @property
    def is_over(self) -> bool:
        return self.state.phase == self.OVER

    def ended(self, conceded: int | None = None) -> Self:
        return type(self)(
            self.setup, replace(self.state, turn=type(self.turn)(), phase=self.OVER, conceded=conceded)
        )

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        """Return a copy with some fields of the state changed."""
        return type(self)(self.setup, replace(self.state, **changes))

    def this_turn(self, **changes: Unpack[TurnChanges]) -> Self:
        """Return a copy with some fields of the turn changed."""
        return type(self)(self.setup, replace(self.state, turn=replace(self.turn, **changes)))

    def with_acted(self, unit: str) -> Self:
        return self.this_turn(acted=including(self.turn.acted, unit))

    def with_model(self, model: str, **changes: Unpack[FigureChanges]) -> Self:
        return self.replace(models=self.models | {model: replace(self.models[model], **changes)})

    def without(self, *models: str) -> Self:
        return self.replace(models={key: own for key, own in self.models.items() if key not in models})

    def after(self, routes: Iterable[Route]) -> Self:
        moved = {
            route.piece: Figure(self.models[route.piece].wounds, route.path[-1], route.facing)
            for route in routes
        }
        return self.replace(models=self.models | moved)


AnyPosition = Position[object, State]
"""A position of any skirmish game, with only the fields that all of them have."""

P = TypeVar("P", bound=AnyPosition)


def including(entries: tuple[T, ...], entry: T) -> tuple[T, ...]:
    """Return the entries with one more at the end, and with no repeats."""
    return tuple(dict.fromkeys((*entries, entry)))
