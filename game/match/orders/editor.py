"""Changing what the current order of a draft does, and working out what follows from that."""

from copy import copy
from dataclasses import replace
from typing import Self

from game.engine.answers import Moves, Pick, Shots
from game.engine.decisions import Assign, Offer, Option
from game.engine.marks import Preview
from game.engine.slow_work import Job, Slowly
from game.engine.verdict import Verdict, first_refusal
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.order_list import OrderList
from game.match.orders.pending import PendingConsequences, PendingInput
from game.match.orders.planner import AnyPlanner, Gesture, Meanings
from game.match.orders.wishes import MoveWish, Part, ShotsWish, Wish, Wishes, part_for, part_slowly
from game.table.measure import Point


class OrderEditor:
    """Some orders, with every way to change what one of them does. A `Draft` adds the choice of who acts.

    One order is `current`, and one of its parts is the `focus`. A change redrafts only the part that it is
    about, which is quick. What follows from it is left to `work`.
    """

    def __init__(self, planner: AnyPlanner, start: Forecast) -> None:
        self.planner, self.start = planner, start
        self.refusal: Verdict | None = None  # why the last gesture came to nothing, or fell short
        self._list = OrderList(planner, start)
        self._input: PendingInput | None = None
        self._consequences = PendingConsequences(planner)
        self._changes = 0
        self._proposal = Job(start.decision.prepare()) if start.decision else None

    def trial_copy(self) -> Self:
        """Finish the orders, and return a copy to try changes on. It adds no orders for idle squads."""
        self.finish()
        trial = copy(self)
        trial._list = self._list.trial_copy()
        trial._forget_consequences()
        return trial

    # What there is to show

    @property
    def orders(self) -> list[Order]:
        return self._list.orders

    @property
    def current(self) -> Order | None:
        return self._list.current

    @property
    def focus(self) -> Part | None:
        """The part of the current order that the buttons and a click on the ground are about."""
        return self._list.focus

    @property
    def verdict(self) -> Verdict:
        return first_refusal(order.verdict for order in self.orders)

    @property
    def is_touched(self) -> bool:
        return any(order.is_touched for order in self.orders)

    @property
    def consequences(self) -> Preview | None:
        """What the current order gets and risks, as far as that is known."""
        return self._consequences.preview

    @property
    def is_proposing(self) -> bool:
        """Whether there is no order yet, and the order or the answer to offer is still being worked out."""
        is_answer_missing = self._proposal is not None and not self._proposal.is_done
        return not self.orders and (self.is_following_input or is_answer_missing)

    @property
    def version(self) -> int:
        """A number that goes up whenever there is something new to show."""
        return self._changes + self._list.version

    # What it does

    def say(self, part: Part, wish: Wish) -> None:
        """Redraft one part of the current order."""
        self._change(part_for(part.id, part.before, wish, is_exact=True), wish)

    def say_slowly(self, part: Part, wish: Wish) -> None:
        """Start to do the same as `say`. The draft `is_behind` until `work` has done the rest."""
        self._input = PendingInput(self._saying(part, wish))

    def _saying(self, part: Part, wish: Wish) -> Slowly[None]:
        changed = yield from part_slowly(part.id, part.before, wish, is_exact=True)
        yield
        _ = changed.preview  # so that the frame which shows it need not work it out
        self._change(changed, wish)

    def _change(self, part: Part, wish: Wish) -> None:
        assert self.current is not None
        self._input, self.refusal = None, None
        self._replace_current(self.current.with_part(part, _pinned(wish, part)))

    def wish(self, wishes: Wishes) -> None:
        """Replace all the wishes of the current order."""
        assert self.current is not None
        self._replace_current(self.current.with_wishes(wishes))
        self._list.draft_up_to_the_focus()

    def point(self, gesture: Gesture) -> Verdict | None:
        """Redraft the current order for a click or a drag on the table. Return the refusal, if any."""
        refusal = self.point_slowly(gesture)
        self.catch_up()
        return self.refusal if refusal is None else refusal

    def point_slowly(self, gesture: Gesture) -> Verdict | None:
        """Start to do the same as `point`. The draft `is_behind` until `work` has done the rest."""
        if gesture.is_drag:
            return self._interpret(gesture)
        self.catch_up()
        if self.is_touched or all(order.is_finished and not order.is_sketch for order in self.orders):
            self.finish()
            return self._interpret(gesture)
        self._input = PendingInput(self._interpreting_in_the_end(gesture))
        return None

    def _interpreting_in_the_end(self, gesture: Gesture) -> Meanings:
        """Finish what is proposed, on which the meaning of a click depends, and then see to the click."""
        while self._list.work(may_suggest=False):  # the click would only overrule a suggestion
            yield None
        self._input = None
        if (refusal := self._interpret(gesture)) is not None:
            yield refusal

    def _interpret(self, gesture: Gesture) -> Verdict | None:
        order, focus = self.current, self.focus
        if order is None or focus is None:
            return None
        self.refusal = None
        if (meanings := self.planner.interpret(order, focus, gesture)) is not None:
            self._input = PendingInput(meanings)
            self._work_on_input()
            return self.refusal
        if not gesture.is_drag and (target := self._target_of(gesture, focus)) is not None and order.volleys:
            return self.aim(focus if focus in order.volleys else order.volleys[0], target)
        if part := focus if focus in order.moves else next(iter(order.moves), None):
            self._list.focus_id = part.id
            self.say_slowly(part, MoveWish(goal=gesture.at, lead=gesture.held or ""))
        return None

    def _target_of(self, gesture: Gesture, focus: Part) -> str | Point | None:
        """Return what a click aims at: an enemy piece, or while a volley is in focus, some terrain."""
        token = self.start.scene.tokens.get(gesture.piece or "")
        if token and token.side != self.start.side:
            return token.id
        is_aiming = isinstance(focus.decision, Assign) and focus.decision.target_at(gesture.at) is not None
        return gesture.at if is_aiming else None

    def send_onward(self, goal: Point) -> bool:
        """Steer the current order's onward move, or the first that has no goal. Return whether it has one."""
        self.finish()
        if (order := self.current) is None or not order.onward_moves:
            return False
        unsaid = (part for part in order.onward_moves if part.id not in order.wishes)
        self.say(next(unsaid, order.onward_moves[-1]), MoveWish(goal=goal))
        return True

    def aim(self, part: Part, target: str | Point) -> Verdict | None:
        """Aim all the weapons of a volley at a target. Return the refusal, if any."""
        assert isinstance(part.decision, Assign)
        aimed = part.decision.aim(part.shots, target)
        if isinstance(aimed, Verdict):
            return aimed
        self.say(part, ShotsWish(aimed, target))
        return None

    def choose(self, part: Part, choice: Offer | Option) -> None:
        """Draft one of a part's buttons."""
        assert self.current is not None
        earlier = self.current.wishes.get(part.id)
        if (wishes := self.planner.wishes_for(self.current, part, choice)) is not None:
            self._list.focus_id, self._input, self.refusal = "", None, None
            self.wish(wishes)
        elif isinstance(choice, Offer) and isinstance(choice.answer, Shots):
            self.say(part, ShotsWish(choice.answer))
        elif isinstance(choice, Offer):
            self.say(part, MoveWish(part.routes, finish=choice.id))
        else:
            self.say(part, Pick(choice.id))
            if not choice.is_pass:
                self._list.focus_id = ""
            if not choice.is_pass and isinstance(earlier, MoveWish):  # the move is only put off
                self.wish({**self.current.wishes, self.current.id_of_next(part.decision.prompt.key): earlier})

    # What follows

    @property
    def is_behind(self) -> bool:
        """Whether the last gesture has yet to have any effect."""
        return self._input is not None and not self._input.has_meaning

    def catch_up(self) -> None:
        """Work until the last gesture has had its effect."""
        while self.is_behind:
            self._work_on_input()

    @property
    def is_following_input(self) -> bool:
        """Whether the last gesture is still being worked on, so that a better meaning may be found for it."""
        return self._input is not None

    @property
    def is_working(self) -> bool:
        is_weighing = bool(self.orders) and not self._consequences.is_done
        return self.is_following_input or self.is_proposing or is_weighing

    def work(self) -> None:
        """Do one small piece of the work that follows from the last change."""
        if not self.is_working or self.work_on_orders():
            return
        if self._consequences.advance(self.current, self.focus):
            self._changes += 1

    def finish(self) -> None:
        """Draft every part of every order, however long that takes."""
        while self.work_on_orders():
            pass

    def finish_slowly(self) -> Slowly[None]:
        """Do the same as `finish`, with pauses."""
        while self.work_on_orders():
            yield

    def work_on_orders(self) -> bool:
        """Do one small piece of the drafting, and none of the consequences. Return whether there was any."""
        if self._input is not None:
            self._work_on_input()
            return True
        if self._proposal and self.is_proposing:
            self._proposal.advance()
            return True
        return self._list.work()

    def _work_on_input(self) -> None:
        pending = self._input
        assert pending is not None
        meaning = pending.advance()
        if pending.is_done and self._input is pending:  # it may have begun another
            self._input = None
        if isinstance(meaning, Verdict):
            self.refusal, self._changes = meaning, self._changes + 1
        elif meaning is not None and self.current and meaning != self.current.wishes:
            self.wish(meaning)

    def _replace_current(self, order: Order) -> None:
        self._list.replace_current(order)
        self._forget_consequences()

    def _forget_consequences(self) -> None:
        self._consequences = PendingConsequences(self.planner)
        self._changes += 1


def _pinned(wish: Wish, part: Part) -> Wish:
    """Return a wish that gives the same part again, and heads for the same place if it ever cannot."""
    if not isinstance(wish, MoveWish) or not isinstance(part.answer, Moves) or not part.routes:
        return wish
    lead = next((route for route in part.routes if route.piece == wish.lead), part.routes[0])
    if wish.goal is None:
        return MoveWish(part.routes, lead.path[-1], lead.piece, part.answer.finish)
    return replace(wish, routes=part.routes, finish=part.answer.finish)
