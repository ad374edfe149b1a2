"""The tip of the widget under the mouse: its words, its place and its box."""

from pygame import FRect

from game.draw import palette
from game.ui.widgets import Ui, Widget

_TEXT_SIZE, _LINE_HEIGHT, _WIDEST_LINE = 12.5, 18, 340
_SIDE_PAD, _TOP_PAD = 11, 7
_GAP = 6  # between a tip and its widget
_WINDOW_MARGIN = 4
_LEAST_SIDE_PANEL = 90  # anything lower is a bar or a badge


def tip_of(ui: Ui, widget: Widget) -> str:
    """Return a widget's tip. One that is only words, and has none, explains the game's terms in them."""
    is_only_words = widget.action is None and widget.subject is None
    return widget.tip or (ui.glossary.explain(widget.label) if is_only_words else "")


def draw_tip(ui: Ui) -> None:
    """Draw the tip of the widget under the mouse."""
    if not (ui.hovered and (lines := ui.lines(tip_of(ui, ui.hovered), _WIDEST_LINE, _TEXT_SIZE))):
        return
    width = max(ui.width_of(line, _TEXT_SIZE) for line in lines)
    rect = FRect(0, 0, width + 2 * _SIDE_PAD, len(lines) * _LINE_HEIGHT + 2 * _TOP_PAD)
    rect = _place(ui, rect, ui.hovered.rect).clamp(ui.rect.inflate(-2 * _WINDOW_MARGIN, -2 * _WINDOW_MARGIN))
    ui.box(rect, palette.INK, palette.FAINT, 6)
    first_row = FRect(rect.x + _SIDE_PAD, rect.y + _TOP_PAD, rect.w, _LINE_HEIGHT)
    for row, line in enumerate(lines):
        ui.text(line, first_row.move(0, row * _LINE_HEIGHT), _TEXT_SIZE)


def _place(ui: Ui, tip: FRect, anchor: FRect) -> FRect:
    """Return a tip above its widget, or else below. In a side panel it goes beside, to hide no rows."""
    panel = next((rect for rect in ui.floating_rects.values() if rect.contains(anchor)), None)
    if panel and panel.h > _LEAST_SIDE_PANEL and panel.right < ui.rect.centerx:
        return tip.move_to(midleft=(panel.right + _GAP, anchor.centery))
    if panel and panel.h > _LEAST_SIDE_PANEL and panel.left > ui.rect.centerx:
        return tip.move_to(midright=(panel.left - _GAP, anchor.centery))
    above = tip.move_to(midbottom=(ui.mouse[0], anchor.top - _GAP))
    return above if above.top > 0 else above.move_to(top=anchor.bottom + _GAP)
