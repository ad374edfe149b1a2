"""The part of a position that every skirmish has. Saves hold it, so its fields are a file format."""

from typing import Annotated

from msgspec import Meta, Struct, field

from game.table.measure import Point

Side = Annotated[int, Meta(ge=0, le=1)]


class Figure(Struct, frozen=True, array_like=True):
    """A living model."""

    wounds: int  # that it has left
    at: Point | None = None
    facing: float = 0.0  # only a look


class Turn(Struct, frozen=True, omit_defaults=True):
    """What is forgotten when a turn ends. Units go by their ids."""

    active: str = ""
    acted: tuple[str, ...] = ()  # in this phase
    lost: dict[str, int] = field(default_factory=dict)  # models, by unit


class State(Struct, frozen=True, omit_defaults=True):
    models: dict[str, Figure]
    round: int = 1
    side: Side = 0  # whose go it is
    turn: Turn = Turn()
    awarded: tuple[int, int] = (0, 0)  # by the referee
    conceded: Side | None = None
    phase: str = ""  # the step that comes next. Each game narrows it to its own
