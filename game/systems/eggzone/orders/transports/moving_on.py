"""What is proposed for the rest of a transport's move, after its stop (4.4.2, 5.4)."""

from game.engine.answers import Pick
from game.engine.slow_work import Slowly
from game.match.orders.wishes import MoveWish, Wish
from game.systems.eggzone.orders.transports.stops import reaction_risk
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.overlays.drops import expected_fire_on
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.missions import focal_points
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import Point, distance, step

_SIDESTEP, _SIDESTEP_ANGLE = 0.95, 30  # inches, and the degrees between the directions that are tried
_NUDGE = 0.05  # inches: a formation looks for room only if it is asked to move


def lift_off_or_stay(decision: SquadMoveDecision) -> Slowly[Wish]:
    """Return the wish to lift off, so that only AA can shoot at it, unless it is better off landed."""
    leg, stay = decision.leg, decision.passes()[0]
    assert isinstance(stay, Pick)
    moves = as_moves(decision.formation.standing_routes(), PlainMove())
    if not leg.is_landed:
        return stay
    if not leg.check(moves):  # an aircraft may be flying overhead (5.1), so it tries the nearest clear air
        yield from decision.prepare_steering(leg.movers[0])
        nearby = step(leg.battle.at(leg.movers[0]), 0, _NUDGE)
        moves = as_moves(decision.formation.routes_toward(leg.movers[0], nearby), PlainMove())
        if not leg.check(moves):
            return stay
    trips = leg.measure(moves.routes)
    assert isinstance(trips, list)
    airborne = leg.after_arrival(leg.battle, trips, PlainMove())
    if _is_awaited(leg) or _denies_a_point(leg.battle, airborne):
        return stay
    yield
    if reaction_risk(leg, moves.routes):
        in_the_air = (yield from expected_fire_on(airborne, leg.movers)).dp
        if (yield from expected_fire_on(leg.battle, leg.movers)).dp <= in_the_air:
            return stay
    elif (spot := _spot_aside(leg)) is not None:
        yield from decision.prepare_steering(leg.movers[0])
        aside = as_moves(decision.formation.routes_toward(leg.movers[0], spot), PlainMove())
        yield
        if leg.check(aside) and not reaction_risk(leg, aside.routes):
            moves = aside
    return MoveWish(moves.routes, finish=moves.finish)


def _spot_aside(leg: Leg) -> Point | None:
    """Return a spot nearby from which an aircraft would not hide passengers that cannot move, or None."""
    battle, here = leg.battle, leg.battle.at(leg.movers[0])
    others = [body for body in battle.position.bodies.values() if body.id not in leg.movers]

    def gap(spot: Point, body: Body) -> float:
        return distance(spot, body.at) - body.radius - leg.unit.radius

    if not any(gap(here, body) < 0 and not battle.unit(body.id).move for body in others):
        return None
    spots = (step(here, angle, _SIDESTEP) for angle in range(0, 360, _SIDESTEP_ANGLE))
    return max(spots, key=lambda spot: min(gap(spot, body) for body in others))


def _is_awaited(leg: Leg) -> bool:
    """Return whether a gate must stay on the ground, for a squad in holding to come out this turn."""
    battle, gate = leg.battle, leg.movers[0]
    if not leg.unit.traits.is_gate:
        return False
    for squad in gates.waiting_for(battle, gate):
        others = gates.gates_to_stop_for(battle, squad)
        if others and not any(gates.has_room_to_let_out(battle, each, squad) for each in (gate, *others)):
            return True  # it takes two gates
    return any(
        gates.is_in_holding(battle, squad)
        and info.battlegroup not in battle.state.spent
        and transports.may_be_unloaded(battle, squad)
        and gate in gates.exit_gates(battle, squad)
        and not gates.gates_to_stop_for(battle, squad)
        for squad, info in battle.squads.items()
    )


def _denies_a_point(landed: Battle, airborne: Battle) -> bool:
    """Return whether staying landed keeps a focal point from the enemy (9.4.5)."""
    return focal_points.are_claimed_this_turn(landed) and any(
        focal_points.loyalty_after(landed, at, holder)[0]
        != focal_points.loyalty_after(airborne, at, holder)[0]
        for at, holder in zip(landed.focal_points, landed.state.loyalty, strict=True)
        if holder == 1 - landed.state.to_play
    )
