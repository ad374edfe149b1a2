"""Each kind of prompt reaches its tactic, which shows in the reason that the computer gives."""

import pytest

from game.bot.bot import Bot
from game.engine.answers import Faces
from game.engine.decisions import Prompt, Throw
from game.systems.deathzap.rules.prompts import PromptKind
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from tests.systems.deathzap.staging import Square, column
from tests.systems.skirmish.prompts import reason_given_for


def setting_up():
    square = Square().a("Riflemen", None).a("Snail Tank", None).b("Riflemen", None)
    return square.start("edges", "61", edge=None)


def face_to_face(phase, dice=""):
    square = Square().a("Riflemen", *column(5, 2)).a("Riflemen", *column(5, 2, 15))
    return square.b("Riflemen", *column(15, 5)).start(phase, dice)


CASES = {
    PromptKind.EDGE: (setting_up, "any edge"),
    PromptKind.UNIT_TO_DEPLOY: (setting_up, "toughest unit"),
    PromptKind.DEPLOY: (setting_up, "Here it"),
    SharedPromptKind.FIRST_TURN: (setting_up, "moves second"),
    PromptKind.UNIT_TO_MOVE: (lambda: face_to_face("movement"), "toughest unit"),
    PromptKind.MOVE: (lambda: face_to_face("movement"), "Here it"),
    PromptKind.UNIT_TO_SHOOT: (lambda: face_to_face("shooting"), "best shot goes first"),
    PromptKind.SHOOT: (lambda: face_to_face("shooting"), "defence dice and Size"),
    SharedPromptKind.CASUALTY: (
        lambda: (
            Square().a("Riflemen", (5, 5)).b("Riflemen", *column(15, 5)).start(turn={"wounds": {"B1": 1}})
        ),
        "weakest weapon",
    ),
}


@pytest.mark.parametrize("kind", [*PromptKind, *SharedPromptKind])
def test_each_kind_of_prompt_gets_its_tactic(kind):
    stage, words = CASES[kind]
    assert words in reason_given_for(kind, stage())


def test_typed_dice_get_the_seeded_roll():
    throw = Throw(Prompt("dice", 0, "roll a die"), (4,))
    stage, _ = CASES[PromptKind.EDGE]
    assert Bot(0).answer(throw, stage().now) == Faces((4,))
