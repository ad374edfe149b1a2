"""The hand while it is face down: a small fan in a corner."""

from pygame import FRect

from game.draw import palette
from game.ui.battle.cards.art import card_back
from game.ui.battle.session import BattleSession
from game.ui.widgets import Ui, last
from game.words import count_of

_CARD_HEIGHT = 40
_WORDS_WIDTH = 66
_MOST_SHOWN = 7
_PITCH, _DEGREES = 15, 9  # between one card and the next, when there is room
_WIDEST_FAN = 44  # degrees


def draw_face_down(ui: Ui, rect: FRect, session: BattleSession) -> None:
    """Draw the fan. Its looks depend only on the number of cards, and on whether it is a time to play one."""
    side, count = session.view.side or 0, session.cards.count
    colour, name = ui.sides[side], session.scene.sides[side].name
    is_time = session.cards.may_play
    verb = "play" if is_time else "look"
    is_open = session.hand.is_open
    label = "Click to put them face down" if is_open else f"{name}: click, or hold H, to {verb}"
    is_hovered = ui.add("hand", rect, session.cards.toggle, label, label=label)
    ui.box(rect, palette.HOVER if is_hovered else palette.PANEL, colour if is_time else palette.BORDER)
    words = last(rect, _WORDS_WIDTH)
    fan = FRect(rect.x + 6, rect.y, words.x - rect.x - 10, rect.h)
    _draw_fan(ui, fan, min(count, _MOST_SHOWN), colour)
    line = FRect(words.x, words.centery - 16, words.w - 4, 16)
    ui.text(count_of(count, "card"), line, 12.5, colour if is_time else palette.TEXT, True)
    ui.text("Put down" if is_open else "Hold H", line.move(0, 16), 11, palette.DIM)


def _draw_fan(ui: Ui, rect: FRect, count: int, colour: palette.Colour) -> None:
    gaps = max(count - 1, 1)
    pitch, degrees = min(_PITCH, (rect.w - _CARD_HEIGHT - 4) / gaps), min(_DEGREES, _WIDEST_FAN / gaps)
    for i in range(count):
        from_middle = i - (count - 1) / 2
        turn = round(from_middle * degrees)
        picture = card_back(colour, round(_CARD_HEIGHT * ui.scale), turn)
        ui.image(picture, (rect.centerx + from_middle * pitch, rect.centery - 1.5 + turn**2 / 110))
