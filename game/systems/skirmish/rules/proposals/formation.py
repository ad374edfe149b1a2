"""Arranging a whole unit from one click, so that nobody need move fifteen models by hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

import numpy as np

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.systems.skirmish.rules.proposals.model_placer import (
    NO_PATH_COST,
    CandidatePlaces,
    Cost,
    ModelPlacer,
)
from game.systems.skirmish.rules.queries.movement import MOVE, UnitMove, paths_of
from game.systems.skirmish.rules.queries.paths import Pathfinder, as_point, points_around, routes_across_board
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import S
from game.table.measure import Path, Point, bearing, distance, length, point_along
from game.table.rays import Floats, norm

_SHARES = 0.75, 0.5, 0.25  # shares of the full move, tried in turn if the full move is not legal


@dataclass(frozen=True)
class Course:
    """A path to a goal, which may be further than one move can go."""

    path: Path
    floor: Floor  # the floor on which to plan the models' paths


class Formation(Generic[S]):
    """Drafts the paths of a whole unit from one click. The move's `check` still decides what is legal."""

    def __init__(self, move: UnitMove[S]) -> None:
        self.move, self.pathfinder, self._battle = move, Pathfinder(move), move.battle
        self._placer = ModelPlacer(move, self.pathfinder)

    def stay_put(self) -> Routes:
        """Return routes that leave every model where it is."""
        return tuple(self._placer.route(model, (at,)) for model, at in self.move.starts.items())

    def with_model_moved(self, draft: Routes, model: ModelId, goal: Point) -> Routes:
        """Return a draft with one model sent towards a goal, and the others unchanged."""
        path = self.pathfinder.routes_for(model).toward(goal) or (self.move.starts[model],)
        return tuple(self._placer.route(model, path) if route.piece == model else route for route in draft)

    def course(self, model: ModelId, goal: Point, start: Point | None = None) -> Course:
        """Return a model's path to a goal around the walls, however long it is."""
        floor, start = self.move.floor, start or self.move.starts[model]
        return Course(
            (start, *(routes_across_board(floor, self._battle.radius(model), start).toward(goal) or ())),
            floor,
        )

    def toward(self, lead: ModelId, goal: Point, after: Routes = ()) -> Routes:
        """Return routes that take the whole unit towards a goal, continuing from the draft `after`.

        Shorter moves are tried until one is legal. If none is, the full-length draft is returned.
        """
        prefixes = paths_of(after)
        starts = self.move.starts | {model: path[-1] for model, path in prefixes.items()}
        course, fixed_paths = self._plan_lead(lead, goal, starts, prefixes)
        span = max(distance(starts[lead], at) for at in starts.values())
        beyond_reach = point_along(course.path, self.move.left[lead] + span + 1)
        destination = next((path[-1] for path in fixed_paths.values()), beyond_reach)
        attempts = [
            (destination, 1.0, fixed_paths),
            *((stop, 1.0, {}) for stop in self._places_to_wait(course)),
            *((destination, share, {}) for share in _SHARES),
        ]
        return self._first_legal(
            self._draft_toward(course.floor, at, share, fixed, starts, prefixes)
            for at, share, fixed in attempts
        )

    def _places_to_wait(self, course: Course) -> list[Point]:
        """Return places along a course at which the front of a unit could wait for the rest to keep up."""
        return []

    def _plan_lead(
        self, lead: ModelId, goal: Point, starts: Mapping[ModelId, Point], prefixes: Mapping[ModelId, Path]
    ) -> tuple[Course, dict[ModelId, Path]]:
        """Return the course, and the path of any model that must be placed before the rest."""
        course = self.course(lead, goal, starts[lead])
        return course, self._path_to_end(lead, course, prefixes)

    def _path_to_end(
        self, lead: ModelId, course: Course, prefixes: Mapping[ModelId, Path]
    ) -> dict[ModelId, Path]:
        """Return the lead model's path to the end of the course, or nothing if it cannot get there."""
        is_near = length(course.path) <= self.move.left[lead]
        path = (
            self.pathfinder.routes_for(lead, prefixes.get(lead, ())).to(course.path[-1]) if is_near else None
        )
        return {lead: path} if path else {}

    def _first_legal(self, drafts: Iterable[Routes]) -> Routes:
        """Return the first legal draft, or the very first if none is legal."""
        failed = []
        for routes in drafts:
            if self.move.check(Moves(routes, MOVE)):
                return routes
            failed.append(routes)
        return failed[0]

    def _draft_toward(
        self,
        floor: Floor,
        destination: Point,
        share: float,
        fixed_paths: Mapping[ModelId, Path],
        starts: Mapping[ModelId, Point],
        prefixes: Mapping[ModelId, Path],
    ) -> Routes:
        cost = self._distance_cost(floor, destination)
        order = sorted(starts, key=lambda model: cost(model, np.array([starts[model]]))[0])
        candidate_places = self._places_toward(floor, destination, starts, share, prefixes)
        return self._placer.arrange(order, candidate_places, cost, fixed_paths, share, prefixes)

    def _distance_cost(self, floor: Floor, destination: Point) -> Cost:
        """Return a cost function that is the walking distance from a place to the destination."""

        def cost(model: ModelId, places: Floats) -> Floats:
            lengths = routes_across_board(floor, self._battle.radius(model), destination).lengths(places)
            return np.where(np.isfinite(lengths), lengths, NO_PATH_COST + norm(places - destination))

        return cost

    def _places_toward(
        self,
        floor: Floor,
        destination: Point,
        starts: Mapping[ModelId, Point],
        share: float,
        prefixes: Mapping[ModelId, Path] = {},
    ) -> CandidatePlaces:
        """Return a function that gives a model's candidate places on its way to a destination.

        They lie along its path, around the furthest of those, and in two rings around its start.
        """

        def candidate_places(model: ModelId) -> Floats:
            radius, start, prefix = self._battle.radius(model), starts[model], prefixes.get(model, ())
            from_destination = routes_across_board(floor, radius, destination)
            path = (
                start,
                *reversed(from_destination.to(from_destination.space.nearest(start)) or (destination,)),
            )
            left = share * (self.move.left[model] - length(prefix)) - 1e-4
            along = np.array([point_along(path, left * part) for part in (1, 0.9, 0.75, 0.5, 0.25, 0)])
            fan = points_around(
                np.array([start, start]),
                np.array([left, 0.6 * left]),
                24,
                np.radians(bearing(start, as_point(along[0]))),
            )
            return np.vstack([along, fan, points_around(along[:1], radius, 8)])

        return candidate_places
