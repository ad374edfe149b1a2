"""Finding few inputs that draft the order that the computer wants, by trying them on spare tools."""

from copy import copy
from typing import NamedTuple

from counting.choices import Computer, difference
from counting.gestures import Table
from counting.ideas import Idea, ideas_to_begin, ideas_to_mend
from game.engine.answers import Answer
from game.engine.decisions import Assign
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.ui.battle.tools.order import OrderTool

_MOST_STEPS = 14  # ideas in a row for one order


class Fault(NamedTuple):
    """A part of a drafted order that is not the computer's choice."""

    part: Part
    wanted: Answer
    size: int


class _Attempt(NamedTuple):
    inputs: Idea
    draft: Draft
    faults: list[Fault]

    @property
    def progress(self) -> tuple[float, int]:
        """A value that is higher the further the order is right."""
        if not self.faults:
            return float("inf"), 0
        assert self.draft.current is not None
        return self.draft.current.parts.index(self.faults[0].part), -self.faults[0].size


class _BlindTool(OrderTool):
    """A tool that takes inputs and shows nothing, which saves most of its time."""

    def update(self) -> None:
        pass


class OrderSearch:
    """The search for one squad's order. It is greedy, so it may find more inputs than the fewest."""

    def __init__(self, computer: Computer, wanted: Order, table: Table) -> None:
        self._computer, self._wanted, self._table = computer, wanted, table

    def inputs(self, draft: Draft) -> Idea:
        """Return inputs after which a draft's current order is the wanted one, or is nearest to it."""
        attempts: list[_Attempt] = []
        for idea in ideas_to_begin(self._wanted, self._table, self.is_current(draft)):
            if attempts and len(idea) >= min(map(_cost, attempts)):
                continue
            if attempt := self._try((), draft, idea):
                attempts.append(self._mended(attempt))
        return min(attempts, key=_cost).inputs if attempts else ()

    def is_current(self, draft: Draft) -> bool:
        """Return whether a draft's current order activates the wanted squad."""
        order = draft.current
        return order is not None and _opening_of(order) == _opening_of(self._wanted)

    def faults(self, order: Order) -> list[Fault]:
        """Return the parts of an order that differ. The computer aims afresh from where the squad stands."""
        faults = []
        for part in order.actions:
            same = None if isinstance(part.decision, Assign) else self._wanted.part(part.id)
            wanted = same.answer if same else self._computer.answer(part.decision, part.before.now)
            size = difference(part.decision, part.answer, wanted) + (not part.verdict)
            if size:
                faults.append(Fault(part, wanted, size))
        return faults

    def _mended(self, attempt: _Attempt) -> _Attempt:
        for _ in range(_MOST_STEPS):
            if not attempt.faults or (better := self._improved(attempt)) is None:
                break
            attempt = better
        return attempt

    def _improved(self, attempt: _Attempt) -> _Attempt | None:
        part, wanted, _ = attempt.faults[0]
        best: _Attempt | None = None
        for idea in ideas_to_mend(attempt.draft, part, wanted, self._table):
            if best and len(attempt.inputs) + len(idea) >= _estimate(best):
                continue
            tried = self._try(attempt.inputs, attempt.draft, idea)
            if (
                tried
                and tried.progress > attempt.progress
                and (not best or _estimate(tried) < _estimate(best))
            ):
                best = tried
        return best

    def _try(self, earlier: Idea, draft: Draft, idea: Idea) -> _Attempt | None:
        spare = copy(draft)
        spare.orders = list(draft.orders)
        tool = _BlindTool(spare)
        for given in idea:
            if not given.try_on(tool, self._table):
                return None
            spare.finish()
        spare.finish()
        if spare.current is None or not self.is_current(spare):
            return None
        return _Attempt((*earlier, *idea), spare, self.faults(spare.current))


def _opening_of(order: Order) -> str:
    return order.actions[0].id if order.actions else order.piece


def _estimate(attempt: _Attempt) -> float:
    """Return a guess at how many inputs it will have taken when it is right."""
    return len(attempt.inputs) + sum(1 + fault.size / 10 for fault in attempt.faults)


def _cost(attempt: _Attempt) -> int:
    return len(attempt.inputs) + 100 * len(attempt.faults)
