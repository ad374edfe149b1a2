"""Whether a table can be played on (D1.2)."""

from game.table.cubes import CUBE, Cubes, cubes_of
from game.table.terrain import Table

_FEWEST, _MOST = 6, 16  # cubes along a side
_HIGHEST = 6  # level


def board_faults(table: Table) -> list[str]:
    if not table.is_cubes:
        return ["It is not a board of cubes. Set its ground to cubes, or draw a new one under Tables"]
    if table.width % CUBE or table.height % CUBE:
        return [f"Its sides must be whole numbers of {CUBE:g}″ cubes"]
    return size_faults(cubes_of(table))


def size_faults(cubes: Cubes) -> list[str]:
    if not _FEWEST <= min(cubes.columns, cubes.rows) <= max(cubes.columns, cubes.rows) <= _MOST:
        return [f"It is {cubes.columns} cubes by {cubes.rows}, and each side must have {_FEWEST} to {_MOST}"]
    if (top := max([*cubes.levels.values(), *cubes.walls.values()])) > _HIGHEST:
        return [f"It rises to level {top}, and the most is {_HIGHEST}"]
    return []
