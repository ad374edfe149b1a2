"""The rules that every kind of move must obey."""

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
from game.systems.skirmish.rules.queries.bases import (
    check_barriers,
    check_bases,
    check_formation,
    check_walls,
)
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE, S
from game.table.measure import TOLERANCE, Path, Point, distance, inches, length, within
from game.table.space import areas_of, grown_pieces
from game.table.terrain import nearest_point, path_shape

MOVE = "move"  # the `finish` of a move that ends with no further action


class UnitMove(Generic[S]):
    """One unit's move, which checks the paths that are proposed for it.

    `left` holds the inches that each model may still go. Each kind of move is a subclass, which overrides
    `check_ends`, `check_finish`, `enemies_to_avoid` or `enemies_to_leave`.
    """

    label = "Move"

    def __init__(self, battle: S, unit: UnitId, left: Mapping[ModelId, float]) -> None:
        self.battle, self.unit, self.side, self.left = battle, unit, battle.units[unit].side, left
        self.starts = battle.places_of(unit)
        self.other_models = [model for model in battle.places if model not in self.starts]
        self.floor = battle.floor_for_moving(unit)
        self.engagement_zone = lru_cache(maxsize=None)(self._engagement_zone)
        self.no_stopping = lru_cache(maxsize=None)(self._no_stopping)

    @property
    def rule(self) -> str:
        return self.battle.RULES.moving

    @cached_property
    def max_groups(self) -> int:
        """The most coherent groups that the unit may end in, which is as many as it starts in."""
        return len(self.battle.coherent_groups(self.starts))

    @cached_property
    def enemies_to_avoid(self) -> Sequence[ModelId]:
        """The enemy models that the unit may not come within 1″ of."""
        return self.battle.enemy_models(self.side)

    def check(self, moves: Moves) -> Verdict:
        """Check the whole move: each path, the formation that it ends in, and its `finish`."""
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
            and check_formation(self.battle, ends, self.max_groups)
            and self.check_ends(ends)
            and self.check_finish(moves)
        )

    def check_route(self, route: Route) -> Verdict:
        """Check one model's path for its length, walls, other bases and enemies within 1″."""
        battle, model = self.battle, ModelId(route.piece)
        walked, left = length(route.path), self.left[model]
        if not within(walked, left):
            text = f"{battle.name(model)} would move {inches(walked, left)}, and has {inches(left)}"
            return refused(self.rule, text, walked, left)
        return (
            check_barriers(battle, self.floor, model, route.path)
            and check_walls(battle, model, route.path[-1])
            and check_bases(battle, model, route.path, self.other_models)
            and first_refusal(
                self._check_keeps_away(route, enemy)
                for enemy in self.within_reach(model, self.enemies_to_avoid)
            )
        )

    def check_ends(self, ends: Mapping[ModelId, Point]) -> Verdict:
        """Check any condition that this kind of move puts on where the models end."""
        return ALLOWED

    def check_finish(self, moves: Moves) -> Verdict:
        """Check the action that the move ends with. A plain move allows none."""
        return ALLOWED if moves.finish == MOVE else refused(self.rule, "This move cannot end in that way")

    def enemies_to_leave(self, model: ModelId) -> Sequence[ModelId]:
        """Return the enemy models that a model may pass close to, but must end over 1″ from."""
        return ()

    def within_reach(self, model: ModelId, others: Sequence[ModelId]) -> list[ModelId]:
        """Return those of `others` that a model could come within 1″ of during this move."""
        return [
            other
            for other in others
            if self.battle.gap(model, other) <= self.left[model] + ENGAGEMENT_RANGE + 0.1
        ]

    def _no_stopping(self, radius: float) -> Shape:
        """Return the area that a base's centre may cross but not end in: round barriers that let it pass."""
        floor = self.battle.floor
        passable = tuple(piece for piece in floor.barriers if piece not in self.floor.barriers)
        return grown_pieces(floor.terrain, passable, radius) if passable else shapely.Polygon()

    def _engagement_zone(self, enemy: ModelId, radius: float) -> Shape:
        """Return the area in which a base's centre is within 1″ of an enemy, with no wall between."""
        battle = self.battle
        return areas_of(
            battle.floor.visible_area(battle.at(enemy), battle.radius(enemy) + ENGAGEMENT_RANGE + radius)
        )

    def _check_keeps_away(self, route: Route, enemy: ModelId) -> Verdict:
        battle, model, line = self.battle, ModelId(route.piece), path_shape(route.path)
        nearest = nearest_point(line, battle.at(enemy))
        if not within(gap := battle.gap(model, enemy, nearest), ENGAGEMENT_RANGE):
            return ALLOWED
        is_exposed = battle.floor.is_clear(nearest, battle.at(enemy))
        if not (is_exposed or shapely.intersects(line, self.engagement_zone(enemy, battle.radius(model)))):
            return ALLOWED
        ring = Ring(battle.at(enemy), battle.radius(enemy) + ENGAGEMENT_RANGE, Tone.BAD)
        return refused(
            self.rule,
            f"{battle.name(model)} would come within 1″ of {battle.name(enemy)}",
            gap,
            ENGAGEMENT_RANGE,
            ring,
        )


def ends_of(routes: Routes) -> dict[ModelId, Point]:
    return {ModelId(route.piece): route.path[-1] for route in routes}


def paths_of(routes: Routes) -> dict[ModelId, Path]:
    return {ModelId(route.piece): route.path for route in routes}


def goes_somewhere(route: Route) -> bool:
    return length(route.path) > TOLERANCE
