"""Goals about seeing, shooting and damage."""

from contextlib import suppress
from dataclasses import replace

import shapely

from game.engine.answers import Moves, Route, Shots
from game.engine.marks import Stroke, Tone, Zone
from game.engine.odds import mean
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.decisions.attack_run import RUN, AttackRunDecision
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.display.shooting.preview import (
    arc_and_sight_marks,
    lines_of_fire,
    weapon_label,
)
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_odds
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.shooting.garrison_targeting import aim_into_garrison
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims, area_attacks
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of, weapons_of
from game.systems.eggzone.rules.queries.sight import Sightline, SightRequest, sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    TargetId,
    WeaponRef,
    garrison_target,
    model_of,
)
from game.systems.eggzone.teach.goals.phrasebook import GOALS
from game.systems.eggzone.teach.moment import EggZoneMoment, models_in
from game.teach.moment import LEARNER, NotApplicable
from game.teach.phrases import Place
from game.words import at_least, count_of


@GOALS.phrase("{who} can see {who}")
def _can_see(moment: EggZoneMoment, viewer: Place, target: Place) -> Verdict:
    line = _clearest_sightline(moment, viewer, target)
    state = (
        f"in sight, {line.percent_hidden}% hidden"
        if line.visible
        else f"out of sight behind {line.blocker_name()}"
    )
    text = f"Seen from {line.viewer.name}, {line.target.name} is {state}"
    return Verdict(line.visible, "3.2", text, marks=line.marks())


@GOALS.phrase("{who} is in cover from {who}")
def _is_in_cover(moment: EggZoneMoment, target: Place, viewer: Place) -> Verdict:
    line = _clearest_sightline(moment, viewer, target)
    if not line.visible:
        return Verdict(False, "3.2", _can_see(moment, viewer, target).text, marks=line.marks())
    cover, body = line.cover, " and body cover" if line.body_cover else ""
    state = f"has cover{body}: {cover.text}" if cover else f"has no cover: {cover.text}"
    text = f"Seen from {line.viewer.name}, {line.target.name} {state}"
    if not cover and cover.limit is not None:
        text += f", and it needs {moment.battle.rules.cover_threshold}%"
    return Verdict(cover.allowed, cover.rule, text, cover.measured, cover.limit, line.marks())


@GOALS.phrase("{who} is exposed to {who}")
def _is_exposed(moment: EggZoneMoment, target: Place, viewer: Place) -> Verdict:
    """Pass if the target is in sight and has no cover."""
    cover = _is_in_cover(moment, target, viewer)
    return replace(cover, allowed=_clearest_sightline(moment, viewer, target).visible and not cover)


@GOALS.phrase("{who} can shoot {place}[ with {words}]")
def _can_shoot(moment: EggZoneMoment, shooter: Place, target: Place, weapon: str | None) -> Verdict:
    battle, aim = moment.battle, _best_aim(moment, shooter, target, weapon)
    label, name = weapon_label(battle, aim.weapon), name_of(battle, aim.target)
    marks = tuple(arc_and_sight_marks(battle, aim))
    if not aim.verdict or aim.attack is None:
        return Verdict(
            False, aim.verdict.rule, f"{label} has no shot at {name}. {aim.verdict.text}", marks=marks
        )
    text = f"{label} hits {name} on {at_least(aim.attack.hit_on)}, at {aim.verdict.text}"
    if aim.cover:
        text += f". Cover: {aim.cover}"
    return Verdict(True, aim.verdict.rule, text, marks=marks)


@GOALS.phrase("{place} is under the template of {who} at {who}")
def _is_under_the_template(moment: EggZoneMoment, bystander: Place, shooter: Place, target: Place) -> Verdict:
    battle, aim = moment.battle, _best_aim(moment, shooter, target)
    if not aim.verdict:
        raise NotApplicable(f"No shot at {target.name}. {aim.verdict.text}")
    hit = [caught for caught in area_attacks(battle, aim) if caught in _targets(moment, bystander)]
    text = f"The template {'touches' if hit else 'misses'} {bystander.name}"
    return Verdict(bool(hit), "12.4", text, marks=tuple(lines_of_fire(battle, [aim])))


@GOALS.phrase("{who} is open to reaction fire on the way to {place}")
def _draws_reaction_fire(moment: EggZoneMoment, mover: Place, goal: Place) -> Verdict:
    battle, model = moment.battle, moment.models_on_table(mover)[0]
    path = battle.at(model), moment.point(goal)
    reaction = ReactionFireDecision(
        battle, [Route(model, path, 0)], reacting_weapons(battle, moment.squad(mover))
    )
    risk = reaction.risk_preview()
    weapons = len({aim.weapon for aim in reaction.strongest_volley})
    text = f"{count_of(weapons, 'weapon') if weapons else 'No weapon'} can react to {mover.name} on this path"
    return Verdict(bool(weapons), "5.5", text, marks=(Stroke(path, Tone.OWN, is_arrow=True), *risk.marks))


