"""Arranging a whole unit from one click, so that nobody need move fifteen models by hand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.rules.zone_mortalis import airlocks
from game.rules.zone_mortalis.battle import ENGAGED
from game.rules.zone_mortalis.crowd import ASTRAY, ELBOW, Cost, Crowd, Wishes
from game.rules.zone_mortalis.deck import Deck, deck_of
from game.rules.zone_mortalis.gaits import Charge, PileIn, Walk
from game.rules.zone_mortalis.stride import MOVE, Stride
from game.rules.zone_mortalis.ways import Ways, across, beside, path_to_nearest, point, ring
from game.table.measure import Path, Point, bearing, distance, length, point_along, stretch
from game.table.rays import Floats, clear, norm
from game.table.terrain import trace

_SHARES = 1.0, 0.75, 0.5, 0.25  # of the move, tried in turn until the unit holds together


class Course(NamedTuple):
    """The way to a goal, as far as the first airlock that must be worked."""

    path: Path
    deck: Deck  # on which to plan
    airlock: int | None


class Formation:
    def __init__(self, stride: Stride) -> None:
        self.stride, self.ways, self._battle = stride, Ways(stride), stride.battle
        self._crowd = Crowd(stride, self.ways)

    def standing(self) -> Routes:
        return tuple(self._crowd.route(model, (at,)) for model, at in self.stride.starts.items())

    def adjusted(self, draft: Routes, model: str, goal: Point) -> Routes:
        path = self.ways.of(model).toward(goal) or (self.stride.starts[model],)
        return tuple(self._crowd.route(model, path) if route.piece == model else route for route in draft)

    def course(self, model: str, goal: Point, start: Point | None = None) -> Course:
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

    def toward(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        """Each model presses on towards the goal. Failing a legal move, it gives the boldest illegal one."""
        prefixes = {route.piece: route.path for route in after}
        starts = self.stride.starts | {model: path[-1] for model, path in prefixes.items()}
        course, left = self.course(lead, goal, starts[lead]), self.stride.left[lead]
        span = max(distance(starts[lead], at) for at in starts.values())
        aim, first = point_along(course.path, left + span + 1), {}
        if course.airlock is not None and (touch := self._touching(course.airlock, starts, prefixes)):
            aim, first = touch[1][-1], dict([touch])
        elif length(course.path) <= left and (path := self.ways.of(lead, prefixes.get(lead, ())).to(aim)):
            first = {lead: path} if course.airlock is None else {}
        tries = (self._press(course.deck, aim, share, first, starts, prefixes) for share in _SHARES)
        return self._first_legal(tries)

    def charging(self, charge: Charge, focus: Point | None = None) -> Routes:
        """Into contact with as many models as will fit, and the rest behind them."""
        battle, starts = self._battle, charge.starts
        if (approach := self.ways.engagement(charge.foes)) is None:
            return self.standing()
        aim = approach.path[-1]
        way_there, follow = self._to_go(battle.deck, aim), self._following(battle.deck, aim, starts, 1.0)
        centres = np.array([battle.at(foe) for foe in charge.foes])
        radii = np.array([battle.radius(foe) for foe in charge.foes])

        def wishes(model: str) -> Floats:
            rings = (
                beside(battle, model, charge.near(model, charge.foes) or charge.foes, gap)
                for gap in (ELBOW, 0.95)
            )
            return np.vstack([follow(model), *rings, aim])

        def cost(model: str, places: Floats) -> Floats:
            gaps = norm(places[:, None] - centres) - radii - battle.radius(model)
            is_open = clear(places, centres[gaps.argmin(axis=1)], battle.deck.edges)
            nearness = 0.1 * norm(places - (focus or starts[model]))
            is_engaged = is_open & (gaps.min(axis=1) <= ENGAGED)
            return np.where(is_engaged, gaps.min(axis=1) + nearness, ASTRAY + way_there(model, places))

        order = sorted(starts, key=lambda own: (own != approach.model, distance(starts[own], aim)))
        firsts: list[dict[str, Path]] = [{}, {approach.model: approach.path}]
        return self._first_legal(self._crowd.arranged(order, wishes, cost, first) for first in firsts)

    def piling_in(self, pile_in: PileIn, goal: Point | None = None) -> Routes:
        """One model at a time, nearest first, so that the unit is legal after each."""
        battle, quarry = self._battle, pile_in.quarry
        paths: dict[str, Path] = {model: (at,) for model, at in pile_in.starts.items()}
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

    def can_close(self, pile_in: PileIn) -> list[str]:
        """The models that are not yet in contact."""
        return [model for model, foe in pile_in.quarry.items() if self._battle.gap(model, foe) > 2 * ELBOW]

    def _first_legal(self, tries: Iterable[Routes]) -> Routes:
        failed = []
        for routes in tries:
            if self.stride.check(Moves(routes, MOVE)):
                return routes
            failed.append(routes)
        return failed[0]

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
        self, airlock: int, starts: Mapping[str, Point], prefixes: Mapping[str, Path]
    ) -> tuple[str, Path] | None:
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

    def _press(
        self,
        deck: Deck,
        aim: Point,
        share: float,
        first: Mapping[str, Path],
        starts: Mapping[str, Point],
        prefixes: Mapping[str, Path],
    ) -> Routes:
        to_go = self._to_go(deck, aim)
        order = sorted(starts, key=lambda model: to_go(model, np.array([starts[model]]))[0])
        wishes = self._following(deck, aim, starts, share, prefixes)
        return self._crowd.arranged(order, wishes, to_go, first if share == 1 else {}, share, prefixes)

    def _to_go(self, deck: Deck, aim: Point) -> Cost:
        def cost(model: str, places: Floats) -> Floats:
            lengths = across(deck, self._battle.radius(model), aim).lengths(places)
            return np.where(np.isfinite(lengths), lengths, ASTRAY + norm(places - aim))

        return cost

    def _following(
        self,
        deck: Deck,
        aim: Point,
        starts: Mapping[str, Point],
        share: float,
        prefixes: Mapping[str, Path] = {},
    ) -> Wishes:
        """Places along each model's own way to an aim, and round the furthest of them."""

        def wishes(model: str) -> Floats:
            radius, start, prefix = self._battle.radius(model), starts[model], prefixes.get(model, ())
            back = across(deck, radius, aim)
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
