"""What Enter would do keeps out of a danger that the order's own risks would show."""

import pytest

from tests.systems.eggzone.orders.commanding import Commander
from tests.systems.eggzone.staging import Stage


def arriving(stage):
    return Commander(stage.place("a1", "Condor", None).place("a2", "Sabre", "a1.1").start())


def test_a_dropship_arrives_as_far_on_as_the_enemys_aa_cannot_get_at_it():
    commander = arriving(Stage([(12, 24)]).place("b1", "Reaper", (12, 30), (14, 30)))
    x, y = commander.order.after.at("a1.1")
    assert "Reapers 1" not in commander.risks and y > 8
    assert "Reapers 1" in commander.drag("a1.1", (x, 18)).risks


def with_aa_aboard(**figures):
    stage = Stage([(12, 24)]).place("b1", "Marauder", (12, 46), figures={"weapons": (), **figures})
    return stage.place("b2", "Reaper", "b1.1", "b1.1")


def test_a_dropship_arrives_just_short_of_aa_that_could_be_unloaded():
    commander = arriving(with_aa_aboard(move=24))
    x, y = commander.order.after.at("a1.1")
    assert "Reapers 2" not in commander.risks and y > 8
    assert "Reapers 2" in commander.drag("a1.1", (x, y + 1.6)).risks


def test_a_dropship_that_is_safe_nowhere_arrives_by_a_half_move():
    commander = arriving(with_aa_aboard(move=60))
    assert "Reapers 2" in commander.risks
    assert 7.5 <= commander.order.after.at("a1.1")[1] <= 9


def test_a_dropship_withdraws_from_aa_although_passengers_could_reach_it_anywhere():
    stage = with_aa_aboard(move=60).place("a", "Condor", (12, 20))
    commander = Commander(stage.place("b", "Reaper", (10, 34), (12, 34), (14, 34)).start())
    assert [label for label in commander.risks if label.startswith("Reapers")] == ["Reapers 2"]


def test_nobody_is_told_to_move_closer_to_a_target_that_they_cannot_harm():
    stage = (
        Stage()
        .place("a", "Slayer", (10, 10), options=("Acid Streamer",))
        .place("b", "Gladius", (10, 30))
        .start()
    )
    refusal = Commander(stage).click("b.1").refusal
    assert "cannot damage armour 10" in refusal.text and "closer" not in refusal.text


@pytest.mark.parametrize(("y", "withdraws"), [(20, True), (8, False)])
def test_a_dropship_that_would_be_shot_down_where_it_is_withdraws(y, withdraws):
    stage = Stage().place("a", "Condor", (12, y)).place("b", "Reaper", (10, 34), (12, 34), (14, 34))
    commander = Commander(stage.start())
    assert (commander.order.after.at("a.1")[1] < y, "Reapers" in commander.risks) == (withdraws, False)


@pytest.mark.parametrize(("reapers_y", "withdraws"), [(33, True), (47, False)])
def test_a_dropship_flies_out_of_danger_with_what_is_left_after_a_drop(reapers_y, withdraws):
    stage = Stage([(12, 21)]).place("a", "Condor", (12, 16)).place("a2", "Sabre", "a.1")
    commander = Commander(stage.place("b", "Reaper", *[(x, reapers_y) for x in (10, 12, 14)]).start())
    after = commander.order.after
    assert after.on_table("a2") and after.models["a.1"].flying
    assert (after.at("a.1")[1] < 15, "Reapers" in commander.risks) == (withdraws, False)
    steps = commander.draft.planner.words(commander.order, commander.draft.focus).steps
    assert steps[-1].words.endswith("flies on" if withdraws else "lifts off")


def test_a_click_on_an_enemy_that_a_move_brings_in_range_drafts_the_move_and_the_volley():
    stage = Stage().place("a", "Hunter", (10, 10), (12, 10)).place("b", "Sabre", (11, 26))
    commander = Commander(stage.start()).click("b.1")
    assert (commander.refusal, commander.title) == (None, "Move and fire at Sabre")
    assert len(commander.order.volleys[0].shots.shots) == 2
    assert 14 <= commander.order.after.at("a.1")[1] < 15.5


def test_aircraft_in_danger_are_warned_of_each_others_blast():
    def risks(gap):
        stage = Stage().place("a1", "Condor", (12, 20)).place("a2", "Raven", (12 + gap, 20), group=2)
        return (
            Commander(stage.place("b", "Reaper", (12, 34)).start()).pick("a1.1").drag("a1.1", (12, 20)).risks
        )

    assert ["A blast would hit Raven 2" in risks(gap) for gap in (4, 4.1)] == [True, False]


def test_a_dropships_potshot_at_a_target_that_has_gone_stops_nothing():
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Condor", (14, 12))
    stage = stage.place("b", "Hunter", (10, 18), (13, 19)).start([6, 6, 1, 1, 1, 1])
    commander = Commander(stage).pick("a2.1")
    target = commander.order.volleys[0].shots.shots[0].target
    commander.pick("a1.1").click(target).pick("a2.1")
    assert commander.order.volleys[0].shots.shots[0].target == target
    commander.confirm()
    assert (stage.dp(target), commander.match.interruption) == (0, None)
    assert any(line.startswith("Condor 2:") for line in stage.log)


def test_like_rows_on_two_squads_are_one_that_names_both():
    stage = Stage().terrain("building", 20, 18, 26, 24, 4, name="the Mill").place("a1", "Condor", (23, 5))
    stage.place("a2", "Bear", "a1.1").place("a3", "Bear", "a1.1")
    stage.place("a4", "Legionnaires", "a2.1", "a2.1").place("a5", "Legionnaires", "a3.1", "a3.1")
    draft = Commander(stage.start()).pick("a1.1").click((23, 21)).draft
    *_, preview = draft.planner.consequences(draft.current, draft.focus)
    rows = [row for row in preview.report.sections[0].rows if row.label == "Out of sight in the Mill"]
    assert [row.note for row in rows] == ["for Legionnaires 4 and 5"]


def test_a_dropship_that_gives_air_cover_in_the_last_turn_stays():
    stage = (
        Stage([(12, 22)]).place("a", "Condor", (12, 20)).place("b", "Reaper", (10, 34), (12, 34), (14, 34))
    )
    assert Commander(stage.start(turn=6)).order.after.at("a.1") == (12, 20)


def test_artillery_is_put_down_as_it_arrives_and_is_not_flown_to_the_front():
    stage = Stage([(24, 24)]).place("a1", "Raven Light", None).place("a2", "Longbow", "a1.1")
    after = Commander(stage.place("b", "Hunter", (24, 44)).start()).order.after
    assert after.models["a2.1"].aboard is None and 6 < after.at("a2.1")[1] < 15


def test_jets_that_only_pick_an_edge_are_offered_after_the_rest():
    stage = Stage().place("a1", "Archangel", None).place("a2", "Condor", None).place("a3", "Sabre", "a2.1")
    assert Commander(stage.place("b", "Hunter", (24, 44)).start()).order.piece == "a2.1"
