"""The board with its airlocks as they stand: sections, sight and room to move (Z3.1, Z3.2)."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point
from game.table.rays import Flags, Floats, clear, edges_of, norm, sweep
from game.table.rooms import Rooms, floor_plan
from game.table.sight import Blockers, shadows
from game.table.space import Space, areas_of, grown_pieces, shrunk
from game.table.terrain import Table, nearest_point

_EYE, _CEILING = 1.0, 10.0
_SLIVER = 1e-4  # of a base's width. Less is only the seam between two walls
_AIM_SPACING = 0.4  # between the points of an airlock that are tried for sight


class Deck:
    def __init__(self, table: Table, opened: frozenset[int]) -> None:
        """`opened` has the destroyed airlocks too."""
        self.plan, self.opened = floor_plan(table), opened
        self.terrain = self.plan.terrain
        self.closed = tuple(airlock for airlock in self.plan.airlocks if airlock not in opened)
        self.barriers = self.plan.walls + self.closed
        self.solid = self.terrain.merged(self.barriers)
        self.edges = edges_of(self.solid)
        self.sections = self.plan.sections(opened)
        self._section_of = {room: section for section in self.sections for room in section}
        self.free = lru_cache(maxsize=16)(self._free)
        self.space = lru_cache(maxsize=16)(lambda radius: Space(self.free(radius)))
        self.rough_space = lru_cache(maxsize=16)(self._rough_space)
        self.is_clear = lru_cache(maxsize=4096)(self._is_clear)
        self.aiming_point = lru_cache(maxsize=1024)(self._aiming_point)

    def section_at(self, point: Point) -> Rooms:
        return self._section_of[self.plan.room_at(point)]

    def floor(self, rooms: Rooms) -> Shape:
        return self.plan.floor_of(rooms, self.opened)

    def sees(self, viewers: Floats, bases: Floats) -> Flags:
        """Z5.1: whether each viewer sees any part of its own target, a row of x, y and radius."""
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
        is_together = self.section_at(start) == self.section_at(end)
        return is_together and not self.solid.intersects(shapely.LineString([start, end]))

    def _aiming_point(self, viewer: Point, airlock: int) -> Point | None:
        """The nearest point of an airlock that can be seen."""
        doorway = self.plan.doorways[airlock]
        if not set(self.plan.joins[airlock]).intersection(self.section_at(viewer)):
            return None
        rim = shapely.get_coordinates(shapely.segmentize(doorway, _AIM_SPACING))
        points = np.vstack([nearest_point(doorway, viewer), rim])
        seen = points[clear(np.array(viewer), points, self.edges)]
        if not len(seen):
            return None
        x, y = seen[norm(seen - viewer).argmin()].tolist()
        return x, y

    def _free(self, radius: float) -> Shape:
        """Where the centre of a base may be."""
        floor = shrunk(self.terrain.outline, radius)
        return areas_of(floor.difference(grown_pieces(self.terrain, self.barriers, radius)))

    def _rough_space(self, radius: float) -> Space:
        """With square corners, which are few. It serves for finding the way across the whole board."""
        grown = self.solid.buffer(radius, join_style="mitre", mitre_limit=1.5)
        return Space(areas_of(shrunk(self.terrain.outline, radius).difference(grown)))


@lru_cache(maxsize=128)
def deck_of(table: Table, opened: frozenset[int]) -> Deck:
    return Deck(table, opened)
