"""The rectangles that the table is divided into: quarters, and deployment zones (F2.1, F5.1, F5.4)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.field_setup.field import FieldPosition
from game.table.measure import Point, within
from game.table.routes import StartLine
from game.table.terrain import Table

Box = tuple[float, float, float, float]  # left, top, right, bottom

QUARTERS = "north-west", "north-east", "south-west", "south-east"
ZONES = 1, 2, 3, 4, 5, 6
FORWARD = 4, 5, 6  # the zones that are not on their owner's edge


def quarter(table: Table, index: int) -> Box:
    """Return a quarter of the table, by its index in `QUARTERS`."""
    row, column = divmod(index, 2)
    width, depth = table.width / 2, table.height / 2
    return column * width, row * depth, (column + 1) * width, (row + 1) * depth


def zone(field: FieldPosition, side: int, number: int) -> Box:
    """Return one of a side's deployment zones (F5.1).

    From the owner's seat, 1 to 3 run from the left along their edge, and 4 to 6 are in front of those.
    """
    table = field.setup.table
    depth = min(field.rules.zone_depth, table.height / 4)  # so that two rows never pass the centre line
    row, column = divmod(number - 1, 3)
    is_north = side == (field.state.north or 0)
    top = row * depth if is_north else table.height - (row + 1) * depth
    if is_north:
        column = 2 - column
    return table.width * column / 3, top, table.width * (column + 1) / 3, top + depth


def deployment_area(field: FieldPosition, side: int) -> Shape:
    """Return the deployment zones that a side has, as one shape."""
    return shapely.union_all([shapely.box(*zone(field, side, number)) for number in field.state.zones[side]])


def legal_centres(field: FieldPosition, side: int, radius: float) -> Shape:
    """Return where the centre of a base may be, for the whole base to be in a side's zones."""
    return deployment_area(field, side).buffer(1e-7 - radius, quad_segs=32)


def own_edges(field: FieldPosition, side: int) -> tuple[StartLine, ...]:
    """Return every stretch of table edge that a side's zones touch, the long edge first."""
    return _edges_of_zones(field, side, field.state.zones[side])


def entries(field: FieldPosition, side: int) -> tuple[StartLine, ...]:
    """Return the edges by which a side comes on. If its zones touch none, they are zone 1's (F5.4)."""
    return own_edges(field, side) or _edges_of_zones(field, side, (1,))


def contains_base(table: Table, box: Box, at: Point, radius: float) -> bool:
    """Return whether a base is in a box and over none of its lines. The table's edges are not lines."""
    (left, top, right, bottom), (x, y) = box, at
    gaps = (
        (x - left, left > 0),
        (right - x, right < table.width),
        (y - top, top > 0),
        (bottom - y, bottom < table.height),
    )
    return all(within(radius, gap) for gap, is_line in gaps if is_line)


def _edges_of_zones(field: FieldPosition, side: int, numbers: tuple[int, ...]) -> tuple[StartLine, ...]:
    table, home = field.setup.table, field.edge(side)
    zones = shapely.union_all([shapely.box(*zone(field, side, number)) for number in numbers])
    flanks = (((x, 0), (x, table.height)) for x in (0, table.width))
    stretches = (shapely.line_merge(zones & shapely.LineString(edge)) for edge in (home.path, *flanks))
    boxes = (part.bounds for stretch in stretches for part in shapely.get_parts(stretch))
    return tuple(StartLine((left, top), (right, bottom)) for left, top, right, bottom in boxes)
