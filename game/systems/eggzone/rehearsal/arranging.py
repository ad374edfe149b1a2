"""Moving pieces by hand. Nothing here is refused: `breaches` says afterwards what is wrong."""

from collections.abc import Iterable
from dataclasses import replace

from game.systems.eggzone.field_setup import reserves
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.rehearsal.field_edits import field_of, with_field_updated
from game.systems.eggzone.rehearsal.plan import Plan, can_fly
from game.systems.eggzone.rules.decisions import infantry
from game.systems.eggzone.rules.overlays.drops import after_unloading, passengers_of
from game.systems.eggzone.rules.proposals.movement.formation import places_in_ranks
from game.systems.eggzone.rules.queries import garrisons, spare_room
from game.systems.eggzone.rules.queries.infantry import entering
from game.systems.eggzone.rules.queries.movement.coherency import coherency_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, ends_by_model, model_of
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Path, Point, heading
from game.table.terrain import nearest_point

_BASE_GAP = 0.4  # inches between the bases of a squad that is set down in ranks


def place_squad(plan: Plan, model: ModelId, at: Point) -> Plan:
    """Place a whole squad, with one of its models at a point. Infantry put on a garrison go into it."""
    battle, squad = plan.now, plan.now.models[model].squad
    at, unit = nearest_point(battle.terrain.outline, at), battle.unit(model)
    places = _formation_at(battle, model, at)
    garrison = garrison_at(battle.terrain, at) if unit.is_infantry else None
    is_indoors = garrison is not None and garrisons.is_building(battle, garrison)
    if garrison is not None and is_indoors:
        places = dict.fromkeys(places, battle.terrain.middle(garrison))
    elif garrison is not None:
        routes = infantry.area_placement(battle, squad, garrison).steer(model, at)
        places = dict.fromkeys(places, at) | ends_by_model(routes)
    for member, place in places.items():
        now = battle.models[member]
        if unit.traits.is_fast:
            battle = battle.with_model(member, marker=nearest_point(battle.terrain.outline.exterior, place))
            continue
        battle = battle.with_model(
            member,
            at=place,
            facing=now.facing if now.at else _inward_facing(battle, member),
            flying=now.flying if now.at else unit.is_aircraft,
            aboard=None,
            in_holding=False,
            inside=garrison,
            away_from_wall=is_indoors,
        )
    return _with_squads_placed(plan, battle, [squad])


def move_model(plan: Plan, model: ModelId, at: Point) -> Plan:
    """Move one model by itself. If it is off the table or hidden in a building, place its whole squad."""
    battle, now = plan.now, plan.now.models[model]
    if now.at is None or now.away_from_wall:
        return place_squad(plan, model, at)
    ground = battle.terrain.outline if now.inside is None else battle.terrain.shapes[now.inside]
    if now.inside is not None and battle.body(model).at_wall:
        ground = entering.wall_line(battle, now.inside)
    return _with_squads_placed(plan, battle.with_model(model, at=nearest_point(ground, at)), [now.squad])


def rotate_squad(plan: Plan, squad: SquadId, degrees: float) -> Plan:
    battle = plan.now
    for model in battle.on_table(squad):
        battle = battle.with_model(model, facing=(battle.models[model].facing + degrees) % 360)
    return replace(plan, now=battle)


def set_flying(plan: Plan, squad: SquadId, flying: bool) -> Plan:
    battle = plan.now
    for model in battle.on_table(squad):
        battle = battle.with_model(model, flying=flying)
    return _with_squads_placed(plan, battle, [squad])


def man_the_walls(plan: Plan, squad: SquadId) -> Plan:
    """Put a squad at the walls of its building, or back inside if it is at them."""
    battle, building = plan.now, plan.now.garrison_of(squad)
    assert building is not None
    if not all(battle.models[model].away_from_wall for model in battle.members(squad)):
        return place_squad(plan, battle.members(squad)[0], battle.terrain.middle(building))
    for route in infantry.wall_placement(battle, squad, building).opening():
        battle = battle.with_model(
            model_of(route), at=route.path[-1], facing=route.facing, away_from_wall=False
        )
    return _with_squads_placed(plan, battle, [squad])


