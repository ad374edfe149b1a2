"""The fire that an enemy squad could bring on a squad, from where it stands or once it has moved (1.9)."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.odds import mean
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.proposals.firing_positions import (
    FiringMove,
    find_firing_positions,
    firing_positions,
)
from game.systems.eggzone.rules.proposals.shooting.volleys import split_fire
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.entering import wall_line
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.shooting.garrison_targeting import aim_into_garrison
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims, weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import (
    is_ready_to_fire,
    range_against,
    weapon_of,
    weapons_of,
)
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef
from game.systems.eggzone.rules.state.position import Body
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Point, bearing, distance, within
from game.table.terrain import nearest_point

_SPOTS_TRIED = 12  # round the edge of the ground from which a weapon would be in range
_TARGETS_TRIED = 3  # the nearest models of a squad, for sight of which a spot is chosen
_INSET = 0.05  # inches that a spot keeps inside a move and a range, so that rounding cannot break either


class _Known(NamedTuple):
    """What has been worked out about one battle, in which every squad may be weighed against every other."""

    moves: dict[ModelId, dict[WeaponRef, float]]
    damage: dict[tuple[SquadId, int, int, ModelId], float]


def volley_at(battle: Battle, enemy: SquadId, squad: SquadId) -> Slowly[list[Aim]]:
    """Return the volley that an enemy could fire at a squad without moving. It pauses between weapons."""
    bodies = [body for body in battle.position.bodies.values() if body.squad == squad]
    hidden = [model for model in battle.on_table(squad) if battle.models[model].away_from_wall]
    choices: list[Aim] = []
    for weapon in weapons_of(battle, battle.on_table(enemy)):
        if is_ready_to_fire(battle, weapon) and _is_in_range(battle, weapon, squad):
            choices += aims(battle, weapon, bodies)
            if weapon_of(battle, weapon).traits.reaches_inside:
                choices += [aim_into_garrison(battle, weapon, model) for model in hidden]
            yield
    return split_fire(battle, [aim for aim in choices if aim.verdict])


def moved_to_fire(battle: Battle, enemy: SquadId, squad: SquadId) -> Slowly[Battle]:
    """Return the battle once each of an enemy's models has gone to its best spot for a shot at a squad.

    A model that can get no shot stays where it is. It pauses after each piece of slow work.
    """
    if _is_far_off(battle, enemy, squad):
        return battle
    moved, taken = battle, dict(battle.position.bodies)
    for model in battle.members(enemy):
        if (weapon := _best_weapon(battle, model, squad)) is None:
            continue
        yield from find_firing_positions(FiringMove.of(battle, weapon))
        ground = ground_for(battle, weapon)
        yield
        if (body := _best_spot(battle, weapon, squad, ground, list(taken.values()))) is not None:
            taken[model] = body
            moved = _with_model_at(moved, body, _nearest_place(battle, squad, body.at))
        yield
    return moved


def harm_after_a_move(battle: Battle, shooters: SquadId, squad: SquadId) -> float:
    """Return about how many points of a squad on the table some shooters could destroy after a move.

    It is quick, since it goes by range alone and takes every view to be clear.
    """
    if _is_far_off(battle, shooters, squad):
        return 0.0
    by_model = (_harm_by_weapon(battle, model, squad).values() for model in battle.members(shooters))
    damage = math.fsum(max(harms, default=0.0) for harms in by_model)
    unit = battle.squads[squad].unit
    return min(damage, battle.squad_dp(squad)) * unit.points / unit.dp


def points_left(battle: Battle, squad: SquadId) -> float:
    """Return the points that a squad's remaining DP are worth."""
    unit = battle.squads[squad].unit
    return battle.squad_dp(squad) * unit.points / unit.dp


