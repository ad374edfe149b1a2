"""The pictures on command cards: an emblem for each kind of effect, and the pattern on the back."""

import math
from functools import lru_cache

import pygame

from game.draw import palette, svg
from game.draw.palette import Colour, css, mix
from game.engine.cards import Emblem

# Each is the path of its lines and the path of its solid parts, in a square from −20 to 20.
_EMBLEMS = {
    Emblem.SIGHTS: (
        "M-13,0A13,13 0 1 1 13,0A13,13 0 1 1 -13,0ZM0,-19V-7M0,19V7M-19,0H-7M19,0H7",
        "M-2.6,0A2.6,2.6 0 1 1 2.6,0A2.6,2.6 0 1 1 -2.6,0Z",
    ),
    Emblem.BOLT: ("", "M6,-20L-13,4H-2L-6,20L13,-5H2Z"),
    Emblem.SMOKE: (
        "M-17,12H5M10,12H16M-9,18H11",
        "M-11,7A7,7 0 0 1 -12,-7A10,10 0 0 1 7,-10A8.6,8.6 0 1 1 11,7Z",
    ),
    Emblem.ARMOUR: (
        "M0,-18L15,-13V0Q15,12 0,19Q-15,12 -15,0V-13Z",
        "M0,-12L9.5,-8.8V0Q9.5,8 0,13Z",
    ),
    Emblem.DOME: (
        "M-18,13A18,22 0 0 1 18,13ZM0,-19V-14M-13,-15L-10,-11M13,-15L10,-11",
        "M-9,9A9,11 0 0 1 9,9Z",
    ),
    Emblem.CHEVRONS: ("M-17,-9L-9,0L-17,9", "M-9,-15H-2L9,0L-2,15H-9L2,0ZM3,-15H9L20,0L9,15H3L14,0Z"),
    Emblem.BLADES: (
        "M-14,5L-5,14M14,5L5,14M-10,10L-16,16M10,10L16,16",
        "M18,-18L16,-11L-7,11L-11,7L11,-16ZM-18,-18L-16,-11L7,11L11,7L-11,-16Z",
    ),
    Emblem.BANNER: ("M-12,-18V18M-18,18H-6", "M-9,-17H18L11,-8L18,1H-9Z"),
    Emblem.LENS: (
        "M-16,-4A12,12 0 1 1 8,-4A12,12 0 1 1 -16,-4ZM-10,-5A6,6 0 0 1 -5,-10",
        "M7,3L19,15L15,19L3,7Z",
    ),
    Emblem.SPANNER: (
        "",
        "M11,-18L4,-11L6,-6L11,-4L18,-11A11,11 0 0 1 4,2L-11,17A4.2,4.2 0 0 1 -17,11L-2,-4"
        "A11,11 0 0 1 11,-18Z",
    ),
    Emblem.BLAST: (
        "",
        "M0,-20L4,-8L15,-15L9,-3L20,1L8,5L13,17L2,9L-4,20L-6,8L-18,12L-10,1L-19,-8L-6,-7ZM0,-4L-4,1L0,5L4,1Z",
    ),
    Emblem.RUIN: (
        "M-19,18H19M9,-13L12,-10M15,-5L16,-3",
        "M-14,15V-18H-1L2,-9L-1,-4L7,-1L8,5L14,7V15ZM-10,-13V-8H-5V-13ZM-10,-4V1H-5V-4Z"
        "M-10,5V10H-5V5ZM0,5V10H5V5Z",
    ),
    Emblem.CARDS: (
        "M-9,11H-15V-17H5V-14",
        "M-6,-11H16V19H-6ZM3.4,-2V2.4H-1V5.6H3.4V10H6.6V5.6H11V2.4H6.6V-2Z",
    ),
    Emblem.TORN_CARD: (
        "",
        "M-17,-14L-3,-17L-5,-8L1,-2L-3,6L2,14L-11,17ZM3,-17L17,-14L14,18L7,16L2,6L6,-2L0,-8Z",
    ),
    Emblem.STOPWATCH: (
        "M-14,4A14,14 0 1 1 14,4A14,14 0 1 1 -14,4ZM-5,-17H5M0,-17V-10M11,-7L14,-10",
        "M0,4V-5A9,9 0 0 1 9,4Z",
    ),
    Emblem.SCROLL: ("M-13,-18H6L13,-11V18H-13ZM-7,-6H7M-7,2H7M-7,10H2", ""),
}
_RAYS = 14
_BACK_WIDTH, _BACK_HEIGHT = 32, 44  # in the units of its drawing


