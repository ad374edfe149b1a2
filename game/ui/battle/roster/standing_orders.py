"""A side's standing orders: a quiet line at the foot of the roster, which opens a panel of them."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.game import StandingOrder
from game.ui.battle.session import BattleSession
from game.ui.widgets import Action, Column, Ui, last, trimmed

FOOTER_HEIGHT = 20
_WIDTH, _PAD = 290, 10
_ROW_HEIGHT, _ROW_GAP = 24, 4
_BUTTON_WIDTH = 52


def draw_footer(ui: Ui, rect: FRect, session: BattleSession, side: int, toggle: Action) -> None:
    given = [
        topic
        for topic in session.match.topics_for(side)
        if _order(session, side, topic.id) is not StandingOrder.ASK
    ]
    label = f"Standing orders: {len(given)} given" if given else "Standing orders"
    draw_footer_link(ui, "orders", rect, label, toggle)


def draw_footer_link(ui: Ui, widget_id: str, rect: FRect, label: str, action: Action) -> None:
    is_hovered = ui.add(widget_id, rect, action, label=label)
    ui.hairline(rect.x + 6, rect.y, rect.w - 12, palette.BORDER)
    ink, line = palette.TEXT if is_hovered else palette.DIM, trimmed(rect, 11, 11).move(0, -1)
    ui.text(label, line, 10.5, ink)
    ui.text("›", line, 13, ink, align="right")


def draw_orders(ui: Ui, beside: FRect, session: BattleSession, side: int) -> None:
    """Draw the orders in a panel of their own, by the foot of another."""
    topics = session.match.topics_for(side)
    height = 2 * _PAD + (_ROW_HEIGHT + _ROW_GAP) * (len(topics) + 1) - _ROW_GAP
    rect = FRect(beside.right + 4, max(beside.bottom - height, beside.y), _WIDTH, height)
    key = side, tuple(_order(session, side, topic.id) for topic in topics)
    ui.floating_panel("orders", rect, key, partial(_draw_rows, ui, rect, session, side))


def _draw_rows(ui: Ui, rect: FRect, session: BattleSession, side: int) -> None:
    ui.box(rect)
    column = Column(rect.x + _PAD, rect.y + _PAD, rect.w - 2 * _PAD, rect)
    ui.text("Answer these without being asked", column.take(_ROW_HEIGHT, _ROW_GAP), 12.5, bold=True)
    accent = palette.mix(ui.sides[side], palette.DIM, 0.3)
    for topic in session.match.topics_for(side):
        row, name = column.take(_ROW_HEIGHT, _ROW_GAP), f"order {side} {topic.id}"
        words = {
            StandingOrder.ASK: "Ask",
            StandingOrder.ACCEPT: topic.accept,
            StandingOrder.DECLINE: topic.decline,
        }
        choices = [(order, word) for order, word in words.items() if word]
        buttons = last(row, _BUTTON_WIDTH * len(choices))
        title = trimmed(row, right=buttons.w + 4)
        ui.add(name, title, tip=topic.explanation)
        ui.text(topic.title, title, 12, palette.DIM)
        give = partial(session.give_order, side, topic.id)
        ui.choice(name, buttons, choices, _order(session, side, topic.id), give, 11.5, accent)


def _order(session: BattleSession, side: int, topic: str) -> StandingOrder:
    return session.match.orders.get((side, topic), StandingOrder.ASK)
