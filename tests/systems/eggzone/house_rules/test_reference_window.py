"""The reference in the window shows the rules of the screen that it is opened from."""

import pygame

from game.engine.replay import Replay
from game.systems.eggzone.rules.house_rules import HouseRules
from game.ui.replay.screen import ReplayScreen
from game.ui.screens.rules import RulesScreen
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
    app.click("rules/lesson")
    assert "more than 4″" in hot_zone_paragraph(app)
    assert (app.label("rules/set"), app.has("rules/differences")) == ("Standard rules", False)


def test_a_replay_has_its_battles_rules(window):
    app = window()
    app.app.push(ReplayScreen(app.app, Replay(battle(hot_zone=6).game)))
    app.app.frame([])
    assert "more than 6″" in hot_zone_paragraph(app)


def test_a_diagram_that_the_rules_make_impossible_says_so(window):
    app = window()
    app.app.push(RulesScreen(app.app, "field-setup", "F4.3", HouseRules(objective_dice=1)))
    app.app.frame([])
    assert "cannot be shown" in app.label("diagram/problem")
    app.click("figure/1")
    assert app.has("chart/title")
