"""All that changes in a game. Saves hold it, so its fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from game.systems.deathzap.rules.forces import MAX_SAVES, Grade
from game.systems.skirmish.rules.state import state as skirmish
from game.systems.skirmish.rules.state.edges import Edge
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.state.state import Side


class Phase(StrEnum):
    """A phase is a stage of setting up, or of a turn."""

    EDGES = "edges"
    DEPLOY = "deploy"
    ORDER = "order"  # the roll-off that opens the Movement phase
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    MORALE = "morale"
    OVER = "over"


class Turn(skirmish.Turn, frozen=True, omit_defaults=True):
    """The state that is cleared when a turn ends."""

    grade: Grade = Grade.ELITE  # the grade that is shooting
    # The wounds that each unit will lose when the grade ends.
    wounds: dict[UnitId, Annotated[int, Meta(ge=0, le=MAX_SAVES * 2)]] = field(default_factory=dict)


class State(skirmish.State, frozen=True, omit_defaults=True):
    """A state is everything that changes during a game."""

    phase: Phase = Phase.EDGES
    edge: Edge | None = None  # side 0's edge of the table, once it is picked
    first: Side = 0  # the side that deploys first, and then the side that moves and shoots first in this turn
    turn: Turn = Turn()
    panicked: tuple[UnitId, ...] = ()
    held: tuple[int, int] = (0, 0)  # how many turns each side has ended alone at the centre


class TurnChanges(skirmish.TurnChanges, total=False):
    """The fields of a `Turn`, as keywords for `Battle.replace_turn`."""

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
