"""Draws mission markers. Each kind of marker has a different shape, and so does each side."""

from collections.abc import Collection, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
import shapely

from game.draw import palette, shapes, svg, text
from game.draw.collage import Cutout
from game.draw.viewport import Viewport
from game.engine.scene import Marker, MarkerIcon, Token
from game.table.cubes import CUBE, centre_of, cubes_of
from game.table.measure import Point, distance
from game.table.terrain import Table

_SIZES = {MarkerIcon.FLAG: 30, MarkerIcon.SECRET: 25, MarkerIcon.PRIZE: 25, MarkerIcon.CLUE: 15}
_USUAL_ZOOM = 24  # interface units to an inch, at which markers have those sizes
_LEAST_SHARE, _MOST_SHARE = 0.8, 1.2
_SHARE_BESIDE_A_MODEL, _SHARE_OVER_A_MODEL = 0.8, 0.62
_STEP_ASIDE = 0.58  # of a marker's size, across and down, by which it moves off a model
_CORNERS = (-1, -1), (-1, 1), (1, 1), (1, -1)  # a model's own badges are mostly on its right
_CUBE_SHARE = 0.27  # of a cube's width, for the marker in its corner
_DIAMOND, _TRIANGLE = "0,-11.5 11.5,0 0,11.5 -11.5,0", "0,-12 12,9 -12,9"
_HEXAGON = "-6,-10.5 6,-10.5 12,0 6,10.5 -6,10.5 -12,0"
_HELD_TINT, _CONTESTED_TINT = 40, 26  # opacities
_DASH, _DASH_IN_INCHES = 5, 0.25  # a dash is the longer of these. The first is in interface units


class PlacedMarker(NamedTuple):
    """A marker with its centre and size in pixels, once it has made way for any model."""

    marker: Marker
    centre: Point
    size: int

    @property
    def square(self) -> pygame.Rect:
        return pygame.Rect(0, 0, self.size, self.size).move_to(center=self.centre)


def draw_claimed_ground(surface: pygame.Surface, view: Viewport, marker: Marker) -> None:
    """Tint the ground from which a marker is claimed, for the side that would hold it.

    The rim is solid for a side that holds it already, and dashed otherwise. A contested one has both colours.
    """
    if not (rims := _rims(view, marker)):
        return
    side, dash = marker.expected_side, max(_DASH * view.scale, _DASH_IN_INCHES * view.ppi)
    colour = palette.TEXT if side is None else view.sides[side]
    if marker.is_contested:
        _tint(surface, rims, colour, _CONTESTED_TINT)
    elif side is not None:
        _tint(surface, rims, colour, _HELD_TINT)
    if marker.is_contested:
        lines = [(view.sides[0], 3, 0.0), (view.sides[1], 3, 2 * dash)]
    elif side is None:
        lines = [(palette.DIM, 2, dash)]
    else:
        lines = [(colour, 2, 0 if side == marker.side else dash)]
    for ink, width, length in lines:
        if marker.ground is None:
            shapes.ring(
                surface, view.to_pixels(marker.at), marker.radius * view.ppi, ink, width * view.scale, length
            )
        else:
            for rim in rims:
                shapes.polyline(surface, rim.tolist(), ink, width * view.scale, length)


def draw_markers(
    surface: pygame.Surface,
    view: Viewport,
    table: Table,
    markers: Iterable[Marker],
    tokens: Collection[Token] = (),
) -> None:
    """Draw some markers. They go over the models, so one that is on any of the `tokens` makes way for it."""
    for placed in place_markers(view, table, markers, tokens):
        _draw_emblem(surface, view, *placed)


def draw_marker(surface: pygame.Surface, view: Viewport, marker: Marker) -> None:
    """Draw a marker with its ground, on a table that has no models."""
    draw_claimed_ground(surface, view, marker)
    _draw_emblem(surface, view, marker, view.to_pixels(marker.at), _size_of(view, marker))


def place_markers(
    view: Viewport, table: Table, markers: Iterable[Marker], tokens: Collection[Token]
) -> tuple[PlacedMarker, ...]:
    """Return where some markers are drawn among some models."""
    placed = []
    for marker in markers:
        centre, size = _usual_place(view, table, marker)
        if not table.is_cubes:
            centre, size = _making_way(view, marker, size, tokens)
        placed.append(PlacedMarker(marker, centre, size))
    return tuple(placed)


@lru_cache(maxsize=32)
def marker_cutout(view: Viewport, placed: PlacedMarker) -> Cutout:
    """Return a marker's cutout. It is the same one while the marker stays put, which saves repainting it."""
    marker, centre, size = placed
    area = pygame.Rect(centre, (0, 0)).inflate(2 * size, 2 * size)
    return Cutout(area, partial(_draw_emblem, view=view, marker=marker, centre=centre, size=size))


def _usual_place(view: Viewport, table: Table, marker: Marker) -> tuple[Point, int]:
    """Return a marker's centre and size, in pixels. In a cube it keeps to a corner, clear of the models."""
    if table.is_cubes and (square := cubes_of(table).square_at(marker.at)):
        size = round(min(max(_CUBE_SHARE * CUBE * view.ppi, 14 * view.scale), 26 * view.scale))
        (x, y), reach = view.to_pixels(centre_of(square)), (CUBE / 2 - 0.08) * view.ppi - size / 2
        return (x + reach, y - reach), size
    return view.to_pixels(marker.at), _size_of(view, marker)


@lru_cache(maxsize=128)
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
    return svg.icon(body, size, 26)


@lru_cache(maxsize=32)
def _contested_badge(size: int, sides: palette.SideColours) -> pygame.Surface:
    """Return the picture of a contested marker: a square, split between the sides."""
    halves = "M-9,-9H9L-9,9Z", "M9,9H-9L9,-9Z"
    body = "".join(svg.element("path", d=d, fill=palette.css(sides[side])) for side, d in enumerate(halves))
    rim = palette.css(palette.WHITE)
    body += svg.element("rect", x=-9, y=-9, width=18, height=18, fill="none", stroke=rim, stroke_width=1.4)
    return svg.icon(body, size, 26)


@lru_cache(maxsize=32)
def _halo(size: int) -> pygame.Surface:
    """Return a soft dark disc, which sets a marker off from models of its own colour."""
    discs = "".join(
        svg.circle((0, 0), radius, palette.css(palette.INK), fill_opacity=0.3) for radius in (13, 14.5, 16)
    )
    side = round(1.3 * size)
    return svg.rasterise(discs, (side, side), (side / 2, side / 2), size / 26)


def _making_way(view: Viewport, marker: Marker, size: int, tokens: Collection[Token]) -> tuple[Point, int]:
    """Return a marker's centre and size. It shrinks beside a model, and moves to the rim of one under it."""
    (x, y), margin = view.to_pixels(marker.at), size / view.ppi / 4
    near = [
        (token.at, token.reach)
        for token in tokens
        if token.at and distance(token.at, marker.at) < token.reach + margin
    ]
    if not near:
        return (x, y), size
    if all(distance(at, marker.at) >= reach for at, reach in near):
        return (x, y), round(size * _SHARE_BESIDE_A_MODEL)
    corners = [(x + across * _STEP_ASIDE * size, y + down * _STEP_ASIDE * size) for across, down in _CORNERS]
    clearest = max(
        corners, key=lambda corner: round(min(distance(corner, view.to_pixels(at)) for at, _ in near))
    )
    return clearest, round(size * _SHARE_OVER_A_MODEL)


def _size_of(view: Viewport, marker: Marker) -> int:
    share = min(max(view.ppi / view.scale / _USUAL_ZOOM, _LEAST_SHARE), _MOST_SHARE)
    return round(_SIZES[marker.icon] * view.scale * share)


def _draw_emblem(surface: pygame.Surface, view: Viewport, marker: Marker, centre: Point, size: int) -> None:
    """Draw a marker for the side that would hold it, with a small one for a side that would lose it."""
    side, (x, y) = marker.expected_side, centre
    image = (
        _contested_badge(size, view.sides)
        if marker.is_contested
        else badge(marker.icon, side, size, view.sides)
    )
    halo = _halo(size)
    surface.blit(halo, halo.get_rect(center=centre))
    surface.blit(image, image.get_rect(center=centre))
    if marker.side is not None and marker.side != side:
        image = badge(marker.icon, marker.side, round(0.55 * size), view.sides)
        surface.blit(image, image.get_rect(center=(x + 0.42 * size, y - 0.36 * size)))
    colour = palette.TEXT if side is None else view.sides[side]
    is_dark = side is None and not marker.is_contested
    sign, ink, share = {
        MarkerIcon.FLAG: (marker.label, colour if is_dark else palette.INK, 0.43),
        MarkerIcon.SECRET: (f"{marker.label}?", palette.GOOD, 0.42),
        MarkerIcon.PRIZE: (marker.label, palette.INK, 0.42),
        MarkerIcon.CLUE: ("i", colour, 0.55),
    }[marker.icon]
    image = text.render(sign, round(share * size), ink, True)
    drop = 0.07 * size if side == 1 else 0  # a triangle is widest at the bottom
    surface.blit(image, image.get_rect(center=(x, y + drop)))


def _rims(view: Viewport, marker: Marker) -> list[np.ndarray]:
    """Return the outlines of a marker's ground in pixels, but for those that are out of view."""
    seen = pygame.FRect(view.corner, (view.size[0] / view.ppi, view.size[1] / view.ppi))
    return [(outline - view.corner) * view.ppi for outline, box in _outlines(marker) if box.colliderect(seen)]


@lru_cache(maxsize=64)
def _outlines(marker: Marker) -> list[tuple[np.ndarray, pygame.FRect]]:
    """Return the outlines of a marker's ground in inches, each with the box round it."""
    ground = marker.ground or shapely.Point(marker.at).buffer(marker.radius)
    parts = (part for part in shapely.get_parts(ground) if isinstance(part, shapely.Polygon) and part.area)
    outlines = (shapely.get_coordinates(part.exterior) for part in parts)
    return [(each, pygame.FRect(*each.min(axis=0), *np.ptp(each, axis=0))) for each in outlines]


def _tint(surface: pygame.Surface, rims: list[np.ndarray], colour: palette.Colour, opacity: int) -> None:
    corners = np.concatenate(rims)
    low, high = corners.min(axis=0), corners.max(axis=0)
    area = pygame.Rect(low.tolist(), (high - low + 2).tolist()).clip(surface.get_clip())
    layer = pygame.Surface(area.size, pygame.SRCALPHA)
    for rim in rims:
        pygame.draw.polygon(layer, (*colour, opacity), np.rint(rim - area.topleft).tolist())
    surface.blit(layer, area)
