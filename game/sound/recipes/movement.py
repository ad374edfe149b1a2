"""The sounds of moving, landing and lifting off."""

from game.sound.synth import METAL, SAW, Synth, Wave, delayed, mix, overdriven, shaped, struck, throbbing


def ground_engine(synth: Synth) -> Wave:
    """Make a diesel that revs and settles, over the clatter of tracks."""
    diesel = throbbing(overdriven(synth.tone(0.85, (52, 78, 84, 72, 54), SAW), 3), (17, 27, 18), 0.55)
    exhaust = throbbing(synth.noise(0.85, (220, 380, 240), 1.1), (17, 27, 18), 0.7)
    tracks = throbbing(synth.noise(0.85, (1500, 1900, 1400), 0.7), (9, 15, 9), 1)
    return shaped(mix(0.6 * diesel, exhaust, 0.2 * tracks), 0, 0.9, 1, 0.9, 0.6, 0.25, 0)


def aircraft(synth: Synth) -> Wave:
    """Make a jet that passes, dropping in pitch as it goes."""
    rush = synth.noise(1.0, (800, 1500, 1300, 650, 450), 1.2)
    turbine = synth.tone(1.0, (2900, 3050, 2900, 2300, 2150))
    rumble = synth.rough(synth.noise(1.0, (170, 130)), 30, 0.4)
    return shaped(mix(rush, 0.06 * turbine, 0.5 * rumble), 0, 0.6, 1, 0.8, 0.4, 0.15, 0)


def footsteps(synth: Synth) -> Wave:
    """Make a few quick boots on grit."""

    def step() -> Wave:
        heel = struck(synth.noise(0.08, (synth.between(260, 380), 170), 0.9), 0.003)
        grit = struck(synth.noise(0.07, (synth.between(2000, 3000),), 0.9), 0.006)
        return synth.between(0.6, 1) * mix(heel, delayed(0.015, 0.3 * grit))

    return mix(*(delayed(0.105 * index + synth.between(0, 0.025), step()) for index in range(5)))


def landing(synth: Synth) -> Wave:
    """Make turbines that wind down, the thud of the undercarriage, and a hiss of dust."""
    thrust = mix(synth.noise(0.9, (1300, 600, 260), 1.1), 0.12 * synth.tone(0.9, (2300, 1200, 480)))
    thud = mix(struck(synth.tone(0.3, (125, 60, 48))), 0.3 * struck(synth.tone(0.2, (310, 295), METAL)))
    dust = struck(synth.noise(0.65, (4800, 3000), 0.8), 0.05)
    touchdown = mix(1.2 * overdriven(thud, 2), 0.4 * dust)
    return mix(shaped(thrust, 0, 0.8, 0.9, 0.5, 0.25, 0.1, 0), delayed(0.25, touchdown))


def lift_off(synth: Synth) -> Wave:
    """Make clamps that let go, and turbines that wind up and climb away."""
    clamps = struck(synth.tone(0.12, (420, 400), METAL))
    thrust = synth.rough(synth.noise(0.95, (220, 600, 1500, 2300), 1.1), 45, 0.3)
    turbine = synth.tone(0.95, (420, 1200, 2300, 3000))
    return mix(0.4 * clamps, shaped(mix(thrust, 0.13 * turbine), 0, 0.6, 1, 0.9, 0.5, 0.2, 0))
