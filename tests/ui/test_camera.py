"""The camera that follows the action, and the small map."""

import pygame
import pytest

from game.engine.decisions import Assign, Move
from game.teach.lessons import syllabus
from game.ui.battle.table.free_place import free_place
from tests.systems.eggzone.staging import Stage

NORTH, SOUTH = (24, 6), (24, 42)


@pytest.fixture
def driver(window):
    """A window in which one of two squads is on offer. They are at opposite ends of the table."""
    stage = Stage().place("a", "Sabre", NORTH).place("a2", "Sabre", SOUTH).place("b", "Hunter", (46, 24))
    driver = window(stage.start())
    driver.bring_into_view(NORTH)
    return driver


def camera(driver):
    return driver.battle.table.camera


def pick_in_the_roster(driver, squad):
    driver.click(f"squad/{squad}.1")
    assert isinstance(driver.session.decision, Move) and driver.session.decision.prompt.subject == squad


def is_framed(driver):
    ui, rects = driver.app.ui, [camera(driver).rect_of(disc) for disc in driver.battle.table.focus.essential]
    assert rects
    return all(ui.rect.contains(rect) and not rect.collidedictall(ui.floating_rects, 1) for rect in rects)


def test_it_eases_to_a_squad_out_of_view_and_then_the_window_is_idle(driver):
    start = camera(driver).framing
    pick_in_the_roster(driver, "a2")
    assert camera(driver).framing == start and not is_framed(driver)
    driver.app.frame([], 0.2)
    assert start.centre[1] < camera(driver).centre[1] < camera(driver).goal.centre[1]
    driver.wait()
    assert is_framed(driver) and not driver.app.frame([], 1)


@pytest.mark.parametrize("setting", [{"reduced_motion": True}, {"animation": "off"}])
def test_without_motion_it_cuts(driver, setting):
    driver.app.change_settings(**setting)
    pick_in_the_roster(driver, "a2")
    assert is_framed(driver) and not camera(driver).is_moving


def test_with_following_off_it_only_points_until_f_is_pressed(driver):
    driver.app.change_settings(follow_camera=False)
    pick_in_the_roster(driver, "a2")
    driver.wait()
    assert not is_framed(driver) and driver.label("beacon") == "↓ Sabre 2 · press F"
    driver.key(pygame.K_f)
    driver.wait()
    assert is_framed(driver) and not driver.has("beacon")


@pytest.mark.parametrize(("target", "name"), [("b.1", "Target: Hunter"), ((34, 12), "Target")])
def test_an_orders_target_is_pointed_to_when_it_is_out_of_view(window, target, name):
    stage = Stage().terrain("building", 32, 10, 36, 14).place("a", "Sabre", (24, 4))
    driver = window(stage.place("b", "Hunter", (24, 18)).start())
    driver.press(target)
    camera(driver).look_at((24, 2), 80)
    driver.key(pygame.K_UP)
    driver.wait()
    assert driver.label("beacon")[2:] == f"{name} · press F"


def test_a_click_during_an_ease_lands_on_what_was_drawn(driver):
    pick_in_the_roster(driver, "a2")
    driver.app.frame([], 0.33)
    assert camera(driver).is_moving and driver.can_see((26, 40))
    driver.click((26, 40))
    assert driver.session.tool.ghosts[0].path[-1] == pytest.approx((26, 40), abs=0.05)


def test_drafting_a_move_and_making_it_leave_the_table_still(driver):
    pick_in_the_roster(driver, "a2")
    driver.wait()
    start = camera(driver).framing
    for place in ((27, 40), (21, 40), (24, 38)):
        driver.press(place)
        assert camera(driver).framing == start
    driver.click("offer/move")
    driver.app.frame([], 0.1)
    assert driver.session.playback and camera(driver).goal == start


def test_it_never_moves_while_a_squad_is_dragged(driver):
    driver.key(pygame.K_HOME)
    driver.wait()
    start = camera(driver).framing
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a2.1"), button=pygame.BUTTON_LEFT)
    driver.point((26, 40))
    driver.wait()
    assert driver.session.tool.ghosts and camera(driver).framing == start


