"""Changing by hand what a field set-up would have rolled or chosen: zones, missions and markers."""

from dataclasses import replace

import shapely

from game.engine.sides import for_side
from game.systems.eggzone.field_setup import carrying, reserves
from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.field_setup.missions import MARKER_DICE, suspects
from game.systems.eggzone.field_setup.state import Goal, Mission
from game.systems.eggzone.field_setup.zones import COUNT
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import Point


def field_of(plan: Plan) -> Field:
    assert isinstance(plan.now, Field)
    return plan.now


def toggle_zone(plan: Plan, side: int, number: int) -> Plan:
    """Any one to three zones could have been rolled, and a fourth takes the place of the oldest."""
    field = field_of(plan)
    own = field.state.zones[side]
    kept = tuple(other for other in own if other != number) if number in own else (*own, number)[-COUNT:]
    first, second = zones = for_side(field.state.zones, side, kept or own)
    initiative = field.state.initiative if sum(first) == sum(second) else int(sum(second) < sum(first))
    return replace(plan, now=field.replace(zones=zones, initiative=initiative))


def set_goal(plan: Plan, index: int, goal: Goal) -> Plan:
    """With the first markers and targets that it could have."""
    field = field_of(plan)
    mission = Mission(goal, field.state.missions[index].side)
    first, second = (
        next(iter(suspects(field, 1 - side)), None)
        if goal is Goal.ASSASSINATE and side in mission.sides
        else None
        for side in (0, 1)
    )
    return _with_mission(
        plan, index, Mission(goal, mission.side, (1, 2, 3)[: MARKER_DICE.get(goal, 0)], (first, second))
    )


def turn_die(plan: Plan, index: int, die: int) -> Plan:
    """One of a mission's marker dice, to its next face."""
    mission = field_of(plan).state.missions[index]
    faces = tuple(face % 6 + 1 if i == die else face for i, face in enumerate(mission.markers))
    return _with_mission(plan, index, Mission(mission.goal, mission.side, faces))


def move_marker(plan: Plan, index: int, at: Point) -> Plan:
    return replace(plan, now=field_of(plan).with_marker(index, at=at, carrier=None))


def choose_round(plan: Plan, side: int, turn: int) -> Plan:
    field = field_of(plan)
    return replace(plan, now=field.replace(chosen_rounds=for_side(field.state.chosen_rounds, side, turn)))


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
    field = field.replace(reserves=tuple(own for unit in held for own in unit), due=tuple(due))
    for i, marker in enumerate(field.state.markers):
        at = field.models[field.outermost(marker.carrier)].at if marker.carrier else None
        if at and not carrying.footing(field, field.outermost(marker.carrier or "")).intersects(
            shapely.Point(marker.grip)
        ):
            field = field.with_marker(i, at=at, grip=at)
    return field


def _with_mission(plan: Plan, index: int, mission: Mission) -> Plan:
    field = field_of(plan)
    field = field.replace(
        missions=tuple(mission if i == index else own for i, own in enumerate(field.state.missions))
    )
    for i in set(range(len(field.state.markers))) - {*carrying.movable(field)}:
        field = field.with_marker(i, carrier=None)
    return replace(
        plan, now=field.replace(guarded=tuple(own for own in field.state.guarded if own in field.targets))
    )
