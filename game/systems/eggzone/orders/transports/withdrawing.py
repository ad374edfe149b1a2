"""The flight that is proposed for a dropship which would most likely be shot down where it is."""

from collections.abc import Iterator

from game.engine.slow_work import Slowly
from game.match.orders.wishes import Wish
from game.systems.eggzone.orders.transports.parts import wish_to_take
from game.systems.eggzone.orders.transports.stops import reaction_risk
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.proposals.air_danger import SLIGHT, AirDanger
from game.systems.eggzone.rules.queries.missions.focal_points import air_cover_by_point
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.table.measure import Point, bearing, step

_GRAVE = 1.0  # the danger in which a dropship is not left: all its DP, on average
_STRIDE = 3  # inches between the flights that are tried
_TURNS = 0, -45, 45, -90, 90  # degrees from the way to its own table edge
_MOST_FLIGHTS = 4  # whose reaction fire is worked out


def way_out_of_danger(decision: SquadMoveDecision) -> Slowly[Wish | None]:
    """Return the shortest flight out of the reach of AA that draws no fire, or None if none is called for."""
    leg = decision.leg
    if not leg.unit.carries or leg.unit.traits.is_gate:
        return None
    danger = AirDanger(leg.battle, leg.squad)
    way_out = yield from _way_out_of(decision, danger)
    if way_out or not danger.has_passengers:
        return way_out
    # Passengers can reach so far that nowhere is safe from them, which is no reason to stay near other AA.
    return (yield from _way_out_of(decision, AirDanger(leg.battle, leg.squad, counts_passengers=False)))


def _way_out_of(decision: SquadMoveDecision, danger: AirDanger) -> Slowly[Wish | None]:
    leg, lead, tries = decision.leg, decision.pieces[0], 0
    if danger.after(decision.formation.standing_routes()) < _GRAVE or _is_giving_air_cover(leg):
        return None
    yield from decision.prepare_steering(lead)
    for place in _places(leg):
        yield
        if danger.at({lead: place}) > SLIGHT:
            continue
        moves, tries = as_moves(decision.formation.routes_toward(lead, place), PlainMove()), tries + 1
        yield
        if leg.check(moves) and danger.after(moves.routes) <= SLIGHT and not reaction_risk(leg, moves.routes):
            return wish_to_take(decision, moves)
        if tries == _MOST_FLIGHTS:
            break
    return None


def _is_giving_air_cover(leg: Leg) -> bool:
    """Return whether it is the last turn, and the air cover of some point depends on a dropship (9.4.7)."""
    battle = leg.battle
    is_last_turn = battle.state.turn >= battle.last_turn
    return is_last_turn and air_cover_by_point(battle) != air_cover_by_point(battle.without(leg.movers))


def _places(leg: Leg) -> Iterator[Point]:
    """Yield places on the table that lie back or to one side, the nearest first."""
    battle, here = leg.battle, leg.battle.at(leg.movers[0])
    home = bearing(here, battle.nearest_entry(leg.side, here))
    for flight in range(_STRIDE, int(leg.unit.move) + 1, _STRIDE):
        places = (step(here, home + turn, flight) for turn in _TURNS)
        yield from (place for place in places if battle.terrain.contains_disc(place, leg.unit.radius))
