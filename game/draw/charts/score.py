"""Draws charts of the score as each turn ended, and of the figures of the tally that led to it."""

import math
from itertools import count

from game.draw.canvas import Area, Canvas, paragraph, side_title, underline
from game.engine.battle_summary import BattleSummary, ScoreSeries
from game.table.measure import Point, step

_MIN_HEIGHT = 170
_GAP = 28
_LEGEND = 30
_APART = 1.5  # each side's line is this far off its true height, so that a tie shows both


def draw_scores(canvas: Canvas, area: Area, summary: BattleSummary) -> float:
    """Draw a chart for each figure. Return the height used, which is the area's unless they need more."""
    series = [summary.victory_points, *summary.tallies]
    across = _charts_per_row(len(series))
    down = math.ceil(len(series) / across)
    height = max((area.h - _LEGEND) / down, _MIN_HEIGHT)
    draw_legend(canvas, area.row(0, 20), summary)
    for i, one_series in enumerate(series):
        cell = area.row(_LEGEND + i // across * height, height - 10).columns(across, _GAP)[i % across]
        draw_series(canvas, cell, summary, one_series)
    return _LEGEND + down * height


def _charts_per_row(charts: int) -> int:
    if charts < 5:
        return min(charts, 2)
    return 3 if charts < 10 else 4


def draw_legend(canvas: Canvas, row: Area, summary: BattleSummary) -> None:
    for side, info in enumerate(summary.final.sides):
        row = row.inset(left=side_title(canvas, row.part(0, row.w / 2), side, info.name, 13) + 20)
    note = f"As each {summary.final.turn_word.lower()} ended"
    if summary.replay.outcome is None:
        note += ", and as it now stands"
    canvas.text(note, row, 12, canvas.inks.dim, align="right")


def draw_series(canvas: Canvas, area: Area, summary: BattleSummary, series: ScoreSeries) -> None:
    inks = canvas.inks
    canvas.text(series.label, area.row(0, 22), 13.5, inks.text, True)
    if not series.figures:
        paragraph(
            canvas,
            f"The first {summary.final.turn_word.lower()} has yet to begin.",
            area.inset(top=28),
            12.5,
            inks.dim,
        )
        return
    plot = area.inset(left=34, top=46, bottom=40)
    values = [value for pair in series.figures for value in pair]
    ticks = _ticks(min(*values, 0), max(*values, 3))  # or a single point would look like a rout

    def level(value: int) -> float:
        return plot.bottom - plot.h * (value - ticks[0]) / (ticks[-1] - ticks[0])

    for tick in ticks:
        underline(canvas, Area(plot.x, level(tick), plot.w, 0))
        canvas.text(str(tick), Area(area.x - 4, level(tick) - 8, 32, 16), 10.5, inks.dim, align="right")
    numbers = range(summary.turns[0].number, max(summary.final.turns, summary.turns[-1].number) + 1)
    cells = plot.columns(len(numbers))
    for number, cell in zip(numbers, cells, strict=True):
        label = f"{summary.final.turn_word} {number}" if cell.w > 50 else str(number)
        canvas.text(label, cell.row(plot.h + 22, 16), 11, inks.dim, align="centre")
    cells = [cells[turn.number - numbers[0]] for turn in summary.turns]
    for side in (0, 1):
        points = [
            (cell.x + cell.w / 2, level(pair[side]) + (2 * side - 1) * _APART)
            for cell, pair in zip(cells, series.figures, strict=True)
        ]
        if len(points) > 1:
            canvas.line(points, inks.sides[side], 2)
        for point in points:
            canvas.polygon(_symbol(point, side), inks.sides[side])
    for cell, pair in zip(cells, series.figures, strict=True):
        for side in (0,) if pair[0] == pair[1] else (0, 1):
            is_above = pair[side] >= pair[1 - side]
            place = Area(cell.x - 6, level(pair[side]) + (-24 if is_above else 7), cell.w + 12, 16)
            colour = inks.dim if pair[0] == pair[1] else inks.sides[side]
            canvas.text(str(pair[side]), place, 11.5, colour, True, "centre")


def _symbol(at: Point, side: int) -> list[Point]:
    """Return the outline of a side's shape, as on its bases: a circle or a triangle."""
    if side:
        return [(at[0], at[1] - 4.5), (at[0] + 4.5, at[1] + 3.5), (at[0] - 4.5, at[1] + 3.5)]
    return [step(at, bearing, 4.5) for bearing in range(0, 360, 20)]


def _ticks(low: int, high: int) -> range:
    """Return up to five or six round numbers that span some figures."""
    strides = (first * 10**power for power in count() for first in (1, 2, 5))
    stride = next(candidate for candidate in strides if high - low <= 4 * candidate)
    return range(low // stride * stride, high + stride, stride)
