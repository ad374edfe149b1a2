from random import Random

import pytest

from game.engine.answers import Moves, Route
from game.table.measure import distance
from tests.systems.eggzone.staging import around, covers
from tests.systems.zone_mortalis.staging import DOOR, Deck, column


@covers("Z4.1")
@pytest.mark.parametrize(("far", "is_within"), around(6))
def test_a_model_moves_up_to_its_move(far, is_within):
    deck = Deck().a("Space Marine", (5, 5)).start()
    assert deck.try_move([(8, 5), (8, 2 + far)]) == (None if is_within else "Z4.1")


@covers("Z4.1")
@pytest.mark.parametrize(("gap", "is_too_near"), around(1))
def test_it_stays_over_an_inch_from_the_enemy_all_the_way(gap, is_too_near):
    deck = Deck().a("Space Marine", (5, 5)).b("Ork Boy", (8, 6 + gap)).start()
    assert deck.try_move((11, 5)) == ("Z4.1" if is_too_near else None)


@covers("Z1.3")
def test_an_enemy_behind_a_wall_engages_nobody():
    deck = Deck().wall(2, 5.5, 14, 5.9).a("Space Marine", (5, 5)).b("Ork Boy", (8, 6.4)).start()
    assert deck.try_move((11, 5)) is None
    assert deck.move((8, 5)).now.engaged_with("A1") == []


@covers("Z4.1")
def test_a_unit_passes_through_its_own_models_but_not_another_units():
    deck = Deck().a("Space Marine", (5, 5), (6.5, 5)).a("Captain", (5, 7)).start().pick("A1")
    assert deck.try_move((8, 5)) is None
    assert deck.try_move((7.49, 5)) == "Z4.1"
    assert deck.try_move((5, 9), (6.5, 9)) == "Z4.1"
    assert deck.try_move((0.49, 5), (2, 5)) == "Z4.1"


@covers("Z1.3")
@pytest.mark.parametrize(("gap", "is_linked"), around(2))
def test_a_unit_ends_as_one_chain(gap, is_linked):
    deck = Deck().a("Space Marine", (5, 5), (6.5, 5)).start()
    assert deck.try_move(None, (6 + gap, 5)) == (None if is_linked else "Z1.3")


@covers("Z1.3")
def test_no_link_goes_through_a_wall_and_a_split_unit_may_split_no_further():
    deck = Deck().wall(6, 5.5, 14, 6).a("Space Marine", (5, 5), (5, 6.5)).start()
    assert deck.try_move((8, 5), (8, 6.5)) == "Z1.3"
    deck = Deck().a("Space Marine", (5, 5), (6.5, 5), (15, 5)).start()
    assert (deck.try_move(None, None, (18, 5)), deck.try_move((1, 5))) == (None, "Z1.3")


@pytest.mark.parametrize(
    "routes",
    [
        (),
        (Route("A1.1", (), 0),),
        (Route("A1.1", ((9, 9),), 0),),
        (Route("A1.1", ((5, 5), (float("nan"), 5)), 0),),
        (Route("A1.1", ((5, 5),), 0),) * 2,
        (Route("B1.1", ((5, 5),), 0),),
    ],
)
def test_a_malformed_move_is_refused(routes):
    assert Deck().a("Space Marine", (5, 5)).start().refusal(Moves(routes, "move")) == "Z4.1"


@covers("Z4.2")
@pytest.mark.parametrize(("far", "is_within"), around(10))
def test_advancing_adds_a_die(far, is_within):
    deck = Deck().a("Space Marine", (5, 5)).start(dice=[4]).pick("advance")
    assert deck.try_move((5 + far, 5)) == (None if is_within else "Z4.1")
    assert "advance" not in deck.option_ids


@covers("Z4.2", "Z5.2")
def test_after_advancing_only_assault_weapons_fire_and_there_is_no_charge():
    deck = Deck().a("Ork Boy", (5, 5), weapons=["Shoota", "Slugga"]).b("Guardsman", (12, 5))
    deck.start(dice=[1]).pick("advance").move((6, 5))
    assert (deck.attack("A1.1", 0, "B1").hit_on, deck.try_fire(("A1.1", 1, "B1"))) == (6, "Z4.2")
    assert deck.pick("hold").asked == "move B1"


@covers("Z4.2")
def test_a_unit_may_advance_after_opening_an_airlock():
    deck = Deck().bulkhead().a("Space Marine", (13.5, 12)).start(dice=[3])
    deck.move((19.5, 12), finish=f"open {DOOR}").pick("advance")
    assert (deck.try_move((22.5, 12), finish=f"close {DOOR}"), deck.try_move((22.51, 12))) == (None, "Z4.1")


@covers("Z4.3")
@pytest.mark.parametrize(("gap", "is_too_near"), around(1))
def test_falling_back_must_get_clear(gap, is_too_near):
    deck = Deck().a("Space Marine", (9, 5)).b("Ork Boy", (10, 5)).start()
    assert deck.try_move((9 - gap, 5)) == ("Z4.3" if is_too_near else None)


@covers("Z4.3")
def test_a_unit_that_falls_back_does_not_advance_shoot_or_charge():
    deck = Deck().a("Space Marine", (9, 5)).b("Ork Boy", (10, 5)).start()
    assert deck.why_not("advance") == "Z4.3"
    assert deck.move((6, 5)).asked == "move B1"


