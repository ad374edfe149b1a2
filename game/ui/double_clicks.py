"""Telling the second half of a double-click from a click that the player meant."""

from collections.abc import Callable

from game.table.measure import Point, distance

_INTERVAL = 0.5  # seconds from the first press, which is the usual setting of Windows and macOS
_REACTION_TIME = 0.15  # seconds from the frame that answers the first press, which may be slow to come
_MAX_DRIFT = 8  # interface units that the mouse may move between the presses


class DoubleClicks:
    """A filter that lets a quick second press in one place count only if it does the same as the first.

    So a + button can be clicked as fast as one likes, but one double-click never answers two questions.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.count = 0  # how many quick presses in a row there have been on the same thing
        self._clock = clock
        self._first: tuple[Point, object] | None = None
        self._until = 0.0
        self._is_answered = True

    def is_stray(self, at: Point, meaning: object) -> bool:
        """Note a press, and return whether to drop it. `meaning` tells apart the things that it could do."""
        now, count = self._clock(), 1
        if self._first and (now < self._until or not self._is_answered):
            place, first_meaning = self._first
            if distance(place, at) <= _MAX_DRIFT:
                if meaning != first_meaning:
                    return True
                count = self.count + 1
        self.count = count
        self._first, self._until, self._is_answered = (at, meaning), now + _INTERVAL, False
        return False

    def shown(self) -> None:
        """Note that a frame was shown with no button held, so that the player can see what the click did."""
        if not self._is_answered:
            self._until, self._is_answered = max(self._until, self._clock() + _REACTION_TIME), True
