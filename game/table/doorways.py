"""Paths that may start anywhere in a region, such as the ground round a building."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Path, Point
from game.table.rays import Flags, Floats
from game.table.routes import Routes
from game.table.space import Space
from game.table.terrain import nearest_point


class Doorways:
    """Each path starts at the free point of the region that is nearest to its goal."""

    def __init__(self, space: Space, region: Shape, budget: float) -> None:
        self._space, self._budget = space, budget
        self._starts = region.intersection(space.region)

    def to(self, goal: Point) -> Path | None:
        return None if self._starts.is_empty else self._from(goal).to(goal)

    def toward(self, goal: Point) -> Path | None:
        return None if self._starts.is_empty else self._from(goal).toward(goal)

    def reaches(self, goals: Floats) -> Flags:
        """Only a sieve: it does not see the detours."""
        return np.asarray(
            shapely.dwithin(self._starts, shapely.points(goals), self._budget)
        ) & self._space.contains(goals)

    def region(self) -> Shape:
        parts = shapely.get_parts(self._starts.buffer(max(self._budget, 0)).intersection(self._space.region))
        return shapely.union_all([part for part in parts if part.intersects(self._starts)])

    def _from(self, goal: Point) -> Routes:
        return Routes(self._space, self._space.nearest(nearest_point(self._starts, goal)), self._budget)
