"""The charts of a plan that has been played out: results, margins and survivors."""

from pygame import FRect

from game.bot.statistics import WinRecord
from game.draw import palette
from game.draw.palette import Colour
from game.systems.eggzone.rehearsal.forecast import ForecastSummary
from game.ui.widgets import Align, Column, Ui, last, split, trimmed

_MIN_MARGIN = 3  # VP either way, so that the first few games do not fill the chart
_MAX_MARGIN = 10


def win_rate(record: WinRecord) -> str:
    low, high = record.interval
    return f"{record.rate:.0%}, likely {low:.0%} to {high:.0%}"


def meter(ui: Ui, rect: FRect, share: float, colour: Colour) -> None:
    """Draw a bar that is filled to a share from 0 to 1."""
    ui.box(rect, palette.HOVER, None, 2)
    if share:
        ui.box(FRect(rect.topleft, (max(rect.w * share, 4), rect.h)), colour, None, 2)


def draw_record(ui: Ui, column: Column, summary: ForecastSummary) -> None:
    """Draw wins, draws and losses as one bar, with the interval of the wins bracketed under it."""
    record, side = summary.record, summary.side
    parts = (
        (record.wins, "won", ui.sides[side]),
        (record.draws, "drawn", palette.FAINT),
        (record.losses, "lost", ui.sides[1 - side]),
    )
    labels, bar, under = column.take(22, 2), column.take(22, 4), column.take(28, 2)
    ui.add("forecast/record", labels, label=", ".join(f"{count} {word}" for count, word, _ in parts))
    ui.fill(bar, palette.HOVER)
    aligns: tuple[Align, ...] = "left", "centre", "right"
    for (count, word, colour), align in zip(parts, aligns, strict=True):
        ui.text(f"{count} {word}", labels, 13, palette.DIM if word == "drawn" else colour, True, align)
    if not record.games:
        return
    left = bar.x
    for count, _, colour in parts:
        ui.fill(part := FRect(left, bar.y, bar.w * count / record.games, bar.h), colour)
        left = part.right
    low, high = record.interval
    span = FRect(bar.x + bar.w * low, under.y + 4, bar.w * (high - low), 2)
    for stroke in (span, *(FRect(x, under.y, 2, 10) for x in (span.left, span.right - 2))):
        ui.fill(stroke, palette.TEXT)
    caption = FRect(0, under.y + 11, ui.width_of("95% interval", 11) + 4, 16).move_to(centerx=span.centerx)
    ui.text("95% interval", caption.clamp(under), 11, palette.DIM, align="centre")


def draw_margins(ui: Ui, rect: FRect, summary: ForecastSummary) -> None:
    """Draw a bar chart of the games by the side's lead in VP."""
    margins = summary.margins
    reach = min(max([_MIN_MARGIN, *map(abs, margins)]), _MAX_MARGIN)
    leads = range(-reach, reach + 1)
    counts = dict.fromkeys(leads, 0)
    for margin, games in margins.items():
        counts[min(max(margin, -reach), reach)] += games
    floor, tallest = rect.bottom - 20, max(*counts.values(), 1)
    for lead, cell in zip(leads, split(rect, len(leads), 4), strict=True):
        label = f"{lead:+}".replace("-", "−") if lead else "0"
        if counts[lead] > margins[lead]:
            label = ("≥" if lead > 0 else "≤") + label
        ui.add(f"forecast/margin {lead}", cell, label=str(counts[lead]))
        ui.text(label, FRect(cell.x - 8, floor + 3, cell.w + 16, 16), 11.5, palette.DIM, align="centre")
        if counts[lead]:
            height = max((rect.h - 42) * counts[lead] / tallest, 3)
            leader = summary.side if lead > 0 else 1 - summary.side
            colour = ui.sides[leader] if lead else palette.FAINT
            ui.fill(FRect(cell.x, floor - height, cell.w, height), colour)
            figure = FRect(cell.x - 2, floor - height - 19, cell.w + 4, 18)
            ui.text(str(counts[lead]), figure, 12, bold=True, align="centre")
    ui.fill(FRect(rect.x, floor, rect.w, 1), palette.BORDER)


def draw_survival(ui: Ui, column: Column, summary: ForecastSummary) -> None:
    """Draw how often each squad survives, and with how many models."""
    battle = summary.plan.now
    for survival in summary.survival:
        row = column.take(22)
        left = f"{survival.models_left:.1f} of {len(battle.members(survival.squad))}" if summary.games else ""
        ui.text(left, last(row, 70), 12, palette.DIM, align="right")
        share_row(
            ui,
            f"squad {survival.squad}",
            trimmed(row, right=70),
            battle.squad_name(survival.squad),
            survival.survives,
            summary,
        )


def share_row(ui: Ui, name: str, row: FRect, label: str, share: float, summary: ForecastSummary) -> None:
    """Draw a label, a bar and a percentage."""
    figure, words = f"{share:.0%}" if summary.games else "–", row.w * 0.42
    ui.add(f"forecast/{name}", row, label=f"{label}: {figure}")
    ui.text(label, trimmed(row, right=row.w - words + 6), 12.5)
    meter(ui, trimmed(row, words, 46).inflate(0, 8 - row.h), share, ui.sides[summary.side])
    ui.text(figure, last(row, 46), 12.5, bold=True, align="right")
