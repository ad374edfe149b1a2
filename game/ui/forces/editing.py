"""What the force editors have in common."""

from collections.abc import Sequence

from pygame import FRect

from game.draw import palette
from game.draw.tokens import model_picture
from game.engine.verdict import Verdict
from game.ui.editors import Editor, draw_undo_buttons
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import ESCAPE, Action, Column, Ui, last, split, trimmed


def draw_buttons(ui: Ui, row: FRect, screen: Editor, faults: Sequence[Verdict], fight: Action) -> FRect:
    """Draw Undo, Redo, Fight and Back at the end of a row, and return the rest of the row."""
    undo, redo, start, back = split(last(row, 290), 4, 5)
    draw_undo_buttons(ui, screen.document, undo, redo)
    tip = str(faults[0]) if faults else "Take it to the set-up"
    ui.button("fight", start, "Fight", None if faults else fight, accent=palette.LINK, tip=tip, size=13)
    ui.button("back", back, "Back", screen.leave, keys=ESCAPE, tip="Esc", size=13)
    return trimmed(row, right=304)


def draw_fault(ui: Ui, column: Column, widget_id: str, fault: Verdict, open_rule: OpenRule) -> None:
    """Draw one way in which a force is not legal, with a link to the rule."""
    first = FRect(column.x, column.y, column.width, 18)
    words = Column(column.x, column.y, column.width - RULE_WIDTH, column.view)
    ui.paragraph(fault.text, words, 12.5, palette.BAD, gap=4)
    ui.add(widget_id, FRect(first.topleft, (first.w, words.y - first.y)).inflate(4, 0), label=str(fault))
    rule_link(ui, f"{widget_id}/rule", first, fault.rule, open_rule)
    column.y = words.y


def portrait(ui: Ui, row: FRect, art: str, side: int = 0, largest: float = 16) -> FRect:
    """Draw a model's picture at the start of a row, and return the rest of the row."""
    radius = min(row.h * 0.42, largest)
    ui.image(model_picture(art, ui.sides[side], 2 * radius * ui.scale), (row.x + radius + 3, row.centery))
    return trimmed(row, left=2 * radius + 12)
