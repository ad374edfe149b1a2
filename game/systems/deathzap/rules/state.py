"""All that changes in a game. Saves hold it, so its fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from game.systems.deathzap.rules.forces import MOST_SAVES, Grade
from game.systems.skirmish.rules.state import state as skirmish
from game.systems.skirmish.rules.state.edges import Edge
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.state.state import Side


class Phase(StrEnum):
    EDGES = "edges"
    DEPLOY = "deploy"
    ORDER = "order"  # the roll-off that opens the Movement phase
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    MORALE = "morale"
    OVER = "over"


class Turn(skirmish.Turn, frozen=True, omit_defaults=True):
    grade: Grade = Grade.ELITE  # that is shooting
    # By unit, to come off when the grade ends
    wounds: dict[UnitId, Annotated[int, Meta(ge=0, le=MOST_SAVES * 2)]] = field(default_factory=dict)


class State(skirmish.State, frozen=True, omit_defaults=True):
    phase: Phase = Phase.EDGES
    edge: Edge | None = None  # the first side's
    first: Side = 0  # to deploy, and then to move and to roll in this turn
    turn: Turn = Turn()
    panicked: tuple[UnitId, ...] = ()
    held: tuple[int, int] = (0, 0)  # turns alone at the centre


class TurnChanges(skirmish.TurnChanges, total=False):
    """The fields of a `Turn`, as keywords for `Battle.this_turn`."""

    grade: Grade
    wounds: dict[UnitId, int]


class StateChanges(skirmish.StateChanges, total=False):
    """The fields of a `State`, as keywords for `Battle.replace`."""

    phase: Phase
    edge: Edge | None
    first: int
    turn: Turn
    panicked: tuple[UnitId, ...]
    held: tuple[int, int]
