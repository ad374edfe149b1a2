"""The window loses no game, setting or piece of work, with one window open or two."""

import errno
import os

import pygame
import pytest

from game import load_game
from game.files.library import MAPS
from game.match import autosave
from game.teach.progress import read_progress
from game.ui.settings import read_settings
from tests.paths import FIXTURES


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", refuse)
    return monkeypatch


def leave(driver):
    driver.press("menu", "menu/title")


def test_continue_offers_the_game_last_played_and_adds_no_autosave(window, home):
    driver = window()
    driver.press("quick battle")
    driver.enter()
    first, folder = driver.game.events, driver.session.match.autosave.folder
    leave(driver)
    driver.press("quick battle")
    leave(driver)
    driver.press("load", f"load/{folder.name}")
    for _ in range(2):
        leave(driver)
        driver.press("continue")
        assert driver.game.events == first
    assert len(autosave.heads(home / "autosaves")) == 2


def test_the_player_can_delete_any_autosave_but_the_open_one(window, home):
    driver = window()
    driver.press("quick battle")
    first = driver.session.match.autosave.folder.name
    leave(driver)
    driver.press("quick battle", "menu", "menu/load")
    assert driver.widget(f"load/delete/{driver.session.match.autosave.folder.name}").action is None
    driver.press(f"load/delete/{first}", "dialog/yes")
    assert not driver.has(f"load/{first}")
    assert load_game(home / "autosaves" / "old" / first).decision


@pytest.mark.parametrize("name", ["Mine", "Aux", "con.v2"])
def test_a_save_of_any_name_keeps_the_one_that_it_replaces(window, home, name):
    driver = window()
    driver.press("quick battle")
    for replies in (["dialog/save"], ["dialog/save", "dialog/yes"]):
        driver.enter()
        driver.key(pygame.K_s, pygame.KMOD_CTRL)
        driver.write(name)
        driver.press(*replies)
    (saved,), (kept,) = home.glob("saves/*.eggsave"), home.glob("saves/old/*")
    assert saved.name.partition(".")[0].upper() not in ("AUX", "CON")
    assert str(kept) in driver.screen.message
    assert load_game(kept).step != load_game(saved).step == driver.game.step


@pytest.mark.parametrize("way_out", ["close", "drop"])
def test_a_game_that_is_not_saved_is_not_left_unasked(window, full_disk, way_out):
    driver = window()
    driver.press("quick battle")
    game = driver.game
    driver.post(pygame.QUIT) if way_out == "close" else driver.post(
        pygame.DROPFILE, file=str(FIXTURES / "save-1.eggsave")
    )
    assert "No space left" in driver.screen.message
    driver.enter()
    assert (driver.app.is_running, driver.screen.session.match.whole_game()) == (True, game)
    full_disk.undo()
    driver.post(pygame.QUIT)
    assert not driver.app.is_running
    assert load_game(driver.session.match.autosave.folder).events == game.events


def test_an_army_that_is_not_saved_is_not_left_unasked(window, full_disk):
    driver = window()
    driver.press("armies", "new/UCM")
    driver.write("sabre")
    driver.enter()
    driver.post(pygame.QUIT)
    assert ("No space left" in driver.screen.message, driver.app.is_running) == (True, True)
    driver.press("dialog/yes")
    assert not driver.app.is_running


def test_two_windows_keep_each_others_settings_and_progress(window):
    first, second = window().app, window().app
    first.change_settings(grid=True)
    second.change_settings(animation="off")
    first.change_progress(finished=("a",), steps={"c": (0,), "b": (0,)}, is_offered=True)
    second.change_progress(finished=("b",), steps={"c": (2,)}, told=("3.3",))
    settings, progress = read_settings(), read_progress()
    assert (settings.grid, settings.animation) == (True, "off")
    assert (progress.finished, progress.steps, progress.told, progress.is_offered) == (
        ("a", "b"),
        {"c": (0, 2)},
        ("3.3",),
        True,
    )


def test_a_pasted_control_character_cannot_spoil_a_map(window, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Town\x0bhall\x01")
    driver = window()
    driver.app.open(MAPS.find("meridian-square"))
    driver.app.frame([])
    driver.press("edit", "name")
    driver.key(pygame.K_v, pygame.KMOD_CTRL)
    driver.enter()
    assert MAPS.read(driver.screen.document.file.path).name == "Town hall"
