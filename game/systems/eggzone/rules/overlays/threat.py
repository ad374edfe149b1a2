"""The overlay of where the enemy could move and then shoot (1.9) next turn, by range and sight (3.2)."""

import math
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.marks import HeatMap, Preview, Report, Row, Tone, percent
from game.engine.slow_work import Slowly, at_once
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.overlays.common import count_layers, grid_for, share_chart
from game.systems.eggzone.rules.overlays.vantage import Lookout, cells_in_view
from game.systems.eggzone.rules.proposals.firing_positions import (
    FiringMove,
    find_firing_positions,
    firing_positions,
)
from game.systems.eggzone.rules.queries.shooting.targeting import weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import range_against, weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, WeaponRef, weapon_fired
from game.systems.eggzone.rules.state.position import SOLID
from game.table.exposure import Grid
from game.table.rays import Flags

_LEAST_CHANCE = 0.1  # of doing damage. Long shots can come from almost anywhere, and would hide the rest
_VIEWERS = 500  # about how many places sight is judged from, in a whole army


def threat_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of how many enemy models could move and fire on a model at each spot."""
    return at_once(threat_overlay_slowly(battle, model))


def threat_overlay_slowly(battle: Battle, model: ModelId) -> Slowly[Preview]:
    """Work out the `threat_overlay` a piece at a time."""
    grid, terrain = grid_for(battle.setup.table, _VIEWERS), battle.terrain
    is_flying = battle.unit(model).is_aircraft and (
        battle.models[model].flying or not battle.is_on_table(model)
    )
    uncarded, layers = battle.replace(card_effects=()), []  # cards last only for this turn (11.1)
    for enemy in _enemies(battle, model):
        cells = np.zeros(grid.shape, dtype=bool)
        weapons = _harmful_weapons(uncarded, enemy, model, is_flying)
        dangerous = [each for each in weapons if _is_dangerous(uncarded, each, model, is_flying)]
        for weapon in _longest(uncarded, dangerous, model):
            cells |= yield from _cells_under_fire(uncarded, weapon, model, is_flying, grid)
        layers.append(cells)
        yield
    counts = count_layers(grid, layers)
    if not is_flying:
        counts[grid.inside(terrain.merged(terrain.of_kind(*SOLID)))] = -1
    heat = HeatMap(counts, grid.cell, Tone.BAD, "could shoot it here")
    return Preview((heat,), _report(battle, model, is_flying, heat))


def _report(battle: Battle, model: ModelId, is_flying: bool, heat: HeatMap) -> Report:
    enemies = battle.living_models(1 - battle.side_of(model))
    jets = [enemy for enemy in enemies if battle.unit(enemy).traits.is_fast]
    rows = []
    if (at := battle.models[model].at) is not None and (count := heat.reading(at)) is not None:
        rows.append(Row("Could shoot it where it stands", str(count), strong=True))
    if jets:
        rows.append(Row("Jets, which strike anywhere", str(len(jets)), "6.2"))
    summary = (
        f"How many enemies could move and have {battle.name(model)} in sight and range"
        f"{' in the air' if is_flying else ''}. Yellow is few, and red is many. Sight is estimated. "
        f"Passengers and odds under {percent(_LEAST_CHANCE)} are left out."
    )
    rows.append(Row("Share of the table, by enemies:"))
    return Report("Threat next turn", summary, tuple(rows), share_chart(heat.counts))


def _cells_under_fire(
    battle: Battle, weapon: WeaponRef, target: ModelId, is_flying: bool, grid: Grid
) -> Slowly[Flags]:
    """Return the cells where a weapon could fire on a target after a move. Indirect fire needs no sight."""
    move, reach = FiringMove.of(battle, weapon), range_against(battle, weapon, target)
    yield from find_firing_positions(move)
    area = _area_in_range(move, reach)
    yield
    in_range = grid.inside(area)
    if weapon_of(battle, weapon).traits.is_indirect:
        return in_range
    height = battle.rules.flying_height if is_flying else battle.body(target, (0, 0)).eye_level
    eye_level = battle.body(weapon[0], (0, 0)).eye_level
    in_view = yield from cells_in_view(Lookout(move, eye_level, reach, height, is_flying, grid))
    return in_range & in_view


def threatened_areas(battle: Battle, target: ModelId, is_flying: bool = False) -> dict[ModelId, Shape]:
    """Return, for each enemy model that could damage a target, the area in its range after one move."""
    battle, found = battle.replace(card_effects=()), {}  # cards last only for this turn (11.1)
    for enemy in _enemies(battle, target):
        areas = tuple(
            _area_in_range(FiringMove.of(battle, weapon), range_against(battle, weapon, target))
            for weapon in _longest(battle, _harmful_weapons(battle, enemy, target, is_flying), target)
        )
        if areas:
            found[enemy] = _union(areas)
    return found


def _enemies(battle: Battle, target: ModelId) -> list[ModelId]:
    """Return a model's enemies, other than passengers and fast movers."""
    return [
        model
        for model in battle.living_models(1 - battle.side_of(target))
        if not (battle.models[model].aboard or battle.models[model].in_holding)
        and not battle.unit(model).traits.is_fast
    ]


def _longest(battle: Battle, weapons: list[WeaponRef], target: ModelId) -> list[WeaponRef]:
    """Return some of a model's weapons, without any that a like one outranges.

    Weapons are alike if they have the same move-and-fire limit, and the same need of sight.
    """
    alike: dict[tuple[float | None, bool], list[WeaponRef]] = {}
    for weapon in weapons:
        profile = weapon_of(battle, weapon)
        alike.setdefault((profile.move_fire, profile.traits.is_indirect), []).append(weapon)
    return [max(group, key=lambda each: range_against(battle, each, target)) for group in alike.values()]


def _harmful_weapons(battle: Battle, model: ModelId, target: ModelId, is_flying: bool) -> list[WeaponRef]:
    indices = range(len(battle.unit(model).armament))
    return [(model, i) for i in indices if _can_harm(battle, Shot(model, i, target), is_flying)]


def _is_dangerous(battle: Battle, weapon: WeaponRef, target: ModelId, is_flying: bool) -> bool:
    """Return whether a weapon has more than a long shot at damaging a target that is in clear view."""
    profile = weapon_of(battle, weapon)
    attack = weapon_attack(battle, Shot(*weapon, target), profile.accuracy_against(is_flying), is_flying)
    return 1 - odds(attack)[0] ** profile.traits.bursts >= _LEAST_CHANCE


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
