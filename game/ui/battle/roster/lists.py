"""The lists that take the roster's place: a volley's weapons, and options too many for the prompt bar."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.draw.tokens import model_picture
from game.engine.answers import Pick
from game.engine.decisions import Option, WeaponRow
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.assign import AssignTool
from game.ui.widgets import Column, Ui, trimmed

_HEADING_HEIGHT, _ADVICE_HEIGHT = 20, 20
_CHOICE_HEIGHT, _GAP = 28, 3
_PICTURE = 20
_WEAPON_NAME_HEIGHT, _DETAIL_HEIGHT = 24, 14
_DETAIL_SIZE = 11


def choices_height(options: Sequence[Option]) -> float:
    return _ADVICE_HEIGHT + _GAP + (_CHOICE_HEIGHT + _GAP) * len(options) - _GAP


def draw_choices(ui: Ui, column: Column, session: BattleSession, options: Sequence[Option]) -> None:
    """Draw a button for each option, with a picture if it stands for some models."""
    advice = trimmed(column.take(_ADVICE_HEIGHT, _GAP), left=4)
    ui.text("Pick one, here or on the table.", advice, 11.5, palette.DIM)
    for option in options:
        rect, action = column.take(_CHOICE_HEIGHT, _GAP), partial(session.answer, Pick(option.id))
        token = session.scene.tokens.get(option.pieces[0]) if option.pieces else None
        words = trimmed(rect, _PICTURE + 14 if token else 10, 6)
        tip = option.label if ui.width_of(option.label, 12.5) > words.w else ""
        is_hovered = ui.add(f"choice/{option.id}", rect, action, tip, label=option.label, subject=option)
        ui.box(rect, palette.HOVER if is_hovered and option.verdict else palette.RAISED, palette.BORDER, 6)
        if token:
            picture = model_picture(token.art, ui.sides[token.side], _PICTURE * ui.scale)
            ui.image(picture, (rect.x + 7 + _PICTURE / 2, rect.centery))
        ui.text(option.label, words, 12.5, palette.TEXT if option.verdict else palette.FAINT)
    column.y -= _GAP


def weapons_height(ui: Ui, width: float, tool: AssignTool) -> float:
    rows = sum(_weapon_height(ui, width, row) + _GAP for row in tool.rows)
    return _HEADING_HEIGHT + _ADVICE_HEIGHT + rows - _GAP


def draw_weapons(ui: Ui, column: Column, tool: AssignTool, side: int) -> None:
    colour = ui.sides[side]
    ui.text(with_symbol(side, "Weapons"), trimmed(column.take(_HEADING_HEIGHT), 4), 13, colour, True)
    advice = "Now click what it is to fire at." if tool.weapon else "Pick one to aim it by itself."
    ink = palette.WARN if tool.weapon else palette.DIM
    ui.text(advice, trimmed(column.take(_ADVICE_HEIGHT), 4).move(0, -2), 11.5, ink)
    for row in tool.rows:
        _draw_weapon(ui, column.take(_weapon_height(ui, column.width, row), _GAP), tool, row, colour)
    column.y -= _GAP


def _weapon_height(ui: Ui, width: float, row: WeaponRow) -> float:
    return _WEAPON_NAME_HEIGHT + _DETAIL_HEIGHT * max(len(_detail(ui, width, row)), 1)


def _detail(ui: Ui, width: float, row: WeaponRow) -> tuple[str, ...]:
    """Return the lines that say what a weapon is aimed at, or why it cannot fire."""
    if row.target:
        return ui.lines(f"→ {row.target}, {row.detail}", width - 46, _DETAIL_SIZE)  # beside the Hold link
    return ui.lines("Not in use" if row.verdict else row.verdict.text, width - 16, _DETAIL_SIZE)


def _draw_weapon(ui: Ui, box: FRect, tool: AssignTool, row: WeaponRow, colour: palette.Colour) -> None:
    name, line = f"weapon/{row.id[0]}/{row.id[1]}", FRect(box.x + 8, box.y + 3, box.w - 16, 17)
    tip = row.label if ui.width_of(row.label, 12, bool(row.target)) > line.w else ""
    is_hovered = ui.add(
        name,
        box,
        partial(tool.select, row.id),
        tip if row.verdict else str(row.verdict),
        subject=(row.id[0],),
    )
    border = colour if row.id == tool.weapon else palette.BORDER
    ui.box(box, palette.HOVER if is_hovered else palette.RAISED, border, 6)
    ui.text(row.label, line, 12, palette.TEXT if row.verdict else palette.DIM, bool(row.target))
    line = line.move(0, 15)
    if row.target:
        ui.link(f"{name}/hold", line, "Hold", partial(tool.hold, row.id), _DETAIL_SIZE)
    for i, words in enumerate(_detail(ui, box.w, row)):
        ui.text(words, line.move(0, _DETAIL_HEIGHT * i), _DETAIL_SIZE, colour if row.target else palette.DIM)
