"""The right-hand panels: a model's card, the report on the plan in hand, and the log."""

from collections.abc import Sequence

from pygame import FRect

from game.draw import palette, shapes
from game.draw.canvas import Area
from game.draw.elevation import draw_elevation, elevation_height
from game.draw.viewport import Viewport
from game.engine.events import Event
from game.engine.marks import Bar, Report, Row, Tone, percent
from game.engine.scene import Card
from game.ui import stat_card
from game.ui.battle.playback import Playback
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import Column, Scroll, Ui, split, trimmed
from game.ui.window_canvas import WindowCanvas

_PAD = 14
_CHART = 104
_DIE = 17
_TAIL = 120  # entries of the log that are laid out until the player scrolls back
_USUAL_ENTRY = 24


def card_height(ui: Ui, width: float, card: Card) -> float:
    return 2 * _PAD + stat_card.card_height(ui, width - 2 * _PAD, card)


def card_panel(ui: Ui, card: Card, open_rule: OpenRule, rect: FRect) -> None:
    ui.box(rect)
    with ui.scrolling("card", rect, _PAD) as column:
        stat_card.draw_card(ui, column, card, open_rule)


def report_height(ui: Ui, width: float, report: Report) -> float:
    inner = width - 2 * _PAD
    summary = len(ui.lines(report.summary, inner, 12)) * 12 * 1.45 + 4 * bool(report.summary)
    rows = sum(20 * len(_label_lines(ui, inner, row)) for row in report.rows)
    side_view = elevation_height(WindowCanvas(ui), inner, report.elevation) if report.elevation else 0
    return 2 * _PAD + 24 + summary + side_view + rows + _CHART * bool(report.chart)


def report_panel(
    ui: Ui, report: Report, side: int, open_rule: OpenRule, rect: FRect, name: str = "report"
) -> None:
    ui.box(rect)
    with ui.scrolling(name, rect, _PAD) as column:
        ui.add(f"{name}/title", title := column.take(20, 4), label=report.title)
        ui.text(report.title, title, 14, bold=True)
        ui.paragraph(report.summary, column, 12, palette.DIM, gap=4)
        if elevation := report.elevation:
            place = column.take(elevation_height(canvas := WindowCanvas(ui), column.width, elevation))
            ui.add(f"{name}/side view", place, label=elevation.caption)
            draw_elevation(canvas, Area(*place), elevation, side)
        _rows(ui, column, report.rows, side, open_rule, name)
        if report.chart:
            _chart(ui, column.take(_CHART), report.chart)


def _rows(ui: Ui, column: Column, rows: Sequence[Row], side: int, open_rule: OpenRule, name: str) -> None:
    for i, row in enumerate(rows):
        colour = palette.TEXT if row.tone is Tone.PLAIN else palette.of_tone(row.tone, side)
        line = FRect(column.x, column.y, column.width, 20)
        ui.add(f"{name}/row {i}", line, label=f"{row.label}: {row.value}")
        line = rule_link(ui, f"{name}/rule {i}", line, row.rule, open_rule)
        ui.text(row.value, line, 12.5, colour, row.strong, "right")
        for words in _label_lines(ui, column.width, row):
            ui.text(words, column.take(20), 12.5, colour, row.strong)


def log_panel(ui: Ui, events: Sequence[Event], open_rule: OpenRule, rect: FRect, name: str = "log") -> None:
    ui.box(rect)
    ui.text("Log", FRect(rect.x + _PAD, rect.y + 8, 100, 22), 14, bold=True)
    scroll = ui.scrolls.setdefault(name, Scroll())
    from_end, told = scroll.most - scroll.offset, [i for i, event in enumerate(events) if event.text]
    skipped = max(len(told) - _TAIL, 0) if from_end <= 1 else 0
    with ui.scrolling(name, FRect(rect.x, rect.y + 30, rect.w, rect.h - 32), _PAD, follow=True) as column:
        column.y += skipped * _USUAL_ENTRY
        for i in told[skipped:]:
            _entry(ui, column, i, events[i], open_rule)
    if scroll.is_rough and not skipped:
        scroll.move(scroll.most - from_end - scroll.offset)
        ui.needs_another_pass = True
    scroll.is_rough = skipped > 0


