"""Who has won, and why."""

from game.engine.scene import Outcome
from game.engine.sides import ahead, victory_points, won_by
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.systems.skirmish.rules.state.score import ledger
from game.words import says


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
