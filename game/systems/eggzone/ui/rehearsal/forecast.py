"""The page that fills in while a plan is played out, and the panel that stands for it beside the table."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.bot.advice import Strength
from game.draw import palette
from game.draw.palette import Colour, with_symbol
from game.engine.players import PERSON, Computer, Players
from game.systems.eggzone.rehearsal.forecast import Forecast, ForecastSummary
from game.systems.eggzone.ui.rehearsal.forecast_charts import (
    draw_margins,
    draw_record,
    draw_survival,
    meter,
    share_row,
    win_rate,
)
from game.systems.eggzone.ui.rehearsal.forecast_runner import BATCH, ForecastRunner
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Action, Column, Ui, last, trimmed

PANEL_HEIGHT = 92
_BUTTON_WIDTH = 210
_STALE = "The plan has changed since these games."
_EXPLANATION = (
    "The computer plays both sides. It flies the legal flights as they are drawn, for as long as the rules "
    "allow, and decides all else for itself. People will play otherwise, so trust a difference between two "
    "plans more than either figure."
)


class ForecastScreen(Screen):
    """A page of charts of the games that the computer has played from a plan so far."""

    is_dialog = True

    def __init__(self, host: Host, runner: ForecastRunner, start_game: Callable[[Players], object]) -> None:
        super().__init__(host)
        self._runner, self._start_game = runner, start_game

    def poll(self) -> bool:
        return self._runner.poll()

    def draw(self, ui: Ui) -> None:
        runner, forecast = self._runner, self._runner.forecast
        assert forecast is not None
        body = draw_page_frame(self, ui, f"{forecast.plan.name}, played out", 1120, 740).inflate(-40, -24)
        column, summary = Column(body.x, body.y, body.w, body), forecast.summary(runner.side)
        self._draw_controls(ui, column.take(32, 10), forecast)
        self._draw_progress(ui, column.take(32, 10), forecast)
        if forecast.errors:
            words = f"Left out of the figures, through a bug: {forecast.errors[-1]}"
            if len(forecast.errors) > 1:
                words += f", and {len(forecast.errors) - 1} more"
            ui.add("forecast/trouble", row := column.take(20, 6), tip=words, label=words)
            ui.text(words, row, 12.5, palette.BAD)
        explanation_height = len(ui.lines(_EXPLANATION, body.w, 12)) * 12 * 1.45
        ui.paragraph(
            _EXPLANATION, Column(body.x, body.bottom - explanation_height, body.w, body), 12, palette.DIM
        )
        charts = FRect(body.x, column.y, body.w, body.bottom - explanation_height - 10 - column.y)
        _draw_results(ui, trimmed(charts, right=charts.w * 0.42 + 12), summary, runner.earlier)
        _draw_forces(ui, last(charts, charts.w * 0.42), summary, forecast)

    def _draw_controls(self, ui: Ui, row: FRect, forecast: Forecast) -> None:
        runner, battle = self._runner, forecast.plan.now
        sides = [(side, with_symbol(side, f"For {battle.side_name(side)}")) for side in (0, 1)]
        pick = partial(setattr, runner, "side")
        cell = FRect(row.topleft, (360, row.h))
        ui.choice("forecast/side", cell, sides, runner.side, pick, 13, ui.sides[runner.side])
        enemy = Computer(forecast.strength)
        ui.button(
            "forecast/play",
            last(row, _BUTTON_WIDTH),
            "Play it against the computer",
            partial(self._start_game, (enemy, PERSON) if runner.side else (PERSON, enemy)),
            tip="A real game, from the plan as it stands",
            size=13,
        )
        row = trimmed(row, cell.w + 8, _BUTTON_WIDTH + 16)
        cell = last(row, 230)
        strengths = [(strength, strength.word.capitalize()) for strength in Strength]
        ui.choice("forecast/strength", cell, strengths, forecast.strength, self._change_strength)
        ui.text("Both sides play", trimmed(row, right=cell.w + 10), 12.5, palette.DIM, align="right")

    def _change_strength(self, strength: Strength) -> None:
        if self._runner.forecast and strength is not self._runner.forecast.strength:
            self._runner.begin(strength)

    def _draw_progress(self, ui: Ui, row: FRect, forecast: Forecast) -> None:
        runner, buttons = self._runner, list[tuple[str, str, Action, Colour | None]]()
        if runner.is_stale:
            buttons.append(("again", "Play the new plan out", runner.begin, palette.WARN))
        if forecast.is_running:
            buttons.append(("stop", "Stop", runner.stop, None))
        for name, label, action, accent in buttons or [
            ("more", f"Play {BATCH} more", runner.play_more, palette.LINK)
        ]:
            ui.button(f"forecast/{name}", last(row, _BUTTON_WIDTH), label, action, accent=accent, size=13)
            row = trimmed(row, right=_BUTTON_WIDTH + 8)
        _draw_status(ui, trimmed(row, right=8), runner, forecast, 13)


def forecast_panel(ui: Ui, runner: ForecastRunner, open_page: Action, rect: FRect) -> None:
    """Draw the forecast's headline and progress. A click calls `open_page`."""
    forecast = runner.forecast
    assert forecast is not None
    is_hovered = ui.add("forecast", rect, open_page, "Click for the whole spread")
    ui.box(
        rect,
        palette.RAISED if is_hovered else palette.PANEL,
        palette.WARN if runner.is_stale else palette.BORDER,
    )
    column, summary = Column(rect.x + 14, rect.y + 10, rect.w - 28, rect), forecast.summary(runner.side)
    title = column.take(20, 2)
    ui.text("Played out", title, 14, bold=True)
    ui.text("See all ›", title, 12, palette.LINK, align="right")
    ui.text(_headline(summary), column.take(20, 2), 12.5, palette.DIM if runner.is_stale else palette.TEXT)
    _draw_status(ui, column.take(28), runner, forecast, 12, open_page)


