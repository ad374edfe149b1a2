"""Aircraft landing: room for the template (5.2), on the ground or a roof, and hot landing zones (5.3)."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Ring, Tone, Zone
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import SOLID, Body, TablePosition, roof_under
from game.table.measure import Point, distance, inches, within
from game.table.space import areas_of, grown_discs
from game.table.terrain import Terrain, TerrainKind, per_terrain

_MARGIN = 0.01  # inches by which a landing centre is kept clear of each limit, for the error in drawn arcs
_DISC_SIDES = 48


class AircraftSize(NamedTuple):
    """All that landing needs to know of an aircraft, for a caller that has no `Unit`."""

    dp: int  # its starting DP
    radius: float = 0.0  # the radius of its base


def template_radius(rules: HouseRules, starting_dp: int) -> float:
    """Return the radius of the template that an aircraft needs to land: small, medium or large (5.2)."""
    if starting_dp >= rules.large_template_dp:
        return rules.large_template
    return rules.medium_template if starting_dp >= rules.medium_template_dp else rules.small_template


def room_radius(rules: HouseRules, aircraft: Unit | AircraftSize) -> float:
    """Return the radius that must be clear for an aircraft to land: its template's, or its base's if more."""
    return max(template_radius(rules, aircraft.dp), aircraft.radius)


def can_land(
    position: TablePosition,
    at: Point,
    aircraft: Unit | AircraftSize,
    side: int,
    ignoring: Collection[ModelId] = (),
) -> Verdict:
    """Check that an aircraft has room to land at a point (5.2), and is not in a hot landing zone (5.3).

    The models in `ignoring` do not count as being under the template.
    """
    room = _check_room(position, at, room_radius(position.rules, aircraft), ignoring)
    return room and _check_hot_zone(position, at, template_radius(position.rules, aircraft.dp), side)


@lru_cache(maxsize=2)
def hot_zones(position: TablePosition, side: int) -> Shape:
    """Return the hot landing zones (5.3): the ground that a side's landing template may not touch."""
    rules = position.rules
    enemies = [shapely.Point(body.at).buffer(rules.hot_zone) for body in _enemies_on_ground(position, side)]
    occupied = [
        position.terrain.shapes[i].buffer(rules.garrison_hot_zone)
        for i, holder in position.occupied_garrisons
        if holder != side
    ]
    return shapely.union_all(enemies + occupied).intersection(position.terrain.outline)


def landing_ground(
    position: TablePosition, aircraft: Unit | AircraftSize, side: int, ignoring: Collection[ModelId] = ()
) -> Shape:
    """Return all the points that `can_land` allows, as a shape to draw or to search."""
    radius = room_radius(position.rules, aircraft)
    taken = [
        shapely.Point(body.at).buffer(radius + body.radius)
        for body in position.grounded
        if body.id not in ignoring
    ]
    hot = hot_zones(position, side).buffer(template_radius(position.rules, aircraft.dp))
    flat = _flat_ground(position.terrain, radius, position.rules.flight_ceiling)
    return areas_of(flat - shapely.union_all([hot, *taken]))


def landing_centres(
    position: TablePosition, aircraft: Unit, side: int, region: Shape, ignoring: Collection[ModelId] = ()
) -> Shape:
    """Return the part of a region where an aircraft may land. `can_land` allows its very edge too."""
    if region.is_empty:
        return region
    rules, terrain = position.rules, position.terrain
    radius, template = room_radius(rules, aircraft) + _MARGIN, template_radius(rules, aircraft.dp) + _MARGIN
    discs = np.array(
        [(*body.at, body.radius + radius) for body in position.grounded if body.id not in ignoring]
        + [(*body.at, rules.hot_zone + template) for body in _enemies_on_ground(position, side)]
    ).reshape(-1, 3)
    near = discs[shapely.distance(region, shapely.points(discs[:, :2])) <= discs[:, 2]]
    barred = [
        terrain.shapes[i].buffer(rules.garrison_hot_zone + template)
        for i, holder in position.occupied_garrisons
        if holder != side
    ]
    flat = areas_of(_flat_ground(terrain, radius, rules.flight_ceiling) & region)
    return areas_of(flat - shapely.union_all([*barred, grown_discs(near, 0, _DISC_SIDES)]))


