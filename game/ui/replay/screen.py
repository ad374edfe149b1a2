"""The replay screen: what it draws in which order, and where each input goes."""

from functools import partial

import pygame

from game.engine.battle_summary import BattleSummary
from game.engine.replay import Replay
from game.table.measure import Point, distance
from game.ui.battle.bars.scoreboard import Scoreboard
from game.ui.battle.bars.top_bar import Link, TopBar, house_rules_notices
from game.ui.battle.table.pointing import PieceStack
from game.ui.camera import CLICK_TOLERANCE
from game.ui.printing import export_report
from game.ui.replay.branching import offer_to_play_on
from game.ui.replay.charts import ChartsScreen
from game.ui.replay.controller import ReplayController
from game.ui.replay.docks import ReplayDocks
from game.ui.replay.reading import ReadingScreen
from game.ui.replay.table import ReplayTable
from game.ui.screen import Host, Pointer
from game.ui.screens.rules import RulesScreen
from game.ui.screens.score import ScoreScreen
from game.ui.widgets import Action, Ui

_PAN_KEYS = {pygame.K_a: (-1, 0), pygame.K_d: (1, 0), pygame.K_w: (0, -1), pygame.K_s: (0, 1)}


class ReplayScreen(ReadingScreen):
    """The screen for looking back through a game. It is laid out as a battle is, with a timeline."""

    covers_the_window = True

    def __init__(self, host: Host, replay: Replay, position: int = 0) -> None:
        super().__init__(host, replay)
        self.controller = ReplayController(host, replay, position)
        self.table = ReplayTable(host, self.controller)
        self.camera = self.controller.soundtrack.camera = self.table.camera
        self.docks = ReplayDocks(self.controller, self.table, self._open_rule, self._play_on)
        self.timeline = self.docks.transport.timeline
        self._summary, self._stack = BattleSummary(replay), PieceStack()
        self._mouse_at: Point | None = None  # where in the window it is, while it is over the table
        self._panning_from: Point | None = None
        self._pin_pressed_at: Point | None = None  # where a press of the right button began

    def draw(self, ui: Ui) -> None:
        pointed = self._pointed_pieces(ui)
        self.table.draw(ui, self.docks.clear(ui), pointed, self._mouse)
        room = self.docks.draw(ui, self._top_bar(ui), pointed, self._mouse)
        self.table.draw_moments(ui, room)
        self.docks.roster.draw_beside(ui)
        self.table.draw_labels(ui)

    def is_busy(self) -> bool:
        controller = self.controller
        return (
            super().is_busy() or controller.is_moving or controller.commentary.is_busy or self.table.is_busy
        )

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        self.table.tick(seconds)
        if self.controller.is_moving and self.table.follower.is_catching_up:
            return  # or the event would be over before it was in view
        self.controller.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        if self.timeline.contains(pointer.at):
            self.timeline.is_dragged = True
            self.move(pointer, True)
            return
        self.table.follower.press()
        self._panning_from = self.camera.point_at(pointer.at)
        self._pin_pressed_at = pointer.at if pointer.button == pygame.BUTTON_RIGHT else None

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        if self.timeline.is_dragged:
            self.controller.jump(self.timeline.position_at(pointer.at, pointer.shift))
        elif self._panning_from:
            self.camera.drag(self._panning_from, pointer.at)
        is_on_timeline = self.timeline.is_dragged or self.timeline.contains(pointer.at)
        self._mouse_at = pointer.at if is_over_table and not is_on_timeline else None

    def release(self, pointer: Pointer) -> None:
        self.table.follower.release()
        if self._pin_pressed_at and distance(self._pin_pressed_at, pointer.at) < CLICK_TOLERANCE:
            self.docks.sides.inspector.pin(self._piece_under_mouse())
        self.timeline.is_dragged, self._panning_from, self._pin_pressed_at = False, None, None

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        if not self.timeline.contains(at):
            self.camera.wheel(at, dx, dy, self.host.settings.wheel == "pan" and not ctrl)
        elif abs(dy) >= 1:
            self.controller.by_checkpoint(-1 if dy > 0 else 1)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        controller, sides = self.controller, self.docks.sides
        sideways = controller.by_checkpoint if shift else controller.by_activation
        actions: dict[int, Action] = {
            pygame.K_LEFT: partial(sideways, -1),
            pygame.K_RIGHT: partial(sideways, 1),
            pygame.K_UP: partial(controller.by_checkpoint, -1),
            pygame.K_DOWN: partial(controller.by_checkpoint, 1),
            pygame.K_PAGEUP: partial(controller.by_turn, -1),
            pygame.K_PAGEDOWN: partial(controller.by_turn, 1),
            pygame.K_HOME: partial(controller.jump, 0),
            pygame.K_END: partial(controller.jump, self.replay.last),
            pygame.K_TAB: self._stack.go_deeper,
            pygame.K_f: self.table.follower.return_to_action,
            pygame.K_l: sides.toggle_log,
            pygame.K_LEFTBRACKET: sides.lanes[0].toggle,
            pygame.K_RIGHTBRACKET: sides.lanes[1].toggle,
            pygame.K_c: self._show_charts,
            pygame.K_F1: self._open_rule,
            pygame.K_ESCAPE: self._escape,
        }
        if key in actions:
            actions[key]()
        elif key in _PAN_KEYS:
            self.camera.step(*_PAN_KEYS[key])
        else:
            self.camera.key(key, self._mouse)

    @property
    def _mouse(self) -> Point | None:
        """The point of the table that the mouse is on. It changes as the camera moves."""
        return self.camera.point_at(self._mouse_at) if self._mouse_at else None

    def _piece_under_mouse(self) -> str | None:
        """Return the model that the mouse is on, unless the models are being animated."""
        if (mouse := self._mouse) is None or self.controller.is_moving:
            return None
        return self._stack.piece_at(self.controller.scene, mouse, self.camera.unit)

    def _pointed_pieces(self, ui: Ui) -> tuple[str, ...]:
        """Return the pieces that the mouse is on, on the table or through a widget that stands for them."""
        if piece := self._piece_under_mouse():
            return (piece,)
        return ui.hovered.subject if ui.hovered and isinstance(ui.hovered.subject, tuple) else ()

    def _top_bar(self, ui: Ui) -> TopBar:
        sides, export = self.docks.sides, partial(export_report, self.host, self._summary)
        links = [
            Link("open log", "Log", sides.toggle_log, "All that has happened. Key: L", sides.shows_log),
            Link("replay/charts", "Charts", self._show_charts, "Score, damage and dice. Key: C"),
            Link("replay/report", "Report", export, "A PDF of the battle, with a picture of each turn"),
            Link("replay/rules", "Rules", self._open_rule, "Look up any rule. Key: F1"),
            Link("replay/close", "Back", self.close, "Leave the replay. Key: Esc", is_on=True),
        ]
        notices = house_rules_notices(ui, self.host, self.house_rules)
        return TopBar(Scoreboard(self.controller.scene, self._show_score), links, notices, "REPLAY")

    def _escape(self) -> None:
        if not self.docks.sides.close_one():
            self.close()

    def _open_rule(self, number: str = "") -> None:
        self.host.push(RulesScreen(self.host, self.replay.game.ruleset.name, number))

    def _show_score(self) -> None:
        self.host.push(ScoreScreen(self.host, self.controller.scene, self._open_rule))

    def _show_charts(self) -> None:
        self.host.push(ChartsScreen(self.host, self._summary))

    def _play_on(self) -> None:
        self.controller.jump(self.controller.position)
        offer_to_play_on(self.host, self.replay, self.controller.position)
