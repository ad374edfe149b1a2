"""The badges on a model, and the words that explain each of them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.draw import palette, shapes, svg, text
from game.draw.markers import badge as marker_picture
from game.draw.palette import Colour, css
from game.draw.viewport import Viewport
from game.engine.scene import EffectIcon, MarkerIcon, Token
from game.table.measure import step
from game.words import count_of

_SIZE_IN_INCHES, _SMALLEST, _LARGEST = 0.56, 10, 19  # the limits are in interface units
_ROLE_LETTERS = 2  # a longer role does not fit on a badge
_ROLE_ZOOM = 22  # interface units to an inch, above which a silhouette is enough to tell a role by
_LOWER_RIGHT, _LOWER_LEFT, _LEFT, _UPPER_LEFT, _UPPER_RIGHT = 40, 125, 160, 210, 325  # bearings
_SPAN, _CHEVRONS_SPAN = 22, 28  # the SVG units across a badge's picture
_HELPFUL, _HARMFUL = (150, 232, 196), (214, 48, 62)

# Each is drawn in strokes, in a square from −10 to 10.
_TICK = "M-5,0.5L-1.5,4L5,-3.5"
_EFFECT_STROKES = {
    EffectIcon.ACCURACY: "M-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0M0,-7V-2M0,7V2M-7,0H-2M7,0H2",
    EffectIcon.ENERGY: "M2,-6.5L-3.5,0.5H3.5L-2,6.5",
    EffectIcon.EVASION: "M-5,6Q-5,0 0,0Q4,0 4,-6M0.5,-3L4,-6.5L7,-3",
    EffectIcon.ARMOUR: "M0,-6L5,-4V0Q5,4 0,6.5Q-5,4 -5,0V-4Z",
    EffectIcon.SAVE: "M-6.5,4.5V2A6.5,6.5 0 0 1 6.5,2V4.5M0,1V4.5",
    EffectIcon.MOVE: "M-5.5,-5L-1,0L-5.5,5M1,-5L5.5,0L1,5",
    EffectIcon.CLOSE_COMBAT: "M-5.5,5.5L5.5,-5.5M5.5,5.5L-5.5,-5.5M-6,1.5L-1.5,6M6,1.5L1.5,6",
    EffectIcon.FORTITUDE: "M-4,7V-6H5.5L3,-2.5L5.5,1H-4",
    EffectIcon.SEARCH: "M-5.5,-1.5a4,4 0 1 0 8,0a4,4 0 1 0 -8,0M1.5,1.5L6,6",
}
_STAR = "0,-8 2.2,-2.8 7.8,-2.4 3.5,1.3 4.9,6.8 0,3.8 -4.9,6.8 -3.5,1.3 -7.8,-2.4 -2.2,-2.8"


class Badge(NamedTuple):
    """One badge of a model."""

    picture: pygame.Surface
    meaning: str
    bearing: float  # where it sits on the model's rim, in degrees clockwise from the right


def has_badges(token: Token) -> bool:
    """Return whether a model may have any badge, which is quicker than placing them."""
    marked = (
        token.spent,
        token.commander,
        token.has_prize,
        token.cargo,
        token.mood,
        token.effects,
        token.short_role,
    )
    return any(marked) or token.health[0] < token.health[1]


def placed_badges(
    view: Viewport, token: Token, radius: float, with_symbol: bool = False
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """Return a model's badges, placed round a rim of some pixels. `with_symbol` adds its side's symbol."""
    assert token.at is not None
    (x, y), colour = view.to_pixels(token.at), view.sides[token.side]
    size = round(min(max(_SIZE_IN_INCHES * view.ppi, _SMALLEST * view.scale), _LARGEST * view.scale))
    on_the_rim = [(badge.picture, badge.bearing) for badge in _rim_badges(token, size, view.sides)]
    if 0 < len(token.short_role) <= _ROLE_LETTERS and view.ppi < _ROLE_ZOOM * view.scale:
        on_the_rim.append((_lettered(token.short_role, size, palette.INK, palette.WHITE), _LOWER_LEFT))
    elif with_symbol:
        on_the_rim.append((_lettered(palette.SYMBOLS[token.side], size, colour, palette.INK), _LOWER_LEFT))
    centres = [(picture, step((x, y), bearing, radius + 0.15 * size)) for picture, bearing in on_the_rim]
    left, most = token.health
    if left < most:
        bar = _damage_bar(left, most, round(max(1.7 * radius, 1.5 * size)), round(0.45 * size))
        centres.insert(0, (bar, (x, y + radius * (0.7 if token.indoors else 1) + bar.height / 2)))
    for i, effect in enumerate(token.effects):  # in a row above it
        along = (i - (len(token.effects) - 1) / 2) * size
        centres.append((_effect(effect.icon, effect.is_helpful, size), (x + along, y - radius - 0.35 * size)))
    return [(picture, picture.get_rect(center=centre)) for picture, centre in centres]


def explain_badges(
    token: Token, size: int, sides: palette.SideColours
) -> Iterator[tuple[str, pygame.Surface]]:
    """Yield the meaning and the picture of each badge that a model has."""
    left, most = token.health
    if left < most:
        yield f"Damaged: {left} of {most} left", _damage_bar(left, most, size, round(0.45 * size))
    for badge in _rim_badges(token, size, sides):
        yield badge.meaning, badge.picture
    for effect in token.effects:
        yield effect.text, _effect(effect.icon, effect.is_helpful, size)


def _rim_badges(token: Token, size: int, sides: palette.SideColours) -> Iterator[Badge]:
    """Yield the badges that sit on a model's rim."""
    if token.commander:
        yield Badge(_star(size), "Commander", _UPPER_LEFT)
    if token.has_prize:
        prize = marker_picture(MarkerIcon.PRIZE, None, round(1.25 * size), sides)
        yield Badge(prize, "Carries an objective", _LEFT)
    if token.cargo and not token.indoors:
        picture = _lettered(str(token.cargo), size, palette.INK, sides[token.side])
        yield Badge(picture, f"Carries {count_of(token.cargo, 'model')}", _LOWER_RIGHT)
    if token.mood:
        yield Badge(_chevrons(token.mood, size), token.mood_word.capitalize(), _LOWER_RIGHT)
    if token.spent:
        yield Badge(_tick(size), "Has acted", _UPPER_RIGHT)


