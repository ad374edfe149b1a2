"""What each side's weapons could do from, and to, every place on the table."""

from functools import cached_property, lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from game.engine.odds import mean
from game.records import replace
from game.systems.eggzone.bot.evaluation.enemies import EnemySquad, enemy_squads
from game.systems.eggzone.bot.evaluation.grid import TableGrid
from game.systems.eggzone.bot.evaluation.values import PointValues
from game.systems.eggzone.rules.army.attack import Attack, Target
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targets import unit_as_target
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, weapon_of
from game.systems.eggzone.rules.queries.sight import takes_cover_in_areas
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import distance
from game.table.rays import Flags, Floats

_NEXT_TURN_DISCOUNT = 0.6  # the worth of a shot next turn, where the same shot this turn is worth 1
_SHARE_OF_FIRE = 0.4  # of all the fire that could reach a squad, how much is really aimed at it
_UNSEEN_WEIGHT = 0.35  # the weight of a squad that is indoors, aboard or still to come on
_NEGLIGIBLE = 0.02  # a weapon that does less damage than this on average is ignored
_LEFT_BY_COVER = 0.74  # the share of the damage that remains for each point that cover adds to hit
_WHOLE_TABLE = 1000.0  # stands in for an unlimited range


class WeaponEstimate(NamedTuple):
    """What one weapon of one model can be expected to do to one kind of target."""

    weapon: Weapon
    damage: float  # on average
    reach: float  # its range against that target


