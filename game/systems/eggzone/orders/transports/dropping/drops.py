"""The order to put some passengers somewhere: who acts, and where the transport goes (4.4, 5.2)."""

from collections.abc import Iterator

import numpy as np

from game.engine.answers import Moves, Pick
from game.engine.slow_work import at_once
from game.engine.verdict import ALLOWED, Verdict, refused
from game.match.orders.order import Order
from game.match.orders.planner import Gesture, Meanings
from game.match.orders.wishes import Part, Wish, Wishes
from game.systems.eggzone.orders.transports.cargo import (
    Destination,
    carriers_round,
    destinations_of,
    riders_of,
    troops_of,
)
from game.systems.eggzone.orders.transports.dropping.approach import Approach
from game.systems.eggzone.orders.transports.dropping.drop_sites import ON_THE_SPOT, DropSites, drop_sites
from game.systems.eggzone.orders.transports.flights import heading_for
from game.systems.eggzone.orders.transports.parts import (
    first_leg,
    fresh_wishes,
    key_of,
    may_act,
    move_of,
    start_of,
    wish_to_take,
)
from game.systems.eggzone.orders.transports.stops import ever_safer, origin_of
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons, gates, transports
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Point, distance
from game.table.terrain import nearest_point

_CLOSE = 2.0  # inches short of their destination at which even the slowest passengers are put down


def interpret(order: Order, focus: Part, gesture: Gesture) -> Meanings | None:
    """Return the drop that a click on the table asks for, or None if it is only to steer one move."""
    battle = start_of(order)
    at = nearest_point(battle.terrain.outline, gesture.at)
    garrison = garrison_at(battle.terrain, at)
    troops = troops_of(order, is_for_garrison=garrison is not None)
    if troops is None or gesture.held or not isinstance(focus.decision, SquadMoveDecision):
        return None
    leg = focus.decision.leg
    if focus.decision.prompt.kind is PromptKind.MOVE_ON:
        return None
    family = {troops, *carriers_round(battle, troops)}
    if order.is_touched and leg.disembarks and leg.squad not in family:
        return _for_a_sibling(order, focus, focus.decision, at, garrison)
    destination = Destination(troops, at, garrison if battle.squads[troops].unit.is_infantry else None)
    if destination.garrison is not None and not (
        room := garrisons.has_capacity(battle, troops, destination.garrison)
    ):
        return iter([room])
    return _drop(order, destination)


def naming_troops(order: Order, piece: str) -> Wishes | None:
    """Return the wishes that say who is to come out of a gate that has just been picked, if a piece can."""
    battle, gate, model = start_of(order), ModelId(order.piece), ModelId(piece)
    if not order.is_picked or order.is_touched or not (battle.is_alive(gate) and battle.is_alive(model)):
        return None
    squad = battle.models[model].squad
    is_waiting = battle.unit(gate).traits.is_gate and squad in gates.waiting_for(battle, gate)
    return {key_of(PromptKind.LET_OUT, gate): Pick(squad)} if is_waiting else None


def stop_or_head_for(
    decision: SquadMoveDecision, destination: Destination, sites: DropSites
) -> Iterator[Moves]:
    """Yield ever safer moves that unload at some sites, or else that carry the passengers on their way."""
    leg, has_stopped = decision.leg, False
    approach = Approach(leg.battle, leg.movers[0], destination)
    if sites.shortfall <= ON_THE_SPOT or _is_worth_unloading(decision, approach, sites.shortfall):
        for moves in ever_safer(decision, sites.stops):
            has_stopped = True
            yield moves
    if not has_stopped:
        yield from heading_for(decision, approach.target, approach.reach())


def _is_worth_unloading(decision: SquadMoveDecision, approach: Approach, shortfall: float) -> bool:
    """Return whether to put passengers down short of their destination, since waiting would gain nothing."""
    leg, battle = decision.leg, decision.leg.battle
    is_in_range = origin_of(leg).distance(approach.target) <= half_of(battle.rules, leg.unit.move)
    if battle.state.turn >= battle.last_turn or (leg.unit.is_aircraft and is_in_range):
        return True
    if approach.is_door_to_door:  # next turn they go straight in, and are safe until then
        return False
    rider = battle.unit(approach.rider)
    return shortfall <= max(half_of(battle.rules, rider.move) if rider.carries else rider.move, _CLOSE)


