import pytest

from game.systems.eggzone.field_setup import scoring
from game.systems.eggzone.field_setup.state import Mission, MissionKind, ObjectiveMarker
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rules.queries.shooting.targeting import aims
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.field_setup.staging import PLACES, PLAIN, FieldStage
from tests.systems.eggzone.staging import around, covers


def commanders(first=3, second=0):
    return FieldStage().place("a1", "Wolf", None, cv=first).place("b1", "Despot", None, cv=second)


def goals(stage):
    return [mission.goal for mission in stage.now.state.missions]


def standing(stage, goal, dice=(), **state):
    stage.on_mission(goal, dice, phase=Phase.PRIORITY, **state)
    return scoring.standing(stage.now, stage.now.state.missions[0])


@covers("F3.1")
@pytest.mark.parametrize(
    ("face", "goal"),
    [
        *enumerate(
            ["kill points", "artifact", "objectives", "capture and control", "zone control", "assassinate"], 1
        )
    ],
)
def test_a_die_gives_the_primary_and_an_army_with_no_commander_keeps_it(face, goal):
    assert goals(commanders(0).at_stage(Part.MISSIONS, [face, 1, 5])) == [goal, "kill points", "zone control"]


@pytest.mark.parametrize(
    ("rolled", "check", "goal"),
    [(4, 2, "zone control"), (4, 3, "zone control"), (4, 4, "capture and control"), (6, 1, "kill points")],
)
def test_a_command_check_adds_one_and_six_wraps(rolled, check, goal):
    assert goals(commanders().at_stage(Part.MISSIONS, [rolled, 1, check, 1]).pick("check"))[0] == goal


@covers("F3.2")
def test_the_secondary_is_one_shared_die_and_each_mission_rolls_its_own_markers():
    stage = commanders().at_stage(Part.MISSIONS, [3, 2, 3, 1, 1, 5, 6, 2, 3, 4]).pick("keep")
    assert stage.now.state.missions == (
        Mission(MissionKind.OBJECTIVES, 0, (1, 1, 5)),
        Mission(MissionKind.ARTIFACT, 1, (6,)),
        Mission(MissionKind.OBJECTIVES, None, (2, 3, 4)),
    )
    assert (stage.asked, [own.label for own in stage.game.scene.markers]) == ("zone", list("123456"))


@covers("F3.3")
@pytest.mark.parametrize(
    ("first", "second", "shared", "winner"),
    [(1, 1, 4, 0), (3, 4, 1, 1), (1, 4, 4, 1), (1, 4, 3, None), (4, 1, 1, 0), (3, 3, 3, None)],
)
def test_a_sole_primary_wins_then_the_secondary_and_then_it_is_a_draw(first, second, shared, winner):
    """The first side has marker 1, the second has marker 4, and nobody has marker 3."""
    stage = FieldStage().place("a1", "Sabre", PLACES[0]).place("b1", "Hunter", PLACES[3])
    missions = (
        Mission(MissionKind.ARTIFACT, side, (own,))
        for side, own in zip((0, 1, None), (first, second, shared), strict=True)
    )
    assert stage.start(missions=tuple(missions), phase=Phase.END, turn=6).game.outcome.winner == winner


@covers("F4.1")
def test_kill_points_count_each_model_and_a_tie_is_nobodys():
    stage = FieldStage().place("a1", "Sabre", (5, 5), (7, 5)).place("b1", "Hunter", (5, 40), (7, 40))
    field = stage.start().now.without(["b1.1"])
    assert scoring.standing(field, PLAIN[0])[1:] == ((35, 0), (True, False))
    assert scoring.standing(field.without(["a1.2"]), PLAIN[0])[1:] == ((35, 35), (False, False))


@covers("F4.2")
@pytest.mark.parametrize(("far", "counts"), around(6))
def test_the_artifact_goes_to_more_points_within_6(far, counts):
    stage = FieldStage().place("a1", "Sabre", (24 + far, 18)).place("b1", "Warriors", (24, 19))
    stage.place("b2", "Marauder", (21, 18)).place("b3", "Hunter", "b2.1")
    assert standing(stage, MissionKind.ARTIFACT, (2,))[1:] == ((35 * counts, 25), (counts, not counts))


@covers("F4.2", "5.4")
@pytest.mark.parametrize(("far", "counts"), around(6))
def test_a_landed_phoenix_outweighs_a_hunter_at_the_artifact(far, counts):
    stage = FieldStage().place("a1", "Phoenix", (24 + far, 18), flying=False).place("b1", "Hunter", (22, 18))
    assert standing(stage, MissionKind.ARTIFACT, (2,))[1:] == ((190 * counts, 35), (counts, not counts))


@covers("F3.3")
@pytest.mark.parametrize(
    ("goal", "numbers", "at"),
    [
        (MissionKind.OBJECTIVES, (2, 2, 2), (24, 18)),
        (MissionKind.ZONE_CONTROL, (), (10, 10)),
        (MissionKind.CAPTURE, (), (8, 44)),
    ],
)
@pytest.mark.parametrize("flying", [True, False])
def test_an_aircraft_holds_markers_and_ground_only_when_landed(goal, numbers, at, flying):
    stage = FieldStage().place("a1", "Condor", at, flying=flying).place("b1", "Hunter", None)
    assert bool(standing(stage, goal, numbers).figures[0]) != flying


