"""The pictures of models, at any size and facing.

The camera's zoom may change on every frame, and rasterising and turning are slow. So a model is rasterised
and turned at only a few sizes, and every other size is scaled down from one of those.
"""

import math
import re
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from game.draw import palette, svg
from game.draw.palette import Colour, css, mix
from game.folders import bundled_path

# The art files are drawn nose up, in these three blues, for a base of this radius.
_MAIN, _DARK, _LIGHT = "#56b4e9", "#24587a", "#c4e6fa"
_ART_RADIUS = 50
_NOSE_UP = 270
_OVERHANG = 1.45  # how far a picture reaches, in radii
FLYING_SIZE, STANDING_SIZE = 1.12, 0.86  # of the silhouette
_SMALLEST_ORIGINAL = 8  # pixels of radius
_ORIGINAL_STEP = 1.6  # from the radius of one rasterised size to the next
# A picture is scaled down by at least the first of these, which keeps it sharp. Each facing has a different
# one, so that a zoom does not take all the models to the next size in the same frame.
_MARGINS = 1.15, 1.22, 1.29, 1.37, 1.45, 1.54, 1.63
_SHADOW = (0, 0, 0, 105)


class ModelLook(NamedTuple):
    """All that a model's picture depends on, but its size and facing."""

    art: str
    side: int
    colour: Colour
    has_base: bool = True
    enlargement: float = 1.0  # of the silhouette alone, so that it can be made out on a tiny base


@lru_cache(maxsize=640)
def model_sprite(look: ModelLook, radius: float, facing: int) -> pygame.Surface:
    """Return a model's picture, for a base of some radius in pixels."""
    needed = radius * _MARGINS[facing % len(_MARGINS)]
    steps = math.ceil(math.log(max(needed / _SMALLEST_ORIGINAL, 1), _ORIGINAL_STEP))
    original = _SMALLEST_ORIGINAL * _ORIGINAL_STEP**steps
    turned = _turned(look, original, facing)
    share = radius / original
    return pygame.transform.smoothscale(turned, (round(turned.width * share), round(turned.height * share)))


@lru_cache(maxsize=256)
def shadow_sprite(look: ModelLook, radius: float, facing: int) -> pygame.Surface:
    """Return the shadow of a model in flight."""
    image = model_sprite(look, radius, facing).copy()
    image.fill(_SHADOW, special_flags=pygame.BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=256)
def exact_sprite(look: ModelLook, radius: float, facing: int = _NOSE_UP) -> pygame.Surface:
    """Return a model's picture rasterised at its very size, which is sharper but slower."""
    colour = look.colour
    shade = 0.55 if look.enlargement == 1 else 0.4  # on a tiny model, dark parts would be lost in its base
    body = _silhouette(look.art).replace(_DARK, css(mix(colour, palette.INK, shade)))
    body = body.replace(_LIGHT, css(mix(colour, palette.WHITE, 0.62))).replace(_MAIN, css(colour))
    zoom = look.enlargement * (STANDING_SIZE if look.has_base else FLYING_SIZE)
    drawing = f'{_base(look, radius) if look.has_base else ""}<g transform="scale({zoom:f})">{body}</g>'
    size = 2 * int(radius * _OVERHANG * look.enlargement) + 4
    return svg.rasterise(
        f'<g transform="rotate({facing - _NOSE_UP})">{drawing}</g>',
        (size, size),
        (size / 2, size / 2),
        radius / _ART_RADIUS,
    )


@lru_cache(maxsize=480)
def _turned(look: ModelLook, radius: float, facing: int) -> pygame.Surface:
    return _trimmed(pygame.transform.rotozoom(_upright(look, radius), _NOSE_UP - facing, 1))


@lru_cache(maxsize=256)
def _upright(look: ModelLook, radius: float) -> pygame.Surface:
    return _trimmed(exact_sprite(look, radius))


def _trimmed(image: pygame.Surface) -> pygame.Surface:
    """Return a picture without its empty margins, but with the same centre."""
    used = image.get_bounding_rect()
    left = max(min(used.left, image.width - used.right) - 1, 0)
    top = max(min(used.top, image.height - used.bottom) - 1, 0)
    return image.subsurface(left, top, image.width - 2 * left, image.height - 2 * top)


def _base(look: ModelLook, radius: float) -> str:
    """Return a round base as SVG. The second side's has three points."""
    rim, colour = max(5.5, 120 / max(radius, 1)), css(look.colour)
    under = ""
    if look.enlargement > 1:  # the base is too small to set the silhouette off from the ground
        under = svg.circle((0, 0), 0.95 * _ART_RADIUS * look.enlargement, css(palette.INK), fill_opacity=0.6)
    if look.side:
        # The points grow a little too, so that they still show past the silhouette.
        reach = f"scale({look.enlargement**0.3:f})"
        under += svg.element("polygon", points="0,-70 61,35 -61,35", fill=colour, transform=reach)
    floor = css(mix(look.colour, palette.INK, 0.86))
    return under + svg.circle((0, 0), _ART_RADIUS - rim / 2, floor, stroke=colour, stroke_width=rim)


@cache
def _silhouette(art: str) -> str:
    known = {path.stem: path for path in bundled_path("assets", "art").glob("*.svg")}
    if art not in known:  # a save may name a unit that this release has no art for
        return svg.element("polygon", points="0,-40 30,30 0,15 -30,30", fill=_MAIN)
    return re.sub(r"</?svg[^>]*>", "", known[art].read_text(encoding="utf-8"))
