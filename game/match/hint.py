"""What the computer would do in a person's place, and why."""

from collections.abc import Callable
from typing import Any

from game.bot.advice import NO_REASON, Advice
from game.bot.thinker import Question
from game.engine.decisions import Decision
from game.match.orders.dictation import Dictation
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order


class Hint:
    """The computer's advice on one decision of a person's. Call `poll` until it is no longer thinking."""

    def __init__(self, question: Question, decision: Decision[Any], is_hotseat: bool) -> None:
        self.decision = decision
        # A private hint is shown only when the player asks again, once the opponent has looked away. That
        # goes by what could be advised, and not by what is, or the wait itself would give the advice away.
        self.is_private = is_hotseat and any(option.card for option in decision.options)
        self._question = question

    @property
    def is_thinking(self) -> bool:
        return self._question.is_open

    @property
    def advice(self) -> Advice | None:
        return self._question.advice

    @property
    def order(self) -> Order | None:
        """The whole order that is advised, if the advice is more than one answer."""
        return None

    @property
    def error(self) -> str:
        """Why there will be no advice, or "" if nothing has gone wrong."""
        return self._question.error

    def poll(self) -> Advice | None:
        """Return the advice once, when it comes. This never waits."""
        return self._question.poll()


class OrderHint(Hint):
    """Advice on a whole order, for which the computer is asked each decision of a forecast in turn.

    If it would sooner play a card, or give no more orders, there is no `order`: the advice is that answer.
    """

    def __init__(self, dictation: Dictation, ask: Callable[[Forecast], Question], is_hotseat: bool) -> None:
        assert dictation.asked is not None and dictation.asked.decision is not None
        super().__init__(ask(dictation.asked), dictation.asked.decision, is_hotseat)
        self._dictation, self._ask = dictation, ask
        self._given: list[tuple[Decision[Any], Advice]] = []

    @property
    def advice(self) -> Advice | None:
        """The last answer, with the reasons for the whole order."""
        if self._dictation.asked:
            return None
        last = self._given[-1][1]
        return Advice(last.answer, self._reasons()) if self.order else last

    @property
    def order(self) -> Order | None:
        return None if self._dictation.asked else self._dictation.order

    def poll(self) -> Advice | None:
        dictation = self._dictation
        if (advice := self._question.poll()) is None:
            return None
        assert dictation.asked is not None and dictation.asked.decision is not None
        self._given.append((dictation.asked.decision, advice))
        dictation.answer(advice.answer)
        if dictation.asked:
            self._question = self._ask(dictation.asked)
        return self.advice

    def _reasons(self) -> str:
        """Return why the squad does what it does, leaving out the passes that only round its order off."""
        actions = [given for given in self._given if not given[0].prompt.picks_who_acts] or self._given
        telling = [
            advice.reason
            for number, (decision, advice) in enumerate(actions)
            if advice.reason != NO_REASON and (number == 0 or advice.answer not in decision.passes())
        ]
        return " ".join(dict.fromkeys(telling)) or NO_REASON
