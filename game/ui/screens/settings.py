"""The settings page."""

from functools import partial
from typing import Any

from game.draw import palette
from game.folders import personal
from game.ui.screen import Screen
from game.ui.screens.page import page
from game.ui.widgets import Ui

_CHOICES: list[tuple[str, str, list[tuple[Any, str]]]] = [
    (
        "ui_scale",
        "Size of text and panels",
        [(scale, f"{scale:.0%}") for scale in (0.8, 0.9, 1.0, 1.15, 1.3)],
    ),
    ("wheel", "The wheel or trackpad", [("zoom", "Zooms"), ("pan", "Pans, and zooms with Ctrl")]),
    (
        "animation",
        "Animation, and the computer's pace",
        [(speed, speed.capitalize()) for speed in ("slow", "normal", "fast", "off")],
    ),
    ("grid", "Inch grid on the table", [(False, "Hidden"), (True, "Shown")]),
    ("coach", "The coach, who explains each rule once and warns of blunders", [(False, "Off"), (True, "On")]),
]


class SettingsScreen(Screen):
    is_dialog = True

    def draw(self, ui: Ui) -> None:
        with ui.scrolling("settings/page", page(self, ui, "Settings", 620, 570), 20) as column:
            for name, title, options in _CHOICES:
                ui.text(title, column.take(24, 2), 13, palette.DIM)
                ui.choice(
                    name,
                    column.take(36, 16),
                    options,
                    getattr(self.host.settings, name),
                    partial(self._change, name),
                )
            ui.paragraph(
                f"Settings, saves and your own maps and armies are kept in {personal()}",
                column,
                12,
                palette.DIM,
            )

    def _change(self, name: str, value: Any) -> None:
        self.host.change_settings(**{name: value})
