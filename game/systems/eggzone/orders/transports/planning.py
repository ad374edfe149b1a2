"""What a gesture means to an order with a transport in it, and what is proposed for that order's parts."""

from typing import Any

from game.engine.decisions import Choose, Decision
from game.engine.slow_work import Slowly
from game.match.orders.order import Order
from game.match.orders.planner import Gesture, Meanings
from game.match.orders.wishes import MoveWish, Part, Wish
from game.systems.eggzone.orders.transports import moving_on, withdrawing
from game.systems.eggzone.orders.transports.dropping import drops, unloading
from game.systems.eggzone.orders.transports.loading import extraction, fetching
from game.systems.eggzone.orders.transports.parts import start_of
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import gates
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId


def interpret(order: Order, focus: Part, gesture: Gesture) -> Meanings | None:
    """Return the lift, the way home or the drop that a gesture asks for, or None if it asks for none."""
    battle, piece = start_of(order), ModelId(gesture.piece or "")
    is_enemy = piece in battle.models and battle.side_of(piece) != order.start.side
    if (is_enemy and not gesture.is_drag) or focus in order.volleys:
        return None
    if gesture.piece and (wishes := drops.naming_troops(order, gesture.piece)):
        return iter([wishes])
    return (
        fetching.interpret(order, gesture)
        or extraction.interpret(order, gesture)
        or fetching.after_the_fetch(order, gesture)
        or drops.interpret(order, focus, gesture)
    )


def is_about(order: Order, piece: str) -> bool:
    """Return whether a click on a friend is part of an order, and does not pick that friend."""
    return fetching.is_about(order, piece) or bool(drops.naming_troops(order, piece))


def propose(order: Order, decision: Decision[Any], battle: Battle) -> Slowly[Wish | None]:
    """Return the wish for a part that transports have a view on, or None for any other."""
    kind = decision.prompt.kind
    if isinstance(decision, Choose) and kind is PromptKind.LOAD:
        return fetching.who_is_loaded(decision, battle)
    if isinstance(decision, Choose) and kind is PromptKind.LET_OUT:
        return unloading.who_comes_out(order, decision, battle)
    if not isinstance(decision, SquadMoveDecision):
        return None
    if decision.leg.unit.carries and extraction.is_worth_taking_home(decision):
        return extraction.way_home(decision)
    if kind is PromptKind.MOVE_ON:
        return (yield from _after_a_stop(order, decision))
    wish = yield from unloading.for_a_move(order, decision)
    is_in_flight = kind is PromptKind.FLY and battle.models[decision.pieces[0]].flying
    if wish is None and is_in_flight and not order.is_sketch:
        return (yield from withdrawing.way_out_of_danger(decision))
    return wish


def _after_a_stop(order: Order, decision: SquadMoveDecision) -> Slowly[Wish]:
    """Return the wish for the rest of a move. A dropship that lifts off into grave danger flies out of it."""
    wish, battle = (yield from moving_on.lift_off_or_stay(decision)), decision.leg.battle
    is_last_turn = battle.state.turn >= battle.last_turn  # when it may be wanted for air cover (9.4.7)
    if not isinstance(wish, MoveWish) or order.is_sketch or is_last_turn:
        return wish
    return (yield from withdrawing.way_out_of_danger(decision)) or wish


def others_in(order: Order) -> set[str]:
    """Return the models that an order is for, though they neither act in it yet nor ride in what does."""
    battle, piece = start_of(order), ModelId(order.piece)
    squads = [fetched[0]] if (fetched := fetching.fetched_by(order)) else []
    if battle.is_alive(piece) and gates.is_in_holding(battle, squad := battle.models[piece].squad):
        actors = {*order.actions[0].before.now.state.active_squads} if order.actions else set()
        if any(
            squad in gates.waiting_for(battle, gate) for actor in actors for gate in battle.members(actor)
        ):
            squads.append(squad)
    return {model for squad in squads for model in battle.members(squad)}
