"""Which way a model should face at the end of a move. Pivots are free (2.2), and weapons have arcs (1.9)."""

import math
from functools import cached_property
from typing import NamedTuple

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.engine.slow_work import Job, Slowly
from game.records import replace
from game.systems.eggzone.rules.army.units import Arc, Weapon
from game.systems.eggzone.rules.proposals.shooting.worth import ModelValues, shot_worth
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.weapons import range_against
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.systems.eggzone.rules.state.ids import ModelId, garrison_target, model_of
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import Point, bearing, distance, within
from game.table.terrain import path_shape

_UNSEEN_SHARE = 0.5  # about what is left of an Indirect weapon's worth against a target that it cannot see


class _Prospect(NamedTuple):
    """What one weapon's fire at one enemy would be worth, within some range."""

    weapon: Weapon
    target: Body
    reach: float
    worth: float


class Facing:
    """The facings for the moves of one leg. Call `turned` on any routes."""

    def __init__(self, leg: Leg) -> None:
        self._leg, self._battle = leg, leg.battle
        self._weapons = {i: weapon for i, weapon in enumerate(leg.unit.weapons) if weapon.arc is not Arc.ALL}
        self._prospects = Job(self._find_prospects())

    @property
    def matters(self) -> bool:
        """Return whether any of the squad's weapons has an arc."""
        return bool(self._weapons)

    def turned(self, routes: Routes) -> Routes:
        """Return the routes, each ending facing its best target or else the enemy, if facing matters."""
        if not self.matters:
            return routes
        ends = {model_of(route): route.path[-1] for route in routes}
        return tuple(
            replace(route, facing=self._best_facing(route.path[-1], shots))
            for route, shots in zip(routes, self._shots_from(ends), strict=True)
        )

    def brings_to_bear(self, turns: Routes) -> bool:
        """Return whether some turns on the spot bring an enemy that is in range into a weapon's arc."""
        battle = self._battle
        return any(
            weapon.arc.covers(route.path[-1], route.facing, battle.at(enemy))
            and not weapon.arc.covers(route.path[-1], battle.models[model_of(route)].facing, battle.at(enemy))
            and within(
                battle.origin(enemy).distance(path_shape(route.path[-1:])), self._reach(route, i, enemy)
            )
            for enemy in battle.models_on_table(1 - self._leg.side)
            for i, weapon in self._weapons.items()
            for route in turns
        )

    def _reach(self, route: Route, weapon: int, enemy: ModelId) -> float:
        """Return a weapon's range against an enemy, or against the garrison that it is in."""
        inside = self._battle.models[enemy].inside
        target = enemy if inside is None else garrison_target(inside)
        return range_against(self._battle, (model_of(route), weapon), target)

    def prepare(self) -> Slowly[None]:
        """Weigh up the targets ahead of need, so that `turned` is quick from the first."""
        if self.matters:
            yield from self._prospects.rest()

    def _find_prospects(self) -> Slowly[list[_Prospect]]:
        """Return each pairing of a weapon that has an arc with an enemy that it could damage, best first."""
        battle, values, model = self._battle, ModelValues(self._battle), self._leg.movers[0]
        found = []
        for i, weapon in self._weapons.items():
            found += [
                _Prospect(weapon, body, range_against(battle, (model, i), body.id), worth)
                for body in battle.position.enemies_of(self._leg.side)
                if (worth := shot_worth(values, (model, i), body.id, body.flying))
            ]
            yield
        return sorted(found, key=lambda prospect: -prospect.worth)

    def _shots_from(self, ends: dict[ModelId, Point]) -> list[list[_Prospect]]:
        """Return, for each model at its end, the prospects that are in range and can be fired on."""
        battle, requests, in_range = self._battle, [], []
        is_articulated = any(weapon.traits.sees_through_squad for weapon in self._weapons.values())
        for model, at in ends.items():
            near = [
                each for each in self._prospects.result if within(distance(at, each.target.at), each.reach)
            ]
            targets = list({each.target.id: each.target for each in near}.values())
            requests.append(
                SightRequest(battle.body(model, at, self._leg.unit.is_aircraft), targets, is_articulated)
            )
            in_range.append(near)
        lines = sightlines(battle.position, *requests)
        seen = {(line.viewer.id, line.target.id) for line in lines if line.visible}
        return [
            [
                each if (model, each.target.id) in seen else each._replace(worth=_UNSEEN_SHARE * each.worth)
                for each in near
                if (model, each.target.id) in seen or each.weapon.traits.is_indirect
            ]
            for model, near in zip(ends, in_range, strict=True)
        ]

    def _best_facing(self, at: Point, shots: list[_Prospect]) -> float:
        """Return the bearing of the target that, when faced, gives the weapons their best shots."""
        if not shots:
            return bearing(at, self._nearest_enemy(at))

        def worth_facing(facing: float) -> tuple[float, float]:
            borne = [shot for shot in shots if shot.weapon.arc.covers(at, facing, shot.target.at)]
            best = (
                max((shot.worth for shot in borne if shot.weapon is weapon), default=0.0)
                for weapon in self._weapons.values()
            )
            return math.fsum(best), math.fsum(shot.worth for shot in borne)

        facings = (
            bearing(shot.target.at, at) if shot.weapon.arc is Arc.REAR else bearing(at, shot.target.at)
            for shot in shots
        )
        return max(dict.fromkeys(facings), key=worth_facing)

    def _nearest_enemy(self, at: Point) -> Point:
        """Return the nearest enemy on the ground, or else in the air, or else where the enemy will enter."""
        battle, enemy, table = self._battle, 1 - self._leg.side, self._battle.setup.table
        places = self._enemy_places or [edge.nearest(at) for edge in battle.entry_edges(enemy)]
        return min(places, key=lambda place: distance(at, place), default=(table.width / 2, table.height / 2))

    @cached_property
    def _enemy_places(self) -> list[Point]:
        """The places of the enemies on the ground, or else of those in the air."""
        battle = self._battle
        models = battle.models_on_table(1 - self._leg.side)
        grounded = [model for model in models if not battle.models[model].flying]
        return [battle.at(model) for model in grounded or models]
