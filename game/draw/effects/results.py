"""Who fired at whom, and to what effect. These show even with reduced motion."""

from functools import lru_cache

import pygame
from pygame import Vector2

from game.draw import palette, shapes, text
from game.draw.effects.brush import Brush
from game.draw.effects.curves import ease_out, phase, toward
from game.draw.palette import Colour, mix
from game.table.measure import Point, bearing

_CLEARANCE = 0.8  # inches that a line of fire leaves round the models at its ends
_CHEVRON_GAP = 110  # interface units


def draw_line_of_fire(brush: Brush, line: tuple[Point, Point], colour: Colour) -> None:
    """Draw a dashed line from a shooter, with chevrons along it and an arrowhead at its target."""
    (shooter, target), scale = map(brush.place, line), brush.view.scale
    clearance = min(_CLEARANCE * brush.view.ppi, shooter.distance_to(target) / 3)
    start, tip = shooter.move_towards(target, clearance), target.move_towards(shooter, clearance)
    back, pale = -toward(bearing(*line)) * scale, mix(colour, palette.WHITE, 0.5)
    faint = mix(pale, palette.PANEL, 0.15)
    pygame.draw.aaline(
        brush.surface, palette.RAISED, start, tip, round(3 * scale)
    )  # so that it shows in a crowd
    shapes.polyline(brush.surface, ((start.x, start.y), (tip.x, tip.y)), faint, 1.7 * scale, 7 * scale)
    stretches = round(start.distance_to(tip) / (_CHEVRON_GAP * scale))
    for i in range(1, stretches):
        point = start.lerp(tip, i / stretches)
        for turn in (35, -35):
            pygame.draw.aaline(brush.surface, pale, point, point + back.rotate(turn) * 8, round(2 * scale))
    brush.polygon([tip, tip + back.rotate(24) * 12, tip + back * 8, tip + back.rotate(-24) * 12], pale)


def draw_damage(brush: Brush, at: Point, amount: int, progress: float, rises: bool) -> None:
    """Draw the damage that something takes, as a figure above it."""
    scale = brush.view.scale
    figure = _outlined(f"−{amount}", round(24 * scale))
    figure.set_alpha(round(255 * (1 - phase(progress, 0.7, 1))))
    rise = 18 + 18 * ease_out(progress) if rises else 30
    brush.surface.blit(figure, figure.get_rect(center=brush.place(at) - Vector2(0, rise * scale)))


def draw_blast_outline(brush: Brush, at: Point, radius: float) -> None:
    """Draw how far a blast reaches, in place of its fire and smoke."""
    view = brush.view
    shapes.ring(brush.surface, view.to_pixels(at), radius * view.ppi, palette.WARN, 2 * view.scale)


@lru_cache(maxsize=16)
def _outlined(words: str, size: int) -> pygame.Surface:
    shade, edge = text.render(words, size, palette.INK, True), max(size // 11, 2)
    picture = pygame.Surface((shade.width + 2 * edge, shade.height + 2 * edge), pygame.SRCALPHA)
    for degrees in range(0, 360, 30):
        picture.blit(shade, Vector2(edge + 0.5) + toward(degrees) * edge)
    picture.blit(text.render(words, size, mix(palette.BAD, palette.WHITE, 0.25), True), (edge, edge))
    return picture
