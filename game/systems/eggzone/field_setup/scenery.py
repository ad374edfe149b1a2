"""The kinds of terrain piece that players may place, and where a piece may lie (F2.2, F2.3).

Throughout, `quarter_index` is an index in `areas.QUARTERS`.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.field_setup.areas import quarter
from game.systems.eggzone.rules.house_rules import HouseRules
from game.table.measure import TOLERANCE, Point, inches, rectangle, step, within
from game.table.rays import Floats
from game.table.terrain import Piece, Table, Terrain, TerrainKind, make_piece, per_terrain

FACINGS = range(0, 180, 15)  # the facings that are tried when looking for room
_TOUCHING = 0.1  # pieces this near count as touching
_MARGIN = 0.01  # the shaded ground keeps this far inside the legal ground
_ARC_ERROR = 0.03  # the most by which the straight sides of a buffer cut inside its arcs


@dataclass(frozen=True)
class Scenery:
    """A kind of terrain piece that a player may place, with its size in inches.

    Each is convex, and the same after a half turn, which makes its legal ground quick to find.
    """

    name: str
    kind: TerrainKind
    long: float
    wide: float
    is_oval: bool = False

    def __str__(self) -> str:
        return f"{self.name}, {self.long:g}×{inches(self.wide)}"

    def outline(self, at: Point, facing: float) -> list[Point]:
        if not self.is_oval:
            return rectangle(at, self.long, self.wide, facing)
        around = [(math.cos(i * math.tau / 14), math.sin(i * math.tau / 14)) for i in range(14)]
        return [step(step(at, facing, i * self.long / 2), facing + 90, j * self.wide / 2) for i, j in around]

    def piece(self, at: Point, facing: float) -> Piece:
        return make_piece(self.kind, self.outline(at, facing))


# Mostly buildings, which Egg Zone's infantry and dropships need.
SCENERY = (
    Scenery("Building", TerrainKind.BUILDING, 5, 5),
    Scenery("Small building", TerrainKind.BUILDING, 4, 3.5),
    Scenery("Long building", TerrainKind.BUILDING, 8, 4),
    Scenery("Large building", TerrainKind.BUILDING, 7, 6),
    Scenery("Ruin", TerrainKind.AREA, 6, 5),
    Scenery("Forest", TerrainKind.FOREST, 8, 6, is_oval=True),
    Scenery("Rough ground", TerrainKind.DIFFICULT, 9, 6, is_oval=True),
)


class Fit(IntEnum):
    """How a piece lies among the others: apart (F2.2), or by a fallback of F2.3. Lower is better."""

    APART = 0
    ADJACENT = 1
    OVERLAPPING = 2


def fraction_in_quarter(table: Table, quarter_index: int, shape: Shape) -> float:
    """Return the fraction of a shape that lies in a quarter."""
    return float(shapely.clip_by_rect(shape, *quarter(table, quarter_index)).area / shape.area)


def fits_quarter(terrain: Terrain, rules: HouseRules, scenery: Scenery, quarter_index: int) -> bool:
    """Return whether a piece can lie in a quarter at all, even overlapping others."""
    return any(
        legal_centres(terrain, rules, scenery, facing, quarter_index, Fit.OVERLAPPING).area
        for facing in FACINGS
    )


@per_terrain
def best_fit(terrain: Terrain, rules: HouseRules, scenery: Scenery, quarter_index: int) -> Fit | None:
    """Return a piece's best fit in a quarter, turned any way, or None if it cannot go there."""
    fits = (
        fit
        for fit in Fit
        for facing in FACINGS
        if legal_centres(terrain, rules, scenery, facing, quarter_index, fit).area
    )
    return next(fits, None)


@per_terrain
def legal_centres(
    terrain: Terrain, rules: HouseRules, scenery: Scenery, facing: float, quarter_index: int, fit: Fit
) -> Shape:
    """Return where a piece's centre may go in a quarter, for a facing and a fit."""
    region = _centres_in_quarter(
        terrain.table.width,
        terrain.table.height,
        scenery,
        facing % 180,
        quarter_index,
        rules.terrain_in_quarter / 100,
    )
    if fit is Fit.OVERLAPPING or region.is_empty:
        return region
    corners = np.array(scenery.outline((0, 0), facing))
    near = terrain.near(region, rules.terrain_gap + math.hypot(scenery.long, scenery.wide) / 2)
    touching = shapely.union_all([_touching_centres(terrain.shapes[i], corners) for i in near])
    if fit is Fit.APART:
        return region - touching.buffer(rules.terrain_gap + _MARGIN + _ARC_ERROR, quad_segs=12)
    return region & (touching.buffer(_TOUCHING - _MARGIN) - touching.buffer(_MARGIN))


