"""Free space, which is the ground where the centre of a round base may be."""

import math
from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import TOLERANCE, Point
from game.table.rays import Flags, Floats, cross, dot, norm, rings_of, unit
from game.table.terrain import Terrain, per_terrain

_SIDES = 32  # a circle is a polygon of so many sides, which makes paths at most 0.33% too long on the bends
_SLACK = TOLERANCE / 2  # so that a base fits through a gap of exactly its width
_SAME_POINT = 1e-8  # inches within which two corners are one


@per_terrain
def grown_pieces(terrain: Terrain, pieces: tuple[int, ...], radius: float) -> Shape:
    """Return pieces grown by a base's radius: exactly along sides, and by circumscribed arcs at corners."""
    # Mitring a tiny round corner gives a polygon outside the true arc. Shapely's own arcs lie inside it.
    rounded = shapely.buffer(terrain.shapes[list(pieces)], 1e-5, quad_segs=_SIDES // 4)
    return shapely.union_all(shapely.buffer(rounded, radius - _SLACK - 1e-5, join_style="mitre"))


def grown_discs(discs: Floats, radius: float, sides: int = _SIDES) -> Shape:
    """Return the union of some discs (rows of x, y and radius), each grown by a base's radius."""
    sizes = discs[:, 2, None, None] + radius - _SLACK
    return shapely.union_all(shapely.polygons(discs[:, None, :2] + _circle(sides) * sizes))


@cache
def _circle(sides: int) -> Floats:
    """Return the corners of a polygon drawn round a circle of radius 1."""
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    corners: Floats = np.stack([np.cos(angles), np.sin(angles)], axis=1) / math.cos(math.pi / sides)
    return corners


def areas_of(shape: Shape) -> Shape:
    """Return only a shape's polygons.

    A set operation can leave stray lines and points, on which GEOS can fail in the next one.
    """
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon)])


def shrink_floor(floor: Shape, radius: float) -> Shape:
    """Return the ground where the centre of a base may be, if the base is to lie wholly on a floor."""
    return floor.buffer(_SLACK - radius, join_style="mitre")


def _distinct_rings(region: Shape) -> list[Floats]:
    """Return a region's rings with no point repeated, and without the specks that rounding leaves."""
    rings = (ring[norm(np.roll(ring, -1, axis=0) - ring) > _SAME_POINT] for ring in rings_of(region))
    return [ring for ring in rings if len(ring) >= 3]


class Space:
    """A space is a region of free ground, with its edges and the corners that a path could bend round.

    `before` and `after` hold the directions from each corner along the two edges that meet there. `Routes`
    finds paths through a space.
    """

    def __init__(self, region: Shape) -> None:
        self.region = region
        shapely.prepare(region)
        rings = [np.empty((0, 2)), *_distinct_rings(region)]
        points = np.concatenate(rings)
        before = np.concatenate([np.roll(ring, 1, axis=0) for ring in rings]) - points
        after = np.concatenate([np.roll(ring, -1, axis=0) for ring in rings]) - points
        self.edges = np.hstack([points, points + after])
        self._sizes, self._directions = norm(after), unit(after)
        juts_in = cross(unit(before), unit(after)) > 1e-9
        self.corners: Floats = points[juts_in]
        self.before: Floats = unit(before[juts_in])
        self.after: Floats = unit(after[juts_in])

    def contains(self, points: Floats) -> Flags:
        return np.asarray(shapely.contains_xy(self.region, points[..., 0], points[..., 1]))

    def nearest(self, point: Point) -> Point:
        """Return the point itself if it is free, and otherwise the nearest point that is."""
        if not len(self.edges) or shapely.contains_xy(self.region, *point):
            return point
        size, along, offset = self._sizes, self._directions, np.subtract(point, self.edges[:, :2])
        margin = np.minimum(1e-5, size / 2)  # off the corners, so that the nudge lands inside
        run = dot(offset, along).clip(margin, size - margin)
        i = norm(offset - along * run[:, None]).argmin()
        x, y = self.edges[i, :2] + along[i] * run[i] + along[i, ::-1] * [-1e-7, 1e-7]
        return float(x), float(y)
