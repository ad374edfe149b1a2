import multiprocessing
import time

import pygame
import pytest

from game.engine.players import PERSON, Computer
from game.systems.eggzone.rehearsal import forecast
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.ui.rehearsal import forecast_runner
from tests.systems.eggzone.staging import Stage


@pytest.fixture
def driver(window, monkeypatch):
    """Rehearsing the last turn of a duel, with one worker."""
    monkeypatch.setattr(forecast, "cores", lambda: 1)
    stage = Stage().place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (30, 40))
    own = window(stage.start(phase=Phase.PRIORITY, turn=6))
    own.wait()
    own.press("menu", "menu/rehearse")
    return own


@pytest.fixture
def workers():
    others = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - others


def wait_for_the_games(driver):
    while driver.label("forecast/status").startswith("Playing"):
        time.sleep(0.02)
        driver.app.frame([])
    driver.app.frame([])  # the last game may have ended in the middle of that frame


def test_a_plan_is_played_out_changed_and_played_out_again(driver, workers, monkeypatch):
    monkeypatch.setattr(forecast_runner, "BATCH", 3)
    driver.press("play out")
    wait_for_the_games(driver)
    assert (driver.label("forecast/status"), workers()) == ("3 games played", set())
    won, drawn, lost = (int(part.split()[0]) for part in driver.label("forecast/record").split(", "))
    bars = [int(own.label) for own in driver.app.ui.widgets if own.id.startswith("forecast/margin")]
    assert (won + drawn + lost, sum(bars), driver.has("forecast/squad a1")) == (3, 3, True)
    driver.press("forecast/side/1")
    assert driver.label("forecast/record") == f"{lost} won, {drawn} drawn, {won} lost"

    driver.press("back")
    driver.drag("a1.1", (14, 12))
    assert ("has changed" in driver.label("forecast/status"), driver.is_up_to_date()) == (True, True)
    driver.key(pygame.K_z, pygame.KMOD_CTRL)
    assert driver.label("forecast/status") == "3 games played"
    driver.press("redo", "forecast", "forecast/again")
    assert driver.label("forecast/earlier").startswith(f"Before your last change it won {lost / 3:.0%}")
    driver.press("back", "close", "dialog/discard")
    assert workers() == set()


def test_the_games_are_stopped_resumed_and_left_for_one_against_the_computer(driver, workers, monkeypatch):
    monkeypatch.setattr(forecast_runner, "BATCH", 100_000)
    driver.press("play out")
    assert len(workers()) == 1
    driver.press("forecast/stop")
    assert (driver.label("forecast/status").startswith("Stopped at"), workers()) == (True, set())
    driver.press("forecast/more", "forecast/strength/bot-easy")
    assert len(workers()) == 1
    driver.press("forecast/play")
    driver.click("dialog/yes")
    assert (driver.app.screens, driver.game.players, workers()) == (
        [driver.battle],
        (PERSON, Computer("bot-easy")),
        set(),
    )
