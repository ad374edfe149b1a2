"""Which headline has its banner up, and which are waiting for one."""

from collections import deque
from dataclasses import dataclass

from msgspec.structs import replace

from game.draw.palette import with_symbol
from game.engine.events import Headline, HeadlineKind

_ABOUT_POINTS = HeadlineKind.POINT_TAKEN, HeadlineKind.POINT_LOST
_SECONDS = 3.5  # how long a banner stays up
_SECONDS_IF_MORE_WAIT, _CARD_SECONDS_IF_MORE_WAIT = 1.2, 2.0
_MOST_NAMED = 2  # of the other headlines that share a banner
_GLIMPSE = 0.6  # a younger banner has not been read, so no input takes it down


@dataclass
class Banner:
    """One headline on show, or several that came together."""

    headlines: list[Headline]
    age: float = 0.0
    is_raised: bool = False  # it has gone up into the top bar, where it stays

    @property
    def headline(self) -> Headline:
        """What it says: the latest headline, with the titles of any others in place of its line."""
        latest, *others = reversed(self.headlines)
        if not others:
            return latest
        titles = [with_symbol(other.side, other.title) for other in others[:_MOST_NAMED]]
        if unnamed := others[_MOST_NAMED:]:
            titles.append(f"{len(unnamed)} more in the log")
        return replace(latest, text=" · ".join(titles))


class BannerQueue:
    """Puts up the headlines in turn. It keeps real time, since reading goes no faster in a hurry.

    To keep up with play, all that have had to wait share the next banner. A card has one to itself, since its
    line says what it does.
    """

    def __init__(self) -> None:
        self.shown: Banner | None = None
        self._waiting: deque[Headline] = deque()

    def add(self, headline: Headline) -> None:
        self._waiting.append(headline)
        self._take_down(_SECONDS)

    def tick(self, seconds: float) -> None:
        if self.shown:
            self.shown.age += seconds
            is_card = self.shown.headline.kind is HeadlineKind.CARD
            hurried = _CARD_SECONDS_IF_MORE_WAIT if is_card else _SECONDS_IF_MORE_WAIT
            self._take_down(hurried if self._waiting else _SECONDS)

    def dismiss(self) -> None:
        """Take down the banner, if it has been seen."""
        self._take_down(_GLIMPSE)

    def drop_points(self) -> None:
        """Take down the news of points that changed hands, once the turn's card is there to tell it."""
        if self.shown:
            self.shown.headlines = [one for one in self.shown.headlines if one.kind not in _ABOUT_POINTS]
            self.shown = self.shown if self.shown.headlines else None
        self._waiting = deque(headline for headline in self._waiting if headline.kind not in _ABOUT_POINTS)
        self._take_down(_SECONDS)

    def clear(self) -> None:
        self.shown = None
        self._waiting.clear()

    def _take_down(self, age: float) -> None:
        """Take down a banner of an age or more, and put up the next."""
        if self.shown is None or self.shown.age >= age:
            self.shown = self._next_banner() if self._waiting else None

    def _next_banner(self) -> Banner:
        headlines = [self._waiting.popleft()]
        while self._waiting and HeadlineKind.CARD not in (headlines[0].kind, self._waiting[0].kind):
            headlines.append(self._waiting.popleft())
        return Banner(headlines)
