"""Undo and redo, for an editor whose whole state is one value."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self) -> None:
        self.done: list[T] = []
        self.undone: list[T] = []

    def record(self, before: T) -> None:
        self.done.append(before)
        self.undone.clear()

    def back(self, now: T) -> T | None:
        return _step(self.done, self.undone, now)

    def forward(self, now: T) -> T | None:
        return _step(self.undone, self.done, now)


def _step(source: list[T], other: list[T], now: T) -> T | None:
    other += [now] * bool(source)
    return source.pop() if source else None
