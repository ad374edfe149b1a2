"""Rows of cubes seen from the side, for a line of sight or a blast."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from game.engine.marks import Cell, Elevation, Tone
from game.systems.deadzone.rules.drawing.layout import BLAST_TONES
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.queries.blast import BlastCase
from game.systems.deadzone.rules.queries.passage import shifted
from game.systems.deadzone.rules.state.battle import Battle
from game.table.cubes import Square, name_of

_MAX_COLUMNS = 11
_EITHER_SIDE = 2  # how many columns are shown on each side of a blast
_LETTERS = {BlastCase.BELOW: "A", BlastCase.UNDERNEATH: "B", BlastCase.LEVEL: "C", BlastCase.ABOVE: "D"}
_CAPTIONS = {
    BlastCase.BELOW: "A is spared.",
    BlastCase.UNDERNEATH: "B is spared.",
    BlastCase.LEVEL: "C is hit.",
    BlastCase.ABOVE: "D is hit, in cover.",
}


def of_sight(battle: Battle, viewer: Square, target: Square) -> Elevation | None:
    """Return the side view of a line of sight, with one column for each step along its longer axis.

    Return None if it is too long to show, or if both ends are in one cube or on the ground, where the board
    says it all.
    """
    cubes, steps = battle.cubes, max(abs(target[0] - viewer[0]), abs(target[1] - viewer[1]))
    if not 0 < steps < _MAX_COLUMNS or cubes.levels[viewer] == cubes.levels[target] == 0:
        return None
    row = [_square_between(viewer, target, step / steps) for step in range(steps + 1)]
    if (blocker := sight.obstacle(cubes, viewer, target)) and blocker not in (viewer, target):
        step = max(abs(blocker[0] - viewer[0]), abs(blocker[1] - viewer[1]))
        row[step] = blocker if 0 < step < steps else row[step]
    line = (
        (0.5, cubes.levels[viewer] + sight.EYE_HEIGHT),
        (steps + 0.5, cubes.levels[target] + sight.EYE_HEIGHT),
    )
    caption = "Sight runs from the middle of one cube to the middle of the other."
    if blocker and sight.sees_floor(cubes, viewer, target):
        line, caption = (line[0], (steps, cubes.levels[target])), "Only the edge of the floor is seen."
    return Elevation(
        *_heights_and_names(battle, row), tuple(_cells(battle, row, {})), _walls(battle, row), line, caption
    )


def of_blast(battle: Battle, origin: Square, landing: Square, cases: Mapping[Square, BlastCase]) -> Elevation:
    """Return the side view of a blast, given the case of each square that it concerns.

    The view goes through the landing cube, along the row or the column that is nearer the line of the throw.
    """
    across, down = landing[0] - origin[0], landing[1] - origin[1]
    step = (1, 0) if abs(across) >= abs(down) else (0, 1)
    line = (shifted(landing, step, times) for times in range(-_EITHER_SIDE, _EITHER_SIDE + 1))
    row = [square for square in line if square in battle.cubes.levels]
    levels = battle.cubes.levels
    shown = {(square, levels[square]): cases[square] for square in row if square in cases}
    if levels[landing] > 0:
        shown[landing, levels[landing] - 1] = BlastCase.UNDERNEATH
    caption = " ".join(words for case, words in _CAPTIONS.items() if case in shown.values())
    return Elevation(
        *_heights_and_names(battle, row),
        tuple(_cells(battle, row, shown)),
        _walls(battle, row),
        caption=caption,
    )


def _square_between(start: Square, end: Square, fraction: float) -> Square:
    x, y = (int(start[axis] + 0.5 + fraction * (end[axis] - start[axis])) for axis in (0, 1))
    return x, y


def _heights_and_names(battle: Battle, row: Sequence[Square]) -> tuple[tuple[int, ...], tuple[str, ...]]:
    return tuple(battle.cubes.levels[square] for square in row), tuple(map(name_of, row))


def _walls(battle: Battle, row: Sequence[Square]) -> tuple[int, ...]:
    return *(battle.cubes.wall(*pair) for pair in pairwise(row)), 0


def _cells(
    battle: Battle, row: Sequence[Square], cases: Mapping[tuple[Square, int], BlastCase]
) -> Iterable[Cell]:
    """Yield a cell for each square's floor, and for each other cube, by square and level, that has a case."""
    for column, square in enumerate(row):
        floor = battle.cubes.levels[square]
        for level in sorted({floor, *(level for other, level in cases if other == square)}):
            sides = tuple(map(battle.side_of, battle.occupants(square))) if level == floor else ()
            if case := cases.get((square, level)):
                yield Cell(
                    column, level, BLAST_TONES[case], _LETTERS.get(case, ""), sides, case is BlastCase.LANDING
                )
            else:
                yield Cell(column, level, Tone.PLAIN, "", sides, False)
