"""Lines of sight through the cubes (D5.1, D5.2)."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from game.engine.marks import Stroke, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.queries.passage import is_open
from game.table.cubes import Cubes, Square, centre_of, name_of, outline_of
from game.words import counted

EYE = 0.5  # levels above the floor, for every model

_HAIR = 1e-7  # a line that grazes an edge gets past
_INSET, _LIFT = 1e-4, 2e-3  # of a point on a floor's edge, so that it is on the inside of any wall there
_EDGE = [
    (x, y) for x, y in product((_INSET, 0.25, 0.5, 0.75, 1 - _INSET), repeat=2) if {x, y} - {0.25, 0.5, 0.75}
]

Spot = tuple[float, float, float]
"""In columns, rows and levels."""


def eye_of(cubes: Cubes, square: Square) -> Spot:
    return square[0] + 0.5, square[1] + 0.5, cubes.levels[square] + EYE


@lru_cache(maxsize=1 << 15)
def obstacle(cubes: Cubes, viewer: Square, target: Square) -> Square | None:
    """D5.1: the square on entering which the line from one model to another is stopped, if it is."""
    return _first_obstacle(cubes, eye_of(cubes, viewer), eye_of(cubes, target))


@lru_cache(maxsize=1 << 15)
def sees_floor(cubes: Cubes, viewer: Square, target: Square) -> bool:
    """D5.2: enough for area fire."""
    if obstacle(cubes, viewer, target) is None:
        return True
    eye, level = eye_of(cubes, viewer), cubes.levels[target]
    edge = ((target[0] + x, target[1] + y, level + _LIFT) for x, y in _EDGE)
    return level > cubes.levels[viewer] and any(_first_obstacle(cubes, eye, spot) is None for spot in edge)


def check_reach(cubes: Cubes, start: Square, end: Square, most: int, is_area: bool) -> Verdict:
    """In range and in sight."""
    if (far := cubes.range(start, end)) > most:
        return refused(
            "D1.2", f"{name_of(end)} is {counted(far, 'cube')} away, and the range is {most}", far, most
        )
    if (stop := obstacle(cubes, start, end)) is None or (is_area and sees_floor(cubes, start, end)):
        return ALLOWED
    marks = (
        Stroke((centre_of(start), centre_of(end)), Tone.BAD, dashed=True),
        Zone(outline_of(stop), Tone.BAD),
    )
    if sees_floor(cubes, start, end):
        text = f"Only the edge of the floor of {name_of(end)} is seen, which serves for area fire alone"
        return refused("D5.2", text, None, None, *marks)
    return refused(
        "D5.1", f"{name_of(end)} is out of sight: the line stops at {name_of(stop)}", None, None, *marks
    )


def _first_obstacle(cubes: Cubes, start: Spot, end: Spot) -> Square | None:
    """The line is straight, so it is lowest over each square where it enters or leaves."""

    def square(share: float) -> Square:
        x, y = (math.floor(start[axis] + share * (end[axis] - start[axis])) for axis in (0, 1))
        return x, y

    shares = [0.0, *sorted({round(share, 9) for share in _crossings(start, end)}), 1.0]
    squares = [square((low + high) / 2) for low, high in pairwise(shares)]
    for share, (before, after) in zip(shares[1:], pairwise(squares), strict=False):
        if not is_open(cubes, before, after, start[2] + share * (end[2] - start[2]) + _HAIR):
            return before if cubes.levels[before] > cubes.levels[after] else after
    return None


def _crossings(start: Spot, end: Spot) -> Iterator[float]:
    """How far along it crosses each line of the grid."""
    for axis in (0, 1):
        low, high = sorted((start[axis], end[axis]))
        for line in range(math.ceil(low), math.floor(high) + 1):
            yield (line - start[axis]) / (end[axis] - start[axis])
