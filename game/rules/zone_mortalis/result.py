"""The score, and who has won (Z10.2, Z10.3)."""

from collections.abc import Iterator

from game.engine.scene import Outcome
from game.engine.sides import Line, ahead, victory_points, won_by
from game.rules.zone_mortalis.battle import Battle
from game.rules.zone_mortalis.state import Phase
from game.words import says


def ledger(battle: Battle) -> Iterator[Line]:
    mission, (first, second) = battle.setup.mission, battle.state.held
    worth = mission.objective_vp
    yield Line(f"VP for objectives, {worth} each a round", (worth * first, worth * second), "Z10.2", True)
    first, second = (len(battle.setup.forces[side].units) - len(battle.living(side)) for side in (1, 0))
    worth = mission.unit_vp
    yield Line(f"VP for units destroyed, {worth} each", (worth * first, worth * second), "Z10.2", True)
    if any(battle.state.awarded):
        yield Line("VP from the referee", battle.state.awarded, "Z1.4", True)


def outcome(battle: Battle) -> Outcome | None:
    if battle.state.phase is not Phase.OVER:
        return None
    if (loser := battle.state.conceded) is not None:
        return won_by(battle, 1 - loser, f"{battle.side_name(loser)} conceded.")
    if (survivor := ahead((int(bool(battle.living(0))), int(bool(battle.living(1)))))) is not None:
        return won_by(battle, survivor, says(battle.side_name(1 - survivor), "has no models left."))
    vp = victory_points(ledger(battle))
    return won_by(
        battle, ahead(vp), f"By {max(vp)} VP to {min(vp)}." if vp[0] != vp[1] else f"Level on {vp[0]} VP."
    )
