"""Draws the ground and the roads as SVG, in inches. They are all dull, so that the models stand out."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import shapely

from game.draw import svg
from game.draw.art.details import block, scatter
from game.table.measure import step
from game.table.terrain import Ground, Table, Terrain, TerrainKind, frame_of


class GroundColours(NamedTuple):
    """The colours of one kind of ground."""

    colour: str
    fleck: str  # the colour of the tufts and streaks on it
    track: str  # the colour of its roads
    bank: str  # the colour of the banks of water, and of stony ground


GROUND_COLOURS = {
    Ground.PAVING: GroundColours("#3d444c", "", "#252b32", "#7b8690"),
    Ground.GRASS: GroundColours("#3c4a37", "#587048", "#575040", "#5c5a42"),
    Ground.EARTH: GroundColours("#47413a", "#635a4d", "#2e2d2d", "#655c4e"),
    Ground.SAND: GroundColours("#62573f", "#7d7052", "#3b3934", "#7d7052"),
    Ground.SNOW: GroundColours("#66727e", "#8996a3", "#454d56", "#a5b3bf"),
    Ground.CUBES: GroundColours("#30363d", "", "#272d35", "#7b8690"),
    Ground.DECK: GroundColours("#333b44", "#46505b", "#272d35", "#7b8690"),
}
_KERB = "#565f69"


def land_art(terrain: Terrain) -> Iterator[str]:
    """Yield the ground, unless the map has a picture of it, and then the roads."""
    table = terrain.table
    is_paved = table.ground is Ground.PAVING
    if not table.picture:
        yield from _paving(table) if is_paved else _country(table)
    yield from _streets(terrain) if is_paved else _tracks(terrain)


def _country(table: Table) -> Iterator[str]:
    outline, rng, land = (
        shapely.box(0, 0, table.width, table.height),
        Random(table.name),
        GROUND_COLOURS[table.ground],
    )
    yield svg.path(outline, land.colour)
    for tint in ("#ffffff", "#000000") * 2:
        blobs = [
            shapely.Point(at).buffer(rng.uniform(0.8, 3), 4)
            for at in scatter(outline, outline.area / 45, rng)
        ]
        patches = shapely.union_all(blobs).buffer(1.2, 4).buffer(-1.2, 4) & outline
        yield svg.path(patches, tint, fill_opacity=0.016 if tint == "#ffffff" else 0.035)
    reach = (0.3, 75) if table.ground is Ground.GRASS else (0.7, 8)
    for _ in range(2):
        places = scatter(outline.buffer(-0.8), outline.area / 12, rng)
        flecks = [
            shapely.LineString([at, step(at, rng.uniform(-25, 25) - reach[1], reach[0])]) for at in places
        ]
        yield svg.path(flecks, stroke=land.fleck, stroke_width=0.06, stroke_opacity=0.55)


def _tracks(terrain: Terrain) -> Iterator[str]:
    roads, land = terrain.roads & terrain.outline.buffer(2), GROUND_COLOURS[terrain.table.ground]
    yield svg.path(roads.buffer(0.2) & terrain.outline, land.track, fill_opacity=0.4)
    yield svg.path(roads & terrain.outline, land.track)
    ruts = roads.buffer(-0.7).boundary or shapely.LineString()
    yield svg.path(ruts & terrain.outline, stroke="#000000", stroke_width=0.22, stroke_opacity=0.13)


def _paving(table: Table) -> Iterator[str]:
    outline, rng, slab = shapely.box(0, 0, table.width, table.height), Random(table.name), 1.5
    yield svg.path(outline, GROUND_COLOURS[Ground.PAVING].colour)
    for tint in ("#ffffff", "#000000"):
        corners = {(x // slab * slab, y // slab * slab) for x, y in scatter(outline, outline.area / 14, rng)}
        slabs = [
            shapely.box(x, y, min(x + slab, table.width), min(y + slab, table.height))
            for x, y in sorted(corners)
        ]
        yield svg.path(slabs, tint, fill_opacity=0.022 if tint == "#ffffff" else 0.045)


def _streets(terrain: Terrain) -> Iterator[str]:
    roads = {
        i: terrain.shapes[i] & terrain.outline.buffer(9, join_style="mitre")
        for i in terrain.of_kind(TerrainKind.ROAD)
    }
    yield svg.path(terrain.roads.buffer(0.45, join_style="mitre").intersection(terrain.outline), "#474f58")
    yield svg.path(terrain.roads.buffer(0.08, join_style="mitre").intersection(terrain.outline), _KERB)
    yield svg.path(terrain.roads.intersection(terrain.outline), GROUND_COLOURS[Ground.PAVING].track)
    for i, road in roads.items():
        if not road.area:
            continue
        centre, along, long, wide = frame_of(road)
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
        if junctions.is_empty:
            continue
        for x, y in shapely.get_coordinates(lane & junctions.buffer(0.85).boundary):  # zebra crossings
            stripes = [
                block(step((x, y), along + 90, k * 0.46), 0.8, 0.22, along)
                for k in range(-int(wide), int(wide) + 1)
            ]
            yield svg.path(
                [stripe for stripe in stripes if road.contains(stripe)], "#9aa3ad", fill_opacity=0.32
            )
