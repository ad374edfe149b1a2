"""The weapons whose shots go straight: guns, railguns, gatlings and beams, and blows at close quarters."""

import math

from game.draw import palette
from game.draw.effects.brush import FIRE, SMOKE, SPARK, Brush
from game.draw.effects.curves import ease_out, phase, scatter, swell, toward
from game.draw.effects.shot import IMPACT, ShotPath, draw_impact, draw_muzzle_flash, draw_muzzle_smoke
from game.draw.palette import mix

_RAIL, _LASER, _STEEL = (90, 190, 255), (255, 56, 96), (200, 222, 255)
_ROUNDS = 14  # in a gatling's burst
_COIL_POINTS = 8  # to each turn of a railgun's wake
_MOST_COILS = 22


def draw_gun(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw one glowing shell, out of a big flash and a puff of smoke."""
    draw_muzzle_smoke(brush, shot, progress)
    draw_muzzle_flash(brush, shot, 1.15, swell(phase(progress, 0, 0.38), 0.12))
    if 0 < (flight := phase(progress, 0.03, IMPACT)) < 1:
        head, tail = shot.at(flight), shot.at(flight - 2.6 / shot.length)
        brush.ray(tail, head, 0.3, FIRE, 0.7)
        brush.spike(head, tail, 0.2, SPARK)
        brush.flare(head, 0.6, FIRE)
    age = phase(progress, IMPACT, 1)
    brush.cloud(shot.end, 0.5 + 0.5 * age, SMOKE, 0.4 * swell(age, 0.3), shot.index)
    draw_impact(brush, shot, progress)


def draw_railgun(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw a charge that gathers, and then a blue line all at once, which leaves a coiled wake."""
    fires = IMPACT - 0.1
    if (charge := progress / fires) < 1:
        brush.halo(shot.start, 1.3 - charge, _RAIL, charge)
        brush.flare(shot.start, 0.5 + 0.6 * charge, _RAIL, charge)
        return
    reached, age = phase(progress, fires, IMPACT), phase(progress, fires, 1)
    head, fade = shot.at(reached), 1 - age
    brush.ray(shot.start, head, 0.3, _RAIL, fade**1.5)
    if age < 0.75:
        points = round(min(shot.length / 0.9, _MOST_COILS) * _COIL_POINTS)
        width = 0.14 + 0.26 * ease_out(age)
        coil = [
            shot.at(i / points) + shot.aside * width * math.sin(math.tau * i / _COIL_POINTS)
            for i in range(round(points * phase(age, 0.4, 0.75)), round(points * reached) + 1)
        ]
        brush.thread(coil, mix(_RAIL, palette.WHITE, 0.6 * fade))
    if age < 0.55:
        brush.line(shot.start, head, 0.13 * (1 - age / 0.55), palette.WHITE)
    brush.flare(shot.start, 1.3, _RAIL, fade**3)
    draw_impact(brush, shot, progress, _RAIL, 1.15)


def draw_gatling(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw a stream of tracers, which spray round the target."""
    burst, travel = 0.45, IMPACT - 0.08
    if progress < burst:
        draw_muzzle_flash(brush, shot, 0.8, 0.65 + 0.35 * scatter(int(progress * 40), shot.index))
    for i in range(_ROUNDS):
        fired = burst * i / _ROUNDS
        miss = shot.aside * (scatter(i, shot.index) - 0.5) + shot.ahead * (scatter(i, 7) - 0.5)
        end, flight = shot.end + miss * 1.1, phase(progress, fired, fired + travel)
        if 0 < flight < 1:
            tail = shot.start.lerp(end, max(flight - min(0.75 / shot.length, 0.2), 0))
            head = shot.start.lerp(end, flight)
            brush.glow(head, 0.4, FIRE, 0.7)
            brush.line(tail, head, 0.07, SPARK)
        elif 0 < (age := phase(progress, fired + travel, fired + travel + 0.24)) < 1:
            brush.flare(end, 0.3, FIRE, 1 - age)
            brush.sparks(end, 0.7, age, 3, salt=i)


def draw_beam(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw a thick red ray that is held on the target, and throbs."""
    head = shot.at(phase(progress, 0.12, IMPACT - 0.08))
    power = phase(progress, 0, 0.15) * (1 - phase(progress, 0.62, 0.9))
    throb = power * (0.88 + 0.12 * math.sin(progress * 60))
    if progress > 0.12 and power:
        brush.ray(shot.start, head, 0.62 * throb, _LASER, throb)
        brush.line(shot.start, head, 0.2 * throb, mix(_LASER, palette.WHITE, 0.35))
        brush.line(shot.start, head, 0.08 * throb, palette.WHITE)
        brush.flare(head, 1.4 * throb, _LASER)
    brush.flare(shot.start, 1.1, _LASER, throb)
    draw_impact(brush, shot, progress, _LASER)


def draw_melee(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw two slashes that cross on the target."""
    facing = shot.ahead.as_polar()[1]
    for start, lean in ((0.05, 50), (0.25, -50)):
        _draw_slash(brush, shot, facing + lean + 25 * shot.index, phase(progress, start, start + 0.6))
    draw_impact(brush, shot, progress, FIRE, 0.75)


def _draw_slash(brush: Brush, shot: ShotPath, degrees: float, progress: float) -> None:
    """Draw a curved cut, which is drawn across the target and then thins away."""
    if not 0 < progress < 1:
        return
    along, bow = toward(degrees) * brush.inch, toward(degrees + 90) * brush.inch
    cut, width, steps = ease_out(phase(progress, 0, 0.4)), 0.2 * (1 - phase(progress, 0.45, 1)), 10
    spine = [
        shot.end + along * 1.5 * x + bow * 0.4 * (0.4 - x * x)
        for x in (2 * cut * i / steps - 1 for i in range(steps + 1))
    ]
    edge = [point + bow * width * math.sin(math.pi * i / steps) for i, point in enumerate(spine)]
    for point in spine[1:-1]:
        brush.glow(point, 0.5, _STEEL, 0.6 * width)
    brush.polygon(spine + edge[::-1], palette.WHITE)
