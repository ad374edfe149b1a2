"""The decision of where to set models down, when they may go anywhere in some region."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Pick, Route
from game.engine.decisions import BACK, Move, Offer, Option, Prompt, Routes
from game.engine.marks import Caption, Mark, Preview, Stroke, Tone, Zone
from game.engine.verdict import Verdict
from game.table.measure import Point, bearing, distance
from game.table.terrain import Table, nearest_point

PLACE = "place"
FAR_OUT = 1.0  # inches: a goal this far outside the region is meant, and the pieces turn to face it
_ALLOWED_GROUND = Caption("Can be placed here", "Click on the shaded ground to place them.")


class PlaceInRegion(Move):
    """A decision to set pieces down anywhere in a region.

    A subclass says what is legal, and where there is room for one more piece. This class does the arranging.
    """

    def __init__(
        self,
        prompt: Prompt,
        pieces: Sequence[str],
        table: Table,
        region: Shape,
        label: str,
        options: Sequence[Option] = (),
    ) -> None:
        """The region, an area or lines, is where the centres of the pieces may go."""
        super().__init__(prompt, options)
        self.pieces, self.region = tuple(pieces), region
        self._table, self._label = table, label

    @abstractmethod
    def check_moves(self, moves: Moves) -> Verdict: ...

    @abstractmethod
    def _proposal(self) -> Routes:
        """Return the placement to show before the player has done anything."""

    @abstractmethod
    def _room(self, piece: str, taken: Routes) -> Shape:
        """Return where a piece may go, once some others are down."""

    def has_room(self) -> bool:
        """Return whether the proposed placement is legal."""
        return bool(self.check_moves(Moves(self.opening(), PLACE)))

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        return self._proposal()

    def default(self) -> Answer:
        return Moves(self.opening(), PLACE) if self.has_room() else self.passes()[0]

    def candidates(self, rng: Random) -> list[Answer]:
        goal = rng.uniform(0, self._table.width), rng.uniform(0, self._table.height)
        anywhere = Moves(self.steer(self.pieces[0], goal), PLACE)
        options = [Pick(option.id) for option in self.options if option.verdict and option.id != BACK]
        answers = [self.default()]
        if self.check_moves(anywhere):
            answers.append(anywhere)
        return [*answers, *options]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        routes: Routes = ()
        for piece in dict.fromkeys([lead, *self.pieces]):
            wanted = routes[0].path[-1] if routes else goal
            routes += self._beside(routes, piece, wanted, routes[0].facing if routes else self._facing(goal))
        return routes

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        others = tuple(route for route in draft if route.piece != piece)
        return others + self._beside(others, piece, goal, draft[0].facing if draft else 0)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        if self.region.area:
            return (Zone(self.region, Tone.OWN, caption=_ALLOWED_GROUND),)
        lines = (shapely.get_coordinates(part).tolist() for part in shapely.get_parts(self.region))
        return tuple(Stroke(tuple((x, y) for x, y in line), Tone.OWN, width=3) for line in lines)

    def preview(self, draft: Routes) -> Preview:
        return Preview()

    def offers(self, draft: Routes) -> list[Offer]:
        moves = Moves(draft, PLACE)
        return [Offer(PLACE, self._label, moves, self.check_moves(moves), is_likely=True)]

    def _beside(self, taken: Routes, piece: str, wanted: Point, facing: float) -> Routes:
        """Return a route to the free place that is nearest the wanted one, or no route if there is none."""
        free = self._room(piece, taken)
        return () if free.is_empty else (Route(piece, (nearest_point(free, wanted),), facing),)

    def _facing(self, goal: Point) -> float:
        """Face the goal if that is out of reach, and otherwise the middle of the table."""
        if self.region.is_empty:
            return 0.0
        at, middle = nearest_point(self.region, goal), (self._table.width / 2, self._table.height / 2)
        return bearing(at, goal if distance(at, goal) > FAR_OUT else middle)


def is_measurable(route: Route) -> bool:
    """Return whether a route has a path, and all its numbers are finite."""
    figures = [route.facing, *(figure for point in route.path for figure in point)]
    return bool(route.path) and all(map(math.isfinite, figures))
