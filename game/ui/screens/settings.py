"""The settings page."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from game.draw import palette
from game.folders import user_path
from game.ui.screen import Screen
from game.ui.screens.page import draw_page_frame
from game.ui.settings import AnimationSpeed, WheelAction
from game.ui.widgets import Column, Ui

T = TypeVar("T")

_SCALES = [(scale, f"{scale:.0%}") for scale in (0.8, 0.9, 1.0, 1.15, 1.3)]
_WHEEL: list[tuple[WheelAction, str]] = [("zoom", "Zooms"), ("pan", "Pans, and zooms with Ctrl")]
_SPEEDS: list[tuple[AnimationSpeed, str]] = [
    ("slow", "Slow"),
    ("normal", "Normal"),
    ("fast", "Fast"),
    ("off", "Off"),
]
_GRID = [(False, "Hidden"), (True, "Shown")]
_COACH = [(False, "Off"), (True, "On")]


class SettingsScreen(Screen):
    """The dialog with a row of choices for each setting. A change applies, and is saved, at once."""

    is_dialog = True

    def draw(self, ui: Ui) -> None:
        settings, change = self.host.settings, self.host.change_settings
        with ui.scrolling("settings/page", draw_page_frame(self, ui, "Settings", 620, 570), 20) as column:
            _draw_title(ui, column, "Size of text and panels")
            _draw_choice(ui, column, "ui_scale", _SCALES, settings.ui_scale, lambda new: change(ui_scale=new))
            _draw_title(ui, column, "The wheel or trackpad")
            _draw_choice(ui, column, "wheel", _WHEEL, settings.wheel, lambda new: change(wheel=new))
            _draw_title(ui, column, "Animation, and the computer's pace")
            _draw_choice(
                ui, column, "animation", _SPEEDS, settings.animation, lambda new: change(animation=new)
            )
            _draw_title(ui, column, "Inch grid on the table")
            _draw_choice(ui, column, "grid", _GRID, settings.grid, lambda new: change(grid=new))
            _draw_title(ui, column, "The coach, who explains each rule once and warns of blunders")
            _draw_choice(ui, column, "coach", _COACH, settings.coach, lambda new: change(coach=new))
            where = f"Settings, saves and your own maps and armies are kept in {user_path()}"
            ui.paragraph(where, column, 12, palette.DIM)


def _draw_title(ui: Ui, column: Column, title: str) -> None:
    ui.text(title, column.take(24, 2), 13, palette.DIM)


def _draw_choice(
    ui: Ui,
    column: Column,
    widget_id: str,
    options: Sequence[tuple[T, str]],
    chosen: T,
    pick: Callable[[T], None],
) -> None:
    ui.choice(widget_id, column.take(36, 16), options, chosen, pick)
