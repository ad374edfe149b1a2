"""Where infantry in a garrison had best stand to shoot: at the walls (7.7), or in an area (8.5.3)."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from game.engine.answers import Moves, Route, Shots
from game.engine.decisions import Routes
from game.engine.placement import PLACE
from game.engine.slow_work import Job, Slowly, at_once
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.decisions import infantry
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.display.consequences.plan import Volley
from game.systems.eggzone.rules.proposals.shooting.volleys import volley_value
from game.systems.eggzone.rules.proposals.shooting.worth import ModelValues, shot_worth
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions.focal_points import loyalty_after
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import mount_of, range_against, weapon_of
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef, garrison_target, model_of
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import Point, bearing, distance, within
from game.table.terrain import nearest_point

_SIGHTLINES = 100  # shared among the targets, and tried from spots round the edge of the garrison
_MOST_TARGETS = 5  # sight is tested to only so many enemy models, the most rewarding
_COVER_SHARE = 0.5  # about what is left of a shot's worth if its target has cover
_SHARE_WORTH_EXPOSING = 0.05  # of the worth of the bases at a wall, which their volley must destroy
_WORTH_MOVING = 1.1  # how many times better a volley must get, for a squad in an area to change its places


class Stand(NamedTuple):
    """Places for some of a squad's bases, and the volley that they would have from there."""

    routes: Routes
    shots: Shots
    worth: float  # in points
    volley: Volley  # with just the aims at the target, if they were found for one


class _Prospect(NamedTuple):
    """What one weapon's fire at one enemy would be worth, within some range."""

    mount: WeaponRef
    reach: float
    worth: float


@lru_cache(maxsize=4)
def firing_places(battle: Battle, squad: SquadId) -> "FiringPlaces":
    """Return the search for a squad's places, which keeps what it has found for one moment of a battle."""
    return FiringPlaces(battle, squad)


