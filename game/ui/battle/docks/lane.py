"""A stack of panels down one edge of the window, which folds away. Its lesser panels get out of the way."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.draw import palette
from game.ui.battle.docks.places import GAP, MARGIN
from game.ui.widgets import Ui

_LEAST_HEIGHT = 84  # a panel that is shrunk any further shows nothing useful
_STEP = 24  # a stack gives way by whole steps, so that a drag does not redraw it on every frame
_TAB_HEIGHT = 38
_KEY_NAMES = "[", "]"


@dataclass(frozen=True)
class Panel:
    """One panel of a stack. It scrolls if it is given less height than its `size` asks for."""

    id: str
    size: tuple[float, float]
    key: Hashable  # changes whenever its looks do
    draw: Callable[[FRect], None]


class Lane:
    """The stack of panels on the left edge (0) or the right (1)."""

    def __init__(self, edge: int) -> None:
        self._edge = edge
        self.is_folded = False
        self._stretch: tuple[float, float] | None = None  # the top and bottom that it has given way to
        self._rects: list[FRect] = []  # where its panels were last drawn

    def toggle(self) -> None:
        self.is_folded = not self.is_folded

    def draw(
        self, ui: Ui, room: FRect, panels: Sequence[Panel], keep_off: Sequence[FRect], steady: int = 0
    ) -> None:
        """Draw some panels from the top down. All but the first `steady` of them keep clear of some rects.

        The earlier panels get their room first. Those for which none is left are not drawn.
        """
        if not panels:
            self._stretch, self._rects = None, []
            return
        width = max(panel.size[0] for panel in panels)
        room = FRect(room.right - width if self._edge else room.x, room.y, width, room.h)
        heights = _shared([panel.size[1] for panel in panels], room.h)[:steady]
        self._rects, was_pointed_at = [], self._is_under_the_mouse(ui)
        top = self._stack(ui, room, room.top, panels, heights)
        below = FRect(room.x, top, room.w, max(room.bottom - top, 0))
        wanted = [panel.size[1] for panel in panels[steady:]]
        if not was_pointed_at:
            self._stretch = _free_stretch(below, sum(wanted) + GAP * (len(wanted) - 1), keep_off)
        top, bottom = self._stretch or (below.top, below.bottom)
        top, bottom = max(top, below.top), min(bottom, room.bottom)
        self._stack(ui, room, top, panels[steady:], _shared(wanted, bottom - top))

    def _stack(self, ui: Ui, room: FRect, top: float, panels: Sequence[Panel], heights: list[float]) -> float:
        """Draw as many panels as there are heights for, from a top downwards. Return the top for the next."""
        for panel, height in zip(panels, heights, strict=False):
            rect = FRect(room.right - panel.size[0] if self._edge else room.x, top, panel.size[0], height)
            ui.floating_panel(panel.id, rect, panel.key, partial(panel.draw, rect))
            self._rects.append(rect)
            top += height + GAP
        return top

    def draw_tab(self, ui: Ui, room: FRect) -> None:
        """Draw the tab that folds the panels away, in the margin beside them."""
        tab = FRect(room.right if self._edge else room.x - MARGIN, room.y + GAP, MARGIN, _TAB_HEIGHT)
        ui.floating_panel(f"tab {self._edge}", tab, self.is_folded, partial(self._draw_tab, ui, tab))

    def height_under_the_mouse(self, ui: Ui, heading: float) -> float:
        """Return the height that the first panel last had, or 0 unless the mouse is below its heading."""
        is_on_it = self._is_under_the_mouse(ui) and ui.mouse[1] > self._rects[0].top + heading
        return self._rects[0].h if is_on_it else 0

    def _draw_tab(self, ui: Ui, tab: FRect) -> None:
        tip = f"{'Unfold' if self.is_folded else 'Fold away'} these panels. Key: {_KEY_NAMES[self._edge]}"
        is_hovered = ui.add(f"fold {self._edge}", tab, self.toggle, tip)
        inward, outward = ("‹", "›") if self._edge else ("›", "‹")
        ui.box(tab, palette.HOVER if is_hovered or self.is_folded else palette.PANEL, palette.BORDER, 4)
        ink = palette.WHITE if is_hovered or self.is_folded else palette.DIM
        ui.text(inward if self.is_folded else outward, tab.move(0, -1), 16, ink, align="centre")

    def _is_under_the_mouse(self, ui: Ui) -> bool:
        """Return whether the mouse is on one of the panels. In a drag it counts as on the table."""
        hovered = ui.hovered  # it is None for a moment, after a click that brings on another question
        return any(
            rect.collidepoint(ui.mouse) and (hovered is None or rect.inflate(GAP, GAP).contains(hovered.rect))
            for rect in self._rects
        )


def _free_stretch(room: FRect, height: float, keep_off: Sequence[FRect]) -> tuple[float, float]:
    """Return the top and bottom of the first free stretch that holds some height, or else of the longest."""
    stretches: list[tuple[float, float]] = []
    top = room.top
    for rect in sorted((rect for rect in keep_off if rect.colliderect(room)), key=lambda rect: rect.top):
        stretches.append((top, _STEP * math.floor((rect.top - GAP) / _STEP)))
        top = max(top, _STEP * math.ceil((rect.bottom + GAP) / _STEP))
    stretches.append((top, room.bottom))
    return max(stretches, key=lambda stretch: min(stretch[1] - stretch[0], height))


def _shared(wanted: Sequence[float], room: float) -> list[float]:
    """Return the heights of as many panels as fit in some room. Each leaves a little for those after it."""
    least = [min(height, _LEAST_HEIGHT) for height in wanted]
    while least and sum(least) + GAP * (len(least) - 1) > room:
        least.pop()
    spare, heights = room - sum(least) - GAP * (len(least) - 1), []
    for height, at_least in zip(wanted, least, strict=False):
        heights.append(min(height, at_least + spare))
        spare -= heights[-1] - at_least
    return heights
