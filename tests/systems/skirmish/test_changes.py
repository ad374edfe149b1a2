"""The keywords of each typed update are the fields of the struct that it changes."""

from typing import get_type_hints

import pytest

from game.systems.deadzone.rules.state import state as deadzone
from game.systems.deathzap.rules import state as deathzap
from game.systems.skirmish.rules.state.state import ModelState, ModelStateChanges
from game.systems.zone_mortalis.rules.state import state as zone_mortalis

GAMES = deadzone, deathzap, zone_mortalis


@pytest.mark.parametrize(
    ("struct", "changes"),
    [
        (ModelState, ModelStateChanges),
        *((game.Turn, game.TurnChanges) for game in GAMES),
        *((game.State, game.StateChanges) for game in GAMES),
    ],
)
def test_the_keywords_have_the_names_and_types_of_the_fields(struct, changes):
    assert get_type_hints(changes) == get_type_hints(struct)
