"""Arranging a unit at an airlock, in a charge or in a pile-in."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.decisions import Routes
from game.systems.skirmish.rules.proposals import formation
from game.systems.skirmish.rules.proposals.crowd import ASTRAY, ELBOW
from game.systems.skirmish.rules.queries.paths import across, beside, path_to_nearest, point
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGED
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.movement import Charge, PileIn, Walk
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.deck import deck_of
from game.table.measure import Path, Point, distance, stretch
from game.table.rays import Floats, clear, norm
from game.table.terrain import trace


@dataclass(frozen=True)
class Course(formation.Course):
    """As far as the first airlock that must be worked."""

    airlock: int | None


class Formation(formation.Formation[Battle]):
    def course(self, model: ModelId, goal: Point, start: Point | None = None) -> Course:
        """A goal in an open airlock means going up to it, to close it."""
        battle, radius, start = self._battle, self._battle.radius(model), start or self.stride.starts[model]
        deck, workable = battle.deck, self._workable()
        clicked = airlocks.at_point(battle, goal)
        if (
            clicked in workable
            and clicked in deck.opened
            and not airlocks.in_the_way(battle, clicked, battle.places)
        ):
            deck = airlocks.flipped(battle, clicked).deck
        unlocked = deck_of(battle.setup.table, deck.opened | workable)
        path = (start, *(across(unlocked, radius, start).toward(goal) or ()))
        line, met = trace(path), [own for own in deck.closed if own == clicked]
        crossed = [own for own in deck.closed if line.intersects(airlocks.doorway(battle, own))]
        if not crossed:
            return Course(path, deck, next(iter(met), None))
        reached, first = min((self._entry(line, own), own) for own in crossed)
        return Course(stretch(path, 0, reached), deck, first)

    def charging(self, charge: Charge, focus: Point | None = None) -> Routes:
        """Into contact with as many models as will fit, and the rest behind them."""
        battle, starts = self._battle, charge.starts
        if (approach := self.ways.engagement(charge.foes)) is None:
            return self.standing()
        aim = approach.path[-1]
        way_there, follow = self._to_go(battle.deck, aim), self._following(battle.deck, aim, starts, 1.0)
        centres = np.array([battle.at(foe) for foe in charge.foes])
        radii = np.array([battle.radius(foe) for foe in charge.foes])

        def wishes(model: ModelId) -> Floats:
            rings = (
                beside(battle, model, charge.near(model, charge.foes) or charge.foes, gap)
                for gap in (ELBOW, 0.95)
            )
            return np.vstack([follow(model), *rings, aim])

        def cost(model: ModelId, places: Floats) -> Floats:
            gaps = norm(places[:, None] - centres) - radii - battle.radius(model)
            is_open = clear(places, centres[gaps.argmin(axis=1)], battle.deck.edges)
            nearness = 0.1 * norm(places - (focus or starts[model]))
            is_engaged = is_open & (gaps.min(axis=1) <= ENGAGED)
            return np.where(is_engaged, gaps.min(axis=1) + nearness, ASTRAY + way_there(model, places))

        order = sorted(starts, key=lambda own: (own != approach.model, distance(starts[own], aim)))
        firsts: list[dict[ModelId, Path]] = [{}, {approach.model: approach.path}]
        return self._first_legal(self._crowd.arranged(order, wishes, cost, first) for first in firsts)

    def piling_in(self, pile_in: PileIn, goal: Point | None = None) -> Routes:
        """One model at a time, nearest first, so that the unit is legal after each."""
        battle, quarry = self._battle, pile_in.quarry
        paths: dict[ModelId, Path] = {model: (at,) for model, at in pile_in.starts.items()}
        for model in sorted(self.can_close(pile_in), key=lambda own: battle.gap(own, quarry[own])):
            ways, foe = self.ways.of(model), battle.at(quarry[model])
            mates = {own: path[-1] for own, path in paths.items() if own != model}
            onward = [path[-1] for wish in (foe, goal) if wish and (path := ways.toward(wish))]
            places = np.vstack(
                [*onward, beside(battle, model, [quarry[model]], ELBOW), self._crowd.around(model, mates)]
            )
            places = places[self._crowd.has_room(model, places, mates) & np.isfinite(ways.lengths(places))]
            costs = norm(places - (goal or foe)) + 0.1 * norm(places - pile_in.starts[model])
            for at in map(point, places[costs.argsort()[:6]]):
                is_legal = (
                    pile_in.is_closer(model, at)
                    and len(battle.parts(mates | {model: at})) <= pile_in.most_parts
                )
                if is_legal and (path := ways.to(at)):
                    paths[model] = path
                    break
        return tuple(self._crowd.route(model, path) for model, path in paths.items())

    def can_close(self, pile_in: PileIn) -> list[ModelId]:
        """The models that are not yet in contact."""
        return [model for model, foe in pile_in.quarry.items() if self._battle.gap(model, foe) > 2 * ELBOW]

    def _leading(
        self, lead: ModelId, goal: Point, starts: Mapping[ModelId, Point], prefixes: Mapping[ModelId, Path]
    ) -> tuple[formation.Course, dict[ModelId, Path]]:
        """Where an airlock is in the way, whoever can touch it goes first."""
        course = self.course(lead, goal, starts[lead])
        if course.airlock is None:
            return course, self._arriving(lead, course, prefixes)
        touch = self._touching(course.airlock, starts, prefixes)
        return course, dict([touch]) if touch else {}

    def _workable(self) -> frozenset[int]:
        stride = self.stride
        return frozenset(
            filter(stride.may_work, airlocks.intact(self._battle)) if isinstance(stride, Walk) else ()
        )

    def _entry(self, line: Shape, airlock: int) -> float:
        """How far along a line it is."""
        inside = shapely.get_coordinates(line.intersection(airlocks.doorway(self._battle, airlock)))
        return min(line.project(shapely.Point(row)) for row in inside)

    def _touching(
        self, airlock: int, starts: Mapping[ModelId, Point], prefixes: Mapping[ModelId, Path]
    ) -> tuple[ModelId, Path] | None:
        """The model that can get into contact with an airlock most easily, and its way there."""
        battle, doorway = self._battle, airlocks.doorway(self._battle, airlock)
        gaps = {model: airlocks.gap_to(battle, airlock, model, at) for model, at in starts.items()}
        for model in sorted(gaps, key=gaps.__getitem__)[:4]:
            if gaps[model] <= airlocks.CONTACT:
                return model, (starts[model],)
            rim = doorway.buffer(battle.radius(model) + 0.9 * airlocks.CONTACT, quad_segs=4).boundary
            nearest = shapely.get_coordinates(shapely.shortest_line(rim, shapely.Point(starts[model])))[:1]
            places = np.vstack([nearest, shapely.get_coordinates(shapely.segmentize(rim, 0.3))])
            if path := path_to_nearest(self.ways.of(model, prefixes.get(model, ())), places):
                return model, path
        return None
