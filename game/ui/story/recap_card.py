"""The small card that says what the other side has just done."""

import re
from functools import partial

from pygame import FRect

from game.draw import palette, trails
from game.draw.palette import with_symbol
from game.engine.story.losses import Deed
from game.engine.story.recap import Recap
from game.table.measure import Point
from game.ui.battle.panels.close_cross import draw_close_cross
from game.ui.story.pictures import draw_model
from game.ui.widgets import Action, Column, Ui, trimmed

_WIDTH, _PAD, _PICTURE = 320, 12, 32
_TITLE_HEIGHT, _KEY_HEIGHT, _LINE_HEIGHT = 34, 26, 17
_TEXT = 13
_MOST_DEEDS = 5
_BEFORE_A_LABEL = re.compile(r" (?=[A-Z\d]$)")  # the "3" of "point 3" never has a line to itself


def recap_card_size(ui: Ui, recap: Recap) -> Point:
    deeds = sum(_height_of(ui, deed) for deed in recap.deeds[:_MOST_DEEDS])
    return _WIDTH, _TITLE_HEIGHT + deeds + _KEY_HEIGHT + 4


def draw_recap_card(ui: Ui, rect: FRect, recap: Recap, close: Action) -> None:
    ui.floating_panel("recap", rect, recap, partial(_paint, ui, rect, recap, close))


def _paint(ui: Ui, rect: FRect, recap: Recap, close: Action) -> None:
    colour = ui.sides[recap.side]
    ui.box(rect, border=palette.mix(colour, palette.PANEL, 0.35), radius=10)
    column = Column(rect.x + _PAD, rect.y + 2, rect.w - 2 * _PAD, rect)
    row = column.take(_TITLE_HEIGHT - 2)
    ui.add("recap/title", row, label=recap.title)
    ui.text(with_symbol(recap.side, recap.title), trimmed(row, right=22), 13.5, colour, True)
    draw_close_cross(ui, "recap/close", FRect(rect.right - 32, rect.y + 4, 28, 28), close)
    for i, deed in enumerate(recap.deeds[:_MOST_DEEDS]):
        row, lines = column.take(_height_of(ui, deed)), _lines_of(ui, deed)
        ui.add(f"recap/line {i}", row, label=deed.text)
        draw_model(ui, deed.art, deed.side, (row.x + 12, row.centery), 22)
        line = FRect(row.x + _PICTURE, row.centery - len(lines) * _LINE_HEIGHT / 2, row.w, _LINE_HEIGHT)
        for j, words in enumerate(lines):
            ui.text(words, line.move(0, j * _LINE_HEIGHT), _TEXT)
    _draw_key(ui, column.take(_KEY_HEIGHT), recap)


def _draw_key(ui: Ui, row: FRect, recap: Recap) -> None:
    """Draw what the marks on the table mean, and how many lines the card has left out."""
    if (more := len(recap.deeds) - _MOST_DEEDS) > 0:
        ui.text(f"and {more} more", row, 11, palette.DIM, align="right")
    shown, colour, scale = recap.trails, ui.sides[recap.side], 0.7 * ui.scale
    for marks, word, draw in (
        (shown.moves, "moved", trails.draw_arrow),
        (shown.shots, "fired", trails.draw_shot),
    ):
        if marks:
            ends = [(x * ui.scale, row.centery * ui.scale) for x in (row.x + 3, row.x + 30)]
            draw(ui.surface, ends, colour, scale)
            row = trimmed(row, left=40)
            row = trimmed(row, left=ui.text(word, row, 11, palette.DIM) + 12)
    if shown.falls:
        centre = (row.x + 6) * ui.scale, row.centery * ui.scale
        trails.draw_cross(ui.surface, centre, ui.sides[shown.falls[0].side], scale)
        ui.text("lost", trimmed(row, left=17), 11, palette.DIM)


def _lines_of(ui: Ui, deed: Deed) -> tuple[str, ...]:
    words = _BEFORE_A_LABEL.sub("\N{NO-BREAK SPACE}", deed.text)
    return ui.lines(words, _WIDTH - 2 * _PAD - _PICTURE, _TEXT)


def _height_of(ui: Ui, deed: Deed) -> float:
    return len(_lines_of(ui, deed)) * _LINE_HEIGHT + 10
