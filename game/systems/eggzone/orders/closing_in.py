"""The move that brings a squad in range of an enemy that was clicked and is too far off."""

from collections.abc import Callable, Iterator

from game.engine.answers import Moves, Route
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, as_moves
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Point, bearing, distance, step

_MOST_TRIES = 8
_SHORTEST_STRIDE = 1.0  # inches between the moves that are tried


def move_to_fire(
    decision: SquadMoveDecision, target: Point, weapons_after: Callable[[Moves], int]
) -> Slowly[Moves | None]:
    """Return the shortest move towards a target after which the most weapons bear, or None if none do."""
    yield from decision.prepare_steering(decision.pieces[0])
    best, most = None, 0
    for moves in _moves_toward(decision, target):
        yield
        if decision.check(moves) and (count := weapons_after(moves)) > most:
            best, most = moves, count
        yield
    return best


def _moves_toward(decision: SquadMoveDecision, target: Point) -> Iterator[Moves]:
    """Yield ever longer moves towards a target, each of which ends facing it."""
    formation, battle = decision.formation, decision.leg.battle
    lead = min(decision.pieces, key=lambda model: distance(battle.at(model), target))
    start = battle.at(lead)
    longest = min(formation.pathfinder.move_left(lead, GroundType.ROAD), distance(start, target))
    count = min(int(longest / _SHORTEST_STRIDE), _MOST_TRIES)
    for i in range(1, count + 1):
        routes = formation.routes_toward(lead, step(start, bearing(start, target), longest * i / count))
        if not decision.leg.stragglers(routes):
            facing = (Route(route.piece, route.path, bearing(route.path[-1], target)) for route in routes)
            yield as_moves(tuple(facing), PlainMove())
