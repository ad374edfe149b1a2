"""Draws airlocks as SVG, in inches.

The shape shows whether one is open, and a pattern as well as a colour shows its access.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import palette, svg
from game.draw.art.details import block, scatter
from game.engine.scene import Door, DoorState
from game.table.rooms import DoorFrame
from game.table.terrain import Access

_BLACK, _STEEL = "#05080c", "#aab4bf"
_MAX_STRIPES = 40  # the most on one leaf of a door


def colour_of(door: Door, sides: palette.SideColours) -> palette.Colour:
    if door.access is Access.CONTROLLED:
        return palette.TEXT if door.side is None else sides[door.side]
    return palette.BAD if door.access is Access.LOCKED else palette.GOOD


@lru_cache(maxsize=1024)
def door_art(doorway: Shape, frame: DoorFrame, door: Door, sides: palette.SideColours) -> str:
    painter = _Painter(doorway, frame, door, colour_of(door, sides))
    by_position = {
        DoorState.CLOSED: painter.closed,
        DoorState.OPEN: painter.open,
        DoorState.DESTROYED: painter.wrecked,
    }
    return "".join(by_position[door.position]()) if doorway.area else ""


class _Painter:
    """Draws one airlock. Shapes are made about the door's centre, with x running from jamb to jamb."""

    def __init__(self, doorway: Shape, frame: DoorFrame, door: Door, colour: palette.Colour) -> None:
        self._doorway, self._frame, self._access = doorway, frame, door.access
        self._x, self._y, self._colour = frame.span / 2, frame.depth / 2, palette.css(colour)

    def closed(self) -> Iterator[str]:
        x, y = self._x, self._y
        band = min(0.34, y * 0.55)
        yield svg.path(self._doorway, _STEEL)
        yield self._paint([shapely.box(-x, band - y, x, y - band)], "#5d6874")
        faces = shapely.box(-x, -y, x, band - y) | shapely.box(-x, y - band, x, y)
        yield self._paint([faces], self._colour)
        if self._access is Access.LOCKED:
            yield self._paint(self._stripes(faces, lean=1), _BLACK)
            bolts = [shapely.box(-x * 0.8, k * y / 3 - y / 12, x * 0.8, k * y / 3 + y / 12) for k in (-1, 1)]
            if y > 0.75:  # a shallower door has no room for them
                yield self._paint(bolts, _STEEL)
        elif self._access is Access.CONTROLLED:
            yield self._paint(self._stripes(faces, lean=0, share=0.25), _BLACK)
        seam = shapely.LineString([(0.15, -y), (0.15, -y / 3), (-0.15, y / 3), (-0.15, y)])
        yield self._paint([seam.buffer(0.04)], _BLACK)
        yield svg.path(self._doorway, stroke=_BLACK, stroke_width=0.07)

    def open(self) -> Iterator[str]:
        """Yield only the tracks, and the tips of the two leaves."""
        x, y = self._x, self._y
        tracks = shapely.box(-x, -y, x, 0.07 - y) | shapely.box(-x, y - 0.07, x, y)
        yield self._paint(self._stripes(tracks, lean=0), self._colour, fill_opacity=0.7)
        tips = [shapely.box(sign * x, -y, sign * (x - min(0.24, x / 4)), y) for sign in (1, -1)]
        yield self._paint(tips, self._colour, stroke=_BLACK, stroke_width=0.04)

    def wrecked(self) -> Iterator[str]:
        x, y, rng = self._x, self._y, Random(str(self._frame))
        for share in (1, 0.7, 0.4):
            scorch = affinity.scale(shapely.Point(0, 0).buffer(share, 5), x, y * 1.4)
            yield self._paint([scorch], _BLACK, fill_opacity=0.28)
        for sign in (1, -1):
            teeth = [
                (sign * (x - rng.uniform(0.1, 0.3) * (1 + 2 * (k % 2))), y * (k / 3 - 1)) for k in range(7)
            ]
            stump = shapely.make_valid(shapely.Polygon([(sign * x, -y), *teeth, (sign * x, y)]))
            yield self._paint([stump], "#6a625c", stroke="#c9743a", stroke_width=0.04)
        for at in scatter(shapely.box(-x, -y, x, y), 6 + 4 * x * y, rng):
            shard = block(at, rng.uniform(0.15, 0.4), rng.uniform(0.06, 0.16), rng.uniform(0, 180))
            yield self._paint([shard], rng.choice(["#7d858d", "#5b5650", "#a0643a"]))

    def _stripes(self, within: Shape, lean: float, share: float = 0.5) -> list[Shape]:
        reach = self._x + self._y
        count = min(int(reach / 0.55) + 1, _MAX_STRIPES)
        bars = [
            block((k * reach / count, 0), share * reach / count, 2 * self._y, 0)
            for k in range(-count, count + 1)
        ]
        return [affinity.skew(bar, 40 * lean) & within for bar in bars]

    def _paint(self, shapes: Sequence[Shape], fill: str, **style: str | float) -> str:
        turned = (affinity.rotate(shape, self._frame.bearing, (0, 0)) for shape in shapes)
        placed = [affinity.translate(shape, *self._frame.centre) & self._doorway for shape in turned]
        return svg.path(placed, fill, **style)
