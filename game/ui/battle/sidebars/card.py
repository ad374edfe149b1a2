"""The panel with a model's stat card."""

from pygame import FRect

from game.engine.scene import StatCard
from game.ui import stat_card
from game.ui.stat_card import OpenRule
from game.ui.widgets import Ui

_PAD = 14


def card_height(ui: Ui, width: float, card: StatCard) -> float:
    return 2 * _PAD + stat_card.card_height(ui, width - 2 * _PAD, card)


def draw_card_panel(ui: Ui, card: StatCard, open_rule: OpenRule, rect: FRect) -> None:
    ui.box(rect)
    with ui.scrolling("card", rect, _PAD) as column:
        stat_card.draw_card(ui, column, card, open_rule)
