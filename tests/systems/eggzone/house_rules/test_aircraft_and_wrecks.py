"""House rules for wrecks (4.5), aircraft (5) and fast movers (6)."""

import pytest
import shapely

from game.engine.marks import Tone
from game.systems.eggzone.bot.evaluation.grid import grid_of
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.overlays.landings import landing_overlay
from game.systems.eggzone.rules.queries.landing import AircraftSize, can_land
from game.systems.eggzone.teach.charts import turns, wrecks
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.rules.test_fast_movers import run
from tests.systems.eggzone.rules.test_wrecks import crashed, wrecked
from tests.systems.eggzone.staging import Stage


def last_fate(stage):
    return [event.text for event in stage.game.events if event.rule in ("4.5", "5.6") and not event.detail][
        -1
    ]


@changes("Invader burns", wreck_burns_roll=(3, "Invader is wrecked"))
def test_the_roll_on_which_a_wreck_burns(rules, expected):
    assert last_fate(wrecked([2], Stage(**rules))) == expected


@changes("Invader implodes", wreck_implodes_roll=(5, "Invader burns"))
def test_the_roll_on_which_a_wreck_implodes(rules, expected):
    assert last_fate(wrecked([4], Stage(**rules))) == expected


@changes((4, "5+"), burning_damage_roll=(3, (2, "3+")))
def test_the_damage_inside_a_burning_wreck(rules, expected):
    stage, (left, roll) = wrecked([2, 1, 2, 3, 4, 5], Stage(**rules)), expected
    assert stage.dp("b2.1") == left
    assert f"Warriors 21: damaged on {roll}" in stage.log


@changes(0, imploding_kill_roll=(5, 5))
def test_the_deaths_inside_an_imploding_wreck(rules, expected):
    assert wrecked([4, 4, 1], Stage(**rules)).dp("b2.1") == expected


@changes(
    "Marauder explodes and crashes", crash_explodes_roll=(3, "Marauder is wrecked in an emergency landing")
)
def test_the_roll_on_which_an_aircraft_explodes(rules, expected):
    assert last_fate(crashed([2], Stage(**rules))) == expected


@changes("Marauder is blown apart", catastrophe_roll=(5, "Marauder explodes and crashes"))
def test_the_roll_on_which_a_crash_is_catastrophic(rules, expected):
    assert last_fate(crashed([4], Stage(**rules))) == expected


@changes(0, crash_hit_roll=(4, 1), crash_energy=(9, 1), medium_template=(1, 1))
def test_the_hit_on_a_tank_under_a_crash(rules, expected):
    assert crashed([2, 3, 5], Stage(**rules).place("a2", "Sabre", (20, 12), group=2)).dp("a2.1") == expected


@changes(0, catastrophe_energy=(10, 1))
def test_the_hit_on_a_tank_under_a_catastrophic_crash(rules, expected):
    assert crashed([4, 3, 4], Stage(**rules).place("a2", "Sabre", (20, 12), group=2)).dp("a2.1") == expected


@changes(0, crash_damage_roll=(6, 1))
def test_the_damage_inside_a_crash(rules, expected):
    assert crashed([2, 5], Stage(**rules).place("b2", "Hunter", "b.1")).dp("b2.1") == expected


@changes(0, catastrophe_kill_roll=(5, 1))
def test_the_deaths_inside_a_catastrophic_crash(rules, expected):
    assert crashed([4, 4], Stage(**rules).place("b2", "Hunter", "b.1")).dp("b2.1") == expected


@changes(2, explosion_range=(3, 3), explosion_damage_roll=(5, 1))
def test_the_explosions_damage_to_another_aircraft(rules, expected):
    assert crashed([2, 6, 5, 1], Stage(**rules).place("b2", "Marauder", (20, 13.5))).dp("b2.1") == expected


def test_the_charts_of_wrecks_follow_the_tables():
    rules = HouseRules(wreck_burns_roll=1, wreck_implodes_roll=6, burning_damage_roll=3, explosion_range=7)
    (report,), (explosion,) = wrecks.CHARTS["4.5"](rules), wrecks.CHARTS["5.7"](rules)
    assert [row.label for row in report.rows[:2]] == [
        "1–5: it burns, and each DP is lost on 3+",
        "6: it implodes, and each base dies on 4+",
    ]
    assert explosion.title.endswith("within 7″")


@changes(False, flying_height=(8, True))
def test_a_higher_aircraft_is_seen_over_a_building(rules, expected):
    stage = Stage(**rules).terrain("building", 4, 12, 34, 13, 2).place("a", "Condor", (10, 10))
    stage.place("b", "Reaper", (19, 14)).start()
    assert (stage.move((28, 10)).asked == "react a") == expected


@changes(("", ""), flight_ceiling=(5, ("No flying over the building: 6″ high, over 5″",) * 2))
def test_the_ceiling_binds_flights_and_attack_runs(rules, expected):
    flight = Stage(**rules).terrain("building", 14, 8, 18, 12, 6).place("a", "Condor", (10, 10)).start()
    jet = Stage(**rules).terrain("building", 14, 8, 18, 12, 6).place("a", "Seraphim", None, marker=(0, 10))
    verdicts = (
        flight.game.decision.check(flight.moves((28, 10))),
        jet.start([2]).game.decision.check(run((0, 10), (28, 10))),
    )
    assert tuple(verdict.text for verdict in verdicts) == expected


