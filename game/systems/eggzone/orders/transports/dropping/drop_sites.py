"""The stops from which a transport gets its passengers nearest to their destination, the best first."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.slow_work import Slowly
from game.systems.eggzone.orders.transports.cargo import Destination
from game.systems.eggzone.orders.transports.dropping.approach import Approach
from game.systems.eggzone.orders.transports.stops import (
    Stop,
    landings_near,
    origin_of,
    points_in,
    start_toward,
    stopping_ground,
    street_stops,
)
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.coherency import coherency_of
from game.systems.eggzone.rules.queries.movement.endings import Drop, Ending, Unload
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Point
from game.table.rays import Floats, norm
from game.table.space import areas_of

ON_THE_SPOT = 0.1  # inches of shortfall that count as none
_FORMATION_SLACK = 0.6  # inches to spare, so that the models beside the first can keep level with it
_SLACK_WEIGHT = 4  # the inches of flight that are worth one inch of that
_ELBOW_ROOM = 0.2  # inches between a transport's base and those of the models that have left it
_IN_THE_WAY_WEIGHT = 10  # the inches of flight that are worth an inch less of overlap
_WIDER = 1.5  # inches beyond the nearest stop within which others are weighed, if none is in reach
_PARTNER_GAP = 2  # inches by which a transport may outrun another that has part of the same squad
_PARTNER_WEIGHT = 10  # the inches of flight that are worth landing an inch nearer to that one


class DropSites(NamedTuple):
    """Stops that are all as good as can be for the passengers, and how far short they leave them."""

    stops: list[Stop]
    shortfall: float


def drop_sites(decision: SquadMoveDecision, destination: Destination) -> Slowly[DropSites]:
    """Return the stops that get a squad nearest to its destination, those with the shortest move first."""
    rows: list[tuple[float, float, Stop]] = []
    for ending in _endings(decision.leg, destination):
        rows += yield from _weighed(decision, destination, ending)
    least = min((shortfall for shortfall, _, _ in rows), default=math.inf)
    best = sorted((row for row in rows if row[0] <= least + ON_THE_SPOT / 2), key=lambda row: row[1])
    return DropSites([stop for _, _, stop in best], least)


def _endings(leg: Leg, destination: Destination) -> list[Ending]:
    """Return the ways to let a squad out. Without landing, only those with Rapid Insertion can be."""
    rider = Approach(leg.battle, leg.movers[0], destination).rider
    can_jump = leg.battle.unit(rider).traits.rapid_insertion_leeway is not None
    return [Unload(), Drop()] if can_jump and Drop() in leg.endings else [Unload()]


def _weighed(
    decision: SquadMoveDecision, destination: Destination, ending: Ending
) -> Slowly[list[tuple[float, float, Stop]]]:
    """Return the stops that are worth weighing, each after its shortfall and its cost in inches."""
    leg = decision.leg
    approach = Approach(leg.battle, leg.movers[0], destination, lands=ending != Drop())
    partners = _stopped_partners(leg, destination)
    keeps_together = bool(partners) and destination.garrison is None
    if keeps_together and leg.unit.is_aircraft and ending == Unload():
        ground = landings_near(decision, partners, _together_range(leg, destination))
    else:
        ground = _usable_ground(decision, destination, ending)
    if ground.is_empty:
        return []
    # A squad that is not coherent loses models (1.8), so the place of its other transports comes first.
    centre = shapely.MultiPoint(partners) if keeps_together else approach.target
    radius = max(0 if keeps_together else approach.reach(GroundType.ROAD), ground.distance(centre) + _WIDER)
    points = points_in(areas_of(ground & centre.buffer(radius)), leg, centre)
    yield
    shortfalls = yield from approach.shortfalls(points, start_toward(leg, destination.at))
    costs: Floats = np.asarray(shapely.distance(origin_of(leg), shapely.points(points)))
    if not approach.is_door_to_door:
        costs += _SLACK_WEIGHT * (shortfalls + _FORMATION_SLACK).clip(0)
    if destination.garrison is None and not leg.unit.is_aircraft:  # it would be parked in their place
        room = leg.unit.radius + leg.battle.squads[destination.squad].unit.radius
        shortfalls = np.maximum(shortfalls, room - norm(points - destination.at))
    costs += _IN_THE_WAY_WEIGHT * _crowding(leg, approach, destination, points)
    if partners:
        costs += _PARTNER_WEIGHT * _gaps(points, partners)
    if keeps_together:
        costs, shortfalls = costs + _PARTNER_WEIGHT * shortfalls.clip(0) / 2, np.zeros(len(points))
    if ending == Drop() and _has_squads_that_need_a_landing(leg):
        costs += leg.unit.move
    stops = [Stop((x, y), ending) for x, y in points.tolist()]
    return list(zip(shortfalls.clip(0).tolist(), costs.tolist(), stops, strict=True))


def _crowding(leg: Leg, approach: Approach, destination: Destination, points: Floats) -> Floats:
    """Return how far each stop overlaps ground that is wanted by others.

    Passengers that stand on their transport's centre leave the rest nowhere to get out (4.4.3). An aircraft
    may land under another (5.2), but is then hidden by it.
    """
    battle, overlaps = leg.battle, np.zeros(len(points))
    if destination.garrison is None:
        room = leg.unit.radius + battle.unit(approach.rider).radius + _ELBOW_ROOM
        overlaps += (room - norm(points - destination.at)).clip(0)
    if (carrier := battle.models[leg.movers[0]].aboard) is not None:
        room = leg.unit.radius + battle.unit(carrier).radius + _ELBOW_ROOM
        overlaps += (room - norm(points - battle.at(carrier))).clip(0)
    for other in battle.position.bodies.values() if leg.unit.is_aircraft else ():
        if other.flying and other.id not in leg.movers:
            overlaps += (leg.unit.radius + other.radius + _ELBOW_ROOM - norm(points - other.at)).clip(0)
    return overlaps


def _usable_ground(decision: SquadMoveDecision, destination: Destination, ending: Ending) -> Shape:
    """Return where a transport may stop, without the roofs that would strand its passengers (2.2.1)."""
    leg, battle = decision.leg, decision.leg.battle
    ground = street_stops(decision, ending == Drop())
    are_all_infantry = all(battle.squads[squad].unit.is_infantry for squad in leg.unloadable_squads())
    if leg.unit.is_aircraft and destination.garrison is not None and are_all_infantry:
        ground = areas_of(ground | (stopping_ground(decision, ending == Drop()) & destination.shape(battle)))
    for partner in transports.carriers_of(battle, destination.squad):
        is_to_follow = (
            partner not in leg.movers and battle.models[partner].squad not in battle.state.activated
        )
        if is_to_follow and battle.is_on_table(partner):
            reach = half_of(battle.rules, battle.unit(partner).move) + _PARTNER_GAP
            ground = areas_of(ground & shapely.Point(battle.at(partner)).buffer(reach))
    return ground


def _stopped_partners(leg: Leg, destination: Destination) -> list[Point]:
    """Return where the other transports or gates that must share a squad have already stopped."""
    battle, squad = leg.battle, destination.squad
    carriers = transports.carriers_of(battle, squad)
    if gates.is_in_holding(battle, squad) and not gates.has_room_to_let_out(battle, leg.movers[0], squad):
        carriers = [
            gate for gate in gates.gates_for(battle, squad) if transports.can_load_or_unload(battle, gate)
        ]
    return [
        battle.at(carrier)
        for carrier in carriers
        if carrier not in leg.movers and battle.models[carrier].squad in battle.state.activated
        if battle.is_on_table(carrier)
    ]


def _together_range(leg: Leg, destination: Destination) -> float:
    """Return about how far apart two transports may stop, and still unload one squad in coherency (1.8)."""
    battle, squad = leg.battle, destination.squad
    walk = battle.rules.disembark_range + half_of(battle.rules, battle.squads[squad].unit.move)
    return coherency_of(battle, squad) + 2 * walk


def _gaps(points: Floats, places: list[Point]) -> Floats:
    return np.asarray(norm(points[:, None] - places).min(axis=1))


def _has_squads_that_need_a_landing(leg: Leg) -> bool:
    units = (leg.battle.squads[squad].unit for squad in leg.unloadable_squads())
    return any(unit.traits.rapid_insertion_leeway is None for unit in units)
