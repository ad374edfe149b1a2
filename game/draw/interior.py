"""Draws what changes on an interior board as it is played: its airlocks, its sections and its lights."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import palette, shapes, svg, text
from game.draw.art import decks
from game.draw.art import doors as art_doors
from game.draw.art import sections as art_sections
from game.draw.art.terrain import label_point
from game.draw.viewport import Viewport
from game.engine.scene import Door, DoorState, Scene, Section
from game.table.measure import Point, distance, step
from game.table.rooms import floor_plan, section_number
from game.table.terrain import Access, Table

_NAME_CLEARANCE = 1.8  # inches that a section's name keeps from a model, where it can
_PADLOCK = "M-5,-1h10v7.5h-10zM-3.8,-1v-2.2a3.8,3.8 0 0 1 7.6,0v2.2h-1.8v-2.2a2,2 0 0 0 -4,0v2.2z"
_ARROWS = "M-1.2,-4.6v9.2l-5.3,-4.6zM1.2,-4.6v9.2l5.3,-4.6z"
_OWNERS = {
    0: "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0 -10,0z",
    1: "M0,-5.5l6,10.5h-12z",
    None: "M-6.5,0a3.2,3.2 0 0 1 6.2,-1h6.8v4.5h-2v-2.5h-4.8a3.2,3.2 0 0 1 -6.2,-1z",  # a key
}


class InteriorState(NamedTuple):
    """The parts of an interior board that can change, called its fittings: doors, sections and lights."""

    doors: tuple[tuple[int, Door], ...] = ()  # pairs of a terrain piece's index and its door
    sections: tuple[Section, ...] = ()
    is_dark: bool = False


def fittings_of(scene: Scene) -> InteriorState:
    return InteriorState(tuple(scene.doors.items()), scene.sections, scene.is_dark)


@lru_cache(maxsize=16)
def initial_fittings(table: Table) -> InteriorState:
    """Return the fittings of a table that has no battle on it."""
    if not table.is_interior:
        return InteriorState()
    plan = floor_plan(table)
    opened, doors = plan.open_at_first, []
    for airlock in plan.airlocks:
        piece, position = table.pieces[airlock], DoorState.OPEN if airlock in opened else DoorState.CLOSED
        doors.append((airlock, Door(position, piece.access, None, piece.name)))
    sections = (
        Section(plan.floor_of(rooms, opened), rooms[0], f"Section {section_number(rooms)}")
        for rooms in plan.sections(opened)
    )
    return InteriorState(tuple(doors), tuple(sections))


def fittings_art(table: Table, fittings: InteriorState) -> str:
    """Return the fittings as SVG.

    The darkness lies under the rest, which must be readable in the dark too.
    """
    if fittings == InteriorState():
        return ""
    plan = floor_plan(table)
    return "".join(
        [
            art_sections.darkness(table) if fittings.is_dark else "",
            *map(art_sections.section_art, fittings.sections),
            decks.cover_outlines(table),
            *(art_doors.door_art(plan.doorways[i], plan.frame(i), door) for i, door in fittings.doors),
        ]
    )


def draw_signs(
    surface: pygame.Surface,
    view: Viewport,
    table: Table,
    fittings: InteriorState,
    models: Sequence[Point] = (),
) -> None:
    """Draw the sections' names, clear of the models where possible, and the airlocks' signs."""
    for section in fittings.sections:
        if section.shape.area:
            _draw_section_name(surface, view, table, section, models)
    for airlock, door in fittings.doors:
        _draw_airlock_sign(surface, view, table, airlock, door)


def _draw_section_name(
    surface: pygame.Surface, view: Viewport, table: Table, section: Section, models: Sequence[Point]
) -> None:
    (x, y), room = _section_name_place(table, section.shape)
    if any(distance(model, (x, y)) < _NAME_CLEARANCE for model in models):
        (x, y), room = _section_name_place(table, section.shape, tuple(models))
    size = round(min(8 + view.ppi / view.scale / 7, 15) * view.scale)
    colour = palette.mix(art_sections.colour_of(section), palette.DIM, 0 if section.hazard else 0.35)
    name = section.label.upper()
    name = name if text.width(name, size, True) <= room * view.ppi else name.rpartition(" ")[2]
    name = text.shorten(name, size, round(max(room * view.ppi, 4 * size)), True)
    lines = [line for line in (name, (section.hazard or "").upper()) if line]
    x, y = view.to_pixels((x, y))
    for row, line in enumerate(lines):
        image = text.render(line, size, colour, True)
        place = image.get_rect(center=(x, y + (row - (len(lines) - 1) / 2) * image.height))
        if section.hazard:  # a hazard's art is too busy to write on
            shapes.box(surface, place.inflate(size // 2, 0), palette.INK, None, size // 4, 0)
        surface.blit(image, place)


@lru_cache(maxsize=256)
def _section_name_place(table: Table, floor: Shape, models: tuple[Point, ...] = ()) -> tuple[Point, float]:
    """Return the emptiest point of a floor, and the floor's width there."""
    bare = floor - _clutter(table) - shapely.MultiPoint(models).buffer(_NAME_CLEARANCE, 2)
    x, y = label_point(bare := bare if bare.area > 1 else floor)
    across = shapely.LineString([(0, y), (table.width, y)]) & floor.boundary
    return (x, y), 2 * across.distance(shapely.Point(x, y))


