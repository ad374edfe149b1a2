"""A lesson's step, played as a match, so that the battle screen can show it."""

from collections.abc import Callable, Sequence

from game.bot.thinker import Thinker
from game.engine.answers import Answer
from game.engine.edits import Edit
from game.engine.ruleset import Topic
from game.match.cards.order import CardOrder
from game.match.match import Match
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.match.orders.run import Interruption, OrderRun
from game.match.orders.wishes import Part
from game.match.view import view_for
from game.teach.lessons.attempt import Attempt
from game.teach.moment import LEARNER

_STEP_IS_OVER = "the step is over"


class _LessonRun(OrderRun):
    """Orders on their way through an `Attempt`, which judges the learner after each of their answers.

    They stop as soon as the try has failed. Once it has succeeded they go on until the next step can take
    over, since that step has its own dice and its own goal for what is left of them.
    """

    def __init__(
        self,
        attempt: Attempt,
        orders: Sequence[Order],
        planner: AnyPlanner | None,
        can_carry_on: Callable[[], bool],
    ) -> None:
        super().__init__(attempt.game, orders, planner)
        self._attempt, self._can_carry_on = attempt, can_carry_on

    def advance(self) -> None:
        super().advance()
        if not self.is_over and self._attempt.verdict is not None:
            self._stop(_STEP_IS_OVER)

    def _reason_to_stop(self, order: Order, part: Part) -> str:
        verdict = self._attempt.verdict
        may_go_on = verdict is None or (verdict.allowed and not self._can_carry_on())
        return super()._reason_to_stop(order, part) if may_go_on else _STEP_IS_OVER

    def _answer_if_idle(self) -> bool:
        return self._attempt.verdict is None and super()._answer_if_idle()

    def _give(self, answer: Answer, continues_order: bool) -> None:
        if self._attempt.verdict is None:
            self._attempt.make(answer, continues_order)
        else:
            self._attempt.round_off(answer)


class LessonMatch(Match):
    """A match whose inputs go through an `Attempt`, which plays the enemy and judges the learner."""

    gives_hints = False

    def __init__(
        self,
        attempt: Attempt,
        thinker: Thinker,
        seed: int,
        can_carry_on: Callable[[], bool],
        left_over: tuple[Order, ...] = (),
    ) -> None:
        """Start a step, with any orders that are `left_over` from the one before.

        `can_carry_on` tells whether the next step could start from the game as it then stands.
        """
        self._attempt, self._can_carry_on = attempt, can_carry_on
        super().__init__(attempt.game, thinker, seed, is_practice=True)
        if left_over:
            self._running.interruption = Interruption(LEARNER, _STEP_IS_OVER, left_over, attempt.game.now)

    @property
    def left_over(self) -> tuple[Order, ...]:
        """What the learner has ordered, but has not been carried out."""
        orders = self.interruption.left_over if self.interruption else ()
        return tuple(order for order in orders if order.is_touched)

    def answer(self, answer: Answer) -> None:
        self.make(answer)

    def edit(self, edit: Edit) -> None:
        self.make(edit)

    def make(self, gesture: Answer | Edit) -> None:
        prompt = self.view.prompt
        self._attempt.make(gesture)
        if isinstance(gesture, Edit) or (prompt and prompt.picks_who_acts):
            self._drop_orders()
        self._after_change()

    def run_orders(self, orders: Sequence[Order]) -> None:
        if self._attempt.verdict is None:
            self._running.start(_LessonRun(self._attempt, orders, self._planner(), self._can_carry_on))
            self._after_change()

    def topics_for(self, side: int) -> tuple[Topic, ...]:
        return ()

    @property
    def can_undo(self) -> bool:
        return self._attempt.can_undo

    def undo_words(self) -> str:
        """Return plain words, since the game cannot tell the learner's answers from the enemy's."""
        return "what you did last"

    def undo(self) -> None:
        self._attempt.undo()
        self._drop_orders()
        self._refresh()

    def retry(self) -> None:
        """Go back to the start of the step."""
        self._attempt.retry()
        self._drop_orders()
        self._refresh()

    def _planner(self) -> AnyPlanner | None:
        """Return the game's planner, kept from proposing what the step is not about."""
        planner, attempt, prompt = super()._planner(), self._attempt, self.view.prompt
        # A pick that is only drafted would never meet a goal that asks for no more than the pick.
        if prompt and prompt.picks_who_acts and (attempt.ends_with_a_pick or attempt.verdict is not None):
            return None
        return planner.holding_fire() if planner and attempt.is_without_shooting else planner

    def give_cards(self, order: CardOrder) -> None:
        """Take a card order. None of it is kept for later, since the enemy has replied at once."""
        self.cards.give(LEARNER, order)
        self.cards.clear()
        self._refresh()

    def _give_card_answer(self, answer: Answer, continues_order: bool) -> None:
        self._attempt.make(answer, continues_order)
        self._game = self._attempt.game

    def _refresh(self) -> None:
        self._game = self._attempt.game  # an undo or a retry replaces the attempt's game
        super()._refresh()
        if self._attempt.verdict is not None and self.view.side != LEARNER:  # the enemy's go never comes
            self.view = view_for(self._game, LEARNER)
