"""Draws models. Each has a base in its side's shape, a silhouette, and badges."""

from collections.abc import Iterable
from functools import lru_cache

import pygame

from game.draw import palette, shapes, svg, text
from game.draw.art.badges import has_badges, placed_badges
from game.draw.art.sprites import (
    FLYING_SIZE,
    STANDING_SIZE,
    ModelLook,
    exact_sprite,
    model_sprite,
    shadow_sprite,
)
from game.draw.palette import css
from game.draw.viewport import Viewport
from game.engine.scene import Token

_TURN_STEP = 5  # degrees between cached sprites
_FINE_RADIUS = 14  # below this, cached sprites are half a pixel of radius apart, and above it a whole one
_READABLE_RADIUS = 11.5  # interface units. On a smaller base, the silhouette is drawn larger than life
_ENLARGEMENTS = 1.0, 1.25, 1.5
_SEE_THROUGH = 165  # the opacity of an aircraft that hides a model, and of a marker
_BADGE_REACH = 30  # interface units that a model's badges may lie beyond it


def draw_tokens(surface: pygame.Surface, view: Viewport, tokens: Iterable[Token]) -> None:
    """Draw every model that is on the table, and then their badges.

    An aircraft that hides a model is translucent.
    """
    placed = [token for token in tokens if token.at is not None]
    shared_art = {token.art for token in placed if token.side} & {
        token.art for token in placed if not token.side
    }
    shown = sorted(_in_view(view, placed), key=lambda token: (token.active, token.flying, -token.radius))
    ground_squares = [_middle_square(token) for token in shown if not token.flying]
    badges = []
    for token in shown:
        if token.indoors:
            _draw_squad_badge(surface, view, token)
        else:
            covers = (
                token.flying and not token.active and _middle_square(token).collidelist(ground_squares) >= 0
            )
            draw_token(surface, view, token, _SEE_THROUGH if covers or token.is_marker else 255)
            _draw_ring(surface, view, token)
        # In flight there is no base to show the side by its shape.
        with_symbol = (token.flying or token.is_marker) and token.art in shared_art
        if with_symbol or has_badges(token):
            badges += placed_badges(view, token, drawn_radius(view, token), with_symbol)
    surface.fblits(badges)


def draw_token(surface: pygame.Surface, view: Viewport, token: Token, opacity: int = 255) -> None:
    """Draw one model, with no badges."""
    assert token.at is not None
    (x, y), radius = view.to_pixels(token.at), token.radius * view.ppi
    has_base = not (token.flying or token.is_marker)
    look = ModelLook(
        token.art, token.side, view.sides[token.side], has_base, _enlargement(radius / view.scale)
    )
    radius = round(radius * 2) / 2 if radius < _FINE_RADIUS else round(radius)
    facing = round(token.facing / _TURN_STEP) * _TURN_STEP % 360
    if token.flying and opacity > 200:
        shadow = shadow_sprite(look, radius, facing)
        surface.blit(shadow, shadow.get_rect(center=(x + 0.4 * view.ppi, y + 0.55 * view.ppi)))
    image = model_sprite(look, radius, facing)
    image.set_alpha(opacity)
    surface.blit(image, (round(x - image.width / 2), round(y - image.height / 2)))
    image.set_alpha(255)


def drawn_radius(view: Viewport, token: Token) -> float:
    """Return how many pixels a model's picture reaches from its centre, leaving out its badges."""
    if token.indoors:
        return max(token.reach * view.ppi, _READABLE_RADIUS * view.scale)
    radius = token.radius * view.ppi
    size = _enlargement(radius / view.scale) * (FLYING_SIZE if token.flying else STANDING_SIZE)
    return radius * size if size > 1 else radius


def fade_token(surface: pygame.Surface, view: Viewport, token: Token) -> None:
    """Darken a model that is about to leave its place, so that it is not taken for its ghost."""
    if token.at is not None:
        veil = _veil(round(drawn_radius(view, token) * 1.1))
        surface.blit(veil, veil.get_rect(center=view.to_pixels(token.at)))


def sprite(
    art: str, side: int, colour: palette.Colour, radius: float, facing: int, flying: bool = False
) -> pygame.Surface:
    """Return the picture of a model, on its base unless it is flying. The radius is in pixels."""
    return exact_sprite(ModelLook(art, side, colour, not flying), radius, facing)


def model_picture(art: str, colour: palette.Colour, size: float) -> pygame.Surface:
    """Return a model's picture for a list or a banner: nose up, with no base, about `size` pixels across."""
    return exact_sprite(ModelLook(art, 0, colour, has_base=False), round(size / 2))


def _in_view(view: Viewport, tokens: list[Token]) -> list[Token]:
    margin = 2 * max((token.radius for token in tokens), default=0) + _BADGE_REACH * view.scale / view.ppi
    width, height = view.size
    seen = pygame.FRect(view.corner, (width / view.ppi, height / view.ppi)).inflate(2 * margin, 2 * margin)
    return [token for token in tokens if token.at and seen.collidepoint(token.at)]


def _middle_square(token: Token) -> pygame.FRect:
    """Return the square of inches that holds the most of a model."""
    (x, y), reach = token.at or (0, 0), 0.7 * token.radius
    return pygame.FRect(x - reach, y - reach, 2 * reach, 2 * reach)


def _enlargement(radius: float) -> float:
    """Return how much larger than life a silhouette must be drawn, on a base of some interface units."""
    for step in _ENLARGEMENTS:
        if step * radius >= _READABLE_RADIUS:
            break
    return step


@lru_cache(maxsize=16)
def _veil(radius: int) -> pygame.Surface:
    disc = svg.circle((0, 0), radius, css(palette.INK), fill_opacity=0.6)
    return svg.rasterise(disc, (2 * radius + 2, 2 * radius + 2), (radius + 1, radius + 1))


def _draw_ring(surface: pygame.Surface, view: Viewport, token: Token) -> None:
    """Draw a solid ring round an acting model, and a dashed one round a marker or a base at a wall."""
    assert token.at is not None
    if token.active:
        radius = drawn_radius(view, token) + 3 * view.scale
        shapes.ring(surface, view.to_pixels(token.at), radius, palette.WHITE, view.scale)
    elif token.at_wall or token.is_marker:
        colour, gap = palette.WHITE if token.at_wall else view.sides[token.side], 2.5 * view.scale
        shapes.ring(
            surface, view.to_pixels(token.at), drawn_radius(view, token) + gap, colour, view.scale, gap
        )


def _draw_squad_badge(surface: pygame.Surface, view: Viewport, token: Token) -> None:
    """Draw the badge that counts a squad's bases which are out of sight inside a building."""
    assert token.at is not None
    size = round(min(max(0.8 * view.ppi, 10 * view.scale), 17 * view.scale))
    label = text.render(f"{palette.SYMBOLS[token.side]}{token.cargo}", size, palette.INK, True)
    pill = pygame.Rect(0, 0, label.width + 0.6 * size, 1.4 * size).move_to(center=view.to_pixels(token.at))
    rim = palette.WHITE if token.active else palette.INK
    shapes.box(surface, pill, view.sides[token.side], rim, size // 3, max(round(view.scale), 1))
    surface.blit(label, label.get_rect(center=pill.center))
