"""The table in the window, kept in layers so that a frame redraws only what moves."""

from collections.abc import Mapping

import pygame

from game.draw import palette
from game.draw.ground import draw_furniture, terrain_picture
from game.draw.overlays import around, draw_marks
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.marks import Mark
from game.engine.scene import Scene
from game.table.terrain import Table

_SETTLE = 0.15  # seconds that the camera must rest before the terrain is drawn sharp again


class Board:
    def __init__(self) -> None:
        self._sharp: tuple[Viewport, tuple[Table, Mapping[int, float]], pygame.Surface] | None = None
        self._whole: tuple[Viewport, pygame.Surface] | None = (
            None  # the first picture, to fill in while panning
        )
        self._still: tuple[tuple[object, ...], pygame.Surface] | None = None
        self._last_view: Viewport | None = None
        self._unsettled = 0.0
        self.occupied: list[pygame.Rect] = []  # by models and markers, for labels to keep off

    @property
    def is_settling(self) -> bool:
        return self._unsettled > 0

    def tick(self, seconds: float) -> None:
        self._unsettled -= seconds

    def picture(
        self, view: Viewport, scene: Scene, guides: tuple[Mark, ...], side: int, grid: bool, with_tokens: bool
    ) -> pygame.Surface:
        """All that stays put while the player drags."""
        if self._last_view is not None and view != self._last_view:
            self._unsettled = _SETTLE
        self._last_view = view
        key = view, side, grid, with_tokens, self.is_settling, Same(scene), Same(guides)
        if self._still is None or self._still[0] != key:
            surface = self._terrain(view, scene)
            draw_marks(surface, view, guides, side)
            draw_furniture(surface, view, scene, grid)
            if with_tokens:
                draw_tokens(surface, view, scene.tokens.values())
            self._still = key, surface
            self.occupied = [
                around(view, token.at, token.reach) for token in scene.tokens.values() if token.at
            ]
            self.occupied += [around(view, marker.at, 0.5) for marker in scene.markers]
        return self._still[1]

    def _terrain(self, view: Viewport, scene: Scene) -> pygame.Surface:
        ground = scene.table, scene.ruin
        if self._sharp is None or (self._sharp[:2] != (view, ground) and not self.is_settling):
            self._sharp = view, ground, terrain_picture(scene.table, view, scene.ruin)
            self._whole = self._whole or (view, self._sharp[2])
        if self._sharp[0] == view:
            return self._sharp[2].copy()
        surface = pygame.Surface(view.size)
        surface.fill(palette.BACKDROP)
        for old_view, picture in filter(None, (self._whole, self._sharp[::2])):
            _stretch(picture, old_view, surface, view)
        return surface


class Same:
    """Equal only to a wrapper of the very same object, for cache keys that must be cheap to compare."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


def _stretch(picture: pygame.Surface, old: Viewport, surface: pygame.Surface, new: Viewport) -> None:
    (left, top), (right, bottom) = (old.to_pixels(new.to_table(corner)) for corner in ((0, 0), new.size))
    part = pygame.Rect(left, top, right - left + 2, bottom - top + 2).clip(old.rect)
    if part.w and part.h:
        ratio = new.ppi / old.ppi
        stretched = pygame.transform.scale(picture.subsurface(part), (part.w * ratio + 1, part.h * ratio + 1))
        surface.blit(stretched, new.to_pixels(old.to_table(part.topleft)))
