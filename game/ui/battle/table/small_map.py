"""The small map of the whole table, which shows where the camera is and moves it."""

from collections.abc import Iterable
from functools import lru_cache, partial

import pygame
from pygame import FRect

from game.draw import palette, svg
from game.draw.palette import Colour, css
from game.draw.viewport import Viewport
from game.engine.scene import Marker, Token
from game.table.measure import Point
from game.ui.camera import Camera
from game.ui.drag_area import DragArea
from game.ui.terrain.backdrop import Backdrop
from game.ui.widgets import Ui

SMALL_MAP = "map"  # the id of its panel and of its widget

_PAD = 6  # interface units round the picture
_SHAPES = {  # each side's is the shape of its bases
    0: "M-3.6,0a3.6,3.6 0 1 0 7.2,0a3.6,3.6 0 1 0 -7.2,0z",
    1: "M0,-4.8L4.6,3.4H-4.6z",
    None: "M0,-5.2L5.2,0L0,5.2L-5.2,0z",
}
_PIP_SIZE = 9  # interface units
_TIP = "Click or drag to look there. 0 shows the whole table, and F goes back to {}."


def draw_small_map(
    ui: Ui,
    room: FRect,
    camera: Camera,
    backdrop: Backdrop,
    tokens: Iterable[Token],
    markers: Iterable[Marker],
    focus_name: str = "the action",
) -> None:
    """Draw the terrain, the markers, the models and the outline of the camera's view, in a room's corner.

    `focus_name` is what its tip says that F frames.
    """
    table = camera.table
    units = min((room.w - 2 * _PAD) / table.width, (room.h - 2 * _PAD) / table.height)
    rect = FRect(0, 0, table.width * units + 2 * _PAD, table.height * units + 2 * _PAD)
    rect.bottomleft = room.bottomleft
    area = ui.pixels(rect.inflate(-2 * _PAD, -2 * _PAD))
    view = Viewport.fitting(table.width, table.height, area.size)

    def look(position: Point) -> None:
        camera.look_at(view.to_table((position[0] * ui.scale - area.x, position[1] * ui.scale - area.y)))

    drag_area = DragArea(look)
    draw = partial(_draw_ground, ui, rect, backdrop, drag_area, _TIP.format(focus_name))
    ui.floating_panel(SMALL_MAP, rect, backdrop.terrain_version, draw)
    shown, seen, size = (tuple(tokens), tuple(markers)), camera.view, round(_PIP_SIZE * ui.scale)

    def draw_over_ground(surface: pygame.Surface) -> None:
        _draw_pips(surface, ui, view, area, *shown)
        (x1, y1), (x2, y2) = (view.to_pixels(seen.to_table(corner)) for corner in ((0, 0), seen.size))
        if outline := pygame.Rect(area.x + x1, area.y + y1, x2 - x1 + 1, y2 - y1 + 1).clip(area):
            pygame.draw.rect(surface, palette.TEXT, outline, max(round(1.5 * ui.scale), 1))

    ui.painter.lay_drawing(SMALL_MAP, area.inflate(2 * size, 2 * size), (shown, seen, view), draw_over_ground)


def _draw_pips(
    surface: pygame.Surface,
    ui: Ui,
    view: Viewport,
    area: pygame.Rect,
    tokens: Iterable[Token],
    markers: Iterable[Marker],
) -> None:
    size, pips = round(_PIP_SIZE * ui.scale), []
    for marker in markers:
        colour = ui.side_colour(marker.side)
        pips.append((_pip(None, colour, palette.INK, size), marker.at))
    placed = [(token, token.at) for token in tokens if token.at]
    plain = [_pip(side, colour, palette.INK, size) for side, colour in enumerate(ui.sides)]
    pips += [(plain[token.side], at) for token, at in placed]
    pips += [
        (_pip(token.side, ui.sides[token.side], palette.WHITE, size), at)
        for token, at in placed
        if token.active
    ]
    left, top = area.x - view.corner[0] * view.ppi - size / 2, area.y - view.corner[1] * view.ppi - size / 2
    surface.fblits([(pip, (left + x * view.ppi, top + y * view.ppi)) for pip, (x, y) in pips])


def _draw_ground(ui: Ui, rect: FRect, backdrop: Backdrop, drag_area: DragArea, tip: str) -> None:
    ui.box(rect, radius=9)
    area = ui.pixels(inside := rect.inflate(-2 * _PAD, -2 * _PAD))
    ui.surface.blit(backdrop.overview(area.size), area)
    ui.add(SMALL_MAP, inside, tip=tip, subject=drag_area)


@lru_cache(maxsize=32)
def _pip(side: int | None, colour: Colour, rim: Colour, size: int) -> pygame.Surface:
    """Return the dot for one side's model, or with no side, for a marker."""
    body = svg.element("path", d=_SHAPES[side], fill=css(colour), stroke=css(rim), stroke_width=1)
    return svg.icon(body, size, 11.5)
