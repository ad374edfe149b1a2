"""The enemy's fast movers (6.2) and passengers (4.4) that could fire on the place where an order ends."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.marks import Row
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.display.consequences.figures import (
    own_loss,
    picture_of,
    points_at_stake,
    threat_note,
    volley_working,
)
from game.systems.eggzone.rules.display.consequences.plan import Plan
from game.systems.eggzone.rules.proposals.distant_fire import Approach, DistantFire, in_turn, next_approach
from game.systems.eggzone.rules.proposals.shooting.losses import Loss, losses
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId

_ESTIMATE = "The figure is for a clear view and no cover, so it may well do less."


class _Words(NamedTuple):
    """What is said of one way of coming to fire."""

    note: str
    how: str
    rule: str


_WORDS = {
    Approach.ATTACK_RUN: _Words("jet", "A fast mover can make its run at any part of the table.", "6.2"),
    Approach.FROM_HOVERCRAFT: _Words("if unloaded", "It can leave its hovercraft and fire at once.", "10.5"),
    Approach.UNLOADED: _Words("if unloaded", "It can get out this turn, and move and fire next turn.", "4.2"),
}


class DistantThreat(NamedTuple):
    """What an enemy that is off the table could do to one of an order's squads."""

    battle: Battle  # in the turn in which it fires
    enemy: SquadId
    squad: SquadId
    approach: Approach
    aims: Sequence[Aim]
    loss: Loss

    @property
    def cost(self) -> float:
        return points_at_stake(self.battle, self.squad, self.loss)


def find_distant_threats(plan: Plan) -> Slowly[list[DistantThreat]]:
    """Return the worst that each such enemy could do to one of an order's squads, the costliest first."""
    after, found = plan.after, []
    for enemy in after.squads_of(after.living_models(1 - plan.side)):
        if not (coming := next_approach(after, enemy)):
            continue
        approach, turn = coming
        battle, threats = in_turn(after, turn), []
        for squad in plan.exposed_squads:
            aims = DistantFire(battle, enemy, squad, approach).volley()
            yield
            if (loss := losses(battle, aims).get(squad)) and loss.damage:
                threats.append(DistantThreat(battle, enemy, squad, approach, aims, loss))
        found += sorted(threats, key=lambda threat: threat.cost)[-1:]
    return sorted(found, key=lambda threat: -threat.cost)


def distant_row(plan: Plan, threat: DistantThreat) -> Row:
    battle, words = threat.battle, _WORDS[threat.approach]
    name, value = battle.squad_name(threat.enemy), own_loss(battle, threat.squad, threat.loss)
    working = volley_working(
        battle,
        f"{name} firing at {battle.squad_name(threat.squad)}",
        f"{words.how} {_ESTIMATE}",
        threat.aims,
        [Row("With a clear view", value, words.rule)],
    )
    note = threat_note(plan, threat.squad, battle.state.turn == plan.after.state.turn, words.note)
    return Row(name, value, note=note, picture=picture_of(battle, threat.enemy), working=working)
