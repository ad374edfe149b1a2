"""One click says where the passengers are to go, and the whole drop is drafted."""

import pytest

from game.match.orders.planner import Gesture
from game.match.orders.wishes import MoveWish
from game.systems.eggzone.orders.consequences import plan_of
from game.systems.eggzone.orders.transports.stops import reaction_risk
from game.table.measure import distance, length
from tests.systems.eggzone.orders.transporting import Player
from tests.systems.eggzone.staging import Stage


def town():
    """A squad far off keeps the battlegroup going, so that who acts is a real question."""
    return Stage().terrain("building", 20, 18, 26, 24, 4, name="the Mill").place("a9", "Sabre", (44, 3))


def condor(at=(12, 6), **model):
    return town().place("a1", "Condor", at, **model).place("a2", "Sabre", "a1.1", "a1.1", "a1.1")


def gap(battle, squad, at):
    return min(distance(battle.at(model), at) for model in battle.on_table(squad))


@pytest.mark.parametrize(("start", "piece"), [((12, 6), "a1.1"), ((12, 6), "a2.1"), (None, "a2.2")])
def test_a_click_puts_the_passengers_there_and_the_dropship_lifts_off(start, piece):
    player = Player(condor(start).start(), piece)
    assert player.words.question == "where do Sabres 2 go?"
    player.click((12, 11))
    assert player.endings == [("a1", "unload"), ("a2", "move"), ("a1", "move")]
    after = player.confirm()
    assert gap(after, "a2", (12, 11)) < 0.01 and len(after.on_table("a2")) == 3
    assert after.models["a1.1"].flying


def test_a_dropship_lands_under_a_flying_friend_and_lifts_off_clear_of_it():
    stage = condor()
    for sides in ((4, 9, 10.3, 15), (13.7, 9, 19, 15), (4, 8.9, 19, 10.3), (4, 13.7, 19, 15)):
        stage.terrain("wall", *sides, 1)
    player = Player(stage.place("a8", "Falcon", (12, 12), group=2).start(), "a2.1").click((12, 12.5))
    assert player.endings[0] == ("a1", "unload")
    assert distance(player.order.routes[0].path[-1], (12, 12)) < 0.5
    assert player.confirm().models["a1.1"].flying


def test_a_dropship_lands_beside_a_flying_friend_if_that_does_as_well():
    usual = Player(condor().start(), "a2.1").click((12, 14)).order.routes[0].path[-1]
    player = Player(condor().place("a8", "Condor", usual, group=2).start(), "a2.1").click((12, 14))
    assert distance(player.order.routes[0].path[-1], usual) >= 2 * player.order.after.unit("a8.1").radius
    assert gap(player.confirm(), "a2", (12, 14)) < 0.01


def test_the_flight_is_no_longer_than_it_need_be():
    flight = Player(condor().start(), "a2.1").click((12, 16)).order.routes[0].path
    assert 7 <= length(flight) < 8


def test_the_landing_is_on_the_side_of_a_building_that_the_troops_can_walk_from():
    after = Player(condor((23, 16)).start(), "a2.1").click((27.5, 22)).confirm()
    assert gap(after, "a2", (27.5, 22)) < 0.1


def test_a_longer_flight_is_taken_to_keep_out_of_reaction_fire():
    shortest = Player(condor().start(), "a2.1").click((12, 14)).order.moves[0]
    order = Player(condor().place("b1", "Reaper", (20, 14)).start(), "a2.1").click((12, 14)).order
    leg = order.moves[0].decision.leg
    assert reaction_risk(leg, order.moves[0].routes) == 0 < reaction_risk(leg, shortest.routes)
    assert gap(order.after, "a2", (12, 14)) < 0.01


def test_a_flight_towards_a_far_place_stops_short_of_reaction_fire():
    order = Player(condor().place("b1", "Reaper", (12, 29)).start(), "a2.1").click((12, 26)).order
    part = order.moves[0]
    assert reaction_risk(part.decision.leg, part.routes) == 0 and 10 < length(part.routes[0].path) < 14


