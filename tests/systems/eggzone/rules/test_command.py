import pytest

from game.engine.edits import Relocate
from game.match.undo import undo_objection
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.army.units import CqbValue
from game.systems.eggzone.rules.queries.infantry import fortitude
from game.systems.eggzone.rules.queries.infantry.cqb import CqbAttack
from game.systems.eggzone.rules.queries.missions.searching import search_modifiers
from game.systems.eggzone.rules.state.command_cards import (
    CommandCard,
    EffectKind,
    PrintedEffect,
    parse_effect,
)
from game.systems.eggzone.rules.state.state import Objective, Phase
from tests.systems.eggzone.staging import Stage, around, covers

GLOBAL, SPHERE = "card 0 0", "card 0 1"


def armies(deck=None, cv=0):
    stage = Stage(deck=deck or standard_data().deck).place("a", "Sabre", (10, 10), cv=cv)
    return stage.place("b", "Gladius", (20, 10))


def holding(effect, stage=None, dice=(), **state):
    """The first side is to pick a battlegroup, with one card whose Global effect is this."""
    stage = stage or armies()
    stage.deck = (
        CommandCard("Card", effect, PrintedEffect(EffectKind.ACCURACY, 2, "friend")),
        *standard_data().deck[:5],
    )
    usual = {"phase": Phase.BATTLEGROUP, "hands": ((0,), ()), "dealt": ((0,), ())}
    return stage.start(dice, **usual | state)


def hand_sizes(stage):
    return [len(hand) for hand in stage.now.state.hands]


def test_the_deck_is_thirty_different_cards_that_use_the_whole_vocabulary():
    deck = standard_data().deck
    assert len({card.name for card in deck}) == len({(card.anywhere, card.sphere) for card in deck}) == 30
    assert {effect.does for card in deck for effect in (card.anywhere, card.sphere)} == set(EffectKind)


@covers("1.13")
@pytest.mark.parametrize(("cv", "size"), [(0, 3), (3, 3), (4, 4), (6, 6)])
def test_a_hand_is_the_cv_or_three(cv, size):
    assert hand_sizes(armies(cv=cv).start([6, 1], phase=Phase.PRIORITY, turn=1).pick("first")) == [size, 3]


@covers("1.13")
def test_discards_are_replaced_and_the_deck_is_never_reshuffled():
    stage = armies(standard_data().deck[:4], cv=1).start(
        [6, 1], phase=Phase.PRIORITY, hands=((0, 1, 2), ()), dealt=((0, 1, 2), ())
    )
    stage.pick("first", "card 0", "card 1", "draw")
    assert (stage.now.state.hands[0], stage.asked, stage.game.decision.prompt.side) == ((1, 3), "discard", 1)


@covers("1.14")
def test_the_winner_of_priority_plays_first_and_both_are_asked_even_with_no_cards():
    everything = tuple(range(30))
    stage = armies().start([1, 6], phase=Phase.PRIORITY, dealt=(everything, everything)).pick("second")
    asked = []
    for _ in range(5):
        asked.append((stage.asked, stage.game.decision.prompt.side))
        stage.accept()
    assert asked == [("discard", 1), ("discard", 0), ("cards", 1), ("cards", 0), ("battlegroup", 0)]


def test_undoing_a_draw_needs_both_players():
    stage = armies().start([6, 1], phase=Phase.PRIORITY, turn=1).pick("first")
    assert "cards drawn" in undo_objection(stage.game)


@covers("11.1")
def test_a_card_is_played_for_one_effect_and_is_gone():
    stage = holding(PrintedEffect(EffectKind.ENERGY, 1, "friend"), armies(cv=1)).pick(GLOBAL, "back")
    assert hand_sizes(stage) == [1, 0]
    attack = stage.pick(GLOBAL, "a").pick("A1", "stay").attack("a.1", 0, "b.1")
    assert (hand_sizes(stage), attack.energy, attack.modifiers) == ([0, 0], 11, [])


