"""The fire that could come from enemies who are off the table: fast movers (6.2) and passengers (4.4).

Where they would fire from is not known, so it goes by range alone, and takes every view to be clear.
"""

import math

import shapely

from game.systems.eggzone.rules.proposals.return_fire import can_target, mean_damage
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.shooting.weapons import (
    is_ready_to_fire,
    mount_of,
    range_against,
    weapon_of,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import within


def damage_by_a_run(battle: Battle, fast_movers: SquadId, squad: SquadId) -> float:
    """Return the mean damage of some fast movers' attack run on a squad, which may be anywhere."""
    if battle.state.turn < battle.rules.first_run_turn:
        return 0.0
    return _damage(battle, _weapons_of_use(battle, fast_movers, squad), squad)


def damage_by_passengers(battle: Battle, passengers: SquadId, squad: SquadId, is_at_once: bool) -> float:
    """Return the mean damage that passengers could do to a squad by getting out this turn.

    They fire in the next turn, after another move (4.2), unless they do so at once, from a hovercraft (10.5).
    """
    target = battle.on_table(squad)[0]

    def is_in_range(weapon: WeaponRef) -> bool:
        gap = _gap_once_out(battle, weapon[0], squad)
        if not is_at_once:
            limit = weapon_of(battle, weapon).move_fire
            move = allowances(battle, weapon[0], GroundType.ROAD)[-1].inches
            gap -= move if limit is None else min(move, limit)
        return math.isfinite(gap) and within(gap, range_against(battle, weapon, target))

    return _damage(battle, list(filter(is_in_range, _weapons_of_use(battle, passengers, squad))), squad)


def _gap_once_out(battle: Battle, model: ModelId, squad: SquadId) -> float:
    """Return how near to a squad a model could be after a half move by it and by each of its transports."""
    state = battle.models[model]
    half_move = allowances(battle, model, GroundType.ROAD, half=True)[-1].inches
    if state.aboard or state.in_holding:
        carriers = [state.aboard] if state.aboard else gates.gates_for(battle, state.squad)
        gaps = (
            _gap_once_out(battle, carrier, squad) - transports.disembark_reach(battle, carrier, model)
            for carrier in carriers
        )
        return min(gaps, default=math.inf) - half_move
    if battle.is_on_table(model):
        origin = battle.origin(model)
    elif battle.may_enter_table(state.squad):
        origin = shapely.MultiLineString([line.path for line in battle.entry_edges(battle.side_of(model))])
    else:
        return math.inf
    return float(min(origin.distance(battle.origin(target)) for target in battle.on_table(squad))) - half_move


def _weapons_of_use(battle: Battle, shooters: SquadId, squad: SquadId) -> list[WeaponRef]:
    weapons = [
        (model, i) for model in battle.members(shooters) for i in range(len(battle.unit(model).weapons))
    ]
    return [
        weapon for weapon in weapons if can_target(battle, weapon, squad) and is_ready_to_fire(battle, weapon)
    ]


def _damage(battle: Battle, weapons: list[WeaponRef], squad: SquadId) -> float:
    """Return the mean damage of the best profile of each mount, up to all the DP that a squad has."""
    by_mount: dict[WeaponRef, float] = {}
    for weapon in weapons:
        mount = mount_of(battle, weapon)
        by_mount[mount] = max(by_mount.get(mount, 0), mean_damage(battle, weapon, battle.on_table(squad)[0]))
    return min(math.fsum(by_mount.values()), battle.squad_dp(squad))
