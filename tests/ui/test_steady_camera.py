"""The camera keeps still through a battlegroup's go, and a press is never misread because it moved."""

import pygame
import pytest

from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.state.state import Phase
from game.ui.battle.following.focus import Disc
from game.ui.battle.following.follower import framer_for
from game.ui.battle.roster.panel import PANEL_ID
from game.ui.camera import Framing
from tests.systems.eggzone.staging import Stage


def camera(driver):
    return driver.battle.table.camera


def click_at_once(driver, pixel):
    driver.post(pygame.MOUSEMOTION, pos=pixel)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEBUTTONUP, pos=pixel, button=pygame.BUTTON_LEFT)


def let_pass(driver, seconds):
    driver.now += seconds
    driver.app.frame([], seconds)


def test_one_view_serves_a_whole_battlegroup(window):
    stage = (
        Stage().place("a", "Sabre", (24, 38)).place("a2", "Sabre", (20, 15)).place("a3", "Sabre", (30, 30))
    )
    driver = window(stage.place("b", "Hunter", (46, 2)).start())
    driver.wait()
    start = camera(driver).goal
    assert all(map(driver.can_see, ("a.1", "a2.1", "a3.1")))
    for key in (pygame.K_n, pygame.K_n, pygame.K_n, pygame.K_o, pygame.K_o):
        driver.key(key)
        driver.wait()
        assert camera(driver).goal == start
    assert len(driver.session.draft.orders) == 3


def test_a_target_under_the_prompt_is_pointed_to_and_does_not_move_the_table(window):
    stage = Stage().place("a", "Sabre", (4, 20)).place("a2", "Sabre", (24, 22))
    driver = window(stage.place("b", "Hunter", (24, 37)).start())
    camera(driver).look_at((24, 24), 24)
    driver.press("squad/a2.1")
    assert driver.session.draft.current.targets == ("b.1",) and camera(driver).goal == ((24, 24), 24)
    assert driver.label("beacon") == "↓ Target: Hunter · press F"


@pytest.fixture
def panning(window):
    """A window in which the next key brings on a squad at the far end of the table."""
    stage = Stage().place("a", "Sabre", (24, 6)).place("a2", "Sabre", (24, 42)).place("a3", "Sabre", (30, 8))
    driver = window(stage.place("b", "Hunter", (46, 24)).start())
    driver.press("squad/a.1")
    assert driver.can_see("a3.1") and not driver.can_see("a2.1")
    return driver


def test_a_squad_out_of_view_is_found_by_a_short_pan_with_no_zoom(panning):
    before = camera(panning).goal
    panning.key(pygame.K_n)
    panning.wait()
    assert panning.can_see("a2.1") and camera(panning).goal.ppi == before.ppi
    assert panning.pixel("a2.1")[1] > 0.6 * panning.app.window.size[1]


@pytest.mark.parametrize("animation", ["normal", "off"])
def test_a_click_that_was_on_its_way_when_the_camera_moved_still_hits_its_model(panning, animation):
    panning.app.change_settings(animation=animation)
    pixel = panning.pixel("a3.1")
    panning.key(pygame.K_n)
    let_pass(panning, 0.2)
    assert abs(panning.pixel("a3.1")[1] - pixel[1]) > 100
    click_at_once(panning, pixel)
    assert panning.session.draft.current.piece == "a3.1" and not panning.session.draft.is_touched


def test_a_mouse_that_has_rested_all_through_an_ease_clicks_what_it_was_put_on(panning):
    panning.point("a3.1")
    pixel = panning.pixel("a3.1")
    panning.key(pygame.K_n)
    for _ in range(3):
        let_pass(panning, 0.18)
    assert not camera(panning).is_moving
    click_at_once(panning, pixel)
    assert panning.session.draft.current.piece == "a3.1" and not panning.session.draft.is_touched


def test_a_click_is_read_by_the_new_view_once_there_has_been_time_to_see_it(panning):
    panning.key(pygame.K_n)
    let_pass(panning, 0.4)
    let_pass(panning, 0.3)
    click_at_once(panning, panning.pixel((26, 40)))
    assert panning.session.tool.ghosts[0].path[-1] == pytest.approx((26, 40), abs=0.05)


