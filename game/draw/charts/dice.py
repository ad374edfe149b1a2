"""Draws charts of how each side's dice fell, against what was to be expected."""

from game.draw.canvas import Area, Canvas, paragraph, side_title, underline
from game.draw.palette import Colour
from game.engine.battle_summary import BattleSummary
from game.engine.luck import FaceCounts, RollStatistics

_ROW = 22
_TEXT_HEIGHT = 76  # the room for the verdict and its explanation, above the curve
_MIN_PLOT_HEIGHT, _MAX_PLOT_HEIGHT = 112, 230
_VISIBLE = 0.002  # a number with less than this share of the likeliest one's chance is left off the curve


def draw_dice(canvas: Canvas, area: Area, summary: BattleSummary) -> float:
    """Draw both sides' luck, and return the height used."""
    top = paragraph(canvas, _note(summary), area, 12, canvas.inks.dim) + 10
    area = area.inset(top=top)
    if not any(luck.overall.ways for luck in summary.luck):
        canvas.text("Every die, whoever rolled it", area.row(0, 26), 15, canvas.inks.text, True)
        return (
            top
            + 30
            + _draw_faces(
                canvas, area.row(30, _MAX_PLOT_HEIGHT).columns(2)[0], summary.all_dice, canvas.inks.bar
            )
        )
    table_height = _ROW * (1 + max(len(luck.by_purpose) for luck in summary.luck)) + 12
    halves = enumerate(area.columns(2, 40))
    return top + max(_draw_side(canvas, half, summary, side, table_height) for side, half in halves)


def _note(summary: BattleSummary) -> str:
    if (until := summary.unrecorded_until) is not None:
        return (
            f"This save does not say whose the dice were up to turn {until}, or what they needed, "
            "so those count for neither side."
        )
    others = summary.all_dice.dice - sum(luck.spread.dice for luck in summary.luck)
    note = "Each die is set against the exact chance that it had when it was rolled."
    if others:
        note += f" Dice that are neither side's, such as those for hazards, are left out: {others} in all."
    return note


def _draw_side(canvas: Canvas, area: Area, summary: BattleSummary, side: int, table_height: float) -> float:
    inks, luck, row = canvas.inks, summary.luck[side], area.row(0, 26)
    used = canvas.text(luck.overall.verdict, row, 15, _luck_colour(canvas, luck.overall), True, "right")
    side_title(canvas, row.inset(right=used + 12), side, summary.final.sides[side].name)
    paragraph(canvas, luck.overall.explanation, area.inset(top=28), 12.5, inks.text)
    plot = min(max((area.h - _TEXT_HEIGHT - table_height - 40) / 2, _MIN_PLOT_HEIGHT), _MAX_PLOT_HEIGHT)
    if luck.overall.ways:
        _draw_curve(canvas, area.row(_TEXT_HEIGHT - 8, plot), luck.overall, inks.sides[side])
        _draw_purposes(canvas, area.inset(top=_TEXT_HEIGHT + plot), luck.by_purpose)
    top = _TEXT_HEIGHT + plot + table_height
    return top + _draw_faces(canvas, area.row(top, plot), luck.spread, inks.sides[side])


def _luck_colour(canvas: Canvas, rolls: RollStatistics) -> Colour:
    return canvas.inks.dim if rolls.is_par else canvas.inks.good if rolls.is_lucky else canvas.inks.bad


def _draw_curve(canvas: Canvas, area: Area, rolls: RollStatistics, colour: Colour) -> None:
    """Draw the chance of each number of successes, with the number that was rolled picked out."""
    inks, plot, peak = canvas.inks, area.inset(top=20, bottom=20), max(rolls.odds)
    shown = [i for i, chance in enumerate(rolls.odds) if chance >= peak * _VISIBLE or i == rolls.successes]
    numbers = range(shown[0], shown[-1] + 1)
    cells = plot.columns(len(numbers))
    for number, cell in zip(numbers, cells, strict=True):
        bar, gap = plot.h * rolls.odds[number] / peak, cell.w * 0.1
        canvas.box(cell.inset(gap, plot.h - bar, gap), colour if number == rolls.successes else inks.bar)
    underline(canvas, plot)

    def label(words: str, number: float, top: float, ink: Colour, bold: bool) -> float:
        x = plot.x + (number - numbers[0] + 0.5) * cells[0].w
        place = Area(min(max(x - 50, area.x - 14), area.right - 86), top, 100, 16)
        canvas.text(words, place, 11.5, ink, bold, "centre")
        return x

    x = label(f"Rolled {rolls.successes}", rolls.successes, area.y, colour, True)
    canvas.line([(x, area.y + 17), (x, plot.bottom)], colour, 2)
    x = label(f"Expected {rolls.expected:.1f}", rolls.expected, plot.bottom + 5, inks.dim, False)
    canvas.line([(x, plot.bottom), (x, plot.bottom + 5)], inks.dim)


def _draw_purposes(canvas: Canvas, area: Area, purposes: tuple[RollStatistics, ...]) -> None:
    def write(
        row: Area, cells: tuple[str, ...], size: float, inks: tuple[Colour, Colour], bold: bool
    ) -> None:
        canvas.text(cells[0], row, size, inks[0], bold)
        for figure, cell in zip(cells[1:-1], row.inset(left=110, right=130).columns(3), strict=True):
            canvas.text(figure, cell, size, inks[0], bold, "right")
        canvas.text(cells[-1], row, size, inks[1], bold, "right")

    dim, titles = canvas.inks.dim, ("Roll", "Dice", "Succeeded", "Expected", "Verdict")
    write(area.row(0, _ROW), titles, 11, (dim, dim), True)
    underline(canvas, area.row(0, _ROW - 1))
    for i, rolls in enumerate(purposes, 1):
        cells = (
            rolls.purpose,
            str(len(rolls.ways)),
            str(rolls.successes),
            f"{rolls.expected:.1f}",
            rolls.verdict,
        )
        write(area.row(i * _ROW, _ROW), cells, 12.5, (canvas.inks.text, _luck_colour(canvas, rolls)), False)


def _draw_faces(canvas: Canvas, area: Area, spread: FaceCounts, colour: Colour) -> float:
    """Draw how often each face came up, with a line at the even share and a verdict.

    Return the height used.
    """
    inks = canvas.inks
    if spread.dice:
        plot = area.inset(top=12, right=70, bottom=34)
        unit = plot.h / max(spread.counts)
        for face, (count, cell) in enumerate(
            zip(spread.counts, plot.columns(len(spread.counts)), strict=True), 1
        ):
            canvas.box(cell.inset(cell.w * 0.2, plot.h - count * unit, cell.w * 0.2), colour)
            _draw_die(canvas, Area(cell.x + cell.w / 2 - 34, plot.bottom + 7, 18, 18), face)
            canvas.text(f"× {count}", cell.row(plot.h + 7, 18).inset(left=cell.w / 2 - 11), 12, inks.text)
        even = plot.bottom - spread.even * unit
        canvas.line([(plot.x, even), (plot.right, even)], inks.text)
        canvas.text(f"Even: {spread.even:.1f}", Area(plot.right + 6, even - 8, 70, 16), 11, inks.dim)
        underline(canvas, plot)
    top = area.h if spread.dice else 0
    return top + paragraph(canvas, spread.verdict, area.inset(top=top), 12.5, inks.text)


def _draw_die(canvas: Canvas, area: Area, face: int) -> None:
    canvas.box(area, canvas.inks.rule)
    canvas.text(str(face), area, 12, canvas.inks.text, True, "centre")
