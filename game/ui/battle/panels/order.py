"""The panel on the order that is being drafted: what it is, its steps, and what it gets and risks."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.draw import palette
from game.engine.marks import Report, Row, Section
from game.match.orders.order import Order
from game.match.orders.planner import OrderWords
from game.ui.battle.panels.close_cross import draw_close_cross
from game.ui.battle.panels.report_rows import (
    RowPainter,
    draw_picture,
    rows_height,
    sections_height,
)
from game.ui.battle.tools.order import OrderTool
from game.ui.stat_card import OpenRule
from game.ui.widgets import Column, Ui, last, trimmed

_PAD = 11
_TITLE_HEIGHT, _STEP_HEIGHT, _FOOTER_HEIGHT, _LISTED_HEIGHT = 20, 17, 18, 20
_LISTED_SIZE, _LISTED_INDENT, _LISTED_LEADING = 12, 34, 15
_RULE_HEIGHT = 7  # the room that a dividing line takes
_PICTURE, _PICTURE_ROOM = 32, 42
_TITLE_SIZE, _STEP_SIZE, _STEP_GAP = 13.5, 11.5, 4
_LEAST_ROWS = 2  # in a section that is being folded
_FOLDED = "folded"  # the topic of the row that stands for those folded away
_FOOTER = "Point at a line for its working"


class _PlacedWords(NamedTuple):
    """Some words of the line of steps, and where they go within it."""

    words: str
    part_id: str  # "" for words that are not a step
    rect: FRect


class OrderPanel:
    """The panel for a tool's current order. With several orders drafted, it lists them all first."""

    def __init__(self, ui: Ui, tool: OrderTool, words: OrderWords, open_rule: OpenRule, width: float) -> None:
        self._ui, self._draft, self._words, self._open_rule = ui, tool.draft, words, open_rule
        self._report = tool.description.report
        self._width = width - 2 * _PAD
        self._title = ui.lines(words.title, self._width - _PICTURE_ROOM, _TITLE_SIZE, True) or ("",)
        self._steps = _lay_out_steps(ui, words, self._width - _PICTURE_ROOM)
        self._tool, self._next_squad = tool, tool.description.next_squad
        self._idle_notes = tuple(
            (piece, ui.lines(note, self._width - _PICTURE_ROOM, _STEP_SIZE))
            for piece, note in tool.description.idle_notes.items()
        )
        orders = [order for order in tool.draft.orders if not order.is_idle]
        self._listed = {
            order: each for order in orders if len(orders) > 1 and (each := tool.description.words_of(order))
        }

    @property
    def key(self) -> Hashable:
        """A value that changes whenever the panel's looks do, or what its clicks act on."""
        focus = self._draft.focus
        index = self._draft.orders.index(self._draft.current) if self._draft.current else None
        others = tuple(self._listed.items()), self._idle_notes, self._next_squad
        return self._draft, index, focus and focus.id, self._words, self._report, others

    @property
    def height(self) -> float:
        return self._height_of(self._report)

    def draw(self, rect: FRect) -> None:
        """Draw the panel. If the rect is too low for it, the rows that matter least are folded away."""
        ui, report = self._ui, self._report
        while self._height_of(report) > rect.h + 1 and (shorter := _folded(report)):
            report = shorter
        ui.box(rect)
        with ui.scrolling("report", rect, _PAD) as column:
            if self._listed:
                self._draw_orders(column)
            self._draw_header(column.take(self._header_height))
            for piece, lines in self._idle_notes:
                self._draw_idle_note(column.take(_STEP_HEIGHT * len(lines)), piece, lines)
            if self._next_squad:
                self._draw_next_squad(column.take(_STEP_HEIGHT))
                self._draw_other_squads(column.take(_STEP_HEIGHT))
            if report.rows or any(section.rows for section in report.sections):
                self._draw_rule(column)
            painter = RowPainter(ui, self._draft.start.side, self._open_rule, "report")
            painter.draw_rows(column, report.rows)
            painter.draw_sections(column, report.sections, len(report.rows))
            if self._has_working:
                ui.text(_FOOTER, column.take(_FOOTER_HEIGHT).move(0, 3), 11, palette.DIM)

    def _height_of(self, report: Report) -> float:
        ui = self._ui
        listed = sum(map(self._listed_height, self._listed.values()))
        listed += _RULE_HEIGHT + 2 if self._listed else 0
        body = rows_height(ui, self._width, report.rows) + sections_height(ui, self._width, report.sections)
        footer = _FOOTER_HEIGHT if self._has_working else 0
        header = self._header_height + sum(len(lines) for _, lines in self._idle_notes) * _STEP_HEIGHT
        header += 2 * _STEP_HEIGHT if self._next_squad else 0
        return 2 * _PAD + listed + header + (_RULE_HEIGHT + body if body else 0) + footer

    @property
    def _header_height(self) -> float:
        steps = max((each.rect.bottom for each in self._steps), default=0)
        return max(_TITLE_HEIGHT * len(self._title) + steps, _PICTURE)

    @property
    def _has_working(self) -> bool:
        return any(section.rows for section in self._report.sections)

    def _draw_rule(self, column: Column) -> None:
        room = column.take(_RULE_HEIGHT)
        self._ui.hairline(room.x, room.bottom - 2, room.w, palette.BORDER)

    def _draw_header(self, rect: FRect) -> None:
        ui, words, text = self._ui, self._words, trimmed(rect, left=_PICTURE_ROOM)
        if words.picture:
            draw_picture(ui, words.picture, FRect(rect.x, rect.y + 2, _PICTURE, _PICTURE), _PICTURE)
        title = FRect(text.x, text.y - 2, text.w, _TITLE_HEIGHT * len(self._title))
        ui.add("report/title", title, label=words.title)
        for number, line in enumerate(self._title):
            ui.text(
                line, title.move_to(h=_TITLE_HEIGHT).move(0, number * _TITLE_HEIGHT), _TITLE_SIZE, bold=True
            )
        for placed in self._steps:
            self._draw_step(placed, placed.rect.move(text.x, title.bottom + 1))

    def _draw_step(self, placed: _PlacedWords, rect: FRect) -> None:
        ui, focus = self._ui, self._draft.focus
        if not placed.part_id:
            ui.text(placed.words, rect, _STEP_SIZE, palette.DIM)
            return
        action = partial(self._put_in_focus, placed.part_id)
        subject = PointedStep(placed.part_id)
        is_hovered = ui.add(f"order/part/{placed.part_id}", rect, action, label=placed.words, subject=subject)
        is_in_focus = focus is not None and focus.id == placed.part_id
        colour = palette.WHITE if is_hovered or is_in_focus else palette.LINK
        ui.text(placed.words, rect, _STEP_SIZE, colour)
        if is_in_focus:
            ui.hairline(rect.x, rect.bottom - 1.5, ui.width_of(placed.words.rstrip(","), _STEP_SIZE), colour)

    def _draw_idle_note(self, rect: FRect, piece: str, lines: tuple[str, ...]) -> None:
        """Draw the line on an order that follows unasked. A click on it takes that squad up."""
        ui, pick = self._ui, partial(self._take_up, piece)
        tip = "This follows unasked. Click to give another order."
        cross, rect = last(rect, _LISTED_HEIGHT), trimmed(rect, right=_LISTED_HEIGHT)
        ask = self._draft.leave_out_idle_orders
        draw_close_cross(ui, f"order/idle/{piece}/remove", cross, ask, "Decide this after the dice")
        is_hovered = ui.add(f"order/idle/{piece}", rect, pick, tip=tip, label=" ".join(lines))
        first = rect.move_to(h=_STEP_HEIGHT)
        ui.text("Then", first, _STEP_SIZE, palette.DIM)
        colour = palette.WHITE if is_hovered else palette.LINK
        for number, line in enumerate(lines):
            ui.text(
                line, trimmed(first, left=_PICTURE_ROOM).move(0, number * _STEP_HEIGHT), _STEP_SIZE, colour
            )

    def _draw_next_squad(self, rect: FRect) -> None:
        """Draw the line that keeps this order and takes up the next squad, to confirm them together."""
        ui, label = self._ui, f"Order {self._next_squad} too"
        tip = "Keep this order and draft another. Enter then carries them all out."
        is_hovered = ui.add("order/next", rect, self._go_on, tip=tip, label=label)
        ui.text("Key O", rect, _STEP_SIZE, palette.DIM, align="right")
        ui.text("Then", rect, _STEP_SIZE, palette.DIM)
        colour = palette.WHITE if is_hovered else palette.LINK
        ui.text(label, trimmed(rect, left=_PICTURE_ROOM), _STEP_SIZE, colour)

    def _draw_other_squads(self, rect: FRect) -> None:
        """Draw the line that drafts the proposed order of every squad that has none."""
        ui, label = self._ui, "Everyone else as suggested"
        tip = (
            "Draft an order for each squad that has none. You see them all, and may change any, before Enter."
        )
        is_hovered = ui.add("order/rest", rect, self._tool.go_on_to_the_end, tip=tip, label=label)
        ui.text("Shift+O", rect, _STEP_SIZE, palette.DIM, align="right")
        ui.text("Or", rect, _STEP_SIZE, palette.DIM)
        colour = palette.WHITE if is_hovered else palette.LINK
        ui.text(label, trimmed(rect, left=_PICTURE_ROOM), _STEP_SIZE, colour)

    def _go_on(self) -> None:
        self._draft.refusal = self._tool.go_on()

    def _take_up(self, piece: str) -> None:
        self._draft.keep()
        self._draft.refusal = self._draft.pick(piece)

    def _put_in_focus(self, part_id: str) -> None:
        if order := self._draft.current:
            self._draft.select(order, part_id=part_id)

    def _draw_orders(self, column: Column) -> None:
        for number, (order, words) in enumerate(self._listed.items(), 1):
            self._draw_listed(column.take(self._listed_height(words)), number, order, words)
        self._draw_rule(column)
        column.y += 2

    def _listed_lines(self, words: OrderWords) -> tuple[str, ...]:
        """Return an order's line in the list, wrapped as if bold so that picking it moves nothing."""
        room = self._width - _LISTED_INDENT - _LISTED_HEIGHT
        return self._ui.lines(_listed_label(words), room, _LISTED_SIZE, bold=True)

    def _listed_height(self, words: OrderWords) -> float:
        return _LISTED_HEIGHT + _LISTED_LEADING * (len(self._listed_lines(words)) - 1)

    def _draw_listed(self, rect: FRect, number: int, order: Order, words: OrderWords) -> None:
        ui, draft, rect = self._ui, self._draft, rect.move(0, -3)
        whole = trimmed(rect, right=_LISTED_HEIGHT)
        line, label = whole.move_to(h=_LISTED_HEIGHT), _listed_label(words)
        is_hovered = ui.add(f"order/{number}", whole, partial(draft.select, order), label=label)
        if is_hovered or order is draft.current:
            ui.box(rect.inflate(10, 0), palette.HOVER if is_hovered else palette.RAISED, None, 5)
        ui.text(str(number), line, 11, palette.DIM, bold=True)
        if words.picture:
            draw_picture(ui, words.picture, FRect(line.x + 12, line.y, 17, line.h), 17)
        colour = palette.TEXT if order.verdict else palette.BAD
        for i, text in enumerate(self._listed_lines(words)):
            room = trimmed(line, left=_LISTED_INDENT).move(0, i * _LISTED_LEADING)
            ui.text(text, room, _LISTED_SIZE, colour, bold=order is draft.current)
        remove = partial(draft.remove, order)
        cross = last(rect.move_to(h=_LISTED_HEIGHT), _LISTED_HEIGHT)
        draw_close_cross(ui, f"order/{number}/remove", cross, remove, "Take this order out")


