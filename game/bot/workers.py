"""Worker processes, for the thinking computer, simulations, play-outs and tools.

The standard library's pools will not do, because they cannot stop a job that has started. A worker
can be killed in the middle of a game, ends when its parent does, and is reported if it dies.
"""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, Self, TypeVar

Job = TypeVar("Job")
T = TypeVar("T")

# A fork would copy the window's SDL state, and locks held by its other threads. Windows has no fork.
_SPAWN = multiprocessing.get_context("spawn")

# These keep each worker to one thread. numpy reads them as it is imported, so they must be inherited.
_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class LostWorker(Exception):
    """A worker process ended without answering, as when the system runs out of memory."""


class Worker(Generic[Job, T]):
    """A process that calls one function on each job that it is sent, one job at a time.

    The function is sent only once, so whatever it caches for one job serves the next. One thread may
    wait in `run` while another calls `stop`.
    """

    def __init__(self, function: Callable[[Job], T], low_priority: bool = False) -> None:
        """Start the process, without waiting for it. At a low priority it never slows the window."""
        self._function = function
        self._has_function = False
        self._stop_lock = threading.Lock()
        self.pipe, far_end = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=_serve, args=(far_end, low_priority), daemon=True)
        with _settings_to_inherit():
            self._process.start()
        far_end.close()

    @property
    def is_alive(self) -> bool:
        with self._stop_lock:
            return self._process.is_alive()

    def run(self, job: Job) -> T:
        """Send a job, and wait for its result."""
        self.send(job)
        return self.receive()

    def send(self, job: Job) -> None:
        """Start a job. The first call waits until the process has finished its imports."""
        with self._reporting_death():
            if not self._has_function:
                # On Windows, a worker that dies during its imports has not yet taken its end of the pipe,
                # so that end is never closed. Once the worker has spoken, its death does close it.
                if self.pipe not in wait([self.pipe, self._process.sentinel]):
                    raise EOFError
                self.pipe.recv()
                self.pipe.send(self._function)
                self._has_function = True
            self.pipe.send(job)

    def receive(self) -> T:
        """Wait for the job's result. If the function raised an exception, raise it here."""
        with self._reporting_death():
            reply: T | Exception = self.pipe.recv()
        if isinstance(reply, Exception):
            raise reply
        return reply

    def stop(self) -> None:
        """Kill the process, whatever it is doing. A thread that is waiting for it gets `LostWorker`."""
        with self._stop_lock:
            self._process.kill()
            self._process.join()

    @contextmanager
    def _reporting_death(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError) as error:
            self.stop()
            raise LostWorker("A worker process died") from error


class WorkerPool(Generic[T]):
    """Several workers that share out the seeds of a series of games.

    Use it in a `with` block, or call `stop`. One thread may read `results` while another calls `stop`.
    """

    def __init__(self, play: Callable[[int], T], size: int, low_priority: bool = False) -> None:
        self._workers = [Worker(play, low_priority) for _ in range(size)]
        self._is_stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def results(self, seeds: Iterable[int]) -> Iterator[T]:
        """Yield each seed's result as it finishes. If the pool is stopped, end early with no error."""
        waiting, idle = iter(seeds), self._workers
        playing: dict[Worker[int, T], int] = {}
        try:
            while True:
                for worker, seed in zip(idle, waiting, strict=False):
                    worker.send(seed)
                    playing[worker] = seed
                if not playing:
                    return
                ready = wait([worker.pipe for worker in playing])
                idle = [worker for worker in playing if worker.pipe in ready]
                for worker in idle:
                    result = worker.receive()
                    del playing[worker]
                    yield result
        except LostWorker as loss:
            if not self._is_stopped:
                doing = f"played seed {playing[worker]}" if worker in playing else "started"
                raise LostWorker(f"{loss} while it {doing}") from loss

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self._workers:
            worker.stop()


def cores() -> int:
    """Return the number of processor cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def across_cores(play: Callable[[int], T], seeds: range, jobs: int) -> Generator[T, None, None]:
    """Play the seeds in at most `jobs` processes, and yield each result as it finishes.

    If one process is enough, it is this one. Closing the iterator stops any workers.
    """
    size = min(jobs, len(seeds), cores())
    if size == 1:
        yield from map(play, seeds)
    else:
        with WorkerPool(play, size) as pool:
            yield from pool.results(seeds)


@contextmanager
def _settings_to_inherit() -> Iterator[None]:
    """Limit numpy's threads and ignore Ctrl-C, just while a worker is started.

    Ctrl-C reaches the whole process group, and a worker must ignore it even while it imports.
    """
    with ExitStack() as undo:
        for name in _THREAD_LIMITS:
            if name not in os.environ:
                os.environ[name] = "1"
                undo.callback(os.environ.pop, name)
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _serve(pipe: Connection, low_priority: bool) -> None:
    """Answer jobs until the pipe closes. This is all that a worker process does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a Ctrl-C in the terminal is for the parent
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if low_priority and hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError):
        pipe.send("ready")
        function = pipe.recv()
        while True:
            job = pipe.recv()
            try:
                pipe.send(function(job))
            except Exception as error:
                pipe.send(_sendable(error))


def _exit_with_parent() -> None:
    """End this process when its parent ends, even a parent that was killed and so could stop nothing."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _sendable(error: Exception) -> Exception:
    """Return a copy of an exception that survives pickling, with its traceback as a note."""
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note("In the worker process:\n" + "".join(traceback.format_exception(error)))
    return copy
