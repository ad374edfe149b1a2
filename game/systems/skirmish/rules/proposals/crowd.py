"""Finding room for a moving unit's models, one after another, so that they stay together."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.systems.skirmish.rules.queries.movement import Stride
from game.systems.skirmish.rules.queries.paths import Ways, point, ring
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGED, LINK, S
from game.table.measure import Path, Point, heading
from game.table.rays import Flags, Floats, clear, norm

ELBOW = 0.08  # left between bases that are meant to touch
ASTRAY = 100.0  # the cost of a place from which the way on is not known

Cost = Callable[[ModelId, Floats], Floats]
Wishes = Callable[[ModelId], Floats]


class Crowd:
    def __init__(self, stride: Stride[S], ways: Ways) -> None:
        self._stride, self._ways, self._battle = stride, ways, stride.battle

    def arranged(
        self,
        order: Sequence[ModelId],
        wishes: Wishes,
        cost: Cost,
        first: Mapping[ModelId, Path],
        share: float = 1.0,
        prefixes: Mapping[ModelId, Path] = {},
    ) -> Routes:
        """Each model in turn takes the best free place that it can reach, by one that is placed if it can."""
        paths = dict(first)
        for model in (own for own in order if own not in first):
            prefix, mates = prefixes.get(model, ()), {own: path[-1] for own, path in paths.items()}
            ways, start = self._ways.of(model, prefix), prefix[-1] if prefix else self._stride.starts[model]
            places = np.vstack([start, wishes(model), self.around(model, mates)])
            lengths = np.append(0, ways.lengths(places[1:]))
            is_free = self.has_room(model, places, mates) & (
                lengths <= share * self._stride.left[model] + 1e-6
            )
            places, lengths = places[is_free], lengths[is_free]
            costs = cost(model, places) + 0.02 * lengths if len(places) else lengths
            costs = costs + 10 * ASTRAY * (
                ~self._is_linked(model, places, mates) + 2 * self._is_caught(model, places)
            )
            at = point(places[costs.argmin()]) if len(places) else start
            paths[model] = (at != start and ways.to(at)) or (start,)
        return tuple(
            self.route(model, (*prefixes.get(model, ())[:-1], *paths[model])) for model in self._stride.starts
        )

    def around(self, model: ModelId, mates: Mapping[ModelId, Point]) -> Floats:
        centres, radii = self._discs(model, mates)
        return ring(centres, radii + 2 * ELBOW, 12)

    def has_room(self, model: ModelId, places: Floats, mates: Mapping[ModelId, Point]) -> Flags:
        centres, radii = self._discs(model, mates)
        return np.asarray((norm(places[:, None] - centres) >= radii).all(axis=1))

    def _is_linked(self, model: ModelId, places: Floats, mates: Mapping[ModelId, Point]) -> Flags:
        return self._reach(model, places, mates, LINK - 0.01) | (not mates)

    def _is_caught(self, model: ModelId, places: Floats) -> Flags:
        battle, foes = self._battle, self._stride.must_leave(model)
        return self._reach(model, places, {foe: battle.at(foe) for foe in foes}, ENGAGED + 0.01)

    def _reach(self, model: ModelId, places: Floats, others: Mapping[ModelId, Point], limit: float) -> Flags:
        """Whether each place is within a distance of any of some bases, with no wall between."""
        centres, radii = self._discs(model, others)
        rows, columns = np.nonzero(norm(places[:, None] - centres) <= radii + limit)
        return np.isin(
            np.arange(len(places)), rows[clear(places[rows], centres[columns], self._battle.floor.edges)]
        )

    def _discs(self, model: ModelId, others: Mapping[ModelId, Point]) -> tuple[Floats, Floats]:
        """Their centres, and how near to each the model's own may come."""
        radii = np.array([self._battle.radius(other) for other in others]) + self._battle.radius(model)
        return np.array(list(others.values())).reshape(-1, 2), radii

    def route(self, model: ModelId, path: Path) -> Route:
        return Route(model, path, heading(path, self._battle.models[model].facing) % 360)
