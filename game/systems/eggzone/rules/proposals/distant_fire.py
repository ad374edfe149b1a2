"""The fire that could come from enemies who are off the table: fast movers (6.2) and passengers (4.4).

Where they would fire from is not known, so it goes by range alone, and takes every view to be clear.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.verdict import ALLOWED
from game.systems.eggzone.rules.proposals.return_fire import can_target, mean_damage
from game.systems.eggzone.rules.proposals.shooting.volleys import split_fire
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import (
    is_ready_to_fire,
    mount_of,
    range_against,
    weapon_of,
)
from game.systems.eggzone.rules.queries.turn import at_start_of_turn, has_yet_to_act
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import within


class Approach(Enum):
    """How an enemy that is off the table would come to fire."""

    ATTACK_RUN = auto()  # at any part of the table (6.2)
    FROM_HOVERCRAFT = auto()  # it gets out and fires at once (10.5)
    UNLOADED = auto()  # it gets out this turn, and moves and fires in the next (4.2)


def next_approach(battle: Battle, enemy: SquadId) -> tuple[Approach, int] | None:
    """Return how an enemy that is off the table could next fire, and in which turn, or None if it cannot."""
    if battle.on_table(enemy):
        return None
    now, is_to_act = battle.state.turn, has_yet_to_act(battle, enemy)
    turn = now if is_to_act else now + 1
    is_carried = transports.carriers_of(battle, enemy) or gates.is_in_holding(battle, enemy)
    if battle.squads[enemy].unit.traits.is_fast:
        approach, turn = Approach.ATTACK_RUN, max(turn, battle.rules.first_run_turn)
    elif transports.may_shoot_after_disembarking(battle, enemy):
        approach = Approach.FROM_HOVERCRAFT
    elif is_carried and is_to_act and transports.may_be_unloaded(battle, enemy):
        approach, turn = Approach.UNLOADED, now + 1
    else:
        return None
    return (approach, turn) if turn <= min(now + 1, battle.last_turn) else None


def in_turn(battle: Battle, turn: int) -> Battle:
    """Return the battle as it is if that is this turn, and otherwise at the start of that turn."""
    return battle if turn == battle.state.turn else at_start_of_turn(battle, turn)


class DistantFire:
    """The weapons that one such enemy could bring to bear on a squad, wherever that squad might be.

    Its battle is in the turn in which the enemy fires, and has the squad somewhere on the table.
    """

    def __init__(self, battle: Battle, enemy: SquadId, squad: SquadId, approach: Approach) -> None:
        self._battle, self._squad = battle, squad
        self._reaches = {
            weapon: self._reaches_of(weapon, approach) for weapon in _weapons_of_use(battle, enemy, squad)
        }

    def volley(self) -> list[Aim]:
        """Return the best volley at the squad where it is. Its aims have no sightlines."""
        battle, targets = self._battle, self._battle.on_table(self._squad)
        choices = [
            _clear_aim(battle, weapon, target)
            for weapon in self._in_range_of(shapely.union_all(list(map(battle.origin, targets))))
            for target in targets
            if weapon_of(battle, weapon).traits.reaches_inside or not battle.models[target].away_from_wall
        ]
        return split_fire(battle, choices)

    def damage_at(self, places: Shape) -> float:
        """Return about what damage the squad would take at some places, up to all its DP. It is quick."""
        battle, by_mount = self._battle, dict[WeaponRef, float]()
        for weapon in self._in_range_of(places):
            mount, damage = mount_of(battle, weapon), mean_damage(battle, weapon, self._target)
            by_mount[mount] = max(by_mount.get(mount, 0), damage)
        return min(math.fsum(by_mount.values()), battle.squad_dp(self._squad))

    @property
    def _target(self) -> ModelId:
        return self._battle.on_table(self._squad)[0]

    def _in_range_of(self, places: Shape) -> list[WeaponRef]:
        return [
            weapon
            for weapon, reaches in self._reaches.items()
            if any(math.isinf(reach) or within(origin.distance(places), reach) for origin, reach in reaches)
        ]

    def _reaches_of(self, weapon: WeaponRef, approach: Approach) -> list[tuple[Shape, float]]:
        """Return each place that a weapon could set out from, and how far from there it could hit."""
        battle, model = self._battle, weapon[0]
        if approach is Approach.ATTACK_RUN:
            return [(battle.terrain.outline, math.inf)]
        reach = range_against(battle, weapon, self._target)
        if approach is Approach.UNLOADED:
            limit = weapon_of(battle, weapon).move_fire
            move = allowances(battle, model, GroundType.ROAD)[-1].inches
            reach += move if limit is None else min(move, limit)
        return [(origin, way + reach) for origin, way in _ways_out(battle, model)]


def _ways_out(battle: Battle, model: ModelId) -> Iterator[tuple[Shape, float]]:
    """Yield where a model could set out from, and how far a half move by it and each transport takes it."""
    state = battle.models[model]
    half_move = allowances(battle, model, GroundType.ROAD, half=True)[-1].inches
    if state.aboard or state.in_holding:
        for carrier in [state.aboard] if state.aboard else gates.gates_for(battle, state.squad):
            for origin, way in _ways_out(battle, carrier):
                yield origin, way + transports.disembark_reach(battle, carrier, model) + half_move
    elif battle.is_on_table(model):
        yield battle.origin(model), half_move
    elif battle.may_enter_table(state.squad):
        edges = battle.entry_edges(battle.side_of(model))
        yield shapely.MultiLineString([line.path for line in edges]), half_move


def _weapons_of_use(battle: Battle, shooters: SquadId, squad: SquadId) -> list[WeaponRef]:
    weapons = [
        (model, i) for model in battle.members(shooters) for i in range(len(battle.unit(model).weapons))
    ]
    return [
        weapon for weapon in weapons if can_target(battle, weapon, squad) and is_ready_to_fire(battle, weapon)
    ]


def _clear_aim(battle: Battle, weapon: WeaponRef, target: ModelId) -> Aim:
    shot, is_flying = Shot(*weapon, target), battle.models[target].flying
    accuracy = weapon_of(battle, weapon).accuracy_against(is_flying)
    return Aim(shot, ALLOWED, attack=weapon_attack(battle, shot, accuracy, is_flying))
