"""A step's solution, which is written one answer at a time, as the orders that a player would give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.engine.answers import Answer, Moves
from game.match.orders.dictation import Dictation
from game.match.orders.draft import Draft
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.match.orders.wishes import wish_for
from game.teach.lessons.attempt import MadeGesture


@dataclass(frozen=True)
class SolutionOrders:
    """Some orders that give the next answers of a solution."""

    drafted: tuple[Order, ...]
    carried_out: tuple[Order, ...]  # the same, cut short where the dice take the solution another way


def orders_for(draft: Draft, solution: Sequence[MadeGesture]) -> SolutionOrders | None:
    """Return the orders with which the rest of a solution begins, or None if it does not begin with one."""
    drafted: list[Order] = []
    carried_out: list[Order] = []
    start: Forecast | None = draft.start
    while start and solution and (order := _order_for(draft.planner, start, solution)):
        agreed = _count_agreeing(order, solution)
        if not agreed or (order.actions and order.actions[0] not in order.parts[:agreed]):
            break
        solution = solution[agreed:]
        is_cut_short = bool(solution) and agreed < len(order.parts)
        drafted.append(order)
        carried_out.append(replace(order, parts=order.parts[:agreed]) if is_cut_short else order)
        start = None if is_cut_short or order.is_open_ended else order.end
    return SolutionOrders(tuple(drafted), tuple(carried_out)) if drafted else None


def _order_for(planner: AnyPlanner, start: Forecast, solution: Sequence[MadeGesture]) -> Order | None:
    """Return the order that has as many of a solution's answers as fit, and the planner's for the rest."""
    dictation = Dictation(planner, start)
    for asked, gesture in solution:
        decision = dictation.asked.decision if dictation.asked else None
        if decision is None or asked is None or decision.prompt.key != asked.prompt.key:
            break
        if not isinstance(gesture, Answer) or not decision.check(gesture):
            break
        dictation.answer(gesture)
    return planner.finish(dictation.order) if dictation.order else None


def _count_agreeing(order: Order, solution: Sequence[MadeGesture]) -> int:
    """Count how many of an order's first parts follow a solution. An offer may have tidied their routes."""
    for count, (part, (_, gesture)) in enumerate(zip(order.parts, solution, strict=False)):
        is_wished = isinstance(gesture, Moves) and order.wishes.get(part.id) == wish_for(gesture)
        if part.answer != gesture and not is_wished:
            return count
    return min(len(order.parts), len(solution))
