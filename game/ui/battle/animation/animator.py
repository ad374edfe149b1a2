"""How far the window has got in showing the log: the animation, and the dice and banners that it leaves."""

from game.draw.effects.wrecks import Scar, scars_of
from game.engine.events import Event
from game.engine.scene import Scene
from game.ui.battle.animation.playback import Playback
from game.ui.battle.animation.soundtrack import Soundtrack
from game.ui.battle.animation.timing import SPEEDS
from game.ui.battle.animation.volleys import volley_of_last_roll
from game.ui.battle.moments.commentary import Commentary
from game.ui.screen import Host
from game.ui.widgets import Action

_LINGER_SECONDS = 2.5  # how long the computer waits, so that new rows of dice can be read


class Animator:
    """Plays each change's events back, and keeps its dice on the table until they are cleared away."""

    def __init__(self, host: Host, after_playback: Action) -> None:
        self._host, self._after_playback = host, after_playback
        self.playback: Playback | None = None
        self.events: list[Event] = []  # the whole log
        self.soundtrack = Soundtrack(host.mixer)
        self.commentary = Commentary(host)
        self._scars: tuple[Scar, ...] = ()  # those of the whole log
        self._linger_left = 0.0  # seconds left in which to read the dice

    @property
    def shown_events(self) -> list[Event]:
        """The events of the log that the animation has finished showing."""
        return self.events[: len(self.events) - len(self.playback.waiting)] if self.playback else self.events

    @property
    def scars(self) -> tuple[Scar, ...]:
        """The wrecks and scorch marks on the table, apart from any that the playback itself draws."""
        return self.playback.earlier_scars if self.playback else self._scars

    @property
    def volley(self) -> Event | None:
        """The shots whose dice are still on show."""
        return (
            self.playback.volley
            if self.playback
            else volley_of_last_roll(self.events, self.commentary.dice_from)
        )

    @property
    def speed(self) -> str:
        """The animation setting."""
        return self._host.settings.animation

    def reset(self, events: list[Event]) -> None:
        """Take a new log, with no dice on show."""
        self.events, self._scars = events, scars_of(events)
        self._linger_left = 0.0
        self.commentary.reset(events)

    def play(self, before: Scene, after: Scene, first: int, dice_from: int | None = None) -> None:
        """Animate the events from an index on, between the scenes before and after them.

        The dice of earlier events stay on show from the index `dice_from` on.
        """
        self.playback = Playback(before, self.events[first:], after, self.events[:first])
        self.commentary.begin(self.events, first, dice_from)
        self.commentary.follow(self.playback)
        if self.playback.event is None or self._host.settings.animation not in SPEEDS:
            self._finish()

    def show_change(self, before: Scene, after: Scene, first: int, dice_from: int) -> None:
        """Animate a change. If nothing moves or shoots in it, the dice from `dice_from` on stay on show."""
        has_action = any(event.moves_or_fires for event in self.events[first:])
        self.play(before, after, first, first if has_action else dice_from)
        self._linger_left = _LINGER_SECONDS if self.commentary.has_new_laid_dice else 0.0

    def tick(self, seconds: float) -> None:
        if (playback := self.playback) is None:
            return
        is_animated = self._host.settings.animation in SPEEDS
        for cue in playback.tick(self._at_speed(seconds)) if is_animated else ():
            self.soundtrack.follow(cue, playback.scene)
        self.commentary.follow(playback)
        if playback.event is None or not is_animated:
            self._finish()

    def skip(self) -> None:
        """End the animation and its sounds, if there is one."""
        if self.playback:
            self._host.mixer.fade_out()
            self._finish()

    def linger(self, seconds: float) -> bool:
        """Count down the time allowed for reading new rows of dice, and return whether any is left."""
        self._linger_left = max(self._linger_left - self._at_speed(seconds), 0.0)
        return self._linger_left > 0

    def stop_lingering(self) -> None:
        self._linger_left = 0.0

    def clear_dice(self) -> None:
        self.commentary.clear_dice()
        self._linger_left = 0.0

    def _finish(self) -> None:
        self.playback = None
        self.commentary.follow(None)
        self._after_playback()

    def _at_speed(self, seconds: float) -> float:
        # With animation off, any time at all is enough to finish.
        return seconds * SPEEDS.get(self._host.settings.animation, 1e9)
