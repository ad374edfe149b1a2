"""Overlays beside the engine. Each `compare_` returns what is shown and what is ruled, for some spots."""

from random import Random

import numpy as np
import shapely

from game.engine.answers import Moves, Route, Shot
from game.engine.marks import HeatMap
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.overlays import exposure, landings, threat
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.proposals.movement.paths import LegPathfinder
from game.systems.eggzone.rules.queries.movement.endings import PlainMove
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import aims, is_in_reach, weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, mount_of, weapons_of
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.table.measure import bearing, distance, step
from game.table.terrain import nearest_point

SPECK = 1e-5  # the radius of a target that is only its centre


def heat_of(preview):
    return next(mark for mark in preview.marks if isinstance(mark, HeatMap))


def cells(battle, heat, count, seed, among=None):
    """Centres of cells that have a count, and that no base is near."""
    places = np.argwhere(heat.counts >= 0 if among is None else among)
    for row, column in places[Random(seed).sample(range(len(places)), min(count, len(places)))].tolist():
        at = (column + 0.5) * heat.cell, (row + 0.5) * heat.cell
        if all(distance(at, body.at) > body.radius + 0.1 for body in battle.position.grounded):
            yield at


def grounded(battle, side):
    return [
        own
        for own in battle.models_on_table(side)
        if not battle.unit(own).is_aircraft and battle.models[own].inside is None
    ]


def aircraft(battle, side):
    return [
        own
        for own in battle.living_models(side)
        if landings.can_ever_land(battle, own) and battle.outermost_carrier(own) == own
    ]


def lone_aircraft(battle):
    return [
        model
        for side in (0, 1)
        for model in aircraft(battle, side)
        if len(battle.squad_of(model).models) == 1
    ]


def compare_seen_by(battle, model, count, seed, to_a_cell=False):
    """How many enemies see each spot."""
    heat = heat_of(exposure.seen_by_overlay(battle, model))
    others = exposure.position_without_squad(battle, model)
    enemies = others.enemies_of(battle.side_of(model))

    def ruled(spots):
        specks = [battle.body(model, at)._replace(radius=SPECK) for at in spots]
        lines = sightlines(others, *(SightRequest(enemy, specks) for enemy in enemies))
        return np.reshape([line.visible for line in lines], (len(enemies), len(spots))).sum(axis=0).tolist()

    return _compare_counts(heat, list(cells(battle, heat, count, seed)), ruled, to_a_cell)


def compare_aa(battle, model, count, seed, to_a_cell=False):
    """How many weapons may react to an aircraft over each spot."""
    heat, squad = heat_of(exposure.aa_overlay(battle, model)), battle.models[model].squad
    rest = battle
    for member in battle.members(squad):
        rest = rest.with_model(member, at=None)

    def ruled(spots):
        specks = [battle.body(model, at, flying=True)._replace(radius=SPECK) for at in spots]
        able = [set() for _ in spots]
        for weapon in reacting_weapons(battle, squad):
            for mounts, aim in zip(able, aims(rest, weapon, specks, reaction=True), strict=True):
                if aim.verdict:
                    mounts.add(mount_of(battle, weapon))
        return [len(mounts) for mounts in able]

    spots = [*cells(battle, heat, count, seed), *cells(battle, heat, count, seed, heat.counts > 0)]
    return _compare_counts(heat, spots, ruled, to_a_cell)


def _compare_counts(heat, spots, ruled, to_a_cell):
    """With `to_a_cell`, a count is right if it lies among those that the engine gives within one cell.

    That allows for a cell whose centre is at the very edge of a shadow.
    """
    pairs = []
    for at, count in zip(spots, ruled(spots), strict=True):
        shown = heat.reading(at)
        if to_a_cell and shown != count:
            nearby = [count, *ruled([step(at, 45 * i, heat.cell) for i in range(8)])]
            count = min(max(shown, min(nearby)), max(nearby))
        pairs.append((shown, count))
    return pairs


def compare_landing(battle, model, count, rng):
    """Whether an aircraft may land at each spot."""
    green, pairs = landings.landing_overlay(battle, model).marks[0].shape, []
    leg = Leg(battle, battle.models[model].squad, [model])
    pathfinder, (x, y) = (
        LegPathfinder(leg),
        battle.models[model].at or battle.nearest_entry(leg.side, (24, 24)),
    )
    for at in ((x + rng.uniform(-13, 13), y + rng.uniform(-13, 13)) for _ in range(count)):
        if green.is_empty or not green.boundary.dwithin(shapely.Point(at), 0.05):
            path = pathfinder.path_to(model, at, (), half=False)
            is_legal = bool(path and leg.check(Moves((Route(model, path, 0),), "land")))
            pairs.append((green.contains(shapely.Point(at)), is_legal))
    return pairs


def compare_threat(battle, target, enemy_count, count, rng):
    """Whether each of some enemies could move and have a target in range at each spot."""
    areas, pairs = threat.threatened_areas(battle, target), []
    enemies = [
        enemy
        for enemy in battle.models_on_table(1 - battle.side_of(target))
        if battle.models[enemy].inside is None
    ]
    for enemy in rng.sample(enemies, min(len(enemies), enemy_count)):
        area, (x, y) = areas.get(enemy, shapely.Polygon()), battle.at(enemy)
        for at in ((x + rng.uniform(-22, 22), y + rng.uniform(-22, 22)) for _ in range(count)):
            if battle.terrain.contains_disc(at, 1) and not area.boundary.dwithin(shapely.Point(at), 0.4):
                pairs.append(
                    (area.contains(shapely.Point(at)), _could_shoot_after(battle, enemy, target, at))
                )
    return pairs


def _moves_toward(battle, model, at):
    """For each weapon, moves to a spot, to places round it, and to the nearest ground in reach."""
    for weapon in weapons_of(battle, [model]):
        leg = Leg(battle.with_model(model, fired=(weapon[1],)), battle.models[model].squad, [model])
        formation, goals = Formation(leg), [at, *(step(at, 45 * i, 5) for i in range(8))]
        if not (reach := formation.pathfinder.reachable_region(model).buffer(-0.05)).is_empty:
            goals.append(nearest_point(reach, at))
        for goal in goals:
            yield weapon, leg, formation.routes_toward(model, goal)


def _could_shoot_after(battle, enemy, target, at):
    """By the best of the engine's own legal moves, for the enemy alone on the table."""
    alone = battle.replace(
        models={key: battle.models[key] for key in (enemy, target)}, card_effects=(), objectives=()
    )
    alone = alone.with_model(target, at=None, aboard=None)
    victim = alone.body(target, at, flying=False)._replace(radius=0)
    for weapon, leg, routes in _moves_toward(alone, enemy, at):
        after = leg.after_arrival(alone, leg.measure(routes), PlainMove())
        after = after.with_model(enemy, facing=bearing(after.at(enemy), at))
        shot = Shot(*weapon, target)
        if (
            is_ready_to_fire(after, weapon)
            and is_in_reach(after, weapon, victim)
            and len(odds(weapon_attack(after, shot, None))) > 1
        ):
            return True
    return False
