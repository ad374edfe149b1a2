"""Making an order out of ready answers, as a hint and a lesson's solution give them."""

from game.engine.answers import Answer
from game.match.answer_preview import option_for
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.match.orders.wishes import part_for, wish_for


class Dictation:
    """An order that is being spelt out. Call `answer` for the decision that is `asked`, until none is.

    With no piece to begin with, the first answers say who acts. There is no `order` if one of those passes or
    plays a card.
    """

    def __init__(self, planner: AnyPlanner, start: Forecast, piece: str | None = None) -> None:
        self._planner, self._start = planner, start
        self.order: Order | None = None
        self.asked: Forecast | None = start if start.decision else None
        if piece is None and start.decision and not start.decision.prompt.picks_who_acts:
            piece = planner.next_piece(start.decision, start.now)
        if piece is not None:
            self._go_on(Order(start, piece))

    def answer(self, answer: Answer) -> None:
        """Answer the decision that is asked. The rules must allow the answer."""
        assert self.asked is not None
        if (order := self.order) is None:
            self._pick(self.asked, answer)
            return
        proposed, wish = order.parts[-1], wish_for(answer)
        # What the planner proposes anyway is left unsaid, so that it follows any change that a player makes.
        if answer != proposed.answer or not order.is_touched:
            order = order.with_part(part_for(proposed.id, proposed.before, wish, is_exact=True), wish)
        self._go_on(order)

    def _pick(self, asked: Forecast, answer: Answer) -> None:
        assert asked.decision is not None
        option, self.asked = option_for(answer, asked.decision), None
        if option is None or option.is_pass or option.card or not option.pieces:
            return
        after = asked.after(answer)
        has_nothing_to_decide = after.ended is not None and self._planner.is_activating(asked.now)
        if after.decision is None or has_nothing_to_decide:
            self._go_on(Order(self._start, option.pieces[0]))
        elif after.decision.prompt.picks_who_acts:
            self.asked = after
        else:
            piece = self._planner.next_piece(after.decision, after.now)
            self._go_on(Order(self._start, piece or option.pieces[0]))

    def _go_on(self, order: Order) -> None:
        """Extend an order by its next action, which is then asked about, or else finish it."""
        answered = len(order.actions)
        while not order.is_finished and len(order.actions) == answered:
            order = self._planner.extend(order)
        self.order, self.asked = order, None if order.is_finished else order.parts[-1].before
