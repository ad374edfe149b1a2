"""The list of a volley's weapons, which takes the roster's place while they are aimed."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.decisions import WeaponRow
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.aimer import Aimer
from game.ui.widgets import Column, Ui, trimmed

_HEADING_HEIGHT, _GAP = 20, 3
_NAME_HEIGHT, _DETAIL_HEIGHT = 24, 14
_DETAIL_SIZE = 11
_MARGIN, _HOLD_WIDTH = 8, 30
_ADVICE = "Drag a weapon on to a target.", "Shift-click adds a target."
_ADVICE_WHEN_SELECTED = "Now pick what it is to fire at.", "Esc puts it back."
_HELP = (
    "Click an enemy: every weapon of use fires at its squad.\n"
    "Shift-click: add a target, with the weapons that lose least by it.\n"
    "Ctrl-click: every weapon fires at that one model.\n"
    "Drag a weapon, or a model that is firing, on to a target to aim it alone."
)


@dataclass(frozen=True)
class WeaponList:
    """A row for each weapon. A click selects one, and a drag on to the table aims it."""

    session: BattleSession
    aimer: Aimer

    def height(self, ui: Ui, width: float) -> float:
        rows = sum(_row_height(ui, width, row) + _GAP for row in self.aimer.rows)
        return _HEADING_HEIGHT + len(_ADVICE) * _DETAIL_HEIGHT + _GAP + rows

    def draw(self, ui: Ui, column: Column) -> None:
        side, is_selected = self.session.side, self.aimer.weapon is not None
        ui.text(
            with_symbol(side, "Weapons"), trimmed(column.take(_HEADING_HEIGHT), 4), 13, ui.sides[side], True
        )
        advice = _ADVICE_WHEN_SELECTED if is_selected else _ADVICE
        block = trimmed(column.take(len(advice) * _DETAIL_HEIGHT, 2 * _GAP), 4)
        ui.add("weapons/advice", block, tip=_HELP, label=" ".join(advice))
        for i, words in enumerate(advice):
            line = FRect(block.x, block.y + i * _DETAIL_HEIGHT, block.w, _DETAIL_HEIGHT)
            ui.text(words, line, _DETAIL_SIZE, palette.WARN if is_selected else palette.DIM)
        for row in self.aimer.rows:
            self._draw_row(ui, column.take(_row_height(ui, column.width, row), _GAP), row)
        column.y -= _GAP

    def _draw_row(self, ui: Ui, box: FRect, row: WeaponRow) -> None:
        name, line = (
            f"weapon/{row.id[0]}/{row.id[1]}",
            FRect(box.x + _MARGIN, box.y + 3, box.w - 2 * _MARGIN, 17),
        )
        colour, is_cut = ui.sides[self.session.side], ui.width_of(row.label, 12, bool(row.target)) > line.w
        tip = "\n".join(
            filter(None, (row.label if is_cut else "", row.tip if row.verdict else str(row.verdict)))
        )
        is_hovered = ui.add(
            name,
            box,
            partial(self._click, row),
            tip,
            label=_detail(row),
            subject=(row.id[0],),
            pick_up=partial(self.aimer.select, row.id),
        )
        border = colour if row.id == self.aimer.weapon else palette.BORDER
        ui.box(box, palette.HOVER if is_hovered else palette.RAISED, border, 6)
        ui.text(row.label, line, 12, palette.TEXT if row.verdict else palette.DIM, bool(row.target))
        line = line.move(0, 15)
        if row.target:
            hold = partial(self.aimer.hold, row.id)
            ui.link(f"{name}/hold", line, "Hold", hold, _DETAIL_SIZE, tip="This weapon does not fire")
        for i, words in enumerate(_detail_lines(ui, box.w, row)):
            ui.text(
                words, line.move(0, _DETAIL_HEIGHT * i), _DETAIL_SIZE, colour if row.target else palette.DIM
            )

    def _click(self, row: WeaponRow) -> None:
        """Select a weapon, or deselect it. One that is greyed out says why, but may still shell terrain."""
        is_selecting = row.id != self.aimer.weapon
        self.aimer.select(row.id if is_selecting else None)
        self.session.notice = None
        if is_selecting and not row.verdict:
            self.session.refuse(row.verdict)


def _row_height(ui: Ui, width: float, row: WeaponRow) -> float:
    return _NAME_HEIGHT + _DETAIL_HEIGHT * len(_detail_lines(ui, width, row))


def _detail(row: WeaponRow) -> str:
    """Return the words on what a weapon is aimed at, or why it is not."""
    if row.target:
        return f"→ {row.target}, {row.detail}"
    return row.detail or ("Not in use" if row.verdict else row.verdict.text)


def _detail_lines(ui: Ui, width: float, row: WeaponRow) -> tuple[str, ...]:
    room = width - 2 * _MARGIN - (_HOLD_WIDTH if row.target else 0)
    lines = ui.lines(_detail(row), room, _DETAIL_SIZE)
    if row.target and len(lines) > 1:  # so that "hits on 5+" is not split
        return *ui.lines(f"→ {row.target},", room, _DETAIL_SIZE), row.detail
    return lines
