"""Orders cut inputs, and never a choice: all that the engine would allow can be said in the window."""

from random import Random

import pytest

from game import new_game
from game.systems.eggzone.orders.garrisons import deciding_part
from tests.match.orders.ordering import draft_at_random, match_of, send
from tests.soaking import soaked
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.field_setup.test_carrying import carrying
from tests.systems.eggzone.rules.test_fast_movers import sky
from tests.systems.eggzone.staging import Stage
from tests.ui.reaching import out_of_reach

MISSES = (1,) * 40
ON_THE_ROOF = (21, 19)
ARMIES = [("ucm-750", "scourge-750"), ("shaltari-750", "resistance-750"), ("phr-750", "ucm-750")]


def intercepting(face=6):
    """A jet has made its run. The other side has an interceptor, which rolls a face to arrive, and AA."""
    stage = sky().place("b2", "Sabre", (24, 24)).place("b3", "Reaper", (20, 28))
    return stage.place("b", "Archangel", None, marker=(24, 48)).start((6, face, *MISSES)).accept()


def roof():
    return Stage().terrain("building", 16, 14, 26, 24, 3).place("b", "Sabre", (45, 45))


def troopship():
    return roof().place("a1", "Raven Light Troopship", (21, 8)).place("a2", "Legionnaires", "a1.1").start()


def marker_to_pass():
    stage = FieldStage().place("b", "Sabre", (45, 45)).place("a1", "Legionnaires", (8, 18))
    return carrying(stage.place("a2", "Legionnaires", (9, 18), group=2))


@pytest.mark.parametrize(
    ("staged", "goal", "asked"),
    [
        (lambda: sky().place("b", "Sabre", (24, 24)).start((6,)), None, "markers a"),
        (intercepting, None, "react a"),
        (troopship, ON_THE_ROOF, "fly a1"),
        (lambda: roof().place("a1", "Legionnaires", (20, 19)).start(), ON_THE_ROOF, "move a1"),
        (marker_to_pass, None, "pass marker 1"),
    ],
)
def test_every_option_and_ending_of_an_order_has_a_button(staged, goal, asked):
    draft = match_of(staged().game).start_draft()
    if goal:
        send(draft, "a1.1", goal)
    assert out_of_reach(draft) == set() and draft.current.part(asked)


@pytest.mark.soak
@pytest.mark.parametrize("seed", soaked(range(6)))
def test_every_option_and_ending_of_a_random_order_has_a_button(seed):
    """In a garrison, backing out drafts lying low. To hold fire at a wall, the wall must be clicked."""
    rng, game = Random(seed), new_game(armies=ARMIES[seed % len(ARMIES)], seed=seed)
    match = match_of(game)
    while game.decision:
        if draft := match.start_draft():
            draft_at_random(draft, rng)
            draft.finish()
        if not (draft and draft.focus):
            match.answer(game.decision.default())
            continue
        backing_out = {"option/back", "option/stay", "option/hold"} if deciding_part(draft.current) else set()
        assert {choice for _, choice in out_of_reach(draft)} <= backing_out
        match.carry_out(draft)


def test_troops_can_be_landed_on_a_roof_and_left_on_it(window):
    driver = window(stage := troopship())
    driver.drag("a1.1", ON_THE_ROOF)
    driver.press("offer/unload", "order/part/disembark a2", "order/stay outside")
    driver.drag(driver.session.draft.focus.routes[0].path[-1], (22, 20))
    driver.enter()
    assert stage.now.at("a2.1") == pytest.approx((22, 20), abs=0.1) and stage.now.garrison_of("a2") is None


def test_a_click_on_the_runners_path_chooses_where_an_interception_fires(window):
    driver = window(stage := intercepting())
    driver.press((22, 30), "order/weapons")
    draft = driver.session.draft
    run, shots = draft.current.moves[0].answer, draft.focus.shots.shots
    driver.press((24, 28.8))
    assert draft.current.moves[0].answer == run and draft.focus.shots.shots != shots
    assert pytest.approx(24.5, abs=0.2) in [shot.along for shot in draft.focus.shots.shots]
    driver.enter()
    assert not stage.now.has_fired("b3")  # since the point is beyond that of the runner's own attack
    driver.enter()
    assert stage.now.has_fired("b3")


def test_an_interception_that_stops_says_why(window):
    driver = window(stage := intercepting(face=1))
    driver.wait()
    driver.enter()
    assert stage.asked == "react a" and driver.label("hint") == "Order stopped: Archangel has been delayed."
    driver.press("option/hold")
    assert "stopped" not in driver.label("hint")
