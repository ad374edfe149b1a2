import pytest

from game.engine.edits import Remove
from game.engine.marks import Label
from game.systems.eggzone.field_setup.state import Mission, MissionKind, ObjectiveMarker
from tests.systems.eggzone.field_setup.staging import PLACES, PLAIN, FieldStage
from tests.systems.eggzone.staging import around, covers

QUICK = {"move": 12.0}


def table():
    return FieldStage().place("b1", "Hunter", (46, 46))


def carrying(stage, carrier="a1.1", at=(8, 18), **marker):
    markers = (ObjectiveMarker(at, carrier, at, **marker), *map(ObjectiveMarker, PLACES[1:]))
    return stage.on_mission(MissionKind.OBJECTIVES, (1, 1, 1), markers=markers)


def marker(stage):
    return stage.now.state.markers[0]


@covers("F4.7")
@pytest.mark.parametrize(("gap", "touches"), around(0.8))
def test_infantry_pick_up_a_marker_that_they_touch(gap, touches):
    stage = table().place("a1", "Legionnaires", (8, 16)).on_mission(MissionKind.OBJECTIVES, (1, 1, 1))
    assert marker(stage.move((8, 18 - gap))).carrier == ("a1.1" if touches else None)


def test_no_vehicle_picks_one_up_and_nobody_an_artifact_or_a_marker_that_is_not_in_play():
    tank = table().place("a1", "Sabre", (8, 16)).on_mission(MissionKind.OBJECTIVES, (1, 1, 1))
    unused = table().place("a1", "Legionnaires", (8, 16)).on_mission(MissionKind.OBJECTIVES, (2, 2, 2))
    missions = Mission(MissionKind.OBJECTIVES, 0, (1, 1, 1)), Mission(MissionKind.ARTIFACT, 1, (1,)), PLAIN[2]
    relic = table().place("a1", "Legionnaires", (8, 16)).start(missions=missions)
    assert [marker(own.move((8, 18))).carrier for own in (tank, unused, relic)] == [None] * 3
    assert relic.game.scene.tally[0].figures == (3, 0)


def test_one_is_picked_up_in_passing():
    stage = (
        table()
        .place("a1", "Legionnaires", (8, 14), figures=QUICK)
        .on_mission(MissionKind.OBJECTIVES, (1, 1, 1))
    )
    assert (marker(stage.move((8, 23))).at, marker(stage).carrier) == ((8, 23), "a1.1")


@pytest.mark.parametrize(("far", "is_kept"), around(6))
def test_a_marker_is_left_where_its_6_inches_run_out(far, is_kept):
    stage = carrying(table().place("a1", "Legionnaires", (8, 18), figures=QUICK))
    draft = stage.moves([(11, 18), (11, 15 + far + 2 * (not is_kept))])
    labels = [own.text for own in stage.game.decision.preview(draft.routes).marks if isinstance(own, Label)]
    assert any("left here" in text for text in labels) != is_kept
    assert (marker(stage.answer(draft)).carrier is not None) == is_kept
    assert marker(stage).at == pytest.approx((11, 15 + min(far, 6)))


def test_a_transport_takes_it_no_further():
    stage = table().place("a1", "Raven Light Troop", (8, 18)).place("a2", "Legionnaires", "a1.1")
    assert (marker(carrying(stage, "a2.1").move((8, 40))).at, marker(stage).carrier) == ((8, 24), None)


def test_only_one_activation_a_turn_moves_it():
    stage = table().place("a1", "Legionnaires", (8, 18)).place("a2", "Legionnaires", (11, 18))
    carrying(stage).pick("a1").move((10, 18))
    assert (stage.asked, stage.option_ids) == ("pass marker 1", ["keep", "a2.1"])
    assert (marker(stage.pick("a2.1")).moved, marker(stage).carrier) == (3, "a2.1")
    assert (marker(stage.move((13, 18))).at, marker(stage).carrier) == ((11, 18), None)


@pytest.mark.parametrize(
    ("gap", "moved", "is_offered"), [(1.1, 0, True), (1.11, 0, False), (1, 5, True), (1, 5.01, False)]
)
def test_a_pass_needs_base_contact_and_counts_toward_the_6(gap, moved, is_offered):
    stage = table().place("a1", "Legionnaires", (8, 18)).place("a2", "Legionnaires", (8 + gap, 18), group=2)
    assert (carrying(stage, moved=moved).asked == "pass marker 1") == is_offered


def test_it_may_move_again_next_turn():
    stage = carrying(table().place("a1", "Legionnaires", (8, 18), figures=QUICK)).move((8, 24))
    stage.idle(lambda: stage.now.state.turn == 3 and stage.asked == "move a1")
    assert marker(stage.move((8, 30))).at == (8, 30)


def test_a_dead_carrier_drops_it():
    stage = carrying(table().place("a1", "Legionnaires", (8, 18), (9.5, 18)))
    stage.game.edit(Remove("a1.1"))
    assert (marker(stage).carrier, marker(stage).at) == (None, (8, 18))


def test_infantry_that_enter_a_building_have_the_marker_in_it():
    stage = table().terrain("building", 5, 15, 13, 21).place("a1", "Legionnaires", (14.5, 18))
    stage.on_mission(MissionKind.OBJECTIVES, (1, 1, 1)).move((14, 18), finish="enter 0")
    assert (marker(stage).carrier, marker(stage).at, marker(stage).moved) == ("a1.1", (8, 18), 0)


def test_a_marker_may_move_afresh_in_the_next_turn():
    stage = carrying(table().place("a1", "Legionnaires", (8, 18))).move((10, 18))
    assert (marker(stage).moved, marker(stage).is_spent) == (2, True)
    stage.until("priority")
    assert (marker(stage).moved, marker(stage).is_spent, marker(stage).carrier) == (0, False, "a1.1")
