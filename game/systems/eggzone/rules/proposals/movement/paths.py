"""Proposals for one model's path round the terrain (2.2). `Leg.check` decides whether a path is legal."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.slow_work import Job, Slowly
from game.systems.eggzone.rules.queries.infantry.entering import exit_zone
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.queries.transports import disembark_reach
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Path, Point, distance, length, step, subpath
from game.table.rays import Flags, Floats
from game.table.region_routes import RegionRoutes
from game.table.routes import Routes, StartLine
from game.table.space import Space
from game.table.terrain import nearest_point

_SEARCH_MARGIN = 3  # inches, for the width of a large transport and of the base itself


@dataclass(frozen=True)
class _PathSearch:
    """A search for the paths from one start, over ground that is no worse than one `GroundType`."""

    routes: Routes | RegionRoutes
    prefix: Path = ()  # the path so far, which each path found carries on from
    free: float = 0.0  # the inches out of a transport that do not count as movement (4.4.3)
    edge: StartLine | None = None  # the table edge that the model enters by, if it does

    def full_path(self, path: Path | None) -> Path | None:
        """Return a path that was found, with the prefix added and the free inches taken off its start."""
        return path and subpath((*self.prefix, *path), self.free)


class LegPathfinder:
    """A pathfinder finds where each model of a leg can go, and by which path.

    It caches its searches, so keep one for as long as the leg is being planned. In its methods, `prefix` is a
    path that the model has already been given, and `half` limits the model to a half move (4.3).
    """

    def __init__(self, leg: Leg) -> None:
        self.leg = leg
        self._spaces: dict[tuple[Obstacles, GroundType], Space] = {}
        self._searches: dict[tuple[ModelId, Path, bool], list[_PathSearch]] = {}
        self._reaches: dict[tuple[ModelId, Path, bool], Job[Shape]] = {}

    def start_point(self, model: ModelId, toward: Point) -> Point:
        """Return where a model starts. On a table edge or round a garrison, it is the nearest to `toward`."""
        battle, state = self.leg.battle, self.leg.battle.models[model]
        if self.leg.garrison_left is not None:
            return nearest_point(self._exit_zone, toward)
        if state.aboard:
            return battle.at(state.aboard)
        return state.at or battle.nearest_entry(self.leg.side, toward)

    def move_left(self, model: ModelId, ground_type: GroundType, half: bool = False) -> float:
        """Return how many more inches a model may move this turn, on one type of ground."""
        battle = self.leg.battle
        limit = allowances(battle, model, ground_type, half or self.leg.disembarks)[-1]
        return limit.inches - battle.models[model].moved

    def path_toward(self, model: ModelId, goal: Point, prefix: Path = (), half: bool = False) -> Path | None:
        """Return the path that gets nearest to a goal, or None if the model has no path at all."""
        best, best_gap = None, math.inf
        for search in self._searches_nearest_first(model, goal, prefix, half):
            path = search.full_path(search.routes.toward(goal))
            if path and (gap := distance(path[-1], goal)) < best_gap - 1e-3:
                best, best_gap = path, gap
            if best_gap < 1e-3:
                break
        return best

    def path_to(self, model: ModelId, goal: Point, prefix: Path, half: bool) -> Path | None:
        """Return a path that ends at the goal, or None if the goal is out of reach."""
        paths = (
            search.full_path(search.routes.to(goal))
            for search in self._searches_nearest_first(model, goal, prefix, half)
        )
        return next(filter(None, paths), None)

    def can_reach(self, model: ModelId, goals: Floats, prefix: Path, half: bool) -> Flags:
        """Return, for each goal, whether the model can get there."""
        reached = np.zeros(len(goals), dtype=bool)
        for search in self._searches_for(model, prefix, half):
            reached[~reached] = search.routes.reaches(goals[~reached])
        return reached

    def reachable_region(self, model: ModelId, prefix: Path = (), half: bool = False) -> Shape:
        """Return the area that the model's centre can reach."""
        return self.reach(model, prefix, half).result

    def prepare(self) -> Slowly[None]:
        """Set up each model's searches ahead of need."""
        for model in self.leg.movers:
            if (model, (), False) not in self._searches:
                self._searches_for(model, (), False)
                yield

    def reach(self, model: ModelId, prefix: Path = (), half: bool = False) -> Job[Shape]:
        """Return the job of finding the `reachable_region`."""
        if (model, prefix, half) not in self._reaches:
            self._reaches[model, prefix, half] = Job(self._find_reach(model, prefix, half))
        return self._reaches[model, prefix, half]

    def _find_reach(self, model: ModelId, prefix: Path, half: bool) -> Slowly[Shape]:
        searches, parts = self.regions(model, prefix, half), []
        yield
        for part in searches:
            parts.append(part)
            yield
        return shapely.union_all(parts)

    def regions(self, model: ModelId, prefix: Path = (), half: bool = False) -> Iterator[Shape]:
        """Return the area that each search can reach. Each is worked out only when it is wanted."""
        return (search.routes.region() for search in self._searches_for(model, prefix, half))

    def _searches_nearest_first(
        self, model: ModelId, goal: Point, prefix: Path, half: bool
    ) -> list[_PathSearch]:
        """Return the model's searches. If it may enter by several edges, the nearest to the goal is first."""
        searches = self._searches_for(model, prefix, half)
        return sorted(
            searches, key=lambda search: distance(search.edge.nearest(goal), goal) if search.edge else 0
        )

    def _searches_for(self, model: ModelId, prefix: Path, half: bool) -> list[_PathSearch]:
        if (model, prefix, half) not in self._searches:
            carrier = self.leg.battle.models[model].aboard
            if carrier and not prefix:
                self._searches[model, prefix, half] = self._searches_from_transport(carrier, model, half)
            else:
                self._searches[model, prefix, half] = self._searches_onward(model, prefix, half)
        return self._searches[model, prefix, half]

    def _searches_onward(self, model: ModelId, prefix: Path, half: bool) -> list[_PathSearch]:
        """Return the searches from the prefix's end, or from the model's place, garrison or table edge."""
        leg, at = self.leg, self.leg.battle.models[model].at
        so_far = prefix or ((at,) if at else ())
        obstacles = leg.obstacles_for(model, so_far[0] if so_far else (0, 0))
        if leg.garrison_left is not None and not prefix:
            return [
                _PathSearch(
                    RegionRoutes(
                        self._space(obstacles, GroundType.OPEN),
                        self._exit_zone,
                        self.move_left(model, GroundType.OPEN),
                    )
                )
            ]
        starts: tuple[Point | StartLine, ...] = so_far[-1:] or leg.battle.entry_edges(leg.side)
        worst = obstacles.ground_type_of(so_far) if so_far else GroundType.ROAD
        return [
            _PathSearch(
                Routes(
                    self._space(obstacles, ground_type),
                    start,
                    self.move_left(model, ground_type, half) - length(prefix),
                ),
                prefix,
                edge=start if isinstance(start, StartLine) else None,
            )
            for ground_type in self._ground_types(obstacles)
            if ground_type >= worst
            for start in starts
        ]

    def _searches_from_transport(self, carrier: ModelId, model: ModelId, half: bool) -> list[_PathSearch]:
        battle = self.leg.battle
        centre, reach = battle.at(carrier), disembark_reach(battle, carrier, model)
        # A wreck over the edge of a roof may leave room on top, in the street, or both.
        sample_points = [centre]
        if not battle.is_alive(carrier):
            sample_points += [step(centre, 45 * i, reach) for i in range(8)]
        searches = []
        for obstacles in dict.fromkeys(self.leg.obstacles_for(model, point) for point in sample_points):
            for ground_type in self._ground_types(obstacles):
                space = self._space(obstacles, ground_type)
                start = space.nearest(centre)
                if len(space.edges) and (free := reach - distance(centre, start)) >= 0:
                    routes = Routes(space, start, self.move_left(model, ground_type, half) + free)
                    searches.append(_PathSearch(routes, free=free))
        return searches

    def _ground_types(self, obstacles: Obstacles) -> list[GroundType]:
        """Return the types of ground to search on. Difficult ground is left out if there is none nearby."""
        is_rough = obstacles.has_difficult_ground(self._search_area)
        return [
            ground_type
            for ground_type in obstacles.ground_types()
            if ground_type is not GroundType.DIFFICULT or is_rough
        ]

    def _space(self, obstacles: Obstacles, ground_type: GroundType) -> Space:
        if (obstacles, ground_type) not in self._spaces:
            self._spaces[obstacles, ground_type] = obstacles.space(ground_type, self._search_area)
        return self._spaces[obstacles, ground_type]

    @cached_property
    def _exit_zone(self) -> Shape:
        assert self.leg.garrison_left is not None
        return exit_zone(self.leg.battle, self.leg.garrison_left)

    @cached_property
    def _search_area(self) -> Shape:
        """Return a box round all that the squad could reach, so that searches can ignore the rest."""
        leg = self.leg
        places = [self.start_point(model, (0, 0)) for model in leg.movers]
        if leg.enters_table:
            places += [end for line in leg.battle.entry_edges(leg.side) for end in line.path]
        starts = np.array(places) if leg.garrison_left is None else shapely.get_coordinates(self._exit_zone)
        margin = max(0, *(self.move_left(model, GroundType.ROAD) for model in leg.movers))
        margin += leg.battle.rules.disembark_range + _SEARCH_MARGIN
        (left, top), (right, bottom) = starts.min(axis=0) - margin, starts.max(axis=0) + margin
        return shapely.box(float(left), float(top), float(right), float(bottom))
