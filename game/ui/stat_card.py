"""A unit's card, in a battle or in the builder."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.marks import Tone
from game.engine.scene import StatCard
from game.ui.widgets import Column, Ui, trimmed

OpenRule = Callable[[str], None]

RULE_WIDTH = 40  # the width of the column of rule numbers
_STAT_WIDTH = 56
_MAX_WIDE_STATS = 6  # more figures than this share the row evenly
_LINE_HEIGHT = 17
_CELL_WIDTHS = 62, 40, 30, 26  # the widths of a weapon's figures. Any more are as narrow as the last


def card_height(ui: Ui, width: float, card: StatCard) -> float:
    """Return the height that `draw_card` takes in a column of some width."""
    height = 86
    if card.weapons:
        height += 18 + 33 * len(card.weapons)
    for note in card.notes:
        height += _LINE_HEIGHT * len(_note_lines(ui, width, note.label, note.rule)) + 2
    return height


def draw_card(ui: Ui, column: Column, card: StatCard, open_rule: OpenRule) -> None:
    row = column.take(22)
    ui.add("card/title", row, label=card.title, tip=card.title if len(card.title) > 30 else "")
    symbol = ui.text(palette.SYMBOLS[card.side], row, 13, ui.sides[card.side])
    ui.text(card.title, trimmed(row, left=symbol + 6), 16, bold=True)
    ui.text(card.subtitle, column.take(18, 4), 12, palette.DIM)
    _draw_stats(ui, column.take(38, 4), card)
    if card.weapons:
        _draw_cells(ui, column.take(18), [name.upper() for name in card.columns], 9.5, palette.DIM)
    for i, (cells, small_print, is_used) in enumerate(card.weapons):
        tip = f"{cells[0]} · {small_print}\n{_meanings(card, small_print)}".strip()
        ui.add(f"card/weapon {i}", FRect(column.x, column.y, column.width, 33), tip=tip)
        name = f"✓ {cells[0]}" if is_used else cells[0]
        _draw_cells(ui, column.take(17), [name, *cells[1:]], 12, palette.FAINT if is_used else palette.TEXT)
        ui.text(small_print, column.take(14, 2), 10.5, palette.FAINT if is_used else palette.DIM)
    for i, note in enumerate(card.notes):
        lines = _note_lines(ui, column.width, note.label, note.rule)
        block = column.take(_LINE_HEIGHT * len(lines), 2)
        ui.add(f"card/note {i}", block, tip=_meanings(card, note.label), label=note.label)
        rule_link(
            ui, f"card/rule {i}", line := FRect(block.topleft, (block.w, _LINE_HEIGHT)), note.rule, open_rule
        )
        for number, words in enumerate(lines):
            ui.text(
                words,
                line.move(0, _LINE_HEIGHT * number),
                12,
                palette.WARN if note.tone is Tone.WARN else palette.DIM,
            )


def rule_link(ui: Ui, widget_id: str, row: FRect, rule: str, open_rule: OpenRule) -> FRect:
    """Put a rule's number at the end of a row, and return the rest of the row."""
    if rule:
        ui.link(widget_id, row, rule, partial(open_rule, rule), 11)
    return trimmed(row, right=RULE_WIDTH)


def _note_lines(ui: Ui, width: float, words: str, rule: str) -> tuple[str, ...]:
    """Wrap a note, leaving room for its rule's number if it has one."""
    return ui.lines(words, width - RULE_WIDTH if rule else width, 12)


def _draw_stats(ui: Ui, row: FRect, card: StatCard) -> None:
    """Draw the unit's figures. One that a rule has changed is underlined, and its tip has the original."""
    originals = {
        name: f"{figure} on the second edition's card, before rule {rule}."
        for name, figure, rule in card.originals
    }
    narrowest = (
        min(_STAT_WIDTH, row.w / len(card.stats)) if len(card.stats) > _MAX_WIDE_STATS else _STAT_WIDTH
    )
    for name, value in card.stats:
        size = 15 if ui.width_of(value, 15, True) <= row.w else 11.5
        cell = FRect(
            row.topleft, (min(max(narrowest, ui.width_of(value, size, True) + narrowest / 4.7), row.w), row.h)
        )
        ui.add(f"card/{name}", cell, tip=originals.get(name) or _meanings(card, value), label=value)
        ui.text(name.upper(), FRect(cell.topleft, (cell.w, 15)), 9.5, palette.DIM, True)
        used = ui.text(value, FRect(cell.x, cell.y + 15, cell.w, 22), size, bold=True)
        if name in originals:
            for x in range(0, int(used), 4):
                ui.fill(FRect(cell.x + x, cell.bottom - 2, 2, 1.2), palette.LINK)
        row = trimmed(row, left=cell.w)


def _meanings(card: StatCard, words: str) -> str:
    """Return a tip that explains each keyword in some words."""
    return "\n".join(f"{name.strip()}: {meaning}" for name, meaning in card.meanings(words))


def _draw_cells(ui: Ui, row: FRect, cells: Sequence[str], size: float, colour: palette.Colour) -> None:
    """Draw a row of the weapons table: a name, a wide figure, and then narrow ones."""
    right = row.right
    for i, cell in reversed(list(enumerate(cells))):
        width = _CELL_WIDTHS[min(i, len(_CELL_WIDTHS)) - 1] if i else right - row.x
        ui.text(cell, FRect(right - width, row.y, width, row.h), size, colour, align="right" if i else "left")
        right -= width
