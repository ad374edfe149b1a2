"""Zone Mortalis against the computer, and its hints, with the real tactics."""

import pygame

from game.bot.advice import Strength
from game.engine.players import PERSON, Computer
from game.ui.screens.result import ResultScreen
from tests.systems.zone_mortalis.staging import DOOR, Deck


def at_an_airlock(**mission):
    return Deck(objectives=[(24, 12)], **mission).bulkhead().a("Space Marine", (18, 11.5), (17.5, 13))


def test_a_computer_that_is_seated_in_the_set_up_deploys_and_takes_its_turn(window):
    driver = window(size=(1100, 640))
    driver.press("skirmishes", "skirmishes/zone-mortalis", "seat 1/normal")
    driver.app.change_settings(animation="off")
    driver.press("start")
    game = driver.game
    assert game.players == (PERSON, Computer(Strength.NORMAL))
    while not any(event.side == 1 and " move" in event.text for event in game.events):
        assert (game.decision.prompt.side, game.scene.turn) == (0, 1)
        driver.enter()
    assert game.now.units_on_board(1) == game.now.living_units(1)


def test_a_computer_opens_an_airlock_on_its_way_to_an_objective(window):
    deck = at_an_airlock().start()
    deck.game.players = Computer(Strength.NORMAL), PERSON
    window(deck).wait()
    assert deck.state.opened == (DOOR,)
    assert any(event.side == 0 and " airlock " in event.text for event in deck.game.events)


def test_a_hint_drafts_the_move_through_an_airlock_and_says_why(window):
    driver = window(deck := at_an_airlock().start())
    driver.press("ask hint")
    assert "Open airlock A1 and go on towards objective 1" in driver.label("advice")
    driver.enter()
    assert deck.state.opened == (DOOR,)
    driver.key(pygame.K_i)
    driver.wait()
    assert "it can hold objective 1" in driver.label("advice")


def test_the_computer_plays_a_game_out_when_it_is_handed_both_sides(window):
    driver = window(deck := at_an_airlock(rounds=1).start())
    driver.key(pygame.K_ESCAPE)
    driver.press("menu/players", "seat 0/hard", "seat 1/easy", "dialog/yes")
    assert (isinstance(driver.screen, ResultScreen), deck.game.scene.vp) == (True, (1, 0))
