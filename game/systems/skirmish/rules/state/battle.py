"""The base class of a skirmish game's position: who is where, and how to make a changed copy."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar, Unpack

from game.engine.answers import Route
from game.engine.sides import ScoreLine
from game.records import append_unique, replace
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.roster import Soldier, Squad
from game.systems.skirmish.rules.state.state import (
    ModelState,
    ModelStateChanges,
    State,
    StateChanges,
    TurnChanges,
)
from game.table.measure import Point


class RuleNumbers(NamedTuple):
    """The numbers that one game's rulebook gives to the rules that shared code applies, such as Z1.2."""

    sequence: str
    measuring: str  # this rule also covers coherency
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


class SkirmishPosition(ABC, Generic[SetupT_co, StateT_co]):
    """A game's set-up and one state, with the queries that every skirmish game needs.

    A position never changes. `replace`, `replace_turn` and the `with_` methods return a changed copy. Each
    game overrides the first two, to accept the fields that it adds.
    """

    RULES: ClassVar[RuleNumbers]
    OVER: ClassVar[str]  # the phase of a finished game
    units: Mapping[UnitId, Squad]
    soldiers: Mapping[ModelId, Soldier]
    side_names: Sequence[str]

    def __init__(self, setup: SetupT_co, state: StateT_co) -> None:
        self.setup, self.state, self.turn, self.models = setup, state, state.turn, state.models

    @property
    @abstractmethod
    def rounds(self) -> int:
        """The greatest number of rounds that the game may last."""

    @abstractmethod
    def vp_for_destroying(self, unit: UnitId) -> int:
        """Return the victory points (VP) for destroying a unit."""

    @abstractmethod
    def scores(self) -> Iterable[ScoreLine]:
        """Return a line for each way of scoring, apart from the referee's awards."""

    @abstractmethod
    def art(self, model: ModelId) -> str:
        """Return the name of a model's picture."""

    def is_leader(self, model: ModelId) -> bool:
        """Return whether a model is one of those that lead its force."""
        return False

    def side_name(self, side: int) -> str:
        return self.side_names[side]

    def name(self, piece: ModelId | UnitId) -> str:
        """Return the name of a unit or a model."""
        return (self.units.get(UnitId(piece)) or self.soldiers[ModelId(piece)]).name

    def radius(self, model: ModelId) -> float:
        return self.soldiers[model].radius

    def at(self, model: ModelId) -> Point:
        return self.places[model]

    @cached_property
    def places(self) -> dict[ModelId, Point]:
        """The place of every model that is on the board."""
        return {model: model_state.at for model, model_state in self.models.items() if model_state.at}

    def members(self, unit: UnitId) -> list[ModelId]:
        """Return a unit's living models, whether or not they are on the board."""
        return [model for model in self.units[unit].models if model in self.models]

    def model_for(self, piece: str) -> ModelId:
        """Return the model that the window means by an id: that model, or a unit's first living one."""
        unit = UnitId(piece)
        return self.members(unit)[0] if unit in self.units else ModelId(piece)

    def places_of(self, unit: UnitId) -> dict[ModelId, Point]:
        return {model: self.places[model] for model in self.units[unit].models if model in self.places}

    def is_wounded(self, model: ModelId) -> bool:
        return self.models[model].wounds < self.soldiers[model].wounds

    def living_units(self, side: int) -> list[UnitId]:
        """Return a side's units that have a living model, whether or not they are on the board."""
        return [unit for unit, squad in self.units.items() if squad.side == side and self.members(unit)]

    def units_on_board(self, *sides: int) -> list[UnitId]:
        return [unit for side in sides for unit in self.living_units(side) if self.places_of(unit)]

    def enemy_models(self, side: int) -> list[ModelId]:
        """Return the enemy models of a side that are on the board."""
        return [model for model in self.places if self.soldiers[model].side != side]

    @property
    def is_wiped_out(self) -> bool:
        """Whether either side has no models left."""
        return not (self.living_units(0) and self.living_units(1))

    @property
    def is_over(self) -> bool:
        return self.state.phase == self.OVER

    def ended(self, conceded: int | None = None) -> Self:
        """Return a copy in which the game is over. `conceded` is the side that gave up, if one did."""
        return type(self)(
            self.setup, replace(self.state, turn=type(self.turn)(), phase=self.OVER, conceded=conceded)
        )

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        """Return a copy with some fields of the state changed."""
        return type(self)(self.setup, replace(self.state, **changes))

    def replace_turn(self, **changes: Unpack[TurnChanges]) -> Self:
        """Return a copy with some fields of the turn changed."""
        return type(self)(self.setup, replace(self.state, turn=replace(self.turn, **changes)))

    def with_acted(self, unit: UnitId) -> Self:
        return self.replace_turn(acted=append_unique(self.turn.acted, unit))

    def with_model(self, model: ModelId, **changes: Unpack[ModelStateChanges]) -> Self:
        return self.replace(models=self.models | {model: replace(self.models[model], **changes)})

    def without_models(self, *models: ModelId) -> Self:
        return self.replace(
            models={model: model_state for model, model_state in self.models.items() if model not in models}
        )

    def after_moving(self, routes: Iterable[Route]) -> Self:
        """Return a copy with each route's model at the end of its route."""
        models = dict(self.models)
        for route in routes:
            model = ModelId(route.piece)
            models[model] = ModelState(models[model].wounds, route.path[-1], route.facing)
        return self.replace(models=models)


AnyPosition = SkirmishPosition[object, State]
"""A position of any skirmish game, with only the fields that all of them have."""

P = TypeVar("P", bound=AnyPosition)
