"""The sign that shows for a moment when the sound is turned off or on."""

from functools import cache

import pygame
from pygame import FRect

from game.draw import palette, svg
from game.ui.settings import Settings
from game.ui.widgets import Ui, trimmed

_SECONDS = 1.2
_HEIGHT, _TOP, _ICON = 40, 64, 22
_ICON_UNITS = 24  # the side of the square in which the icon is drawn
_SPEAKER = '<path d="M2,9H6L12,4V20L6,15H2Z"/>'
_WAVES, _CROSS = "M15.5,9Q18,12 15.5,15M18.5,5.5Q24,12 18.5,18.5", "M16,9L22,15M22,9L16,15"


class MuteSign:
    """A label at the top of the window, over every screen. It takes no clicks."""

    def __init__(self) -> None:
        self._seconds_left = 0.0
        self.words = ""  # empty while it is hidden
        self._is_silent = False

    def show(self, settings: Settings) -> None:
        self._seconds_left, self._is_silent = _SECONDS, settings.muted or not settings.volume
        if settings.muted:
            self.words = "Sound off"
        else:
            self.words = "Sound on" if settings.volume else "Sound on, but the volume in Settings is 0%"

    def tick(self, seconds: float) -> bool:
        """Let some time pass, and return whether the sign has just gone."""
        self._seconds_left -= seconds
        if has_gone := bool(self.words) and self._seconds_left <= 0:
            self.words = ""
        return has_gone

    def draw(self, ui: Ui) -> None:
        if not self.words:
            return
        box = FRect(0, _TOP, ui.width_of(self.words, 15, True) + 66, _HEIGHT).move_to(centerx=ui.rect.centerx)
        ui.box(box, palette.INK, palette.DIM, _HEIGHT / 2)
        ui.image(_icon(self._is_silent, round(_ICON * ui.scale)), (box.x + 27, box.centery))
        ui.text(self.words, trimmed(box, left=47), 15, bold=True)


@cache
def _icon(is_silent: bool, size: int) -> pygame.Surface:
    ink = palette.css(palette.TEXT)
    strokes = f'<path d="{_CROSS if is_silent else _WAVES}" fill="none" stroke-width="2"/>'
    art = f'<g fill="{ink}" stroke="{ink}" stroke-linecap="round">{_SPEAKER}{strokes}</g>'
    return svg.rasterise(art, (size, size), zoom=size / _ICON_UNITS)
