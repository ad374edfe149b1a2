import pygame
import pytest

from game.engine.dice import Dice
from game.engine.game import Game
from game.systems.eggzone.field_setup.state import Stage
from tests.systems.eggzone.field_setup.staging import FieldStage

SET_UP_DICE = (
    *(4, 5, 3, 4),  # pieces of terrain for each quarter
    *(1, 3, 2, 5, 4, 5),  # the second side wins the first piece, the first marker and the choice of edge
    *(2, 6, 2, 4),  # the primary missions, the first side's Command check, and the secondary mission
    *(4, 4, 2),  # the markers of the first side's objectives
    *(5, 1, 4),  # the second side's zones
)


def test_a_whole_field_set_up_by_mouse_and_keys(window, monkeypatch):
    start = Game.start
    monkeypatch.setattr(Game, "start", lambda rules, setup, _: start(rules, setup, Dice(0, 0, SET_UP_DICE)))
    driver = window()
    driver.press("set up", "scenario/Field set-up", "start", "choice/Long building", (12, 12))
    driver.key(pygame.K_e)
    facing = driver.session.tool.draft[0].facing
    driver.press((10, 10), "offer/place")
    assert (driver.game.now.terrain.middle(0), facing % 90) == (pytest.approx((10, 10), abs=0.1), 15)
    driver.press((11, 11), "offer/place")
    assert driver.label("notice/rule") == "F2.2"
    driver.press("option/finish", (24, 24), "offer/place", (31, 24), "offer/place")
    assert driver.game.now.state.markers[1].at == pytest.approx((32, 24), abs=0.1)  # held at the 8″
    driver.press("option/finish", "option/south", "option/check", "option/keep")
    is_north = driver.game.now.state.north == 0
    for x, y in (40, 4), (24, 4), (24, 12):
        zone = (x, y) if is_north else (48 - x, 48 - y)
        driver.press(zone, zone)
    driver.press("choice/random")
    assert (driver.game.now.state.zones[0], driver.game.now.state.stage) == ((1, 2, 5), Stage.DEPLOYMENT)
    for way in ("option/reserve", "option/edge", "offer/place"):
        driver.enter()
        driver.press(way)
    driver.enter()
    driver.press("option/finish", "option/2")
    state = driver.game.now.state
    assert (sorted(state.chosen_rounds), bool(state.due), driver.game.decision.prompt.key) == (
        [0, 2],
        True,
        "priority",
    )
    driver.press("score 0")
    assert driver.label("tally/3").startswith("VP for your own primary")
    driver.press("score/standing 0")
    assert driver.screen.number.startswith("F4.")


def test_a_button_left_under_the_mouse_does_not_show_the_last_players_zones(window):
    stage = FieldStage().place("a1", "Sabre", None).place("b1", "Hunter", None).at_stage(Stage.ZONES)
    driver = window(stage)
    for zone in "531":
        driver.press(
            next(widget.id for widget in driver.app.ui.widgets if widget.label.startswith(f"Zone {zone}"))
        )
    assert stage.side == 1
    assert driver.app.ui.hovered.label.startswith("Zone")
    assert driver.is_up_to_date()
