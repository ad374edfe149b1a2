"""What each press, drag and key does to a draft of orders."""

from collections.abc import Hashable
from dataclasses import replace

import pygame

from game.engine.answers import Answer, Moves
from game.engine.decisions import Move, Offer, Option
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.match.orders.description import Description
from game.match.orders.dictation import Dictation
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.picture import ghosts_of, preview_of
from game.match.orders.planner import Gesture
from game.match.orders.stand_in import StandIn
from game.match.orders.wishes import Part, Wishes
from game.table.measure import Point, distance
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.battle.tools.move import handle_of, is_a_drag, is_on_handle
from game.ui.battle.tools.order.aiming import OrderAimer
from game.ui.battle.tools.order.ghosts import Ghost, MoveEditor, ghost_at
from game.ui.battle.tools.order.guides import OrderGuides
from game.ui.battle.tools.order.pacing import Pacer, frame_deadline
from game.ui.battle.tools.order.press import Grip, Press
from game.ui.battle.tools.second_click import SecondClick

_BACK_IN_PLACE = 5  # interface units from its start within which a drag has been given up


class OrderTool(BattleTool):
    """The tool for a `Draft` of orders.

    A press on a squad picks it, and a drag or a click on the ground sends it there. A click on an enemy aims
    at it. Any ghost can be dragged. The slower work is done by `tick`, in the time left after each frame.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft, self._scene = draft, draft.start.scene
        self._stand_in, self._guides = StandIn(draft), OrderGuides(draft)
        self._pacer = Pacer(draft, self._stand_in, self._guides, self._follow)
        self.description = Description(draft, self._stand_in)
        self._second_click = SecondClick()
        self._selections = draft.selections  # as they stood at the last release
        self._editor = MoveEditor(draft)
        self.aimer = OrderAimer(draft, self._second_click)
        self._press: Press | None = None
        self._is_carried = False  # the model that is held is being dragged from the roster
        self._has_clicked_an_enemy = False  # the last press was a click on an enemy
        self._is_rough = False  # the order was last shown as a sketch, or without its guides
        self._shown_subject: Hashable = None
        self._shown: Hashable = None  # what the marks and the ghosts were last worked out for

    # What there is to show

    @property
    def subject(self) -> Hashable:
        order = self.draft.current
        return self, order and order.piece

    @property
    def is_busy(self) -> bool:
        return self._pacer.is_busy(self._press, self._editor.lead)

    @property
    def is_held(self) -> bool:
        return self._press is not None

    @property
    def is_behind(self) -> bool:
        """Whether the last input has yet to have its effect on the draft."""
        return self._pacer.has_kept_place or self.draft.is_behind

    def handle(self, unit: float) -> Point | None:
        part = self._editor.part
        is_carried = self._press and self._press.is_dragged and self._press.grip is not Grip.FACING
        if part is None or not part.routes or is_carried:
            return None
        route = self._editor.lead_route(part)
        return handle_of(route, self._scene.tokens[route.piece].radius, unit)

    @property
    def acting_scene(self) -> Scene | None:
        """The scene in which the current order's squad is already acting. It may lag by a few frames."""
        return self._guides.acting_scene

    def expect_full_frame(self) -> None:
        self._pacer.is_frame_full = True

    def start_frame(self) -> None:
        self._pacer.start_frame()

    def tick(self) -> None:
        self._pacer.tick(self._press, self._editor.lead)

    def update(self) -> None:
        draft, stand_in, focus = self.draft, self._stand_in, self.draft.focus
        self.offers, self.lead = focus.offers if focus else (), self._editor.lead
        self._shown_subject, self._pacer.is_frame_full = self.subject, False
        self._update_guides()
        stand_in.update()
        self.description.update(is_dragging=self._press is not None)
        shown = draft.version, stand_in.version, self.aimer.pointed, self.aimer.marks
        if self._shown != shown:
            preview, self._shown = preview_of(draft, stand_in, self.aimer.pointed), shown
            self.preview = replace(preview, marks=(*preview.marks, *self.aimer.marks))
            self.ghosts = ghosts_of(draft, stand_in)

    def _update_guides(self) -> None:
        self._pacer.prepare_guides(self.lead)
        self.guides = self._guides.marks(self.lead)
        order, was_rough = self.draft.current, self._is_rough
        self._is_rough = self._pacer.are_guides_put_off or bool(order and order.is_sketch)
        if was_rough and not self._is_rough and not (order and order.is_touched):
            self.revisions += 1

    # Input

    def option_for(self, piece: str | None, options: tuple[Option, ...]) -> Option | None:
        return None

    def click_piece(self, piece: str) -> Verdict | None:
        """Handle a click on a piece that is not on the table, such as in the roster."""
        self._second_click.reset()
        order, token = self.draft.current, self._scene.tokens.get(piece)
        if order and token and (self.aimer.is_enemy(piece) or self.draft.planner.is_about(order, piece)):
            return self.draft.point(Gesture(token.at or (0, 0), piece))
        return self.draft.pick(piece)

    def carry(self, piece: str) -> Verdict | None:
        """Take up a squad that is being dragged from the roster, for the mouse's next move or press."""
        order = self.draft.current
        refusal = None if order and order.piece == piece else self.draft.pick(piece)
        self._editor.held, self._is_carried = piece, refusal is None
        return refusal

    def go_on_to_the_end(self) -> None:
        """Keep the current order, and draft what is proposed for every squad that is left."""
        self._second_click.reset()
        self._pacer.put_off_guides()
        self.draft.go_on_to_the_end()

    def go_on(self) -> Verdict | None:
        """Keep the current order, and take up the next squad."""
        self._second_click.reset()
        return self.draft.go_on()

    def press(self, cursor: TableCursor) -> Verdict | None:
        self.catch_up()
        self._pacer.put_off_guides()
        self.description.note_input(is_drag=False)
        if self.draft.selections != self._selections:  # a panel has turned to another part or order
            self._second_click.reset()
        if self._has_clicked_an_enemy and self.draft.refusal is not None:  # it was refused a moment later
            self._second_click.reset()
        self._has_clicked_an_enemy = False
        self._press = None
        if self._is_carried:  # a drag from the roster has ended here
            return self._put_down(cursor)
        if self.aimer.takes_press(cursor):
            return self.aimer.press(cursor)
        if cursor.ctrl and self.draft.send_onward(cursor.at):
            self._second_click.reset()
            return None
        self._second_click.press(cursor)
        order, piece = self.draft.current, cursor.piece
        if shooter := self.aimer.shooter_at(cursor):
            self.aimer.take_hold_of(shooter, cursor.at)
            self._press = Press(Grip.SHOOTER, cursor, shooter)
        elif cursor.shift and (part := self._editor.part) and isinstance(part.answer, Moves):
            self._editor.add_leg(part, cursor.at)
        elif is_on_handle(self.handle(cursor.unit), cursor):
            self._press = Press(Grip.FACING, cursor)
        elif (ghost := ghost_at(self.draft, cursor.at)) and not ghost.only_covers(piece):
            if ghost.order.is_touched:
                self._take_ghost(ghost, cursor)
            else:
                self._press = Press(Grip.PROPOSAL, cursor)
        elif piece and order and not self.aimer.is_enemy(piece) and self.draft.planner.is_about(order, piece):
            self._press = Press(Grip.FRIEND, cursor, piece)
        elif piece and not (order and self.aimer.is_enemy(piece)):
            return self._take_squad(piece, cursor)
        elif order:
            self._press = Press(Grip.GROUND, cursor)
            return None if self._second_click.is_repeat else self._click(cursor)
        return None

    def drag(self, cursor: TableCursor) -> None:
        self._second_click.drag(cursor)
        press = self._press
        if press is None or not (press.is_dragged or is_a_drag(press.cursor.at, cursor)):
            return
        if press.grip is Grip.FRIEND:
            self._take_squad(press.piece, press.cursor)
            if (press := self._press) is None:
                return
        if press.grip is Grip.PROPOSAL and (ghost := ghost_at(self.draft, press.cursor.at)):
            self._take_ghost(ghost, press.cursor)
            press = self._press or press
        self._pacer.note_drag()
        self.description.note_input(is_drag=True)
        press.is_dragged = True
        press.is_back = distance(press.cursor.at, cursor.at) <= _BACK_IN_PLACE * cursor.unit
        if press.grip is Grip.SHOOTER:
            self.aimer.drag(cursor)
            return
        if self.subject != self._shown_subject:  # every panel must be drawn again
            self.expect_full_frame()
        self._pacer.follow(cursor)

    def catch_up(self) -> None:
        """Work until the draft has followed all the input so far."""
        self._pacer.follow_kept_place()
        self.draft.catch_up()

    def _follow(self, cursor: TableCursor) -> None:
        """Start to redraft for the place that a drag has got to."""
        press = self._press
        assert press is not None
        if not press.is_followed:  # the press itself must have had its effect
            self.draft.catch_up()
            press.is_followed = True
        if press.grip is Grip.SQUAD and not self._has_order(press.piece):
            return
        goal = cursor.at[0] + press.offset[0], cursor.at[1] + press.offset[1]
        part = self._editor.part
        if press.grip is Grip.FACING and part:
            self._editor.turn_towards(part, goal)
        elif press.grip is Grip.GHOST and part:
            self._editor.move_ghost(part, press.piece, goal)
        elif not self.aimer.is_enemy(press.cursor.piece):
            self.draft.point_slowly(Gesture(goal, cursor.piece, press.piece or None, is_drag=True))

    def release(self) -> bool:
        self._pacer.follow_kept_place()
        press, self._press = self._press, None
        is_second_click, self._selections = self._second_click.release(), self.draft.selections
        if press and press.grip is Grip.SHOOTER:
            self._drop_shooter(press)
            return False
        if press and press.grip is Grip.SQUAD and press.is_back and self._has_order(press.piece):
            self._hold_position()
        if press is None or press.is_dragged:
            return False
        if is_second_click:
            return self.draft.is_touched
        if press.grip in (Grip.FRIEND, Grip.FACING, Grip.PROPOSAL):  # a click only happens to fall on it
            self.draft.refusal = self._click(press.cursor)
        elif press.grip is not Grip.GROUND:  # a double-click on a squad must not order it to stand still
            self._second_click.reset()
        return False

    def hover(self, cursor: TableCursor | None) -> None:
        if cursor and self._is_carried:
            self._put_down(cursor)
            return
        self.aimer.hover(cursor if cursor and self.aimer.is_on_a_target(cursor) else None)

    def key(self, key: int, shift: bool) -> None:
        self.catch_up()
        if key in (pygame.K_q, pygame.K_e) and (part := self._editor.part):
            self._second_click.reset()
            self._editor.turn_by_key(part, key, shift)
        elif key == pygame.K_n and self._press is None:
            self._second_click.reset()
            self.draft.pick_next()

    def choose(self, part: Part, choice: Offer | Option) -> None:
        """Draft one of a part's buttons."""
        self._second_click.reset()
        self.draft.choose(part, choice)

    def add_wishes(self, wishes: Wishes) -> None:
        """Change some parts of the current order at once."""
        self._second_click.reset()
        if order := self.draft.current:
            self.draft.wish({**order.wishes, **wishes})

    def propose(self, answer: Answer) -> None:
        """Draft the order that begins with an answer, and leave the rest of it to the planner."""
        dictation = Dictation(self.draft.planner, self.draft.start)
        dictation.answer(answer)
        if dictation.order:
            self.adopt(dictation.order)

    def adopt(self, order: Order) -> None:
        """Make a whole order the current one, as if the player had drafted it."""
        self._second_click.reset()
        self._pacer.forget_kept_place()
        self._press, self._editor.held = None, ""
        self.draft.adopt(order)

    def cancel(self) -> bool:
        self._second_click.reset()
        self.catch_up()
        self._press = None
        return self.aimer.cancel() or self.draft.cancel()

    # Helpers

    def _has_order(self, piece: str) -> bool:
        order = self.draft.current
        return order is not None and (order.piece == piece or self.draft.order_of(piece) is order)

    def _put_down(self, cursor: TableCursor) -> Verdict | None:
        """Send a squad from the roster to the mouse. One that moves itself is flown, and not unloaded."""
        self._is_carried, part = False, self._editor.part
        self._second_click.reset()
        is_mover = (
            part is not None and isinstance(part.decision, Move) and self._editor.held in part.decision.pieces
        )
        return self.draft.point(
            Gesture(cursor.at, cursor.piece, self._editor.held if is_mover else None, True)
        )

    def _drop_shooter(self, press: Press) -> None:
        """Aim a model that was dragged to a target. A drag to open ground is a move, and a click a pick."""
        end = self.aimer.dragged_to
        if end and self.aimer.is_on_a_target(end):
            self.draft.refusal = self.aimer.drop()
            return
        self.aimer.cancel()
        self._second_click.reset()
        self._editor.held, self.draft.refusal = press.piece, self.draft.pick(press.piece)
        if end:
            self.draft.point(Gesture(end.at, end.piece, press.piece, is_drag=True))

    def _hold_position(self) -> None:
        """Give a squad that was put back where it stood the order that it is offered with."""
        self._second_click.reset()
        self.draft.catch_up()
        self.draft.wish({})
        self.draft.keep()

    def _click(self, cursor: TableCursor) -> Verdict | None:
        refusal = self.draft.point_slowly(Gesture(cursor.at, cursor.piece))
        self._has_clicked_an_enemy = self.aimer.is_enemy(cursor.piece)
        if refusal is not None:
            self._second_click.reset()
        elif self.aimer.is_on_a_target(cursor):
            self.aimer.note_aimed_at(self.aimer.target_under(cursor))
        return refusal

    def _take_ghost(self, ghost: Ghost, cursor: TableCursor) -> None:
        self.draft.select(ghost.order, part_id=ghost.part.id)
        piece, (x, y) = ghost.route.piece, ghost.route.path[-1]
        self._editor.held = piece
        self._press = Press(Grip.GHOST, cursor, piece, (x - cursor.at[0], y - cursor.at[1]))

    def _take_squad(self, piece: str, cursor: TableCursor) -> Verdict | None:
        until = frame_deadline()
        refusal = self.draft.pick_slowly(piece)
        self._press = Press(Grip.SQUAD, cursor, piece) if refusal is None else None
        self._editor.held = piece
        self._pacer.wait_for_draft(until)
        return refusal
