"""Saying that a game is played under house rules, and showing what they change."""

import math
from functools import partial
from pathlib import Path

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues
from game.ui.house_rules.differences import changes_tip, draw_differences, in_a_sentence
from game.ui.house_rules.document import kept_namesake, kept_path_of
from game.ui.house_rules.naming import ask_to_keep
from game.ui.house_rules.rows import open_paragraph
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Ui, last, trimmed
from game.words import count_of

_BADGE_SIZE = 12.5
_WIDEST_BADGE = 260
_NARROWEST_BADGE = 96


def badge_width(ui: Ui, rules: RuleValues | None) -> float:
    """Return the width in which `draw_badge` need cut nothing short, or 0 if there is no badge."""
    if rules is None or not rules.differences():
        return 0
    widths = [
        ui.width_of(words, _BADGE_SIZE, True) + 20 for words in (rules.caption, rules.name or rules.caption)
    ]
    return math.ceil(widths[0] if widths[0] < _WIDEST_BADGE else min(widths[1], _WIDEST_BADGE))


def draw_badge(ui: Ui, host: Host, rules: RuleValues, row: FRect) -> None:
    """Name some house rules at the start of a row, on a badge that opens them."""
    room = max(min(row.w, _WIDEST_BADGE), _NARROWEST_BADGE)
    fits = ui.width_of(rules.caption, _BADGE_SIZE, True) + 20 <= room
    words = rules.caption if fits else rules.name or rules.caption
    badge = FRect(row.x, row.centery - 12, min(ui.width_of(words, _BADGE_SIZE, True) + 20, room), 24)

    def show() -> None:
        host.push(RulesInForceScreen(host, rules))

    tip = f"{rules.caption}\n{changes_tip(rules)}"
    is_hovered = ui.add("rules in force", badge, show, tip, label=rules.caption)
    ui.box(badge, palette.mix(palette.PANEL, palette.WARN, 0.3 if is_hovered else 0.14), palette.WARN, 12)
    ui.text(words, badge.inflate(-16, 0), _BADGE_SIZE, palette.WARN, True, "centre")


def _how_the_kept_set_differs(rules: RuleValues) -> str:
    """Return a notice if the player's set of the same name has other values, or else ""."""
    kept, values = kept_namesake(rules), rules.values()
    if kept is None or not (keys := [key for key, value in kept.values().items() if value != values[key]]):
        return ""
    setting, others = rules.settings()[keys[0]], len(keys) - 1
    first = f"{setting.label} is {in_a_sentence(setting, kept.values()[keys[0]])} there"
    rest = f", with {count_of(others, 'other difference')}" if others else ""
    return f"Your set of this name is not the same as this game’s: {first}{rest}."


class RulesInForceScreen(Screen):
    """The differences of a game's rules, which cannot be changed once it has started, but can be kept."""

    is_dialog = True

    def __init__(self, host: Host, rules: RuleValues) -> None:
        super().__init__(host)
        self._rules, self._kept = rules, kept_path_of(rules)
        self._note = rules.note or _how_the_kept_set_differs(rules)

    def draw(self, ui: Ui) -> None:
        rules = self._rules
        height = 180 + 46 * len(rules.differences()) + (70 if self._note else 0)
        body = draw_page_frame(self, ui, rules.caption, 620, min(height, 720))
        with ui.scrolling("rules in force/list", FRect(body.topleft, (body.w, body.h - 58)), 20) as column:
            if self._note:
                ui.add("rules in force/note", FRect(column.x, column.y, column.width, 18), label=self._note)
            ui.paragraph(self._note, column, 13, palette.DIM, gap=14)
            draw_differences(ui, column, rules, partial(open_paragraph, self.host))
        footer = FRect(body.x + 20, body.bottom - 50, body.w - 40, 36)
        status = (
            f"Among your sets, as {self._kept.name}"
            if self._kept
            else "A game keeps the rules that it began with."
        )
        ui.add("rules in force/status", footer, label=status)
        ui.text(status, trimmed(footer, right=160), 12.5, palette.DIM)
        keep = partial(ask_to_keep, self.host, "Keep these rules as a set", rules, self._note_kept)
        ui.button("keep", last(footer, 150), "Keep as a set", None if self._kept else keep, size=13)

    def _note_kept(self, path: Path) -> None:
        self._kept = path