@per_terrain
def _flat_ground(terrain: Terrain, radius: float, ceiling: float) -> Shape:
    """Return where a template's centre may be, on the ground or a roof, for it to be clear of terrain."""
    obstacles = [i for i, piece in enumerate(terrain.pieces) if piece.kind is not TerrainKind.ROAD]
    margins = dict(
        zip(obstacles, shapely.buffer(terrain.shapes[obstacles], radius, quad_segs=16), strict=True)
    )
    levels = [terrain.outline - shapely.union_all(list(margins.values()))]
    for i in terrain.of_kind(*SOLID):
        if (height := terrain.pieces[i].height) and within(height, ceiling):
            higher = [margin for other, margin in margins.items() if terrain.pieces[other].height > height]
            levels.append(terrain.shapes[i].buffer(-radius) - shapely.union_all(higher))
    return areas_of(shapely.union_all(levels) & terrain.outline.buffer(-radius))


def _enemies_on_ground(position: TablePosition, side: int) -> list[Body]:
    """Return the enemies on the ground that make a zone hot. Infantry in a garrison count only through it."""
    return [body for body in position.grounded if body.side != side and body.inside is None]


def _check_room(position: TablePosition, at: Point, radius: float, ignoring: Collection[ModelId]) -> Verdict:
    """Check that the template lies on the table, on one level, and clear of terrain and models (5.2)."""
    terrain, centre = position.terrain, shapely.Point(at)
    if not terrain.contains_disc(at, radius):
        return refused("5.2", f"The {inches(radius)} landing template must lie on the table")
    roof = roof_under(terrain, at)
    if roof is not None:
        piece, outline = terrain.pieces[roof], Zone(terrain.shapes[roof], Tone.BAD, filled=False)
        if not within(piece.height, ceiling := position.rules.flight_ceiling):
            text = (
                f"No landing on {piece.title}: {inches(piece.height, ceiling)} high, over {inches(ceiling)}"
            )
            return refused("5.2", text, piece.height, ceiling, outline)
        if not within(radius, rim := terrain.shapes[roof].boundary.distance(centre)):
            text = f"The template overhangs {piece.title} by {inches(radius - rim, 0)}"
            return refused("5.2", text, radius, rim, outline)
    for i in terrain.near(centre, radius):
        piece = terrain.pieces[i]
        if piece.kind is not TerrainKind.ROAD and (
            roof is None or piece.height > terrain.pieces[roof].height
        ):
            gap, outline = terrain.gap(i, centre), Zone(terrain.shapes[i], Tone.BAD, filled=False)
            text = (
                f"No room: {piece.title} is {inches(gap, radius)} away, under the {inches(radius)} template"
            )
            return refused("5.2", text if gap else f"No landing in {piece.title}", gap, radius, outline)
    for body in position.under_template(at, radius):
        if body.id not in ignoring and not body.at_wall:
            text = f"No room: {body.name} is under the {inches(radius)} template"
            gap = distance(body.at, at) - body.radius
            return refused("5.2", text, gap, radius, Ring(body.at, body.radius + 0.1, Tone.BAD))
    return Verdict(True, "5.2")


def _check_hot_zone(position: TablePosition, at: Point, radius: float, side: int) -> Verdict:
    """Check that the template's rim is far enough from enemy models and enemy-held garrisons (5.3)."""
    terrain, rules = position.terrain, position.rules
    dangers = [
        (distance(body.at, at), rules.hot_zone, body.name) for body in _enemies_on_ground(position, side)
    ]
    dangers += [
        (terrain.gap(i, shapely.Point(at)), rules.garrison_hot_zone, terrain.pieces[i].title)
        for i, holder in position.occupied_garrisons
        if holder != side
    ]
    if not dangers:
        return Verdict(True, "5.2", "Clear to land")
    from_centre, limit, name = min(dangers, key=lambda danger: danger[0] - danger[1])
    gap = max(from_centre - radius, 0)
    if within(gap, limit):
        return refused(
            "5.3",
            f"Hot landing zone: {name} is {inches(gap, limit)} from the rim, within {inches(limit)}",
            gap,
            limit,
        )
    return Verdict(True, "5.3", f"Clear to land · enemy {inches(gap, limit)} from the rim", gap, limit)
