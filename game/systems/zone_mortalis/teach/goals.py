"""The sentences in which a Zone Mortalis lesson can state a goal, each checked by the rules' queries."""

from dataclasses import replace

import shapely

from game.engine.marks import Stroke, Tone, Zone, percent
from game.engine.scene import Hazard
from game.engine.verdict import Verdict
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.skirmish.teach.squads import SQUAD_GOALS, SquadMoment, is_wiped_out, models_of
from game.systems.zone_mortalis.rules.display.attacks import describe_expected_losses
from game.systems.zone_mortalis.rules.display.charging import charge_marks
from game.systems.zone_mortalis.rules.proposals.volleys import best_shots_at
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.queries.charging import (
    ChargeOdds,
    may_be_charged,
    may_charge,
    overwatch_of,
)
from game.systems.zone_mortalis.rules.queries.modifiers import aura_over
from game.systems.zone_mortalis.rules.queries.shooting import ShootingUnit
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget, Target, target_id
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import inches
from game.table.rooms import Rooms
from game.teach.goals import distance_marks
from game.teach.moment import ENEMY, LEARNER, CitedRules, NotApplicable
from game.teach.phrases import Place
from game.words import and_list, count_of, with_verb

GOALS = SQUAD_GOALS.copy()


class BoardingMoment(SquadMoment[Battle]):
    """The position that a lesson's goals are checked against, with look-ups for airlocks and sections."""

    cites = CitedRules(measuring="Z1.3", moving="Z4.1", sight="Z5.1", score="Z10.3")

    def airlock(self, place: Place) -> int:
        """Return the airlock that a lesson means. Raise `NotApplicable` if the place is not one."""
        if place.piece is None or place.piece not in self.battle.deck.plan.airlocks:
            raise NotApplicable(f"{place.name}: no airlock")
        return place.piece

    def target(self, place: Place) -> Target:
        """Return the unit or airlock that a lesson means, even once it is gone."""
        if place.models:
            return self.battle.soldiers[models_of(place)[0]].unit
        return AirlockTarget(self.airlock(place))

    def sections(self, place: Place) -> list[Rooms]:
        """Return the sections that a place is in. A unit is in all those that its models are in (Z3.1)."""
        points = map(self.battle.at, self.present_models(place)) if place.models else [self.point(place)]
        return sorted(set(map(self.battle.deck.section_at, points)))


@GOALS.phrase("{piece} is open")
def _is_open(moment: BoardingMoment, door: Place) -> Verdict:
    battle, airlock = moment.battle, moment.airlock(door)
    text = f"{door.name} is {airlocks.door(battle, airlock).position}"
    yours = {model: at for model, at in battle.places.items() if battle.soldiers[model].side == LEARNER}
    gap = min((airlocks.gap_to(battle, airlock, model) for model in yours), default=0)
    if airlock in battle.deck.closed and gap > airlocks.CONTACT_RANGE and not battle.turn.worked:
        text += f", and your nearest model is {inches(gap, airlocks.CONTACT_RANGE)} from it"
    return Verdict(airlock in battle.deck.opened, "Z3.3", text)


@GOALS.phrase("{place} is sealed off from {place}")
def _is_sealed_off(moment: BoardingMoment, first: Place, second: Place) -> Verdict:
    here, there = moment.sections(first), moment.sections(second)
    if shared := [rooms for rooms in here if rooms in there]:
        text = f"{first.name} and {second.name} share {hazards.section_name(shared[0])}"
        return Verdict(
            False, "Z3.1", text, marks=(Zone(moment.battle.deck.floor_of(shared[0]), Tone.BAD, filled=False),)
        )
    whereabouts = (
        with_verb(place.name, f"is in {and_list(map(hazards.section_name, rooms))}")
        for place, rooms in ((first, here), (second, there))
    )
    return Verdict(True, "Z3.1", ", and ".join(whereabouts))


@GOALS.phrase("{place} is in the fire")
def _is_burning(moment: BoardingMoment, place: Place) -> Verdict:
    return _is_in(moment, place, Hazard.FIRE)


@GOALS.phrase("{place} is in the void")
def _is_breached(moment: BoardingMoment, place: Place) -> Verdict:
    return _is_in(moment, place, Hazard.VOID)


@GOALS.phrase("{who} is engaged with {who}")
def _is_engaged(moment: BoardingMoment, who: Place, enemy: Place) -> Verdict:
    battle, (unit, target) = moment.battle, moment.opposing_units(who, enemy)
    gap = min(
        battle.gap(model, other) for model in battle.places_of(unit) for other in battle.places_of(target)
    )
    is_engaged = target in battle.engaged_with(unit)
    why = "engaged" if is_engaged else "and it takes 1″ or less, with no wall between, to engage"
    text = with_verb(who.name, f"is {inches(gap, ENGAGEMENT_RANGE)} from {enemy.name}, {why}")
    marks = distance_marks(moment.shape(who), moment.shape(enemy), ENGAGEMENT_RANGE)
    return Verdict(is_engaged, "Z1.3", text, gap, ENGAGEMENT_RANGE, marks)


