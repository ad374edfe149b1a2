"""The overlays of line of sight (3.2): what a squad sees, who sees it, and where AA could react (5.5)."""

from collections.abc import Sequence

import numpy as np

from game.engine.marks import HeatMap, Mark, Preview, Report, Ring, Row, Tone, percent
from game.systems.eggzone.rules.display.sight_tool import TANK_HEIGHT
from game.systems.eggzone.rules.overlays.common import (
    BARS_MEANING,
    aircraft_for,
    count_layers,
    empty_overlay,
    grid_for,
    share_chart,
)
from game.systems.eggzone.rules.queries.fast_movers import arrival_chance, interceptors_of
from game.systems.eggzone.rules.queries.shooting.reaction_fire import air_cover, reacting_weapons
from game.systems.eggzone.rules.queries.shooting.weapons import mount_of
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines, who_sees
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef
from game.systems.eggzone.rules.state.position import SOLID, Body, TablePosition
from game.table.exposure import Counts, Grid
from game.table.measure import inches
from game.table.rays import Flags
from game.table.terrain import TerrainKind
from game.words import count_of


def model_sight_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of what a model can see. For a passenger, it is what its transport can see."""
    holder = battle.outermost_carrier(model)
    return _sight_overlay(battle, battle.name(holder), [holder])


def squad_sight_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of what a model's squad can see. For a passenger, it is its transport's squad."""
    squad = battle.models[battle.outermost_carrier(model)].squad
    return _sight_overlay(battle, battle.squad_name(squad), battle.members(squad))


def seen_by_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of how many enemies would see a model at each spot on the ground.

    The model's own squad is left out, so that it blocks nothing.
    """
    unit, name = battle.unit(model), battle.name(model)
    counts, grid = exposure_map(
        position_without_squad(battle, model), battle.side_of(model), battle.body(model, (0, 0)).eye_level
    )
    watchers = enemies_that_see(battle, battle.models[model].squad)
    rows = []
    if battle.is_on_table(model):
        rows.append(Row("Enemy models that see the squad now", str(len(watchers)), "3.2", strong=True))
    summary = (
        f"Enemy models that would see the centre of {name}{', landed,' if unit.is_aircraft else ''} at "
        f"each spot. {BARS_MEANING}"
    )
    rings = (Ring(body.at, body.radius + 0.25, Tone.BAD) for body in watchers)
    return Preview(
        (HeatMap(counts, grid.cell, Tone.BAD, "would see it here"), *rings),
        Report("Seen by", summary, tuple(rows), share_chart(counts)),
    )


def exposure_map(position: TablePosition, side: int, height: float) -> tuple[Counts, Grid]:
    """Return how many of a side's enemies see each cell at some height, and the grid of those cells."""
    enemies = [body for body in position.enemies_of(side) if not body.is_fast]
    grid = grid_for(position.terrain.table, len(enemies))
    seen = who_sees(position, [SightRequest(body, ()) for body in enemies], grid, height)
    return _ground_counts(position, grid, seen), grid


def enemies_that_see(battle: Battle, squad: SquadId) -> list[Body]:
    """Return the enemy models that see any part of a squad."""
    position = battle.position
    bodies = [body for body in position.bodies.values() if body.squad == squad]
    lines = sightlines(
        position, *(SightRequest(enemy, bodies) for enemy in position.enemies_of(battle.squads[squad].side))
    )
    return list(dict.fromkeys(line.viewer for line in lines if line.visible))


def aa_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay of how many enemy weapons could react to an aircraft over each spot.

    The aircraft is the model, or the one that carries it, or else the first that its side has.
    """
    others = (
        friend for friend in battle.living_models(battle.side_of(model)) if battle.unit(friend).is_aircraft
    )
    if (aircraft := aircraft_for(battle, model) or next(others, None)) is None:
        return empty_overlay("AA cover", "This side has no aircraft.")
    position = position_without_squad(battle, aircraft)
    weapons = reacting_weapons(battle, battle.models[aircraft].squad)
    grid = grid_for(battle.setup.table, 3 * len(weapons))
    mounts: dict[WeaponRef, Flags] = {}  # the cells that each weapon mount covers
    for weapon, covered in zip(weapons, air_cover(battle, position, weapons, aircraft, grid), strict=True):
        mount = mount_of(battle, weapon)
        mounts[mount] = covered | mounts.get(mount, False)
    counts = count_layers(grid, mounts.values())
    summary = (
        f"Weapons that could react to {battle.name(aircraft)} over each spot, by range, arc and "
        f"sight at {inches(battle.rules.flying_height)} up. {BARS_MEANING}"
    )
    rings = (
        Ring(battle.at(shooter), battle.unit(shooter).radius + 0.25, Tone.BAD)
        for shooter in {shooter for shooter, _ in weapons}
    )
    rows = [Row("Enemy AA weapons that are ready", str(len(mounts)), "5.5", True)]
    for squad in interceptors_of(battle, battle.models[aircraft].squad):
        arrives = f"{percent(arrival_chance(battle, squad))} to arrive"
        rows.append(
            Row(f"{battle.squad_name(squad)} can intercept it anywhere", arrives, "6.2", tone=Tone.WARN)
        )
    return Preview(
        (HeatMap(counts, grid.cell, Tone.BAD, "could react here"), *rings),
        Report("AA cover", summary, tuple(rows), share_chart(counts)),
    )


def position_without_squad(battle: Battle, model: ModelId) -> TablePosition:
    """Return the position without a model's squad."""
    position, squad = battle.position, battle.models[model].squad
    return TablePosition(
        battle.terrain,
        (body for body in position.bodies.values() if body.squad != squad),
        battle.rules,
        position.occupied_garrisons,
    )


def _sight_overlay(battle: Battle, name: str, models: Sequence[ModelId]) -> Preview:
    position, title = battle.position, f"What {name} can see"
    if not (viewers := [position.bodies[model] for model in models if model in position.bodies]):
        return empty_overlay(title, "Nothing, from off the table or from deep inside a building.")
    grid, enemies = grid_for(battle.setup.table), position.enemies_of(viewers[0].side)
    requests = [SightRequest(body, enemies) for body in viewers]
    counts = _ground_counts(position, grid, who_sees(position, requests, grid, TANK_HEIGHT / 2))
    lines = [line for line in sightlines(position, *requests) if line.visible]
    clear = {line.target for line in lines if not line.cover}
    covered = {line.target for line in lines} - clear
    marks: list[Mark] = [
        HeatMap(counts, grid.cell, Tone.GOOD, f"of {count_of(len(viewers), 'model')} would see a tank here")
    ]
    marks += [Ring(body.at, body.radius + 0.25, Tone.WARN, body in covered) for body in clear | covered]
    rows = (
        Row("Enemy models in the open", str(len(clear)), "3.2"),
        Row("In cover (dashed)", str(len(covered)), "3.3"),
    )
    return Preview(
        tuple(marks), Report(title, "Green is where the centre of a tank would be in sight.", rows)
    )


def _ground_counts(position: TablePosition, grid: Grid, seen: Flags) -> Counts:
    """Return how many viewers see each cell, with -1 in the cells that solid terrain or a wall covers."""
    counts, terrain = seen.sum(axis=0, dtype=np.int16), position.terrain
    counts[grid.inside(terrain.merged(terrain.of_kind(*SOLID, TerrainKind.WALL)))] = -1
    return np.asarray(counts)
