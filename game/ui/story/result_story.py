"""The result's first tab: the turning point, the best squads and the headlines, each a link to the replay."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.draw.text import at_most
from game.engine.story.result import Highlight, ResultStory
from game.ui.replay.pips import Watch
from game.ui.story.lead_chart import draw_lead
from game.ui.story.pictures import draw_model
from game.ui.widgets import Column, Ui, last, split, trimmed

_GAP, _PAD = 12, 14
_LIST_SHARE = 0.36
_SQUAD_HEIGHT = 132
_LOWEST_CHART = 56


def draw_story(ui: Ui, rect: FRect, story: ResultStory, watch: Watch) -> None:
    left = trimmed(rect, right=rect.w * _LIST_SHARE + _GAP)
    column = Column(left.x, left.y, left.w, left)
    _draw_turning_point(ui, column.take(left.h - _SQUAD_HEIGHT - _GAP, _GAP), story, watch)
    for side, cell in enumerate(split(column.take(_SQUAD_HEIGHT), 2, _GAP)):
        _draw_best_squad(ui, cell, side, story, watch)
    _draw_list(ui, last(rect, rect.w * _LIST_SHARE), story, watch)


def _begin_part(ui: Ui, name: str, rect: FRect, caption: str, highlight: Highlight, watch: Watch) -> Column:
    """Draw the box and the caption of one part, and return the room under them."""
    is_hovered = _add_link(ui, name, rect, highlight, watch)
    ui.box(rect, palette.HOVER if is_hovered else palette.RAISED, None, 10)
    column = Column(rect.x + _PAD, rect.y + 9, rect.w - 2 * _PAD, rect)
    row = column.take(20, 2)
    used = _draw_when(ui, row, highlight, is_hovered)
    ui.text(caption.upper(), trimmed(row, right=used + 8), 11, palette.DIM, True)
    return column


def _add_link(ui: Ui, name: str, rect: FRect, highlight: Highlight, watch: Watch) -> bool:
    """Make a rect open the replay at a highlight, if it has one. Return whether that link is pointed at."""
    label = f"{highlight.title}. {highlight.text}".strip()
    if highlight.position is None:
        ui.add(f"story/{name}", rect, label=label)
        return False
    return ui.add(f"story/{name}", rect, partial(watch, highlight.position, highlight.event), label=label)


def _draw_when(ui: Ui, row: FRect, highlight: Highlight, is_hovered: bool) -> float:
    if highlight.position is None:
        return 0
    words = f"{'Watch' if is_hovered else highlight.when} ›"
    return ui.text(words, row, 12, palette.WHITE if is_hovered else palette.LINK, align="right")


def _draw_turning_point(ui: Ui, rect: FRect, story: ResultStory, watch: Watch) -> None:
    highlight = story.turning_point
    column = _begin_part(ui, "turning point", rect, story.turning_caption, highlight, watch)
    ui.text(
        with_symbol(highlight.side, highlight.title),
        column.take(28),
        19,
        ui.side_colour(highlight.side),
        True,
    )
    ui.paragraph(highlight.text, column, 13.5, gap=6)
    if (height := rect.bottom - column.y - 8) >= _LOWEST_CHART:
        draw_lead(ui, column.take(height), story)


def _draw_best_squad(ui: Ui, rect: FRect, side: int, story: ResultStory, watch: Watch) -> None:
    highlight, name = story.best_squads[side], story.summary.final.sides[side].name
    column = _begin_part(ui, f"best squad {side}", rect, f"Best of {name}", highlight, watch)
    if highlight.art:
        draw_model(ui, highlight.art, side, (column.x + 36, (column.y + rect.bottom - 8) / 2), 66)
        column = Column(column.x + 86, column.y, column.width - 86, rect)
    ui.text(with_symbol(side, highlight.title), column.take(24), 16, ui.sides[side], True)
    _draw_lines(ui, column, highlight.text, 4)


def _draw_list(ui: Ui, rect: FRect, story: ResultStory, watch: Watch) -> None:
    ui.box(rect, palette.RAISED, None, 10)
    blows = [story.heaviest_blow] if story.heaviest_blow else []
    parts = (
        ("commander", "Commanders lost", story.commanders_lost),
        ("blow", "The heaviest blow", blows),
        ("headline", "As it happened", story.headlines),
    )
    with ui.scrolling("story/list", rect, 9) as column:
        for name, caption, highlights in (part for part in parts if part[2]):
            ui.text(caption.upper(), trimmed(column.take(20, 2), left=5), 11, palette.DIM, True)
            for i, highlight in enumerate(highlights):
                _draw_row(ui, column, f"{name} {i}", highlight, watch)
            column.y += 8
        if not any(highlights for _, _, highlights in parts):
            ui.add("story/quiet", rect, label=(words := "Not a model was lost."))
            ui.text("AS IT HAPPENED", trimmed(column.take(20, 2), left=5), 11, palette.DIM, True)
            ui.paragraph(words, Column(column.x + 5, column.y, column.width - 10, rect), 13.5)


def _draw_row(ui: Ui, column: Column, name: str, highlight: Highlight, watch: Watch) -> None:
    width = column.width - 54
    titles, lines = ui.lines(highlight.title, width - 62, 13.5, True), ui.lines(highlight.text, width, 12.5)
    row = column.take(max(19 * len(titles) + 17 * len(lines), 28) + 10)
    if not row.colliderect(column.view):
        return
    if is_hovered := _add_link(ui, name, row, highlight, watch):
        ui.box(row, palette.HOVER, None, 7)
    draw_model(ui, highlight.art, highlight.side, (row.x + 21, row.centery), 27)
    words = Column(row.x + 44, row.centery - (19 * len(titles) + 17 * len(lines)) / 2, width, row)
    _draw_when(ui, FRect(words.x, words.y, width, 19), highlight, is_hovered)
    for title in titles:
        ui.text(title, words.take(19), 13.5, bold=True)
    _draw_lines(ui, words, highlight.text, len(lines), palette.DIM)


def _draw_lines(ui: Ui, column: Column, words: str, most: int, colour: palette.Colour = palette.TEXT) -> None:
    """Draw wrapped words in some lines at most. The last is cut short if it must be."""
    for line in at_most(ui.lines(words, column.width, 12.5), most):
        ui.text(line, column.take(17), 12.5, colour)
