"""The building blocks of a sound: tones, bands of noise, envelopes and echoes."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 44_100  # samples a second

Wave = NDArray[np.float64]
Glide = Sequence[float]  # pitches in hertz, which a sound passes through at even intervals
Partials = Sequence[tuple[float, float]]  # each overtone's multiple of the pitch, and its strength

SINE: Partials = ((1, 1),)
SAW: Partials = tuple((multiple, 1 / multiple) for multiple in range(1, 9))
BRASS: Partials = ((1, 1), (2, 0.7), (3, 0.5), (4, 0.3), (5, 0.15), (6, 0.07))
METAL: Partials = ((1, 1), (1.59, 0.7), (2.32, 0.6), (3.17, 0.4), (4.43, 0.25))
CHIME: Partials = ((1, 1), (2, 0.35), (3.01, 0.15), (4.2, 0.06))

_HOP = 256  # samples between the overlapping frames of which noise is made
_DECAY = 6.0  # a struck sound falls by this power of e over its length, which is 52 dB
_NOISE_RMS = 0.4  # so that noise peaks at about 1, as a tone does


class Synth:
    """The source of one take of a sound. Another seed gives other noise, and `pitch` scales every pitch."""

    def __init__(self, seed: int, pitch: float = 1.0) -> None:
        self._random, self._pitch = np.random.default_rng(seed), pitch

    def between(self, low: float, high: float) -> float:
        """Return a random number in a range."""
        return self._random.uniform(low, high)

    def tone(self, seconds: float, glide: Glide, partials: Partials = SINE) -> Wave:
        turns = np.cumsum(self._pitches(glide, _samples(seconds))) / RATE
        wave = mix(*(strength * _sine(multiple * turns) for multiple, strength in partials))
        return wave / float(np.abs(wave).max())

    def noise(self, seconds: float, glide: Glide, octaves: float = 1.0) -> Wave:
        """Return a band of noise whose middle follows a glide, and which spreads some octaves each way."""
        count = _samples(seconds)
        frames = count // _HOP + 2
        hertz = np.fft.rfftfreq(2 * _HOP, 1 / RATE)[1:]
        distance = (np.log2(hertz) - np.log2(self._pitches(glide, frames))[:, None]) / octaves
        strengths = np.exp(-(distance**2)) / np.sqrt(hertz)  # each octave counts the same, as for the ear
        strengths /= np.linalg.norm(strengths, axis=1, keepdims=True)
        turns = self._random.random(strengths.shape)
        spectra = strengths * (_sine(turns + 0.25) + 1j * _sine(turns))
        pieces = np.fft.irfft(np.pad(spectra, ((0, 0), (1, 0)))) * np.sqrt(np.hanning(2 * _HOP))
        wave: Wave = (pieces[1:, :_HOP] + pieces[:-1, _HOP:]).ravel()[:count]
        return wave * (_NOISE_RMS / float(wave.std()))

    def rough(self, wave: Wave, hertz: float, depth: float) -> Wave:
        """Return a wave whose loudness wanders at random, some times a second."""
        levels = self._random.uniform(1 - depth, 1, round(len(wave) / RATE * hertz) + 2)
        return shaped(wave, *levels)

    def scatter(self, seconds: float, count: int, grain: Callable[[], Wave]) -> Wave:
        """Return some short sounds at random times, growing sparser and fainter as falling debris does."""
        shares = self._random.random(count) ** 1.5
        return mix(*(delayed(seconds * share, (1 - 0.8 * share) * grain()) for share in shares))

    def echoing(self, wave: Wave, seconds: float, amount: float) -> Wave:
        """Return a wave with the dull echo of streets around it."""
        room = delayed(0.02, struck(self.noise(seconds, (1400, 400), 2.5), 0.01))
        count = len(wave) + len(room)
        size = 1 << count.bit_length()
        echo = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(room, size))[:count]
        return mix(wave, echo * (amount * float(np.linalg.norm(wave) / np.linalg.norm(echo))))

    def _pitches(self, glide: Glide, count: int) -> Wave:
        return self._pitch * np.exp(_line(np.log(glide).tolist(), count))


def mix(*waves: Wave) -> Wave:
    """Return some waves played together."""
    total = np.zeros(max(len(wave) for wave in waves))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def delayed(seconds: float, wave: Wave) -> Wave:
    return np.concatenate((np.zeros(_samples(seconds)), wave))


def struck(wave: Wave, attack: float = 0.001) -> Wave:
    """Return a wave that starts within the attack's seconds, and dies away over its whole length."""
    rise = np.minimum(np.arange(len(wave)) / (attack * RATE), 1)
    fall = np.exp(np.linspace(0, -_DECAY, len(wave))) - np.exp(-_DECAY)
    return np.asarray(wave * rise * fall)


def shaped(wave: Wave, *levels: float) -> Wave:
    """Return a wave whose loudness passes through some levels at even intervals."""
    return wave * _line(levels, len(wave))


def throbbing(wave: Wave, glide: Glide, depth: float) -> Wave:
    """Return a wave whose loudness beats, at a rate that follows a glide."""
    beat = _sine(np.cumsum(_line(glide, len(wave))) / RATE)
    return wave * (1 - depth * (0.5 + 0.5 * beat))


def overdriven(wave: Wave, drive: float) -> Wave:
    """Return a wave with its peaks rounded off. The overtones that this adds let a small speaker boom."""
    return np.tanh(wave * (drive / float(np.abs(wave).max())))


def _sine(turns: Wave) -> Wave:
    """Return the sine of some angles, in single precision, which is several times as fast."""
    return np.sin((2 * np.pi * (turns - np.floor(turns))).astype(np.float32)).astype(np.float64)


def _line(values: Sequence[float], count: int) -> Wave:
    return np.interp(np.linspace(0, len(values) - 1, count), np.arange(len(values)), values)


def _samples(seconds: float) -> int:
    return round(seconds * RATE)
