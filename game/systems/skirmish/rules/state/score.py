"""The lines of the score."""

from game.engine.sides import Line
from game.systems.skirmish.rules.state.battle import AnyPosition


def ledger(battle: AnyPosition) -> list[Line]:
    awards = Line("VP from the referee", battle.state.awarded, battle.RULES.referee, True)
    return [*battle.scores(), *[awards] * any(awards.figures)]


def bounties(battle: AnyPosition) -> tuple[int, int]:
    """Each side's VP for the enemy units that are destroyed."""
    dead = [unit for unit in battle.units if not battle.members(unit)]
    first, second = (
        sum(battle.bounty(unit) for unit in dead if battle.units[unit].side != side) for side in (0, 1)
    )
    return first, second
