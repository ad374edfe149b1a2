"""Printing a measured plan of a table, from which to set it up for real."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.draw.art.terrain import label_point
from game.files.paper import PAGE, Page, PageLine, PagePolygon, PageText
from game.table.cubes import CUBE, centre_of, column_name, cubes_of, outline_of, side_between
from game.table.measure import Point, point_between
from game.table.terrain import Access, Piece, Table, TerrainKind, frame_of, terrain_of

_MARGIN = 12
_HEADER = 26
_ROW_HEIGHT, _ROWS_PER_PAGE = 4.9, 34
INK, _GREY = "#000000", "#555555"
_FILLS = {
    TerrainKind.ROAD: "#e6e6e6",
    TerrainKind.DIFFICULT: "#eadfcf",
    TerrainKind.SCATTERED: "#f6e3a6",
    TerrainKind.AREA: "#e3c9b5",
    TerrainKind.FOREST: "#c3e0bb",
    TerrainKind.IMPASSABLE: "#b9d6ea",
    TerrainKind.AIRLOCK: "#ffffff",
    TerrainKind.WALL: "#b0b0b0",
    TerrainKind.BUILDING: "#c9ccd6",
}
_AIRLOCK_FILLS = {Access.ACCESSIBLE: "#9fe0c2", Access.LOCKED: "#f4a3a8", Access.CONTROLLED: "#a9d3f2"}
_COLUMNS = {
    "No.": 0,
    "Name": 10,
    "Kind": 72,
    "Size": 122,
    "Height": 150,
    "Turned": 168,
    "From the side": 190,
    "From the end": 222,
}
_EXPLANATION = (
    "In inches. 8W 5N is 8 from the west edge and 5 from the north, to the piece's nearest points. "
    "Size is of the smallest rectangle round it, and its long side is turned clockwise from west to east."
)
_EXPLANATION_IN_CUBES = (
    f"Each square is {CUBE:g}″ across, and each level {CUBE:g}″ high. "
    "A number is the level of a solid block's roof. A thick line is a wall, marked with the level of its top."
)
_ROOF_FILLS = "#ffffff", "#dfe2e8", "#c1c6d0", "#a3aab8", "#8991a1"


@dataclass(frozen=True)
class Measurement:
    """A piece or a marker, with its distances from the nearer edge each way."""

    number: str
    shape: Shape
    across: tuple[float, str]
    down: tuple[float, str]
    cells: tuple[str, ...]  # name, kind, size, height and turn


def measure_table(table: Table) -> list[Measurement]:
    """Measure each of a table's pieces and markers."""

    def entry(number: str, shape: Shape, *cells: str) -> Measurement:
        left, top, right, bottom = shape.bounds
        across, down = (
            [(left, "west"), (table.width - right, "east")],
            [(top, "north"), (table.height - bottom, "south")],
        )
        side, end = (min(pair, key=lambda gap: round(gap[0], 4)) for pair in (across, down))
        return Measurement(number, shape, side, end, cells)

    pieces = zip(table.pieces, terrain_of(table).shapes, strict=True)
    return [
        *(entry(str(i), shape, *_cells(piece, shape)) for i, (piece, shape) in enumerate(pieces, 1)),
        *(
            entry(f"M{i}", shapely.Point(site.at), "", f"{site.purpose} marker", "", "", "")
            for i, site in enumerate(table.markers, 1)
        ),
    ]


def table_sheet(table: Table) -> list[Page]:
    title, entries = f"{table.name:.70}, {table.width:g}×{table.height:g}″", measure_table(table)
    if table.is_cubes:
        return [[*heading(title, _EXPLANATION_IN_CUBES), *_cube_marks(TableDiagram(table))]]
    return [
        [*heading(title, _EXPLANATION), *TableDiagram(table).marks(entries), *_legend(table)],
        *terrain_lists(title, entries),
    ]


def terrain_lists(title: str, entries: list[Measurement]) -> list[Page]:
    """Return the pages that list the pieces and markers, with their measurements."""
    rows = [
        (
            entry.number,
            *entry.cells,
            *(f"{format_length(gap)} from {edge}" for gap, edge in (entry.across, entry.down)),
        )
        for entry in entries
    ]
    return list_pages(title, _EXPLANATION, _COLUMNS, rows)


def list_pages(
    title: str, explanation: str, columns: Mapping[str, float], rows: Sequence[tuple[str, ...]]
) -> list[Page]:
    """Return as many pages as some rows need. `columns` has each heading and its distance from the margin."""
    parts = (rows[first : first + _ROWS_PER_PAGE] for first in range(0, len(rows), _ROWS_PER_PAGE))
    return [[*heading(title, explanation), *_table_marks(columns, part)] for part in parts]


