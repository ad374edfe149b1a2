"""The overlay of where the enemy could move and then shoot (1.9) next turn, by range alone."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.marks import HeatMap, Preview, Report, Row, Tone
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.overlays.common import count_layers, grid_for, share_chart
from game.systems.eggzone.rules.proposals.paths import LegPathfinder
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.targeting import weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import range_against
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, weapon_fired
from game.systems.eggzone.rules.state.state import Model
from game.table.routes import StartLine
from game.table.terrain import Terrain


@dataclass(frozen=True)
class _MoveKey:
    """A cache key for where a model could move and still fire one weapon.

    Only the fields that the answer depends on are compared, so that it is reused as the battle goes on.
    """

    terrain: Terrain
    rules: HouseRules
    entries: tuple[StartLine, ...]
    stats: tuple[object, ...]  # the model's type, size, move and place, and the move-and-fire limit
    battle: Battle = field(compare=False)
    model: ModelId = field(compare=False)
    weapon: int = field(compare=False)


def threat_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of how many enemy models could have a model in range at each spot."""
    unit, grid = battle.unit(model), grid_for(battle.setup.table)
    is_flying = unit.is_aircraft and (battle.models[model].flying or not battle.is_on_table(model))
    areas = threatened_areas(battle, model, is_flying)
    counts = count_layers(grid, map(grid.inside, areas.values()))
    fast_movers = [
        enemy
        for enemy in battle.living_models(1 - battle.side_of(model))
        if battle.unit(enemy).traits.is_fast
    ]
    rows = [Row("Ranges", "countered" if unit.has_active_countermeasures else "full", "3.2")]
    if (at := battle.models[model].at) is not None:
        count_here = HeatMap(counts, grid.cell, Tone.BAD, "").reading(at) or 0
        rows.append(Row("Could reach it where it is", str(count_here), strong=True))
    if fast_movers:
        rows.append(Row("Fast movers, which can strike anywhere", str(len(fast_movers)), "6.2"))
    summary = (
        f"Enemy models that could move, and have a weapon that can harm {battle.name(model)}"
        f"{' in the air' if is_flying else ''} in range. Sight is not counted, nor are passengers, who "
        "cannot shoot as they get out. The bars are shares of the table."
    )
    return Preview(
        (HeatMap(counts, grid.cell, Tone.BAD, "could be in range"),),
        Report("Threat next turn", summary, tuple(rows), share_chart(counts)),
    )


def threatened_areas(battle: Battle, target: ModelId, is_flying: bool = False) -> dict[ModelId, Shape]:
    """Return, for each enemy model that could damage a target, the area in its range after one move."""
    battle, found = battle.replace(card_effects=()), {}  # cards last only for this turn (11.1)
    for model in battle.living_models(1 - battle.side_of(target)):
        state, unit = battle.models[model], battle.unit(model)
        if state.aboard or state.in_holding or unit.traits.is_fast:
            continue
        # For each move-and-fire limit: the longest range, and the index of the weapon that has it.
        ranges: dict[float | None, tuple[float, int]] = {}
        for i, weapon in enumerate(unit.armament):
            if _can_harm(battle, Shot(model, i, target), is_flying):
                reach = range_against(battle, (model, i), target), i
                ranges[weapon.move_fire] = max(reach, ranges.get(weapon.move_fire, reach))
        entries = battle.entry_edges(battle.side_of(model))
        stats = unit.type, unit.radius, unit.move, state.at, state.inside
        areas = tuple(
            _area_in_range(
                _MoveKey(battle.terrain, battle.rules, entries, (*stats, limit), battle, model, i), reach
            )
            for limit, (reach, i) in ranges.items()
        )
        if areas:
            found[model] = _union(areas)
    return found


def _can_harm(battle: Battle, shot: Shot, is_flying: bool) -> bool:
    shooter, index = weapon_fired(shot)
    state, weapon = battle.models[shooter], battle.unit(shooter).armament[index]
    traits = weapon.traits
    if (is_flying and not traits.hits_aircraft) or (traits.is_improvised and state.inside is None):
        return False
    if (
        traits.uses_per_game is not None
        and state.limited_weapons_fired.count(shot.weapon) >= traits.uses_per_game
    ):
        return False
    return len(odds(weapon_attack(battle, shot, None, is_flying))) > 1


@lru_cache(maxsize=512)
def _area_in_range(key: _MoveKey, reach: float) -> Shape:
    outline = key.terrain.outline
    return outline if math.isinf(reach) else _firing_positions(key).buffer(reach, 32).simplify(0.01) & outline


@lru_cache(maxsize=512)
def _firing_positions(key: _MoveKey) -> Shape:
    """Return where the weapon could fire from, if no other model were in the way."""
    battle, model = key.battle, key.model
    state = battle.models[model]
    if state.inside is not None:  # 7.4.2: a squad that leaves its garrison does not shoot
        return battle.origin(model)
    alone = Model(state.squad, state.dp, state.at, flying=state.flying, fired=(key.weapon,))
    leg = Leg(battle.replace(models={model: alone}, objectives=()), state.squad, [model])
    # A low wall is in reach, but is no place to stop and fire from.
    region = leg.obstacles_for(model, state.at or (0, 0)).room(LegPathfinder(leg).reachable_region(model))
    return region.simplify(0.01) | battle.origin(model) if state.at else region.simplify(0.01)


@lru_cache(maxsize=512)
def _union(areas: tuple[Shape, ...]) -> Shape:
    return shapely.union_all(areas)
