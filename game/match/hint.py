"""What the computer would do in a person's place, and why."""

from typing import Any

from game.bot.advice import Advice
from game.bot.thinker import Question
from game.engine.decisions import Decision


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
    def error(self) -> str:
        """Why there will be no advice, or "" if nothing has gone wrong."""
        return self._question.error

    def poll(self) -> Advice | None:
        """Return the advice once, when it comes. This never waits."""
        return self._question.poll()
