"""The room for the panels on either side of the table, and the tabs that fold them away."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.ui.widgets import Ui, trimmed

GAP = 8
WIDTHS = 256, 340
_TAB_WIDTH = 14
_KEYS = pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET


class FoldingPanels:
    """Two side panels that can each be folded away. The left is number 0, and the right is number 1."""

    def __init__(self) -> None:
        self._is_folded = [False, False]

    def width(self, panel: int) -> float:
        return _TAB_WIDTH if self._is_folded[panel] else _TAB_WIDTH + WIDTHS[panel] + GAP

    def draw_tabs(self, ui: Ui, rect: FRect) -> tuple[FRect | None, FRect | None]:
        """Draw the tabs, and return the room for the left panel and the right, or None for a folded one."""
        left, right = trimmed(rect, right=rect.w - self.width(0)), trimmed(rect, left=rect.w - self.width(1))
        self._draw_tab(ui, 0, trimmed(left, left=left.w - _TAB_WIDTH))
        self._draw_tab(ui, 1, trimmed(right, right=right.w - _TAB_WIDTH))
        return (
            None if self._is_folded[0] else trimmed(left, right=_TAB_WIDTH),
            None if self._is_folded[1] else trimmed(right, left=_TAB_WIDTH),
        )

    def _draw_tab(self, ui: Ui, panel: int, rect: FRect) -> None:
        tab = FRect(0, 0, _TAB_WIDTH, 56).move_to(center=rect.center)
        tip = f"Fold or unfold this panel. Key: {chr(_KEYS[panel])}"
        is_hovered = ui.add(f"fold {panel}", tab, partial(self._toggle, panel), tip, (_KEYS[panel],))
        inward, outward = ("›", "‹") if panel == 0 else ("‹", "›")
        arrow = inward if self._is_folded[panel] else outward
        ui.fill(rect, palette.BACKDROP)
        ui.text(arrow, tab, 18, palette.WHITE if is_hovered else palette.DIM, align="centre")

    def _toggle(self, panel: int) -> None:
        self._is_folded[panel] = not self._is_folded[panel]
