"""Goals about objectives, focal points and the score."""

import shapely

from game.engine.marks import Ring, Tone, Zone
from game.engine.verdict import Verdict
from game.systems.eggzone.field_setup import areas, markers, scoring
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.field_setup.state import MissionKind, Stage
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import focal_points, objectives, searching
from game.systems.eggzone.rules.queries.missions.measuring import marker_shape, model_shape
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.systems.eggzone.teach.goals.phrasebook import GOALS
from game.systems.eggzone.teach.moment import EggZoneMoment
from game.table.measure import Point, inches
from game.teach.goals import distance_marks
from game.teach.moment import ENEMY, LEARNER, NotApplicable
from game.teach.phrases import Place


@GOALS.phrase("{who} is carrying an objective")
def _carries(moment: EggZoneMoment, who: Place) -> Verdict:
    battle = moment.battle
    if held := battle.objectives_carried_by(moment.living_models(who)):
        return Verdict(True, "9.2.3", f"{who.name}: carrying {objectives.objective_name(held[0])}")
    loose = [
        objective.at
        for objective in battle.state.objectives
        if objective.status in (ObjectiveStatus.HIDDEN, ObjectiveStatus.LYING)
    ]
    carriers = (objective.carrier for objective in battle.state.objectives if objective.carrier)
    loose += map(battle.at, filter(battle.is_on_table, carriers))
    if not loose:
        return Verdict(False, "9.2.3", f"{who.name}: no objective")
    here, there = moment.shape(who), shapely.MultiPoint(loose)
    if here.intersects(there):
        return Verdict(False, "9.2", f"{who.name}: the objective in there has not been found")
    text = f"{who.name}: no objective, and the nearest is {inches(here.distance(there))} away"
    return Verdict(False, "9.2.3", text, marks=distance_marks(here, there))


@GOALS.phrase("an objective is taken off the table")
def _is_extracted(moment: EggZoneMoment) -> Verdict:
    battle = moment.battle
    if any(objective.status is ObjectiveStatus.EXTRACTED for objective in battle.state.objectives):
        return Verdict(True, "2.3", "The objective is off the table")
    holders = [
        battle.outermost_carrier(objective.carrier)
        for objective in battle.state.objectives
        if objective.carrier
    ]
    if not (holder := next(filter(battle.is_on_table, holders), None)):
        return Verdict(False, "2.3", "Nobody carries an objective")
    here = battle.origin(holder)
    edge = shapely.Point(battle.nearest_entry(battle.side_of(holder), battle.at(holder)))
    text = f"The objective is with {battle.name(holder)}, {inches(here.distance(edge))} from its table edge"
    return Verdict(False, "2.3", text, marks=distance_marks(here, edge))


@GOALS.phrase("{who} can search")
def _can_search(moment: EggZoneMoment, who: Place) -> Verdict:
    battle, squad = moment.battle, moment.squad(who)
    if not battle.state.objectives:
        raise NotApplicable("There is no objective")
    site = garrisons.site_of(battle, battle.state.objectives[0].at)
    if not searching.can_search(battle, squad, 0):
        return Verdict(
            False,
            "9.2.2",
            f"{who.name} may not search from there",
            marks=distance_marks(moment.shape(who), site),
        )
    modifiers = [
        f"{modifier.label} {modifier.value:+}" for modifier in searching.search_modifiers(battle, squad, 0)
    ]
    text = ". ".join([f"{who.name} may search", *modifiers])
    return Verdict(True, "9.2", text, marks=() if site.area else distance_marks(moment.shape(who), site))


@GOALS.phrase("{who} can pass the objective to {who}")
def _can_pass(moment: EggZoneMoment, who: Place, friend: Place) -> Verdict:
    can = bool({*objectives.receivers(moment.battle, moment.squad(who))} & {*friend.models})
    text = f"{friend.name}: {'near enough' if can else 'too far away'} to be handed the objective"
    return Verdict(
        can,
        "9.2.3",
        text,
        marks=distance_marks(
            moment.shape(friend), moment.shape(who), objectives.pass_range(moment.battle, moment.squad(who))
        ),
    )


