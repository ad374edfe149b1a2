"""A battle's charts in the window, each on a tab."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.canvas import Area, Canvas
from game.draw.charts.damage import draw_damage
from game.draw.charts.dice import draw_dice
from game.draw.charts.score import draw_scores
from game.engine.battle_summary import BattleSummary
from game.ui.printing import export_report
from game.ui.replay.reading import ReadingScreen, draw_progress
from game.ui.screen import Host
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Ui, centred, last, trimmed
from game.ui.window_canvas import WindowCanvas

DIALOG_SIZE = 1200, 790
_PAD = 22
_CHARTS: dict[str, tuple[str, Callable[[Canvas, Area, BattleSummary], float]]] = {
    "score": ("Score by {turn}", draw_scores),
    "damage": ("Damage by squad", draw_damage),
    "dice": ("Dice", draw_dice),
}


class ChartsScreen(ReadingScreen):
    """The dialog with a game's charts of score, damage and dice."""

    is_dialog = True

    def __init__(self, host: Host, summary: BattleSummary) -> None:
        super().__init__(host, summary.replay)
        self.summary = summary
        self.tabs = {
            name: title.format(turn=summary.final.turn_word.lower()) for name, (title, _) in _CHARTS.items()
        }
        self.tab = "score"

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, self.summary.headline, *DIALOG_SIZE)
        row = FRect(body.x + _PAD, body.y + 12, body.w - 2 * _PAD, 34)
        ui.button("charts/report", last(row, 150), "Battle report", self.export)
        self.draw_tabs(ui, trimmed(row, right=row.w - 480))
        self.draw_chart(ui, FRect(body.x, row.bottom, body.w, body.bottom - row.bottom))

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if direction := {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_TAB: -1 if shift else 1}.get(key):
            names = list(self.tabs)
            self.tab = names[(names.index(self.tab) + direction) % len(names)]

    def export(self) -> None:
        export_report(self.host, self.summary)

    def draw_tabs(self, ui: Ui, row: FRect) -> None:
        accent = palette.mix(palette.LINK, palette.DIM, 0.5)
        ui.choice(
            "charts", row, list(self.tabs.items()), self.tab, partial(setattr, self, "tab"), 13.5, accent
        )

    def draw_chart(self, ui: Ui, rect: FRect) -> None:
        if not self.replay.is_read:
            draw_progress(ui, centred(rect, 320, 22), self.replay)
            return
        with ui.scrolling(f"chart/{self.tab}", rect, _PAD) as column:
            area = Area(column.x, column.y, column.width, rect.h - 2 * _PAD)
            _, draw = _CHARTS[self.tab]
            column.y += draw(WindowCanvas(ui), area, self.summary)
