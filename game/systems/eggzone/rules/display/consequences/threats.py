"""Who can fire on the place where an order ends, and what cover it has from them (3.3)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.engine.marks import Mark, Report, Row, Stroke, Tone
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.display import captions
from game.systems.eggzone.rules.display.consequences.distant_threats import distant_row, find_distant_threats
from game.systems.eggzone.rules.display.consequences.figures import (
    names_of,
    own_loss,
    picture_of,
    points_at_stake,
    threat_note,
    volley_working,
)
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, gain, risk
from game.systems.eggzone.rules.display.consequences.shelter import shelter_of
from game.systems.eggzone.rules.proposals.return_fire import moved_to_fire, volley_at
from game.systems.eggzone.rules.proposals.shooting.losses import Loss, losses
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.turn import at_start_of_turn, has_yet_to_act
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import distance, inches, within
from game.words import and_list, count_of, short_list, with_sign

_MOST_ROWS = 3  # with more threats than this, the last row stands for all the lesser ones
_WORTH_MOVING = 1.05  # how many times the harm a move must bring, for it to be mentioned


class Fire(NamedTuple):
    """One enemy volley at a squad, and what it would do."""

    battle: Battle  # with the enemy where it fires from
    aims: Sequence[Aim]
    loss: Loss


class Threat(NamedTuple):
    """What one enemy squad could do to one of an order's squads. It has at least one of its two volleys."""

    enemy: SquadId
    squad: SquadId
    is_this_turn: bool  # the enemy has yet to act
    standing: Fire | None
    moving: Fire | None  # None if moving gains it nothing

    @property
    def worst(self) -> Fire:
        fire = self.moving or self.standing
        assert fire is not None
        return fire

    @property
    def cost(self) -> float:
        """The points that it would cost on average, with those of any passengers."""
        return points_at_stake(self.worst.battle, self.squad, self.worst.loss)


def find_threats(plan: Plan) -> Slowly[list[Threat]]:
    """Return the worst that each enemy squad could do when it next acts, the costliest first."""
    after, found = plan.after, []
    next_turn = at_start_of_turn(after, after.state.turn + 1)
    for enemy in after.squads_of(after.living_models(1 - plan.side)):
        is_this_turn = has_yet_to_act(after, enemy)
        if after.squads[enemy].unit.traits.is_fast or not (is_this_turn or plan.has_next_turn):
            continue
        threats = []
        for squad in plan.exposed_squads:
            threat = yield from _threat(after if is_this_turn else next_turn, enemy, squad, is_this_turn)
            threats += [threat] if threat else []
        found += sorted(threats, key=lambda threat: threat.cost)[-1:]
    found.sort(key=lambda threat: -threat.cost)
    # The dangers to a transport must not crowd out the worst one to the squad that it has dropped.
    own = next((i for i, threat in enumerate(found) if threat.squad == plan.squads[0]), 0)
    if own > 1:
        found.insert(1, found.pop(own))
    return found


def _threat(battle: Battle, enemy: SquadId, squad: SquadId, is_this_turn: bool) -> Slowly[Threat | None]:
    standing = yield from _fire(battle, enemy, squad)
    moved = yield from moved_to_fire(battle, enemy, squad)
    moving = None if moved is battle else (yield from _fire(moved, enemy, squad))
    if standing and moving and moving.loss.damage <= _WORTH_MOVING * standing.loss.damage:
        moving = None
    return Threat(enemy, squad, is_this_turn, standing, moving) if standing or moving else None


def _fire(battle: Battle, enemy: SquadId, squad: SquadId) -> Slowly[Fire | None]:
    aims = yield from volley_at(battle, enemy, squad)
    yield
    loss = losses(battle, aims).get(squad)
    return Fire(battle, aims, loss) if loss and loss.damage else None


def threat_findings(plan: Plan, threats: Sequence[Threat]) -> Slowly[list[Finding]]:
    """Return a finding for each of the worst threats, one for all the rest, and one for any passengers."""
    findings = []
    for threat in threats:
        findings.append(risk(_threat_row(plan, threat), _threat_marks(plan, threat)))
        yield
    distant = yield from find_distant_threats(plan)
    for each in distant:
        findings.append(risk(distant_row(plan, each)))
        yield
    if not findings and plan.squads[0] in plan.exposed_squads:
        return [gain(_safety_row(plan))]
    losses_by_squad = [(each.squad, each.worst.loss) for each in threats]
    losses_by_squad += [(each.squad, each.loss) for each in distant]
    mortal = {squad for squad, loss in losses_by_squad if loss.kill_chance}
    return [*_shortened(findings), *_passenger_findings(plan, mortal)]


def _shortened(findings: list[Finding]) -> list[Finding]:
    if len(findings) <= _MOST_ROWS:
        return findings
    worst, rest = findings[: _MOST_ROWS - 1], findings[_MOST_ROWS - 1 :]
    label = f"{count_of(len(rest), 'more enemy squad')} could fire"
    return [*worst, risk(Row(label, working=Report(label, "", tuple(finding.row for finding in rest))))]


