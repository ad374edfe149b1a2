"""Work that takes longer than a frame, and so pauses now and then for the window to carry on."""

from collections.abc import Generator
from typing import Generic, TypeVar

T = TypeVar("T")

Slowly = Generator[None, None, T]
"""Work that pauses every few milliseconds, and then returns its result."""


class Job(Generic[T]):
    """Some slow work that can be done a piece at a time, or finished at once by asking for its `result`."""

    def __init__(self, work: Slowly[T]) -> None:
        self._work = work
        self._results: list[T] = []  # empty until it is done

    @property
    def is_done(self) -> bool:
        return bool(self._results)

    @property
    def result(self) -> T:
        while not self.is_done:
            self.advance()
        return self._results[0]

    def advance(self) -> None:
        """Do the next piece of the work."""
        try:
            next(self._work)
        except StopIteration as end:
            self._results.append(end.value)

    def rest(self) -> Slowly[T]:
        """Do what is left of the work, as part of some other slow work."""
        while not self.is_done:
            self.advance()
            yield
        return self.result


def at_once(work: Slowly[T]) -> T:
    """Return the result of some slow work, without pausing."""
    return Job(work).result
