"""House rules for the game's length, objectives, intel and focal points (1.16, 8.5.7, 9)."""

from msgspec.structs import replace

from game.systems.eggzone.files.library import SCENARIOS
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.mission_staging import HIDDEN, INTEL, LYING, carried, field, first, recon, town
from tests.systems.eggzone.staging import Stage


def search_rows(stage):
    return {row.label: row.value for row in stage.game.decision.options[0].report.rows}


def lowest_find(staged):
    """The lowest die with which a search succeeds."""
    return next(die for die in range(1, 7) if first(staged(die).pick("search")).carrier)


def extracted(**rest):
    return Objective((22, 22), ObjectiveStatus.EXTRACTED, None, "a", **rest)


@changes((6, False), game_length=(5, (5, True)))
def test_the_game_ends_after_its_last_turn(rules, expected):
    stage = field(**rules).place("a", "Sabre", (5, 5)).start(phase=Phase.END, turn=5)
    assert (stage.game.scene.turns, bool(stage.game.outcome)) == expected


def test_shipped_scenarios_follow_the_games_length_and_one_that_states_its_own_does_not():
    assert {SCENARIOS.read(path).length_under(HouseRules(game_length=8)) for path in SCENARIOS.paths()} == {8}
    stage = field({"turns": 6}, game_length=5).place("a", "Sabre", (5, 5)).start(phase=Phase.END, turn=5)
    assert (stage.game.scene.turns, stage.game.outcome) == (6, None)


@changes(
    5,
    search_target=(6, 4),
    search_always_finds=(3, 3),
    standard_search_bonus=(3, 3),
    enemy_search_penalty=(0, 4),
    apc_search_bonus=(4, 2),
    apc_search_range=(1.5, 6),
    repeat_search_bonus=(2, 4),
    every_search_counts=(True, 4),
)
def test_the_roll_to_find_an_objective(rules, expected):
    def staged(die):
        stage = town(**rules).indoors("a", "Legionnaires").indoors("b", "Warriors")
        stage.place("a2", "Bear", (18, 22), group=2)
        return stage.start([die], objectives=(replace(HIDDEN[0], searched_by=("a", "a")),))

    assert lowest_find(staged) == expected


@changes((6, "−2"), bloodthirsty_penalty=(1, (5, "−1")))
def test_bloodthirsty_troops_search_badly(rules, expected):
    def staged(die):
        return town(search_target=4, **rules).indoors("a", "Razorworms").start([die], objectives=HIDDEN)

    assert (lowest_find(staged), search_rows(staged(1))["Its own nature"]) == expected


def test_a_searchs_report_has_the_changed_figures_and_no_row_for_a_bonus_of_nothing():
    stage = town(search_target=9, search_always_finds=5, apc_search_range=4.5, standard_search_bonus=0)
    stage.indoors("a", "Legionnaires").place("a2", "Bear", (16, 22), group=2).start(objectives=HIDDEN)
    assert search_rows(stage) == {
        "To find it": "9+",
        "A friendly APC within 4.5″": "+1",
        "The die needs (a 5+ always does)": "5+",
    }


@changes("move a", search_range=(3, "search a"))
def test_the_range_of_a_search_in_the_open(rules, expected):
    assert field(**rules).place("a", "Sabre", (19, 22)).start(objectives=HIDDEN).asked == expected


@changes(None, pick_up_range=(2.5, "a.1"))
def test_the_range_to_pick_one_up(rules, expected):
    stage = field(**rules).place("a", "Sabre", (17, 22)).start(objectives=LYING)
    assert first(stage.move((19.5, 22))).carrier == expected


@changes(None, area_pick_up_range=(3, "a.1"))
def test_the_range_to_pick_one_up_in_an_area(rules, expected):
    stage = town("area", **rules).place("a", "Sabre", (17, 22)).start(objectives=LYING)
    assert first(stage.move((19, 22))).carrier == expected


@changes("To a friend within 2″.", pass_range=(3.5, "To a friend within 3.5″."))
def test_the_range_of_a_pass(rules, expected):
    stage = field(**rules).place("a", "Sabre", (10, 10)).place("a2", "Wolf", (14, 10), group=2)
    stage.place("a3", "Wolf", (12, 13.5), group=2).start(objectives=carried("a.1")).move((12, 10))
    assert (stage.game.decision.prompt.hint, "a3.1" in stage.option_ids) == (expected, bool(rules))


@changes(1, objectives_per_squad=(2, 2))
def test_how_many_objectives_a_squad_carries(rules, expected):
    stage = field(**rules).place("a", "Sabre", (19, 22)).start(objectives=LYING * 3).move((22, 22))
    assert stage.game.scene.vp == (expected, 0)


