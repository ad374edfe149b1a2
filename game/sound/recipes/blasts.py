"""The sounds of things being destroyed."""

from game.sound.recipes.weapons import blow
from game.sound.synth import METAL, SAW, Synth, Wave, delayed, mix, overdriven, shaped, struck


def casualty(synth: Synth) -> Wave:
    """Make the dull fall of a soldier, and the rattle of kit."""
    fall = mix(0.6 * struck(synth.tone(0.2, (190, 95, 70))), struck(synth.noise(0.26, (750, 260)), 0.003))
    kit = synth.scatter(0.14, 4, lambda: struck(synth.tone(0.04, (synth.between(1100, 1700),), METAL)))
    return mix(overdriven(fall, 2), delayed(0.05, 0.2 * kit))


def small_explosion(synth: Synth) -> Wave:
    """Make the sharp bang of a grenade."""
    return synth.echoing(mix(_detonation(synth, 0.5, 1.7), _shrapnel(synth, 0.35, 7)), 0.45, 0.3)


def explosion(synth: Synth) -> Wave:
    """Make a vehicle that blows up and sheds its plates."""
    return synth.echoing(mix(_detonation(synth, 1.05, 1.0), _shrapnel(synth, 0.8, 14)), 0.7, 0.35)


def large_explosion(synth: Synth) -> Wave:
    """Make a blast that sets off a deeper one, and rolls away like thunder."""
    first, second = _detonation(synth, 0.6, 1.1), _detonation(synth, 1.7, 0.65)
    thunder = shaped(synth.rough(synth.noise(2.0, (190, 80), 1.1), 14, 0.7), 0, 0.6, 0.4, 0.2, 0.07, 0)
    blast = mix(0.8 * first, delayed(0.17, second), thunder, delayed(0.2, _shrapnel(synth, 1.3, 20)))
    return synth.echoing(blast, 0.7, 0.35)


def collapse(synth: Synth) -> Wave:
    """Make concrete that cracks, girders that groan, and a long slide of rubble."""

    def stone() -> Wave:
        return struck(synth.noise(synth.between(0.04, 0.14), (synth.between(350, 2200),), 0.7))

    crack = overdriven(struck(synth.noise(0.22, (2200, 500), 1.4)), 2)
    groan = shaped(synth.rough(synth.tone(0.9, (150, 128, 92), SAW), 40, 0.7), 0, 1, 0.6, 0)
    slide = synth.rough(synth.noise(2.1, (170, 330, 220, 130, 90), 1.5), 24, 0.7)
    dust = shaped(synth.noise(1.8, (3800, 2200)), 0, 1, 0.5, 0)
    return mix(
        0.6 * crack,
        0.3 * groan,
        shaped(slide, 0, 0.9, 1.3, 0.9, 0.5, 0.25, 0.08, 0),
        delayed(0.2, 0.5 * synth.scatter(1.7, 46, stone)),
        delayed(0.55, 0.8 * overdriven(struck(synth.tone(0.6, (95, 48, 38)), 0.01), 2)),
        delayed(0.4, 0.07 * dust),
    )


def close_combat(synth: Synth) -> Wave:
    """Make a flurry of blows, and muffled shots from indoors."""
    blows = (delayed(start, blow(synth, synth.between(560, 1250))) for start in (0, 0.19, 0.31, 0.52))
    shots = synth.scatter(0.6, 8, lambda: overdriven(struck(synth.noise(0.11, (800, 240), 1.2)), 2))
    return synth.echoing(mix(*blows, 0.8 * shots), 0.3, 0.3)


def _detonation(synth: Synth, seconds: float, pitch: float) -> Wave:
    crack = struck(synth.noise(0.07, (3200 * pitch, 1500 * pitch), 1.6))
    fireball = synth.noise(seconds, (1100 * pitch, 330 * pitch, 170 * pitch, 110 * pitch), 1.7)
    shock = struck(synth.tone(0.6 * seconds, (115 * pitch, 58 * pitch, 44 * pitch, 38 * pitch)))
    return overdriven(mix(0.8 * crack, 1.4 * struck(synth.rough(fireball, 45, 0.5), 0.004), 0.8 * shock), 3.5)


def _shrapnel(synth: Synth, seconds: float, count: int) -> Wave:
    pieces = synth.scatter(
        seconds, count, lambda: struck(synth.noise(0.05, (synth.between(1400, 5000),), 0.4))
    )
    return delayed(0.12, 0.16 * pieces)
