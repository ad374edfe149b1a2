"""The page that fills in while a plan is played out, and the panel that stands for it beside the table."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.bot.advice import Strength
from game.draw import palette
from game.draw.palette import Colour
from game.engine.players import PERSON, Computer, Players
from game.systems.eggzone.rehearsal.forecast import Forecast, ForecastSummary
from game.systems.eggzone.ui.rehearsal.forecast_charts import (
    draw_fates,
    draw_margins,
    draw_record,
    meter,
    share_row,
    win_rate,
)
from game.systems.eggzone.ui.rehearsal.forecast_runner import BATCH, ForecastRunner
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Action, Column, Ui, last, trimmed

PANEL_HEIGHT = 92
_BUTTON = 210
_STALE = "The plan has changed since these games."
_METHOD = (
    "The computer plays both sides. It flies the legal flights as they are drawn, for as long as the rules "
    "allow, and decides all else for itself. People will play otherwise, so trust a difference between two "
    "plans more than either figure."
)


class ForecastScreen(Screen):
    """A page of charts of the games that the computer has played from a plan so far."""

    is_dialog = True

    def __init__(self, host: Host, outlook: ForecastRunner, start_game: Callable[[Players], object]) -> None:
        super().__init__(host)
        self._outlook, self._start_game = outlook, start_game

    def poll(self) -> bool:
        return self._outlook.poll()

    def draw(self, ui: Ui) -> None:
        outlook, forecast = self._outlook, self._outlook.forecast
        assert forecast is not None
        body = draw_page_frame(self, ui, f"{forecast.plan.name}, played out", 1120, 740).inflate(-40, -24)
        column, spread = Column(body.x, body.y, body.w, body), forecast.summary(outlook.side)
        self._draw_controls(ui, column.take(32, 10), forecast)
        self._draw_progress(ui, column.take(32, 10), forecast)
        if forecast.errors:
            words = f"Left out of the figures, through a bug: {forecast.errors[-1]}"
            if len(forecast.errors) > 1:
                words += f", and {len(forecast.errors) - 1} more"
            ui.add("forecast/trouble", row := column.take(20, 6), tip=words, label=words)
            ui.text(words, row, 12.5, palette.BAD)
        method = len(ui.lines(_METHOD, body.w, 12)) * 12 * 1.45
        ui.paragraph(_METHOD, Column(body.x, body.bottom - method, body.w, body), 12, palette.DIM)
        charts = FRect(body.x, column.y, body.w, body.bottom - method - 10 - column.y)
        _draw_results(ui, trimmed(charts, right=charts.w * 0.42 + 12), spread, outlook.earlier)
        _draw_forces(ui, last(charts, charts.w * 0.42), spread, forecast)

    def _draw_controls(self, ui: Ui, row: FRect, forecast: Forecast) -> None:
        outlook, battle = self._outlook, forecast.plan.now
        sides = [(side, f"{palette.SYMBOLS[side]} For {battle.side_name(side)}") for side in (0, 1)]
        pick = partial(setattr, outlook, "side")
        cell = FRect(row.topleft, (360, row.h))
        ui.choice("forecast/side", cell, sides, outlook.side, pick, 13, palette.SIDES[outlook.side])
        enemy = Computer(forecast.strength)
        ui.button(
            "forecast/play",
            last(row, _BUTTON),
            "Play it against the computer",
            partial(self._start_game, (enemy, PERSON) if outlook.side else (PERSON, enemy)),
            tip="A real game, from the plan as it stands",
            size=13,
        )
        row = trimmed(row, cell.w + 8, _BUTTON + 16)
        cell = last(row, 230)
        strengths = [(strength, strength.word.capitalize()) for strength in Strength]
        ui.choice("forecast/strength", cell, strengths, forecast.strength, self._change_strength)
        ui.text("Both sides play", trimmed(row, right=cell.w + 10), 12.5, palette.DIM, align="right")

    def _change_strength(self, strength: Strength) -> None:
        if self._outlook.forecast and strength is not self._outlook.forecast.strength:
            self._outlook.begin(strength)

    def _draw_progress(self, ui: Ui, row: FRect, forecast: Forecast) -> None:
        outlook, buttons = self._outlook, list[tuple[str, str, Action, Colour | None]]()
        if outlook.is_stale:
            buttons.append(("again", "Play the new plan out", outlook.begin, palette.WARN))
        if forecast.is_running:
            buttons.append(("stop", "Stop", outlook.stop, None))
        for name, label, action, accent in buttons or [
            ("more", f"Play {BATCH} more", outlook.play_more, palette.LINK)
        ]:
            ui.button(f"forecast/{name}", last(row, _BUTTON), label, action, accent=accent, size=13)
            row = trimmed(row, right=_BUTTON + 8)
        _draw_status(ui, trimmed(row, right=8), outlook, forecast, 13)


def forecast_panel(ui: Ui, outlook: ForecastRunner, open_page: Action, rect: FRect) -> None:
    """Draw the forecast's headline and progress. A click calls `open_page`."""
    forecast = outlook.forecast
    assert forecast is not None
    is_hovered = ui.add("forecast", rect, open_page, "Click for the whole spread")
    ui.box(
        rect,
        palette.RAISED if is_hovered else palette.PANEL,
        palette.WARN if outlook.is_stale else palette.BORDER,
    )
    column, spread = Column(rect.x + 14, rect.y + 10, rect.w - 28, rect), forecast.summary(outlook.side)
    title = column.take(20, 2)
    ui.text("Played out", title, 14, bold=True)
    ui.text("See all ›", title, 12, palette.LINK, align="right")
    ui.text(_headline(spread), column.take(20, 2), 12.5, palette.DIM if outlook.is_stale else palette.TEXT)
    _draw_status(ui, column.take(28), outlook, forecast, 12, open_page)


