"""Aiming in the window, in an order and in reaction fire, and the tips that explain the figures."""

import pygame

from game.ui.tips import tip_of
from tests.systems.eggzone.staging import Stage

RAILGUN, GATLING = 0, 1


def tanks():
    stage = Stage().place("a", "Sabre", (10, 10), (10, 12), (10, 14))
    stage.place("b", "Hunter", (24, 8), (24, 12), (24, 16)).place("b2", "Warriors", (20, 19))
    return stage.place("b3", "Hunter", (36.25, 4)).start()


def aimed(driver, weapon=RAILGUN):
    (volley,) = driver.session.draft.current.volleys
    return [shot.target for shot in volley.shots.shots if shot.weapon == weapon]


def tip_at(driver, widget_id):
    driver.point(widget_id)
    return tip_of(driver.app.ui, driver.app.ui.hovered)


def test_an_orders_volley_is_aimed_with_ctrl_and_shift_and_fired_with_a_second_click(window):
    driver = window(stage := tanks())
    driver.post(pygame.KEYDOWN, key=pygame.K_LCTRL, mod=pygame.KMOD_LCTRL)
    driver.click("b.2")
    driver.post(pygame.KEYUP, key=pygame.K_LCTRL, mod=0)
    assert aimed(driver) == ["b.2"] * 3
    driver.click("b.3", shift=True)
    driver.click("b.3", shift=True)
    assert sorted(aimed(driver)) == ["b.2", "b.3", "b.3"]
    driver.wait()
    tags = [placed.text for placed in driver.battle.table.labels if "%" in placed.text]
    assert sorted(tag.split()[1] for tag in tags) == ["Hunters", "Warriors"]
    driver.click("b.3")
    assert all(RAILGUN in stage.now.models[model].fired for model in ("a.1", "a.2", "a.3"))


def test_a_weapon_or_a_model_is_dragged_on_to_a_target_in_an_order(window):
    driver = window(tanks())
    driver.click("b.2")
    driver.click("order/weapons")
    driver.drag("weapon/a.1/0", "b2.1")
    driver.drag("a.3", "b.1")
    assert (aimed(driver)[0], aimed(driver)[2], driver.session.tool.aimer.weapon) == ("b2.1", "b.1", None)
    driver.drag("a.3", "b3.1")
    assert "″ closer" in driver.label("hint") and aimed(driver)[2] == "b.1"
    driver.click("weapons/switch")
    assert driver.has("squad/a.1")
    driver.drag("a.2", (12, 12))
    assert len(driver.session.tool.ghosts) == 3


def test_reaction_fire_is_dragged_too_and_a_refused_drag_says_why(window):
    stage = Stage().place("a", "Condor", (10, 4)).place("a2", "Sabre", (24, 20))
    stage.place("b", "Rapier", (20, 10), (20, 12)).start().pick("a").move((10, 14))
    driver = window(stage)
    driver.click("a.1")
    driver.click("weapon/b.1/0/hold")
    assert [shot.piece for shot in driver.session.tool.draft.shots] == ["b.2"]
    driver.drag("b.1", "a2.1")
    assert "Sabre 2 is not moving" in driver.label("hint")
    driver.drag("b.1", "a.1")
    assert [shot.piece for shot in driver.session.tool.draft.shots] == ["b.1", "b.2"]
    assert tip_at(driver, "weapon/b.1/0").startswith("It rolls 3 dice")
    assert tip_at(driver, "report/row 0").startswith("Accuracy 3+: Each shot hits on a 3 or more")


def test_a_greyed_weapon_says_why_when_it_is_clicked(window):
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Warriors", (14, 18))
    driver = window(stage.start().pick("stay"))  # or its order would turn it to face them
    driver.click("weapon/a.1/1")
    assert driver.label("hint").endswith("Turn 19° right")


def test_a_card_says_how_to_pin_it_and_then_explains_its_figures(window):
    driver = window(tanks())
    driver.point("a.1")
    assert driver.label("card/advice").startswith("Right-click or C pins it")
    driver.key(pygame.K_c)
    assert tip_at(driver, "card/weapon 0/Acc").endswith("A 1 always misses.")
    assert "Victory points" in tip_at(driver, "score 0")
