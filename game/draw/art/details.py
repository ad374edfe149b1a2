"""Makes the small shapes that are scattered over the terrain's art."""

import math
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point, rectangle

_MAX_DETAILS = 300  # the most that one piece gets, however large it is


def block(centre: Point, long: float, wide: float, along: float) -> Shape:
    """Return a rectangle whose long side lies on the bearing `along`."""
    return shapely.polygons(rectangle(centre, long, wide, along))


def scatter(shape: Shape, count: float, rng: Random) -> list[Point]:
    """Return up to `count` random points in a shape."""
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    wanted = min(math.ceil(count), _MAX_DETAILS)
    points = [(rng.uniform(left, right), rng.uniform(top, bottom)) for _ in range(3 * wanted)]
    return [
        point
        for point, inside in zip(points, shapely.intersects(shape, shapely.points(points)), strict=True)
        if inside
    ][:wanted]
