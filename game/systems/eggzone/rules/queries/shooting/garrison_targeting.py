"""Shooting at a garrison (8.1), or at infantry inside a building who are not manning the wall (12.6)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.verdict import Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import (
    Aim,
    is_in_reach,
    scout_sightlines,
    sight_request,
    spares_friends,
    weapon_attack,
)
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, range_against, weapon_of
from game.systems.eggzone.rules.queries.sight import Sightline, sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    SquadId,
    TargetId,
    WeaponRef,
    garrison_targeted,
    model_or_garrison,
)
from game.systems.eggzone.rules.state.position import Body, roof_under
from game.table.measure import Point, distance, within
from game.table.terrain import Terrain, nearest_point, per_terrain, point_shape

_POINT_SPACING = 0.4  # inches between the points of an outline that are tried as aiming points
_MAX_POINTS = 400
_OFFSET = 1e-4  # aiming points lie this far outside the outline, so that the piece does not hide them
_FIRST_TRIES = 4  # how many of the nearest points are tried first, since one is usually seen


def aim_into_garrison(battle: Battle, weapon: WeaponRef, target: TargetId) -> Aim:
    """Judge a shot at a garrison, or at infantry deep inside one, and work out its attack.

    The weapon needs range, arc and sight to some point on the garrison's outline. An Indirect weapon does not
    need sight.
    """
    found = model_or_garrison(target)
    shot, profile = Shot(*weapon, target), weapon_of(battle, weapon)
    garrison = found if isinstance(found, int) else battle.models[found].inside
    assert garrison is not None
    at_infantry = not isinstance(found, int)
    verdict = is_ready_to_fire(battle, weapon) and _may_fire_into(battle, weapon, garrison, at_infantry)
    if not verdict:
        return Aim(shot, verdict)

    shooter, at = battle.models[weapon[0]], battle.at(weapon[0])
    contact = battle.unit(weapon[0]).radius + _OFFSET / 2  # a model that touches it is always in range
    reach = max(range_against(battle, weapon, target), contact)
    nearest = nearest_point(_offset_shape(battle.terrain, garrison), at)
    rest = _aiming_points(battle.terrain, garrison) if within(distance(nearest, at), reach) else ()
    points = [
        point
        for point in (nearest, *rest)
        if within(distance(point, at), reach) and profile.arc.covers(at, shooter.facing, point)
    ]
    if not points:
        return Aim(shot, is_in_reach(battle, weapon, _aiming_body(battle, target, garrison, nearest)))
    points.sort(key=lambda point: distance(point, at))
    line = _best_view(battle, weapon, [_aiming_body(battle, target, garrison, point) for point in points])
    if not line.visible and not profile.traits.is_indirect:
        return Aim(shot, refused("8.1", f"Out of sight behind {line.blocker_name()}", 100, 100), line)

    verdict = is_in_reach(battle, weapon, line.target)
    burns = garrison if profile.traits.burns_garrisons else None
    if not at_infantry:
        attack = weapon_attack(battle, shot, battle.rules.garrison_hit_roll)
        return Aim(shot, verdict, line, attack if burns is None else replace(attack, shots=0), burns=burns)
    accuracy = profile.accuracy if line.visible else max(profile.accuracy, battle.rules.unseen_accuracy)
    attack = weapon_attack(battle, shot, accuracy, soft_cover_rule="7.7", body_cover=True)
    return Aim(shot, verdict, line, attack, "indoors" if attack.soft_cover_rule else "", burns)


def may_be_in_range(battle: Battle, weapon: WeaponRef, target: TargetId) -> bool:
    """Return whether a garrison, or the one that hides a model, is near enough. This is a quick filter."""
    found = model_or_garrison(target)
    garrison = found if isinstance(found, int) else battle.models[found].inside
    assert garrison is not None
    gap = battle.terrain.gap(garrison, point_shape(battle.at(weapon[0])))
    return gap <= range_against(battle, weapon, target) + battle.unit(weapon[0]).radius + _POINT_SPACING


def could_damage(battle: Battle, weapon: WeaponRef, target: TargetId) -> bool:
    """Return whether a weapon could damage a garrison, or infantry deep inside one.

    This is a quick filter, which ignores where the two are.
    """
    traits = weapon_of(battle, weapon).traits
    if garrison_targeted(target) is None or traits.burns_garrisons:
        return traits.reaches_inside
    return len(odds(weapon_attack(battle, Shot(*weapon, target), battle.rules.garrison_hit_roll))) > 1


def _may_fire_into(battle: Battle, weapon: WeaponRef, garrison: int, at_infantry: bool) -> Verdict:
    """Check that a weapon may fire into a garrison, given who is inside it (7.7, 8.5.5, 12.6)."""
    traits, title = weapon_of(battle, weapon).traits, garrisons.title(battle, garrison)
    if battle.models[weapon[0]].inside == garrison:
        return refused("8.5.5", f"It is inside {title}, where infantry fight only in CQB")
    if at_infantry and not traits.reaches_inside:
        return refused("7.7", f"They are deep inside {title}, and not at a wall")
    return spares_friends(battle, weapon, garrison)


def _aiming_body(battle: Battle, target: TargetId, garrison: int, at: Point) -> Body:
    """Return a point on the top of a garrison's outline as a body with no size."""
    piece = battle.terrain.pieces[garrison]
    # It stands in for a model, so that sight and range can be measured to it.
    return Body(
        ModelId(target),
        0,
        SquadId(target),
        at,
        _OFFSET / 2,
        max(piece.height, 0.25),
        large=True,
        name=piece.title,
    )


@per_terrain
def _offset_shape(terrain: Terrain, garrison: int) -> Shape:
    grown: Shape = terrain.shapes[garrison].buffer(_OFFSET, join_style="mitre")
    return grown


@per_terrain
def _aiming_points(terrain: Terrain, garrison: int) -> tuple[Point, ...]:
    """Return the points round a garrison that may be aimed at."""
    rim = _offset_shape(terrain, garrison).boundary
    points = shapely.get_coordinates(rim.segmentize(max(_POINT_SPACING, rim.length / _MAX_POINTS))).tolist()
    return tuple((x, y) for x, y in points if roof_under(terrain, (x, y)) is None)


def _best_view(battle: Battle, weapon: WeaponRef, spots: list[Body]) -> Sightline:
    """Return the sightline to the nearest point that is seen, or to the nearest of all if none is."""
    position, lines = battle.position, []
    for batch in (spots[:_FIRST_TRIES], spots[_FIRST_TRIES:]):
        lines += sightlines(position, sight_request(battle, weapon, batch))
        if seen := next((line for line in lines if line.visible), None):
            return seen
    if weapon_of(battle, weapon).traits.is_indirect:
        lines += scout_sightlines(battle, lines[0].viewer, spots)
    return next((line for line in lines if line.visible), lines[0])
