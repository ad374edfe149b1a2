"""The window as a `Canvas`, for what is drawn alike on screen and on paper."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.draw import shapes
from game.draw.canvas import ON_SCREEN, Align, Area
from game.draw.palette import Colour
from game.table.measure import Point
from game.ui.widgets import Ui


class WindowCanvas:
    """A `Canvas` that draws through a `Ui`, in interface units."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.inks = ON_SCREEN._replace(sides=ui.sides)

    def box(self, area: Area, colour: Colour) -> None:
        self._ui.fill(FRect(area), colour)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        shapes.polyline(self._ui.surface, self._pixels(points), colour, width * self._ui.scale)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        pygame.draw.polygon(self._ui.surface, colour, corners := self._pixels(points))
        pygame.draw.aalines(self._ui.surface, colour, True, corners)

    def text(
        self, words: str, area: Area, size: float, colour: Colour, bold: bool = False, align: Align = "left"
    ) -> float:
        return self._ui.text(words, FRect(area), size, colour, bold, align)

    def lines(self, words: str, width: float, size: float) -> Sequence[str]:
        return self._ui.lines(words, width, size)

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(round(x * self._ui.scale), round(y * self._ui.scale)) for x, y in points]
