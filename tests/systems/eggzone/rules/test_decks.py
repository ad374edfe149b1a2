"""A card that can do nothing in a battle is never dealt (11.1)."""

import pytest

from game import load_game
from game.engine.dice import Dice
from game.engine.game import Game
from game.records import replace
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files import library
from game.systems.eggzone.rehearsal.playing import game_from_plan, plan_from_game
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.queries.decks import deck_of
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from tests.paths import FIXTURES
from tests.systems.eggzone.staging import Stage, covers

SEARCH_CARDS = {"Floor Plans", "False Trail"}
SEARCH = PrintedEffect(EffectKind.SEARCH, 1, "friend")
AIM = PrintedEffect(EffectKind.ACCURACY, 1, "friend")


def left_out(battle, side):
    kept = deck_of(battle, side)
    return {card.name for i, card in enumerate(battle.setup.deck) if i not in kept}


@covers("11.1")
@pytest.mark.parametrize(
    ("scenario", "useless"),
    [
        ("all-or-nothing", set()),
        ("house-to-house", set()),
        ("smash-and-grab", set()),
        ("listening-posts", SEARCH_CARDS),
        ("loose-talk", SEARCH_CARDS),
        ("push-through", SEARCH_CARDS),
        ("quick-battle", SEARCH_CARDS),
    ],
)
def test_the_search_cards_need_hidden_objectives(scenario, useless):
    battle = EGG_ZONE.begin(library.battle_setup(scenario=scenario))
    assert (left_out(battle, 0), left_out(battle, 1)) == (useless, useless)


def first_hand(game):
    """The names of the first cards drawn, once the players have passed until then."""
    while not any(game.now.state.hands):
        game.answer((game.decision.passes() or [game.decision.default()])[0])
    return {game.setup.deck[i].name for i in max(game.now.state.hands)}


def with_three_cards(setup):
    return replace(setup, deck=tuple(card for card in setup.deck if card.name in {*SEARCH_CARDS, "Gas Main"}))


def test_rolled_terrain_counts_and_the_field_set_up_has_nothing_to_search_for():
    game = Game.start(FIELD_SETUP, with_three_cards(library.field_setup()), Dice(0, 0, (2, 2, 2, 6)))
    assert left_out(game.now, 0) == {*SEARCH_CARDS, "Gas Main"}
    assert first_hand(game) == {"Gas Main"}


def test_a_game_from_a_plan_leaves_them_out_too_and_says_so():
    plan = plan_from_game(Game.start(EGG_ZONE, with_three_cards(library.battle_setup()), Dice(0)), 0)
    game = game_from_plan(plan, Dice(0))
    assert first_hand(game) == {"Gas Main"}
    assert "Left out, being no use here: Floor Plans and False Trail" in [event.text for event in game.events]


def is_dealt(anywhere, sphere="", ours="Sabre", theirs="Sabre", garrison=False, cv=0, **state):
    stage = Stage(deck=(CommandCard("Card", anywhere, sphere),))
    stage.place("a", ours, None, cv=cv).place("b", theirs, None)
    if garrison:
        stage.terrain("forest", 20, 20, 24, 24)
    return bool(stage.start([6, 1], phase=Phase.PRIORITY, turn=1, **state).pick("first").state.hands[0])


BRAWL = {"ours": "Legionnaires", "theirs": "Warriors", "garrison": True}
FOUND_AS_INTEL = Objective((9, 9), ObjectiveStatus.LYING, is_intel=True)


@covers("11.1")
@pytest.mark.parametrize(
    ("effect", "useful", "useless"),
    [
        (("accuracy", 1, "friend", "infantry"), {"ours": "Legionnaires"}, {"theirs": "Warriors"}),
        (("energy", 1, "friend"), {}, {"ours": "Invader"}),
        (("evasion", 1, "friends"), {}, {"theirs": "Invader"}),
        (("armour", -1, "enemy", "aircraft"), {"theirs": "Raven"}, {"ours": "Raven"}),
        (("save", 5, "friend"), {}, {"ours": "Tomahawk"}),
        (("move", 2, "friend", "aircraft"), {"ours": "Raven"}, {"ours": "Archangel"}),
        (("cqb", 1, "friend"), BRAWL, BRAWL | {"theirs": "Sabre"}),
        (("fortitude", -1, "enemy"), BRAWL, BRAWL | {"garrison": False}),
        (("search", 1, "friend"), {"objectives": (Objective((9, 9)),)}, {"objectives": (FOUND_AS_INTEL,)}),
        (("repair", 1, "friend"), {"ours": "Gladius"}, {}),
        (("strike", 1, "enemy", "", 2), {"theirs": "Warriors"}, {}),
        (("demolish", 2, "garrison"), {"garrison": True}, {}),
    ],
)
def test_each_effect_needs_something_to_work_on(effect, useful, useless):
    printed = PrintedEffect(EffectKind(effect[0]), *effect[1:])
    assert (is_dealt(printed, **useful), is_dealt(printed, **useless)) == (True, False)


@pytest.mark.parametrize("kind", [EffectKind.DRAW, EffectKind.DISCARD, EffectKind.PRIORITY])
def test_an_effect_on_a_player_needs_only_an_amount(kind):
    assert (is_dealt(PrintedEffect(kind, 1)), is_dealt(PrintedEffect(kind, 0))) == (True, False)


def test_a_battle_of_one_turn_has_no_later_roll_for_priority():
    setup = library.battle_setup()
    card = CommandCard("Card", PrintedEffect(EffectKind.PRIORITY, 3), "")
    setup = replace(setup, deck=(card,), scenario=replace(setup.scenario, turns=1))
    assert left_out(EGG_ZONE.begin(setup), 0) == {"Card"}


def test_either_effect_keeps_a_card_but_a_sphere_effect_needs_a_sphere():
    assert is_dealt(AIM, SEARCH)
    assert is_dealt(SEARCH, AIM, cv=1)
    assert is_dealt(SEARCH, AIM, ours="Wolverine")
    assert not is_dealt(SEARCH, AIM)


def test_free_text_keeps_a_card_and_a_blank_does_not():
    assert is_dealt("Swap two squads.")
    assert is_dealt(SEARCH, "Swap two squads.")
    assert not is_dealt("", "")


def test_losses_do_not_change_the_deck():
    battle = EGG_ZONE.begin(library.battle_setup())
    assert deck_of(battle.without(battle.living_models(0)), 0) == deck_of(battle, 0)


def test_an_older_save_keeps_its_whole_deck():
    battle = load_game(FIXTURES / "field-save-2.eggsave").now
    assert len(battle.setup.deck) == len(deck_of(battle, 0)) == 30
    assert left_out(FIELD_SETUP.view(replace(battle.setup, rules=STANDARD), battle.state), 0) == SEARCH_CARDS
