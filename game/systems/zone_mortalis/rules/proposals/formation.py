"""Arranging a unit at an airlock, in a charge or in a pile-in."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.decisions import Routes
from game.systems.skirmish.rules.proposals import formation
from game.systems.skirmish.rules.proposals.model_placer import CONTACT_GAP, NO_PATH_COST
from game.systems.skirmish.rules.queries.paths import (
    as_point,
    path_to_nearest,
    places_beside,
    routes_across_board,
)
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.movement import Charge, PileIn, Walk, closed_airlocks_crossed
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.deck import deck_of
from game.table.measure import Path, Point, distance, point_along, subpath
from game.table.rays import Floats, are_clear, norm
from game.table.terrain import path_shape

_PAST_AIRLOCK = 2.0, 1.2  # inches beyond the middle of an airlock at which a unit may gather


@dataclass(frozen=True)
class AirlockCourse(formation.Course):
    """A path to a goal that stops at the first airlock that must be opened or closed."""

    airlock: int | None  # that airlock, if there is one


class BoardingFormation(formation.Formation[Battle]):
    """Drafts a unit's paths, as its base class does, and also for airlocks, charges and pile-ins."""

    def course(self, model: ModelId, goal: Point, start: Point | None = None) -> AirlockCourse:
        """Return a model's path to a goal. A goal in an airlock means going up to it to work it."""
        battle, radius, start = self._battle, self._battle.radius(model), start or self.move.starts[model]
        deck, workable = battle.floor_for_moving(self.move.unit), self._operable_airlocks()
        clicked = airlocks.airlock_at(battle, goal)
        if (
            clicked in workable
            and clicked in deck.opened
            and not airlocks.model_in_doorway(battle, clicked, battle.places)
        ):
            deck = deck_of(battle.setup.table, deck.opened - {clicked})
        unlocked = deck_of(battle.setup.table, deck.opened | workable)
        path = (start, *(routes_across_board(unlocked, radius, start).toward(goal) or ()))
        line = path_shape(path)
        crossed = [airlock for airlock in deck.closed if line.intersects(airlocks.doorway(battle, airlock))]
        if not crossed:
            return AirlockCourse(path, deck, clicked if clicked in deck.closed else None)
        reached, first = min((self._distance_along(line, airlock), airlock) for airlock in crossed)
        return AirlockCourse(subpath(path, 0, reached), deck, first)

    def charge_routes(self, charge: Charge, focus: Point | None = None) -> Routes:
        """Return routes that put as many models in contact as will fit, near `focus`, and the rest behind."""
        battle, starts = self._battle, charge.starts
        if (approach := self.pathfinder.approach_to(charge.target_models)) is None:
            return self.stay_put()
        destination = approach.path[-1]
        distance_to_go, follow = (
            self._distance_cost(charge.floor, destination),
            self._places_toward(charge.floor, destination, starts, 1.0),
        )
        centres = np.array([battle.at(enemy) for enemy in charge.target_models])
        radii = np.array([battle.radius(enemy) for enemy in charge.target_models])

        def candidate_places(model: ModelId) -> Floats:
            rings = (
                places_beside(
                    battle,
                    model,
                    charge.within_reach(model, charge.target_models) or charge.target_models,
                    gap,
                )
                for gap in (CONTACT_GAP, 0.95)
            )
            return np.vstack([follow(model), *rings, destination])

        def cost(model: ModelId, places: Floats) -> Floats:
            gaps = norm(places[:, None] - centres) - radii - battle.radius(model)
            has_clear_line = are_clear(places, centres[gaps.argmin(axis=1)], battle.deck.edges)
            nearness = 0.1 * norm(places - (focus or starts[model]))
            is_engaged = has_clear_line & (gaps.min(axis=1) <= ENGAGEMENT_RANGE)
            return np.where(
                is_engaged, gaps.min(axis=1) + nearness, NO_PATH_COST + distance_to_go(model, places)
            )

        order = sorted(
            starts, key=lambda model: (model != approach.model, distance(starts[model], destination))
        )
        attempts: list[dict[ModelId, Path]] = [{}, {approach.model: approach.path}]
        return self._first_legal(
            self._placer.arrange(order, candidate_places, cost, fixed_paths) for fixed_paths in attempts
        )

    def pile_in_routes(self, pile_in: PileIn, goal: Point | None = None) -> Routes:
        """Return routes for a pile-in. Models move one at a time, nearest first, so that it stays legal."""
        battle, nearest_enemy = self._battle, pile_in.nearest_enemies
        paths: dict[ModelId, Path] = {model: (at,) for model, at in pile_in.starts.items()}
        for model in sorted(
            self.models_not_in_contact(pile_in), key=lambda model: battle.gap(model, nearest_enemy[model])
        ):
            routes, enemy = self.pathfinder.routes_for(model), battle.at(nearest_enemy[model])
            others = {other: path[-1] for other, path in paths.items() if other != model}
            onward = [
                path[-1]
                for point_wanted in (enemy, goal)
                if point_wanted and (path := routes.toward(point_wanted))
            ]
            places = np.vstack(
                [
                    *onward,
                    places_beside(battle, model, [nearest_enemy[model]], CONTACT_GAP),
                    self._placer.places_beside(model, others),
                ]
            )
            places = places[
                self._placer.has_room(model, places, others) & np.isfinite(routes.lengths(places))
            ]
            costs = norm(places - (goal or enemy)) + 0.1 * norm(places - pile_in.starts[model])
            for at in map(as_point, places[costs.argsort()[:6]]):
                is_legal = (
                    pile_in.is_closer(model, at)
                    and len(battle.coherent_groups(others | {model: at})) <= pile_in.max_groups
                )
                if is_legal and (path := routes.to(at)):
                    paths[model] = path
                    break
        return tuple(self._placer.route(model, path) for model, path in paths.items())

    def models_not_in_contact(self, pile_in: PileIn) -> list[ModelId]:
        """Return the models that are not yet in contact with their nearest enemy."""
        return [
            model
            for model, enemy in pile_in.nearest_enemies.items()
            if self._battle.gap(model, enemy) > 2 * CONTACT_GAP
        ]

    def _plan_lead(
        self, lead: ModelId, goal: Point, starts: Mapping[ModelId, Point], prefixes: Mapping[ModelId, Path]
    ) -> tuple[formation.Course, dict[ModelId, Path]]:
        """Return the course, and first place a model in contact with any airlock that is in the way."""
        course = self.course(lead, goal, starts[lead])
        if course.airlock is None:
            return course, self._path_to_end(lead, course, prefixes)
        touch = self._path_to_contact(course.airlock, starts, prefixes)
        return course, dict([touch]) if touch else {}

    def _places_to_wait(self, course: formation.Course) -> list[Point]:
        """Return places just past each closed airlock that lets the unit through (Z3.5).

        Nobody may stop in its doorway, so models that go any further leave the rest out of coherency.
        """
        battle, line = self._battle, path_shape(course.path)
        passed = closed_airlocks_crossed(battle, self.move.side, [course.path])
        middles = (line.project(airlocks.doorway(battle, airlock).centroid) for airlock in passed)
        return [point_along(course.path, middle + past) for middle in middles for past in _PAST_AIRLOCK]

    def _operable_airlocks(self) -> frozenset[int]:
        move = self.move
        return frozenset(
            filter(move.may_operate, airlocks.intact_airlocks(self._battle)) if isinstance(move, Walk) else ()
        )

    def _distance_along(self, line: Shape, airlock: int) -> float:
        """Return how far along a line it enters an airlock."""
        inside = shapely.get_coordinates(line.intersection(airlocks.doorway(self._battle, airlock)))
        return min(line.project(shapely.Point(row)) for row in inside)

    def _path_to_contact(
        self, airlock: int, starts: Mapping[ModelId, Point], prefixes: Mapping[ModelId, Path]
    ) -> tuple[ModelId, Path] | None:
        """Return the nearest model that can get into contact with an airlock, and its path there."""
        battle, doorway = self._battle, airlocks.doorway(self._battle, airlock)
        gaps = {model: airlocks.gap_to(battle, airlock, model, at) for model, at in starts.items()}
        for model in sorted(gaps, key=gaps.__getitem__)[:4]:
            if gaps[model] <= airlocks.CONTACT_RANGE:
                return model, (starts[model],)
            rim = doorway.buffer(battle.radius(model) + 0.9 * airlocks.CONTACT_RANGE, quad_segs=4).boundary
            nearest = shapely.get_coordinates(shapely.shortest_line(rim, shapely.Point(starts[model])))[:1]
            places = np.vstack([nearest, shapely.get_coordinates(shapely.segmentize(rim, 0.3))])
            if path := path_to_nearest(self.pathfinder.routes_for(model, prefixes.get(model, ())), places):
                return model, path
        return None
