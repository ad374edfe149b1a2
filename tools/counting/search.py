"""Finding few inputs that draft the order that the computer wants, by trying them on spare tools."""

from collections.abc import Hashable
from typing import NamedTuple

from counting.choices import Computer, difference
from counting.gestures import Table, points_of
from counting.ideas import Idea, ideas_to_begin, ideas_to_mend
from game.engine.answers import Answer
from game.engine.decisions import Assign
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.ui.battle.tools.order import OrderTool

_MOST_INPUTS = 24  # for one order
_PRICE_OF_A_FAULT = 100  # inputs


class Fault(NamedTuple):
    """A part of a drafted order that is not the computer's choice."""

    part: Part
    wanted: Answer
    size: int


class Stage(NamedTuple):
    """One idea on the way to an order, and the order as it should then be."""

    idea: Idea
    expected: Order


class _Attempt(NamedTuple):
    stages: tuple[Stage, ...]
    draft: Draft
    faults: list[Fault]
    cost: int  # its inputs, and one more if the camera would have to be moved for them

    @property
    def inputs(self) -> Idea:
        return tuple(given for stage in self.stages for given in stage.idea)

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
        self.second_thoughts: dict[str, Answer] = {}  # by part: what earlier dice will make it want

    def stages(self, draft: Draft, is_retry: bool) -> tuple[Stage, ...]:
        """Return the way from a draft to the wanted order, or to the nearest that can be found.

        A retry goes on from the order as it stands if it can, since a new start would go astray again.
        """
        start = _Attempt((), draft, [], 0)
        if is_retry and (standing := self._try(start, ())):
            mended = self._mended(standing, _MOST_INPUTS)
            if not mended.faults:
                return mended.stages
        openings: dict[Hashable, _Attempt] = {}
        for idea in ideas_to_begin(self._wanted, self._table, self.is_current(draft)):
            if attempt := self._try(start, idea):
                if not attempt.faults and attempt.cost <= 1:
                    return attempt.stages
                known = openings.setdefault(_state_of(attempt.draft), attempt)
                openings[_state_of(attempt.draft)] = min(known, attempt, key=_estimate)
        best: _Attempt | None = None
        for opening in sorted(openings.values(), key=_estimate):
            if best and _estimate(opening) > _price(best) + 1:
                break
            attempt = self._mended(opening, _price(best) if best else _MOST_INPUTS)
            if best is None or _price(attempt) < _price(best):
                best = attempt
        return best.stages if best else ()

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
            if (later := self.second_thoughts.get(part.id)) and part.decision.check(later):
                wanted = later
            size = difference(part.decision, part.answer, wanted) + (not part.verdict)
            if size:
                faults.append(Fault(part, wanted, size))
        return faults

    def _mended(self, attempt: _Attempt, limit: int) -> _Attempt:
        """Mend one fault after another, for as long as that could take fewer inputs than a limit."""
        while attempt.faults and attempt.cost + 1 < min(limit, _MOST_INPUTS):
            if (better := self._improved(attempt, limit)) is None:
                break
            attempt = better
        return attempt

    def _improved(self, attempt: _Attempt, limit: int) -> _Attempt | None:
        part, wanted, _ = attempt.faults[0]
        best: _Attempt | None = None
        for idea in ideas_to_mend(attempt.draft, part, wanted, self._table):
            cost = self._cost_of((*attempt.inputs, *idea))
            if not idea or cost >= limit or (best and cost >= _estimate(best)):
                continue
            if best and len(idea) > 1 and best.progress[0] > attempt.progress[0]:
                continue
            tried = self._try(attempt, idea)
            is_better = tried and tried.progress > attempt.progress
            if tried and is_better and (not best or _estimate(tried) < _estimate(best)):
                best = tried
                if best.cost == attempt.cost + 1 and len(best.faults) < len(attempt.faults):
                    break
        return best

    def _try(self, attempt: _Attempt, idea: Idea) -> _Attempt | None:
        """Return what an idea makes of an attempt, or None if it plainly gets no further."""
        spare = attempt.draft.trial_copy()
        tool = _BlindTool(spare)
        for given in idea:
            spare.finish()
            if not given.try_on(tool, self._table):
                return None
        if attempt.faults:
            _draft_parts(spare, int(attempt.progress[0]) + 1)
            so_far = self._judged(attempt, idea, spare)
            if so_far is None or so_far.progress <= attempt.progress:
                return None
        spare.finish()
        return self._judged(attempt, idea, spare)

    def _judged(self, earlier: _Attempt, idea: Idea, draft: Draft) -> _Attempt | None:
        if draft.current is None or not self.is_current(draft):
            return None
        stages = *earlier.stages, Stage(idea, draft.current)
        return _Attempt(stages, draft, self.faults(draft.current), self._cost_of((*earlier.inputs, *idea)))

    def _cost_of(self, inputs: Idea) -> int:
        is_in_view = all(self._table.window.can_see(point) for given in inputs for point in points_of(given))
        return len(inputs) if is_in_view else len(inputs) + 1


def _draft_parts(draft: Draft, count: int) -> None:
    """Draft only the first few parts of the current order, which is enough to tell that it has gone wrong."""
    while draft.is_following_input or (
        draft.current and (draft.current.is_sketch or len(draft.current.parts) < count)
    ):
        if not draft.work_on_orders():
            return


def _state_of(draft: Draft) -> Hashable:
    """Return a value that is the same for two drafts from which the search would go on alike."""
    assert draft.current is not None
    return tuple(part.answer for part in draft.current.parts), draft.focus and draft.focus.id


def _opening_of(order: Order) -> str:
    return order.actions[0].id if order.actions else order.piece


def _estimate(attempt: _Attempt) -> float:
    """Return a guess at how many inputs it will have taken when it is right."""
    return attempt.cost + sum(1 + fault.size / 10 for fault in attempt.faults)


def _price(attempt: _Attempt) -> int:
    return attempt.cost + _PRICE_OF_A_FAULT * len(attempt.faults)
