"""Moving pieces by hand. Nothing here is refused: `breaches` says afterwards what is wrong."""

from collections.abc import Iterable
from dataclasses import replace

from game.systems.eggzone.field_setup import reserves
from game.systems.eggzone.rehearsal.field_edits import field_of, tidied
from game.systems.eggzone.rehearsal.plan import Plan, can_fly
from game.systems.eggzone.rules.decisions import infantry
from game.systems.eggzone.rules.overlays.drops import riders, unloaded
from game.systems.eggzone.rules.proposals.formation import in_ranks
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry import doors
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Path, Point, heading
from game.table.terrain import nearest_point

_ELBOW_ROOM = 0.4


def put(plan: Plan, model: str, at: Point) -> Plan:
    """A whole squad, with one model at a point. Infantry that are put on a garrison go into it."""
    battle, squad = plan.now, plan.now.models[model].squad
    at, unit = nearest_point(battle.terrain.outline, at), battle.unit(model)
    places, garrison = (
        _formed(battle, model, at),
        garrison_at(battle.terrain, at) if unit.is_infantry else None,
    )
    is_indoors = garrison is not None and garrisons.is_building(battle, garrison)
    if garrison is not None and is_indoors:
        places = dict.fromkeys(places, battle.terrain.middle(garrison))
    elif garrison is not None:
        routes = infantry.spread_out(battle, squad, garrison).steer(model, at)
        places = dict.fromkeys(places, at) | {route.piece: route.path[-1] for route in routes}
    for own, place in places.items():
        now = battle.models[own]
        if unit.traits.is_fast:
            battle = battle.with_model(own, marker=nearest_point(battle.terrain.outline.exterior, place))
            continue
        battle = battle.with_model(
            own,
            at=place,
            facing=now.facing if now.at else _inward(battle, own),
            flying=now.flying if now.at else unit.is_aircraft,
            aboard=None,
            in_holding=False,
            inside=garrison,
            hidden=is_indoors,
        )
    return _changed(plan, battle, [squad])


def nudge(plan: Plan, model: str, at: Point) -> Plan:
    """One model by itself, where that has a meaning."""
    battle, now = plan.now, plan.now.models[model]
    if now.at is None or now.hidden:
        return put(plan, model, at)
    ground = battle.terrain.outline if now.inside is None else battle.terrain.shapes[now.inside]
    ground = (
        doors.wall_line(battle, now.inside)
        if now.inside is not None and battle.body(model).at_wall
        else ground
    )
    return _changed(plan, battle.with_model(model, at=nearest_point(ground, at)), [now.squad])


def turn_by(plan: Plan, squad: str, degrees: float) -> Plan:
    battle = plan.now
    for model in battle.on_table(squad):
        battle = battle.with_model(model, facing=(battle.models[model].facing + degrees) % 360)
    return replace(plan, now=battle)


def set_flying(plan: Plan, squad: str, flying: bool) -> Plan:
    battle = plan.now
    for model in battle.on_table(squad):
        battle = battle.with_model(model, flying=flying)
    return _changed(plan, battle, [squad])


def man_the_walls(plan: Plan, squad: str) -> Plan:
    """Or back inside, if it is at them."""
    battle, building = plan.now, plan.now.garrison_of(squad)
    assert building is not None
    if not all(battle.models[own].hidden for own in battle.members(squad)):
        return put(plan, battle.members(squad)[0], battle.terrain.middle(building))
    for route in infantry.man_the_walls(battle, squad, building).opening():
        battle = battle.with_model(route.piece, at=route.path[-1], facing=route.facing, hidden=False)
    return _changed(plan, battle, [squad])


def unload(plan: Plan, carrier: str, at: Point) -> Plan:
    battle, after = plan.now, unloaded(plan.now, carrier, at)
    models = [carrier, *(own for own in riders(battle, carrier) if after.is_on_table(own))]
    battle = battle.replace(models=battle.models | {own: after.models[own] for own in models})
    return _changed(without_flight(plan, carrier), battle, battle.squads_of(models))


def fly_to(plan: Plan, aircraft: str, path: Path) -> Plan:
    battle = plan.now.with_model(aircraft, at=path[-1], facing=heading(path, 0), flying=True)
    return _changed(without_flight(plan, aircraft), battle, battle.squads_of([aircraft]))


def take_off(plan: Plan, squad: str) -> Plan:
    """Back into the transports that it started in, or else off the table."""
    battle, info = plan.now, plan.now.squads[squad]
    for model in battle.members(squad):
        carrier = info.aboard[info.models.index(model)] if info.aboard else ""
        is_gate = bool(carrier) and battle.unit(carrier).traits.is_gate
        battle = battle.with_model(
            model,
            at=None,
            marker=None,
            flying=False,
            inside=None,
            hidden=False,
            aboard=carrier if battle.is_alive(carrier) and not is_gate else None,
            in_holding=is_gate,
        )
    return _changed(plan, battle, [squad])


def without_flight(plan: Plan, aircraft: str) -> Plan:
    return replace(plan, waypoints={own: way for own, way in plan.waypoints.items() if own != aircraft})


def swap_edges(plan: Plan) -> Plan:
    return replace(plan, now=plan.now.replace(north=1 - (plan.now.state.north or 0)))


def toggle_reserve(plan: Plan, squad: str) -> Plan:
    field = field_of(plan)
    unit = next(unit for unit in field.units if squad in unit)
    if squad in field.state.reserves:
        return replace(plan, now=reserves.called_up(field, unit))
    for own in unit:
        plan = take_off(plan, own)
    return _changed(plan, plan.now.replace(reserves=(*field.state.reserves, *unit)), [])


def _changed(plan: Plan, battle: Battle, squads: Iterable[str]) -> Plan:
    waypoints = {own: way for own, way in plan.waypoints.items() if can_fly(battle, own)}
    return replace(plan, now=tidied(battle), placed=plan.placed.union(squads), waypoints=waypoints)


def _formed(battle: Battle, lead: str, at: Point) -> dict[str, Point]:
    """As they stand, or else in ranks."""
    models, unit = battle.members(battle.models[lead].squad), battle.unit(lead)
    if all(battle.is_on_table(own) and battle.models[own].inside is None for own in models):
        (x, y), places = battle.at(lead), {own: battle.at(own) for own in models}
        return {own: (at[0] + place[0] - x, at[1] + place[1] - y) for own, place in places.items()}
    gap = min(2 * unit.radius + _ELBOW_ROOM, max(unit.traits.link, 2 * unit.radius))
    return in_ranks([lead, *models], at, _inward(battle, lead), gap)


def _inward(battle: Battle, model: str) -> float:
    return 90 if battle.side_of(model) == battle.state.north else 270
