"""The story in the window: the briefing, the recap, the card that ends a turn, and the result."""

import pygame
import pytest

from game.engine.answers import Pick
from game.engine.events import Headline, HeadlineKind
from game.engine.players import PERSON, Computer
from game.engine.replay import Replay
from game.ui.battle.screen import BattleScreen
from game.ui.replay.pips import pips_of
from game.ui.replay.screen import ReplayScreen
from game.ui.screens.setup_frame import SetupFrame
from tests.engine.test_story import after_two_kills, holding_repairs
from tests.systems.eggzone.staging import Stage
from tests.ui.test_computer import SMALL, Script, advise


def new_battle(window, players=(PERSON, PERSON)):
    stage = Stage([(24, 24)]).place("a", "Sabre", None, None).place("b", "Hunter", None)
    stage.start(phase="sides", north=None, turn=1).game.players = players
    driver = window(size=SMALL, briefings=True, thinker=Script())
    driver.app.play(stage.game, is_new=True)
    driver.app.frame([])
    return driver


def test_a_briefing_opens_a_new_battle_and_the_key_that_closes_it_answers_nothing(window):
    driver = new_battle(window)
    assert driver.label("briefing/mission") == "Hold the point"
    assert driver.label("briefing/side 0") == "Blue · Person · 70 points"
    assert "1 FP a turn" in driver.label("briefing/way 0")
    asked = driver.game.decision
    for _ in range(3):  # the key is held, and repeats
        driver.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    driver.post(pygame.KEYUP, key=pygame.K_RETURN, mod=0)
    assert isinstance(driver.screen, BattleScreen) and driver.game.decision is asked
    for way_in in (["mission"], ["menu", "menu/briefing"]):
        driver.press(*way_in)
        driver.click("briefing/table")
        assert isinstance(driver.screen, BattleScreen) and driver.game.decision is asked


def test_the_computer_waits_for_the_briefing_and_a_loaded_game_has_none(window):
    driver = new_battle(window, (Computer("bot"), Computer("bot")))
    asked = driver.game.decision
    advise(driver, asked.default())
    driver.app.frame([], 10)
    assert driver.game.decision is asked and not driver.screen.is_busy()
    driver.app.play(driver.game)
    assert isinstance(driver.screen, BattleScreen)


def test_the_recap_shows_at_a_hand_over_and_goes_with_the_first_draft(window):
    driver = window(after_two_kills(), size=SMALL)
    assert driver.label("recap/line 0") == "Sabres destroyed 2 Hunters"
    assert "2 Hunters lost" in [label.text for label in driver.battle.table.labels]
    driver.point("b.3")
    assert driver.has("recap/title")
    driver.drag("b.3", (23, 14))
    assert not driver.has("recap/title")
    assert "2 Hunters lost" not in [label.text for label in driver.battle.table.labels]


def test_the_turns_card_takes_no_input_and_goes_with_the_next_answer(window):
    driver = window(after_two_kills(focal_points=[(13, 10)]).until("priority"), size=SMALL)
    assert driver.label("turn card/losses 1") == "2 Hunters"
    assert driver.label("turn card/mission 0") == "Took point 1"
    panels = dict(driver.app.ui.floating_rects)
    assert panels.pop("turn card").collidelist(list(panels.values())) < 0
    driver.enter()
    assert driver.game.decision.prompt.key != "priority" and not driver.has("turn card/title")
    driver.press("undo", "turn card/close")
    assert driver.game.decision.prompt.key == "priority" and not driver.has("turn card/title")


def test_the_turns_card_takes_the_place_of_the_points_banners_and_escape_closes_it(window):
    driver = window(after_two_kills(focal_points=[(13, 10)]).until("priority"), size=SMALL)
    banners = driver.session.animator.commentary.banners
    banners.add(Headline(HeadlineKind.POINT_TAKEN, "A point is taken"))
    banners.add(Headline(HeadlineKind.COLLAPSE, "A building falls"))
    driver.app.frame([], 0.1)
    assert banners.shown.headline.title == "A building falls"
    driver.key(pygame.K_ESCAPE)
    assert driver.screen is driver.battle and not driver.has("turn card/title")