class FiringPlaces:
    """The places from which a squad in a garrison can shoot. Make one with `firing_places`."""

    def __init__(self, battle: Battle, squad: SquadId) -> None:
        garrison = battle.garrison_of(squad)
        assert garrison is not None
        self._battle, self._squad, self._garrison = battle, squad, garrison
        self._is_building = garrisons.is_building(battle, garrison)
        make_decision = infantry.wall_placement if self._is_building else infantry.area_placement
        self._placement = make_decision(battle, squad, garrison)
        self._values, self._bases = ModelValues(battle), self._placement.pieces
        self.search = Job(self._find_best())
        self._volleys: dict[Routes, ShootingDecision] = {}
        self._searches_at: dict[SquadId, Job[Stand | None]] = {}

    @property
    def best(self) -> Stand | None:
        """The places with the best volley at any enemy, or None if none have a shot that is worth firing."""
        return self.search.result

    def _find_best(self) -> Slowly[Stand | None]:
        battle, side = self._battle, self._battle.squads[self._squad].side
        places = [self._places_to_see(battle.position.enemies_of(side))]
        yield
        hidden = (model for model in battle.models_on_table(1 - side) if battle.models[model].away_from_wall)
        places += [self._places_facing(model) for model in self._nearest_in_range(list(hidden))]
        stands = []
        for routes in filter(self._keeps_its_points, places):
            yield
            stands.append(self._stand(routes))
        yield
        return self._best_of(iter(stands))

    @property
    def is_worth_shooting_out(self) -> bool:
        """Whether there is a volley that repays leaving shelter. An area gives no more shelter for less."""
        if self.best is None or not self._is_building:
            return self.best is not None
        exposed = self._values.total_worth(map(model_of, self.best.routes))
        return self.best.worth >= _SHARE_WORTH_EXPOSING * exposed

    def against(self, target: ModelId) -> Stand | Verdict:
        """Return the places with the best volley at a model and its squad, or else why none has a shot."""
        return at_once(self._against(target))

    def search_at(self, enemy: SquadId) -> Job[Stand | None]:
        """Return the search for places with a volley at any model of an enemy squad."""
        if enemy not in self._searches_at:
            self._searches_at[enemy] = Job(self._find_at(enemy))
        return self._searches_at[enemy]

    def _find_at(self, enemy: SquadId) -> Slowly[Stand | None]:
        battle, region = self._battle, self._placement.region
        bodies, models = battle.position.bodies, battle.on_table(enemy)
        in_range = [model for model in models if model in bodies and self._prospects(bodies[model])]
        in_range.sort(key=lambda model: region.distance(shapely.Point(battle.at(model))))
        hidden = [model for model in models if battle.models[model].away_from_wall]
        for model in in_range or self._nearest_in_range(hidden):
            yield
            if isinstance(stand := (yield from self._against(model)), Stand):
                return stand
        return None

    def _against(self, target: ModelId) -> Slowly[Stand | Verdict]:
        bodies, nearest = self._battle.position.bodies, self._places_facing(target)
        if not nearest:
            return refused("7.7", f"{garrisons.title(self._battle, self._garrison)} has no free wall")
        yield
        places = [self._places_to_see([bodies[target]]), nearest] if target in bodies else [nearest]
        if best := (yield from self.search.rest()):
            places.append(best.routes)
        stands = []
        for routes in places:
            yield
            if routes and self._placement.check(Moves(routes, PLACE)):
                yield from self._volley_from(routes).prepare()
                stands.append(self._stand(routes, target))
        yield
        if stand := self._best_of(iter(stands), target):
            return stand
        aimed = self._volley_from(nearest).aim(Shots(()), target)
        return aimed if isinstance(aimed, Verdict) else refused("3.2", "There is no room to shoot at it from")

    def _best_of(self, stands: Iterator[Stand | None], target: ModelId | None = None) -> Stand | None:
        """Return the stand with the best volley. A squad in an area stays put unless it gains by moving."""
        best = max(filter(None, stands), key=lambda stand: stand.worth, default=None)
        if self._is_building:
            return best
        battle = self._battle
        here = tuple(Route(base, (battle.at(base),), battle.models[base].facing) for base in self._bases)
        staying = self._stand(here, target)
        return staying if staying and not (best and best.worth > _WORTH_MOVING * staying.worth) else best

    def _stand(self, routes: Routes, target: ModelId | None = None) -> Stand | None:
        """Return the volley from some places, if any. Only bases with a shot, at any `target`, man a wall."""
        if not routes or not self._placement.check(Moves(routes, PLACE)):
            return None
        decision = self._volley_from(routes)
        shots = decision.aim(decision.opening(), target) if target else decision.opening()
        if isinstance(shots, Verdict) or not shots.shots:
            return None
        aims = decision.aims_for(shots)
        wanted = [aim for aim in aims if target is None or self._is_at(aim, target)]
        if self._is_building:
            shooters = {aim.shooter for aim in wanted}
            routes = tuple(route for route in routes if route.piece in shooters)
            shots = decision.shots_of([aim for aim in aims if aim.shooter in shooters])
        worth = volley_value(decision.battle, wanted, self._values.target_worth)
        return Stand(routes, shots, worth, Volley(decision.battle, wanted, ())) if wanted else None

    def _is_at(self, aim: Aim, target: ModelId) -> bool:
        """Return whether an aim is at a model's squad, or at the garrison that it is in."""
        model = self._battle.models[target]
        is_at_its_garrison = model.inside is not None and aim.target == garrison_target(model.inside)
        return is_at_its_garrison or aim.target in self._battle.members(model.squad)

    def _volley_from(self, routes: Routes) -> ShootingDecision:
        if routes not in self._volleys:
            self._volleys[routes] = ShootingDecision.of_squad(self._placed(routes), self._squad)
        return self._volleys[routes]

    def _placed(self, routes: Routes) -> Battle:
        battle = self._battle
        for route in routes:
            battle = battle.with_model(
                model_of(route), at=route.path[-1], facing=route.facing % 360, away_from_wall=False
            )
        return battle

    def _keeps_its_points(self, routes: Routes) -> bool:
        """Return whether moving within an area leaves the squad's side no worse off for focal points."""
        before, side = self._battle, self._battle.squads[self._squad].side
        if self._is_building or not routes:
            return True
        after = self._placed(routes)
        for at, holder in zip(before.focal_points, before.state.loyalty, strict=True):
            was, becomes = (loyalty_after(battle, at, holder)[0] for battle in (before, after))
            if becomes not in (was, side):
                return False
        return True

    def _places_facing(self, target: ModelId) -> Routes:
        """Return the places that are nearest to a model."""
        goal = self._battle.at(target)
        routes = self._placement.steer(self._bases[0], goal)
        return tuple(Route(route.piece, route.path, bearing(route.path[-1], goal)) for route in routes)

    def _nearest_in_range(self, models: Sequence[ModelId]) -> list[ModelId]:
        """Return a list of just the nearest of some models in other garrisons, if any is in range."""
        battle, base = self._battle, self._bases[0]
        weapons = [(base, i) for i in range(len(battle.unit(base).weapons))]
        gaps = {
            model: battle.origin(base).distance(battle.origin(model))
            for model in models
            if battle.models[model].inside != self._garrison
        }
        in_range = [
            model
            for model, gap in gaps.items()
            if any(within(gap, range_against(battle, weapon, model)) for weapon in weapons)
        ]
        return sorted(in_range, key=gaps.__getitem__)[:1]

    def _places_to_see(self, enemies: Sequence[Body]) -> Routes:
        """Return places with the clearest shots at some enemies, or none if there is no shot at any."""
        prospects = {enemy: found for enemy in enemies if (found := self._prospects(enemy))}
        targets = sorted(prospects, key=lambda enemy: -_worth_at(prospects[enemy], 0))[:_MOST_TARGETS]
        requests = []
        for spot in self._spots(targets):
            viewer = self._battle.body(self._bases[0], spot)
            near = [enemy for enemy in targets if _worth_at(prospects[enemy], distance(spot, enemy.at))]
            if near:
                viewer = viewer._replace(inside=self._garrison, at_wall=self._is_building)
                requests.append(SightRequest(viewer, near))
        lines = [line for line in sightlines(self._battle.position, *requests) if line.visible]
        lines.sort(
            key=lambda line: (
                -_worth_at(prospects[line.target], line.distance) * (_COVER_SHARE if line.cover else 1),
                line.distance,
            )
        )
        routes: Routes = ()
        spacing = 2 * self._battle.unit(self._bases[0]).radius
        for base in self._bases if lines else ():
            free = (
                line
                for line in lines
                if all(distance(line.viewer.at, route.path[-1]) > spacing for route in routes)
            )
            if line := next(free, None):
                routes += (Route(base, (line.viewer.at,), bearing(line.viewer.at, line.target.at)),)
            else:
                routes = self._beside(routes, base)
        return routes

    def _beside(self, routes: Routes, base: ModelId) -> Routes:
        """Return some routes with one more base as near as it can get to the first, if there is room."""
        return self._placement.adjust(routes, base, routes[0].path[-1])

    def _prospects(self, enemy: Body) -> list[_Prospect]:
        """Return a prospect for each weapon of one base that could harm an enemy from some place."""
        battle, base, found = self._battle, self._bases[0], []
        gap = self._placement.region.distance(shapely.Point(enemy.at))
        for weapon in ((base, i) for i in range(len(battle.unit(base).armament))):
            reach = range_against(battle, weapon, enemy.id)
            is_usable = self._is_building or not weapon_of(battle, weapon).traits.is_improvised
            if is_usable and within(gap, reach):
                worth = shot_worth(self._values, weapon, enemy.id, enemy.flying)
                found += [_Prospect(mount_of(battle, weapon), reach, worth)] if worth else []
        return found

    def _spots(self, targets: Sequence[Body]) -> list[Point]:
        """Return the places to try: the nearest to each target, and some more round the edge."""
        region = self._placement.region
        if not targets:
            return []
        edges = shapely.get_parts(region.boundary if region.area else region)
        shares = np.linspace(0, 1, _SIGHTLINES // len(targets), endpoint=False)
        points = shapely.line_interpolate_point(shapely.multilinestrings(edges), shares, normalized=True)
        round_the_edge = [(x, y) for x, y in shapely.get_coordinates(points).tolist()]
        return [*(nearest_point(region, target.at) for target in targets), *round_the_edge]


def _worth_at(prospects: Sequence[_Prospect], gap: float) -> float:
    """Return what a base's fire at one enemy is worth at some distance, with one weapon from each mount."""
    by_mount: dict[WeaponRef, float] = {}
    for mount, reach, worth in prospects:
        if within(gap, reach):
            by_mount[mount] = max(by_mount.get(mount, 0.0), worth)
    return math.fsum(by_mount.values())
