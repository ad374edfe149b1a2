"""Where an airlock would sit, for someone who points at a wall or at a gap."""

import math

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point, bearing, between, distance, step
from game.table.rays import edges_of
from game.table.rooms import CRACK, DoorFrame, FloorPlan
from game.table.space import areas_of

WALL_DEPTH = 1.0
USUAL_SPAN = 4.0
WIDEST_GAP = 8.0

_AIM = 0.4  # by which the pointer may miss a wall
_THICKEST_JAMB = 2.5

_Chord = tuple[Point, Point]


def fitted_airlock(plan: FloorPlan, at: Point, to: Point | None = None, snap: float = 0) -> DoorFrame | None:
    """In a wall it is as deep as the wall, and runs as far as `to`. Anywhere else it closes the gap."""
    terrain, point = plan.terrain, shapely.Point(at)
    walls = areas_of(terrain.merged(plan.walls) & terrain.outline)
    if not walls.area or terrain.merged(plan.airlocks).intersects(point):
        return None
    sides = sorted(map(shapely.LineString, edges_of(walls).reshape(-1, 2, 2)), key=point.distance)
    ways = [bearing(*_ends(side)) + 90 for side in sides[:4]]
    if walls.dwithin(point, _AIM) and not (core := walls.buffer(-CRACK / 2)).is_empty:
        inside = _ends(shapely.shortest_line(core, point))[0]
        return _in_wall(walls, inside, ways, to, snap)
    floor = terrain.outline - walls
    if (jamb := sides[0]).length <= _THICKEST_JAMB and jamb.hausdorff_distance(point) < WIDEST_GAP:
        middle = between(*_ends(jamb), 0.5)
        beyond = step(middle, ways[0], _along(middle, ways[0], at))
        if distance(beyond, at) <= jamb.length / 2 + _AIM:  # in line with the end of a wall
            return _across(_chord(floor, beyond, ways[0]), jamb.length)
    chords = (_chord(floor, _snapped(at, way + 90, snap), way) for way in ways)
    return _across(min(filter(None, chords), key=lambda own: distance(*own), default=None), WALL_DEPTH)


def _in_wall(walls: Shape, at: Point, ways: list[float], to: Point | None, snap: float) -> DoorFrame | None:
    chords = (_chord(walls, at, way) for way in ways)
    if not (across := min(filter(None, chords), key=lambda own: distance(*own), default=None)):
        return None
    middle, way = between(*across, 0.5), (bearing(*across) + 90) % 180
    start = _snapped(middle, way, snap)
    reach = [0, _along(start, way, _snapped(to, way, snap))] if to else [-USUAL_SPAN / 2, USUAL_SPAN / 2]
    low, high = sorted(_along(start, way, end) for end in _chord(walls, middle, way) or across)
    first, last = max(min(reach), low), min(max(reach), high)
    if last - first <= CRACK:
        return None
    return DoorFrame(step(start, way, (first + last) / 2), way, last - first, distance(*across), 0)


def _across(gap: _Chord | None, depth: float) -> DoorFrame | None:
    if gap is None or distance(*gap) > WIDEST_GAP + CRACK:
        return None
    return DoorFrame(between(*gap, 0.5), bearing(*gap) % 180, distance(*gap), depth, 0)


def _chord(shape: Shape, through: Point, way: float) -> _Chord | None:
    """The stretch of a line that lies in a shape without a break."""
    far = shape.envelope.length
    line = shapely.LineString([step(through, way, -far), step(through, way, far)])
    parts = shapely.get_parts(shapely.line_merge(line & shape))
    return next((_ends(part) for part in parts if part.dwithin(shapely.Point(through), 1e-6)), None)


def _ends(line: Shape) -> _Chord:
    (x, y), *_, (far_x, far_y) = line.coords
    return (x, y), (far_x, far_y)


def _along(start: Point, way: float, point: Point) -> float:
    return distance(start, point) * math.cos(math.radians(bearing(start, point) - way))


def _snapped(point: Point, way: float, snap: float) -> Point:
    """Moved only along a bearing, so that it keeps to its wall."""
    far = _along((0, 0), way, point)
    return step(point, way, round(far / snap) * snap - far) if snap else point
