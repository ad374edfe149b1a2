"""The overlay of where the enemy could move and then shoot (1.9) next turn, by range alone."""

import math
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.marks import HeatMap, Preview, Report, Row, Tone
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.overlays.common import BARS_MEANING, count_layers, grid_for, share_chart
from game.systems.eggzone.rules.proposals.firing_positions import FiringMove, firing_positions
from game.systems.eggzone.rules.queries.shooting.targeting import weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import range_against
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, weapon_fired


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
    is_countered = unit.has_active_countermeasures
    rows = [
        Row(
            "Its countermeasures cut their range" if is_countered else "They have their full range",
            rule="3.2",
        )
    ]
    if (at := battle.models[model].at) is not None:
        count_here = HeatMap(counts, grid.cell, Tone.BAD, "").reading(at) or 0
        rows.append(Row("Could reach it where it stands", str(count_here), strong=True))
    if fast_movers:
        rows.append(Row("Fast movers, which can strike anywhere", str(len(fast_movers)), "6.2"))
    summary = (
        f"How many enemy models could move and have {battle.name(model)} in range"
        f"{' in the air' if is_flying else ''}, if nothing blocked their sight. For sight, pick Seen by. "
        f"Passengers are left out. {BARS_MEANING}"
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
        areas = tuple(
            _area_in_range(FiringMove.of(battle, (model, i)), reach) for reach, i in ranges.values()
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
def _area_in_range(move: FiringMove, reach: float) -> Shape:
    outline = move.terrain.outline
    return outline if math.isinf(reach) else firing_positions(move).buffer(reach, 32).simplify(0.01) & outline


@lru_cache(maxsize=512)
def _union(areas: tuple[Shape, ...]) -> Shape:
    return shapely.union_all(areas)
