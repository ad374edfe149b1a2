"""The enemy's fast movers (6.2) and passengers (4.4) that could fire on the place where an order ends."""

from typing import NamedTuple

from game.engine.marks import Report, Row
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.display.consequences.figures import amount, picture_of
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, risk
from game.systems.eggzone.rules.proposals.distant_fire import damage_by_a_run, damage_by_passengers
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.turn import at_start_of_turn, has_yet_to_act
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId

_ESTIMATE = "The figure is its average with a clear view and no cover, so it may well do less."


class _Danger(NamedTuple):
    """What an enemy that is off the table could do to one squad."""

    damage: float
    note: str
    how: str
    rule: str


def distant_findings(plan: Plan) -> Slowly[list[Finding]]:
    """Return a finding for each such enemy that could harm one of an order's squads, the worst first."""
    after, found = plan.after, []
    next_turn = at_start_of_turn(after, after.state.turn + 1) if plan.has_next_turn else None
    for enemy in after.squads_of(after.living_models(1 - plan.side)):
        if after.on_table(enemy):
            continue
        dangers = [
            (danger, squad)
            for squad in plan.exposed_squads
            if (danger := _danger(after, next_turn, enemy, squad)) and danger.damage
        ]
        if dangers:
            found.append((*max(dangers), enemy))
        yield
    return [risk(_row(after, *each)) for each in sorted(found, reverse=True)]


def _danger(battle: Battle, next_turn: Battle | None, enemy: SquadId, squad: SquadId) -> _Danger | None:
    """Return what an enemy could do when it next acts, or None if it is no fast mover and no passenger."""
    is_this_turn = has_yet_to_act(battle, enemy)
    acting, when = (battle, "this turn") if is_this_turn else (next_turn, "next turn")
    if battle.squads[enemy].unit.traits.is_fast:
        if battle.state.turn < battle.rules.first_run_turn:
            acting, when = next_turn, "next turn"
        how = "A fast mover can make its run at any part of the table."
        return _Danger(damage_by_a_run(acting, enemy, squad) if acting else 0.0, f"{when}, jet", how, "6.2")
    if transports.may_shoot_after_disembarking(battle, enemy):
        how = "It can get out of its hovercraft and fire at once."
        damage = damage_by_passengers(acting, enemy, squad, is_at_once=True) if acting else 0.0
        return _Danger(damage, f"{when}, aboard", how, "10.5")
    is_carried = transports.carriers_of(battle, enemy) or gates.is_in_holding(battle, enemy)
    if is_carried and is_this_turn and next_turn and transports.may_be_unloaded(battle, enemy):
        how = "It can get out this turn, and then move and fire in the next."
        damage = damage_by_passengers(next_turn, enemy, squad, is_at_once=False)
        return _Danger(damage, "next turn, aboard", how, "4.2")
    return None


def _row(battle: Battle, danger: _Danger, squad: SquadId, enemy: SquadId) -> Row:
    name, value = battle.squad_name(enemy), f"{amount(danger.damage)} damage"
    working = Report(
        f"{name} firing at {battle.squad_name(squad)}",
        f"{danger.how} {_ESTIMATE}",
        (Row("With a clear view", value, danger.rule),),
    )
    return Row(name, value, note=danger.note, picture=picture_of(battle, enemy), working=working)
