"""Where a transport may stop on a leg, and which of those places draws the least reaction fire (5.5)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import fsum
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.engine.odds import mean
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.proposals.movement.landing_spots import street_level
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_odds
from game.systems.eggzone.rules.queries.landing import landing_centres
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.endings import Drop, Ending, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Point, bearing, distance, length, point_between, step
from game.table.rays import Floats
from game.table.space import areas_of
from game.table.terrain import nearest_point

_MARGIN = 0.01  # inches by which a stop is kept inside the transport's reach
_SAMPLE_GAP = 0.8  # inches between the stops that are weighed
_SPREAD = 1.5  # inches between the stops whose reaction fire is worked out
_MOST_TRIES = 12  # stops to check against the rules, before giving up
_MOST_RISKS = 6  # other stops whose reaction fire is worked out
WORTHWHILE = 0.02  # the expected damage that a longer flight must save


class Stop(NamedTuple):
    """A place where a transport might stop, and what it would do there."""

    at: Point
    ending: Ending


def origin_of(leg: Leg) -> Shape:
    """Return what a leg starts from: the model's place, its own transport's, or the table edge."""
    battle = leg.battle
    if leg.enters_table:
        return shapely.MultiLineString([line.path for line in battle.entry_edges(leg.side)])
    return shapely.Point(battle.at(battle.outermost_carrier(leg.movers[0])))


@lru_cache(maxsize=8)
def stopping_ground(decision: SquadMoveDecision, is_in_the_air: bool = False) -> Shape:
    """Return where a transport may stop to load or unload, or else to drop a squad without landing."""
    leg, lead, pathfinder = decision.leg, decision.pieces[0], decision.formation.pathfinder
    if is_in_the_air:
        units = (leg.battle.squads[squad].unit for squad in leg.unloadable_squads())
        leeways = [unit.traits.rapid_insertion_leeway for unit in units]
        leeway = min(each for each in leeways if each is not None)
        limit = allowances(leg.battle, lead, GroundType.OPEN, half=True, leeway=leeway)[-1].inches
        in_range = origin_of(leg).buffer(limit - leg.battle.models[lead].moved)
        return areas_of((pathfinder.reachable_region(lead) & in_range).buffer(-_MARGIN))
    if leg.unit.is_aircraft:
        return decision.landing_spots.legal(lead)
    on_table = leg.battle.terrain.outline.buffer(-leg.unit.radius)
    return areas_of((pathfinder.reachable_region(lead, half=True) & on_table).buffer(-_MARGIN))


@lru_cache(maxsize=8)
def street_stops(decision: SquadMoveDecision, is_in_the_air: bool) -> Shape:
    """Return the `stopping_ground` without the roofs, on which an aircraft would strand vehicles (2.2.1)."""
    ground = stopping_ground(decision, is_in_the_air)
    return (
        areas_of(ground & street_level(decision.leg.battle.terrain))
        if decision.leg.unit.is_aircraft
        else ground
    )


def landings_near(decision: SquadMoveDecision, places: list[Point], radius: float) -> Shape:
    """Return where an aircraft might land in the streets near some places.

    It is far quicker than `street_stops`, since it ignores anything too tall to fly over on the way.
    """
    leg, battle = decision.leg, decision.leg.battle
    flight = decision.formation.pathfinder.move_left(decision.pieces[0], GroundType.OPEN, half=True)
    near = origin_of(leg).buffer(flight - _MARGIN) & shapely.MultiPoint(places).buffer(radius)
    streets = areas_of(areas_of(near) & street_level(battle.terrain))
    return landing_centres(battle.position, leg.unit, leg.side, streets, leg.movers)


def points_in(ground: Shape, leg: Leg, target: Shape) -> Floats:
    """Return points spread over some ground and its edges, with those nearest to the start and a target.

    A transport that could stop where it stands has that place too.
    """
    if ground.is_empty:
        return np.empty((0, 2))
    left, top, right, bottom = ground.bounds
    grid = np.mgrid[left:right:_SAMPLE_GAP, top:bottom:_SAMPLE_GAP].reshape(2, -1).T
    rings = shapely.get_rings(shapely.get_parts(ground))
    edges = [
        shapely.get_coordinates(shapely.line_interpolate_point(ring, np.arange(0, ring.length, _SAMPLE_GAP)))
        for ring in rings
    ]
    nearest = [shapely.shortest_line(ground, shape).coords[0] for shape in (origin_of(leg), target)]
    return np.vstack([nearest, *edges, grid[shapely.contains_xy(ground, grid)]])


def moves_to(decision: SquadMoveDecision, stop: Stop, by: Point | None = None) -> Moves | None:
    """Return the legal move to a stop, going `by` a point if one is given, or None if there is none."""
    formation, lead, is_half = decision.formation, decision.pieces[0], stop.ending != Drop()
    here = decision.leg.battle.models[lead].at
    if by is None and here is not None and distance(here, stop.at) < 2 * _MARGIN:
        routes = formation.standing_routes()
    else:
        before = formation.routes_toward(lead, by, half=is_half) if by else ()
        routes = formation.routes_toward(lead, stop.at, before, is_half)
        if is_half and decision.leg.unit.is_aircraft and len(routes) == 1 and routes[0].path[-1] != stop.at:
            # A formation keeps clear of flying aircraft, but one may land under them (5.2).
            path = formation.pathfinder.path_toward(lead, stop.at, before[0].path if before else (), is_half)
            routes = (formation.route_along(lead, path),) if path else routes
    moves = as_moves(routes, stop.ending)
    has_arrived = bool(routes) and distance(routes[0].path[-1], stop.at) < _SAMPLE_GAP / 4
    return moves if has_arrived and decision.leg.check(moves) else None


def first_legal(decision: SquadMoveDecision, stops: Iterable[Stop]) -> Moves | None:
    """Return the move to the first of some stops that the rules allow."""
    tried = islice(_spread(stops, _SAMPLE_GAP / 2), _MOST_TRIES)
    return next(filter(None, (moves_to(decision, stop) for stop in tried)), None)


def ever_safer(decision: SquadMoveDecision, stops: list[Stop]) -> Iterator[Moves]:
    """Yield the move to the first legal stop, and then the safest yet after each further piece of work."""
    if (best := first_legal(decision, stops)) is None:
        return
    yield best
    if not decision.leg.unit.is_aircraft or not (least := reaction_risk(decision.leg, best.routes)):
        return
    yield best
    unavoidable = reaction_risk(decision.leg, decision.formation.standing_routes())
    for stop, by in _alternatives(decision, stops, best):
        if least < unavoidable + WORTHWHILE:
            break
        yield best
        moves = moves_to(decision, stop, by)
        if moves and (risk := reaction_risk(decision.leg, moves.routes)) < least - WORTHWHILE:
            best, least = moves, risk
    yield best


def reaction_risk(leg: Leg, routes: Routes) -> float:
    """Return the damage that a squad can expect from reaction fire on some routes."""
    weapons = reacting_weapons(leg.battle, leg.squad)
    if not (routes and weapons):
        return 0.0
    reaction = ReactionFireDecision(leg.battle, routes, weapons)
    return fsum(mean(damage_odds(aim)) for aim in reaction.feared_volley())


def _alternatives(
    decision: SquadMoveDecision, stops: list[Stop], first: Moves
) -> Iterator[tuple[Stop, Point | None]]:
    """Yield other stops that are well apart, and then the first by a bend to either side."""
    others = list(_spread(stops, _SPREAD))[1:]
    stride = max(len(others) // _MOST_RISKS, 1)
    yield from ((stop, None) for stop in others[::stride][:_MOST_RISKS])
    path, pathfinder = first.routes[0].path, decision.formation.pathfinder
    allowed = pathfinder.move_left(decision.pieces[0], GroundType.OPEN, half=True) - 2 * _MARGIN
    if 0 < length(path) < allowed:
        aside = (allowed**2 - length(path) ** 2) ** 0.5 / 2
        middle, ahead = point_between(path[0], path[-1], 0.5), bearing(path[0], path[-1])
        yield from (
            (Stop(path[-1], stops[0].ending), step(middle, ahead + turn, aside)) for turn in (90, -90)
        )


def _spread(stops: Iterable[Stop], gap: float) -> Iterator[Stop]:
    """Yield the stops that are at least a gap from all that have been yielded with the same ending."""
    kept: list[Stop] = []
    for stop in stops:
        if all(stop.ending != other.ending or distance(stop.at, other.at) >= gap for other in kept):
            kept.append(stop)
            yield stop


def start_toward(leg: Leg, goal: Point) -> Point:
    """Return the point from which a leg sets out for a goal."""
    return nearest_point(origin_of(leg), goal)
