"""Any table as SVG, in inches. The detail is random, but seeded by each piece, so it never shifts."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import svg
from game.table.measure import Point, bearing, between, distance, step
from game.table.rays import edges_of
from game.table.terrain import Kind, Piece, Table, Terrain, terrain_of

_PAVING, _ASPHALT, _KERB = "#3d444c", "#252b32", "#565f69"
_ROOFS = ["#76828f", "#7f8289", "#6f7f86", "#8a8279", "#6d7889", "#867a78"]
_LEAVES = ["#2f5a3c", "#376845", "#41764c", "#2b5139"]
_CARS = ["#8d5148", "#55708c", "#8f8a72", "#5e7a68", "#7c7f86"]
_SHADOW = (0.11, 0.15)  # inches for each inch of height
_MOST_DETAILS = 300  # to a piece, however large

Painter = Callable[[Shape, Piece, Random], Iterator[str]]


@lru_cache(maxsize=8)
def table_art(table: Table) -> str:
    terrain = terrain_of(table)
    parts = [*_paving(table), *_streets(terrain)]
    standing = sorted(
        (i for i, piece in enumerate(table.pieces) if piece.kind is not Kind.ROAD and piece.outline),
        key=lambda i: table.pieces[i].height,
    )
    for i in standing:
        piece, shape = table.pieces[i], terrain.shapes[i]
        if piece.kind in (Kind.BUILDING, Kind.IMPASSABLE, Kind.WALL) and piece.height:
            parts.append(
                svg.path(
                    _shadow(shape, piece.height).intersection(terrain.outline), "#05080c", fill_opacity=0.42
                )
            )
        parts += _PAINTERS[piece.kind](shape, piece, Random(str(piece.outline)))
    return "".join(parts)


def damage_art(table: Table, index: int, share: float) -> str:
    """Scorch marks and cracks, more of them as a piece nears its end."""
    shape, rng, parts = terrain_of(table).shapes[index], Random(index), []
    for at in _scatter(shape.buffer(-0.5), 24, rng)[: math.ceil(share * 24)]:
        parts += [svg.circle(at, radius, "#14110f", fill_opacity=0.4) for radius in (0.5, 0.32, 0.18)]
        cracks = [
            shapely.LineString([at, step(at, angle, 0.5), step(at, angle + 18, 1)])
            for angle in rng.sample(range(360), 3)
        ]
        parts.append(svg.path(shapely.intersection(cracks, shape), stroke="#14110f", stroke_width=0.05))
    return "".join(parts)


def _paving(table: Table) -> Iterator[str]:
    outline, rng, slab = shapely.box(0, 0, table.width, table.height), Random(table.name), 1.5
    yield svg.path(outline, _PAVING)
    for tint in ("#ffffff", "#000000"):
        corners = {(x // slab * slab, y // slab * slab) for x, y in _scatter(outline, outline.area / 14, rng)}
        slabs = [
            shapely.box(x, y, min(x + slab, table.width), min(y + slab, table.height))
            for x, y in sorted(corners)
        ]
        yield svg.path(slabs, tint, fill_opacity=0.022 if tint == "#ffffff" else 0.045)


def _streets(terrain: Terrain) -> Iterator[str]:
    roads = {i: terrain.shapes[i] for i in terrain.of_kind(Kind.ROAD)}
    yield svg.path(terrain.roads.buffer(0.45, join_style="mitre").intersection(terrain.outline), "#474f58")
    yield svg.path(terrain.roads.buffer(0.08, join_style="mitre").intersection(terrain.outline), _KERB)
    yield svg.path(terrain.roads.intersection(terrain.outline), _ASPHALT)
    for i, road in roads.items():
        centre, along, long, wide = _frame(road)
        if long < 2 * wide or road.area < 0.8 * long * wide:  # a square or a bend, which has no lanes
            yield svg.path(
                road.buffer(-1.5).boundary, stroke="#59626c", stroke_width=0.07, stroke_dasharray="0.6 0.6"
            )
            continue
        junctions = shapely.union_all([roads[j] for j in terrain.near(road) if j in roads and j != i])
        lane = (
            shapely.LineString([step(centre, along, -long / 2), step(centre, along, long / 2)])
            & road
            & terrain.outline
        )
        yield svg.path(
            lane - junctions.buffer(1.7), stroke="#7c7a62", stroke_width=0.08, stroke_dasharray="0.9 0.8"
        )
        for x, y in (
            shapely.get_coordinates(lane & junctions.buffer(0.85).boundary) if not junctions.is_empty else ()
        ):
            stripes = [
                _block(step((x, y), along + 90, k * 0.46), 0.8, 0.22, along)
                for k in range(-int(wide), int(wide) + 1)
            ]
            yield svg.path(
                [stripe for stripe in stripes if road.contains(stripe)], "#9aa3ad", fill_opacity=0.32
            )


def _building(shape: Shape, piece: Piece, rng: Random) -> Iterator[str]:
    roof, (centre, along, long, _) = rng.choice(_ROOFS), _frame(shape)
    deck = shape.buffer(-(0.45 if piece.armoured else 0.24), join_style="mitre")
    yield svg.path(shape, roof, stroke="#1a2027", stroke_width=0.06)
    yield svg.path(shape - deck, "#ffffff", fill_opacity=0.3)
    yield svg.path(deck, "#000000", fill_opacity=0.3)
    yield svg.path(deck - affinity.translate(deck, 0.12, 0.16), "#000000", fill_opacity=0.3)
    seams = [
        _block(step(centre, along, k * 0.8), 0.03, 2 * long, along) for k in range(-int(long), int(long) + 1)
    ]
    yield svg.path(shapely.intersection(seams, deck), "#000000", fill_opacity=0.12)
    if piece.height > 8:  # a tower, which aircraft must go round, wears a warning stripe
        yield svg.path(
            shape.buffer(-0.12, join_style="mitre").boundary,
            stroke="#c9565a",
            stroke_width=0.2,
            stroke_dasharray="0.45 0.45",
        )
    free = deck.buffer(-0.15) - _block(label_point(shape), 3.4, 1.5, 0)
    for at in _scatter(free, shape.area * 1.2, rng):
        size = rng.choice([(0.9, 0.6), (0.55, 0.55), (1.3, 0.45), (0.35, 0.35)])
        if free.contains(plant := _block(at, *size, along)):
            free -= plant.buffer(0.45)
            yield svg.path(_shadow(plant, 0.8), "#000000", fill_opacity=0.3)
            yield svg.path(
                plant, "#6d94ab" if size[0] > 1 else "#98a2ac", stroke="#39424b", stroke_width=0.035
            )
            yield svg.circle(at, 0.17, "#49535d") if size[1] > 0.5 else ""


def _ruin(shape: Shape, piece: Piece, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#4b443c", stroke="#9a8a72", stroke_width=0.06, stroke_dasharray="0.3 0.2")
    yield from _rubble(shape, shape.area * 2.6, rng)
    stubs = []
    for x1, y1, x2, y2 in edges_of(shape.buffer(-0.3, join_style="mitre")):
        a, b = (x1, y1), (x2, y2)
        stubs += [
            shapely.LineString([a, between(a, b, rng.uniform(0.15, 0.5))]),
            shapely.LineString([between(a, b, rng.uniform(0.7, 0.9)), b]),
        ]
    walls = shapely.union_all(shapely.buffer(stubs, 0.13, cap_style="square"))
    yield svg.path(_shadow(walls, piece.height) & shape, "#05080c", fill_opacity=0.45)
    yield svg.path(walls, "#a39884", stroke="#2a251f", stroke_width=0.03)


def _rough(shape: Shape, _: Piece, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#463f38", stroke="#9a8a72", stroke_width=0.06, stroke_dasharray="0.12 0.18")
    yield from _rubble(shape, shape.area * 4, rng)
    for at in _scatter(shape.buffer(-0.7), shape.area / 4, rng):
        radius = rng.uniform(0.35, 0.6)
        yield svg.circle(at, radius, "#2c2723", stroke="#6c6152", stroke_width=0.1) + svg.circle(
            at, radius / 2, "#1e1b18"
        )


def _forest(shape: Shape, _: Piece, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#263b2d", stroke="#5f9468", stroke_width=0.06, stroke_dasharray="0.3 0.2")
    trees: list[Point] = []
    for at in _scatter(shape.buffer(-0.55), shape.area * 8, rng):
        if all(distance(at, other) > 0.8 for other in trees):
            trees.append(at)
    for x, y in sorted(trees, key=sum, reverse=True):
        radius = rng.uniform(0.48, 0.7)
        crown = shapely.union_all(
            [
                shapely.Point(step((x, y), k * 60 + 40 * x, radius / 2)).buffer(radius * 0.55, 4)
                for k in range(6)
            ]
        )
        yield svg.circle((x + 0.16, y + 0.22), radius, "#05080c", fill_opacity=0.35)
        yield svg.path(crown, rng.choice(_LEAVES))
        yield svg.circle((x - radius * 0.22, y - radius * 0.26), radius * 0.45, "#9fd08a", fill_opacity=0.16)


def _barricade(shape: Shape, _: Piece, rng: Random) -> Iterator[str]:
    yield svg.path(
        shape, "#5b5346", fill_opacity=0.5, stroke="#9a8a72", stroke_width=0.06, stroke_dasharray="0.3 0.2"
    )
    free: Shape = shape.buffer(-0.05)
    for at in _scatter(shape, shape.area * 20, rng):
        angle = rng.uniform(0, 180)
        if free.contains(car := _block(at, 0.8, 0.3, angle).buffer(0.06, 3)):
            free -= car.buffer(0.04)
            yield svg.path(car, rng.choice(_CARS), stroke="#15191e", stroke_width=0.03)
            yield svg.path(_block(at, 0.48, 0.3, angle) - _block(at, 0.24, 0.4, angle), "#1b232c")


def _obstacle(shape: Shape, piece: Piece, rng: Random) -> Iterator[str]:
    if piece.height:
        yield svg.path(shape, "#737b83", stroke="#1a2027", stroke_width=0.06)
        yield from (svg.path(shape.buffer(-inset), "#000000", fill_opacity=0.14) for inset in (0.15, 0.55))
        return
    yield svg.path(shape, "#1f4257", stroke="#7b8690", stroke_width=0.16)  # with no height, it is water
    yield svg.path(shape.buffer(-0.7), "#1b394c")
    for x, y in _scatter(shape.buffer(-0.9), shape.area / 2.5, rng):
        ripple = f"M{x - 0.5:.2f},{y:.2f}q0.25,-0.18 0.5,0t0.5,0"
        yield svg.element(
            "path", d=ripple, fill="none", stroke="#5d93b0", stroke_width=0.05, stroke_opacity=0.5
        )


def _wall(shape: Shape, _: Piece, __: Random) -> Iterator[str]:
    yield svg.path(shape, "#a3a9af", stroke="#1a2027", stroke_width=0.05)
    yield svg.path(shape.buffer(-0.12, join_style="mitre"), "#7d848c")


_PAINTERS: dict[Kind, Painter] = {
    Kind.BUILDING: _building,
    Kind.AREA: _ruin,
    Kind.DIFFICULT: _rough,
    Kind.FOREST: _forest,
    Kind.SCATTERED: _barricade,
    Kind.IMPASSABLE: _obstacle,
    Kind.WALL: _wall,
}


def label_point(shape: Shape) -> Point:
    """The roomiest place in a shape, and of equally roomy ones the most central."""
    (circle,) = shapely.maximum_inscribed_circle([shape], 0.05)
    is_central = (
        shape.contains(shape.centroid) and shape.boundary.distance(shape.centroid) > 0.85 * circle.length
    )
    x, y = (shape.centroid if is_central else circle).coords[0]
    return x, y


def _rubble(shape: Shape, count: float, rng: Random) -> Iterator[str]:
    for at in _scatter(shape.buffer(-0.3), count, rng):
        stone = _block(at, rng.uniform(0.14, 0.5), rng.uniform(0.1, 0.26), rng.uniform(0, 180))
        yield svg.path(stone, rng.choice(["#6f6557", "#7f7565", "#5d554a", "#37322c"]))


def _shadow(shape: Shape, height: float) -> Shape:
    dx, dy = (min(height, 12) * share for share in _SHADOW)
    sides = [
        shapely.MultiPoint([(a, b), (c, d), (c + dx, d + dy), (a + dx, b + dy)]).convex_hull
        for a, b, c, d in edges_of(shape)
    ]
    return shapely.union_all([shape, *(side for side in sides if side.area)])


def _frame(shape: Shape) -> tuple[Point, float, float, float]:
    """The centre, bearing, length and width of the smallest rectangle round a shape."""
    a, b, c = ((x, y) for x, y in shapely.get_coordinates(shapely.oriented_envelope(shape))[:3])
    sides = sorted([(distance(a, b), bearing(a, b)), (distance(b, c), bearing(b, c))])
    return between(a, c, 0.5), sides[1][1], sides[1][0], sides[0][0]


def _block(centre: Point, long: float, wide: float, along: float) -> Shape:
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return shapely.Polygon(
        [step(step(centre, along, i * long / 2), along + 90, j * wide / 2) for i, j in corners]
    )


def _scatter(shape: Shape, count: float, rng: Random) -> list[Point]:
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    wanted = min(math.ceil(count), _MOST_DETAILS)
    points = [(rng.uniform(left, right), rng.uniform(top, bottom)) for _ in range(3 * wanted)]
    return [
        point
        for point, inside in zip(points, shapely.intersects(shape, shapely.points(points)), strict=True)
        if inside
    ][:wanted]
