"""The computer's tactics in Zone Mortalis, with placed pieces. It plays the west side."""

import pytest

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.bot.snapshot import advice_for, take_snapshot
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import Game
from game.systems.zone_mortalis.bot import movement
from game.systems.zone_mortalis.files.library import zone_mortalis_setup
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from tests import whole_games
from tests.soaking import soaked
from tests.systems.zone_mortalis.staging import DOOR, Deck, column

WEST_ROOM, EAST_ROOM = 0, 1


def advice(deck, strength=Strength.HARD, seed=0):
    return Bot(seed, strength).advise(deck.game.decision, deck.now)


def play_phase(deck, strength=Strength.HARD):
    """Gives its reasons."""
    phase, reasons = deck.state.phase, []
    while deck.game.decision and (deck.state.phase, deck.state.side) == (phase, 0):
        reasons.append((given := advice(deck, strength)).reason)
        deck.answer(given.answer)
    return " ".join(reasons)


def targets(answer):
    return {shot.target for shot in answer.shots}


def holder(deck):
    return objectives.holder(deck.now, deck.objectives[0])


def test_it_opens_an_airlock_and_goes_on_to_the_objective():
    deck = Deck(objectives=[(25, 12)]).bulkhead().a("Space Marine", *column(18, 3, 10.5)).start()
    assert "Open airlock A1 and go on towards objective 1" in play_phase(deck)
    assert (deck.state.opened, holder(deck)) == ((DOOR,), 0)


def test_it_advances_for_an_objective_but_not_at_the_cost_of_its_volley():
    far = Deck(objectives=[(22, 12)]).wall(40, 0, 41, 24).a("Space Marine", *column(10, 3)).start()
    assert advice(far).answer == Pick("advance") != advice(far, Strength.EASY).answer
    near = Deck(objectives=[(17, 12)]).a("Space Marine", *column(10, 3)).b("Ork Boy", *column(32, 5)).start()
    assert "hold objective 1 and shoot at Ork Boy" in play_phase(near)
    assert (near.state.turn.advanced, holder(near)) == ((), 0)


def test_two_units_take_an_objective_each():
    deck = Deck(objectives=[(15, 5), (15, 19)]).wall(40, 0, 41, 24)
    play_phase(deck.a("Guardsman", *column(10, 2, 9)).a("Guardsman", *column(10, 2, 14)).start())
    assert [objectives.holder(deck.now, at) for at in deck.objectives] == [0, 0]


def test_the_unit_in_the_corridor_moves_before_the_one_behind_it():
    deck = Deck(objectives=[(30, 12)]).wall(0, 0, 25, 11).wall(0, 13, 25, 24)
    deck.a("Space Marine", (8, 12), (9.5, 12)).a("Captain", (12, 12)).start()
    assert advice(deck).answer == Pick("A2")


@pytest.mark.parametrize(("objective", "is_forced"), [((30, 12), True), ((17, 12), False)])
def test_it_forces_a_locked_airlock_only_if_that_bars_its_way(objective, is_forced):
    deck = Deck(objectives=[objective]).bulkhead(access="locked")
    deck.a("Space Marine", *column(17, 3, 10.5), weapons=["Meltagun"]).start("shooting", [6] * 12)
    assert ("Force airlock A1" in play_phase(deck)) == is_forced
    assert deck.state.destroyed == (DOOR,) * is_forced


@pytest.mark.parametrize(("strength", "is_shut"), [(Strength.HARD, True), (Strength.EASY, False)])
def test_it_shuts_its_own_airlock_on_a_stronger_enemy_unless_it_is_easy(strength, is_shut):
    deck = Deck(objectives=[(17, 12)]).bulkhead(access="controlled")
    deck.a("Guardsman", *column(18, 3, 10.5)).b("Terminator", *column(30, 5, 9)).start(opened=(DOOR,))
    assert ("to shut the enemy out" in play_phase(deck, strength)) == is_shut
    assert (DOOR in deck.now.deck.closed) == is_shut


def test_it_does_not_let_a_fire_in_on_its_own_force():
    deck = Deck(objectives=[(28, 12)]).bulkhead().a("Guardsman", *column(18, 3, 10.5))
    deck.a("Guardsman", *column(5, 3)).a("Guardsman", *column(8, 3)).start(burning=(EAST_ROOM,))
    play_phase(deck)
    assert (deck.state.opened, deck.state.burning) == ((), (EAST_ROOM,))


def test_it_shares_its_fire_with_the_enemy():
    deck = Deck(objectives=[(17, 12)]).bulkhead().a("Terminator", *column(18, 3, 10.5))
    deck.b("Guardsman", *column(45, 4, 1)).b("Guardsman", *column(47, 4, 1)).wall(30, 0, 31, 20)
    assert "to let the fire in on the enemy" in play_phase(deck.start(burning=(WEST_ROOM,)))
    assert deck.state.burning == (WEST_ROOM, EAST_ROOM)


