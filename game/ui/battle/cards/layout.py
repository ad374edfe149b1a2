"""Where the cards of an open hand go: beside the table, or below it if that leaves more of it in view."""

import math
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.cards import face

RISE = 5  # how far the card under the mouse is lifted
_GAP, _MARGIN = 8, 12
_USUAL_PROMPT = 72  # the height from the top of a prompt of two lines to the bottom of the window


class HandLayout(NamedTuple):
    """The place of each card, and the part of the room that they leave for the table."""

    rects: list[FRect]
    rest: FRect


def lay_out(room: FRect, window: FRect, count: int) -> HandLayout:
    """Lay some cards out in the room between the side panels, which ends at the prompt.

    The choice of columns or a row goes by the prompt's usual height, so that a refusal does not change it.
    """
    height = window.bottom - _USUAL_PROMPT - room.top
    rows = max(int(height // (face.HEIGHT + _GAP)), 1)
    beside = window.right - _MARGIN - room.left - math.ceil(count / rows) * (face.WIDTH + _GAP)
    if min(beside, height) > height - face.HEIGHT - _GAP:
        return _in_columns(room, window.right - _MARGIN, rows, count)
    return _in_a_row(room, window.right - _MARGIN, count)


def _in_columns(room: FRect, right: float, rows: int, count: int) -> HandLayout:
    """Return columns at the room's left. If little is left of it, the table may spread as far as `right`."""
    top = room.top + RISE
    pitch = min(face.HEIGHT + _GAP, (room.bottom - RISE - top - face.HEIGHT) / max(rows - 1, 1))
    rects = [
        FRect(room.left + column * (face.WIDTH + _GAP), round(top + row * pitch), face.WIDTH, face.HEIGHT)
        for column, row in (divmod(slot, rows) for slot in range(count))
    ]
    left = room.left + math.ceil(count / rows) * (face.WIDTH + _GAP)
    width = min(max(room.right - left, room.h), right - left)
    return HandLayout(rects, FRect(left, room.top, width, room.h))


def _in_a_row(room: FRect, right: float, count: int) -> HandLayout:
    """Return a row on the room's bottom edge. Before the cards overlap, they spread as far as `right`."""
    pitch = min(face.WIDTH + _GAP, (right - room.left - face.WIDTH) / max(count - 1, 1))
    left = max(room.centerx - (face.WIDTH + pitch * (count - 1)) / 2, room.left)
    top = room.bottom - _GAP - face.HEIGHT
    rects = [FRect(round(left + slot * pitch), top, face.WIDTH, face.HEIGHT) for slot in range(count)]
    return HandLayout(rects, FRect(room.topleft, (room.w, top - RISE - room.top)))
