"""Proposals for a whole squad's move: in formation, round obstacles, and in coherency if possible (1.8)."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.systems.eggzone.rules.proposals.goals import mission_points
from game.systems.eggzone.rules.proposals.movement import entry
from game.systems.eggzone.rules.proposals.movement.paths import LegPathfinder
from game.systems.eggzone.rules.queries.movement.coherency import coherency_of, is_last_exempt_activation
from game.systems.eggzone.rules.queries.movement.endings import Enter, Unload, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import ModelId, paths_by_model
from game.systems.eggzone.rules.state.position import AREAS, garrison_at
from game.table.measure import Path, Point, bearing, distance, heading, length, point_between, step
from game.table.rays import norm

_CLEARANCE = 0.08  # inches to spare between two bases
_MODELS_PER_RANK = 3
_NOWHERE: Shape = shapely.Polygon()
# Twelve directions, evenly spaced, as unit vectors.
_DIRECTIONS = np.array([(math.cos(i * math.tau / 12), math.sin(i * math.tau / 12)) for i in range(12)])


def places_in_ranks(
    models: Sequence[ModelId], at: Point, ahead: float, gap: float, abreast: int = _MODELS_PER_RANK
) -> dict[ModelId, Point]:
    """Return a place for each model, in ranks that face the bearing `ahead`.

    The first model stands at `at`, and the rest to either side of it and behind.
    """
    places = {}
    for i, model in enumerate(dict.fromkeys(models)):
        rank, file = divmod(i, abreast)
        aside = (file + 1) // 2 * (-1) ** file  # 0, -1, 1, -2, 2, ...
        places[model] = step(step(at, ahead + 90, aside * gap), ahead, -rank * gap)
    return places


class Formation:
    """A formation proposes routes for all the models that move in one leg.

    Call `routes_toward` with a lead model and a goal, and the other models keep their places round the lead.
    """

    def __init__(self, leg: Leg) -> None:
        self.leg = leg
        self.pathfinder = LegPathfinder(leg)
        self._spacing = 2 * leg.unit.radius + _CLEARANCE
        self._coherency = coherency_of(leg.battle, leg.squad)
        others = [model for model in leg.battle.on_table(leg.squad) if model not in leg.movers]
        self._unmoving_places = [leg.battle.at(model) for model in others]

    def standing_routes(self) -> Routes:
        """Return routes that leave each model on the table where it is."""
        models = self.leg.battle.models
        return tuple(
            Route(model, (at,), models[model].facing) for model in self.leg.movers if (at := models[model].at)
        )

    def arrival_routes(self) -> Routes:
        """Return routes for models that enter the table, or come out of a transport or a garrison.

        They make a legal formation if one is found. Otherwise they place as many models as there is room for.
        """
        leg = self.leg
        for goal in entry.unloading_goals(leg):
            routes = self.routes_toward(leg.movers[0], goal)
            if leg.check(as_moves(routes, Unload())):
                return routes
        best: Routes = ()
        for goal in entry.arrival_goals(leg) if leg.enters_table else self._disembark_goals():
            routes = self.routes_toward(leg.movers[0], goal)
            if len(routes) == len(leg.movers) and not leg.stragglers(routes):
                return routes
            best = max(best, routes, key=len)
        return best

    def _disembark_goals(self) -> list[Point]:
        """Return goals for a squad that leaves a transport or a garrison, the mission's sites first."""
        leg, terrain = self.leg, self.leg.battle.terrain
        if leg.garrison_left is None:
            start = self.pathfinder.start_point(leg.movers[0], (0, 0))
        else:
            start = terrain.middle(leg.garrison_left)
        own_edge = leg.battle.nearest_entry(leg.side, start)
        sites = [own_edge] if leg.may_leave_table else mission_points(leg.battle, leg.side)
        around = [step(start, 45 * eighth, radius) for radius in (2, 9, 0.8) for eighth in range(8)]
        nearest = sorted((site for site in sites if site != start), key=lambda site: distance(site, start))
        # A squad that comes out on a focal point stays on it, though its transport or a wreck is in the way.
        reach, homeward = leg.battle.rules.claim_range, bearing(start, own_edge)
        on_the_point = [
            step(point, homeward + turn, reach / 2)
            for point in leg.battle.focal_points
            if distance(point, start) <= reach and not leg.may_leave_table
            for turn in (0, 90, -90, 180)
        ]
        return on_the_point + nearest[:3] + around

    def routes_toward(self, lead: ModelId, goal: Point, after: Routes = (), half: bool = False) -> Routes:
        """Return routes that take the lead as near to a goal as it can go, with the squad in formation.

        The routes carry on from those in `after`, and `half` limits them to a half move (4.3). If the squad
        does not fit at the goal, nearer goals are tried. Only if none will do are models missing or out of
        coherency. Infantry keep out of an area that they cannot enter (8.5.3).
        """
        routes = self._routes_toward(lead, goal, after, half, _NOWHERE)
        if not self._strays_into_area(routes):
            return routes
        terrain = self.leg.battle.terrain
        areas = shapely.union_all(terrain.shapes[list(terrain.of_kind(*AREAS))]).buffer(_CLEARANCE / 2)
        outside = self._routes_toward(lead, goal, after, half, areas)
        return outside if len(outside) == len(routes) else routes

    def _strays_into_area(self, routes: Routes) -> bool:
        """Return whether some routes end in an area where the squad may neither stop nor enter (8.5.3)."""
        leg = self.leg
        if not leg.unit.is_infantry:
            return False
        reached = {garrison_at(leg.battle.terrain, route.path[-1]) for route in routes} - {None}
        if not reached or not isinstance(trips := leg.measure(routes), list):
            return False
        entries = (as_moves(routes, Enter(area)) for area in reached if area is not None)
        return not leg.check_areas_reached(trips) and not any(map(leg.check, entries))

    def _routes_toward(self, lead: ModelId, goal: Point, after: Routes, half: bool, barred: Shape) -> Routes:
        """Return routes as `routes_toward` does, with no model ending on the `barred` ground."""
        prefixes = paths_by_model(after)
        start = prefixes[lead][-1] if lead in prefixes else self.pathfinder.start_point(lead, goal)
        attempts = []
        for _ in range(5):
            paths: dict[ModelId, Path] = {}
            strays = self._arrange(paths, lead, goal, start, prefixes, half, barred)
            attempts.append((paths, strays))
            if next(strays, None) is None:
                break
            goal = point_between(start, paths[lead][-1] if lead in paths else goal, 0.6)
        else:  # Each attempt stopped at its first stray model. Finish them all, to pick the best.
            stray_counts = [len(list(strays)) for _, strays in attempts]
            best = max(range(len(attempts)), key=lambda i: (len(attempts[i][0]), -stray_counts[i]))
            paths = attempts[best][0]
        return tuple(self.route_along(model, paths[model]) for model in self.leg.movers if model in paths)

    def with_model_moved(self, draft: Routes, model: ModelId, goal: Point) -> Routes:
        """Return the draft with one model sent toward a goal, even if that breaks coherency."""
        others = [route.path[-1] for route in draft if route.piece != model]
        path = self._find_path(model, goal, (), others, linked_to=[])
        return tuple(
            self.route_along(model, path) if path and route.piece == model else route for route in draft
        )

    def _arrange(
        self,
        paths: dict[ModelId, Path],
        lead: ModelId,
        goal: Point,
        start: Point,
        prefixes: dict[ModelId, Path],
        half: bool,
        barred: Shape,
    ) -> Iterator[ModelId]:
        """Fill in `paths`, and yield each model that finds no place in the formation.

        This is a generator so that the caller can give up at the first such model.
        """
        offsets = self._offsets(lead, bearing(start, goal), prefixes)
        battle, squad = self.leg.battle, self.leg.squad
        is_split = squad in battle.state.split and not is_last_exempt_activation(battle, squad)
        for model in sorted(offsets, key=lambda model: math.hypot(*offsets[model])):
            anchor, prefix = paths[lead][-1] if lead in paths else goal, prefixes.get(model, ())
            wanted = anchor[0] + offsets[model][0], anchor[1] + offsets[model][1]
            ends = [path[-1] for path in paths.values()]
            path = self._find_path(model, wanted, prefix, ends, [] if is_split else ends, half, barred)
            if path is None:
                yield model
                path = self._find_path(model, wanted, prefix, ends, [], half, barred) if ends else None
            if path:
                paths[model] = path

    def _offsets(self, lead: ModelId, ahead: float, prefixes: dict[ModelId, Path]) -> dict[ModelId, Point]:
        """Return each model's place relative to the lead: as they stand, or in ranks if they are arriving."""
        models = self.leg.battle.models
        places = {
            model: prefixes[model][-1] if model in prefixes else models[model].at for model in self.leg.movers
        }
        if (origin := places[lead]) and all(places.values()):
            return {model: (at[0] - origin[0], at[1] - origin[1]) for model, at in places.items() if at}
        gap = min(self._spacing + 0.4, max(self._coherency - 0.05, self._spacing))
        abreast = len(self.leg.movers) if self.leg.enters_table else _MODELS_PER_RANK
        return places_in_ranks([lead, *self.leg.movers], (0, 0), ahead, gap, abreast)

    def _find_path(
        self,
        model: ModelId,
        wanted: Point,
        prefix: Path,
        taken: list[Point],
        linked_to: list[Point],
        half: bool = False,
        barred: Shape = _NOWHERE,
    ) -> Path | None:
        """Return the legal path that ends nearest to `wanted`, or None if none is found.

        It ends clear of the models at `taken` and of the `barred` ground, and in coherency with one of
        `linked_to` if there are any.
        """
        taken = taken + self._unmoving_places
        path = self.pathfinder.path_toward(model, wanted, prefix, half)
        if (
            path
            and self._fits(model, path, taken, linked_to)
            and not shapely.intersects_xy(barred, *path[-1])
        ):
            return path
        centre = path[-1] if path else wanted
        obstacles = self.leg.obstacles_for(
            model, path[0] if path else self.pathfinder.start_point(model, wanted)
        )
        spots = [np.add(centre, _DIRECTIONS * radius) for radius in (0.3, 0.7, 1.2, 1.8, 2.6)]
        spots += [
            np.add(mate, _DIRECTIONS * radius)
            for mate in linked_to[-4:]
            for radius in (self._spacing + 0.01, self._coherency - 0.1)
        ]
        spots += [
            np.add(self.pathfinder.start_point(model, wanted), _DIRECTIONS * radius) for radius in (0.9, 1.7)
        ]
        points = np.concatenate(spots)
        fitting = obstacles.are_clear_of_bases(points) & ~shapely.intersects_xy(barred, points)
        if taken:
            fitting &= norm(points[:, None] - taken).min(axis=1) >= self._spacing
        if linked_to:
            fitting &= norm(points[:, None] - linked_to).min(axis=1) <= self._coherency
        points = points[fitting]
        points = points[self.pathfinder.can_reach(model, points, prefix, half)]
        nearest = ((x, y) for x, y in points[np.argsort(norm(points - wanted))].tolist())
        # The end needs its own check, since a low wall can be reached but not stood on.
        for end in islice(filter(obstacles.check_end, nearest), 12):
            path = self.pathfinder.path_to(model, end, prefix, half)
            if path and self._fits(model, path, taken, linked_to):
                return path
        at = self.leg.battle.models[model].at
        stay = prefix or ((at,) if at else None)
        return stay if stay and self._fits(model, stay, taken, linked_to) else None

    def _fits(self, model: ModelId, path: Path, taken: list[Point], linked_to: list[Point]) -> bool:
        end, obstacles = path[-1], self.leg.obstacles_for(model, path[0])
        if any(distance(end, other) < 2 * self.leg.unit.radius for other in taken):
            return False
        if linked_to and all(distance(end, other) > self._coherency for other in linked_to):
            return False
        if path == (self.leg.battle.models[model].at,):
            return True
        is_legal = obstacles.check_end(end, landing=False) and obstacles.check_path(path)
        return (
            bool(is_legal)
            and length(path) <= self.pathfinder.move_left(model, obstacles.ground_type_of(path)) + 5e-7
        )

    def route_along(self, model: ModelId, path: Path) -> Route:
        """Return the route along a path. A model that disembarks and goes no further faces outward."""
        battle = self.leg.battle
        state = battle.models[model]
        if state.aboard:
            facing = bearing(battle.at(state.aboard), path[-1])
        elif state.inside is not None:
            facing = bearing(battle.terrain.middle(state.inside), path[-1])
        else:
            facing = state.facing
        return Route(model, path, heading(path, facing))
