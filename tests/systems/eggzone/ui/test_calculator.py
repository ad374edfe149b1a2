import pygame
import pytest

from game.systems.eggzone.ui.calculator.screen import CalculatorScreen
from game.ui.screens.rules import RulesScreen


@pytest.fixture
def driver(window):
    driver = window(size=(1100, 640))
    driver.app.push(CalculatorScreen(driver.app))
    driver.app.frame([])
    return driver


def set_up(driver, shooter, target):
    driver.write(shooter)
    driver.key(pygame.K_TAB)
    driver.write(target)


def test_the_odds_follow_each_click_and_a_rule_number_opens_its_rule(driver):
    driver.click("target/search")
    driver.write("hunter")
    assert driver.label("answer/kill") == "82.9%"  # three Sabres, each 4 in 9
    driver.click("shooter/models/fewer")
    driver.click("shooter/models/fewer")
    assert driver.label("answer/kill") == "44.4%"
    driver.click("switch/first_turn")
    assert (driver.label("answer/kill"), driver.label("workings/row 2")) == ("22.2%", "First turn: +2")
    driver.click("workings/rule 2")
    assert isinstance(driver.screen, RulesScreen) and driver.screen.number == "3.1"
    driver.key(pygame.K_ESCAPE)
    driver.click("weapon/0")
    assert driver.label("answer/kill") == "0%"
    driver.key(pygame.K_ESCAPE)
    assert len(driver.app.screens) == 1


def test_typing_finds_units_and_what_cannot_apply_says_why(driver):
    set_up(driver, "sabre", "marauder drop")
    assert "Only AA weapons" in driver.widget("weapon/0").tip
    assert (driver.widget("switch/body_cover").action, driver.label("answer/harm")) == (None, "0%")
    assert "Only infantry" in driver.widget("switch/body_cover").tip
    driver.click("target/landed")
    driver.click("target/dp/fewer")
    assert driver.widget("weapon/0").action and driver.label("target/dp") == "2"
    driver.write("zz\0")
    assert driver.label("target/name") == "Marauder Dropship"


def test_a_garrison_is_a_target_that_cannot_be_swapped(driver):
    driver.click("target/faction/Garrisons")
    driver.click("target/unit/Garrisons/Medium building")
    assert (driver.label("answer/mean"), driver.widget("swap").action) == ("3.33", None)
    driver.key(pygame.K_DOWN)
    assert driver.label("target/dp") == "30"


def test_an_option_changes_the_weapons(driver):
    driver.write("katana")
    driver.click("shooter/option/Twin Cannon")
    assert driver.label("workings/row 0").startswith("3 × Twin Cannon")


def test_cqb_and_a_swap(driver):
    set_up(driver, "legionnaires", "warriors")
    assert not driver.has("target/models")
    driver.click("switch/cqb")
    driver.click("target/models/more")
    driver.click("swap")
    assert (driver.label("shooter/name"), driver.label("target/name")) == ("Warriors", "Legionnaires")
    assert driver.label("workings/row 0") == "Warriors strike: 15 dice on 4+"