@lru_cache(maxsize=16)
def _clutter(table: Table) -> Shape:
    """Return the ground that a name should avoid: terrain, and the places where models gather."""
    plan = floor_plan(table)
    busy = [*plan.doorways.values(), *(shapely.Point(site.at) for site in table.markers)]
    return shapely.union_all([*plan.terrain.shapes, *(shape.buffer(2, 3) for shape in busy)])


def _draw_airlock_sign(
    surface: pygame.Surface, view: Viewport, table: Table, airlock: int, door: Door
) -> None:
    """Draw the sign on a closed airlock, or on the wall beside any other, so that the way looks clear."""
    plan, scale = floor_plan(table), view.scale * min(max(view.ppi / view.scale / 20, 0.85), 1.3)
    frame, is_gone = plan.frame(airlock), door.position is DoorState.DESTROYED
    colour, side = palette.DIM if is_gone else art_doors.colour_of(door), round(12 * scale)
    parts = [_emblem(door, side)]
    if door.label:
        size = round(10 * scale)
        words = text.shorten(door.label, size, round(max(frame.span * view.ppi, 4 * size)), True)
        parts.append(text.render(words, size, palette.DIM if is_gone else palette.TEXT, True))
    is_upright, pad = 45 < frame.bearing % 180 < 135, round(3 * scale)
    widths, heights = zip(*(part.size for part in parts), strict=True)
    plate = pygame.Rect(0, 0, *((max(widths), sum(heights)) if is_upright else (sum(widths) + pad, side)))
    at = frame.centre
    if door.position is not DoorState.CLOSED:
        far = frame.span / 2 + ((plate.h if is_upright else plate.w) / 2 + 2 * pad) / view.ppi
        beside = (step(at, frame.bearing, sign * far) for sign in (1, -1))
        at = next((point for point in beside if set(plan.terrain.at(point)).intersection(plan.walls)), at)
    plate.center = view.to_pixels(at)
    shapes.box(surface, plate.inflate(2 * pad, 2 * pad), palette.INK, colour, pad + 1)
    places = ("midtop", "midbottom") if is_upright else ("midleft", "midright")
    for part, place in zip(parts, places, strict=False):
        surface.blit(part, part.get_rect(**{place: getattr(plate, place)}))


@lru_cache(maxsize=128)
def _emblem(door: Door, side: int) -> pygame.Surface:
    if door.position is DoorState.DESTROYED:
        body = svg.element("path", d="M-4,-4l8,8m0,-8l-8,8", stroke=palette.css(palette.DIM), stroke_width=2)
    else:
        outline = {Access.LOCKED: _PADLOCK, Access.ACCESSIBLE: _ARROWS}.get(door.access, _OWNERS[door.side])
        body = svg.element("path", d=outline, fill=palette.css(art_doors.colour_of(door)))
    return svg.rasterise(body, (side, side), (side / 2, side / 2), side / 14)
