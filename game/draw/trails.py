"""Draws part of a game as one picture: where squads went, what they shot at, and where models fell."""

import io
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import pygame

from game.draw import palette, shapes, svg
from game.draw.factions import colours_of
from game.draw.ground import draw_annotations, terrain_picture
from game.draw.interior import fittings_of
from game.draw.labels.layer import LabelLayer, Labelling
from game.draw.markers import draw_markers
from game.draw.palette import Colour
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.marks import Label, Tone
from game.engine.replay import Replay
from game.engine.story.trails import Trails, trails_of
from game.table.measure import Point, bearing, distance, length, point_between, subpath

_CLEARANCE, _MUZZLE = 0.15, 0.8  # inches left before a model by an arrow, and after its middle by a shot
_CHEVRON_SPACING, _MOST_CHEVRONS = 130, 4
# The signs, as SVG outlines in interface units. Those that have a direction point to the right.
_ARROWHEAD = "M0,0L-15,-7.5L-11,0L-15,7.5Z"
_CHEVRONS = "M1,0L-5,-6H-8L-2,0L-8,6H-5ZM8,0L2,-6H-1L5,0L-1,6H2Z"
_BURST = "M0,-9L2,-4L6.5,-6.5L4,-2L9,0L4,2L6.5,6.5L2,4L0,9L-2,4L-6.5,6.5L-4,2L-9,0L-4,-2L-6.5,-6.5L-2,-4Z"
_CROSS = "M0,-3.5L7,-10.5L10.5,-7L3.5,0L10.5,7L7,10.5L0,3.5L-7,10.5L-10.5,7L-3.5,0L-10.5,-7L-7,-10.5Z"
_MARGIN = 24  # room for the numbers along the table's sides


def draw_trails(surface: pygame.Surface, view: Viewport, trails: Trails) -> None:
    """Draw an arrow for each move, dashes to a burst for each volley, and a cross for each loss."""
    for side, path, radius in trails.moves:
        far = length(path)
        short = subpath(path, 0, max(far - radius - _CLEARANCE, far / 2))  # its head is clear of the model
        draw_arrow(surface, [view.to_pixels(point) for point in short], view.sides[side], view.scale)
    for side, start, end in trails.shots:
        line = subpath((start, end), min(_MUZZLE, distance(start, end) / 4))
        draw_shot(surface, [view.to_pixels(point) for point in line], view.sides[side], view.scale)
    for fall in trails.falls:
        for place in fall.places:
            draw_cross(surface, view.to_pixels(place), view.sides[fall.side], view.scale)


def names_of_the_fallen(view: Viewport, trails: Trails) -> list[Label]:
    """Return a label for each squad that has a cross in view."""
    labels = []
    for fall in trails.falls:
        if at := next((at for at in fall.places if view.rect.collidepoint(view.to_pixels(at))), None):
            labels.append(Label(at, f"{fall.name} lost", Tone.BAD, _MUZZLE))
    return labels


def draw_arrow(surface: pygame.Surface, points: Sequence[Point], colour: Colour, scale: float) -> None:
    """Draw a move through some pixels, from a dot to an arrowhead."""
    path, head = tuple(points), 15 * scale
    shaft = subpath(path, 0, max(length(path) - 0.7 * head, 1))
    for ink, width in ((palette.INK, 6), (colour, 3)):
        shapes.polyline(surface, shaft, ink, width * scale)
        pygame.draw.aacircle(surface, ink, path[0], (width / 2 + 2.5) * scale)
    image = _sign(_ARROWHEAD, colour, scale, _rounded(bearing(shaft[-1], path[-1])))
    surface.blit(image, image.get_rect(center=path[-1]))


def draw_shot(surface: pygame.Surface, points: Sequence[Point], colour: Colour, scale: float) -> None:
    """Draw a shot between two pixels: dashes, chevrons that point along it, and a burst where it lands."""
    start, end = points[0], points[-1]
    light, far = palette.mix(colour, palette.WHITE, 0.3), distance(start, end)
    shapes.polyline(surface, (start, end), palette.INK, 4 * scale)
    shapes.polyline(surface, (start, end), light, 2 * scale, 8 * scale)
    chevron = _sign(_CHEVRONS, light, scale, _rounded(bearing(start, end)))
    count = min(round(far / (_CHEVRON_SPACING * scale) + 0.3), _MOST_CHEVRONS)
    for i in range(count):
        surface.blit(chevron, chevron.get_rect(center=point_between(start, end, (i + 0.5) / count)))
    burst = _sign(_BURST, light, scale, 0)
    surface.blit(burst, burst.get_rect(center=end))


def draw_cross(surface: pygame.Surface, at: Point, colour: Colour, scale: float) -> None:
    image = _sign(_CROSS, colour, scale, 0)
    surface.blit(image, image.get_rect(center=at))


def still_picture(replay: Replay, start: int, end: int, width: int, scale: float) -> pygame.Surface:
    """Return a picture of the whole table at position `end`, over the trails since position `start`."""
    scene, margin = replay.scene(end), _MARGIN * scale
    table = scene.table
    side = (width - 2 * margin) / max(table.width, table.height)
    size = round(table.width * side + 2 * margin), round(table.height * side + 2 * margin)
    view = replace(Viewport.fitting(table.width, table.height, size, margin, scale), sides=colours_of(scene))
    picture = terrain_picture(table, view, scene.ruin, fittings_of(scene))
    draw_annotations(picture, view, scene)
    draw_trails(picture, view, trails_of(replay.scene(start), scene, replay.events(start, end)))
    draw_tokens(picture, view, (replace(token, spent=False) for token in scene.tokens.values()))
    draw_markers(picture, view, table, scene.markers, scene.tokens.values())
    LabelLayer().draw(picture, view, Labelling(scene, has_name_tags=False))
    return picture


def jpeg_of(picture: pygame.Surface) -> bytes:
    data = io.BytesIO()
    pygame.image.save(picture, data, "still.jpg")
    return data.getvalue()


def _rounded(angle: float) -> int:
    """Return an angle to the nearest few degrees, so that the signs' pictures can be cached."""
    return round(angle / 3) * 3 % 360


@lru_cache(maxsize=256)
def _sign(outline: str, colour: Colour, scale: float, angle: int) -> pygame.Surface:
    """Return the picture of a filled outline with a dark rim, turned about its origin."""
    size = 2 * round(18 * scale)
    rim = svg.element(
        "path", d=outline, stroke=palette.css(palette.INK), stroke_width=3, stroke_linejoin="round"
    )
    body = rim + svg.element("path", d=outline, fill=palette.css(colour))
    return svg.rasterise(
        f'<g transform="rotate({angle})">{body}</g>', (size, size), (size / 2, size / 2), scale
    )
