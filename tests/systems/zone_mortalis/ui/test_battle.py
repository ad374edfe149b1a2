"""Zone Mortalis in the window, by mouse and keys."""

import pygame

from game.ui.screens.result import ResultScreen
from tests.systems.zone_mortalis.staging import DOOR, Deck, column


def test_a_click_past_an_airlock_opens_it_and_the_sections_merge(window):
    deck = Deck().bulkhead().a("Space Marine", *column(18, 3, 10.5)).start()
    driver = window(deck)
    driver.press((25, 12))
    assert (driver.session.tool.offers[0].label, deck.sections) == ("Move and open A1", 2)
    driver.enter()
    assert (deck.state.opened, len(driver.session.scene.sections)) == ((DOOR,), 1)
    driver.key(pygame.K_z, pygame.KMOD_CTRL)
    assert len(driver.session.scene.sections) == 2


def test_a_unit_at_an_airlock_opens_it_unmoved_and_carries_on_to_where_it_was_sent(window):
    deck = Deck().bulkhead().a("Space Marine", *column(19.45, 3, 10.8)).start()
    driver = window(deck)
    driver.press((24, 12))
    assert driver.session.tool.offers[0].label == "Open A1"
    driver.enter()
    driver.enter()
    assert all(x > 21 for x, _ in deck.now.places.values() if x < 30)
    assert (24, 12) in [(round(x), round(y)) for x, y in deck.now.places.values()]


def test_letting_the_fire_in_is_shown_and_must_be_confirmed(window):
    deck = Deck().bulkhead().a("Space Marine", *column(18, 3, 10.5)).start(burning=(1,))
    driver = window(deck)
    driver.press((25, 12))
    assert "fire" in " ".join(f"{row.label} {row.value}" for row in driver.session.tool.preview.report.rows)
    driver.enter()
    assert (driver.screen is not driver.battle, deck.state.opened) == (True, ())
    driver.enter()
    assert deck.state.burning == (0, 1)


def test_a_click_on_another_unit_takes_it_up_in_place_of_the_first(window):
    deck = Deck().a("Space Marine", (5, 5)).a("Captain", (5, 15)).start()
    driver = window(deck)
    driver.press("A1.1", "A2.1")
    assert deck.asked == "move A2"


def test_a_click_on_an_enemy_aims_at_its_unit_and_enter_fires(window):
    deck = Deck().a("Space Marine", (5, 12), weapons=["Boltgun"])
    deck.b("Guardsman", (12, 12), (13.5, 12)).b("Ork Boy", (20, 18)).start("shooting", [6, 6, 1])
    driver = window(deck)
    driver.press("B2.1")
    assert driver.session.tool.preview.report.chart
    driver.enter()
    assert (deck.alive("B1"), deck.alive("B2")) == (2, 0)


def test_a_charge_takes_two_clicks_on_its_target_and_enter(window):
    deck = Deck().a("Ork Boy", *column(5, 3)).b("Guardsman", (11, 13), weapons=()).start("charge", [4, 4])
    driver = window(deck)
    driver.press("B1.1")
    assert deck.asked == "charge A1"
    driver.press("B1.1")
    assert deck.asked == "close A1"
    driver.enter()
    assert any("fight" in line for line in deck.log)


def test_a_whole_game_from_the_title_screen_to_the_result(window):
    driver = window()
    driver.press("skirmishes", "skirmishes/zone-mortalis", "start")
    for _ in range(400):
        if isinstance(driver.screen, ResultScreen):
            break
        driver.enter()
    assert (driver.game.scene.turn, bool(driver.game.outcome)) == (5, True)
