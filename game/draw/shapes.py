"""Draws small smooth shapes, measured in pixels."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from game.draw import palette, svg, text
from game.draw.palette import Colour, css
from game.engine.events import LIT, PASSED, STRUCK
from game.table.measure import Point, distance

_TALL = 8  # pixels
_SHADOW_BAND = 3  # pixels. The bands overlap, so that no gaps show at the corners
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}


def fill_rect(surface: pygame.Surface, colour: pygame.typing.ColorLike, rect: pygame.typing.RectLike) -> None:
    """Fill a rect, as `Surface.fill` does. That is several times slower for a tall one of an odd width."""
    area = surface.get_clip().clip(rect)
    if area.h < _TALL or surface.get_bytesize() != 4:
        surface.fill(colour, area)
    else:
        pixel = surface.map_rgb(colour) % 2**32  # it may come as a negative number
        pygame.surfarray.pixels2d(surface)[area.left : area.right, area.top : area.bottom] = pixel


def box(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour,
    border: Colour | None,
    radius: int,
    line: int = 1,
) -> None:
    """Draw a rounded box of any size, from four cached corners and plain fills."""
    r, border = max(min(radius, rect.w // 2, rect.h // 2), 0), border or fill
    line = min(line, r)
    across, down = rect.w - 2 * r, rect.h - 2 * r
    for colour, part in (
        (fill, (rect.left + r, rect.top, across, r)),
        (fill, (rect.left, rect.top + r, rect.w, down)),
        (fill, (rect.left + r, rect.bottom - r, across, r)),
        (border, (rect.left + r, rect.top, across, line)),
        (border, (rect.left + r, rect.bottom - line, across, line)),
        (border, (rect.left, rect.top + r, line, down)),
        (border, (rect.right - line, rect.top + r, line, down)),
    ):
        fill_rect(surface, colour, part)
    if r:
        corners = _disc(r, fill, border, line)
        for x, left in ((0, rect.left), (r, rect.right - r)):
            for y, top in ((0, rect.top), (r, rect.bottom - r)):
                surface.blit(corners, (left, top), (x, y, r, r))


def shadow(surface: pygame.Surface, rect: pygame.Rect, spread: int) -> None:
    """Draw a soft shadow round a rounded box, on a surface that is still transparent there."""
    for reach in range(spread, 0, -1):
        alpha = round(70 * (1 - reach / (spread + 1)) ** 2)
        band = 0 if reach == 1 else _SHADOW_BAND  # only the innermost lies under the box itself
        pygame.draw.rect(surface, (0, 0, 0, alpha), rect.inflate(2 * reach, 2 * reach), band, spread + reach)


def outside(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """Return rects that cover the part of one rect which lies outside another."""
    if not (inner := inner.clip(outer)):
        return [outer]
    edges = (
        pygame.Rect(outer.x, outer.y, outer.w, inner.top - outer.top),
        pygame.Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.x, inner.y, inner.left - outer.left, inner.h),
        pygame.Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    )
    return [edge for edge in edges if edge]


def polyline(
    surface: pygame.Surface, points: Sequence[Point], colour: Colour, width: float, dash: float = 0
) -> None:
    """Draw a line through some points. `dash` is the length of a dash, or 0 for a solid line."""
    thickness, view = max(round(width), 1), surface.get_clip().inflate(40, 40)
    if thickness == 1 and not dash and len(points) > 2:  # with only two, aalines varies from run to run
        pygame.draw.aalines(surface, colour, False, points)
        return
    so_far = 0.0
    for a, b in pairwise(points):
        size = distance(a, b)
        if size and view.clipline(a, b):
            for start, end in _dashes(a, b, size, dash, so_far) if dash else ((a, b),):
                pygame.draw.aaline(surface, colour, start, end, thickness)
        so_far += size


def _dashes(a: Point, b: Point, size: float, dash: float, so_far: float) -> Iterator[tuple[Point, Point]]:
    """Yield the dashes of one stretch of a line, which has already run for some length."""
    (x, y), across, down = a, (b[0] - a[0]) / size, (b[1] - a[1]) / size
    start = -(so_far % (2 * dash))
    while start < size:
        first, last = max(start, 0), min(start + dash, size)
        if first < last:
            yield (x + across * first, y + down * first), (x + across * last, y + down * last)
        start += 2 * dash


def ring(
    surface: pygame.Surface, centre: Point, radius: float, colour: Colour, width: float, dash: float = 0
) -> None:
    """Draw a circle's outline. `dash` is the length of a dash, or 0 for a solid line."""
    (x, y), thickness, view = centre, max(round(width), 1), surface.get_clip().inflate(40, 40)
    if not view.inflate(2 * radius, 2 * radius).collidepoint(centre):
        return
    if not dash:
        pygame.draw.aacircle(surface, colour, centre, max(radius + width / 2, 1), thickness)
        return
    for x1, y1, x2, y2 in _unit_dashes(max(round(math.pi * radius / dash), 4)):
        start = x + radius * x1, y + radius * y1
        if view.collidepoint(start):
            pygame.draw.aaline(surface, colour, start, (x + radius * x2, y + radius * y2), thickness)


@lru_cache(maxsize=128)
def _unit_dashes(count: int) -> list[tuple[float, float, float, float]]:
    """Return the two ends of each of some dashes round a circle of radius 1."""
    angles = ((math.tau * i / count, math.tau * (i + 0.5) / count) for i in range(count))
    return [(math.cos(start), math.sin(start), math.cos(end), math.sin(end)) for start, end in angles]


@lru_cache(maxsize=256)
def die(face: int, size: int, success: int, sides: int = 6) -> pygame.Surface:
    """Return the picture of a die.

    It is dark if it failed, light if it passed, gold with a bold rim if it is lit, and crossed through if it
    is struck.
    """
    body, pip = {PASSED: (palette.TEXT, palette.INK), LIT: (palette.WARN, palette.INK)}.get(
        success, (palette.HOVER, palette.DIM)
    )
    style = {"fill": css(body), "stroke": css(palette.BAD if success == LIT else body), "stroke_width": "2"}
    if sides == 6:
        parts = [svg.element("rect", x=-9, y=-9, width=18, height=18, rx=4, **style)]
        parts += [svg.circle((x * 4.8, y * 4.8), 2, css(pip)) for x, y in _PIPS.get(face, [])]
    else:
        parts = [svg.element("polygon", points="0,-9 8.2,-4.5 8.2,4.5 0,9 -8.2,4.5 -8.2,-4.5", **style)]
    if success == STRUCK:
        parts.append(svg.element("path", d="M-9,9L9,-9", stroke=css(palette.BAD), stroke_width=2.4))
    picture = svg.icon("".join(parts), size, 20)
    if sides != 6 and face:
        numeral = text.render(str(face), round(size * 0.68), pip, True)
        picture.blit(numeral, numeral.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=512)
def _disc(radius: int, fill: Colour, border: Colour, line: int) -> pygame.Surface:
    body = svg.circle((0, 0), radius, css(border)) + svg.circle((0, 0), radius - line, css(fill))
    return svg.rasterise(body, (2 * radius, 2 * radius), (radius, radius))
