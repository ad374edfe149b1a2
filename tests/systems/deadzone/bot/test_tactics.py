"""The computer's tactics in Deadzone, with placed pieces. It plays the north side."""

import pygame
import pytest

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.bot.snapshot import advice_for, take_snapshot
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import Game
from game.systems.deadzone.files.library import deadzone_setup
from game.systems.deadzone.rules.ruleset import DEADZONE
from tests import whole_games
from tests.soaking import soaked
from tests.systems.deadzone.staging import Yard

MISSES = [1] * 60


def advice(yard, strength=Strength.HARD, seed=0):
    return Bot(seed, strength).advise(yard.game.decision, yard.now)


def activation(yard, strength=Strength.HARD, seed=0):
    """Plays the active model's, and gives its side's picks."""
    model, picks = yard.state.turn.active, []
    while yard.game.decision and yard.state.turn.active == model and model not in yard.state.turn.acted:
        answer = advice(yard, strength, seed).answer
        picks += [answer.option] * (yard.game.decision.prompt.side == 0)
        yard.answer(answer)
    return picks


def duel(**options):
    return Yard().a("Marauder Captain", "D2", **options).b("Stage 3A", "D4", weapons=(), fight=None)


def test_it_aims_and_then_shoots_and_gives_the_true_odds():
    yard = duel(fight=None).start(MISSES)
    reason = advice(yard).reason
    yard.pick("aim")
    assert reason == f"Aim, then Shoot Stage 3A ({yard.deed('shoot B.1').odds[-1]:.0%} to kill)."
    assert activation(yard) == ["shoot B.1"]


def test_a_pinned_model_gets_up_and_shoots():
    assert activation(duel(mood="pinned", fight=None).start(MISSES)) == ["get mean", "shoot B.1"]


def test_it_steps_out_from_behind_a_block_to_shoot():
    yard = Yard().block(2, "D3").a("Tac", "D2").b("Human", "D7").start(MISSES)
    step, shot = activation(yard)
    assert (step[:2], shot) == ("to", "shoot B.1")


def test_it_shoots_and_then_ducks_out_of_a_snipers_sight():
    yard = Yard().block(2, "B3", "C3").a("Marauder Captain", "D2", fight=None)
    yard.b("Drone", "D5").b("Enforcer Sniper", "D8")
    assert activation(yard.start(MISSES))[0] == "shoot B.1"
    assert yard.where("A.1")[0] == "C"


def test_a_brawler_gets_mean_before_it_moves_in():
    yard = Yard().a("Stage 2A", "D4").b("Tac", "D5").start(MISSES)
    assert activation(yard) == ["get mean", "to D5"]


def test_it_finds_the_way_round_a_wall_and_up_to_the_centre():
    yard = Yard(centre=["D5"]).block(2, "D5").block(1, "D6").wall("C6", "D6", top=3)
    yard.a("Drone", "B5", skills=()).b("Drone", "H1", skills=()).start()
    while yard.game.decision:
        is_ours = yard.game.decision.prompt.side == 0
        yard.answer(advice(yard).answer if is_ours else yard.game.decision.default())
    assert yard.state.held[0] >= 3


@pytest.mark.parametrize("strength", Strength)
def test_it_throws_a_grenade_at_a_crowd_but_not_beside_a_friend(strength):
    def crowd():
        yard = Yard().a("Commando", "D2", frags=1, weapons=(), fight=None)
        return yard.b("Human", "D5").b("Human", "D5").b("Human", "D5")

    assert "at D5" in activation(crowd().start(MISSES), strength)
    assert "throw" not in activation(crowd().a("Commando", "D5").start(MISSES), strength)


def test_it_blazes_away_at_what_it_can_hardly_hurt():
    yard = Yard().a("Human", "D2").b("Stage 1A", "D7").start(MISSES)
    assert "at D7" in activation(yard)


def test_a_gunner_breaks_away_from_a_fight():
    yard = Yard().a("Enforcer Sniper", "D4").b("Stage 2A", "D4", mood="pinned").start()
    assert advice(yard).reason.startswith("Break Away to")


def test_a_berserk_model_closes_in():
    yard = Yard().a("Human", "D2", mood="berserk").b("Stage 1A", "D4").start(MISSES)
    assert "end" not in activation(yard)
    assert yard.where("A.1") != "D2"


def test_the_best_attack_goes_first_and_with_none_a_hard_player_waits():
    shot = Yard().a("Dog", "A1").a("Enforcer Sniper", "D1").b("Commando", "D8").start(turn={})
    assert advice(shot).answer == Pick("A.2")
    none = Yard().a("Dog", "A1").b("Dog", "D8").b("Dog", "E8").start(turn={})
    assert [advice(none, own).answer.option for own in Strength] == ["A.1", "A.1", "pass"]


def test_only_a_weak_player_picks_the_worse_of_two_near_targets():
    yard = Yard().cover("F8").a("Enforcer Sniper", "D1").b("Commando", "B8").b("Commando", "F8").start()

    def picked(strength):
        return {advice(yard, strength, seed).answer.option for seed in range(12)}

    assert picked(Strength.HARD) == {"shoot B.1"}
    assert "shoot B.2" in picked(Strength.EASY)


def test_a_briefing_gets_the_same_advice_as_the_game():
    yard = Yard().a("Tac", "D2", frags=1).b("Human", "D5").start().pick("throw")
    assert advice_for(take_snapshot(yard.game), Bot(0, Strength.HARD)) == advice(yard)


def test_the_window_gives_a_hint_and_the_computer_takes_its_turn(window):
    yard = Yard().a("Marauder Captain", "D2", fight=None).b("Drone", "D4").b("Human", "D8").start(MISSES)
    driver = window(yard)
    driver.key(pygame.K_ESCAPE)
    driver.press("menu/players", "seat 1/normal", "dialog/yes", "ask hint")
    assert "Shoot Drone" in driver.label("advice")
    while yard.state.round == 1:
        assert yard.game.decision.prompt.side == 0
        driver.enter()
    assert "Human shoots at Marauder Captain" in yard.log


@pytest.mark.parametrize("seed", soaked(range(6)))
def test_it_beats_the_random_player_with_a_reason_for_every_answer(seed):
    forces = ("enforcers", "rebs"), ("marauders", "enforcers-leaderless"), ("rebs", "plague")
    setup = deadzone_setup(("quarantine-yard", "hab-stack")[seed % 2], forces[seed % 3])
    whole_games.is_won_by_a_bot_that_gives_reasons(Game.start(DEADZONE, setup, Dice(seed)), seed)