def _draw_status(
    ui: Ui, row: FRect, runner: ForecastRunner, forecast: Forecast, size: float, action: Action | None = None
) -> None:
    words, colour = (_STALE, palette.WARN) if runner.is_stale else (runner.progress, palette.DIM)
    ui.add("forecast/status", row, action, label=words)
    ui.text(words, FRect(row.topleft, (row.w, 20)), size, colour, runner.is_stale)
    share = len(forecast.games) / forecast.games_wanted
    meter(ui, FRect(row.x, row.y + 23, row.w, 5), share, palette.GOOD if forecast.is_running else palette.BAR)


def _headline(summary: ForecastSummary) -> str:
    if not summary.games:
        return "No game has finished yet"
    return f"{summary.plan.now.side_name(summary.side)} wins {win_rate(summary.record)}"


def _verdict(summary: ForecastSummary) -> str:
    record, name = summary.record, summary.plan.now.side_name
    if not record.is_beyond_chance:
        return "So far, the games are too few or too even to say whom the plan favours."
    favoured = 1 - summary.side if record.wins < record.losses else summary.side
    return f"The plan favours {name(favoured)}, by more than chance."


def _draw_results(ui: Ui, rect: FRect, summary: ForecastSummary, earlier: Forecast | None) -> None:
    ui.box(rect, palette.BACKDROP)
    inner = rect.inflate(-32, -24)
    column, name = Column(inner.x, inner.y, inner.w, inner), summary.plan.now.side_name
    ui.add("forecast/headline", row := column.take(28), label=_headline(summary))
    ui.text(_headline(summary), row, 19, bold=True)
    ui.text(_verdict(summary) if summary.games else "", column.take(20), 12.5, palette.DIM)
    if earlier:
        when = (
            f"At {earlier.strength.word} strength"
            if earlier.applies_to(summary.plan)
            else "Before your last change"
        )
        words = f"{when} it won {win_rate(earlier.summary(summary.side).record)}."
        ui.add("forecast/earlier", row := column.take(20), label=words)
        ui.text(words, row, 12.5, palette.DIM)
    column.y += 8
    draw_record(ui, column, summary)
    means = f"On average {summary.vp(summary.side):.1f} VP to {summary.vp(1 - summary.side):.1f}"
    _draw_heading(ui, column, f"Games, by {name(summary.side)}'s lead in VP", means if summary.games else "")
    draw_margins(ui, column.take(inner.bottom - column.y), summary)


def _draw_forces(ui: Ui, rect: FRect, summary: ForecastSummary, forecast: Forecast) -> None:
    ui.box(rect, palette.BACKDROP)
    battle = summary.plan.now
    with ui.scrolling("forecast/forces", rect, 16) as column:
        if flights := [
            aircraft for aircraft in summary.plan.waypoints if battle.side_of(aircraft) == summary.side
        ]:
            _draw_heading(ui, column, "Flights finished as drawn")
        for aircraft in flights:
            row, name = column.take(22), battle.name(aircraft)
            if flight := forecast.rollout.flights.get(aircraft):
                ui.text(f"in turn {flight.turn}", last(row, 70), 12, palette.DIM, align="right")
                share_row(
                    ui,
                    f"flight {aircraft}",
                    trimmed(row, right=70),
                    name,
                    summary.arrivals(aircraft),
                    summary,
                )
            else:
                ui.text(f"{name}: against the rules, so not flown", row, 12.5, palette.WARN)
        if flights:
            column.y += 12
        _draw_heading(ui, column, "Squads that survive", "Models left")
        draw_survival(ui, column, summary)


def _draw_heading(ui: Ui, column: Column, title: str, note: str = "") -> None:
    row = column.take(22, 4)
    used = ui.text(note, row, 12, palette.DIM, align="right")
    ui.text(title, trimmed(row, right=used + 8), 14, bold=True)
