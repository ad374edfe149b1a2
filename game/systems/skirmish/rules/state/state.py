"""The state that every skirmish game has. Saves hold it, so its fields are a file format."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct, field

from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.table.measure import Point

Side = Annotated[int, Meta(ge=0, le=1)]


class ModelState(Struct, frozen=True, array_like=True):
    """The state of one living model: its wounds and where it stands."""

    wounds: int  # the wounds that it has left
    at: Point | None = None  # None while it is off the board
    facing: float = 0.0  # only for drawing: no rule reads it


class Turn(Struct, frozen=True, omit_defaults=True):
    """The state that is cleared when a turn ends."""

    active: UnitId = NO_UNIT  # the unit that has been picked to act
    acted: tuple[UnitId, ...] = ()  # the units that have acted in this phase
    lost: dict[UnitId, int] = field(default_factory=dict)  # how many models each unit has lost


class State(Struct, frozen=True, omit_defaults=True):
    """Everything that changes during a game. Each game subclasses it to add fields."""

    models: dict[ModelId, ModelState]  # the living models only
    round: int = 1
    side: Side = 0  # the side whose turn it is
    turn: Turn = Turn()
    awarded: tuple[int, int] = (0, 0)  # each side's VP from the referee
    conceded: Side | None = None  # the side that gave up, if one did
    phase: str = ""  # the step that comes next. Each game narrows this to its `Phase`


class ModelStateChanges(TypedDict, total=False):
    """The fields of a `ModelState`, as keywords for `SkirmishPosition.with_model`."""

    wounds: int
    at: Point | None
    facing: float


class TurnChanges(TypedDict, total=False):
    """The fields of a `Turn`, as keywords for `SkirmishPosition.replace_turn`."""

    active: UnitId
    acted: tuple[UnitId, ...]
    lost: dict[UnitId, int]


class StateChanges(TypedDict, total=False):
    """The fields of a `State`, as keywords for `SkirmishPosition.replace`.

    Each game adds `phase` and `turn`, whose types differ from game to game.
    """

    models: dict[ModelId, ModelState]
    round: int
    side: int
    awarded: tuple[int, int]
    conceded: int | None
