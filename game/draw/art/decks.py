"""Draws a ship's deck, bulkheads and cargo as SVG, in inches."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import svg
from game.draw.art.details import block, scatter
from game.draw.art.land import GROUND_COLOURS
from game.table.measure import step
from game.table.rooms import floor_plan
from game.table.space import areas_of
from game.table.terrain import Ground, Piece, Table, TerrainKind, frame_of

COVER = TerrainKind.AREA, TerrainKind.FOREST, TerrainKind.SCATTERED
COVER_EDGE = {"stroke": "#b5a488", "stroke_width": "0.06", "stroke_dasharray": "0.3 0.2"}

_PLATE = 2  # a deck plate's side in inches, the same as a cell of the usual tiles
_MAX_PLATES = 40  # the most plates along a side of the table, however long it is
_MAX_CARGO = 8  # the most crates along a side of one piece
_CRATES = ["#7a6a4c", "#5f6f58", "#7b5a48", "#5c6a78"]
_BLACK, _SEAM = "#05080c", "#1a2027"


def plating(table: Table) -> str:
    return _plating(table.width, table.height)


@lru_cache(maxsize=8)
def _plating(width: float, height: float) -> str:
    deck, rng, land = shapely.box(0, 0, width, height), Random(0), GROUND_COLOURS[Ground.DECK]
    side = _PLATE * (1 + int(max(width, height) / _PLATE / _MAX_PLATES))
    xs, ys = range(0, int(width) + 1, side), range(0, int(height) + 1, side)
    plates = [(x, y) for x in xs for y in ys if x < width and y < height]
    parts = [svg.path(deck, land.colour)]
    for tint, opacity in (("#ffffff", 0.025), ("#000000", 0.08)):
        worn = [shapely.box(x, y, x + side, y + side) for x, y in rng.sample(plates, len(plates) // 5)]
        parts.append(svg.path(shapely.intersection(worn, deck), tint, fill_opacity=opacity))
    slots = [
        shapely.box(x + side * 0.25, y + side * k / 10, x + side * 0.75, y + side * (k + 0.45) / 10)
        for x, y in rng.sample(plates, len(plates) // 12)
        for k in range(3, 8)
    ]
    rivets = [
        block((x + dx, y + dy), 0.07, 0.07, 45)
        for x, y in plates
        for dx in (0.2, side - 0.2)
        for dy in (0.2, side - 0.2)
    ]
    seams = [shapely.LineString([(x, 0), (x, height)]) for x in xs]
    seams += [shapely.LineString([(0, y), (width, y)]) for y in ys]
    return "".join(
        [
            *parts,
            svg.path(filter(deck.contains, slots), _BLACK, fill_opacity=0.3),
            svg.path(filter(deck.contains, rivets), "#ffffff", fill_opacity=0.13),
            svg.path(seams, stroke=land.track, stroke_width=0.06),
        ]
    )


def bulkheads(table: Table) -> Iterator[str]:
    """Yield all the walls as one shape, so that no seam shows where two meet."""
    plan = floor_plan(table)
    deck = plan.terrain.outline
    walls = areas_of(plan.terrain.merged(plan.walls) & deck)
    hull = deck.buffer(0.2, join_style="mitre") - deck
    for reach in (0.5, 0.25):
        shade = affinity.translate((walls | hull).buffer(reach, 3), reach / 3, reach / 2)
        yield svg.path(shade & deck, _BLACK, fill_opacity=0.2)
    solid = (walls | hull).buffer(0.001, join_style="mitre")
    core = solid.buffer(-0.17, join_style="mitre")
    yield svg.path(solid, "#8793a0", stroke=_BLACK, stroke_width=0.06)
    yield svg.path(solid - affinity.translate(solid, -0.07, -0.07), _BLACK, fill_opacity=0.35)
    yield svg.path(core, "#171c22")
    ribs = [
        shapely.LineString([(k, 0), (k - table.height, table.height)])
        for k in range(int(table.width + table.height))
    ]
    yield svg.path(shapely.intersection(ribs, core), stroke="#2c353f", stroke_width=0.2)


def cover_outlines(table: Table) -> str:
    """Return the outlines of all cover.

    They are drawn over any hazard, since the cover still counts there.
    """
    plan = floor_plan(table)
    cover = plan.terrain.merged(plan.terrain.of_kind(*COVER)) & plan.terrain.outline
    cover -= plan.terrain.merged(plan.walls)
    return svg.path(cover, **COVER_EDGE)


def cargo(shape: Shape, piece: Piece, rng: Random) -> Iterator[str]:
    """Yield the crates or machinery on a piece that gives cover.

    Models stand on it, so it is low and dull.
    """
    yield svg.path(shape, _BLACK, fill_opacity=0.25)
    is_machinery = piece.kind is not TerrainKind.SCATTERED
    centre, along, long, wide = frame_of(shape)
    if is_machinery:
        pipes = [block(step(centre, along + 90, k * wide / 4), long - 0.3, 0.16, along) for k in (-1, 1)]
        yield svg.path(shapely.intersection(pipes, shape), "#6b5f4f", stroke=_SEAM, stroke_width=0.03)
    columns, rows = (
        min(max(round(side / (1.5 if is_machinery else 1.1)), 1), _MAX_CARGO) for side in (long, wide)
    )
    size = min(long / columns, wide / rows)
    for column in range(columns):
        for row in range(rows):
            at = step(centre, along, (column + 0.5) * long / columns - long / 2)
            at = step(at, along + 90, (row + 0.5) * wide / rows - wide / 2)
            side = size * rng.uniform(0.62, 0.8)
            box = block(at, side, side, along + (0 if is_machinery else rng.uniform(-9, 9)))
            if shape.contains(box):
                yield from (_machine if is_machinery else crate)(box, side, rng)


def crate(box: Shape, side: float, rng: Random) -> Iterator[str]:
    (x, y), colour = box.centroid.coords[0], rng.choice(_CRATES)
    if rng.random() < 0.22:  # a drum
        yield svg.circle((x + 0.06, y + 0.08), side / 2, _BLACK, fill_opacity=0.4)
        yield svg.circle((x, y), side / 2, colour, stroke=_SEAM, stroke_width=0.04)
        yield svg.circle((x, y), side / 3, stroke=_BLACK, stroke_width=0.04, stroke_opacity=0.4)
        return
    lid = affinity.scale(box, 0.74, 0.74)
    a, b, c, d = shapely.get_coordinates(lid)[:4]
    yield svg.path(affinity.translate(box, 0.06, 0.08), _BLACK, fill_opacity=0.4)
    yield svg.path(box, colour, stroke=_SEAM, stroke_width=0.04)
    yield svg.path(lid, _BLACK, fill_opacity=0.25)
    yield svg.path(shapely.linestrings([[a, c], [b, d]]), stroke=colour, stroke_width=0.08)


def _machine(box: Shape, side: float, rng: Random) -> Iterator[str]:
    x, y = box.centroid.coords[0]
    yield svg.path(affinity.translate(box, 0.07, 0.1), _BLACK, fill_opacity=0.4)
    yield svg.path(box, "#58636e", stroke=_SEAM, stroke_width=0.04)
    if rng.random() < 0.55:  # a fan
        blades = [block(step((x, y), k * 60, side / 6), side / 3, side / 9, k * 60 + 25) for k in range(6)]
        yield svg.circle((x, y), side * 0.4, "#20272e") + svg.path(blades, "#6c7884")
        yield svg.circle((x, y), side / 12, "#8793a0")
    else:
        yield svg.path(panel := affinity.scale(box, 0.72, 0.72), "#20272e")
        for at in scatter(panel.buffer(-0.1), 5, rng):
            yield svg.circle(at, 0.05, rng.choice(["#6fb7a8", "#b9a35c"]))
