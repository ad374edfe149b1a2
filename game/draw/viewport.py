"""Converts between inches on the table and pixels on a surface."""

from dataclasses import dataclass

import pygame

from game.draw import palette
from game.table.measure import Point


@dataclass(frozen=True)
class Viewport:
    """A viewport says which part of the table a surface shows, and how large.

    Every drawing function takes one.
    """

    size: tuple[int, int]  # the surface's width and height, in pixels
    corner: Point  # the point of the table at the surface's top left
    ppi: float  # pixels per inch of table
    scale: float = 1.0  # pixels per interface unit, in which text sizes and line widths are given
    sides: palette.SideColours = palette.SIDES

    @staticmethod
    def fitting(
        width: float, height: float, size: tuple[int, int], margin: float = 0, scale: float = 1
    ) -> "Viewport":
        """Return the viewport that shows a whole table as large as fits, in the middle of a surface."""
        ppi = max(min((size[0] - 2 * margin) / width, (size[1] - 2 * margin) / height), 0.1)
        return Viewport(size, ((width - size[0] / ppi) / 2, (height - size[1] / ppi) / 2), ppi, scale)

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect((0, 0), self.size)

    def part(self, area: pygame.Rect) -> "Viewport":
        """Return the viewport for a subsurface."""
        return Viewport(area.size, self.to_table(area.topleft), self.ppi, self.scale, self.sides)

    def to_pixels(self, point: Point) -> Point:
        return (point[0] - self.corner[0]) * self.ppi, (point[1] - self.corner[1]) * self.ppi

    def to_table(self, pixel: Point) -> Point:
        return self.corner[0] + pixel[0] / self.ppi, self.corner[1] + pixel[1] / self.ppi
