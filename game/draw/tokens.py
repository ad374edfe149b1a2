"""Draws models. Each has a base in its side's shape, a silhouette, and badges."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
import pygame

from game.draw import palette, shapes, svg, text
from game.draw.markers import badge
from game.draw.palette import css, mix
from game.draw.viewport import Viewport
from game.engine.scene import MarkerIcon, Token
from game.folders import bundled_path
from game.table.rays import norm

# The art files are drawn nose up, in these three blues, for a base of radius 50.
_MAIN, _DARK, _LIGHT = "#56b4e9", "#24587a", "#c4e6fa"
_TURN_STEP = 5  # degrees between cached sprites
_OVERHANG = 1.45


def draw_tokens(surface: pygame.Surface, view: Viewport, tokens: Iterable[Token]) -> None:
    """Draw every model that is on the table, with its badges.

    An aircraft that hides a model is translucent.
    """
    placed = [token for token in tokens if token.at is not None]
    on_the_ground = np.array(
        [(*token.at, token.radius) for token in placed if token.at and not token.flying]
    ).reshape(-1, 3)
    shared_art = {token.art for token in placed if token.side} & {
        token.art for token in placed if not token.side
    }
    for token in sorted(placed, key=lambda token: (token.active, token.flying, -token.radius)):
        at = token.at or (0, 0)
        covers = (
            token.flying and (norm(on_the_ground[:, :2] - at) < token.radius + on_the_ground[:, 2] / 2).any()
        )
        if token.indoors:
            _draw_squad_badge(surface, view, token)
        else:
            draw_token(surface, view, token, 165 if (covers and not token.active) or token.is_marker else 255)
        # In flight there is no base to show the side by its shape.
        _draw_badges(
            surface, view, token, with_symbol=(token.flying or token.is_marker) and token.art in shared_art
        )


def draw_token(surface: pygame.Surface, view: Viewport, token: Token, opacity: int = 255) -> None:
    assert token.at is not None
    (x, y), radius = view.to_pixels(token.at), token.radius * view.ppi
    if not view.rect.inflate(6 * radius, 6 * radius).collidepoint(x, y):
        return
    facing = round(token.facing / _TURN_STEP) * _TURN_STEP % 360
    if token.flying and opacity > 200:
        shadow = _shadow(token.art, round(radius), facing)
        surface.blit(shadow, shadow.get_rect(center=(x + 0.4 * view.ppi, y + 0.55 * view.ppi)))
    image = sprite(
        token.art,
        token.side,
        view.sides[token.side],
        round(radius * 2) / 2,
        facing,
        token.flying or token.is_marker,
        token.spent,
    )
    image.set_alpha(opacity)
    surface.blit(image, image.get_rect(center=(round(x), round(y))))
    image.set_alpha(255)


def fade_token(surface: pygame.Surface, view: Viewport, token: Token) -> None:
    """Darken a model that is about to leave its place, so that it is not taken for its ghost."""
    if token.at is not None:
        veil = _veil(round(token.reach * view.ppi * 1.1))
        surface.blit(veil, veil.get_rect(center=view.to_pixels(token.at)))


@lru_cache(maxsize=16)
def _veil(radius: int) -> pygame.Surface:
    disc = svg.circle((0, 0), radius, css(palette.INK), fill_opacity=0.6)
    return svg.rasterise(disc, (2 * radius + 2, 2 * radius + 2), (radius + 1, radius + 1))


@lru_cache(maxsize=512)
def sprite(
    art: str,
    side: int,
    colour: palette.Colour,
    radius: float,
    facing: int,
    flying: bool = False,
    spent: bool = False,
) -> pygame.Surface:
    """Return the picture of a model, on its base unless it is flying. The radius is in pixels."""
    colour = mix(colour, (96, 104, 114), 0.55 if spent else 0)
    body = _silhouette(art).replace(_DARK, css(mix(colour, palette.INK, 0.55)))
    body = body.replace(_LIGHT, css(mix(colour, palette.WHITE, 0.25 if spent else 0.62))).replace(
        _MAIN, css(colour)
    )
    if flying:
        return _rasterise_turned(f'<g transform="scale(1.12)">{body}</g>', radius, facing)
    rim = max(4.5, 60 / max(radius, 1))
    points = svg.element("polygon", points="0,-70 61,35 -61,35", fill=css(colour)) if side else ""
    base = svg.circle(
        (0, 0), 50 - rim / 2, css(mix(colour, palette.INK, 0.86)), stroke=css(colour), stroke_width=rim
    )
    return _rasterise_turned(f'{points}{base}<g transform="scale(0.86)">{body}</g>', radius, facing)


def model_picture(art: str, colour: palette.Colour, size: float) -> pygame.Surface:
    """Return a model's picture for a list or a banner: nose up, with no base, about `size` pixels across."""
    return sprite(art, 0, colour, round(size / 2), 270, flying=True)


