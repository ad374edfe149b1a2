import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from operator import call
from threading import Thread

import pytest

from game.bot import workers
from game.bot.workers import LostWorker, Worker, WorkerPool

UNPICKLABLE_ERROR = """
class TwoParts(Exception):
    def __init__(self, one, other):
        super().__init__(one)
raise TwoParts(1, 2)
"""


@pytest.fixture
def pipes_stay_open(monkeypatch):
    """As on Windows, where the parent keeps a worker's end of the pipe until the worker has started."""
    real_pipe, copies = workers._SPAWN.Pipe, []

    def pipe():
        ours, theirs = real_pipe()
        if os.name != "nt":
            copies.append(os.dup(theirs.fileno()))
        return ours, theirs

    monkeypatch.setattr(workers._SPAWN, "Pipe", pipe)
    yield
    for copy in copies:
        with suppress(OSError):
            os.close(copy)


@pytest.mark.parametrize("is_stopped", [True, False])
def test_a_worker_that_is_killed_during_its_imports_is_not_waited_for(pipes_stay_open, is_stopped):
    pool, heard = WorkerPool(abs, 2), []

    def gather():
        try:
            heard.extend(pool.results(range(4)))
        except LostWorker as loss:
            heard.append(str(loss))

    pool.stop() if is_stopped else pool._workers[0].stop()
    (reader := Thread(target=gather, daemon=True)).start()
    reader.join(60)
    pool.stop()
    assert not reader.is_alive()
    assert heard == ([] if is_stopped else ["A worker process died while it started"])


def test_a_worker_that_dies_names_its_seed():
    others = set(multiprocessing.active_children())
    with pytest.raises(LostWorker, match="seed 7"), WorkerPool(os._exit, 1) as pool:
        list(pool.results([7]))
    assert set(multiprocessing.active_children()) <= others


def test_the_function_is_sent_once_so_it_keeps_its_state():
    with WorkerPool(partial(next, count()), 1) as pool:
        assert list(pool.results([7, 7, 7])) == [0, 1, 2]


def test_a_worker_outlives_errors_keeps_its_priority_and_is_killed_in_mid_job(tmp_path):
    with ThreadPoolExecutor(1) as thread:
        worker = thread.submit(Worker, call, low_priority=True).result()
        try:
            with pytest.raises(FileNotFoundError, match="In the worker process"):
                worker.run((tmp_path / "missing").read_text)
            with pytest.raises(RuntimeError, match="TwoParts"):
                worker.run(partial(exec, UNPICKLABLE_ERROR, {}))
            if hasattr(os, "nice"):
                assert worker.run(partial(os.nice, 0)) == min(os.nice(0) + 10, 19)
            worker.send(partial(time.sleep, 600))
            result = thread.submit(worker.receive)
        finally:
            worker.stop()
        assert (type(result.exception(30)), worker.is_alive) == (LostWorker, False)


def test_a_busy_worker_ends_when_its_parent_is_killed():
    """The worker shares its parent's output, which stays open for as long as either lives."""
    script = (
        "import os, time; from game.bot.workers import Worker; worker = Worker(time.sleep); "
        "worker.run(0); worker.send(60); os._exit(3)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=45).returncode == 3
