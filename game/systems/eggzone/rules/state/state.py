"""All that changes in a battle, as frozen data. Saves hold it, so its fields are a file format.

A field that is declared with `field(name=...)` is saved under that name.
"""

from enum import IntEnum, StrEnum

from msgspec import Struct, field, structs

from game.records import replace
from game.systems.eggzone.rules.state.command_cards import CardEffect
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.table.measure import Point
from game.table.terrain import Piece


class Phase(StrEnum):
    """The step of the turn sequence that comes next (1.12 to 1.16), or of setting up before it."""

    SIDES = "sides"  # choosing table edges
    DEPLOY = "deploy"
    PRIORITY = "priority"  # the roll for priority (1.12)
    DISCARD = "discard"  # discarding and drawing cards (1.13)
    CARDS = "cards"  # start of turn cards (1.14)
    BATTLEGROUP = "battlegroup"  # choosing a battlegroup to activate (1.15)
    SQUAD = "squad"  # activating a squad of that battlegroup (1.9)
    END = "end"  # the end of the turn (1.16)
    OVER = "over"


class GroundType(IntEnum):
    """The kind of ground that a move crosses. The worst that it touches limits the whole move (2.2)."""

    ROAD = 0
    OPEN = 1
    DIFFICULT = 2


class ModelTurnState(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The fields of a `Model` that go back to their defaults when a turn starts."""

    moved: float = 0.0  # the inches that it has moved this turn
    # The worst ground that it has crossed this turn.
    ground_type: GroundType = field(default=GroundType.ROAD, name="going")
    halved: bool = False  # it is held to half movement, having landed, loaded or unloaded (4.3, 5.2)
    fired: tuple[int, ...] = ()  # the indexes of the weapons that it has fired this turn
    leeway: float = 0.0  # the inches that it may fly past a half move, having dropped a squad without landing
    let_in: tuple[SquadId, ...] = ()  # for a gate, the squad of each model that has gone in by it this turn
    let_out: tuple[SquadId, ...] = ()  # for a gate, the squad of each model that has come out by it this turn


class Model(ModelTurnState, frozen=True, omit_defaults=True, gc=False):
    """A model is one miniature or infantry base: where it is, and what has happened to it.

    Its stats are in its squad's `Unit`. A game's history has tens of thousands of these and none is in a
    reference cycle, so `gc=False` is safe, and speeds up loading.
    """

    squad: SquadId
    dp: int  # the damage points left; at 0 it is a wreck, which stays until its passengers are out
    at: Point | None = None  # its centre, or None if it is off the table or aboard a transport
    facing: float = 0.0  # in degrees
    flying: bool = False
    aboard: ModelId | None = None  # the transport that it is in
    inside: int | None = None  # the garrison that it is in
    # It is in a building, and not manning the wall (7.7).
    away_from_wall: bool = field(default=False, name="hidden")
    in_holding: bool = False  # it is waiting off the table to come out of a gate
    marker: Point | None = None  # the point on the table's edge at which a fast mover waits (6.1)
    # The index of a Limited weapon, for each time that one has fired in this game.
    limited_weapons_fired: tuple[int, ...] = field(default=(), name="used")

    def for_new_turn(self) -> "Model":
        """Return the model as it starts a new turn."""
        return replace(self, **structs.asdict(ModelTurnState()))


class ObjectiveStatus(StrEnum):
    """What has become of an objective (9.2)."""

    HIDDEN = "hidden"  # it has not been found yet
    LYING = "lying"  # it has been found, and nobody has it
    CARRIED = "carried"
    DROPPED = "dropped"  # its carrier has just been removed, and no step has dealt with that yet
    FALLING = "falling"  # the same as DROPPED, and found only in older saves
    EXTRACTED = "extracted"  # it has been carried off the table (2.3)
    DESTROYED = "destroyed"


class Objective(Struct, frozen=True, omit_defaults=True):
    """An objective, which squads search for, carry and take off the table (9.2)."""

    at: Point  # where it last lay
    status: ObjectiveStatus = ObjectiveStatus.HIDDEN
    carrier: ModelId | None = None  # the model that carries it
    squad: SquadId | None = None  # the squad that had it last
    searched_by: tuple[SquadId, ...] = ()  # the squad that made each failed search
    is_intel: bool = False  # it was found as intel, and scores intel points rather than VP (9.3.3)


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
    # Squads that have disembarked from hovercraft, and so may still shoot (10.5).
    left_hovercraft: tuple[SquadId, ...] = field(default=(), name="storming")
    entered: tuple[SquadId, ...] = ()  # squads that have gone into a garrison
    searched: tuple[SquadId, ...] = ()  # squads that have had their chance to search
    card_effects: tuple[CardEffect, ...] = field(default=(), name="boons")


class State(TurnState, frozen=True, omit_defaults=True):
    """All that changes in a battle. The rules read it through `Battle`, which also makes changed copies."""

    models: dict[ModelId, Model]
    # The side that holds each focal point, or None while it is neutral (9.4.2).
    loyalty: tuple[int | None, ...]
    phase: Phase = Phase.SIDES
    turn: int = 1
    north: int | None = None  # the side whose edge is the top one
    to_play: int = 0  # the side that acts next
    # The squads that are in the middle of their activation.
    active_squads: tuple[SquadId, ...] = field(default=(), name="active")
    # The battlegroup that each side activated last (1.15).
    last_activated: tuple[BattlegroupId | None, BattlegroupId | None] = (None, None)
    # Squads broken up by the loss of a transport or an area, and so free of coherency (1.8) while
    # any part is aboard, and for one activation after that.
    split: tuple[SquadId, ...] = ()
    # Destroyed models whose loss is still to be resolved, oldest first.
    unresolved_losses: tuple[ModelId, ...] = field(default=(), name="fallen")
    garrison_damage: dict[int, int] = field(default_factory=dict)  # the damage taken, by garrison
    fp: tuple[int, int] = (0, 0)  # each side's score from focal points (9.4.6)
    conceded: int | None = None  # the side that has conceded
    playing_on: bool = False  # the game goes on even if a side is wiped out
    # Garrisons
    # The terrain that the players have placed (8.6.1). Its indexes follow those of the map's pieces.
    placed_pieces: tuple[Piece, ...] = field(default=(), name="laid")
    # The index of a garrison for each time that one has been destroyed. A building's ruin keeps its index.
    destroyed_garrisons: tuple[int, ...] = field(default=(), name="razed")
    # (garrison, damage) pairs whose falling masonry is still to be resolved (8.2).
    unresolved_damage: tuple[tuple[int, int], ...] = field(default=(), name="shaken")
    # Missions
    objectives: tuple[Objective, ...] = ()
    intel_markers: tuple[tuple[int, int], ...] = ()  # a (building, side) pair for each marker left (9.3.1)
    intel: tuple[int, int] = (0, 0)  # each side's intel points
    found_points: tuple[Point, ...] = ()  # focal points found as intel, whose indexes follow the scenario's
    awarded: tuple[int, int] = (0, 0)  # the VP that the referee has given each side
    # Fast movers
    # Squads that have failed the roll to arrive, which fails only once (6.2).
    delayed: tuple[SquadId, ...] = ()
    # Command cards, each known by its index in the deck
    hands: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    # The cards that each side has drawn from its deck.
    dealt: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    # The sides still to discard, or to play cards, in order.
    sides_to_handle_cards: tuple[int, ...] = field(default=(), name="waiting")
    priority_bonus: tuple[int, int] = (0, 0)  # what cards add to each side's next roll for priority
