"""Draws all of a scene that lies under the models: terrain, the players' edges and the mission's ground."""

import io
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import pygame
import shapely

from game import registry
from game.draw import cube_signs, palette, shapes, svg
from game.draw.art.terrain import damage_art, table_art
from game.draw.interior import InteriorState, draw_signs, fittings_art, fittings_of, initial_fittings
from game.draw.labels import scenery
from game.draw.labels.label import TableLabel
from game.draw.labels.layer import draw_labels
from game.draw.markers import draw_claimed_ground, draw_markers
from game.draw.viewport import Viewport
from game.engine.scene import Marker, MarkerIcon, MissionArea, Scene
from game.registry import TableKind
from game.table.cubes import cubes_of
from game.table.measure import Path, Point, inches
from game.table.terrain import MarkerPurpose, Table, Terrain, TerrainKind, per_terrain, terrain_of

_ICONS = {
    MarkerPurpose.OBJECTIVE: MarkerIcon.SECRET,
    MarkerPurpose.FOCAL: MarkerIcon.FLAG,
    MarkerPurpose.INTEL: MarkerIcon.CLUE,
}
TOWER_STRIPE = (201, 86, 90)


def terrain_picture(
    table: Table,
    view: Viewport,
    ruin: Mapping[int, float] | None = None,
    fittings: InteriorState | None = None,
) -> pygame.Surface:
    """Return a picture of the table in view. `ruin` has each damaged piece's share of damage, by index."""
    return art_picture(table, terrain_art(table, ruin or {}, fittings), view)


def terrain_art(table: Table, ruin: Mapping[int, float], fittings: InteriorState | None) -> str:
    """Return a table's terrain as SVG, with its damage and its fittings."""
    damage = "".join(damage_art(table, index, share) for index, share in ruin.items())
    return table_art(table) + damage + fittings_art(table, fittings or initial_fittings(table))


def art_picture(table: Table, art: str, view: Viewport) -> pygame.Surface:
    """Return a picture of some of a table's art, over the map's own picture if it has one."""
    picture = pygame.Surface(view.size)
    picture.fill(palette.BACKDROP)
    if table.picture:
        draw_picture(picture, view, table.picture, (table.width, table.height))
    picture.blit(svg.rasterise(art, view.size, view.to_pixels((0, 0)), view.ppi))
    return picture


def draw_picture(surface: pygame.Surface, view: Viewport, picture: bytes, size: Point) -> None:
    """Draw a map's picture, stretched over a table of some size. Only the part in view is scaled."""
    image = _decode_picture(picture)
    across, down = image.width / size[0], image.height / size[1]
    (left, top), (right, bottom) = view.to_table((0, 0)), view.to_table(view.size)
    part = pygame.Rect(
        left * across, top * down, (right - left) * across + 3, (bottom - top) * down + 3
    ).clip(image.get_rect())
    if part.w and part.h:
        scaled = pygame.transform.smoothscale(
            image.subsurface(part), (part.w / across * view.ppi + 1, part.h / down * view.ppi + 1)
        )
        surface.blit(scaled, view.to_pixels((part.x / across, part.y / down)))


@lru_cache(maxsize=4)
def _decode_picture(picture: bytes) -> pygame.Surface:
    try:
        return pygame.image.load(io.BytesIO(picture), "ground.jpg").convert(pygame.Surface((1, 1), depth=32))
    except pygame.error:  # a damaged save is still worth playing
        return pygame.Surface((64, 64), depth=32)


@lru_cache(maxsize=64)
def thumbnail(table: Table, size: tuple[int, int]) -> pygame.Surface:
    return terrain_picture(table, Viewport.fitting(table.width, table.height, size))


def draw_annotations(surface: pygame.Surface, view: Viewport, scene: Scene, grid: bool = False) -> None:
    """Draw what goes between the terrain and the models: grid, zones, edges, signs and claimed ground."""
    if grid and not scene.table.is_cubes:
        _draw_grid(surface, view, scene.table)
    draw_tower_stripes(surface, view, scene.table, scene.towers)
    for plot in scene.plots:
        _draw_mission_area(surface, view, plot)
    for side, info in enumerate(scene.sides):
        for edge in info.edges:
            _draw_edge(surface, view, edge, view.sides[side])
    for marker in scene.markers:
        draw_claimed_ground(surface, view, marker)
    if scene.table.is_cubes:
        cube_signs.draw_signs(surface, view, cubes_of(scene.table))
    draw_signs(surface, view, scene.table, fittings_of(scene))


