"""The panel with the log."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.draw import palette, shapes
from game.engine.events import Event
from game.ui.battle.panels.close_cross import draw_close_cross
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import Action, Column, Scroll, Ui

_PAD = 14
_TITLE_HEIGHT, _LINE_HEIGHT, _INDENT = 30, 19, 12
_DIE_SIZE = 17
_RECENT_ENTRIES = 120  # only this many entries are laid out, until the player scrolls back
_TYPICAL_ENTRY_HEIGHT = 24  # stands in for each entry that is not laid out


class _Entry(NamedTuple):
    """How one event is laid out."""

    lines: tuple[str, ...]
    is_heading: bool
    space_above: float
    dice_from: float  # how far along the last line its dice start, or 0 if they go below
    dice_per_row: int
    height: float


def log_height(ui: Ui, width: float, events: Sequence[Event], tallest: float) -> float:
    """Return the height of a panel that holds the whole log, but no more than `tallest`."""
    height: float = _TITLE_HEIGHT + 2 * _PAD + 2
    for event in (event for event in reversed(events) if event.text):
        entry = _laid_out(ui, width - 2 * _PAD, event)
        if (height := height + entry.space_above + entry.height) >= tallest:
            return tallest
    return height


def draw_log_panel(
    ui: Ui,
    events: Sequence[Event],
    open_rule: OpenRule,
    rect: FRect,
    name: str = "log",
    close: Action | None = None,
) -> None:
    """Draw the log, which follows its newest entry unless the player has scrolled back."""
    ui.box(rect)
    ui.text("Log", FRect(rect.x + _PAD, rect.y + 8, 100, 22), 14, bold=True)
    if close:
        draw_close_cross(ui, f"{name}/close", FRect(rect.right - 30, rect.y + 7, 22, 22), close, "Key: L")
    scroll = ui.scrolls.setdefault(name, Scroll())
    from_end, with_text = (
        scroll.max_offset - scroll.offset,
        [i for i, event in enumerate(events) if event.text],
    )
    skipped = max(len(with_text) - _RECENT_ENTRIES, 0) if from_end <= 1 else 0
    with ui.scrolling(
        name, FRect(rect.x, rect.y + _TITLE_HEIGHT, rect.w, rect.h - _TITLE_HEIGHT - 2), _PAD, follow=True
    ) as column:
        column.y += skipped * _TYPICAL_ENTRY_HEIGHT
        for i in with_text[skipped:]:
            _draw_entry(ui, column, i, events[i], open_rule)
    if scroll.is_estimated and not skipped:
        # True heights have replaced the estimates, so keep the same distance from the end.
        scroll.move(scroll.max_offset - from_end - scroll.offset)
        ui.needs_another_pass = True
    scroll.is_estimated = skipped > 0


def _laid_out(ui: Ui, column_width: float, event: Event) -> _Entry:
    is_heading = not (event.rule or event.detail or event.side is not None)
    width = column_width - (_INDENT if event.detail else 0) - RULE_WIDTH
    lines = ui.lines(event.text, width, 12)
    after_text = ui.width_of(lines[-1], 12) + 8
    is_inline = after_text + len(event.dice) * (_DIE_SIZE + 2) <= width
    per_row = max(int(width // (_DIE_SIZE + 2)), 1)
    dice_rows = 0 if is_inline else math.ceil(len(event.dice) / per_row)
    space = 8 if is_heading else 3
    height = _LINE_HEIGHT * (len(lines) + dice_rows)
    return _Entry(
        lines, is_heading, 0 if event.detail else space, after_text if is_inline else 0, per_row, height
    )


def _draw_entry(ui: Ui, column: Column, index: int, event: Event, open_rule: OpenRule) -> None:
    entry, indent = _laid_out(ui, column.width, event), _INDENT if event.detail else 0
    column.y += entry.space_above
    block = column.take(entry.height)
    if not block.colliderect(column.view):
        return
    line = FRect(block.x + indent, block.y, block.w - indent, _LINE_HEIGHT)
    line = rule_link(ui, f"log/rule {index}", line, event.rule, open_rule)
    neutral = palette.DIM if event.dice else palette.TEXT
    colour = ui.side_colour(event.side, neutral)
    for row, words in enumerate(entry.lines):
        ui.text(words, line.move(0, _LINE_HEIGHT * row), 12, colour, entry.is_heading)
    first_row = len(entry.lines) - 1 if entry.dice_from else len(entry.lines)
    for i, (face, success) in enumerate(zip(event.dice, event.successes, strict=False)):
        row, place = divmod(i, entry.dice_per_row)
        x = line.x + entry.dice_from + place * (_DIE_SIZE + 2) + _DIE_SIZE / 2
        ui.image(
            shapes.die(face, round(_DIE_SIZE * ui.scale), success, event.die_faces),
            (x, line.centery + _LINE_HEIGHT * (first_row + row)),
        )
