"""The lines along which infantry go into a garrison, or about inside an area (7.2, 7.4.2, 8.5.3).

No distance is measured along them. They are only where Flame may react to the move (12.6).
"""

from collections.abc import Mapping, Sequence

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.entering import wall_line
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, paths_by_model
from game.table.measure import Point, distance, within
from game.table.terrain import nearest_point

_FACING_MARGIN = 0.01  # a wall faces a goal wherever it is within this many inches of being nearest to it


def routes_into(battle: Battle, bases: Sequence[ModelId], garrison: int, walked: Routes = ()) -> Routes:
    """Return each base's line to the nearest point of a garrison, after any routes that it has `walked`."""
    shape = battle.terrain.shapes[garrison]
    goal = wall_line(battle, garrison) if garrisons.is_building(battle, garrison) else shape
    starts = _ends_of(walked) or {
        model: _start(battle, model, goal)
        for model in bases
        if _is_in_play(battle, model) and not _adjoins(battle, model, shape)
    }
    return _lines(starts, {model: nearest_point(goal, start) for model, start in starts.items()})


def routes_to_places(battle: Battle, places: Routes) -> Routes:
    """Return the line from where each of some bases is to the place that was chosen for it (8.5.3)."""
    return _routes_to(battle, _ends_of(places))


def routes_aboard(battle: Battle, bases: Sequence[ModelId], carrier: ModelId) -> Routes:
    """Return each base's line from its garrison to a transport (7.4.2)."""
    return _routes_to(battle, dict.fromkeys(bases, battle.at(carrier)))


def _routes_to(battle: Battle, ends: Mapping[ModelId, Point]) -> Routes:
    movers = (model for model in ends if _is_in_play(battle, model))
    return _lines({model: _start(battle, model, shapely.Point(ends[model])) for model in movers}, ends)


def _lines(starts: Mapping[ModelId, Point], ends: Mapping[ModelId, Point]) -> Routes:
    """Return a straight route for each base, but none for one that stays where it is."""
    return tuple(
        Route(model, (start, ends[model]), 0)
        for model, start in starts.items()
        if not within(distance(start, ends[model]), 0)
    )


def _ends_of(routes: Routes) -> dict[ModelId, Point]:
    return {model: path[-1] for model, path in paths_by_model(routes).items()}


def _is_in_play(battle: Battle, model: ModelId) -> bool:
    """Return whether a base moves from somewhere, as opposed to being set up before the battle."""
    return battle.models[battle.outermost_carrier(model)].at is not None


def _adjoins(battle: Battle, model: ModelId, shape: Shape) -> bool:
    """Return whether a base is in a building that touches a shape, and so has no ground to cross."""
    inside = battle.models[model].inside
    return (
        inside is not None
        and garrisons.is_building(battle, inside)
        and within(battle.terrain.gap(inside, shape), 0)
    )


def _start(battle: Battle, model: ModelId, goal: Shape) -> Point:
    """Return where a base sets out from. In a building, that is the middle of the wall facing its goal."""
    inside = battle.models[model].inside
    if inside is None or not garrisons.is_building(battle, inside):
        return battle.at(battle.outermost_carrier(model))
    walls = wall_line(battle, inside)
    facing = walls.intersection(goal.buffer(walls.distance(goal) + _FACING_MARGIN, 64))
    middle = (goal if facing.is_empty else facing).centroid
    return nearest_point(walls, (middle.x, middle.y))
