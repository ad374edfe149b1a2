"""What is measured from, and to, between a model and a mission's marker (9.2.3, 9.4.3)."""

from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Point
from game.table.terrain import point_shape


def marker_shape(battle: Battle, at: Point) -> Shape:
    """Return what a marker is measured to: all of the building that it is in, or else its point."""
    return _shape(battle, at, garrison_at(battle.terrain, at))


def model_shape(battle: Battle, model: ModelId) -> Shape:
    """Return what a model on the table is measured from: all of the building that it is in, or its centre."""
    return _shape(battle, battle.at(model), battle.models[model].inside)


def _shape(battle: Battle, at: Point, garrison: int | None) -> Shape:
    if garrison is not None and (battle.rules.areas_count_whole or garrisons.is_building(battle, garrison)):
        whole: Shape = battle.terrain.shapes[garrison]
        return whole
    return point_shape(at)
