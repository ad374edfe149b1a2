"""The battle screen: its layout, and where each input goes."""

from functools import partial
from itertools import chain

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.factions import colours_of
from game.draw.overlays import draw_marks
from game.engine.decisions import Move, Option
from game.engine.rule_values import RuleValues
from game.engine.ruleset import Position
from game.table.measure import Point, distance
from game.ui.battle.bars import coach_bar, overlay_bar
from game.ui.battle.bars.prompt_bar import PromptBar
from game.ui.battle.bars.top_bar_contents import top_bar_of
from game.ui.battle.cards import face_up
from game.ui.battle.cards.face_down import draw_face_down
from game.ui.battle.clicks import click_table
from game.ui.battle.docks.places import GAP, Places
from game.ui.battle.docks.side_panels import SidePanels
from game.ui.battle.docks.watching import Watching
from game.ui.battle.hint import HintPanel
from game.ui.battle.menu import BattleMenu
from game.ui.battle.session import BattleSession
from game.ui.battle.table.status_strip import draw_status, status_height
from game.ui.battle.table.view import TableView
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.instruments import Ruler, SightTool
from game.ui.battle.tools.move import MoveTool
from game.ui.by_identity import ByIdentity
from game.ui.dialogs import confirm_loss
from game.ui.screen import Pointer, Screen
from game.ui.widgets import Action, Ui

_CLICK_TOLERANCE = 4  # interface units that the mouse may slip in a click
_PAN_KEYS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), (-1, 0)),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), (1, 0)),
    **dict.fromkeys((pygame.K_UP, pygame.K_w), (0, -1)),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), (0, 1)),
}