@GOALS.phrase("{who} is under the crash of {who}")
def _is_under_the_crash(moment: EggZoneMoment, who: Place, aircraft: Place) -> Verdict:
    battle, falling = moment.battle, moment.bodies(aircraft)[0]
    radius = template_radius(battle.rules, battle.unit(falling.id).dp)
    is_under = any(body.id in who.models for body in battle.position.under_template(falling.at, radius))
    text = f"If {aircraft.name} crashes there, it {'falls on' if is_under else 'misses'} {who.name}"
    return Verdict(is_under, "5.6", text, marks=(Zone(shapely.Point(falling.at).buffer(radius), Tone.WARN),))


@GOALS.phrase("{who} can run from {place} through {place}")
def _can_run(moment: EggZoneMoment, who: Place, start: Place, attack: Place) -> Verdict:
    if not moment.battle.fast_mover_markers(squad := moment.squad(who)):
        raise NotApplicable(f"{who.name}: no marker to start from")
    run = AttackRunDecision(moment.battle, squad)
    routes = (Route(run.pieces[0], (moment.point(start), moment.point(attack)), 0),)
    verdict = run.check(Moves(routes, RUN))
    shown = run.preview(routes).marks if verdict else (Stroke(routes[0].path, Tone.BAD),)
    return Verdict(
        bool(verdict), "6.2", verdict.text or "The run may be flown", marks=(*run.guides(""), *shown)
    )


@GOALS.phrase("{place} is destroyed")
def _is_destroyed(moment: EggZoneMoment, target: Place) -> Verdict:
    battle = moment.battle
    if target.piece is None:
        left = sum(battle.models[model].dp for model in models_in(target) if battle.is_alive(model))
    else:
        left = (
            0 if target.piece in battle.state.destroyed_garrisons else garrisons.dp_left(battle, target.piece)
        )
    verdict = Verdict(
        not left, "3.4", f"{target.name}: {f'{left} DP left' if left else 'destroyed'}", left, 0
    )
    return verdict or with_reason_for_no_shot(moment, target, verdict)


@GOALS.phrase("{place} is damaged")
def _is_damaged(moment: EggZoneMoment, target: Place) -> Verdict:
    battle = moment.battle
    if target.piece is None:
        whole = sum(battle.unit(model).dp for model in models_in(target))
    else:
        whole = garrisons.starting_dp(battle.setup.table.pieces[target.piece], battle.rules)
    lost = whole - (_is_destroyed(moment, target).measured or 0)
    verdict = Verdict(lost > 0, "3.4", f"{target.name}: {lost:g} of {whole} DP lost")
    return verdict or with_reason_for_no_shot(moment, target, verdict)


def with_reason_for_no_shot(moment: EggZoneMoment, target: Place, verdict: Verdict) -> Verdict:
    """Explain a failed goal by what stops a shot, if the learner moved a squad and never fired.

    The explanation is for that squad's strongest weapon. In any other case the verdict is unchanged.
    """
    battle, answers = moment.battle, [given.answer for given in moment.answers if given.side == LEARNER]
    moved = [model_of(route) for answer in answers if isinstance(answer, Moves) for route in answer.routes]
    if not moved or moved[-1] not in battle.models or any(isinstance(answer, Shots) for answer in answers):
        return verdict
    weapons = battle.unit(moved[-1]).armament
    is_enemy = not any(battle.side_of(model) == LEARNER for model in models_in(target))
    with suppress(NotApplicable):
        if weapons and is_enemy:
            strongest = max(weapons, key=lambda weapon: weapon.energy).name
            shot = _can_shoot(moment, Place("", (moved[-1],)), target, strongest)
            return verdict if shot else replace(shot, measured=verdict.measured)
    return verdict


def _clearest_sightline(moment: EggZoneMoment, viewer: Place, target: Place) -> Sightline:
    requests = (SightRequest(body, moment.bodies(target)) for body in moment.bodies(viewer))
    lines = sightlines(moment.battle.position, *requests)
    return min(lines, key=lambda line: (not line.visible, bool(line.cover), line.hidden))


def _targets(moment: EggZoneMoment, target: Place) -> list[TargetId]:
    if target.piece is not None and target.piece in garrisons.all_garrisons(moment.battle):
        return [garrison_target(target.piece)]
    if not target.models:
        raise NotApplicable(f"{target.name}: nothing to shoot at")
    return list(moment.models_on_table(target))


def _best_aim(moment: EggZoneMoment, shooter: Place, target: Place, name: str | None = None) -> Aim:
    """Return the best legal shot at the target, or else the illegal one that came nearest."""
    battle = moment.battle
    tried = [
        _aim(battle, weapon, target_id)
        for weapon in weapons_of(battle, [body.id for body in moment.bodies(shooter)])
        if (name or "").casefold() in weapon_of(battle, weapon).name.casefold()
        for target_id in _targets(moment, target)
    ]
    if not tried:
        raise NotApplicable(f"{shooter.name}: no such weapon")
    return max(
        tried,
        key=lambda aim: (
            bool(aim.verdict),
            mean(damage_odds(aim)),
            bool(aim.sightline),
            bool(aim.verdict.measured),
        ),
    )


def _aim(battle: Battle, weapon: WeaponRef, target: TargetId) -> Aim:
    if body := battle.position.bodies.get(ModelId(target)):
        return next(aims(battle, weapon, [body]))
    return aim_into_garrison(battle, weapon, target)