def _draw_status(
    ui: Ui, row: FRect, outlook: ForecastRunner, forecast: Forecast, size: float, action: Action | None = None
) -> None:
    words, colour = (_STALE, palette.WARN) if outlook.is_stale else (outlook.progress, palette.DIM)
    ui.add("forecast/status", row, action, label=words)
    ui.text(words, FRect(row.topleft, (row.w, 20)), size, colour, outlook.is_stale)
    share = len(forecast.games) / forecast.games_wanted
    meter(ui, FRect(row.x, row.y + 23, row.w, 5), share, palette.GOOD if forecast.is_running else palette.BAR)


def _headline(spread: ForecastSummary) -> str:
    if not spread.games:
        return "No game has finished yet"
    return f"{spread.plan.now.side_name(spread.side)} wins {win_rate(spread.record)}"


def _verdict(spread: ForecastSummary) -> str:
    record, name = spread.record, spread.plan.now.side_name
    if not record.is_beyond_chance:
        return "So far, the games are too few or too even to say whom the plan favours."
    favoured = 1 - spread.side if record.wins < record.losses else spread.side
    return f"The plan favours {name(favoured)}, by more than chance."


def _draw_results(ui: Ui, rect: FRect, spread: ForecastSummary, earlier: Forecast | None) -> None:
    ui.box(rect, palette.BACKDROP)
    inner = rect.inflate(-32, -24)
    column, name = Column(inner.x, inner.y, inner.w, inner), spread.plan.now.side_name
    ui.add("forecast/headline", row := column.take(28), label=_headline(spread))
    ui.text(_headline(spread), row, 19, bold=True)
    ui.text(_verdict(spread) if spread.games else "", column.take(20), 12.5, palette.DIM)
    if earlier:
        when = (
            f"At {earlier.strength.word} strength"
            if earlier.applies_to(spread.plan)
            else "Before your last change"
        )
        words = f"{when} it won {win_rate(earlier.summary(spread.side).record)}."
        ui.add("forecast/earlier", row := column.take(20), label=words)
        ui.text(words, row, 12.5, palette.DIM)
    column.y += 8
    draw_record(ui, column, spread)
    means = f"On average {spread.vp(spread.side):.1f} VP to {spread.vp(1 - spread.side):.1f}"
    _draw_heading(ui, column, f"Games, by {name(spread.side)}'s lead in VP", means if spread.games else "")
    draw_margins(ui, column.take(inner.bottom - column.y), spread)


def _draw_forces(ui: Ui, rect: FRect, spread: ForecastSummary, forecast: Forecast) -> None:
    ui.box(rect, palette.BACKDROP)
    battle = spread.plan.now
    with ui.scrolling("forecast/forces", rect, 16) as column:
        if flights := [
            aircraft for aircraft in spread.plan.waypoints if battle.side_of(aircraft) == spread.side
        ]:
            _draw_heading(ui, column, "Flights finished as drawn")
        for aircraft in flights:
            row, name = column.take(22), battle.name(aircraft)
            if flight := forecast.rollout.flights.get(aircraft):
                ui.text(f"in turn {flight.turn}", last(row, 70), 12, palette.DIM, align="right")
                share_row(
                    ui, f"flight {aircraft}", trimmed(row, right=70), name, spread.arrivals(aircraft), spread
                )
            else:
                ui.text(f"{name}: against the rules, so not flown", row, 12.5, palette.WARN)
        if flights:
            column.y += 12
        _draw_heading(ui, column, "Squads that survive", "Models left")
        draw_fates(ui, column, spread)


def _draw_heading(ui: Ui, column: Column, title: str, note: str = "") -> None:
    row = column.take(22, 4)
    used = ui.text(note, row, 12, palette.DIM, align="right")
    ui.text(title, trimmed(row, right=used + 8), 14, bold=True)
