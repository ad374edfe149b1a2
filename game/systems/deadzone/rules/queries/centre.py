"""The centre of the board, and who holds it (D8.2)."""

from game.systems.deadzone.rules.state.battle import Battle
from game.table.cubes import Square


def centre(battle: Battle) -> list[Square]:
    """Return the squares of the centre, which are those that have the board's markers."""
    squares = (battle.cubes.square_at(marker.at) for marker in battle.setup.table.markers)
    return list(dict.fromkeys(square for square in squares if square is not None))


def holder(battle: Battle) -> int | None:
    """Return the side that is alone on the centre, or None if both or neither are there."""
    sides = [side for side in (0, 1) if any(battle.fighters(square, side) for square in centre(battle))]
    return sides[0] if len(sides) == 1 else None
