"""An order is never called safe while the enemy's jets or passengers could fire on it."""

import pytest

from game.engine.answers import Pick
from tests.systems.eggzone.orders.test_consequences import Drafted, held
from tests.systems.eggzone.staging import Stage

SAFE = "Out of the enemy’s reach"


def sabre():
    return Stage().place("a", "Sabre", (4, 4))


@pytest.mark.parametrize(
    ("state", "note"),
    [
        ({}, "this turn, jet"),
        ({"turn": 1}, "next turn, jet"),
        ({"spent": ("A1", "B1")}, "next turn, jet"),
        ({"spent": ("A1", "B1"), "turn": 6}, None),
    ],
)
def test_a_jet_with_a_run_to_come_is_a_risk_anywhere(state, note):
    order = held(sabre().place("b", "Corsair", None, marker=(48, 48)).start(**state))
    assert [row.note for row in order.risks.values() if row.label == "Corsair"] == ([note] if note else [])
    assert (SAFE in order.gets) is (note is None)


def test_a_jet_without_aa_is_no_risk_to_a_flying_aircraft():
    weapons = Stage().place("b", "Hunter", None).squads["b"].unit.weapons
    stage = Stage().place("a", "Condor", (4, 4))
    stage.place("b", "Corsair", None, marker=(48, 48), figures={"weapons": weapons})
    assert SAFE in held(stage.start()).gets


@pytest.mark.parametrize(
    ("at", "state", "is_a_risk"),
    [
        ((4, 30), {}, True),
        ((47, 47), {}, False),
        ((4, 30), {"turn": 6}, False),  # they may not fire in the turn that they get out (4.2)
        ((4, 30), {"spent": ("A1", "B1")}, False),
    ],
)
def test_passengers_who_could_get_out_in_time_to_fire_next_turn_are_a_risk(at, state, is_a_risk):
    stage = sabre().place("b1", "Marauder", at, figures={"weapons": ()}).place("b", "Hunter", "b1.1")
    order = held(stage.start(**state))
    assert ("Hunter" in order.risks, SAFE in order.gets) == (is_a_risk, not is_a_risk)


@pytest.mark.parametrize("places", [[(4, 4)], [(4, 4), (6, 4), (8, 4)]])
def test_passengers_are_given_the_figure_that_they_would_have_on_the_table(places):
    def risk(hunters_at):
        stage = Stage().place("a", "Sabre", *places)
        stage.place("b1", "Marauder", (6, 24), figures={"weapons": ()}).place("b", "Hunter", *hunters_at)
        return held(stage.start(turn=2)).risks["Hunters"].value

    assert risk(["b1.1", "b1.1"]) == risk([(5, 14), (7, 14)])
    assert risk(["b1.1", "b1.1"]).endswith("% lost" if len(places) == 1 else " tanks")


@pytest.mark.parametrize("is_loaded", [True, False])
def test_a_loaded_transport_is_named_as_the_target_with_its_passengers_at_stake(is_loaded):
    stage = Stage().place("a", "Raven", (4, 4)).place("b", "Corsair", None, marker=(48, 48))
    risks = held((stage.place("a2", "Wolf", "a.1") if is_loaded else stage).start()).risks
    notes = {"Corsair": "this turn, jet, at Raven", "Passengers at stake": "Wolf 2"}
    assert {label: row.note for label, row in risks.items()} == (
        notes if is_loaded else {"Corsair": "this turn, jet"}
    )
    assert risks["Corsair"].value.endswith("% lost")


def test_infantry_indoors_are_not_called_out_of_reach_of_a_gun_that_can_shell_them():
    stage = (
        Stage().terrain("building", 20, 18, 28, 24, 4).indoors("a", "Legion").place("b", "Hunter", (24, 30))
    )
    order = Drafted(stage.start(), Pick("stay"))
    assert SAFE not in order.gets
    assert "Safe from direct fire" in order.gets
