"""Warnings about what the author of a board of cubes may not have meant. The board is still read."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.registry import MapWarning
from game.systems.deadzone.rules.state.boards import size_faults
from game.table.cubes import BLOCKS, COVER, CUBE, Cubes, Square, cubes_of, level_of, name_of, side_between
from game.table.terrain import Piece, Table, TerrainKind, terrain_of
from game.words import and_list

_SLACK = 0.05  # inches, for a shape drawn in pixels
_WALL_SLACK = 0.6  # inches that a wall may lie from the side that it closes
_MAX_NAMED = 8


def board_warnings(table: Table) -> Iterator[MapWarning]:
    cubes = cubes_of(table)
    yield from ((text, None) for text in _layout_warnings(table, cubes))
    sides = shapely.MultiLineString([side_between(*side) for side in cubes.walls])
    shapely.prepare(walled := sides.buffer(_WALL_SLACK, cap_style="square"))
    for piece, shape in zip(table.pieces, terrain_of(table).shapes, strict=True):
        yield from ((text, piece) for text in _piece_warnings(cubes, walled, piece, shape))
    for site in table.markers:
        if _is_on_a_line(site.at[0]) or _is_on_a_line(site.at[1]) or not cubes.square_at(site.at):
            yield "it is not plainly in one square", site


def _layout_warnings(table: Table, cubes: Cubes) -> Iterator[str]:
    if table.width % CUBE or table.height % CUBE:
        yield (
            f"The board is {table.width:g}×{table.height:g}″, and only its {cubes.columns}×{cubes.rows} "
            f"whole cubes of {CUBE:g}″ count"
        )
    yield from (f"The board is not fit for Deadzone. {fault}" for fault in size_faults(cubes))
    if cubes.rows < 2 or not cubes.columns:  # what follows needs a row for each side
        return
    ends = [square for square in cubes.squares if square[1] in (0, cubes.rows - 1)]
    if raised := [square for square in ends if cubes.levels[square]]:
        yield f"The sides deploy on the first and last rows, which have blocks at {_names(raised)}"
    if lost := sorted(set(cubes.squares) - _reachable_squares(cubes, ends)):
        yield f"No way leads to {_names(lost)} by climbing one level at a time"
    if not table.markers:
        yield "There is no objective, so only kills will score"


def _piece_warnings(cubes: Cubes, walled: Shape, piece: Piece, shape: Shape) -> Iterator[str]:
    if piece.kind not in (*BLOCKS, *COVER, TerrainKind.WALL):
        yield "only blocks, cover and walls count on a board of cubes, so it is left out"
        return
    inside = shape.representative_point()
    if piece.kind is TerrainKind.WALL and not walled.contains(shape):
        yield "it is not along the sides of cubes, so it parts only those whose centres it lies between"
    elif piece.kind in BLOCKS and not all(_is_on_a_line(x) and _is_on_a_line(y) for x, y in piece.outline):
        yield "it does not follow the cubes, so it raises only those whose centres it covers"
    elif piece.kind in COVER and not cubes.cover & {cubes.square_at((inside.x, inside.y))}:
        yield "it lies on less than a fifth of its square, which is too little for cover"
    if piece.kind not in COVER and abs((level := level_of(piece.height)) * CUBE - piece.height) > _SLACK:
        yield f"it is {piece.height:g}″ high, which is taken as level {level}. A level is {CUBE:g}″"


def _reachable_squares(cubes: Cubes, starts: list[Square]) -> set[Square]:
    """Return the squares that can be walked to: side by side, a level at a time, over no higher wall."""
    reached, edge = set(starts), list(starts)
    while edge:
        for other in cubes.around(square := edge.pop()):
            low, high = sorted((cubes.levels[square], cubes.levels[other]))
            is_beside = square[0] == other[0] or square[1] == other[1]
            if other not in reached and is_beside and high - low <= 1 and cubes.wall(square, other) <= high:
                reached.add(other)
                edge.append(other)
    return reached


def _is_on_a_line(inches: float) -> bool:
    return abs(inches - round(inches / CUBE) * CUBE) <= _SLACK


def _names(squares: list[Square]) -> str:
    names = [name_of(square) for square in squares[:_MAX_NAMED]]
    if len(squares) > _MAX_NAMED:
        names.append(f"{len(squares) - _MAX_NAMED} more")
    return and_list(names)
