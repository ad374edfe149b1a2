"""The card that ends a turn: the score, and what each side has lost and holds."""

import re
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.draw.text import at_most
from game.engine.story.losses import list_losses
from game.engine.story.turn_report import SideReport, TurnReport
from game.table.measure import Point
from game.ui.battle.panels.close_cross import draw_close_cross
from game.ui.story.pictures import draw_glow, draw_marker_icon, draw_model
from game.ui.widgets import Action, Column, Ui, split
from game.words import with_sign

TURN_CARD = "turn card"  # the id of its panel
_WIDTH, _PAD, _GUTTER = 500, 16, 24
_HALF = (_WIDTH - 2 * _PAD - _GUTTER) / 2
_HEAD_HEIGHT, _PICTURES_HEIGHT, _CAPTION_HEIGHT = 112, 32, 22
_TEXT, _LINE_HEIGHT, _MOST_LINES = 12.5, 17, 3
_STANDING_TEXT, _STANDING_HEIGHT = 14.5, 20
_AFTER_A_COUNT = re.compile(r"(?<=\d) (?=[A-Z])")  # a line never ends between "3" and "Warriors"


def turn_card_size(ui: Ui, report: TurnReport) -> Point:
    head = _HEAD_HEIGHT + (len(_standing_lines(ui, report)) - 1) * _STANDING_HEIGHT
    return _WIDTH, head + _losses_height(ui, report) + _holdings_height(ui, report) + 6


def draw_turn_card(ui: Ui, rect: FRect, report: TurnReport, close: Action) -> None:
    ui.floating_panel(TURN_CARD, rect, report, partial(_paint, ui, rect, report, close))


def _paint(ui: Ui, rect: FRect, report: TurnReport, close: Action) -> None:
    colour = ui.side_colour(report.leader)
    ui.box(rect, border=palette.mix(colour, palette.PANEL, 0.3), radius=12)
    draw_glow(ui, FRect(rect.x + 12, rect.y + 1, rect.w - 24, _HEAD_HEIGHT), colour, (0.5, 0), 0.3)
    column = Column(rect.x + _PAD, rect.y + 10, rect.w - 2 * _PAD, rect)
    row = column.take(22)
    ui.add("turn card/title", row, label=report.title)
    ui.text(report.title.upper(), row, 15, palette.WHITE, True, "centre")
    ui.text(report.to_go, row, 12, palette.DIM)
    draw_close_cross(ui, "turn card/close", FRect(rect.right - 32, rect.y + 4, 28, 28), close)
    _draw_score(ui, column.take(46), report)
    lines = _standing_lines(ui, report)
    row = column.take(4 + len(lines) * _STANDING_HEIGHT, _HEAD_HEIGHT - 102)
    ui.add("turn card/standing", row, label=report.standing)
    for i, words in enumerate(lines):
        line = FRect(row.x, row.y + 2 + i * _STANDING_HEIGHT, row.w, _STANDING_HEIGHT)
        ui.text(words, line, _STANDING_TEXT, colour, True, "centre")
    for caption, height, draw in (
        ("Losses", _losses_height(ui, report), _draw_losses),
        ("Mission", _holdings_height(ui, report), _draw_holdings),
    ):
        if height:
            _draw_caption(ui, column.take(_CAPTION_HEIGHT), caption)
            for side, half in enumerate(split(column.take(height - _CAPTION_HEIGHT), 2, _GUTTER)):
                draw(ui, half, side, report.sides[side])


def _draw_score(ui: Ui, row: FRect, report: TurnReport) -> None:
    score = " – ".join(str(info.vp) for info in report.sides)
    used = ui.text(score, row, 32, palette.WHITE, True, "centre")
    for side, (info, half) in enumerate(zip(report.sides, split(row, 2, used + 28), strict=True)):
        line = FRect(half.x, half.y + 4, half.w, 22)
        ui.text(with_symbol(side, info.name), line, 16, ui.sides[side], True, "centre")
        gain = f" ({with_sign(info.vp_gained)} VP)" if info.vp_gained else ""
        ui.text(info.score + gain, line.move(0, 19), 12, palette.DIM, align="centre")


