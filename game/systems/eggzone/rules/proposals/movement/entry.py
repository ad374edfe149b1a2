"""Proposals for where a squad goes as it enters the table from its edge (2.1)."""

from collections.abc import Iterator
from itertools import chain

from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.landing import can_land, room_radius
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.endings import Unload
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import Point, distance, point_between, step, within
from game.table.terrain import nearest_point

_DEPTH = 3  # inches in from the table edge
_FRIEND_GAP = 4  # inches from the nearest friend, so that an army does not enter in one heap
_CLEARANCE = 0.1  # inches to spare between two transports


def arrival_goals(leg: Leg, depth: float = _DEPTH) -> list[Point]:
    """Return points `depth` inches in from the side's table edge, the best first.

    Those that are clear of friends come first, and then the order is from the middle of the edge outward.
    """
    battle, table = leg.battle, leg.battle.terrain.table
    depth = min(depth, min(table.width, table.height) / 3)
    inner = battle.terrain.outline.buffer(-depth, join_style="mitre")
    points = [
        nearest_point(inner, point_between(line.start, line.end, twenty_fourths / 24))
        for line in battle.entry_edges(leg.side)
        for twenty_fourths in sorted(range(2, 23), key=lambda twenty_fourths: abs(twenty_fourths - 12))
    ]
    friends = [battle.at(model) for model in battle.living_models(leg.side) if battle.is_on_table(model)]
    return sorted(points, key=lambda goal: any(distance(goal, friend) < _FRIEND_GAP for friend in friends))


def unloading_goals(leg: Leg) -> Iterator[Point]:
    """Yield the points where a transport that enters loaded might unload, the likeliest first."""
    if leg.enters_table and Unload() in leg.endings:
        depths = (3, 2, 1) if carries_only_artillery(leg) else (1, 2, 3)  # it can hardly move once it is out
        rows = (arrival_goals(leg, _DEPTH * depth) for depth in depths)
        yield from (goal for goal in chain(_beside_partners(leg), *rows) if _could_unload(leg, goal))


def carries_only_artillery(leg: Leg) -> bool:
    """Return whether all that a transport could unload is vehicles with none but Indirect weapons."""
    units = [leg.battle.squads[squad].unit for squad in leg.unloadable_squads()]
    return bool(units) and all(
        not unit.is_infantry and unit.weapons and all(weapon.traits.is_indirect for weapon in unit.weapons)
        for unit in units
    )


def _beside_partners(leg: Leg) -> list[Point]:
    """Return points beside the other transports of a shared squad, so that it can disembark in coherency."""
    battle = leg.battle
    radius = room_radius(leg.battle.rules, leg.unit) if leg.unit.is_aircraft else leg.unit.radius
    partners = [
        carrier
        for squad in leg.unloadable_squads()
        for carrier in transports.carriers_of(battle, squad)
        if battle.is_on_table(carrier)
    ]
    return [
        step(battle.at(partner), angle, radius + battle.unit(partner).radius + _CLEARANCE + further)
        for further in (0, 1)
        for partner in partners
        for angle in range(0, 360, 30)
    ]


def _could_unload(leg: Leg, at: Point) -> bool:
    battle, unit = leg.battle, leg.unit
    if not within(distance(at, battle.nearest_entry(leg.side, at)), half_of(battle.rules, unit.move)):
        return False
    return roof_under(battle.terrain, at) is None and (
        not unit.is_aircraft or bool(can_land(battle.position, at, unit, leg.side))
    )
