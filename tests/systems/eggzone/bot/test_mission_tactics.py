"""The computer's play for objectives, focal points and the field set-up's missions, house rules included."""

import pytest

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.mission_staging import LYING, carried, field, first, town
from tests.systems.eggzone.staging import Stage


def play(stage, last_turn):
    """Let the computer play the first side to the end of a turn, while the second passes."""
    while (decision := stage.game.decision) and stage.state.turn <= last_turn:
        if decision.prompt.side:
            stage.answer((decision.passes() or [decision.default()])[0])
        else:
            stage.answer(Bot(0, Strength.HARD).advise(decision, stage.now).answer)
    return stage


def test_an_empty_aircraft_lands_for_an_objective_and_flies_it_off_the_table():
    stage = field().place("a", "Raven Light Troop", (16, 14)).start(objectives=LYING)
    assert first(play(stage, 3)).status is ObjectiveStatus.EXTRACTED


def test_a_garrison_hands_its_objective_to_an_aircraft_that_could_not_carry_the_squad():
    stage = town().indoors("a", "Legionnaires").place("a2", "Falcon", (12, 14), group=2)
    assert first(play(stage.start(objectives=carried("a.1"), turn=3), 6)).squad == "a2"
    assert stage.game.scene.vp == (2, 0)


@pytest.mark.parametrize(("held", "vp"), [(1, 2), (4, 4)])
def test_an_objective_is_taken_off_the_table_only_if_it_is_worth_more_there(held, vp):
    stage = field(held_objective_vp=held).place("a", "Sabre", (10, 2))
    assert play(stage.start(objectives=carried("a.1"), turn=6), 6).game.scene.vp == (vp, 0)


def test_infantry_cross_their_forest_to_reach_a_focal_point():
    stage = Stage([(20, 20)]).terrain("forest", 21, 15, 33, 25).place("b", "Hunter", (46, 46))
    assert play(stage.place("a", "Legionnaires", (31, 20), inside=0).start(), 2).state.loyalty == (0,)


def test_it_drives_right_up_to_a_point_when_the_claim_range_is_short():
    stage = Stage([(24, 24)], claim_range=1).place("a", "Sabre", (24, 20)).place("b", "Hunter", (46, 46))
    assert play(stage.start(), 2).state.loyalty == (0,)


def test_an_aircraft_lands_by_the_artifact_in_the_last_turn():
    stage = FieldStage().place("a1", "Condor", (24, 10)).place("b1", "Hunter", (46, 46))
    assert play(stage.on_mission(MissionKind.ARTIFACT, (2,), turn=6), 6).game.outcome.winner == 0