@GOALS.phrase("you would hold focal point {number}")
def _would_hold(moment: EggZoneMoment, number: float) -> Verdict:
    battle, (index, point) = moment.battle, _focal_point(moment.battle, number)
    owner, rule = focal_points.loyalty_after(battle, point, battle.state.loyalty[index])
    site, claim_range = marker_shape(battle, point), battle.rules.claim_range
    fate = "neutral" if owner is None else f"{battle.side_name(owner)}'s"
    text = f"At the end of the turn, {focal_points.point_name(index).lower()} would be {fate}"
    gaps = []
    for side in (LEARNER, ENEMY):
        if grounded := [model for model in battle.models_on_table(side) if not battle.models[model].flying]:
            gap, nearest = min((model_shape(battle, model).distance(site), model) for model in grounded)
            gaps.append(f"{battle.name(nearest)} is {inches(gap, claim_range)} from it")
    reach = Zone(site.buffer(claim_range), Tone.OWN, filled=False)
    if gaps:
        text += ": " + ", and ".join(gaps)
    return Verdict(owner == LEARNER, rule, text, marks=(reach,))


@GOALS.phrase("you have air cover")
def _has_air_cover(moment: EggZoneMoment) -> Verdict:
    battle = moment.battle
    yours, theirs = focal_points.points_under_air_cover(battle)
    rings = tuple(Ring(at, battle.rules.air_cover_range, Tone.OWN, dashed=True) for at in battle.focal_points)
    text = f"Focal points dominated from the air: {yours} to the enemy's {theirs}"
    return Verdict(yours > theirs, "9.4.7", text, marks=rings)


@GOALS.phrase("you have {number} intel")
def _has_intel(moment: EggZoneMoment, wanted: float) -> Verdict:
    intel = moment.battle.state.intel[LEARNER]
    return Verdict(intel >= wanted, "9.3.1", f"You have {intel} intel", intel, wanted)


@GOALS.phrase("you are winning your mission")
def _leads(moment: EggZoneMoment) -> Verdict:
    field = _field(moment)
    if not field.state.missions:
        raise NotApplicable("The missions have not been rolled")
    mission = field.state.missions[LEARNER]
    standing = scoring.standing(field, mission)
    yours, theirs = standing.figures
    text = f"{mission.goal.capitalize()}, {standing.measure}: {yours} to the enemy's {theirs}"
    claims = [
        field.state.markers[number - 1].at
        for number in mission.markers
        if mission.goal is MissionKind.ARTIFACT
    ]
    rings = tuple(Ring(at, field.rules.artifact_range, Tone.OWN, dashed=True) for at in claims)
    return Verdict(standing.is_met[LEARNER], mission.goal.rule, text, marks=rings)


@GOALS.phrase("a marker can go at {place}")
def _can_be_marked(moment: EggZoneMoment, place: Place) -> Verdict:
    field = _field(moment)
    others = {number: marker.at for number, marker in enumerate(field.state.markers, 1)}
    verdict = markers.check_marker_place(field, moment.point(place), others)
    ground = Zone(markers.MarkerDecision(field).legal_ground, Tone.GOOD)
    return Verdict(
        bool(verdict), "F2.4", verdict.text or "A marker may go there", marks=(ground, *verdict.marks)
    )


@GOALS.phrase("{who} is in your zones")
def _is_deployed(moment: EggZoneMoment, who: Place) -> Verdict:
    field, body = _field(moment), moment.bodies(who)[0]
    if not field.state.zones[LEARNER]:
        raise NotApplicable("The zones have not been chosen")
    is_in = areas.legal_centres(field, LEARNER, body.radius).covers(shapely.Point(body.at))
    text = f"The base of {body.name} is {'wholly' if is_in else 'not wholly'} in your zones"
    return Verdict(is_in, "F6.2", text, marks=(Zone(areas.deployment_area(field, LEARNER), Tone.OWN),))


@GOALS.phrase("the set-up is past its {words}")
def _is_past(moment: EggZoneMoment, words: str) -> Verdict:
    stage = _field(moment).state.stage
    done = list(Stage)[: list(Stage).index(stage)]
    return Verdict(words.lower() in done, "F1.1", f"The set-up is at its {stage} stage")


def _focal_point(battle: Battle, number: float) -> tuple[int, Point]:
    if not 1 <= number <= len(battle.focal_points):
        raise NotApplicable(f"There is no focal point {number:g}")
    return int(number) - 1, battle.focal_points[int(number) - 1]


def _field(moment: EggZoneMoment) -> FieldPosition:
    if not isinstance(moment.battle, FieldPosition):
        raise NotApplicable("This position has no field set-up")
    return moment.battle
