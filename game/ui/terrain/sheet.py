"""A picture of the terrain at one zoom, which is brought up to date a patch at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.draw.ground import art_picture
from game.draw.shapes import outside
from game.draw.viewport import Viewport
from game.table.terrain import Table
from game.ui.terrain.art_index import Box, index_of

_PATCH = 224  # the side in pixels of as much as can be drawn in one frame
_RIM = 3  # pixels of a sheet by which the part that is stretched may overhang a view
_BLEED = 2  # pixels by which a smoothed edge may spread


class TerrainArt(NamedTuple):
    """What a sheet shows: a table, and the SVG of its terrain as that stands."""

    table: Table
    art: str


class Sheet:
    """A picture of a part of the table. `patches` lists the parts of it that are still to be drawn."""

    def __init__(self, view: Viewport, scenery: TerrainArt, picture: pygame.Surface | None = None) -> None:
        """Take a finished picture, or else start with all of it to draw."""
        self.view, self.scenery = view, scenery
        self.picture = picture or pygame.Surface(view.size)
        self.patches = [] if picture else list(_cut_up(view.rect))

    def show(self, scenery: TerrainArt) -> None:
        """Note which patches must be drawn again, for the terrain to look like other scenery."""
        if scenery.art != self.scenery.art:
            boxes = index_of(scenery.art).differences(index_of(self.scenery.art))
            changed = [rect for box in boxes if (rect := self._rect_of(box))]
            self.patches = [patch for rect in _merged(changed + self.patches) for patch in _cut_up(rect)]
        self.scenery = scenery

    def draw_patch(self) -> None:
        self._draw(self.patches.pop(0))

    def finish(self) -> None:
        """Draw all that is still to be drawn."""
        if self.patches:
            self._draw(self.patches[0].unionall(self.patches))
            self.patches = []

    def area_in(self, view: Viewport) -> Rect:
        """Return the pixels of another view that the picture covers."""
        ratio = view.ppi / self.view.ppi
        return Rect(view.to_pixels(self.view.corner), [side * ratio for side in self.view.size])

    def draw_onto(self, surface: pygame.Surface, view: Viewport, is_smooth: bool = False) -> None:
        """Draw the picture where its ground lies in another view. Stretching it smoothly is slower."""
        own = self.view
        if view.ppi == own.ppi:
            x, y = view.to_pixels(own.corner)
            surface.blit(self.picture, (round(x), round(y)))
            return
        (left, top), (right, bottom) = (own.to_pixels(view.to_table(pixel)) for pixel in ((0, 0), view.size))
        part = Rect(left, top, right - left + 2, bottom - top + 2).clip(own.rect)
        if part and is_smooth:
            area = self._place_of(part, view)
            surface.blit(pygame.transform.smoothscale(self.picture.subsurface(part), area.size), area)
        elif part:
            # Only the rim overhangs the surface. The rest is stretched straight onto it, which saves a copy.
            middle = part.inflate(-2 * _RIM, -2 * _RIM)
            pieces = [middle, *outside(middle, part)] if min(middle.size) > 0 else [part]
            for piece in pieces:
                _stretch(self.picture.subsurface(piece), surface, self._place_of(piece, view))

    def _place_of(self, part: Rect, view: Viewport) -> Rect:
        """Return the pixels of another view that a part of the picture covers."""
        (x1, y1), (x2, y2) = (
            view.to_pixels(self.view.to_table(pixel)) for pixel in (part.topleft, part.bottomright)
        )
        return Rect(round(x1), round(y1), round(x2) - round(x1), round(y2) - round(y1))

    def _draw(self, patch: Rect) -> None:
        view, padded = self.view, patch.inflate(2 * _BLEED, 2 * _BLEED)
        corner = view.to_table(padded.topleft)
        art = index_of(self.scenery.art).within((*corner, *view.to_table(padded.bottomright)))
        drawn = art_picture(self.scenery.table, art, Viewport(padded.size, corner, view.ppi))
        self.picture.blit(drawn, patch, Rect((_BLEED, _BLEED), patch.size))

    def _rect_of(self, box: Box) -> Rect:
        corners = np.clip([self.view.to_pixels(box[:2]), self.view.to_pixels(box[2:])], 0, self.view.size)
        (left, top), (right, bottom) = corners.tolist()
        rect = Rect(left, top, right - left, bottom - top)
        return rect.inflate(2 * _BLEED, 2 * _BLEED).clip(self.view.rect)


def _stretch(picture: pygame.Surface, surface: pygame.Surface, area: Rect) -> None:
    if area and surface.get_clip().contains(area) and surface.get_masks() == picture.get_masks():
        pygame.transform.scale(picture, area.size, surface.subsurface(area))
    else:
        surface.blit(pygame.transform.scale(picture, area.size), area)


def _merged(rects: list[Rect]) -> list[Rect]:
    """Return rects that hold some others, with all that overlap joined into one."""
    merged: list[Rect] = []
    for rect in rects:
        joined = rect
        while (index := joined.collidelist(merged)) >= 0:
            joined = joined.union(merged.pop(index))
        merged.append(joined)
    return merged


def _cut_up(rect: Rect) -> Iterator[Rect]:
    for top in range(rect.top, rect.bottom, _PATCH):
        for left in range(rect.left, rect.right, _PATCH):
            yield Rect(left, top, _PATCH, _PATCH).clip(rect)
