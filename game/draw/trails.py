"""Draws part of a game as one picture: where squads went, what they shot at, and where models fell."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import replace

import pygame

from game.draw import palette, shapes
from game.draw.factions import colours_of
from game.draw.ground import draw_annotations, terrain_picture
from game.draw.interior import fittings_of
from game.draw.labels.layer import LabelLayer, Labelling
from game.draw.markers import draw_markers
from game.draw.overlays import draw_marks
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.events import Event, Fired, Moved, Removed
from game.engine.marks import Stroke, Tone
from game.engine.replay import Replay
from game.engine.scene import Token
from game.table.measure import Point, length, subpath

_SHORTEST = 1.5  # a move of fewer inches than this gets no arrow, since it would be all arrowhead
_MARGIN = 24  # room for the numbers along the table's sides


def draw_trails(
    surface: pygame.Surface, view: Viewport, events: Iterable[Event], before: Mapping[str, Token]
) -> None:
    """Draw an arrow for each squad's move, a dashed line for each volley, and a cross where a model fell."""
    for event in events:
        match event.effect:
            case Moved((route, *_)) if route.piece in before and length(route.path) > _SHORTEST:
                token, far = before[route.piece], length(route.path)
                path = subpath(route.path, 0, max(far - token.radius, far / 2))  # its head clear of the model
                draw_marks(surface, view, [Stroke(path, Tone.OWN, is_arrow=True)], token.side)
            case Fired((line, *_)):
                draw_marks(surface, view, [Stroke(line, Tone.BAD, dashed=True, width=1)], 0)
            case Removed((piece, *_), at) if at and piece in before and event.effect.blast:
                _draw_cross(surface, view.to_pixels(at), view.scale, view.sides[before[piece].side])


def still_picture(replay: Replay, start: int, end: int, width: int, scale: float) -> pygame.Surface:
    """Return a picture of the whole table at position `end`, over the trails since position `start`."""
    scene, margin = replay.scene(end), _MARGIN * scale
    table = scene.table
    side = (width - 2 * margin) / max(table.width, table.height)
    size = round(table.width * side + 2 * margin), round(table.height * side + 2 * margin)
    view = replace(Viewport.fitting(table.width, table.height, size, margin, scale), sides=colours_of(scene))
    picture = terrain_picture(table, view, scene.ruin, fittings_of(scene))
    draw_annotations(picture, view, scene)
    draw_trails(picture, view, replay.events(start, end), replay.scene(start).tokens)
    draw_tokens(picture, view, (replace(token, spent=False) for token in scene.tokens.values()))
    draw_markers(picture, view, table, scene.markers, scene.tokens.values())
    LabelLayer().draw(picture, view, Labelling(scene, has_name_tags=False))
    return picture


def jpeg_of(picture: pygame.Surface) -> bytes:
    data = io.BytesIO()
    pygame.image.save(picture, data, "still.jpg")
    return data.getvalue()


def _draw_cross(surface: pygame.Surface, at: Point, scale: float, colour: palette.Colour) -> None:
    (x, y), arm = at, 5 * scale
    for ink, width in ((palette.INK, 5), (colour, 2.5)):
        for lean in (arm, -arm):
            shapes.polyline(surface, ((x - arm, y - lean), (x + arm, y + lean)), ink, width * scale)