def _draw_caption(ui: Ui, row: FRect, words: str) -> None:
    used = ui.text(words.upper(), row, 10.5, palette.DIM, True, "centre")
    for half in split(row, 2, used + 20):
        ui.fill(FRect(half.x, half.centery, half.w, 1.2), palette.BORDER)


def _draw_losses(ui: Ui, rect: FRect, side: int, info: SideReport) -> None:
    """Draw a picture for each model that a side has lost, and then their names."""
    ui.add(f"turn card/losses {side}", rect, label=list_losses(info.losses) or "None")
    arts = [loss.squad.art for loss in info.losses for _ in loss.pieces]
    for art, centre in zip(arts, _centres(rect, len(arts)), strict=True):
        draw_model(ui, art, side, centre, 26)
    _draw_lines(ui, rect, _loss_lines(ui, info), "None")


def _draw_holdings(ui: Ui, rect: FRect, side: int, info: SideReport) -> None:
    ui.add(f"turn card/mission {side}", rect, label=". ".join(info.changes))
    for holding, (x, y) in zip(info.holdings, _centres(rect, len(info.holdings)), strict=True):
        draw_marker_icon(ui, holding.icon, side, (x, y), 28)
        drop = 2 if side else 0  # a triangle is widest at the bottom
        ui.text(holding.label, FRect(x - 12, y - 10 + drop, 24, 20), 12, palette.INK, True, "centre")
    lines = _holding_lines(ui, info)
    if lines and not info.holdings:  # it has only lost some, so there is no row of pictures
        rect = rect.move(0, -_PICTURES_HEIGHT / 2)
    _draw_lines(ui, rect, lines, "Nothing held")


def _centres(rect: FRect, count: int) -> list[Point]:
    """Return the places of a row of pictures. Too many for the row overlap."""
    stride = min(_PICTURES_HEIGHT, (rect.w - _PICTURES_HEIGHT) / max(count - 1, 1))
    return [
        (rect.centerx + (i - (count - 1) / 2) * stride, rect.y + _PICTURES_HEIGHT / 2) for i in range(count)
    ]


def _draw_lines(ui: Ui, rect: FRect, lines: list[str], otherwise: str) -> None:
    if not lines:
        ui.text(otherwise, rect.inflate(0, -4).move(0, -2), _TEXT, palette.DIM, align="centre")
    for i, words in enumerate(lines):
        line = FRect(rect.x, rect.y + _PICTURES_HEIGHT + i * _LINE_HEIGHT, rect.w, _LINE_HEIGHT)
        ui.text(words, line, _TEXT, align="centre")


def _wrap(ui: Ui, words: str) -> list[str]:
    """Wrap some words to a side's half of the card. The last line takes all that is left over."""
    return at_most(ui.lines(_AFTER_A_COUNT.sub("\N{NO-BREAK SPACE}", words), _HALF, _TEXT), _MOST_LINES)


def _standing_lines(ui: Ui, report: TurnReport) -> tuple[str, ...]:
    return ui.lines(report.standing, _WIDTH - 2 * _PAD, _STANDING_TEXT, True)


def _loss_lines(ui: Ui, info: SideReport) -> list[str]:
    return _wrap(ui, list_losses(info.losses))


def _holding_lines(ui: Ui, info: SideReport) -> list[str]:
    return [line for change in info.changes for line in _wrap(ui, change)]


def _section_height(lines: int) -> float:
    return _CAPTION_HEIGHT + (_PICTURES_HEIGHT + lines * _LINE_HEIGHT if lines else _LINE_HEIGHT) + 6


def _losses_height(ui: Ui, report: TurnReport) -> float:
    return _section_height(max(len(_loss_lines(ui, info)) for info in report.sides))


def _holdings_height(ui: Ui, report: TurnReport) -> float:
    lines = max(len(_holding_lines(ui, info)) for info in report.sides)
    return _section_height(lines) if report.has_holdings else 0