def _is_far_off(battle: Battle, shooters: SquadId, squad: SquadId) -> bool:
    """Return whether no move could bring any of some shooters' weapons to bear. It is a quick filter."""
    models, targets = battle.members(shooters), battle.on_table(squad)
    if not models or any(battle.models[model].at is None for model in models):
        return False
    if any(battle.models[model].inside is not None for model in (*models, *targets)):
        return False
    is_flying = battle.models[targets[0]].flying
    reaches = [
        range_against(battle, weapon, targets[0]) + move
        for model in models
        for weapon, move in _moves_to_fire(battle, model).items()
        if not is_flying or weapon_of(battle, weapon).traits.hits_aircraft
    ]
    if not reaches:
        return True
    gap = min(distance(battle.at(model), battle.at(target)) for model in models for target in targets)
    return (
        gap > max(reaches) + battle.squads[shooters].unit.radius + battle.squads[squad].unit.radius + _INSET
    )


def _is_in_range(battle: Battle, weapon: WeaponRef, squad: SquadId, move: float = 0) -> bool:
    """Return whether a squad might be in a weapon's range after a move. This is only a quick filter."""
    shooter, targets = weapon[0], battle.on_table(squad)
    reach = range_against(battle, weapon, targets[0]) + move + battle.unit(shooter).radius
    reach += battle.squads[squad].unit.radius
    if battle.is_on_table(shooter):
        origin = battle.origin(shooter)
    else:
        origin = shapely.MultiLineString([line.path for line in battle.entry_edges(battle.side_of(shooter))])
    return any(within(origin.distance(battle.origin(target)), reach) for target in targets)


def _best_weapon(battle: Battle, model: ModelId, squad: SquadId) -> WeaponRef | None:
    """Return the weapon with which a model could do most harm to a squad after a move, or None."""
    harm = _harm_by_weapon(battle, model, squad)
    return max((weapon for weapon in harm if harm[weapon]), key=harm.__getitem__, default=None)


def _harm_by_weapon(battle: Battle, model: ModelId, squad: SquadId) -> dict[WeaponRef, float]:
    """Return the mean damage of each of a model's weapons that could come in range of a squad by a move."""
    target = battle.on_table(squad)[0]
    harm: dict[WeaponRef, float] = {}
    for weapon, move in _moves_to_fire(battle, model).items():
        if can_target(battle, weapon, squad) and _is_in_range(battle, weapon, squad, move):
            harm[weapon] = mean_damage(battle, weapon, target)
    return harm


def can_target(battle: Battle, weapon: WeaponRef, squad: SquadId) -> bool:
    """Return whether a weapon is of a kind to fire at a squad, which may be flying (5.5) or hidden (7.7)."""
    models, traits = battle.on_table(squad), weapon_of(battle, weapon).traits
    if battle.models[models[0]].flying:
        return traits.hits_aircraft
    return traits.reaches_inside or not all(battle.models[model].away_from_wall for model in models)


def _moves_to_fire(battle: Battle, model: ModelId) -> dict[WeaponRef, float]:
    """Return how far a model could move and still fire, for each of its weapons that is ready."""
    known, state = _known_about(battle).moves, battle.models[model]
    if model in known:
        return known[model]
    moves = known[model] = {}
    if state.aboard or state.in_holding or not (state.at or battle.may_enter_table(state.squad)):
        return moves
    at_wall = battle.with_model(model, away_from_wall=False) if state.away_from_wall else battle
    move = allowances(battle, model, GroundType.ROAD)[-1].inches if state.inside is None else 0
    listed = [(model, i) for i in range(len(battle.unit(model).weapons))]
    for weapon in weapons_of(at_wall, [model]) if state.at else listed:
        if is_ready_to_fire(at_wall, weapon):
            limit = weapon_of(battle, weapon).move_fire
            moves[weapon] = move if limit is None else min(move, limit)
    return moves


def mean_damage(battle: Battle, weapon: WeaponRef, target: ModelId) -> float:
    """Return a weapon's mean damage to a model in clear view. Squadmates with the same DP do the same."""
    known, shooter = _known_about(battle).damage, battle.models[weapon[0]]
    if (key := (shooter.squad, shooter.dp, weapon[1], target)) not in known:
        profile, is_flying = weapon_of(battle, weapon), battle.models[target].flying
        attack = weapon_attack(battle, Shot(*weapon, target), profile.accuracy_against(is_flying), is_flying)
        known[key] = mean(odds(attack)) * profile.traits.bursts
    return known[key]


@lru_cache(maxsize=4)
def _known_about(battle: Battle) -> _Known:
    return _Known({}, {})


