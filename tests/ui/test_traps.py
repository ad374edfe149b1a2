"""No click or key does what the player cannot have meant, and whatever is refused says why."""

import pygame
import pytest

from game.ui.dialogs import confirm
from tests.systems.eggzone.staging import Stage


def inputs(driver):
    return sum(len(step.inputs) for step in driver.game.steps)


def click_after(driver, seconds, pixel):
    driver.now += seconds
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.post(kind, pos=pixel, button=pygame.BUTTON_LEFT)


def key_after(driver, seconds, key):
    driver.now += seconds
    driver.post(pygame.KEYDOWN, key=key, mod=0)
    driver.post(pygame.KEYUP, key=key, mod=0)


@pytest.fixture
def sudden_dialog(window):
    """A dialog has just come up by itself, with its Yes under the resting mouse."""
    driver, answers = window(), []

    def ask():
        confirm(driver.app, "Sure?", "", "Yes", lambda: answers.append("yes"))
        driver.app.frame([])

    ask()
    pixel = driver.pixel("dialog/yes")
    driver.press("dialog/cancel")
    driver.post(pygame.MOUSEMOTION, pos=pixel)
    driver.now += 5
    ask()
    return driver, pixel, answers


@pytest.mark.parametrize(("gaps", "is_taken"), [([0.39], False), ([0.41], True), ([0.3] * 3, False)])
def test_a_button_that_has_just_come_under_the_mouse_takes_no_click(sudden_dialog, gaps, is_taken):
    driver, pixel, answers = sudden_dialog
    for gap in gaps:
        click_after(driver, gap, pixel)
    assert bool(answers) == is_taken


def test_a_new_button_takes_a_click_at_once_if_the_mouse_has_moved(sudden_dialog):
    driver, (x, y), answers = sudden_dialog
    click_after(driver, 0.1, (x + 15, y))
    assert answers == ["yes"]


@pytest.mark.parametrize(("gap", "is_taken"), [(0.39, False), (0.41, True)])
def test_a_dialog_that_has_just_come_up_takes_no_enter(sudden_dialog, gap, is_taken):
    driver, _, answers = sudden_dialog
    key_after(driver, gap, pygame.K_RETURN)
    assert bool(answers) == is_taken


def test_hurried_enters_skip_the_animation_and_answer_nothing_after_it(window):
    driver = window(Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start())
    driver.drag("a.1", (12, 10))
    key_after(driver, 1, pygame.K_RETURN)
    given = inputs(driver)
    assert driver.session.playback
    for _ in range(5):
        key_after(driver, 0.2, pygame.K_RETURN)
    assert (driver.session.playback, inputs(driver)) == (None, given)
    key_after(driver, 0.5, pygame.K_RETURN)
    assert inputs(driver) > given
