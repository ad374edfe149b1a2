"""Moving pieces by hand. Nothing here is refused: `breaches` says afterwards what is wrong."""

from collections.abc import Iterable
from dataclasses import replace

import shapely

from game.rehearsal.plan import Plan, can_fly
from game.rules.eggzone import doors, garrisons
from game.rules.eggzone.battle import Battle, for_side
from game.rules.eggzone.overlays.drops import riders, unloaded
from game.rules.eggzone.position import garrison_at
from game.rules.eggzone.turn import at_start_of
from game.rules.field_setup import carrying, reserves
from game.rules.field_setup.field import Field
from game.rules.field_setup.zones import COUNT
from game.table.measure import Point, step
from game.table.terrain import nearest_point

_RANK = 3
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
        routes = doors.spread_out(battle, squad, garrison).steer(model, at)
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
    for route in doors.man_the_walls(battle, squad, building).opening():
        battle = battle.with_model(route.piece, at=route.path[-1], facing=route.facing, hidden=False)
    return _changed(plan, battle, [squad])


def unload(plan: Plan, carrier: str) -> Plan:
    """At the end of its flight, if it has one."""
    battle = plan.now
    at = plan.waypoints[carrier][-1] if carrier in plan.waypoints else battle.at(carrier)
    after = unloaded(battle, carrier, at)
    models = [carrier, *(own for own in riders(battle, carrier) if after.is_on_table(own))]
    battle = battle.but(models=battle.models | {own: after.models[own] for own in models})
    return _changed(without_flight(plan, carrier), battle, battle.squads_of(models))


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


def start_turn(plan: Plan, turn: int) -> Plan:
    battle = at_start_of(plan.now, turn).but(last_activated=(None, None))
    if isinstance(battle, Field):
        battle = battle.but(last_rolled=0, markers=carrying.rested(battle).state.markers)
    return replace(plan, now=battle)


def swap_edges(plan: Plan) -> Plan:
    return replace(plan, now=plan.now.but(north=1 - (plan.now.state.north or 0)))


def toggle_zone(plan: Plan, side: int, number: int) -> Plan:
    """Any one to three zones could have been rolled, and a fourth takes the place of the oldest."""
    field = _field(plan)
    own = field.state.zones[side]
    kept = tuple(other for other in own if other != number) if number in own else (*own, number)[-COUNT:]
    first, second = zones = for_side(field.state.zones, side, kept or own)
    initiative = field.state.initiative if sum(first) == sum(second) else int(sum(second) < sum(first))
    return replace(plan, now=field.but(zones=zones, initiative=initiative))


def toggle_reserve(plan: Plan, squad: str) -> Plan:
    field = _field(plan)
    unit = next(unit for unit in field.units if squad in unit)
    if squad in field.state.reserves:
        return replace(plan, now=reserves.called_up(field, unit))
    for own in unit:
        plan = take_off(plan, own)
    return _changed(plan, plan.now.but(reserves=(*field.state.reserves, *unit)), [])


def choose_round(plan: Plan, side: int, turn: int) -> Plan:
    field = _field(plan)
    return replace(plan, now=field.but(chosen_rounds=for_side(field.state.chosen_rounds, side, turn)))


def tidied(battle: Battle) -> Battle:
    """In a field set-up, what is off the table is in reserve or due, and markers go with carriers."""
    if not isinstance(field := battle, Field):
        return battle
    units = [unit for side in (0, 1) for unit in field.units_of(side)]
    held = [
        unit
        for unit in units
        if unit[0] in field.state.reserves
        and not any(map(field.on_table, unit))
        and not any(map(field.markers, unit))
    ]
    due = [
        own
        for unit in units
        if unit not in held
        for own in field.leaders(unit)
        if not reserves.has_come(field, own)
    ]
    field = field.but(reserves=tuple(own for unit in held for own in unit), due=tuple(due))
    for i, marker in enumerate(field.state.markers):
        at = field.models[field.outermost(marker.carrier)].at if marker.carrier else None
        if at and not carrying.footing(field, field.outermost(marker.carrier or "")).intersects(
            shapely.Point(marker.grip)
        ):
            field = field.with_marker(i, at=at, grip=at)
    return field


def _field(plan: Plan) -> Field:
    assert isinstance(plan.now, Field)
    return plan.now


def _changed(plan: Plan, battle: Battle, squads: Iterable[str]) -> Plan:
    waypoints = {own: way for own, way in plan.waypoints.items() if can_fly(battle, own)}
    return replace(plan, now=tidied(battle), placed=plan.placed.union(squads), waypoints=waypoints)


def _formed(battle: Battle, lead: str, at: Point) -> dict[str, Point]:
    """As they stand, or else in ranks."""
    models, unit = battle.members(battle.models[lead].squad), battle.unit(lead)
    if all(battle.is_on_table(own) and battle.models[own].inside is None for own in models):
        (x, y), places = battle.at(lead), {own: battle.at(own) for own in models}
        return {own: (at[0] + place[0] - x, at[1] + place[1] - y) for own, place in places.items()}
    gap, ahead = (
        min(2 * unit.radius + _ELBOW_ROOM, max(unit.traits.link, 2 * unit.radius)),
        _inward(battle, lead),
    )
    files = {own: divmod(i, _RANK) for i, own in enumerate(dict.fromkeys([lead, *models]))}
    return {
        own: step(step(at, ahead + 90, (file + 1) // 2 * (-1) ** file * gap), ahead, -rank * gap)
        for own, (rank, file) in files.items()
    }


def _inward(battle: Battle, model: str) -> float:
    return 90 if battle.side_of(model) == battle.state.north else 270
