"""The orders that a player is making, and the choice of which squads act."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from game.engine.slow_work import Slowly, at_once
from game.engine.verdict import Verdict
from game.match.orders.editor import OrderEditor
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.pending import PendingInput
from game.match.orders.planner import AnyPlanner, Meanings
from game.match.orders.wishes import wish_for


class Draft(OrderEditor):
    """The orders of one or more squads, which will run one after another once they are confirmed."""

    def __init__(self, planner: AnyPlanner, start: Forecast, left_over: Sequence[Order] = ()) -> None:
        """Start a draft. It has what is `left_over` from interrupted orders, or else the squad to offer."""
        super().__init__(planner, start)
        self.selections = 0  # how often an order or a part has been selected
        self.has_picked = False  # the player has taken up the current order, which is not just on offer
        # A reaction has no quick sketch, since all depends on whether it is worth making.
        is_slow = start.decision is not None and planner.is_reaction(start.decision, start.now)
        if is_slow and not left_over:
            self._input = PendingInput(self._offering())
        else:
            self._take_up(left_over)

    @property
    def next_start(self) -> Forecast | None:
        """The forecast from which an order would follow those that are touched, or None if none could."""
        return self._list.next_start

    @property
    def next_piece(self) -> str | None:
        """A piece of the squad that would be offered after the last order, if one can be drafted now."""
        return self._list.next_piece

    def order_of(self, piece: str) -> Order | None:
        """Return the order in which a piece acts, if it has one."""
        return self._list.order_of(piece)

    def pick(self, piece: str) -> Verdict | None:
        """Make a piece's order the current one, starting it if need be. Return the refusal, if it is refused.

        An order that has not been touched gives way to the new one.
        """
        self.catch_up()
        if self.is_touched:
            self.finish()
        return at_once(self._picking(piece))

    def pick_slowly(self, piece: str) -> Verdict | None:
        """Start to do the same as `pick`, if that looks sure to be allowed. Otherwise do it all."""
        self.catch_up()
        decision, token = self.start.decision, self.start.scene.tokens.get(piece)
        option = self.planner.option_for(decision, self.start.now, piece) if decision else None
        is_free = token is not None and not token.spent and option is not None and bool(option.verdict)
        if self.is_touched or not (is_free and decision and decision.prompt.picks_who_acts):
            return self.pick(piece)
        self._input = PendingInput(self._picking_in_the_end(piece))
        return None

    def _picking_in_the_end(self, piece: str) -> Meanings:
        if (refusal := (yield from self._picking(piece))) is not None:
            yield refusal

    def _picking(self, piece: str) -> Slowly[Verdict | None]:
        if (order := self.order_of(piece)) and not order.is_idle:
            self.select(order, piece)
            self.refusal = None
            return None
        if (refusal := (yield from self._list.add(piece))) is None:
            self.has_picked, self.refusal = True, None
            self._forget_consequences()
        return refusal

    def pick_next(self) -> None:
        """Pick the next of the squads that could act in the current one's place, going round them in turn."""
        order = self.current
        picks = [part for part in order.parts if part not in order.actions] if order else []
        if order is None or not picks:
            return
        options, own = picks[-1].decision.options, self.planner.pieces_of(order)
        place = next((i for i, option in enumerate(options) if option == picks[-1].option), 0)
        for option in (*options[place:], *options[:place]):
            is_another = option.pieces and not option.is_pass and own.isdisjoint(option.pieces)
            if is_another and option.verdict and self.pick(option.pieces[0]) is None:
                return

    def go_on(self) -> Verdict | None:
        """Keep the orders as they stand, and take up the next squad. Return the refusal, if any."""
        return at_once(self._going_on())

    def _going_on(self) -> Slowly[Verdict | None]:
        yield from self.finish_slowly()
        if (piece := self.next_piece) is None:
            return None
        for index in [index for index, order in enumerate(self.orders) if not order.is_idle]:
            self._list.index = min(index, len(self.orders) - 1)
            self.keep()
            yield from self.finish_slowly()
        return (yield from self._picking(piece))

    def go_on_to_the_end(self) -> None:
        """Start to give each squad that could follow the order that is proposed for it.

        The draft `is_behind`, and stays as it is, until `work` has drafted them all on a copy.
        """
        self.catch_up()
        twin = copy(self)
        twin._list = self._list.copy()
        self._input, self.refusal = PendingInput(self._taking_over(twin)), None

    def _taking_over(self, twin: "Draft") -> Meanings:
        refusal = yield from twin._going_on_to_the_end()
        for part in [part for order in twin.orders for part in order.volleys]:
            _ = part.preview  # so that the frame which shows them all need not work them out
            yield None
        self._list, self.selections, self.has_picked = twin._list, twin.selections, twin.has_picked
        self.refusal = refusal
        self._forget_consequences()

    def _going_on_to_the_end(self) -> Slowly[Verdict | None]:
        yield from self.finish_slowly()
        taken_up = set[str]()
        while (piece := self.next_piece) is not None and piece not in taken_up:
            taken_up.add(piece)
            yield
            if (refusal := (yield from self._going_on())) is not None:
                return refusal
            yield from self.finish_slowly()
            self.keep()
            yield from self.finish_slowly()
        return None

    def keep(self) -> None:
        """Make the current order the player's own just as it is proposed, so that it does not give way."""
        self.finish()
        if (order := self.current) and order.suggested:
            self._replace_current(replace(order, wishes=order.all_wishes, suggested={}))
        elif order and order.actions and not order.is_touched:
            self.say(order.actions[0], wish_for(order.actions[0].answer))

    def select(self, order: Order, piece: str = "", part_id: str = "") -> None:
        """Make one of the orders current, with the focus on a part, or else on the move of a piece."""
        self.selections += 1
        if order is not self.current:
            self._input = None
        self.has_picked = True
        self._list.select(order, piece, part_id)
        self._forget_consequences()

    def adopt(self, order: Order) -> None:
        """Make a ready order the current one, in place of its squad's, or else after the touched ones."""
        self._list.put(order)
        self._input = self.refusal = None
        self._forget_consequences()
        self.finish()

    def remove(self, order: Order) -> None:
        """Take one order out. With none left, the squad to offer comes back."""
        self._take_up([other for other in self._list.touched if other is not order])
        self._list.index = max(len(self.orders) - 1, 0)

    def leave_out_idle_orders(self) -> None:
        """Have the squads that would follow unasked be asked about, once the other orders are done."""
        self.finish()
        self._list.leave_out_idle_orders()

    def cancel(self) -> bool:
        """Take back the current order, or else the last that was touched. Return whether there was one."""
        order = self.current
        if order is None or (not self.is_touched and order.piece == self._list.offered_piece):
            return False
        self.remove(order if order.is_touched or not self.is_touched else self._list.touched[-1])
        return True

    def _offering(self) -> Meanings:
        yield from self._list.offer()
        self._forget_consequences()

    def _take_up(self, orders: Sequence[Order]) -> None:
        self._list.reset(orders)
        if not self.orders:
            at_once(self._list.offer())
        self._input = self.refusal = None
        self.has_picked = False
        self._forget_consequences()
