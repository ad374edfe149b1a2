"""The state of “Play this plan out”. Nothing here draws."""

from collections.abc import Hashable

from game.bot.advice import Strength
from game.systems.eggzone.rehearsal.forecast import Forecast
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.ui.screen import Screen
from game.words import count_of

BATCH = 40  # games, which pin a win rate to about 15 points either way


class ForecastRunner:
    """The forecasts of one rehearsal. It keeps the latest, and the one before it to compare with."""

    def __init__(self, screen: Screen, editor: PlanEditor) -> None:
        self._screen, self._editor = screen, editor
        self.forecast: Forecast | None = None
        self.earlier: Forecast | None = None  # before the plan, or the strength, was last changed
        self.side = editor.side
        self._seen: Hashable = None

    @property
    def is_stale(self) -> bool:
        """Whether the plan has changed since the forecast began."""
        return self.forecast is not None and not self.forecast.applies_to(self._editor.plan)

    @property
    def redraw_key(self) -> Hashable:
        """A value that changes whenever there is something new to show."""
        forecast = self.forecast
        return forecast and (
            forecast,
            len(forecast.games),
            len(forecast.errors),
            forecast.games_wanted,
            forecast.is_running,
            self.side,
        )

    @property
    def progress(self) -> str:
        assert self.forecast is not None
        played, asked = len(self.forecast.games), self.forecast.games_wanted
        if self.forecast.is_running:
            return f"Playing: {played} of {count_of(asked, 'game')}"
        return f"{count_of(played, 'game')} played" if played == asked else f"Stopped at {played} of {asked}"

    def poll(self) -> bool:
        """Return whether there is anything new to show."""
        before, self._seen = self._seen, self.redraw_key
        return before != self._seen

    def begin(self, strength: Strength | None = None) -> None:
        """Start a new forecast of the plan as it stands. If that is refused, the old one stays."""
        host, old = self._screen.host, self.forecast
        strength = strength or (old.strength if old else Strength.NORMAL)
        fresh = Forecast(self._editor.plan, strength, host.new_seed(), lambda: self._screen in host.screens)
        self.stop()
        if old is None:
            self.side = next(map(fresh.plan.now.side_of, fresh.plan.waypoints), self._editor.side)
        elif old.games:
            self.earlier = old
        self.forecast = fresh
        fresh.play(BATCH)

    def play_more(self) -> None:
        assert self.forecast is not None
        self.forecast.play(BATCH)

    def stop(self) -> None:
        if self.forecast:
            self.forecast.stop()
