"""A click on a friend fetches it or boards it, and a click on the side's edge takes an objective home."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from game import load_game
from game.match.orders.planner import Gesture
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from tests.systems.eggzone.orders.transporting import Player
from tests.systems.eggzone.staging import Stage

TRAP = Path(__file__).parents[3] / "fixtures" / "extract-trap.eggsave"
CARRIED = (Objective((23, 11), ObjectiveStatus.CARRIED, "a2.1", "a2"),)


def town():
    return Stage().terrain("building", 20, 8, 26, 14, 4, name="the Mill").place("a9", "Falcon", (44, 3))


def sabres(condor, **model):
    return town().place("a1", "Condor", condor, **model).place("a2", "Sabre", (10, 20), (12, 20))


@pytest.mark.parametrize(("picked", "clicked"), [("a1.1", "a2.1"), ("a2.1", "a1.1")])
def test_a_dropship_fetches_a_squad_whichever_of_them_was_picked(picked, clicked):
    player = Player(sabres((11, 10)).start(), picked).click(clicked)
    assert player.endings == [("a1", "load"), ("a1", "move")]
    assert player.confirm().passengers("a1.1") == ["a2.1", "a2.2"]


def test_dragging_a_dropship_onto_a_squad_fetches_it():
    player = Player(sabres((11, 10)).start(), "a1.1")
    player.draft.point(Gesture((10, 20), "a2.1", held="a1.1", is_drag=True))
    assert player.confirm().passengers("a1.1") == ["a2.1", "a2.2"]


def test_a_click_on_the_ground_after_a_fetch_says_where_the_load_is_taken():
    after = Player(sabres((11, 10)).start(), "a1.1").click("a2.1").click((12, 18)).confirm()
    assert after.passengers("a1.1") == ["a2.1", "a2.2"] and after.at("a1.1") == pytest.approx((12, 18))


def test_dragging_the_transport_elsewhere_gives_a_fetch_up():
    player = Player(sabres((11, 10)).start(), "a1.1").click("a2.1")
    player.draft.point(Gesture((24, 4), held="a1.1", is_drag=True))
    player.draft.finish()
    assert "fetch" not in player.words.question
    assert player.confirm().at("a1.1") == pytest.approx((24, 4))


def test_a_click_on_a_squad_picks_it_if_the_transport_was_only_offered():
    draft = Player(sabres((11, 10)).start(), "a1.1").match.start_draft()
    assert not any(draft.planner.is_about(draft.current, piece) for piece in ("a1.1", "a2.1"))


def test_a_squad_embarks_in_a_landed_dropship_in_its_own_move():
    player = Player(sabres((11, 15.5), flying=False).start(), "a2.1").click("a1.1")
    assert player.endings == [("a2", "embark a1.1")]


def test_a_squad_that_is_too_far_is_flown_towards_or_waited_for():
    player = Player(sabres((11, 45)).start(), "a1.1").click("a2.1")
    assert (
        player.endings == [("a1", "move")] and "25″ away, and it can load within 12.5″" in player.words.hint
    )
    player = Player(sabres((11, 33)).start(), "a1.1").click("a2.1")
    assert player.endings == [("a1", "land")] and "walk to it" in player.words.hint


def test_what_cannot_be_fetched_says_why():
    stage = sabres((11, 10)).place("a3", "Legionnaires", (8, 12)).place("a4", "Rapier", (14, 12), fired=(0,))
    player = Player(stage.start(activated=("a3", "a4")), "a1.1")
    assert (
        str(player.click("a3.1").refusal)
        == "Condor 1 carries Tank squads, so it cannot take Legionnaires 3 (4.1)"
    )
    assert (
        str(player.click("a4.1").refusal)
        == "Rapier 4 fired this turn, so cannot embark. That must wait until next turn (4.2)"
    )


def test_a_squad_is_not_walked_to_a_transport_that_it_cannot_reach():
    player = Player(sabres((11, 30), flying=False).start(activated=("a1",)), "a2.1").click("a1.1")
    assert (player.refusal.rule, player.refusal.limit) == ("4.4.3", 3.5) and "Condor 1" in player.refusal.text


def with_an_objective(raven):
    return (
        town()
        .indoors("a2", "Warriors")
        .place("a1", "Intruder Light Troopship", raven)
        .start(objectives=CARRIED)
    )


@pytest.mark.parametrize("where", ["a2.1", (21, 9)])
def test_a_squad_is_fetched_from_a_building_and_its_objective_taken_home(where):
    player = Player(with_an_objective((23, 2)), "a1.1").click(where)
    assert player.endings == [("a1", "load"), ("a1", "leave")]
    assert player.confirm().state.objectives[0].status is ObjectiveStatus.EXTRACTED


@pytest.mark.parametrize(("start", "finish"), [((10, 20), "leave"), ((10, 40), "move")])
def test_a_click_on_the_edge_takes_the_objective_off_or_as_far_as_can_be(start, finish):
    stage = town().place("a1", "Intruder Light Troopship", start).place("a2", "Warriors", "a1.1", "a1.1")
    player = Player(stage.start(objectives=CARRIED), "a2.1").click((40, 0.5))
    assert player.endings == [("a1", finish)]
    assert player.order.routes[0].path[-1] == pytest.approx((10, max(start[1] - 30, 0)), abs=0.01)


def test_nothing_leaves_the_table_without_an_objective():
    assert Player(sabres((11, 10)).start(), "a1.1").click((11, -1)).refusal.rule == "2.3"


def test_a_click_on_a_gate_in_the_air_says_what_would_let_the_squad_in():
    game = load_game(TRAP)
    player = Player(SimpleNamespace(game=game, now=game.now), "a10.1").click("a9.1")
    assert (
        str(player.refusal)
        == "Spirit A has not landed. Leave Braves A there, and fetch them in its own move (5.2)"
    )
