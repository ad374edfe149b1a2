"""The panel with a model's stat card."""

from pygame import FRect

from game.draw import palette
from game.engine.scene import StatCard
from game.ui import stat_card
from game.ui.battle.panels.close_cross import draw_close_cross
from game.ui.stat_card import OpenRule
from game.ui.widgets import Action, Ui

_PAD = 12
_FOOTER_HEIGHT = 16


def card_height(ui: Ui, width: float, card: StatCard) -> float:
    return 2 * _PAD + stat_card.card_height(ui, width - 2 * _PAD, card)


def draw_card_panel(ui: Ui, card: StatCard, open_rule: OpenRule, rect: FRect) -> None:
    ui.box(rect)
    with ui.scrolling("card", rect, _PAD) as column:
        stat_card.draw_card(ui, column, card, open_rule)


def pinnable_card_height(ui: Ui, width: float, card: StatCard) -> float:
    return card_height(ui, width, card) + _FOOTER_HEIGHT


def draw_pinnable_card(
    ui: Ui, card: StatCard, open_rule: OpenRule, unpin: Action | None, key: str, rect: FRect
) -> None:
    """Draw a card with a line on how to pin it, or if it can be unpinned, with a cross that does so."""
    ui.box(rect, border=ui.sides[card.side] if unpin else palette.BORDER)
    body = FRect(rect.topleft, (rect.w, rect.h - _FOOTER_HEIGHT))
    with ui.scrolling("card", body, _PAD) as column:
        stat_card.draw_card(ui, column, card, open_rule)
    how = f"Right-click or {key}" if key else "Right-click"
    advice = (
        "Point at any figure or word for its meaning" if unpin else f"{how} pins it, to explain its words"
    )
    footer = FRect(rect.x + _PAD, body.bottom - _PAD / 2, rect.w - 2 * _PAD, _FOOTER_HEIGHT)
    ui.add("card/advice", footer, label=advice)
    ui.text(advice, footer, 11, palette.DIM if unpin else palette.LINK)
    if unpin:
        cross = FRect(rect.right - 28, rect.y + 3, 22, 22)
        draw_close_cross(ui, "card/close", cross, unpin, f"Key: {key or 'Esc'}")
