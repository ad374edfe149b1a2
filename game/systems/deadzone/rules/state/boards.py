"""Whether a table can be played on (D1.2)."""

from game.table.cubes import CUBE, Cubes, cubes_of
from game.table.terrain import Table

_MIN_SIDE, _MAX_SIDE = 6, 16  # cubes along a side
_MAX_LEVEL = 6  # the highest level that a block or a wall may reach


def board_faults(table: Table) -> list[str]:
    """Return the reasons why Deadzone cannot be played on a table. The list is empty if it can."""
    if not table.is_cubes:
        return ["It is not a board of cubes. Set its ground to cubes, or draw a new one under Tables"]
    if table.width % CUBE or table.height % CUBE:
        return [f"Its sides must be whole numbers of {CUBE:g}″ cubes"]
    return size_faults(cubes_of(table))


def size_faults(cubes: Cubes) -> list[str]:
    """Return the reason why a board is too small, too large or too high, if it is."""
    if not _MIN_SIDE <= min(cubes.columns, cubes.rows) <= max(cubes.columns, cubes.rows) <= _MAX_SIDE:
        return [
            f"It is {cubes.columns} cubes by {cubes.rows}, and each side must have {_MIN_SIDE} to {_MAX_SIDE}"
        ]
    if (top := max([*cubes.levels.values(), *cubes.walls.values()])) > _MAX_LEVEL:
        return [f"It rises to level {top}, and the most is {_MAX_LEVEL}"]
    return []
