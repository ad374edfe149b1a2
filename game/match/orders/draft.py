"""The orders that a player is making, and every way to change them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from game.engine.answers import Moves, Pick, Shots
from game.engine.decisions import Assign, Choose, Move, Offer, Option
from game.engine.marks import Preview
from game.engine.slow_work import Job, Slowly, at_once
from game.engine.verdict import Verdict, first_refusal, refused
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner, Gesture, Meanings
from game.match.orders.wishes import MoveWish, Part, ShotsWish, Wish, Wishes, part_for, part_slowly, wish_for
from game.match.refusals import why_not_picked
from game.table.measure import Point


@dataclass
class _Search:
    """The planner's search for what a gesture means."""

    meanings: Meanings
    has_answered: bool = False


class Draft:
    """The orders of one or more squads, which will run one after another once they are confirmed.

    One order is `current`, and one of its parts is the `focus`. A change redrafts only the part that it is
    about, which is quick. What follows from it is left to `work`.
    """

    def __init__(self, planner: AnyPlanner, start: Forecast, left_over: Sequence[Order] = ()) -> None:
        """Start a draft. It has what is `left_over` from interrupted orders, or else the squad to offer."""
        self.planner, self.start = planner, start
        self.orders: list[Order] = []
        self.consequences: Preview | None = None  # those of the current order, as far as they are known
        self.refusal: Verdict | None = None  # why the last gesture came to nothing, or fell short
        self.version = 0  # it goes up whenever there is something new to show
        self.has_picked = False  # the player has taken up the current order, which is not just on offer
        self._index = 0
        self._focus_id = ""
        self._reading: _Search | None = None
        self._extending: tuple[Order, Job[Order]] | None = None  # an order, and the drafting of its next part
        self._previews: Iterator[Preview] | None = None
        self._has_idle_orders = self._has_consequences = False
        self._take_up(left_over)

    # What there is to show

    @property
    def current(self) -> Order | None:
        return self.orders[self._index] if self.orders else None

    @property
    def focus(self) -> Part | None:
        """The part of the current order that the buttons and a click on the ground are about."""
        order = self.current
        return (order.part(self._focus_id) or self.planner.main_part(order)) if order else None

    @property
    def verdict(self) -> Verdict:
        return first_refusal(order.verdict for order in self.orders)

    @property
    def is_touched(self) -> bool:
        return any(order.is_touched for order in self.orders)

    @property
    def is_working(self) -> bool:
        return self._reading is not None or (bool(self.orders) and not self._has_consequences)

    @property
    def next_start(self) -> Forecast | None:
        """The forecast from which an order would follow those that are touched, or None if none could."""
        last = next(reversed(self._touched()), None)
        if last is None:
            return self.start
        return last.end if last.end and last.end.decision and self._may_follow(last) else None

    @property
    def next_piece(self) -> str | None:
        """A piece of the squad that would be offered after the last order, if one can be drafted now."""
        last = next((order for order in reversed(self.orders) if not order.is_idle), None)
        if not (last and last.is_finished and last.end and last.end.decision and self._may_follow(last)):
            return None
        piece = self.planner.next_piece(last.end.decision, last.end.now)
        return None if piece is None or self.order_of(piece) else piece

    def order_of(self, piece: str) -> Order | None:
        """Return the order in which a piece acts, if it has one."""
        return next((order for order in self.orders if piece in self.planner.pieces_of(order)), None)

    # Who acts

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
        self._reading = _Search(self._picking_in_the_end(piece))
        return None

    def _picking_in_the_end(self, piece: str) -> Meanings:
        if (refusal := (yield from self._picking(piece))) is not None:
            yield refusal

    def _picking(self, piece: str) -> Slowly[Verdict | None]:
        if (order := self.order_of(piece)) and not order.is_idle:
            self.select(order, piece)
            return None
        kept = self._touched()
        kept = kept if kept == self.orders[: len(kept)] else self._redrafted(kept)
        if kept and (refusal := self._why_nothing_may_follow(kept[-1])) is not None:
            return refusal
        start = kept[-1].end if kept else self.start
        order = (yield from self._begin(start, piece, is_sketch=True)) if start else None
        if order is None or not order.verdict:
            return self._why_not(start or self.start, piece, order)
        self.orders, self._index, self._focus_id = [*kept, replace(order, is_picked=True)], len(kept), ""
        self.has_picked = True
        self._note_change()
        return None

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
        self.finish()
        if (piece := self.next_piece) is None:
            return None
        for index in [index for index, order in enumerate(self.orders) if not order.is_idle]:
            self._index = min(index, len(self.orders) - 1)
            self.keep()
        return self.pick(piece)

    def keep(self) -> None:
        """Make the current order the player's own just as it is proposed, so that it does not give way."""
        self.finish()
        if (order := self.current) and order.actions and not order.is_touched:
            self.say(order.actions[0], wish_for(order.actions[0].answer))

    def select(self, order: Order, piece: str = "", part_id: str = "") -> None:
        """Make one of the orders current, with the focus on a part, or else on the move of a piece."""
        moves = (
            part for part in order.moves if isinstance(part.decision, Move) and piece in part.decision.pieces
        )
        if order is not self.current:
            self._reading = None
        self._index, self._focus_id = self.orders.index(order), part_id or next((p.id for p in moves), "")
        self.has_picked = True
        if piece and not order.is_touched and piece != order.piece:
            self._replace_current(Order(order.start, piece, is_sketch=True))
            self._draft_up_to_the_focus()
        if piece:
            self.orders[self._index] = replace(self.orders[self._index], is_picked=True)
        self._forget_consequences()

    def adopt(self, order: Order) -> None:
        """Make a ready order the current one, in place of its squad's, or else after the touched ones."""
        kept, old = self._touched(), self.order_of(order.piece)
        self._index = kept.index(old) if old in kept else len(kept)
        self.orders = [*kept[: self._index], order, *kept[self._index + 1 :]]
        self._focus_id, self._reading, self.refusal = "", None, None
        self._note_change()
        self.finish()

    def remove(self, order: Order) -> None:
        """Take one order out. With none left, the squad to offer comes back."""
        self._take_up([other for other in self._touched() if other is not order])
        self._index = max(len(self.orders) - 1, 0)

    def cancel(self) -> bool:
        """Take back the current order, or else the last that was touched. Return whether there was one."""
        order = self.current
        if order is None or (not self.is_touched and order.piece == self._offered_piece()):
            return False
        self.remove(order if order.is_touched or not self.is_touched else self._touched()[-1])
        return True

    # What it does

    def say(self, part: Part, wish: Wish) -> None:
        """Redraft one part of the current order."""
        self._change(part_for(part.id, part.before, wish, is_exact=True), wish)

    def say_slowly(self, part: Part, wish: Wish) -> None:
        """Start to do the same as `say`. The draft `is_behind` until `work` has done the rest."""
        self._reading = _Search(self._saying(part, wish))

    def _saying(self, part: Part, wish: Wish) -> Slowly[None]:
        changed = yield from part_slowly(part.id, part.before, wish, is_exact=True)
        yield
        _ = changed.preview  # so that the frame which shows it need not work it out
        self._change(changed, wish)

    def _change(self, part: Part, wish: Wish) -> None:
        assert self.current is not None
        self._reading, self.refusal = None, None
        self._replace_current(self.current.with_part(part, _pinned(wish, part)))

    def wish(self, wishes: Wishes) -> None:
        """Replace all the wishes of the current order."""
        assert self.current is not None
        self._replace_current(self.current.with_wishes(wishes))
        self._draft_up_to_the_focus()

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
        if (
            self.is_touched
            or gesture.piece
            or all(order.is_finished and not order.is_sketch for order in self.orders)
        ):
            self.finish()
            return self._interpret(gesture)
        self._reading = _Search(self._interpreting_in_the_end(gesture))
        return None

    def _interpreting_in_the_end(self, gesture: Gesture) -> Meanings:
        """Finish what is proposed, on which the meaning of a click depends, and then see to the click."""
        while self._work_on_parts():
            yield None
        self._reading = None
        if (refusal := self._interpret(gesture)) is not None:
            yield refusal

    def _interpret(self, gesture: Gesture) -> Verdict | None:
        order, focus = self.current, self.focus
        if order is None or focus is None:
            return None
        self.refusal = None
        if (meanings := self.planner.interpret(order, focus, gesture)) is not None:
            self._reading = _Search(meanings)
            self._read_on()
            return self.refusal
        if not gesture.is_drag and (target := self._target_of(gesture, focus)) is not None and order.volleys:
            return self.aim(focus if focus in order.volleys else order.volleys[0], target)
        if part := focus if focus in order.moves else next(iter(order.moves), None):
            self._focus_id = part.id
            self.say_slowly(part, MoveWish(goal=gesture.at, lead=gesture.held or ""))
        return None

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
            self._focus_id, self._reading, self.refusal = "", None, None
            self.wish(wishes)
        elif isinstance(choice, Offer) and isinstance(choice.answer, Shots):
            self.say(part, ShotsWish(choice.answer))
        elif isinstance(choice, Offer):
            self.say(part, MoveWish(part.routes, finish=choice.id))
        else:
            self.say(part, Pick(choice.id))
            if not choice.is_pass:
                self._focus_id = ""
            if not choice.is_pass and isinstance(earlier, MoveWish):  # the move is only put off
                self.wish({**self.current.wishes, self.current.id_of_next(part.decision.prompt.key): earlier})

    # What follows

    @property
    def is_behind(self) -> bool:
        """Whether the last gesture has yet to have any effect."""
        return self._reading is not None and not self._reading.has_answered

    def catch_up(self) -> None:
        """Work until the last gesture has had its effect."""
        while self.is_behind:
            self._read_on()

    def work(self) -> None:
        """Do one small piece of the work that follows from the last change."""
        if self.is_working and not self._work_on_orders():
            self._work_on_consequences()

    def finish(self) -> None:
        """Draft every part of every order, however long that takes."""
        while self._work_on_orders():
            pass

    def _work_on_orders(self) -> bool:
        if self._reading is not None:
            self._read_on()
            return True
        return self._work_on_parts()

    def _work_on_parts(self) -> bool:
        for index, order in enumerate(self.orders):
            start = self.orders[index - 1].end if index else self.start
            if order.start is not start and (start is None or not self._may_follow(self.orders[index - 1])):
                return False  # it waits until the order before it has been mended
            if order.start is not start:
                assert start is not None
                self._restart(index, start)
            elif order.is_sketch or not order.is_finished:
                self._extend(index)
            else:
                continue
            return True
        return self._add_idle_order()

    def _extend(self, index: int) -> None:
        order = self.orders[index]
        if self._extending is None or self._extending[0] is not order:
            start = order.without_actions() if order.is_sketch else order
            self._extending = order, Job(self.planner.extend_slowly(start))
        job = self._extending[1]
        job.advance()
        if job.is_done:
            self.orders[index], self._extending, self.version = job.result, None, self.version + 1

    def _work_on_consequences(self) -> None:
        order, focus = self.current, self.focus
        if self._previews is None:
            self._previews = self.planner.consequences(order, focus) if order and focus else iter(())
        if (preview := next(self._previews, None)) is None:
            self._has_consequences = True
        elif preview is not self.consequences:
            self.consequences, self.version = preview, self.version + 1

    def _read_on(self) -> None:
        search = self._reading
        assert search is not None
        try:
            if (meaning := next(search.meanings)) is None:
                return
        except StopIteration:
            self._reading = None if self._reading is search else self._reading  # it may have begun another
            return
        search.has_answered = True
        if isinstance(meaning, Verdict):
            self.refusal, self.version = meaning, self.version + 1
        elif self.current and meaning != self.current.wishes:
            self.wish(meaning)

    def _add_idle_order(self) -> bool:
        last = self.orders[-1] if self.orders else None
        if self._has_idle_orders or not (last and last.end and last.end.decision and self._may_follow(last)):
            return False
        order = self.planner.idle_order(self.orders, last.end) if last.parts else None
        if order is None:
            self._has_idle_orders = True
        else:
            self.orders.append(order)
        return True

    def _restart(self, index: int, start: Forecast) -> None:
        """Draft an order again after a change to the one before it. It is dropped if its squad cannot act."""
        old, self.version = self.orders[index], self.version + 1
        if (order := at_once(self._begin(start, old.piece, old.wishes))) and order.actions:
            self.orders[index] = order
        else:
            del self.orders[index]
            self._index = min(self._index, len(self.orders) - 1)

    def _begin(
        self, start: Forecast, piece: str, wishes: Wishes | None = None, is_sketch: bool = False
    ) -> Slowly[Order | None]:
        """Return a piece's order as far as its first action, or None if that piece is not next to act."""
        order = Order(start, piece, wishes or {}, is_sketch=is_sketch)
        while not (order.is_finished or order.actions):
            order = yield from self.planner.extend_slowly(order)
        is_its_own = not order.actions or piece in self.planner.pieces_of(order)
        return order if order.parts and is_its_own else None

    def _redrafted(self, orders: Sequence[Order]) -> list[Order]:
        """Return some orders, each drafted again after the one before, without any that no longer fit."""
        redrafted: list[Order] = []
        for old in orders:
            start = redrafted[-1].end if redrafted else self.start
            if start is None or (redrafted and not self._may_follow(redrafted[-1])):
                break
            if (order := at_once(self._begin(start, old.piece, old.wishes))) and order.actions:
                redrafted.append(self.planner.finish(order))
        return redrafted

    def _take_up(self, orders: Sequence[Order]) -> None:
        self.orders, self._index, self._focus_id = self._redrafted(orders), 0, ""
        self._reading = self.refusal = None
        self.has_picked = False
        if not self.orders and (piece := self._offered_piece()):
            self.orders = [Order(self.start, piece, is_sketch=True)]
            self._draft_up_to_the_focus()
        self._note_change()

    def _touched(self) -> list[Order]:
        return [order for order in self.orders if order.is_touched]

    def _offered_piece(self) -> str | None:
        decision = self.start.decision
        return self.planner.next_piece(decision, self.start.now) if decision else None

    def _draft_up_to_the_focus(self) -> None:
        while (order := self.orders[self._index]) and not order.is_finished and not self._has_focus(order):
            self.orders[self._index] = self.planner.extend(order)

    def _has_focus(self, order: Order) -> bool:
        return bool(order.part(self._focus_id) if self._focus_id else order.moves)

    def _why_not(self, start: Forecast, piece: str, order: Order | None) -> Verdict:
        """Return why a piece gets no order, given the refused one that was begun for it, if any."""
        decision, refusal = start.decision, None
        if (
            isinstance(decision, Choose)
            and decision.prompt.picks_who_acts
            and decision.prompt.side == self.start.side
        ):
            refusal = why_not_picked(decision, start.scene, piece)
        if refusal is not None:
            return refusal
        return self.planner.why_not(start, piece) if order is None else order.verdict

    def _may_follow(self, order: Order) -> bool:
        return self._why_nothing_may_follow(order) is None

    def _why_nothing_may_follow(self, order: Order) -> Verdict | None:
        if not order.verdict:
            return order.verdict
        if order.is_open_ended:
            return refused("", "Confirm this order first: what its squad does next depends on the dice")
        return None

    def _target_of(self, gesture: Gesture, focus: Part) -> str | Point | None:
        """Return what a click aims at: an enemy piece, or while a volley is in focus, some terrain."""
        token = self.start.scene.tokens.get(gesture.piece or "")
        if token and token.side != self.start.side:
            return token.id
        is_aiming = isinstance(focus.decision, Assign) and focus.decision.target_at(gesture.at) is not None
        return gesture.at if is_aiming else None

    def _replace_current(self, order: Order) -> None:
        self.orders[self._index] = replace(order, idle_note="")
        self._note_change()

    def _note_change(self) -> None:
        self.orders = [order for i, order in enumerate(self.orders) if i <= self._index or not order.is_idle]
        self._has_idle_orders = False
        self._forget_consequences()

    def _forget_consequences(self) -> None:
        self.consequences, self._previews, self._has_consequences = None, None, False
        self.version += 1


def _pinned(wish: Wish, part: Part) -> Wish:
    """Return a wish that gives the same part again, and heads for the same place if it ever cannot."""
    if not isinstance(wish, MoveWish) or not isinstance(part.answer, Moves) or not part.routes:
        return wish
    lead = next((route for route in part.routes if route.piece == wish.lead), part.routes[0])
    if wish.goal is None:
        return MoveWish(part.routes, lead.path[-1], lead.piece, part.answer.finish)
    return replace(wish, routes=part.routes, finish=part.answer.finish)
