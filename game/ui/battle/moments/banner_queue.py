"""Which headline has its banner up, and which are waiting for one."""

from collections import deque
from dataclasses import dataclass

from game.engine.events import Headline, HeadlineKind

_ABOUT_POINTS = HeadlineKind.POINT_TAKEN, HeadlineKind.POINT_LOST
_SECONDS = 3.5  # how long a banner stays up
_SECONDS_IF_MORE_WAIT = 2.0
_GLIMPSE = 0.6  # a younger banner has not been read, so no input takes it down


@dataclass
class Banner:
    """A headline on show."""

    headline: Headline
    age: float = 0.0
    is_raised: bool = False  # it has gone up into the top bar, where it stays


class BannerQueue:
    """Gives each headline its turn. It keeps real time, since reading goes no faster in a hurry."""

    def __init__(self) -> None:
        self.shown: Banner | None = None
        self._waiting: deque[Headline] = deque()

    def add(self, headline: Headline) -> None:
        self._waiting.append(headline)
        self._take_down(_SECONDS)

    def tick(self, seconds: float) -> None:
        if self.shown:
            self.shown.age += seconds
        self._take_down(_SECONDS_IF_MORE_WAIT if self._waiting else _SECONDS)

    def dismiss(self) -> None:
        """Take down the banner, if it has been seen."""
        self._take_down(_GLIMPSE)

    def drop_points(self) -> None:
        """Take down the news of points that changed hands, once the turn's card is there to tell it."""
        if self.shown and self.shown.headline.kind in _ABOUT_POINTS:
            self.shown = None
        self._waiting = deque(headline for headline in self._waiting if headline.kind not in _ABOUT_POINTS)
        self._take_down(_SECONDS)

    def clear(self) -> None:
        self.shown = None
        self._waiting.clear()

    def _take_down(self, age: float) -> None:
        """Take down a banner of an age or more, and put up the next."""
        if self.shown is None or self.shown.age >= age:
            self.shown = Banner(self._waiting.popleft()) if self._waiting else None
