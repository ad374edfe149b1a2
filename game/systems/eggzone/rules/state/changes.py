"""The keyword arguments of `Battle.replace` and its like, so that mypy checks their names and values.

Each class repeats the fields of a struct in `state`. A test fails if the two differ.
"""

from typing import TypedDict

from game.systems.eggzone.rules.state.command_cards import CardEffect
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.systems.eggzone.rules.state.state import GroundType, Model, Objective, ObjectiveStatus, Phase
from game.table.measure import Point
from game.table.terrain import Piece


class StateChanges(TypedDict, total=False):
    """New values for some fields of a `State`."""

    models: dict[ModelId, Model]
    loyalty: tuple[int | None, ...]
    phase: Phase
    turn: int
    north: int | None
    to_play: int
    active_squads: tuple[SquadId, ...]
    last_activated: tuple[BattlegroupId | None, BattlegroupId | None]
    split: tuple[SquadId, ...]
    unresolved_losses: tuple[ModelId, ...]
    garrison_damage: dict[int, int]
    fp: tuple[int, int]
    conceded: int | None
    playing_on: bool
    placed_pieces: tuple[Piece, ...]
    destroyed_garrisons: tuple[int, ...]
    unresolved_damage: tuple[tuple[int, int], ...]
    objectives: tuple[Objective, ...]
    intel_markers: tuple[tuple[int, int], ...]
    intel: tuple[int, int]
    found_points: tuple[Point, ...]
    awarded: tuple[int, int]
    delayed: tuple[SquadId, ...]
    hands: tuple[tuple[int, ...], tuple[int, ...]]
    dealt: tuple[tuple[int, ...], tuple[int, ...]]
    sides_to_handle_cards: tuple[int, ...]
    priority_bonus: tuple[int, int]
    battlegroup: BattlegroupId | None
    spent: tuple[BattlegroupId, ...]
    activated: tuple[SquadId, ...]
    to_shoot: tuple[SquadId, ...]
    embarked: tuple[SquadId, ...]
    disembarked: tuple[SquadId, ...]
    left_hovercraft: tuple[SquadId, ...]
    entered: tuple[SquadId, ...]
    searched: tuple[SquadId, ...]
    card_effects: tuple[CardEffect, ...]


class ModelChanges(TypedDict, total=False):
    """New values for some fields of a `Model`."""

    squad: SquadId
    dp: int
    at: Point | None
    facing: float
    flying: bool
    aboard: ModelId | None
    inside: int | None
    away_from_wall: bool
    in_holding: bool
    marker: Point | None
    limited_weapons_fired: tuple[int, ...]
    moved: float
    ground_type: GroundType
    halved: bool
    fired: tuple[int, ...]
    leeway: float
    let_in: tuple[SquadId, ...]
    let_out: tuple[SquadId, ...]


class ObjectiveChanges(TypedDict, total=False):
    """New values for some fields of an `Objective`."""

    at: Point
    status: ObjectiveStatus
    carrier: ModelId | None
    squad: SquadId | None
    searched_by: tuple[SquadId, ...]
    is_intel: bool