def draw_tower_stripes(surface: pygame.Surface, view: Viewport, table: Table, towers: Iterable[int]) -> None:
    """Draw a warning stripe round the roof of each building that aircraft must go round."""
    for index in towers:
        for rim in _roof_rims(terrain_of(table), index):
            points = [view.to_pixels(point) for point in rim]
            shapes.polyline(surface, points, TOWER_STRIPE, 0.2 * view.ppi, dash=0.45 * view.ppi)


@per_terrain
def _roof_rims(terrain: Terrain, index: int) -> list[list[Point]]:
    roof = terrain.shapes[index].buffer(-0.12, join_style="mitre")
    return [list(rim.coords) for rim in shapely.get_rings(shapely.get_parts(roof))]


def draw_map_annotations(surface: pygame.Surface, view: Viewport, table: Table, grid: bool) -> None:
    """Draw the grid, scales, captions and markers of a table that has no battle on it."""
    if grid and not table.is_cubes:
        _draw_grid(surface, view, table)
    labels, fittings = list(scenery.scales(view, table)), initial_fittings(table)
    if table.is_cubes:
        cube_signs.draw_signs(surface, view, cubes_of(table))
    else:
        for checks in registry.map_checks(TableKind.OUTDOORS) if table.is_outdoors else ():
            draw_tower_stripes(surface, view, table, checks.towers(table))
        labels += (
            *filter(None, _map_captions(view, table)),
            *scenery.section_names(view, table, fittings.sections),
        )
        draw_signs(surface, view, table, fittings)
    icons = _ICONS if table.is_outdoors else dict.fromkeys(MarkerPurpose, MarkerIcon.FLAG)
    markers = [Marker(site.at, 0, None, icons[site.purpose]) for site in table.markers]
    draw_labels(surface, view, labels)
    draw_markers(surface, view, table, markers)


def _map_captions(view: Viewport, table: Table) -> Iterator[TableLabel | None]:
    for index, piece in enumerate(table.pieces):
        is_tall = piece.kind in (TerrainKind.BUILDING, TerrainKind.IMPASSABLE) and piece.height > 0
        if piece.kind is not TerrainKind.AIRLOCK:
            height = inches(piece.height) if is_tall and not table.is_interior else ""
            yield scenery.fitted_caption(view, table, index, height)


def _draw_edge(surface: pygame.Surface, view: Viewport, edge: Path, colour: palette.Colour) -> None:
    """Draw a line just outside one of the table's edges."""
    (x, y), is_level, gap = edge[0], edge[0][1] == edge[1][1], 2 * view.scale
    dx, dy = (0.0, gap if y else -gap) if is_level else (gap if x else -gap, 0.0)
    shapes.polyline(surface, [(x + dx, y + dy) for x, y in map(view.to_pixels, edge)], colour, 3 * view.scale)


def _draw_mission_area(surface: pygame.Surface, view: Viewport, plot: MissionArea) -> None:
    colour = palette.DIM if plot.side is None else view.sides[plot.side]
    (left, top), (right, bottom) = view.to_pixels(plot.box[:2]), view.to_pixels(plot.box[2:])
    outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    shapes.polyline(surface, outline, colour, view.scale, 5 * view.scale if plot.side is None else 0)


def _draw_grid(surface: pygame.Surface, view: Viewport, table: Table) -> None:
    layer = pygame.Surface(view.size, pygame.SRCALPHA)
    lines: list[tuple[Point, Point, int]] = [
        ((x, 0), (x, table.height), x) for x in range(1, int(table.width))
    ]
    lines += [((0, y), (table.width, y), y) for y in range(1, int(table.height))]
    for start, end, inch in lines:
        opacity = 14 if inch % scenery.INCHES_TO_A_TICK else 40
        pygame.draw.line(layer, (*palette.WHITE, opacity), view.to_pixels(start), view.to_pixels(end))
    surface.blit(layer)
