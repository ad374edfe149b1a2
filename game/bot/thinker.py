"""Thinking in another process, so that whoever asks never has to wait."""

import time
import traceback
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from game.bot.advice import Advice
from game.bot.bot import Bot
from game.bot.briefing import Briefing, brief, consider
from game.bot.processes import SPAWN, end_with_the_parent
from game.engine.game import Game

PATIENCE = 30  # seconds, where a decision should take less than one


class Thinker:
    """One worker, started by the first question, and started again after it has died."""

    def __init__(self, in_process: bool = False) -> None:
        self._in_process = in_process
        self._worker: _Worker | None = None

    def submit(self, briefing: Briefing, bot: Bot) -> Future[Advice]:
        """Whatever goes wrong is in the future, and is never raised."""
        future: Future[Advice] = Future()
        try:
            if not self._in_process:
                return self._send(briefing, bot)
            future.set_result(consider(briefing, bot))
        except Exception as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _send(self, briefing: Briefing, bot: Bot) -> Future[Advice]:
        if self._worker:
            with suppress(BrokenExecutor):
                return self._worker.pool.submit(consider, briefing, bot)
            self.close()
        self._worker = _Worker()
        return self._worker.pool.submit(consider, briefing, bot)


class Question:
    """A game's pending decision, put to a bot. To drop a stale answer, drop its question."""

    def __init__(self, thinker: Thinker, game: Game[Any], bot: Bot) -> None:
        assert game.decision is not None
        self.advice: Advice | None = None
        self.trouble = ""  # why there will be no advice
        self._thinker, self._decision = thinker, game.decision
        self._future, self._asked_at = thinker.submit(brief(game), bot), time.monotonic()

    @property
    def is_open(self) -> bool:
        return self.advice is None and not self.trouble

    def poll(self) -> Advice | None:
        """Never waits. It gives the advice once, as it comes, and only if the rules allow it."""
        if not self.is_open:
            return None
        if self._future.done():
            self._read()
        elif time.monotonic() - self._asked_at > PATIENCE:
            self._thinker.close()
            self.trouble = f"It had no answer after {PATIENCE} seconds."
        return self.advice

    def _read(self) -> None:
        try:
            advice = self._future.result()
        except BrokenExecutor:
            self.trouble = "The process that it thinks in has stopped."
        except Exception as error:
            traceback.print_exception(error)
            self.trouble = f"It hit a bug: {error!r}."
        else:
            if verdict := self._decision.check(advice.answer):
                self.advice = advice
            else:
                self.trouble = f"The rules refused its answer: {verdict}."


class _Worker:
    """It lives while this end of a pipe is open, since a pool cannot stop it in mid thought."""

    def __init__(self) -> None:
        far_end, self._lifeline = SPAWN.Pipe(duplex=False)
        self.pool = ProcessPoolExecutor(1, SPAWN, end_with_the_parent, (far_end,))

    def stop(self) -> None:
        self._lifeline.close()
        self.pool.shutdown()
