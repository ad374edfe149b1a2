"""Card orders in a match with no window."""

from game.engine.answers import Pick
from game.match.cards.order import CardOrder, CardPlay
from game.systems.eggzone.files.house import standard_data
from tests.match.orders.ordering import match_of
from tests.systems.eggzone.staging import Stage


def test_a_last_card_played_before_a_battlegroup_leaves_nothing_drafted_for_the_next_turn():
    deck = standard_data().deck
    hands = ([card.name for card in deck].index("Static"),), ()
    stage = Stage(deck=deck).place("a", "Sabre", (10, 10)).place("b", "Hunter", (44, 44))
    stage.start((1, 6), phase="battlegroup", battlegroup=None, hands=hands)
    match = match_of(stage.game)
    reach = stage.game.ruleset.card_reach(stage.now, 0, 0, 0)
    match.give_cards(CardOrder(play=CardPlay(match.view.hand[0], 0, reach.targets[0])))
    assert stage.state.hands[0] == ()
    while stage.asked != "discard":
        match.answer(stage.game.decision.default())
    assert (stage.game.decision.prompt.side, match.cards.drafting_side, match.view.side) == (1, None, 1)
    match.answer(Pick("draw"))