def test_it_lets_the_void_put_out_its_fire():
    deck = Deck(objectives=[(17, 12)]).bulkhead().a("Guardsman", *column(18, 5, 9))
    deck.start(burning=(WEST_ROOM,), breached=(EAST_ROOM,))
    assert "so that the void puts the fire out" in play_phase(deck)
    assert deck.state.burning == ()


def test_it_deep_strikes_onto_the_objective_that_is_not_burning():
    deck = Deck(objectives=[(28, 12), (10, 12)]).bulkhead().a("Terminator", None, None, None)
    play_phase(deck.start("arrivals", [6], reserves=("A1",), burning=(EAST_ROOM,)))
    assert [objectives.holder(deck.now, at) for at in deck.objectives] == [None, 0]


@pytest.mark.parametrize(("weapon", "target"), [("Lascannon", "B2"), ("Lasgun", "B1")])
def test_it_shoots_at_what_its_guns_hurt_most(weapon, target):
    deck = Deck().a("Guardsman", *column(10, 3), weapons=[weapon])
    deck.b("Ork Boy", *column(20, 5, 4)).b("Dreadnought", (20, 18)).start("shooting")
    assert targets(advice(deck).answer) == {target}


@pytest.mark.parametrize(
    ("own", "enemy", "x", "answer"),
    [
        ("Ork Nob", "Guardsman", 15, "B1"),
        ("Guardsman", "Terminator", 15, "stay"),
        ("Ork Nob", "Guardsman", 22.9, "stay"),
    ],
)
def test_it_charges_only_where_it_is_likely_to_arrive_and_win(own, enemy, x, answer):
    deck = Deck().a(own, *column(10, 4)).b(enemy, *column(x, 4)).start("charge")
    assert advice(deck).answer == Pick(answer)


@pytest.mark.parametrize(
    ("own", "enemy", "fell_back"), [("Guardsman", "Dreadnought", True), ("Ork Nob", "Guardsman", False)]
)
def test_it_falls_back_only_from_a_fight_that_it_would_lose(own, enemy, fell_back):
    deck = Deck().a(own, *column(20, 4)).b(enemy, (21.5, 13)).start()
    deck.answer(advice(deck).answer)
    assert any("falls back" in line for line in deck.log) == fell_back


def test_its_last_model_keeps_an_objective_and_does_not_risk_the_game_on_a_charge():
    deck = Deck(objectives=[(10, 12)]).a("Ork Nob", (10, 12), weapons=["Power klaw"])
    deck.b("Dreadnought", (15, 12), weapons=["Dreadnought fist"]).b("Guardsman", (47, 23))
    assert advice(deck.start("charge", round=5, first=1)).answer == Pick("stay")


def test_only_a_weak_player_picks_the_worse_of_two_near_targets():
    deck = Deck().a("Space Marine", *column(10, 3)).b("Ork Boy", *column(20, 5, 3))
    deck.b("Guardsman", *column(20, 5, 15)).start("shooting")

    def picked(strength):
        return {target for seed in range(12) for target in targets(advice(deck, strength, seed).answer)}

    assert (len(picked(Strength.HARD)), len(picked(Strength.EASY))) == (1, 2)


def test_rewording_its_reasons_does_not_change_where_a_weak_player_moves(monkeypatch):
    deck = Deck(objectives=[(10, 12)]).a("Space Marine", (10, 12)).b("Guardsman", (24, 12)).start()
    goal = movement.MoveGoal

    def answers():
        return [advice(deck, Strength.EASY, seed).answer for seed in range(8)]

    before = answers()
    monkeypatch.setattr(movement, "MoveGoal", lambda at, _, **rest: goal(at, "over there", **rest))
    assert len(set(before)) > 1
    assert answers() == before


def test_a_briefing_gets_the_same_advice_as_the_game():
    deck = (
        Deck(objectives=[(34, 12)]).bulkhead().a("Space Marine", *column(18, 3, 10.5)).start().pick("advance")
    )
    assert advice_for(take_snapshot(deck.game), Bot(0, Strength.HARD)) == advice(deck)


@pytest.mark.parametrize("seed", soaked(range(6)))
def test_it_beats_the_random_player_with_a_reason_for_every_answer(seed):
    setup = zone_mortalis_setup("breach-point", (("marines", "orks"), ("aeldari", "guard"))[seed % 2])
    whole_games.is_won_by_a_bot_that_gives_reasons(Game.start(ZONE_MORTALIS, setup, Dice(seed)), seed)
