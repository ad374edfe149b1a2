"""Playing sounds on the audio device, without letting them pile up or clip."""

from __future__ import annotations  # pygame.mixer may be missing, and then its names cannot be looked up

import math
import os
import random
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame

from game.sound.catalogue import Sound, SoundRole
from game.sound.synth import RATE

_BUFFER = 1024  # samples, which is 23 ms
_FULL_SCALE = 32_767
_CEILING = 0.95  # of full scale: the most that the peaks of everything playing may add up to
_FADE_SECONDS = 0.12  # also the least time between two sounds of one role
_VOICES_PER_ROLE = 2  # one that is playing, and one that is fading
_PAN_DEPTH = 0.6  # how much the far speaker is turned down, for a sound at the window's edge
_STDERR = 2


@dataclass(frozen=True)
class _Take:
    """One version of a sound, ready to play."""

    samples: pygame.mixer.Sound
    peak: float


@dataclass
class _Voice:
    """A channel of the device, and what it last played."""

    channel: pygame.mixer.Channel
    started: float = -math.inf
    loudness: float = -math.inf
    peak: float = 0.0
    pan: float = 0.0
    gain: float = 1.0  # less than 1 once it has made room for a later sound

    def set_volume(self, volume: float) -> None:
        level = self.gain * volume**2  # squared, so that equal steps of the setting sound about equal
        left, right = 1 - _PAN_DEPTH * max(self.pan, 0), 1 - _PAN_DEPTH * max(-self.pan, 0)
        self.channel.set_volume(level * left, level * right)

    def fade_out(self) -> None:
        self.channel.fadeout(round(_FADE_SECONDS * 1000))


class Mixer:
    """The player of sounds. It is silent until `prepare` has opened a device, and for good if there is none.

    Each `SoundRole` has one sound at a time: a new one fades the last out.
    """

    def __init__(self, volume: float, clock: Callable[[], float]) -> None:
        self._volume, self._clock = volume, clock
        self._has_tried_device = False
        self._voices: dict[SoundRole, deque[_Voice]] = {}  # the latest of each role is last
        self._takes: defaultdict[Sound, list[_Take]] = defaultdict(list)
        self._last_takes: dict[Sound, _Take] = {}
        self._is_closing = threading.Event()
        self._synthesis = threading.Thread(target=self._synthesise, name="sound", daemon=True)

    @property
    def is_ready(self) -> bool:
        """Whether every sound can be played. One that is asked for too early is left out."""
        return all(self._takes[sound] for sound in Sound)

    def prepare(self) -> None:
        """Open the device and start synthesising in the background, the first time that the volume is up."""
        if self._has_tried_device or not self._volume:
            return
        self._has_tried_device = True
        if _open_device():
            pygame.mixer.set_num_channels(len(SoundRole) * _VOICES_PER_ROLE)
            voices = [_Voice(pygame.mixer.Channel(i)) for i in range(pygame.mixer.get_num_channels())]
            self._voices = {role: deque(voices[role :: len(SoundRole)]) for role in SoundRole}
            self._synthesis.start()

    def close(self) -> None:
        if self._voices:
            self._is_closing.set()
            self._synthesis.join()
            self._voices = {}
            pygame.mixer.quit()

    def set_volume(self, volume: float) -> None:
        """Set the volume, from 0 to 1, for what is playing too."""
        self._volume = volume
        for voice in self._playing():
            voice.set_volume(volume)

    def play(self, sound: Sound, pan: float = 0.0) -> None:
        """Play a sound, from the left at a pan of −1 and from the right at 1.

        It is left out if one of its role that is at least as loud has only just begun.
        """
        if not (self._voices and self._volume and self._takes[sound]):
            return
        voices, now = self._voices[sound.role], self._clock()
        if now - voices[-1].started < _FADE_SECONDS and sound.loudness <= voices[-1].loudness:
            return
        take, channel = self._next_take(sound), voices.popleft().channel
        channel.stop()
        voices[-1].fade_out()
        self._make_room(take.peak)
        voices.append(voice := _Voice(channel, now, sound.loudness, take.peak, min(max(pan, -1), 1)))
        voice.set_volume(self._volume)  # first, or its opening could be heard at full volume
        channel.play(take.samples)

    def fade_out(self) -> None:
        """Fade out everything that is playing."""
        for voice in self._playing():
            voice.fade_out()

    def _playing(self) -> list[_Voice]:
        return [voice for voices in self._voices.values() for voice in voices if voice.channel.get_busy()]

    def _make_room(self, peak: float) -> None:
        """Turn down what is playing, until it could not clip even if every peak met that of a new sound."""
        playing, room = self._playing(), _CEILING - peak
        if (used := sum(voice.gain * voice.peak for voice in playing)) > room:
            for voice in playing:
                voice.gain *= room / used
                voice.set_volume(self._volume)

    def _next_take(self, sound: Sound) -> _Take:
        """Pick a take at random, but not the last one if there is another."""
        takes = self._takes[sound]
        others = [take for take in takes if take is not self._last_takes.get(sound)]
        self._last_takes[sound] = random.choice(others or takes)
        return self._last_takes[sound]

    def _synthesise(self) -> None:
        """Make the first take of every sound, and then the further ones."""
        jobs = [(index, sound) for sound in Sound for index in range(sound.takes)]
        for index, sound in sorted(jobs, key=lambda job: job[0]):
            if self._is_closing.is_set():
                return
            wave = sound.synthesise(index)
            stereo = np.column_stack([(wave * _FULL_SCALE).astype(np.int16)] * 2)
            self._takes[sound].append(_Take(pygame.sndarray.make_sound(stereo), float(np.abs(wave).max())))


def _open_device() -> bool:
    """Open the audio device, and return whether there is one. SDL converts to whatever format it needs."""
    try:
        with _stderr_hidden():
            pygame.mixer.init(RATE, size=-16, channels=2, buffer=_BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # the second is from a pygame that was built without sound
        return False
    return True


@contextmanager
def _stderr_hidden() -> Iterator[None]:
    """Discard what C libraries print, since ALSA writes a page of complaints if there is no sound card."""
    try:
        stderr = os.dup(_STDERR)
    except OSError:  # a program that is started without a console has none
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(stderr, _STDERR)
        os.close(stderr)
