"""Finding room for a moving unit's models, one after another, so that they stay together."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import shapely

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.systems.skirmish.rules.queries.movement import UnitMove
from game.systems.skirmish.rules.queries.paths import Pathfinder, as_point, points_around
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import COHERENCY_RANGE, ENGAGEMENT_RANGE, S
from game.table.measure import Path, Point, heading
from game.table.rays import Flags, Floats, are_clear, norm

CONTACT_GAP = 0.08  # inches left between bases that are meant to touch
NO_PATH_COST = 100.0  # the cost of a place from which no path to the goal is known

Cost = Callable[[ModelId, Floats], Floats]
"""Gives the cost to a model of each of some places. The lowest is best."""

CandidatePlaces = Callable[[ModelId], Floats]
"""Gives the places that are worth trying for a model."""


class ModelPlacer:
    """Chooses where each model of a moving unit ends, without overlaps and in coherency where it can."""

    def __init__(self, move: UnitMove[S], pathfinder: Pathfinder) -> None:
        self._move, self._pathfinder, self._battle = move, pathfinder, move.battle

    def arrange(
        self,
        order: Sequence[ModelId],
        candidate_places: CandidatePlaces,
        cost: Cost,
        fixed_paths: Mapping[ModelId, Path],
        share: float = 1.0,
        prefixes: Mapping[ModelId, Path] = {},
    ) -> Routes:
        """Place the models in `order`, and return their routes.

        Each takes the cheapest free place that it can reach, in coherency with one already placed if
        possible. `fixed_paths` are settled beforehand. `share` is how much of its move a model may use, and
        `prefixes` are the paths to the waypoints already set.
        """
        paths = dict(fixed_paths)
        for model in (other for other in order if other not in fixed_paths):
            prefix, placed = prefixes.get(model, ()), {other: path[-1] for other, path in paths.items()}
            routes, start = (
                self._pathfinder.routes_for(model, prefix),
                prefix[-1] if prefix else self._move.starts[model],
            )
            places = np.vstack([start, candidate_places(model), self.places_beside(model, placed)])
            lengths = np.append(0, routes.lengths(places[1:]))
            is_free = self.has_room(model, places, placed) & (
                lengths <= share * self._move.left[model] + 1e-6
            )
            places, lengths = places[is_free], lengths[is_free]
            costs = cost(model, places) + 0.02 * lengths if len(places) else lengths
            # Breaking coherency outweighs any distance, and staying engaged is twice as bad.
            penalties = np.where(self._is_in_coherency(model, places, placed), 0, 1)
            penalties += np.where(self._is_still_engaged(model, places), 2, 0)
            costs = costs + 10 * NO_PATH_COST * penalties
            at = as_point(places[costs.argmin()]) if len(places) else start
            path = routes.to(at) if at != start else None
            paths[model] = path or (start,)
        return tuple(
            self.route(model, (*prefixes.get(model, ())[:-1], *paths[model])) for model in self._move.starts
        )

    def places_beside(self, model: ModelId, placed: Mapping[ModelId, Point]) -> Floats:
        """Return places for a model right beside each of those already placed."""
        centres, radii = self._discs(model, placed)
        return points_around(centres, radii + 2 * CONTACT_GAP, 12)

    def has_room(self, model: ModelId, places: Floats, placed: Mapping[ModelId, Point]) -> Flags:
        """Return whether a model could stop at each of some places, clear of those already placed."""
        centres, radii = self._discs(model, placed)
        may_stop = ~shapely.contains_xy(self._move.no_stopping(self._battle.radius(model)), *places.T)
        return np.asarray(may_stop & (norm(places[:, None] - centres) >= radii).all(axis=1))

    def _is_in_coherency(self, model: ModelId, places: Floats, placed: Mapping[ModelId, Point]) -> Flags:
        floor = self._battle.floor_for_coherency(self._move.side)
        return self._is_within(floor, model, places, placed, COHERENCY_RANGE - 0.01) | (not placed)

    def _is_still_engaged(self, model: ModelId, places: Floats) -> Flags:
        battle, enemies = self._battle, self._move.enemies_to_leave(model)
        return self._is_within(
            battle.floor,
            model,
            places,
            {enemy: battle.at(enemy) for enemy in enemies},
            ENGAGEMENT_RANGE + 0.01,
        )

    def _is_within(
        self, floor: Floor, model: ModelId, places: Floats, others: Mapping[ModelId, Point], limit: float
    ) -> Flags:
        """Return whether each place is within `limit` of any of some bases, with no wall between."""
        centres, radii = self._discs(model, others)
        rows, columns = np.nonzero(norm(places[:, None] - centres) <= radii + limit)
        return np.isin(np.arange(len(places)), rows[are_clear(places[rows], centres[columns], floor.edges)])

    def _discs(self, model: ModelId, others: Mapping[ModelId, Point]) -> tuple[Floats, Floats]:
        """Return the centres of some bases, and how near to each the model's centre may come."""
        radii = np.array([self._battle.radius(other) for other in others]) + self._battle.radius(model)
        return np.array(list(others.values())).reshape(-1, 2), radii

    def route(self, model: ModelId, path: Path) -> Route:
        """Return a path as a route, with the model facing the way that it went."""
        return Route(model, path, heading(path, self._battle.models[model].facing) % 360)
