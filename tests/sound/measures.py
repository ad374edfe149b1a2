import numpy as np

from game.sound.synth import RATE


def decibels(level):
    return 20 * np.log10(max(level, 1e-9))


def loudness(wave):
    """The RMS of the loudest tenth of a second, in dB of full scale."""
    span = RATE // 10
    padded = np.pad(wave, (0, span))
    return decibels(max(np.sqrt(np.mean(padded[i : i + span] ** 2)) for i in range(0, len(wave), span // 10)))
