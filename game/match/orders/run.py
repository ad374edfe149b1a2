"""Carrying out confirmed orders in the real game."""

from collections import deque
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

from game.engine.answers import Answer, Shots
from game.engine.decisions import Assign, Throw
from game.engine.game import Answered, AnyGame
from game.engine.ruleset import Position
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.match.orders.premise import what_has_changed, who_has_fired
from game.match.orders.survivors import aimed_at_survivors, with_living_targets
from game.match.orders.wishes import Part
from game.table.measure import Point


@dataclass(frozen=True)
class Interruption:
    """Why some orders stopped, and those that are left for the player to look at again."""

    side: int
    reason: str  # a clause, such as "Reapers fired on Condor A"
    left_over: tuple[Order, ...]
    now: Position  # where they stopped. They are of no use once that go is over
    is_reply: bool = False  # they were given in the middle of the enemy's activation


class OrderRun:
    """Confirmed orders on their way through a game. Call `advance` after every change to the game.

    It gives their answers one by one, and waits while the enemy is asked or real dice are typed in. It stops
    for good, with an `interruption`, as soon as the game is not as the orders took it to be. Given a planner,
    it first answers any questions that would not be worth handing back, and it never outlasts its side's go.
    """

    def __init__(
        self,
        game: AnyGame,
        orders: Sequence[Order],
        planner: AnyPlanner | None = None,
        continues_order: bool = False,
    ) -> None:
        """With `continues_order`, an undo takes these orders back with the one in which they are given."""
        self._game, self._side, self._planner = game, orders[0].start.side, planner
        self._waiting = deque((order, part) for order in orders for part in order.parts)
        self._first_step, self._dice_at_start = len(game.history), game.dice.drawn
        self._inputs_before, self._events_before = len(game.step.inputs), len(game.step.events)
        self._step_of_last_answer, self._continues_order = self._first_step, continues_order
        self.interruption: Interruption | None = None

    def copy(self) -> Self:
        """Return a run that waits where this one does now, however far this one goes."""
        twin = copy(self)
        twin._waiting = self._waiting.copy()
        return twin

    @property
    def is_over(self) -> bool:
        return not self._waiting

    def advance(self) -> None:
        """Give every answer that is due."""
        game = self._game
        while self._waiting and not isinstance(game.decision, Throw):
            order, part = self._waiting[0]
            if game.decision is None or not self._is_same_go(part):
                self._waiting.clear()
            elif game.decision.prompt.side != self._side and not game.decision.prompt.picks_who_acts:
                return
            elif self._is_incidental(order, part) and not self._change_of_premise(order, part):
                self._waiting.popleft()
                self._fire_afresh(order, part)
            elif self._has_nothing_left(order, part):
                self._waiting = deque(each for each in self._waiting if each[0] is not order)
            elif reason := self._reason_to_stop(order, part):
                if not self._answer_if_idle():
                    self._stop(reason)
            else:
                self._waiting.popleft()
                self._give_for(order, part, self._answer_for(part))

    def _answer_for(self, part: Part) -> Answer:
        is_volley = isinstance(part.answer, Shots)
        return aimed_at_survivors(part, self._game.scene) if is_volley else part.answer

    def _give_for(self, order: Order, part: Part, answer: Answer) -> None:
        self._step_of_last_answer = len(self._game.history)
        self._give(answer, self._continues_order or order.is_idle or part is not order.parts[0])

    def _give(self, answer: Answer, continues_order: bool) -> None:
        self._game.answer(answer, continues_order)

    def _is_same_go(self, part: Part) -> bool:
        return self._planner is None or self._planner.is_same_go(part.before.now, self._game.now)

    def _has_nothing_left(self, order: Order, part: Part) -> bool:
        """Return whether an activation has ended without the questions that its order would only pass."""
        has_ended = len(self._game.history) > self._step_of_last_answer
        if not has_ended or part is order.parts[0] or part.before.ended is not None:
            return False
        rest = order.parts[order.parts.index(part) :]
        is_all_passed = all(each.answer in each.decision.passes() for each in rest)
        return is_all_passed and not self._change_of_premise(order, part)

    def _answer_if_idle(self) -> bool:
        """Answer the pending decision if it is not worth asking, and return whether that was so."""
        decision = self._game.decision
        if self._planner is None or decision is None or decision.prompt.side != self._side:
            return False
        keys = [part.decision.prompt.key for _, part in self._waiting]
        count = keys.index(decision.prompt.key) + 1 if decision.prompt.key in keys else 0
        order, part = self._waiting[count - 1]
        if count and part is order.parts[0] and not order.is_idle:  # the player's next order would begin
            return False
        answer = self._planner.idle_answer(decision, self._game.now, part.answer if count else None)
        if answer is None:
            return False
        for _ in range(count):
            self._waiting.popleft()
        self._give(answer, continues_order=True)
        return True

    def _is_incidental(self, order: Order, part: Part) -> bool:
        return self._planner is not None and self._planner.is_incidental(order, part)

    def _fire_afresh(self, order: Order, part: Part) -> None:
        """Fire a volley as it was drafted, or else as it would be proposed now, if it is still asked for."""
        decision = self._game.decision
        if not isinstance(decision, Assign) or decision.prompt.key != part.decision.prompt.key:
            return
        answer = part.answer
        if not decision.check(answer):
            answer = shots if (shots := decision.opening()).shots else decision.passes()[0]
        self._give_for(order, part, answer)

    def _reason_to_stop(self, order: Order, part: Part) -> str:
        decision = self._game.decision
        assert decision is not None
        if change := self._change_of_premise(order, part):
            return change
        if (decision.prompt.side, decision.prompt.key) != (self._side, part.decision.prompt.key):
            reason = self._planner.why_not_asked(part, self._game.now) if self._planner else ""
            return reason or "things have not gone as it expected"
        return "" if (verdict := decision.check(self._answer_for(part))) else verdict.text.removesuffix(".")

    def _change_of_premise(self, order: Order, part: Part) -> str:
        game = self._game
        has_reacted = self._has_enemy_fired()
        if has_reacted or game.dice.drawn != self._dice_at_start:
            rest = order.parts[order.parts.index(part) :]
            answers = (self._answer_for(each) for each in rest if not self._is_incidental(order, each))
            targets, places = _targets_of(answers), self._places_of(order, rest)
            if change := what_has_changed(part.before.scene, game.scene, self._side, targets, places):
                return change
        if not has_reacted:
            return ""
        events = [event for step in game.steps[self._first_step :] for event in step.events]
        return who_has_fired(events[self._events_before :], part.before.scene, 1 - self._side)

    def _places_of(self, order: Order, rest: Sequence[Part]) -> list[Point]:
        """Return where an order's squad stands, and where the rest of its parts take it."""
        token = None if order.is_idle else self._game.scene.tokens.get(order.piece)
        ends = [route.path[-1] for part in rest for route in part.routes]
        return [token.at, *ends] if token and token.at else ends

    def _has_enemy_fired(self) -> bool:
        inputs = [given for step in self._game.steps[self._first_step :] for given in step.inputs]
        return any(
            isinstance(given, Answered) and given.side != self._side and isinstance(given.answer, Shots)
            for given in inputs[self._inputs_before :]
        )

    def _stop(self, reason: str) -> None:
        first, next_part = self._waiting[0]
        orders = list(dict.fromkeys(order for order, _ in self._waiting if not order.is_idle))
        if orders and orders[0] is first:
            orders[0] = replace(first, wishes=first.wishes_from(next_part))
        left_over = tuple(with_living_targets(order, self._game.scene) for order in orders)
        self.interruption = Interruption(self._side, reason, left_over, self._game.now)
        self._waiting.clear()


def _targets_of(answers: Iterable[Answer]) -> list[str]:
    return [shot.target for answer in answers if isinstance(answer, Shots) for shot in answer.shots]
