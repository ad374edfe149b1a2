"""The sounds that come from no model: dice, cards, buttons and news."""

from game.sound.synth import BRASS, CHIME, Synth, Wave, delayed, mix, overdriven, shaped, struck

_D3, _F3, _A3 = 146.83, 174.61, 220.0
_D4, _F4, _F_SHARP4, _G4, _A4 = 293.66, 349.23, 369.99, 392.0, 440.0
_D5, _F_SHARP5, _A5, _D6 = 587.33, 739.99, 880.0, 1174.66


def dice(synth: Synth) -> Wave:
    """Make three dice that bounce on a table, each bounce sooner and softer than the last."""
    knocks = []
    for start, gap in ((0.0, 0.125), (0.035, 0.075), (0.07, 0.1)):
        start, pitch = start + synth.between(0, 0.02), synth.between(2100, 3400)
        for bounce in range(6):
            click = struck(synth.noise(0.025, (pitch * synth.between(0.85, 1.15),), 0.4), 0.0004)
            table = struck(synth.tone(0.04, (synth.between(420, 560),)))
            knocks.append(delayed(start, 0.75**bounce * mix(click, 0.35 * table)))
            start += gap * 0.76**bounce
    return mix(*knocks)


def card(synth: Synth) -> Wave:
    """Make a card that slides off the pack, and is snapped down."""
    slide = shaped(synth.rough(synth.noise(0.15, (2600, 6500), 0.8), 220, 0.5), 0, 0.25, 0.45, 0)
    snap = mix(struck(synth.noise(0.04, (3200, 1600), 1.2)), 0.4 * struck(synth.noise(0.07, (380, 240))))
    return mix(slide, delayed(0.13, snap))


def tick(synth: Synth) -> Wave:
    """Make the click of a small, well-made switch."""
    return mix(struck(synth.tone(0.04, (1350, 1050))), 0.5 * struck(synth.noise(0.015, (4200,), 0.7)))


def refusal(synth: Synth) -> Wave:
    """Make two soft knocks, the second lower."""
    first, second = (struck(synth.tone(0.17, (pitch, 0.94 * pitch), CHIME), 0.006) for pitch in (311, 233))
    return mix(first, delayed(0.1, second))


def loss_sting(synth: Synth) -> Wave:
    """Make a swell, a drum and a low minor chord. The swell lets a blast be heard first."""
    swell = shaped(synth.noise(0.25, (900, 3000)), 0, 0.05, 0.25, 0)
    chord = mix(*(_horn(synth, 1.0, note) for note in (_D3, _A3, _D4, _F4)))
    return synth.echoing(mix(swell, delayed(0.22, mix(0.6 * _drum(synth), 0.55 * chord))), 0.6, 0.35)


def gain_sting(synth: Synth) -> Wave:
    """Make a rising run of bells, for news of something found or taken."""
    notes = enumerate((_D5, _F_SHARP5, _A5, _D6))
    bells = mix(*(delayed(0.07 * i, struck(synth.tone(0.8, (note,), CHIME), 0.003)) for i, note in notes))
    return synth.echoing(mix(bells, 0.25 * _horn(synth, 0.6, _D4)), 0.5, 0.3)


def victory(synth: Synth) -> Wave:
    """Make a fanfare that climbs to a major chord."""
    call = mix(*(delayed(0.16 * i, _horn(synth, 0.22, note)) for i, note in enumerate((_A3, _D4, _A4))))
    chord = mix(*(_horn(synth, 1.5, note) for note in (_D3, _D4, _F_SHARP4, _A4, _D5)))
    return synth.echoing(mix(0.7 * call, delayed(0.5, mix(0.45 * chord, _drum(synth)))), 0.8, 0.35)


def defeat(synth: Synth) -> Wave:
    """Make a slow call that sinks to a minor chord."""
    call = mix(*(delayed(0.3 * i, _horn(synth, 0.42, note)) for i, note in enumerate((_A4, _G4, _F4))))
    chord = mix(*(_horn(synth, 1.5, note) for note in (_D3, _F3, _A3, _D4)))
    return synth.echoing(mix(0.6 * call, delayed(0.9, mix(0.45 * chord, 0.7 * _drum(synth)))), 0.8, 0.35)


def _horn(synth: Synth, seconds: float, note: float) -> Wave:
    """Make a note on two horns, a little out of tune with each other, that mellows as it fades."""
    bright = mix(*(synth.tone(seconds, (note * tuning,), BRASS) for tuning in (0.998, 1.003)))
    return mix(
        0.6 * struck(bright, 0.04), shaped(synth.tone(seconds, (note,), CHIME), 0, 0.5, 0.4, 0.3, 0.15, 0)
    )


def _drum(synth: Synth) -> Wave:
    skin = struck(synth.noise(0.2, (500, 180), 1.2))
    return overdriven(mix(struck(synth.tone(0.6, (110, 76, 73, 73))), 0.6 * skin), 1.5)