def test_passengers_that_cannot_get_there_are_put_down_near_it_or_carried_towards_it():
    near = Player(condor().start(), "a2.1").click((12, 20))
    assert "14″ away, and a drop reaches 12″" in near.words.hint and "get out 2″ short" in near.words.hint
    assert gap(near.confirm(), "a2", (12, 20)) == pytest.approx(2, abs=0.1)
    far = Player(condor().start(), "a2.1").click((12, 40))
    assert far.endings == [("a1", "move")] and "more than another turn" in far.words.hint


def test_passengers_that_are_said_to_get_there_next_turn_do():
    player = Player(condor().start(), "a2.1").click((12, 28))
    assert player.words.hint.endswith("They stay aboard, near enough to get there next turn.")
    then = Player(condor(player.order.after.at("a1.1")).start(), "a2.1").click((12, 28))
    assert gap(then.order.after, "a2", (12, 28)) < 0.1


def test_the_button_of_an_order_that_unloads_nobody_answers_the_question():
    words = Player(condor(None).start(), "a1.1").words
    assert (words.question, words.button) == ("where do Sabres 2 go?", "Keep them aboard")
    assert words.title == "Fly here, with Sabres 2 aboard"


def test_a_hot_zone_keeps_the_landing_off_and_says_so():
    player = Player(condor().place("b1", "Hunter", (12, 15)).start(), "a2.1").click((12, 13.5))
    assert "5.3" in player.words.hint and ("a1", "unload") in player.endings


def bears():
    stage = town().place("a1", "Condor", (23, 5)).place("a2", "Bear", "a1.1").place("a3", "Bear", "a1.1")
    return stage.place("a4", "Legionnaires", *["a2.1"] * 2).place("a5", "Legionnaires", *["a3.1"] * 2).start()


@pytest.mark.parametrize("piece", ["a1.1", "a4.1", "a5.1"])
def test_a_click_on_a_building_takes_infantry_in_from_a_bear_in_a_condor(piece):
    player = Player(bears(), piece).click((23, 21))
    assert "the Mill" in player.words.hint
    assert player.words.title in [f"Drop Legionnaires {both} in the Mill" for both in ("4 and 5", "5 and 4")]
    after = player.confirm()
    assert [after.garrison_of(squad) for squad in ("a4", "a5")] == [0, 0]


def test_a_click_on_the_ground_unloads_only_as_deep_as_what_was_picked():
    after = Player(bears(), "a1.1").click((16, 12)).confirm()
    assert gap(after, "a2", (16, 12)) < 0.01 and 1.6 < gap(after, "a3", (16, 12)) < 3
    assert not after.on_table("a4") and not after.on_table("a5")
    after = Player(bears(), "a5.1").click((14, 14)).confirm()
    assert gap(after, "a5", (14, 14)) < 0.1 and not after.on_table("a4")


@pytest.mark.parametrize("starts", [((10, 6), (15, 5)), (None, None)])
def test_two_ravens_land_together_to_unload_one_squad(starts):
    stage = town().place("a1", "Raven", starts[0]).place("a2", "Raven", starts[1])
    player = Player(stage.place("a3", "Longbow", "a1.1", "a2.1").start(), "a3.1").click((12, 10))
    assert plan_of(player.order).notes == ()
    after = player.confirm()
    assert len(after.on_table("a3")) == 2 and gap(after, "a3", (12, 10)) < 0.1
    assert all(gap(after, "a3", after.at(raven)) > 1.1 for raven in ("a1.1", "a2.1"))  # not underneath


def test_passengers_that_can_walk_there_leave_their_transport_its_move():
    def bear():
        return town().place("a1", "Bear", (23, 14)).place("a2", "Legionnaires", "a1.1", "a1.1").start()

    assert Player(bear(), "a2.1").click((21.5, 14)).endings == [("a2", "move")]
    assert Player(bear(), "a2.1").click((23, 21)).endings == [("a1", "unload"), ("a2", "enter 0")]


def test_infantry_stay_in_their_transport_until_it_can_reach_the_building():
    stage = town().place("a1", "Invader", (23, 8)).place("a2", "Warriors", "a1.1", "a1.1").start()
    player = Player(stage, "a1.1").click((23, 21))
    assert player.endings == [("a1", "move")] and "stay aboard" in player.words.hint


def gates():
    stage = town().place("a1", "Eden", (8, 6)).place("a2", "Eden", (36, 6))
    stage.place("a3", "Tomahawk", None, None, in_holding=True)
    return stage.place("a4", "Kukri", None, None, in_holding=True).start()