def test_a_squad_with_two_passes_the_one_that_is_in_reach():
    stage = field(objectives_per_squad=2).place("a", "Sabre", (10, 10), (10, 13))
    stage.place("a2", "Wolf", (14, 13), group=2).start(objectives=carried("a.1", "a.2"))
    stage.move((12, 10), (12, 13)).pick("a2.1")
    assert [objective.carrier for objective in stage.state.objectives] == ["a.1", "a2.1"]


@changes(3, held_objective_vp=(3, 5), extracted_objective_vp=(5, 6))
def test_the_vp_for_objectives(rules, expected):
    stage = field(**rules).place("a", "Sabre", (5, 5)).start(objectives=(*carried("a.1"), extracted()))
    assert stage.game.scene.vp == (expected, 0)


@changes((1, "1 intel"), intel_per_search=(3, (3, "3 intel")))
def test_the_intel_for_a_search(rules, expected):
    stage = recon(**rules).start([3], intel_markers=INTEL)
    assert expected[1] in stage.game.decision.options[0].report.summary
    assert stage.pick("search").state.intel == (expected[0], 0)
    assert any(expected[1] in line for line in stage.log)


@changes(
    "BBB---",
    intel_bomb_roll=(2, "BBBB--"),
    intel_find_roll=(4, "BBB--F"),
    non_standard_intel_penalty=(0, "BB----"),
    presence_intel_penalty=(3, "BBBBB-"),
)
def test_which_intel_rolls_give_a_bomb_and_which_a_find(rules, expected):
    def result(die):
        stage = recon(name="Praetorian Spec", **rules).indoors("b", "Warriors")
        stage.start([die, 1, 1], intel_markers=INTEL)
        chances = [bar.chance for bar in stage.game.decision.options[0].report.chart]
        assert [round(6 * chance) for chance in chances] == [expected.count(sign) for sign in "B-F"]
        state = stage.pick("search").state
        return "B" if state.garrison_damage else "F" if state.objectives else "-"

    assert "".join(map(result, range(1, 7))) == expected


@changes(([1, 2, 2], "1 or 2 damage"), bomb_damage=(3, ([2, 2, 3], "1 to 3 damage")))
def test_a_bombs_damage(rules, expected):
    stages = [recon(**rules).start([1, die, 1, 1, 1], intel_markers=INTEL) for die in (3, 4, 5)]
    words = search_rows(stages[0])["1: a bomb"]
    assert ([stage.pick("search").state.garrison_damage[0] for stage in stages], words) == expected


@changes(6, held_find_intel=(3, 10), extracted_find_intel=(0, 2), finds_score_once=(True, 3))
def test_the_intel_for_finds_over_two_turns(rules, expected):
    finds = *carried("a.1", is_intel=True), extracted(is_intel=True)
    stage = recon(**rules).start(objectives=finds, phase=Phase.END, turn=5)
    tally = stage.idle(until=lambda: stage.game.outcome).game.scene.tally
    assert sum(row.figures[0] for row in tally if row.label.startswith("Intel")) == expected


@changes(1, found_point_intel=(3, 3))
def test_the_intel_for_a_focal_point_that_was_found(rules, expected):
    stage = recon("focal point", **rules).start(phase=Phase.END, found_points=((22, 22),), loyalty=(None,))
    assert stage.state.intel == (expected, 0)


@changes(
    (1, 0),
    claim_range=(2, (0, 0)),
    first_scoring_turn=(3, (0, 0)),
    fp_per_point=(4, (4, 0)),
    areas_count_whole=(True, (0, 0)),
)
def test_claiming_and_scoring_a_focal_point(rules, expected):
    stage = Stage([(20, 20)], **rules).terrain("forest", 22.5, 15, 33, 25).place("a", "Sabre", (17.5, 20))
    stage.place("b", "Warriors", (31, 20), inside=0).start(phase=Phase.END)
    assert stage.state.fp == expected


def test_a_focal_points_ring_is_drawn_at_the_claim_range():
    stage = Stage([(20, 20)], claim_range=5).place("a", "Sabre", (5, 5)).start()
    assert [marker.radius for marker in stage.game.scene.markers] == [5]


@changes(1, air_cover_range=(4, 0), air_cover_vp=(3, 3))
def test_air_cover(rules, expected):
    stage = Stage([(20, 20)], **rules).place("a", "Condor", (25, 20)).start(phase=Phase.END, turn=6)
    assert stage.game.scene.vp == (expected, 0)
    assert (f"Blue gains {expected} VP for air cover" in stage.log) == bool(expected)


@changes(
    ("VP for each 2 FP ahead, up to 5", (5, 0)),
    lead_per_vp=(4, ("VP for each 4 FP ahead, up to 5", (3, 0))),
    most_vp_for_lead=(9, ("VP for each 2 FP ahead, up to 9", (7, 0))),
)
def test_the_vp_for_a_lead(rules, expected):
    scene = Stage([(20, 20)], **rules).place("a", "Sabre", (5, 5)).start(fp=(16, 1)).game.scene
    assert (next(row.label for row in scene.tally if row.rule == "9.4.8"), scene.vp) == expected
