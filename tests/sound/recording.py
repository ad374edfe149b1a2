"""Plays a battle in a real window, and records what SDL's disk driver is sent.

It runs as a process of its own, with the folder to write to as its argument. Time is measured in samples
written, so a busy machine changes nothing.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np
import pygame

from game.engine.events import Event, Fired
from game.sound.catalogue import Sound
from game.sound.synth import RATE
from tests.systems.eggzone.staging import Stage
from tests.ui.driver import Driver

BYTES_PER_SAMPLE = 4
FLUSH_SECONDS = 0.15  # more than SDL and the C library hold back


class Recorder:
    def __init__(self, folder):
        self.file, self.clips = folder / "device.raw", {}
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(self.file), SDL_DISKAUDIODELAY="2")
        self.driver = Driver((960, 540))
        self.driver.app.mixer.prepare()
        while not self.driver.app.mixer.is_ready:
            time.sleep(0.01)

    @property
    def seconds(self):
        return self.file.stat().st_size / BYTES_PER_SAMPLE / RATE

    def let_pass(self, seconds):
        end = self.seconds + seconds
        while self.seconds < end:
            time.sleep(0.001)
        self.driver.now += seconds

    def record(self, name, action):
        self.settle()
        start = self.file.stat().st_size // BYTES_PER_SAMPLE
        action()
        self.settle()
        data = self.file.read_bytes()
        samples = np.frombuffer(data, np.int16, len(data) // BYTES_PER_SAMPLE * 2).reshape(-1, 2)
        self.clips[name] = samples[start:] / 32_768

    def settle(self):
        while pygame.mixer.get_busy():
            time.sleep(0.001)
        self.let_pass(FLUSH_SECONDS)

    def record_volley(self, name):
        """Fire a volley that misses, with the mouse, and take it back afterwards."""
        self.driver.click("b.1")
        self.record(name, lambda: self.driver.press("offer/fire"))
        self.driver.session.take_back()
        self.driver.app.frame([])

    def hurry_through(self, count):
        """Show some shots at the table's left edge, with Space held."""
        session = self.driver.session
        session.animator.reset([Event("", effect=Fired((((0, 10), (9, 10)),)))] * count)
        session.animator.play(session.scene, session.scene, 0)
        self.driver.post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
        while session.playback:
            session.scheduler.tick(1 / 30)
            self.let_pass(1 / 30)
        self.driver.post(pygame.KEYUP, key=pygame.K_SPACE, mod=0)

    def play_the_loudest(self):
        """Fill the voices with the loudest sound of each role. Together they would clip."""
        for sound in [Sound.LARGE_EXPLOSION, Sound.ARTILLERY, Sound.VICTORY, Sound.LANDING, Sound.DICE] * 2:
            self.driver.now += 1
            self.driver.app.mixer.play(sound)


def main(folder):
    recorder = Recorder(folder)
    driver, app = recorder.driver, recorder.driver.app
    app.change_settings(animation="off", volume=1.0)
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Hunter", (24, 10))
    app.play(stage.start([1] * 40).pick("stay").game)
    app.frame([])
    recorder.record_volley("full")
    driver.key(pygame.K_m)
    recorder.record_volley("muted")
    driver.key(pygame.K_m)
    for name, volume in (("half", 0.5), ("zero", 0.0)):
        app.change_settings(volume=volume)
        recorder.record_volley(name)
    app.change_settings(animation="normal", volume=1.0)
    recorder.record("one", lambda: recorder.hurry_through(1))
    recorder.record("hurried", lambda: recorder.hurry_through(15))
    recorder.record("loudest", recorder.play_the_loudest)
    app.mixer.close()
    np.savez(folder / "clips.npz", **recorder.clips)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
