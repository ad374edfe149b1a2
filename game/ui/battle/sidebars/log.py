"""The panel with the log."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.draw import palette, shapes
from game.engine.events import Event
from game.ui.battle.sidebars.close_cross import draw_close_cross
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import Action, Column, Scroll, Ui

_PAD = 14
_DIE_SIZE = 17
_RECENT_ENTRIES = 120  # only this many entries are laid out, until the player scrolls back
_TYPICAL_ENTRY_HEIGHT = 24  # stands in for each entry that is not laid out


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
    with ui.scrolling(name, FRect(rect.x, rect.y + 30, rect.w, rect.h - 32), _PAD, follow=True) as column:
        column.y += skipped * _TYPICAL_ENTRY_HEIGHT
        for i in with_text[skipped:]:
            _draw_entry(ui, column, i, events[i], open_rule)
    if scroll.is_estimated and not skipped:
        # True heights have replaced the estimates, so keep the same distance from the end.
        scroll.move(scroll.max_offset - from_end - scroll.offset)
        ui.needs_another_pass = True
    scroll.is_estimated = skipped > 0


def _draw_entry(ui: Ui, column: Column, index: int, event: Event, open_rule: OpenRule) -> None:
    indent = 12 if event.detail else 0
    is_heading = not (event.rule or event.detail or event.side is not None)
    width = column.width - indent - RULE_WIDTH
    lines = ui.lines(event.text, width, 12)
    after_text = ui.width_of(lines[-1], 12) + 8
    is_inline = after_text + len(event.dice) * (_DIE_SIZE + 2) <= width
    per_row = max(int(width // (_DIE_SIZE + 2)), 1)
    dice_rows = 0 if is_inline else math.ceil(len(event.dice) / per_row)
    if not event.detail:
        column.y += 8 if is_heading else 3
    block = column.take(19 * (len(lines) + dice_rows))
    if not block.colliderect(column.view):
        return
    line = rule_link(
        ui, f"log/rule {index}", FRect(block.x + indent, block.y, block.w - indent, 19), event.rule, open_rule
    )
    neutral = palette.DIM if event.dice else palette.TEXT
    colour = neutral if event.side is None else ui.sides[event.side]
    for row, words in enumerate(lines):
        ui.text(words, line.move(0, 19 * row), 12, colour, is_heading)
    for i, (face, success) in enumerate(zip(event.dice, event.successes, strict=False)):
        row, place = (len(lines) - 1, i) if is_inline else (len(lines) + i // per_row, i % per_row)
        x = line.x + (after_text if is_inline else 0) + place * (_DIE_SIZE + 2) + _DIE_SIZE / 2
        ui.image(
            shapes.die(face, round(_DIE_SIZE * ui.scale), success, event.die_faces),
            (x, line.centery + 19 * row),
        )
