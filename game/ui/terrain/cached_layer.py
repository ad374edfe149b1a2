"""A picture of the table that is painted again only where it must be."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from game.draw.shapes import outside
from game.draw.viewport import Viewport

Paint = Callable[[pygame.Surface, Viewport], None]

_MOST_SCROLLED = 0.2  # the share of the view's width or height beyond which scrolling saves little


class CachedLayer:
    """Keeps a picture until its key or its view changes. After a short pan it paints only the new edges."""

    def __init__(self, on_scroll: Callable[[], None]) -> None:
        """`on_scroll` must see that the key soon changes, as hatching may not join up at a new edge."""
        self.version = 0  # goes up whenever the picture changes
        self._on_scroll = on_scroll
        self._view: Viewport | None = None
        self._key: object = None
        self._surface = pygame.Surface((1, 1))

    def showing(self, view: Viewport, key: object, paint: Paint) -> pygame.Surface:
        """Return the picture for a view and a key. `paint` fills a surface with the view, or a part of it."""
        last = self._view if key == self._key else None
        self._view, self._key = view, key
        if last == view:
            return self._surface
        self.version += 1
        if last and (shift := _shift_between(last, view)):
            self._surface.scroll(*shift)
            for edge in outside(view.rect.move(shift), view.rect):
                paint(self._surface.subsurface(edge), view.part(edge))
            self._on_scroll()
        else:
            if self._surface.size != view.size:
                self._surface = pygame.Surface(view.size)
            paint(self._surface, view)
        return self._surface


def _shift_between(old: Viewport, new: Viewport) -> tuple[int, int] | None:
    """Return the pixels by which a picture moves from one view to another, if that is only a short pan."""
    x, y = new.to_pixels(old.corner)
    is_short = abs(x) < _MOST_SCROLLED * new.size[0] and abs(y) < _MOST_SCROLLED * new.size[1]
    return (round(x), round(y)) if is_short and replace(old, corner=new.corner) == new else None
