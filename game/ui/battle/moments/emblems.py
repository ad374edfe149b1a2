"""The small pictures that say what kind of news a banner brings."""

from functools import lru_cache

import pygame

from game.draw import palette, svg
from game.engine.events import HeadlineKind

# Each is an SVG path within 20 units of the origin, filled by the even-odd rule.
_CROSS = "M-15,-10L-10,-15L0,-5L10,-15L15,-10L5,0L15,10L10,15L0,5L-10,15L-15,10L-5,0Z"
_FLAG = "M-12,-17h3v34h-3ZM-7,-16C0,-20 6,-11 16,-15V2C6,6 0,-3 -7,1Z"
_PATHS = {
    HeadlineKind.SHOT_DOWN: "M-5,-16H5V0H14L0,17L-14,0H-5Z",
    HeadlineKind.COMMANDER_KILLED: "M0,-19L5,-6L18,-6L8,3L11,16L0,8L-11,16L-8,3L-18,-6L-5,-6Z",
    HeadlineKind.SQUAD_DESTROYED: _CROSS,
    HeadlineKind.COLLAPSE: "M-17,16V-16H-7L-4,-9L1,-11L2,-2L8,-4L9,5L17,8V16Z"
    "M-13,-9h5v6h-5ZM-13,3h5v6h-5ZM-3,3h5v6h-5ZM8,-17l6,2l-2,6l-6,-2ZM14,-5l4,1l-1,4l-4,-1Z",
    HeadlineKind.FIND: "M-16,-4a12,12 0 1 0 24,0a12,12 0 1 0 -24,0ZM-11,-4a7,7 0 1 0 14,0a7,7 0 1 0 -14,0Z"
    "M7,3L18,14L14,18L3,7Z",
    HeadlineKind.EXTRACTION: "M-5,16H5V0H14L0,-17L-14,0H-5Z",
    HeadlineKind.POINT_TAKEN: _FLAG,
    HeadlineKind.POINT_LOST: _FLAG + "M-4,-13C1,-15 6,-9 13,-11V0C6,2 1,-5 -4,-3Z",
    HeadlineKind.CATASTROPHE: "M0,-18L19,15H-19ZM-2,-6h4v11h-4ZM-2,8h4v4h-4Z",
    HeadlineKind.CARD: "M-10,-18H10Q13,-18 13,-15V15Q13,18 10,18H-10Q-13,18 -13,15V-15Q-13,-18 -10,-18Z"
    "M0,-10L7,0L0,10L-7,0Z",
}


@lru_cache(maxsize=64)
def emblem(kind: HeadlineKind, colour: palette.Colour, pixels: int) -> pygame.Surface:
    body = svg.element("path", d=_PATHS[kind], fill=palette.css(colour), fill_rule="evenodd")
    return svg.icon(body, pixels, 40)
