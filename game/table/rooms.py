"""The floor plan of an indoor table: the rooms that its walls and airlocks leave, and how they join."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point, step
from game.table.space import areas_of
from game.table.terrain import Table, Terrain, TerrainKind, frame_of, terrain_of

# Indoors, all of these reach the ceiling.
WALLS = TerrainKind.WALL, TerrainKind.BUILDING, TerrainKind.IMPASSABLE
CRACK = 0.1  # a narrower gap between pieces is a slip of the mouse, and joins nothing

_LEAST_ROOM_AREA = 0.25  # square inches

Rooms = tuple[int, ...]


class DoorFrame(NamedTuple):
    """A door frame is the rectangle that an airlock fills, and the way that it lies between the walls."""

    centre: Point
    bearing: float  # the direction from one jamb to the other
    span: float
    depth: float
    gap: float  # the most by which either end falls short of a wall


class FloorPlan:
    """A floor plan holds an indoor table's rooms and airlocks, and says which rooms the airlocks join.

    Get one from `floor_plan`, which caches it. A room is known by its index in `rooms`, which runs from west
    to east, and an airlock by its index among the table's pieces. `frame`, `room_at`, `sections` and
    `floor_of` are cached versions of the private methods of the same names.
    """

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.walls, self.airlocks = terrain.of_kind(*WALLS), terrain.of_kind(TerrainKind.AIRLOCK)
        self.open_at_first = frozenset(index for index in self.airlocks if terrain.pieces[index].starts_open)
        floor = terrain.outline.difference(terrain.merged(self.walls + self.airlocks))
        cores = shapely.get_parts(floor.buffer(-CRACK / 2, join_style="mitre"))
        rooms = (areas_of(core.buffer(CRACK / 2, join_style="mitre").intersection(floor)) for core in cores)
        self.rooms: list[Shape] = sorted(
            (room for room in rooms if room.area >= _LEAST_ROOM_AREA),
            key=lambda room: (round(room.centroid.x, 3), round(room.centroid.y, 3)),
        )
        self._tree = shapely.STRtree(self.rooms)
        self.doorways = {
            airlock: areas_of(terrain.shapes[airlock].difference(terrain.merged(self.walls)))
            for airlock in self.airlocks
        }
        self.joins = {airlock: self._rooms_beside(shape) for airlock, shape in self.doorways.items()}
        self._abutting = [
            (first, second)
            for first in self.airlocks
            for second in terrain.near(terrain.shapes[first], CRACK / 2)
            if second > first
            and second in self.doorways
            and _share_a_side(self.doorways[first], self.doorways[second])
        ]
        self.frame = lru_cache(maxsize=None)(self._frame)
        self.room_at = lru_cache(maxsize=4096)(self._room_at)
        self.sections = lru_cache(maxsize=256)(self._sections)
        self.floor_of = lru_cache(maxsize=256)(self._floor_of)

    def abuts_another(self, airlock: int) -> bool:
        return any(airlock in pair for pair in self._abutting)

    def _frame(self, airlock: int) -> DoorFrame:
        """Return an airlock's frame. It may be deeper than it is wide, so the walls tell how it lies."""
        terrain, doorway = self.terrain, self.doorways[airlock]
        centre, along, long, wide = frame_of(doorway if doorway.area else terrain.shapes[airlock])
        leaves = tuple(
            piece for piece in terrain.near(terrain.shapes[airlock], CRACK) if piece in self.doorways
        )
        jambs = [
            terrain.merged(self.walls),
            terrain.merged(tuple(piece for piece in leaves if piece != airlock)),
        ]
        jambs = [shape for shape in (*jambs, terrain.outline.boundary) if not shape.is_empty]

        def frame_along(bearing: float, span: float, depth: float) -> DoorFrame:
            ends = shapely.points([step(centre, bearing, sign * span / 2) for sign in (1, -1)])
            gap = max(float(shapely.distance(end, jambs).min()) for end in ends)
            return DoorFrame(centre, bearing, span, depth, gap)

        lengthwise, crosswise = frame_along(along, long, wide), frame_along(along + 90, wide, long)
        return crosswise if crosswise.gap <= CRACK < lengthwise.gap else lengthwise

    def _room_at(self, point: Point) -> int:
        """Return the room at a point, or the nearest to a point in a doorway or a wall. There must be one."""
        return int(self._tree.nearest(shapely.Point(point)))

    def _sections(self, opened: frozenset[int]) -> tuple[Rooms, ...]:
        """Return the rooms, in the groups that these open airlocks join."""
        links = [rooms for _, rooms in self._passages(opened) if rooms]
        return tuple(sorted(tuple(sorted(group)) for group in _linked_groups(range(len(self.rooms)), links)))

    def _floor_of(self, rooms: Rooms, opened: frozenset[int]) -> Shape:
        """Return the floor of some rooms, with their open doorways."""
        airlocks = (
            airlock for run, ends in self._passages(opened) if ends.intersection(rooms) for airlock in run
        )
        return _seamless_union(
            [*(self.rooms[room] for room in rooms), *(self.doorways[airlock] for airlock in airlocks)]
        )

    def _passages(self, opened: frozenset[int]) -> Iterator[tuple[set[int], set[int]]]:
        """Yield each run of open airlocks that stand back to back, with the rooms that it leads to."""
        for run in _linked_groups(opened, (set(pair) for pair in self._abutting if opened.issuperset(pair))):
            yield run, {room for airlock in run for room in self.joins[airlock]}

    def _rooms_beside(self, doorway: Shape) -> Rooms:
        near = self._tree.query(doorway, "dwithin", CRACK / 2).tolist()
        return tuple(room for room in sorted(near) if _share_a_side(doorway, self.rooms[room]))


@lru_cache(maxsize=16)
def floor_plan(table: Table) -> FloorPlan:
    return FloorPlan(terrain_of(table))


def section_number(rooms: Rooms) -> str:
    """Return a section's number, such as "2+3".

    A merged section keeps the numbers of all its rooms, so that no other section's number changes.
    """
    return "+".join(str(room + 1) for room in rooms)


def _linked_groups(members: Iterable[int], links: Iterable[set[int]]) -> list[set[int]]:
    groups = [{member} for member in members]
    for link in links:
        joined = link.union(*(group for group in groups if group & link))
        groups = [*(group for group in groups if not group & link), joined]
    return groups


def _share_a_side(first: Shape, second: Shape) -> bool:
    """Return whether two shapes meet along a side. Touching at a corner is not enough."""
    return bool(first.buffer(CRACK / 2, join_style="mitre").intersection(second.boundary).length > 3 * CRACK)


def _seamless_union(shapes: Iterable[Shape]) -> Shape:
    grown = shapely.union_all([shape.buffer(1e-4, join_style="mitre") for shape in shapes])
    return grown.buffer(-1e-4, join_style="mitre")
