"""The decision of where to set models down, when they may go anywhere in some region."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Pick, Route
from game.engine.decisions import Move, Offer, Option, Prompt, Routes
from game.engine.events import Event, Moved
from game.engine.marks import Mark, Preview, Stroke, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.rules.eggzone.battle import Battle, Play
from game.rules.eggzone.passage import Passage
from game.table.measure import Point, bearing, distance, inches, within
from game.table.terrain import nearest_point

PLACE = "place"
HINT = "Accept the places, click to send the squad elsewhere, or drag single models."
_LINE_SLACK = 0.05  # a place this near a line is on it
_LEFT_OUT = 1.0  # an optional model that is dragged this far from the region stays out


@dataclass(frozen=True)
class Ground:
    """Where the centres of some models may go: an area, or lines."""

    region: Shape
    refusal: Verdict  # for a place outside it
    is_optional: bool = False  # some of the models may stay out
    together: Callable[[list[Point]], Verdict] = lambda _: ALLOWED


def standing_room(battle: Battle, model: str, within_shape: Shape) -> Shape:
    """The part of a shape that a model could stand in, its own squad apart."""
    return Passage(battle.position, battle.body(model, (0, 0))).room(within_shape)


class Placement(Move):
    def __init__(
        self,
        battle: Battle,
        prompt: Prompt,
        models: Sequence[str],
        ground: Ground,
        label: str,
        options: Sequence[Option] = (),
        toward: Point | None = None,
    ) -> None:
        """With no `toward`, the proposal leaves each model as near as it can to where it is."""
        super().__init__(prompt, options)
        self.pieces, self.region = tuple(models), ground.region
        self._battle, self._ground, self._label, self._toward = battle, ground, label, toward
        self._spacing = 2 * battle.unit(models[0]).radius
        self._slack = 1e-7 if ground.region.area else _LINE_SLACK

    def has_room(self) -> bool:
        return bool(self.check_moves(Moves(self.opening(), PLACE)))

    def check_moves(self, moves: Moves) -> Verdict:
        ground, placed = self._ground, [route.piece for route in moves.routes]
        is_complete = len(placed) == len(self.pieces) or (ground.is_optional and bool(placed))
        if moves.finish != PLACE or not is_complete or sorted({*placed} & {*self.pieces}) != sorted(placed):
            return refused(
                ground.refusal.rule, f"There are places for {len(placed)} of {len(self.pieces)} models"
            )
        for route in moves.routes:
            if not route.path or not all(map(math.isfinite, (*route.path[-1], route.facing))):
                return refused("1.7", "That place cannot be measured")
            if not ground.region.distance(shapely.Point(route.path[-1])) <= self._slack:
                return ground.refusal
        places = [route.path[-1] for route in self.snapped(moves)]
        for a, b in combinations(places, 2):
            if not within(self._spacing, gap := distance(a, b)):
                return refused(
                    "2.2", f"Two bases would overlap, by {inches(self._spacing - gap, 0)}", gap, self._spacing
                )
        return ground.together(places)

    def snapped(self, moves: Moves) -> Routes:
        region = self._ground.region
        return tuple(
            Route(route.piece, (nearest_point(region, route.path[-1]),), route.facing % 360)
            for route in moves.routes
        )

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        if self._toward is not None:
            return self.steer(self.pieces[0], self._toward)
        routes: Routes = ()
        for model in self.pieces:
            routes += self._beside(routes, model, self._battle.at(model), self._battle.models[model].facing)
        return routes

    def default(self) -> Answer:
        return Moves(self.opening(), PLACE) if self.has_room() else self.passes()[0]

    def candidates(self, rng: Random) -> list[Answer]:
        table = self._battle.setup.table
        anywhere = Moves(
            self.steer(self.pieces[0], (rng.uniform(0, table.width), rng.uniform(0, table.height))), PLACE
        )
        options = [Pick(option.id) for option in self.options if option.verdict]
        return [self.default(), *[anywhere] * bool(self.check_moves(anywhere)), *options]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        routes: Routes = ()
        for model in dict.fromkeys([lead, *self.pieces]):
            wish = routes[0].path[-1] if routes else goal
            routes += self._beside(routes, model, wish, routes[0].facing if routes else self._facing(goal))
        return routes

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        others = tuple(route for route in draft if route.piece != piece)
        if (
            self._ground.is_optional
            and others
            and self._ground.region.distance(shapely.Point(goal)) > _LEFT_OUT
        ):
            return others
        return others + self._beside(others, piece, goal, draft[0].facing if draft else 0)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        region = self._ground.region
        if region.area:
            return (Zone(region, Tone.OWN),)
        lines = (shapely.get_coordinates(part).tolist() for part in shapely.get_parts(region))
        return tuple(Stroke(tuple((x, y) for x, y in line), Tone.OWN, width=3) for line in lines)

    def preview(self, draft: Routes) -> Preview:
        return Preview()

    def offers(self, draft: Routes) -> list[Offer]:
        moves = Moves(draft, PLACE)
        return [Offer(PLACE, self._label, moves, self.check_moves(moves), is_likely=True)]

    def _beside(self, taken: Routes, model: str, wish: Point, facing: float) -> Routes:
        """The nearest free place to a wish, if there is one."""
        discs = [shapely.Point(route.path[-1]).buffer(self._spacing * 1.01) for route in taken]
        free = self._ground.region.difference(shapely.union_all(discs)) if discs else self._ground.region
        return () if free.is_empty else (Route(model, (nearest_point(free, wish),), facing),)

    def _facing(self, goal: Point) -> float:
        """At the goal if that is out of reach, and otherwise at the middle of the table."""
        if self._ground.region.is_empty:
            return 0.0
        table, at = self._battle.setup.table, nearest_point(self._ground.region, goal)
        return bearing(at, goal if distance(at, goal) > _LEFT_OUT else (table.width / 2, table.height / 2))


def set_down(play: Play, routes: Routes, inside: int | None = None) -> None:
    shown = []
    for route in routes:
        was, is_aircraft = play.now.models[route.piece].at, play.now.unit(route.piece).is_aircraft
        shown.append(Route(route.piece, (was or route.path[-1], route.path[-1]), route.facing))
        flying = is_aircraft and was is None
        play.now = play.now.with_model(
            route.piece,
            at=route.path[-1],
            facing=route.facing,
            flying=flying,
            aboard=None,
            inside=inside,
            in_holding=False,
            hidden=False,
        )
    play.log(*[Event("", effect=Moved(tuple(shown)))] * bool(shown))
