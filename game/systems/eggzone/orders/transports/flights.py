"""The move towards something that a transport cannot reach this turn."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.systems.eggzone.orders.transports.stops import WORTHWHILE, origin_of, reaction_risk
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.proposals.air_danger import AirDanger
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, as_moves
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import bearing, distance, step

_SHARES = 1, 0.75, 0.5, 0.25, 0  # of the way from the shortest flight that will do to the longest
_NEXT_TURNS_SHARE = 0.8  # of a half move: what may be left for next turn, with some to spare for finding room


def heading_for(decision: SquadMoveDecision, target: Shape, reach: float) -> Iterator[Moves]:
    """Yield ever safer moves towards a target, which the transport means to stop within `reach` of next turn.

    An aircraft stops short of reaction fire and of the reach of AA, if it can still be there next turn.
    """
    leg, formation, lead = decision.leg, decision.formation, decision.pieces[0]
    (x, y), (u, v) = shapely.shortest_line(origin_of(leg), target).coords
    start, goal = (x, y), (u, v)
    if not leg.unit.is_aircraft:
        yield as_moves(formation.routes_toward(lead, goal), PlainMove())
        return
    wanted = max(distance(start, goal) - reach, leg.unit.radius)
    longest = min(wanted, formation.pathfinder.move_left(lead, GroundType.OPEN))
    left_over = _NEXT_TURNS_SHARE * half_of(leg.battle.rules, leg.unit.move)
    shortest = min(max(wanted - left_over, leg.unit.radius), longest)
    best, least, danger = None, 0.0, AirDanger(leg.battle, leg.squad)
    for flight in dict.fromkeys(shortest + share * (longest - shortest) for share in _SHARES):
        routes = formation.routes_toward(lead, step(start, bearing(start, goal), flight))
        moves = as_moves(routes, PlainMove())
        if not leg.check(moves):
            continue
        yield best or moves
        risk = reaction_risk(leg, routes) + danger.after(routes) * leg.unit.dp
        if best is None or risk < least - WORTHWHILE:
            best, least = moves, risk
        yield best
        if not least:
            return
