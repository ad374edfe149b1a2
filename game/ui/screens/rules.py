"""The rule reference."""

import re
from functools import partial

import pygame
from pygame import FRect

from game import registry
from game.draw import palette
from game.teach.diagrams import diagrams_for
from game.teach.lessons.syllabus import page_for
from game.teach.reference import Paragraph, Reference, entry_for
from game.ui.screen import Host, Pointer, Screen, rules_in_force
from game.ui.screens.page import draw_page_frame
from game.ui.teach.figures import RuleFigures
from game.ui.text_field import TextField
from game.ui.widgets import Column, Scroll, Ui, last, trimmed
from game.words import count_of

_ROW_HEIGHT = 27
_LIST_WIDTH = 372
_LONGEST_QUERY = 40
_MAX_SUGGESTIONS = 12


class RulesScreen(Screen):
    """The rule reference: a searchable list of a game's rules, beside the open rule and its diagrams.

    It shows the house rules of the screen that it opens over.
    """

    is_dialog = True

    def __init__(self, host: Host, ruleset: str, number: str = "") -> None:
        super().__init__(host)
        self._rules = rules_in_force(host)
        self._books = _books() | {registry.system_of(ruleset).name: ruleset}
        self._references = {book: Reference(book, self._rules) for book in self._books.values()}
        self.reference = self._references[ruleset]
        self._field = TextField(_LONGEST_QUERY, on_change=self._search)
        self._found = self._paragraphs  # those that the search has left
        self.number, self._must_scroll = entry_for(ruleset, number) or self._numbers[0], True
        self.figures = RuleFigures(self.number, self._rules)

    @property
    def _paragraphs(self) -> dict[str, Paragraph]:
        return self.reference.paragraphs

    @property
    def _numbers(self) -> list[str]:
        return list(self._found)

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, "Rules", 1380, 800)
        books = FRect(body.x + _LIST_WIDTH + 22, body.y - 50, 150 * len(self._books), 32)
        titles = [(book, registry.system_of(game).title) for game, book in self._books.items()]
        ui.choice("rules/book", books, titles, self.reference.ruleset, self._open_book)
        self._draw_caption(ui, FRect(body.x + 100, books.y, _LIST_WIDTH - 90, books.h))
        self._field.draw(
            ui,
            "rules/search",
            FRect(body.x + 12, body.y + 10, _LIST_WIDTH - 24, 34),
            "Type to search, by words or by number",
        )
        self._draw_list(ui, FRect(body.x, body.y + 46, _LIST_WIDTH, body.h - 46))
        if self.figures.rule != self.number:
            self.figures = RuleFigures(self.number, self._rules)
        text = trimmed(body, left=_LIST_WIDTH)
        if self.figures:
            figure = last(text, text.w * 0.62)
            self.figures.draw(ui, trimmed(figure.inflate(0, -28), right=18), self._follow_link)
            text = trimmed(text, right=figure.w)
        with ui.scrolling("rules/text", trimmed(text, right=max(text.w - 760, 0)), 22) as column:
            paragraph = self._found.get(self.number) or self._paragraphs[self.number]
            ui.paragraph(f"{self.number}  {paragraph.title}", column, 20, bold=True, gap=12)
            ui.paragraph(paragraph.text, column, 15.5, gap=14)
            self._draw_differences(ui, column)
            if lesson_page := page_for(self.number):
                row, label = column.take(34, 18), f"Lesson: {lesson_page.lesson.title}"
                row.w = min(row.w, ui.width_of(label, 13, True) + 36)
                ui.button(
                    "rules/lesson",
                    row,
                    label,
                    partial(self.host.teach, *lesson_page),
                    accent=palette.GOOD,
                    size=13,
                )
                if (rules := self.reference.rules) and rules.differences():
                    note, row = "Lessons use the standard rules.", column.take(18, 14).move(0, -12)
                    ui.add("rules/lesson note", row, label=note)
                    ui.text(note, row, 12.5, palette.WARN)
            if paragraph.ruling:
                ui.text("How this game reads it", column.take(26), 13, palette.LINK, True)
                ui.paragraph(paragraph.ruling, column, 14.5, palette.DIM, gap=16)
            self._draw_cross_references(ui, column, f"{paragraph.text} {paragraph.ruling}")
            if not self.figures and self.number == next(iter(self._paragraphs)):
                self._draw_diagram_suggestions(ui, column)

    def press(self, pointer: Pointer) -> None:
        if self.figures.diagram:
            self.figures.diagram.press(pointer.at)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        if self.figures.diagram and is_over_table:
            self.figures.diagram.move(pointer.at)

    def release(self, pointer: Pointer) -> None:
        if self.figures.diagram:
            self.figures.diagram.release()

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if (direction := {pygame.K_UP: -1, pygame.K_DOWN: 1}.get(key)) and self.number in self._numbers:
            self._select(self._numbers[(self._numbers.index(self.number) + direction) % len(self._numbers)])

    def _draw_caption(self, ui: Ui, rect: FRect) -> None:
        """Name the set of rules that the reference is showing, in a game that has house rules."""
        if rules := self.reference.rules:
            is_changed = bool(rules.differences())
            tip = f"{rules.caption}. A dot marks each rule that they change." if is_changed else ""
            ui.add("rules/set", rect, label=rules.caption, tip=tip)
            ui.text(rules.caption, rect, 13, palette.WARN if is_changed else palette.DIM)

    def _draw_list(self, ui: Ui, rect: FRect) -> None:
        if self._must_scroll and self.number in self._numbers:
            ui.scrolls["rules/list"] = Scroll(
                max(self._numbers.index(self.number) * _ROW_HEIGHT - rect.h / 2, 0)
            )
        self._must_scroll = False
        with ui.scrolling("rules/list", rect) as column:
            if not self._numbers:
                ui.text(
                    "No rule has all of that.", trimmed(column.take(_ROW_HEIGHT), left=8), 13, palette.DIM
                )
                self._draw_matches_in_other_books(ui, column)
            for number in self._numbers:
                row, is_open = column.take(_ROW_HEIGHT), number == self.number
                if ui.add(f"rules/{number}", row, partial(setattr, self, "number", number)) or is_open:
                    ui.box(row, palette.HOVER if is_open else palette.RAISED, None, 5)
                ui.text(number, trimmed(row, left=8), 12.5, palette.LINK)
                if self.reference.differences(number):
                    ui.text("●", dot := last(row, 20), 10, palette.WARN)
                    row = trimmed(row, right=dot.w)
                ui.text(self._paragraphs[number].title, trimmed(row, left=60), 12.5, bold=is_open)

    def _draw_differences(self, ui: Ui, column: Column) -> None:
        """List the values in the open rule that are not standard."""
        if differences := self.reference.differences(self.number):
            heading, lines = column.take(26), "\n".join(map(str, differences))
            ui.add("rules/differences", heading, label=lines)
            ui.text("Changed by house rules", heading, 13, palette.WARN, True)
            ui.paragraph(lines, column, 14, gap=16)

    def _draw_matches_in_other_books(self, ui: Ui, column: Column) -> None:
        for game, book in self._books.items():
            if found := self._references[book].search(self._field.text):
                label = f"{len(found)} in {registry.system_of(game).title}"
                show = partial(self._open_book, book)
                ui.button(f"rules/found in {book}", column.take(30, 4), label, show, size=13)

    def _draw_diagram_suggestions(self, ui: Ui, column: Column) -> None:
        """Draw buttons for a sample of the rules that have diagrams. They go on a book's first page."""
        if with_diagrams := [number for number in self._paragraphs if diagrams_for(number)]:
            heading = f"{count_of(len(with_diagrams), 'rule')} with a diagram that you can drag. Try these"
            ui.text(heading, column.take(44).move(0, 6), 13, palette.LINK, True)
        stride = max(len(with_diagrams) // _MAX_SUGGESTIONS, 1)
        for number, cell in column.grid(with_diagrams[::stride][:_MAX_SUGGESTIONS], 2, 32):
            label = f"{number}  {self._paragraphs[number].title}"
            ui.button(f"rules/drawn {number}", cell, label, partial(self._follow_link, number), size=12.5)

    def _open_book(self, ruleset: str) -> None:
        if ruleset != self.reference.ruleset:
            self.reference = self._references[ruleset]
            self.number = next(iter(self._paragraphs))
            self._search(self._field.text)

    def _draw_cross_references(self, ui: Ui, column: Column, words: str) -> None:
        """Draw a link to each rule whose number is in some text."""
        for number in dict.fromkeys(re.findall(r"[A-Z]?\d+(?:\.\d+)+(?!″|\d)", words)):
            if number in self._paragraphs:
                label, row = f"See {number}  {self._paragraphs[number].title}", column.take(22)
                ui.link(
                    f"rules/see {number}",
                    trimmed(row, right=row.w - ui.width_of(label, 13)),
                    label,
                    partial(self._follow_link, number),
                    13,
                )

    def _search(self, query: str) -> None:
        self._found = self.reference.search(query)
        self._select(self._numbers[0] if self._numbers and query else self.number)

    def _follow_link(self, number: str) -> None:
        self._field.clear()
        self._search("")
        self._select(number)

    def _select(self, number: str) -> None:
        self.number, self._must_scroll = number, True


def _books() -> dict[str, str]:
    """Return, by each game's name, the ruleset whose reference has all of its rules."""
    return {system.name: system.rulebook for system in registry.systems()}
