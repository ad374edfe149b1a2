"""What an order's weapons do: their volleys, the other targets in reach, and the shots that are given up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from game.engine.marks import Mark, Report, Row, Tone, percent
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.display.consequences.figures import (
    amount,
    average_loss,
    for_each_squad,
    picture_of,
    volley_working,
)
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, Volley, gain, risk
from game.systems.eggzone.rules.display.movement.notes import too_far_to_fire
from game.systems.eggzone.rules.display.shooting.targets import marks_if_clicked
from game.systems.eggzone.rules.proposals.shooting.losses import Loss, losses, squad_or_garrison_of
from game.systems.eggzone.rules.proposals.shooting.volleys import friends_at_risk, split_fire
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, weapon_of, weapons_of
from game.systems.eggzone.rules.queries.turn import has_yet_to_act
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import CardTargetId, SquadId, WeaponRef, squad_or_garrison
from game.words import and_list, count_of, with_sign

_LIKELY_KILL = 0.1  # below this chance of a kill, the chance of any damage says more


def volley_findings(plan: Plan) -> Iterator[Finding]:
    """Yield a finding for each squad or garrison that is fired at, and one for any friends in the way."""
    if not (aims := plan.aims):
        return
    battle = plan.volleys[0].battle
    for target, loss in losses(battle, aims).items():
        at_it = [aim for aim in aims if squad_or_garrison_of(battle, aim.target) == target]
        yield gain(replace(_target_row(battle, target, loss, at_it), is_essential=True))
    if friends := battle.squads_of(model for aim in aims for model in friends_at_risk(battle, aim)):
        yield risk(Row(f"May hit your own {and_list(map(battle.squad_name, friends))}", tone=Tone.BAD))


def _target_row(battle: Battle, target: CardTargetId, loss: Loss, aims: Sequence[Aim]) -> Row:
    found = squad_or_garrison(target)
    if loss.kill_chance >= _LIKELY_KILL:
        odds = f"{percent(loss.kill_chance)} to {'destroy' if isinstance(found, int) else 'kill'}"
    else:
        odds = f"{percent(loss.damage_chance)} to damage"
    if isinstance(found, int):
        name, value, picture = garrisons.title(battle, found), f"{amount(loss.damage)} damage", None
    else:
        name, value, picture = (
            battle.squad_name(found),
            average_loss(battle, found, loss),
            picture_of(battle, found),
        )
    working = volley_working(battle, f"Firing at {name}", f"{value} on average.", aims)
    return Row(name[0].upper() + name[1:], value, note=odds, picture=picture, working=working)


def other_target_findings(plan: Plan, elsewhere: Iterable[Volley | None]) -> Slowly[list[Finding]]:
    """Return a finding for the squads that could be shot and are not. Its working lists them.

    The targets of the volleys from `elsewhere` are marked too, since no volley of the order marks them.
    """
    rows: dict[CardTargetId, Row] = {}
    for volley in plan.volleys:
        for squad, choices in _choices_by_squad(volley, plan.aims).items():
            if aims := split_fire(volley.battle, choices):
                rows[squad] = _target_row(volley.battle, squad, losses(volley.battle, aims)[squad], aims)
            yield
    marks: list[Mark] = []
    for other in elsewhere:
        if other:
            target = squad_or_garrison_of(other.battle, other.aims[0].target)
            loss = losses(other.battle, other.aims)[target]
            if target not in rows:
                rows[target] = _target_row(other.battle, target, loss, other.aims)
                marks += marks_if_clicked(other.battle, target, loss, other.aims)
        yield
    if not rows:
        return []
    are_squads = all(target in plan.after.squads for target in rows)
    names = count_of(len(rows), "squad" if are_squads else "target")
    if len(rows) == 1:
        names = next(iter(rows.values())).label
    label = "Also in reach" if plan.aims else "In reach"
    working = Report(label, "Click one on the table to fire at it.", tuple(rows.values()))
    return [gain(Row(f"{label}: {names}", working=working), marks)]


def _choices_by_squad(volley: Volley, fired: Sequence[Aim]) -> dict[SquadId, list[Aim]]:
    """Return the aims that could be taken at each enemy squad that is not fired at."""
    battle, found = volley.battle, dict[SquadId, list[Aim]]()
    fired_at = {squad_or_garrison_of(battle, aim.target) for aim in fired}
    for aim in volley.choices:
        target = squad_or_garrison(squad_or_garrison_of(battle, aim.target))
        if not isinstance(target, int) and target not in fired_at:
            found.setdefault(target, []).append(aim)
    return found


def lost_shot_findings(plan: Plan) -> Iterator[Finding]:
    """Yield the shots that the order rules out: by disembarking, by moving too far, or by firing AA early."""
    yield from for_each_squad(plan, _shots_lost_by_moving)
    yield from _aa_reaction(plan)


def _shots_lost_by_moving(plan: Plan, squad: SquadId) -> Iterator[Finding]:
    before, after = plan.before, plan.after
    if not after.squads[squad].unit.weapons:
        return
    if squad in after.state.left_hovercraft:
        penalty = after.rules.hovercraft_penalty
        yield gain(Row("It may still shoot", f"{with_sign(penalty)} to hit" if penalty else "", "10.5"))
    elif squad in after.state.entered or squad in after.state.disembarked:
        words = (
            f"No shot until turn {after.state.turn + 1}"
            if plan.has_next_turn
            else "No shot in this last turn"
        )
        rule = "4.2" if before.garrison_of(squad) is None else "7.4.2"
        yield risk(Row(words, rule="7.3" if squad in after.state.entered else rule, is_essential=True))
        return
    silenced = {}
    for weapon in weapons_of(after, after.on_table(squad)):
        limit, verdict = weapon_of(after, weapon).move_fire, is_ready_to_fire(after, weapon)
        if limit is not None and not verdict and verdict.limit == limit and is_ready_to_fire(before, weapon):
            silenced[weapon_of(after, weapon).name] = verdict, limit
    for name, (verdict, limit) in silenced.items():
        working = Report(f"The {name} cannot fire", f"{verdict.text}.")
        yield risk(replace(too_far_to_fire(name, limit), working=working))


def _aa_reaction(plan: Plan) -> Iterator[Finding]:
    """Yield whether AA weapons give up or keep their reaction, while enemy aircraft have yet to fly (5.5)."""
    after = plan.after
    enemies = after.squads_of(after.living_models(1 - plan.side))
    waiting = [
        squad for squad in enemies if after.squads[squad].unit.is_aircraft and has_yet_to_act(after, squad)
    ]
    if not waiting:
        return
    names = and_list(map(after.squad_name, waiting))
    text = f"A weapon fires once in a turn, and {names} may yet fly in this one."
    note = f"{sum(len(after.members(squad)) for squad in waiting)} aircraft to come"
    on_table = [model for model in plan.models if after.is_on_table(model)]
    if any(aim.shooter in on_table and _is_aa(after, aim.weapon) for aim in plan.aims):
        yield risk(Row("Spends its AA", rule="5.5", note=note, working=Report("No reaction fire", text)))
    elif any(
        _is_aa(after, weapon) and is_ready_to_fire(after, weapon) for weapon in weapons_of(after, on_table)
    ):
        yield gain(Row("AA can still react", rule="5.5", note=note, working=Report("Reaction fire", text)))


def _is_aa(battle: Battle, weapon: WeaponRef) -> bool:
    traits = weapon_of(battle, weapon).traits
    return traits.hits_aircraft and not traits.is_indirect
