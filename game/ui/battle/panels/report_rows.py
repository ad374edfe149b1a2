"""The rows of a report, and the headed sections that some are grouped in."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from game.draw import palette
from game.draw.palette import Colour, mix
from game.draw.tokens import model_picture
from game.engine.marks import Picture, Row, Section, Tone
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import Column, Ui, trimmed

_TABLE_ROW_HEIGHT, _SECTION_ROW_HEIGHT = 19, 21
_HEADING_HEIGHT = 24
_SIZE, _NOTE_SIZE = 12.5, 11
_PICTURE, _PICTURE_ROOM = 16, 23
_GAP = 6
_LEAST_LABEL_WIDTH = 60
_PENDING_FADE = 0.35  # how far a figure fades into the panel while it is worked out again


@dataclass(frozen=True)
class RowPainter:
    """Draws rows down a column. Each widget's subject is its row, so that the working can be shown."""

    ui: Ui
    side: int
    open_rule: OpenRule
    name: str  # the start of each widget's id

    def draw_rows(self, column: Column, rows: Sequence[Row]) -> None:
        for i, row in enumerate(rows):
            self._draw_row(column, row, i, is_in_section=False)

    def draw_sections(self, column: Column, sections: Sequence[Section], first_number: int = 0) -> None:
        """Draw the sections that have rows. Their rows are numbered on from one section to the next."""
        number = first_number
        for section in (section for section in sections if section.rows):
            heading = column.take(_HEADING_HEIGHT)
            if any(row.label or row.note for row in section.rows):  # blank ones only keep its height steady
                self.ui.add(f"{self.name}/{section.heading.lower()}", heading, label=section.heading)
                self.ui.text(section.heading, heading.move(0, 2), 13, self._colour(section.tone), bold=True)
            for row in section.rows:
                self._draw_row(column, row, number, is_in_section=True)
                number += 1

    def _draw_row(self, column: Column, row: Row, number: int, is_in_section: bool) -> None:
        ui, lines = self.ui, _label_lines(self.ui, column.width, row, is_in_section)
        height = _row_height(is_in_section)
        whole = column.take(height * len(lines))
        if not (row.label or row.note):
            return
        label = f"{', '.join(filter(None, (row.label, row.note)))}: {row.value}"
        tip = "" if row.working else ui.glossary.explain(label)  # the working is shown where a tip would be
        if ui.add(f"{self.name}/row {number}", whole, tip=tip, label=label, subject=row) and row.working:
            ui.box(whole.inflate(10, 0), palette.HOVER, None, 5)
        colour = self._colour(row.tone)
        figure_colour = mix(colour, palette.PANEL, _PENDING_FADE) if row.is_pending else colour
        line = FRect(whole.x, whole.y, whole.w, height)
        if _has_rule_column(row, is_in_section):
            line = rule_link(ui, f"{self.name}/rule {number}", line, row.rule, self.open_rule)
        value_width = ui.text(row.value, line, _SIZE, figure_colour, row.strong or is_in_section, "right")
        if row.picture:
            draw_picture(ui, row.picture, FRect(line.x, line.y, _PICTURE, height), _PICTURE)
            line = trimmed(line, left=_PICTURE_ROOM)
        for i, words in enumerate(lines):
            ui.text(words, line.move(0, i * height), _SIZE, colour, row.strong)
        if row.note:
            last = line.move(0, (len(lines) - 1) * height)
            used = ui.width_of(lines[-1], _SIZE, row.strong) + _GAP if lines[-1] else 0
            room = trimmed(last, used, value_width if len(lines) == 1 else 0)
            ui.text(row.note, room, _NOTE_SIZE, palette.DIM)

    def _colour(self, tone: Tone) -> Colour:
        return palette.of_tone(tone, self.ui.sides[self.side])


def rows_height(ui: Ui, width: float, rows: Sequence[Row], is_in_section: bool = False) -> float:
    return sum(_row_height(is_in_section) * len(_label_lines(ui, width, row, is_in_section)) for row in rows)


def sections_height(ui: Ui, width: float, sections: Sequence[Section]) -> float:
    return sum(
        _HEADING_HEIGHT + rows_height(ui, width, section.rows, is_in_section=True)
        for section in sections
        if section.rows
    )


def draw_picture(ui: Ui, picture: Picture, rect: FRect, size: float) -> None:
    ui.image(model_picture(picture.art, ui.sides[picture.side], size * ui.scale), rect.center)


def _row_height(is_in_section: bool) -> float:
    return _SECTION_ROW_HEIGHT if is_in_section else _TABLE_ROW_HEIGHT


def _has_rule_column(row: Row, is_in_section: bool) -> bool:
    """Return whether room is kept for a rule's number. A table keeps it in every row, to line up."""
    return bool(row.rule) or not (is_in_section or row.picture)


def _label_lines(ui: Ui, width: float, row: Row, is_in_section: bool) -> tuple[str, ...]:
    """Return a row's label, wrapped. A blank line is added for a note that does not fit after it."""
    room = width - ui.width_of(row.value, _SIZE, row.strong or is_in_section) - _GAP
    room -= RULE_WIDTH if _has_rule_column(row, is_in_section) else 0
    room = max(room - (_PICTURE_ROOM if row.picture else 0), _LEAST_LABEL_WIDTH)
    lines = ui.lines(row.label, room, _SIZE, row.strong) or ("",)
    if len(lines) > 1 and " " not in lines[-1]:  # a word must not be left alone on the last line
        kept, _, moved = lines[-2].rpartition(" ")
        if " " in kept and ui.width_of(ending := f"{moved} {lines[-1]}", _SIZE, row.strong) <= room:
            lines = (*lines[:-2], kept, ending)
    needed = ui.width_of(lines[-1], _SIZE, row.strong) + _GAP + ui.width_of(row.note, _NOTE_SIZE)
    return (*lines, "") if row.note and needed > room else lines