def draw_playback(ui: Ui, board: FRect, view: Viewport, playback: Playback) -> None:
    playback.draw(ui.surface.subsurface(ui.pixels(board)), view)
    if playback.event and playback.event.dice and not playback.is_laying:
        _dice_banner(ui, board, playback.event, playback.progress)


def _dice_banner(ui: Ui, board: FRect, event: Event, progress: float) -> None:
    """The roll being made, over the table. The dice tumble, and then show what they scored."""
    size, shown = 26, list(zip(event.dice, event.successes, strict=False))[:16]
    words = ui.width_of(event.text, 14, True)
    box = FRect(0, 0, min(words + len(shown) * (size + 4) + 40, board.w), 44).move_to(
        midbottom=(board.centerx, board.bottom - 34)
    )
    ui.box(box, palette.INK, palette.FAINT, 10)
    ui.text(event.text, trimmed(box, left=14, right=len(shown) * (size + 4) + 14), 14, bold=True)
    for i, (face, success) in enumerate(reversed(shown)):
        if progress < 0.3:
            face, success = (face + i + int(progress * 20)) % event.sides + 1, 1
        ui.image(
            shapes.die(face, round(size * ui.scale), success, event.sides),
            (box.right - 12 - size / 2 - i * (size + 4), box.centery),
        )


def _entry(ui: Ui, column: Column, index: int, event: Event, open_rule: OpenRule) -> None:
    indent, is_heading = 12 * event.detail, not (event.rule or event.detail or event.side is not None)
    width = column.width - indent - RULE_WIDTH
    lines = ui.lines(event.text, width, 12)
    after_text = ui.width_of(lines[-1], 12) + 8
    is_inline = after_text + len(event.dice) * (_DIE + 2) <= width
    per_row = max(int(width // (_DIE + 2)), 1)
    dice_rows = 0 if is_inline else -(-len(event.dice) // per_row)
    column.y += 8 if is_heading else 0 if event.detail else 3
    block = column.take(19 * (len(lines) + dice_rows))
    if not block.colliderect(column.view):
        return
    line = rule_link(
        ui, f"log/rule {index}", FRect(block.x + indent, block.y, block.w - indent, 19), event.rule, open_rule
    )
    colour = (
        palette.SIDES[event.side] if event.side is not None else palette.DIM if event.dice else palette.TEXT
    )
    for row, words in enumerate(lines):
        ui.text(words, line.move(0, 19 * row), 12, colour, is_heading)
    for i, (face, success) in enumerate(zip(event.dice, event.successes, strict=False)):
        row, place = (len(lines) - 1, i) if is_inline else (len(lines) + i // per_row, i % per_row)
        x = line.x + after_text * is_inline + place * (_DIE + 2) + _DIE / 2
        ui.image(shapes.die(face, round(_DIE * ui.scale), success, event.sides), (x, line.centery + 19 * row))


def _label_lines(ui: Ui, width: float, row: Row) -> tuple[str, ...]:
    return ui.lines(
        row.label,
        max(width - RULE_WIDTH - ui.width_of(row.value, 12.5, row.strong) - 6, 60),
        12.5,
        row.strong,
    )


def _chart(ui: Ui, rect: FRect, bars: Sequence[Bar]) -> None:
    tallest = max(bar.chance for bar in bars)
    for bar, cell in zip(bars, split(rect, len(bars), 6), strict=True):
        height = max((rect.h - 46) * bar.chance / tallest, 1.5)
        top, colour = cell.bottom - 18 - height, palette.BAD if bar.decisive else palette.BAR
        ui.box(FRect(0, top, min(cell.w, 80), height).move_to(centerx=cell.centerx), colour, None, 3)
        ui.text(
            percent(bar.chance), FRect(cell.x - 3, top - 19, cell.w + 6, 18), 12.5, bold=True, align="centre"
        )
        label = bar.label if ui.width_of(bar.label, 11) <= cell.w + 6 else bar.label.split()[0]
        ui.text(label, FRect(cell.x - 3, cell.bottom - 16, cell.w + 6, 16), 11, palette.DIM, align="centre")
