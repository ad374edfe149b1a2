"""All that changes in a game. Saves hold it, so its fields are a file format."""

from enum import IntEnum, StrEnum

from msgspec import field

from game.systems.skirmish.rules.state import state as skirmish
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.state import Side

HALVES = 2  # of an activation


class Phase(StrEnum):
    EDGES = "edges"
    DEPLOY = "deploy"
    PLAY = "play"
    OVER = "over"


class Aggression(IntEnum):
    """D7.1"""

    SUPPRESSED = -2
    PINNED = -1
    ALERT = 0
    ENRAGED = 1
    BERSERK = 2

    @property
    def word(self) -> str:
        return self.name.lower()

    def stepped(self, by: int) -> "Aggression":
        return Aggression(min(max(self + by, Aggression.SUPPRESSED), Aggression.BERSERK))


class Action(StrEnum):
    MOVE = "Move"
    SPRINT = "Sprint"
    CLIMB = "Climb"
    TELEPORT = "Teleport"
    BREAK_AWAY = "Break Away"
    AIM = "Aim"
    SHOOT = "Shoot"
    BLAZE_AWAY = "Blaze Away"
    THROW = "Throw"
    FIGHT = "Fight"
    GET_MEAN = "Get Mean"


class Turn(skirmish.Turn, frozen=True, omit_defaults=True):
    """What is forgotten when a round ends. The models that have `acted` are those with a marker."""

    activations: int = 0  # finished in this player's turn
    done: tuple[Action, ...] = ()  # by the active model
    spent: int = 0  # of its two halves: a short action takes one, and a long one both
    last: Side = 0  # to finish an activation


class State(skirmish.State, frozen=True, omit_defaults=True):
    phase: Phase = Phase.EDGES
    north: Side | None = None
    turn: Turn = Turn()
    aggression: dict[ModelId, Aggression] = field(default_factory=dict)  # by model, where it is not alert
    thrown: dict[ModelId, int] = field(default_factory=dict)  # grenades, by model
    held: tuple[int, int] = (0, 0)  # rounds alone on the centre


class TurnChanges(skirmish.TurnChanges, total=False):
    """The fields of a `Turn`, as keywords for `Battle.this_turn`."""

    activations: int
    done: tuple[Action, ...]
    spent: int
    last: int


class StateChanges(skirmish.StateChanges, total=False):
    """The fields of a `State`, as keywords for `Battle.replace`."""

    phase: Phase
    north: int | None
    turn: Turn
    aggression: dict[ModelId, Aggression]
    thrown: dict[ModelId, int]
    held: tuple[int, int]
