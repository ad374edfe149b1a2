"""Everything that changes during a game. Saves hold it, so its fields are a file format."""

from enum import StrEnum

from game.systems.skirmish.rules.state import state as skirmish
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.state.state import Side


class Phase(StrEnum):
    """The step of the game that comes next."""

    ENDS = "ends"  # choosing ends of the board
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
    """The state that is cleared when a player's turn ends, which is mostly what each unit has done."""

    moved: tuple[UnitId, ...] = ()
    advanced: tuple[UnitId, ...] = ()
    fell_back: tuple[UnitId, ...] = ()
    charged: tuple[UnitId, ...] = ()
    were_charged: tuple[UnitId, ...] = ()
    worked: tuple[int, ...] = ()  # the airlocks that have been opened or closed
    is_defenders_pick: bool = False  # whether the player whose turn it is not picks the next unit to fight


class State(skirmish.State, frozen=True, omit_defaults=True):
    """Everything that changes during a game of Zone Mortalis."""

    phase: Phase = Phase.ENDS
    west: Side | None = None  # the side that has the west end, once that is chosen
    first: Side = 0  # the side that has the first turn of each round
    turn: Turn = Turn()
    reserves: tuple[UnitId, ...] = ()
    opened: tuple[int, ...] = ()  # the open airlocks, by the index of their terrain piece
    destroyed: tuple[int, ...] = ()  # the destroyed airlocks
    burning: tuple[int, ...] = ()  # the rooms on fire. Rooms are stored because sections change
    breached: tuple[int, ...] = ()  # the rooms open to the void
    is_dark: bool = False  # whether night fighting applies (Z8.5)
    is_quaking: bool = False  # whether a hull quake applies this round (Z8.3)
    held: tuple[int, int] = (0, 0)  # how many objectives each side has held, summed over the rounds


class TurnChanges(skirmish.TurnChanges, total=False):
    """The fields of a `Turn`, as keywords for `Battle.replace_turn`."""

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
