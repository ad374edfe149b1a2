"""Overlays of sight: what a squad sees, who sees it, and where AA could react (3.2, 5.5)."""

from collections.abc import Sequence

import numpy as np

from game.engine.marks import Heat, Mark, Preview, Report, Ring, Row, Tone
from game.systems.eggzone.rules.display.sight_tool import TANK_HEIGHT
from game.systems.eggzone.rules.overlays.subjects import aircraft_for, grid_for, nothing, shares, stacked
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import look
from game.systems.eggzone.rules.queries.shooting.weapons import mount_of, range_against, weapon_of
from game.systems.eggzone.rules.queries.sight import Look, sightlines, who_sees
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef
from game.systems.eggzone.rules.state.position import CEILING, FLYING_HEIGHT, SOLID, Body, Position
from game.table.exposure import Counts, Grid
from game.table.rays import Flags, Floats
from game.table.terrain import Kind
from game.words import counted


def model_sight(battle: Battle, model: ModelId) -> Preview:
    holder = battle.outermost(model)
    return _sight(battle, battle.name(holder), [holder])


def squad_sight(battle: Battle, model: ModelId) -> Preview:
    squad = battle.models[battle.outermost(model)].squad
    return _sight(battle, battle.squad_name(squad), battle.members(squad))


def exposure(battle: Battle, model: ModelId) -> Preview:
    """For the model on the ground, with its own squad out of the way."""
    unit, name = battle.unit(model), battle.name(model)
    counts, grid = exposure_map(
        apart_from(battle, model), battle.side_of(model), battle.body(model, (0, 0)).eye_level
    )
    watchers = seers(battle, battle.models[model].squad)
    rows = [Row("Enemy models that see the squad now", str(len(watchers)), "3.2", True)] * battle.is_on_table(
        model
    )
    summary = (
        f"Enemy models that would see the centre of {name}{', landed,' * unit.is_aircraft} at "
        "each spot. The bars are shares of the ground."
    )
    rings = (Ring(body.at, body.radius + 0.25, Tone.BAD) for body in watchers)
    return Preview(
        (Heat(counts, grid.cell, Tone.BAD, "would see it here"), *rings),
        Report("Seen by", summary, tuple(rows), shares(counts)),
    )


def exposure_map(position: Position, side: int, height: float) -> tuple[Counts, Grid]:
    enemies = [body for body in position.enemies_of(side) if not body.is_fast]
    grid = grid_for(position.terrain.table, len(enemies))
    return _on_the_ground(
        position, grid, who_sees(position, [Look(body, ()) for body in enemies], grid, height)
    ), grid


def seers(battle: Battle, squad: SquadId) -> list[Body]:
    """The enemy models that see any part of a squad."""
    position = battle.position
    bodies = [body for body in position.bodies.values() if body.squad == squad]
    lines = sightlines(
        position, *(Look(enemy, bodies) for enemy in position.enemies_of(battle.squads[squad].side))
    )
    return list(dict.fromkeys(line.viewer for line in lines if line.visible))


def air_cover(battle: Battle, model: ModelId) -> Preview:
    others = (own for own in battle.of_side(battle.side_of(model)) if battle.unit(own).is_aircraft)
    if (aircraft := aircraft_for(battle, model) or next(others, None)) is None:
        return nothing("AA cover", "This side has no aircraft.")
    position, weapons = apart_from(battle, aircraft), reacting_weapons(battle, battle.models[aircraft].squad)
    grid, mounts = grid_for(battle.setup.table, 3 * len(weapons)), dict[WeaponRef, Flags]()
    heights, seen = (
        _flying_heights(position, grid, battle.unit(aircraft).traits.is_fast),
        np.zeros((len(weapons), *grid.shape), dtype=bool),
    )
    for height in np.unique(heights):
        seen |= who_sees(position, [look(battle, own, ()) for own in weapons], grid, height, True) & (
            heights == height
        )
    for weapon, own in zip(weapons, seen, strict=True):
        (x, y), (first, last) = battle.at(weapon[0]), weapon_of(battle, weapon).arc.limits
        dx, dy = grid.xs - x, grid.ys[:, None] - y
        own &= np.hypot(dx, dy) <= range_against(battle, weapon, aircraft)
        own &= (
            np.degrees(np.arctan2(dy, dx)) - battle.models[weapon[0]].facing - first
        ) % 360 <= last - first
        mount = mount_of(battle, weapon)
        mounts[mount] = own | mounts.get(mount, False)
    counts = stacked(grid, mounts.values())
    summary = (
        f"Weapons that could react to {battle.name(aircraft)} over each spot, by range, arc and "
        f"sight at {FLYING_HEIGHT}″ up. The bars are shares of the table."
    )
    rings = (
        Ring(battle.at(own), battle.unit(own).radius + 0.25, Tone.BAD) for own in {own for own, _ in weapons}
    )
    rows = (Row("Enemy AA weapons that are ready", str(len(mounts)), "5.5", True),)
    return Preview(
        (Heat(counts, grid.cell, Tone.BAD, "could react here"), *rings),
        Report("AA cover", summary, rows, shares(counts)),
    )


def apart_from(battle: Battle, model: ModelId) -> Position:
    position, squad = battle.position, battle.models[model].squad
    return Position(
        battle.terrain, (body for body in position.bodies.values() if body.squad != squad), position.held
    )


def _sight(battle: Battle, name: str, models: Sequence[ModelId]) -> Preview:
    position, title = battle.position, f"What {name} can see"
    if not (viewers := [position.bodies[own] for own in models if own in position.bodies]):
        return nothing(title, "Nothing, from off the table or from deep inside a building.")
    grid, enemies = grid_for(battle.setup.table), position.enemies_of(viewers[0].side)
    looks = [Look(body, enemies) for body in viewers]
    counts = _on_the_ground(position, grid, who_sees(position, looks, grid, TANK_HEIGHT / 2))
    lines = [line for line in sightlines(position, *looks) if line.visible]
    clear = {line.target for line in lines if not line.cover}
    covered = {line.target for line in lines} - clear
    marks: list[Mark] = [
        Heat(counts, grid.cell, Tone.GOOD, f"of {counted(len(viewers), 'model')} would see a tank here")
    ]
    marks += [Ring(body.at, body.radius + 0.25, Tone.WARN, body in covered) for body in clear | covered]
    rows = (
        Row("Enemy models in the open", str(len(clear)), "3.2"),
        Row("In cover (dashed)", str(len(covered)), "3.3"),
    )
    return Preview(
        tuple(marks), Report(title, "Green is where the centre of a tank would be in sight.", rows)
    )


def _on_the_ground(position: Position, grid: Grid, seen: Flags) -> Counts:
    counts, terrain = seen.sum(axis=0, dtype=np.int16), position.terrain
    counts[grid.inside(terrain.merged(terrain.of_kind(*SOLID, Kind.WALL)))] = -1
    return np.asarray(counts)


def _flying_heights(position: Position, grid: Grid, is_fast: bool) -> Floats:
    """5.1: an aircraft rises over whatever is under it."""
    terrain, under = position.terrain, np.zeros(grid.shape)
    for height in np.unique(terrain.heights[terrain.heights > 0]):
        pieces = tuple(np.flatnonzero(terrain.heights == height).tolist())
        under[grid.inside(terrain.merged(pieces))] = height if is_fast else min(height, CEILING)
    return FLYING_HEIGHT + under
