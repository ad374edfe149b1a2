"""The key that skips when it is tapped, and hurries while it is held."""

_TAP_SECONDS = 0.25  # a longer press is a hold
_HURRIED_PACE = 5.0


class HurryKey:
    """Tells a tap from a hold, and speeds time up while the key is down."""

    def __init__(self) -> None:
        self._held_for: float | None = None

    @property
    def is_held(self) -> bool:
        return self._held_for is not None

    def press(self) -> None:
        self._held_for = 0.0

    def release(self) -> bool:
        """Let the key up, and return whether it was only tapped."""
        held_for, self._held_for = self._held_for, None
        return held_for is not None and held_for < _TAP_SECONDS

    def tick(self, seconds: float) -> float:
        """Let some real time pass, and return how much passes on the table."""
        if self._held_for is None:
            return seconds
        self._held_for += seconds
        return seconds * _HURRIED_PACE
