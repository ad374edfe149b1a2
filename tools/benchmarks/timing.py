"""Times a piece of work, and holds the result beside the time that it is measured against."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

_TIME_LIMIT = 1.0  # seconds, after which a piece of work is not run again
_MAX_RUNS = 25


@dataclass(frozen=True)
class Timing:
    """Our time for one piece of work, the time that it is compared with, and the goal for their ratio."""

    name: str
    goal: float
    ours: float  # seconds
    theirs: float
    agreement: float | None = None  # the share of answers that are the same
    is_cost: bool = False  # whether the goal is a limit on ours / theirs, instead of a speed-up to reach
    note: str = ""  # a further figure, in words

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.is_cost else self.theirs / self.ours


def time_median(work: Callable[[], T]) -> tuple[float, T]:
    """Run some work repeatedly for about a second. Return the median time in seconds, and its result."""
    times: list[float] = []
    while True:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
        if sum(times) > _TIME_LIMIT or len(times) == _MAX_RUNS:
            return statistics.median(times), result
