"""Finding a place for a box over the table, where it hides nothing that matters."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from pygame import FRect

from game.table.measure import Point
from game.ui.widgets import Ui

_GAP = 8  # interface units left between the box and anything else
_PANEL_COST, _KEEP_OFF_COST = 1e4, 1e7  # for each square unit covered, against 1 for each unit of distance

_Box = tuple[float, ...]  # left, top, width and height


def free_place(ui: Ui, size: Point, near: Point, keep_off: Iterable[FRect] = ()) -> FRect:
    """Return the place for a box whose middle is nearest a position, clear of the panels and of some rects.

    If no place is clear, it covers as little as it can, and a panel sooner than any of `keep_off`. The box's
    own panel must not have been drawn yet in this pass.
    """
    panels = tuple(map(tuple, ui.floating_rects.values()))
    return FRect(_best_corner(ui.rect.size, size, near, panels, tuple(map(tuple, keep_off))), size)


@lru_cache(maxsize=16)
def _best_corner(
    window: Point, size: Point, near: Point, panels: tuple[_Box, ...], keep_off: tuple[_Box, ...]
) -> Point:
    """Try every corner that is level with the ideal one, or that puts the box against an obstacle."""
    boxes = np.array([*panels, *keep_off], dtype=float).reshape(-1, 4)
    costs = np.array([_PANEL_COST] * len(panels) + [_KEEP_OFF_COST] * len(keep_off))
    starts, overlaps, offsets = [], [], []
    for axis in (0, 1):
        low, high = boxes[:, axis] - _GAP, boxes[:, axis] + boxes[:, axis + 2] + _GAP
        ideal, last = near[axis] - size[axis] / 2, max(window[axis] - size[axis] - _GAP, _GAP)
        tried = np.unique(np.clip(np.concatenate([[ideal, _GAP, last], low - size[axis], high]), _GAP, last))
        shared = np.minimum(tried[:, None] + size[axis], high) - np.maximum(tried[:, None], low)
        starts.append(tried)
        overlaps.append(np.where(shared > 1e-6, shared, 0))
        offsets.append(tried - ideal)
    cost = (overlaps[0] * costs) @ overlaps[1].T + np.hypot(offsets[0][:, None], offsets[1])
    column, row = np.unravel_index(cost.argmin(), cost.shape)
    return float(starts[0][column]), float(starts[1][row])