@covers("11.3")
@pytest.mark.parametrize("cv", [1, 6])
@pytest.mark.parametrize(("over", "is_in"), around(0))
def test_a_commanders_sphere_is_four_for_each_cv_even_from_a_transport(cv, over, is_in):
    stage = (
        Stage()
        .place("a", "Raven", (5, 5))
        .place("a1", "Sabre", "a.1", cv=cv, figures={"carried_as": {"Light": 2}})
    )
    stage.place("a2", "Sabre", (5 + 4 * cv + over, 5)).place("b", "Sabre", (45, 45))
    assert ("a2" in holding(PrintedEffect(EffectKind.DRAW, 1), stage).pick(SPHERE).option_ids) == is_in


@covers("11.2", "11.1")
@pytest.mark.parametrize(("gap", "is_in"), around(8))
def test_a_scouts_sphere_is_eight_from_the_edge_of_its_garrison(gap, is_in):
    stage = armies().terrain("building", 8, 10 + gap, 12, 24).indoors("a2", "Praetorian Snipers")
    assert ("a" in holding(PrintedEffect(EffectKind.DRAW, 1), stage).pick(SPHERE).option_ids) == is_in
    assert holding(PrintedEffect(EffectKind.DRAW, 1)).why_not(SPHERE) == "11.1"


@pytest.mark.parametrize(
    ("effect", "read", "expected"),
    [
        (PrintedEffect(EffectKind.ACCURACY, 1, "friend"), lambda attack: attack.hit_on, 2),
        (PrintedEffect(EffectKind.EVASION, 2, "enemy"), lambda attack: attack.hit_on, 5),
        (PrintedEffect(EffectKind.ARMOUR, -1, "enemy"), lambda attack: attack.target.armour, 1),
        (PrintedEffect(EffectKind.SAVE, 5, "enemy"), lambda attack: attack.target.passive_save, 5),
    ],
)
def test_boons_change_shots_until_the_end_of_the_turn(effect, read, expected):
    stage = (
        holding(effect, Stage().place("a", "Sabre", (10, 10)).place("b", "Warriors", (20, 10)))
        .pick(GLOBAL)
        .accept()
    )
    assert read(stage.pick("A1", "stay").attack("a.1", 1, "b.1")) == expected
    stage.idle(until=lambda: stage.now.state.turn == 3)
    assert stage.now.state.card_effects == ()


@pytest.mark.parametrize(("far", "may"), around(6))
def test_a_move_boon_goes_to_every_squad_of_its_kind_that_has_not_moved(far, may):
    stage = armies().place("a2", "Warriors", (5, 5), group=2).place("a3", "Sabre", (5, 9), group=2, moved=1)
    holding(PrintedEffect(EffectKind.MOVE, 2, "friends", "vehicle"), stage).pick(GLOBAL, "A1")
    assert (
        [card_effect.squad for card_effect in stage.now.state.card_effects],
        stage.try_move((10, 10 + far)),
    ) == (
        ["a"],
        None if may else "11.1",
    )


def test_boons_for_infantry():
    def after(verb):
        stage = (
            Stage().terrain("building", 20, 20, 24, 24).indoors("a", "Legionnaires").indoors("b", "Warriors")
        )
        return (
            holding(PrintedEffect(verb, 1, "friends"), stage, objectives=(Objective((22, 22)),))
            .pick(GLOBAL)
            .now
        )

    assert CqbAttack("a", "b", CqbValue(1)).attack(after(EffectKind.CQB)).shots == 20
    assert fortitude.fortitude_needed(after(EffectKind.FORTITUDE), "a") == 3
    assert search_modifiers(after(EffectKind.SEARCH), "a", 0)[-1][:2] == ("Card", 1)


def test_a_strike_can_wreck_a_transport_but_misses_what_flies_or_hides():
    stage = (
        armies().terrain("building", 30, 30, 34, 34).indoors("b1", "Warriors").place("b2", "Marauder", (5, 5))
    )
    stage.place("b3", "Invader", (30, 10), dp=1).place("b4", "Warriors", "b3.1")
    holding(PrintedEffect(EffectKind.STRIKE, 1, "enemy", energy=10), stage, [6, 1]).pick(GLOBAL)
    assert stage.option_ids == ["b", "b3", "back"]
    assert (stage.pick("b3").accept().dp("b3.1"), stage.now.on_table("b4"), stage.asked) == (
        0,
        ["b4.1"],
        "battlegroup",
    )


