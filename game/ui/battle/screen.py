"""The battle screen: what it draws in which order, and where each input goes."""

from functools import partial

import pygame

from game.draw import palette
from game.draw.factions import colours_of
from game.draw.overlays import draw_marks
from game.engine.decisions import Move, Option
from game.engine.glossary import Glossary
from game.engine.rule_values import RuleValues
from game.engine.ruleset import Position
from game.table.measure import Point, distance
from game.ui.battle.bars.primary import primary_action, skip_to_activate
from game.ui.battle.clicks import click_table, skip_to_pick
from game.ui.battle.docks.docks import Docks
from game.ui.battle.following.edge_pan import edge_direction, pan_at_edge
from game.ui.battle.hint import HintPanel
from game.ui.battle.menu import BattleMenu
from game.ui.battle.session import BattleSession
from game.ui.battle.table.overlay_piece import OverlayPiece
from game.ui.battle.table.table_below import TableBelow
from game.ui.battle.table.view import TableView
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.instruments import Ruler, SightTool
from game.ui.battle.tools.order import OrderTool
from game.ui.by_identity import ByIdentity
from game.ui.camera import CLICK_TOLERANCE
from game.ui.dialogs import confirm_loss
from game.ui.screen import Pointer, Screen
from game.ui.story.cards import StoryCards
from game.ui.widgets import Action, Ui

_PAN_KEYS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), (-1, 0)),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), (1, 0)),
    **dict.fromkeys((pygame.K_UP, pygame.K_w), (0, -1)),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), (0, 1)),
}


