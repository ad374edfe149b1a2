"""Deadzone in the window, by mouse and keys."""

import pygame

from game.table.cubes import centre_of
from game.ui.screens.result import ResultScreen
from tests.systems.deadzone.staging import Yard, score, square


def at(name, right=0.0):
    x, y = centre_of(square(name))
    return x + right, y


def test_a_click_picks_a_model_then_a_cube_and_then_an_enemy_to_shoot(window):
    yard = Yard().a("Human", "A1").a("Human", "C1").b("Dog", "C5").b("Dog", "H8")
    driver = window(yard.start([*score(3, 5), *score(2, 3)], turn={}))
    driver.press("A.1", "A.2", at("C2"), at("C2"))
    driver.point("B.1")
    assert driver.session.tool.preview.report.title == "Shoot Dog 1"
    driver.press("B.1")
    assert yard.wounds("B.1") == 2
    driver.press("B.1")
    assert (yard.where("A.2"), yard.wounds("B.1"), driver.session.scene.tokens["A.2"].spent) == (
        "C2",
        1,
        True,
    )


def test_the_floor_beside_an_enemy_moves_in_to_fight_it(window):
    yard = Yard().a("Human", "A1").b("Dog", "B1").start()
    window(yard).press(at("B1", 1.2), "offer/drafted")
    assert yard.asked == "defend B.1"


def test_a_refused_cube_says_why(window):
    driver = window(Yard().block(2, "B1").a("Human", "A1").start())
    driver.press(at("B1"))
    assert driver.label("hint") == "That is 2 levels, and a Climb is one"


def test_a_grenade_is_previewed_from_above_and_from_the_side_before_it_is_thrown(window):
    yard = Yard().block(1, "C1").block(2, "D1").a("Tac", "A1", frags=1).b("Tac", "D1")
    driver = window(yard.start([*score(2, 3), *score(1, 4), *score(1, 6)]))
    driver.press("option/throw")
    before = driver.picture().get_buffer().raw
    driver.point(at("C1"))
    assert "D" in [cell.label for cell in driver.session.tool.preview.report.elevation.cells]
    assert driver.picture().get_buffer().raw != before
    driver.press(at("C1"), at("C1"))
    assert driver.session.scene.tokens["B.1"].mood == -1


def test_typed_dice_go_up_to_eight(window):
    driver = window()
    driver.press("skirmishes", "skirmishes/deadzone", "typed_dice/True", "start")
    driver.key(pygame.K_8)
    driver.press("tray/7")
    driver.enter()
    assert driver.game.events[0].text == "Rebs win the choice of edge, 8 to 7"


def test_a_whole_game_from_the_title_screen_to_the_result(window):
    driver = window()
    driver.press("skirmishes", "skirmishes/deadzone", "force 0/Enforcers", "force 1/Enforcers", "start")
    for _ in range(400):
        if isinstance(driver.screen, ResultScreen):
            break
        if driver.has("confirm"):  # Enter does not waste an activation
            driver.key(pygame.K_p)
            driver.key(pygame.K_y)
            driver.wait()
        else:
            driver.enter()
    assert driver.game.outcome
