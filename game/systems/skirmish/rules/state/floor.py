"""A table with some of its pieces as barriers, which stop both sight and movement."""

from collections.abc import Hashable
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point
from game.table.rays import Flags, Floats, are_clear, edges_of
from game.table.sight import Blockers, shadows
from game.table.space import Space, areas_of, grown_pieces, shrink_floor
from game.table.sweep import sweep
from game.table.terrain import Terrain

_EYE_HEIGHT, _BARRIER_HEIGHT = 1.0, 10.0
_MIN_VISIBLE_SHARE = 1e-4  # seeing a smaller share of a base's width is only a seam between two walls


class Floor:
    """The table's geometry for sight and movement, given which terrain pieces are barriers.

    Its answers are cached, so the positions that have the same barriers share one `Floor`.
    """

    def __init__(self, terrain: Terrain, barriers: tuple[int, ...]) -> None:
        self.terrain, self.barriers = terrain, barriers
        self.solid = terrain.merged(barriers)
        self.edges = edges_of(self.solid)
        self.free_area = lru_cache(maxsize=16)(self._free_area)
        self.space = lru_cache(maxsize=16)(lambda radius: Space(self.free_area(radius)))
        self.approximate_space = lru_cache(maxsize=16)(self._approximate_space)
        self.is_clear = lru_cache(maxsize=4096)(self._is_clear)

    def region_of(self, point: Point) -> Hashable:
        """Return a key for the region that holds a point.

        No line of sight joins two regions, so comparing keys saves tracing a line. Here all is one region.
        """
        return None

    def sees(self, viewers: Floats, bases: Floats) -> Flags:
        """Return whether each viewer sees any part of its target, a base given as x, y and radius."""
        seen = are_clear(viewers, bases[:, :2], self.edges)
        if len(blocked := np.flatnonzero(~seen)):
            count, eyes = len(self.terrain.pieces), np.full((len(blocked), 1), _EYE_HEIGHT)
            hidden = shadows(
                np.hstack([viewers[blocked], eyes]),
                np.hstack([bases[blocked], eyes]),
                Blockers(self.terrain, np.empty((0, 3)), np.full(count, _BARRIER_HEIGHT)),
                np.tile(np.isin(np.arange(count), self.barriers), (len(blocked), 1)),
            )
            seen[blocked] = hidden.shares() < 1 - _MIN_VISIBLE_SHARE
        return seen

    def visible_area(self, point: Point, reach: float) -> Shape:
        """Return the area that can be seen from a point, out to the distance `reach`."""
        return sweep(np.array(point), self.edges, reach)

    def _is_clear(self, start: Point, end: Point) -> bool:
        is_together = self.region_of(start) == self.region_of(end)
        return is_together and not self.solid.intersects(shapely.LineString([start, end]))

    def _free_area(self, radius: float) -> Shape:
        """Return the area in which the centre of a base may be."""
        floor = shrink_floor(self.terrain.outline, radius)
        return areas_of(floor.difference(grown_pieces(self.terrain, self.barriers, radius)))

    def _approximate_space(self, radius: float) -> Space:
        """Return an approximate space for finding paths across the whole board.

        The barriers are grown with square corners, which gives far fewer points to search than round ones.
        """
        grown = self.solid.buffer(radius, join_style="mitre", mitre_limit=1.5)
        return Space(areas_of(shrink_floor(self.terrain.outline, radius).difference(grown)))
