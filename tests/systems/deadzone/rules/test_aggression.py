"""The scale from suppressed to berserk: the second part of the designer's post."""

import pytest

from game.systems.deadzone.rules.actions.melee import melee_test
from tests.systems.deadzone.staging import Yard, score
from tests.systems.eggzone.staging import covers


@covers("D7.1", "D7.2")
@pytest.mark.parametrize(
    ("before", "after"),
    [("suppressed", "pinned"), ("pinned", "alert"), ("alert", "enraged"), ("enraged", "berserk")],
)
def test_get_mean_is_one_step_up(before, after):
    yard = Yard().a("Stage 3A", "A1", mood=before).start().pick("get mean")
    assert yard.mood("A.1") == after


@covers("D7.1")
def test_the_scale_stops_at_both_ends():
    assert Yard().a("Stage 3A", "A1", mood="berserk").start().why_not("get mean") == "D7.1"
    yard = Yard().a("Human", "A1").b("Tac", "A3", mood="pinned").start([*score(2, 5), *score(0, 3)])
    assert yard.pick("blaze away", "at A3").mood("B.1") == "suppressed"


@covers("D7.2")
def test_get_mean_is_once_an_activation():
    assert Yard().a("Human", "A1", mood="pinned").start().pick("get mean").why_not("get mean") == "D7.2"


@covers("D7.2")
def test_only_discipline_calms_a_model_and_only_as_far_as_alert():
    assert Yard().a("Tac", "A1", mood="enraged").start().pick("calm down").mood("A.1") == "alert"
    assert "calm down" not in Yard().a("Tac", "A1").start().option_ids
    assert "calm down" not in Yard().a("Human", "A1", mood="enraged").start().option_ids


@covers("D7.3")
def test_a_pinned_model_must_get_mean_and_then_has_a_short_action():
    yard = Yard().a("Human", "A1", mood="pinned").b("Dog", "A3").start()
    assert (yard.option_ids, yard.why_not("to A2"), yard.why_not("shoot B.1")) == (
        ["get mean", "end"],
        "D7.3",
        "D7.3",
    )
    assert yard.pick("get mean").why_not("shoot B.1") is None


@covers("D7.3")
def test_a_suppressed_model_takes_two_rounds_to_recover():
    yard = Yard().a("Human", "A1", mood="suppressed").start().pick("get mean")
    assert (yard.mood("A.1"), yard.asked) == ("pinned", "act B.1")
    yard.pick("end")
    assert (yard.state.round, yard.pick("get mean").mood("A.1"), yard.asked) == (2, "alert", "act A.1")


@covers("D7.3", "D7.4")
@pytest.mark.parametrize(
    ("mood", "fight", "survive"),
    [("suppressed", 1, 1), ("pinned", 2, 2), ("alert", 3, 3), ("enraged", 4, 3), ("berserk", 5, 3)],
)
def test_its_dice_in_melee(mood, fight, survive):
    now = Yard().a("Human", "A1", mood=mood).start().now
    assert [melee_test(now, "A.1", stat, "").dice for stat in ("Fight", "Survive")] == [fight, survive]


@covers("D7.3")
def test_a_suppressed_defender_rolls_one_survive_die_and_cannot_strike_back():
    yard = Yard().a("Dog", "A1").b("Stage 2A", "A2", mood="suppressed").start([*score(0, 5), 7]).pick("to A2")
    assert (yard.dice_rolled, yard.wounds("A.1")) == (6, 2)


@covers("D7.3", "D4.6")
def test_a_friend_who_pins_the_enemy_lets_a_model_bug_out_unhurt():
    yard = Yard().a("Human", "A2").b("Stage 2A", "A2", mood="pinned").start()
    assert yard.deed("to A1").exchange.damage_odds(0)[0] == pytest.approx(1)


@covers("D7.4")
@pytest.mark.parametrize(
    ("mood", "barred"),
    [
        ("alert", []),
        ("enraged", ["shoot B.1", "aim"]),
        ("berserk", ["shoot B.1", "aim", "blaze away", "throw"]),
    ],
)
def test_rage_rules_out_firing(mood, barred):
    yard = Yard().a("Human", "A1", mood=mood, frags=1).b("Dog", "A4").start()
    assert [
        own for own in ("shoot B.1", "aim", "blaze away", "throw") if yard.why_not(own) == "D7.4"
    ] == barred


@covers("D7.4")
def test_a_berserk_model_must_close_on_the_nearest_enemy_and_stay_there():
    yard = Yard().a("Dog", "D3", mood="berserk").b("Tac", "D6").b("Tac", "H3").start([1] * 12)
    assert [yard.why_not(own) for own in ("to D4", "to E3", "to D2", "end")] == [None, "D7.4", "D7.4", "D7.4"]
    yard = Yard().a("Dog", "D3", mood="berserk").b("Tac", "D3").start()
    assert yard.option_ids == ["fight B.1"]
