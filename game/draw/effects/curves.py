"""The curves that animations follow, and the scatter that makes them look irregular."""

import math

from pygame import Vector2


def phase(progress: float, start: float, end: float) -> float:
    """Return how far `progress` is from a start to an end, from 0 to 1."""
    return min(max((progress - start) / (end - start), 0.0), 1.0)


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def ease_in_out(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def swell(progress: float, peak: float = 0.15) -> float:
    """Return a strength that rises from 0 to 1 at the `peak`, and dies away to 0."""
    return progress / peak if progress < peak else (1 - phase(progress, peak, 1)) ** 1.5


def scatter(index: float, salt: float = 0) -> float:
    """Return a number from 0 to 1 that looks random, and is always the same for the same arguments."""
    return math.sin(index * 12.9898 + salt * 78.233 + 1) * 43758.5453 % 1


def toward(degrees: float) -> Vector2:
    """Return the unit vector on a bearing."""
    return Vector2(1, 0).rotate(degrees)