class Firepower:
    """Rough estimates, for every cell at once, of the fire that one side's squads could give and take."""

    def __init__(self, values: PointValues, grid: TableGrid, side: int) -> None:
        self._battle, self._values, self._grid, self._side = values.battle, values, grid, side
        self._exposures: dict[tuple[SquadId, float, bool], Floats] = {}

    @cached_property
    def enemies(self) -> list[EnemySquad]:
        return enemy_squads(self._values, self._side)

    def weapon_estimates(
        self, shooter: Unit, target: Unit, flying: bool, cover: bool = False, turn: int = 2
    ) -> list[WeaponEstimate]:
        """Return an estimate for each weapon that one unit would fire at another, if it can do any harm."""
        return _weapon_estimates(
            shooter.weapons,
            unit_as_target(target, flying),
            target.dp,
            target.has_active_countermeasures,
            cover,
            turn,
            self._battle.rules,
        )

    def in_sight(self, enemy: EnemySquad, flying: bool) -> Flags:
        """Return the cells that an enemy sees, which are also those that it is seen from."""
        return self._grid.seen_by(enemy.viewer, flying) if enemy.viewer else self._grid.filled() == 0

    def danger(self, squad: SquadId, flying: bool) -> Floats:
        """Return for each cell the share of a squad that would be lost there before it next moves."""
        battle, damage = self._battle, self._grid.filled()
        unit = battle.squads[squad].unit
        for enemy in self.enemies:
            if not self._values.turns_left and enemy.squad in battle.state.activated:
                continue
            weight = len(enemy.models) * (1 if enemy.is_on_table and not enemy.is_hidden else _UNSEEN_WEIGHT)
            for estimate in self.weapon_estimates(enemy.unit, unit, flying):
                damage += self._exposure(enemy, estimate.reach, flying) * (estimate.damage * weight)
        if not flying and self._takes_cover(unit):
            damage[self._grid.in_cover] *= _LEFT_BY_COVER**battle.rules.cover_penalty
        return 1 - np.exp(damage * (-_SHARE_OF_FIRE / battle.squad_dp(squad)))

    def shots_now(
        self, squad: SquadId, moved: Floats | float
    ) -> tuple[Floats, list[tuple[EnemySquad, Floats]]]:
        """Return what a squad's volley this turn would be worth from each cell: at best, and at each enemy.

        `moved` is how far it would have moved to get there, which may rule out some weapons.
        """
        battle, grid, by_enemy = self._battle, self._grid, []
        unit, models = battle.squads[squad].unit, battle.members(squad)
        ready = [
            weapon
            for i, weapon in enumerate(unit.weapons)
            if battle.models[models[0]].away_from_wall or is_ready_to_fire(battle, (models[0], i))
        ]
        for enemy in self.enemies:
            if not (ready and enemy.is_on_table) or enemy.is_hidden:
                continue
            body = enemy.body
            is_in_area = bool(grid.in_cover[grid.cell(body.at)]) and not body.flying
            has_cover = body.at_wall or (is_in_area and self._takes_cover(enemy.unit))
            garrison = battle.position.garrison_around(body)
            is_among_friends = (garrison, self._side) in battle.position.occupied_garrisons  # 12.6
            estimates = self.weapon_estimates(
                unit, enemy.unit, body.flying, has_cover, min(battle.state.turn, 2)
            )
            total = None
            for estimate in estimates:
                if estimate.weapon in ready and (
                    estimate.weapon.traits.burns_garrisons or not is_among_friends
                ):
                    can_fire = grid.distances_to_point(body.at) <= estimate.reach - 0.3
                    if estimate.weapon.move_fire is not None:
                        can_fire = can_fire & (moved <= estimate.weapon.move_fire)
                    chance = self._chance_of_sight(enemy, estimate, unit) * can_fire
                    damage = chance * (estimate.damage * len(models))
                    total = damage if total is None else total + damage
            if total is not None:
                by_enemy.append((enemy, self._damage_worth(enemy, total)))
        return np.max([grid.filled(), *(worth_map for _, worth_map in by_enemy)], axis=0), by_enemy

    def shots_later(self, squad: SquadId) -> Floats:
        """Return what a squad's fire in later turns would be worth, if it ends this turn in each cell."""
        battle, grid, turns_left = self._battle, self._grid, self._values.turns_left
        unit, count, squares = battle.squads[squad].unit, len(battle.members(squad)), self._grid.filled()
        for enemy in self.enemies if turns_left else ():
            flies = enemy.unit.is_aircraft
            if not (estimates := self.weapon_estimates(unit, enemy.unit, flies, enemy.is_hidden)):
                continue
            best = max(estimates, key=lambda estimate: estimate.damage)
            damage = count * fsum(estimate.damage for estimate in estimates if estimate.reach >= best.reach)
            if enemy.is_hidden:
                likelihood = 0.25
            elif flies or not enemy.is_on_table:
                likelihood = 0.6
            else:
                likelihood = 1
            closing_speed = max(unit.move + 3 if flies else unit.move, 1.5)
            turns = np.maximum(grid.distances_to_point(enemy.body.at) - best.reach, 0) / closing_speed
            if not (best.weapon.traits.is_indirect or unit.is_aircraft):
                turns = turns + ~self.in_sight(enemy, False) * (3 / max(unit.move, 1.5))
            shots = np.maximum(
                np.exp(turns * np.log(_NEXT_TURN_DISCOUNT)) - _NEXT_TURN_DISCOUNT**turns_left, 0
            )
            squares += (shots * (likelihood * float(self._damage_worth(enemy, damage)))) ** 2
        # The root of the sum of squares counts the best target in full, and further targets for less.
        return np.sqrt(squares) * (_NEXT_TURN_DISCOUNT / (1 - _NEXT_TURN_DISCOUNT))

    def reaction_zones(self, squad: SquadId) -> list[tuple[Flags, float]]:
        """Return, for each enemy weapon that could react to a squad, the cells it covers and its damage."""
        battle, unit, found = self._battle, self._battle.squads[squad].unit, []
        if not (unit.is_aircraft or unit.is_infantry):
            return []
        weapons = reacting_weapons(battle, squad)
        setting = replace(
            matchup.setting_against(unit_as_target(unit, unit.is_aircraft), battle.rules), reaction=True
        )
        for enemy in self.enemies:
            mounted = [weapon_of(battle, weapon) for weapon in weapons if weapon[0] in enemy.models]
            for weapon in dict.fromkeys(mounted):
                estimate = _weapon_estimate(
                    weapon,
                    replace(setting, turn=min(battle.state.turn, 2)),
                    unit.dp,
                    unit.has_active_countermeasures,
                )
                spread = max(distance(battle.at(model), enemy.body.at) for model in enemy.models)
                in_range = self._grid.distances_to_point(enemy.body.at) <= estimate.reach + spread + 0.5
                zone = in_range & self.in_sight(enemy, unit.is_aircraft)
                found.append((zone, estimate.damage * mounted.count(weapon)))
        return found

    def _takes_cover(self, unit: Unit) -> bool:
        """Return whether a unit has cover when it stands in an area garrison (3.3)."""
        return not unit.is_large and takes_cover_in_areas(self._battle.rules, unit.type)

    def _damage_worth(self, enemy: EnemySquad, damage: Floats | float) -> Floats:
        """Return the points that some damage is worth. It counts for less as it nears the squad's DP."""
        return np.asarray(enemy.worth * np.tanh(damage / enemy.dp))

    def _chance_of_sight(self, enemy: EnemySquad, estimate: WeaponEstimate, shooter: Unit) -> Floats:
        """Return 1 for each cell that sees the enemy. From the rest, Indirect fire may find a spotter."""
        if_unseen = 0.4 if estimate.weapon.traits.is_indirect else 0.0
        return np.maximum(self.in_sight(enemy, shooter.is_aircraft), if_unseen)

    def _exposure(self, enemy: EnemySquad, reach: float, flying: bool) -> Floats:
        """Return an enemy's chance of a shot at each cell: at once, after a move, or round a corner."""
        if (key := (enemy.squad, reach, flying)) not in self._exposures:
            distances = self._grid.distances_to_point(enemy.body.at)
            seen = self._grid.visibility_from(enemy.viewer, flying) if enemy.viewer else 1
            unseen = min(0.1 + 0.04 * enemy.unit.move, 0.7)
            after_a_move = (distances <= reach + enemy.unit.move + 1) * np.maximum(seen * 0.75, unseen)
            self._exposures[key] = np.maximum(after_a_move, seen * (distances <= reach + 1))
        return self._exposures[key]


@lru_cache(maxsize=8192)
def _weapon_estimates(
    weapons: tuple[Weapon, ...],
    target: Target,
    dp: int,
    active: bool,
    cover: bool,
    turn: int,
    rules: HouseRules,
) -> list[WeaponEstimate]:
    is_dug_in = cover and "Infantry" in target.types
    setting = replace(
        matchup.setting_against(target, rules),
        turn=turn,
        soft_cover_rule="3.3" if cover else "",
        body_cover=is_dug_in,
    )
    estimates = (
        _weapon_estimate(weapon, setting, dp, active) for weapon in matchup.weapons_to_fire(weapons, setting)
    )
    return [estimate for estimate in estimates if estimate.damage > _NEGLIGIBLE]


@lru_cache(maxsize=8192)
def _weapon_estimate(weapon: Weapon, setting: Attack, dp: int, active: bool) -> WeaponEstimate:
    reach = weapon.range_countered if active else weapon.range_full
    return WeaponEstimate(
        weapon, mean(matchup.damage_odds(weapon, setting), dp), _WHOLE_TABLE if reach is None else reach
    )
