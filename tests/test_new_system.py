"""A game that is only registered, with no shared file changed, works in the window and in the commands."""

import dataclasses

import pygame
import pytest

from game import Game, load_game, registry
from game.bot.bot import Bot
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.ui.screens.result import ResultScreen
from tests import tiny_game


@pytest.fixture(autouse=True)
def sprint(request):
    system = dataclasses.replace(tiny_game.SYSTEM, **getattr(request, "param", {}))
    registry.register(system)
    yield
    registry.unregister(system)


def start_against_the_computer(driver):
    driver.press("skirmishes")
    driver.wheel("skirmishes/deathzap", -30)
    driver.press("skirmishes/sprint", "seat 1/normal", "start")


def test_it_is_found_from_the_title_screen_and_played_to_its_result(window):
    driver = window()
    assert driver.label("skirmishes").endswith("Deadzone and Sprint.")
    start_against_the_computer(driver)
    while not driver.game.outcome:
        driver.press("option/walk")
    assert isinstance(driver.screen, ResultScreen)
    assert driver.label("result/headline") == "Tortoise wins"  # since the computer dashes


def test_it_is_saved_and_loaded(window, home):
    driver = window()
    start_against_the_computer(driver)
    driver.press("option/walk")
    saved = driver.game.now.state
    driver.press("menu", "menu/save")
    driver.write("race")
    driver.press("dialog/save", "option/walk")
    assert driver.game.now.state != saved
    driver.press("menu", "menu/load", "load/race")
    assert driver.game.now.state == saved == load_game(home / "saves" / "race.eggsave").now.state


def test_the_tools_that_it_supplies_nothing_for_do_no_harm(window):
    driver = window()
    start_against_the_computer(driver)
    hare = driver.game.scene.tokens["Hare"].at
    driver.press("sight", hare, "sight", "menu")
    assert not driver.has("menu/rehearse")
    driver.press("menu/referee", "dialog/yes", hare, "referee")
    driver.key(pygame.K_F1)
    assert driver.screen.number == "?"
    driver.press("back", "option/walk", "menu", "menu/replay")


def test_simulate_plays_it(eggzone):
    report = eggzone("simulate", "--game", "sprint", "--games", 8, "--players", "bot,random", "--json").json
    assert [game["reason"] for game in report["games"]] == ["First over the line."] * 8
    refusal = eggzone("simulate", "--game", "sprint", "--map", "meridian-square")
    assert refusal.status == 2 and "Sprint has only one set-up" in refusal.err


@pytest.mark.parametrize("sprint", [{"load_tactics": None}], indirect=True)
def test_without_a_computer_player_the_default_answers_are_taken(eggzone):
    report = eggzone("simulate", "--game", "sprint", "--players", "bot,bot", "--json").json
    assert report["games"][0]["vp"] == [10, 8]  # both only walk


def test_its_computer_need_not_know_about_real_dice():
    game = Game.start(tiny_game.SYSTEM.ruleset, tiny_game.Setup(), Dice(0, typed=True))
    game.answer(Pick("dash"))
    game.answer(Bot(0).answer(game.decision, game.now))
    assert game.now.state.moves_made == 1
