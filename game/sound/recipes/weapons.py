"""The sound of each kind of weapon."""

from game.sound.synth import METAL, SAW, Synth, Wave, delayed, mix, overdriven, shaped, struck, throbbing


def gun(synth: Synth) -> Wave:
    """Make two hard reports, the second a little softer."""

    def report() -> Wave:
        crack = struck(synth.noise(0.05, (3800, 2200), 1.5))
        body = struck(synth.noise(0.24, (1100, 350, 220), 1.4))
        thump = struck(synth.tone(0.16, (210, 95, 70, 60)))
        return overdriven(mix(crack, body, 0.7 * thump), 2.5)

    return synth.echoing(mix(report(), delayed(synth.between(0.12, 0.15), 0.7 * report())), 0.55, 0.35)


def railgun(synth: Synth) -> Wave:
    """Make a whine of charging, a whip's crack, and the ring of the rails."""
    charge = shaped(synth.tone(0.07, (900, 4200)), 0, 0.1, 0.3, 0)
    crack = struck(synth.noise(0.08, (7000, 3500), 1.3))
    whip = struck(synth.tone(0.3, (5200, 1300, 520, 260, 150)))
    ring = struck(synth.tone(0.7, (1950, 1800), METAL))
    kick = struck(synth.tone(0.2, (170, 70, 50)))
    shot = overdriven(mix(1.3 * crack, 0.7 * whip, 0.35 * ring, 0.6 * kick), 2)
    return synth.echoing(mix(charge, delayed(0.06, shot)), 0.5, 0.3)


def gatling(synth: Synth) -> Wave:
    """Make a tearing burst of rounds, over a motor that spins down after it."""

    def one_round() -> Wave:
        snap = struck(synth.noise(0.05, (2800, 900), 1.4))
        knock = struck(synth.tone(0.04, (290, 130)))
        return synth.between(0.75, 1) * overdriven(mix(snap, 0.6 * knock), 2)

    burst = mix(*(delayed(0.031 * index, one_round()) for index in range(14)))
    motor = shaped(synth.tone(0.7, (330, 520, 520, 500, 260), SAW), 0, 1, 1, 0.8, 0)
    return synth.echoing(mix(burst, 0.07 * motor), 0.35, 0.25)


def missile(synth: Synth) -> Wave:
    """Make the pop of a launch tube, and a rocket that hisses away."""
    pop = mix(struck(synth.tone(0.12, (260, 110, 80))), struck(synth.noise(0.07, (1200, 600))))
    rocket = synth.rough(synth.noise(0.75, (700, 2400, 3600, 2600, 1700), 0.7), 90, 0.45)
    whistle = synth.tone(0.75, (900, 1900, 2300, 1800, 1400))
    flight = shaped(mix(rocket, 0.08 * whistle), 0, 0.9, 1, 0.6, 0.3, 0.1, 0)
    return synth.echoing(mix(0.9 * pop, delayed(0.02, flight)), 0.35, 0.2)


def plasma(synth: Synth) -> Wave:
    """Make two warbling bolts that fall in pitch, and sizzle."""

    def bolt(pitch: float) -> Wave:
        glide = (pitch, 0.38 * pitch, 0.2 * pitch, 0.13 * pitch)
        detuned = [1.03 * hertz for hertz in glide]
        core = throbbing(mix(synth.tone(0.42, glide, SAW), synth.tone(0.42, detuned)), (70, 28), 0.6)
        sizzle = synth.rough(synth.noise(0.35, (6000, 3500), 0.6), 160, 0.9)
        return mix(overdriven(struck(core, 0.006), 2), 0.22 * struck(sizzle, 0.01))

    return synth.echoing(mix(bolt(1250), delayed(0.15, 0.8 * bolt(1050))), 0.4, 0.3)


def flame(synth: Synth) -> Wave:
    """Make gas that catches, roars and crackles."""
    gas = struck(synth.noise(0.2, (5000, 3500), 0.8), 0.01)
    roar = synth.rough(synth.noise(0.9, (170, 620, 520, 380, 220), 1.5), 38, 0.6)
    crackle = synth.scatter(0.75, 26, lambda: struck(synth.noise(0.012, (synth.between(2000, 5000),))))
    return mix(0.25 * gas, shaped(roar, 0, 1, 0.9, 0.8, 0.55, 0.2, 0), delayed(0.1, 0.4 * crackle))


def beam(synth: Synth) -> Wave:
    """Make a held electric hum with a bright edge, which sags as it cuts out."""
    hum = mix(
        synth.tone(0.6, (196, 200, 200, 198, 150), SAW), synth.tone(0.6, (299, 303, 304, 300, 226), SAW)
    )
    edge = throbbing(synth.tone(0.6, (2350, 2420, 2440, 2400, 1800)), (34, 46), 0.7)
    air = synth.noise(0.6, (6500, 5000), 0.5)
    ignition = struck(synth.tone(0.1, (500, 2400, 3200)))
    held = shaped(mix(overdriven(hum, 2), 0.45 * edge, 0.12 * air), 0, 1, 0.9, 0.9, 0.85, 0.8, 0.7, 0.3, 0)
    return synth.echoing(mix(0.9 * ignition, held), 0.3, 0.2)


def artillery(synth: Synth) -> Wave:
    """Make a deep, hollow boom, and the falling whistle of its shell."""
    boom = struck(synth.tone(0.6, (135, 62, 48, 42, 40)))
    blast = struck(synth.noise(0.55, (700, 200, 120), 1.3))
    barrel = struck(synth.noise(0.25, (330, 280), 0.3))
    shell = mix(synth.tone(0.55, (2100, 1750, 1050)), 0.7 * synth.noise(0.55, (2100, 1750, 1050), 0.15))
    shot = synth.echoing(overdriven(mix(boom, blast, 0.6 * barrel), 3), 0.7, 0.4)
    return mix(shot, delayed(0.14, 0.16 * shaped(shell, 0, 0.6, 1, 1, 0)))


def melee(synth: Synth) -> Wave:
    """Make the swish of a blade, and its blow on armour."""
    swish = shaped(synth.noise(0.14, (600, 1400, 3800), 0.6), 0, 0.15, 0.6, 0)
    return synth.echoing(mix(swish, delayed(0.12, blow(synth, 830))), 0.25, 0.2)


def blow(synth: Synth, pitch: float) -> Wave:
    """Make one blow of metal on metal."""
    scrape = struck(synth.noise(0.05, (4500, 2500), 1.2))
    clang = struck(synth.tone(0.36, (pitch, 0.98 * pitch), METAL))
    thud = struck(synth.tone(0.1, (190, 90)))
    return overdriven(mix(0.8 * scrape, clang, 0.6 * thud), 1.5)