@GOALS.phrase("{who} is in an aura")
def _is_in_aura(moment: BoardingMoment, who: Place) -> Verdict:
    battle = moment.battle
    leader = aura_over(battle, moment.unit(who))
    text = f"re-rolls 1s to hit, thanks to {battle.name(leader)}" if leader else "is out of every aura"
    reach = tuple(mark for token in moment.scene.tokens.values() for mark in token.marks)
    return Verdict(leader is not None, "Z5.8", with_verb(who.name, text), marks=reach)


@GOALS.phrase("{who} can shoot {place}")
def _can_shoot(moment: BoardingMoment, shooter: Place, target: Place) -> Verdict:
    unit, aim = (
        moment.opposing_units(shooter, target)
        if target.models
        else (moment.unit(shooter), moment.target(target))
    )
    return _shooting_verdict(ShootingUnit(moment.battle, unit), aim, "can shoot")


@GOALS.phrase("{who} can fire Overwatch at {who}")
def _can_react(moment: BoardingMoment, who: Place, charger: Place) -> Verdict:
    unit, enemy = moment.opposing_units(who, charger)
    return _shooting_verdict(overwatch_of(moment.battle, unit, enemy), enemy, "can fire Overwatch at")


@GOALS.phrase("{who} can charge {who}")
def _can_charge(moment: BoardingMoment, who: Place, target: Place) -> Verdict:
    battle, (unit, enemy) = moment.battle, moment.opposing_units(who, target)
    if not (verdict := may_charge(battle, unit) and may_be_charged(battle, unit, enemy)):
        return verdict
    odds = ChargeOdds(battle, unit, [enemy])
    text = with_verb(who.name, f"needs {odds.needed} on 2D6 to reach {target.name}: {percent(odds.chance)}")
    return Verdict(odds.chance > 0, "Z6.1", text, marks=charge_marks(odds))


@GOALS.phrase("{place} is attacked[ by {who}]")
def _is_attacked(moment: BoardingMoment, target: Place, attacker: Place | None) -> Verdict:
    is_attacked = any(shot.target == target_id(moment.target(target)) for shot in moment.shots(attacker))
    predicate = f"has {'' if is_attacked else 'not '}been attacked" + (
        f" by {attacker.name}" if attacker else ""
    )
    return Verdict(is_attacked, "Z5.1", with_verb(target.name, predicate))


@GOALS.phrase("{place} is destroyed")
def _is_destroyed(moment: BoardingMoment, target: Place) -> Verdict:
    battle = moment.battle
    if target.models:
        return is_wiped_out(moment, target)
    is_gone = moment.airlock(target) in battle.state.destroyed
    return Verdict(is_gone, "Z3.6", f"{target.name} {'is destroyed' if is_gone else 'still stands'}")


@GOALS.phrase("you would hold objective {number}")
def _holds(moment: BoardingMoment, number: float) -> Verdict:
    battle, sites = moment.battle, objectives.sites(moment.battle)
    if not 1 <= number <= len(sites):
        raise NotApplicable(f"There is no objective {number:g}")
    at = sites[int(number) - 1]
    models = objectives.model_counts(battle, at)
    text = (
        f"Within {inches(objectives.CLAIM_RANGE)} of objective {number:g} and in its section, "
        f"you have {count_of(models[LEARNER], 'model')} to the enemy's {models[ENEMY]}"
    )
    ground = shapely.Point(at).buffer(objectives.CLAIM_RANGE) & battle.deck.floor_of(
        battle.deck.section_at(at)
    )
    is_held = objectives.holder(battle, at) == LEARNER
    return Verdict(is_held, "Z10.2", text, marks=(Zone(ground, Tone.GOOD if is_held else Tone.BAD),))


def _is_in(moment: BoardingMoment, place: Place, hazard: Hazard) -> Verdict:
    sections = moment.sections(place)
    struck = [rooms for rooms in sections if moment.battle.hazard_in(rooms[0]) is hazard]
    whereabouts = with_verb(place.name, f"is in {hazards.section_name((struck or sections)[0])}")
    return Verdict(bool(struck), "Z8.7", f"{whereabouts}, {'in' if struck else 'clear of'} the {hazard}")


def _shooting_verdict(shooter: ShootingUnit, target: Target, verb: str) -> Verdict:
    """Return what a unit's best weapons would do to a target, or else why none can fire."""
    battle, name = shooter.battle, shooter.battle.name(shooter.unit)
    if not (shots := best_shots_at(shooter, target)):
        refusal = shooter.closest_refusal([shot for shot in shooter.every_shot() if shot.target == target])
        return replace(refusal, text=f"{name} cannot fire. {refusal.text}")
    lines = tuple(
        Stroke((battle.at(shot.model), at), Tone.OWN, width=1)
        for shot in shots
        if (at := shooter.aiming_point(shot.model, target))
    )
    text = f"{name} {verb} {shooter.name_of(target)}: {describe_expected_losses(shooter, shots, target)}"
    return Verdict(True, shooter.rule, text, marks=lines)
