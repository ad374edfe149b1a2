"""All the panels that are docked round the rehearsal table."""

from functools import partial

from pygame import FRect

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.ui.rehearsal.forecast import PANEL_HEIGHT, forecast_panel
from game.systems.eggzone.ui.rehearsal.forecast_runner import ForecastRunner
from game.systems.eggzone.ui.rehearsal.missions import MissionsScreen
from game.systems.eggzone.ui.rehearsal.panels import tool_bar
from game.systems.eggzone.ui.rehearsal.panels.reports import PlanReports
from game.systems.eggzone.ui.rehearsal.panels.roster import PlanRoster
from game.systems.eggzone.ui.rehearsal.panels.settings import settings_panel
from game.systems.eggzone.ui.rehearsal.panels.top_bar import RehearsalTopBar
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.systems.eggzone.ui.rehearsal.table_view import PlanView
from game.systems.eggzone.ui.rehearsal.toolbox import Toolbox
from game.ui.battle.bars.overlay_bar import OverlayBar
from game.ui.battle.docks.lane import Lane, Panel
from game.ui.battle.docks.places import GAP, LANE_WIDTHS, Places
from game.ui.screen import Screen
from game.ui.screens.rules import RulesScreen
from game.ui.widgets import Ui


class PlanDocks:
    """The rehearsal's panels. They have a battle's places, with the overlays where the hand would be."""

    def __init__(
        self,
        screen: Screen,
        editor: PlanEditor,
        table: PlanView,
        toolbox: Toolbox,
        overlay: OverlayBar[Battle],
        runner: ForecastRunner,
    ) -> None:
        self._host, self._editor, self._table = screen.host, editor, table
        self._toolbox, self._overlay, self._runner = toolbox, overlay, runner
        self.top_bar = RehearsalTopBar(screen, editor, runner)
        self.lanes = Lane(0), Lane(1)
        self._roster = PlanRoster(editor, self._pick)
        self._reports = PlanReports(editor, toolbox, table.reveal, self.open_rule)

    def clear(self, ui: Ui) -> FRect:
        """Return the part of the window that the panels leave clear."""
        places = self._places(ui)
        clear, top = places.clear(0), places.top_bar.bottom
        right = min(clear.right, self._overlays_rect(places).left - GAP)
        return FRect(clear.x, top, right - clear.x, self._tool_bar_rect(places).top - top)

    def draw(self, ui: Ui, pointed: tuple[str, ...]) -> None:
        """Draw the panels. `pointed` is the pieces that the mouse is on, on the table."""
        places = self._places(ui)
        bar, overlays = self._tool_bar_rect(places), self._overlays_rect(places)
        notices_height = self.top_bar.draw(ui, places.top_bar)
        tool_bar.draw_tool_bar(ui, bar, self._editor, self._toolbox)
        self._overlay.draw_grid(ui, overlays)
        self._table.draw_small_map(ui, places.small_map)
        self._draw_left(ui, places.lane(0, bar, notices_height), pointed)
        self._draw_right(ui, places.lane(1, overlays))

    def draw_beside(self, ui: Ui) -> None:
        """Draw what is open only while it is pointed at."""
        self._roster.draw_beside(ui)

    def open_rule(self, number: str = "") -> None:
        self._host.push(RulesScreen(self._host, self._editor.plan.ruleset.name, number))

    def _places(self, ui: Ui) -> Places:
        return Places(ui.rect, (self.lanes[0].is_folded, self.lanes[1].is_folded))

    def _overlays_rect(self, places: Places) -> FRect:
        size = LANE_WIDTHS[1], self._overlay.grid_height
        return FRect((0, 0), size).move_to(bottomright=places.hand.bottomright)

    def _tool_bar_rect(self, places: Places) -> FRect:
        """Return the bar's place, which is between the two corners and as nearly under the table as fits."""
        left, right = places.small_map.right + GAP, self._overlays_rect(places).left - GAP
        width, height = tool_bar.SIZE
        room = FRect(left, places.prompt.bottom - height, right - left, height)
        return FRect(0, room.y, min(width, room.w), height).move_to(centerx=places.middle.centerx).clamp(room)

    def _draw_left(self, ui: Ui, room: FRect, pointed: tuple[str, ...]) -> None:
        lane = self.lanes[0]
        lane.draw_tab(ui, room)
        if not lane.is_folded:
            settings = settings_panel(ui, self._editor, self._open_missions)
            roster = self._roster.panel(ui, room.h - settings.size[1] - GAP, pointed)
            lane.draw(ui, room, [settings, roster], self._table.keep_off())

    def _draw_right(self, ui: Ui, room: FRect) -> None:
        lane, runner = self.lanes[1], self._runner
        lane.draw_tab(ui, room)
        if lane.is_folded:
            return
        panels = []
        if runner.forecast:
            draw = partial(forecast_panel, ui, runner, self.top_bar.show_forecast)
            key = runner.redraw_key, runner.is_stale
            panels.append(Panel("forecast", (room.w, PANEL_HEIGHT), key, draw))
        panels += self._reports.panels(ui, self._overlay.preview.report)
        spare = room.h - sum(panel.size[1] + GAP for panel in panels)
        lane.draw(ui, room, [*panels, *self._reports.card(ui, spare)], self._table.keep_off())

    def _pick(self, model: ModelId) -> None:
        self._editor.pick(model)
        self._table.reveal_picked()

    def _open_missions(self) -> None:
        self._host.push(MissionsScreen(self._host, self._editor))
