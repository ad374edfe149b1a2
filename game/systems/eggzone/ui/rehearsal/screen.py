"""The rehearsal table: its layout, and where each input goes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.factions import colours_of
from game.draw.palette import SideColours
from game.engine.marks import Mark, Ring, Tone
from game.systems.eggzone.rehearsal import arranging
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.overlays.common import transport_chain
from game.systems.eggzone.ui.rehearsal.forecast import PANEL_HEIGHT, forecast_panel
from game.systems.eggzone.ui.rehearsal.forecast_runner import ForecastRunner
from game.systems.eggzone.ui.rehearsal.missions import MissionsScreen
from game.systems.eggzone.ui.rehearsal.picture import draw_plan
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.systems.eggzone.ui.rehearsal.right_panel import right_panel
from game.systems.eggzone.ui.rehearsal.roster import left_panel
from game.systems.eggzone.ui.rehearsal.squad_actions import actions_for
from game.systems.eggzone.ui.rehearsal.tools import (
    ArrangeTool,
    ArrowTool,
    DropSiteTool,
    EraseTool,
    FlightTool,
    NoteTool,
    RehearsalTool,
)
from game.systems.eggzone.ui.rehearsal.top_bar import RehearsalTopBar
from game.table.measure import Point
from game.ui.battle.bars import overlay_bar
from game.ui.battle.bars.overlay_bar import OverlayBar
from game.ui.battle.table.board import TablePicture
from game.ui.battle.tools.base import TableCursor, pieces_at
from game.ui.battle.tools.instruments import Ruler
from game.ui.by_identity import ByIdentity
from game.ui.camera import Camera
from game.ui.screen import TABLE, Host, Pointer, Screen
from game.ui.screens.rules import RulesScreen
from game.ui.widgets import Action, Ui, last, trimmed

_TOP, _BOTTOM, _LEFT, _RIGHT, _GAP = 52, 76, 264, 348, 8
_PANS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class RehearsalScreen(Screen):
    """The screen on which a plan is arranged freely, outside the rules. Its `editor` holds the plan."""

    covers_the_window = True

    def __init__(self, host: Host, plan: Plan, source: Path | None = None) -> None:
        super().__init__(host)
        self.editor, self.camera = PlanEditor(plan, source), Camera(plan.scene.table)
        self.overlay = OverlayBar(plan.ruleset.overlays)
        self._tools = [
            kind(host, self.editor)
            for kind in (ArrangeTool, FlightTool, DropSiteTool, ArrowTool, NoteTool, EraseTool)
        ]
        self.tool: RehearsalTool = self._tools[0]
        self.forecast_runner = ForecastRunner(self, self.editor)
        self._top_bar, self._board = RehearsalTopBar(self, self.editor, self.forecast_runner), TablePicture()
        self._ruler: Ruler | None = None
        self._mouse: Point | None = None
        self._panning_from: Point | None = None
        self._is_dragging = False

    @property
    def house_rules(self) -> HouseRules:
        return self.editor.plan.now.rules

    def draw(self, ui: Ui) -> None:
        editor, body = self.editor, FRect(0, _TOP, ui.rect.w, ui.rect.h - _TOP)
        left = trimmed(body, right=body.w - _LEFT)
        middle = trimmed(body, _LEFT, _RIGHT)
        right = last(body, _RIGHT)
        strip = FRect(middle.topleft, (middle.w, overlay_bar.HEIGHT))
        bar = FRect(middle.x, middle.bottom - _BOTTOM - _GAP, middle.w, _BOTTOM + _GAP)
        follows = self.overlay.chosen is not None and self.overlay.chosen.follows
        self.overlay.update(editor.flown if follows else editor.plan.now, editor.model)
        self._draw_table(ui, FRect(strip.bottomleft, (middle.w, bar.y - strip.bottom)))

        site_tool = self.tool if isinstance(self.tool, DropSiteTool) else None
        report = self.overlay.preview.report
        redraw_key = ByIdentity(editor.plan), editor.model, self.tool, self._ruler, editor.typed_dice
        top, keys = FRect(0, 0, ui.rect.w, _TOP), range(pygame.K_1, pygame.K_9 + 1)
        ui.cached_panel("rehearsal/top", top, self._top_bar.redraw_key, partial(self._top_bar.draw, ui, top))
        ui.cached_panel(
            "overlays",
            strip,
            self.overlay.chosen,
            partial(self.overlay.draw, ui, strip.inflate(-2 * _GAP, 0), keys),
        )
        ui.cached_panel(
            "rehearsal/bar",
            bar,
            (redraw_key, site_tool and bool(site_tool.found)),
            partial(self._draw_tool_bar, ui, FRect(bar.x + _GAP, bar.y, bar.w - 2 * _GAP, _BOTTOM)),
        )
        ui.cached_panel(
            "rehearsal/left",
            left,
            redraw_key,
            partial(
                left_panel, ui, trimmed(left, left=_GAP).inflate(0, -2 * _GAP), editor, self._open_missions
            ),
        )
        right = self._draw_forecast(ui, right)
        draw_right_panel = partial(
            right_panel,
            ui,
            trimmed(right, right=_GAP).inflate(0, -2 * _GAP),
            editor,
            site_tool,
            report,
            self._open_rule,
        )
        ui.cached_panel(
            "rehearsal/right",
            right,
            (
                redraw_key,
                self._top_bar.redraw_key,
                report,
                site_tool and site_tool.found and ByIdentity(site_tool.found[1]),
            ),
            draw_right_panel,
        )

    def close(self) -> None:
        self.forecast_runner.stop()
        super().close()

    def has_unsaved_work(self) -> bool:
        return not self.editor.is_saved

    def ask_to_leave(self, leave: Action) -> None:
        self._top_bar.ask_to_save(leave)

    def poll(self) -> bool:
        return self.forecast_runner.poll()

    @property
    def side_colours(self) -> SideColours:
        return colours_of(self.editor.plan.scene)

    def is_busy(self) -> bool:
        return self._board.backdrop.is_settling

    def tick(self, seconds: float) -> None:
        self._board.backdrop.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        cursor = self._cursor(pointer)
        if pointer.button == pygame.BUTTON_LEFT and self._ruler:
            self._ruler.press(cursor)
        self._is_dragging = pointer.button == pygame.BUTTON_LEFT and bool(
            self._ruler or self.tool.press(cursor)
        )
        self._panning_from = None if self._is_dragging else cursor.at

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        cursor = self._cursor(pointer)
        self._mouse = cursor.at if is_over_table and not self._is_dragging else None
        if self._panning_from:
            self.camera.drag(self._panning_from, pointer.at)
        elif self._is_dragging:
            (self._ruler or self.tool).drag(cursor)
        elif self._ruler and is_over_table:
            self._ruler.hover(cursor)

    def release(self, pointer: Pointer) -> None:
        self._panning_from, self._is_dragging = None, False
        (self._ruler or self.tool).release()

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        self.camera.wheel(at, dx, dy, self.host.settings.wheel == "pan" and not ctrl)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        editor, by = self.editor, 5 if shift else 15
        with_ctrl: dict[int, Action] = {
            pygame.K_z: editor.redo if shift else editor.undo,
            pygame.K_y: editor.redo,
            pygame.K_s: self._top_bar.save_as if shift else self._top_bar.save,
        }
        alone: dict[int, Action] = {
            pygame.K_ESCAPE: self._escape,
            pygame.K_F1: self._open_rule,
            pygame.K_q: partial(self._turn, -by),
            pygame.K_e: partial(self._turn, by),
        }
        if self._is_dragging:
            return
        if action := (with_ctrl if ctrl else alone).get(key):
            action()
        elif key in _PANS:
            self.camera.step(*_PANS[key])
        else:
            self.camera.key(key, self._mouse)

    def _cursor(self, pointer: Pointer) -> TableCursor:
        at, unit = self.camera.point_at(pointer.at), self.camera.unit
        under = pieces_at(self.editor.plan.scene, at, unit)
        piece = self.editor.model if self.editor.model in under else next(iter(under), None)
        return TableCursor(at, piece, unit, pointer.shift)

    def _draw_table(self, ui: Ui, rect: FRect) -> None:
        editor, view = self.editor, self.camera.frame(ui, rect)
        ui.add(TABLE, rect)
        marks = [*self._highlights(ui.hovered and ui.hovered.subject), *self.overlay.labels(self._mouse)]
        surface, grid = ui.surface.subsurface(ui.pixels(rect)), self.host.settings.grid
        draw_plan(
            surface, view, self._board, editor.plan, editor.side, grid, self.overlay.preview.marks, marks
        )

    def _draw_forecast(self, ui: Ui, side_bar: FRect) -> FRect:
        """Draw the forecast, if there is one, at the top of the side bar. Return the rest of the bar."""
        forecast_runner = self.forecast_runner
        area = FRect(side_bar.topleft, (side_bar.w, PANEL_HEIGHT + _GAP))
        if forecast_runner.forecast is None:
            return side_bar
        panel = FRect(area.x, area.y + _GAP, area.w - _GAP, PANEL_HEIGHT)
        draw = partial(forecast_panel, ui, forecast_runner, self._top_bar.show_forecast, panel)
        ui.cached_panel(
            "rehearsal/forecast", area, (forecast_runner.redraw_key, forecast_runner.is_stale), draw
        )
        return FRect(area.bottomleft, (area.w, side_bar.h - area.h))

    def _highlights(self, subject: object) -> Iterator[Mark]:
        editor, battle, tokens = self.editor, self.editor.plan.now, self.editor.plan.scene.tokens
        yield from (mark for breach in editor.breaches for mark in breach.marks)
        yield from editor.flight.marks
        yield from self._ruler.preview.marks if self._ruler else self.tool.marks(subject)
        picked = (
            battle.members(battle.models[transport_chain(battle, editor.model)[0]].squad)
            if editor.model
            else []
        )
        for pieces, tone in ((picked, Tone.OWN), (subject if isinstance(subject, tuple) else (), Tone.PLAIN)):
            for token in filter(None, map(tokens.get, pieces)):
                if token.at:
                    yield Ring(token.at, token.reach + 0.35, tone, dashed=token.id != editor.model)

    def _draw_tool_bar(self, ui: Ui, rect: FRect) -> None:
        editor, colour = self.editor, ui.sides[self.editor.side]
        ui.box(rect, palette.mix(palette.PANEL, colour, 0.1), colour, 9)
        line, row = (FRect(rect.x + 10, rect.y + y, rect.w - 20, height) for y, height in ((6, 26), (38, 30)))
        for name, label, after in reversed(
            list(actions_for(editor.plan, editor.model)) if editor.model else []
        ):
            cell = last(line, ui.width_of(label, 12) + 22)
            keys = (pygame.K_DELETE,) if name == "remove" else ()
            ui.button(
                f"order/{name}",
                cell,
                label,
                partial(lambda make_plan: editor.change(make_plan()), after),
                keys=keys,
                size=12,
            )
            line = trimmed(line, right=cell.w + 4)
        hint = (self._ruler or self.tool).hint
        ui.add("hint", line, tip=hint if ui.width_of(hint, 12.5) > line.w - 8 else "", label=hint)
        ui.text(hint, trimmed(line, 4, 4), 12.5, palette.DIM)
        buttons: list[tuple[str, int, Action, bool]] = [
            *(
                (tool.name, tool.key, partial(self._choose_tool, tool), tool is self.tool and not self._ruler)
                for tool in self._tools
            ),
            ("Ruler", pygame.K_r, self._toggle_ruler, self._ruler is not None),
        ]
        widths = [ui.width_of(name, 13, True) for name, *_ in buttons]
        padding = (row.w - sum(widths) - 4 * (len(buttons) - 1)) / len(buttons)
        for (name, key, action, is_on), width in zip(buttons, widths, strict=True):
            cell, tip = FRect(row.topleft, (width + padding, row.h)), f"Key: {pygame.key.name(key).upper()}"
            ui.button(
                f"tool/{name.split()[0].lower()}",
                cell,
                name,
                action,
                accent=colour if is_on else None,
                tip=tip,
                keys=(key,),
                size=13,
            )
            row = trimmed(row, left=cell.w + 4)

    def _choose_tool(self, tool: RehearsalTool) -> None:
        self.tool.release()
        self.tool, self._ruler = tool, None

    def _toggle_ruler(self) -> None:
        self.tool.release()
        self._ruler = None if self._ruler else Ruler(self.editor.plan)

    def _turn(self, by: float) -> None:
        battle = self.editor.plan.now
        if battle.is_on_table(self.editor.model):
            self.editor.change(
                arranging.rotate_squad(self.editor.plan, battle.models[self.editor.model].squad, by)
            )

    def _escape(self) -> None:
        if self._ruler or self.tool is not self._tools[0]:
            self._choose_tool(self._tools[0])
        else:
            self.leave()

    def _open_missions(self) -> None:
        self.host.push(MissionsScreen(self.host, self.editor))

    def _open_rule(self, number: str = "") -> None:
        self.host.push(RulesScreen(self.host, self.editor.plan.ruleset.name, number))
