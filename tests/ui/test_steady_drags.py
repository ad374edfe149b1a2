"""What is shown while the mouse keeps moving, and so gives the draft no time to finish an order."""

import pygame
import pytest

from game.engine.marks import Stroke
from game.table.measure import distance
from tests.systems.eggzone.staging import Stage


def pressed_on(window, stage, *places):
    """Click all but the last of some places, and keep the button down on that."""
    driver = window()
    driver.app.play(stage.place("a9", "Falcon", (40, 4)).start().game)
    driver.wait()
    driver.press(*places[:-1])
    driver.now += 1
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel(places[-1]), button=pygame.BUTTON_LEFT)
    return driver


def drag_to(driver, place):
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel(place))


def ghost_of(driver, piece):
    return next((route.path[-1] for route in driver.session.tool.ghosts if route.piece == piece), None)


def test_passengers_keep_up_with_a_drop_that_is_dragged_but_not_with_a_leap(window):
    stage = (
        Stage().place("a1", "Condor", (20, 10)).place("a2", "Sabre", "a1.1").place("b", "Hunter", (44, 44))
    )
    driver = pressed_on(window, stage, "a1.1", (20, 18))
    driver.wait()
    assert ghost_of(driver, "a2.1") == pytest.approx((20, 18), abs=0.1)
    drag_to(driver, (21, 18))
    assert not driver.session.draft.current.is_finished
    assert 0.2 < ghost_of(driver, "a2.1")[0] - 20 < 1.2
    drag_to(driver, (29, 10))
    assert ghost_of(driver, "a1.1") and ghost_of(driver, "a2.1") is None


def test_a_volley_and_its_figures_appear_though_the_mouse_never_rests(window):
    driver = pressed_on(window, Stage().place("a", "Sabre", (20, 10)).place("b", "Hunter", (20, 24)), "a.1")
    for frame in range(40):
        driver.app.respond([pygame.Event(pygame.MOUSEMOTION, pos=driver.pixel((20 + frame / 20, 12)))])
        for _ in range(10):
            driver.screen.work()
    drag_to(driver, (22.5, 12))
    tool = driver.session.tool
    assert not tool.draft.current.is_finished
    shots = [mark.path for mark in tool.preview.marks if isinstance(mark, Stroke) and mark.path[-1][1] > 22]
    assert shots and distance(shots[0][0], ghost_of(driver, "a.1")) < 0.01
    rows = [
        row for section in tool.description.report.sections for row in section.rows if "Hunter" in row.label
    ]
    assert rows and all(row.is_pending for row in rows)
