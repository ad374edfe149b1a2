"""Draws models. Each has a base in its side's shape, a silhouette, and badges."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame

from game.draw import palette, shapes, svg, text
from game.draw.badges import draw_badges
from game.draw.palette import css, mix
from game.draw.sprites import Look, exact_sprite, model_sprite, shadow_sprite
from game.draw.viewport import Viewport
from game.engine.scene import Token
from game.table.rays import norm

_TURN_STEP = 5  # degrees between cached sprites
_FINE_RADIUS = 24  # below this, cached sprites are half a pixel of radius apart, and above it a whole one
_READABLE_RADIUS = 10.5  # interface units. On a smaller base, the silhouette is drawn larger than life
_ENLARGEMENTS = 1.0, 1.25, 1.5
_SEE_THROUGH = 165  # the opacity of an aircraft that hides a model, and of a marker
_SPENT_GREY, _SPENT_SHARE = (150, 158, 168), 0.22
_BADGE_REACH = 30  # interface units that a model's badges may lie beyond it


def draw_tokens(surface: pygame.Surface, view: Viewport, tokens: Iterable[Token]) -> None:
    """Draw every model that is on the table, and then their badges.

    An aircraft that hides a model is translucent.
    """
    placed = [token for token in tokens if token.at is not None]
    on_the_ground = np.array(
        [(*token.at, token.radius) for token in placed if token.at and not token.flying]
    ).reshape(-1, 3)
    shared_art = {token.art for token in placed if token.side} & {
        token.art for token in placed if not token.side
    }
    shown = [token for token in placed if _is_in_view(view, token)]
    shown.sort(key=lambda token: (token.active, token.flying, -token.radius))
    for token in shown:
        at = token.at or (0, 0)
        covers = (
            token.flying and (norm(on_the_ground[:, :2] - at) < token.radius + on_the_ground[:, 2] / 2).any()
        )
        if token.indoors:
            _draw_squad_badge(surface, view, token)
        else:
            is_see_through = (covers and not token.active) or token.is_marker
            draw_token(surface, view, token, _SEE_THROUGH if is_see_through else 255)
            _draw_ring(surface, view, token)
    for token in shown:
        # In flight there is no base to show the side by its shape.
        with_symbol = (token.flying or token.is_marker) and token.art in shared_art
        draw_badges(surface, view, token, drawn_radius(view, token), with_symbol)


def draw_token(surface: pygame.Surface, view: Viewport, token: Token, opacity: int = 255) -> None:
    """Draw one model, with no badges."""
    assert token.at is not None
    if not _is_in_view(view, token):
        return
    (x, y), radius = view.to_pixels(token.at), token.radius * view.ppi
    colour = mix(view.sides[token.side], _SPENT_GREY, _SPENT_SHARE) if token.spent else view.sides[token.side]
    look = Look(
        token.art, token.side, colour, not (token.flying or token.is_marker), _enlargement(view, token)
    )
    radius = round(radius * 2) / 2 if radius < _FINE_RADIUS else round(radius)
    facing = round(token.facing / _TURN_STEP) * _TURN_STEP % 360
    if token.flying and opacity > 200:
        shadow = shadow_sprite(look, radius, facing)
        surface.blit(shadow, shadow.get_rect(center=(x + 0.4 * view.ppi, y + 0.55 * view.ppi)))
    image = model_sprite(look, radius, facing)
    image.set_alpha(opacity)
    surface.blit(image, image.get_rect(center=(round(x), round(y))))
    image.set_alpha(255)


def drawn_radius(view: Viewport, token: Token) -> float:
    """Return how many pixels a model's picture reaches from its centre, leaving out its badges."""
    if token.indoors:
        return max(token.reach * view.ppi, _READABLE_RADIUS * view.scale)
    return token.radius * view.ppi * max(0.86 * _enlargement(view, token), 1)


def fade_token(surface: pygame.Surface, view: Viewport, token: Token) -> None:
    """Darken a model that is about to leave its place, so that it is not taken for its ghost."""
    if token.at is not None:
        veil = _veil(round(drawn_radius(view, token) * 1.1))
        surface.blit(veil, veil.get_rect(center=view.to_pixels(token.at)))


def sprite(
    art: str, side: int, colour: palette.Colour, radius: float, facing: int, flying: bool = False
) -> pygame.Surface:
    """Return the picture of a model, on its base unless it is flying. The radius is in pixels."""
    return exact_sprite(Look(art, side, colour, not flying), radius, facing)


def model_picture(art: str, colour: palette.Colour, size: float) -> pygame.Surface:
    """Return a model's picture for a list or a banner: nose up, with no base, about `size` pixels across."""
    return exact_sprite(Look(art, 0, colour, has_base=False), round(size / 2))


def _is_in_view(view: Viewport, token: Token) -> bool:
    (x, y), reach = view.to_pixels(token.at or (0, 0)), 2 * token.reach * view.ppi + _BADGE_REACH * view.scale
    return -reach < x < view.size[0] + reach and -reach < y < view.size[1] + reach


def _enlargement(view: Viewport, token: Token) -> float:
    """Return how much larger than life a model's silhouette must be drawn to be made out."""
    wanted = _READABLE_RADIUS * view.scale / (token.radius * view.ppi)
    return next((step for step in _ENLARGEMENTS if step >= wanted), _ENLARGEMENTS[-1])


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
