"""Aiming at a garrison, or at the infantry out of sight in a building (8.1, 12.6)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Shot
from game.engine.verdict import ALLOWED, Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import (
    UNSEEN_ACCURACY,
    Aim,
    is_in_reach,
    look,
    spotted,
    weapon_attack,
)
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready, range_against, weapon_of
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
from game.table.terrain import Terrain, nearest_point, per_terrain

GARRISON_ACCURACY = 2  # 8.1
_STRIDE = 0.4  # between the points of an outline that are tried
_MOST_POINTS = 400
_PROUD = 1e-4  # of the outline, so that the piece does not hide its own face
_FIRST_TRIES = 4  # the nearest points, one of which is usually seen


def aim_into(battle: Battle, weapon: WeaponRef, target: TargetId) -> Aim:
    found = model_or_garrison(target)
    shot, figures = Shot(*weapon, target), weapon_of(battle, weapon)
    garrison = found if isinstance(found, int) else battle.models[found].inside
    assert garrison is not None
    if not (
        verdict := is_ready(battle, weapon)
        and _may_fire_into(battle, weapon, garrison, not isinstance(found, int))
    ):
        return Aim(shot, verdict)

    shooter, at = battle.models[weapon[0]], battle.at(weapon[0])
    reach = max(
        range_against(battle, weapon, target), battle.unit(weapon[0]).radius + _PROUD / 2
    )  # contact will do
    nearest = nearest_point(_grown(battle.terrain, garrison), at)
    rest = _outline(battle.terrain, garrison) if within(distance(nearest, at), reach) else ()
    points = [
        point
        for point in (nearest, *rest)
        if within(distance(point, at), reach) and figures.arc.bears(at, shooter.facing, point)
    ]
    if not points:
        return Aim(shot, is_in_reach(battle, weapon, _spot(battle, target, garrison, nearest)))
    points.sort(key=lambda point: distance(point, at))
    line = _best_view(battle, weapon, [_spot(battle, target, garrison, point) for point in points])
    if not line.visible and not figures.traits.is_indirect:
        return Aim(shot, refused("8.1", f"Out of sight behind {line.blocker_name()}", 100, 100), line)

    verdict, burns = is_in_reach(battle, weapon, line.target), garrison if figures.traits.burns else None
    if isinstance(found, int):
        attack = weapon_attack(battle, shot, GARRISON_ACCURACY)
        return Aim(shot, verdict, line, attack if burns is None else replace(attack, shots=0), burns=burns)
    accuracy = figures.accuracy if line.visible else max(figures.accuracy, UNSEEN_ACCURACY)
    attack = weapon_attack(battle, shot, accuracy, cover="7.7", body_cover=True)
    return Aim(shot, verdict, line, attack, "indoors" * bool(attack.cover), burns)


def could_tell(battle: Battle, weapon: WeaponRef, target: TargetId) -> bool:
    """A quick sieve, which asks nothing of where the two are."""
    traits = weapon_of(battle, weapon).traits
    if garrison_targeted(target) is None or traits.burns:
        return traits.reaches_inside
    return len(odds(weapon_attack(battle, Shot(*weapon, target), GARRISON_ACCURACY))) > 1


def _may_fire_into(battle: Battle, weapon: WeaponRef, garrison: int, at_infantry: bool) -> Verdict:
    traits, title = weapon_of(battle, weapon).traits, garrisons.title(battle, garrison)
    if battle.models[weapon[0]].inside == garrison:
        return refused("8.5.5", f"It is inside {title}, where infantry fight only in CQB")
    if at_infantry and not traits.reaches_inside:
        return refused("7.7", f"They are deep inside {title}, and not at a wall")
    if garrisons.squads_in(battle, garrison, battle.side_of(weapon[0])) and not traits.burns:
        return refused("12.6", f"Your own infantry are in {title}, so only Flame may fire into it")
    return ALLOWED


def _spot(battle: Battle, target: TargetId, garrison: int, at: Point) -> Body:
    """A point on the top of the outline, as a body with no size."""
    piece = battle.terrain.pieces[garrison]
    # It stands in for a model, so that sight and range can be measured to it.
    return Body(
        ModelId(target),
        0,
        SquadId(target),
        at,
        _PROUD / 2,
        max(piece.height, 0.25),
        large=True,
        name=piece.title,
    )


@per_terrain
def _grown(terrain: Terrain, garrison: int) -> Shape:
    grown: Shape = terrain.shapes[garrison].buffer(_PROUD, join_style="mitre")
    return grown


@per_terrain
def _outline(terrain: Terrain, garrison: int) -> tuple[Point, ...]:
    rim = _grown(terrain, garrison).boundary
    points = shapely.get_coordinates(rim.segmentize(max(_STRIDE, rim.length / _MOST_POINTS))).tolist()
    return tuple((x, y) for x, y in points if roof_under(terrain, (x, y)) is None)


def _best_view(battle: Battle, weapon: WeaponRef, spots: list[Body]) -> Sightline:
    """Of the nearest point that is seen, or failing that of the nearest."""
    position, lines = battle.position, []
    for batch in (spots[:_FIRST_TRIES], spots[_FIRST_TRIES:]):
        lines += sightlines(position, look(battle, weapon, batch))
        if seen := next((line for line in lines if line.visible), None):
            return seen
    if weapon_of(battle, weapon).traits.is_indirect:
        lines += spotted(battle, lines[0].viewer, spots)
    return next((line for line in lines if line.visible), lines[0])
