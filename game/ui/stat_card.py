"""A unit's card, in a battle or in the builder."""

from collections.abc import Callable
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
_KEYWORD_SIZE, _KEYWORD_HEIGHT, _KEYWORD_GAP = 10.5, 13, 3
_CELL_WIDTHS = 62, 40, 30, 26  # the widths of a weapon's figures. Any more are as narrow as the last


def card_height(ui: Ui, width: float, card: StatCard) -> float:
    """Return the height that `draw_card` takes in a column of some width."""
    height = 86
    if card.weapons:
        lines = sum(len(_keyword_lines(ui, width, small_print)) for _, small_print, _ in card.weapons)
        height += 18 + (17 + _KEYWORD_GAP) * len(card.weapons) + _KEYWORD_HEIGHT * lines
    for note in card.notes:
        height += _LINE_HEIGHT * len(_note_lines(ui, width, note.label, note.rule)) + 2
    return height


def draw_card(ui: Ui, column: Column, card: StatCard, open_rule: OpenRule) -> None:
    row = column.take(22)
    ui.add("card/title", row, label=card.title, tip=card.title if len(card.title) > 30 else "")
    symbol = ui.text(palette.SYMBOLS[card.side], row, 13, ui.sides[card.side])
    ui.text(card.title, trimmed(row, left=symbol + 6), 16, bold=True)
    subtitle = column.take(18, 4)
    ui.add("card/subtitle", subtitle, tip=card.glossary.explain(card.subtitle), label=card.subtitle)
    ui.text(card.subtitle, subtitle, 12, palette.DIM)
    _draw_stats(ui, column.take(38, 4), card)
    if card.weapons:
        _draw_weapons(ui, column, card)
    for i, note in enumerate(card.notes):
        lines = _note_lines(ui, column.width, note.label, note.rule)
        block = column.take(_LINE_HEIGHT * len(lines), 2)
        ui.add(f"card/note {i}", block, tip=card.glossary.explain(note.label), label=note.label)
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
        ui.rule_link(widget_id, row, rule, partial(open_rule, rule), 11)
    return trimmed(row, right=RULE_WIDTH)


def _note_lines(ui: Ui, width: float, words: str, rule: str) -> tuple[str, ...]:
    """Wrap a note, leaving room for its rule's number if it has one."""
    return ui.lines(words, width - RULE_WIDTH if rule else width, 12)


def _keyword_lines(ui: Ui, width: float, words: str) -> tuple[str, ...]:
    return ui.lines(words, width, _KEYWORD_SIZE) or ("",)


def _draw_stats(ui: Ui, row: FRect, card: StatCard) -> None:
    """Draw the unit's figures. One that a rule has changed is underlined, and its tip has the original."""
    originals = {
        name: f"It is {figure} on the second edition's card, before rule {rule}."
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
        tip = "\n".join(filter(None, (card.glossary.explain_figure(name, value), originals.get(name))))
        ui.add(f"card/{name}", cell, tip=tip, label=value)
        ui.text(name.upper(), FRect(cell.topleft, (cell.w, 15)), 9.5, palette.DIM, True)
        used = ui.text(value, FRect(cell.x, cell.y + 15, cell.w, 22), size, bold=True)
        if name in originals:
            ui.hairline(cell.x, cell.bottom - 3, used, palette.LINK)
        row = trimmed(row, left=cell.w)


def _draw_weapons(ui: Ui, column: Column, card: StatCard) -> None:
    """Draw the table of weapons. Each heading, figure and line of keywords has a tip of its own."""
    glossary = card.glossary
    for name, cell in zip(card.columns, _cells(column.take(18), len(card.columns)), strict=True):
        ui.add(f"card/column {name}", cell, tip=glossary.explain_figure(name), label=name)
        ui.text(name.upper(), cell, 9.5, palette.DIM, align="left" if name == card.columns[0] else "right")
    for i, ((name, *values), small_print, is_used) in enumerate(card.weapons):
        ink, (first, *rest) = (
            palette.FAINT if is_used else palette.TEXT,
            _cells(column.take(17), len(values) + 1),
        )
        tip = f"{name}: used up for now" if is_used else name
        ui.add(f"card/weapon {i}", first, tip=tip if is_used or ui.width_of(name, 12) > first.w else "")
        ui.text(f"✓ {name}" if is_used else name, first, 12, ink)
        for heading, value, cell in zip(card.columns[1:], values, rest, strict=True):
            ui.add(
                f"card/weapon {i}/{heading}", cell, tip=glossary.explain_figure(heading, value), label=value
            )
            ui.text(value, cell, 12, ink, align="right")
        lines = _keyword_lines(ui, column.width, small_print)
        block = column.take(_KEYWORD_HEIGHT * len(lines) + _KEYWORD_GAP)
        ui.add(f"card/weapon {i}/keywords", block, tip=glossary.explain(small_print), label=small_print)
        for number, words in enumerate(lines):
            line = FRect(block.x, block.y + _KEYWORD_HEIGHT * number, block.w, _KEYWORD_HEIGHT)
            ui.text(words, line, _KEYWORD_SIZE, palette.FAINT if is_used else palette.DIM)


def _cells(row: FRect, count: int) -> list[FRect]:
    """Divide a row of the weapons table into a name, a wide figure, and then narrow ones."""
    cells, right = [], row.right
    for i in reversed(range(count)):
        width = _CELL_WIDTHS[min(i, len(_CELL_WIDTHS)) - 1] if i else right - row.x
        cells.append(FRect(right - width, row.y, width, row.h))
        right -= width
    return cells[::-1]
