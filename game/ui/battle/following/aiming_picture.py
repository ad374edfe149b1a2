"""Which picture of the table a press was aimed by, when the camera has just moved by itself."""

from collections.abc import Callable

from game.table.measure import Point, distance
from game.ui.camera import Framing

_REACTION_TIME = 0.25  # seconds from the sight of something to a press that allows for it
_MAX_DRIFT = 8  # interface units that a resting mouse may move


class AimingPicture:
    """A short memory of where the camera has been, and of where it was when the mouse came to rest."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._shown: list[tuple[float, Framing]] = []  # each with the time at which it first appeared
        self.has_mouse_moved = False  # since the camera began to move
        self._mouse: Point | None = None
        self._rested_by: Framing | None = None  # what the player was going by when the mouse got there

    def drawn(self, framing: Framing) -> None:
        """Note the framing in which the table has been drawn."""
        self._forget_the_old()
        if not self._shown or self._shown[-1][1] != framing:
            self._shown.append((self._clock(), framing))

    def moved(self, mouse: Point) -> None:
        """Note where the mouse is."""
        if self._mouse is None or distance(self._mouse, mouse) > _MAX_DRIFT:
            self._forget_the_old()
            self._mouse, self._rested_by = mouse, self._shown[0][1] if self._shown else None
            self.has_mouse_moved = True

    def reset(self) -> None:
        """Forget every framing so far, since the player has moved the camera and so expects the change."""
        self._shown, self._rested_by = [], None

    def earlier_framing(self) -> Framing | None:
        """Return the framing that a press is aimed by, or None if there has been time to see the latest."""
        self._forget_the_old()
        return (self._rested_by or self._shown[0][1]) if len(self._shown) > 1 else None

    def _forget_the_old(self) -> None:
        """Keep only the framing that was on show a reaction time ago, and those since."""
        then = self._clock() - _REACTION_TIME
        while len(self._shown) > 1 and self._shown[1][0] <= then:
            del self._shown[0]
        if len(self._shown) == 1:
            self._rested_by, self.has_mouse_moved = self._shown[0][1], False