@pytest.mark.parametrize("is_skipped", [False, True])
def test_the_computer_leaves_time_to_read_the_turns_card(window, is_skipped):
    stage = after_two_kills().until("priority")
    side = stage.game.decision.prompt.side
    stage.game.players = (Computer("bot"), Computer("bot"))
    driver = window(stage.answer(Pick("first")), size=SMALL, thinker=Script())
    asked = driver.game.decision
    assert driver.session.scene.sides[side].acting
    advise(driver, asked.default())
    for _ in range(3):
        driver.app.frame([], 1)
    assert driver.has("turn card/title") and driver.game.decision is asked
    if is_skipped:
        driver.key(pygame.K_SPACE)
    for seconds in [0.1] if is_skipped else [1, 2]:
        driver.app.frame([], seconds)
    assert driver.game.decision is not asked


def test_a_replay_shows_the_card_at_the_end_of_a_turn(window):
    driver = window(after_two_kills().until("priority"), size=SMALL)
    driver.press("menu", "menu/replay")
    assert not driver.has("turn card/title")
    driver.key(pygame.K_PAGEUP)
    assert driver.label("turn card/losses 1") == "2 Hunters"
    driver.click("turn card/close")
    assert not driver.has("turn card/title")


def test_the_result_links_to_the_replay_and_offers_a_new_battle(window):
    driver = window(after_two_kills(cv=2), size=SMALL)
    driver.press("menu", "menu/concede 1", "dialog/yes")
    assert driver.label("story/best squad 0").startswith("Sabres. Destroyed 2 Hunters")
    driver.enter()  # as from the last decision, which must not sweep the story away
    driver.click("story/commander 0")
    assert isinstance(driver.screen, ReplayScreen) and driver.screen.controller.playback
    assert driver.screen.controller.position == 0
    driver.key(pygame.K_ESCAPE)
    driver.click("result/new")
    assert isinstance(driver.screen, SetupFrame)


def test_a_recap_at_the_far_edge_is_in_view_with_the_side_that_takes_over(window):
    stage = Stage().place("a", "Sabre", (24, 46)).place("a2", "Sabre", (28, 46), group=2)
    stage.place("b", "Hunter", (22, 2)).place("b2", "Hunter", (26, 2), group=2)
    driver = window(stage.start())
    driver.drag("a.1", (24, 43))
    while driver.session.side == 0:
        driver.enter()
    assert driver.has("recap/title") and all(map(driver.can_see, ("a.1", "b.1", "b2.1")))


def test_a_played_card_has_a_banner_and_the_cameras_eye_but_no_pip(window):
    stage = holding_repairs()
    stage.pick(next(option.id for option in stage.game.decision.options if option.card))
    driver = window(stage, size=SMALL)
    driver.app.change_settings(animation="normal")
    driver.session.answer(Pick("a"))
    driver.app.frame([], 0.1)
    assert driver.label("banner").startswith("Blue plays Repairs\nSabre regains 1 DP")
    assert [disc.at for disc in driver.battle.table.focus.essential] == [(10, 10)]
    assert pips_of(Replay(driver.game)) == []


def test_the_turns_card_comes_before_the_next_turns_roll(window):
    driver = window(after_two_kills().until("shoot b"), size=SMALL)
    driver.app.change_settings(animation="normal")
    driver.session.answer(driver.game.decision.passes()[0])
    driver.app.frame([], 0.1)
    driver.app.frame([], 1)
    assert driver.has("turn card/title") and "dice" not in driver.app.ui.floating_rects
    assert driver.session.shown_scene.when == "Turn 3 of 6"
    driver.app.frame([], 1)
    driver.app.frame([], 0.2)
    panels = driver.app.ui.floating_rects
    assert not panels["dice"].colliderect(panels["turn card"])
    assert panels["dice"].top > driver.app.ui.rect.centery