def check_spacing(
    terrain: Terrain, rules: HouseRules, scenery: Scenery, shape: Shape, quarter_index: int
) -> Verdict:
    """Check a piece's distance from the others, given the quarter that most of it lies in."""
    gaps = {i: terrain.gap(i, shape) for i in terrain.near(shape, rules.terrain_gap)}
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    if nearest is None or within(rules.terrain_gap, gap := gaps[nearest]):
        return ALLOWED
    title, outline = terrain.pieces[nearest].title, Zone(terrain.shapes[nearest], Tone.BAD, filled=False)
    fit = best_fit(terrain, rules, scenery, quarter_index)
    wanted = inches(rules.terrain_gap)
    if fit is Fit.APART:
        text = f"It is {math.floor(gap * 100) / 100:g}″ from {title}, and there is room to keep {wanted}"
        return refused("F2.2", text, gap, rules.terrain_gap, outline)
    if fit is Fit.ADJACENT and any((terrain.shapes[i] & shape).area > TOLERANCE for i in gaps):
        return refused("F2.3", f"It overlaps {title}, and there is room beside a piece", None, None, outline)
    if fit is Fit.ADJACENT and not within(gap, _TOUCHING):
        return refused(
            "F2.3",
            f"With no room to keep {wanted}, it must touch a piece",
            gap,
            _TOUCHING,
            outline,
        )
    return Verdict(True, "F2.3", f"There is no room to keep {wanted}", gap, rules.terrain_gap)


def _touching_centres(shape: Shape, corners: Floats) -> Shape:
    """Return the centres at which a piece with these corners would touch a convex shape."""
    sums = shapely.get_coordinates(shape)[:, None] - corners
    return shapely.LineString(sums.reshape(-1, 2)).convex_hull


@lru_cache(maxsize=512)
def _centres_in_quarter(
    width: float, height: float, scenery: Scenery, facing: float, quarter_index: int, share: float
) -> Shape:
    """Return the centres at which a piece is on the table, with over `share` of it in a quarter.

    The region is worked out for the south-east quarter, from the table's centre, and then mirrored.
    """
    corners, (row, column) = np.array(scenery.outline((0, 0), facing)), divmod(quarter_index, 2)
    outward = np.array([2 * column - 1, 2 * row - 1])
    furthest = np.array([width, height]) / 2 - corners.max(axis=0) - _MARGIN
    if furthest.min() <= 0:
        return shapely.Polygon()
    facing = facing if row == column else -facing % 180
    (left, top), far = _least_offsets(scenery, facing, share), 2 * max(width, height)
    far_corners = (far, top + _MARGIN), (far, far), (left + _MARGIN, far)
    inner = shapely.multipoints([*_share_in_curve(scenery, facing, share), *far_corners]).convex_hull
    inner &= shapely.box(0, 0, *furthest)
    placed: Shape = shapely.transform(inner, lambda points: points * outward + (width / 2, height / 2))
    return placed


@lru_cache(maxsize=256)
def _least_offsets(scenery: Scenery, facing: float, share: float) -> Point:
    """Return the x, and the y, that a piece's centre must pass for `share` of it to be past that axis."""
    starts = np.array([(0, scenery.long), (scenery.long, 0)])  # each is clear of the other axis
    x, y = _bisect(scenery, facing, share, starts, np.eye(2))[0].tolist()
    return x, y


@lru_cache(maxsize=256)
def _share_in_curve(scenery: Scenery, facing: float, share: float) -> list[Point]:
    """Return points on the curve of centres at which just over `share` of a piece is in the corner x, y > 0.

    The centres beyond the curve make a convex region.
    """
    start = np.array(_least_offsets(scenery, facing, share))
    rays = np.array([step((0, 0), angle, 1) for angle in (0.3, 1.5, 4, 8, 15, 25, 37, 45)])
    rays = np.vstack([rays, rays[:, ::-1]])
    _, far_enough = _bisect(scenery, facing, share, start, rays)
    return [(x + _MARGIN, y + _MARGIN) for x, y in (start + rays * far_enough[:, None]).tolist()]


def _bisect(
    scenery: Scenery, facing: float, share: float, starts: Floats, rays: Floats
) -> tuple[Floats, Floats]:
    """Return, for each ray, two close distances between which `share` of a piece comes into the corner."""
    corners = np.array(scenery.outline((0, 0), facing))
    low = np.zeros(len(rays))
    high = np.full(len(rays), 2.0 * scenery.long)
    corner = shapely.box(0, 0, 999, 999)
    for _ in range(11):
        middle = (low + high) / 2
        shapes = shapely.polygons(corners + (starts + rays * middle[:, None])[:, None])
        is_in = shapely.area(shapes & corner) > shapely.area(shapes) * share
        low, high = np.where(is_in, low, middle), np.where(is_in, middle, high)
    return low, high