class PointedStep(NamedTuple):
    """The subject of a step's widget, by which that part's own report is shown while it is pointed at."""

    part_id: str


def _listed_label(words: OrderWords) -> str:
    deed = words.summary or words.title
    return f"{words.actor}: {deed[:1].lower()}{deed[1:]}"


def _folded(report: Report) -> Report | None:
    """Return a report with one row fewer in its longest section, or None if no more can be spared."""
    longest = max(report.sections, key=lambda section: len(_spare_rows(section)), default=None)
    if longest is None or len(_spare_rows(longest)) <= _LEAST_ROWS:
        return None
    before_last, final = (longest.rows[i] for i in _spare_rows(longest)[-2:])
    rows = list(longest.rows)
    del rows[_spare_rows(longest)[-1]]
    if final.label or final.note:  # otherwise it only keeps the section's height steady
        del rows[_spare_rows(longest)[-2]]
        hidden = before_last, *(final.working.rows if final.topic == _FOLDED and final.working else (final,))
        rows.append(
            Row(f"And {len(hidden)} more", working=Report(longest.heading, "", hidden), topic=_FOLDED)
        )
    shorter = replace(longest, rows=tuple(rows))
    return replace(report, sections=tuple(shorter if each is longest else each for each in report.sections))


def _spare_rows(section: Section) -> list[int]:
    """Return the indexes of the rows of a section that may be folded away."""
    return [i for i, row in enumerate(section.rows) if not row.is_essential]


def _lay_out_steps(ui: Ui, words: OrderWords, width: float) -> list[_PlacedWords]:
    """Place the actor's name and then each step, wrapping between steps."""
    phrases = [(words.actor, "")] if words.steps else []
    phrases += [
        (step.words if step is words.steps[-1] else f"{step.words},", step.part_id) for step in words.steps
    ]
    placed, x, y = [], 0.0, 0.0
    for phrase, part_id in phrases:
        size = min(ui.width_of(phrase, _STEP_SIZE) + 1, width)
        if x + size > width:
            x, y = 0, y + _STEP_HEIGHT
        placed.append(_PlacedWords(phrase, part_id, FRect(x, y, size, _STEP_HEIGHT)))
        x += size + _STEP_GAP - 1
    return placed
