"""Thinking in another process, so that whoever asks never has to wait."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from game.bot.advice import Advice
from game.bot.bot import Bot
from game.bot.briefing import Briefing, brief, consider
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
    """It lives while this end of a pipe is open, so not even a killed window leaves it behind."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would share the window's display
        far_end, self._lifeline = context.Pipe(duplex=False)
        self.pool = ProcessPoolExecutor(1, context, _hold_on, (far_end,))

    def stop(self) -> None:
        self._lifeline.close()
        self.pool.shutdown()


def _hold_on(lifeline: Connection) -> None:
    def leave_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a Ctrl-C in the terminal is for the window
    threading.Thread(target=leave_when_cut, daemon=True).start()
