"""The orders of a draft, and how each follows from the one before it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from game.engine.decisions import Choose, Move
from game.engine.slow_work import Job, Slowly, at_once
from game.engine.verdict import Verdict, refused
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.match.orders.wishes import Part, Wishes, wish_for
from game.match.refusals import why_not_picked


class OrderList:
    """Orders that will run one after another, each from the forecast that the one before it leaves.

    One is `current`, and one of its parts is the `focus`. After a change, `work` drafts the rest of that
    order, drafts those after it again, and adds the orders of any squads that have nothing to do.
    """

    def __init__(self, planner: AnyPlanner, start: Forecast) -> None:
        self._planner, self._start = planner, start
        self.orders: list[Order] = []
        self.index = 0  # that of the current order
        self.focus_id = ""  # empty for the order's main part
        self.version = 0  # it goes up whenever `work` has something new to show
        self._extending: tuple[Order, Job[Order]] | None = None  # an order, and the drafting of its next part
        self._may_suggest = True  # in that drafting
        self._has_idle_orders = False
        self._adds_idle_orders = True

    def copy(self) -> "OrderList":
        """Return a copy that can be changed apart from this one."""
        twin = copy(self)
        twin.orders = list(self.orders)
        return twin

    def trial_copy(self) -> "OrderList":
        """Return a `copy` that adds no orders for idle squads."""
        trial = self.copy()
        trial._extending, trial._adds_idle_orders = None, False
        return trial

    @property
    def current(self) -> Order | None:
        return self.orders[self.index] if self.orders else None

    @property
    def focus(self) -> Part | None:
        order = self.current
        return (order.part(self.focus_id) or self._planner.main_part(order)) if order else None

    @property
    def touched(self) -> list[Order]:
        return [order for order in self.orders if order.is_touched]

    @property
    def offered_piece(self) -> str | None:
        """A piece of the squad that is offered while the player has picked none."""
        decision = self._start.decision
        return self._planner.next_piece(decision, self._start.now) if decision else None

    @property
    def next_start(self) -> Forecast | None:
        last = next(reversed(self.touched), None)
        return self._start if last is None else _start_after(last)

    @property
    def next_piece(self) -> str | None:
        last = next((order for order in reversed(self.orders) if not order.is_idle), None)
        start = _start_after(last) if last and last.is_finished else None
        if start is None:
            return None
        assert start.decision is not None
        piece = self._planner.next_piece(start.decision, start.now)
        return None if piece is None or self.order_of(piece) else piece

    def order_of(self, piece: str) -> Order | None:
        return next((order for order in self.orders if piece in self._planner.pieces_of(order)), None)

    # Changes

    def reset(self, orders: Sequence[Order]) -> None:
        """Start again with those of some orders that still fit."""
        self.orders, self.index, self.focus_id = self._redrafted(orders), 0, ""
        self._drop_idle_orders()

    def offer(self) -> Slowly[None]:
        """Begin the order of the squad to offer, if any. There are no orders until it has a move."""
        if piece := self.offered_piece:
            order = Order(self._start, piece, is_sketch=True)
            while not (order.is_finished or order.moves):
                order = yield from self._planner.extend_slowly(order)
            self.orders = [order]

    def add(self, piece: str) -> Slowly[Verdict | None]:
        """Begin a piece's order after those that are touched. Return the refusal, if it is refused."""
        kept = self.touched
        kept = kept if kept == self.orders[: len(kept)] else self._redrafted(kept)
        if kept and (refusal := _why_nothing_may_follow(kept[-1])) is not None:
            return refusal
        start = kept[-1].end if kept else self._start
        order = (yield from self._begin(start, piece, is_sketch=True)) if start else None
        if order is None or not order.verdict:
            return self._why_not(start or self._start, piece, order)
        self.orders, self.index, self.focus_id = [*kept, replace(order, is_picked=True)], len(kept), ""
        self._drop_idle_orders()
        return None

    def put(self, order: Order) -> None:
        """Make a ready order the current one, in place of its squad's, or else after the touched ones."""
        kept, old = self.touched, self.order_of(order.piece)
        self.index = kept.index(old) if old in kept else len(kept)
        self.orders = [*kept[: self.index], order, *kept[self.index + 1 :]]
        self.focus_id = ""
        self._drop_idle_orders()

    def select(self, order: Order, piece: str, part_id: str) -> None:
        """Make one of the orders current, with the focus on a part, or else on the move of a piece."""
        moves = (
            part for part in order.moves if isinstance(part.decision, Move) and piece in part.decision.pieces
        )
        self.index, self.focus_id = self.orders.index(order), part_id or next((p.id for p in moves), "")
        if piece and not order.is_touched and piece != order.piece:
            self.replace_current(Order(order.start, piece, is_sketch=True))
            self.draft_up_to_the_focus()
        if piece:
            self.orders[self.index] = replace(self.orders[self.index], is_picked=True)

    def replace_current(self, order: Order) -> None:
        self.orders[self.index] = replace(order, idle_note="")
        self._drop_idle_orders()

    def leave_out_idle_orders(self) -> None:
        """Drop the idle orders, and add none until the next change."""
        self._drop_idle_orders()
        self._has_idle_orders, self.version = True, self.version + 1

    def _drop_idle_orders(self) -> None:
        """Drop the idle orders after the current one, since a change may give their squads work to do."""
        self.orders = [order for i, order in enumerate(self.orders) if i <= self.index or not order.is_idle]
        self._has_idle_orders = False

    # Drafting what follows

    def draft_up_to_the_focus(self) -> None:
        while (order := self.orders[self.index]) and not order.is_finished and not self._has_focus(order):
            self.orders[self.index] = self._planner.extend(order)

    def _has_focus(self, order: Order) -> bool:
        return bool(order.part(self.focus_id) if self.focus_id else order.moves)

    def work(self, may_suggest: bool = True) -> bool:
        """Do one small piece of the drafting that is left, and return whether there was any.

        Unless it `may_suggest`, an order is only proposed part by part, which is far quicker.
        """
        for index, order in enumerate(self.orders):
            start = self.orders[index - 1].end if index else self._start
            if order.start is not start and (start is None or not _may_follow(self.orders[index - 1])):
                return False  # it waits until the order before it has been mended
            if order.start is not start:
                assert start is not None
                self._restart(index, start)
            elif order.is_sketch or not order.is_finished:
                self._extend(index, may_suggest)
            else:
                continue
            return True
        return self._adds_idle_orders and self._add_idle_order()

    def _extend(self, index: int, may_suggest: bool) -> None:
        order = self.orders[index]
        if (
            self._extending is None
            or self._extending[0] is not order
            or (self._may_suggest and not may_suggest)
        ):
            start = order.without_actions() if order.is_sketch else order
            extend = self._planner.extend_or_suggest if may_suggest else self._planner.extend_slowly
            self._extending, self._may_suggest = (order, Job(extend(start))), may_suggest
        job = self._extending[1]
        job.advance()
        if job.is_done:
            self.orders[index], self._extending, self.version = job.result, None, self.version + 1

    def _add_idle_order(self) -> bool:
        last = self.orders[-1] if self.orders else None
        if self._has_idle_orders or last is None or (start := _start_after(last)) is None:
            return False
        order = self._planner.idle_order(self.orders, start) if last.parts else None
        if order is None:
            self._has_idle_orders = True
        else:
            self.orders.append(order)
        return True

    def _restart(self, index: int, start: Forecast) -> None:
        """Draft an order again after a change to the one before it. It is dropped if its squad cannot act."""
        old, self.version = self.orders[index], self.version + 1
        order = at_once(self._begin(start, old.piece, old.wishes, is_sketch=not old.wishes))
        if order and order.actions:
            self.orders[index] = order
        else:
            del self.orders[index]
            self.index = min(self.index, len(self.orders) - 1)

    def _begin(
        self, start: Forecast, piece: str, wishes: Wishes | None = None, is_sketch: bool = False
    ) -> Slowly[Order | None]:
        """Return a piece's order as far as its first action, or None if that piece is not next to act."""
        order = Order(start, piece, wishes or {}, is_sketch=is_sketch)
        while not (order.is_finished or order.actions):
            order = yield from self._planner.extend_slowly(order)
        is_its_own = not order.actions or piece in self._planner.pieces_of(order)
        return order if order.parts and is_its_own else None

    def _redrafted(self, orders: Sequence[Order]) -> list[Order]:
        """Return some orders, each drafted again after the one before, without any that no longer fit."""
        redrafted: list[Order] = []
        for old in orders:
            start = redrafted[-1].end if redrafted else self._start
            if start is None or (redrafted and not _may_follow(redrafted[-1])):
                break
            if (order := at_once(self._begin(start, old.piece, old.wishes))) and order.actions:
                redrafted.append(self._afresh_if_pointless(old, self._planner.finish(order)))
        return redrafted

    def _afresh_if_pointless(self, old: Order, new: Order) -> Order:
        """Return an order that has been drafted again, or if it has lost its purpose, the proposed one."""
        if not self._planner.has_lost_its_purpose(old, new):
            return new
        fresh = self._planner.finish(Order(new.start, new.piece))
        first = fresh.actions[0]
        return replace(fresh, wishes={first.id: wish_for(first.answer)})  # so that it keeps its place

    def _why_not(self, start: Forecast, piece: str, order: Order | None) -> Verdict:
        """Return why a piece gets no order, given the refused one that was begun for it, if any."""
        decision, refusal = start.decision, None
        if (
            isinstance(decision, Choose)
            and decision.prompt.picks_who_acts
            and decision.prompt.side == self._start.side
        ):
            refusal = why_not_picked(decision, start.scene, piece)
        if refusal is not None:
            return refusal
        return self._planner.why_not(start, piece) if order is None else order.verdict


def _start_after(order: Order) -> Forecast | None:
    """Return the forecast from which another order would follow one, or None if none could."""
    return order.end if order.end and order.end.decision and _may_follow(order) else None


def _may_follow(order: Order) -> bool:
    """Return whether another order can be drafted after one."""
    return _why_nothing_may_follow(order) is None


def _why_nothing_may_follow(order: Order) -> Verdict | None:
    if not order.verdict:
        return order.verdict
    if order.is_open_ended:
        return refused("", "Confirm this order first: what its squad does next depends on the dice")
    return None
