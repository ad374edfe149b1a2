"""The decision of where to put one thing that is not a model: a piece of terrain, or a marker."""

import math
from abc import abstractmethod
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Route
from game.engine.decisions import Move, Offer, Option, Prompt, Routes
from game.engine.marks import Label, Mark, Preview, Tone
from game.engine.placement import PLACE
from game.engine.verdict import Verdict, refused
from game.table.measure import Point
from game.table.terrain import nearest_point

_SNAP_DISTANCE = 1.5  # inches: a drag that ends this near to legal ground snaps onto it


def snapped_to(ground: Shape, goal: Point) -> Point:
    """Return the nearest point of the ground to a goal if it is close, and otherwise the goal itself."""
    return nearest_point(ground, goal) if ground.distance(shapely.Point(goal)) <= _SNAP_DISTANCE else goal


class SiteDecision(Move):
    """A decision of where to put one piece of terrain or one marker, and which way it faces.

    A subclass says which places are legal in `verdict`, and draws the thing in `sketch`. The answer is one
    route, of one point.
    """

    def __init__(self, prompt: Prompt, options: Sequence[Option], noun: str, rule: str) -> None:
        """Ask where to put the thing that players call `noun`, by the rule numbered `rule`."""
        super().__init__(prompt, options)
        self.pieces, self._rule = (noun,), rule
        self.facing = 0.0  # the facing last shown, kept so that a click elsewhere does not reset it

    @abstractmethod
    def verdict(self, route: Route) -> Verdict:
        """Return whether the thing may go at the end of a route, with the route's facing."""

    @abstractmethod
    def sketch(self, route: Route, tone: Tone) -> Preview:
        """Return a drawing of the thing at the end of a route."""

    def snapped(self, goal: Point) -> Point:
        """Return where a drag to `goal` puts the thing. A subclass may move it onto legal ground."""
        return goal

    def answer_at(self, at: Point, facing: float = 0) -> Moves:
        return Moves((Route(self.pieces[0], (at,), facing),), PLACE)

    def check_moves(self, moves: Moves) -> Verdict:
        if moves.finish != PLACE or len(moves.routes) != 1 or not moves.routes[0].path:
            return refused(self._rule, f"Give one place for the {self.pieces[0]}")
        if not all(map(math.isfinite, (*moves.routes[0].path[-1], moves.routes[0].facing))):
            return refused("1.7", "That place cannot be measured")
        return self.verdict(moves.routes[0])

    def opening(self) -> Routes:
        return ()

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self.answer_at(self.snapped(goal), self.facing).routes

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.steer(piece, goal)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        return ()

    def preview(self, draft: Routes) -> Preview:
        if not draft:
            return Preview()
        self.facing = draft[0].facing
        verdict = self.check_moves(Moves(draft, PLACE))
        shown = self.sketch(draft[0], Tone.GOOD if verdict else Tone.BAD)
        marks = [*shown.marks, *verdict.marks]
        if not verdict:
            marks.append(Label(draft[0].path[-1], verdict.text, Tone.BAD, 2.5))
        return Preview(tuple(marks), shown.report)

    def offers(self, draft: Routes) -> list[Offer]:
        if not draft:
            return []
        moves = Moves(draft, PLACE)
        return [Offer(PLACE, "Place it here", moves, self.check_moves(moves), is_likely=True)]
