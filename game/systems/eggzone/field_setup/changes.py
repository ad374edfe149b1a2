"""The keyword arguments of `FieldPosition.replace` and `with_marker`, so that mypy checks them.

Each class repeats the fields of a struct in `state`. A test fails if the two differ.
"""

from typing import TypedDict

from game.systems.eggzone.field_setup.state import (
    Mission,
    MissionKind,
    ObjectiveMarker,
    Stage,
    TerrainPlacement,
)
from game.systems.eggzone.rules.state.changes import StateChanges
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Point


class FieldStateChanges(StateChanges, total=False):
    """New values for some fields of a `FieldState`."""

    stage: Stage
    quarter_rolls: tuple[int, ...]
    terrain_placements: tuple[TerrainPlacement, ...]
    markers: tuple[ObjectiveMarker, ...]
    goals: tuple[MissionKind, ...]
    missions: tuple[Mission, ...]
    zones: tuple[tuple[int, ...], tuple[int, ...]]
    initiative: int
    deployed: tuple[SquadId, ...]
    reserves: tuple[SquadId, ...]
    due: tuple[SquadId, ...]
    batch: int
    chosen_rounds: tuple[int, int]
    last_rolled: int
    seen: tuple[ModelId, ...]
    guarded: tuple[ModelId, ...]


class MarkerChanges(TypedDict, total=False):
    """New values for some fields of an `ObjectiveMarker`."""

    at: Point
    carrier: ModelId | None
    grip: Point
    moved: float
    is_spent: bool
