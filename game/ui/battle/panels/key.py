"""The key above the small map, which names each kind of guide that is on the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import pygame
import shapely
from pygame import FRect

from game.draw import palette, shapes
from game.draw.ground import TOWER_STRIPE
from game.draw.overlays import draw_marks
from game.draw.viewport import Viewport
from game.engine.marks import Caption, HeatMap, Label, Mark, Ring, Stroke, Tone, Zone
from game.ui.widgets import Column, Ui, trimmed

PANEL_ID = "key"
TOWER = Caption("Too tall to fly over", "Aircraft must go round a building that has a striped edge.")

_MOST_ROWS = 7
_PAD, _ROW_HEIGHT, _TEXT_SIZE = 6, 14, 11
_SAMPLE_SIZE, _SAMPLE_GAP = (18, 11), 5
_GROUND = (66, 72, 81)  # behind a sample, since a faint shade would not show on the panel
_THICKEST_LINE = 3
_STRIPE_DASH = 4

# The shapes of the samples, in interface units from their top left corner.
_PATCH = shapely.box(4, 4, 14, 7).buffer(3)
_LINE = (0, 5.5), (18, 5.5)
_RING_CENTRE, _RING_RADIUS = (9, 5.5), 4.5

Entries = dict[Caption, Mark | None]  # a sample mark for each caption. The towers' stripe is not a mark


def entries_for(marks: Iterable[Mark], has_towers: bool) -> Entries:
    """Return the key's rows for some marks."""
    entries: Entries = {}
    for mark in marks:
        if isinstance(mark, HeatMap) or mark.caption is None or mark.caption in entries:
            continue
        if not (isinstance(mark, Zone) and mark.shape.is_empty):
            entries[mark.caption] = mark
    if has_towers:
        entries[TOWER] = None
    return entries


def draw_key(ui: Ui, room: FRect, entries: Entries, side: int, keep_off: Sequence[FRect]) -> None:
    """Draw as many rows as fit at the foot of some room, unless they would cover a panel or `keep_off`."""
    count = min(max(int((room.h - 2 * _PAD) / _ROW_HEIGHT), 0), _MOST_ROWS)
    entries = dict(list(entries.items())[:count])
    height = len(entries) * _ROW_HEIGHT + 2 * _PAD
    rect = FRect(room.x, room.bottom - height, room.w, height)
    if entries and rect.collidelist([*keep_off, *ui.floating_rects.values()]) < 0:
        ui.floating_panel(
            PANEL_ID, rect, (tuple(entries), side), partial(_draw_rows, ui, rect, entries, side)
        )


def _draw_rows(ui: Ui, rect: FRect, entries: Entries, side: int) -> None:
    ui.box(rect)
    column = Column(rect.x + _PAD, rect.y + _PAD, rect.w - _PAD - 2, rect)
    for number, (caption, mark) in enumerate(entries.items()):
        row = column.take(_ROW_HEIGHT)
        is_hovered = ui.add(f"key/{number}", row, tip=caption.explanation, label=caption.words)
        _draw_sample(ui, FRect((0, 0), _SAMPLE_SIZE).move_to(midleft=row.midleft), mark, side)
        words = trimmed(row, left=_SAMPLE_SIZE[0] + _SAMPLE_GAP)
        ui.text(caption.words, words, _TEXT_SIZE, palette.WHITE if is_hovered else palette.TEXT)


def _draw_sample(ui: Ui, rect: FRect, mark: Mark | None, side: int) -> None:
    """Draw a small likeness of a mark, in the same way as it is drawn on the table."""
    if isinstance(mark, Label):
        colour = palette.of_tone(mark.tone, ui.sides[side])
        ui.box(rect, palette.INK if mark.tone is Tone.PLAIN else colour, colour, rect.h / 2)
        return
    picture = pygame.Surface(ui.pixels(rect).size)
    picture.fill(palette.PANEL)
    view = Viewport(picture.size, (0, 0), ui.scale, ui.scale, ui.sides)
    match mark:
        case Zone():
            shapes.box(picture, picture.get_rect(), _GROUND, None, round(4 * ui.scale), 1)
            draw_marks(picture, view, [replace(mark, shape=_PATCH)], side)
        case Stroke():
            draw_marks(
                picture, view, [replace(mark, path=_LINE, width=min(mark.width, _THICKEST_LINE))], side
            )
        case Ring():
            draw_marks(picture, view, [replace(mark, at=_RING_CENTRE, radius=_RING_RADIUS)], side)
        case None:
            line, width = [view.to_pixels(point) for point in _LINE], _THICKEST_LINE * ui.scale
            shapes.polyline(picture, line, palette.DIM, width)
            shapes.polyline(picture, line, TOWER_STRIPE, width, _STRIPE_DASH * ui.scale)
    ui.image(picture, rect.center)
