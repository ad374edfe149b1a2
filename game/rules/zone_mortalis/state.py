"""All that changes in a game. Saves hold it, so its fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from game.table.measure import Point

Side = Annotated[int, Meta(ge=0, le=1)]


class Phase(StrEnum):
    ENDS = "ends"
    DEPLOY = "deploy"
    CATASTROPHE = "catastrophe"
    MOVEMENT = "movement"
    ARRIVALS = "arrivals"  # the end of the Movement phase
    SHOOTING = "shooting"
    CHARGE = "charge"
    FIGHT = "fight"
    MORALE = "morale"
    OVER = "over"


class Figure(Struct, frozen=True, array_like=True):
    """A living model."""

    wounds: int  # that it has left
    at: Point | None = None
    facing: float = 0.0  # only a look


class Turn(Struct, frozen=True, omit_defaults=True):
    """What is forgotten when a player's turn ends. Units go by their ids."""

    active: str = ""
    acted: tuple[str, ...] = ()  # in this phase
    moved: tuple[str, ...] = ()
    advanced: tuple[str, ...] = ()
    fell_back: tuple[str, ...] = ()
    charged: tuple[str, ...] = ()
    were_charged: tuple[str, ...] = ()
    worked: tuple[int, ...] = ()  # airlocks
    lost: dict[str, int] = field(default_factory=dict)  # models, by unit
    is_defenders_pick: bool = False  # in the Fight phase


class State(Struct, frozen=True, omit_defaults=True):
    models: dict[str, Figure]
    phase: Phase = Phase.ENDS
    round: int = 1
    west: Side | None = None
    first: Side = 0  # to take its turn in each round
    side: Side = 0  # whose turn it is
    turn: Turn = Turn()
    reserves: tuple[str, ...] = ()
    opened: tuple[int, ...] = ()  # airlocks, by their piece's number
    destroyed: tuple[int, ...] = ()
    burning: tuple[int, ...] = ()  # rooms, since sections come and go
    breached: tuple[int, ...] = ()
    is_dark: bool = False
    is_quaking: bool = False
    held: tuple[int, int] = (0, 0)  # objectives, summed over the rounds
    awarded: tuple[int, int] = (0, 0)
    conceded: Side | None = None
