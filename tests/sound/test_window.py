"""Which sounds the window asks for, and the settings for them."""

import pygame
import pytest

from game.sound.catalogue import Sound, SoundRole
from game.sound.mixer import Mixer
from game.ui.settings import read_settings
from tests.systems.eggzone.staging import Stage

FADE = "fade"


@pytest.fixture
def heard(monkeypatch):
    """The sounds that are asked for, apart from the ticks of buttons, and each fade."""
    sounds = []
    monkeypatch.setattr(Mixer, "play", lambda _, sound, pan=0: sound is Sound.TICK or sounds.append(sound))
    monkeypatch.setattr(Mixer, "fade_out", lambda _: sounds.append(FADE))
    return sounds


def fire(window, **settings):
    stage = Stage().place("a", "Sabre", (10, 10)).place("a2", "Sabre", (10, 20))
    stage.place("b", "Hunter", (24, 10), (24, 12), (24, 14)).start([6] * 40).pick("a", "stay")
    driver = window(stage)
    driver.app.change_settings(**settings)
    driver.click("b.1")
    driver.click("offer/fire")
    return driver


def test_a_volley_is_heard_in_order_and_again_in_the_replay(window, heard):
    driver = fire(window)
    driver.wait()
    volley = heard.copy()
    assert list(dict.fromkeys(sound.role for sound in volley))[:3] == [
        SoundRole.WEAPON,
        SoundRole.DICE,
        SoundRole.BLAST,
    ]
    assert pygame.mixer.get_init() is None

    driver.session.navigator.show_replay()
    driver.screen.controller.jump(0)
    heard.clear()
    driver.key(pygame.K_SPACE)
    driver.wait()
    assert heard == volley


def test_skipping_fades_out_and_plays_no_backlog(window, heard):
    driver = fire(window)
    heard.clear()
    driver.key(pygame.K_SPACE)
    driver.wait()
    assert heard == [FADE]


def test_with_animation_off_a_change_makes_one_sound(window, heard):
    fire(window, animation="off").wait()
    assert [sound.role for sound in heard] == [SoundRole.BLAST]


def test_a_refusal_a_tanks_move_and_the_result_are_heard(window, heard):
    stage = Stage().place("a", "Sabre", (10, 10)).place("a2", "Condor", (10, 20))
    driver = window(stage.place("b", "Hunter", (45, 45)).start().pick("a"))
    driver.drag("a.1", (13, 10))
    driver.enter()
    assert heard == [Sound.GROUND_ENGINE]
    driver.press("menu", "menu/concede 0", "dialog/yes")
    assert heard[-1] is Sound.VICTORY

    driver = window(Stage().place("a", "Condor", (10, 10)).place("b", "Hunter", (20, 10)).start())
    driver.press((15, 10), "offer/land")
    assert heard[-1] is Sound.REFUSAL


def test_m_mutes_with_a_sign_that_goes_away(window):
    driver = window()
    before = driver.picture().get_buffer().raw
    driver.key(pygame.K_m)
    assert read_settings().muted and driver.app.mute_sign.words == "Sound off"
    assert driver.picture().get_buffer().raw != before
    assert driver.app.frame([], 2) and not driver.app.frame([], 2)
    assert driver.picture().get_buffer().raw == before
    driver.key(pygame.K_m)
    assert not read_settings().muted and driver.app.mute_sign.words == "Sound on"


def test_m_is_only_a_letter_where_it_can_be_typed(window):
    driver = window()
    driver.click("rules")
    driver.key(pygame.K_m)
    assert not driver.app.settings.muted


def test_the_settings_page_sets_sound_and_motion(window, heard):
    driver = window()
    driver.press("settings", "muted/True", "reduced_motion/True", "follow_camera/False")
    saved = read_settings()
    assert saved.muted and saved.reduced_motion and not saved.follow_camera
    driver.click("volume/0.3")
    assert (read_settings().volume, read_settings().muted, heard) == (0.3, False, [Sound.GUN])
