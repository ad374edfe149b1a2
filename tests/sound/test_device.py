"""What reaches the audio device."""

import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.sound.catalogue import Sound
from game.sound.mixer import Mixer
from tests.paths import ROOT
from tests.sound.measures import loudness


@pytest.mark.long
def test_a_battle_is_heard_at_the_volume_set_and_never_piles_up(tmp_path):
    subprocess.run([sys.executable, "-m", "tests.sound.recording", tmp_path], cwd=ROOT, check=True)
    with np.load(tmp_path / "clips.npz") as file:
        clips = dict(file)
    left = {name: loudness(clip[:, 0]) for name, clip in clips.items()}

    assert -25 < left["full"] < -15
    assert left["full"] - left["half"] == pytest.approx(12, abs=1.5)
    assert not clips["muted"].any() and not clips["zero"].any()
    assert left["one"] > loudness(clips["one"][:, 1]) + 2
    assert left["one"] - 3 < left["hurried"] < left["one"] + 5
    assert np.count_nonzero(clips["hurried"]) > 2 * np.count_nonzero(clips["one"])
    assert all(np.abs(clip).max() < 0.96 for clip in clips.values())


def test_a_machine_without_audio_plays_on_in_silence(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    mixer = Mixer(1.0, lambda: 0)
    mixer.prepare()
    mixer.play(Sound.GUN)
    mixer.set_volume(0.5)
    mixer.fade_out()
    assert pygame.mixer.get_init() is None and not mixer.is_ready
    mixer.close()
    assert capfd.readouterr() == ("", "")


def test_the_device_is_not_opened_until_the_volume_is_up():
    mixer = Mixer(0.0, lambda: 0)
    mixer.prepare()
    assert pygame.mixer.get_init() is None
    mixer.set_volume(0.5)
    mixer.prepare()
    opened_as = pygame.mixer.get_init()
    mixer.close()
    assert opened_as == (44_100, -16, 2)
    assert pygame.mixer.get_init() is None
