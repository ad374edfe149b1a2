"""What each side's guns could do from, and to, every place on the table."""

from functools import cached_property, lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from game.engine.odds import mean
from game.records import replace
from game.systems.eggzone.bot.evaluation.enemies import Foe, foes_of
from game.systems.eggzone.bot.evaluation.grid import Chart
from game.systems.eggzone.bot.evaluation.values import Stakes
from game.systems.eggzone.rules.army.attack import Attack, Target
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.decisions.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.shooting.targets import unit_as_target
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready, weapon_of
from game.table.measure import distance
from game.table.rays import Flags, Floats

_PATIENCE = 0.6  # the worth of a shot next turn, beside the same shot now
_FOCUS = 0.4  # the share of the fire that could reach a squad which does come its way
_UNSEEN = 0.35  # the weight of a squad that is indoors, aboard or still to come on
_NEGLIGIBLE = 0.02  # DP
_WHOLE_TABLE = 1000.0


class Gun(NamedTuple):
    """One weapon of one model, against one kind of target."""

    weapon: Weapon
    damage: float  # on average
    reach: float


class Firepower:
    def __init__(self, stakes: Stakes, chart: Chart, side: int) -> None:
        self._battle, self._stakes, self._chart, self._side = stakes.battle, stakes, chart, side
        self._exposures: dict[tuple[str, float, bool], Floats] = {}

    @cached_property
    def foes(self) -> list[Foe]:
        return foes_of(self._stakes, self._side)

    def guns(
        self, shooter: Unit, target: Unit, flying: bool, cover: bool = False, turn: int = 2
    ) -> list[Gun]:
        return _guns(shooter.weapons, unit_as_target(target, flying), target.dp, target.active, cover, turn)

    def in_sight(self, foe: Foe, flying: bool) -> Flags:
        """The cells that it sees, and so is seen from."""
        return self._chart.seen_by(foe.eye, flying) if foe.eye else self._chart.filled() == 0

    def peril(self, squad: str, flying: bool) -> Floats:
        """The share of a squad that it would lose there before it next moves."""
        battle, damage = self._battle, self._chart.filled()
        unit = battle.squads[squad].unit
        for foe in self.foes:
            if not self._stakes.turns_left and foe.squad in battle.state.activated:
                continue
            weight = len(foe.models) * (1 if foe.is_there and not foe.is_hidden else _UNSEEN)
            for gun in self.guns(foe.unit, unit, flying):
                damage += self._exposure(foe, gun.reach, flying) * (gun.damage * weight)
        if not flying and not unit.is_large:
            damage[self._chart.in_cover] *= 0.55
        return 1 - np.exp(damage * (-_FOCUS / battle.strength(squad)))

    def shots_now(self, squad: str, moved: Floats | float) -> tuple[Floats, list[tuple[Foe, Floats]]]:
        """What its volley of this turn would be worth from each place, and then the same by foe."""
        battle, chart, found = self._battle, self._chart, []
        unit, models = battle.squads[squad].unit, battle.members(squad)
        ready = [
            weapon
            for i, weapon in enumerate(unit.weapons)
            if battle.models[models[0]].hidden or is_ready(battle, (models[0], i))
        ]
        for foe in (foe for foe in self.foes if foe.is_there and not foe.is_hidden and ready):
            has_cover = foe.body.at_wall or bool(
                chart.in_cover[chart.cell(foe.body.at)] and not foe.body.flying
            )
            damage = None
            for gun in self.guns(unit, foe.unit, foe.body.flying, has_cover, min(battle.state.turn, 2)):
                if gun.weapon in ready:
                    bears = chart.span(foe.body.at) <= gun.reach - 0.3
                    if gun.weapon.move_fire is not None:
                        bears = bears & (moved <= gun.weapon.move_fire)
                    own = self._chance_of_a_view(foe, gun, unit) * bears * (gun.damage * len(models))
                    damage = own if damage is None else damage + own
            if damage is not None:
                found.append((foe, self._prize(foe, damage)))
        return np.max([chart.filled(), *(worth for _, worth in found)], axis=0), found

    def shots_later(self, squad: str) -> Floats:
        """What its fire of the turns to come would be worth, if it ends this one at each place."""
        battle, chart, left = self._battle, self._chart, self._stakes.turns_left
        unit, count, squares = battle.squads[squad].unit, len(battle.members(squad)), self._chart.filled()
        for foe in self.foes if left else ():
            flies = foe.unit.is_aircraft
            if not (guns := self.guns(unit, foe.unit, flies, foe.is_hidden)):
                continue
            best = max(guns, key=lambda gun: gun.damage)
            damage = count * fsum(gun.damage for gun in guns if gun.reach >= best.reach)
            likelihood = 0.25 if foe.is_hidden else 1 if foe.is_there and not flies else 0.6
            turns = np.maximum(chart.span(foe.body.at) - best.reach, 0) / max(unit.move + 3 * flies, 1.5)
            if not (best.weapon.traits.is_indirect or unit.is_aircraft):
                turns = turns + ~self.in_sight(foe, False) * (3 / max(unit.move, 1.5))
            shots = np.maximum(np.exp(turns * np.log(_PATIENCE)) - _PATIENCE**left, 0)
            squares += (shots * (likelihood * float(self._prize(foe, damage)))) ** 2
        return np.sqrt(squares) * (_PATIENCE / (1 - _PATIENCE))

    def gauntlet(self, squad: str) -> list[tuple[Flags, float]]:
        """For each enemy weapon that could react to a squad: the cells that it covers, and its damage."""
        battle, unit, found = self._battle, self._battle.squads[squad].unit, []
        if not (unit.is_aircraft or unit.is_infantry):
            return []
        weapons = reacting_weapons(battle, squad)
        setting = replace(matchup.against(unit_as_target(unit, unit.is_aircraft)), reaction=True)
        for foe in self.foes:
            own = [weapon_of(battle, weapon) for weapon in weapons if weapon[0] in foe.models]
            for weapon in dict.fromkeys(own):
                gun = _gun(weapon, replace(setting, turn=min(battle.state.turn, 2)), unit.dp, unit.active)
                spread = max(distance(battle.at(model), foe.body.at) for model in foe.models)
                in_range = self._chart.span(foe.body.at) <= gun.reach + spread + 0.5
                found.append(
                    (in_range & self.in_sight(foe, unit.is_aircraft), gun.damage * own.count(weapon))
                )
        return found

    def _prize(self, foe: Foe, damage: Floats | float) -> Floats:
        """Damage tells less as it nears what the squad has."""
        return np.asarray(foe.bounty * np.tanh(damage / foe.dp))

    def _chance_of_a_view(self, foe: Foe, gun: Gun, shooter: Unit) -> Floats:
        return np.maximum(self.in_sight(foe, shooter.is_aircraft), 0.4 * gun.weapon.traits.is_indirect)

    def _exposure(self, foe: Foe, reach: float, flying: bool) -> Floats:
        """How likely a foe is to get a shot at each cell: at once, after a move, or round a corner."""
        if (key := (foe.squad, reach, flying)) not in self._exposures:
            span = self._chart.span(foe.body.at)
            seen = self._chart.watched_by(foe.eye, flying) if foe.eye else 1
            unseen = min(0.1 + 0.04 * foe.unit.move, 0.7)
            after_a_move = (span <= reach + foe.unit.move + 1) * np.maximum(seen * 0.75, unseen)
            self._exposures[key] = np.maximum(after_a_move, seen * (span <= reach + 1))
        return self._exposures[key]


@lru_cache(maxsize=8192)
def _guns(
    weapons: tuple[Weapon, ...], target: Target, dp: int, active: bool, cover: bool, turn: int
) -> list[Gun]:
    is_dug_in = cover and "Infantry" in target.types
    setting = replace(matchup.against(target), turn=turn, cover="3.3" * cover, body_cover=is_dug_in)
    guns = (_gun(weapon, setting, dp, active) for weapon in matchup.volley(weapons, setting))
    return [gun for gun in guns if gun.damage > _NEGLIGIBLE]


@lru_cache(maxsize=8192)
def _gun(weapon: Weapon, setting: Attack, dp: int, active: bool) -> Gun:
    reach = weapon.range_countered if active else weapon.range_full
    return Gun(weapon, mean(matchup.damage(weapon, setting), dp), _WHOLE_TABLE if reach is None else reach)
