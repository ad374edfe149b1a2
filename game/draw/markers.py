"""Draws mission markers. Each kind of marker has a different shape, and so does each side."""

from functools import lru_cache

import pygame
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import palette, shapes, svg, text
from game.draw.viewport import Viewport
from game.engine.scene import Marker, MarkerIcon

_SIZES = {MarkerIcon.FLAG: 26, MarkerIcon.SECRET: 25, MarkerIcon.PRIZE: 25, MarkerIcon.CLUE: 15}
_DIAMOND, _TRIANGLE = "0,-11 11,0 0,11 -11,0", "0,-12 11.5,8 -11.5,8"
_HEXAGON = "-6,-10.5 6,-10.5 12,0 6,10.5 -6,10.5 -12,0"


def draw_marker(surface: pygame.Surface, view: Viewport, marker: Marker, floor: Shape | None = None) -> None:
    """Draw a marker with its ring and its caption.

    Indoors, the ring keeps to `floor`, its section's floor.
    """
    colour = palette.TEXT if marker.side is None else view.sides[marker.side]
    centre = view.to_pixels(marker.at)
    style = palette.mix(colour, palette.PANEL, 0.3), view.scale, 4 * view.scale
    if marker.radius and floor is None:
        shapes.ring(surface, centre, marker.radius * view.ppi, *style)
    elif marker.radius and floor is not None:
        for arc in shapely.get_parts(shapely.Point(marker.at).buffer(marker.radius).boundary & floor):
            shapes.polyline(surface, [view.to_pixels((x, y)) for x, y in arc.coords], *style)
    image = badge(marker.icon, marker.side, round(_SIZES[marker.icon] * view.scale), view.sides)
    surface.blit(image, image.get_rect(center=centre))
    sign, ink = {
        MarkerIcon.FLAG: (marker.label, colour if marker.side is None else palette.INK),
        MarkerIcon.SECRET: (f"{marker.label}?", palette.GOOD),
        MarkerIcon.PRIZE: (marker.label, palette.INK),
        MarkerIcon.CLUE: ("i", colour),
    }[marker.icon]
    image = text.render(sign, round((8 if marker.icon is MarkerIcon.CLUE else 10) * view.scale), ink, True)
    surface.blit(image, image.get_rect(center=centre))

    if not marker.caption:
        return
    for shade, drop in ((palette.INK, 1), (palette.TEXT, 0)):
        image = text.render(marker.caption, round(10 * view.scale), shade, True)
        surface.blit(image, image.get_rect(midtop=(centre[0] + drop, centre[1] + 13 * view.scale + drop)))


@lru_cache(maxsize=64)
def badge(emblem: MarkerIcon, side: int | None, size: int, sides: palette.SideColours) -> pygame.Surface:
    """Return the picture of a marker.

    The first side's is always a circle. Otherwise a secret or a prize is a hexagon, and anything else is a
    diamond while it is neutral and a triangle when the second side holds it.
    """
    side_colour = palette.INK if side is None else sides[side]
    fill, rim = {
        MarkerIcon.FLAG: (side_colour, palette.WHITE),
        MarkerIcon.SECRET: (palette.INK, palette.GOOD),
        MarkerIcon.PRIZE: (palette.GOOD, palette.WHITE),
        MarkerIcon.CLUE: (palette.INK, palette.TEXT if side is None else side_colour),
    }[emblem]
    style: dict[str, str | float] = {
        "stroke": palette.css(rim),
        "stroke_width": 40 / _SIZES[emblem],
        "stroke_linejoin": "round",
    }
    if emblem in (MarkerIcon.SECRET, MarkerIcon.PRIZE):
        corners = _HEXAGON
    else:
        corners = _DIAMOND if side is None else _TRIANGLE
    body = (
        svg.circle((0, 0), 9.5, palette.css(fill), **style)
        if side == 0
        else svg.element("polygon", points=corners, fill=palette.css(fill), **style)
    )
    return svg.rasterise(body, (size, size), (size / 2, size / 2), size / 26)
