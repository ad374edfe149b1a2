"""All that changes in a game. Saves hold it, so its fields are a file format."""

from enum import IntEnum, StrEnum

from msgspec import field

from game.systems.skirmish.rules.state import state as skirmish
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.state import Side

HALVES = 2  # an activation has two halves: a short action takes one, and a long action takes both


class Phase(StrEnum):
    """A phase is a stage of the whole game. All the rounds are in `PLAY`."""

    EDGES = "edges"
    DEPLOY = "deploy"
    PLAY = "play"
    OVER = "over"


class Aggression(IntEnum):
    """Aggression is a model's state of mind, on a scale of five steps (D7.1). Only `ALERT` is falsy."""

    SUPPRESSED = -2
    PINNED = -1
    ALERT = 0
    ENRAGED = 1
    BERSERK = 2

    @property
    def word(self) -> str:
        return self.name.lower()

    def stepped(self, by: int) -> "Aggression":
        """Return the aggression that is some steps up the scale, or down if negative.

        It stops at the ends.
        """
        return Aggression(min(max(self + by, Aggression.SUPPRESSED), Aggression.BERSERK))


class Action(StrEnum):
    """An action is a kind of thing that a model can do when it is activated. The value is its name."""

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
    """The state that is cleared when a round ends. The models in `acted` are those with a marker."""

    activations: int = 0  # how many activations the player has finished in this turn
    done: tuple[Action, ...] = ()  # the actions that the active model has taken
    spent: int = 0  # how many halves of its activation the active model has used
    last: Side = 0  # the side that last finished an activation


class State(skirmish.State, frozen=True, omit_defaults=True):
    """A state is everything that changes during a game."""

    phase: Phase = Phase.EDGES
    north: Side | None = None  # the side that has the north edge, once edges are picked
    turn: Turn = Turn()
    aggression: dict[ModelId, Aggression] = field(default_factory=dict)  # alert models are left out
    thrown: dict[ModelId, int] = field(default_factory=dict)  # how many grenades each model has thrown
    held: tuple[int, int] = (0, 0)  # how many rounds each side has ended alone on the centre


class TurnChanges(skirmish.TurnChanges, total=False):
    """The fields of a `Turn`, as keywords for `Battle.replace_turn`."""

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
