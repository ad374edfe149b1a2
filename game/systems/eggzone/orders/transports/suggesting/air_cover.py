"""The flight that wins air cover of a focal point for a dropship, in the last turn (9.4.7)."""

from collections.abc import Iterator

from game.engine.slow_work import Slowly
from game.match.orders.wishes import Wishes
from game.systems.eggzone.orders.transports.parts import wish_to_take
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.queries.missions.focal_points import points_under_air_cover
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, as_moves
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import Point, bearing, distance, step

_MARGIN = 0.5  # inches inside the range of air cover at which a flight ends


def air_cover_lead(battle: Battle, side: int) -> int:
    """Return at how many more points than its enemy a side has air cover, or 0 before the last turn."""
    if battle.state.turn < battle.last_turn:
        return 0
    counts = points_under_air_cover(battle)
    return counts[side] - counts[1 - side]


def flights_for_air_cover(decision: SquadMoveDecision) -> Iterator[Slowly[Wishes | None]]:
    """Yield the work that finds the flight to each focal point, the nearest first, if it gains anything."""
    leg, battle = decision.leg, decision.leg.battle
    if leg.unit.is_aircraft and leg.unit.carries and battle.state.turn >= battle.last_turn:
        here = battle.at(leg.movers[0])
        points = sorted(battle.focal_points, key=lambda point: distance(here, point))
        yield from (_flight_to(decision, point) for point in points)


def _flight_to(decision: SquadMoveDecision, point: Point) -> Slowly[Wishes | None]:
    leg, battle, lead = decision.leg, decision.leg.battle, decision.leg.movers[0]
    goal = step(point, bearing(point, battle.at(lead)), battle.rules.air_cover_range - _MARGIN)
    yield from decision.prepare_steering(lead)
    moves = as_moves(decision.formation.routes_toward(lead, goal), PlainMove())
    yield
    if not leg.check(moves):
        return None
    after = battle.with_model(lead, at=moves.routes[0].path[-1], flying=True)
    is_a_gain = air_cover_lead(after, leg.side) > air_cover_lead(battle, leg.side)
    return {decision.prompt.key: wish_to_take(decision, moves)} if is_a_gain else None
