"""Distances, bearings and paths on the table.

Points are in inches from the table's top-left corner, with y down. Bearings are in degrees clockwise from
east.
"""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]  # checked in files, so that no geometry overflows
Point = tuple[_Coordinate, _Coordinate]
Path = tuple[Point, ...]

TOLERANCE = 1e-6

distance = math.dist


def within(measured: float, limit: float) -> bool:
    """Return whether a distance is within a limit. The limit itself counts as within."""
    return measured <= limit + TOLERANCE


def inches(measured: float, limit: float | None = None) -> str:
    """Format a distance for the player.

    It is rounded to tenths when it is clear of its limit. Otherwise it is rounded up to hundredths, so that
    4.001 does not read as 4.
    """
    if not math.isfinite(measured):
        return "∞"
    rounded_up, tenths = math.ceil((measured - TOLERANCE) * 100) / 100, round(measured, 1)
    is_near_limit = limit is None or abs(measured - limit) <= 0.05 + TOLERANCE
    return f"{rounded_up if is_near_limit else tenths:g}″"


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def turn_angle(facing: float, towards: float) -> float:
    """Return the signed turn from one bearing to another, from -180 up to 180."""
    return (towards - facing + 180) % 360 - 180


def step(start: Point, heading: float, by: float) -> Point:
    """Return the point that lies `by` inches from `start` on a bearing."""
    angle = math.radians(heading)
    return start[0] + by * math.cos(angle), start[1] + by * math.sin(angle)


def rectangle(centre: Point, long: float, wide: float, along: float) -> list[Point]:
    """Return the corners of a rectangle whose long side lies on the bearing `along`."""
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return [step(step(centre, along, i * long / 2), along + 90, j * wide / 2) for i, j in corners]


def point_between(start: Point, end: Point, share: float) -> Point:
    """Return the point that is a share of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def middle_of(points: Collection[Point]) -> Point:
    return math.fsum(x for x, _ in points) / len(points), math.fsum(y for _, y in points) / len(points)


def length(path: Path) -> float:
    return math.fsum(distance(a, b) for a, b in pairwise(path))


def point_along(path: Path, travelled: float) -> Point:
    """Return the point so many inches along a path, or the nearer end if that is off the path."""
    for a, b in pairwise(path):
        leg = distance(a, b)
        if travelled < leg:
            return point_between(a, b, travelled / leg) if travelled > 0 else a
        travelled -= leg
    return path[-1]


def subpath(path: Path, start: float, end: float = math.inf) -> Path:
    """Return the part of a path between two distances along it."""
    points = [point_along(path, start)]
    travelled = 0.0
    for a, b in pairwise(path):
        travelled += distance(a, b)
        if start < travelled < end:
            points.append(b)
    points.append(point_along(path, end))
    return (points[0], *(b for a, b in pairwise(points) if a != b))


def heading(path: Path, otherwise: float) -> float:
    """Return the bearing on which a path ends, or `otherwise` if the path goes nowhere."""
    for point in reversed(path):
        if distance(point, path[-1]) > 0.05:
            return bearing(point, path[-1])
    return otherwise


def arrowhead(path: Path, size: float) -> Path:
    """Return an arrowhead for a path: a line from one barb, through the path's end, to the other."""
    back = heading(path, 0) + 180
    return step(path[-1], back - 26, size), path[-1], step(path[-1], back + 26, size)


def linked_groups(points: Sequence[Point], link: float) -> list[list[int]]:
    """Group the points that are joined by links no longer than `link`, and return each group's indices.

    The groups are in the order of their first members.
    """
    unplaced = list(range(len(points)))
    groups = []
    while unplaced:
        group = [unplaced.pop(0)]
        for member in group:
            near = [i for i in unplaced if within(distance(points[member], points[i]), link)]
            unplaced = [i for i in unplaced if i not in near]
            group.extend(near)
        groups.append(sorted(group))
    return groups
