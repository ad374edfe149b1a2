"""The attack run in an order: a click on an enemy drafts the safest line that attacks it."""

from collections.abc import Iterator
from typing import Any

from game.engine.decisions import Decision
from game.engine.marks import Preview
from game.engine.slow_work import Job, Slowly
from game.engine.verdict import Verdict
from game.match.orders.order import Order
from game.match.orders.planner import Gesture, Meanings
from game.match.orders.wishes import MoveWish, Part, ShotsWish
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId


def propose(order: Order, decision: Decision[Any]) -> MoveWish | None:
    """Return any run at all for a sketch, since the best takes long to find. Return None for the rest."""
    if order.is_sketch and isinstance(decision, AttackRunDecision) and not decision.intercepted:
        return MoveWish(decision.run_across())
    return None


def is_at_nothing(order: Order) -> bool:
    """Return whether an order has an attack run from which no shot is fired."""
    runs = (part.decision for part in order.moves if isinstance(part.decision, AttackRunDecision))
    return any(not run.intercepted for run in runs) and not order.targets


def interpret(order: Order, gesture: Gesture) -> Meanings | None:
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
    return _attacks_on(order, part, decision, target)


def _attacks_on(order: Order, part: Part, decision: AttackRunDecision, target: ModelId) -> Meanings:
    yield None
    routes = yield from decision.run_at_slowly(target)
    if isinstance(routes, Verdict):
        yield routes
        return
    volley = decision.volley_after(routes[0].path).prompt.key
    yield {**order.wishes, part.id: MoveWish(routes), volley: ShotsWish(target=target)}


def interception_previews(order: Order) -> Iterator[Preview]:
    """Yield an empty preview at each pause in working out an interception's odds, and then the odds."""
    odds, empty = Job(_interception_odds(order)), Preview()
    yield from (empty for _ in odds.rest())
    yield odds.result


def _interception_odds(order: Order) -> Slowly[Preview]:
    """Return the odds of an order to intercept: those of the player's line, or else the proposed one."""
    proposed, run = order.actions[0].preview.report, next(iter(order.moves), None)
    if run is None or not isinstance(run.decision, AttackRunDecision) or not run.verdict:
        return Preview(report=None if run and run.id in order.wishes else proposed)
    shown = yield from run.decision.preview_slowly(run.routes)
    return Preview(shown.marks, shown.report if run.id in order.wishes else proposed)