class BattleScreen(Screen):
    """The screen on which a game is played. It lays out the table and the panels of a `BattleSession`."""

    covers_the_window = True

    def __init__(self, session: BattleSession) -> None:
        super().__init__(session.host)
        self.session = session
        self.table = TableView(self.session)
        session.animator.soundtrack.camera = self.table.camera
        self.panels = SidePanels(self.session)
        self._prompt, self._watching = PromptBar(self.session), Watching(self.session)
        self._prompt_height: tuple[object, float] = (
            None,
            0,
        )  # a decision's tool, and its prompt's first height
        self._pointer = Pointer((0, 0))
        self._cursor: TableCursor | None = None
        self._panning_from: Point | None = None
        self._hurry_pressed_at: Point | None = None  # where a press began during the computer's turn
        self._pin_pressed_at: Point | None = None  # where a press of the right button began
        self._is_dragging = False
        self._is_peeking = False
        self._overlay_piece = ""  # the piece that the overlay is worked out for
        self._drafted_view: tuple[object, Position] | None = None  # a cache key, and the view after the draft

    @property
    def house_rules(self) -> RuleValues | None:
        return self.session.match.view.house_rules

    @property
    def side_colours(self) -> palette.SideColours:
        return colours_of(self.session.scene)

    def draw(self, ui: Ui) -> None:
        session, pointed = self.session, self._pointed_pieces(ui)
        scene = session.playback.scene if session.playback else session.scene
        mouse = self._cursor.at if self._cursor else None
        self._update_overlay(pointed)
        self._watching.update()
        places = Places(ui.rect, self.panels.is_folded)
        prompt = self._arrange_prompt(ui, places.prompt)
        heading = self._heading_height(ui, places.middle.w)
        overlays = overlay_bar.HEIGHT + GAP if session.overlay.is_open else 0
        clear = places.clear(heading + overlays + status_height(scene), self._first_height_of(prompt))
        cards = face_up.HEIGHT if session.hand.is_open else 0
        self.table.draw(
            ui,
            FRect(clear.topleft, (clear.w, clear.h - cards)),
            pointed,
            None if self._is_dragging else mouse,
        )

        top_bar = top_bar_of(ui, session, self.panels.toggle_log, self.panels.shows_log)
        notices = top_bar.draw(ui, places.top_bar, (session.redraw_key, session.match.save_error))
        self._draw_heading(ui, places.middle)
        if overlays:
            session.overlay.draw_floating(ui, places.middle.move(0, heading))
        draw_status(ui, places.middle.move(0, heading + overlays), scene, mouse, session.navigator.open_rule)
        self._draw_prompt(ui, prompt)
        self.table.draw_small_map(ui, places.small_map)
        self._draw_sides(ui, places, prompt, notices, pointed)
        table = FRect(clear.topleft, (clear.w, prompt.top - clear.top))
        self.table.draw_cards_or_dice(ui, table)
        self.table.follower.follow(ui)
        self.table.draw_moments(ui, table)
        if session.hints.panel:
            self._draw_hint(ui, session.hints.panel)
        self.table.draw_off_screen_marker(ui)
        self.panels.left.draw_beside(ui)
        self.table.draw_labels(ui)

    @property
    def question(self) -> object:
        view = self.session.view
        return view.decision, view.prompt, self.session.playback is None

    def has_unsaved_work(self) -> bool:
        if self.session.match.save_error:
            self.session.match.save()  # the disk may work again
        return bool(self.session.match.save_error)

    def ask_to_leave(self, leave: Action) -> None:
        message = f"The autosave failed. {self.session.match.save_error}"
        confirm_loss(self.host, "This game is not saved", message, leave)

    def poll(self) -> bool:
        session, coach = self.session, self.session.coach
        if coach is None or session.playback or session.match.computer_turn:
            return False
        return coach.listen(session.notice, session.tool.preview.report)

    def is_busy(self) -> bool:
        return self.session.scheduler.is_busy or self.table.is_busy

    def tick(self, seconds: float) -> None:
        self.table.tick(seconds)
        if self.session.playback and self.table.follower.is_catching_up:
            return  # or the event would be over before it was in view
        self.session.scheduler.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        cursor, session = self.table.cursor_at(pointer), self.session
        self.table.follower.press()
        session.clear_moments()
        self._pin_pressed_at = pointer.at if pointer.button == pygame.BUTTON_RIGHT else None
        if session.match.computer_turn and not session.instruments.current:
            is_click = pointer.button == pygame.BUTTON_LEFT and not session.computer.is_paused
            self._panning_from = cursor.at
            self._hurry_pressed_at = pointer.at if is_click else None
            return
        is_for_tool = cursor.piece or session.instruments.current or isinstance(session.view.decision, Move)
        if pointer.button != pygame.BUTTON_LEFT or not is_for_tool:
            self._panning_from = cursor.at
        if pointer.button == pygame.BUTTON_LEFT:
            self._is_dragging = bool(is_for_tool) and not session.playback
            click_table(session, cursor)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        session, self._pointer = self.session, pointer
        cursor = self._cursor = self.table.cursor_at(pointer) if is_over_table else None
        if cursor and self._panning_from:
            self.table.camera.drag(self._panning_from, pointer.at)
        elif cursor and self._is_dragging and not session.playback:
            session.active_tool.drag(cursor)
        elif not session.playback:
            session.active_tool.hover(cursor)

    def release(self, pointer: Pointer) -> None:
        self.table.follower.release()
        self._panning_from, self._is_dragging, self._cursor = None, False, None
        pressed_at, self._pin_pressed_at = self._pin_pressed_at, None
        if pressed_at and distance(pressed_at, pointer.at) < _CLICK_TOLERANCE:
            self.panels.inspector.pin(self.table.cursor_at(pointer).piece)
        self.session.active_tool.release()
        pressed_at, self._hurry_pressed_at = self._hurry_pressed_at, None
        if pressed_at and distance(pressed_at, pointer.at) < _CLICK_TOLERANCE:
            self.session.scheduler.skip_ahead()

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        self.table.camera.wheel(at, dx, dy, self.host.settings.wheel == "pan" and not ctrl)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        session, camera = self.session, self.table.camera
        with_ctrl: dict[int, Action] = {
            pygame.K_z: session.undo,
            pygame.K_s: session.navigator.offer_to_save,
            pygame.K_o: session.navigator.offer_to_load,
        }
        without_ctrl: dict[int, Action] = {
            pygame.K_ESCAPE: self._escape,
            pygame.K_SPACE: session.scheduler.hurry.press,
            pygame.K_F1: session.navigator.open_rule,
            pygame.K_r: partial(session.instruments.toggle, Ruler),
            pygame.K_v: partial(session.instruments.toggle, SightTool),
            pygame.K_t: session.overlay.toggle_bar,
            pygame.K_h: self._peek_at_hand,
            pygame.K_f: self.table.follower.return_to_action,
            pygame.K_l: self.panels.toggle_log,
            pygame.K_c: self.panels.inspector.toggle_pin,
            pygame.K_LEFTBRACKET: self.panels.lanes[0].toggle,
            pygame.K_RIGHTBRACKET: self.panels.lanes[1].toggle,
            pygame.K_TAB: self._point_at_next_piece,
        }
        if key not in (pygame.K_ESCAPE, pygame.K_SPACE):
            session.clear_moments()
        if action := (with_ctrl if ctrl else without_ctrl).get(key):
            action()
        elif key in _PAN_KEYS:
            camera.step(*_PAN_KEYS[key])
        elif not camera.key(key, self._cursor.at if self._cursor else None) and not session.playback:
            session.active_tool.key(key, shift)

    def key_up(self, key: int) -> bool:
        if key == pygame.K_h:
            self._is_peeking = False
            self.session.hand.hide()
        elif key == pygame.K_SPACE:
            self.session.scheduler.release_hurry()
        return key in (pygame.K_h, pygame.K_SPACE)

    def _heading_height(self, ui: Ui, width: float) -> float:
        """Return the height to keep for `_draw_heading`. It is the same whatever the coach is saying."""
        return coach_bar.HEIGHT + GAP if self.session.coach else 0

    def _draw_heading(self, ui: Ui, room: FRect) -> None:
        if (coach := self.session.coach) and not self._watching.is_on:
            coach.draw(ui, room, self.session.navigator.open_rule)

    def _arrange_prompt(self, ui: Ui, room: FRect) -> FRect:
        return self._prompt.arrange(ui, room, self._watching.is_on)

    def _draw_prompt(self, ui: Ui, rect: FRect) -> None:
        self._prompt.draw(ui, rect)

    def _first_height_of(self, prompt: FRect) -> float:
        """Return the prompt's height when its decision began, so that a refusal does not move the table."""
        if self._prompt_height[0] is not self.session.tool and not self.session.playback:
            self._prompt_height = self.session.tool, prompt.h
        return self._prompt_height[1]

    def _draw_sides(
        self, ui: Ui, places: Places, prompt: FRect, notices: float, pointed: tuple[str, ...]
    ) -> None:
        """Draw the hand and the two stacks of panels, which keep off what the decision is about."""
        session, is_watching = self.session, self._watching.is_on
        keep_off = self.table.follower.keep_off()
        # Against the computer, a person may look at their cards while it plays.
        if session.view.hand is not None and not (is_watching and session.match.is_hotseat):
            draw = partial(draw_face_down, ui, places.hand, session)
            ui.floating_panel("hand", places.hand, session.redraw_key, draw)
        if not is_watching:
            left = places.lane(0, prompt)
            self.panels.draw_left(
                ui, FRect(left.x, left.y + notices, left.w, left.h - notices), keep_off, pointed
            )
        is_drafted = any(route.piece in pointed for route in session.tool.ghosts)
        self.panels.inspector.point_at(() if is_drafted else pointed)
        if self._cursor and self.panels.inspector.pointed:  # a card must not come up under the mouse
            keep_off.append(FRect(ui.mouse, (1, 1)))
        self.panels.draw_right(ui, places.lane(1, prompt), keep_off, is_watching)

    def _draw_hint(self, ui: Ui, hint: HintPanel) -> None:
        """Mark what a hint advises, on the table and among the widgets."""
        session, camera = self.session, self.table.camera
        if not session.hand.is_open:
            draw_marks(ui.surface, camera.view, hint.marks, session.side)
        ui.spotlight(hint.widget_ids)

    def _peek_at_hand(self) -> None:
        """Turn the hand up once for each press, so that a held key never shows the next player's cards."""
        if not self._is_peeking:
            self._is_peeking = True
            self.session.hand.show(True)

    def _pointed_pieces(self, ui: Ui) -> tuple[str, ...]:
        """Return the pieces that the mouse is on, on the table or through a widget that stands for them."""
        if self._cursor and self._cursor.piece and not self._is_dragging:
            return (self._cursor.piece,)
        subject = ui.hovered.subject if ui.hovered else None
        if isinstance(subject, Option):
            return subject.pieces
        return subject if isinstance(subject, tuple) else ()

    def _update_overlay(self, pointed: tuple[str, ...]) -> None:
        """Work out the overlay for the model that is moving, or else for the last one pointed at."""
        session, view, tokens = self.session, self.session.view, self.session.scene.tokens
        if session.playback:
            return
        moving = (session.tool.lead,) if isinstance(session.tool, MoveTool) else ()
        friendly = (key for key, token in tokens.items() if token.side == (session.view.side or 0))
        self._overlay_piece = next(
            (key for key in chain(moving, pointed, [self._overlay_piece], friendly) if key in tokens), ""
        )
        now, ghosts = view.now, session.tool.ghosts
        if ghosts and session.overlay.chosen and session.overlay.chosen.follows:
            if self._drafted_view is None or self._drafted_view[0] != (ByIdentity(now), ghosts):
                self._drafted_view = (ByIdentity(now), ghosts), view.ruleset.imagine(now, ghosts)
            now = self._drafted_view[1]
        session.overlay.update(now, self._overlay_piece)

    def _point_at_next_piece(self) -> None:
        self.table.point_at_next_piece()
        self.move(self._pointer, self._cursor is not None)

    def _escape(self) -> None:
        """Close or cancel the topmost thing that is open. With nothing open, go back."""
        session = self.session
        session.notice = None
        if session.playback:
            session.animator.skip()
        elif session.animator.teller.has_laid_dice_on_show and not session.is_typing_dice:
            session.clear_moments()
        elif session.hand.is_open:
            session.hand.hide()
        elif session.instruments.current:
            session.instruments.put_away()
        elif session.hints.panel:
            session.hints.dismiss()
        elif not session.tool.cancel():
            self._go_back()

    def _go_back(self) -> None:
        if self.session.on_exit:
            self.session.on_exit()
        else:
            self._open_menu()

    def _open_menu(self) -> None:
        self.host.push(BattleMenu(self.session))
