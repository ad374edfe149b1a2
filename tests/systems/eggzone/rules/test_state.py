"""What a new turn clears, and the keywords that change a state."""

from typing import get_type_hints

import pytest
from msgspec import structs

from game.engine.events import Event
from game.systems.eggzone.field_setup.changes import FieldStateChanges, MarkerChanges
from game.systems.eggzone.field_setup.state import FieldState, ObjectiveMarker
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.state.changes import ModelChanges, ObjectiveChanges, StateChanges
from game.systems.eggzone.rules.state.command_cards import CardEffect, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import (
    GroundType,
    Model,
    ModelTurnState,
    Objective,
    State,
    TurnState,
)
from tests.systems.eggzone.staging import Stage


def values_of(record, base):
    """Return the fields that a record inherits from a base class, by name."""
    return {name: getattr(record, name) for name in base.__struct_fields__}


def assert_none_is_default(values, base):
    defaults = structs.asdict(base())
    assert [name for name in defaults if values[name] == defaults[name]] == []


@pytest.mark.parametrize(
    ("changes", "struct"),
    [
        (StateChanges, State),
        (ModelChanges, Model),
        (ObjectiveChanges, Objective),
        (FieldStateChanges, FieldState),
        (MarkerChanges, ObjectiveMarker),
    ],
)
def test_the_keywords_of_a_change_are_the_fields_of_its_struct(changes, struct):
    assert get_type_hints(changes) == get_type_hints(struct)


def test_a_new_turn_clears_all_that_lasts_for_one_turn():
    # A field that is not named here is taken to hold squads.
    state = dict.fromkeys(TurnState.__struct_fields__, ("a",)) | {
        "battlegroup": "A1",
        "spent": ("A1", "B1"),
        "card_effects": (CardEffect("a", PrintedEffect(EffectKind.MOVE, 1, "friend"), "A card"),),
    }
    model = dict.fromkeys(ModelTurnState.__struct_fields__, ("a",)) | {
        "moved": 1.0,
        "ground_type": GroundType.OPEN,
        "halved": True,
        "fired": (0,),
        "leeway": 1.0,
    }
    assert_none_is_default(state, TurnState)
    assert_none_is_default(model, ModelTurnState)
    stage = Stage().place("a", "Sabre", (10, 10), **model).place("b", "Hunter", (40, 40))
    stage.start(**state).until("priority")
    assert stage.state.turn == 3
    assert values_of(stage.state, TurnState) == structs.asdict(TurnState())
    assert values_of(stage.now.models["a.1"], ModelTurnState) == structs.asdict(ModelTurnState())


def test_fields_keep_the_keys_that_saves_use():
    # A key that is not known is ignored on loading, so a changed one would silently lose its value.
    assert {"boons", "storming", "fallen", "shaken", "laid", "razed", "rolled"} <= set(
        FieldState.__struct_encode_fields__
    )
    assert {"active", "waiting"} <= set(FieldState.__struct_encode_fields__)
    assert {"going", "hidden", "used"} <= set(Model.__struct_encode_fields__)
    assert {"active", "passive"} <= set(Unit.__struct_encode_fields__)
    assert "sides" in Event.__struct_encode_fields__