def in_reserve(dice=(), **state):
    deck = Deck().wall(20, 0, 21, 23).a("Terminator", None, None).a("Captain", (2, 2)).b("Ork Boy", (25, 5))
    return deck.start("arrivals", dice, reserves=("A1",), **state)


@covers("Z4.4")
@pytest.mark.parametrize(("gap", "is_too_near"), around(9))
def test_a_deep_strike_lands_over_nine_inches_away_even_through_a_wall(gap, is_too_near):
    deck = in_reserve()
    assert deck.refusal(deck.places((24 - gap, 5), (13, 5))) == ("Z4.4" if is_too_near else None)


@covers("Z4.4", "Z5.6")
@pytest.mark.parametrize(
    ("dice", "left"), [([2], [2, 2]), ([1, 2], [1, 2]), ([1, 3], [0, 2]), ([1, 5], [0, 1])]
)
def test_a_one_is_a_mishap_of_d3_mortal_wounds(dice, left):
    deck = in_reserve(dice).put((10, 5), (12, 5))
    if deck.asked == "casualty A1":
        deck.pick("A1.1")
    assert ([deck.wounds("A1.1"), deck.wounds("A1.2")], deck.dice_rolled) == (left, len(dice))


@covers("Z4.4")
def test_a_deep_strike_counts_as_moving():
    deck = Deck().a("Terminator", None, weapons=["Assault cannon"]).b("Ork Boy", (25, 5))
    deck.start("arrivals", [2], reserves=("A1",)).put((10, 5))
    assert deck.attack("A1.1", 0, "B1").hit_on == 4


@covers("Z4.4")
@pytest.mark.parametrize(("round", "survivors"), [(2, 2), (3, 0)])
def test_a_unit_still_in_reserve_after_the_third_round_is_lost(round, survivors):
    deck = in_reserve(round=round).pick("wait")
    assert (deck.alive("A1"), deck.game.scene.vp) == (survivors, (0, int(not survivors)))


@covers("Z8.3")
def test_a_quake_takes_two_inches_from_the_move_and_from_the_advance():
    deck = Deck().a("Space Marine", (5, 5)).start(dice=[5], is_quaking=True)
    assert (deck.try_move((9, 5)), deck.try_move((9.01, 5))) == (None, "Z4.1")
    deck.pick("advance")
    assert (deck.try_move((12, 5)), deck.try_move((12.01, 5))) == (None, "Z4.1")
    deck = Deck().a("Space Marine", (5, 5)).start(dice=[1], is_quaking=True).pick("advance")
    assert (deck.try_move((9, 5)), deck.try_move((9.01, 5))) == (None, "Z4.1")


def test_a_unit_that_has_done_nothing_can_be_put_back_for_another():
    deck = Deck().a("Space Marine", (5, 5)).a("Captain", (5, 9)).start(dice=[1]).pick("A1", "another")
    assert deck.option_ids == ["A1", "A2", "end"]
    assert "another" not in deck.pick("A1", "advance").option_ids


def test_a_click_beyond_a_closed_airlock_takes_the_whole_unit_to_it_and_then_through():
    deck = Deck().bulkhead().a("Ork Boy", *column(17.5, 4, 9.5), *column(16, 4, 9.5), move=8).start()
    order = deck.game.decision
    deck.answer(order.offers(order.steer("A1.2", (26, 12)))[0].answer)
    order = deck.game.decision
    deck.answer(order.offers(order.steer("A1.2", (27, 12)))[0].answer)
    assert deck.state.opened == (DOOR,)
    assert all(x > 20 for x, _ in deck.now.places_of("A1").values())  # the last is in the doorway


def test_a_click_on_an_open_airlock_goes_up_to_it_and_offers_to_close_it():
    order = Deck().bulkhead().a("Ork Boy", *column(16, 5, 9)).start(opened=(DOOR,)).game.decision
    offer = order.offers(order.steer("A1.3", (20.5, 12)))[0]
    assert (offer.label, bool(offer.verdict)) == ("Move and close A1", True)


@pytest.mark.parametrize("seed", range(4))
def test_any_click_gives_a_legal_move_that_gets_nearer(seed):
    rng = Random(seed)
    deck = Deck().bulkhead().wall(12, 4, 13, 11).a("Ork Boy", *column(15, 5, 8), *column(16.5, 5, 8))
    deck.a("Warboss", (18.5, 9)).b("Guardsman", (18, 17)).start(opened=(DOOR,)).pick("A1")
    order = deck.game.decision
    for _ in range(10):
        lead, goal = rng.choice(order.pieces), (rng.uniform(24, 47), rng.uniform(1, 23))
        draft = order.steer(lead, goal)
        assert order.check(Moves(draft, "move"))
        assert max(route.path[-1][0] for route in draft) > 20
        assert all(distance(route.path[0], route.path[-1]) > 1 for route in draft)


@pytest.mark.parametrize("places", [column(10, 3, 10.5), [(8.5, 12), (10, 12), (7, 12)]])
def test_a_unit_in_a_dead_straight_line_moves_its_whole_move(places):
    order = Deck().a("Space Marine", *places).start().game.decision
    assert order.steer("A1.2", (16, 12))[1].path == ((10, 12), (16, 12))
