"""What dragging does to the selected pieces: the handles, and the figures that each would give."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, product

import shapely

from game.files.tiled.figures import Figure, Form
from game.files.tiled.survey import Survey
from game.table.measure import Point, bearing, between, step
from game.ui.tables.measures import shape_of

Figures = dict[int, Figure]
Drag = Callable[[Point, Point, float], Figures]
"""From where it began, where it is and the snap, all in inches. A snap of 0 is none."""

TURN_STEP = 15

_LEAST = 0.1  # inches across
_MOST_CORNERS = 80  # beyond which their handles would only crowd


@dataclass(frozen=True)
class Handle:
    id: str
    at: Point
    drag: Drag
    removed: Figures | None = None  # without this corner


def snapped(value: float, snap: float) -> float:
    return round(value / snap) * snap if snap else value


def snapped_point(point: Point, snap: float) -> Point:
    return snapped(point[0], snap), snapped(point[1], snap)


class Selection:
    def __init__(self, survey: Survey, chosen: frozenset[int]) -> None:
        self._survey = survey
        self.figures = {i: survey.items[i].source.figure for i in sorted(chosen)}
        self.bounds = shapely.GeometryCollection(
            [shape_of(survey, survey.items[i]) for i in self.figures]
        ).bounds

    @property
    def centre(self) -> Point:
        if len(self.figures) == 1:
            return self._survey.to_inches(next(iter(self.figures.values())).centre)
        left, top, right, bottom = self.bounds
        return (left + right) / 2, (top + bottom) / 2

    def shifted(self, by: Point) -> Figures:
        return {i: figure.moved(self._survey.to_pixels(by)) for i, figure in self.figures.items()}

    def turned(self, degrees: float) -> Figures:
        return {
            i: figure.turned(degrees, self._survey.to_pixels(self.centre))
            for i, figure in self.figures.items()
        }

    def sized(self, axis: int, size: float) -> Figures:
        """Along one of its own sides, about its middle."""
        (i, figure), *_ = self.figures.items()
        box, half = list(figure.box), self._survey.to_pixels((size, size))[axis] / 2
        middle = (box[axis] + box[axis + 2]) / 2
        box[axis], box[axis + 2] = middle - half, middle + half
        return {i: figure.resized((box[0], box[1], box[2], box[3]))}

    def move(self, start: Point, now: Point, snap: float) -> Figures:
        """It is the distances from the west and north edges that snap. The middle stays on the table."""
        table = self._survey.table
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
        if not self.figures or all(figure.form is Form.POINT for figure in self.figures.values()):
            return []
        if len(self.figures) > 1:
            return [Handle("turn", (self.centre[0], self.bounds[1] - 26 * unit), partial(self._turn, 0))]
        ((i, figure),) = self.figures.items()
        left, top, right, _ = figure.box
        crown = self._survey.to_inches(figure.placed(((left + right) / 2, top)))
        turn = Handle(
            "turn", step(crown, figure.rotation - 90, 34 * unit), partial(self._turn, figure.rotation)
        )
        return [*self._corners(i, figure), *self._sides(i, figure, unit), turn]

    def _turn(self, rotation: float, start: Point, now: Point, snap: float) -> Figures:
        wanted = rotation + bearing(self.centre, now) - bearing(self.centre, start)
        return self.turned(snapped(wanted, TURN_STEP if snap else 1) - rotation)

    def _sides(self, i: int, figure: Figure, unit: float) -> Iterator[Handle]:
        """A polygon's stand off from it, clear of its corners."""
        gap = self._survey.to_pixels((13 * unit * figure.form.has_corners,) * 2)
        box = figure.box
        spans = [
            {-1: box[axis] - gap[axis], 0: (box[axis] + box[axis + 2]) / 2, 1: box[axis + 2] + gap[axis]}
            for axis in (0, 1)
        ]
        for across, down in product((-1, 0, 1), repeat=2):
            is_flat = (across and box[0] == box[2]) or (down and box[1] == box[3])
            if (across or down) and not is_flat and (not figure.form.has_corners or (across and down)):
                at = self._survey.to_inches(figure.placed((spans[0][across], spans[1][down])))
                yield Handle(f"size {across} {down}", at, partial(self._resize, i, (across, down)))

    def _resize(self, i: int, sides: tuple[int, int], start: Point, now: Point, snap: float) -> Figures:
        figure, per_inch = self.figures[i], self._survey.to_pixels((1, 1))
        box, (was, pulled) = (
            list(figure.box),
            (figure.own(self._survey.to_pixels(point)) for point in (start, now)),
        )
        for axis, side in enumerate(sides):
            size = (box[axis + 2] - box[axis] + side * (pulled[axis] - was[axis])) / per_inch[axis]
            size = max(snapped(size, snap), snap or _LEAST) * per_inch[axis]
            if side:
                box[axis + 1 + side] = box[axis + 1 - side] + side * size
        return {i: figure.resized((box[0], box[1], box[2], box[3]))}

    def _corners(self, i: int, figure: Figure) -> Iterator[Handle]:
        if len(points := figure.points) > _MOST_CORNERS:
            return
        is_closed = figure.form is Form.POLYGON
        for n, point in enumerate(points):
            rest = (
                {i: replace(figure, points=points[:n] + points[n + 1 :])}
                if len(points) > 2 + is_closed
                else None
            )
            yield Handle(
                f"corner {n}",
                self._survey.to_inches(figure.placed(point)),
                partial(self._pull, i, n, n + 1),
                rest,
            )
        for n, side in enumerate(pairwise([*points, *points[:is_closed]]), 1):
            yield Handle(
                f"side {n}",
                self._survey.to_inches(figure.placed(between(*side, 0.5))),
                partial(self._pull, i, n, n),
            )

    def _pull(self, i: int, first: int, last: int, _: Point, now: Point, snap: float) -> Figures:
        figure = self.figures[i]
        point = figure.own(self._survey.to_pixels(snapped_point(now, snap)))
        return {i: replace(figure, points=(*figure.points[:first], point, *figure.points[last:]))}
