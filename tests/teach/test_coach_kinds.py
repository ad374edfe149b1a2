"""The coach's files name only kinds of prompt that exist."""

import pytest

from game.systems.deadzone.rules.state import prompts as deadzone
from game.systems.deathzap.rules import prompts as deathzap
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.rules.decisions import prompts as eggzone
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.teach.coach import coach_script

KINDS = {
    "eggzone": {*eggzone.PromptKind, *FieldPromptKind},
    "deathzap": {*deathzap.PromptKind, *SharedPromptKind},
    "deadzone": {*deadzone.PromptKind},
}


@pytest.mark.parametrize("game", KINDS)
def test_every_decision_that_the_coach_knows_is_a_kind_of_prompt(game):
    assert set(coach_script(game).decisions) - KINDS[game] == set()
