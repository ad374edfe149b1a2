"""Painting with light, smoke and sparks."""

from functools import cache

import pygame
from pygame import Vector2

from game.draw import palette
from game.draw.effects import sprites
from game.draw.effects.curves import ease_out, scatter, toward
from game.draw.palette import Colour, mix
from game.draw.viewport import Viewport
from game.table.measure import Point

FIRE, SPARK = (255, 150, 50), (255, 226, 140)
SMOKE, SOOT, DUST = (206, 208, 212), (58, 56, 58), (196, 182, 158)
BLACK = (0, 0, 0)

_BRIGHTNESSES = 24  # steps from dark to full, so that a fading light's pictures can be cached
_SHADE = (130, 130, 130)
_SMALLEST_INCH, _LARGEST_INCH = 20, 52  # interface units


class Brush:
    """Paints on a surface. Places are in pixels, and sizes are in `inch`es."""

    def __init__(self, surface: pygame.Surface, view: Viewport) -> None:
        self.surface, self.view = surface, view
        # An inch of effect is an inch of table, except that it stays readable from afar and modest close up.
        self.inch = min(max(view.ppi, _SMALLEST_INCH * view.scale), _LARGEST_INCH * view.scale)

    def place(self, point: Point) -> Vector2:
        """Return the pixel of a point of the table."""
        return Vector2(self.view.to_pixels(point))

    def size_of(self, inches: float) -> float:
        """Return the size that covers some inches of the table."""
        return inches * self.view.ppi / self.inch

    def glow(self, at: Vector2, radius: float, colour: Colour, strength: float = 1) -> None:
        if strength > 0:
            light = sprites.glow(_dimmed(colour, strength), radius * self.inch)
            self.stamp(light, at, pygame.BLEND_RGB_ADD)

    def flare(self, at: Vector2, radius: float, colour: Colour, strength: float = 1) -> None:
        """Paint a glow with a white-hot heart."""
        self.glow(at, radius, colour, strength)
        self.glow(at, radius * 0.6, colour, strength)
        self.glow(at, radius * 0.42, palette.WHITE, strength)

    def shadow(self, at: Vector2, radius: float) -> None:
        self.stamp(sprites.glow(_SHADE, radius * self.inch), at, pygame.BLEND_RGB_SUB)

    def halo(self, at: Vector2, radius: float, colour: Colour, strength: float) -> None:
        if strength > 0:
            light = sprites.halo(_dimmed(colour, strength), radius * self.inch)
            self.stamp(light, at, pygame.BLEND_RGB_ADD)

    def cloud(self, at: Vector2, radius: float, colour: Colour, opacity: float, variant: int = 0) -> None:
        if opacity > 0:
            cloud = sprites.cloud(colour, radius * self.inch, variant)
            cloud.set_alpha(round(255 * min(opacity, 1)))
            self.stamp(cloud, at)

    def fireball(self, at: Vector2, radius: float, progress: float, variant: int = 0) -> None:
        if 0 < progress < 1:
            self.stamp(sprites.fireball(radius * self.inch, progress, variant), at)

    def line(self, start: Vector2, end: Vector2, width: float, colour: Colour) -> None:
        pygame.draw.aaline(self.surface, colour, start, end, max(round(width * self.inch), 1))

    def thread(self, points: list[Vector2], colour: Colour) -> None:
        """Paint the finest of lines through some points."""
        if len(points) > 2:
            pygame.draw.aalines(self.surface, colour, False, points)

    def disc(self, at: Vector2, radius: float, colour: Colour) -> None:
        pygame.draw.aacircle(self.surface, colour, at, max(radius * self.inch, 1))

    def ray(self, start: Vector2, end: Vector2, radius: float, colour: Colour, strength: float = 1) -> None:
        """Paint a soft line of light, as a row of glows."""
        if strength <= 0:
            return
        light = sprites.glow(_dimmed(colour, 0.55 * strength), max(radius * self.inch, 2))
        corner, steps = Vector2(light.size) / 2, int(start.distance_to(end) / light.width * 6) + 1
        stamps = [(light, start.lerp(end, i / steps) - corner) for i in range(steps + 1)]
        self.surface.fblits(stamps, pygame.BLEND_RGB_ADD)

    def spike(self, base: Vector2, tip: Vector2, width: float, colour: Colour) -> None:
        """Paint a sliver that is widest near its base."""
        if base != tip:
            across, shoulder = (
                (tip - base).rotate(90).normalize() * width * self.inch / 2,
                base.lerp(tip, 0.2),
            )
            self.polygon([base, shoulder + across, tip, shoulder - across], colour)

    def polygon(self, corners: list[Vector2], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, corners)
        for first, second in zip(corners, corners[1:] + corners[:1], strict=True):
            pygame.draw.aaline(self.surface, colour, first, second)

    def sparks(
        self, at: Vector2, reach: float, progress: float, count: int, colour: Colour = SPARK, salt: float = 0
    ) -> None:
        """Paint sparks that fly out from a point, slow down and cool."""
        for i in range(count):
            age = progress / (0.6 + 0.4 * scatter(i, salt + 1))
            if 0 < age < 1:
                flight = toward(360 * (i + scatter(i, salt)) / count) * reach * self.inch
                flight *= 0.55 + 0.45 * scatter(i, salt + 2)
                head = ease_out(age)
                tail = max(head - 0.3 * (1 - age), 0)
                cooled = mix(colour, mix(colour, BLACK, 0.4), age**2)
                self.line(at + flight * tail, at + flight * head, 0.07 * (1 - age / 2), cooled)

    def stamp(self, picture: pygame.Surface, at: Vector2, blend: int = 0) -> None:
        self.surface.blit(picture, at - Vector2(picture.size) / 2, special_flags=blend)


def _dimmed(colour: Colour, strength: float) -> Colour:
    return _at_brightness(colour, round(min(strength, 1) * _BRIGHTNESSES))


@cache
def _at_brightness(colour: Colour, level: int) -> Colour:
    return mix(BLACK, colour, level / _BRIGHTNESSES)
