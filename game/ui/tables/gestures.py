"""What dragging does to the selected pieces: the handles, and the figures that each would give."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, product

import shapely

from game.files.tiled.map_reader import MapReader
from game.files.tiled.object_shapes import ObjectShape, ShapeKind
from game.table.measure import Point, bearing, point_between, step
from game.ui.tables.measures import shape_of

# A figure is the `ObjectShape` of a map's item, in the map's pixels. These are keyed by the item's index.
Figures = dict[int, ObjectShape]
Drag = Callable[[Point, Point, float], Figures]
"""A drag gives new figures from its start, its end and the snap, in inches. A snap of 0 is none."""

TURN_STEP = 15

_MIN_SIZE = 0.1  # inches: the narrowest that a piece can be dragged
_MAX_CORNERS = 80  # a figure with more corners than this gets no corner handles, as they would crowd


@dataclass(frozen=True)
class Handle:
    """A grip on the selection, which is dragged to resize it, turn it or move a corner."""

    id: str
    at: Point
    drag: Drag
    removed: Figures | None = None  # for a corner that can be removed: the figure without it


def snapped(value: float, snap: float) -> float:
    return round(value / snap) * snap if snap else value


def snapped_point(point: Point, snap: float) -> Point:
    return snapped(point[0], snap), snapped(point[1], snap)


class SelectedItems:
    """Some items of a map. Its methods return the figures that they would have, and change nothing."""

    def __init__(self, reader: MapReader, chosen: frozenset[int]) -> None:
        self._reader = reader
        self.figures = {i: reader.items[i].source.shape for i in sorted(chosen)}
        self.bounds = shapely.GeometryCollection(
            [shape_of(reader, reader.items[i]) for i in self.figures]
        ).bounds

    @property
    def centre(self) -> Point:
        if len(self.figures) == 1:
            return self._reader.to_inches(next(iter(self.figures.values())).centre)
        left, top, right, bottom = self.bounds
        return (left + right) / 2, (top + bottom) / 2

    def shifted(self, by: Point) -> Figures:
        return {i: figure.moved(self._reader.to_pixels(by)) for i, figure in self.figures.items()}

    def turned(self, degrees: float) -> Figures:
        return {
            i: figure.turned(degrees, self._reader.to_pixels(self.centre))
            for i, figure in self.figures.items()
        }

    def sized(self, axis: int, size: float) -> Figures:
        """Return the first figure resized about its middle, along its width (axis 0) or its depth (1)."""
        (i, figure), *_ = self.figures.items()
        box, half = list(figure.box), self._reader.to_pixels((size, size))[axis] / 2
        middle = (box[axis] + box[axis + 2]) / 2
        box[axis], box[axis + 2] = middle - half, middle + half
        return {i: figure.resized((box[0], box[1], box[2], box[3]))}

    def move(self, start: Point, now: Point, snap: float) -> Figures:
        """Return the figures after a drag.

        The distances from the west and north edges snap, and the middle stays on the table.
        """
        table = self._reader.table
        corner = (0, 0) if table.is_cubes else self.bounds[:2]  # whole cubes keep a wall on its side
        wanted = [snapped(corner[axis] + now[axis] - start[axis], snap) - corner[axis] for axis in (0, 1)]
        dx, dy = (
            min(max(by, -middle), far - middle)
            for by, middle, far in zip(wanted, self.centre, (table.width, table.height), strict=True)
        )
        if table.is_cubes and snap:
            dx, dy = (math.trunc(round(by / snap, 6)) * snap for by in (dx, dy))
        return self.shifted((dx, dy))

    def handles(self, unit: float) -> list[Handle]:
        if not self.figures or all(figure.kind is ShapeKind.POINT for figure in self.figures.values()):
            return []
        if len(self.figures) > 1:
            return [Handle("turn", (self.centre[0], self.bounds[1] - 26 * unit), partial(self._turn, 0))]
        ((i, figure),) = self.figures.items()
        left, top, right, _ = figure.box
        top_middle = self._reader.to_inches(figure.to_map(((left + right) / 2, top)))
        turn = Handle(
            "turn", step(top_middle, figure.rotation - 90, 34 * unit), partial(self._turn, figure.rotation)
        )
        return [*self._corner_handles(i, figure), *self._size_handles(i, figure, unit), turn]

    def _turn(self, rotation: float, start: Point, now: Point, snap: float) -> Figures:
        wanted = rotation + bearing(self.centre, now) - bearing(self.centre, start)
        return self.turned(snapped(wanted, TURN_STEP if snap else 1) - rotation)

    def _size_handles(self, i: int, figure: ObjectShape, unit: float) -> Iterator[Handle]:
        """Yield the handles that resize. A polygon's stand off from it, clear of its corners."""
        clearance = 13 * unit if figure.kind.has_corners else 0
        gap = self._reader.to_pixels((clearance, clearance))
        box = figure.box
        spans = [
            {-1: box[axis] - gap[axis], 0: (box[axis] + box[axis + 2]) / 2, 1: box[axis + 2] + gap[axis]}
            for axis in (0, 1)
        ]
        for across, down in product((-1, 0, 1), repeat=2):
            is_flat = (across and box[0] == box[2]) or (down and box[1] == box[3])
            if (across or down) and not is_flat and (not figure.kind.has_corners or (across and down)):
                at = self._reader.to_inches(figure.to_map((spans[0][across], spans[1][down])))
                yield Handle(f"size {across} {down}", at, partial(self._resize, i, (across, down)))

    def _resize(self, i: int, sides: tuple[int, int], start: Point, now: Point, snap: float) -> Figures:
        figure, per_inch = self.figures[i], self._reader.to_pixels((1, 1))
        box, (was, pulled) = (
            list(figure.box),
            (figure.to_local(self._reader.to_pixels(point)) for point in (start, now)),
        )
        for axis, side in enumerate(sides):
            size = (box[axis + 2] - box[axis] + side * (pulled[axis] - was[axis])) / per_inch[axis]
            size = max(snapped(size, snap), snap or _MIN_SIZE) * per_inch[axis]
            if side:
                box[axis + 1 + side] = box[axis + 1 - side] + side * size
        return {i: figure.resized((box[0], box[1], box[2], box[3]))}

    def _corner_handles(self, i: int, figure: ObjectShape) -> Iterator[Handle]:
        """Yield a handle on each corner, and one in the middle of each side that pulls out a new corner."""
        if len(points := figure.points) > _MAX_CORNERS:
            return
        is_closed = figure.kind is ShapeKind.POLYGON
        fewest = 3 if is_closed else 2
        for n, point in enumerate(points):
            rest = {i: replace(figure, points=points[:n] + points[n + 1 :])} if len(points) > fewest else None
            yield Handle(
                f"corner {n}",
                self._reader.to_inches(figure.to_map(point)),
                partial(self._move_corner, i, n, n + 1),
                rest,
            )
        outline = [*points, *points[:1]] if is_closed else points
        for n, side in enumerate(pairwise(outline), 1):
            yield Handle(
                f"side {n}",
                self._reader.to_inches(figure.to_map(point_between(*side, 0.5))),
                partial(self._move_corner, i, n, n),
            )

    def _move_corner(self, i: int, first: int, last: int, _: Point, now: Point, snap: float) -> Figures:
        """Replace a figure's corners from `first` up to `last` with the dragged point."""
        figure = self.figures[i]
        point = figure.to_local(self._reader.to_pixels(snapped_point(now, snap)))
        return {i: replace(figure, points=(*figure.points[:first], point, *figure.points[last:]))}
