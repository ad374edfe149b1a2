"""Drafting orders with the mouse."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto

import pygame

from game.engine.answers import Answer, Moves, Route, Shots
from game.engine.decisions import Assign, Move, Offer, Option, Routes
from game.engine.marks import Mark
from game.engine.verdict import Verdict
from game.match.orders.dictation import Dictation
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.picture import ghosts_of, preview_of
from game.match.orders.planner import Gesture
from game.match.orders.reading import Reading
from game.match.orders.wishes import MoveWish, Part, ShotsWish, Wishes
from game.table.measure import Point, bearing, distance
from game.ui.battle.tools.aimer import Aimer, Volley
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.battle.tools.move import handle_of, is_a_drag, is_on_handle, turned_by_key, turned_to
from game.ui.battle.tools.second_click import SecondClick

_BACK_IN_PLACE = 5  # interface units from its start within which a drag has been given up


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
    is_back: bool = False  # the drag has come back to where it began


class OrderTool(BattleTool):
    """The tool for a `Draft` of orders.

    A press on a squad picks it, and a drag or a click on the ground sends it there. A click on an enemy aims
    at it. Any ghost can be dragged. The draft's slower work is done in the frames when the mouse is still.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft, self._scene = draft, draft.start.scene
        self.reading = Reading(draft)
        self._press: _Press | None = None
        self._second_click = SecondClick()
        self._held = ""  # the model that was last taken hold of
        self.aimer = Aimer(self._volley_to_aim, self._set_shots)
        self._is_carried = False  # that model is being dragged from the roster
        self._has_moved = False  # the mouse has changed the draft since the last frame
        self._guides: dict[Hashable, tuple[Mark, ...]] = {}
        self._shown: Hashable = None  # what the marks and the ghosts were last worked out for
        self.update()

    # What there is to show

    @property
    def subject(self) -> Hashable:
        order = self.draft.current
        return self, order and order.piece

    @property
    def is_busy(self) -> bool:
        return self.draft.is_working

    def handle(self, unit: float) -> Point | None:
        part = self._move
        is_carried = self._press and self._press.is_dragged and self._press.grip is not _Grip.FACING
        if part is None or not part.routes or is_carried:
            return None
        route = self._lead_route(part)
        return handle_of(route, self._scene.tokens[route.piece].radius, unit)

    def tick(self) -> None:
        press = self._press
        may_become_a_drag = press is not None and press.grip is _Grip.SQUAD and not press.is_dragged
        if not (self._has_moved or may_become_a_drag):
            self.draft.work_for_a_moment()
        self._has_moved = False

    def update(self) -> None:
        draft, order, focus = self.draft, self.draft.current, self.draft.focus
        self.reading.update(is_dragging=self._press is not None)
        if self._shown == (shown := (draft.version, self.aimer.pointed, self.aimer.marks, self._held)):
            return
        self._shown = shown
        preview, self.ghosts = preview_of(draft, self.aimer.pointed), ghosts_of(draft)
        self.preview = replace(preview, marks=(*preview.marks, *self.aimer.marks))
        self.offers, self.lead = focus.offers if focus else (), self._lead_of(self._move)
        key = focus and focus.decision, order and order.piece, self.lead
        if key not in self._guides:
            self._guides[key] = draft.planner.guides(order, focus, self.lead) if order and focus else ()
        self.guides = self._guides[key]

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
        self._has_moved, self._press = True, None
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
        press.is_dragged = self._has_moved = True
        press.is_back = distance(press.cursor.at, cursor.at) <= _BACK_IN_PLACE * cursor.unit
        if press.grip is _Grip.SHOOTER:
            self.aimer.drag(cursor)
            return
        goal = cursor.at[0] + press.offset[0], cursor.at[1] + press.offset[1]
        part = self._move
        if press.grip is _Grip.FACING and part:
            self._set_routes(part, turned_to(part.routes, bearing(self._lead_route(part).path[-1], goal)))
        elif press.grip is _Grip.GHOST and part:
            self._move_ghost(part, press.piece, goal)
        elif not self._is_enemy(press.cursor.piece):
            self.draft.point(Gesture(goal, cursor.piece, press.piece or None, is_drag=True))

    def release(self) -> bool:
        press, self._press = self._press, None
        is_second_click = self._second_click.release()
        if press and press.grip is _Grip.SHOOTER:
            self._drop_shooter(press)
            return False
        if press and press.grip is _Grip.SQUAD and press.is_back:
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
            self._has_moved = True
            self._put_down(cursor)
            return
        self.aimer.hover(cursor if cursor and self._is_on_a_target(cursor) else None)

    def key(self, key: int, shift: bool) -> None:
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
        self._press, self._held = None, ""
        self.draft.adopt(order)

    def cancel(self) -> bool:
        self._second_click.reset()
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
        self.draft.wish({})
        self.draft.keep()

    def _click(self, cursor: TableCursor) -> Verdict | None:
        refusal = self.draft.point(Gesture(cursor.at, cursor.piece))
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
            if route.path[-1] != part.before.scene.tokens[route.piece].at
            and distance(route.path[-1], point) <= tokens[route.piece].radius
        ]
        # A tank's ghost may lie under its dropship's, and would otherwise be out of reach.
        return min(under, key=lambda ghost: tokens[ghost[2].piece].radius, default=None)

    def _take_ghost(self, order: Order, part: Part, route: Route, cursor: TableCursor) -> None:
        self.draft.select(order, part_id=part.id)
        offset = route.path[-1][0] - cursor.at[0], route.path[-1][1] - cursor.at[1]
        self._held, self._press = route.piece, _Press(_Grip.GHOST, cursor, route.piece, offset)

    def _take_squad(self, piece: str, cursor: TableCursor) -> Verdict | None:
        refusal = self.draft.pick(piece)
        self._press = _Press(_Grip.SQUAD, cursor, piece) if refusal is None else None
        self._held = piece
        return refusal

    def _move_ghost(self, part: Part, piece: str, goal: Point) -> None:
        assert isinstance(part.decision, Move)
        routes, finish = part.decision.adjust(part.routes, piece, goal), _chosen_finish(self.draft, part)
        if len(part.decision.pieces) > 1 or part.decision.check(Moves(routes, finish)):
            self._set_routes(part, routes)
        else:  # steering finds the nearest place where the move can end as before, such as a landing
            self.draft.say(part, MoveWish(goal=goal, lead=piece, finish=finish))

    def _add_leg(self, part: Part, goal: Point) -> None:
        assert isinstance(part.decision, Move)
        self.draft.say(part, MoveWish(part.decision.steer(self._lead_of(part), goal, part.routes)))

    def _set_routes(self, part: Part, routes: Routes) -> None:
        self.draft.say(part, MoveWish(routes, finish=_chosen_finish(self.draft, part)))


def _only_covers(order: Order, part: Part, piece: str | None) -> bool:
    """Return whether a ghost that nobody asked for lies over its own squad, which a press is for."""
    return not order.is_touched and isinstance(part.decision, Move) and piece in part.decision.pieces


def _chosen_finish(draft: Draft, part: Part) -> str:
    """Return how a move is to end, which adjusting it does not change while that stays legal."""
    wish = draft.current.wishes.get(part.id) if draft.current else None
    if isinstance(wish, MoveWish) and wish.finish:
        return wish.finish
    return part.answer.finish if isinstance(part.answer, Moves) else ""
