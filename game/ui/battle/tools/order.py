"""Drafting orders with the mouse."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto
from time import perf_counter

import pygame

from game.engine.answers import Answer, Moves, Route, Shots
from game.engine.decisions import Assign, Move, Offer, Option, Routes
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.match.orders.dictation import Dictation
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.picture import ghosts_of, preview_of
from game.match.orders.planner import Gesture
from game.match.orders.reading import Reading
from game.match.orders.stand_in import StandIn
from game.match.orders.wishes import MoveWish, Part, ShotsWish, Wishes
from game.table.measure import Point, bearing, distance
from game.ui.battle.tools.aimer import Aimer, Volley
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.battle.tools.move import handle_of, is_a_drag, is_on_handle, turned_by_key, turned_to
from game.ui.battle.tools.order_aids import OrderAids
from game.ui.battle.tools.second_click import SecondClick

_BACK_IN_PLACE = 5  # interface units from its start within which a drag has been given up
_FOLLOWING_TIME = 0.0035  # seconds that a frame waits for the draft to follow the mouse, before it is drawn


class _Grip(Enum):
    """What a press has hold of."""

    GROUND = auto()  # the place to go to
    SQUAD = auto()
    GHOST = auto()  # one planned model
    FACING = auto()
    SHOOTER = auto()  # a model of the volley in focus: it is aimed if dragged to a target, and else moved
    FRIEND = auto()  # another squad: a click makes it the order's object, and a drag gives it its own order


@dataclass
class _Press:
    """A press of the mouse that is being held."""

    grip: _Grip
    cursor: TableCursor
    piece: str = ""
    offset: Point = (0, 0)  # from the mouse to the middle of the piece
    is_dragged: bool = False
    is_followed: bool = False  # the draft has been told of the drag
    is_back: bool = False  # the drag has come back to where it began


class OrderTool(BattleTool):
    """The tool for a `Draft` of orders.

    A press on a squad picks it, and a drag or a click on the ground sends it there. A click on an enemy aims
    at it. Any ghost can be dragged. The slower work is done by `tick`, in the time left after each frame.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft, self._scene = draft, draft.start.scene
        self._stand_in, self._aids = StandIn(draft), OrderAids(draft)
        self.reading = Reading(draft, self._stand_in)
        self._press: _Press | None = None
        self._second_click = SecondClick()
        self._held = ""  # the model that was last taken hold of
        self.aimer = Aimer(self._volley_to_aim, self._set_shots)
        self._is_carried = False  # that model is being dragged from the roster
        self._has_moved = False  # the mouse has changed the draft since the last frame
        self._is_moving = False  # it did so in this frame
        self._next_cursor: TableCursor | None = None  # where a drag has got to, ahead of the draft
        self._are_aids_put_off = False
        self._is_rough = False  # the order was last shown as a sketch, or without its aids
        self._shown_subject: Hashable = None
        self._shown: Hashable = None  # what the marks and the ghosts were last worked out for

    # What there is to show

    @property
    def subject(self) -> Hashable:
        order = self.draft.current
        return self, order and order.piece

    @property
    def is_busy(self) -> bool:
        is_drafting = self.draft.is_behind or (self.draft.is_working and not self._may_become_a_drag)
        return (
            is_drafting or self._next_cursor is not None or self._aids.are_missing(self._lead_of(self._move))
        )

    @property
    def is_held(self) -> bool:
        return self._press is not None

    def handle(self, unit: float) -> Point | None:
        part = self._move
        is_carried = self._press and self._press.is_dragged and self._press.grip is not _Grip.FACING
        if part is None or not part.routes or is_carried:
            return None
        route = self._lead_route(part)
        return handle_of(route, self._scene.tokens[route.piece].radius, unit)

    @property
    def acting_scene(self) -> Scene | None:
        """The scene in which the current order's squad is already acting. It may lag by a few frames."""
        return self._aids.acting_scene

    def start_frame(self) -> None:
        self._is_moving, self._has_moved = self._has_moved, False

    def tick(self) -> None:
        draft, aids, lead = self.draft, self._aids, self._lead_of(self._move)
        self._stand_in.update()
        if draft.is_behind:
            draft.work()
        elif self._next_cursor and not self._is_moving:
            self._follow(self._next_cursor)
        elif aids.are_guides_missing(lead) or (aids.are_missing(lead) and not self._is_moving):
            aids.work(lead)
        elif self._is_moving and self._press and self._stand_in.work():
            pass
        elif aids.are_missing(lead):
            aids.work(lead)
        elif not self._may_become_a_drag:
            draft.work()

    def update(self) -> None:
        draft, stand_in, focus = self.draft, self._stand_in, self.draft.focus
        self.offers, self.lead = focus.offers if focus else (), self._lead_of(self._move)
        self._shown_subject = self.subject
        self._update_aids()
        stand_in.update()
        self.reading.update(is_dragging=self._press is not None)
        shown = draft.version, stand_in.version, self.aimer.pointed, self.aimer.marks
        if self._shown != shown:
            preview, self._shown = preview_of(draft, stand_in, self.aimer.pointed), shown
            self.preview = replace(preview, marks=(*preview.marks, *self.aimer.marks))
            self.ghosts = ghosts_of(draft, stand_in)

    def _update_aids(self) -> None:
        """Show the guides. They are worked out at once, unless that would hold up a press."""
        aids, order = self._aids, self.draft.current
        self._are_aids_put_off &= self.draft.is_behind or aids.are_missing(self.lead)
        while not self._are_aids_put_off and aids.are_missing(self.lead):
            aids.work(self.lead)
        self.guides = aids.guides(self.lead)
        was_rough, self._is_rough = self._is_rough, self._are_aids_put_off or bool(order and order.is_sketch)
        if was_rough and not self._is_rough and not (order and order.is_touched):
            self.revisions += 1

    @property
    def _may_become_a_drag(self) -> bool:
        """Whether a squad is being pressed on, so that work on what is proposed for it may well be wasted."""
        press = self._press
        return press is not None and press.grip is _Grip.SQUAD and not press.is_dragged

    # Input

    def option_for(self, piece: str | None, options: tuple[Option, ...]) -> Option | None:
        return None

    def click_piece(self, piece: str) -> Verdict | None:
        """Handle a click on a piece that is not on the table, such as in the roster."""
        self._second_click.reset()
        order, token = self.draft.current, self._scene.tokens.get(piece)
        if order and token and (self._is_enemy(piece) or self.draft.planner.is_about(order, piece)):
            return self.draft.point(Gesture(token.at or (0, 0), piece))
        return self.draft.pick(piece)

    def carry(self, piece: str) -> Verdict | None:
        """Take up a squad that is being dragged from the roster, for the mouse's next move or press."""
        order = self.draft.current
        refusal = None if order and order.piece == piece else self.draft.pick(piece)
        self._held, self._is_carried = piece, refusal is None
        return refusal

    def go_on(self) -> Verdict | None:
        """Keep the current order, and take up the next squad."""
        self._second_click.reset()
        return self.draft.go_on()

    def press(self, cursor: TableCursor) -> Verdict | None:
        self.catch_up()
        self._press, self._are_aids_put_off = None, True
        if self._is_carried:  # a drag from the roster has ended here
            return self._put_down(cursor)
        if self._is_for_aimer(cursor):
            return self._aim(cursor)
        if cursor.ctrl and self.draft.send_onward(cursor.at):
            self._second_click.reset()
            return None
        self._second_click.press(cursor)
        order, piece = self.draft.current, cursor.piece
        if shooter := self._shooter_at(cursor):
            self.aimer.take_hold_of(shooter, cursor.at)
            self._press = _Press(_Grip.SHOOTER, cursor, shooter)
        elif cursor.shift and (part := self._move) and isinstance(part.answer, Moves):
            self._add_leg(part, cursor.at)
        elif is_on_handle(self.handle(cursor.unit), cursor):
            self._press = _Press(_Grip.FACING, cursor)
        elif (ghost := self._ghost_at(cursor.at)) and not _only_covers(ghost[0], ghost[1], piece):
            self._take_ghost(*ghost, cursor)
        elif piece and order and not self._is_enemy(piece) and self.draft.planner.is_about(order, piece):
            self._press = _Press(_Grip.FRIEND, cursor, piece)
        elif piece and not (order and self._is_enemy(piece)):
            return self._take_squad(piece, cursor)
        elif order:
            self._press = _Press(_Grip.GROUND, cursor)
            return None if self._second_click.is_repeat else self._click(cursor)
        return None

    def drag(self, cursor: TableCursor) -> None:
        self._second_click.drag(cursor)
        press = self._press
        if press is None or not (press.is_dragged or is_a_drag(press.cursor.at, cursor)):
            return
        if press.grip is _Grip.FRIEND:
            self._take_squad(press.piece, press.cursor)
            if (press := self._press) is None:
                return
        press.is_dragged = self._has_moved = self._are_aids_put_off = True
        press.is_back = distance(press.cursor.at, cursor.at) <= _BACK_IN_PLACE * cursor.unit
        if press.grip is _Grip.SHOOTER:
            self.aimer.drag(cursor)
            return
        if self.draft.is_behind:  # if it began again in every frame, it might never catch up
            self._next_cursor = cursor
            return
        until = perf_counter() + _FOLLOWING_TIME
        self._follow(cursor)
        if self.subject == self._shown_subject:  # otherwise this frame has every panel to draw again
            self._wait_for_draft(until)

    def _wait_for_draft(self, until: float) -> None:
        """Give the draft until some time to follow the input, so that this frame can show the result."""
        while self.draft.is_behind and perf_counter() < until:
            self.draft.work()

    def catch_up(self) -> None:
        """Work until the draft has followed all the input so far."""
        if self._next_cursor:
            self._follow(self._next_cursor)
        self.draft.catch_up()

    def _follow(self, cursor: TableCursor) -> None:
        """Start to redraft for the place that a drag has got to."""
        press, self._next_cursor = self._press, None
        assert press is not None
        if not press.is_followed:  # the press itself must have had its effect
            self.draft.catch_up()
            press.is_followed = True
        if press.grip is _Grip.SQUAD and not self._has_order(press.piece):
            return
        goal = cursor.at[0] + press.offset[0], cursor.at[1] + press.offset[1]
        part = self._move
        if press.grip is _Grip.FACING and part:
            self._set_routes(part, turned_to(part.routes, bearing(self._lead_route(part).path[-1], goal)))
        elif press.grip is _Grip.GHOST and part:
            self._move_ghost(part, press.piece, goal)
        elif not self._is_enemy(press.cursor.piece):
            self.draft.point_slowly(Gesture(goal, cursor.piece, press.piece or None, is_drag=True))

    def release(self) -> bool:
        if self._next_cursor:
            self._follow(self._next_cursor)
        press, self._press = self._press, None
        is_second_click = self._second_click.release()
        if press and press.grip is _Grip.SHOOTER:
            self._drop_shooter(press)
            return False
        if press and press.grip is _Grip.SQUAD and press.is_back and self._has_order(press.piece):
            self._hold_position()
        if press is None or press.is_dragged:
            return False
        if is_second_click:
            return self.draft.is_touched
        if press.grip in (_Grip.FRIEND, _Grip.FACING):  # a click only happens to fall on the dot
            self.draft.refusal = self._click(press.cursor)
        elif press.grip is not _Grip.GROUND:  # a double-click on a squad must not order it to stand still
            self._second_click.reset()
        return False

    def hover(self, cursor: TableCursor | None) -> None:
        if cursor and self._is_carried:
            self._put_down(cursor)
            return
        self.aimer.hover(cursor if cursor and self._is_on_a_target(cursor) else None)

    def key(self, key: int, shift: bool) -> None:
        self.catch_up()
        if key in (pygame.K_q, pygame.K_e) and (part := self._move):
            self._second_click.reset()
            self._set_routes(part, turned_by_key(part.routes, key, shift))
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
        self._press, self._next_cursor, self._held = None, None, ""
        self.draft.adopt(order)

    def cancel(self) -> bool:
        self._second_click.reset()
        self.catch_up()
        self._press = None
        return self.aimer.cancel() or self.draft.cancel()

    # Aiming

    @property
    def _volley(self) -> Part | None:
        """The volley that is in focus, or else the order's first."""
        order, focus = self.draft.current, self.draft.focus
        volleys = order.volleys if order else ()
        return focus if focus in volleys else next(iter(volleys), None)

    def _volley_to_aim(self) -> Volley | None:
        part = self._volley
        return Volley(part.decision, part.shots) if part and isinstance(part.decision, Assign) else None

    def _set_shots(self, shots: Shots, target: str | None) -> None:
        assert self._volley is not None
        self._second_click.reset()
        self.draft.say(self._volley, ShotsWish(shots, target))

    def _is_on_a_target(self, cursor: TableCursor) -> bool:
        """Return whether the mouse is on an enemy or, while a volley is in focus, on terrain to shell."""
        if cursor.piece:
            return self._is_enemy(cursor.piece)
        return self._volley is self.draft.focus and self.aimer.target_under(cursor) is not None

    def _is_for_aimer(self, cursor: TableCursor) -> bool:
        """Return whether a press aims one weapon, adds a target or insists on one."""
        if (cursor.shift or cursor.ctrl) and self._is_on_a_target(cursor):
            self.draft.finish()
            return self._volley is not None
        return self.aimer.weapon is not None

    def _aim(self, cursor: TableCursor) -> Verdict | None:
        refusal = self.aimer.click(cursor)
        self._second_click.reset()
        if refusal is None and self._is_on_a_target(cursor):
            self._second_click.press(cursor)
        return refusal

    def _shooter_at(self, cursor: TableCursor) -> str | None:
        """Return the model or the ghost under the mouse, if it is part of the volley in focus."""
        if self._volley is not self.draft.focus:
            return None
        piece = ghost[2].piece if (ghost := self._ghost_at(cursor.at)) else cursor.piece
        return piece if self.aimer.is_firing(piece) else None

    def _drop_shooter(self, press: _Press) -> None:
        """Aim a model that was dragged to a target. A drag to open ground is a move, and a click a pick."""
        end = self.aimer.dragged_to
        if end and self._is_on_a_target(end):
            self.draft.refusal = self.aimer.drop()
            return
        self.aimer.cancel()
        self._second_click.reset()
        self._held, self.draft.refusal = press.piece, self.draft.pick(press.piece)
        if end:
            self.draft.point(Gesture(end.at, end.piece, press.piece, is_drag=True))

    # Helpers

    @property
    def _move(self) -> Part | None:
        """The part in focus, if it is a move."""
        order, focus = self.draft.current, self.draft.focus
        return focus if order and focus in order.moves else None

    def _has_order(self, piece: str) -> bool:
        order = self.draft.current
        return order is not None and (order.piece == piece or self.draft.order_of(piece) is order)

    def _is_enemy(self, piece: str | None) -> bool:
        token = self._scene.tokens.get(piece or "")
        return token is not None and token.side != self.draft.start.side

    def _lead_of(self, part: Part | None) -> str:
        if part is None or not isinstance(part.decision, Move):
            return ""
        return self._held if self._held in part.decision.pieces else part.decision.lead()

    def _lead_route(self, part: Part) -> Route:
        lead = self._lead_of(part)
        return next((route for route in part.routes if route.piece == lead), part.routes[0])

    def _put_down(self, cursor: TableCursor) -> Verdict | None:
        """Send a squad from the roster to the mouse. One that moves itself is flown, and not unloaded."""
        self._is_carried, part = False, self._move
        self._second_click.reset()
        is_mover = part is not None and isinstance(part.decision, Move) and self._held in part.decision.pieces
        return self.draft.point(Gesture(cursor.at, cursor.piece, self._held if is_mover else None, True))

    def _hold_position(self) -> None:
        """Give a squad that was put back where it stood the order that it is offered with."""
        self._second_click.reset()
        self.draft.catch_up()
        self.draft.wish({})
        self.draft.keep()

    def _click(self, cursor: TableCursor) -> Verdict | None:
        refusal = self.draft.point_slowly(Gesture(cursor.at, cursor.piece))
        if refusal is not None:
            self._second_click.reset()
        elif self._is_on_a_target(cursor):
            self.aimer.note_aimed_at(self.aimer.target_under(cursor))
        return refusal

    def _ghost_at(self, point: Point) -> tuple[Order, Part, Route] | None:
        """Return the planned model at a point. One that stands still has no ghost of its own."""
        tokens = self._scene.tokens
        under = [
            (order, part, route)
            for order in self.draft.orders
            for part in order.moves
            for route in part.routes
            if distance(route.path[-1], point) <= tokens[route.piece].radius and _goes_anywhere(part, route)
        ]
        # A tank's ghost may lie under its dropship's, and would otherwise be out of reach.
        return min(under, key=lambda ghost: tokens[ghost[2].piece].radius, default=None)

    def _take_ghost(self, order: Order, part: Part, route: Route, cursor: TableCursor) -> None:
        self.draft.select(order, part_id=part.id)
        offset = route.path[-1][0] - cursor.at[0], route.path[-1][1] - cursor.at[1]
        self._held, self._press = route.piece, _Press(_Grip.GHOST, cursor, route.piece, offset)

    def _take_squad(self, piece: str, cursor: TableCursor) -> Verdict | None:
        until = perf_counter() + _FOLLOWING_TIME
        refusal = self.draft.pick_slowly(piece)
        self._press = _Press(_Grip.SQUAD, cursor, piece) if refusal is None else None
        self._held = piece
        self._wait_for_draft(until)
        return refusal

    def _move_ghost(self, part: Part, piece: str, goal: Point) -> None:
        assert isinstance(part.decision, Move)
        routes, finish = part.decision.adjust(part.routes, piece, goal), _chosen_finish(self.draft, part)
        if len(part.decision.pieces) > 1 or part.decision.check(Moves(routes, finish)):
            self.draft.say_slowly(part, MoveWish(routes, finish=finish))
        else:  # steering finds the nearest place where the move can end as before, such as a landing
            self.draft.say_slowly(part, MoveWish(goal=goal, lead=piece, finish=finish))

    def _add_leg(self, part: Part, goal: Point) -> None:
        assert isinstance(part.decision, Move)
        self.draft.say(part, MoveWish(part.decision.steer(self._lead_of(part), goal, part.routes)))

    def _set_routes(self, part: Part, routes: Routes) -> None:
        self.draft.say(part, MoveWish(routes, finish=_chosen_finish(self.draft, part)))


def _goes_anywhere(part: Part, route: Route) -> bool:
    start, end = route.path[0], route.path[-1]
    return end != start or end != part.before.scene.tokens[route.piece].at


def _only_covers(order: Order, part: Part, piece: str | None) -> bool:
    """Return whether a ghost that nobody asked for lies over its own squad, which a press is for."""
    return not order.is_touched and isinstance(part.decision, Move) and piece in part.decision.pieces


def _chosen_finish(draft: Draft, part: Part) -> str:
    """Return how a move is to end, which adjusting it does not change while that stays legal."""
    wish = draft.current.wishes.get(part.id) if draft.current else None
    if isinstance(wish, MoveWish) and wish.finish:
        return wish.finish
    return part.answer.finish if isinstance(part.answer, Moves) else ""
