"""Draws all of a scene that lies under the models: terrain, captions, the players' edges and the markers."""

import io
from collections.abc import Iterable, Mapping
from functools import lru_cache

import pygame
import shapely

from game import registry
from game.draw import cube_signs, palette, shapes, svg, text
from game.draw.art.terrain import damage_art, label_point, table_art
from game.draw.interior import InteriorState, draw_signs, fittings_art, fittings_of, initial_fittings
from game.draw.markers import draw_marker
from game.draw.viewport import Viewport
from game.engine.scene import Marker, MarkerIcon, MissionArea, Scene, Side
from game.registry import TableKind
from game.table.cubes import cubes_of
from game.table.measure import Path, Point, inches, point_between
from game.table.terrain import MarkerPurpose, Table, Terrain, TerrainKind, per_terrain, terrain_of

_ICONS = {
    MarkerPurpose.OBJECTIVE: MarkerIcon.SECRET,
    MarkerPurpose.FOCAL: MarkerIcon.FLAG,
    MarkerPurpose.INTEL: MarkerIcon.CLUE,
}
_TICK = 6  # inches between the numbers along the table's sides
_STRIPE = (201, 86, 90)
_SHORTEST_NAME = 4  # the fewest characters of a shortened name that are worth drawing, with its ellipsis


def terrain_picture(
    table: Table,
    view: Viewport,
    ruin: Mapping[int, float] | None = None,
    fittings: InteriorState | None = None,
) -> pygame.Surface:
    """Return a picture of the table in view. `ruin` has each damaged piece's share of damage, by index."""
    art = table_art(table) + "".join(damage_art(table, index, share) for index, share in (ruin or {}).items())
    art += fittings_art(table, fittings or initial_fittings(table))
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
    """Draw what goes between the terrain and the models: grid, zones, edges, scales, captions and markers."""
    if grid and not scene.table.is_cubes:
        _draw_grid(surface, view, scene.table)
    draw_tower_stripes(surface, view, scene.table, scene.towers)
    for plot in scene.plots:
        _draw_mission_area(surface, view, plot)
    sides = [(side, info) for side, info in enumerate(scene.sides) if info.edges]
    name_rects = [_draw_edges(surface, view, scene.table, side, info) for side, info in sides]
    _draw_scales(surface, view, scene.table, name_rects)
    if scene.table.is_cubes:
        cube_signs.draw_signs(surface, view, cubes_of(scene.table), scene.markers)
        return
    for index, piece in enumerate(scene.table.pieces):
        if piece.outline and index not in scene.doors:
            _draw_caption(surface, view, scene.table, index, scene.captions.get(index, ""))
    models = [token.at for token in scene.tokens.values() if token.at]
    draw_signs(surface, view, scene.table, fittings_of(scene), models)
    for marker in scene.markers:
        floors = (
            section.shape for section in scene.sections if shapely.intersects_xy(section.shape, *marker.at)
        )
        draw_marker(surface, view, marker, next(floors, None))


def draw_tower_stripes(surface: pygame.Surface, view: Viewport, table: Table, towers: Iterable[int]) -> None:
    """Draw a warning stripe round the roof of each building that aircraft must go round."""
    for index in towers:
        roof = terrain_of(table).shapes[index].buffer(-0.12, join_style="mitre")
        for rim in shapely.get_rings(shapely.get_parts(roof)):
            points = [view.to_pixels(point) for point in rim.coords]
            shapes.polyline(surface, points, _STRIPE, 0.2 * view.ppi, dash=0.45 * view.ppi)


def draw_map_annotations(surface: pygame.Surface, view: Viewport, table: Table, grid: bool) -> None:
    """Draw the grid, scales, captions and markers of a table that has no battle on it."""
    if grid and not table.is_cubes:
        _draw_grid(surface, view, table)
    _draw_scales(surface, view, table, [])
    if table.is_cubes:
        markers = [Marker(site.at, 0, None) for site in table.markers]
        cube_signs.draw_signs(surface, view, cubes_of(table), markers)
        return
    for checks in registry.map_checks(TableKind.OUTDOORS) if table.is_outdoors else ():
        draw_tower_stripes(surface, view, table, checks.towers(table))
    for index, piece in enumerate(table.pieces):
        is_tall = piece.kind in (TerrainKind.BUILDING, TerrainKind.IMPASSABLE) and piece.height > 0
        if piece.kind is not TerrainKind.AIRLOCK:
            height = inches(piece.height) if is_tall and not table.is_interior else ""
            _draw_caption(surface, view, table, index, height)
    draw_signs(surface, view, table, initial_fittings(table))
    for site in table.markers:
        emblem = MarkerIcon.FLAG if table.is_interior else _ICONS[site.purpose]
        draw_marker(surface, view, Marker(site.at, 0, None, emblem))


