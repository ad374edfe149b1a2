"""Who has won, and why."""

from game.engine.scene import Outcome
from game.engine.sides import leading_side, victory_points, won_by
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.systems.skirmish.rules.state.score import score_lines
from game.words import with_verb


def outcome(battle: AnyPosition) -> Outcome | None:
    """Return the winner and the reason, or None while the game goes on."""
    if not battle.is_over:
        return None
    if (loser := battle.state.conceded) is not None:
        return won_by(battle, 1 - loser, f"{battle.side_name(loser)} conceded.")
    survivors = [side for side in (0, 1) if battle.living_units(side)]
    if len(survivors) == 1:
        (survivor,) = survivors
        return won_by(battle, survivor, with_verb(battle.side_name(1 - survivor), "has no models left."))
    vp = victory_points(score_lines(battle))
    return won_by(
        battle,
        leading_side(vp),
        f"By {max(vp)} VP to {min(vp)}." if vp[0] != vp[1] else f"Level on {vp[0]} VP.",
    )
