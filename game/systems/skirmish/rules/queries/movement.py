"""What every kind of move must obey."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Generic

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Route
from game.engine.decisions import Routes
from game.engine.marks import Ring, Tone
from game.engine.placement import is_measurable
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.skirmish.rules.queries.footing import check_bases, check_formation, check_walls
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import ENGAGED, S
from game.table.measure import TOLERANCE, Path, Point, distance, inches, length, within
from game.table.space import areas_of
from game.table.terrain import nearest_point, trace

MOVE = "move"


class Stride(Generic[S]):
    """One unit about to move, each model by as much as it has left."""

    label = "Move"

    def __init__(self, battle: S, unit: UnitId, left: Mapping[ModelId, float]) -> None:
        self.battle, self.unit, self.side, self.left = battle, unit, battle.units[unit].side, left
        self.starts = battle.places_of(unit)
        self.bystanders = [model for model in battle.places if model not in self.starts]
        self.engaging = lru_cache(maxsize=None)(self._engaging)

    @property
    def rule(self) -> str:
        return self.battle.RULES.moving

    @cached_property
    def most_parts(self) -> int:
        return len(self.battle.parts(self.starts))

    @cached_property
    def shunned(self) -> Sequence[ModelId]:
        """The enemy models that it may not come within 1″ of."""
        return self.battle.enemies(self.side)

    def check(self, moves: Moves) -> Verdict:
        routes = moves.routes
        if sorted(route.piece for route in routes) != sorted(self.starts):
            return refused(self.rule, "Every model of the unit needs one path")
        ends = ends_of(routes) if all(map(is_measurable, routes)) else None
        if ends is None or any(
            distance(route.path[0], self.starts[ModelId(route.piece)]) > TOLERANCE for route in routes
        ):
            return refused(self.rule, "A path must start where its model stands")
        return (
            first_refusal(map(self.check_route, filter(goes_somewhere, routes)))
            and check_formation(self.battle, ends, self.most_parts)
            and self.check_ends(ends)
            and self.check_finish(moves)
        )

    def check_route(self, route: Route) -> Verdict:
        battle, model = self.battle, ModelId(route.piece)
        walked, left = length(route.path), self.left[model]
        if not within(walked, left):
            text = f"{battle.name(model)} would move {inches(walked, left)}, and has {inches(left)}"
            return refused(self.rule, text, walked, left)
        return (
            check_walls(battle, model, route.path)
            and check_bases(battle, model, route.path, self.bystanders)
            and first_refusal(self._check_distance(route, foe) for foe in self.near(model, self.shunned))
        )

    def check_ends(self, ends: Mapping[ModelId, Point]) -> Verdict:
        return ALLOWED

    def check_finish(self, moves: Moves) -> Verdict:
        return ALLOWED if moves.finish == MOVE else refused(self.rule, "This move cannot end in that way")

    def must_leave(self, model: ModelId) -> Sequence[ModelId]:
        """The enemy models that it may pass, but must end over 1″ from."""
        return ()

    def near(self, model: ModelId, others: Sequence[ModelId]) -> list[ModelId]:
        """Those that a model could come within 1″ of."""
        return [
            other for other in others if self.battle.gap(model, other) <= self.left[model] + ENGAGED + 0.1
        ]

    def _engaging(self, foe: ModelId, radius: float) -> Shape:
        """Where the centre of a base is within 1″ of an enemy, with no wall between."""
        battle = self.battle
        return areas_of(battle.floor.view(battle.at(foe), battle.radius(foe) + ENGAGED + radius))

    def _check_distance(self, route: Route, foe: ModelId) -> Verdict:
        battle, model, line = self.battle, ModelId(route.piece), trace(route.path)
        nearest = nearest_point(line, battle.at(foe))
        if not within(gap := battle.gap(model, foe, nearest), ENGAGED):
            return ALLOWED
        is_exposed = battle.floor.is_clear(nearest, battle.at(foe))
        if not (is_exposed or shapely.intersects(line, self.engaging(foe, battle.radius(model)))):
            return ALLOWED
        ring = Ring(battle.at(foe), battle.radius(foe) + ENGAGED, Tone.BAD)
        return refused(
            self.rule, f"{battle.name(model)} would come within 1″ of {battle.name(foe)}", gap, ENGAGED, ring
        )


def ends_of(routes: Routes) -> dict[ModelId, Point]:
    return {ModelId(route.piece): route.path[-1] for route in routes}


def paths_of(routes: Routes) -> dict[ModelId, Path]:
    return {ModelId(route.piece): route.path for route in routes}


def goes_somewhere(route: Route) -> bool:
    return length(route.path) > TOLERANCE
