"""What the rules tell the card screen: whose time it is, and what a card would do to each target."""

import pytest

from game.engine.cards import CardStage
from game.engine.marks import Label
from game.systems.eggzone.rules.display.cards.hand import card_reach, card_time
from game.systems.eggzone.rules.queries.command_cards import is_playable
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.staging import Stage


def holding(effect, **state):
    stage = Stage(deck=(CommandCard("Card", effect, ""),) * 2)
    stage.place("a", "Sabre", (10, 10)).place("b", "Hunter", (30, 10))
    hands = (0,), ()
    return stage.start(
        phase=Phase.DISCARD, turn=2, sides_to_handle_cards=(0, 1), hands=hands, dealt=hands, **state
    )


def test_a_side_is_at_its_cards_from_its_discards_until_it_plays_no_more():
    stage, seen = holding(PrintedEffect(EffectKind.ARMOUR, 1, "friend")), []
    assert card_time(stage.now, 0).draws(1) == 1  # the deck has no more
    for answer in ("draw", "draw", "done", "done"):
        seen.append([time and time.stage for time in (card_time(stage.now, side) for side in (0, 1))])
        stage.pick(answer)
    discard, play = CardStage.DISCARD, CardStage.PLAY
    assert seen == [[discard, None], [play, discard], [play, play], [None, play]]
    assert card_time(stage.now, 1) is None


@pytest.mark.parametrize(
    ("effect", "activated", "doubt"),
    [
        (PrintedEffect(EffectKind.ARMOUR, 1, "friend"), ("a",), ""),
        (PrintedEffect(EffectKind.ARMOUR, -1, "friend"), (), "It would harm your own squad"),
        (PrintedEffect(EffectKind.ARMOUR, 1, "enemy"), (), "It would help the enemy"),
        (PrintedEffect(EffectKind.STRIKE, 1, "enemy", energy=10), (), ""),
        (PrintedEffect(EffectKind.MOVE, 1, "friend"), ("a",), "The squad has already acted this turn"),
    ],
)
def test_a_target_is_doubtful_if_the_card_would_do_harm_or_be_wasted(effect, activated, doubt):
    (target,) = card_reach(holding(effect, activated=activated).now, 0, 0, 0).targets
    assert target.doubt == doubt


def test_a_strike_gives_its_odds_on_the_table():
    strike = PrintedEffect(EffectKind.STRIKE, 2, "enemy", energy=10)
    (target,) = card_reach(holding(strike).now, 0, 0, 0).targets
    label = next(mark for mark in target.marks if isinstance(mark, Label))
    assert label.text == "Hunter: 89% to kill, 0.9 damage on average"  # each hit needs 3+, and it has 1 DP
    assert target.report.chart[-1].chance == pytest.approx(8 / 9)


def test_a_strike_that_could_damage_nothing_says_so():
    stage = holding(PrintedEffect(EffectKind.STRIKE, 1, to="enemy", energy=2))
    refusal = is_playable(stage.now, 0, stage.now.setup.deck[0].anywhere, in_sphere=False)
    assert refusal.text == "It has no target that is on open ground, and that energy 2 could damage"