def test_a_drag_against_the_edge_of_the_window_pans(window):
    driver = window(Stage().place("a", "Condor", (24, 4)).place("b", "Hunter", (46, 46)).start())
    edge = driver.pixel((24, 4))[0], driver.app.window.size[1] - 2
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a.1"), button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=edge)
    assert driver.pixel((24, 48))[1] > edge[1]
    driver.wait()
    assert driver.pixel((24, 48))[1] < edge[1]


def test_a_pan_by_hand_holds_until_the_next_activation(window):
    stage = Stage().place("a", "Sabre", NORTH).place("a2", "Sabre", (20, 6)).place("b", "Hunter", (24, 16))
    driver = window(stage.start().pick("a"))
    driver.bring_into_view(SOUTH)
    held = camera(driver).framing
    driver.press("order/weapons")
    assert isinstance(driver.session.decision, Assign) and camera(driver).framing == held
    driver.press("option/hold", "option/hold")
    assert driver.session.view.prompt.subject == "a2" and is_framed(driver)


def test_one_key_shows_the_whole_table_and_goes_back(driver):
    start = camera(driver).framing
    driver.key(pygame.K_0)
    driver.wait()
    assert all(driver.can_see(corner) for corner in ((0, 0), (48, 0), (0, 48), (48, 48)))
    driver.key(pygame.K_0)
    driver.wait()
    assert camera(driver).framing == start


def test_it_zooms_out_only_for_a_long_shot_and_then_comes_back(window):
    stage = (
        Stage().place("a", "Sabre", (24, 4)).place("a2", "Sabre", (10, 4)).terrain("building", 8, 7, 16, 11)
    )
    stage.place("b", "Hunter", (24, 44), figures={"has_active_countermeasures": False})  # so it is in range
    driver = window(stage.start([1] * 8).pick("a"))
    driver.wait()
    usual = driver.battle.table.board.backdrop.usual_ppi
    assert driver.session.draft.current.targets == ("b.1",) and driver.can_see("b.1")
    assert is_framed(driver) and camera(driver).view.ppi < usual
    driver.enter()
    assert (driver.session.view.prompt.subject, camera(driver).view.ppi) == ("a2", usual)


def test_a_squad_that_is_coming_on_is_framed_at_its_edge(window):
    driver = window(
        Stage().place("a", "Sabre", (24, 24)).place("b", "Hunter", None).start(battlegroup="B1", to_play=1)
    )
    (arrival,) = driver.battle.table.focus.essential
    (route,) = driver.session.tool.ghosts
    assert (route.path[0][1], arrival.at) == (48, route.path[-1])
    assert is_framed(driver)


def test_a_small_table_is_shown_whole(window):
    driver = window()
    driver.app.teach(syllabus.find("first-moves"), 1)
    driver.app.frame([])
    table = driver.session.scene.table
    assert driver.can_see((table.width / 2, 0)) and driver.can_see((table.width / 2, table.height))


def test_a_click_or_a_drag_on_the_small_map_looks_there(driver):
    area, scale = driver.widget("map").rect, driver.app.ui.scale
    first, last = (((area.x + share * area.w) * scale, area.centery * scale) for share in (0.25, 0.75))
    driver.post(pygame.MOUSEBUTTONDOWN, pos=first, button=pygame.BUTTON_LEFT)
    assert camera(driver).centre == pytest.approx((12, 24), abs=0.5)
    driver.post(pygame.MOUSEMOTION, pos=last)
    driver.post(pygame.MOUSEBUTTONUP, pos=last, button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=first)
    assert camera(driver).centre == pytest.approx((36, 24), abs=0.5)


def test_the_small_map_shows_each_side_in_its_colour(driver):
    area, ui, picture = driver.widget("map").rect, driver.app.ui, driver.picture()
    for side, (x, y) in enumerate((SOUTH, (46, 24))):
        pixel = (area.x + area.w * x / 48) * ui.scale, (area.y + area.h * y / 48) * ui.scale
        assert picture.get_at(pixel)[:3] == ui.sides[side]


def test_a_free_place_is_the_nearest_that_covers_nothing(driver):
    ui, squad = driver.app.ui, pygame.FRect(660, 380, 80, 40)
    assert free_place(ui, (200, 60), (700, 250), [squad]).center == (700, 250)
    beside = free_place(ui, (200, 60), (700, 395), [squad])
    assert beside.centerx == 700 and 0 < squad.top - beside.bottom < 10
    assert not free_place(ui, (200, 60), (0, 0)).collidedictall(ui.floating_rects, 1)
