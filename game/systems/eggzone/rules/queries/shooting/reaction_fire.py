"""Reaction fire: AA weapons react to aircraft (5.5), and Flame weapons to infantry (12.6)."""

from collections.abc import Sequence

import numpy as np

from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.queries.shooting.targeting import sight_request
from game.systems.eggzone.rules.queries.shooting.weapons import (
    is_ready_to_fire,
    range_against,
    weapon_of,
    weapons_of,
)
from game.systems.eggzone.rules.queries.sight import who_sees
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef
from game.systems.eggzone.rules.state.position import TablePosition
from game.table.exposure import Grid
from game.table.rays import Flags, Floats
from game.table.terrain import Terrain, per_terrain


def reacting_weapons(battle: Battle, squad: SquadId) -> list[WeaponRef]:
    """Return the enemy weapons that could react to a squad's move, if it came within their reach."""
    mover = battle.squads[squad]
    return [
        weapon
        for weapon in weapons_of(battle, battle.models_on_table(1 - mover.side))
        if reacts_to(weapon_of(battle, weapon), mover.unit)
        and is_ready_to_fire(battle, weapon, reaction=True)
    ]


def reacts_to(weapon: Weapon, mover: Unit) -> bool:
    """Return whether a weapon is of a kind that may react to a unit's move (5.5, 12.6)."""
    if mover.is_aircraft:
        return weapon.traits.hits_aircraft
    return mover.is_infantry and weapon.traits.reacts_to_infantry


def air_cover(
    battle: Battle, position: TablePosition, weapons: Sequence[WeaponRef], aircraft: ModelId, grid: Grid
) -> Flags:
    """Return, by weapon, row and column, where each has range, arc and sight to an aircraft."""
    rules = position.rules
    heights = rules.flying_height + _heights_under(position.terrain, grid, rules.flight_ceiling)
    requests = [sight_request(battle, weapon, ()) for weapon in weapons]
    seen = np.zeros((len(weapons), *grid.shape), dtype=bool)
    for height in np.unique(heights):
        seen |= who_sees(position, requests, grid, height, True) & (heights == height)
    for weapon, covered in zip(weapons, seen, strict=True):
        x, y = battle.at(weapon[0])
        first, last = weapon_of(battle, weapon).arc.limits
        dx, dy = grid.xs - x, grid.ys[:, None] - y
        angles = np.degrees(np.arctan2(dy, dx)) - battle.models[weapon[0]].facing
        covered &= np.hypot(dx, dy) <= range_against(battle, weapon, aircraft)
        covered &= (angles - first) % 360 <= last - first
    return seen


@per_terrain
def _heights_under(terrain: Terrain, grid: Grid, ceiling: float) -> Floats:
    """Return how far an aircraft rises over each cell, to clear the terrain that is under it (5.1)."""
    under = np.zeros(grid.shape)
    for height in np.unique(terrain.heights[terrain.heights > 0]):
        pieces = tuple(np.flatnonzero(terrain.heights == height).tolist())
        under[grid.inside(terrain.merged(pieces))] = min(height, ceiling)
    return under
