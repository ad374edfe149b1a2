"""A whole squad's move from one goal: in formation, round obstacles, and coherent if it can be."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.systems.eggzone.rules.proposals import entry
from game.systems.eggzone.rules.proposals.goals import mission_sites
from game.systems.eggzone.rules.proposals.paths import Wayfinder
from game.systems.eggzone.rules.queries.movement.endings import Unload, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import ModelId, paths_by_model
from game.table.measure import Path, Point, bearing, between, distance, heading, length, step
from game.table.rays import norm

_ELBOW_ROOM = 0.08
_RANK = 3  # models abreast as a squad forms up
_RING = np.array([(math.cos(i * math.tau / 12), math.sin(i * math.tau / 12)) for i in range(12)])


def in_ranks(
    models: Sequence[ModelId], at: Point, ahead: float, gap: float, abreast: int = _RANK
) -> dict[ModelId, Point]:
    """The first at a point, and the rest to either side of it and behind."""
    places = {}
    for i, model in enumerate(dict.fromkeys(models)):
        rank, file = divmod(i, abreast)
        aside = (file + 1) // 2 * (-1) ** file
        places[model] = step(step(at, ahead + 90, aside * gap), ahead, -rank * gap)
    return places


class Formation:
    def __init__(self, leg: Leg) -> None:
        self.leg = leg
        self.ways = Wayfinder(leg)
        self._spacing = 2 * leg.unit.radius + _ELBOW_ROOM
        self._link = leg.unit.traits.link
        others = [model for model in leg.battle.on_table(leg.squad) if model not in leg.movers]
        self._bystanders = [leg.battle.at(model) for model in others]

    def standing(self) -> Routes:
        models = self.leg.battle.models
        return tuple(
            Route(model, (at,), models[model].facing) for model in self.leg.movers if (at := models[model].at)
        )

    def arrival(self) -> Routes:
        """For models that are not yet on the table: a legal formation, or as many as there is room for."""
        leg = self.leg
        for goal in entry.stops(leg):
            if leg.check(as_moves(routes := self.toward(leg.movers[0], goal), Unload())):
                return routes
        best: Routes = ()
        for goal in entry.goals(leg) if leg.enters else self._ways_out():
            routes = self.toward(leg.movers[0], goal)
            if len(routes) == len(leg.movers) and not leg.stragglers(routes):
                return routes
            best = max(best, routes, key=len)
        return best

    def _ways_out(self) -> list[Point]:
        """Of a transport or a garrison: toward the mission first."""
        leg, terrain = self.leg, self.leg.battle.terrain
        home = self.ways.home(leg.movers[0], (0, 0)) if leg.leaves is None else terrain.middle(leg.leaves)
        way_home = leg.battle.nearest_entry(leg.side, home)
        sites = [way_home] if leg.may_leave else mission_sites(leg.battle, leg.side)
        around = [step(home, 45 * eighth, far) for far in (2, 9, 0.8) for eighth in range(8)]
        return (
            sorted((site for site in sites if site != home), key=lambda site: distance(site, home))[:3]
            + around
        )

    def toward(self, lead: ModelId, goal: Point, after: Routes = (), half: bool = False) -> Routes:
        """Routes for everyone. Only where no goal on the way will do are any missing or out of coherency."""
        prefixes = paths_by_model(after)
        start = prefixes[lead][-1] if lead in prefixes else self.ways.home(lead, goal)
        attempts = []
        for _ in range(5):
            paths: dict[ModelId, Path] = {}
            attempts.append((paths, strays := self._arrange(paths, lead, goal, start, prefixes, half)))
            if next(strays, None) is None:
                break
            goal = between(start, paths[lead][-1] if lead in paths else goal, 0.6)
        else:  # only now are the failed attempts worth finishing
            counts = [len(list(strays)) for _, strays in attempts]
            paths = attempts[max(range(len(attempts)), key=lambda i: (len(attempts[i][0]), -counts[i]))][0]
        return tuple(self._route(model, paths[model]) for model in self.leg.movers if model in paths)

    def adjusted(self, draft: Routes, model: ModelId, goal: Point) -> Routes:
        others = [route.path[-1] for route in draft if route.piece != model]
        path = self._place(model, goal, (), others, linked_to=[])
        return tuple(self._route(model, path) if path and route.piece == model else route for route in draft)

    def _arrange(
        self,
        paths: dict[ModelId, Path],
        lead: ModelId,
        goal: Point,
        start: Point,
        prefixes: dict[ModelId, Path],
        half: bool,
    ) -> Iterator[ModelId]:
        """Fill in the paths, pausing at each model that finds no place in the formation."""
        offsets = self._offsets(lead, bearing(start, goal), prefixes)
        is_free = self.leg.squad in self.leg.battle.state.split
        for model in sorted(offsets, key=lambda model: math.hypot(*offsets[model])):
            anchor, prefix = paths[lead][-1] if lead in paths else goal, prefixes.get(model, ())
            wish, ends = (
                (anchor[0] + offsets[model][0], anchor[1] + offsets[model][1]),
                [path[-1] for path in paths.values()],
            )
            path = self._place(model, wish, prefix, ends, [] if is_free else ends, half)
            if path is None:
                yield model
                path = self._place(model, wish, prefix, ends, [], half) if ends else None
            if path:
                paths[model] = path

    def _offsets(self, lead: ModelId, ahead: float, prefixes: dict[ModelId, Path]) -> dict[ModelId, Point]:
        """Each model's place relative to the lead: as they stand, or in ranks if they are just arriving."""
        models = self.leg.battle.models
        places = {
            model: prefixes[model][-1] if model in prefixes else models[model].at for model in self.leg.movers
        }
        if (origin := places[lead]) and all(places.values()):
            return {model: (at[0] - origin[0], at[1] - origin[1]) for model, at in places.items() if at}
        gap = min(self._spacing + 0.4, max(self._link - 0.05, self._spacing))
        abreast = len(self.leg.movers) if self.leg.enters else _RANK
        return in_ranks([lead, *self.leg.movers], (0, 0), ahead, gap, abreast)

    def _place(
        self,
        model: ModelId,
        wish: Point,
        prefix: Path,
        taken: list[Point],
        linked_to: list[Point],
        half: bool = False,
    ) -> Path | None:
        """The legal path that ends nearest to a wish, clear of `taken` and in coherency with `linked_to`."""
        taken = taken + self._bystanders
        path = self.ways.toward(model, wish, prefix, half)
        if path and self._fits(model, path, taken, linked_to):
            return path
        centre = path[-1] if path else wish
        passage = self.leg.passage(model, path[0] if path else self.ways.home(model, wish))
        spots = [np.add(centre, _RING * radius) for radius in (0.3, 0.7, 1.2, 1.8, 2.6)]
        spots += [
            np.add(mate, _RING * radius)
            for mate in linked_to[-4:]
            for radius in (self._spacing + 0.01, self._link - 0.1)
        ]
        spots += [np.add(self.ways.home(model, wish), _RING * radius) for radius in (0.9, 1.7)]
        points = np.concatenate(spots)
        fitting = passage.uncrowded(points)
        if taken:
            fitting &= norm(points[:, None] - taken).min(axis=1) >= self._spacing
        if linked_to:
            fitting &= norm(points[:, None] - linked_to).min(axis=1) <= self._link
        points = points[fitting]
        points = points[self.ways.reaches(model, points, prefix, half)]
        nearest = ((x, y) for x, y in points[np.argsort(norm(points - wish))].tolist())
        for end in islice(
            filter(passage.check_end, nearest), 12
        ):  # a low wall can be reached, but not stood on
            if (path := self.ways.to(model, end, prefix, half)) and self._fits(model, path, taken, linked_to):
                return path
        at = self.leg.battle.models[model].at
        stay = prefix or ((at,) if at else None)
        return stay if stay and self._fits(model, stay, taken, linked_to) else None

    def _fits(self, model: ModelId, path: Path, taken: list[Point], linked_to: list[Point]) -> bool:
        end, passage = path[-1], self.leg.passage(model, path[0])
        if any(distance(end, other) < 2 * self.leg.unit.radius for other in taken):
            return False
        if linked_to and all(distance(end, other) > self._link for other in linked_to):
            return False
        if path == (self.leg.battle.models[model].at,):
            return True
        is_legal = passage.check_end(end, landing=False) and passage.check_path(path)
        return bool(is_legal) and length(path) <= self.ways.left(model, passage.going(path)) + 5e-7

    def _route(self, model: ModelId, path: Path) -> Route:
        now = self.leg.battle.models[model]
        battle = self.leg.battle
        behind = (
            battle.at(now.aboard)
            if now.aboard
            else None
            if now.inside is None
            else battle.terrain.middle(now.inside)
        )
        facing = bearing(behind, path[-1]) if behind else now.facing
        return Route(model, path, heading(path, facing))
