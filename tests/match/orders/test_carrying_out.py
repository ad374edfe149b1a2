"""Carrying orders out: what runs, what stops them, and what one Undo takes back."""

from dataclasses import replace

import pytest

from game.engine.answers import Faces, Pick, Route, Shot, Shots
from game.engine.edits import Remove
from game.engine.game import StandingOrder
from game.engine.players import PERSON, Computer
from game.engine.verdict import IllegalAnswer
from game.match.orders.draft import Draft
from game.match.orders.survivors import with_living_targets
from game.match.orders.wishes import MoveWish, ShotsWish, wish_for
from game.systems.eggzone.rules.decisions import reaction_fire
from tests.match.orders.ordering import aim, match_of, send
from tests.systems.eggzone.staging import Stage

KILL, MISS = (6, 6), (1,)


def two_tanks(dice, typed=False):
    """Two squads of one tank face two enemies, and a third squad keeps the battlegroup going."""
    stage = (
        Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (16, 10)).place("a3", "Sabre", (40, 4))
    )
    return stage.place("b1", "Hunter", (10, 24)).place("b2", "Hunter", (18, 24)).start(dice, typed)


def drafted(stage, first_target, second_target):
    match = match_of(stage.game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 13))
    assert aim(draft, first_target) is None
    send(draft, "a2.1", (16, 13))
    assert aim(draft, second_target) is None
    return match, draft


def places(stage):
    return [stage.now.at(model) for model in ("a1.1", "a2.1")]


@pytest.mark.parametrize(("x", "is_in_range"), [(12, True), (44, False)])
def test_a_volley_at_a_dead_model_turns_on_the_rest_of_its_squad_if_it_can(x, is_in_range):
    stage = (
        Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (16, 10)).place("a3", "Sabre", (40, 4))
    )
    stage.place("b1", "Hunter", (10, 24), (x, 24)).start(KILL * 2)
    match, draft = drafted(stage, "b1.1", "b1.1")
    draft.finish()
    for order in draft.orders[:2]:
        draft.select(order)
        volley = order.volleys[0]
        draft.say(volley, ShotsWish(Shots((Shot(order.piece, 0, "b1.1"),))))
    match.carry_out(draft)
    assert (stage.alive("b1"), match.interruption is None) == ((0, True) if is_in_range else (1, False))


def test_drafting_changes_nothing_in_the_game():
    stage = two_tanks(KILL)
    before = stage.game.steps
    drafted(stage, "b1.1", "b2.1")
    assert stage.game.steps == before


def test_a_draft_is_the_same_whatever_the_dice_will_be():
    hit, missed = (drafted(two_tanks(dice * 4), "b1.1", "b1.1")[1] for dice in (KILL, MISS))
    assert hit.orders[-1].after.state == missed.orders[-1].after.state
    assert hit.orders[-1].after.is_alive("b1.1")


def test_several_orders_run_in_turn_and_a_kill_elsewhere_does_not_stop_them():
    stage = two_tanks(KILL + MISS)
    match, draft = drafted(stage, "b1.1", "b2.1")
    match.carry_out(draft)
    assert match.interruption is None and not stage.now.is_alive("b1.1")
    assert places(stage) == [(10, 13), (16, 13)] and stage.dice_rolled == 3


def test_an_order_whose_target_is_gone_is_handed_back_before_its_squad_moves():
    stage = two_tanks(KILL)
    match, draft = drafted(stage, "b1.1", "b1.1")
    match.carry_out(draft)
    assert "target" in match.interruption.reason and "gone" in match.interruption.reason
    assert places(stage) == [(10, 13), (16, 10)]
    again = match.start_draft()
    assert again.orders[0].routes[0].path[-1] == (16, 13) and again.orders[0].targets == ("b2.1",)


def test_one_undo_takes_back_one_order():
    stage = two_tanks(MISS * 2)
    match, draft = drafted(stage, "b1.1", "b2.1")
    match.carry_out(draft)
    match.undo()
    assert places(stage) == [(10, 13), (16, 10)] and stage.state.activated == ("a1",)
    match.undo()
    assert places(stage) == [(10, 10), (16, 10)] and not match.can_undo


def test_orders_wait_for_real_dice_and_then_go_on():
    stage = two_tanks((), typed=True)
    match, draft = drafted(stage, "b1.1", "b2.1")
    match.carry_out(draft)
    assert places(stage) == [(10, 13), (16, 10)] and match.start_draft() is None
    match.answer(Faces(MISS))
    assert places(stage) == [(10, 13), (16, 13)]


def test_orders_wait_again_for_real_dice_that_are_taken_back():
    stage = two_tanks((), typed=True)
    match, draft = drafted(stage, "b1.1", "b2.1")
    match.carry_out(draft)
    for _ in range(2):
        match.answer(Faces(MISS))
        assert places(stage) == [(10, 13), (16, 13)]
        match.undo()  # the second order
        match.undo()
        assert places(stage) == [(10, 13), (16, 10)] and match.start_draft() is None
    match.undo()
    assert places(stage) == [(10, 10), (16, 10)] and not match.start_draft().is_touched


