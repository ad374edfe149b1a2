"""Aircraft between the air and the ground: landing, lifting off and falling."""

import math

import pygame
from pygame import Vector2

from game.draw.effects import sprites
from game.draw.effects.brush import Brush
from game.draw.effects.curves import phase, scatter, toward
from game.draw.palette import Colour, mix
from game.draw.tokens import model_picture
from game.engine.scene import Token

_SHADOW_OFFSET = Vector2(0.4, 0.55)  # inches, at full height
_LANDED_SIZE = 0.78  # as a share of its size in flight
_FALL_PUFFS, _TRAIL = 20, (128, 122, 120)


def draw_aircraft_at_height(brush: Brush, token: Token, height: float) -> None:
    """Draw an aircraft at a height from 0 to 1. Its shadow closes on it as it comes down."""
    assert token.at is not None
    _draw_aircraft(brush, token, brush.place(token.at), height, token.facing, (255, 255, 255))


def draw_falling_aircraft(brush: Brush, token: Token, progress: float) -> None:
    """Draw an aircraft that spins down in a loop, burning. It is on the ground once `progress` passes 1."""
    assert token.at is not None
    middle, size = brush.place(token.at), max(brush.size_of(token.radius), 0.6)

    def path(share: float) -> Vector2:
        swing = math.sin(math.pi * share) * 2.3 * size * brush.inch
        return middle + toward(token.facing - 40 + 150 * share) * swing

    for i in range(_FALL_PUFFS):
        left_at = i / _FALL_PUFFS
        if 0 < (age := phase(progress, left_at, left_at + 0.7)) < 1:
            brush.cloud(path(left_at), size * (0.45 + 0.5 * age), _TRAIL, 0.8 * (1 - age), i)
    if progress < 1:
        charred = mix((255, 255, 255), (120, 100, 90), progress)
        _draw_aircraft(brush, token, path(progress), 1 - progress**2, token.facing + 360 * progress, charred)
        flicker = scatter(int(progress * 20))
        brush.fireball(path(max(progress - 0.05, 0)), size * (0.45 + 0.1 * flicker), 0.15 + 0.2 * flicker)


def _draw_aircraft(
    brush: Brush, token: Token, at: Vector2, height: float, facing: float, tint: Colour
) -> None:
    radius = token.radius * brush.view.ppi
    cached_radius = sprites.stepped(radius)
    zoom = radius / cached_radius * (_LANDED_SIZE + (1 - _LANDED_SIZE) * height)
    upright = model_picture(token.art, brush.view.sides[token.side], 2 * cached_radius)
    picture = pygame.transform.rotozoom(upright, -90 - facing, zoom)
    shadow = picture.copy()
    shadow.fill((0, 0, 0, round(170 - 65 * height)), special_flags=pygame.BLEND_RGBA_MULT)
    picture.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    brush.stamp(shadow, at + _SHADOW_OFFSET * height * brush.view.ppi)
    brush.stamp(picture, at)
