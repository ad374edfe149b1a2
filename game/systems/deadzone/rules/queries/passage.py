"""Whether the way from one cube to the next is open. Models, sight, grenades and blasts all use this."""

from game.table.cubes import Cubes, Square

DIRECTIONS = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}
"""The step in columns and rows for each direction, in the order of a d8's faces (D6.1)."""


def is_open(cubes: Cubes, start: Square, end: Square, height: float) -> bool:
    """Return whether the way between two neighbouring squares is open, at a height given in levels.

    A diagonal step needs one of the two ways round its corner to be open.
    """
    if end not in cubes.levels or max(cubes.levels[start], cubes.levels[end]) > height:
        return False
    if is_beside(start, end):
        return cubes.wall(start, end) <= height
    corners = (start[0], end[1]), (end[0], start[1])
    return any(
        is_open(cubes, start, corner, height) and is_open(cubes, corner, end, height) for corner in corners
    )


def is_beside(first: Square, second: Square) -> bool:
    """Return whether two neighbouring squares share a side, and not just a corner."""
    return first[0] == second[0] or first[1] == second[1]


def shifted(square: Square, by: tuple[int, int], times: int = 1) -> Square:
    return square[0] + times * by[0], square[1] + times * by[1]
