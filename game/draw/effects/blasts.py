"""Explosions, collapses, fights at close quarters, and the dust that an aircraft raises."""

from pygame import Vector2

from game.draw.effects.brush import DUST, FIRE, SOOT, SPARK, Brush
from game.draw.effects.curves import ease_out, phase, scatter, swell, toward
from game.draw.effects.direct_fire import draw_melee
from game.draw.effects.shot import ShotPath
from game.draw.palette import Colour
from game.engine.events import BlastKind
from game.table.measure import Point

RUIN_SHOWS = 0.3  # the progress of a collapse at which the dust is thickest, and hides the change to a ruin

_SMOKES = (30, 28, 30), (92, 88, 88), (134, 128, 124)
_WOUND = (255, 84, 52)
_SMALLEST = 0.9  # `inch`es
_MASONRY, _DARK_DUST = (132, 122, 108), (140, 130, 116)


def draw_blast(brush: Brush, kind: BlastKind, at: Point, radius: float, progress: float) -> None:
    """Draw a blast that covers some inches round a point of the table."""
    draw = {BlastKind.EXPLOSION: _explode, BlastKind.COLLAPSE: _collapse, BlastKind.CLASH: _clash}[kind]
    if 0 < progress < 1:
        draw(brush, brush.place(at), max(brush.size_of(radius), _SMALLEST), progress)


def draw_dust(brush: Brush, at: Point, radius: float, progress: float) -> None:
    """Draw the ring of dust that blows out from under an aircraft of some radius."""
    middle, size, count = brush.place(at), brush.size_of(radius), 16
    for i in range(count):
        outward = toward(360 * (i + scatter(i)) / count + 20 * progress) * brush.inch
        reach = 0.7 * size + (0.9 + 0.7 * scatter(i, 1)) * ease_out(progress)
        brush.cloud(middle + outward * reach, 0.55 + 0.55 * progress, DUST, 0.6 * swell(progress, 0.25), i)


def draw_hit(brush: Brush, at: Point, progress: float) -> None:
    """Draw a hit that wounds or fells its target, with no explosion."""
    middle = brush.place(at)
    brush.cloud(
        middle + Vector2(0.3, -0.4) * brush.inch * progress, 0.6 + 0.5 * progress, SOOT, 0.6 * swell(progress)
    )
    brush.flare(middle, 1.4, _WOUND, swell(phase(progress, 0, 0.5), 0.1))
    brush.sparks(middle, 1.5, phase(progress, 0, 0.7), 10)


def _explode(brush: Brush, at: Vector2, size: float, progress: float) -> None:
    for i in range(7):
        age = phase(progress, 0.12 + 0.02 * i, 1)
        drift = toward(360 * scatter(i, 3)) * (0.4 + 0.7 * ease_out(age)) + Vector2(0.5, -0.7) * age
        place = at + drift * size * brush.inch
        brush.cloud(place, size * (0.75 + 0.5 * age), _SMOKES[i % 3], swell(age, 0.4), i)
    brush.glow(at, 2.8 * size, FIRE, 0.8 * swell(phase(progress, 0, 0.6), 0.1))
    wave = phase(progress, 0, 0.5)
    brush.halo(at, size * (0.7 + 2 * ease_out(wave)), SPARK, 0.9 * (1 - wave) ** 1.5)
    _draw_debris(brush, at, 2.1 * size, phase(progress, 0, 0.7), 9, SOOT)
    for i in range(4):
        age = phase(progress, 0.03 + 0.035 * i, 0.6 + 0.04 * i)
        place = at + toward(95 * i + 20) * 0.8 * size * brush.inch * ease_out(age)
        brush.fireball(place, size * (0.5 + 0.5 * ease_out(age)), age, i)
    age = phase(progress, 0, 0.7)
    brush.fireball(at, size * (0.7 + 0.85 * ease_out(phase(age, 0, 0.6))), age)
    brush.flare(at, 1.9 * size, FIRE, 1 - phase(progress, 0.03, 0.22))
    brush.sparks(at, 3 * size, phase(progress, 0, 0.7), 18)


def _collapse(brush: Brush, at: Vector2, size: float, progress: float) -> None:
    count = 14
    for i in range(count):
        age = phase(progress, 0.1 * scatter(i), 1)
        outward = toward(360 * (i + scatter(i, 1)) / count) * size * brush.inch
        place = at + outward * (0.6 + 0.55 * ease_out(age))
        brush.cloud(place, size * (0.32 + 0.26 * ease_out(age)), _DARK_DUST, swell(age, 0.2), i)
    _draw_debris(brush, at, 1.5 * size, phase(progress, 0.08, 0.7), 22, _MASONRY)
    for i in range(7):
        age = phase(progress, 0.015 * i, 0.9)
        outward = toward(60 * i) * size * brush.inch * (0.36 + 0.2 * age) if i else Vector2()
        opacity = 1.25 * swell(age, RUIN_SHOWS)
        brush.cloud(at + outward, size * (0.45 + 0.35 * ease_out(age)), DUST, opacity, i)


def _clash(brush: Brush, at: Vector2, size: float, progress: float) -> None:
    for i in range(3):
        if 0 < (age := phase(progress, 0.17 * i, 0.17 * i + 0.6)) < 1:
            place = at + toward(130 * i + 200) * 0.7 * size * brush.inch
            draw_melee(brush, ShotPath(at, place, toward(70 * i) * brush.inch, i), age)


def _draw_debris(
    brush: Brush, at: Vector2, reach: float, progress: float, count: int, colour: Colour
) -> None:
    """Draw fragments that tumble outward, and shrink as they fall."""
    if not 0 < progress < 1:
        return
    for i in range(count):
        flight = toward(360 * scatter(i, 4)) * reach * (0.5 + 0.5 * scatter(i, 5)) * brush.inch
        place, size = at + flight * ease_out(progress), (0.1 + 0.14 * scatter(i, 6)) * (1 - progress**3)
        spin = 360 * scatter(i) + 500 * progress
        brush.polygon([place + toward(spin + turn) * size * brush.inch for turn in (0, 80, 190, 260)], colour)
