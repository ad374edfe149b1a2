"""A table with some of its pieces as barriers, which stop both sight and movement."""

from collections.abc import Hashable
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point
from game.table.rays import Flags, Floats, clear, edges_of
from game.table.sight import Blockers, shadows
from game.table.space import Space, areas_of, grown_pieces, shrunk
from game.table.sweep import sweep
from game.table.terrain import Terrain

_EYE, _CEILING = 1.0, 10.0
_SLIVER = 1e-4  # of a base's width. Less is only the seam between two walls


class Floor:
    def __init__(self, terrain: Terrain, barriers: tuple[int, ...]) -> None:
        self.terrain, self.barriers = terrain, barriers
        self.solid = terrain.merged(barriers)
        self.edges = edges_of(self.solid)
        self.free = lru_cache(maxsize=16)(self._free)
        self.space = lru_cache(maxsize=16)(lambda radius: Space(self.free(radius)))
        self.rough_space = lru_cache(maxsize=16)(self._rough_space)
        self.is_clear = lru_cache(maxsize=4096)(self._is_clear)

    def region_of(self, point: Point) -> Hashable:
        """Points in different regions are sealed off from each other, which saves looking."""
        return None

    def sees(self, viewers: Floats, bases: Floats) -> Flags:
        """Whether each viewer sees any part of its own target, a row of x, y and radius."""
        seen = clear(viewers, bases[:, :2], self.edges)
        if len(rest := np.flatnonzero(~seen)):
            count, eyes = len(self.terrain.pieces), np.full((len(rest), 1), _EYE)
            hidden = shadows(
                np.hstack([viewers[rest], eyes]),
                np.hstack([bases[rest], eyes]),
                Blockers(self.terrain, np.empty((0, 3)), np.full(count, _CEILING)),
                np.tile(np.isin(np.arange(count), self.barriers), (len(rest), 1)),
            )
            seen[rest] = hidden.shares() < 1 - _SLIVER
        return seen

    def view(self, point: Point, reach: float) -> Shape:
        """All that a clear line from a point reaches."""
        return sweep(np.array(point), self.edges, reach)

    def _is_clear(self, start: Point, end: Point) -> bool:
        is_together = self.region_of(start) == self.region_of(end)
        return is_together and not self.solid.intersects(shapely.LineString([start, end]))

    def _free(self, radius: float) -> Shape:
        """Where the centre of a base may be."""
        floor = shrunk(self.terrain.outline, radius)
        return areas_of(floor.difference(grown_pieces(self.terrain, self.barriers, radius)))

    def _rough_space(self, radius: float) -> Space:
        """With square corners, which are few. It serves for finding the way across the whole board."""
        grown = self.solid.buffer(radius, join_style="mitre", mitre_limit=1.5)
        return Space(areas_of(shrunk(self.terrain.outline, radius).difference(grown)))
