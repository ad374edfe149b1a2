"""The score, and who has won."""

from game.engine.scene import Outcome
from game.engine.sides import Line, ahead, victory_points, won_by
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.words import says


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


def outcome(battle: AnyPosition) -> Outcome | None:
    if not battle.is_over:
        return None
    if (loser := battle.state.conceded) is not None:
        return won_by(battle, 1 - loser, f"{battle.side_name(loser)} conceded.")
    if (survivor := ahead((int(bool(battle.living(0))), int(bool(battle.living(1)))))) is not None:
        return won_by(battle, survivor, says(battle.side_name(1 - survivor), "has no models left."))
    vp = victory_points(ledger(battle))
    return won_by(
        battle, ahead(vp), f"By {max(vp)} VP to {min(vp)}." if vp[0] != vp[1] else f"Level on {vp[0]} VP."
    )
