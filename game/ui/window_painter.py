"""Getting a frame's pixels into the window, and repainting no more of it than has changed."""

from collections.abc import Callable, Iterable

import pygame

from game.draw import shapes
from game.draw.collage import Collage, Cutout, Drawing


class WindowPainter:
    """Holds the surface that is drawn on, and the cutouts that are laid over the window.

    A screen may start with `lay_background`. What it then lays, floating panels included, is painted by
    `end`, and only where it has changed. Drawing on `surface` makes that frame and the next whole.
    """

    def __init__(self) -> None:
        self._window = self._target = pygame.Surface((1, 1))  # the target is the window or the scratch
        self._scratch = pygame.Surface((1, 1), pygame.SRCALPHA)  # on which cutouts are drawn
        self._collage = Collage()
        self._drawings: dict[str, tuple[object, Cutout]] = {}  # with their keys

    @property
    def surface(self) -> pygame.Surface:
        """The surface to draw on, which holds all that has been drawn or laid so far."""
        if self._target is self._window:
            self._collage.finish(self._window)
            self._collage.forget()
        return self._target

    @property
    def size(self) -> tuple[int, int]:
        """The window's width and height, in pixels."""
        return self._window.size

    def begin(self, window: pygame.Surface) -> None:
        self._window = self._target = window

    def end(self) -> None:
        """End a pass of drawing, by painting whatever has been laid."""
        self._collage.finish(self._window)

    def lay_background(self, picture: pygame.Surface, version: int) -> None:
        """Cover the whole window with an opaque picture, whose `version` changes whenever its pixels do."""
        self._collage.start(picture, version)

    def lay(self, cutouts: Iterable[Cutout]) -> None:
        """Lay some cutouts over all that is in the window so far."""
        self._collage.add(self._window, cutouts)

    def lay_drawing(self, drawing_id: str, area: pygame.Rect, key: object, draw: Drawing) -> None:
        """Lay a drawing that keeps within some pixels, and looks the same for as long as its `key` is."""
        if drawing_id not in self._drawings or self._drawings[drawing_id][0] != (key, area):
            self._drawings[drawing_id] = (key, area), Cutout(area, draw, has_lines=True)
        self.lay([self._drawings[drawing_id][1]])

    def cut_out(self, area: pygame.Rect, draw: Callable[[], None]) -> Cutout:
        """Return what `draw` paints on `surface` within some pixels, and leave the window as it was."""
        area = area.clip(self._window.get_rect())
        if self._scratch.size != self.size:
            self._scratch = pygame.Surface(self.size, pygame.SRCALPHA)
        self._target = self._scratch
        try:
            shapes.fill_rect(self._scratch, (0, 0, 0, 0), area)
            draw()
        finally:
            self._target = self._window
        return Cutout(area, self._scratch.subsurface(area).copy())

    def forget(self) -> None:
        """Drop all that has been kept, so that the next frame is painted whole."""
        self._drawings.clear()
        self._collage = Collage()
