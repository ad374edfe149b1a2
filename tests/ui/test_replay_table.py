"""A replay's table: its camera, its panels and its moments."""

import pygame
import pytest

from game import new_game
from game.bot.playout import make_players, play_out
from game.engine.events import Fired
from game.engine.replay import Replay
from game.ui.battle.following.focus import disc_at
from game.ui.replay.pips import spread
from game.ui.replay.screen import ReplayScreen
from tests.systems.eggzone.staging import Stage


def two_volleys():
    """Two tanks of a squad each kill a transport, and the other side then moves in the far corner."""
    stage = Stage().place("a", "Sabre", (10, 10), (12, 8)).place("b3", "Hunter", (44, 44))
    stage.place("b", "Invader", (20, 10), dp=1, group=2).place("b2", "Invader", (22, 6), dp=1, group=2)
    return stage.start([6] * 4).pick("stay").fire(("a.1", 0, "b.1"), ("a.2", 0, "b2.1"))


def replay_of(window, game):
    driver = window()
    driver.app.push(ReplayScreen(driver.app, Replay(game)))
    driver.app.frame([])
    driver.wait()
    return driver


def game_until_a_turn_with_shots_and_news_ends():
    game, news_turn = new_game(seed=1), None
    for _ in play_out(game, make_players(["random"] * 2, 1), thorough=False):
        has_fired = any(isinstance(event.effect, Fired) for event in game.events)
        if news_turn is None and has_fired and any(event.headline for event in game.events):
            news_turn = game.scene.turn
        if news_turn and game.scene.turn > news_turn:
            break
    return game


def test_a_game_plays_through_with_dice_a_banner_and_a_turn_card_that_keep_off_the_action(window):
    driver = replay_of(window, game_until_a_turn_with_shots_and_news_ends())
    driver.app.change_settings(reduced_motion=True)  # the camera cuts, so every frame can be judged
    screen, ui, seen, volleys = driver.screen, driver.app.ui, set(), 0
    controller = screen.controller
    driver.key(pygame.K_SPACE)
    while controller.is_moving:
        driver.app.frame([], 1)
        seen |= set(ui.floating_rects)
        discs = list(screen.table.focus.essential)
        event = controller.playback and controller.playback.event
        if event and (isinstance(event.effect, Fired) or event.dice) and controller.playback.volley:
            lines = controller.playback.volley.effect.lines
            discs += [disc_at(end, controller.tokens) for line in lines for end in line]
            volleys += 1
        for rect in (screen.camera.rect_of(disc).inflate(-1, -1) for disc in discs):
            assert ui.rect.contains(rect)
            assert not [name for name, panel in ui.floating_rects.items() if panel.colliderect(rect)]
    assert volleys and {"dice", "banner", "turn card"} <= seen
    driver.wait()
    assert controller.position == screen.replay.last
    assert not driver.app.frame([], 1)


@pytest.mark.parametrize("is_from_result", [False, True])
def test_a_pip_or_a_link_of_the_story_plays_its_own_headline_from_the_shot(window, is_from_result):
    stage = two_volleys()
    second = [event.headline for event in stage.game.events if event.headline][1]
    if is_from_result:
        driver = window(stage)
        driver.press("menu", "menu/concede 1", "dialog/yes")
        driver.click("story/headline 1")
    else:
        driver = replay_of(window, stage.game)
        assert second.title in driver.widget("replay/headline 1").tip
        driver.click("replay/headline 1")
    assert driver.screen.controller.playback.event.effect.targets == ("b2.1",)
    while driver.screen.camera.is_moving:
        driver.app.frame([], 0.4)
    assert driver.can_see("a.2") and driver.can_see("b2.1") and not driver.has("banner")
    while driver.screen.is_busy() and not driver.has("banner"):
        driver.app.frame([], 0.3)
    assert driver.label("banner").startswith(second.title)


def test_the_camera_frames_an_activation_unless_it_is_moved_and_the_card_and_the_log_come_on_request(window):
    driver = replay_of(window, two_volleys().move((44, 41)).game)
    camera = driver.screen.camera
    assert camera.zoom == 1 and not driver.has("card") and not driver.has("log")
    driver.press("replay/on")
    assert camera.zoom > 1 and driver.can_see("a.1") and not driver.can_see("b3.1")
    driver.drag("a.1", None, pygame.BUTTON_RIGHT)
    driver.key(pygame.K_l)
    driver.point("replay/play")
    assert driver.has("card/close") and driver.has("log") and driver.is_up_to_date()
    driver.key(pygame.K_ESCAPE)
    driver.key(pygame.K_ESCAPE)
    assert isinstance(driver.screen, ReplayScreen) and not driver.has("card") and not driver.has("log")

    driver.click("replay/headline 0")
    driver.drag((22, 16), (4, 4))
    held = camera.framing
    driver.wait()
    assert camera.framing == held and not driver.can_see("a.1")
    driver.key(pygame.K_PAGEDOWN)
    driver.wait()
    assert driver.can_see("b3.1")
    driver.key(pygame.K_0)
    driver.wait()
    assert camera.zoom == 1
    driver.key(pygame.K_f)
    driver.wait()
    assert camera.zoom > 1 and driver.can_see("b3.1")


def test_crowded_pips_are_moved_apart_and_stay_on_the_timeline():
    assert spread([0, 0, 50, 50, 75, 100], 0, 100, 10) == [0, 10, 45, 55, 75, 100]
    assert spread([20] * 5, 0, 20, 10) == [0, 5, 10, 15, 20]