@changes(
    [1, 2, 3],
    small_template=(2, [2, 3]),
    medium_template=(2, [1]),
    large_template=(1.5, [1, 2, 3, 4]),
    large_template_dp=(3, [1, 2]),
)
def test_the_dp_of_the_aircraft_that_can_land_near_a_wall(rules, expected):
    position = (
        Stage(**rules).terrain("wall", 16.75, 8, 17, 12).place("a", "Sabre", (5, 5)).start().now.position
    )
    assert [dp for dp in (1, 2, 3, 4) if can_land(position, (15, 10), AircraftSize(dp), 0)] == expected


@changes("5.2", medium_template_dp=(3, None))
def test_the_dp_that_needs_the_medium_template(rules, expected):
    stage = Stage(**rules).terrain("wall", 16.25, 8, 17, 12).place("a", "Condor", (10, 10), figures={"dp": 2})
    assert stage.start().try_move((15, 10), finish="land") == expected


def assert_all_agree_on_landing(stage, at, may_land):
    """The overlay and the computer say of a point what the move's check does."""
    battle, green = stage.now, landing_overlay(stage.now, "a.1").marks[0]
    grid = grid_of(battle.terrain, battle.rules)
    assert green.tone is Tone.GOOD
    assert green.shape.contains(shapely.Point(at)) == may_land
    assert grid.landing_cells(battle.position, battle.unit("a.1"), 0, "a")[grid.cell(at)] == may_land


@changes("", hot_zone=(6, "Hot landing zone: Hunter is 5″ from the rim, within 6″"))
def test_the_hot_zone_round_an_enemy(rules, expected):
    stage = Stage(**rules).place("a", "Condor", (10, 10)).place("b", "Hunter", (22, 10.5)).start()
    assert stage.game.decision.check(stage.moves((15.5, 10.5), finish="land")).text == expected
    assert_all_agree_on_landing(stage, (15.5, 10.5), may_land=not expected)


@changes(None, garrison_hot_zone=(5, "5.3"))
def test_the_hot_zone_round_an_enemy_garrison(rules, expected):
    stage = Stage(**rules).terrain("building", 21, 8, 25, 12).place("a", "Condor", (10, 10))
    stage.indoors("b", "Warriors").start()
    assert stage.try_move((15.5, 10.5), finish="land") == expected
    assert_all_agree_on_landing(stage, (15.5, 10.5), may_land=not expected)


@pytest.mark.parametrize(("gap", "may_land"), [(0.9, False), (1.1, True)])
def test_a_base_that_is_wider_than_its_template_must_be_clear_too(gap, may_land):
    stage = Stage(medium_template=0.5).terrain("wall", 15.5 + gap, 8, 18, 12).place("a", "Condor", (10, 10))
    assert (stage.start().try_move((15.5, 10.5), finish="land") is None) == may_land
    assert_all_agree_on_landing(stage, (15.5, 10.5), may_land)


def test_the_landing_overlay_gives_the_hot_zones_in_force():
    stage = Stage(hot_zone=6, garrison_hot_zone=4.5).place("a", "Condor", (10, 10)).start()
    report = landing_overlay(stage.now, "a.1").report
    assert [row.value for row in report.rows if row.rule == "5.3"] == ["6″", "4.5″"]
    assert "within 6″ of an enemy" in report.summary


@changes("The markers are 8″ apart, over 6″", marker_spread=(8, ""))
def test_the_spread_of_markers(rules, expected):
    stage = Stage(**rules).place("a", "Archangel", None, None).start(turn=1)
    assert stage.game.decision.check(stage.places((48, 20), (48, 28))).text == expected


def test_markers_that_cannot_fit_within_the_spread_stand_side_by_side():
    stage = Stage(marker_spread=2).place("a", "Archangel", *[None] * 4).start(turn=1)
    assert stage.refusal(stage.places((48, 20), (48, 23), (48, 26), (48, 29))) == "6.1"
    assert len(stage.accept().now.fast_mover_markers("a")) == 4


def jet(rules):
    return Stage(**rules).place("a", "Seraphim", None, marker=(0, 24)).place("b", "Warriors", (45, 45))


@changes(True, first_run_turn=(3, False), arrival_roll=(3, False))
def test_whether_a_two_brings_a_run_on_turn_two(rules, expected):
    assert (jet(rules).start([2]).asked == "run a") == expected


@changes([False, True, True], arrival_failures=(2, [False, False, True]))
def test_how_often_a_squad_can_fail_to_arrive(rules, expected):
    stages = [jet(rules).start([1], delayed=("a",) * failures) for failures in range(3)]
    assert [stage.asked == "run a" for stage in stages] == expected


def test_the_chart_of_arrivals_follows_the_rules():
    (report,) = turns.CHARTS["6.2"](HouseRules(first_run_turn=3, arrival_roll=4, arrival_failures=2))
    assert [bar.label for bar in report.chart] == ["turn 3", "turn 4", "turn 5"]
    assert [bar.chance for bar in report.chart] == pytest.approx([0.5, 0.25, 0.25])


@changes("It would start 5″ from a marker, over 3″", run_start_range=(5, ""))
def test_how_far_from_a_marker_a_run_starts(rules, expected):
    assert jet(rules).start([2]).game.decision.check(run((0, 29), (12, 24))).text == expected


def test_with_no_start_range_a_run_starts_at_its_marker():
    decision = jet({"run_start_range": 0}).start([2]).game.decision
    assert decision.steer("a.1", (5, 5), decision.opening())[0].path[0] == (0, 24)