@lru_cache(maxsize=128)
def _effect(icon: EffectIcon, is_helpful: bool, size: int) -> pygame.Surface:
    """Return a lasting effect's badge: dark on a green card if it helps, and light on a red disc if not."""
    rim = {"stroke": css(palette.INK), "stroke_width": "1.6"}
    if is_helpful:
        plate = svg.element("rect", x=-9.5, y=-10, width=19, height=20, rx=3, fill=css(_HELPFUL), **rim)
    else:
        plate = svg.circle((0, 0), 10.2, css(_HARMFUL), **rim)
    ink = palette.INK if is_helpful else palette.WHITE
    return svg.icon(plate + _strokes(_EFFECT_STROKES[icon], ink, 2.2), round(1.15 * size), _SPAN)


@lru_cache(maxsize=256)
def _damage_bar(left: int, most: int, width: int, height: int) -> pygame.Surface:
    """Return a bar of about some size, with a bright pip for each point left and a dark one for each lost."""
    pip = max(width // most, 3 if most < 8 else 2)
    bar = pygame.Surface((pip * most + 1, max(height, 4)))
    bar.fill(palette.INK)
    for i in range(most):
        colour = palette.GOOD if i < left else palette.mix(palette.BAD, palette.INK, 0.4)
        bar.fill(colour, (1 + i * pip, 1, pip - 1, bar.height - 2))
    return bar


@lru_cache(maxsize=32)
def _tick(size: int) -> pygame.Surface:
    return svg.icon(svg.circle((0, 0), 10, css(palette.INK)) + _strokes(_TICK, palette.GOOD, 3), size, _SPAN)


@lru_cache(maxsize=32)
def _star(size: int) -> pygame.Surface:
    plate = svg.circle((0, 0), 10, css(palette.WARN), stroke=css(palette.INK), stroke_width=1.6)
    return svg.icon(
        plate + svg.element("polygon", points=_STAR, fill=css(palette.INK)), round(1.15 * size), _SPAN
    )


@lru_cache(maxsize=128)
def _lettered(letters: str, size: int, ink: Colour, fill: Colour) -> pygame.Surface:
    face = text.render(letters, round(0.8 * size), ink, True)
    picture = pygame.Surface((max(face.width + 4, size + 1), size + 1), pygame.SRCALPHA)
    shapes.box(picture, picture.get_rect(), fill, palette.INK, size // 3)
    picture.blit(face, face.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=64)
def _chevrons(mood: int, size: int) -> pygame.Surface:
    """Return a badge with a chevron for each step of mood.

    Up is light on a red diamond, and down is dark on a pale square.
    """
    plate, fill, ink = (
        ("M0,-13L13,0L0,13L-13,0Z", _HARMFUL, palette.WHITE)
        if mood > 0
        else ("M-10,-10H10V10H-10Z", palette.TEXT, palette.INK)
    )
    rise, rows = -2.4 if mood > 0 else 2.4, (-3.6, 3.6) if abs(mood) > 1 else (0,)
    chevrons = "".join(f"M-5.6,{y - rise:g}L0,{y + rise:g}L5.6,{y - rise:g}" for y in rows)
    body = svg.element("path", d=plate, fill=css(fill), stroke=css(palette.INK), stroke_width=2)
    return svg.icon(body + _strokes(chevrons, ink, 2.8), round(1.3 * size), _CHEVRONS_SPAN)


def _strokes(path: str, colour: Colour, width: float) -> str:
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return svg.element("path", d=path, fill="none", stroke=css(colour), stroke_width=width, **ends)
