"""Reads a table as a board of cubes: the level of each floor, the cover on it, and the walls between."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import TOLERANCE, Point
from game.table.terrain import Table, TerrainKind, path_shape, terrain_of

CUBE = 3.0  # the width and the height of a cube, in inches

Square = tuple[int, int]
"""A column and a row, from 0. Blocks are solid, so a square has one floor, and one cube to stand in."""

BLOCKS = TerrainKind.BUILDING, TerrainKind.IMPASSABLE
COVER = TerrainKind.AREA, TerrainKind.FOREST, TerrainKind.SCATTERED

_LEAST_COVER_SHARE = 0.2  # a square is in cover if cover lies on at least this share of it


class Cubes:
    """A board of cubes is a table divided into squares, each with a floor level, and perhaps cover.

    Get one from `cubes_of`, which caches it.
    """

    def __init__(self, table: Table) -> None:
        self.columns, self.rows = int(table.width // CUBE), int(table.height // CUBE)
        self.squares = [(column, row) for row in range(self.rows) for column in range(self.columns)]
        self._terrain = terrain = terrain_of(table)
        self.levels = {
            square: self._top_level(terrain.at(centre_of(square)), *BLOCKS) for square in self.squares
        }
        cover = terrain.merged(terrain.of_kind(*COVER))
        least_area = _LEAST_COVER_SHARE * CUBE**2 - TOLERANCE
        self.cover = frozenset(
            square for square in self.squares if (cover & outline_of(square)).area >= least_area
        )
        sides = (((x, y), (x + dx, y + dy)) for x, y in self.squares for dx, dy in ((1, 0), (0, 1)))
        self.walls = {
            side: top for side in sides if side[1] in self.levels and (top := self._wall_across(*side))
        }
        """The level of each wall's top, keyed by the two squares that it separates, the lesser first."""

    def wall(self, first: Square, second: Square) -> int:
        """Return the level of the top of the wall between two squares, or 0 if there is none."""
        return self.walls.get((min(first, second), max(first, second)), 0)

    def range(self, first: Square, second: Square) -> int:
        """Return the range in cubes, from floor to floor. A diagonal counts as one, upwards as well."""
        up = self.levels[first] - self.levels[second]
        return max(abs(first[0] - second[0]), abs(first[1] - second[1]), abs(up))

    def square_at(self, point: Point) -> Square | None:
        """Return the square that holds a point, or None if the point is off the board."""
        square = math.floor(point[0] / CUBE), math.floor(point[1] / CUBE)
        return square if square in self.levels else None

    def around(self, square: Square) -> Iterator[Square]:
        """Yield the squares that touch a square at a side or a corner, of which there are up to eight."""
        for y, x in product((-1, 0, 1), repeat=2):
            if (x or y) and (other := (square[0] + x, square[1] + y)) in self.levels:
                yield other

    def _wall_across(self, first: Square, second: Square) -> int:
        return self._top_level(
            tuple(self._terrain.near(path_shape((centre_of(first), centre_of(second))))), TerrainKind.WALL
        )

    def _top_level(self, indices: tuple[int, ...], *kinds: TerrainKind) -> int:
        """Return the level of the tallest of the pieces of these kinds, or 0. Heights are from the ground."""
        candidates = (self._terrain.pieces[index] for index in indices)
        return max((level_of(piece.height) for piece in candidates if piece.kind in kinds), default=0)


@lru_cache(maxsize=16)
def cubes_of(table: Table) -> Cubes:
    return Cubes(table)


def centre_of(square: Square) -> Point:
    return (square[0] + 0.5) * CUBE, (square[1] + 0.5) * CUBE


def outline_of(square: Square, inset: float = 0.0) -> Shape:
    x, y = square[0] * CUBE, square[1] * CUBE
    return shapely.box(x + inset, y + inset, x + CUBE - inset, y + CUBE - inset)


def side_between(first: Square, second: Square) -> tuple[Point, Point]:
    """Return the two ends of the side that two squares share."""
    x, y = (max(first[axis], second[axis]) * CUBE for axis in (0, 1))
    return (x, y), (x + CUBE, y) if first[0] == second[0] else (x, y + CUBE)


def level_of(height: float) -> int:
    """Return the level of the top of a block or a wall: the nearest level, and at least 1."""
    return max(int(height / CUBE + 0.5), 1)


def name_of(square: Square) -> str:
    """Return a square's name: a letter for the column and a number for the row, from A1 at the top left."""
    return f"{column_name(square[0])}{square[1] + 1}"


def column_name(column: int) -> str:
    """Return a column's letters: A to Z, and then AA, BB and so on."""
    laps, letter = divmod(column, 26)
    return chr(ord("A") + letter) * (laps + 1)
