"""Draws models. Each has a base in its side's shape, a silhouette, and badges."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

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
from game.draw.collage import Cutout
from game.draw.palette import css
from game.draw.viewport import Viewport
from game.engine.scene import Token

_TURN_STEP = 5  # degrees between cached sprites
_FINE_RADIUS = 14  # below this, cached sprites are half a pixel of radius apart, and above it a whole one
_READABLE_RADIUS = 11.5  # interface units. On a smaller base, the silhouette is drawn larger than life
_ENLARGEMENTS = 1.0, 1.25, 1.5
_SEE_THROUGH = 165  # the opacity of an aircraft that hides a model, and of a marker
_RING_REACH = 6  # interface units
_SHADOW_OFFSET = 0.4, 0.55  # inches from an aircraft to its shadow
_BADGE_REACH = 30  # interface units that a model's badges may lie beyond it


class _Showing(NamedTuple):
    """How one model is drawn, among the others."""

    token: Token
    opacity: int
    with_symbol: bool  # in flight there is no base to show the side by its shape


class _Parts(NamedTuple):
    """The cutouts for one model."""

    showing: _Showing
    model: Cutout
    badges: list[Cutout]


class TokenCutouts:
    """Makes cutouts that paint what `draw_tokens` draws, and keeps a model's while that is unchanged."""

    def __init__(self) -> None:
        self._view: Viewport | None = None
        self._kept: dict[str, _Parts] = {}  # of the models that were last in view

    def of(self, view: Viewport, tokens: Iterable[Token]) -> list[Cutout]:
        """Return the cutouts of the models in view, and then those of their badges."""
        known = self._kept if view == self._view else {}
        self._view, self._kept = view, {}
        models, badges = [], []
        for showing in _showings(view, tokens):
            kept = known.get(showing.token.id)
            if kept is None or kept.showing != showing:
                kept = _cut_out(view, showing)
            self._kept[showing.token.id] = kept
            models.append(kept.model)
            badges += kept.badges
        return models + badges


def draw_tokens(surface: pygame.Surface, view: Viewport, tokens: Iterable[Token]) -> None:
    """Draw every model that is on the table, and then their badges."""
    badges: list[tuple[pygame.Surface, pygame.Rect]] = []
    for showing in _showings(view, tokens):
        _draw_model(surface, view, showing)
        badges += _badges(view, showing)
    surface.fblits(badges)


def _showings(view: Viewport, tokens: Iterable[Token]) -> Iterator[_Showing]:
    """Yield the models in view, the lowest first. An aircraft that hides a model is translucent."""
    placed = [token for token in tokens if token.at is not None]
    shared_art = {token.art for token in placed if token.side} & {
        token.art for token in placed if not token.side
    }
    shown = sorted(_in_view(view, placed), key=lambda token: (token.active, token.flying, -token.radius))
    ground_squares = [_middle_square(token) for token in shown if not token.flying]
    for token in shown:
        covers = token.flying and not token.active and _middle_square(token).collidelist(ground_squares) >= 0
        with_symbol = (token.flying or token.is_marker) and token.art in shared_art
        yield _Showing(token, _SEE_THROUGH if covers or token.is_marker else 255, with_symbol)


def _cut_out(view: Viewport, showing: _Showing) -> _Parts:
    draw = partial(_draw_model, view=view, showing=showing)
    model = Cutout(area_of_token(view, showing.token), draw, has_lines=_has_ring(showing.token))
    return _Parts(showing, model, [Cutout(rect, picture) for picture, rect in _badges(view, showing)])


def _draw_model(surface: pygame.Surface, view: Viewport, showing: _Showing) -> None:
    if showing.token.indoors:
        _draw_squad_badge(surface, view, showing.token)
    else:
        draw_token(surface, view, showing.token, showing.opacity)
        _draw_ring(surface, view, showing.token)


def _badges(view: Viewport, showing: _Showing) -> Iterable[tuple[pygame.Surface, pygame.Rect]]:
    token, _, with_symbol = showing
    if with_symbol or has_badges(token):
        return placed_badges(view, token, drawn_radius(view, token), with_symbol)
    return ()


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
        shadow, (across, down) = shadow_sprite(look, radius, facing), _SHADOW_OFFSET
        surface.blit(shadow, shadow.get_rect(center=(x + across * view.ppi, y + down * view.ppi)))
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


def area_of_token(view: Viewport, token: Token) -> pygame.Rect:
    """Return a square that holds all the pixels of a model, with its ring, its shadow or its veil."""
    assert token.at is not None
    reach = 2 * drawn_radius(view, token) + (max(_SHADOW_OFFSET) * view.ppi if token.flying else 0)
    reach += _RING_REACH * view.scale
    return pygame.Rect(view.to_pixels(token.at), (0, 0)).inflate(2 * reach, 2 * reach)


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


def _has_ring(token: Token) -> bool:
    return token.active or token.at_wall or token.is_marker


def _draw_ring(surface: pygame.Surface, view: Viewport, token: Token) -> None:
    """Draw a solid ring round an acting model, and a dashed one round a marker or a base at a wall."""
    assert token.at is not None
    if token.active:
        radius = drawn_radius(view, token) + 3 * view.scale
        shapes.ring(surface, view.to_pixels(token.at), radius, palette.WHITE, view.scale)
    elif _has_ring(token):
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
