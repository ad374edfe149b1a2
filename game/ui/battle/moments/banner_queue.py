"""Which headlines have a banner up, and which are waiting for one."""

from collections import deque
from dataclasses import dataclass, field

from game.engine.events import Headline, HeadlineKind
from game.ui.battle.table.table_below import Perch

_ABOUT_POINTS = HeadlineKind.POINT_TAKEN, HeadlineKind.POINT_LOST
_MOST_AT_ONCE = 2
_SECONDS = 3.5  # how long a banner stays up
_SECONDS_IF_MORE_WAIT = 2.0
_READ_SECONDS = 1.2  # after this, it goes rather than move out of the way of a panel
_GLIMPSE = 0.6  # a younger banner has not been read, so no input takes it down


@dataclass
class Banner:
    """A headline on show."""

    headline: Headline
    slot: int  # counted from the top. It keeps this when the one above it goes
    age: float = 0.0
    perch: Perch = field(default_factory=Perch)
    width: float = 0.0  # that which its words need, once they have been measured

    def give_way(self) -> bool:
        """Go at the next tick if there has been time to read it, and return whether it will."""
        if self.age >= _READ_SECONDS:
            self.age = _SECONDS
        return self.age >= _SECONDS


class BannerQueue:
    """Gives each headline its turn. It keeps real time, since reading goes no faster in a hurry."""

    def __init__(self) -> None:
        self.shown: list[Banner] = []
        self._waiting: deque[Headline] = deque()

    def add(self, headline: Headline) -> None:
        self._waiting.append(headline)
        self._take_down(_SECONDS)

    def tick(self, seconds: float) -> None:
        for banner in self.shown:
            banner.age += seconds
        self._take_down(_SECONDS_IF_MORE_WAIT if self._waiting else _SECONDS)

    def dismiss(self) -> None:
        """Take down the banners that have been seen."""
        self._take_down(_GLIMPSE)

    def drop_points(self) -> None:
        """Take down the news of points that changed hands, once the turn's card is there to tell it."""
        self.shown = [banner for banner in self.shown if banner.headline.kind not in _ABOUT_POINTS]
        self._waiting = deque(headline for headline in self._waiting if headline.kind not in _ABOUT_POINTS)
        self._take_down(_SECONDS)

    def clear(self) -> None:
        self.shown.clear()
        self._waiting.clear()

    def _take_down(self, age: float) -> None:
        """Take down the banners of an age or more, and put up those that then have room."""
        self.shown = [banner for banner in self.shown if banner.age < age]
        for slot in range(_MOST_AT_ONCE):
            if self._waiting and all(banner.slot != slot for banner in self.shown):
                self.shown.append(Banner(self._waiting.popleft(), slot))
