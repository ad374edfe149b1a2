"""Every sound, measured. One test makes them all, so that no two workers have to."""

from itertools import combinations

import numpy as np

from game.sound.catalogue import Sound, SoundRole
from game.sound.synth import RATE
from tests.sound.measures import decibels, loudness

BANDS = {  # of loudness, in dB of full scale
    SoundRole.INTERFACE: (-42, -31),
    SoundRole.MOVEMENT: (-35, -21),
    SoundRole.DICE: (-32, -26),
    SoundRole.WEAPON: (-24, -15),
    SoundRole.BLAST: (-17, -11),
    SoundRole.NEWS: (-23, -17),
}


def fingerprint(wave):
    """How a sound's strength is spread over octaves and over its first second, whatever its loudness."""
    frames = np.pad(wave, (0, RATE))[:RATE].reshape(20, -1)
    power = np.abs(np.fft.rfft(frames)) ** 2
    octaves = np.searchsorted(np.fft.rfftfreq(frames.shape[1], 1 / RATE), 40 * 2 ** np.arange(9))
    strengths = np.sqrt(np.add.reduceat(power, octaves, axis=1)).ravel()
    return strengths / np.linalg.norm(strengths)


def share_above(wave, hertz):
    power = np.abs(np.fft.rfft(wave, 1 << 17)) ** 2
    return power[np.fft.rfftfreq(1 << 17, 1 / RATE) > hertz].sum() / power.sum()


def test_every_sound_is_clean_as_loud_as_its_role_and_unlike_the_others():
    waves = {sound: sound.synthesise() for sound in Sound}
    for sound, wave in waves.items():
        low, high = BANDS[sound.role]
        assert low < loudness(wave) < high, sound
        assert np.abs(wave).max() < 0.7, sound
        assert abs(wave.mean()) < 1e-3, sound
        assert wave[0] == wave[-1] == 0, sound
        assert decibels(np.abs(wave[-RATE // 1000 :]).max()) < -60, sound
        assert share_above(wave, 200) > 0.25, f"a laptop's speakers would lose {sound}"
    assert loudness(waves[Sound.TICK]) < loudness(waves[Sound.SMALL_EXPLOSION]) - 20
    sizes = [waves[sound] for sound in (Sound.SMALL_EXPLOSION, Sound.EXPLOSION, Sound.LARGE_EXPLOSION)]
    assert len(sizes[0]) < len(sizes[1]) < len(sizes[2])
    assert loudness(sizes[0]) < loudness(sizes[1]) < loudness(sizes[2])
    prints = {sound: fingerprint(wave) for sound, wave in waves.items()}
    for first, second in combinations(Sound, 2):
        assert prints[first] @ prints[second] < 0.92, (first, second)


def test_the_takes_of_a_sound_differ_but_are_recognisably_the_same():
    takes = [Sound.GUN.synthesise(take) for take in range(Sound.GUN.takes)]
    assert len(takes) > 1
    for first, second in combinations(takes, 2):
        assert np.corrcoef(first[: RATE // 2], second[: RATE // 2])[0, 1] < 0.8
        assert fingerprint(first) @ fingerprint(second) > 0.8
        assert abs(loudness(first) - loudness(second)) < 1