def _passenger_findings(plan: Plan, mortal: set[SquadId]) -> Iterator[Finding]:
    """Yield the passengers of those of an order's squads that could be destroyed."""
    battle = plan.after
    carriers = [model for squad in plan.exposed_squads if squad in mortal for model in battle.on_table(squad)]
    if aboard := battle.squads_of(model for carrier in carriers for model in battle.passengers(carrier)):
        text = "Those aboard a transport that is destroyed may be destroyed with it."
        yield risk(Row("Passengers at stake", note=names_of(battle, aboard), working=Report("Aboard", text)))


def _safety_row(plan: Plan) -> Row:
    """Return the row of an order that nobody can fire on. A garrison has other dangers, so it claims less."""
    text = "No enemy can move and harm it when it next acts, jets and passengers included."
    if any(plan.after.garrison_of(squad) is not None for squad in plan.exposed_squads):
        text = "No enemy can move and fire at it directly. Its garrison may still be shelled or stormed."
        return Row("Safe from direct fire", working=Report("No direct fire", text))
    return Row("Out of the enemy’s reach", working=Report("Out of reach", f"{text} Cards are not counted."))


def blast_findings(plan: Plan, threats: Sequence[Threat]) -> Iterator[Finding]:
    """Yield the friendly aircraft that an order's own would hit, if shot down and exploding (5.7)."""
    battle, reach = plan.after, plan.after.rules.explosion_range
    hunted = {threat.squad for threat in threats}
    flying = [body for body in battle.position.bodies.values() if body.flying and body.side == plan.side]
    near = [
        other.id
        for other in flying
        if any(
            body.squad in hunted and body.id != other.id and within(distance(body.at, other.at), reach)
            for body in flying
        )
    ]
    if near:
        text = f"An aircraft that is shot down may explode, and hit all others within {inches(reach)}."
        label = f"A blast would hit {short_list(map(battle.squad_name, battle.squads_of(near)))}"
        yield risk(Row(label, rule="5.7", note="if shot down", working=Report("Flying close together", text)))


def _threat_row(plan: Plan, threat: Threat) -> Row:
    battle, squad = plan.after, threat.squad
    name, target = battle.squad_name(threat.enemy), battle.squad_name(squad)
    summary = (
        "Yet to act this turn." if threat.is_this_turn else "Has acted, so fires next turn at the soonest."
    )
    rows = [
        Row("Without moving", own_loss(battle, squad, threat.standing.loss) if threat.standing else "no shot")
    ]
    if threat.moving:
        rows.append(Row("From the best spot in reach", own_loss(battle, squad, threat.moving.loss), "1.9"))
    working = volley_working(
        threat.worst.battle, f"{name} firing at {target}", summary, threat.worst.aims, rows
    )
    note = threat_note(plan, squad, threat.is_this_turn, "" if threat.standing else "moving")
    value = own_loss(battle, squad, threat.worst.loss)
    return Row(name, value, note=note, picture=picture_of(battle, threat.enemy), working=working)


def _threat_marks(plan: Plan, threat: Threat) -> Iterator[Mark]:
    """Yield a dashed line from the enemy to its target, by way of the spot that it would have to move to."""
    fire = threat.standing or threat.worst
    aim = fire.aims[0]
    assert aim.sightline is not None
    start, spot = plan.after.models[aim.shooter].at, fire.battle.at(aim.shooter)
    path = tuple(dict.fromkeys((start or spot, spot, aim.sightline.target.at)))
    tone, caption = (Tone.BAD, captions.ENEMY_SHOT) if threat.standing else (Tone.WARN, captions.ENEMY_MOVE)
    yield Stroke(path, tone, dashed=True, width=1.2, caption=caption)


def cover_findings(plan: Plan, threats: Sequence[Threat]) -> Slowly[list[Finding]]:
    """Return the enemies from whom the order's squad gains or loses cover, by what lies between."""
    squad, gained, lost = plan.squads[0], [], []
    if any(shelter_of(battle, squad) is not None for battle in (plan.before, plan.after)):
        return []
    for threat in threats:
        if threat.squad == squad and threat.standing:
            was = (
                (yield from volley_at(plan.before, threat.enemy, squad))
                if plan.before.on_table(squad)
                else []
            )
            if _is_in_cover(threat.standing.aims) and not _is_in_cover(was):
                gained.append(plan.after.squad_name(threat.enemy))
            elif _is_in_cover(was) and not _is_in_cover(threat.standing.aims):
                lost.append(plan.after.squad_name(threat.enemy))
    penalty = with_sign(plan.after.rules.cover_penalty)
    row = Row("", rule="3.3", working=Report("Cover", f"Shots at a target in cover are at {penalty} to hit."))
    findings = [gain(replace(row, label=f"Cover from {and_list(gained)}"))] if gained else []
    return findings + ([risk(replace(row, label=f"Loses cover from {and_list(lost)}"))] if lost else [])


def _is_in_cover(aims: Sequence[Aim]) -> bool:
    return bool(aims) and all(aim.cover for aim in aims)
