"""Hints and the coach while orders are drafted, with the computer's real tactics."""

import pygame

from game.engine.answers import Moves, Shots
from game.teach.coach import coach_script
from game.teach.progress import Progress, write_progress
from game.ui.settings import write_settings
from tests.systems.eggzone.staging import Stage

SMALL = 1100, 640


def two_squads(**state):
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Gladius", (10, 16))
    return stage.place("b1", "Hunter", (20, 10), (22, 12)).start(**state)


def hint(driver):
    driver.key(pygame.K_i)
    driver.wait()
    return [order for order in driver.session.draft.orders if not order.is_idle]


def test_hints_draft_one_whole_order_after_another_and_enter_takes_them_all(window):
    driver = window(stage := two_squads(dice=[1] * 20), size=SMALL)
    (first,) = hint(driver)
    assert (isinstance(first.volleys[0].answer, Shots), stage.game.step.inputs) == (True, ())
    assert driver.label("advice").startswith("Hint: ")
    orders = hint(driver)
    assert (orders[0], {order.piece for order in orders}) == (first, {"a1.1", "a2.1"})
    assert hint(driver) == orders
    driver.key(pygame.K_RETURN)
    assert (stage.now.has_fired("a1"), stage.now.has_fired("a2"), stage.asked) == (True, True, "move b1")


def test_a_hint_is_for_the_squad_that_the_player_has_picked(window):
    for piece in ("a1.1", "a2.1"):
        driver = window(two_squads(), size=SMALL)
        driver.click(piece)
        assert [(order.piece, order.is_touched) for order in hint(driver)] == [(piece, True)]


def test_a_hint_covers_the_unloading_and_does_not_know_the_dice_to_come(window):
    def advised(faces):
        stage = Stage(focal_points=[(10, 22)]).place("a1", "Condor", (10, 10))
        stage = stage.place("a2", "Sabre", "a1.1").place("b1", "Hunter", (40, 40)).start(faces)
        return [part.answer for part in hint(window(stage, size=SMALL))[0].actions]

    answers = advised([1] * 20)
    moved = [answer.routes[0].piece for answer in answers if isinstance(answer, Moves)]
    assert (moved[:2], answers) == (["a1.1", "a2.1"], advised([6] * 20))


def test_the_coach_objects_to_a_later_part_of_a_later_order(window):
    write_settings({"coach": True})
    driver = window(stage := two_squads(dice=[1] * 20), size=SMALL)
    driver.drag("a2.1", (11, 16))
    driver.drag("a1.1", (11, 10))
    driver.wait()
    driver.press("order/hold fire")
    driver.key(pygame.K_RETURN)
    assert "could fire now" in driver.screen.message
    driver.press("dialog/cancel")
    assert (stage.now.at("a2.1"), len(driver.session.draft.orders)) == ((10, 16), 2)
    driver.key(pygame.K_RETURN)
    assert (stage.now.has_fired("a1"), stage.asked) == (False, "move b1")


def test_the_coach_speaks_of_the_part_in_focus(window):
    write_settings({"coach": True})
    untold = {"2.2", "3.2"}
    write_progress(Progress(told=tuple(coach_script("eggzone").lines.keys() - untold)))
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (10, 20))
    driver = window(stage.place("b1", "Hunter", (20, 10)).start(), size=SMALL)
    driver.press("a1.1")
    assert driver.label("coach/rule") == "2.2"
    driver.press("order/weapons")
    assert driver.label("coach/rule") == "3.2"
