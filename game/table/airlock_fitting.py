"""Works out where an airlock would sit, when someone in the map editor points at a wall or at a gap."""

import math

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point, bearing, distance, point_between, step
from game.table.rays import edges_of
from game.table.rooms import CRACK, DoorFrame, FloorPlan
from game.table.space import areas_of

WALL_DEPTH = 1.0
USUAL_SPAN = 4.0
WIDEST_GAP = 8.0

_POINTER_SLACK = 0.4  # inches by which the pointer may miss a wall
_THICKEST_JAMB = 2.5

_Chord = tuple[Point, Point]


def fit_airlock(plan: FloorPlan, at: Point, to: Point | None = None, snap: float = 0) -> DoorFrame | None:
    """Return the frame of an airlock placed at a point, or None if none fits there.

    In a wall it is as deep as the wall, and runs as far as `to`. Anywhere else it closes the gap between two
    walls. `snap` is the grid's pitch in inches, or 0 for no grid.
    """
    terrain, point = plan.terrain, shapely.Point(at)
    walls = areas_of(terrain.merged(plan.walls) & terrain.outline)
    if not walls.area or terrain.merged(plan.airlocks).intersects(point):
        return None
    sides = sorted(map(shapely.LineString, edges_of(walls).reshape(-1, 2, 2)), key=point.distance)
    bearings = [bearing(*_ends(side)) + 90 for side in sides[:4]]
    if walls.dwithin(point, _POINTER_SLACK) and not (core := walls.buffer(-CRACK / 2)).is_empty:
        inside = _ends(shapely.shortest_line(core, point))[0]
        return _frame_in_wall(walls, inside, bearings, to, snap)
    floor = terrain.outline - walls
    if (jamb := sides[0]).length <= _THICKEST_JAMB and jamb.hausdorff_distance(point) < WIDEST_GAP:
        middle = point_between(*_ends(jamb), 0.5)
        beyond = step(middle, bearings[0], _distance_along(middle, bearings[0], at))
        if distance(beyond, at) <= jamb.length / 2 + _POINTER_SLACK:  # in line with the end of a wall
            return _frame_across_gap(_chord(floor, beyond, bearings[0]), jamb.length)
    chords = (_chord(floor, _snap_along(at, angle + 90, snap), angle) for angle in bearings)
    return _frame_across_gap(
        min(filter(None, chords), key=lambda chord: distance(*chord), default=None), WALL_DEPTH
    )


def _frame_in_wall(
    walls: Shape, at: Point, bearings: list[float], to: Point | None, snap: float
) -> DoorFrame | None:
    chords = (_chord(walls, at, angle) for angle in bearings)
    if not (across := min(filter(None, chords), key=lambda chord: distance(*chord), default=None)):
        return None
    middle, angle = point_between(*across, 0.5), (bearing(*across) + 90) % 180
    start = _snap_along(middle, angle, snap)
    reach = (
        [0, _distance_along(start, angle, _snap_along(to, angle, snap))]
        if to
        else [-USUAL_SPAN / 2, USUAL_SPAN / 2]
    )
    low, high = sorted(_distance_along(start, angle, end) for end in _chord(walls, middle, angle) or across)
    first, last = max(min(reach), low), min(max(reach), high)
    if last - first <= CRACK:
        return None
    return DoorFrame(step(start, angle, (first + last) / 2), angle, last - first, distance(*across), 0)


def _frame_across_gap(gap: _Chord | None, depth: float) -> DoorFrame | None:
    if gap is None or distance(*gap) > WIDEST_GAP + CRACK:
        return None
    return DoorFrame(point_between(*gap, 0.5), bearing(*gap) % 180, distance(*gap), depth, 0)


def _chord(shape: Shape, through: Point, angle: float) -> _Chord | None:
    """Return the unbroken part of a line through a point that lies in a shape, or None."""
    far = shape.envelope.length
    line = shapely.LineString([step(through, angle, -far), step(through, angle, far)])
    parts = shapely.get_parts(shapely.line_merge(line & shape))
    return next((_ends(part) for part in parts if part.dwithin(shapely.Point(through), 1e-6)), None)


def _ends(line: Shape) -> _Chord:
    (x, y), *_, (far_x, far_y) = line.coords
    return (x, y), (far_x, far_y)


def _distance_along(start: Point, angle: float, point: Point) -> float:
    return distance(start, point) * math.cos(math.radians(bearing(start, point) - angle))


def _snap_along(point: Point, angle: float, snap: float) -> Point:
    """Snap a point to the grid, moving it only along a bearing so that it keeps to its wall."""
    far = _distance_along((0, 0), angle, point)
    return step(point, angle, round(far / snap) * snap - far) if snap else point