class TableDiagram:
    """A table, scaled to fit a page. `marks` yields its terrain, and `at` places anything else on it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        room = PAGE[0] - 2 * _MARGIN - 12, PAGE[1] - _HEADER - _MARGIN - 6
        self.scale = min(room[0] / table.width, room[1] / table.height)
        self.corner = (PAGE[0] - table.width * self.scale) / 2, _HEADER + 3

    def at(self, point: Point) -> Point:
        """Convert a point on the table, in inches, to one on the page, in millimetres."""
        return self.corner[0] + point[0] * self.scale, self.corner[1] + point[1] * self.scale

    def marks(
        self, entries: list[Measurement], with_gaps: bool = True
    ) -> Iterator[PageLine | PagePolygon | PageText]:
        """Yield the terrain, the grid and the labels. `with_gaps` adds the distances from the edges."""
        terrain = terrain_of(self.table)
        for i in sorted(range(len(terrain.pieces)), key=lambda i: list(_FILLS).index(terrain.pieces[i].kind)):
            for part in shapely.get_parts(
                terrain.shapes[i] & terrain.outline.buffer(3 / self.scale, join_style="mitre")
            ):
                rings = tuple(tuple(map(self.at, ring.coords)) for ring in shapely.get_rings(part))
                yield PagePolygon(
                    rings,
                    _fill(terrain.pieces[i]),
                    "#999999" if terrain.pieces[i].kind is TerrainKind.ROAD else INK,
                )
        yield from self._grid()
        for entry in entries:
            yield from self._label(entry, with_gaps)

    def _grid(self) -> Iterator[PageLine | PageText]:
        width, height = self.table.width, self.table.height
        every = 6 * math.ceil(1.2 / self.scale)
        for inch in range(int(max(width, height)) + 1):
            weight, colour = (0.16, "#8fa3b8") if inch % 6 == 0 else (0.06, "#aebdcc")
            if inch <= width:
                yield PageLine((self.at((inch, 0)), self.at((inch, height))), colour, weight)
                x, y = self.at((inch, height))
                if inch % every == 0:
                    yield PageText(str(inch), (x, y + 3), 7, _GREY, is_centred=True)
            if inch <= height:
                yield PageLine((self.at((0, inch)), self.at((width, inch))), colour, weight)
                x, y = self.at((0, inch))
                if inch % every == 0:
                    yield PageText(str(inch), (x - 4, y), 7, _GREY, is_centred=True)
        yield PageLine(
            tuple(map(self.at, [(0, 0), (width, 0), (width, height), (0, height), (0, 0)])), INK, 0.4
        )
        yield PageText("North", (PAGE[0] / 2, self.corner[1] - 2.5), 7, _GREY, is_centred=True)

    def _label(self, entry: Measurement, with_gaps: bool) -> Iterator[PageLine | PageText]:
        shown = entry.shape & terrain_of(self.table).outline
        x, y = self.at(label_point(shown) if shown.area else (entry.shape.centroid.x, entry.shape.centroid.y))
        if not entry.shape.area:
            yield from (
                PageLine(((x - 1.2, y - 1.2 * lean), (x + 1.2, y + 1.2 * lean)), "#b00020", 0.45)
                for lean in (1, -1)
            )
            y -= 2.4
        elif shown.area and shown.buffer(-1.5 / self.scale).is_empty:  # too thin to write on
            left, top, right, bottom = shown.bounds
            x, y = (x, y - 4) if right - left > bottom - top else (x + 7, y)
        name = entry.cells[0] if entry.cells[1].startswith(TerrainKind.AIRLOCK) else ""
        yield PageText(f"{entry.number} {name:.8}".strip(), (x, y - 1), 7.5, INK, True, True)
        if with_gaps and entry.shape.area and entry.cells[1] != TerrainKind.ROAD:
            gaps = " ".join(
                f"{format_length(gap)}{edge[0].upper()}" for gap, edge in (entry.across, entry.down)
            )
            yield PageText(gaps, (x, y + 1.5), 5.2, INK, is_centred=True)


def _cube_marks(chart: TableDiagram) -> Iterator[PageLine | PagePolygon | PageText]:
    cubes, at = cubes_of(chart.table), chart.at
    size = min(2.6 * chart.scale, 16)
    marked = {cubes.square_at(site.at) for site in chart.table.markers}

    def patch(shape: Shape, fill: str, edge: str) -> PagePolygon:
        return PagePolygon((tuple(at((x, y)) for x, y in shapely.get_coordinates(shape)),), fill, edge)

    for square, level in cubes.levels.items():
        x, y = centre_of(square)
        yield patch(outline_of(square), _ROOF_FILLS[min(level, len(_ROOF_FILLS) - 1)], _GREY)
        if square in cubes.cover:
            yield patch(
                shapely.box(x - 0.9, y + 0.55, x + 0.9, y + 1.15), _FILLS[TerrainKind.SCATTERED], _GREY
            )
            yield PageText("cover", at((x, y + 0.85)), size / 2, INK, is_centred=True)
        if square in marked:
            yield PageText("objective", at((x, y - 0.85)), size / 2, "#b00020", True, True)
        if level:
            yield PageText(str(level), at((x, y)), size, INK, True, True)
    for side, top in cubes.walls.items():
        yield PageLine(tuple(map(at, ends := side_between(*side))), INK, 0.22 * chart.scale)
        yield patch(shapely.Point(middle := point_between(*ends, 0.5)).buffer(0.3), _ROOF_FILLS[0], INK)
        yield PageText(str(top), at(middle), size / 2, INK, True, True)
    names = [(column_name(i), at(((i + 0.5) * CUBE, 0)), (0, -3)) for i in range(cubes.columns)]
    names += [(str(i + 1), at((0, (i + 0.5) * CUBE)), (-4, 0)) for i in range(cubes.rows)]
    yield from (
        PageText(name, (x + dx, y + dy), size * 0.6, _GREY, True, True) for name, (x, y), (dx, dy) in names
    )


def heading(title: str, explanation: str) -> Iterator[PageText]:
    yield PageText(title, (_MARGIN, _MARGIN + 1), 15, INK, True)
    yield PageText(explanation, (_MARGIN, _MARGIN + 7.5), 7.5, _GREY)


def _table_marks(
    columns: Mapping[str, float], rows: Sequence[tuple[str, ...]]
) -> Iterator[PageLine | PageText]:
    for i, row in enumerate([tuple(columns), *rows]):
        y = _HEADER + 2 + i * _ROW_HEIGHT
        yield PageLine(
            ((_MARGIN, y + _ROW_HEIGHT / 2), (PAGE[0] - _MARGIN, y + _ROW_HEIGHT / 2)), "#cccccc", 0.12
        )
        yield from (
            PageText(cell, (_MARGIN + x, y), 8.5, INK, not i)
            for cell, x in zip(row, columns.values(), strict=True)
        )


def _fill(piece: Piece) -> str:
    is_closed = piece.kind is TerrainKind.AIRLOCK and not piece.starts_open
    return _AIRLOCK_FILLS[piece.access] if is_closed else _FILLS[piece.kind]


def _legend(table: Table) -> Iterator[PagePolygon | PageText]:
    """Yield a key to the colours, for the foot of an interior board's plan.

    The list says the same in words.
    """
    fills = {_kind_of(piece): _fill(piece) for piece in table.pieces if table.is_interior}
    y = PAGE[1] - 8
    for i, (words, fill) in enumerate(sorted(fills.items())):
        x = _MARGIN + i * min(42, (PAGE[0] - 2 * _MARGIN) / len(fills))
        yield PagePolygon((((x, y - 1.5), (x + 3, y - 1.5), (x + 3, y + 1.5), (x, y + 1.5)),), fill, INK)
        yield PageText(words, (x + 4.5, y), 7, INK)


def _kind_of(piece: Piece) -> str:
    if piece.kind is TerrainKind.AIRLOCK:
        return f"airlock, {piece.access}, open" if piece.starts_open else f"airlock, {piece.access}"
    return piece.kind.value


def _cells(piece: Piece, shape: Shape) -> tuple[str, ...]:
    _, along, long, wide = frame_of(shape)
    is_round = len(piece.outline) > 16 and long - wide < 0.05
    is_square = long - wide < 0.005
    turn = 0 if is_round else round(along) % (90 if is_square else 180)
    kind = _kind_of(piece)
    if piece.kind in (TerrainKind.BUILDING, TerrainKind.AREA, TerrainKind.FOREST):
        kind += f", {piece.size}"
    if piece.armoured:
        kind += ", armoured"
    name = piece.name if len(piece.name) <= 34 else f"{piece.name:.33}…"
    return (
        name,
        kind,
        f"{format_length(long)} × {format_length(wide)}",
        format_length(piece.height),
        f"{turn}°",
    )


def format_length(value: float) -> str:
    """Format a length to one decimal place at most, and never as "-0"."""
    return f"{round(value, 1) + 0:g}"
