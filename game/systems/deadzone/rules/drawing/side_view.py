"""Rows of cubes seen from the side, for a line of sight or a blast."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from game.engine.marks import Cell, Elevation, Tone
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.queries.passage import shifted
from game.systems.deadzone.rules.state.battle import Battle
from game.table.cubes import Square, name_of

_MOST_COLUMNS = 11
_EITHER_SIDE = 2  # columns, of a blast
_CASES = {"A": "A is spared.", "B": "B is spared.", "C": "C is hit.", "D": "D is hit, in cover."}

Notes = Mapping[tuple[Square, int], tuple[Tone, str]]
"""A tint and a label, by square and level."""


def of_sight(battle: Battle, viewer: Square, target: Square) -> Elevation | None:
    """One column for each step along the longer axis. None on the flat, where the board says it all."""
    cubes, steps = battle.cubes, max(abs(target[0] - viewer[0]), abs(target[1] - viewer[1]))
    if not 0 < steps < _MOST_COLUMNS or cubes.levels[viewer] == cubes.levels[target] == 0:
        return None
    row = [_between(viewer, target, step / steps) for step in range(steps + 1)]
    if (stop := sight.obstacle(cubes, viewer, target)) and stop not in (viewer, target):
        step = max(abs(stop[0] - viewer[0]), abs(stop[1] - viewer[1]))
        row[step] = stop if 0 < step < steps else row[step]
    line = (0.5, cubes.levels[viewer] + sight.EYE), (steps + 0.5, cubes.levels[target] + sight.EYE)
    caption = "Sight runs from the middle of one cube to the middle of the other."
    if stop and sight.sees_floor(cubes, viewer, target):
        line, caption = (line[0], (steps, cubes.levels[target])), "Only the edge of the floor is seen."
    return Elevation(
        *_ground(battle, row), tuple(_cells(battle, row, {})), _walls(battle, row), line, caption
    )


def of_blast(battle: Battle, origin: Square, landing: Square, notes: Notes) -> Elevation:
    """Through the landing cube, along the row or the column that is nearer the line of the throw."""
    across, down = landing[0] - origin[0], landing[1] - origin[1]
    step = (1, 0) if abs(across) >= abs(down) else (0, 1)
    line = (shifted(landing, step, times) for times in range(-_EITHER_SIDE, _EITHER_SIDE + 1))
    row = [square for square in line if square in battle.cubes.levels]
    cells = tuple(_cells(battle, row, notes, landing))
    letters = {cell.label for cell in cells}
    caption = " ".join(words for letter, words in _CASES.items() if letter in letters)
    return Elevation(*_ground(battle, row), cells, _walls(battle, row), caption=caption)


def _between(start: Square, end: Square, share: float) -> Square:
    x, y = (int(start[axis] + 0.5 + share * (end[axis] - start[axis])) for axis in (0, 1))
    return x, y


def _ground(battle: Battle, row: Sequence[Square]) -> tuple[tuple[int, ...], tuple[str, ...]]:
    return tuple(battle.cubes.levels[square] for square in row), tuple(map(name_of, row))


def _walls(battle: Battle, row: Sequence[Square]) -> tuple[int, ...]:
    return *(battle.cubes.wall(*pair) for pair in pairwise(row)), 0


def _cells(
    battle: Battle, row: Sequence[Square], notes: Notes, burst: Square | None = None
) -> Iterable[Cell]:
    for column, square in enumerate(row):
        floor, sides = battle.cubes.levels[square], tuple(map(battle.side_of, battle.occupants(square)))
        for level in sorted({floor, *(level for own, level in notes if own == square)}):
            tone, label = notes.get((square, level), (Tone.PLAIN, ""))
            is_floor = level == floor
            yield Cell(column, level, tone, label, sides * is_floor, is_floor and square == burst)
