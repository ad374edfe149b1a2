"""One shot's path on the screen, and the muzzle flash and impact that most weapons share."""

from dataclasses import dataclass

from pygame import Vector2

from game.draw import palette
from game.draw.effects.brush import FIRE, SMOKE, SPARK, Brush
from game.draw.effects.curves import ease_out, phase, swell
from game.draw.palette import Colour

IMPACT = 0.4  # the progress at which a shot lands. The rest is its sparks and smoke


@dataclass(frozen=True)
class ShotPath:
    """A shot from a muzzle to a target, in pixels."""

    start: Vector2
    end: Vector2
    ahead: Vector2  # an `inch` in its direction
    index: int  # its place in its volley, by which it differs from the others

    @property
    def aside(self) -> Vector2:
        """An `inch` across its path."""
        return self.ahead.rotate(90)

    @property
    def length(self) -> float:
        """Its length in `inch`es, taken as at least one."""
        return max(self.start.distance_to(self.end) / self.ahead.length(), 1.0)

    def at(self, share: float) -> Vector2:
        return self.start.lerp(self.end, min(max(share, 0), 1))


def draw_muzzle_flash(brush: Brush, shot: ShotPath, size: float, strength: float) -> None:
    if strength <= 0:
        return
    brush.flare(shot.start + shot.ahead * 0.25 * size, 1.3 * size, FIRE, strength)
    for angle, length in ((0, 1.25), (55, 0.55), (-55, 0.55)):
        tip = shot.start + shot.ahead.rotate(angle) * length * size * strength
        brush.spike(shot.start, tip, 0.26 * size * strength, SPARK)
    brush.spike(shot.start, shot.start + shot.ahead * 0.8 * size * strength, 0.12 * size, palette.WHITE)


def draw_muzzle_smoke(brush: Brush, shot: ShotPath, progress: float) -> None:
    for i in range(3):
        at = shot.start + shot.ahead * (0.2 + 0.45 * i) * ease_out(progress)
        brush.cloud(at, 0.3 + (0.25 + 0.1 * i) * progress, SMOKE, 0.4 * swell(progress), i)


def draw_impact(
    brush: Brush, shot: ShotPath, progress: float, colour: Colour = FIRE, size: float = 1
) -> None:
    """Draw a shot striking. It is kept small, since the dice have yet to say whether it did harm."""
    if age := phase(progress, IMPACT, 1):
        brush.flare(shot.end, 0.9 * size, colour, swell(phase(age, 0, 0.35), 0.08))
        spark = palette.mix(colour, palette.WHITE, 0.55)
        brush.sparks(shot.end, 1.5 * size, phase(age, 0, 0.8), 9, spark, shot.index)
