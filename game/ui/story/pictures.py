"""The small pictures and washes of colour that the story's screens and cards share."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from game.draw import palette, svg
from game.draw.markers import badge
from game.draw.palette import Colour
from game.draw.tokens import model_picture
from game.engine.scene import MarkerIcon
from game.table.measure import Point
from game.ui.widgets import Ui

_WASH_STEPS = 64


def draw_model(ui: Ui, art: str, side: int | None, centre: Point, size: float) -> None:
    """Draw a model's picture. Without any art, draw its side's shape."""
    if art:
        ui.image(model_picture(art, ui.side_colour(side), size * ui.scale), centre)
    else:
        draw_marker_icon(ui, MarkerIcon.FLAG, side, centre, 0.75 * size)


def draw_marker_icon(ui: Ui, icon: MarkerIcon | None, side: int | None, centre: Point, size: float) -> None:
    """Draw a marker as it looks on the table, or for None, a gunsight."""
    pixels = round(size * ui.scale)
    ui.image(_gunsight(pixels) if icon is None else badge(icon, side, pixels, ui.sides), centre)


def draw_glow(ui: Ui, rect: FRect, colour: Colour, source: Point, strength: float) -> None:
    """Light a rect with a colour, from a source that is given as shares of its width and height."""
    area = ui.pixels(rect)
    ui.surface.blit(_glow(area.size, colour, source, strength), area)


@lru_cache(maxsize=6)
def _glow(size: tuple[int, int], colour: Colour, source: Point, strength: float) -> pygame.Surface:
    across, down = np.meshgrid(*[np.linspace(0, 1, _WASH_STEPS)] * 2, indexing="ij")
    reach = [max(share, 1 - share) for share in source]
    far = np.hypot((across - source[0]) / reach[0], (down - source[1]) / reach[1])
    small = pygame.Surface((_WASH_STEPS, _WASH_STEPS), pygame.SRCALPHA)
    small.fill(colour)
    pygame.surfarray.pixels_alpha(small)[:] = 255 * strength * np.clip(1 - far, 0, 1) ** 1.5
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=4)
def _gunsight(size: int) -> pygame.Surface:
    red = palette.css(palette.BAD)
    body = svg.circle((0, 0), 7.5, stroke=red, stroke_width=1.8) + svg.circle((0, 0), 1.8, red)
    body += svg.element("path", d="M-12,0H-4.5M12,0H4.5M0,-12V-4.5M0,12V4.5", stroke=red, stroke_width=1.8)
    return svg.icon(body, size, 26)