def ground_for(battle: Battle, weapon: WeaponRef) -> Shape:
    """Return where a weapon could be fired from. For infantry in a building, that is its walls (7.7)."""
    inside = battle.models[weapon[0]].inside
    if inside is not None and garrisons.is_building(battle, inside):
        return wall_line(battle, inside)
    return firing_positions(FiringMove.of(battle, weapon)).buffer(-_INSET, 2)


def _best_spot(
    battle: Battle, weapon: WeaponRef, squad: SquadId, ground: Shape, others: Sequence[Body]
) -> Body | None:
    """Return a model's body at the nearest spot that has the clearest shot at a squad, or None."""
    model, profile = weapon[0], weapon_of(battle, weapon)
    reach = range_against(battle, weapon, battle.on_table(squad)[0])
    spots = _spots(battle, squad, ground, reach)
    if (here := battle.models[model].at) and not battle.models[model].away_from_wall:
        spots = [here, *sorted(spots, key=lambda spot: distance(spot, here))]
    viewers = [body for spot in spots if _has_room(body := body_at(battle, model, spot), others)]
    if not viewers:
        return None
    bodies = [body for body in battle.position.bodies.values() if body.squad == squad]
    if not bodies:
        return min(viewers, key=lambda body: distance(body.at, _nearest_place(battle, squad, body.at)))
    bodies = sorted(bodies, key=lambda body: distance(body.at, viewers[0].at))[:_TARGETS_TRIED]
    requests = [
        SightRequest(viewer, [body for body in bodies if within(distance(body.at, viewer.at), reach)])
        for viewer in viewers
    ]
    lines = [
        line for line in sightlines(battle.position, *requests) if line.visible or profile.traits.is_indirect
    ]
    best = min(lines, key=lambda line: (not line.visible, bool(line.cover)), default=None)
    return best.viewer if best else None


def _spots(battle: Battle, squad: SquadId, ground: Shape, reach: float) -> list[Point]:
    """Return points of some ground from which a squad is in range: the nearest, and some round the edge."""
    targets = shapely.union_all([battle.origin(model) for model in battle.on_table(squad)])
    if not math.isinf(reach):
        ground = ground.intersection(targets.buffer(reach - _INSET, 8))
    if ground.is_empty:
        return []
    edge = shapely.union_all(shapely.boundary(shapely.get_parts(ground))) if ground.area else ground
    spots = [nearest_point(ground, (targets.centroid.x, targets.centroid.y))]
    if isinstance(edge, shapely.LineString | shapely.MultiLineString):
        shares = np.arange(_SPOTS_TRIED) / _SPOTS_TRIED
        points = shapely.line_interpolate_point(edge, shares, normalized=True)
        spots += [(x, y) for x, y in shapely.get_coordinates(points).tolist()]
    return spots


def body_at(battle: Battle, model: ModelId, spot: Point) -> Body:
    """Return a model's body at a spot. Infantry keep to their garrison, and an aircraft is flying."""
    inside = battle.models[model].inside
    at_wall = inside is not None and garrisons.is_building(battle, inside)
    return battle.body(model, spot, battle.unit(model).is_aircraft)._replace(inside=inside, at_wall=at_wall)


def _has_room(body: Body, others: Sequence[Body]) -> bool:
    return all(
        within(body.radius + other.radius, distance(body.at, other.at))
        for other in others
        if other.id != body.id and other.flying == body.flying
    )


def _nearest_place(battle: Battle, squad: SquadId, point: Point) -> Point:
    return min(map(battle.at, battle.on_table(squad)), key=lambda at: distance(at, point))


def _with_model_at(battle: Battle, body: Body, facing_toward: Point) -> Battle:
    """Return the battle with a model where a body is. Moving about a garrison is not measured (8.5.3)."""
    state = battle.models[body.id]
    start = state.at or battle.nearest_entry(body.side, body.at)
    return battle.with_model(
        body.id,
        at=body.at,
        facing=bearing(body.at, facing_toward) % 360,
        flying=body.flying,
        away_from_wall=False,
        moved=distance(start, body.at) if state.inside is None else 0.0,
    )
