"""An army's name and its groups of squads, as a roster shows them."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.scene import RosterGroup, RosterRow, Scene
from game.engine.verdict import ALLOWED, Verdict
from game.ui.widgets import Action, Column, Ui, trimmed

_STATUS_COLOURS = {"ready": palette.GOOD, "done": palette.DIM, "lost": palette.BAD}
_ROW_HEIGHT = 20


def draw_side_name(ui: Ui, column: Column, scene: Scene, side: int) -> None:
    name = f"{palette.SYMBOLS[side]} {scene.sides[side].name}"
    ui.text(name, trimmed(column.take(24, 4), left=4), 14, ui.sides[side], True)


def draw_group(
    ui: Ui,
    column: Column,
    scene: Scene,
    side: int,
    group: RosterGroup,
    is_open: bool,
    pick_piece: Callable[[str], object],
    action: Action | None = None,
    verdict: Verdict = ALLOWED,
) -> None:
    """Draw a group's box, with a row for each squad if it `is_open`.

    A click on the box calls `action`, and a click on a squad calls `pick_piece` with its first piece.
    """
    rows = group.rows if is_open else ()
    box, colour = column.take(28 + _ROW_HEIGHT * len(rows) + (5 if rows else 0), 5), ui.sides[side]
    pieces = tuple(piece for row in group.rows for piece in row.pieces)
    contents = "" if is_open else "\n".join("    " * row.depth + row.label for row in group.rows)
    is_hovered = ui.add(
        f"group/{group.id}", box, action, contents if verdict else str(verdict), subject=pieces
    )
    is_active = group.status == "active"
    if is_active:
        fill = palette.mix(palette.RAISED, colour, 0.12)
    else:
        fill = palette.HOVER if is_hovered and action else palette.RAISED
    ui.box(box, fill, colour if is_active else palette.BORDER, 6)
    line = FRect(box.x + 10, box.y + 4, box.w - 20, 20)
    status = "barred" if group.status == "ready" and not verdict else group.status
    used = ui.text(
        status, line, 11.5, colour if is_active else _STATUS_COLOURS.get(status, palette.WARN), True, "right"
    )
    ui.text(
        group.title,
        trimmed(line, right=used + 8),
        13,
        palette.DIM if group.status in ("done", "lost") else palette.TEXT,
        True,
    )
    for i, row in enumerate(rows):
        rect = FRect(box.x + 4, box.y + 26 + _ROW_HEIGHT * i, box.w - 8, _ROW_HEIGHT)
        _draw_squad(ui, rect, scene, row, partial(pick_piece, row.pieces[0]))


def _draw_squad(ui: Ui, rect: FRect, scene: Scene, row: RosterRow, action: Action) -> None:
    if ui.add(f"squad/{row.pieces[0]}", rect, action, subject=row.pieces):
        ui.box(rect, palette.HOVER, None, 4)
    line, token = trimmed(rect, left=6 + 12 * row.depth, right=6), scene.tokens.get(row.pieces[0])
    used = ui.text(
        "✓" if row.spent else row.note, line, 11, palette.GOOD if row.spent else palette.FAINT, align="right"
    )
    if row.spent:
        colour = palette.FAINT
    elif token and token.active:
        colour = palette.WHITE
    else:
        colour = palette.DIM
    ui.text(f"↳ {row.label}" if row.depth else row.label, trimmed(line, right=used + 6), 12.5, colour)
