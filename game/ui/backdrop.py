"""The terrain's picture. It is slow to draw, so a moving camera stretches the last one until it rests."""

from collections.abc import Mapping

import pygame

from game.draw import palette
from game.draw.ground import terrain_picture
from game.draw.interior import InteriorState
from game.draw.viewport import Viewport
from game.table.terrain import Table

_SETTLE = 0.15  # seconds that the camera must rest before the terrain is drawn sharp again


class Backdrop:
    """A cache of the terrain's picture. In each frame, call `look` with the view and then `picture`."""

    def __init__(self) -> None:
        # The last picture that was drawn properly, with its view and what it shows.
        self._sharp: tuple[Viewport, object, pygame.Surface] | None = None
        # The picture of the widest view so far, which fills the gaps while panning.
        self._widest: tuple[Viewport, pygame.Surface] | None = None
        self._last_view: Viewport | None = None
        self._seconds_to_settle = 0.0

    @property
    def is_settling(self) -> bool:
        """Whether the camera has only just moved, so that a sharp picture is still to come."""
        return self._seconds_to_settle > 0

    def tick(self, seconds: float) -> None:
        self._seconds_to_settle -= seconds

    def look(self, view: Viewport) -> None:
        """Note where the camera is. If it has moved, the wait for a sharp picture starts again."""
        if self._last_view is not None and view != self._last_view:
            self._seconds_to_settle = _SETTLE
        self._last_view = view

    def picture(
        self, view: Viewport, table: Table, ruin: Mapping[int, float], fittings: InteriorState | None = None
    ) -> pygame.Surface:
        """Return a picture of the terrain that the caller may draw on."""
        shown = table, ruin, fittings
        if self._sharp is None or (self._sharp[:2] != (view, shown) and not self.is_settling):
            self._sharp = view, shown, terrain_picture(table, view, ruin, fittings)
            if self._widest is None or view.ppi <= self._widest[0].ppi:
                self._widest = view, self._sharp[2]
        if self._sharp[0] == view:
            return self._sharp[2].copy()
        surface = pygame.Surface(view.size)
        surface.fill(palette.BACKDROP)
        for old_view, picture in filter(None, (self._widest, self._sharp[::2])):
            _stretch(picture, old_view, surface, view)
        return surface


def _stretch(picture: pygame.Surface, old: Viewport, surface: pygame.Surface, new: Viewport) -> None:
    """Draw a picture of the `old` view onto a surface, where its ground lies in the `new` view."""
    (left, top), (right, bottom) = (old.to_pixels(new.to_table(corner)) for corner in ((0, 0), new.size))
    part = pygame.Rect(left, top, right - left + 2, bottom - top + 2).clip(old.rect)
    if part.w and part.h:
        ratio = new.ppi / old.ppi
        stretched = pygame.transform.scale(picture.subsurface(part), (part.w * ratio + 1, part.h * ratio + 1))
        surface.blit(stretched, new.to_pixels(old.to_table(part.topleft)))
