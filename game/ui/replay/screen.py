"""The replay screen: its layout, and where each input goes."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.labels.layer import Labelling
from game.draw.markers import draw_markers
from game.draw.overlays import draw_marks
from game.draw.tokens import draw_tokens
from game.draw.trails import draw_trails, names_of_the_fallen
from game.engine.battle_summary import BattleSummary
from game.engine.decisions import Option
from game.engine.marks import Ring, Tone
from game.engine.replay import Replay
from game.engine.scene import RosterGroup, Scene
from game.table.measure import Point
from game.table.terrain import terrain_of
from game.ui.battle.animation.effects import draw_playback
from game.ui.battle.panels.card import card_height, draw_card_panel
from game.ui.battle.panels.log import draw_log_panel
from game.ui.battle.roster.army import ArmyList
from game.ui.battle.table.board import TablePicture
from game.ui.battle.table.status_strip import draw_status, status_height
from game.ui.battle.tools.base import pieces_at
from game.ui.camera import Camera
from game.ui.house_rules.in_force import draw_badge
from game.ui.printing import export_report
from game.ui.replay import bars
from game.ui.replay.branching import offer_to_play_on
from game.ui.replay.charts import ChartsScreen
from game.ui.replay.controller import ReplayController
from game.ui.replay.folding import GAP, WIDTHS, FoldingPanels
from game.ui.replay.reading import ReadingScreen
from game.ui.replay.timeline import Timeline
from game.ui.screen import TABLE, Host, Pointer
from game.ui.screens.rules import RulesScreen
from game.ui.screens.score import ScoreScreen
from game.ui.story.cards import StoryCards, TableBelow
from game.ui.widgets import Action, Column, Scroll, Ui, trimmed

_TOP_BAR_HEIGHT = 44
_LOG_ID = "replay/log"
_PAN_KEYS = {pygame.K_a: (-1, 0), pygame.K_d: (1, 0), pygame.K_w: (0, -1), pygame.K_s: (0, 1)}


class ReplayScreen(ReadingScreen):
    """The screen for looking back through a game: the table, the roster, the log and a timeline."""

    covers_the_window = True

    def __init__(self, host: Host, replay: Replay, position: int = 0) -> None:
        super().__init__(host, replay)
        self.controller = ReplayController(host, replay, position)
        self.timeline = Timeline(replay)
        self.camera = self.controller.soundtrack.camera = Camera(self._scene.table)
        self._summary, self._board, self._panels = BattleSummary(replay), TablePicture(), FoldingPanels()
        self._cards = StoryCards()
        self._mouse: Point | None = None  # where it is on the table
        self._panning_from: Point | None = None
        self._inspected = ""  # the piece whose stat card is shown
        self._depth = 0  # which of the models under the mouse counts as pointed at
        self._toggled_groups: set[str] = set()  # groups of the roster that the reader has opened or shut
        self._log_position: int | None = None  # the position to which the log was last scrolled

    def draw(self, ui: Ui) -> None:
        controller, pointed = self.controller, self._pointed_pieces(ui)
        if pointed:
            self._inspected = pointed[0]
        top, footer = (
            FRect(0, 0, ui.rect.w, _TOP_BAR_HEIGHT),
            FRect(0, 0, ui.rect.w, bars.CONTROLS_HEIGHT + GAP),
        )
        footer.bottom = ui.rect.bottom
        body = FRect(0, _TOP_BAR_HEIGHT, ui.rect.w, footer.y - _TOP_BAR_HEIGHT)
        middle = trimmed(body, self._panels.width(0), self._panels.width(1))
        strip = FRect(middle.topleft, (middle.w, status_height(self._scene)))
        ui.fill(strip, palette.BACKDROP)
        table = FRect(strip.bottomleft, (middle.w, middle.h - strip.h))
        self._draw_table(ui, table, pointed)
        draw_status(ui, middle.inflate(-2 * GAP, -GAP), self._scene, self._mouse, self._open_rule)
        self._draw_moments(ui, table)
        left, right = self._panels.draw_tabs(ui, body)
        if left:
            key = controller.position, self._acting_group, frozenset(self._toggled_groups)
            ui.cached_panel(
                "left", left, key, partial(self._draw_roster, ui, trimmed(left, GAP).inflate(0, -2 * GAP))
            )
        if right:
            self._draw_right(ui, right)
        ui.cached_panel("top", top, controller.position, partial(self._draw_top_bar, ui, top))
        ui.fill(footer, palette.BACKDROP)
        bar = FRect(GAP, footer.y, footer.w - 2 * GAP, bars.CONTROLS_HEIGHT)
        bars.draw_controls(ui, bar, controller, self.timeline, self._play_on)

    def is_busy(self) -> bool:
        is_moving = self.controller.is_playing or self.controller.playback is not None
        return (
            super().is_busy()
            or is_moving
            or self.controller.teller.is_busy
            or self._board.backdrop.is_settling
        )

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        self._board.backdrop.tick(seconds)
        self.controller.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        if self.timeline.contains(pointer.at):
            self.timeline.is_dragged = True
            self.move(pointer, True)
        else:
            self._panning_from = self.camera.point_at(pointer.at)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        if self.timeline.is_dragged:
            self.controller.jump(self.timeline.position_at(pointer.at, pointer.shift))
        elif self._panning_from:
            self.camera.drag(self._panning_from, pointer.at)
        is_pointing = (
            is_over_table and not self.timeline.is_dragged and not self.timeline.contains(pointer.at)
        )
        self._mouse = self.camera.point_at(pointer.at) if is_pointing else None

    def release(self, pointer: Pointer) -> None:
        self.timeline.is_dragged, self._panning_from = False, None

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        if not self.timeline.contains(at):
            self.camera.wheel(at, dx, dy, self.host.settings.wheel == "pan" and not ctrl)
        elif abs(dy) >= 1:
            self.controller.by_checkpoint(-1 if dy > 0 else 1)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        controller = self.controller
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
            pygame.K_TAB: self._point_at_next_piece,
            pygame.K_c: self._show_charts,
            pygame.K_F1: self._open_rule,
            pygame.K_ESCAPE: self.close,
        }
        if key in actions:
            actions[key]()
        elif key in _PAN_KEYS:
            self.camera.step(*_PAN_KEYS[key])
        else:
            self.camera.key(key, self._mouse)

    @property
    def _scene(self) -> Scene:
        return self.replay.scene(self.controller.position)

    @property
    def _acting_group(self) -> RosterGroup | None:
        """The group whose activation is being shown, or has just been."""
        chapter = self.controller.chapter
        if chapter is None or chapter.side is None:
            return None
        return next(
            (group for group in self._scene.sides[chapter.side].roster if group.id == chapter.group), None
        )

    def _pointed_pieces(self, ui: Ui) -> tuple[str, ...]:
        """Return the pieces that the mouse is on, on the table or in the roster."""
        if self._mouse and (stack := pieces_at(self._scene, self._mouse, self.camera.unit)):
            return (stack[self._depth % len(stack)],)
        self._depth = 0
        return ui.hovered.subject if ui.hovered and isinstance(ui.hovered.subject, tuple) else ()

    def _draw_top_bar(self, ui: Ui, rect: FRect) -> None:
        links: list[tuple[str, str, Action]] = [
            ("close", "Back Esc", self.close),
            ("rules", "Rules F1", self._open_rule),
            ("report", "Battle report", partial(export_report, self.host, self._summary)),
            ("charts", "Charts C", self._show_charts),
        ]
        room = bars.draw_top_bar(ui, rect, self._scene, links, self._show_score)
        draw_badge(ui, room, self.host, self.house_rules)

    def _draw_table(self, ui: Ui, rect: FRect, pointed: tuple[str, ...]) -> None:
        """Draw the table. At rest, it has the trails of the activation that led to the position."""
        controller, scene, view = self.controller, self._scene, self.camera.frame(ui, rect)
        surface = ui.surface.subsurface(ui.pixels(rect))
        ui.add(TABLE, rect)
        shown = controller.playback.scene if controller.playback else scene
        settings = self.host.settings
        surface.blit(self._board.picture(view, shown, (), 0, settings.grid, False, scars=controller.scars))
        if playback := controller.playback:
            draw_playback(surface, view, playback, settings.reduced_motion)
            self._board.labels.draw(surface, view, Labelling(shown, playback.tokens, terrain=frozenset()))
            return
        draw_trails(surface, view, controller.trails)
        draw_tokens(surface, view, scene.tokens.values())
        draw_markers(surface, view, scene.table, scene.markers, scene.tokens.values())
        tokens = filter(None, map(scene.tokens.get, pointed))
        draw_marks(
            surface, view, [Ring(token.at, token.reach + 0.3, Tone.PLAIN) for token in tokens if token.at], 0
        )
        under_mouse = frozenset(terrain_of(scene.table).at(self._mouse) if self._mouse else ())
        labelling = Labelling(scene, pointed=pointed, terrain=under_mouse)
        self._board.labels.draw(surface, view, labelling, names_of_the_fallen(view, controller.trails))

    def _draw_moments(self, ui: Ui, table: FRect) -> None:
        controller = self.controller
        tokens = controller.playback.tokens if controller.playback else self._scene.tokens
        ui.floating_rects |= {
            "left": ui.rect.move_to(right=table.left),
            "right": ui.rect.move_to(left=table.right),
            "top": ui.rect.move_to(bottom=table.top),
            "footer": ui.rect.move_to(top=table.bottom),
        }
        if report := controller.turn_report:
            below = TableBelow(self.camera, self._scene, controller.focus)
            self._cards.draw_turn(ui, below, report, controller.close_turn_report)
        controller.teller.draw(ui, self.camera, table, controller.focus, tokens)

    def _draw_roster(self, ui: Ui, rect: FRect) -> None:
        scene = self._scene
        ui.box(rect)
        with ui.scrolling("replay/roster", rect, 10) as column:
            for side, info in enumerate(scene.sides):
                name = f"{palette.SYMBOLS[side]} {info.name}"
                ui.text(name, trimmed(column.take(24, 4), left=4), 14, ui.sides[side], True)
                toggles = {group.id: Option(group.id, group.title) for group in info.roster}
                army = ArmyList(scene, side, self._centre_on, self._toggle_group, toggles)
                for group in info.roster:
                    is_open = (group is self._acting_group) != (group.id in self._toggled_groups)
                    army.draw_group(ui, column, group, is_open)
                if info.hand is not None:
                    self._draw_hand(ui, column, side, len(info.hand))
                column.y += 12

    def _toggle_group(self, group: str) -> None:
        self._toggled_groups ^= {group}

    def _draw_hand(self, ui: Ui, column: Column, side: int, count: int) -> None:
        names = self.replay.open_hand(self.controller.position, side)
        if names:
            words = ", ".join(names)
        else:
            words = f"{count}, face down until a game is played to its end" if count else "none"
        top = column.y
        ui.paragraph(f"Cards: {words}", column, 12, palette.DIM)
        ui.add(f"replay/hand {side}", FRect(column.x, top, column.width, column.y - top), label=words)

    def _draw_right(self, ui: Ui, rect: FRect) -> None:
        position, column = self.controller.position, Column(rect.x, rect.y, rect.w, rect)
        if self._inspected in self._scene.tokens:
            card = self.replay.card(position, self._inspected)
            slot = column.take(min(card_height(ui, WIDTHS[1] - GAP, card) + GAP, rect.h * 0.6))
            box = FRect(slot.x, slot.y + GAP, WIDTHS[1], slot.h - GAP)
            ui.cached_panel("card", slot, card, partial(draw_card_panel, ui, card, self._open_rule, box))
        if self._log_position != position:  # a new `Scroll` goes to the end of the log
            self._log_position, ui.scrolls[_LOG_ID] = position, Scroll()
        slot, events = column.take(rect.bottom - column.y), self.controller.shown_events
        box = FRect(slot.x, slot.y + GAP, WIDTHS[1], slot.h - 2 * GAP)
        draw = partial(draw_log_panel, ui, events, self._open_rule, box, _LOG_ID)
        ui.cached_panel("log", slot, (position, len(events)), draw)

    def _centre_on(self, piece: str) -> None:
        """Bring a piece to the middle, unless the whole table is in view."""
        if self.camera.zoom > 1 and (at := self._scene.tokens[piece].at):
            self.camera.look_at(at)

    def _point_at_next_piece(self) -> None:
        self._depth += 1

    def _open_rule(self, number: str = "") -> None:
        self.host.push(RulesScreen(self.host, self.replay.game.ruleset.name, number))

    def _show_score(self) -> None:
        self.host.push(ScoreScreen(self.host, self._scene, self._open_rule))

    def _show_charts(self) -> None:
        self.host.push(ChartsScreen(self.host, self._summary))

    def _play_on(self) -> None:
        self.controller.jump(self.controller.position)
        offer_to_play_on(self.host, self.replay, self.controller.position)
