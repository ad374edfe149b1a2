"""What the rules expect of a table: its size (1.10), and that of scattered area garrisons (8.6.2).

A map that differs gets a warning, and can still be played unless it is too small or for another game.
"""

from collections.abc import Iterator

from game.errors import InputError
from game.systems.eggzone.rules.house_rules import STANDARD
from game.table.terrain import Piece, Table, TerrainKind, footprint, frame_of

USUAL_SIZES = (48, 48), (72, 48)
MIN_TABLE_SIDE = 12  # the shortest side, in inches, of a table that can be played on

_SLACK = 0.01  # inches allowed for rounding, since a map's shapes are drawn in pixels


def check_outdoors(table: Table) -> None:
    """Raise `InputError` if a map is a board for Zone Mortalis or Deadzone."""
    if table.is_interior:
        raise InputError(f"{table.name} is an interior board, for Zone Mortalis. This game needs open sky")
    if table.is_cubes:
        raise InputError(f"{table.name} is a board of cubes, for Deadzone. This game measures in inches")


def table_warnings(table: Table) -> Iterator[str]:
    """Yield warnings about a table of the wrong size (1.10), or one with no terrain."""
    if min(table.width, table.height) < MIN_TABLE_SIDE:
        yield f"The table is {table.width:g}×{table.height:g}″, and a battle needs {MIN_TABLE_SIDE}″ a side"
    elif (table.width, table.height) not in USUAL_SIZES:
        yield f"The table is {table.width:g}×{table.height:g}″, and the rules use 48×48 or 72×48 (1.10)"
    if not table.pieces:
        yield f"There is no terrain. A shape is terrain if its class is one of: {', '.join(TerrainKind)}"


def piece_warnings(piece: Piece) -> Iterator[str]:
    """Yield a warning if a piece is too large for a scattered area garrison (8.6.2).

    A map belongs to no battle, so it is held to the standard rules.
    """
    if piece.kind is TerrainKind.SCATTERED:
        *_, long, wide = frame_of(footprint(piece.outline))
        length, width = STANDARD.barricade_length, STANDARD.barricade_width
        if long > length + _SLACK or wide > width + _SLACK:
            largest = f"{length:g}×{width:g}"
            yield f"it is {long:.2f}×{wide:.2f}″, and a scattered piece is at most {largest} (8.6.2)"
