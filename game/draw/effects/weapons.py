"""The effect for each kind of weapon."""

from collections.abc import Callable

from game.draw.effects import direct_fire, projectiles
from game.draw.effects.brush import Brush
from game.draw.effects.curves import phase, toward
from game.draw.effects.shot import ShotPath
from game.engine.events import Fired, WeaponKind
from game.table.measure import bearing

_EFFECTS: dict[WeaponKind, Callable[[Brush, ShotPath, float], None]] = {
    WeaponKind.GUN: direct_fire.draw_gun,
    WeaponKind.RAILGUN: direct_fire.draw_railgun,
    WeaponKind.GATLING: direct_fire.draw_gatling,
    WeaponKind.MISSILE: projectiles.draw_missile,
    WeaponKind.PLASMA: projectiles.draw_plasma,
    WeaponKind.FLAME: projectiles.draw_flame,
    WeaponKind.BEAM: direct_fire.draw_beam,
    WeaponKind.ARTILLERY: projectiles.draw_artillery,
    WeaponKind.MELEE: direct_fire.draw_melee,
}
_MOST_SHOTS = 4  # more at once would be a blur, and slow
_RIPPLE = 0.1  # the progress by which a volley's last shot follows its first
_BARREL = 0.6  # inches from the middle of a model to its muzzle


def draw_shots(brush: Brush, fired: Fired, progress: float) -> None:
    """Draw a volley, with its shots rippling one after another."""
    lines = list(dict.fromkeys(fired.lines))
    count = min(len(lines), _MOST_SHOTS)
    for i in range(count):
        line = lines[i * len(lines) // count]
        start, end = map(brush.place, line)
        ahead = toward(bearing(*line)) * brush.inch
        muzzle = start.move_towards(end, min(_BARREL * brush.view.ppi, start.distance_to(end) / 3))
        if 0 < (own_progress := phase(progress, _RIPPLE * i / count, 1)) < 1:
            _EFFECTS[fired.weapon](brush, ShotPath(muzzle, end, ahead, i), own_progress)
