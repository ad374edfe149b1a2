"""The computer's play of Deathzap."""

import pytest

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.engine.answers import Pick
from game.systems.deathzap.rules.ground import Cover
from game.systems.deathzap.rules.prompts import PromptKind
from game.systems.deathzap.rules.volley import threats
from tests.soaking import soaked
from tests.systems.deathzap.rules.test_deathzap_games import small_game
from tests.systems.deathzap.staging import Square, column


def advised(square):
    return Bot(0, Strength.HARD).advise(square.game.decision, square.now)


@pytest.mark.parametrize("strength", soaked(Strength))
def test_every_answer_is_legal_and_has_a_reason_and_asking_twice_gives_the_same(strength):
    game, bot = small_game(3), Bot(3, strength)
    while (decision := game.decision) and game.scene.turn == 1:
        advice = bot.advise(decision, game.now)
        assert advice.reason.endswith(".") and "Nothing much" not in advice.reason
        if decision.prompt.kind is PromptKind.SHOOT:
            assert bot.advise(decision, game.now) == advice
        game.answer(advice.answer)
    assert any("fire" in event.text for event in game.events)


def test_it_shells_a_full_squad_and_not_a_lone_survivor():
    square = Square().a("Snail Tank", (5, 5)).b("Riflemen", (20, 2)).b("Riflemen", *column(20, 5)).start()
    assert advised(square).answer == Pick("B2")


def test_it_takes_hard_cover_and_says_so():
    square = Square().terrain("area", 8, 2, 14, 9).a("Riflemen", *column(5, 3)).b("Riflemen", *column(30, 5))
    advice = advised(square.start("movement", round=6))
    assert square.answer(advice.answer).now.cover("A1") is Cover.HARD
    assert advice.reason.startswith("Here it has hard cover")


def test_a_panicked_unit_gets_out_of_sight():
    square = Square().terrain("building", 12, 8, 16, 16).a("Riflemen", (12, 4)).b("Snail Tank", (35, 12))
    square.start("movement", panicked=("A1",))
    assert threats(square.now, "A1")
    assert not threats(square.answer(advised(square).answer).now, "A1")


def test_it_takes_an_empty_centre():
    square = Square().terrain("building", 36, 0, 38, 48).a("Riflemen", (10, 24)).b("Riflemen", (45, 24))
    assert square.start("movement").answer(advised(square).answer).now.holder == 0
