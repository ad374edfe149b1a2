"""The part of a position that every skirmish has. Saves hold it, so its fields are a file format."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct, field

from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.table.measure import Point

Side = Annotated[int, Meta(ge=0, le=1)]


class Figure(Struct, frozen=True, array_like=True):
    """A living model."""

    wounds: int  # that it has left
    at: Point | None = None
    facing: float = 0.0  # only a look


class Turn(Struct, frozen=True, omit_defaults=True):
    """What is forgotten when a turn ends. Units go by their ids."""

    active: UnitId = NO_UNIT
    acted: tuple[UnitId, ...] = ()  # in this phase
    lost: dict[UnitId, int] = field(default_factory=dict)  # models, by unit


class State(Struct, frozen=True, omit_defaults=True):
    models: dict[ModelId, Figure]
    round: int = 1
    side: Side = 0  # whose go it is
    turn: Turn = Turn()
    awarded: tuple[int, int] = (0, 0)  # by the referee
    conceded: Side | None = None
    phase: str = ""  # the step that comes next. Each game narrows it to its own


class FigureChanges(TypedDict, total=False):
    """The fields of a `Figure`, as keywords for `Position.with_model`."""

    wounds: int
    at: Point | None
    facing: float


class TurnChanges(TypedDict, total=False):
    """The fields of a `Turn`, as keywords for `Position.this_turn`."""

    active: UnitId
    acted: tuple[UnitId, ...]
    lost: dict[UnitId, int]


class StateChanges(TypedDict, total=False):
    """The fields of a `State`, as keywords for `Position.replace`.

    Each game adds `phase` and `turn`, whose types differ from game to game.
    """

    models: dict[ModelId, Figure]
    round: int
    side: int
    awarded: tuple[int, int]
    conceded: int | None
