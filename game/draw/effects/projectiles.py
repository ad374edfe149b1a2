"""The weapons whose shots can be watched on their way: missiles, plasma, flame and artillery."""

import math

from pygame import Vector2

from game.draw import palette
from game.draw.effects.brush import DUST, FIRE, SMOKE, SOOT, SPARK, Brush
from game.draw.effects.curves import ease_out, phase, scatter, swell, toward
from game.draw.effects.shot import IMPACT, ShotPath, draw_impact, draw_muzzle_smoke

_PLASMA = (70, 255, 140)
_SWINGS = -1.0, 1.0, -0.6, 0.6  # how wide each of a volley's missiles goes, and to which side
_MOST_TRAIL_PUFFS = 60
_FLAME_TONGUES = 28
_ARC_DOTS = 22


def draw_missile(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw a missile that swings wide and gathers speed, and the trail of smoke that it leaves."""
    swing = min(0.2 * shot.length + 0.4, 3.0) * _SWINGS[shot.index % len(_SWINGS)]

    def path(share: float) -> Vector2:
        return shot.at(share) + shot.aside * swing * math.sin(math.pi * share**0.8)

    puffs = min(round(shot.length * 4) + 6, _MOST_TRAIL_PUFFS)
    for i in range(puffs):
        left_at = IMPACT * (i / puffs) ** (1 / 1.5)
        if 0 < (age := phase(progress, left_at, left_at + 0.6)) < 1:
            drift = toward(360 * scatter(i, shot.index)) * brush.inch * 0.2 * age
            brush.cloud(path(i / puffs) + drift, 0.26 + 0.4 * ease_out(age), SMOKE, 0.7 * (1 - age) ** 1.5, i)
    brush.flare(shot.start, 1.0, FIRE, swell(phase(progress, 0, 0.2)))
    if 0 < (flight := phase(progress, 0, IMPACT) ** 1.5) < 1:
        nose = path(flight)
        back = toward((path(max(flight - 0.02, 0)) - nose).as_polar()[1]) * brush.inch
        brush.flare(nose + back * 0.75, 0.8, FIRE)
        brush.spike(nose + back * 0.55, nose + back * 1.5, 0.22, SPARK)
        fins = [nose + back * 0.3, *(nose + back * 0.66 + back.rotate(turn) * 0.2 for turn in (90, -90))]
        brush.polygon(fins, palette.BAD)
        brush.line(nose, nose + back * 0.6, 0.15, palette.TEXT)
    age = phase(progress, IMPACT, 1)  # it bursts in smoke, since a fireball means a kill
    brush.cloud(shot.end, 0.5 + 0.6 * ease_out(age), SMOKE, 0.55 * swell(age, 0.3), shot.index)
    draw_impact(brush, shot, progress)


def draw_plasma(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw a green ball with a writhing tail, which splashes."""
    brush.flare(shot.start, 1.2, _PLASMA, swell(phase(progress, 0, 0.3)))
    flight = progress / IMPACT
    for i in range(14):
        if 0 < (share := flight - i * min(0.22 / shot.length, 0.04)) < 1:
            writhe = shot.aside * 0.02 * i * math.sin(share * shot.length * 3 + shot.index)
            brush.glow(shot.at(share) + writhe, 0.62 - 0.03 * i, _PLASMA, 0.75 - 0.045 * i)
    if flight < 1:
        brush.flare(shot.at(flight), 1.05, _PLASMA)
        brush.disc(shot.at(flight), 0.17, (226, 255, 232))
    elif (age := phase(progress, IMPACT, 1)) < 1:
        brush.halo(shot.end, 0.4 + 1.1 * ease_out(age), _PLASMA, (1 - age) ** 2)
        brush.flare(shot.end, 1.5, _PLASMA, (1 - age) ** 2)
        for i in range(8):
            drop = toward(45 * i + 40 * scatter(i, shot.index)) * brush.inch * (0.8 + 0.8 * scatter(i))
            brush.flare(shot.end + drop * ease_out(age), 0.35, _PLASMA, 1 - age)


def draw_flame(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw a jet of fire that widens, and rolls over the target into smoke."""
    jet, life = 0.48, IMPACT + 0.12
    for i in range(_FLAME_TONGUES):
        lit = jet * i / _FLAME_TONGUES
        if 0 < (age := phase(progress, lit, lit + life)) < 1:
            share = 1 - (1 - phase(age, 0, 0.9)) ** 1.4
            at = shot.at(share) + shot.aside * (scatter(i, shot.index) - 0.5) * 1.3 * age
            brush.fireball(at, 0.22 + 0.95 * age, age**2 * 0.9 + 0.05, i)
    brush.ray(shot.at(phase(progress, jet, 1)), shot.at(progress / IMPACT), 1.2, FIRE, 0.6 * (1 - progress))
    if progress < jet:
        brush.flare(shot.start, 0.7, (110, 160, 255))


def draw_artillery(brush: Brush, shot: ShotPath, progress: float) -> None:
    """Draw a shell that climbs away from its shadow and drops, and the earth that it throws up."""
    # Height is drawn up the screen, and leans aside when the shot itself runs that way.
    up = Vector2(-0.6 * abs(shot.ahead.y) / brush.inch, -1) * brush.inch * min(1 + 0.22 * shot.length, 4.5)

    def path(share: float) -> Vector2:
        return shot.at(share) + up * 4 * share * (1 - share)

    draw_muzzle_smoke(brush, shot, progress)
    brush.flare(shot.start, 1.6, FIRE, swell(phase(progress, 0, 0.25)))
    flight, age = phase(progress, 0, IMPACT), phase(progress, IMPACT, 1)
    for i in range(round(_ARC_DOTS * flight)):
        brush.flare(path(i / _ARC_DOTS), 0.24, SPARK, 1 - phase(progress - IMPACT * i / _ARC_DOTS, 0.1, 0.5))
    if flight < 1:
        height = 4 * flight * (1 - flight)
        brush.shadow(shot.at(flight), 0.45 + 0.3 * height)
        brush.flare(path(flight), 0.7 + 0.4 * height, FIRE, 0.8)
        brush.disc(path(flight), 0.15 + 0.12 * height, SPARK)
        brush.disc(path(flight), 0.1 + 0.11 * height, SOOT)
        return
    for i in range(8):
        thrown = toward(45 * i + 30 * scatter(i, shot.index)) * brush.inch * 1.15 * ease_out(age)
        brush.cloud(shot.end + thrown, 0.5 + 0.45 * age, DUST, 0.65 * swell(age), i)
    brush.halo(shot.end, 0.5 + 1.5 * ease_out(age), DUST, 0.8 * (1 - age) ** 2)
    draw_impact(brush, shot, progress)
