"""One value of the rules, as a row in which it is changed."""

import math
from functools import partial
from typing import Any

from pygame import FRect

from game import registry
from game.draw import palette
from game.engine.rule_values import Number, Switch, Value
from game.files.house_rules.values import as_figure, range_in_words
from game.ui.house_rules.differences import in_a_sentence
from game.ui.house_rules.document import RulesDocument
from game.ui.house_rules.value_dialog import ValueDialog, why_narrowed
from game.ui.screen import Host
from game.ui.screens.rules import RulesScreen
from game.ui.widgets import Column, Ui, last, trimmed

_RULE_WIDTH, _RESET_WIDTH, _STEPPER_WIDTH, _SWITCH_WIDTH = 58, 58, 156, 330
_LABEL_SIZE, _LINE_HEIGHT, _CONTROL_HEIGHT = 13.5, 19, 30
_CHANGED_FILL = palette.mix(palette.PANEL, palette.WARN, 0.09)


def draw_row(
    ui: Ui, column: Column, host: Host, document: RulesDocument[Any], key: str, usual: Value
) -> None:
    """Draw a value's paragraph, label, range and control. One that is not `usual` is marked, with a reset."""
    setting, value = document.rules.settings()[key], getattr(document.rules, key)
    control_width = min(_SWITCH_WIDTH, column.width / 2) if isinstance(setting, Switch) else _STEPPER_WIDTH
    words_width = column.width - _RULE_WIDTH - control_width - _RESET_WIDTH - 12
    lines = ui.lines(setting.label, words_width, _LABEL_SIZE)
    row = column.take(len(lines) * _LINE_HEIGHT + 27, 2)
    if not row.colliderect(column.view):
        return
    is_changed = value != usual
    facts = range_in_words(setting, document.rules.range_of(key)) if isinstance(setting, Number) else ""
    if is_changed or not facts:
        facts = " · ".join(filter(None, [f"Usually {in_a_sentence(setting, usual)}", facts]))
    if ui.add(f"value/{key}/row", row, label=f"{setting.label}. {facts}") or is_changed:
        ui.box(row, _CHANGED_FILL if is_changed else palette.RAISED, None, 6)
    else:
        ui.fill(FRect(row.x + 6, row.bottom, row.w - 12, 1), palette.RAISED)
    words = Column(row.x + _RULE_WIDTH, row.y + 5, words_width, row)
    number = FRect(row.x + 10, words.y, ui.width_of(setting.rule, 12.5), _LINE_HEIGHT)
    ui.link(f"value/{key}/rule", number, setting.rule, partial(open_paragraph, host, setting.rule), 12.5)
    for line in lines:
        ui.text(line, words.take(_LINE_HEIGHT), _LABEL_SIZE)
    fact_row = words.take(17)
    used = ui.text(facts, fact_row, 11.5, palette.WARN if is_changed else palette.DIM)
    if ui.width_of(key, 11.5) + used + 12 < fact_row.w:
        ui.text(key, trimmed(fact_row, left=used + 12), 11.5, palette.FAINT)
    middle = row.inflate(0, _CONTROL_HEIGHT - row.h)
    control = last(trimmed(middle, right=_RESET_WIDTH), control_width)
    if isinstance(setting, Switch):
        readings, accent = (
            [(False, setting.off), (True, setting.on)],
            palette.WARN if is_changed else palette.LINK,
        )
        ui.choice(f"value/{key}", control, readings, value, partial(document.set_value, key), 12, accent)
    else:
        _draw_stepper(ui, control, host, document, key, is_changed)
    if is_changed:
        reset, tip = partial(document.reset, key), f"Back to {in_a_sentence(setting, usual)}"
        ui.link(f"value/{key}/reset", trimmed(middle, right=12), "Reset", reset, 12.5, tip=tip)


def open_paragraph(host: Host, number: str) -> None:
    """Open the reference at a paragraph. It shows the values of the screen that it opens over."""
    host.push(RulesScreen(host, registry.main_system().rulebook, number))


def _draw_stepper(
    ui: Ui, rect: FRect, host: Host, document: RulesDocument[Any], key: str, is_changed: bool
) -> None:
    rules, set_value = document.rules, partial(document.set_value, key)
    setting, value, (least, most) = rules.settings()[key], getattr(rules, key), rules.range_of(key)
    assert isinstance(setting, Number)
    # A typed figure may lie between two steps, and then a click goes to the next one.
    down = max((math.ceil(value / setting.step) - 1) * setting.step, least)
    up = min((math.floor(value / setting.step) + 1) * setting.step, most)
    for name, label, cell, target, can_step in (
        ("less", "−", trimmed(rect, right=rect.w - 34), down, down < value),
        ("more", "+", last(rect, 34), up, up > value),
    ):
        action = partial(set_value, as_figure(setting, target)) if can_step else None
        tip = "" if can_step else why_narrowed(rules, key)
        ui.button(f"value/{key}/{name}", cell, label, action, tip=tip, size=16)

    def ask() -> None:
        host.push(ValueDialog(host, rules, key, set_value))

    box, ink = trimmed(rect, 38, 38), palette.WARN if is_changed else palette.TEXT
    is_hovered = ui.add(f"value/{key}", box, ask, "Click to type it", label=setting.show(value))
    ui.box(box, palette.BACKDROP, palette.LINK if is_hovered else palette.BORDER, 6)
    ui.text(setting.show(value), box, 14, ink, True, "centre")
