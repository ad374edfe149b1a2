"""Lines of sight through the cubes (D5.1, D5.2)."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from game.engine.marks import Stroke, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.queries.passage import is_open
from game.table.cubes import Cubes, Square, centre_of, name_of, outline_of
from game.words import count_of

EYE_HEIGHT = 0.5  # the height of every model's eye above its floor, in levels

_TOLERANCE = 1e-7  # added to a line's height, so that a line that grazes an edge gets past
# A point on a floor's edge is moved in and up by these, so that it is on the inside of any wall there.
_INSET, _LIFT = 1e-4, 2e-3
# The points round the edge of a floor to which sight is tried, as fractions of a square.
_EDGE_POINTS = [
    (x, y) for x, y in product((_INSET, 0.25, 0.5, 0.75, 1 - _INSET), repeat=2) if {x, y} - {0.25, 0.5, 0.75}
]

Point3D = tuple[float, float, float]
"""A point in three dimensions, measured in columns, rows and levels."""


def eye_of(cubes: Cubes, square: Square) -> Point3D:
    return square[0] + 0.5, square[1] + 0.5, cubes.levels[square] + EYE_HEIGHT


@lru_cache(maxsize=1 << 15)
def obstacle(cubes: Cubes, viewer: Square, target: Square) -> Square | None:
    """Return the square that blocks sight between models in two squares, or None if none does (D5.1)."""
    return _first_obstacle(cubes, eye_of(cubes, viewer), eye_of(cubes, target))


@lru_cache(maxsize=1 << 15)
def sees_floor(cubes: Cubes, viewer: Square, target: Square) -> bool:
    """Return whether a viewer sees a cube, or at least the edge of its floor, as area fire needs (D5.2)."""
    if obstacle(cubes, viewer, target) is None:
        return True
    eye, level = eye_of(cubes, viewer), cubes.levels[target]
    edge = ((target[0] + x, target[1] + y, level + _LIFT) for x, y in _EDGE_POINTS)
    return level > cubes.levels[viewer] and any(_first_obstacle(cubes, eye, point) is None for point in edge)


def check_range_and_sight(cubes: Cubes, start: Square, end: Square, max_range: int, is_area: bool) -> Verdict:
    """Check that a square is in range and in sight. For area fire, the edge of its floor is enough."""
    if (distance := cubes.range(start, end)) > max_range:
        return refused(
            "D1.2",
            f"{name_of(end)} is {count_of(distance, 'cube')} away, and the range is {max_range}",
            distance,
            max_range,
        )
    if (blocker := obstacle(cubes, start, end)) is None or (is_area and sees_floor(cubes, start, end)):
        return ALLOWED
    marks = (
        Stroke((centre_of(start), centre_of(end)), Tone.BAD, dashed=True),
        Zone(outline_of(blocker), Tone.BAD),
    )
    if sees_floor(cubes, start, end):
        text = f"Only the edge of the floor of {name_of(end)} is seen, which serves for area fire alone"
        return refused("D5.2", text, None, None, *marks)
    return refused(
        "D5.1", f"{name_of(end)} is out of sight: the line stops at {name_of(blocker)}", None, None, *marks
    )


def _first_obstacle(cubes: Cubes, start: Point3D, end: Point3D) -> Square | None:
    """Return the first square that blocks a line, if any does.

    The line is straight, so it is lowest over each square where it enters or leaves, and only those points
    are tried.
    """

    def square(fraction: float) -> Square:
        x, y = (math.floor(start[axis] + fraction * (end[axis] - start[axis])) for axis in (0, 1))
        return x, y

    fractions = [0.0, *sorted({round(fraction, 9) for fraction in _crossings(start, end)}), 1.0]
    squares = [square((low + high) / 2) for low, high in pairwise(fractions)]
    for fraction, (before, after) in zip(fractions[1:], pairwise(squares), strict=False):
        if not is_open(cubes, before, after, start[2] + fraction * (end[2] - start[2]) + _TOLERANCE):
            return before if cubes.levels[before] > cubes.levels[after] else after
    return None


def _crossings(start: Point3D, end: Point3D) -> Iterator[float]:
    """Yield the fraction of the way from start to end at which a line crosses each line of the grid."""
    for axis in (0, 1):
        low, high = sorted((start[axis], end[axis]))
        for line in range(math.ceil(low), math.floor(high) + 1):
            yield (line - start[axis]) / (end[axis] - start[axis])
