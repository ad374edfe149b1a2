"""Goals about where models stand, and where they could get to."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Route
from game.engine.events import Removed
from game.engine.marks import Mark, Ring, Stroke, Tone, Zone
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.queries import commanders, garrisons, landing, transports
from game.systems.eggzone.rules.queries.infantry import entering
from game.systems.eggzone.rules.queries.movement import coherency
from game.systems.eggzone.rules.queries.movement.endings import Ending, Land, LeaveTable, PlainMove, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.steps.movement import move_decision
from game.systems.eggzone.teach.goals.phrasebook import GOALS
from game.systems.eggzone.teach.moment import EggZoneMoment, models_in
from game.table.measure import distance, inches, within
from game.teach.goals import distance_marks
from game.teach.moment import LEARNER, NotApplicable
from game.teach.phrases import Place
from game.words import count_of

_ARRIVED = 0.05  # inches from a place, within which a model has got there


@GOALS.phrase("{who} is on the table")
def _is_present(moment: EggZoneMoment, who: Place) -> Verdict:
    present = sum(map(moment.battle.is_on_table, models_in(who)))
    return Verdict(
        present == len(who.models), "2.1", f"{who.name}: {present} of {len(who.models)} on the table"
    )


@GOALS.phrase("{who} is coherent")
def _is_coherent(moment: EggZoneMoment, who: Place) -> Verdict:
    battle, squad = moment.battle, moment.squad(who)
    places = {model: battle.at(model) for model in moment.models_on_table(who)}
    link = coherency.coherency_of(battle, squad)
    kept = coherency.surviving_groups(battle, squad, places)[0]
    for effect in (event.effect for event in moment.events if event.rule == "1.8"):
        if isinstance(effect, Removed) and effect.at and effect.pieces[0] in who.models:
            places[ModelId(effect.pieces[0])] = effect.at  # where it was lost
    ends = list(places.values())
    links: list[Mark] = [
        Stroke((a, b), Tone.GOOD, width=2.5)
        for a in ends
        for b in ends
        if a < b and within(distance(a, b), link)
    ]
    if not (lost := [model for model in places if model not in kept]):
        return Verdict(True, "1.8", f"One chain of {inches(link)} links joins them all", marks=tuple(links))
    rest, stray = shapely.MultiPoint([places[model] for model in kept]), shapely.Point(places[lost[0]])
    gap = inches(rest.distance(stray), link)
    links += [Ring(places[model], battle.unit(model).radius + 0.2, Tone.BAD) for model in lost]
    text = f"{battle.name(lost[0])} is {gap} from the rest, over {inches(link)}, so it is lost"
    return Verdict(False, "1.8", text, marks=(*links, *distance_marks(stray, rest, link)))


@GOALS.phrase("{who} is aboard {who}")
def _is_aboard(moment: EggZoneMoment, who: Place, carrier: Place) -> Verdict:
    battle, models = moment.battle, moment.living_models(who)
    if all(
        battle.models[model].aboard in carrier.models or battle.models[model].in_holding for model in models
    ):
        return Verdict(True, "4.4.1", f"{who.name}: aboard {carrier.name}")
    if not any(map(battle.is_on_table, models)):
        return Verdict(False, "4.4.1", f"{who.name}: not aboard {carrier.name}")
    here, there = moment.shape(who), moment.shape(carrier)
    text = f"{who.name}: outside, {inches(here.distance(there))} from {carrier.name}"
    return Verdict(False, "4.4.3", text, marks=distance_marks(here, there))


@GOALS.phrase("{who} is inside {piece}")
def _is_inside(moment: EggZoneMoment, who: Place, garrison: Place) -> Verdict:
    there = moment.shape(garrison)
    if moment.battle.garrison_of(moment.squad(who)) == garrison.piece:
        return Verdict(True, "7.2", f"{who.name}: inside {garrison.name}")
    reach, last = moment.battle.rules.garrison_entry_range, _furthest_from(moment, who, there)
    gap = last.distance(there)
    why = "near enough, but did not enter"
    if not within(gap, reach):
        why = f"and entering takes every base within {inches(reach)}"
    elif moment.squad(who) in moment.battle.state.disembarked:
        why += ". Out of a transport or a garrison, they go straight in or not at all"
    text = f"{who.name}: {inches(gap, reach)} from {garrison.name}, {why}"
    return Verdict(False, "7.2", text, marks=distance_marks(last, there, reach))


def _furthest_from(moment: EggZoneMoment, who: Place, shape: Shape) -> Shape:
    """Return the place of the model that is furthest from a shape, since every one must be in range."""
    battle = moment.battle
    places = [battle.origin(model) for model in models_in(who) if battle.is_on_table(model)]
    return max(places, key=shape.distance) if places else moment.shape(who)


@GOALS.phrase("you garrison {piece}")
def _is_garrisoned(moment: EggZoneMoment, garrison: Place) -> Verdict:
    squads = len(garrisons.squads_in(moment.battle, garrison.piece or 0, LEARNER))
    return Verdict(squads > 0, "7.2", f"You have {count_of(squads, 'squad')} in {garrison.name}")


@GOALS.phrase("{who} is landed")
def _is_landed(moment: EggZoneMoment, who: Place) -> Verdict:
    body = moment.bodies(who)[0]
    height = inches(moment.battle.position.altitude(body))
    return Verdict(
        not body.flying, "5.2", f"{who.name}: " + (f"flying, {height} up" if body.flying else "landed")
    )


@GOALS.phrase("{who} is in a sphere")
def _is_in_a_sphere(moment: EggZoneMoment, who: Place) -> Verdict:
    battle = moment.battle
    here = shapely.union_all(list(map(battle.origin, moment.models_on_table(who))))
    friends = [
        model for model in battle.living_models(battle.side_of(models_in(who)[0])) if model not in who.models
    ]
    if not (spheres := commanders.spheres(battle, friends)):
        raise NotApplicable("There is no commander or scout on the table")
    origin, reach = min(spheres, key=lambda sphere: sphere[0].distance(here) - sphere[1])
    is_in, gap = commanders.is_in_spheres(spheres, here), inches(origin.distance(here), reach)
    text = f"{who.name}: {gap} away, so {'inside' if is_in else 'outside'} the sphere of {reach}″"
    marks = (
        *(Zone(centre.buffer(radius), Tone.OWN) for centre, radius in spheres),
        *distance_marks(here, origin),
    )
    return Verdict(is_in, "11.1", text, marks=marks)


@GOALS.phrase("{who} can land")
def _can_land(moment: EggZoneMoment, who: Place) -> Verdict:
    position, body = moment.battle.position, moment.bodies(who)[0]
    unit = moment.battle.unit(body.id)
    verdict = landing.can_land(position, body.at, unit, body.side, [body.id])
    template = Zone(
        shapely.Point(body.at).buffer(landing.template_radius(position.rules, unit.dp)),
        Tone.GOOD if verdict else Tone.BAD,
    )
    hot = Zone(landing.hot_zones(position, body.side), Tone.BAD, hatched=True)
    return replace(verdict, marks=(hot, *verdict.marks, template))


@GOALS.phrase("{who} can embark in {who}")
def _can_embark(moment: EggZoneMoment, who: Place, transport: Place) -> Verdict:
    battle, carrier = moment.battle, moment.models_on_table(transport)[0]
    reach = transports.embark_reach(battle, carrier, moment.models_on_table(who)[0])
    verdict, there = transports.can_embark(battle, moment.squad(who), carrier), moment.shape(transport)
    text = f"{who.name} may get into {transport.name}" if verdict else verdict.text
    return Verdict(
        bool(verdict),
        verdict.rule or "4.4.3",
        text,
        marks=distance_marks(_furthest_from(moment, who, there), there, reach),
    )


@GOALS.phrase("{who} can enter {piece}")
def _can_enter(moment: EggZoneMoment, who: Place, garrison: Place) -> Verdict:
    battle, squad, there = moment.battle, moment.squad(who), moment.shape(garrison)
    if garrison.piece not in garrisons.all_garrisons(battle) or garrison.piece is None:
        raise NotApplicable(f"{garrison.name}: no garrison")
    is_indoors = battle.garrison_of(squad) is not None
    verdict = (entering.can_enter_from_garrison if is_indoors else entering.can_enter)(
        battle, squad, garrison.piece
    )
    text = f"{who.name} may enter {garrison.name}" if verdict else verdict.text
    reach = None if is_indoors else battle.rules.garrison_entry_range
    marks = distance_marks(_furthest_from(moment, who, there), there, reach)
    return Verdict(bool(verdict), verdict.rule or ("7.4.2" if is_indoors else "7.2"), text, marks=marks)


@GOALS.phrase("{who} can move to {place}")
def _can_move(moment: EggZoneMoment, who: Place, goal: Place) -> Verdict:
    return _can_travel(moment, who, goal, PlainMove())


@GOALS.phrase("{who} can land at {place}")
def _can_land_at(moment: EggZoneMoment, who: Place, goal: Place) -> Verdict:
    return _can_travel(moment, who, goal, Land())


@GOALS.phrase("{who} can leave the table")
def _can_leave(moment: EggZoneMoment, who: Place) -> Verdict:
    battle, model = moment.battle, moment.models_on_table(who)[0]
    if not Leg(battle, moment.squad(who), moment.models_on_table(who)).may_leave_table:
        raise NotApplicable(f"{who.name}: no objective to leave with")
    edge = battle.nearest_entry(battle.side_of(model), battle.at(model))
    return _can_travel(moment, who, Place("its edge", point=edge), LeaveTable())


def _can_travel(moment: EggZoneMoment, who: Place, place: Place, ending: Ending) -> Verdict:
    """Judge a move by the path that a drag would find. If that fails, say what bars a straight line."""
    battle, squad, goal = moment.battle, moment.squad(who), moment.point(place)
    if any(battle.models[model].aboard or battle.models[model].in_holding for model in battle.members(squad)):
        raise NotApplicable(f"{who.name}: still a passenger")
    leg = Leg(battle, squad, battle.members(squad))
    decision, lead = move_decision(leg, []), leg.movers[0]
    routes = decision.steer(lead, goal)
    end = next((route.path for route in routes if route.piece == lead), None)
    if end is None:
        raise NotApplicable(f"{who.name}: no way to go")
    marks, short = (*decision.guides(lead), *decision.preview(routes).marks), distance(end[-1], goal)
    if within(short, _ARRIVED) and (verdict := leg.check(as_moves(routes, ending))):
        return Verdict(True, "2.2", f"{who.name} can get there", marks=marks)
    straight = tuple(Route(route.piece, (route.path[0], goal), route.facing) for route in routes)
    verdict = leg.check(as_moves(straight, ending))
    text = f"{who.name} can get there" if verdict else f"{who.name} cannot get there. {verdict.text}"
    return Verdict(bool(verdict), verdict.rule or "2.2", text, marks=marks)
