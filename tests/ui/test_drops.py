"""Drops, lifts and the way home, in the window."""

from pathlib import Path

import pytest

from game import load_game
from game.engine.marks import Label
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from game.table.measure import distance
from tests.systems.eggzone.staging import Stage

TRAP = Path(__file__).parents[1] / "fixtures" / "extract-trap.eggsave"


def playing(window, game):
    driver = window()
    driver.app.play(game)
    driver.wait()
    return driver


def town():
    stage = Stage().terrain("building", 20, 18, 26, 24, 4, name="the Mill")
    return stage.place("a9", "Falcon", (40, 4)).place("b", "Hunter", (44, 44))


def test_a_drop_into_a_building_takes_two_clicks_and_enter(window):
    stage = (
        town().place("a1", "Condor", (23, 6)).place("a2", "Bear", "a1.1").place("a3", "Legionnaires", "a2.1")
    )
    driver = playing(window, stage.start().game)
    driver.press("a1.1", (23, 21))
    assert driver.label("report/title") == "Drop Legionnaires 3 in the Mill"
    driver.enter()
    assert driver.game.now.garrison_of("a3") == 0 and driver.game.now.models["a1.1"].flying


def test_a_drop_that_falls_short_is_marked_and_its_landing_can_be_dragged(window):
    driver = playing(window, town().place("a1", "Condor", (14, 6)).place("a2", "Sabre", "a1.1").start().game)
    driver.press("a1.1", (14, 20))
    assert "2″ short" in [mark.text for mark in driver.session.tool.preview.marks if isinstance(mark, Label)]
    driver.drag((14, 15), (12, 12))
    driver.wait()
    driver.enter()
    now = driver.game.now
    assert now.at("a1.1") == pytest.approx((12, 12), abs=0.2) and distance(now.at("a2.1"), (14, 20)) < 5.5


def test_a_click_on_a_squad_fetches_it_and_its_transport_heads_for_home(window):
    stage = town().indoors("a2", "Warriors").place("a1", "Intruder Light Troopship", (23, 10))
    objective = Objective((23, 21), ObjectiveStatus.CARRIED, "a2.1", "a2")
    driver = playing(window, stage.start(objectives=(objective,)).game)
    driver.press("a1.1", "a2.1")
    driver.enter()
    assert driver.game.now.models["a2.1"].aboard == "a1.1" and driver.game.now.at("a1.1")[1] < 10


def test_a_click_on_a_gate_in_the_air_is_explained(window):
    driver = playing(window, load_game(TRAP))
    driver.press("a9.1")
    assert driver.session.refusal.text.startswith("Spirit A has not landed. Leave Braves A there")
