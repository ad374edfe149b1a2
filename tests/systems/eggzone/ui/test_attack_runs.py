"""Plotting an attack run in the window."""

import pytest

from tests.systems.eggzone.proposals.test_proposed_runs import aa_behind_the_target, risk
from tests.systems.eggzone.rules.test_fast_movers import sky

SMALL = 1100, 640


def drafted_run(driver):
    driver.wait()
    order = driver.session.draft.current
    return order.moves[0], order.targets


def test_a_click_on_a_target_drafts_the_safest_line_and_a_drag_gives_the_line_that_is_asked_for(window):
    stage = aa_behind_the_target().place("b3", "Sabre", (6, 34), cv=3).start([2, 1, 1])
    driver = window(stage, size=SMALL)
    assert drafted_run(driver)[1] == ("b3.1",)

    driver.click("b.1")
    run, targets = drafted_run(driver)
    assert (targets, risk(run.decision, run.routes)) == (("b.1",), 0)

    driver.drag((8, 20), (9, 24))
    run, _ = drafted_run(driver)
    assert run.routes[0].path[-1] == pytest.approx((9, 24), abs=0.1)
    assert risk(run.decision, run.routes) > 0.4

    driver.click("b.1")
    assert drafted_run(driver)[0].routes == run.routes
    driver.enter()
    assert stage.asked == "react a"


def test_the_next_markers_can_be_left_until_the_dice_are_seen(window):
    stage = sky().place("b", "Gladius", (24, 24)).start([2, *[1] * 12])
    driver = window(stage, size=SMALL)
    driver.wait()
    assert not driver.has("order/decide after the dice")

    driver.press("order/part/markers a", "order/decide after the dice")
    driver.enter()
    assert stage.asked == "markers a"
    assert stage.dice_rolled > 1

    driver.enter()
    assert stage.asked != "markers a"
