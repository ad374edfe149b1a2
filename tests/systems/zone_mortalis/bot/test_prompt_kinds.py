"""Each kind of prompt reaches its tactic, which shows in the reason that the computer gives."""

import pytest

from game.bot.bot import Bot
from game.engine.answers import Faces
from game.engine.decisions import Prompt, Throw
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from tests.systems.skirmish.prompts import reason_given_for
from tests.systems.zone_mortalis.staging import Deck, column


def setting_up():
    deck = Deck(objectives=[(24, 12)]).a("Captain", None).a("Space Marine", None).b("Ork Boy", None)
    return deck.start("ends", [6, 1], west=None)


def in_reserve():
    deck = Deck(objectives=[(10, 12)]).a("Terminator", None).a("Terminator", None)
    return deck.start("arrivals", reserves=("A1", "A2"))


def face_to_face(phase):
    deck = Deck().a("Ork Nob", *column(10, 3, 8)).a("Ork Nob", *column(10, 2, 15))
    return deck.b("Guardsman", *column(14, 5, 6)).b("Guardsman", *column(14, 5, 15)).start(phase, [5] * 60)


def fleeing():
    return Deck().a("Guardsman", *column(10, 5)).start("morale", [6], turn={"lost": {"A1": 2}})


def in_a_fight():
    deck = Deck().a("Space Marine", (10, 5)).a("Space Marine", (10, 18), (7.5, 18))
    return deck.b("Dreadnought", (11.5, 5)).b("Dreadnought", (11.5, 18)).start("fight", [1] * 60)


def at_a_locked_airlock():
    deck = Deck(objectives=[(30, 12)]).bulkhead(access="locked")
    return deck.a("Terminator", (19.2, 11)).a("Terminator", (19.2, 13)).start("fight")


CASES = {
    PromptKind.EDGE: (setting_up, "either end"),
    PromptKind.UNIT_TO_DEPLOY: (setting_up, "characters go behind"),
    PromptKind.DEPLOY: (setting_up, "Set up as far along its way"),
    SharedPromptKind.FIRST_TURN: (setting_up, "gets to the objectives first"),
    PromptKind.UNIT_TO_MOVE: (lambda: face_to_face("movement"), "units in front first"),
    PromptKind.MOVE: (lambda: face_to_face("movement"), " it can "),
    PromptKind.UNIT_TO_ARRIVE: (in_reserve, "scores nothing"),
    PromptKind.ARRIVE: (in_reserve, "Land as near as it may"),
    PromptKind.UNIT_TO_SHOOT: (lambda: face_to_face("shooting"), "worth attacking: Guardsman"),
    PromptKind.SHOOT: (lambda: face_to_face("shooting"), "Aim at Guardsman"),
    SharedPromptKind.CASUALTY: (fleeing, "cheapest model"),
    PromptKind.UNIT_TO_CHARGE: (lambda: face_to_face("charge"), "promises most"),
    PromptKind.CHARGE_TARGET: (lambda: face_to_face("charge"), "The charge reaches"),
    PromptKind.MORE_CHARGE_TARGETS: (lambda: face_to_face("charge"), "One target is enough"),
    PromptKind.OVERWATCH: (lambda: face_to_face("charge"), "Aim at Ork Nob"),
    PromptKind.CHARGE_MOVE: (lambda: face_to_face("charge"), "into the fight"),
    PromptKind.UNIT_TO_FIGHT: (in_a_fight, "hits hardest"),
    PromptKind.PILE_IN: (in_a_fight, "Close in"),
    PromptKind.FIGHT: (in_a_fight, "Aim at Dreadnought"),
    PromptKind.CONSOLIDATE: (lambda: in_a_fight().pick("A1").pick("stay"), "Close in"),
    PromptKind.UNIT_TO_FORCE_AIRLOCK: (at_a_locked_airlock, "worth attacking: airlock"),
    PromptKind.FORCE_AIRLOCK: (lambda: at_a_locked_airlock().pick("A1"), "Force airlock"),
}


@pytest.mark.parametrize("kind", [*PromptKind, *SharedPromptKind])
def test_each_kind_of_prompt_gets_its_tactic(kind):
    stage, words = CASES[kind]
    assert words in reason_given_for(kind, stage())


def test_typed_dice_get_the_seeded_roll():
    throw = Throw(Prompt("dice", 0, "roll a die"), (4,))
    stage, _ = CASES[PromptKind.EDGE]
    assert Bot(0).answer(throw, stage().now) == Faces((4,))
