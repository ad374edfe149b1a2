"""The pictures that effects are painted with. Each is worked out once, and then only scaled and tinted."""

import math
from functools import cache, lru_cache
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray

from game.draw.palette import Colour

Field = NDArray[np.float64]
"""A number for each pixel of a master picture."""

FIREBALL_FRAMES = 24
_SIZE = 128  # pixels across a master picture
_SIZE_STEP = 1.06  # the ratio between cached sizes, so that a zoom does not make new ones on every frame
_LARGEST_RADIUS = 320  # pixels. Anything larger would be slow, and would hide what it is about
_SMALL_RADIUS = 64  # pixels. Smaller pictures come by the dozen, and are worth keeping ready to use
_CLOUDS = 4  # how many different clouds there are
# A fire's colour at each heat, from soot to white.
_HEATS = (0.0, 0.18, 0.38, 0.58, 0.8, 1.0)
_FIRE = ((38, 34, 34), (84, 38, 26), (200, 58, 20), (250, 138, 30), (255, 216, 104), (255, 252, 232))


def glow(colour: Colour, radius: float) -> pygame.Surface:
    """Return a soft disc of light on black, to be added to a surface."""
    if radius <= _SMALL_RADIUS:
        return _small_glow(colour, stepped(radius))
    return _tinted(_glow(stepped(radius)), colour)


def halo(colour: Colour, radius: float) -> pygame.Surface:
    """Return a ring of light on black, sharp outside and soft inside, to be added to a surface."""
    return _tinted(_halo(stepped(radius)), colour)


def cloud(colour: Colour, radius: float, variant: int) -> pygame.Surface:
    """Return a billow of smoke or dust. It is shared, so set its alpha before each use."""
    return _cloud(colour, stepped(radius), variant % _CLOUDS)


def fireball(radius: float, progress: float, variant: int) -> pygame.Surface:
    """Return a ball of fire, which cools from white to soot as `progress` runs from 0 to 1."""
    frame = min(int(progress * FIREBALL_FRAMES), FIREBALL_FRAMES - 1)
    if radius <= _SMALL_RADIUS:
        return _small_fireball(frame - frame % 2, variant % 2, 2 * stepped(radius / 2))
    return _scaled(_master_fireball(frame, variant % 2), stepped(radius))


def stepped(radius: float) -> int:
    """Return the nearest radius at which pictures are cached."""
    steps = round(math.log(min(max(radius, 1), _LARGEST_RADIUS), _SIZE_STEP))
    return round(_SIZE_STEP**steps)


def _tinted(light: pygame.Surface, colour: Colour) -> pygame.Surface:
    tinted = light.copy()
    tinted.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return tinted


def _scaled(master: pygame.Surface, radius: int) -> pygame.Surface:
    return pygame.transform.smoothscale(master, (2 * radius, 2 * radius))


@lru_cache(maxsize=96)
def _glow(radius: int) -> pygame.Surface:
    return _scaled(_master_glow(), radius)


@lru_cache(maxsize=384)
def _small_glow(colour: Colour, radius: int) -> pygame.Surface:
    return _tinted(_glow(radius), colour)


@lru_cache(maxsize=192)
def _small_fireball(frame: int, variant: int, radius: int) -> pygame.Surface:
    return _scaled(_master_fireball(frame, variant), radius)


@lru_cache(maxsize=32)
def _halo(radius: int) -> pygame.Surface:
    return _scaled(_master_halo(), radius)


@lru_cache(maxsize=384)
def _cloud(colour: Colour, radius: int, variant: int) -> pygame.Surface:
    return _tinted(_scaled(_master_cloud(variant), radius), colour)


@cache
def _master_glow() -> pygame.Surface:
    return _light(np.clip(1 - _distances(_SIZE), 0, 1) ** 2)


@cache
def _master_halo() -> pygame.Surface:
    distances = _distances(2 * _SIZE)
    inside = np.clip((distances - 0.7) / 0.26, 0, 1)
    return _light((0.25 * inside**2 + 0.75 * inside**14) * np.clip((0.985 - distances) / 0.025, 0, 1))


@cache
def _master_cloud(variant: int) -> pygame.Surface:
    billows = _billows(variant)
    density = np.clip((0.95 - _distances(_SIZE) - 0.38 * (1 - billows)) / 0.5, 0, 1)
    shade = 255 * (0.66 + 0.34 * billows)
    return _picture(np.dstack([shade] * 3), density * density * (3 - 2 * density))


@cache
def _master_fireball(frame: int, variant: int) -> pygame.Surface:
    age, distances = frame / (FIREBALL_FRAMES - 1), _distances(_SIZE)
    billows = (1 - age) * _billows(variant) + age * _billows(variant + 2)
    depth = 0.98 - distances - 0.4 * (1 - billows)  # how far inside its ragged edge each pixel is
    heat = (0.34 + 1.25 * depth) * (1 - age) ** 0.8 + (billows - 0.55) * (0.25 + 0.6 * age) * (1 - age**3)
    colours = np.dstack([np.interp(heat, _HEATS, channel) for channel in zip(*_FIRE, strict=True)])
    return _picture(colours, np.clip(depth / (0.1 + 0.4 * age), 0, 1) * (1 - age**3))


@cache
def _distances(size: int) -> Field:
    """Return each pixel's distance from the middle, as a share of the radius."""
    across = np.linspace(-1, 1, size)
    distances: Field = np.hypot(across[:, None], across[None, :])
    return distances


@cache
def _billows(variant: int) -> Field:
    """Return rounded lumps upon lumps, from 0 to 1."""
    generator, across = Random(variant), np.linspace(-1, 1, _SIZE)
    total = np.zeros((_SIZE, _SIZE))
    for count, weight in ((16, 1.0), (60, 0.6)):
        nearest = np.full_like(total, np.inf)  # the square of the distance to the middle of a lump
        for _ in range(count):
            x, y = generator.uniform(-1, 1), generator.uniform(-1, 1)
            np.minimum(nearest, (across[:, None] - x) ** 2 + (across - y) ** 2, out=nearest)
        total -= weight * np.sqrt(count * nearest)
    billows: Field = np.clip(0.55 + (total - total.mean()) / (4.2 * total.std()), 0, 1) ** 0.8
    return billows


def _light(brightness: Field) -> pygame.Surface:
    return _picture(np.dstack([255 * brightness] * 3), np.ones_like(brightness))


def _picture(colours: Field, opacity: Field) -> pygame.Surface:
    picture = pygame.Surface(opacity.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = colours.astype(np.uint8)
    pygame.surfarray.pixels_alpha(picture)[:] = (255 * opacity).astype(np.uint8)
    return picture
