"""One piece of work, timed beside what it is measured against."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 1.0  # seconds, after which a piece of work is not run again
_MOST_RUNS = 25


@dataclass(frozen=True)
class Timing:
    name: str
    goal: float
    ours: float  # seconds
    theirs: float
    agreement: float | None = None  # the share of answers that are the same
    is_cost: bool = False  # the goal is at most so many times theirs, and not so many times quicker

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.is_cost else self.theirs / self.ours


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """The median seconds of as many runs as there is patience for, and the result."""
    times: list[float] = []
    while True:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
        if sum(times) > _PATIENCE or len(times) == _MOST_RUNS:
            return statistics.median(times), result
