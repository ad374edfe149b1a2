"""Wrecks and scorch marks. They have no base, outline or colour, so that nobody takes them for a rule."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.draw.effects import sprites
from game.draw.effects.curves import scatter, toward
from game.draw.palette import Colour, mix
from game.draw.tokens import model_picture
from game.draw.viewport import Viewport
from game.engine.events import BlastKind, Event, Removed, Wreck
from game.table.measure import Point

_LARGEST_SCORCH = 1.5  # inches, for a blast that leaves no wreck
_MASTER_RADIUS = 96  # pixels
_CHAR, _BURNT_METAL = (12, 10, 10), (122, 116, 112)


class Scar(NamedTuple):
    """A scorch mark on the table, and any wreck that lies on it."""

    at: Point
    radius: float
    wreck: Wreck | None


def scars_of(events: Iterable[Event]) -> tuple[Scar, ...]:
    """Return the marks that some events leave, oldest first. A place is scorched only once."""
    scars = (scar for event in events if isinstance(event.effect, Removed) and (scar := _scar(event.effect)))
    by_place: dict[Point, Scar] = {}
    for scar in scars:
        if scar.wreck or scar.at not in by_place:
            by_place[scar.at] = scar
    return tuple(by_place.values())


def draw_scars(surface: pygame.Surface, view: Viewport, scars: Iterable[Scar], opacity: float = 1) -> None:
    for scar in scars:
        middle, radius = view.to_pixels(scar.at), sprites.stepped(scar.radius * view.ppi)
        if view.rect.inflate(2 * radius, 2 * radius).collidepoint(middle):
            colour = view.sides[scar.wreck.side if scar.wreck else 0]
            picture = _picture(scar.wreck, colour, int(4 * scatter(*scar.at)), radius)
            picture.set_alpha(round(255 * opacity))
            surface.blit(picture, picture.get_rect(center=middle))


def _scar(effect: Removed) -> Scar | None:
    if effect.at is None or not (effect.blast or effect.wreck) or effect.kind is not BlastKind.EXPLOSION:
        return None
    radius = 2 * effect.wreck.radius if effect.wreck else min(effect.blast, _LARGEST_SCORCH)
    return Scar(effect.at, radius, effect.wreck)


@lru_cache(maxsize=256)
def _picture(wreck: Wreck | None, colour: Colour, variant: int, radius: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_master(wreck, colour, variant), (2 * radius, 2 * radius))


@lru_cache(maxsize=64)
def _master(wreck: Wreck | None, colour: Colour, variant: int) -> pygame.Surface:
    """Return a scorch mark, with the charred and broken hull of any wreck."""
    scorch = sprites.cloud(_CHAR, _MASTER_RADIUS, variant).copy()
    scorch.set_alpha(255)
    scorch.fill((255, 255, 255, 175 if wreck else 120), special_flags=pygame.BLEND_RGBA_MULT)
    if wreck is None:
        return scorch
    middle = Vector2(scorch.size) / 2
    for i in range(12):
        fragment = middle + toward(360 * scatter(i, variant)) * _MASTER_RADIUS * (0.45 + 0.3 * scatter(i, 9))
        pygame.draw.aacircle(scorch, mix(_BURNT_METAL, _CHAR, 0.4), fragment, 1.5 + 2 * scatter(i, 5))
    hull = model_picture(wreck.art, mix(_BURNT_METAL, colour, 0.14), 0.78 * _MASTER_RADIUS).copy()
    hull.fill((190, 184, 178), special_flags=pygame.BLEND_RGB_MULT)
    front = pygame.Rect(0, 0, hull.width, hull.height // 2)
    for half, twist in ((front, 22), (front.move(0, front.h), -14)):
        piece = pygame.transform.rotozoom(hull.subsurface(half), -90 - wreck.facing + twist, 1)
        offset = toward(wreck.facing) * 1.14 * (hull.height / 2 - half.centery)
        scorch.blit(piece, piece.get_rect(center=middle + offset))
    soot = sprites.cloud(_CHAR, 0.36 * _MASTER_RADIUS, variant + 1)
    soot.set_alpha(120)
    scorch.blit(soot, soot.get_rect(center=middle + toward(90 * variant + 40) * 0.14 * _MASTER_RADIUS))
    return scorch