def unload(plan: Plan, carrier: ModelId, at: Point) -> Plan:
    """Put a transport at a point, with its passengers out around it."""
    battle, after = plan.now, after_unloading(plan.now, carrier, at)
    models = [carrier, *(model for model in passengers_of(battle, carrier) if after.is_on_table(model))]
    battle = battle.replace(models=battle.models | {model: after.models[model] for model in models})
    return _with_squads_placed(without_flight(plan, carrier), battle, battle.squads_of(models))


def fly_to(plan: Plan, aircraft: ModelId, path: Path) -> Plan:
    """Put an aircraft in the air at the end of a path, facing along it, and drop its planned flight."""
    battle = plan.now.with_model(aircraft, at=path[-1], facing=heading(path, 0), flying=True)
    return _with_squads_placed(without_flight(plan, aircraft), battle, battle.squads_of([aircraft]))


def remove_from_table(plan: Plan, squad: SquadId) -> Plan:
    """Put a squad back into its transports, or into spare room on turn 1 (2.1), or else off the table."""
    battle, info = plan.now, plan.now.squads[squad]
    for model in battle.members(squad):
        carrier = info.aboard[info.models.index(model)] if info.aboard else None
        is_gate = carrier is not None and battle.unit(carrier).traits.is_gate
        battle = battle.with_model(
            model,
            at=None,
            marker=None,
            flying=False,
            inside=None,
            away_from_wall=False,
            aboard=carrier if carrier and battle.is_alive(carrier) and not is_gate else None,
            in_holding=is_gate,
        )
    if not isinstance(battle, FieldPosition):  # there it may yet be put in reserve, which 2.1 does not bind
        battle = spare_room.with_spare_room_taken(battle, [squad])
    return _with_squads_placed(plan, battle, [squad])


def without_flight(plan: Plan, aircraft: ModelId) -> Plan:
    return replace(plan, waypoints={other: way for other, way in plan.waypoints.items() if other != aircraft})


def swap_edges(plan: Plan) -> Plan:
    return replace(plan, now=plan.now.replace(north=1 - (plan.now.state.north or 0)))


def toggle_reserve(plan: Plan, squad: SquadId) -> Plan:
    """Put a squad's whole unit into reserve, or call it up if it is there."""
    field = field_of(plan)
    unit = next(unit for unit in field.units if squad in unit)
    if squad in field.state.reserves:
        return replace(plan, now=reserves.with_unit_due(field, unit))
    for member in unit:
        plan = remove_from_table(plan, member)
    return _with_squads_placed(plan, field_of(plan).replace(reserves=(*field.state.reserves, *unit)), [])


def _with_squads_placed(plan: Plan, battle: Battle, squads: Iterable[SquadId]) -> Plan:
    waypoints = {aircraft: way for aircraft, way in plan.waypoints.items() if can_fly(battle, aircraft)}
    return replace(
        plan, now=with_field_updated(battle), placed=plan.placed.union(squads), waypoints=waypoints
    )


def _formation_at(battle: Battle, lead: ModelId, at: Point) -> dict[ModelId, Point]:
    """Return places for a squad with `lead` at a point: in its present formation, or else in ranks."""
    models, unit = battle.members(battle.models[lead].squad), battle.unit(lead)
    if all(battle.is_on_table(model) and battle.models[model].inside is None for model in models):
        (x, y), places = battle.at(lead), {model: battle.at(model) for model in models}
        return {model: (at[0] + place[0] - x, at[1] + place[1] - y) for model, place in places.items()}
    gap = min(2 * unit.radius + _BASE_GAP, coherency_of(battle, battle.models[lead].squad))
    return places_in_ranks([lead, *models], at, _inward_facing(battle, lead), gap)


def _inward_facing(battle: Battle, model: ModelId) -> float:
    return 90 if battle.side_of(model) == battle.state.north else 270
