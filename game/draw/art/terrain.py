"""Draws any table as SVG, in inches. The detail is random, but each piece seeds it, so it never shifts."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import svg
from game.draw.art import cubes, decks
from game.draw.art.details import block, scatter
from game.draw.art.land import GROUND_COLOURS, land_art
from game.records import replace
from game.table.measure import Point, distance, point_between, step
from game.table.rays import edges_of
from game.table.space import areas_of
from game.table.terrain import Ground, Piece, Table, Terrain, TerrainKind, footprint, frame_of, terrain_of

_ROOFS = ["#76828f", "#7f8289", "#6f7f86", "#8a8279", "#6d7889", "#867a78"]
_LEAVES = ["#2f5a3c", "#376845", "#41764c", "#2b5139"]
_CARS = ["#8d5148", "#55708c", "#8f8a72", "#5e7a68", "#7c7f86"]
_SHADOW = (0.11, 0.15)  # a shadow's offset in inches, for each inch of height
_OVERHANG = 12  # a piece is drawn at most this many inches past the table's edge
_MOST_SCARS = 24  # on a piece that is about to fall

Painter = Callable[[Shape, Piece, Random], Iterator[str]]


@lru_cache(maxsize=8)
def table_art(table: Table) -> str:
    if table.is_interior:
        return "".join(_interior_art(table))
    if table.is_cubes:
        return "".join(cubes.board_art(table))
    standing = [piece for piece in table.pieces if piece.kind is not TerrainKind.ROAD and piece.outline]
    pieces = [
        _piece_art(piece, table.ground, (table.width, table.height))
        for piece in sorted(standing, key=lambda piece: piece.height)
    ]
    roads = tuple(piece for piece in table.pieces if piece.kind is TerrainKind.ROAD)
    return "".join([_land_art(replace(table, pieces=roads, markers=())), *pieces])


@lru_cache(maxsize=8)
def _land_art(roads_only: Table) -> str:
    """Return the ground and the roads. They are cached apart from the pieces, which may collapse."""
    return "".join(land_art(Terrain(roads_only)))


def _interior_art(table: Table) -> Iterator[str]:
    """Yield an interior board without its airlocks, which change during a game."""
    terrain = terrain_of(table)
    yield "" if table.picture else decks.plating(table)
    yield svg.path(terrain.roads & terrain.outline, GROUND_COLOURS[Ground.DECK].track)
    for index in terrain.of_kind(TerrainKind.DIFFICULT, *decks.COVER):
        yield _piece_art(table.pieces[index], Ground.DECK, (table.width, table.height))
    yield from decks.bulkheads(table)


@lru_cache(maxsize=1024)
def _piece_art(piece: Piece, ground: Ground, size: Point) -> str:
    table, rng = shapely.box(0, 0, *size), Random(str(piece.outline))
    if not (shape := footprint(piece.outline) & table.buffer(_OVERHANG, join_style="mitre")).area:
        return ""
    if ground is Ground.DECK and piece.kind in decks.COVER:
        return "".join(decks.cargo(shape, piece, rng))
    casts = piece.kind in (TerrainKind.BUILDING, TerrainKind.IMPASSABLE, TerrainKind.WALL) and piece.height
    shadow = svg.path(_shadow(shape, piece.height) & table, "#05080c", fill_opacity=0.42) if casts else ""
    if piece.kind is TerrainKind.IMPASSABLE and not piece.height:
        return "".join(_water(shape, GROUND_COLOURS[ground].bank, rng))
    if piece.kind is TerrainKind.DIFFICULT and ground not in (Ground.PAVING, Ground.EARTH):
        return "".join(_stony(shape, GROUND_COLOURS[ground].bank, rng))
    is_natural = piece.kind is TerrainKind.IMPASSABLE and ground is not Ground.PAVING and not piece.armoured
    return shadow + "".join((_crag if is_natural else _PAINTERS[piece.kind])(shape, piece, rng))


def damage_art(table: Table, index: int, share: float) -> str:
    """Return scorch marks and cracks for a piece, more of them as its share of damage nears 1."""
    return _scars(table.pieces[index].outline, index, math.ceil(share * _MOST_SCARS))


@lru_cache(maxsize=64)
def _scars(outline: tuple[Point, ...], seed: int, count: int) -> str:
    shape, rng, parts = footprint(outline), Random(seed), []
    for at in scatter(shape.buffer(-0.5), _MOST_SCARS, rng)[:count]:
        parts += [svg.circle(at, radius, "#14110f", fill_opacity=0.4) for radius in (0.5, 0.32, 0.18)]
        cracks = [
            shapely.LineString([at, step(at, angle, 0.5), step(at, angle + 18, 1)])
            for angle in rng.sample(range(360), 3)
        ]
        parts.append(svg.path(shapely.intersection(cracks, shape), stroke="#14110f", stroke_width=0.05))
    return "".join(parts)


def _building(shape: Shape, piece: Piece, rng: Random) -> Iterator[str]:
    roof, (centre, along, long, _) = rng.choice(_ROOFS), frame_of(shape)
    deck = shape.buffer(-(0.45 if piece.armoured else 0.24), join_style="mitre")
    yield svg.path(shape, roof, stroke="#1a2027", stroke_width=0.06)
    yield svg.path(shape - deck, "#ffffff", fill_opacity=0.3)
    yield svg.path(deck, "#000000", fill_opacity=0.3)
    yield svg.path(deck - affinity.translate(deck, 0.12, 0.16), "#000000", fill_opacity=0.3)
    seams = [
        block(step(centre, along, k * 0.8), 0.03, 2 * long, along) for k in range(-int(long), int(long) + 1)
    ]
    yield svg.path(shapely.intersection(seams, deck), "#000000", fill_opacity=0.12)
    free = deck.buffer(-0.15) - block(label_point(shape), 3.4, 1.5, 0)
    for at in scatter(free, shape.area * 1.2, rng):
        size = rng.choice([(0.9, 0.6), (0.55, 0.55), (1.3, 0.45), (0.35, 0.35)])
        if free.contains(plant := block(at, *size, along)):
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
            shapely.LineString([a, point_between(a, b, rng.uniform(0.15, 0.5))]),
            shapely.LineString([point_between(a, b, rng.uniform(0.7, 0.9)), b]),
        ]
    walls = shapely.union_all(shapely.buffer(stubs, 0.13, cap_style="square"))
    yield svg.path(_shadow(walls, piece.height) & shape, "#05080c", fill_opacity=0.45)
    yield svg.path(walls, "#a39884", stroke="#2a251f", stroke_width=0.03)


def _rough(shape: Shape, _: Piece, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#463f38", stroke="#9a8a72", stroke_width=0.06, stroke_dasharray="0.12 0.18")
    yield from _rubble(shape, shape.area * 4, rng)
    for at in scatter(shape.buffer(-0.7), shape.area / 4, rng):
        radius = rng.uniform(0.35, 0.6)
        yield svg.circle(at, radius, "#2c2723", stroke="#6c6152", stroke_width=0.1) + svg.circle(
            at, radius / 2, "#1e1b18"
        )


def _stony(shape: Shape, colour: str, rng: Random) -> Iterator[str]:
    yield svg.path(
        shape, colour, fill_opacity=0.6, stroke="#9a8a72", stroke_width=0.06, stroke_dasharray="0.12 0.18"
    )
    for x, y in scatter(shape.buffer(-0.3), shape.area * 3, rng):
        radius = rng.uniform(0.08, 0.26)
        yield svg.circle((x + 0.05, y + 0.07), radius, "#05080c", fill_opacity=0.35)
        yield svg.circle((x, y), radius, rng.choice(["#77736b", "#8b867c", "#615e58"]))


def _forest(shape: Shape, _: Piece, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#263b2d", stroke="#5f9468", stroke_width=0.06, stroke_dasharray="0.3 0.2")
    trees: list[Point] = []
    for at in scatter(shape.buffer(-0.55), shape.area * 8, rng):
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
    for at in scatter(shape, shape.area * 20, rng):
        angle = rng.uniform(0, 180)
        if free.contains(car := block(at, 0.8, 0.3, angle).buffer(0.06, 3)):
            free -= car.buffer(0.04)
            yield svg.path(car, rng.choice(_CARS), stroke="#15191e", stroke_width=0.03)
            yield svg.path(block(at, 0.48, 0.3, angle) - block(at, 0.24, 0.4, angle), "#1b232c")


def _obstacle(shape: Shape, _: Piece, __: Random) -> Iterator[str]:
    yield svg.path(shape, "#737b83", stroke="#1a2027", stroke_width=0.06)
    yield from (svg.path(shape.buffer(-inset), "#000000", fill_opacity=0.14) for inset in (0.15, 0.55))


def _crag(shape: Shape, _: Piece, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#57534e", stroke="#1a2027", stroke_width=0.06)
    for level, colour in enumerate(("#67625b", "#78726a", "#89837a"), 1):
        ledge = affinity.translate(
            shape.buffer(-0.45 * level).simplify(rng.uniform(0.1, 0.35)), -0.08 * level, -0.1 * level
        )
        yield svg.path(ledge, colour, stroke="#3c3935", stroke_width=0.04)


def _water(shape: Shape, bank: str, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#1f4257", stroke=bank, stroke_width=0.16)
    yield svg.path(shape.buffer(-0.7), "#1b394c")
    for x, y in scatter(shape.buffer(-0.9), shape.area / 2.5, rng):
        ripple = f"M{x - 0.5:.2f},{y:.2f}q0.25,-0.18 0.5,0t0.5,0"
        yield svg.element(
            "path", d=ripple, fill="none", stroke="#5d93b0", stroke_width=0.05, stroke_opacity=0.5
        )


def _wall(shape: Shape, _: Piece, __: Random) -> Iterator[str]:
    yield svg.path(shape, "#a3a9af", stroke="#1a2027", stroke_width=0.05)
    yield svg.path(shape.buffer(-0.12, join_style="mitre"), "#7d848c")


_PAINTERS: dict[TerrainKind, Painter] = {
    TerrainKind.BUILDING: _building,
    TerrainKind.AREA: _ruin,
    TerrainKind.DIFFICULT: _rough,
    TerrainKind.FOREST: _forest,
    TerrainKind.SCATTERED: _barricade,
    TerrainKind.IMPASSABLE: _obstacle,
    TerrainKind.WALL: _wall,
}


def label_point(shape: Shape) -> Point:
    """Return the roomiest point in a shape, or its centroid if that has nearly as much room."""
    (circle,) = shapely.maximum_inscribed_circle([shape := areas_of(shape)], 0.05)
    is_central = (
        shape.contains(shape.centroid) and shape.boundary.distance(shape.centroid) > 0.85 * circle.length
    )
    x, y = (shape.centroid if is_central else circle).coords[0]
    return x, y


def _rubble(shape: Shape, count: float, rng: Random) -> Iterator[str]:
    for at in scatter(shape.buffer(-0.3), count, rng):
        stone = block(at, rng.uniform(0.14, 0.5), rng.uniform(0.1, 0.26), rng.uniform(0, 180))
        yield svg.path(stone, rng.choice(["#6f6557", "#7f7565", "#5d554a", "#37322c"]))


def _shadow(shape: Shape, height: float) -> Shape:
    dx, dy = (min(height, 12) * share for share in _SHADOW)
    edges = edges_of(shape).reshape(-1, 2, 2)
    sides = np.asarray(shapely.convex_hull(shapely.linestrings(np.hstack([edges, np.add(edges, (dx, dy))]))))
    return shapely.union_all([shape, *sides[shapely.area(sides) > 0]])
