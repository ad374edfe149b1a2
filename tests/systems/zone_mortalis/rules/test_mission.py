import pytest

from game.engine.edits import Award, Relocate, Remove, Wound
from tests.systems.eggzone.staging import around, covers
from tests.systems.zone_mortalis.staging import DOOR, Deck, column


def mustered(dice=(6, 1), **mission):
    deck = Deck(**mission).a("Space Marine", None, None).a("Terminator", None).b("Ork Boy", None)
    return deck.start("ends", dice, west=None)


@covers("Z10.1")
def test_the_loser_of_the_roll_off_sets_up_first_and_a_second_picks_who_starts():
    deck = mustered([6, 1, 2, 5, 3, 4]).pick("east")
    assert (deck.state.west, deck.asked) == (1, "deploy B1")
    deck.put((2, 2)).pick("A2", "reserve").put((44, 2), (46, 2))
    assert (deck.asked, deck.game.decision.prompt.side, deck.state.reserves) == ("first turn", 1, ("A2",))
    assert deck.pick("second").asked == "move A1"


@covers("Z10.1")
@pytest.mark.parametrize(("reach", "is_within"), around(8))
def test_a_unit_is_set_up_wholly_within_its_end(reach, is_within):
    deck = mustered().pick("west")
    assert deck.refusal(deck.places((48.5 - reach, 5))) == (None if is_within else "Z10.1")
    assert "reserve" not in deck.option_ids


@covers("Z10.1")
def test_a_unit_with_no_room_is_lost():
    deck = Deck(depth=2).wall(46, 0, 48, 24).a("Space Marine", None).b("Ork Boy", None).b("Terminator", None)
    deck.start("ends", [6, 1], west=None).pick("west", "B1")
    assert (deck.alive("B1"), deck.game.scene.vp) == (0, (1, 0))


@covers("Z1.2")
def test_each_side_takes_a_whole_turn_and_idle_phases_are_passed_over():
    deck = (
        Deck().a("Space Marine", (2, 12)).b("Ork Boy", (10, 12)).start("catastrophe", [3, 4, 3, 4], first=1)
    )
    asked = []
    while deck.state.round == 1:
        asked.append(deck.asked)
        deck.answer(deck.game.decision.passes()[0])
    assert asked == [f"{deed} {unit}" for unit in ("B1", "A1") for deed in ("move", "shoot", "charge")]


def closing(deck, **state):
    return deck.start("morale", [3, 4], side=1, **state)


@covers("Z10.2")
@pytest.mark.parametrize(("gap", "is_near"), around(3))
def test_an_objective_is_held_from_three_inches(gap, is_near):
    deck = closing(Deck(objectives=[(10, 12)]).a("Space Marine", (10.5 + gap, 12)))
    assert deck.game.scene.vp == (int(is_near), 0)


@covers("Z10.2")
@pytest.mark.parametrize(("boys", "vp"), [(1, (2, 0)), (2, (0, 0)), (3, (0, 2))])
def test_more_models_hold_an_objective(boys, vp):
    deck = Deck(objectives=[(10, 12)], objective_vp=2).a("Space Marine", *column(8, 2, 11))
    assert closing(deck.b("Ork Boy", *column(12, boys, 11))).game.scene.vp == vp


@covers("Z10.2")
@pytest.mark.parametrize("opened", [(), (DOOR,)])
def test_an_objective_is_not_held_from_another_section(opened):
    deck = Deck(objectives=[(22, 12)]).bulkhead().a("Space Marine", (19.5, 12))
    assert closing(deck, opened=opened).game.scene.vp == (len(opened), 0)


@covers("Z10.3")
@pytest.mark.parametrize(
    ("held", "headline"), [((3, 2), "Blue wins"), ((2, 2), "A draw"), ((2, 3), "Amber wins")]
)
def test_the_score_decides_after_the_last_round(held, headline):
    assert closing(Deck(), round=4, held=held).game.outcome is None
    assert closing(Deck(), round=5, held=held).game.outcome.headline == headline


@covers("Z10.3")
@pytest.mark.parametrize("has_reserve", [False, True])
def test_a_side_with_no_models_loses_at_once_whatever_the_score(has_reserve):
    deck = Deck().a("Space Marine", (2, 12)).b("Ork Boy", (20, 12))
    deck = deck.b("Terminator", None) if has_reserve else deck
    deck.start("shooting", [3, 4, 1], held=(0, 9), reserves=("B2",) * has_reserve).fire_all("B1")
    assert (deck.game.outcome and deck.game.outcome.winner) == (None if has_reserve else 0)


def test_a_side_may_concede_in_the_middle_of_a_move():
    deck = Deck().start(dice=[2]).pick("advance")
    deck.game.call("concede 0")
    assert (deck.game.outcome.headline, deck.game.ruleset.faults(deck.now)) == ("Amber wins", [])


@covers("Z1.4")
def test_the_referee_moves_wounds_heals_removes_and_scores():
    deck = (
        Deck()
        .bulkhead()
        .a("Captain", (5, 5))
        .a("Space Marine", (5, 9))
        .b("Ork Boy", (30, 5))
        .start()
        .pick("A2")
    )
    refused = [
        Relocate("A1.1", (20, 5)),
        Relocate("A1.1", (5, 8.1)),
        Relocate("A1.1", (-1, 5)),
        Wound("A1.1", -1),
        Remove("C"),
    ]
    assert [deck.game.check_edit(edit).rule for edit in refused] == ["Z1.4"] * 5
    for edit in (Relocate("A1.1", (25, 5)), Wound("A1.1", 3), Wound("A1.1", -1), Remove("A2.1"), Award(0, 2)):
        deck.game.edit(edit)
    assert (deck.now.at("A1.1"), deck.wounds("A1.1"), deck.game.scene.vp) == ((25, 5), 3, (2, 1))
    assert (deck.asked, deck.state.turn.lost) == ("move A1", {})