def test_a_squad_in_holding_comes_out_of_the_nearest_gate_and_the_other_waits_for_its_own():
    player = Player(gates(), "a4.1").click((36, 16))
    assert player.endings == [("a2", "unload"), ("a4", "move"), ("a2", "move")]
    assert gap(player.confirm(), "a4", (36, 16)) < 0.01


def test_a_picked_gate_lets_out_the_squad_that_is_clicked():
    player = Player(gates(), "a1.1").click("a4.1")
    assert "Kukris" in player.words.question
    assert gap(player.click((8, 14)).confirm(), "a4", (8, 14)) < 0.01


def test_rapid_insertion_drops_where_no_landing_is_allowed():
    stage = town().place("a1", "Triton Light Troopship", (14, 7)).place("a2", "Valkyrie", "a1.1", "a1.1")
    player = Player(stage.indoors("b1", "Warriors").start(), "a2.1").click((23, 21))
    assert player.endings == [("a1", "drop"), ("a2", "enter 0")]


def test_a_hovercraft_stops_short_and_its_passengers_drive_on():
    stage = town().place("a1", "Kraken", (10, 6)).place("a2", "AA Gun Wagon", "a1.1", "a1.1").start()
    assert gap(Player(stage, "a1.1").click((10, 14)).confirm(), "a2", (10, 14)) < 0.01


def test_dragging_the_transport_flies_it_and_the_troops_still_head_for_the_click():
    player = Player(condor().start(), "a1.1")
    player.draft.point(Gesture((30, 6), held="a1.1", is_drag=True))
    player.draft.finish()
    assert player.endings == [("a1", "move")]
    player.click((12, 13))
    player.draft.say(player.order.moves[0], MoveWish(goal=(14, 13), finish="unload"))
    after = player.confirm()
    assert after.at("a1.1") == (14, 13) and gap(after, "a2", (12, 13)) < 0.01


def test_a_dropship_stays_down_if_only_aa_could_shoot_at_it():
    player = Player(condor().place("b1", "Rapier", (12, 22), facing=270).start(), "a2.1").click((12, 13))
    assert player.endings == [("a1", "unload"), ("a2", "move")]


def test_a_squad_too_large_for_one_gate_comes_out_of_two_that_land_together():
    def stage(group):
        staged = town().place("a1", "Eden", (8, 6)).place("a2", "Eden", (14, 4), group=group)
        return staged.place("a3", "Tomahawk", *[None] * 4, in_holding=True).start()

    assert "another battlegroup" in Player(stage(2), "a3.1").click((8, 14)).refusal.text
    shared = stage(1)
    first = Player(shared, "a3.1").click((8, 14))
    assert first.endings == [("a1", "unload")] and "another gate" in first.words.hint
    first.confirm()
    assert len(Player(shared, "a3.1").click((8, 14)).confirm().on_table("a3")) == 4


def test_the_first_bear_out_leaves_the_second_room_to_get_out():
    stage = town().place("a1", "Condor", (23, 16.4)).place("a2", "Bear", "a1.1").place("a3", "Bear", "a1.1")
    stage.place("a4", "Legionnaires", "a2.1").place("a5", "Legionnaires", "a3.1")
    after = Player(stage.start(), "a1.1").click((23, 21)).confirm()
    assert [after.garrison_of(squad) for squad in ("a4", "a5")] == [0, 0]


def test_a_gate_that_is_already_activating_stops_for_the_squad_that_is_picked():
    player = Player(gates().pick("a1"), "a1.1")
    assert player.draft.pick("a3.1") is None
    assert gap(player.click((8, 14)).confirm(), "a3", (8, 14)) < 0.01


def test_the_question_names_all_the_infantry_that_a_click_sends_into_a_garrison():
    stage = town().place("a1", "Condor", (23, 9)).place("a2", "Bear", "a1.1").place("a3", "Bear", "a1.1")
    stage.place("a4", "Legionnaires", "a2.1").place("a5", "Legionnaires", "a3.1")
    player = Player(stage.start(), "a1.1").click((23, 21))
    assert player.words.question == "where do Legionnaires 4 and 5 go?"