def test_changing_an_earlier_order_drafts_the_later_one_again():
    stage = two_tanks(MISS * 2)
    match, draft = drafted(stage, "b1.1", "b2.1")
    send(draft, "a1.1", (11, 12))
    match.carry_out(draft)
    assert places(stage) == [pytest.approx((11, 12)), (16, 13)]


def test_a_refused_order_is_not_begun():
    stage = two_tanks(MISS)
    match = match_of(stage.game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 13))
    (route,) = draft.focus.routes
    draft.say(draft.focus, MoveWish((Route(route.piece, ((10, 10), (10, 40)), route.facing),)))
    with pytest.raises(IllegalAnswer):
        match.carry_out(draft)
    assert stage.state.activated == ()


def drop_under_fire(dice):
    stage = Stage().place("a1", "Condor", (10, 4)).place("a2", "Sabre", "a1.1").place("a3", "Sabre", (40, 4))
    stage.place("b1", "Reaper", (16, 17)).start(dice)
    match = match_of(stage.game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 12))
    assert [part.id for part in draft.current.moves[:2]] == ["fly a1", "disembark a2"]
    return stage, match, draft


def test_a_drop_goes_on_if_the_enemy_holds_its_fire():
    stage, match, draft = drop_under_fire(())
    match.carry_out(draft)
    assert stage.asked == "react a1"
    match.answer(Pick("hold"))
    assert match.interruption is None and stage.now.on_table("a2")


@pytest.mark.parametrize("is_standing_order", [False, True])
def test_a_reaction_stops_a_drop_even_if_it_misses(is_standing_order):
    stage, match, draft = drop_under_fire(MISS * 9)
    if is_standing_order:
        match.give_order(1, reaction_fire.TOPIC, StandingOrder.ACCEPT)
    match.carry_out(draft)
    if not is_standing_order:
        shots = stage.game.decision.default()
        assert isinstance(shots, Shots)
        match.answer(shots)
    assert "fired" in match.interruption.reason and stage.asked == "disembark a2"
    match.carry_out(match.start_draft())
    assert match.interruption is None and stage.now.at("a2.1") == draft.current.after.at("a2.1")


def test_a_drop_goes_on_if_a_reaction_is_taken_back_and_the_fire_is_held():
    stage, match, draft = drop_under_fire(MISS * 9)
    match.carry_out(draft)
    match.answer(stage.game.decision.default())
    match.undo()
    assert stage.asked == "react a1" and match.interruption is None
    match.answer(Pick("hold"))
    assert stage.now.at("a2.1") == draft.current.after.at("a2.1")


def test_what_was_left_of_a_stopped_order_comes_back_as_a_draft_if_it_is_taken_back():
    stage = two_tanks(KILL + MISS)
    match, draft = drafted(stage, "b1.1", "b1.1")
    match.carry_out(draft)
    match.carry_out(match.start_draft())
    match.undo()
    assert "gone" in match.interruption.reason and match.start_draft().current.routes[0].path[-1] == (16, 13)


def test_a_death_stops_a_drop_and_says_whose():
    stage, match, draft = drop_under_fire((6,) * 30)
    match.carry_out(draft)
    match.answer(stage.game.decision.default())
    assert match.interruption.reason == "Condor 1 has been lost" and not stage.now.is_alive("a1.1")


def test_one_undo_takes_back_a_drop_that_the_enemy_let_pass_if_both_agree():
    stage, match, draft = drop_under_fire(())
    draft.say(draft.current.volleys[0], Pick("hold"))
    match.carry_out(draft)
    while stage.game.decision.prompt.side == 1:
        match.answer(Pick("hold"))
    assert "not to react" in match.undo_objection()
    match.undo()
    assert stage.now.at("a1.1") == (10, 4) and not match.can_undo


def test_a_person_can_take_back_holding_fire_on_the_computers_move():
    stage, match, draft = drop_under_fire(())
    match.carry_out(draft)
    match.change_players((Computer("bot"), PERSON))
    match.answer(Pick("hold"))
    match.undo()
    assert stage.asked == "react a1"


def test_shots_at_the_end_of_one_order_stop_the_next_and_name_who_was_shot_at():
    stage = Stage().place("a1", "Condor", (10, 4)).place("a2", "Sabre", (40, 4))
    match = match_of(stage.place("b1", "Reaper", (16, 17)).start(MISS * 9).game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 12))
    send(draft, "a2.1", (40, 7))
    match.carry_out(draft)
    match.answer(stage.game.decision.default())
    assert match.interruption.reason == "Reaper 1 fired on Condor 1" and stage.now.at("a2.1") == (40, 4)
    match.carry_out(match.start_draft())
    assert stage.now.at("a2.1") == pytest.approx((40, 7))


