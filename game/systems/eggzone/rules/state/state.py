"""All that changes in a battle, as frozen data. Saves hold it, so its fields are a file format."""

from enum import IntEnum, StrEnum

from msgspec import Struct, field, structs

from game.records import replace
from game.systems.eggzone.rules.state.command_cards import Boon
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.table.measure import Point
from game.table.terrain import Piece


class Phase(StrEnum):
    """The step that comes next."""

    SIDES = "sides"
    DEPLOY = "deploy"
    PRIORITY = "priority"
    DISCARD = "discard"
    CARDS = "cards"
    BATTLEGROUP = "battlegroup"
    SQUAD = "squad"
    END = "end"
    OVER = "over"


class Going(IntEnum):
    """The worst ground of a move, which sets how far all of it may go."""

    ROAD = 0
    OPEN = 1
    DIFFICULT = 2


class ModelTurnState(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The fields of a `Model` that go back to their defaults when a turn starts."""

    moved: float = 0.0
    going: Going = Going.ROAD
    halved: bool = False  # it has landed, or had a part in an embarking or disembarking
    fired: tuple[int, ...] = ()
    leeway: float = 0.0  # past a half move, for having dropped a squad without landing
    let_in: tuple[SquadId, ...] = ()  # by a gate: a squad's id for each of its models
    let_out: tuple[SquadId, ...] = ()


class Model(ModelTurnState, frozen=True, omit_defaults=True, gc=False):
    """A history has tens of thousands, in no cycle. Sparing the collector them speeds up loading."""

    squad: SquadId
    dp: int  # at 0 it is a wreck, which stays until its passengers are out
    at: Point | None = None
    facing: float = 0.0
    flying: bool = False
    aboard: ModelId | None = None
    inside: int | None = None  # the garrison that it is in
    hidden: bool = False  # in a building, and not at a wall
    in_holding: bool = False  # between gates
    marker: Point | None = None  # where a fast mover waits
    used: tuple[int, ...] = ()  # a Limited weapon, once for each time that it has fired

    def rested(self) -> "Model":
        """Return the model as it starts a new turn."""
        return replace(self, **structs.asdict(ModelTurnState()))


class Status(StrEnum):
    HIDDEN = "hidden"
    LYING = "lying"
    CARRIED = "carried"
    DROPPED = "dropped"  # its carrier is just gone, and no step has yet said so
    FALLING = "falling"  # the same, in the air
    EXTRACTED = "extracted"
    DESTROYED = "destroyed"


class Objective(Struct, frozen=True, omit_defaults=True):
    at: Point  # where it last lay
    status: Status = Status.HIDDEN
    carrier: ModelId | None = None  # a model
    squad: SquadId | None = None  # that had it last
    searched_by: tuple[SquadId, ...] = ()  # a squad for each search that failed
    is_intel: bool = False  # 9.3.3


class TurnState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The fields of a `State` that go back to their defaults when a turn starts.

    It is a base class, rather than a field of `State`, because saves hold all the fields side by side.
    """

    battlegroup: BattlegroupId | None = None  # the active battlegroup
    spent: tuple[BattlegroupId, ...] = ()  # battlegroups that have activated or been held back
    activated: tuple[SquadId, ...] = ()  # squads that have begun their activation
    to_shoot: tuple[SquadId, ...] = ()  # squads whose activation a rehearsal cut short between move and shot
    embarked: tuple[SquadId, ...] = ()
    disembarked: tuple[SquadId, ...] = ()
    storming: tuple[SquadId, ...] = ()  # squads that may shoot though they have disembarked (10.5)
    entered: tuple[SquadId, ...] = ()  # squads that have gone into a garrison
    searched: tuple[SquadId, ...] = ()  # squads that have had their chance to search
    boons: tuple[Boon, ...] = ()  # the effects of command cards


class State(TurnState, frozen=True, omit_defaults=True):
    models: dict[ModelId, Model]
    loyalty: tuple[int | None, ...]  # by focal point
    phase: Phase = Phase.SIDES
    turn: int = 1
    north: int | None = None  # the side whose edge is the top one
    to_play: int = 0
    active: tuple[SquadId, ...] = ()  # squads
    last_activated: tuple[BattlegroupId | None, BattlegroupId | None] = (None, None)  # battlegroup, by side
    split: tuple[SquadId, ...] = ()  # squads parted by the loss of a transport, and so free of 1.8
    fallen: tuple[ModelId, ...] = ()  # models whose loss is still to be resolved, oldest first
    garrison_damage: dict[int, int] = field(default_factory=dict)  # by terrain piece
    fp: tuple[int, int] = (0, 0)
    conceded: int | None = None
    playing_on: bool = False  # after a wipe-out
    # Garrisons
    laid: tuple[Piece, ...] = ()  # by the players, and numbered on from the map's own
    razed: tuple[int, ...] = ()  # a piece for each time that it has been destroyed
    shaken: tuple[tuple[int, int], ...] = ()  # pieces and their fresh damage, still to be resolved
    # Missions
    objectives: tuple[Objective, ...] = ()
    intel_markers: tuple[tuple[int, int], ...] = ()  # building and side
    intel: tuple[int, int] = (0, 0)
    found_points: tuple[Point, ...] = ()  # focal points that intel turned up, after the scenario's own
    awarded: tuple[int, int] = (0, 0)  # VP from the referee
    # Fast movers
    delayed: tuple[SquadId, ...] = ()  # squads that have failed their one roll to arrive
    # Cards, by their place in the deck
    hands: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    dealt: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    waiting: tuple[int, ...] = ()  # the sides still to discard, or to play cards, in order
    priority_bonus: tuple[int, int] = (0, 0)
