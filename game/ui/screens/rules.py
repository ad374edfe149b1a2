"""The rule reference."""

from functools import partial

import pygame

from game.draw import palette
from game.teach.reference import entry_for, paragraphs
from game.ui.screen import Host, Screen
from game.ui.screens.page import page
from game.ui.widgets import Scroll, Ui, trimmed

_ROW = 27
_LIST_WIDTH = 370


class RulesScreen(Screen):
    is_dialog = True

    def __init__(self, host: Host, ruleset: str, number: str = "") -> None:
        super().__init__(host)
        self._paragraphs = paragraphs(ruleset)
        self._numbers = list(self._paragraphs)
        self.number = entry_for(ruleset, number) or self._numbers[0]
        self._must_scroll = True

    def draw(self, ui: Ui) -> None:
        body = page(self, ui, "Rules", 1000, 620)
        if self._must_scroll:
            ui.scrolls["rules/list"] = Scroll(max(self._numbers.index(self.number) * _ROW - body.h / 2, 0))
            self._must_scroll = False
        with ui.scrolling("rules/list", trimmed(body, right=body.w - _LIST_WIDTH)) as column:
            for number, paragraph in self._paragraphs.items():
                row = column.take(_ROW)
                if (
                    ui.add(f"rules/{number}", row, partial(setattr, self, "number", number))
                    or number == self.number
                ):
                    ui.box(row, palette.HOVER if number == self.number else palette.RAISED, None, 5)
                ui.text(number, trimmed(row, left=8), 12.5, palette.LINK)
                ui.text(paragraph.title, trimmed(row, left=54), 12.5, bold=number == self.number)
        with ui.scrolling("rules/text", trimmed(body, left=_LIST_WIDTH), 26) as column:
            paragraph = self._paragraphs[self.number]
            ui.paragraph(f"{self.number}  {paragraph.title}", column, 20, bold=True, gap=12)
            ui.paragraph(paragraph.text, column, 15.5, gap=22)
            if paragraph.ruling:
                ui.text("How this game reads it", column.take(26), 13, palette.LINK, True)
                ui.paragraph(paragraph.ruling, column, 14.5, palette.DIM)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if by := {pygame.K_UP: -1, pygame.K_DOWN: 1}.get(key):
            self.number, self._must_scroll = (
                self._numbers[(self._numbers.index(self.number) + by) % len(self._numbers)],
                True,
            )
