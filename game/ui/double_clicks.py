"""Telling the second half of a double-click from a click that the player meant."""

from collections.abc import Callable

from game.table.measure import Point, distance

_INTERVAL = 0.5  # seconds from the first press, which is the usual setting of Windows and macOS
_UNSEEN = 0.15  # seconds from the frame that answers the first press, which may be slow to come
_SLIP = 8  # interface units


class DoubleClicks:
    """A quick second press in the same place counts only if it would do the same thing as the first.

    So a + button can be clicked as fast as one likes, but one double-click never answers two questions.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._first: tuple[Point, object] | None = None
        self._until = 0.0
        self._is_answered = True

    def is_stray(self, at: Point, meaning: object) -> bool:
        """Whether to drop a press. `meaning` is whatever tells apart the things that it could do."""
        now = self._clock()
        if self._first and (now < self._until or not self._is_answered):
            place, first_meaning = self._first
            if distance(place, at) <= _SLIP and meaning != first_meaning:
                return True
        self._first, self._until, self._is_answered = (at, meaning), now + _INTERVAL, False
        return False

    def shown(self) -> None:
        """A frame has been shown with no button held, so the player can now see what the click did."""
        if not self._is_answered:
            self._until, self._is_answered = max(self._until, self._clock() + _UNSEEN), True
