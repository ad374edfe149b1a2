"""The tool that counts a battle's inputs: it must count each one, and notice a choice that is not right."""

import sys

import pytest
from msgspec import structs

from game.engine.answers import Moves, Pick
from game.engine.game import Game
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.systems.eggzone.orders.planner import EggZonePlanner
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from tests.paths import ROOT
from tests.systems.eggzone.staging import Stage
from tests.systems.eggzone.ui.test_card_screen import DECK, opening

sys.path.append(str(ROOT / "tools"))

from counting.audit import Audit
from counting.battle import Player, count_a_battle
from counting.cards import give_cards, intentions_in
from counting.choices import Computer
from counting.hands import Hands
from counting.window import Window


def skirmish():
    """A tank that is well away from the focal point, where it would also have a shot."""
    stage = Stage(focal_points=[(24, 24)]).place("a1", "Sabre", (24, 10)).place("b1", "Sabre", (24, 34))
    return stage.start()


def records_of(game):
    return [given for step in game.steps for given in step.inputs]


def test_it_plays_an_order_through_the_window_and_counts_the_drag_and_the_key():
    game = skirmish().game
    hands = Hands(Window(game))
    Player(hands, Computer(0)).go_on()
    assert hands.inputs == {"Drafting moves and volleys": 1, "Confirming orders": 1}
    assert [record.decision for record in records_of(game)] == ["move a1", "shoot a1"]
    assert hands.misses == []


def test_it_gives_the_engine_the_computers_own_cards_through_the_card_screen():
    game = opening(("Static", "Floor Plans", "Staff Work"), ("Stray Shell", "Field Repairs")).game
    expected, computer = Game(game.ruleset, game.setup, game.step), Computer(1)
    while expected.decision.prompt.kind in (PromptKind.DISCARD, PromptKind.CARDS, PromptKind.CARD_TARGET):
        expected.answer(computer.answer_in(expected))
    assert any(event.reveals for event in expected.events)
    hands = Hands(Window(game))
    give_cards(hands, computer)
    assert (game.now.state, game.events, hands.misses) == (expected.now.state, expected.events, [])


class CardSharp(Computer):
    """It plays every card that it can, on the first target, and leaves all else at its default."""

    def answer_in(self, game):
        plays = [option for option in game.decision.options if option.card and option.verdict]
        is_playing = plays and game.decision.prompt.kind is PromptKind.CARDS
        return Pick(plays[0].id) if is_playing else game.decision.default()


def test_it_foresees_a_card_that_follows_one_whose_damage_raises_a_question():
    stage = Stage(deck=DECK).terrain("building", 20, 20, 24, 24).indoors("b1", "Warriors")
    stage.models["b1.1"] = structs.replace(stage.models["b1.1"], dp=1)
    game, computer = opening(("Gas Main", "Static"), (), dice=(6,) * 9, stage=stage).game, CardSharp(0)
    plays = intentions_in(game, computer)[0].plays
    assert [play.card.name for play in plays[:2]] == ["Gas Main", "Static"]
    while not any(event.reveals for event in game.events):
        game.answer(computer.answer_in(game))
    assert game.decision.prompt.kind is PromptKind.DAMAGED_BASE


@pytest.mark.parametrize(("short", "is_missed"), [(0, False), (0.9, False), (1.1, True)])
def test_the_audit_allows_a_move_an_inch_from_the_computers_and_no_more(short, is_missed):
    game, computer = skirmish().game, Computer(0)
    audit, wanted = Audit(game, computer), computer.answer_in(game)
    x, y = wanted.routes[0].path[-1]
    game.answer(Moves(game.decision.steer("a1.1", (x, y - short)), wanted.finish))
    assert bool(list(audit.misses())) == is_missed


def test_the_audit_notices_fire_that_is_held():
    game, computer = skirmish().game, Computer(0)
    audit = Audit(game, computer)
    game.answer(computer.answer_in(game))
    game.answer(Pick("hold"))
    assert [miss.words for miss in audit.misses()] == [
        "shoot a1 was answered with hold, and not 1 of weapon 0 at b1.1"
    ]


def test_the_audit_notices_an_answer_that_the_draft_did_not_show():
    game, computer, planner = skirmish().game, Computer(0), EggZonePlanner()
    audit = Audit(game, computer)
    offered = planner.finish(Order(Forecast.of(game, planner.is_activating), "a1.1"))
    audit.expect(0, offered.parts)
    game.answer(computer.answer_in(game))
    (miss,) = audit.misses()
    assert miss.words.endswith("which the draft did not show")


@pytest.mark.soak
def test_a_whole_battle_is_played_with_no_choice_missed():
    count = count_a_battle(0)
    assert count.misses == []
    assert count.inputs["Confirming orders"] > 0
