"""Pathfinding for one move: where each model can get to, and by what path."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from game.systems.skirmish.rules.queries.bases import grown_bases
from game.systems.skirmish.rules.queries.movement import UnitMove
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE, AnySquadPosition, S
from game.table.measure import TOLERANCE, Path, Point, length
from game.table.rays import Floats, are_clear, unit
from game.table.routes import Routes
from game.table.space import Space, areas_of

_CLEARANCE = 0.02  # extra inches to keep from an enemy, since exactly 1″ counts as within 1″
_PLACES_PER_RING = 24  # how many places are tried around an enemy's base


class Approach(NamedTuple):
    """The shortest path by which any model of a unit reaches a goal, and the model that takes it."""

    model: ModelId
    path: Path

    @property
    def length(self) -> float:
        return length(self.path)


class Pathfinder:
    """Finds legal paths for the models of one move, around walls, other bases and enemies."""

    def __init__(self, move: UnitMove[S]) -> None:
        self._move, self._battle = move, move.battle
        self.space = lru_cache(maxsize=None)(self._space)
        self._routes_from = lru_cache(maxsize=256)(
            lambda radius, start, left: Routes(self.space(radius), start, left)
        )

    def routes_for(self, model: ModelId, prefix: Path = ()) -> Routes:
        """Return the paths that a model could take, continuing from the end of `prefix` if one is given."""
        start = prefix[-1] if prefix else self._move.starts[model]
        return self._routes_from(self._battle.radius(model), start, self._move.left[model] - length(prefix))

    def approach_to(self, enemies: Sequence[ModelId]) -> Approach | None:
        """Return the shortest path to within 1″ of any of some enemy models, or None if none is in reach."""
        battle, starts = self._battle, self._move.starts
        return shortest_approach(battle, starts, enemies, self.routes_for)

    def _space(self, radius: float) -> Space:
        """Return the space near the unit through which the centre of a base may move."""
        move, battle = self._move, self._battle
        reach = max(move.left.values()) + 0.5
        starts = np.array(list(move.starts.values()))
        area = shapely.box(*starts.min(axis=0) - reach, *starts.max(axis=0) + reach)
        near = {
            other: battle.at(other)
            for model in move.starts
            for other in move.within_reach(model, move.other_models)
        }
        barred = [grown_bases(battle, near, radius)]
        for enemy in (other for other in near if other in move.enemies_to_avoid):
            zone = grown_bases(battle, {enemy: near[enemy]}, radius + ENGAGEMENT_RANGE + _CLEARANCE)
            if zone.intersects(battle.floor.solid):
                zone = zone.intersection(
                    move.engagement_zone(enemy, radius + 0.2).buffer(_CLEARANCE, join_style="mitre")
                )
            barred.append(areas_of(zone))
        free_floor = areas_of(move.floor.free_area(radius).intersection(area))
        return Space(areas_of(free_floor.difference(shapely.union_all(barred))))


def points_around(centres: Floats, radii: Floats | float, count: int, first_angle: float = 0.0) -> Floats:
    """Return `count` evenly spaced points around each centre, in one array. `first_angle` is in radians."""
    angles = first_angle + np.arange(count) * math.tau / count
    spokes = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    points: Floats = centres[:, None] + np.reshape(radii, (-1, 1, 1)) * spokes
    return points.reshape(-1, 2)


def places_beside(battle: AnySquadPosition, model: ModelId, enemies: Sequence[ModelId], gap: float) -> Floats:
    """Return places for a model at `gap` from enemy bases, with no wall between.

    They are a ring around each enemy, and the point of each ring that is nearest to the model.
    """
    centres = np.array([battle.at(enemy) for enemy in enemies])
    radii = np.array([battle.radius(enemy) for enemy in enemies]) + battle.radius(model) + gap
    nearest = centres + unit(np.array(battle.at(model)) - centres) * radii[:, None]
    points = np.vstack([nearest, points_around(centres, radii, _PLACES_PER_RING)])
    return points[
        are_clear(np.vstack([centres, centres.repeat(_PLACES_PER_RING, axis=0)]), points, battle.floor.edges)
    ]


def shortest_approach(
    battle: AnySquadPosition,
    models: Iterable[ModelId],
    enemies: Sequence[ModelId],
    routes_of: Callable[[ModelId], Routes],
) -> Approach | None:
    """Return the shortest path by which any of `models` gets within 1″ of any of some enemies.

    A model is skipped if even a straight line would be longer than the best path so far.
    """
    best: Approach | None = None
    for gap, model in sorted((min(battle.gap(model, enemy) for enemy in enemies), model) for model in models):
        if best and best.length <= gap - ENGAGEMENT_RANGE + TOLERANCE:
            break
        path = path_to_nearest(
            routes_of(model), places_beside(battle, model, enemies, ENGAGEMENT_RANGE - 1e-7)
        )
        if path and (best is None or length(path) < best.length):
            best = Approach(model, path)
    return best


def path_to_nearest(routes: Routes, places: Floats) -> Path | None:
    """Return the shortest path to any of some places, or None if none can be reached."""
    lengths = routes.lengths(places) if len(places) else np.full(1, np.inf)
    return routes.to(as_point(places[lengths.argmin()])) if np.isfinite(lengths.min()) else None


@lru_cache(maxsize=512)
def routes_across_board(floor: Floor, radius: float, start: Point, budget: float = 1000.0) -> Routes:
    """Return the paths from a point over the whole board. They avoid walls, but ignore models."""
    space = floor.approximate_space(radius)
    return Routes(space, space.nearest(start), budget)


def as_point(row: Floats) -> Point:
    return float(row[0]), float(row[1])
