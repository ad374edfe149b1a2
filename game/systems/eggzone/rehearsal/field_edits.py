"""Changing by hand what a field set-up would have rolled or chosen: zones, missions and markers."""

from dataclasses import replace

import shapely

from game.engine.sides import for_side
from game.systems.eggzone.field_setup import carrying, reserves
from game.systems.eggzone.field_setup.field import FieldPosition, as_field
from game.systems.eggzone.field_setup.missions import assassination_targets, marker_dice
from game.systems.eggzone.field_setup.state import Mission, MissionKind
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import Point


def field_of(plan: Plan) -> FieldPosition:
    """Return the position of a plan that is known to use the field set-up."""
    return as_field(plan.now)


def toggle_zone(plan: Plan, side: int, number: int) -> Plan:
    """Add a deployment zone to a side's, or take it away.

    The last cannot be taken away, and one more than the rules allow replaces the oldest.
    """
    field = field_of(plan)
    before = field.state.zones[side]
    if number in before:
        after = tuple(other for other in before if other != number) or before
    else:
        after = (*before, number)[-field.rules.zones_each :]
    first, second = zones = for_side(field.state.zones, side, after)
    initiative = field.state.initiative
    if sum(first) != sum(second):
        initiative = 0 if sum(first) < sum(second) else 1
    return replace(plan, now=field.replace(zones=zones, initiative=initiative))


def set_goal(plan: Plan, index: int, goal: MissionKind) -> Plan:
    """Change a mission's goal, giving it the first markers and targets that it could have."""
    field = field_of(plan)
    mission = Mission(goal, field.state.missions[index].side)
    first, second = (
        next(iter(assassination_targets(field, 1 - side)), None)
        if goal is MissionKind.ASSASSINATE and side in mission.sides
        else None
        for side in (0, 1)
    )
    numbers = tuple(range(1, marker_dice(field.rules, goal) + 1))
    return _with_mission(plan, index, Mission(goal, mission.side, numbers, (first, second)))


def turn_die(plan: Plan, index: int, die: int) -> Plan:
    """Turn one of a mission's marker dice to its next face."""
    mission = field_of(plan).state.missions[index]
    faces = tuple(face % 6 + 1 if i == die else face for i, face in enumerate(mission.markers))
    return _with_mission(plan, index, Mission(mission.goal, mission.side, faces))


def move_marker(plan: Plan, index: int, at: Point) -> Plan:
    """Put a marker at a point, taking it from any model that carries it."""
    return replace(plan, now=field_of(plan).with_marker(index, at=at, carrier=None))


def choose_round(plan: Plan, side: int, turn: int) -> Plan:
    """Set the round in which a side's commander helps its reserve rolls."""
    field = field_of(plan)
    return replace(plan, now=field.replace(chosen_rounds=for_side(field.state.chosen_rounds, side, turn)))


def with_field_updated(battle: Battle) -> Battle:
    """Bring a field set-up's reserves and markers into line with where the models have been put.

    A unit that is off the table is in reserve or due, and a marker goes with its carrier. A battle with no
    field set-up is returned as it is.
    """
    if not isinstance(field := battle, FieldPosition):
        return battle
    units = [unit for side in (0, 1) for unit in field.units_of(side)]
    held = [
        unit
        for unit in units
        if unit[0] in field.state.reserves
        and not any(map(field.on_table, unit))
        and not any(map(field.fast_mover_markers, unit))
    ]
    leaders = (squad for unit in units if unit not in held for squad in field.outermost_squads(unit))
    due = tuple(squad for squad in leaders if not reserves.has_arrived(field, squad))
    field = field.replace(reserves=tuple(squad for unit in held for squad in unit), due=due)
    for i, marker in enumerate(field.state.markers):
        if marker.carrier:
            holder = field.outermost_carrier(marker.carrier)
            at = field.models[holder].at
            if at and not carrying.contact_shape(field, holder).intersects(shapely.Point(marker.grip)):
                field = field.with_marker(i, at=at, grip=at)
    return field


def _with_mission(plan: Plan, index: int, mission: Mission) -> Plan:
    field = field_of(plan)
    field = field.replace(
        missions=tuple(mission if i == index else other for i, other in enumerate(field.state.missions))
    )
    for i in set(range(len(field.state.markers))) - {*carrying.movable_markers(field)}:
        field = field.with_marker(i, carrier=None)
    return replace(
        plan,
        now=field.replace(guarded=tuple(model for model in field.state.guarded if model in field.targets)),
    )