def _drop(order: Order, destination: Destination) -> Meanings:
    battle, troops = start_of(order), destination.squad
    carrier = _carrier_to_move(order, destination)
    move = move_of(order, carrier) if carrier else None
    if carrier is None or move is None:
        wishes = {**fresh_wishes(order, troops), **destination.wishes(battle)}
        if exits := gates.exit_gates(battle, troops) if gates.is_in_holding(battle, troops) else []:
            nearest = min(exits, key=lambda gate: distance(battle.at(gate), destination.at))
            wishes[key_of(PromptKind.GATE, troops)] = Pick(nearest)
        yield wishes
        return
    part_id, decision = move
    wishes = {**fresh_wishes(order, carrier), **destination.wishes(battle)}
    if gates.is_in_holding(battle, troops):
        if not (verdict := _check_gates_have_room(battle, troops, decision.pieces[0])):
            yield verdict
            return
        wishes[key_of(PromptKind.LET_OUT, decision.pieces[0])] = Pick(troops)
    yield None
    yield from decision.prepare_steering(decision.pieces[0])
    sites, taken = (yield from drop_sites(decision, destination)), None
    for moves in stop_or_head_for(decision, destination, sites):
        yield None
        if moves is not taken:
            taken = moves
            yield {**wishes, part_id: wish_to_take(decision, moves)}


def _check_gates_have_room(battle: Battle, squad: SquadId, gate: ModelId) -> Verdict:
    """Check that a squad fits through a gate, or that another gate could share it this turn (4.1)."""
    stopped = [each for each in gates.gates_for(battle, squad) if transports.can_load_or_unload(battle, each)]
    if gates.has_room_to_let_out(battle, gate, squad) or {
        *stopped,
        *gates.gates_to_stop_for(battle, squad),
    } - {gate}:
        return ALLOWED
    text = f"{battle.name(gate)} has no room for all of {battle.squad_name(squad)}"
    return refused("4.1", f"{text}. A gate of another battlegroup must land first, to share them")


def _carrier_to_move(order: Order, destination: Destination) -> SquadId | None:
    """Return the transport that takes passengers to a destination, or None if they are to go by themselves.

    Passengers that were picked, and can get there from where their transport stands, leave it its own move.
    """
    battle, troops, leg = start_of(order), destination.squad, first_leg(order)
    assert leg is not None
    if not any(order.piece in battle.members(squad) for squad in (troops, *carriers_round(battle, troops))):
        return leg.squad
    if order.piece in battle.members(troops) and may_act(order, troops) and _can_walk(battle, destination):
        return None
    if order.piece not in battle.members(troops) and order.piece in leg.movers:
        return leg.squad
    carriers = _gates_by_nearness(battle, destination) or carriers_round(battle, troops)
    acting = leg.squad if troops in riders_of(leg) else None  # its activation may already have begun
    return next((squad for squad in carriers if squad == leg.squad or may_act(order, squad)), acting)


def _can_walk(battle: Battle, destination: Destination) -> bool:
    """Return whether a squad reaches a destination from a transport or a gate that has already stopped."""
    squad = destination.squad
    is_held = gates.is_in_holding(battle, squad)
    for carrier in gates.exit_gates(battle, squad) if is_held else transports.carriers_of(battle, squad):
        approach = Approach(battle, carrier, destination, lands=not battle.models[carrier].flying)
        if at_once(approach.shortfalls(np.array([battle.at(carrier)]), battle.at(carrier)))[0] <= ON_THE_SPOT:
            return True
    return False


def _gates_by_nearness(battle: Battle, destination: Destination) -> list[SquadId]:
    """Return the gates that could stop to let a squad out of holding, the nearest that has room first."""

    def gap(gate: ModelId) -> tuple[bool, float]:
        start = battle.models[gate].at or battle.nearest_entry(battle.side_of(gate), destination.at)
        return not gates.has_room_to_let_out(battle, gate, destination.squad), distance(start, destination.at)

    return battle.squads_of(sorted(gates.gates_to_stop_for(battle, destination.squad), key=gap))


def _for_a_sibling(
    order: Order, focus: Part, decision: SquadMoveDecision, at: Point, garrison: int | None
) -> Iterator[Wishes] | None:
    """Return the wishes that send any infantry of another small transport into a garrison."""
    leg = decision.leg
    infantry = [squad for squad in riders_of(leg) if leg.battle.squads[squad].unit.is_infantry]
    if garrison is None or not infantry or not destinations_of(order):
        return None
    wishes: dict[str, Wish] = {key: wish for key, wish in order.wishes.items() if key != focus.id}
    return iter([{**wishes, **Destination(infantry[0], at, garrison).wishes(leg.battle)}])
