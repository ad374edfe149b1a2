"""Keeping a click or a key from landing on something that the player has not had time to see."""

from collections.abc import Callable

from game.table.measure import Point, distance

_TIME_TO_SEE = 0.4  # seconds
_MAX_DRIFT = 8  # interface units that a resting mouse may move


class NewButton:
    """A watch on what is under the mouse, for a button that comes there by itself.

    A `meaning` tells apart the things that a click could do, and is None where there is no button.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._meaning: object = None
        self._appeared_at: Point | None = None  # where the mouse has rested since the button came
        self._until = 0.0

    def moved(self, at: Point, meaning: object) -> None:
        """Note that the mouse has moved. A button that it moves on to is one that the player has seen."""
        self._meaning = meaning
        if self._appeared_at is not None and distance(self._appeared_at, at) > _MAX_DRIFT:
            self._appeared_at = None

    def drawn(self, at: Point, meaning: object) -> None:
        """Note what is under the mouse now that the window has been drawn."""
        if meaning != self._meaning:
            self._meaning, self._until = meaning, self._clock() + _TIME_TO_SEE
            self._appeared_at = None if meaning is None else at

    def is_too_soon(self) -> bool:
        """Note a press, and return whether to drop it. Hurried clicking never gets through until it stops."""
        now = self._clock()
        if is_dropped := self._appeared_at is not None and now < self._until:
            self._until = now + _TIME_TO_SEE
        return is_dropped


class NewQuestion:
    """A watch on what the player is asked, for a key that was meant for whatever came before.

    That is a key that follows hard on a question which came by itself, or which the same key brought on.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._question: object = None
        self._input: object = None  # the key or the mouse button that is being acted on
        self._cause: object = None  # the input that brought the question on, if one did
        self._until = 0.0

    def acting_on(self, key_or_button: object) -> None:
        """Note the input that is being acted on, or None once its result has been shown."""
        self._input = key_or_button

    def drawn(self, question: object) -> None:
        """Note what is asked now that the window has been drawn."""
        if question != self._question:
            self._question, self._cause = question, self._input
            self._until = self._clock() + _TIME_TO_SEE

    def is_too_soon(self, key: int) -> bool:
        """Note a key that would answer, and return whether to drop it."""
        now = self._clock()
        if is_dropped := self._cause in (None, key) and now < self._until:
            self._until = now + _TIME_TO_SEE
        return is_dropped