def test_the_instant_effects():
    assert (
        holding(PrintedEffect(EffectKind.REPAIR, 3, "friend"), armies().place("a2", "Wolf", (5, 5), dp=1))
        .pick(GLOBAL, "a2")
        .dp("a2.1")
        == 3
    )
    stage = holding(
        PrintedEffect(EffectKind.DEMOLISH, 6, "garrison"), armies().terrain("building", 30, 30, 34, 34)
    )
    assert stage.pick(GLOBAL, "garrison 0").now.state.garrison_damage == {0: 6}
    assert hand_sizes(holding(PrintedEffect(EffectKind.DRAW, 2), armies(cv=1)).pick(GLOBAL)) == [2, 0]
    assert hand_sizes(holding(PrintedEffect(EffectKind.DISCARD, 1), hands=((0,), (1, 2))).pick(GLOBAL)) == [
        0,
        1,
    ]
    stage = holding(PrintedEffect(EffectKind.PRIORITY, 3), dice=[1, 3]).pick(
        GLOBAL, "A1", "stay", "hold", "B1", "stay", "hold"
    )
    assert (stage.asked, stage.game.decision.prompt.side, stage.pick("first").now.state.priority_bonus) == (
        "priority",
        0,
        (0, 0),
    )


def test_a_strike_shows_its_odds_and_is_not_offered_on_what_it_cannot_hurt():
    stage = holding(
        PrintedEffect(EffectKind.STRIKE, 1, "enemy", energy=6), armies().place("b2", "Warriors", (5, 5), dp=1)
    )
    option, _ = stage.pick(GLOBAL).game.decision.options
    assert (option.id, option.report.chart[-1].chance) == ("b2", pytest.approx(5 / 6))


def test_a_free_text_effect_is_dealt_shown_and_logged_and_the_referee_may_then_act():
    stage = holding("Swap two tanks.")
    before = stage.now.models
    assert stage.game.scene.sides[0].hand[0].uses[0] == ("Global", "Swap two tanks.")
    stage.pick(GLOBAL)
    assert (hand_sizes(stage), stage.now.models) == ([0, 0], before)
    assert "Swap two tanks." in [event.text for event in stage.game.events]
    assert stage.game.check_edit(Relocate("a.1", (12, 12)))


@pytest.mark.parametrize(
    ("cv", "effect", "is_playable"), [(1, "Dance.", True), (0, "Dance.", False), (1, "", False)]
)
def test_a_free_text_sphere_effect_needs_a_sphere(cv, effect, is_playable):
    stage = armies((CommandCard("Card", "Sing.", effect),), cv).start(
        phase=Phase.BATTLEGROUP, hands=((0,), ()), dealt=((0,), ())
    )
    assert (SPHERE in stage.option_ids) == is_playable


def test_every_effect_is_read_back_from_its_own_text_however_it_is_typed():
    for card in standard_data().deck:
        for in_sphere in (False, True):
            typed = card.text(in_sphere).upper().replace("″", '"').replace("−", "-").rstrip(".")
            assert parse_effect(typed, in_sphere) == card.effect(in_sphere)
    assert parse_effect("Draw 4 cards", False) == PrintedEffect(EffectKind.DRAW, 4)
    assert [parse_effect(text, False) for text in ("Draw 4 cards, or sing", "Draw 99 cards")] == [
        "Draw 4 cards, or sing",
        "Draw 99 cards",
    ]


def test_the_log_names_a_cards_target_and_the_hint_offers_cards_only_while_one_is_held():
    stage = holding(PrintedEffect(EffectKind.ACCURACY, 1, "friend"))
    assert "play cards" in stage.game.decision.prompt.hint
    stage.pick(GLOBAL, "a")
    assert stage.game.events[-1].text == "Sabre: needs 1 less to hit this turn"
    assert stage.asked == "battlegroup"
    assert "play cards" not in stage.game.decision.prompt.hint
