"""Every sound: its recipe, how loud it is, and how much it matters."""

from collections.abc import Callable
from enum import Enum, IntEnum

import numpy as np

from game.sound.recipes import blasts, interface, movement, weapons
from game.sound.synth import RATE, Synth, Wave

MAX_PEAK = 0.6  # of full scale
_PITCHES = (1.0, 0.95, 1.055)  # of the takes of a sound, so that a repeat is never quite the same
_LOUDNESS_SPAN = RATE // 10  # the ear judges loudness over about this many samples
_LOWEST_HERTZ = 30
_SILENCE = 0.002  # a tail below this share of the peak is cut off
_FADE_IN, _FADE_OUT = RATE // 2000, RATE // 100  # in samples


class SoundRole(IntEnum):
    """What a sound is for, in rising order of importance."""

    INTERFACE = 0
    MOVEMENT = 1
    DICE = 2
    WEAPON = 3
    BLAST = 4
    NEWS = 5


class Sound(Enum):
    """One of the game's sounds. Its loudness is in dB of full scale, over its loudest tenth of a second."""

    TICK = interface.tick, SoundRole.INTERFACE, -40
    REFUSAL = interface.refusal, SoundRole.INTERFACE, -32
    CARD = interface.card, SoundRole.INTERFACE, -33
    DICE = interface.dice, SoundRole.DICE, -29
    FOOTSTEPS = movement.footsteps, SoundRole.MOVEMENT, -34
    GROUND_ENGINE = movement.ground_engine, SoundRole.MOVEMENT, -26
    AIRCRAFT = movement.aircraft, SoundRole.MOVEMENT, -27
    LIFT_OFF = movement.lift_off, SoundRole.MOVEMENT, -25
    LANDING = movement.landing, SoundRole.MOVEMENT, -22
    GUN = weapons.gun, SoundRole.WEAPON, -19
    RAILGUN = weapons.railgun, SoundRole.WEAPON, -20
    GATLING = weapons.gatling, SoundRole.WEAPON, -21
    MISSILE = weapons.missile, SoundRole.WEAPON, -21
    PLASMA = weapons.plasma, SoundRole.WEAPON, -20
    FLAME = weapons.flame, SoundRole.WEAPON, -20
    BEAM = weapons.beam, SoundRole.WEAPON, -22
    ARTILLERY = weapons.artillery, SoundRole.WEAPON, -16
    MELEE = weapons.melee, SoundRole.WEAPON, -21
    CASUALTY = blasts.casualty, SoundRole.WEAPON, -23
    CLOSE_COMBAT = blasts.close_combat, SoundRole.WEAPON, -20
    SMALL_EXPLOSION = blasts.small_explosion, SoundRole.BLAST, -16
    EXPLOSION = blasts.explosion, SoundRole.BLAST, -14
    LARGE_EXPLOSION = blasts.large_explosion, SoundRole.BLAST, -12
    COLLAPSE = blasts.collapse, SoundRole.BLAST, -14
    LOSS_STING = interface.loss_sting, SoundRole.NEWS, -19
    GAIN_STING = interface.gain_sting, SoundRole.NEWS, -22
    VICTORY = interface.victory, SoundRole.NEWS, -18
    DEFEAT = interface.defeat, SoundRole.NEWS, -18

    def __init__(self, recipe: Callable[[Synth], Wave], role: SoundRole, loudness: float) -> None:
        self._recipe, self.role, self.loudness = recipe, role, loudness

    @property
    def takes(self) -> int:
        """How many versions of it there are. News has one, because its tunes are all in one key."""
        return 1 if self.role is SoundRole.NEWS else len(_PITCHES)

    def synthesise(self, take: int = 0) -> Wave:
        """Return the samples of one take, from −1 to 1. They are the same every time."""
        wave = _trimmed(_without_subsonics(self._recipe(Synth(take, _PITCHES[take]))))
        wave *= 10 ** (self.loudness / 20) / _loudest_rms(wave)
        return wave * min(MAX_PEAK / float(np.abs(wave).max()), 1)


def _without_subsonics(wave: Wave) -> Wave:
    """Return a wave without what is too low to hear, which would only use up headroom."""
    size = 1 << len(wave).bit_length()
    ratio = (np.fft.rfftfreq(size, 1 / RATE) / _LOWEST_HERTZ) ** 4
    return np.fft.irfft(np.fft.rfft(wave, size) * ratio / (1 + ratio))[: len(wave)]


def _trimmed(wave: Wave) -> Wave:
    """Return a wave without its silent tail, and with its ends faded so that they do not click."""
    end = np.flatnonzero(np.abs(wave) > _SILENCE * np.abs(wave).max())[-1]
    fades = np.interp(np.arange(end + 1), (0, _FADE_IN, end - _FADE_OUT, end), (0, 1, 1, 0))
    return np.asarray(wave[: end + 1] * fades)


def _loudest_rms(wave: Wave) -> float:
    energy = np.cumsum(np.pad(wave**2, _LOUDNESS_SPAN))
    return float(np.sqrt((energy[_LOUDNESS_SPAN:] - energy[:-_LOUDNESS_SPAN]).max() / _LOUDNESS_SPAN))
