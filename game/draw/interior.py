"""Draws what changes on an interior board as it is played: its airlocks, its sections and its lights."""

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
from game.draw.factions import colours_of
from game.draw.viewport import Viewport
from game.engine.scene import Door, DoorState, Scene, Section
from game.table.measure import Point, step
from game.table.rooms import floor_plan, section_number
from game.table.terrain import Access, Table

_NAME_PLACES, _NAME_GAP = (
    3,
    2.5,
)  # how many places a section's name has to choose from, and the inches between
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
    sides: palette.SideColours = palette.SIDES  # for the doors that a side controls


def fittings_of(scene: Scene) -> InteriorState:
    return InteriorState(tuple(scene.doors.items()), scene.sections, scene.is_dark, colours_of(scene))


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
    if not (fittings.doors or fittings.sections or fittings.is_dark):
        return ""
    plan = floor_plan(table)
    return "".join(
        [
            art_sections.darkness(table) if fittings.is_dark else "",
            *map(art_sections.section_art, fittings.sections),
            decks.cover_outlines(table),
            *(
                art_doors.door_art(plan.doorways[i], plan.frame(i), door, fittings.sides)
                for i, door in fittings.doors
            ),
        ]
    )


def draw_signs(surface: pygame.Surface, view: Viewport, table: Table, fittings: InteriorState) -> None:
    """Draw the airlocks' signs."""
    surface.fblits([_airlock_sign(view, table, airlock, door) for airlock, door in fittings.doors])


def sign_rects(view: Viewport, table: Table, fittings: InteriorState) -> list[pygame.Rect]:
    """Return the pixels that each airlock's sign takes up."""
    return [_airlock_sign(view, table, airlock, door)[1] for airlock, door in fittings.doors]


@lru_cache(maxsize=256)
def section_name_places(table: Table, floor: Shape) -> tuple[tuple[Point, ...], float]:
    """Return some empty points of a floor, the emptiest first, and the floor's width at that one."""
    bare = floor - _clutter(table)
    places = [label_point(bare if bare.area > 1 else floor)]
    while (
        len(places) < _NAME_PLACES
        and (bare := bare - shapely.Point(places[-1]).buffer(_NAME_GAP, 2)).area > 1
    ):
        places.append(label_point(bare))
    x, y = places[0]
    across = shapely.LineString([(0, y), (table.width, y)]) & floor.boundary
    return tuple(places), 2 * across.distance(shapely.Point(x, y))


@lru_cache(maxsize=16)
def _clutter(table: Table) -> Shape:
    """Return the ground that a name should avoid: terrain, and the places where models gather."""
    plan = floor_plan(table)
    busy = [*plan.doorways.values(), *(shapely.Point(site.at) for site in table.markers)]
    return shapely.union_all([*plan.terrain.shapes, *(shape.buffer(2, 3) for shape in busy)])


@lru_cache(maxsize=64)
def _airlock_sign(
    view: Viewport, table: Table, airlock: int, door: Door
) -> tuple[pygame.Surface, pygame.Rect]:
    """Return a sign and its place: on a closed airlock, or beside any other, so that the way looks clear."""
    plan, scale = floor_plan(table), view.scale * min(max(view.ppi / view.scale / 20, 0.85), 1.3)
    frame, is_gone = plan.frame(airlock), door.position is DoorState.DESTROYED
    colour, side = palette.DIM if is_gone else art_doors.colour_of(door, view.sides), round(12 * scale)
    parts = [_emblem(door, colour, side)]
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
    picture = pygame.Surface(plate.inflate(2 * pad, 2 * pad).size, pygame.SRCALPHA)
    shapes.box(picture, picture.get_rect(), palette.INK, colour, pad + 1)
    plate.topleft = pad, pad
    places = ("midtop", "midbottom") if is_upright else ("midleft", "midright")
    for part, place in zip(parts, places, strict=False):
        picture.blit(part, part.get_rect(**{place: getattr(plate, place)}))
    return picture, picture.get_rect(center=view.to_pixels(at))


@lru_cache(maxsize=128)
def _emblem(door: Door, colour: palette.Colour, side: int) -> pygame.Surface:
    if door.position is DoorState.DESTROYED:
        body = svg.element("path", d="M-4,-4l8,8m0,-8l-8,8", stroke=palette.css(palette.DIM), stroke_width=2)
    else:
        outline = {Access.LOCKED: _PADLOCK, Access.ACCESSIBLE: _ARROWS}.get(door.access, _OWNERS[door.side])
        body = svg.element("path", d=outline, fill=palette.css(colour))
    return svg.icon(body, side, 14)