@covers("F4.2")
@pytest.mark.parametrize(("kind", "points"), [("forest", 0), ("building", 25)])
def test_infantry_measure_to_the_artifact_from_the_edge_only_of_a_building(kind, points):
    stage = FieldStage().terrain(kind, 26, 14, 38, 22).place("a1", "Sabre", (5, 5))
    stage.place("b1", "Warriors", (32, 18), inside=0, away_from_wall=kind == "building")
    assert standing(stage, MissionKind.ARTIFACT, (2,)).figures == (0, points)


@covers("F4.3")
@pytest.mark.parametrize(("far", "touches"), around(0.65 + 0.3))
def test_an_objective_goes_to_more_models_in_contact_and_repeats_add_up(far, touches):
    stage = FieldStage().place("a1", "Sabre", (8 + far, 18)).place("b1", "Hunter", PLACES[1])
    assert standing(stage, MissionKind.OBJECTIVES, (1, 2, 1)).figures == (2 * touches, 1)


def test_a_carried_objective_is_held_whoever_touches_it():
    stage = (
        FieldStage().place("a1", "Legionnaires", (8, 17.3)).place("b1", "Warriors", (7.4, 18.4), (8.6, 18.4))
    )
    carried = (ObjectiveMarker(PLACES[0], "a1.1", (8, 17.3)), *map(ObjectiveMarker, PLACES[1:]))
    assert standing(stage, MissionKind.OBJECTIVES, (1, 2, 3)).figures == (0, 1)
    assert standing(stage, MissionKind.OBJECTIVES, (1, 2, 3), markers=carried).figures == (1, 0)


@covers("F4.4")
@pytest.mark.parametrize(
    ("places", "figures", "is_met"),
    [
        ([(8, 4), (8, 44)], (2, 1), True),
        ([(8, 4), (24, 4)], (2, 1), False),  # none of the enemy's
        ([(8, 44), (24, 44)], (2, 1), False),  # none of its own
        ([(8, 4), (8, 36)], (1, 1), False),  # zone 4 is not in use
        ([(8, 0.65), (15.35, 44)], (2, 1), True),
        ([(8, 4), (15.36, 44)], (1, 1), False),  # on the line between two zones
    ],
)
def test_capture_and_control_needs_a_zone_of_each_side_and_more_in_all(places, figures, is_met):
    stage = FieldStage().place("a1", "Sabre", *places).place("b1", "Hunter", (40, 44))
    found = standing(stage, MissionKind.CAPTURE)
    assert (found.figures, found.is_met[0]) == (figures, is_met)


@covers("F4.5")
@pytest.mark.parametrize(("x", "counts"), around(24 - 0.65))
def test_a_quarter_goes_to_more_points_wholly_in_it(x, counts):
    stage = FieldStage().place("a1", "Sabre", (x, 10)).place("b1", "Warriors", (5, 5))
    assert standing(stage, MissionKind.ZONE_CONTROL).figures == (int(counts), int(not counts))


@covers("F4.6")
def test_the_hunter_picks_among_the_highest_cv_and_as_the_secondary_both_hunt():
    stage = commanders(3, 2).place("b2", "Despot", None, cv=2).place("b3", "Despot", None, cv=1)
    stage.at_stage(Part.MISSIONS, [1, 1, 6]).pick("keep", "keep")
    assert (stage.side, stage.option_ids) == (0, ["b1.1", "b2.1", "finish"])
    secondary = stage.pick("b2.1").now.state.missions[2]
    assert secondary.targets == ("b2.1", "a1.1")
    assert scoring.standing(stage.now.without(["b2.1"]), secondary).is_met == (True, False)
    assert scoring.standing(stage.now.without(["b2.1", "a1.1"]), secondary).is_met == (False, False)


@pytest.mark.parametrize(("place", "penalty"), [((10, 20), 1), ("b2.1", 1), (None, 0)])
def test_a_target_that_is_on_the_table_in_turn_1_is_harder_to_hit_ever_after(place, penalty):
    stage = (
        FieldStage()
        .place("a1", "Sabre", (10, 10))
        .place("b1", "Despot", place, cv=2)
        .place("b2", "Intruder", (40, 40))
    )
    hunts = (
        Mission(MissionKind.ASSASSINATE, 0, (), ("b1.1", None)),
        PLAIN[1],
        Mission(MissionKind.ASSASSINATE, None, (), ("b1.1", None)),
    )
    field = stage.start(missions=hunts, turn=1, phase=Phase.END).now.with_model(
        "b1.1", at=(10, 20), aboard=None
    )
    (aim,) = aims(field, ("a1.1", 0), [field.body("b1.1")])
    assert (field.state.turn, sum(own.value for own in aim.attack.modifiers if own.rule == "F4.6")) == (
        2,
        penalty,
    )


@pytest.mark.parametrize(("place", "winner"), [(None, 0), ((40, 40), None)])
def test_a_target_that_never_comes_on_counts_as_killed(place, winner):
    stage = FieldStage().place("a1", "Sabre", (10, 10)).place("b1", "Despot", place, cv=2)
    assert (
        stage.on_mission(
            MissionKind.ASSASSINATE, (), ("b1.1", None), phase=Phase.END, turn=6
        ).game.outcome.winner
        == winner
    )
