"""The room for the panels on either side of the table, and the tabs that fold them away."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.ui.widgets import Ui, trimmed

GAP = 8
WIDTHS = 256, 340
_TAB = 14
_KEYS = pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET


class FoldingPanels:
    """Which of the two side panels are folded away. The left is number 0, and the right is number 1."""

    def __init__(self) -> None:
        self._is_folded = [False, False]

    def width(self, which: int) -> float:
        return _TAB if self._is_folded[which] else _TAB + WIDTHS[which] + GAP

    def draw_tabs(self, ui: Ui, rect: FRect) -> tuple[FRect | None, FRect | None]:
        """Draw the tabs, and return the room for the left panel and the right, or None for a folded one."""
        left, right = trimmed(rect, right=rect.w - self.width(0)), trimmed(rect, left=rect.w - self.width(1))
        self._tab(ui, 0, trimmed(left, left=left.w - _TAB))
        self._tab(ui, 1, trimmed(right, right=right.w - _TAB))
        return (
            None if self._is_folded[0] else trimmed(left, right=_TAB),
            None if self._is_folded[1] else trimmed(right, left=_TAB),
        )

    def _tab(self, ui: Ui, which: int, rect: FRect) -> None:
        tab = FRect(0, 0, _TAB, 56).move_to(center=rect.center)
        tip = f"Fold or unfold this panel. Key: {chr(_KEYS[which])}"
        is_hovered = ui.add(f"fold {which}", tab, partial(self._fold, which), tip, (_KEYS[which],))
        arrow = "›" if (which == 0) == self._is_folded[which] else "‹"
        ui.fill(rect, palette.BACKDROP)
        ui.text(arrow, tab, 18, palette.WHITE if is_hovered else palette.DIM, align="centre")

    def _fold(self, which: int) -> None:
        self._is_folded[which] = not self._is_folded[which]
