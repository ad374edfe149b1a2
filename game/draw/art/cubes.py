"""Draws a board of cubes as SVG, in inches.

It shows the cubes that the rules see, and not the map's pieces.
"""

from collections.abc import Iterator
from functools import cache
from random import Random

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from game.draw import svg
from game.draw.art import decks
from game.draw.art.details import block, scatter
from game.draw.palette import INK, WHITE, Colour, css, mix
from game.table.cubes import CUBE, Cubes, Square, cubes_of, outline_of, side_between
from game.table.measure import Point
from game.table.terrain import Table, terrain_of

WALL: Colour = (201, 128, 92)

_FLOORS: list[Colour] = [(41, 47, 54), (78, 89, 102), (108, 121, 135), (139, 151, 164), (165, 175, 186)]
_BLACK = "#05080c"
_SHADOW = 0.42, 0.52  # a shadow's offset in inches, for each level of drop
_FACE = 0.15, 0.24  # the depth of a block's east and south faces, for each level of drop
_DEEPEST = 3  # a drop of more levels than this looks no deeper
_WALL_DEPTH = 0.38
_VARIATIONS = 7  # the number of variations of floor and of cover, so that neighbours differ


def floor_colour(level: int) -> Colour:
    return _FLOORS[min(level, len(_FLOORS) - 1)]


def board_art(table: Table) -> Iterator[str]:
    """Yield the floors from the lowest level up, each with its cover and shadows, and then the walls."""
    cubes = cubes_of(table)
    yield "" if table.picture else svg.path(terrain_of(table).outline, css(mix(_FLOORS[0], INK, 0.6)))
    for level in sorted(set(cubes.levels.values())):
        squares = [square for square in cubes.squares if cubes.levels[square] == level]
        for square in squares:
            variation = Random(str(square)).randrange(_VARIATIONS)
            if level:
                floor = _roof(level, variation)
            elif table.picture:
                floor = _seams()
            else:
                floor = _paving(variation)
            yield _place_on_square(square, floor + (_cover(variation) if square in cubes.cover else ""))
        floors = shapely.union_all([outline_of(square) for square in squares])
        yield svg.path(_shadows(cubes, level) & floors, _BLACK, fill_opacity=0.52)
        if level:
            for square in squares:
                yield from _faces(cubes, square)
            yield svg.path(floors, stroke=_BLACK, stroke_width=0.07)
    for side, top in sorted(cubes.walls.items(), key=lambda wall: wall[1]):
        yield from _wall(side, top - min(cubes.levels[square] for square in side))


def _place_on_square(square: Square, art: str) -> str:
    return f'<g transform="translate({square[0] * CUBE:g},{square[1] * CUBE:g})">{art}</g>'


@cache
def _seams() -> str:
    return svg.path(outline_of((0, 0)), stroke="#66727f", stroke_width=0.05)


@cache
def _paving(variation: int) -> str:
    rng, square, colour = Random(variation), outline_of((0, 0)), _FLOORS[0]
    joints = shapely.linestrings([[(CUBE / 2, 0), (CUBE / 2, CUBE)], [(0, CUBE / 2), (CUBE, CUBE / 2)]])
    grit = [block(at, 0.09, 0.06, rng.uniform(0, 180)) for at in scatter(outline_of((0, 0), 0.2), 9, rng)]
    parts = [
        svg.path(square, css(mix(colour, WHITE, variation * 0.004))),
        svg.path(joints, stroke=_BLACK, stroke_width=0.03, stroke_opacity=0.22),
        svg.path(grit, "#ffffff", fill_opacity=0.07),
    ]
    if variation == 0:  # a drain
        slots = [block((2.25, 0.5 + k * 0.16), 0.7, 0.08, 0) for k in range(4)]
        parts.append(svg.path(slots, _BLACK, fill_opacity=0.4))
    return "".join(parts) + _seams()


