"""Arranging a whole unit from one click, so that nobody need move fifteen models by hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

import numpy as np

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.systems.skirmish.rules.proposals.crowd import ASTRAY, Cost, Crowd, Wishes
from game.systems.skirmish.rules.queries.movement import MOVE, Stride, paths_of
from game.systems.skirmish.rules.queries.paths import Ways, across, point, ring
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import S
from game.table.measure import Path, Point, bearing, distance, length, point_along
from game.table.rays import Floats, norm

_SHARES = 1.0, 0.75, 0.5, 0.25  # of the move, tried in turn until the unit holds together


@dataclass(frozen=True)
class Course:
    """The way to a goal, however far."""

    path: Path
    floor: Floor  # on which to plan


class Formation(Generic[S]):
    def __init__(self, stride: Stride[S]) -> None:
        self.stride, self.ways, self._battle = stride, Ways(stride), stride.battle
        self._crowd = Crowd(stride, self.ways)

    def standing(self) -> Routes:
        return tuple(self._crowd.route(model, (at,)) for model, at in self.stride.starts.items())

    def adjusted(self, draft: Routes, model: ModelId, goal: Point) -> Routes:
        path = self.ways.of(model).toward(goal) or (self.stride.starts[model],)
        return tuple(self._crowd.route(model, path) if route.piece == model else route for route in draft)

    def course(self, model: ModelId, goal: Point, start: Point | None = None) -> Course:
        floor, start = self._battle.floor, start or self.stride.starts[model]
        return Course((start, *(across(floor, self._battle.radius(model), start).toward(goal) or ())), floor)

    def toward(self, lead: ModelId, goal: Point, after: Routes = ()) -> Routes:
        """Each model presses on towards the goal. Failing a legal move, it gives the boldest illegal one."""
        prefixes = paths_of(after)
        starts = self.stride.starts | {model: path[-1] for model, path in prefixes.items()}
        course, first = self._leading(lead, goal, starts, prefixes)
        span = max(distance(starts[lead], at) for at in starts.values())
        far_on = point_along(course.path, self.stride.left[lead] + span + 1)
        aim = next((path[-1] for path in first.values()), far_on)
        tries = (self._press(course.floor, aim, share, first, starts, prefixes) for share in _SHARES)
        return self._first_legal(tries)

    def _leading(
        self, lead: ModelId, goal: Point, starts: Mapping[ModelId, Point], prefixes: Mapping[ModelId, Path]
    ) -> tuple[Course, dict[ModelId, Path]]:
        """The course, and the path of any model that is to be placed before the rest."""
        course = self.course(lead, goal, starts[lead])
        return course, self._arriving(lead, course, prefixes)

    def _arriving(
        self, lead: ModelId, course: Course, prefixes: Mapping[ModelId, Path]
    ) -> dict[ModelId, Path]:
        is_near = length(course.path) <= self.stride.left[lead]
        path = self.ways.of(lead, prefixes.get(lead, ())).to(course.path[-1]) if is_near else None
        return {lead: path} if path else {}

    def _first_legal(self, tries: Iterable[Routes]) -> Routes:
        failed = []
        for routes in tries:
            if self.stride.check(Moves(routes, MOVE)):
                return routes
            failed.append(routes)
        return failed[0]

    def _press(
        self,
        floor: Floor,
        aim: Point,
        share: float,
        first: Mapping[ModelId, Path],
        starts: Mapping[ModelId, Point],
        prefixes: Mapping[ModelId, Path],
    ) -> Routes:
        to_go = self._to_go(floor, aim)
        order = sorted(starts, key=lambda model: to_go(model, np.array([starts[model]]))[0])
        wishes = self._following(floor, aim, starts, share, prefixes)
        return self._crowd.arranged(order, wishes, to_go, first if share == 1 else {}, share, prefixes)

    def _to_go(self, floor: Floor, aim: Point) -> Cost:
        def cost(model: ModelId, places: Floats) -> Floats:
            lengths = across(floor, self._battle.radius(model), aim).lengths(places)
            return np.where(np.isfinite(lengths), lengths, ASTRAY + norm(places - aim))

        return cost

    def _following(
        self,
        floor: Floor,
        aim: Point,
        starts: Mapping[ModelId, Point],
        share: float,
        prefixes: Mapping[ModelId, Path] = {},
    ) -> Wishes:
        """Places along each model's own way to an aim, and round the furthest of them."""

        def wishes(model: ModelId) -> Floats:
            radius, start, prefix = self._battle.radius(model), starts[model], prefixes.get(model, ())
            back = across(floor, radius, aim)
            path = (start, *reversed(back.to(back.space.nearest(start)) or (aim,)))
            left = share * (self.stride.left[model] - length(prefix)) - 1e-4
            along = np.array([point_along(path, left * part) for part in (1, 0.9, 0.75, 0.5, 0.25, 0)])
            fan = ring(
                np.array([start, start]),
                np.array([left, 0.6 * left]),
                24,
                np.radians(bearing(start, point(along[0]))),
            )
            return np.vstack([along, fan, ring(along[:1], radius, 8)])

        return wishes
