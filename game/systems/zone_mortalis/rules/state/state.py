"""All that changes in a game. Saves hold it, so its fields are a file format."""

from enum import StrEnum

from game.systems.skirmish.rules.state import state as skirmish
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.state.state import Side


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


class Turn(skirmish.Turn, frozen=True, omit_defaults=True):
    """What is forgotten when a player's turn ends."""

    moved: tuple[UnitId, ...] = ()
    advanced: tuple[UnitId, ...] = ()
    fell_back: tuple[UnitId, ...] = ()
    charged: tuple[UnitId, ...] = ()
    were_charged: tuple[UnitId, ...] = ()
    worked: tuple[int, ...] = ()  # airlocks
    is_defenders_pick: bool = False  # in the Fight phase


class State(skirmish.State, frozen=True, omit_defaults=True):
    phase: Phase = Phase.ENDS
    west: Side | None = None
    first: Side = 0  # to take its turn in each round
    turn: Turn = Turn()
    reserves: tuple[UnitId, ...] = ()
    opened: tuple[int, ...] = ()  # airlocks, by their piece's number
    destroyed: tuple[int, ...] = ()
    burning: tuple[int, ...] = ()  # rooms, since sections come and go
    breached: tuple[int, ...] = ()
    is_dark: bool = False
    is_quaking: bool = False
    held: tuple[int, int] = (0, 0)  # objectives, summed over the rounds


class TurnChanges(skirmish.TurnChanges, total=False):
    """The fields of a `Turn`, as keywords for `Battle.this_turn`."""

    moved: tuple[UnitId, ...]
    advanced: tuple[UnitId, ...]
    fell_back: tuple[UnitId, ...]
    charged: tuple[UnitId, ...]
    were_charged: tuple[UnitId, ...]
    worked: tuple[int, ...]
    is_defenders_pick: bool


class StateChanges(skirmish.StateChanges, total=False):
    """The fields of a `State`, as keywords for `Battle.replace`."""

    phase: Phase
    west: int | None
    first: int
    turn: Turn
    reserves: tuple[UnitId, ...]
    opened: tuple[int, ...]
    destroyed: tuple[int, ...]
    burning: tuple[int, ...]
    breached: tuple[int, ...]
    is_dark: bool
    is_quaking: bool
    held: tuple[int, int]