@lru_cache(maxsize=256)
def _shadow(art: str, radius: int, facing: int) -> pygame.Surface:
    image = _rasterise_turned(_silhouette(art), radius, facing)
    image.fill((0, 0, 0, 105), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def _rasterise_turned(body: str, radius: float, facing: int) -> pygame.Surface:
    size = 2 * int(radius * _OVERHANG) + 4
    return svg.rasterise(
        f'<g transform="rotate({facing + 90})">{body}</g>', (size, size), (size / 2, size / 2), radius / 50
    )


@cache
def _silhouette(art: str) -> str:
    known = {path.stem: path for path in bundled_path("assets", "art").glob("*.svg")}
    if art not in known:  # a save may name a unit that this release has no art for
        return svg.element("polygon", points="0,-40 30,30 0,15 -30,30", fill=_MAIN)
    return re.sub(r"</?svg[^>]*>", "", known[art].read_text(encoding="utf-8"))


def _draw_squad_badge(surface: pygame.Surface, view: Viewport, token: Token) -> None:
    """Draw the badge that counts a squad's bases which are out of sight inside a building."""
    assert token.at is not None
    size = round(min(max(0.8 * view.ppi, 9 * view.scale), 17 * view.scale))
    label = text.render(f"{palette.SYMBOLS[token.side]}{token.cargo}", size, palette.INK, True)
    pill = pygame.Rect(0, 0, label.width + 0.6 * size, 1.4 * size).move_to(center=view.to_pixels(token.at))
    colour = mix(view.sides[token.side], (96, 104, 114), 0.45 if token.spent else 0)
    shapes.box(
        surface,
        pill,
        colour,
        palette.WHITE if token.active else palette.INK,
        size // 3,
        max(round(view.scale), 1),
    )
    surface.blit(label, label.get_rect(center=pill.center))


@lru_cache(maxsize=16)
def _chevrons(mood: int, size: int) -> pygame.Surface:
    """Return a badge with a chevron for each step of mood.

    Up is light on a red diamond, and down is dark on a pale square.
    """
    plate, fill, ink = (
        ("M0,-13L13,0L0,13L-13,0Z", (214, 48, 62), palette.WHITE)
        if mood > 0
        else ("M-10,-10H10V10H-10Z", palette.TEXT, palette.INK)
    )
    rise, rows = -2.4 if mood > 0 else 2.4, (-3.6, 3.6) if abs(mood) > 1 else (0,)
    strokes = "".join(f"M-5.6,{y - rise:g}L0,{y + rise:g}L5.6,{y - rise:g}" for y in rows)
    body = svg.element("path", d=plate, fill=css(fill), stroke=css(palette.INK), stroke_width=2)
    body += svg.element("path", d=strokes, fill="none", stroke=css(ink), stroke_width=2.8)
    side = round(size * 1.3)
    return svg.rasterise(body, (side, side), (side / 2, side / 2), size / 22)


def _draw_badges(surface: pygame.Surface, view: Viewport, token: Token, with_symbol: bool) -> None:
    assert token.at is not None
    (x, y), radius = view.to_pixels(token.at), token.reach * view.ppi
    colour, size, reach = view.sides[token.side], round(9 * view.scale), radius * 0.75 + 4 * view.scale
    if token.active and not token.indoors:
        shapes.ring(surface, (x, y), radius + 3 * view.scale, palette.WHITE, view.scale)
    elif token.at_wall or token.is_marker:
        shapes.ring(
            surface,
            (x, y),
            radius + 2.5 * view.scale,
            palette.WHITE if token.at_wall else colour,
            view.scale,
            2.5 * view.scale,
        )
    if token.has_prize:
        prize = badge(MarkerIcon.PRIZE, None, round(13 * view.scale), view.sides)
        surface.blit(prize, prize.get_rect(center=(x - radius - 5 * view.scale, y)))
    corners = []
    if token.spent:
        corners.append(("✓", palette.GOOD, 1, -1))
    if token.commander:
        corners.append(("★", palette.WARN, -1, -1))
    if token.cargo and not token.indoors:
        corners.append((str(token.cargo), colour, 1, 1))
    if with_symbol:
        corners.append((palette.SYMBOLS[token.side], colour, -1, 1))
    for sign, tint, dx, dy in corners:
        centre = x + dx * reach, y + dy * reach
        pygame.draw.aacircle(surface, palette.INK, centre, 5.5 * view.scale)
        image = text.render(sign, size, tint, True)
        surface.blit(image, image.get_rect(center=centre))
    if token.mood:  # on the base itself, or in a crowded cube it would seem to be a neighbour's
        chevrons = _chevrons(token.mood, round(11.5 * view.scale))
        surface.blit(chevrons, chevrons.get_rect(center=(x - radius * 0.7, y + radius * 0.55)))
    left, most = token.health
    if left < most:
        pip = max(round(min(2 * radius / most, 7 * view.scale)), 3 if most < 8 else 2)
        bar = pygame.Rect(0, 0, pip * most + 1, round(5 * view.scale))
        bar.midtop = round(x), round(y + radius * (0.7 if token.indoors else 1) + 1)
        pygame.draw.rect(surface, palette.INK, bar)
        for i in range(most):
            pygame.draw.rect(
                surface,
                palette.GOOD if i < left else mix(palette.BAD, palette.INK, 0.5),
                (bar.x + 1 + i * pip, bar.y + 1, pip - 1, bar.h - 2),
            )