class BattleScreen(Screen):
    """The screen on which a game is played. It lays out the table and the panels of a `BattleSession`."""

    covers_the_window = True

    def __init__(self, session: BattleSession, docks: Docks | None = None) -> None:
        super().__init__(session.host)
        self.session = session
        self.table = TableView(self.session)
        session.animator.soundtrack.camera = self.table.camera
        session.primary_action = partial(primary_action, session)
        self.docks = docks or Docks(session)
        self._cards = StoryCards()
        self._pointer = Pointer((0, 0))
        self._cursor: TableCursor | None = None
        self._panning_from: Point | None = None
        self._hurry_pressed_at: Point | None = None  # where a press began during the computer's turn
        self._pressed_at: Point | None = None  # where the press that is held began
        self._is_dragging = False
        self._has_unseen_work = False
        self._is_peeking = False
        self._was_hand_up = False  # before the key that peeks at it was pressed
        self._overlay_piece = OverlayPiece()
        self._drafted_view: tuple[object, Position] | None = None  # a cache key, and the view after the draft

    @property
    def house_rules(self) -> RuleValues | None:
        return self.session.match.view.house_rules

    @property
    def glossary(self) -> Glossary:
        return self.session.scene.glossary

    @property
    def side_colours(self) -> palette.SideColours:
        return colours_of(self.session.scene)

    def draw(self, ui: Ui) -> None:
        session, pointed = self.session, self._pointed_pieces(ui)
        self._has_unseen_work = False
        if not session.playback:
            session.tool.update()
        mouse = self._cursor.at if self._cursor else None
        self._update_overlay(pointed)
        self.table.draw(ui, self.docks.arrange(ui), pointed, None if self._is_dragging else mouse)
        table = self.docks.draw(ui, self.table, pointed, mouse)
        self.table.draw_cards_or_dice(ui, table)
        self.table.follower.follow(ui)
        self._draw_story(ui)
        self.table.draw_moments(ui, table)
        if session.hints.panel:
            self._draw_hint(ui, session.hints.panel)
        self.table.draw_off_screen_marker(ui)
        self.docks.sides.left.draw_beside(ui)
        self.table.draw_labels(ui)
        self.table.draw_dragged_card(ui)

    @property
    def is_in_motion(self) -> bool:
        return (
            self._pressed_at is not None or self.session.playback is not None or self.table.camera.is_moving
        )

    @property
    def question(self) -> object:
        view = self.session.view
        return view.decision, view.prompt, self.session.playback is None, self.session.hand.is_open

    def has_unsaved_work(self) -> bool:
        if self.session.match.save_error:
            self.session.match.save()  # the disk may work again
        return bool(self.session.match.save_error)

    def ask_to_leave(self, leave: Action) -> None:
        message = f"The autosave failed. {self.session.match.save_error}"
        confirm_loss(self.host, "This game is not saved", message, leave)

    def poll(self) -> bool:
        return self._let_the_coach_listen()

    def is_busy(self) -> bool:
        is_at_edge = self._is_dragging and edge_direction(self.table.camera, self._pointer.at) != (0, 0)
        is_working = self.session.tool.is_busy or self.session.overlay.is_busy or self._has_unseen_work
        return self.session.scheduler.is_busy or self.table.is_busy or is_working or is_at_edge

    def work(self) -> bool:
        tool = self.session.tool
        if not (isinstance(tool, OrderTool) and tool.draft.is_behind) and self.table.work():
            tool.expect_full_frame()
            return True
        if not tool.is_busy:
            return self.session.overlay.work()
        tool.tick()
        self._has_unseen_work = True
        return True

    def tick(self, seconds: float) -> None:
        session = self.session
        self.table.tick(seconds)
        session.tool.start_frame()
        self._let_the_coach_listen()  # this may be the last frame before the window goes idle
        if self._is_dragging and pan_at_edge(self.table.camera, self._pointer.at, seconds):
            self.move(self._pointer, True)
        if session.playback and self.table.follower.is_catching_up and not session.scheduler.hurry.is_held:
            return  # or the event would be over before it was in view
        session.scheduler.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        self.table.press(pointer)
        is_left = pointer.button == pygame.BUTTON_LEFT
        cursor = self.table.pressed_cursor(pointer) if is_left else self.table.cursor_at(pointer)
        session = self.session
        self._pointer = pointer
        session.clear_moments()
        self._pressed_at = pointer.at
        if session.match.computer_turn and not (session.instruments.current or session.cards.aim):
            is_click = is_left and not session.computer.is_paused
            self._panning_from = cursor.at
            self._hurry_pressed_at = pointer.at if is_click else None
            return
        is_for_tool = cursor.piece or session.instruments.current or isinstance(session.decision, Move)
        if not (is_left and is_for_tool):
            self._panning_from = cursor.at
        if is_left and (not session.playback or skip_to_pick(session, cursor.piece)):
            self._is_dragging = bool(is_for_tool)
            click_table(session, cursor)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        session, self._pointer = self.session, pointer
        self.table.follower.aiming_picture.moved(pointer.at)
        cursor = self._cursor = self.table.cursor_at(pointer) if is_over_table else None
        if cursor and self._panning_from:
            self.table.camera.drag(self._panning_from, pointer.at)
        elif cursor and self._is_dragging and not session.playback:
            if edge_direction(self.table.camera, pointer.at) != (0, 0):  # the table is about to be panned
                session.tool.expect_full_frame()
            session.active_tool.drag(cursor)
        elif not session.playback:
            session.active_tool.hover(cursor)

    def release(self, pointer: Pointer) -> None:
        self.table.follower.release()
        self._panning_from, self._is_dragging, self._cursor = None, False, None
        pressed_at, self._pressed_at = self._pressed_at, None
        is_click = pressed_at is not None and distance(pressed_at, pointer.at) < CLICK_TOLERANCE
        if is_click and pointer.button == pygame.BUTTON_RIGHT:
            self.docks.sides.inspector.pin(self.table.cursor_at(pointer).piece)
        if self.session.active_tool.release() and is_click:  # the tool hears nothing of a drag that pans
            self.session.confirm()
        pressed_at, self._hurry_pressed_at = self._hurry_pressed_at, None
        if pressed_at and distance(pressed_at, pointer.at) < CLICK_TOLERANCE:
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
            pygame.K_l: self.docks.sides.toggle_log,
            pygame.K_c: self.docks.sides.toggle_pin,
            pygame.K_LEFTBRACKET: self.docks.sides.lanes[0].toggle,
            pygame.K_RIGHTBRACKET: self.docks.sides.lanes[1].toggle,
            pygame.K_o: session.order_other_squads if shift else session.order_next_squad,
            pygame.K_TAB: self._point_at_next_piece,
        }
        if key not in (pygame.K_ESCAPE, pygame.K_SPACE):
            session.clear_moments()
        if action := (with_ctrl if ctrl else without_ctrl).get(key):
            action()
        elif session.playback and pygame.K_1 <= key <= pygame.K_9:
            skip_to_activate(session, key)
        elif key in _PAN_KEYS:
            camera.step(*_PAN_KEYS[key])
        elif not camera.key(key, self._cursor.at if self._cursor else None) and not session.playback:
            session.active_tool.key(key, shift)

    def key_up(self, key: int) -> bool:
        if key == pygame.K_h:
            if self._is_peeking:
                self.session.hand.show(self._was_hand_up and self.session.hand.is_screen_up)
            self._is_peeking = False
        elif key == pygame.K_SPACE:
            self.session.scheduler.release_hurry()
        return key in (pygame.K_h, pygame.K_SPACE)

    def _draw_story(self, ui: Ui) -> None:
        """Draw the card that ends a turn, or else the recap's. Both give way to the player's cards."""
        session, table = self.session, self.table
        if session.cards.aim or (session.hand.is_open and not session.hand.is_screen_up):
            return
        story, below = session.story, TableBelow(table.camera, session.scene.tokens, table.focus)
        if report := story.turn_report:
            session.animator.commentary.banners.drop_points()
            self._cards.draw_turn(ui, below, report, story.close_turn_report)
        elif (recap := story.recap) and not session.hand.is_open:
            self._cards.draw_recap(ui, below, recap, story.close_recap)

    def _let_the_coach_listen(self) -> bool:
        session, coach = self.session, self.session.coach
        if coach is None or session.playback or session.match.computer_turn:
            return False
        if not isinstance(tool := session.tool, OrderTool):
            return coach.listen(session.refusal, tool.preview.report)
        if tool.draft.is_working:  # the order's report is not yet whole
            return False
        order, focus, consequences = tool.draft.current, tool.draft.focus, tool.draft.consequences
        parts = (focus, *order.parts) if order and focus else ()
        return coach.listen(session.refusal, consequences.report if consequences else None, parts)

    def _draw_hint(self, ui: Ui, hint: HintPanel) -> None:
        """Mark what a hint advises, on the table and among the widgets."""
        session, camera = self.session, self.table.camera
        if not session.hand.is_open:
            draw_marks(ui.surface, camera.view, hint.marks, session.side)
        ui.spotlight(hint.widget_ids)

    def _peek_at_hand(self) -> None:
        """Turn the hand up once for each press, so that a held key never shows the next player's cards."""
        if not self._is_peeking:
            self._is_peeking, self._was_hand_up = True, self.session.hand.is_open
            self.session.cards.turn_up()

    def _pointed_pieces(self, ui: Ui) -> tuple[str, ...]:
        """Return the pieces that the mouse is on, on the table or through a widget that stands for them."""
        if self._cursor and self._cursor.piece and not self._is_dragging:
            return (self._cursor.piece,)
        subject = ui.hovered.subject if ui.hovered else None
        if isinstance(subject, Option):
            return subject.pieces
        return subject if isinstance(subject, tuple) else ()

    def _update_overlay(self, pointed: tuple[str, ...]) -> None:
        """Work out the overlay, as things would stand after the draft if it follows that."""
        session, view = self.session, self.session.view
        if session.playback:
            return
        order = session.draft.current if session.draft else None
        ordered = session.tool.lead or (order.piece if order else "")
        piece = self._overlay_piece.update(view, session.overlay.is_open, ordered, pointed)
        now, ghosts = view.now, session.tool.ghosts
        if ghosts and session.overlay.chosen and session.overlay.chosen.follows:
            if self._drafted_view is None or self._drafted_view[0] != (ByIdentity(now), ghosts):
                self._drafted_view = (ByIdentity(now), ghosts), view.ruleset.imagine(now, ghosts)
            now = self._drafted_view[1]
        session.overlay.update(now, piece)

    def _point_at_next_piece(self) -> None:
        self.table.point_at_next_piece()
        self.move(self._pointer, self._cursor is not None)

    def _escape(self) -> None:
        """Close or cancel the topmost thing that is open. With nothing open, go back."""
        session = self.session
        if session.playback:  # why an order stopped is still to be read
            session.animator.skip()
            return
        session.notice = None
        if session.animator.commentary.has_laid_dice_on_show and not session.is_typing_dice:
            session.clear_moments()
        elif session.cards.aim or session.cards.discards:
            session.cards.cancel()
        elif session.hand.is_open:
            session.hand.hide()
        elif session.instruments.current:
            session.instruments.put_away()
        elif session.hints.panel:
            session.hints.dismiss()
        elif session.story.turn_report:
            session.story.close_turn_report()
        elif session.story.recap:
            session.story.close_recap()
        elif not (session.tool.cancel() or self.docks.sides.close_one()):
            self._go_back()

    def _go_back(self) -> None:
        if self.session.on_exit:
            self.session.on_exit()
        else:
            self._open_menu()

    def _open_menu(self) -> None:
        self.host.push(BattleMenu(self.session))
