"""A unit's card, in a battle or in the builder."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.marks import Tone
from game.engine.scene import Card
from game.ui.widgets import Column, Ui, trimmed

OpenRule = Callable[[str], None]

RULE_WIDTH = 40  # the column of rule numbers
_STAT = 56
_MOST_WIDE = 6  # more figures than this share the row evenly
_LINE = 17
_CELLS = 62, 40, 30, 26  # a weapon's figures. Any more are as narrow as the last


def card_height(ui: Ui, width: float, card: Card) -> float:
    notes = sum(len(ui.lines(note.label, width - RULE_WIDTH * bool(note.rule), 12)) for note in card.notes)
    return 86 + (18 + 33 * len(card.weapons)) * bool(card.weapons) + _LINE * notes + 2 * len(card.notes)


def draw_card(ui: Ui, column: Column, card: Card, open_rule: OpenRule) -> None:
    ui.add("card/title", row := column.take(22), label=card.title, tip=card.title * (len(card.title) > 30))
    symbol = ui.text(palette.SYMBOLS[card.side], row, 13, palette.SIDES[card.side])
    ui.text(card.title, trimmed(row, left=symbol + 6), 16, bold=True)
    ui.text(card.subtitle, column.take(18, 4), 12, palette.DIM)
    _stats(ui, column.take(38, 4), card)
    if card.weapons:
        _cells(ui, column.take(18), [name.upper() for name in card.columns], 9.5, palette.DIM)
    for i, (cells, small_print, is_used) in enumerate(card.weapons):
        tip = f"{cells[0]} · {small_print}\n{_meanings(card, small_print)}".strip()
        ui.add(f"card/weapon {i}", FRect(column.x, column.y, column.width, 33), tip=tip)
        name = "✓ " * is_used + cells[0]
        _cells(ui, column.take(17), [name, *cells[1:]], 12, palette.FAINT if is_used else palette.TEXT)
        ui.text(small_print, column.take(14, 2), 10.5, palette.FAINT if is_used else palette.DIM)
    for i, note in enumerate(card.notes):
        lines = ui.lines(note.label, column.width - RULE_WIDTH * bool(note.rule), 12)
        block = column.take(_LINE * len(lines), 2)
        ui.add(f"card/note {i}", block, tip=_meanings(card, note.label), label=note.label)
        rule_link(ui, f"card/rule {i}", line := FRect(block.topleft, (block.w, _LINE)), note.rule, open_rule)
        for number, words in enumerate(lines):
            ui.text(
                words,
                line.move(0, _LINE * number),
                12,
                palette.WARN if note.tone is Tone.WARN else palette.DIM,
            )


def rule_link(ui: Ui, widget_id: str, row: FRect, rule: str, open_rule: OpenRule) -> FRect:
    """Put a rule's number at the end of a row, and give the rest of the row."""
    if rule:
        ui.link(widget_id, row, rule, partial(open_rule, rule), 11)
    return trimmed(row, right=RULE_WIDTH)


def _stats(ui: Ui, row: FRect, card: Card) -> None:
    """A figure that a rule has changed is underlined, and gives its original when pointed at."""
    originals = {
        name: f"{figure} on the second edition's card, before rule {rule}."
        for name, figure, rule in card.originals
    }
    narrowest = min(_STAT, row.w / len(card.stats)) if len(card.stats) > _MOST_WIDE else _STAT
    for name, value in card.stats:
        size = 15 if ui.width_of(value, 15, True) <= row.w else 11.5
        cell = FRect(
            row.topleft, (min(max(narrowest, ui.width_of(value, size, True) + narrowest / 4.7), row.w), row.h)
        )
        ui.add(f"card/{name}", cell, tip=originals.get(name) or _meanings(card, value), label=value)
        ui.text(name.upper(), FRect(cell.topleft, (cell.w, 15)), 9.5, palette.DIM, True)
        used = ui.text(value, FRect(cell.x, cell.y + 15, cell.w, 22), size, bold=True)
        for x in range(0, int(used), 4) if name in originals else ():
            ui.fill(FRect(cell.x + x, cell.bottom - 2, 2, 1.2), palette.LINK)
        row = trimmed(row, left=cell.w)


def _meanings(card: Card, words: str) -> str:
    return "\n".join(f"{name.strip()}: {meaning}" for name, meaning in card.meanings(words))


def _cells(ui: Ui, row: FRect, cells: Sequence[str], size: float, colour: palette.Colour) -> None:
    """A name, a wide figure, and then narrow ones."""
    right = row.right
    for i, cell in reversed(list(enumerate(cells))):
        width = _CELLS[min(i, len(_CELLS)) - 1] if i else right - row.x
        ui.text(cell, FRect(right - width, row.y, width, row.h), size, colour, align="right" if i else "left")
        right -= width
