"""The bar at the foot of the rehearsal table: a hint, what the picked squad can do, and the tools."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.systems.eggzone.ui.rehearsal.panels.squad_actions import actions_for
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.systems.eggzone.ui.rehearsal.toolbox import Toolbox
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Action, Ui, last, trimmed

SIZE = 620, 70
_PAD, _GAP, _ROW_HEIGHT = 7, 4, 26
_HINT_SIZE, _SMALL_HINT_SIZE, _HINT_LINE = 12.5, 11, 13


def draw_tool_bar(ui: Ui, rect: FRect, editor: PlanEditor, toolbox: Toolbox) -> None:
    """Draw the bar as a floating panel, in the colour of the picked squad's side."""
    # `state` stays the same all through a drag, which so need not redraw the bar.
    key = ByIdentity(editor.state), editor.model, toolbox.in_hand, toolbox.in_hand.hint
    ui.floating_panel("tools", rect, key, partial(_draw, ui, rect, editor, toolbox))


def _draw(ui: Ui, rect: FRect, editor: PlanEditor, toolbox: Toolbox) -> None:
    colour = ui.sides[editor.side]
    ui.box(rect, palette.mix(palette.PANEL, colour, 0.04), colour, 11)
    row = FRect(rect.x + _PAD, rect.y + _PAD, rect.w - 2 * _PAD, _ROW_HEIGHT)
    _draw_hint(ui, trimmed(_draw_squad_actions(ui, row, editor), 6, 4), toolbox.in_hand.hint)
    _draw_tools(ui, row.move(0, _ROW_HEIGHT + _GAP), toolbox, colour)


def _draw_squad_actions(ui: Ui, row: FRect, editor: PlanEditor) -> FRect:
    """Draw the picked squad's buttons at the right of a row, and return the rest of the row."""
    actions = list(actions_for(editor.plan, editor.model)) if editor.model else []
    for name, label, after in reversed(actions):
        cell = last(row, ui.width_of(label, 12, True) + 18)
        keys = (pygame.K_DELETE,) if name == "remove" else ()
        change = partial(lambda make_plan: editor.change(make_plan()), after)
        ui.button(f"order/{name}", cell, label, change, tip="Key: Delete" if keys else "", keys=keys, size=12)
        row = trimmed(row, right=cell.w + _GAP)
    return row


def _draw_hint(ui: Ui, rect: FRect, hint: str) -> None:
    """Draw the hint on one line, or else smaller on two."""
    if ui.width_of(hint, _HINT_SIZE) <= rect.w:
        ui.add("hint", rect, label=hint)
        ui.text(hint, rect, _HINT_SIZE, palette.DIM)
        return
    first, *rest = ui.lines(hint, rect.w, _SMALL_HINT_SIZE)
    ui.add("hint", rect, tip=hint if len(rest) > 1 else "", label=hint)
    line = FRect(rect.topleft, (rect.w, _HINT_LINE))
    ui.text(first, line if rest else rect, _SMALL_HINT_SIZE, palette.DIM)
    ui.text(" ".join(rest), line.move(0, _HINT_LINE), _SMALL_HINT_SIZE, palette.DIM)


def _draw_tools(ui: Ui, row: FRect, toolbox: Toolbox, colour: palette.Colour) -> None:
    buttons: list[tuple[str, int, Action, bool]] = [
        (tool.name, tool.key, partial(toolbox.choose, tool), tool is toolbox.in_hand)
        for tool in toolbox.tools
    ]
    buttons.append(("Ruler", pygame.K_r, toolbox.toggle_ruler, toolbox.ruler is not None))
    widths = [ui.width_of(name, 13, True) for name, *_ in buttons]
    padding = (row.w - sum(widths) - _GAP * (len(buttons) - 1)) / len(buttons)
    for (name, key, action, is_on), width in zip(buttons, widths, strict=True):
        cell = FRect(row.topleft, (width + padding, row.h))
        ui.button(
            f"tool/{name.split()[0].lower()}",
            cell,
            name,
            action,
            accent=colour if is_on else None,
            tip=f"Key: {pygame.key.name(key).upper()}",
            keys=(key,),
            size=13,
        )
        row = trimmed(row, left=cell.w + _GAP)