@cache
def _roof(level: int, variation: int) -> str:
    colour, panel = floor_colour(level), outline_of((0, 0), 0.55)
    ribs = [shapely.LineString([(0.55, y / 100), (CUBE - 0.55, y / 100)]) for y in range(93, 240, 38)]
    ribs = [affinity.rotate(rib, 90 * (variation % 2), (CUBE / 2, CUBE / 2)) for rib in ribs]
    return "".join(
        [
            svg.path(outline_of((0, 0)), css(colour), stroke=css(mix(colour, INK, 0.45)), stroke_width=0.05),
            svg.path(
                panel, css(mix(colour, INK, 0.07)), stroke=css(mix(colour, INK, 0.2)), stroke_width=0.04
            ),
            svg.path(ribs, stroke=css(mix(colour, WHITE, 0.07)), stroke_width=0.06),
        ]
    )


@cache
def _cover(variation: int) -> str:
    """Return crates all over a cube. They are low and dull, since models stand on them."""
    rng, parts = Random(variation), [svg.path(outline_of((0, 0), 0.12), "#8a7448", fill_opacity=0.2)]
    for at in [(1.45, 0.62), (0.65, 1.35), (2.35, 1.4), (1.55, 2.35), (2.4, 2.35), (1.5, 1.5)]:
        side = rng.uniform(0.55, 0.72)
        parts += decks.crate(block(at, side, side, rng.uniform(-12, 12)), side, rng)
    veil = svg.path(outline_of((0, 0), 0.12), "#3a3529", fill_opacity=0.25)
    return "".join([*parts, veil, svg.path(outline_of((0, 0), 0.12), **decks.COVER_EDGE)])


def _shadows(cubes: Cubes, level: int) -> Shape:
    """Return the shadows of everything that stands above a level."""
    casters = [(outline_of(square), top) for square, top in cubes.levels.items() if top > level]
    casters += [(_bar(side), top) for side, top in cubes.walls.items() if top > level]
    return shapely.union_all(
        [
            (shape | affinity.translate(shape, *_offset_for_drop(_SHADOW, top - level))).convex_hull
            for shape, top in casters
        ]
    )


def _faces(cubes: Cubes, square: Square) -> Iterator[str]:
    """Yield a block's side faces.

    They lie inside its square, so that a model is always drawn where it stands.
    """
    (column, row), level = square, cubes.levels[square]
    west, north, east, south = (
        max(level - cubes.levels.get((column + x, row + y), 0), 0)
        for x, y in ((-1, 0), (0, -1), (1, 0), (0, 1))
    )
    left, top, right, bottom = outline_of(square).bounds
    x, y = right - _offset_for_drop(_FACE, east)[0], bottom - _offset_for_drop(_FACE, south)[1]
    colour = floor_colour(level)
    faces = (
        (east, 0.32, [(x, top), (right, top), (right, bottom), (x, y)]),
        (south, 0.5, [(left, y), (x, y), (right, bottom), (left, bottom)]),
    )
    for drop, shade, corners in faces:
        yield svg.path(shapely.Polygon(corners), css(mix(colour, INK, shade))) if drop else ""
    storeys = [[(left, y + k * _FACE[1]), (x, y + k * _FACE[1])] for k in range(1, min(south, _DEEPEST))]
    yield svg.path(map(shapely.LineString, storeys), stroke=css(mix(colour, INK, 0.25)), stroke_width=0.03)
    rims = (
        (west, [(left + 0.07, top), (left + 0.07, y)]),
        (north, [(left, top + 0.07), (x, top + 0.07)]),
        (east, [(x, top), (x, y)]),
        (south, [(left, y), (x, y)]),
    )
    lit = [shapely.LineString(ends) for drop, ends in rims if drop]
    yield svg.path(lit, stroke=css(mix(colour, WHITE, 0.35)), stroke_width=0.06)


def _wall(side: tuple[Square, Square], rise: int) -> Iterator[str]:
    if rise > 0:  # or it is buried between two blocks
        bar = _bar(side)
        yield svg.path(bar, css(WALL), stroke=_BLACK, stroke_width=0.07)
        yield svg.path(bar - affinity.translate(bar, -0.09, -0.11), _BLACK, fill_opacity=0.4)
        yield svg.path(bar - affinity.translate(bar, 0.07, 0.07), "#ffffff", fill_opacity=0.3)


def _bar(side: tuple[Square, Square]) -> Shape:
    return shapely.LineString(side_between(*side)).buffer(_WALL_DEPTH / 2, cap_style="flat")


def _offset_for_drop(each: Point, drop: int) -> Point:
    return each[0] * min(drop, _DEEPEST), each[1] * min(drop, _DEEPEST)
