"""The part of a page in which values are found and changed: a search, a list of chapters, and the rows."""

from functools import partial
from itertools import groupby
from typing import Any

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues, Switch
from game.files.house_rules.keys import as_key, nearest_key, search
from game.teach.reference import main_titles
from game.ui.house_rules.document import RulesDocument
from game.ui.house_rules.rows import draw_row
from game.ui.screen import Host
from game.ui.text_field import TextField
from game.ui.widgets import ESCAPE, Column, Ui, last, trimmed

# The views that are not chapters.
CHANGES = "changes"
SWITCHES = "switches"

_LIST_WIDTH = 214
_LONGEST_QUERY = 40


class ValuesPanel:
    """Shows one view of a document's values, or else whatever a search finds among all of them."""

    def __init__(self, host: Host, standard: RuleValues, view: str) -> None:
        self._host, self._standard, self._view = host, standard, view
        self._field = TextField(_LONGEST_QUERY, on_change=self._scroll_to_top, shares_keyboard=True)
        # A row stays among the changes when it passes through its usual value, or it would leave mid-click.
        self._listed_changes: set[str] = set()
        self._must_scroll = True

    def show(self, view: str) -> None:
        """Turn to `CHANGES`, `SWITCHES` or a chapter."""
        self._view, self._listed_changes = view, set()
        self._clear_search()

    def draw(self, ui: Ui, rect: FRect, document: RulesDocument[Any]) -> None:
        changed = {change.key for change in document.rules.differences()}
        self._listed_changes |= changed
        with ui.scrolling("values/views", trimmed(rect, right=rect.w - _LIST_WIDTH), 10) as column:
            self._draw_views(ui, column, changed)
        rest = trimmed(rect, left=_LIST_WIDTH)
        self._draw_search(ui, FRect(rest.x + 8, rest.y + 10, rest.w - 24, 34))
        if self._must_scroll:
            ui.scrolls.pop("values/rows", None)
            self._must_scroll = False
        with ui.scrolling("values/rows", FRect(rest.x, rest.y + 46, rest.w, rest.h - 46), 8) as column:
            column.width -= 8
            self._draw_rows(ui, column, document)

    @property
    def _query(self) -> str:
        return self._field.text.strip()

    def _keys_in(self, view: str) -> list[str]:
        settings = self._standard.settings()
        if view == CHANGES:
            return [key for key in settings if key in self._listed_changes]
        if view == SWITCHES:
            return [key for key, setting in settings.items() if isinstance(setting, Switch)]
        return [key for key in settings if self._standard.chapter_of(key) == view]

    def _draw_views(self, ui: Ui, column: Column, changed: set[str]) -> None:
        views = {CHANGES: "What differs", SWITCHES: "Switches", **self._standard.chapters}
        for view, title in views.items():
            row = column.take(28, 10 if view == SWITCHES else 1)
            is_open = view == self._view and not self._query
            count = len(changed.intersection(self._keys_in(view)))
            if ui.add(f"view/{view}", row, partial(self.show, view), label=f"{title} {count}") or is_open:
                ui.box(row, palette.HOVER if is_open else palette.RAISED, None, 6)
            if is_chapter := view in self._standard.chapters:
                ui.text(view, trimmed(row, left=8), 12.5, palette.DIM)
            ui.text(title, trimmed(row, 32 if is_chapter else 8, 26), 13, bold=is_open)
            if count:
                ui.text(str(count), trimmed(row, right=8), 12.5, palette.WARN, True, "right")

    def _draw_search(self, ui: Ui, rect: FRect) -> None:
        self._field.draw(ui, "values/search", rect, "Type to search every chapter, by words or by paragraph")
        if self._field.text:
            cell = last(rect, 34).inflate(-6, -6)
            ui.button("values/clear", cell, "×", self._clear_search, tip="Esc", keys=ESCAPE)

    def _draw_rows(self, ui: Ui, column: Column, document: RulesDocument[Any]) -> None:
        standard = self._standard
        keys = search(self._query, standard, main_titles()) if self._query else self._keys_in(self._view)
        notice = ""
        if self._query and not keys:
            keys = [nearest_key(as_key(self._query), standard.settings())]
            notice = "No value has all of that. The nearest is below. A unit’s own figures are changed "
            notice += "with house data, under Armies."
        elif not keys:
            notice = "Nothing differs from the standard rules. Pick a chapter, or type to search."
        if notice:
            words = Column(column.x + 10, column.y + 8, column.width - 20, column.view)
            ui.add("values/notice", FRect(words.x, words.y, words.width, 20), label=notice)
            ui.paragraph(notice, words, 13, palette.DIM)
            column.y = words.y
        for chapter, in_chapter in groupby(keys, standard.chapter_of):
            ui.text(standard.chapters[chapter], trimmed(column.take(34), left=10), 15, bold=True)
            for key in in_chapter:
                draw_row(ui, column, self._host, document, key, getattr(standard, key))

    def _clear_search(self) -> None:
        self._field.clear()
        self._must_scroll = True

    def _scroll_to_top(self, _query: str) -> None:
        self._must_scroll = True
