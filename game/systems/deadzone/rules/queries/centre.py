"""The centre of the board, and who holds it (D8.2)."""

from game.systems.deadzone.rules.state.battle import Battle
from game.table.cubes import Square


def centre(battle: Battle) -> list[Square]:
    """The squares that the board marks."""
    return list(
        dict.fromkeys(filter(None, (battle.cubes.square_at(site.at) for site in battle.setup.table.markers)))
    )


def holder(battle: Battle) -> int | None:
    sides = [side for side in (0, 1) if any(battle.fighters(square, side) for square in centre(battle))]
    return sides[0] if len(sides) == 1 else None