def test_a_click_straight_after_the_players_own_pan_is_read_by_the_new_view(panning):
    panning.key(pygame.K_DOWN)
    click_at_once(panning, panning.pixel((22, 8)))
    assert panning.session.tool.ghosts[0].path[-1] == pytest.approx((22, 8), abs=0.05)


def test_zooming_out_leaves_no_void_below_the_table_while_its_top_is_hidden(panning):
    framer = framer_for(panning.app.ui, camera(panning))
    framing = framer.nearest_framing([Disc((24, 47), 1), Disc((24, 30), 1)], Framing((24, 48), 16))
    assert (48 - framing.centre[1]) * framing.ppi > 200


def test_the_roster_does_not_shrink_until_the_mouse_has_left_it(panning):
    panning.app.change_settings(animation="off")
    panning.point("squad/a3.1")
    tall = panning.app.ui.floating_rects[PANEL_ID].h
    panning.key(pygame.K_o, pygame.KMOD_LSHIFT)
    while panning.session.side == 0:
        panning.enter()
    assert panning.app.ui.floating_rects[PANEL_ID].h == tall
    panning.point("b.1")
    assert panning.app.ui.floating_rects[PANEL_ID].h < tall


def holding_static(window, enemy_at, points=()):
    """Return a window in which the one card in the hand can be played on the one enemy."""
    deck = standard_data().deck
    hands = ([card.name for card in deck].index("Static"),), ()
    stage = Stage(points, deck).place("a", "Sabre", (26, 8)).place("a2", "Sabre", (30, 8), group=2)
    stage.place("b", "Hunter", enemy_at)
    driver = window(stage.start(phase=Phase.BATTLEGROUP, hands=hands, dealt=hands))
    driver.wait()
    return driver


def test_opening_and_closing_a_hand_leaves_the_view_alone(window):
    driver = holding_static(window, (30, 20), points=((24, 44),))
    before = camera(driver).goal
    for widget in ("hand", "hand/0/0", "hand"):
        driver.press(widget)
        assert camera(driver).goal == before


def test_an_open_hand_finds_a_target_that_is_out_of_view(window):
    driver = holding_static(window, (30, 46))
    assert not driver.can_see("b.1")
    before = camera(driver).goal
    driver.press("hand")
    assert driver.can_see("b.1") and camera(driver).goal.ppi == before.ppi


def test_the_table_moves_for_a_squad_that_is_partly_under_the_roster(window):
    stage = Stage().place("a", "Sabre", (24, 20)).place("a2", "Sabre", (2, 14), (2, 17))
    driver = window(stage.place("b", "Hunter", (46, 24)).start())
    driver.press("squad/a.1")
    roster = driver.app.ui.floating_rects[PANEL_ID]
    camera(driver).drag((2, 14), (roster.right - 60, roster.bottom - 25))
    driver.write("")
    assert driver.can_see("a2.2") and not driver.can_see("a2.1")
    driver.press("squad/a2.1")
    assert driver.can_see("a2.1") and driver.app.ui.floating_rects[PANEL_ID].topleft == roster.topleft


def test_a_go_shows_the_ground_round_the_points_rather_than_that_behind_a_straggler(window):
    stage = Stage(focal_points=((24, 20),)).place("a", "Sabre", (24, 24)).place("a2", "Sabre", (24, 40))
    driver = window(stage.place("b", "Hunter", (28, 24)).start())
    driver.wait()
    assert all(map(driver.can_see, ("a.1", "a2.1", (24, 16)))) and not driver.can_see((24, 46))


def test_the_odds_of_a_pointed_target_never_take_the_click_that_is_meant_for_it(window):
    stage = Stage().place("a", "Sabre", (26, 14)).place("b1", "Invader", (26, 20))
    driver = window(stage.place("b2", "Invader", (42, 14)).start())
    driver.wait()
    report = driver.app.ui.floating_rects["report"]
    below_report = report.centerx, report.bottom + 15
    camera(driver).drag(stage.now.at("b2.1"), below_report)
    driver.write("")
    pixel = driver.pixel("b2.1")
    driver.post(pygame.MOUSEMOTION, pos=pixel)
    driver.wait()
    assert driver.app.ui.floating_rects["report"].h > report.h + 15
    click_at_once(driver, pixel)
    assert driver.session.draft.current.targets == ("b2.1",)
