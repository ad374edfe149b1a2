"""Using the time that is left once a frame has been shown, and the time in which the player does nothing."""

import gc
from collections import deque
from collections.abc import Callable
from time import perf_counter

_LATEST_START = 0.0075  # seconds into a frame, after which no piece of work is begun
_QUIET_WORK = (
    0.008  # seconds of work that follow a frame in which nothing moves, however long it took to show
)
_FRAMES_REMEMBERED = 8
_USUAL_PASSES = 10  # over the newer objects, after which Python would search all of them for garbage
_MOST_PASSES = 200


class SpareTime:
    """Fills frames up with slow work. On a machine so slow that no time is left, it lengthens them."""

    def __init__(self) -> None:
        self._started, self._is_hurried = 0.0, False
        self._recent: deque[float] = deque(maxlen=_FRAMES_REMEMBERED)  # the seconds taken to show each frame

    def start_frame(self, is_hurried: bool) -> None:
        """Note that a frame begins. It `is_hurried` if it has input, or if something on screen is moving."""
        self._started, self._is_hurried = perf_counter(), is_hurried

    def fill(self, work: Callable[[], bool]) -> None:
        """Do pieces of work until time is up, or until one returns False."""
        self._recent.append(perf_counter() - self._started)
        until = self._started + max(_LATEST_START, 2 * min(self._recent) - _LATEST_START)
        if not self._is_hurried:  # or frames that just use up their time would leave the player waiting
            until = max(until, perf_counter() + _QUIET_WORK)
        while perf_counter() < until and work():
            pass


def put_off_collecting() -> None:
    """Make full garbage collections rare until `resume_collecting`, since each takes several frames."""
    gc.set_threshold(*gc.get_threshold()[:2], _MOST_PASSES)


def resume_collecting() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], _USUAL_PASSES)


def collect_if_due() -> None:
    """Run the full garbage collection that has been put off, if any. Call it while the player is idle."""
    if gc.get_count()[2] > _USUAL_PASSES:
        gc.collect()
