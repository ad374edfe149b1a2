"""Ghosts, which are models in their planned places, and the gestures that adjust the move in focus."""

from typing import NamedTuple

from game.engine.answers import Moves, Route
from game.engine.decisions import Move, Routes
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.wishes import MoveWish, Part
from game.table.measure import Point, bearing, distance
from game.ui.battle.tools.move import turned_by_key, turned_to


class Ghost(NamedTuple):
    """A model at the end of one of its routes."""

    order: Order
    part: Part
    route: Route

    def only_covers(self, piece: str | None) -> bool:
        """Return whether it is only proposed, and lies over a piece, which a press is for."""
        return not self.order.is_touched and piece is not None


def ghost_at(draft: Draft, point: Point) -> Ghost | None:
    """Return the ghost at a point. A model that stands still has none, unless in an onward move in focus."""
    tokens, focus = draft.start.scene.tokens, draft.focus
    under = [
        Ghost(order, part, route)
        for order in draft.orders
        for part in order.moves
        for route in part.routes
        if distance(route.path[-1], point) <= tokens[route.piece].radius
        if _goes_anywhere(part, route) or (part is focus and part in order.onward_moves)
    ]
    # A tank's ghost may lie under its dropship's, and would otherwise be out of reach.
    return min(
        under, key=lambda ghost: (tokens[ghost.route.piece].radius, ghost.part is not focus), default=None
    )


def _goes_anywhere(part: Part, route: Route) -> bool:
    start, end = route.path[0], route.path[-1]
    return end != start or end != part.before.scene.tokens[route.piece].at


class MoveEditor:
    """Adjusts the move that is in focus: where one ghost stands, which way they all face, and their legs."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.held = ""  # the model that was last taken hold of

    @property
    def part(self) -> Part | None:
        """The part in focus, if it is a move."""
        order, focus = self._draft.current, self._draft.focus
        return focus if order and focus in order.moves else None

    @property
    def lead(self) -> str:
        """The model that follows the mouse, or "" if no move is in focus."""
        part = self.part
        if part is None or not isinstance(part.decision, Move):
            return ""
        return self.held if self.held in part.decision.pieces else part.decision.lead()

    def lead_route(self, part: Part) -> Route:
        lead = self.lead
        return next((route for route in part.routes if route.piece == lead), part.routes[0])

    def move_ghost(self, part: Part, piece: str, goal: Point) -> None:
        assert isinstance(part.decision, Move)
        routes, finish = part.decision.adjust(part.routes, piece, goal), self._chosen_finish(part)
        if len(part.decision.pieces) > 1 or part.decision.check(Moves(routes, finish)):
            self._draft.say_slowly(part, MoveWish(routes, finish=finish))
        else:  # steering finds the nearest place where the move can end as before, such as a landing
            self._draft.say_slowly(part, MoveWish(goal=goal, lead=piece, finish=finish))

    def add_leg(self, part: Part, goal: Point) -> None:
        assert isinstance(part.decision, Move)
        self._draft.say(part, MoveWish(part.decision.steer(self.lead, goal, part.routes)))

    def turn_towards(self, part: Part, point: Point) -> None:
        self._set_routes(part, turned_to(part.routes, bearing(self.lead_route(part).path[-1], point)))

    def turn_by_key(self, part: Part, key: int, shift: bool) -> None:
        self._set_routes(part, turned_by_key(part.routes, key, shift))

    def _set_routes(self, part: Part, routes: Routes) -> None:
        self._draft.say(part, MoveWish(routes, finish=self._chosen_finish(part)))

    def _chosen_finish(self, part: Part) -> str:
        """Return how a move is to end, which adjusting it does not change while that stays legal."""
        order = self._draft.current
        wish = order.wishes.get(part.id) if order else None
        if isinstance(wish, MoveWish) and wish.finish:
            return wish.finish
        return part.answer.finish if isinstance(part.answer, Moves) else ""
