"""Draws the signs on a board of cubes. They keep to the corners and sides, which models leave free."""

from functools import lru_cache

import pygame

from game.draw import palette, shapes, svg, text
from game.draw.art.cubes import WALL
from game.draw.viewport import Viewport
from game.table.cubes import CUBE, Cubes, Square, centre_of, column_name, side_between
from game.table.measure import Point, point_between

_MIN_SQUARE = 24  # a square narrower than this, in interface units, has no room for signs
_COVER = (222, 203, 160)


def draw_signs(surface: pygame.Surface, view: Viewport, cubes: Cubes) -> None:
    """Draw the level of each block and wall, and a shield on each cube of cover."""
    surface.fblits(_signs(view, cubes))


def sign_rects(view: Viewport, cubes: Cubes) -> list[pygame.Rect]:
    """Return the pixels that each sign takes up."""
    return [rect for _, rect in _signs(view, cubes)]


@lru_cache(maxsize=2)
def _signs(view: Viewport, cubes: Cubes) -> list[tuple[pygame.Surface, pygame.Rect]]:
    if CUBE * view.ppi < _MIN_SQUARE * view.scale:
        return []
    size = round(min(max(0.6 * view.ppi, 11 * view.scale), 20 * view.scale))
    signs = [
        (_level_plate(level, size, palette.WHITE), _corner(view, square, size, -1, -1))
        for square, level in cubes.levels.items()
        if level
    ]
    signs += [(_shield(size), _corner(view, square, size, -1, 1)) for square in cubes.cover]
    for side, top in cubes.walls.items():
        if top > min(cubes.levels[square] for square in side):
            middle = view.to_pixels(point_between(*side_between(*side), 0.5))
            signs.append((_level_plate(top, size, palette.mix(WALL, palette.WHITE, 0.55), WALL), middle))
    return [(image, image.get_rect(center=centre)) for image, centre in signs]


def edge_names(view: Viewport, cubes: Cubes, gap: float) -> list[tuple[str, Point]]:
    """Return the columns' letters (above and below) and the rows' numbers (at left), with their pixels."""
    (left, top), (_, bottom) = view.to_pixels((0, 0)), view.to_pixels((0, cubes.rows * CUBE))
    every = 1 + int(1.5 * gap / (CUBE * view.ppi))
    letters = [
        (column_name(column), (view.to_pixels(centre_of((column, 0)))[0], y))
        for column in range(0, cubes.columns, every)
        for y in (top - gap, bottom + gap)
    ]
    return letters + [
        (str(row + 1), (left - gap, view.to_pixels(centre_of((0, row)))[1]))
        for row in range(0, cubes.rows, every)
    ]


def _corner(view: Viewport, square: Square, size: float, across: int, down: int) -> Point:
    (x, y), reach = view.to_pixels(centre_of(square)), (CUBE / 2 - 0.1) * view.ppi - size / 2
    return x + across * reach, y + down * reach


@lru_cache(maxsize=64)
def _level_plate(
    level: int, size: int, colour: palette.Colour, rim: palette.Colour | None = None
) -> pygame.Surface:
    numeral = text.render(str(level), round(size * 0.82), colour, True)
    plate = pygame.Surface((max(size, numeral.width + 2), size), pygame.SRCALPHA)
    shapes.box(plate, plate.get_rect(), palette.INK, rim, size // 4)
    plate.blit(numeral, numeral.get_rect(center=plate.get_rect().center))
    return plate


@lru_cache(maxsize=8)
def _shield(size: int) -> pygame.Surface:
    outline = "M0,-9L8,-6V0Q8,6 0,10Q-8,6 -8,0V-6Z"
    body = svg.element(
        "path", d=outline, fill=palette.css(_COVER), stroke=palette.css(palette.INK), stroke_width=2
    )
    half = svg.element("path", d="M0,-9L8,-6V0Q8,6 0,10Z", fill=palette.css(palette.INK), fill_opacity=0.3)
    return svg.icon(body + half, size, 21)
