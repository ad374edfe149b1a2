"""The rectangles that the table is divided into: quarters, and deployment zones (F2.1, F5.1, F5.4)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.field_setup.field import Field
from game.table.measure import Point, within
from game.table.routes import Line
from game.table.terrain import Table

Box = tuple[float, float, float, float]  # left, top, right, bottom

QUARTERS = "north-west", "north-east", "south-west", "south-east"
ZONES = 1, 2, 3, 4, 5, 6
FORWARD = 4, 5, 6
_DEPTH = 8


def quarter(table: Table, index: int) -> Box:
    (row, column), wide, deep = divmod(index, 2), table.width / 2, table.height / 2
    return column * wide, row * deep, (column + 1) * wide, (row + 1) * deep


def zone(field: Field, side: int, number: int) -> Box:
    """Numbered from the owner's seat: 1 to 3 from the left along its edge, and 4 to 6 in front of those."""
    table, (row, column) = field.setup.table, divmod(number - 1, 3)
    is_north = side == (field.state.north or 0)
    column, top = (2 - column, row * _DEPTH) if is_north else (column, table.height - (row + 1) * _DEPTH)
    return table.width * column / 3, top, table.width * (column + 1) / 3, top + _DEPTH


def ground(field: Field, side: int) -> Shape:
    return shapely.union_all([shapely.box(*zone(field, side, number)) for number in field.state.zones[side]])


def room_for(field: Field, side: int, radius: float) -> Shape:
    """Where the centre of a base that is wholly in a side's zones may be."""
    return ground(field, side).buffer(1e-7 - radius, quad_segs=32)


def own_edges(field: Field, side: int) -> tuple[Line, ...]:
    """Every stretch of table edge that a side's zones touch, the long edge first."""
    return _edges(field, side, field.state.zones[side])


def entries(field: Field, side: int) -> tuple[Line, ...]:
    """A side with no edge of its own borrows zone 1's."""
    return own_edges(field, side) or _edges(field, side, (1,))


def holds(table: Table, box: Box, at: Point, radius: float) -> bool:
    """Whether a base is in a box and over none of its lines. The table's edges are no lines."""
    (left, top, right, bottom), (x, y) = box, at
    gaps = (
        (x - left, left > 0),
        (right - x, right < table.width),
        (y - top, top > 0),
        (bottom - y, bottom < table.height),
    )
    return all(within(radius, gap) for gap, is_line in gaps if is_line)


def _edges(field: Field, side: int, numbers: tuple[int, ...]) -> tuple[Line, ...]:
    table, home = field.setup.table, field.edge(side)
    zones = shapely.union_all([shapely.box(*zone(field, side, number)) for number in numbers])
    flanks = (((x, 0), (x, table.height)) for x in (0, table.width))
    stretches = (shapely.line_merge(zones & shapely.LineString(edge)) for edge in (home.path, *flanks))
    boxes = (part.bounds for stretch in stretches for part in shapely.get_parts(stretch))
    return tuple(Line((left, top), (right, bottom)) for left, top, right, bottom in boxes)