def test_an_order_does_not_outlast_its_go():
    stage = Stage().place("a1", "Falcon", (10, 4)).place("a2", "Sabre", (40, 4), group=2)
    match = match_of(stage.place("b1", "Reaper", (16, 17)).start((6,) * 30).game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 12))
    assert draft.current.targets
    match.carry_out(draft)
    match.answer(stage.game.decision.default())
    assert stage.asked == "move b1" and match.interruption is None
    match.carry_out(match.start_draft())
    assert match.interruption is None and not match.start_draft().is_touched


def test_holding_fire_at_an_enemy_that_has_gone_stops_nothing():
    stage = (
        Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (16, 10)).place("a3", "Sabre", (40, 4))
    )
    stage.place("b1", "Hunter", (10, 24)).place("b2", "Condor", (46, 46)).start(KILL)
    match, draft = drafted(stage, "b1.1", "b1.1")
    draft.say(draft.current.volleys[0], Pick("hold"))
    send(draft, "a3.1", (40, 6))
    match.carry_out(draft)
    assert not stage.now.is_alive("b1.1") and stage.now.at("a3.1") == pytest.approx((40, 6))


def test_what_is_left_of_an_order_keeps_its_wishes_for_a_question_that_comes_twice():
    stage = two_tanks(MISS)
    draft = match_of(stage.game).start_draft()
    send(draft, "a1.1", (10, 13))
    first, wish = draft.focus, MoveWish(goal=(10, 14))
    again = replace(first, id=f"{first.id} #2")
    order = replace(draft.current, parts=(first, again), wishes={first.id: MoveWish(), again.id: wish})
    assert order.wishes_from(again) == {first.id: wish}


@pytest.mark.parametrize(("x", "stops"), [(44, False), (16, True)])
def test_survivors_of_a_wreck_stop_the_next_order_only_if_they_turn_up_near_it(x, stops):
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (x, 16)).place("a3", "Sabre", (30, 4))
    stage.place("b1", "Bear", (10, 20)).place("b2", "Legionnaires", "b1.1", "b1.1")
    match = match_of(stage.start((*KILL, *MISS * 12)).game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 11))
    assert aim(draft, "b1.1") is None
    send(draft, "a2.1", (x, 18))
    for volley in draft.current.volleys:
        draft.say(volley, Pick("hold"))
    match.carry_out(draft)
    match.answer(stage.game.decision.default())
    assert stage.now.on_table("b2") and stage.now.at("a2.1") == pytest.approx((x, 16 if stops else 18))
    assert (match.interruption and match.interruption.reason) == (
        "Legionnaires 2 turned up nearby" if stops else None
    )


def test_survivors_that_turn_up_near_a_later_order_let_those_before_it_go_on():
    stage = (
        Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (44, 16)).place("a3", "Sabre", (16, 16))
    )
    stage.place("b1", "Bear", (10, 20)).place("b2", "Legionnaires", "b1.1", "b1.1")
    match = match_of(stage.start((*KILL, *MISS * 12)).game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 11))
    assert aim(draft, "b1.1") is None
    for piece, x in (("a2.1", 44), ("a3.1", 16)):
        send(draft, piece, (x, 18))
        for volley in draft.current.volleys:
            draft.say(volley, Pick("hold"))
    match.carry_out(draft)
    match.answer(stage.game.decision.default())
    assert (stage.now.at("a2.1"), stage.now.at("a3.1")) == (pytest.approx((44, 18)), (16, 16))
    assert match.interruption.reason == "Legionnaires 2 turned up nearby"


def test_a_stopped_order_keeps_to_the_squad_whose_model_it_aimed_at():
    stage = (
        Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (16, 10)).place("a3", "Sabre", (40, 4))
    )
    stage.place("b1", "Invader", (10, 24), (12, 24)).place("b2", "Despot", (20, 20)).start()
    _, draft = drafted(stage, "b1.1", "b1.1")
    draft.finish()
    later = stage.game.ruleset.scene(stage.now.without(["b1.1"]))
    assert with_living_targets(draft.orders[1], later).wishes["shoot a2"] == ShotsWish(target="b1.2")


def test_an_order_that_is_left_over_is_drafted_again_for_the_survivors_of_its_squad():
    stage = Stage().place("a1", "Sabre", (10, 10), (12, 10)).place("a2", "Sabre", (40, 4))
    match = match_of(stage.place("b1", "Hunter", (10, 24)).start().game)
    draft = match.start_draft()
    send(draft, "a1.1", (10, 13))
    said = {part.id: wish_for(part.answer) for part in draft.current.actions}
    left_over = [replace(draft.current, piece="a1.2", wishes=said)]
    match.edit(Remove("a1.1"))
    again = Draft(draft.planner, match.start_draft().start, left_over)
    again.finish()
    assert again.verdict and again.current.after.at("a1.2") == pytest.approx((12, 13))
    assert again.current.targets == ("b1.1",)
