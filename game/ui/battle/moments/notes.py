"""Panels that only tell, and let every click through to the table. The caption is the smallest."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.events import Event
from game.ui.battle.table.table_below import Perch, TableBelow
from game.ui.widgets import Ui

_CAPTION_HEIGHT, _CAPTION_SIZE, _CAPTION_PAD = 34, 15, 16


def draw_click_through(ui: Ui, panel_id: str, rect: FRect, key: Hashable, draw: Callable[[], None]) -> None:
    """Draw a floating panel, and put its widgets under the table's, where no click reaches them."""
    first = len(ui.widgets)
    ui.floating_panel(panel_id, rect, key, draw)
    ui.widgets[:] = [*ui.widgets[first:], *ui.widgets[:first]]


def draw_caption(ui: Ui, room: FRect, event: Event, below: TableBelow, perch: Perch) -> None:
    """Draw a line of the log near the foot of a part of the window."""
    words = with_symbol(event.side, event.text)
    size = min(ui.width_of(words, _CAPTION_SIZE, True) + 2 * _CAPTION_PAD, room.w), _CAPTION_HEIGHT
    rect = perch.place(ui, below, size, (room.centerx, room.bottom - _CAPTION_HEIGHT / 2))
    draw_click_through(ui, "caption", rect, words, partial(_paint_caption, ui, rect, words, event.side))


def _paint_caption(ui: Ui, rect: FRect, words: str, side: int | None) -> None:
    ui.box(rect, palette.INK, palette.BORDER, _CAPTION_HEIGHT / 2)
    colour = ui.side_colour(side)
    ui.text(words, rect.inflate(-_CAPTION_PAD, 0), _CAPTION_SIZE, colour, True, "centre")
    ui.add("caption", rect, label=words)