@lru_cache(maxsize=64)
def illustration(
    emblems: tuple[Emblem, ...], colour: Colour, size: tuple[int, int], is_hostile: bool
) -> pygame.Surface:
    """Return a card's emblems side by side, on rays, or on warning stripes if it is played on the enemy."""
    half_width, pitch = 28 * size[0] / size[1], 58
    dark, light = css(mix(colour, palette.INK, 0.8)), css(mix(colour, palette.INK, 0.68))
    body = svg.element("rect", x=-half_width, y=-28, width=2 * half_width, height=56, fill=dark)
    body += svg.element("path", d=_stripes(half_width) if is_hostile else _rays(), fill=light)
    ink = css(mix(colour, palette.WHITE, 0.7))
    for i, emblem in enumerate(emblems):
        lines, solid = _EMBLEMS[emblem]
        medal = svg.circle(
            (0, 0), 24.5, css(mix(colour, palette.INK, 0.9)), stroke=css(colour), stroke_width=1.6
        )
        style = {"stroke_linecap": "round", "stroke_linejoin": "round"}
        drawing = svg.element("path", d=lines, fill="none", stroke=ink, stroke_width=3, **style)
        drawing += svg.element(
            "path", d=solid, fill=ink, fill_rule="nonzero" if emblem is Emblem.BLADES else "evenodd"
        )
        x = pitch * (i - (len(emblems) - 1) / 2)
        body += f'<g transform="translate({x},0)">{medal}<g transform="scale(0.86)">{drawing}</g></g>'
    return svg.rasterise(body, size, (size[0] / 2, size[1] / 2), size[1] / 56)


@lru_cache(maxsize=64)
def card_back(colour: Colour, height: int, degrees: int) -> pygame.Surface:
    """Return the back of a card, turned about its middle: a lattice, and an egg on a landing ring."""
    w, h = _BACK_WIDTH / 2, _BACK_HEIGHT / 2
    dark, edge = css(mix(colour, palette.INK, 0.72)), css(palette.INK)
    lattice = "".join(f"M{x},{y - 3}l3,3l-3,3l-3,-3Z" for x in range(-9, 10, 6) for y in range(-15, 16, 6))
    body = (
        svg.element("rect", x=-w, y=-h, width=2 * w, height=2 * h, rx=4, fill=css(colour), stroke=edge)
        + svg.element("rect", x=2 - w, y=2 - h, width=2 * w - 4, height=2 * h - 4, rx=2.5, fill=dark)
        + svg.element("path", d=lattice, fill=css(mix(colour, palette.INK, 0.52)))
        + svg.circle((0, 0), 8.5, dark, stroke=css(colour), stroke_width=1.2)
        + svg.element(
            "path",
            d="M0,-5.5C3,-5.5 4.2,-1 4.2,1.2A4.2,4.2 0 0 1 -4.2,1.2C-4.2,-1 -3,-5.5 0,-5.5Z",
            fill=css(colour),
        )
    )
    size = round(height * 1.3)
    turned = f'<g transform="rotate({degrees})">{body}</g>'
    return svg.rasterise(turned, (size, size), (size / 2, size / 2), height / _BACK_HEIGHT)


def _rays() -> str:
    def point(step: int) -> str:
        angle = math.pi * (step + 0.5) / _RAYS
        return f"{200 * math.cos(angle):.1f},{200 * math.sin(angle):.1f}"

    return "".join(f"M0,0L{point(step)}L{point(step + 1)}Z" for step in range(0, 2 * _RAYS, 2))


def _stripes(half_width: float) -> str:
    return "".join(f"M{x},28l56,-56h9l-56,56Z" for x in range(-round(half_width) - 56, round(half_width), 18))
