"""Worker processes that can be stopped in the middle of a game, which the standard pools cannot."""

import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, Self, TypeVar, cast

from game.bot.processes import SPAWN, end_with_the_parent
from game.errors import InputError

T = TypeVar("T")

# Each worker has a core to itself. numpy reads these as it is imported, so they must be inherited.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class LostWorker(Exception):
    """A worker died without a word, as when the system runs out of memory."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Generic[T]):
    """Make them on the main thread. Any one thread may then read `results`, and another may `stop` them."""

    def __init__(self, count: int, gives_way: bool = False) -> None:
        """With `gives_way` they run at a low priority, and leave the window all the time that it wants."""
        self._pipes: list[Connection] = []
        self._processes = []
        self._is_stopped = False
        with _for_workers_to_inherit():
            for _ in range(count):
                ours, theirs = SPAWN.Pipe()
                process = SPAWN.Process(target=_serve, args=(theirs, gives_way), daemon=True)
                process.start()
                theirs.close()
                self._pipes.append(ours)
                self._processes.append(process)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def results(self, play: Callable[[int], T], seeds: Iterable[int]) -> Iterator[T]:
        """As they finish. `play` is sent only once, so what a worker caches for one game serves the next."""
        waiting, busy, idle = iter(seeds), dict[Connection, int](), list(self._pipes)
        pipe = idle[0]
        try:
            for pipe, process in zip(self._pipes, self._processes, strict=True):
                # On Windows, a worker that dies during its imports has not yet taken its end of the pipe,
                # so that end is never closed. Once the worker has spoken, its death does close it.
                if pipe not in wait([pipe, process.sentinel]):
                    raise EOFError
                pipe.recv()
                pipe.send(play)
            while True:
                for pipe, seed in zip(idle, waiting, strict=False):
                    busy[pipe] = seed
                    pipe.send(seed)
                if not busy:
                    return
                idle = cast(list[Connection], wait(list(busy)))
                for pipe in idle:
                    result = pipe.recv()
                    del busy[pipe]
                    if isinstance(result, InputError):
                        raise result
                    yield result
        except (EOFError, OSError) as error:
            if not self._is_stopped:
                doing = f"played seed {busy[pipe]}" if pipe in busy else "started"
                raise LostWorker(f"A worker process died while it {doing}") from error

    def stop(self) -> None:
        self._is_stopped = True
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()


def across_cores(play: Callable[[int], T], seeds: range, jobs: int) -> Generator[T, None, None]:
    """As they finish. One job needs no worker. Closing the iterator stops any that there are."""
    if (jobs := min(jobs, len(seeds), cores())) == 1:
        yield from map(play, seeds)
    else:
        with Workers[T](jobs) as workers:
            yield from workers.results(play, seeds)


@contextmanager
def _for_workers_to_inherit() -> Iterator[None]:
    """Ctrl-C reaches the whole process group, and a worker must be deaf to it even while it imports."""
    added = {name: value for name, value in _ONE_THREAD.items() if name not in os.environ}
    os.environ.update(added)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        for name in added:
            del os.environ[name]


def _serve(pipe: Connection, gives_way: bool) -> None:
    end_with_the_parent()
    if gives_way and hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError):
        pipe.send("ready")
        play: Callable[[int], Any] = pipe.recv()
        while True:
            try:
                pipe.send(play(pipe.recv()))
            except InputError as error:
                pipe.send(error)
