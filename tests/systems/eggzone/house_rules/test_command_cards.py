"""House rules for hands of cards and spheres of influence (1.13, 11)."""

import pytest

from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.staging import Stage

SPHERE_CARD = CommandCard("Card", "", PrintedEffect(EffectKind.ACCURACY, 1, "friend"))


@changes([4, 3], least_hand=(5, [5, 5]))
def test_the_size_of_a_hand(rules, expected):
    stage = Stage(deck=standard_data().deck, **rules).place("a", "Sabre", (10, 10), cv=4)
    stage.place("b", "Sabre", (40, 40)).start([6, 1], phase=Phase.PRIORITY, turn=1).pick("first")
    assert [len(hand) for hand in stage.state.hands] == expected


def with_a_friend_nine_away(rules, name, cv):
    stage = Stage(deck=(SPHERE_CARD,), **rules).place("a", name, (10, 10), cv=cv)
    stage.place("a2", "Sabre", (19, 10)).place("b", "Sabre", (40, 40))
    return stage.start(phase=Phase.BATTLEGROUP, hands=((0,), ()), dealt=((0,), ()))


@changes(False, scout_sphere=(9, True))
def test_a_scouts_sphere(rules, expected):
    assert ("a2" in with_a_friend_nine_away(rules, "Wolverine", 0).pick("card 0 1").option_ids) == expected


@changes((False, "sphere 8″"), sphere_per_cv=(4.5, (True, "sphere 9″")))
def test_a_commanders_sphere(rules, expected):
    stage = with_a_friend_nine_away(rules, "Sabre", 2).pick("card 0 1")
    note = stage.game.ruleset.card(stage.now, "a.1").notes[-1].label
    assert ("a2" in stage.option_ids, note.removeprefix("Commander, CV 2 · ")) == expected


def first_hand(rules, card):
    stage = Stage(deck=(card,), **rules).place("a", "Sabre", (10, 10), cv=1).place("b", "Sabre", (40, 40))
    return stage.start([6, 1], phase=Phase.PRIORITY, turn=1).pick("first").state.hands[0]


@changes((), deal_useless_cards=(True, (0,)))
def test_a_card_that_can_do_nothing(rules, expected):
    card = CommandCard("Card", PrintedEffect(EffectKind.SEARCH, 1, "friend"), "")
    assert first_hand(rules, card) == expected


@pytest.mark.parametrize(
    ("card", "rules"),
    [
        (SPHERE_CARD, {"sphere_per_cv": 0}),
        (SPHERE_CARD, {"always_misses": 3, "always_hits": 4}),
        (CommandCard("Card", PrintedEffect(EffectKind.DISCARD, 1), ""), {"least_hand": 0}),
        (CommandCard("Card", PrintedEffect(EffectKind.STRIKE, 1, "enemy", energy=9), ""), {"armour_cut": 0}),
    ],
)
def test_a_house_rule_can_leave_a_card_with_nothing_to_do(card, rules):
    assert (first_hand({}, card), first_hand(rules, card)) == ((0,), ())
