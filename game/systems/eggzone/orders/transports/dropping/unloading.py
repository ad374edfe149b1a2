"""What is proposed for the rest of a drop: other transports of the same squad, and the other passengers."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose, Option
from game.engine.slow_work import Slowly
from game.match.orders.order import Order
from game.match.orders.wishes import MoveWish, Wish, wish_for
from game.systems.eggzone.orders.deeds import ending_in
from game.systems.eggzone.orders.transports.cargo import (
    Destination,
    carriers_round,
    destinations_of,
    riders_of,
)
from game.systems.eggzone.orders.transports.dropping.drop_sites import ON_THE_SPOT, DropSites, drop_sites
from game.systems.eggzone.orders.transports.dropping.drops import stop_or_head_for
from game.systems.eggzone.orders.transports.parts import first_move, squad_moves, start_of, wish_to_take
from game.systems.eggzone.orders.transports.stops import first_legal, start_toward
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.proposals.goals import mission_points
from game.systems.eggzone.rules.queries import garrisons, gates, transports
from game.systems.eggzone.rules.queries.movement.endings import Drop, Enter, PlainMove, Unload, finish_of
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Point, bearing, distance, step
from game.table.terrain import path_shape

_ELBOW_ROOM = 0.5  # inches between a squad and the one beside it
_MODELS_ABREAST = 3


def for_a_move(order: Order, decision: SquadMoveDecision) -> Slowly[Wish | None]:
    """Return the wish for a move that follows from a drop, or None if the order has no view on it."""
    leg, destinations = decision.leg, destinations_of(order)
    riders = riders_of(leg)
    own = next((each for each in destinations if each.squad in riders), None)
    if (wish := (yield from _beside_its_partner(order, decision, own))) is not None:
        return wish
    if not leg.disembarks or leg.garrison_left is not None:
        return None
    if own is not None:
        sites = yield from _sites_for(decision, own)
        moves = next(stop_or_head_for(decision, own, sites), None)
        return wish_to_take(decision, moves) if moves and moves.routes else None
    first = next(iter(destinations), None)
    if first and gates.is_in_holding(leg.battle, first.squad) and decision.passes():
        return wish_for(decision.passes()[0])  # the gate's room is kept for the squad that it has stopped for
    return (yield from _into_a_garrison(decision, first)) or (_beside(order, leg, first) if first else None)


def who_comes_out(order: Order, decision: Choose, battle: Battle) -> Pick:
    """Return who comes out of a gate next. Once one squad has, any that has another gate waits for it."""
    has_let_out = any(move.leg.disembarks for _, move in squad_moves(order))
    is_kept = any(gates.is_in_holding(battle, each.squad) for each in destinations_of(order))

    def is_wanted(option: Option) -> bool:
        return not is_kept and not (has_let_out and gates.gates_to_stop_for(battle, SquadId(option.id)))

    options = (option for option in decision.options if option.is_pass or is_wanted(option))
    return Pick(next(options, decision.options[0]).id)


def _sites_for(decision: SquadMoveDecision, destination: Destination) -> Slowly[DropSites]:
    """Return the `drop_sites` of a transport whose reach has yet to be worked out."""
    yield from decision.formation.pathfinder.reach(decision.pieces[0], half=True).rest()
    yield from decision.prepare_steering(decision.pieces[0])
    sites = yield from drop_sites(decision, destination)
    yield
    return sites


def _beside_its_partner(
    order: Order, decision: SquadMoveDecision, own: Destination | None
) -> Slowly[Wish | None]:
    """Return the wish that keeps a transport with an earlier one that has part of the same squad (4.4.1)."""
    leg, riders = decision.leg, riders_of(decision.leg)
    for part, earlier in squad_moves(order):
        shared = [squad for squad in earlier.leg.unloadable_squads() if squad in leg.unloadable_squads()]
        if not (shared and riders) or earlier.leg.squad == leg.squad:
            continue
        if not isinstance(part.answer, Moves):
            return part.answer if isinstance(part.answer, Pick) else None
        end = part.answer.routes[0].path[-1]
        if ending_in(part) in (Unload(), Drop()):
            destination = own if own and own.squad in shared else Destination(shared[0], end)
            if moves := first_legal(decision, (yield from _sites_for(decision, destination)).stops):
                return wish_to_take(decision, moves)
        beside = step(end, bearing(end, start_toward(leg, end)) + 90, 2 * leg.unit.radius + _ELBOW_ROOM)
        routes = decision.formation.routes_toward(decision.pieces[0], beside)
        return MoveWish(routes, beside, finish=finish_of(PlainMove()))
    return None


def _into_a_garrison(decision: SquadMoveDecision, first: Destination | None) -> Slowly[Wish | None]:
    """Return the wish that takes a squad, or the infantry in it, into a garrison that suits the drop."""
    leg, battle = decision.leg, decision.leg.battle
    if first is not None and first.garrison is None:
        return None
    if leg.unit.is_infantry:
        entries = [each for each in leg.endings if isinstance(each, Enter) and leg.check_door_to_door(each)]
        wanted = (
            [first.garrison]
            if first
            else [garrison_at(battle.terrain, at) for at in mission_points(battle, leg.side)]
        )
        entry = min(entries, key=lambda each: each.garrison not in wanted, default=None)
        return MoveWish((), finish=finish_of(entry)) if entry else None
    infantry = [squad for squad in riders_of(leg) if battle.squads[squad].unit.is_infantry]
    if first is None or first.garrison is None or not infantry:
        return None
    if not garrisons.has_capacity(battle, infantry[0], first.garrison):
        return None
    sites = yield from _sites_for(decision, Destination(infantry[0], first.at, first.garrison))
    if sites.shortfall > ON_THE_SPOT:
        return None
    kept = yield from _way_kept_for(leg, first)
    moves = first_legal(decision, (stop for stop in sites.stops if not shapely.contains_xy(kept, *stop.at)))
    return wish_to_take(decision, moves) if moves else None


def _way_kept_for(leg: Leg, first: Destination) -> Slowly[Shape]:
    """Return the ground to leave free for the transport of the drop's own squad, if that is still aboard."""
    battle = leg.battle
    carriers = battle.squads_of(transports.carriers_of(battle, first.squad))
    waiting = [squad for squad in carriers if transports.carriers_of(battle, squad)]
    if not waiting:
        return shapely.Polygon()
    decision = first_move(battle, waiting[0])
    if (moves := first_legal(decision, (yield from _sites_for(decision, first)).stops)) is None:
        return shapely.Polygon()
    return path_shape(moves.routes[0].path).buffer(leg.unit.radius + decision.leg.unit.radius + ON_THE_SPOT)


def _beside(order: Order, leg: Leg, first: Destination) -> MoveWish:
    """Return the wish that puts a squad to one side of the destination of the squad that the drop is for."""
    battle, start = leg.battle, start_toward(leg, first.at)
    gap = _half_width(battle, first.squad) + _half_width(battle, leg.squad) + _ELBOW_ROOM
    places = [step(first.at, bearing(start, first.at) + turn, gap) for turn in (90, -90)]
    family = {first.squad, *carriers_round(start_of(order), first.squad)}
    taken = [
        part.routes[0].path[-1]
        for part, move in squad_moves(order)
        if part.routes and move.leg.disembarks and move.leg.squad not in family
    ]

    def is_unsuitable(place: Point) -> bool:
        is_indoors = first.garrison is None and garrison_at(battle.terrain, place) is not None
        return is_indoors or any(distance(place, other) < gap for other in taken)

    return MoveWish(goal=min(places, key=is_unsuitable), lead=leg.movers[0], finish=finish_of(PlainMove()))


def _half_width(battle: Battle, squad: SquadId) -> float:
    abreast = min(len(battle.members(squad)), _MODELS_ABREAST)
    return abreast * (battle.squads[squad].unit.radius + _ELBOW_ROOM / 2)
