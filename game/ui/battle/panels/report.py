"""The panel with the report on a draft: its figures, its rules and a chart of its odds."""

from collections.abc import Sequence

from pygame import FRect

from game.draw import palette
from game.draw.canvas import Area
from game.draw.elevation import draw_elevation, elevation_height
from game.engine.marks import Bar, Report, percent
from game.ui.battle.panels.report_rows import RowPainter, rows_height, sections_height
from game.ui.stat_card import OpenRule
from game.ui.widgets import Ui, split
from game.ui.window_canvas import WindowCanvas

_PAD = 12
_CHART_HEIGHT = 72


def report_height(ui: Ui, width: float, report: Report) -> float:
    inner = width - 2 * _PAD
    summary = len(ui.lines(report.summary, inner, 12)) * 12 * 1.45 + (4 if report.summary else 0)
    rows = rows_height(ui, inner, report.rows) + sections_height(ui, inner, report.sections)
    side_view = elevation_height(WindowCanvas(ui), inner, report.elevation) if report.elevation else 0
    return 2 * _PAD + 24 + summary + side_view + rows + (_CHART_HEIGHT if report.chart else 0)


def draw_report_panel(
    ui: Ui, report: Report, side: int, open_rule: OpenRule, rect: FRect, name: str = "report"
) -> None:
    ui.box(rect)
    with ui.scrolling(name, rect, _PAD) as column:
        ui.add(f"{name}/title", title := column.take(20, 4), label=report.title)
        ui.text(report.title, title, 14, bold=True)
        # In a panel that has to scroll, the odds come before their working.
        is_chart_first = rect.h < report_height(ui, rect.w, report) - 1
        if report.chart and is_chart_first:
            _draw_chart(ui, column.take(_CHART_HEIGHT), report.chart)
        ui.paragraph(report.summary, column, 12, palette.DIM, gap=4)
        if elevation := report.elevation:
            place = column.take(elevation_height(canvas := WindowCanvas(ui), column.width, elevation))
            ui.add(f"{name}/side view", place, label=elevation.caption)
            draw_elevation(canvas, Area(*place), elevation, side)
        painter = RowPainter(ui, side, open_rule, name)
        painter.draw_rows(column, report.rows)
        painter.draw_sections(column, report.sections, len(report.rows))
        if report.chart and not is_chart_first:
            _draw_chart(ui, column.take(_CHART_HEIGHT), report.chart)


def _colour_of(bar: Bar) -> palette.Colour:
    if bar.heat is not None:
        return palette.of_heat(bar.heat)
    return palette.BAD if bar.decisive else palette.BAR


def _draw_chart(ui: Ui, rect: FRect, bars: Sequence[Bar]) -> None:
    tallest = max(bar.chance for bar in bars)
    for bar, cell in zip(bars, split(rect, len(bars), 6), strict=True):
        height = max((rect.h - 40) * bar.chance / tallest, 1.5)
        top, colour = cell.bottom - 18 - height, _colour_of(bar)
        ui.box(FRect(0, top, min(cell.w, 80), height).move_to(centerx=cell.centerx), colour, None, 3)
        ui.text(
            percent(bar.chance), FRect(cell.x - 3, top - 19, cell.w + 6, 18), 12.5, bold=True, align="centre"
        )
        label = bar.label if ui.width_of(bar.label, 11) <= cell.w + 6 else bar.label.split()[0]
        ui.text(label, FRect(cell.x - 3, cell.bottom - 16, cell.w + 6, 16), 11, palette.DIM, align="centre")
