"""The AA shot for which infantry at a wall give up their Reduced weapons (7.8)."""

from random import Random

import pytest
from msgspec.structs import replace

from game.engine.answers import Shots
from game.systems.eggzone.rules.display.stat_card import model_card
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire
from tests.systems.eggzone.staging import Stage, around, covers, unit, volley

RIFLES, RPGS, AA_SHOT = ("a.1", 0, "b2.1"), ("a.1", 1, "b2.1"), ("a.1", 2, "b.1")


def fighters_at_a_wall(aircraft=(16, 22), **fighters):
    stage = Stage().terrain("building", 20, 20, 24, 24).indoors("a", "Resistance Fighters", 1, **fighters)
    stage.place("b", "Marauder", aircraft).place("b2", "Warriors", (16, 19))
    return stage.start().pick("walls").put((20, 22))


@covers("7.8")
@pytest.mark.parametrize(
    ("shots", "refusal"),
    [([AA_SHOT], None), ([RIFLES, RPGS], None), ([AA_SHOT, RIFLES], "7.8"), ([RPGS, AA_SHOT], "7.8")],
)
def test_it_is_fired_in_place_of_all_the_reduced_weapons(shots, refusal):
    assert fighters_at_a_wall().try_fire(*shots) == refusal


@covers("7.8")
@pytest.mark.parametrize(
    ("fired", "ready"), [((2,), [False] * 3), ((1,), [True, False, False]), ((0,), [False, True, False])]
)
def test_a_shot_earlier_in_the_turn_rules_the_others_out(fired, ready):
    battle = fighters_at_a_wall().now.with_model("a.1", fired=fired)
    assert [bool(is_ready_to_fire(battle, ("a.1", i))) for i in range(3)] == ready
    assert [not is_spent for *_, is_spent in model_card(battle, "a.1").weapons] == ready


@covers("7.8")
def test_it_has_the_accuracy_of_the_best_reduced_weapon():
    rifles, rpgs = unit("Resistance Fighters").weapons
    assert (rifles.accuracy, rpgs.accuracy) == (2, 3)
    assert replace(unit("Resistance Fighters"), weapons=(rpgs, rifles)).armament[-1].accuracy == 2


@covers("7.8")
@pytest.mark.parametrize(("far", "legal"), around(6))
def test_its_range(far, legal):
    assert fighters_at_a_wall((19.98 - far, 22)).try_fire(AA_SHOT) == (None if legal else "3.2")


def test_aiming_it_takes_the_reduced_weapons_out_of_the_draft_and_the_reverse():
    decision = fighters_at_a_wall().game.decision
    assert decision.aim(volley(RIFLES, RPGS), "b.1") == volley(AA_SHOT)
    assert decision.aim(volley(AA_SHOT), "b2.1", ("a.1", 1)) == volley(RPGS)


@pytest.mark.parametrize("seed", range(4))
def test_every_volley_that_the_game_proposes_is_legal(seed):
    decision = fighters_at_a_wall().game.decision
    volleys = [answer for answer in decision.candidates(Random(seed)) if isinstance(answer, Shots)]
    assert volleys and all(map(decision.check, volleys))
