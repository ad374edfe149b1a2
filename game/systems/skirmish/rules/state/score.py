"""The lines of the score."""

from game.engine.sides import ScoreLine
from game.systems.skirmish.rules.state.battle import AnyPosition


def score_lines(battle: AnyPosition) -> list[ScoreLine]:
    """Return every line of the score, with the referee's awards last if there are any."""
    awards = ScoreLine(
        "VP from the referee", battle.state.awarded, battle.RULES.referee, True, "the referee’s awards"
    )
    lines = list(battle.scores())
    if any(awards.figures):
        lines.append(awards)
    return lines


def vp_for_kills(battle: AnyPosition) -> tuple[int, int]:
    """Return each side's VP for the enemy units that it has destroyed."""
    dead = [unit for unit in battle.units if not battle.members(unit)]
    first, second = (
        sum(battle.vp_for_destroying(unit) for unit in dead if battle.units[unit].side != side)
        for side in (0, 1)
    )
    return first, second
