"""The board with its airlocks as they stand: sections, sight and room to move (Z3.1, Z3.2)."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.skirmish.rules.state.floor import Floor
from game.table.measure import Point
from game.table.rays import are_clear, norm
from game.table.rooms import Rooms, floor_plan
from game.table.terrain import Table, nearest_point

_AIM_SPACING = 0.4  # inches between the points of an airlock that are tried for a line of sight


class Deck(Floor):
    """The board with a given set of airlocks open.

    A room is floor that is bounded by walls and airlocks, and a section is the rooms that open airlocks join.
    An airlock is known by the index of its terrain piece. Get a deck from `deck_of`, which caches them.
    """

    def __init__(self, table: Table, opened: frozenset[int]) -> None:
        """Make the deck. `opened` includes the destroyed airlocks."""
        self.plan, self.opened = floor_plan(table), opened
        self.closed = tuple(airlock for airlock in self.plan.airlocks if airlock not in opened)
        super().__init__(self.plan.terrain, self.plan.walls + self.closed)
        self.sections = self.plan.sections(opened)
        self._section_of = {room: section for section in self.sections for room in section}
        self.aiming_point = lru_cache(maxsize=1024)(self._aiming_point)

    def label(self, airlock: int) -> str:
        """Return an airlock's short label, such as "A1"."""
        return self.terrain.pieces[airlock].name or f"A{self.plan.airlocks.index(airlock) + 1}"

    def name(self, airlock: int) -> str:
        """Return an airlock's name for use in a sentence, such as "airlock A1"."""
        label = self.label(airlock)
        return label if "airlock" in label.lower() else f"airlock {label}"

    def section_at(self, point: Point) -> Rooms:
        return self._section_of[self.plan.room_at(point)]

    def region_of(self, point: Point) -> Rooms:
        return self.section_at(point)

    def floor_of(self, rooms: Rooms) -> Shape:
        """Return the floor area of some rooms."""
        return self.plan.floor_of(rooms, self.opened)

    def _aiming_point(self, viewer: Point, airlock: int) -> Point | None:
        """Return the nearest point of an airlock that a viewer can see, or None if it sees none."""
        doorway = self.plan.doorways[airlock]
        if not set(self.plan.joins[airlock]).intersection(self.section_at(viewer)):
            return None
        rim = shapely.get_coordinates(shapely.segmentize(doorway, _AIM_SPACING))
        points = np.vstack([nearest_point(doorway, viewer), rim])
        seen = points[are_clear(np.array(viewer), points, self.edges)]
        if not len(seen):
            return None
        x, y = seen[norm(seen - viewer).argmin()].tolist()
        return x, y


@lru_cache(maxsize=128)
def deck_of(table: Table, opened: frozenset[int]) -> Deck:
    return Deck(table, opened)
