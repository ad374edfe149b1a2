"""Finding the way for one stride: where each model can get to, and by what path."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from game.systems.skirmish.rules.queries.footing import around
from game.systems.skirmish.rules.queries.movement import Stride
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGED, AnySquads, S
from game.table.measure import TOLERANCE, Path, Point, length
from game.table.rays import Floats, clear, unit
from game.table.routes import Routes
from game.table.space import Space, areas_of

_CLEARANCE = 0.02  # kept from the 1″ round an enemy, since the limit itself is within
_RING = 24  # places tried round an enemy's base


class Approach(NamedTuple):
    """The shortest way for any model of a unit to somewhere."""

    model: ModelId
    path: Path

    @property
    def length(self) -> float:
        return length(self.path)


class Ways:
    def __init__(self, stride: Stride[S]) -> None:
        self._stride, self._battle = stride, stride.battle
        self.space = lru_cache(maxsize=None)(self._space)
        self._from = lru_cache(maxsize=256)(
            lambda radius, start, left: Routes(self.space(radius), start, left)
        )

    def of(self, model: ModelId, prefix: Path = ()) -> Routes:
        """Every path that it could take, or carry on with after a first stretch."""
        start = prefix[-1] if prefix else self._stride.starts[model]
        return self._from(self._battle.radius(model), start, self._stride.left[model] - length(prefix))

    def engagement(self, foes: Sequence[ModelId]) -> Approach | None:
        """The shortest way to within 1″ of some enemy models."""
        battle, starts = self._battle, self._stride.starts
        return shortest(battle, starts, foes, self.of)

    def _space(self, radius: float) -> Space:
        stride, battle = self._stride, self._battle
        reach = max(stride.left.values()) + 0.5
        starts = np.array(list(stride.starts.values()))
        area = shapely.box(*starts.min(axis=0) - reach, *starts.max(axis=0) + reach)
        near = {
            own: battle.at(own) for model in stride.starts for own in stride.near(model, stride.bystanders)
        }
        barred = [around(battle, near, radius)]
        for foe in (own for own in near if own in stride.shunned):
            zone = around(battle, {foe: near[foe]}, radius + ENGAGED + _CLEARANCE)
            if zone.intersects(battle.floor.solid):
                zone = zone.intersection(
                    stride.engaging(foe, radius + 0.2).buffer(_CLEARANCE, join_style="mitre")
                )
            barred.append(areas_of(zone))
        return Space(
            areas_of(
                areas_of(battle.floor.free(radius).intersection(area)).difference(shapely.union_all(barred))
            )
        )


def ring(centres: Floats, radii: Floats | float, count: int, turn: float = 0.0) -> Floats:
    """Evenly spaced points round each centre, all in one list."""
    angles = turn + np.arange(count) * math.tau / count
    spokes = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    points: Floats = centres[:, None] + np.reshape(radii, (-1, 1, 1)) * spokes
    return points.reshape(-1, 2)


def beside(battle: AnySquads, model: ModelId, foes: Sequence[ModelId], gap: float) -> Floats:
    """Places at some gap from enemy bases, with no wall between. They include the nearest to the model."""
    centres = np.array([battle.at(foe) for foe in foes])
    radii = np.array([battle.radius(foe) for foe in foes]) + battle.radius(model) + gap
    nearest = centres + unit(np.array(battle.at(model)) - centres) * radii[:, None]
    points = np.vstack([nearest, ring(centres, radii, _RING)])
    return points[clear(np.vstack([centres, centres.repeat(_RING, axis=0)]), points, battle.floor.edges)]


def shortest(
    battle: AnySquads,
    models: Iterable[ModelId],
    foes: Sequence[ModelId],
    ways_of: Callable[[ModelId], Routes],
) -> Approach | None:
    """To within 1″ of some enemy models. One that is further off than the best way so far is not tried."""
    best: Approach | None = None
    for gap, model in sorted((min(battle.gap(model, foe) for foe in foes), model) for model in models):
        if best and best.length <= gap - ENGAGED + TOLERANCE:
            break
        if path := path_to_nearest(ways_of(model), beside(battle, model, foes, ENGAGED - 1e-7)):
            best = Approach(model, path) if best is None or length(path) < best.length else best
    return best


def path_to_nearest(ways: Routes, places: Floats) -> Path | None:
    lengths = ways.lengths(places) if len(places) else np.full(1, np.inf)
    return ways.to(point(places[lengths.argmin()])) if np.isfinite(lengths.min()) else None


@lru_cache(maxsize=512)
def across(floor: Floor, radius: float, start: Point, budget: float = 1000.0) -> Routes:
    """The ways over the whole board, round walls but not round models."""
    space = floor.rough_space(radius)
    return Routes(space, space.nearest(start), budget)


def point(row: Floats) -> Point:
    return float(row[0]), float(row[1])
