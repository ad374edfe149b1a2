"""Asking a computer player for its answer without waiting, by letting it think in a worker process."""

import time
import traceback
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from game.bot.advice import Advice
from game.bot.bot import Bot
from game.bot.snapshot import DecisionSnapshot, advice_for
from game.bot.workers import LostWorker, Worker
from game.engine.decisions import Decision

PATIENCE = 30  # seconds to wait for an answer. A decision should take less than one


class Thinker:
    """The worker process in which the computer thinks. Pass it to each `Question`, and `close` it at the end.

    The first question starts the worker, and a later one starts it again if it has died. With `in_process`
    there is no worker, and each question is answered as it is asked.
    """

    def __init__(self, in_process: bool = False) -> None:
        self._in_process = in_process
        self._worker: Worker[tuple[DecisionSnapshot, Bot], Advice] | None = None
        self._waiter = ThreadPoolExecutor(1)  # queues the questions, and waits for each answer

    def submit(self, snapshot: DecisionSnapshot, bot: Bot) -> Future[Advice]:
        """Start the bot thinking. Any error is stored in the returned future, and never raised here."""
        future: Future[Advice] = Future()
        try:
            if not self._in_process:
                return self._waiter.submit(self._live_worker().run, (snapshot, bot))
            future.set_result(advice_for(snapshot, bot))
        except Exception as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        """Kill the worker, even in the middle of a decision."""
        if self._worker:
            self._worker.stop()

    def _live_worker(self) -> Worker[tuple[DecisionSnapshot, Bot], Advice]:
        if self._worker is None or not self._worker.is_alive:
            self._worker = Worker(_advice_for_job)
        return self._worker


class Question:
    """A decision, put to a bot by way of its snapshot.

    Call `poll` until `is_open` is false. If the game changes meanwhile, drop the question, and its stale
    answer goes with it.
    """

    def __init__(
        self, thinker: Thinker, decision: Decision[Any], snapshot: DecisionSnapshot, bot: Bot
    ) -> None:
        self.advice: Advice | None = None
        self.error = ""  # why there will be no advice
        self._thinker, self._decision = thinker, decision
        self._future, self._asked_at = thinker.submit(snapshot, bot), time.monotonic()

    @property
    def is_open(self) -> bool:
        return self.advice is None and not self.error

    def poll(self) -> Advice | None:
        """Return the advice once, when it has arrived and if the rules allow it. This never waits."""
        if not self.is_open:
            return None
        if self._future.done():
            self._take_result()
        elif time.monotonic() - self._asked_at > PATIENCE:
            self._thinker.close()
            self.error = f"It had no answer after {PATIENCE} seconds."
        return self.advice

    def _take_result(self) -> None:
        try:
            advice = self._future.result()
        except LostWorker:
            self.error = "The process that it thinks in has stopped."
        except Exception as error:
            traceback.print_exception(error)
            self.error = f"It hit a bug: {error!r}."
        else:
            if verdict := self._decision.check(advice.answer):
                self.advice = advice
            else:
                self.error = f"The rules refused its answer: {verdict}."


def _advice_for_job(job: tuple[DecisionSnapshot, Bot]) -> Advice:
    return advice_for(*job)
