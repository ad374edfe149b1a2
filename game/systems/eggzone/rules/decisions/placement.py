"""Setting a squad down: in deployment, at a door, or out of a wreck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Route
from game.engine.decisions import Option, Prompt, Routes
from game.engine.events import Event, Moved
from game.engine.placement import FAR_OUT, PLACE, Placing, is_measurable
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.queries.movement.obstacles import Passage
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.table.measure import Point, distance, inches, within
from game.table.terrain import nearest_point

HINT = "Accept the places, click to send the squad elsewhere, or drag single models."
_LINE_SLACK = 0.05  # a place this near a line is on it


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


class Placement(Placing):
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
        super().__init__(prompt, models, battle.setup.table, ground.region, label, options)
        self._battle, self._ground, self._toward = battle, ground, toward
        self._spacing = 2 * battle.unit(models[0]).radius
        self._slack = 1e-7 if ground.region.area else _LINE_SLACK

    def check_moves(self, moves: Moves) -> Verdict:
        ground, placed = self._ground, [route.piece for route in moves.routes]
        is_complete = len(placed) == len(self.pieces) or (ground.is_optional and bool(placed))
        if moves.finish != PLACE or not is_complete or sorted({*placed} & {*self.pieces}) != sorted(placed):
            return refused(
                ground.refusal.rule, f"There are places for {len(placed)} of {len(self.pieces)} models"
            )
        for route in moves.routes:
            if not is_measurable(route):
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

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        """An optional model that is dragged far from the region stays out."""
        others = tuple(route for route in draft if route.piece != piece)
        if self._ground.is_optional and others and self.region.distance(shapely.Point(goal)) > FAR_OUT:
            return others
        return super().adjust(draft, piece, goal)

    def _proposal(self) -> Routes:
        if self._toward is not None:
            return self.steer(self.pieces[0], self._toward)
        routes: Routes = ()
        for model in self.pieces:
            routes += self._beside(routes, model, self._battle.at(model), self._battle.models[model].facing)
        return routes

    def _room(self, piece: str, taken: Routes) -> Shape:
        discs = [shapely.Point(route.path[-1]).buffer(self._spacing * 1.01) for route in taken]
        return self.region.difference(shapely.union_all(discs)) if discs else self.region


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
