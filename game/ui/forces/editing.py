"""What force editors draw alike, and their keys."""

from collections.abc import Sequence
from typing import Any

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.tokens import sprite
from game.engine.verdict import Verdict
from game.ui.forces.draft import Draft
from game.ui.screen import Screen
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import ESCAPE, Action, Column, Ui, last, split, trimmed


def draw_buttons(
    ui: Ui, row: FRect, screen: Screen, draft: Draft[Any], faults: Sequence[Verdict], fight: Action
) -> FRect:
    """At the end of a row. Gives the rest."""
    undo, redo, start, back = split(last(row, 290), 4, 5)
    ui.button("undo", undo, "Undo", draft.undo if draft.history.done else None, tip="Ctrl+Z", size=13)
    ui.button("redo", redo, "Redo", draft.redo if draft.history.undone else None, tip="Ctrl+Y", size=13)
    tip = str(faults[0]) if faults else "Take it to the set-up"
    ui.button("fight", start, "Fight", None if faults else fight, accent=palette.LINK, tip=tip, size=13)
    ui.button("back", back, "Back", screen.leave, keys=ESCAPE, tip="Esc", size=13)
    return trimmed(row, right=304)


def undo_on_key(draft: Draft[Any], key: int, ctrl: bool, shift: bool) -> None:
    if ctrl and key in (pygame.K_z, pygame.K_y):
        draft.redo() if shift or key == pygame.K_y else draft.undo()


def draw_fault(ui: Ui, column: Column, widget_id: str, fault: Verdict, open_rule: OpenRule) -> None:
    first = FRect(column.x, column.y, column.width, 18)
    words = Column(column.x, column.y, column.width - RULE_WIDTH, column.view)
    ui.paragraph(fault.text, words, 12.5, palette.BAD, gap=4)
    ui.add(widget_id, FRect(first.topleft, (first.w, words.y - first.y)).inflate(4, 0), label=str(fault))
    rule_link(ui, f"{widget_id}/rule", first, fault.rule, open_rule)
    column.y = words.y


def portrait(ui: Ui, row: FRect, art: str, side: int = 0, largest: float = 16) -> FRect:
    """At the start of a row. Gives the rest."""
    radius = min(row.h * 0.42, largest)
    ui.image(sprite(art, side, round(radius * ui.scale), 270, True), (row.x + radius + 3, row.centery))
    return trimmed(row, left=2 * radius + 12)
