import os
from contextlib import suppress
from threading import Thread

import pytest

from game.bot import workers
from game.bot.workers import LostWorker, Workers


@pytest.fixture
def pipes_stay_open(monkeypatch):
    """As on Windows, where the parent keeps a worker's end of the pipe until the worker has started."""
    real_pipe, copies = workers.SPAWN.Pipe, []

    def pipe():
        ours, theirs = real_pipe()
        if os.name != "nt":
            copies.append(os.dup(theirs.fileno()))
        return ours, theirs

    monkeypatch.setattr(workers.SPAWN, "Pipe", pipe)
    yield
    for copy in copies:
        with suppress(OSError):
            os.close(copy)


@pytest.mark.parametrize("is_stopped", [True, False])
def test_a_worker_that_is_killed_during_its_imports_is_not_waited_for(pipes_stay_open, is_stopped):
    pool, heard = Workers(2), []

    def gather():
        try:
            heard.extend(pool.results(abs, range(4)))
        except LostWorker as loss:
            heard.append(str(loss))

    pool.stop() if is_stopped else pool._processes[0].kill()
    (reader := Thread(target=gather, daemon=True)).start()
    reader.join(60)
    pool.stop()
    assert not reader.is_alive()
    assert heard == ([] if is_stopped else ["A worker process died while it started"])
