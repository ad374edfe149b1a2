"""What the camera chooses to show, and when it holds still."""

import pygame
import pytest

from game import registry
from game.draw.labels.label import Rank
from game.engine.dice import Dice
from game.engine.game import Game
from game.systems.eggzone.rules.state.state import Phase
from game.ui.battle.following.focus import Disc
from game.ui.battle.following.follower import framer_for
from game.ui.camera import Framing
from tests.systems.eggzone.staging import Stage


def camera(driver):
    return driver.battle.table.camera


def test_the_nearest_enemy_is_shown_rather_than_empty_ground(window):
    stage = Stage().place("a", "Sabre", (24, 14)).place("a2", "Sabre", (20, 14))
    driver = window(stage.place("b", "Hunter", (24, 32)).start())
    assert all(map(driver.can_see, ("a.1", "a2.1", "b.1")))


def test_the_whole_table_is_shown_for_a_barricade(window):
    driver, system = window(), registry.system_of("eggzone")
    driver.app.change_settings(animation="off")
    driver.app.play(Game.start(system.ruleset, system.default_setup(), Dice(0)))
    driver.app.frame([])
    camera(driver).look_at((24, 44), 25)
    driver.enter()
    assert "barricade" in driver.label("prompt")
    assert all(driver.can_see((x, y)) for x in (0, 24, 48) for y in (0, 24, 48))


@pytest.mark.parametrize("ppi", [None, 16])
def test_picking_a_squad_with_most_of_its_reach_in_view_leaves_the_camera_still(window, ppi):
    stage = Stage().place("a", "Condor", (24, 20)).place("a2", "Sabre", (20, 20))
    driver = window(stage.place("b", "Hunter", (46, 46)).start())
    driver.press("squad/a2.1")
    camera(driver).look_at((24, 25), ppi)
    driver.write("")
    before = camera(driver).goal
    driver.press("squad/a.1")
    assert driver.session.decision.pieces == ("a.1",) and camera(driver).goal == before


def test_a_question_is_framed_as_it_is_asked_and_not_when_the_dice_go(window):
    stage = Stage().place("a", "Sabre", (24, 30)).place("b", "Hunter", (24, 42))
    stage.place("a2", "Sabre", (10, 4)).place("a3", "Sabre", (14, 4))
    driver = window(stage.start([1] * 8).pick("a").pick("stay"))
    driver.key(pygame.K_RETURN)
    driver.key(pygame.K_SPACE)
    driver.app.frame([], 1)
    assert driver.session.view.prompt.picks_who_acts and driver.has("dice/title") and driver.can_see("a2.1")
    asked_in = camera(driver).goal
    driver.wait()
    assert not driver.has("dice/title") and camera(driver).goal == asked_in


@pytest.mark.parametrize("animation", ["normal", "off"])
def test_a_turn_opens_on_the_armies_and_the_markers(window, animation):
    points = (9, 30), (24, 30), (39, 30)
    stage = Stage(focal_points=points).place("a", "Sabre", (24, 10)).place("b", "Hunter", (40, 38))
    driver = window(stage.start(spent=("A1", "B1"), battlegroup="A1", phase=Phase.SQUAD))
    driver.app.change_settings(animation=animation)
    camera(driver).look_at((24, 4))
    while stage.state.turn == 2:
        driver.enter()
    assert all(map(driver.can_see, (*points, "a.1", "b.1")))


def test_the_button_at_the_edge_names_a_target_that_is_out_of_view(window):
    stage = Stage().place("a", "Sabre", (24, 30)).place("b", "Hunter", (24, 42))
    driver = window(stage.start().pick("stay"))
    camera(driver).look_at((24, 22))
    driver.write("")
    assert driver.label("beacon") == "↓ Target: Hunter · press F"


def test_a_draft_that_is_out_of_view_has_no_label(window):
    driver = window(Stage().place("a", "Sabre", (24, 42)).place("b", "Hunter", (4, 4)).start())
    driver.click((26, 42))
    (words,) = (label.text for label in driver.battle.table.labels if label.label.rank is Rank.DRAFT)
    camera(driver).look_at((24, 10))
    driver.write("")
    assert words not in [label.text for label in driver.battle.table.labels]


@pytest.mark.parametrize("place", [(12, 14), (36, 14), (24, 46), (6, 47)])
def test_a_table_that_fits_across_the_window_stays_in_its_middle(window, place):
    driver = window(Stage().place("a", "Sabre", place).place("b", "Hunter", (46, 2)).start())
    driver.wait()
    assert camera(driver).centre[0] == pytest.approx(24)


def test_a_long_shot_is_not_squeezed_in_beside_the_prompt(window):
    stage = Stage().place("a", "Sabre", (40, 47))
    stage.place("b", "Hunter", (34, 1), figures={"has_active_countermeasures": False})
    driver = window(stage.start())
    driver.wait()
    assert driver.session.draft.current.targets == ("b.1",)
    assert camera(driver).centre[0] == pytest.approx(24)
    assert camera(driver).position_of((40, 47))[1] < driver.app.ui.floating_rects["prompt"].top


def test_a_dropship_that_comes_on_shows_its_drop_zone_before_the_enemy(window):
    stage = Stage(focal_points=((24, 24),)).place("a", "Condor", None).place("a2", "Sabre", "a.1", "a.1")
    driver = window(stage.place("b", "Hunter", (20, 33), (23, 33), (26, 33)).start())
    driver.wait()
    assert all(driver.can_see((24, y)) for y in (2, 6, 10, 14))


def test_the_next_squad_leaves_the_camera_still_if_most_of_its_reach_is_in_view(window):
    stage = (
        Stage().place("a", "Sabre", (24, 30)).place("a2", "Hunter", (24, 20)).place("b", "Hunter", (46, 2))
    )
    driver = window(stage.terrain("building", 30, 4, 44, 16).start().pick("a"))
    camera(driver).look_at((24, 30))
    driver.write("")
    before = camera(driver).goal
    driver.enter()
    assert driver.session.decision.pieces == ("a2.1",) and camera(driver).goal == before


def test_zooming_out_for_a_draft_brings_the_table_to_the_middle(window):
    driver = window(Stage().place("a", "Sabre", (44, 24)).place("b", "Hunter", (4, 4)).start())
    framer, run = framer_for(driver.app.ui, camera(driver)), [Disc((24, 0), 1), Disc((40, 36), 1)]
    framing = framer.nearest_framing(run, Framing((44, 24), framer.usual_ppi))
    assert framing.ppi < framer.usual_ppi and framing.centre[0] == pytest.approx(24)
