"""The rehearsal screen: what it draws in which order, and where each input goes."""

from functools import partial
from pathlib import Path

import pygame

from game.draw.factions import colours_of
from game.draw.palette import SideColours
from game.engine.glossary import Glossary
from game.systems.eggzone.rehearsal import arranging
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.ui.rehearsal.forecast_runner import ForecastRunner
from game.systems.eggzone.ui.rehearsal.panels.docks import PlanDocks
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.systems.eggzone.ui.rehearsal.table_view import PlanView
from game.systems.eggzone.ui.rehearsal.toolbox import Toolbox
from game.table.measure import Point
from game.ui.battle.bars.overlay_bar import OverlayBar
from game.ui.battle.tools.base import TableCursor
from game.ui.screen import Host, Pointer, Screen
from game.ui.widgets import Action, Ui

_PANS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class RehearsalScreen(Screen):
    """The screen on which a plan is arranged freely, outside the rules. Its `editor` holds the plan."""

    covers_the_window = True

    def __init__(self, host: Host, plan: Plan, source: Path | None = None) -> None:
        super().__init__(host)
        self.editor = PlanEditor(plan, source)
        self.table, self.toolbox = PlanView(host, self.editor), Toolbox(host, self.editor)
        self.camera = self.table.camera
        self.overlay = OverlayBar(plan.ruleset.overlays)
        self.forecast_runner = ForecastRunner(self, self.editor)
        self._docks = PlanDocks(
            self, self.editor, self.table, self.toolbox, self.overlay, self.forecast_runner
        )
        self._cursor: TableCursor | None = None  # None during a drag, and while the mouse is on a panel
        self._panning_from: Point | None = None
        self._is_dragging = False

    @property
    def house_rules(self) -> HouseRules:
        return self.editor.plan.now.rules

    def draw(self, ui: Ui) -> None:
        editor, table, overlay, ruler = self.editor, self.table, self.overlay, self.toolbox.ruler
        follows = overlay.chosen is not None and overlay.chosen.follows
        overlay.update(editor.flown if follows else editor.plan.now, editor.model)
        subject, cursor = ui.hovered.subject if ui.hovered else None, self._cursor
        mouse, under_mouse = cursor.at if cursor else None, (cursor.piece,) if cursor and cursor.piece else ()
        marks = [
            *(ruler.preview.marks if ruler else self.toolbox.chosen.marks(subject)),
            *overlay.labels(mouse),
        ]
        pointed = subject if isinstance(subject, tuple) else under_mouse
        table.draw(ui, self._docks.clear(ui), overlay.preview.marks, marks, pointed, mouse)
        self._docks.draw(ui, under_mouse)
        table.move_camera(ui)
        table.draw_off_screen_marker(ui)
        self._docks.draw_beside(ui)
        table.draw_labels(ui)

    def close(self) -> None:
        self.forecast_runner.stop()
        super().close()

    def has_unsaved_work(self) -> bool:
        return not self.editor.is_saved

    def ask_to_leave(self, leave: Action) -> None:
        self._docks.top_bar.ask_to_save(leave)

    def poll(self) -> bool:
        return self.forecast_runner.poll()

    @property
    def side_colours(self) -> SideColours:
        return colours_of(self.editor.plan.scene)

    @property
    def glossary(self) -> Glossary:
        return self.editor.plan.scene.glossary

    def is_busy(self) -> bool:
        return self.table.is_busy or self.overlay.is_busy

    def work(self) -> bool:
        return self.overlay.work()

    def tick(self, seconds: float) -> None:
        self.table.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        self.camera.stop()  # the table must keep still under the mouse
        cursor, ruler = self.table.cursor_at(pointer), self.toolbox.ruler
        is_left = pointer.button == pygame.BUTTON_LEFT
        if is_left and ruler:
            ruler.press(cursor)
        self._is_dragging = is_left and bool(ruler or self.toolbox.chosen.press(cursor))
        self._panning_from, self._cursor = None if self._is_dragging else cursor.at, None

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        cursor = self.table.cursor_at(pointer)
        self._cursor = cursor if is_over_table and not self._is_dragging else None
        if self._panning_from:
            self.camera.drag(self._panning_from, pointer.at)
        elif self._is_dragging:
            self.toolbox.in_hand.drag(cursor)
        elif self.toolbox.ruler and is_over_table:
            self.toolbox.ruler.hover(cursor)

    def release(self, pointer: Pointer) -> None:
        self._panning_from, self._is_dragging = None, False
        self.toolbox.in_hand.release()

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        self.camera.wheel(at, dx, dy, self.host.settings.wheel == "pan" and not ctrl)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        editor, by = self.editor, 5 if shift else 15
        with_ctrl: dict[int, Action] = {
            pygame.K_z: editor.redo if shift else editor.undo,
            pygame.K_y: editor.redo,
            pygame.K_s: self._docks.top_bar.save_as if shift else self._docks.top_bar.save,
        }
        alone: dict[int, Action] = {
            pygame.K_ESCAPE: self._escape,
            pygame.K_F1: self._docks.open_rule,
            pygame.K_f: self.table.frame_picked,
            pygame.K_LEFTBRACKET: self._docks.lanes[0].toggle,
            pygame.K_RIGHTBRACKET: self._docks.lanes[1].toggle,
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
            self.camera.key(key, self._cursor.at if self._cursor else None)

    def _turn(self, by: float) -> None:
        battle = self.editor.plan.now
        if battle.is_on_table(self.editor.model):
            self.editor.change(
                arranging.rotate_squad(self.editor.plan, battle.models[self.editor.model].squad, by)
            )

    def _escape(self) -> None:
        if not self.toolbox.put_away():
            self.leave()
