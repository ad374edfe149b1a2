"""Each kind of prompt reaches its tactic, which shows in the reason that the computer gives."""

import pytest

from game.bot.bot import Bot
from game.engine.answers import Faces
from game.engine.decisions import Prompt, Throw
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Phase
from tests.systems.deadzone.staging import Yard, score
from tests.systems.skirmish.prompts import reason_given_for


def setting_up():
    return Yard().a("Tac", None).b("Human", None).start(turn={}, phase=Phase.EDGES, north=None)


def at_range(dice=(), turn=None):
    yard = Yard().a("Tac", "D2", frags=1).a("Dog", "A1")
    return yard.b("Human", "D5").b("Human", "E5").start(dice, turn)


def moved_in():
    return Yard().a("Stage 2A", "D4").b("Tac", "D5").b("Tac", "D5").start().pick("to D5")


CASES = {
    PromptKind.EDGE: (setting_up, "either edge"),
    PromptKind.DEPLOY: (setting_up, "Spread out"),
    PromptKind.MODEL_TO_ACTIVATE: (lambda: at_range(turn={}), "has a good attack"),
    PromptKind.ACTION: (at_range, ", then "),
    PromptKind.BLAZE_AWAY_CUBE: (lambda: at_range().pick("blaze away"), "to cow Human"),
    PromptKind.THROW_CUBE: (lambda: at_range().pick("throw"), "to land there"),
    PromptKind.FREE_SHOT: (lambda: at_range(score(3, 3) + [1] * 20).pick("shoot B.1"), "Shoot Human"),
    PromptKind.ENEMY_TO_FIGHT: (moved_in, "Fight Tac"),
    PromptKind.DEFENCE: (moved_in, "better balance"),
}


@pytest.mark.parametrize("kind", PromptKind)
def test_each_kind_of_prompt_gets_its_tactic(kind):
    stage, words = CASES[kind]
    assert words in reason_given_for(kind, stage())


def test_typed_dice_get_the_seeded_roll():
    throw = Throw(Prompt("dice", 0, "roll a die"), (4,))
    stage, _ = CASES[PromptKind.EDGE]
    assert Bot(0).answer(throw, stage().now) == Faces((4,))
