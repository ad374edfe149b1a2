"""The key that names the guides on the table."""

import pygame

from tests.systems.eggzone.staging import Stage


def key_of(driver):
    driver.wait()
    return {widget.label: widget for widget in driver.app.ui.widgets if widget.id.startswith("key/")}


def test_the_two_colours_of_odds_are_told_apart(window):
    stage = (
        Stage().place("a", "Sabre", (24, 30)).place("b", "Hunter", (20, 20)).place("b2", "Hunter", (28, 20))
    )
    assert set(key_of(window(stage.start()))) == {"Can move here", "Odds as aimed", "Odds if you click it"}


def test_the_key_gives_way_to_the_acting_squad_and_folds_away_with_the_roster(window):
    driver = window(Stage().place("a", "Sabre", (24, 24)).place("b", "Hunter", (46, 46)).start())
    place = key_of(driver)["Can move here"].rect.center
    driver.battle.table.camera.drag((24, 24), place)
    driver.write("")
    assert not key_of(driver) and driver.can_see("a.1")
    driver.key(pygame.K_f)
    assert key_of(driver)
    driver.key(pygame.K_LEFTBRACKET)
    assert not key_of(driver)
