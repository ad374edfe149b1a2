"""The attack run in an order: a click on an enemy drafts the safest line that attacks it."""

from collections.abc import Iterator
from typing import Any

from game.engine.decisions import Decision
from game.engine.marks import Preview
from game.engine.verdict import Verdict
from game.match.orders.order import Order
from game.match.orders.planner import Gesture
from game.match.orders.wishes import MoveWish, ShotsWish, Wishes
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId


def propose(order: Order, decision: Decision[Any]) -> MoveWish | None:
    """Return any run at all for a sketch, since the best takes long to find. Return None for the rest."""
    if order.is_sketch and isinstance(decision, AttackRunDecision) and not decision.intercepted:
        return MoveWish(decision.run_across())
    return None


def interpret(order: Order, gesture: Gesture) -> Iterator[Wishes | Verdict] | None:
    """Return the run and the volley for a click on an enemy, or None if the order is no attack run.

    A line that the player has drawn is kept if it has a shot at that enemy, and then the click only aims.
    """
    part = next((part for part in order.parts if isinstance(part.decision, AttackRunDecision)), None)
    if part is None or gesture.is_drag:
        return None
    decision, target = part.decision, ModelId(gesture.piece or "")
    battle: Battle = part.before.now
    assert isinstance(decision, AttackRunDecision)
    if decision.intercepted or target not in battle.models_on_table(1 - order.start.side):
        return None
    wish = order.wishes.get(part.id)
    if isinstance(wish, MoveWish) and wish.goal and part.verdict:
        drawn = decision.volley_after(part.routes[0].path)
        if not isinstance(drawn.aim(drawn.opening(), target), Verdict):
            return None
    if isinstance(routes := decision.run_at(target), Verdict):
        return iter([routes])
    volley = decision.volley_after(routes[0].path).prompt.key
    return iter([{**order.wishes, part.id: MoveWish(routes), volley: ShotsWish(target=target)}])


def interception_odds(order: Order) -> Preview:
    """Return the odds of an order to intercept: those of the player's line, or else the proposed one."""
    drawn = [part for part in order.moves[:1] if part.id in order.wishes]
    return Preview(report=(*drawn, *order.actions)[0].preview.report)
