"""Finding a place for a box over the table, where it hides nothing that matters."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from pygame import FRect

from game.table.measure import Point
from game.ui.widgets import Ui

_GAP = 8  # interface units left between the box and anything else
# For each square unit covered, against 1 for each unit of distance.
_BYSTANDER_COST, _WANTED_COST, _PANEL_COST, _KEEP_OFF_COST = 10, 1e3, 1e5, 1e8
_PROMPT_COST = 1e11  # a box over its buttons would leave no way to answer

_Obstacle = tuple[float, ...]  # left, top, width, height and the cost of covering it


def free_place(
    ui: Ui,
    size: Point,
    near: Point,
    keep_off: Iterable[FRect] = (),
    *,
    wanted: Iterable[FRect] = (),
    bystanders: Iterable[FRect] = (),
) -> FRect:
    """Return the place for a box whose middle is nearest a position, clear of the panels and of some rects.

    If no place is clear, it covers as little as it can: `bystanders` first, then what is `wanted`, then a
    panel, then `keep_off`, and the prompt bar last. The box's own panel must not have been drawn yet.
    """
    groups = (
        (_BYSTANDER_COST, bystanders),
        (_WANTED_COST, wanted),
        (_PANEL_COST, ui.floating_rects.values()),
        (_KEEP_OFF_COST, keep_off),
        (_PROMPT_COST, [rect for name, rect in ui.floating_rects.items() if name == "prompt"]),
    )
    obstacles = tuple((*rect, cost) for cost, rects in groups for rect in rects)
    return FRect(_best_corner(ui.rect.size, size, near, obstacles), size)


@lru_cache(maxsize=16)
def _best_corner(window: Point, size: Point, near: Point, obstacles: tuple[_Obstacle, ...]) -> Point:
    """Try every corner that is level with the ideal one, or that puts the box against an obstacle."""
    boxes = np.array(obstacles, dtype=float).reshape(-1, 5)
    starts, overlaps, offsets = [], [], []
    for axis in (0, 1):
        low, high = boxes[:, axis] - _GAP, boxes[:, axis] + boxes[:, axis + 2] + _GAP
        ideal, last = near[axis] - size[axis] / 2, max(window[axis] - size[axis] - _GAP, _GAP)
        tried = np.unique(np.clip(np.concatenate([[ideal, _GAP, last], low - size[axis], high]), _GAP, last))
        shared = np.minimum(tried[:, None] + size[axis], high) - np.maximum(tried[:, None], low)
        starts.append(tried)
        overlaps.append(np.where(shared > 1e-6, shared, 0))
        offsets.append(tried - ideal)
    cost = (overlaps[0] * boxes[:, 4]) @ overlaps[1].T + np.hypot(offsets[0][:, None], offsets[1])
    column, row = np.unravel_index(cost.argmin(), cost.shape)
    return float(starts[0][column]), float(starts[1][row])
