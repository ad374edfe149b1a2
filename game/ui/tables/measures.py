"""Outlines and tape measures, as marks on the table."""

from collections.abc import Collection, Iterator

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Label, Mark, Ring, Stroke, Tone, Zone
from game.files.tiled.map_reader import MapItem, MapReader, thickness_of
from game.files.tiled.object_shapes import ObjectShape
from game.table.measure import Point, point_between
from game.table.terrain import Piece, TerrainKind, footprint

_NEIGHBOURS = 3
_FURTHEST = 12  # inches, beyond which a neighbour is not measured to


def shape_of(reader: MapReader, item: MapItem, figure: ObjectShape | None = None) -> Shape:
    """Return an item's shape in inches, or the shape that it would have with another figure."""
    if not isinstance(item.thing, Piece):
        return shapely.Point(reader.to_inches((figure or item.source.shape).origin))
    return footprint(reader.outline(figure, thickness_of(item.source)) if figure else item.thing.outline)


def outlined(shape: Shape, tone: Tone, unit: float, filled: bool = False) -> Mark:
    """Return a mark that outlines a shape, or rings it if it is a point."""
    if isinstance(shape, shapely.Point):
        return Ring((shape.x, shape.y), 16 * unit, tone)
    return Zone(shape, tone, filled=filled)


def distances(reader: MapReader, shape: Shape, moving: Collection[int]) -> Iterator[Mark]:
    """Yield tape measures to the nearer edge each way, and to the nearest few pieces that are not roads."""
    if shape.is_empty:
        return
    width, height = reader.table.width, reader.table.height
    (left, top, right, bottom), corners = shape.bounds, [(x, y) for x, y in shapely.get_coordinates(shape)]
    for axis, low, high, far in ((0, left, right, width), (1, top, bottom, height)):
        edge, side = (0, low) if low <= far - high else (far, high)
        touching = [corner[1 - axis] for corner in corners if abs(corner[axis] - side) < 1e-6]
        along = (min(touching) + max(touching)) / 2
        start, end = ((side, along), (edge, along)) if axis == 0 else ((along, side), (along, edge))
        yield from _tape(start, end, min(low, far - high), Tone.PLAIN)
    others = [
        shape_of(reader, item)
        for i, item in enumerate(reader.items)
        if i not in moving and isinstance(item.thing, Piece) and item.thing.kind is not TerrainKind.ROAD
    ]
    lines = sorted(shapely.shortest_line(shape, others) if others else [], key=shapely.length)
    for line in (line for line in lines[:_NEIGHBOURS] if 0 < line.length <= _FURTHEST):
        (x, y), (x2, y2) = line.coords
        yield from _tape((x, y), (x2, y2), line.length, Tone.WARN)


def format_number(value: float) -> str:
    """Return a number as text, to at most two decimal places."""
    return f"{round(value, 2) + 0:g}"


def _tape(start: Point, end: Point, gap: float, tone: Tone) -> Iterator[Mark]:
    yield Stroke((start, end), tone, dashed=True, width=1)
    yield Label(point_between(start, end, 0.5), f"{format_number(gap)}″", tone if gap > -0.005 else Tone.BAD)
