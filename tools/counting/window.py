"""A real window on a battle, with events posted to it and a clock that only they advance."""

from typing import Any

import pygame

from game.app.window import App
from game.bot.thinker import Thinker
from game.engine.game import AnyGame
from game.records import replace
from game.table.measure import Point
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession
from game.ui.screen import TABLE

Place = str | Point
"""A widget's id, or a point of the table."""

_SIZE = 1366, 768  # a small laptop's, on which the camera has most to do
_FRAME_SECONDS = 2.0  # so long that a banner is drawn only a few times


class Window:
    """The program's window, opened on a new battle at its briefing."""

    def __init__(self, game: AnyGame) -> None:
        self.game, self._now = game, 0.0
        self.app = App(_SIZE, 1, Thinker(in_process=True), clock=lambda: self._now)
        self.app.settings = replace(self.app.settings, animation="off")
        pygame.event.clear()
        self.app.play(game, is_new=True)
        self.app.frame([])

    @property
    def screen(self) -> BattleScreen:
        return next(screen for screen in self.app.screens if isinstance(screen, BattleScreen))

    @property
    def session(self) -> BattleSession:
        return self.screen.session

    @property
    def middle(self) -> tuple[int, int]:
        return self.app.window.get_surface().get_rect().center

    def post(self, kind: int, **fields: Any) -> None:
        """Post an event, and let the window deal with it. A press comes a second after the last."""
        if kind in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self._now += 1
        pygame.event.post(pygame.Event(kind, **fields))
        self.app.respond(pygame.event.get())

    def wait(self) -> None:
        """Let every animation run its course, and every figure arrive."""
        while self.app.screens[-1].is_busy():
            while self.app.screens[-1].work():  # no input depends on the frames between its slices
                pass
            self.app.respond([], _FRAME_SECONDS)

    def has(self, widget_id: str) -> bool:
        """Return whether a widget is there, and not scrolled out of sight or under another."""
        widget = self.app.ui.find(widget_id)
        return widget is not None and self.app.ui.at(widget.rect.center) is widget

    def lists_that_scroll(self) -> list[str]:
        """Return the ids of the lists on show that are too long for their panels, from left to right."""
        ui = self.app.ui
        names = [name for name, scroll in ui.scrolls.items() if scroll.max_offset > 0 and ui.find(name)]
        return sorted(names, key=lambda name: ui.scrolls[name].view.x)

    def pixel(self, place: Place) -> tuple[int, int]:
        if isinstance(place, str):
            widget = self.app.ui.find(place)
            assert widget, f"no {place} among {[widget.id for widget in self.app.ui.widgets]}"
            x, y = widget.rect.center
        else:
            x, y = self.screen.table.camera.position_of(place)
        return round(x * self.app.ui.scale), round(y * self.app.ui.scale)

    def can_see(self, point: Point) -> bool:
        """Return whether a point of the table is in the window, with no panel over it."""
        return self.is_on_table(self.pixel(point))

    def is_on_table(self, pixel: Point) -> bool:
        widget = self.app.ui.at((pixel[0] / self.app.ui.scale, pixel[1] / self.app.ui.scale))
        return widget is not None and widget.id == TABLE
