"""Paths that may start anywhere in a region, such as the ground round a building."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Path, Point
from game.table.rays import Flags, Floats
from game.table.routes import Routes
from game.table.space import Space
from game.table.terrain import nearest_point


class RegionRoutes:
    """Finds paths that may start anywhere in a region, as `Routes` does for paths from one start.

    Each path starts at the free point of the region that is nearest to its goal.
    """

    def __init__(self, space: Space, region: Shape, budget: float) -> None:
        self._space, self._budget = space, budget
        self._starts = region.intersection(space.region)

    def to(self, goal: Point) -> Path | None:
        """Return a path to the goal, or None if there is none within the budget."""
        return None if self._starts.is_empty else self._routes_for(goal).to(goal)

    def toward(self, goal: Point) -> Path | None:
        """Return the path that ends as near to the goal as the budget allows, or None if none can start."""
        return None if self._starts.is_empty else self._routes_for(goal).toward(goal)

    def reaches(self, goals: Floats) -> Flags:
        """Return whether each goal may be in reach. It ignores detours, so it only rules goals out."""
        return np.asarray(
            shapely.dwithin(self._starts, shapely.points(goals), self._budget)
        ) & self._space.contains(goals)

    def region(self) -> Shape:
        """Return roughly the ground that is in reach, for drawing. It ignores detours."""
        parts = shapely.get_parts(self._starts.buffer(max(self._budget, 0)).intersection(self._space.region))
        return shapely.union_all([part for part in parts if part.intersects(self._starts)])

    def _routes_for(self, goal: Point) -> Routes:
        return Routes(self._space, self._space.nearest(nearest_point(self._starts, goal)), self._budget)
