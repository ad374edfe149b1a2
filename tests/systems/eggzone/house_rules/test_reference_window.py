"""The reference in the window shows the rules of the screen that it is opened from."""

import pygame
import pytest

from game.engine.replay import Replay
from game.files.writing import write_file
from game.ui.replay.screen import ReplayScreen
from game.ui.screens.rules import RulesScreen
from tests.paths import FIXTURES
from tests.systems.eggzone.staging import Stage


def battle(**rules):
    return Stage(**rules).place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (30, 30)).start()


def hot_zone_paragraph(app):
    app.key(pygame.K_F1)
    app.write("5.3")
    return app.screen.reference.paragraphs[app.screen.number].text


def test_a_battle_has_its_own_hot_zone_and_a_lesson_opened_from_it_the_standard_one(window):
    app = window(battle(hot_zone=6, name="Thursday club"))
    assert "more than 6″" in hot_zone_paragraph(app)
    assert app.label("rules/set") == "House rules: Thursday club"
    assert "6″ (usually 4″)" in app.label("rules/differences")
    assert "6″" in app.label("diagram/verdict 0")
    assert app.label("rules/lesson note") == "Lessons use the standard rules."
    app.click("rules/lesson")
    assert "more than 4″" in hot_zone_paragraph(app)
    assert (app.label("rules/set"), app.has("rules/differences")) == ("Standard rules", False)
    assert not app.has("rules/lesson note")


def test_a_replay_has_its_battles_rules(window):
    app = window()
    app.app.push(ReplayScreen(app.app, Replay(battle(hot_zone=6).game)))
    app.app.frame([])
    assert "more than 6″" in hot_zone_paragraph(app)


def test_a_diagram_that_the_rules_make_impossible_says_so(window):
    app = window(battle(objective_dice=1))
    app.app.push(RulesScreen(app.app, "field-setup", "F4.3"))
    app.app.frame([])
    assert "cannot be shown" in app.label("diagram/problem")
    app.click("figure/1")
    assert app.has("chart/title")


@pytest.mark.parametrize(
    ("way_there", "hot_zone"),
    [
        ([], 4),
        (["set up"], 6),
        (["odds"], 6),
        (["armies", "new/UCM"], 6),
        (["house rules"], 6),
        (["rehearse", "start"], 6),
        (["learn", "learn/army-building"], 4),
    ],
)
def test_each_screen_gives_the_reference_its_rules(window, home, way_there, hot_zone):
    write_file(home / "house-rules" / "club.toml", (FIXTURES / "house-rules-1.toml").read_bytes())
    write_file(home / "settings.json", b'{"house_rules": "club"}')
    app = window()
    app.press(*way_there)
    assert f"more than {hot_zone}″" in RulesScreen(app.app, "eggzone").reference.paragraphs["5.3"].text
