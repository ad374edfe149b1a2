"""An object's shape as Tiled holds it: in pixels, and turned clockwise about its origin."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from game.table.measure import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_ELLIPSE_SIDES = 64


class ShapeKind(StrEnum):
    """The kinds of shape that Tiled can draw."""

    RECTANGLE = "rectangle"
    ELLIPSE = "ellipse"
    CAPSULE = "capsule"
    POLYGON = "polygon"
    POLYLINE = "polyline"
    POINT = "point"
    TEXT = "text"

    @property
    def has_corners(self) -> bool:
        return self in (ShapeKind.POLYGON, ShapeKind.POLYLINE)


@dataclass(frozen=True)
class ObjectShape:
    """The shape of one map object. Its methods return changed copies.

    `points` and `box` are local: relative to `origin`, and before `rotation`. `outline` and `centre` are on
    the map.
    """

    kind: ShapeKind
    origin: Point  # on the map, with its layer's offset added
    size: Point = 0, 0
    rotation: float = 0
    points: tuple[Point, ...] = ()
    anchor: Point = 0, 0  # where a tile's origin lies within it, as fractions of its size

    @classmethod
    def through(cls, form: ShapeKind, points: Sequence[Point]) -> "ObjectShape":
        """Make a shape through some points. A rectangle or an ellipse is given by two opposite corners."""
        if form.has_corners:
            return cls(form, points[0], points=tuple((x - points[0][0], y - points[0][1]) for x, y in points))
        xs, ys = zip(*points, strict=True)
        return cls(form, (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys)))

    @property
    def box(self) -> Box:
        """Its bounding box before it is turned, relative to its origin."""
        if self.points:
            xs, ys = zip(*self.points, strict=True)
            return min(xs), min(ys), max(xs), max(ys)
        width, height = self.size
        left, top = -self.anchor[0] * width, -self.anchor[1] * height
        return (
            min(left, left + width),
            min(top, top + height),
            max(left, left + width),
            max(top, top + height),
        )

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return self.to_map(((left + right) / 2, (top + bottom) / 2))

    @property
    def outline(self) -> list[Point]:
        return [self.to_map(point) for point in self._local_outline()]

    def to_map(self, point: Point) -> Point:
        """Convert a local point to a point on the map."""
        x, y = _turned(point, self.rotation)
        return self.origin[0] + x, self.origin[1] + y

    def to_local(self, point: Point) -> Point:
        """Convert a point on the map to a local point."""
        return _turned((point[0] - self.origin[0], point[1] - self.origin[1]), -self.rotation)

    def moved(self, by: Point) -> "ObjectShape":
        return replace(self, origin=(self.origin[0] + by[0], self.origin[1] + by[1]))

    def turned(self, degrees: float, about: Point) -> "ObjectShape":
        x, y = _turned((self.origin[0] - about[0], self.origin[1] - about[1]), degrees)
        rotation = 0 if self.kind is ShapeKind.POINT else 180 - (180 - self.rotation - degrees) % 360
        return replace(self, origin=(about[0] + x, about[1] + y), rotation=rotation)

    def resized(self, box: Box) -> "ObjectShape":
        """Return it stretched to a new local bounding box."""
        left, top, right, bottom = box
        if self.kind.has_corners:
            old = self.box
            across = (
                (right - left) / (old[2] - old[0] or math.inf),
                (bottom - top) / (old[3] - old[1] or math.inf),
            )
            return replace(
                self,
                points=tuple(
                    (left + (x - old[0]) * across[0], top + (y - old[1]) * across[1]) for x, y in self.points
                ),
            )
        width, height = right - left, bottom - top
        return replace(
            self,
            origin=self.to_map((left + self.anchor[0] * width, top + self.anchor[1] * height)),
            size=(width, height),
        )

    def flipped(self, x: float) -> "ObjectShape":
        """Return its reflection in a line that runs from north to south through `x`."""
        left, top, right, bottom = self.box
        image = replace(self, origin=(2 * x - self.origin[0], self.origin[1]), rotation=-self.rotation)
        if self.kind.has_corners:
            return replace(image, points=tuple((-across, down) for across, down in self.points))
        return image.resized((-right, top, -left, bottom))

    def _local_outline(self) -> list[Point]:
        left, top, right, bottom = self.box
        if self.kind.has_corners or self.kind is ShapeKind.POINT:
            return list(self.points) if self.kind.has_corners else [(0, 0)]
        if self.kind not in (ShapeKind.ELLIPSE, ShapeKind.CAPSULE):
            return [(left, top), (right, top), (right, bottom), (left, bottom)]
        radii = (right - left) / 2, (bottom - top) / 2
        rx, ry = radii if self.kind is ShapeKind.ELLIPSE else (min(radii),) * 2
        angles = ((i + 0.5) * math.tau / _ELLIPSE_SIDES for i in range(_ELLIPSE_SIDES))
        return [
            (
                (right - rx if math.cos(a) > 0 else left + rx) + rx * math.cos(a),
                (bottom - ry if math.sin(a) > 0 else top + ry) + ry * math.sin(a),
            )
            for a in angles
        ]


def _turned(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos
