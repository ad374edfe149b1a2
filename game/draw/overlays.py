"""Draws the marks that the rules ask to have shown, and the flashes of shots and blasts."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import pygame
import shapely

from game.draw import palette, shapes
from game.draw.viewport import Viewport
from game.engine.marks import HeatMap, Mark, Ring, Stroke, Tone, Zone
from game.table.measure import Point, arrowhead

HANDLE_REACH = 9  # interface units from its centre within which a handle of the usual size lies
_OUTLINE_REACH = 8  # interface units beyond a shape within which its outline lies


def draw_marks(surface: pygame.Surface, view: Viewport, marks: Iterable[Mark], side: int) -> None:
    """Draw all the marks but the labels, which `draw.labels` puts over the models."""
    for mark in marks:
        colour, dash = palette.of_tone(mark.tone, view.sides[side]), 5 * view.scale
        match mark:
            case Zone():
                _draw_zone(surface, view, mark, colour)
            case HeatMap():
                _draw_heat(surface, view, mark)
            case Stroke():
                points = [view.to_pixels(point) for point in mark.path]
                shapes.polyline(surface, points, colour, mark.width * view.scale, dash if mark.dashed else 0)
                if mark.is_arrow:
                    barbs = arrowhead(tuple(points), _barb_length(mark) * view.scale)
                    shapes.polyline(surface, barbs, colour, mark.width * view.scale)
            case Ring():
                shapes.ring(
                    surface,
                    view.to_pixels(mark.at),
                    mark.radius * view.ppi,
                    colour,
                    1.5 * view.scale,
                    dash if mark.dashed else 0,
                )


def areas_of_marks(view: Viewport, marks: Iterable[Mark]) -> Iterator[pygame.Rect]:
    """Yield rects that hold all the pixels on which `draw_marks` draws."""
    for mark in marks:
        match mark:
            case Zone() if not mark.shape.is_empty:
                yield _area_of(view, mark.shape.bounds, _OUTLINE_REACH)
            case HeatMap():
                yield view.rect
            case Stroke() if mark.path:
                xs, ys = zip(*mark.path, strict=True)
                reach = _OUTLINE_REACH + mark.width + (_barb_length(mark) if mark.is_arrow else 0)
                yield _area_of(view, (min(xs), min(ys), max(xs), max(ys)), reach)
            case Ring((x, y), radius):
                yield _area_of(view, (x - radius, y - radius, x + radius, y + radius), _OUTLINE_REACH)


def _area_of(view: Viewport, bounds: tuple[float, float, float, float], margin: float) -> pygame.Rect:
    """Return the pixels of a part of the table, with a margin in interface units."""
    (left, top), (right, bottom) = view.to_pixels(bounds[:2]), view.to_pixels(bounds[2:])
    across = 2 * margin * view.scale
    return pygame.Rect(pygame.FRect(left, top, right - left, bottom - top).inflate(across, across))


def _barb_length(arrow: Stroke) -> float:
    return 7 + 2 * arrow.width


def draw_handle(surface: pygame.Surface, view: Viewport, at: Point, radius: float = 4) -> None:
    """Draw a dot that can be dragged. The radius is in interface units."""
    for colour, rim in ((palette.INK, 1.5), (palette.WHITE, 0)):
        pygame.draw.aacircle(surface, colour, view.to_pixels(at), (radius + rim) * view.scale)


def _draw_zone(surface: pygame.Surface, view: Viewport, zone: Zone, colour: palette.Colour) -> None:
    """Draw a flat translucent fill, and then a smooth outline that covers its stepped edge."""
    shown = shapely.clip_by_rect(
        zone.shape, *view.to_table((-9, -9)), *view.to_table((view.size[0] + 9, view.size[1] + 9))
    )
    polygons = [part for part in shapely.get_parts(shown) if isinstance(part, shapely.Polygon) and part.area]
    if not polygons:
        return
    polygons.sort(key=lambda polygon: -polygon.envelope.area)  # an island is filled after the hole round it
    rings = [
        [(shapely.get_coordinates(ring) - view.corner) * view.ppi for ring in shapely.get_rings(polygon)]
        for polygon in polygons
    ]
    if zone.filled:
        corners = np.concatenate([outer for outer, *_ in rings])
        low = np.floor(corners.min(axis=0))
        layer = pygame.Surface((corners.max(axis=0) - low + 2).tolist(), pygame.SRCALPHA)
        if zone.tone is Tone.SHADE or zone.hatched:
            alpha = 150
        elif zone.tone is Tone.OWN:
            alpha = 22
        else:
            alpha = 70
        for outer, *holes in rings:
            for ring, fill in ((outer, (*colour, alpha)), *((hole, (0, 0, 0, 0)) for hole in holes)):
                pygame.draw.polygon(layer, fill, np.rint(ring - low).tolist())
        if zone.hatched:
            tile = _hatching(max(round(8 * view.scale), 4))
            for x in range(0, layer.width, tile.width):
                for y in range(0, layer.height, tile.height):
                    layer.blit(tile, (x, y), special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(layer, low.tolist())
    edge = palette.FAINT if zone.tone is Tone.SHADE else colour
    for ring in (ring for polygon in rings for ring in polygon):
        # Squares may be pale roofs, on which a thin line would be lost.
        if is_squared := zone.tone is not Tone.SHADE and not np.diff(ring, axis=0).all(axis=1).any():
            shapes.polyline(surface, ring.tolist(), palette.INK, 2 * view.scale + 2)
        shapes.polyline(surface, ring.tolist(), edge, 2 * view.scale if is_squared or not zone.filled else 1)


def _draw_heat(surface: pygame.Surface, view: Viewport, heat: HeatMap) -> None:
    """Draw a heat map, whose colour deepens with the count. Only the cells in view are scaled up."""
    size, (left, top) = heat.cell * view.ppi, view.to_pixels((0, 0))
    whole = pygame.Rect((0, 0), heat.counts.shape[::-1])
    part = pygame.Rect(
        -left / size - 1, -top / size - 1, view.size[0] / size + 4, view.size[1] / size + 4
    ).clip(whole)
    if not (part.w and part.h):
        return
    most = max(int(heat.counts.max()), 2)
    shares = [(count - 1) / (most - 1) for count in range(1, most + 1)]
    colours = [palette.of_heat(share) if heat.tone is Tone.BAD else palette.GOOD for share in shares]
    ramp = [(*colours[0], 0), *((*ink, 60 + 90 * share) for ink, share in zip(colours, shares, strict=True))]
    cells = np.array(ramp, dtype=np.uint8)[
        heat.counts[part.top : part.bottom, part.left : part.right].clip(0)
    ]
    image = pygame.image.frombuffer(cells.tobytes(), part.size, "RGBA")
    # Doubled, so that scaling keeps the cells in their places, and blurred, so that their steps do not show.
    doubled = pygame.transform.box_blur(pygame.transform.scale_by(image, 2), 1)
    scaled = pygame.transform.smoothscale(doubled, (round(part.w * size), round(part.h * size)))
    surface.blit(scaled, (round(left + part.x * size), round(top + part.y * size)))


@lru_cache(maxsize=4)
def _hatching(pitch: int) -> pygame.Surface:
    side = pitch * 24
    tile = pygame.Surface((side, side), pygame.SRCALPHA)
    tile.fill(palette.WHITE)
    from_line = np.abs(np.add.outer(np.arange(side), np.arange(side)) % pitch - pitch // 2)
    pygame.surfarray.pixels_alpha(tile)[:] = 50 + 170 * (1 - from_line / (pitch / 5)).clip(0, 1)
    return tile
