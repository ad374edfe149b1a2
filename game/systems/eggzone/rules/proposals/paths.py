"""Legal paths for single models. It only proposes: `Leg.check` decides."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.queries.infantry.doors import doorstep
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.movement.obstacles import Passage
from game.systems.eggzone.rules.queries.transports import disembark_reach
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import Going
from game.table.doorways import Doorways
from game.table.measure import Path, Point, distance, length, step, stretch
from game.table.rays import Flags, Floats
from game.table.routes import Line, Routes
from game.table.space import Space
from game.table.terrain import nearest_point


@dataclass(frozen=True)
class _Way:
    """The paths open on one kind of going."""

    routes: Routes | Doorways
    prefix: Path = ()
    free: float = 0.0  # 4.4.3: the first part of the way out of a transport is no part of the move
    edge: Line | None = None  # that it comes on by

    def whole(self, path: Path | None) -> Path | None:
        return path and stretch((*self.prefix, *path), self.free)


class Wayfinder:
    def __init__(self, leg: Leg) -> None:
        self.leg = leg
        self._spaces: dict[tuple[Passage, Going], Space] = {}
        self._ways: dict[tuple[ModelId, Path, bool], list[_Way]] = {}

    def home(self, model: ModelId, toward: Point) -> Point:
        """Where a model sets out from."""
        battle, now = self.leg.battle, self.leg.battle.models[model]
        if self.leg.leaves is not None:
            return nearest_point(self._doorstep, toward)
        return battle.at(now.aboard) if now.aboard else now.at or battle.nearest_entry(self.leg.side, toward)

    def left(self, model: ModelId, going: Going, half: bool = False) -> float:
        battle = self.leg.battle
        return (
            allowances(battle, model, going, half or self.leg.disembarks)[-1].inches
            - battle.models[model].moved
        )

    def toward(self, model: ModelId, goal: Point, prefix: Path = (), half: bool = False) -> Path | None:
        """The path that gets nearest to a goal."""
        best, least = None, math.inf
        for way in self._nearest_first(model, goal, prefix, half):
            path = way.whole(way.routes.toward(goal))
            if path and (miss := distance(path[-1], goal)) < least - 1e-3:
                best, least = path, miss
            if least < 1e-3:
                break
        return best

    def to(self, model: ModelId, goal: Point, prefix: Path, half: bool) -> Path | None:
        paths = (way.whole(way.routes.to(goal)) for way in self._nearest_first(model, goal, prefix, half))
        return next(filter(None, paths), None)

    def reaches(self, model: ModelId, goals: Floats, prefix: Path, half: bool) -> Flags:
        reached = np.zeros(len(goals), dtype=bool)
        for way in self._ways_of(model, prefix, half):
            reached[~reached] = way.routes.reaches(goals[~reached])
        return reached

    def region(self, model: ModelId, prefix: Path = (), half: bool = False) -> Shape:
        return shapely.union_all([way.routes.region() for way in self._ways_of(model, prefix, half)])

    def _nearest_first(self, model: ModelId, goal: Point, prefix: Path, half: bool) -> list[_Way]:
        """Of several edges, the nearest to the goal is the one to come on by."""
        ways = self._ways_of(model, prefix, half)
        return sorted(ways, key=lambda way: distance(way.edge.nearest(goal), goal) if way.edge else 0)

    def _ways_of(self, model: ModelId, prefix: Path, half: bool) -> list[_Way]:
        if (model, prefix, half) not in self._ways:
            carrier = self.leg.battle.models[model].aboard
            found = (
                self._out_of(carrier, model, half)
                if carrier and not prefix
                else self._onward(model, prefix, half)
            )
            self._ways[model, prefix, half] = found
        return self._ways[model, prefix, half]

    def _onward(self, model: ModelId, prefix: Path, half: bool) -> list[_Way]:
        leg, at = self.leg, self.leg.battle.models[model].at
        so_far = prefix or ((at,) if at else ())
        passage = leg.passage(model, so_far[0] if so_far else (0, 0))
        if leg.leaves is not None and not prefix:
            return [
                _Way(Doorways(self._space(passage, Going.OPEN), self._doorstep, self.left(model, Going.OPEN)))
            ]
        starts: tuple[Point | Line, ...] = so_far[-1:] or leg.battle.entries(leg.side)
        worst = passage.going(so_far) if so_far else Going.ROAD
        return [
            _Way(
                Routes(self._space(passage, going), start, self.left(model, going, half) - length(prefix)),
                prefix,
                edge=start if isinstance(start, Line) else None,
            )
            for going in self._goings(passage)
            if going >= worst
            for start in starts
        ]

    def _out_of(self, carrier: ModelId, model: ModelId, half: bool) -> list[_Way]:
        battle = self.leg.battle
        centre, reach = battle.at(carrier), disembark_reach(battle, carrier, model)
        # A wreck over the edge of a roof may leave room on top, in the street, or both.
        levels = (
            [centre]
            if battle.is_alive(carrier)
            else [centre, *(step(centre, 45 * i, reach) for i in range(8))]
        )
        ways = []
        for passage in dict.fromkeys(self.leg.passage(model, point) for point in levels):
            for going in self._goings(passage):
                space = self._space(passage, going)
                start = space.nearest(centre)
                if len(space.edges) and (free := reach - distance(centre, start)) >= 0:
                    ways.append(_Way(Routes(space, start, self.left(model, going, half) + free), free=free))
        return ways

    def _goings(self, passage: Passage) -> list[Going]:
        is_rough = passage.has_difficult_ground(self._window)
        return [going for going in passage.goings() if going is not Going.DIFFICULT or is_rough]

    def _space(self, passage: Passage, going: Going) -> Space:
        if (passage, going) not in self._spaces:
            self._spaces[passage, going] = passage.space(going, self._window)
        return self._spaces[passage, going]

    @cached_property
    def _doorstep(self) -> Shape:
        assert self.leg.leaves is not None
        return doorstep(self.leg.battle, self.leg.leaves)

    @cached_property
    def _window(self) -> Shape:
        """All that any of the squad could reach, so that the rest of the table can be left out."""
        leg = self.leg
        places = [self.home(model, (0, 0)) for model in leg.movers]
        places += [end for line in leg.battle.entries(leg.side) for end in line.path] * leg.enters
        homes = np.array(places)
        homes = homes if leg.leaves is None else shapely.get_coordinates(self._doorstep)
        margin = max(0, *(self.left(model, Going.ROAD) for model in leg.movers)) + 4
        (left, top), (right, bottom) = homes.min(axis=0) - margin, homes.max(axis=0) + margin
        return shapely.box(float(left), float(top), float(right), float(bottom))
