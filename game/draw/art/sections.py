"""Draws an interior board's sections as SVG, in inches: each one's tint, fire, the void, and the dark."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import palette, svg
from game.draw.art.details import scatter
from game.engine.scene import Hazard, Section
from game.table.rooms import floor_plan
from game.table.terrain import Table

# No tint is orange, which is kept for fire, and neighbours in the list are easy to tell apart.
_TINTS: tuple[palette.Colour, ...] = (
    (70, 200, 190),
    (175, 130, 255),
    (165, 205, 80),
    (240, 120, 185),
    (95, 140, 255),
    (215, 205, 160),
    (80, 200, 110),
    (205, 215, 235),
)
_HAZARDS: dict[Hazard | None, palette.Colour] = {Hazard.FIRE: (255, 150, 70), Hazard.VOID: (190, 220, 255)}
_FLAME = "M0,.5C-.55,.5 -.5,-.05 -.25,-.3Q-.2,-.1 -.1,-.05Q-.15,-.5 .12,-.8C.1,-.35 .8,.45 0,.5Z"
_MAX_ACROSS = 24  # the most flames across a section, or lamps round a room


def colour_of(section: Section) -> palette.Colour:
    return _HAZARDS.get(section.hazard, _TINTS[section.tint % len(_TINTS)])


@lru_cache(maxsize=256)
def section_art(section: Section) -> str:
    if section.shape.is_empty:
        return ""
    if section.hazard:
        return "".join((_fire if section.hazard is Hazard.FIRE else _void)(section.shape, Random(0)))
    colour, rim = palette.css(colour_of(section)), _rim(section.shape, 0.14)
    return svg.path(section.shape, colour, fill_opacity=0.12) + svg.path(rim, colour, fill_opacity=0.4)


@lru_cache(maxsize=8)
def darkness(table: Table) -> str:
    """Return the darkness over the floor, with red emergency lamps along the walls."""
    plan = floor_plan(table)
    floor = plan.terrain.outline - plan.terrain.merged(plan.walls)
    parts = [svg.path(floor, "#02040c", fill_opacity=0.7)]
    for room in plan.rooms:
        count = min(int(room.length / 11) + 1, _MAX_ACROSS)
        for k in range(count):
            lamp = room.boundary.interpolate((k + 0.4) / count, normalized=True)
            parts += [
                svg.path(lamp.buffer(r, 6) & room, "#ff3030", fill_opacity=0.05) for r in (1.7, 1.2, 0.7)
            ]
            parts.append(svg.path(lamp.buffer(0.14, 3) & room, "#ff7a6a"))
    return "".join(parts)


def _fire(shape: Shape, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#a3260c", fill_opacity=0.42)
    yield from (svg.path(_rim(shape, depth), "#ff7a1e", fill_opacity=0.17) for depth in (0.9, 0.5, 0.2))
    left, top, right, bottom = shape.bounds
    inner, pitch = shape.buffer(-0.55), max(2.2, max(right - left, bottom - top) / _MAX_ACROSS)
    for row in range(int((bottom - top) / pitch) + 1):
        for column in range(int((right - left) / pitch) + 1):
            x, y = (
                left + (column + rng.uniform(0.2, 0.8)) * pitch,
                top + (row + rng.uniform(0.2, 0.8)) * pitch,
            )
            if shapely.intersects_xy(inner, x, y):
                size = rng.uniform(0.5, 0.85)
                yield svg.circle((x, y), size * 0.65, "#ff7a1e", fill_opacity=0.12)
                for colour, share in (("#f2661c", 1), ("#ffc94d", 0.5)):
                    place = f"translate({x:.2f},{y + size * (1 - share) * 0.4:.2f}) scale({size * share:.2f})"
                    yield svg.element("path", d=_FLAME, fill=colour, fill_opacity=0.6, transform=place)
    yield from (svg.circle(at, 0.04, "#ffc94d") for at in scatter(inner, shape.area / 3, rng))


def _void(shape: Shape, rng: Random) -> Iterator[str]:
    yield svg.path(shape, "#03051a", fill_opacity=0.74)
    yield from (svg.path(_rim(shape, depth), "#bedcff", fill_opacity=0.13) for depth in (0.45, 0.25, 0.1))
    for number, (x, y) in enumerate(scatter(shape.buffer(-0.4), shape.area * 0.9, rng)):
        yield svg.circle((x, y), rng.uniform(0.025, 0.065), "#ffffff", fill_opacity=rng.uniform(0.45, 1))
        if number % 12 == 0:
            rays = shapely.linestrings([[(x - 0.25, y), (x + 0.25, y)], [(x, y - 0.25), (x, y + 0.25)]])
            yield svg.path(rays, stroke="#dcebff", stroke_width=0.035)


def _rim(shape: Shape, depth: float) -> Shape:
    return shape - shape.buffer(-depth, join_style="mitre")