def _draw_edges(surface: pygame.Surface, view: Viewport, table: Table, side: int, info: Side) -> pygame.Rect:
    """Draw a side's table edges and its name. Return the rectangle that the name takes up."""

    def outside(edge: Path, by: float) -> list[Point]:
        (x, y), is_level = edge[0], edge[0][1] == edge[1][1]
        dx, dy = (0, 1 if y else -1) if is_level else (1 if x else -1, 0)
        return [(x + dx * by * view.scale, y + dy * by * view.scale) for x, y in map(view.to_pixels, edge)]

    colour, first = view.sides[side], info.edges[0]
    for edge in info.edges:
        shapes.polyline(surface, outside(edge, 2), colour, 3 * view.scale)
    name = text.render(f"{palette.SYMBOLS[side]} {info.name}", round(11 * view.scale), colour, True)
    if table.is_cubes and first[0][1] == first[1][1]:  # round the corner, to leave the edge to the letters
        name, (x, y) = pygame.transform.rotate(name, -90), view.to_pixels((table.width, first[0][1]))
        corner = {"bottomleft" if first[0][1] else "topleft": (x + 5 * view.scale, y)}
        return surface.blit(name, name.get_rect(**corner))
    name = name if first[0][1] == first[1][1] else pygame.transform.rotate(name, 90)
    start, end = outside(first, 13)
    return surface.blit(name, name.get_rect(center=point_between(start, end, 0.5))).inflate(6, 0)


def _draw_mission_area(surface: pygame.Surface, view: Viewport, plot: MissionArea) -> None:
    colour = palette.DIM if plot.side is None else view.sides[plot.side]
    (left, top), (right, bottom) = view.to_pixels(plot.box[:2]), view.to_pixels(plot.box[2:])
    outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    dash = 5 * view.scale if plot.side is None else 0
    shapes.polyline(surface, outline, colour, view.scale, dash)
    pad = 8 * view.scale
    # A zone may lie in a quarter's corner, so the two kinds have their words in different places.
    anchor = (
        {"topright": (right - pad, top + pad / 2)}
        if plot.side is None
        else {"topleft": (left + pad, top + pad / 2)}
    )
    if words := " · ".join(filter(None, (plot.label, plot.standing))):
        image = text.render(words, round(11.5 * view.scale), colour, True)
        place = image.get_rect(**anchor)
        shapes.box(surface, place.inflate(pad, 2), palette.INK, None, round(pad / 2), 0)
        surface.blit(image, place)


def _draw_grid(surface: pygame.Surface, view: Viewport, table: Table) -> None:
    layer = pygame.Surface(view.size, pygame.SRCALPHA)
    lines: list[tuple[Point, Point, int]] = [
        ((x, 0), (x, table.height), x) for x in range(1, int(table.width))
    ]
    lines += [((0, y), (table.width, y), y) for y in range(1, int(table.height))]
    for start, end, inch in lines:
        pygame.draw.line(
            layer, (255, 255, 255, 14 if inch % _TICK else 40), view.to_pixels(start), view.to_pixels(end)
        )
    surface.blit(layer)


def _draw_scales(surface: pygame.Surface, view: Viewport, table: Table, taken: list[pygame.Rect]) -> None:
    """Draw the inches, or the cubes' names, along the table's sides, except where `taken` has the room."""
    size, gap = round((11.5 if table.is_cubes else 10) * view.scale), 13 * view.scale
    places = (
        cube_signs.edge_names(view, cubes_of(table), gap)
        if table.is_cubes
        else _inch_labels(view, table, size, gap)
    )
    for words, at in places:
        image = text.render(words, size, palette.DIM, table.is_cubes)
        if (rect := image.get_rect(center=at)).collidelist(taken) < 0:
            surface.blit(image, rect)


def _inch_labels(view: Viewport, table: Table, size: int, gap: float) -> list[tuple[str, Point]]:
    (left, _), (_, bottom) = view.to_pixels((0, 0)), view.to_pixels((0, table.height))
    every = _TICK * (1 + int(4 * size / (view.ppi * _TICK)))
    places = [
        (inch, (view.to_pixels((inch, 0))[0], bottom + gap)) for inch in range(0, int(table.width) + 1, every)
    ]
    places += [
        (inch, (left - gap, view.to_pixels((0, inch))[1])) for inch in range(0, int(table.height) + 1, every)
    ]
    return [(str(inch), at) for inch, at in places]


def _draw_caption(surface: pygame.Surface, view: Viewport, table: Table, index: int, figures: str) -> None:
    """Draw as much of a piece's name and its figures as fits."""
    at, span = _label_place(terrain_of(table), index)
    size, room = round(min(9 + view.ppi / view.scale / 12, 14) * view.scale), span * view.ppi - 2
    if text.width(figures, size) > room:
        figures = figures.split(" · ")[0]
    if text.width(figures, size) > room:
        figures = ""
    name = _name_to_fit(table.pieces[index].name, size, int(room))
    lines = [(line, bold) for line, bold in ((name, True), (figures, False)) if line]
    x, y = view.to_pixels(at)
    for row, (line, bold) in enumerate(lines):
        middle = y + (row - (len(lines) - 1) / 2) * size * 1.25
        image = text.render_outlined(line, size, palette.TEXT, bold)
        surface.blit(image, image.get_rect(center=(x, middle)))


def _name_to_fit(name: str, size: int, room: int) -> str:
    """Return a piece's name or, if that is too wide, enough to find it by: its number, or how it starts."""
    if text.width(name, size, bold=True) <= room:
        return name
    if (last_word := name.rpartition(" ")[2]).isdigit():
        return last_word
    shortened = text.shorten(name, size, room, bold=True)
    return shortened if len(shortened) >= _SHORTEST_NAME else ""


@per_terrain
def _label_place(terrain: Terrain, index: int) -> tuple[Point, float]:
    shape = terrain.shapes[index]
    (x, y), (left, _, right, _) = label_point(shape), shape.bounds
    return (x, y), 2 * min(x - left, right - x)
