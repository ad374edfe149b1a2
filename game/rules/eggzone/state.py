"""All that changes in a battle, as frozen data. Saves hold it, so its fields are a file format."""

from enum import IntEnum, StrEnum

from msgspec import Struct, field

from game.table.measure import Point


class Phase(StrEnum):
    """The step that comes next."""

    SIDES = "sides"
    PRIORITY = "priority"
    BATTLEGROUP = "battlegroup"
    SQUAD = "squad"
    END = "end"
    OVER = "over"


class Going(IntEnum):
    """The worst ground of a move, which sets how far all of it may go."""

    ROAD = 0
    OPEN = 1
    DIFFICULT = 2


class Model(Struct, frozen=True, omit_defaults=True):
    squad: str
    dp: int  # at 0 it is a wreck, which stays until its passengers are out
    at: Point | None = None
    facing: float = 0.0
    flying: bool = False
    aboard: str | None = None
    # The rest last for one turn.
    moved: float = 0.0
    going: Going = Going.ROAD
    halved: bool = False  # it has landed, or had a part in an embarking or disembarking
    fired: tuple[int, ...] = ()


class State(Struct, frozen=True, omit_defaults=True):
    models: dict[str, Model]
    loyalty: tuple[int | None, ...]  # by focal point
    phase: Phase = Phase.SIDES
    turn: int = 1
    north: int | None = None  # the side whose edge is the top one
    to_play: int = 0
    battlegroup: str | None = None  # the active one
    active: tuple[str, ...] = ()  # squads
    spent: tuple[str, ...] = ()  # battlegroups activated or held back this turn
    last_activated: tuple[str | None, str | None] = (None, None)  # battlegroup, by side
    activated: tuple[str, ...] = ()  # squads, this turn
    embarked: tuple[str, ...] = ()
    disembarked: tuple[str, ...] = ()
    split: tuple[str, ...] = ()  # squads parted by the loss of a transport, and so free of 1.8
    fallen: tuple[str, ...] = ()  # models whose loss is still to be resolved, oldest first
    garrison_damage: dict[int, int] = field(default_factory=dict)  # by terrain piece
    fp: tuple[int, int] = (0, 0)
    conceded: int | None = None
    playing_on: bool = False  # after a wipe-out
