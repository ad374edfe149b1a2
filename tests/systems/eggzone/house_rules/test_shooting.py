"""Each value for sight, cover, shooting and the weapons' keywords changes a ruling."""

import numpy as np
import pytest

from game.engine.answers import Shots
from game.engine.marks import Ring
from game.systems.eggzone.rules.army.keywords import SPECIAL_RULES
from game.systems.eggzone.rules.army.units import Weapon
from game.systems.eggzone.rules.display import sight_tool
from game.systems.eggzone.rules.display.stat_card import model_card
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines, who_sees
from game.systems.eggzone.teach.charts import garrisons, shooting
from game.systems.eggzone.ui.calculator.screen import CalculatorScreen
from game.table.exposure import Grid
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.house_rules.random_rules import random_rules
from tests.systems.eggzone.staging import Stage, volley

SHOT = "a.1", 0, "b.1"


def gunner(rules, *special, shots=1, accuracy=3, energy=8, places=((10, 22),)):
    gun = Weapon(name="Gun", shots=shots, accuracy=accuracy, energy=energy, special=special)
    return Stage(**rules).place("a", "Sabre", *places, figures={"weapons": (gun,)})


def dummy(stage, at=(20, 22), squad="b", **figures):
    """A target of armour 8 with DP to spare."""
    return stage.place(squad, "Sabre", at, figures={"armour": 8, "dp": 20} | figures)


def aiming(stage, dice=(), **state):
    return stage.start(dice, **state).pick("stay")


def damage(stage, *dice):
    return 20 - aiming(stage, dice).fire(SHOT).dp("b.1")


def rows(stage, *shots):
    report = stage.game.decision.preview(volley(*shots or [SHOT])).report
    return {row.label: row.value for row in report.rows}


@changes(("+2", "5+"), first_turn_penalty=(1, ("+1", "4+")), always_hits=(4, ("+2", "4+")))
def test_the_first_turn(rules, expected):
    shown = rows(aiming(dummy(gunner(rules)), turn=1))
    assert (shown["First turn"], shown["Hit on"]) == expected


def test_a_penalty_of_nothing_has_no_row():
    assert "First turn" not in rows(aiming(dummy(gunner({"first_turn_penalty": 0})), turn=1))


@changes(1, always_misses=(2, 0))
def test_the_dice_that_always_miss(rules, expected):
    assert damage(dummy(gunner(rules, accuracy=1)), 2, 5) == expected


@changes(
    [0, 1, 1, 2],
    equal_energy_roll=(6, [0, 0, 1, 1]),
    best_damage_roll=(5, [0, 0, 1, 1]),
    double_damage_margin=(1, [0, 1, 2, 2]),
)
def test_the_roll_to_damage(rules, expected):
    assert [damage(dummy(gunner(rules, energy=9)), 3, face) for face in (3, 4, 5, 6)] == expected


@changes(0, save_per_damage_point=(True, 1))
def test_a_save_against_double_damage(rules, expected):
    assert damage(dummy(gunner(rules, energy=12), passive_save=5), 3, 6, 5, 4) == expected


@changes(
    (5, "Cover: 50% hidden", "+2 to hit"),
    cover_penalty=(1, (4, "Cover: 50% hidden", "+1 to hit")),
    cover_threshold=(55, (3, "Cover, from 55% hidden", "none")),
)
def test_cover_from_being_hidden(rules, expected):
    stage = aiming(dummy(gunner(rules).terrain("building", 14, 15, 16, 22)))
    row = sight_tool.sightline(stage.now, "a.1", "b.1").report.rows[-1]
    assert (stage.attack(*SHOT).hit_on, row.label, row.value) == expected


@pytest.mark.parametrize("kind", ["area", "forest", "scattered"])
@changes((5, 5), only_infantry_take_cover=(True, (3, 5)))
def test_who_has_cover_in_an_area(rules, expected, kind):
    stage = dummy(gunner(rules).terrain(kind, 19, 20, 22, 24), (20, 21))
    stage = aiming(stage.place("b2", "Warriors", (20, 23), inside=0))
    assert (stage.attack(*SHOT).hit_on, stage.attack("a.1", 0, "b2.1").hit_on) == expected


@changes(5, forest_edge=(3, 3))
def test_shooting_out_of_a_forest(rules, expected):
    assert aiming(dummy(gunner(rules).terrain("forest", 8, 20, 13, 24))).attack(*SHOT).hit_on == expected


@pytest.mark.parametrize("ignored", [0, 1, 2, 3, 12])
def test_the_sight_overlay_and_the_shot_see_past_as_many_squadmates(ignored):
    column = [(x, 22.5) for x in (16, 14, 12, 10)]
    position = (
        dummy(gunner({"squadmates_ignored": ignored}, places=column), (20.5, 22.5)).start().now.position
    )
    requests = [SightRequest(position.bodies[f"a.{i}"], [position.bodies["b.1"]]) for i in (1, 2, 3, 4)]
    others = type(position)(position.terrain, [request.viewer for request in requests], position.rules)
    expected = [ahead <= ignored for ahead in range(4)]
    assert [line.visible for line in sightlines(position, *requests)] == expected
    assert np.array_equal(who_sees(others, requests, Grid(48, 48, 1), 0.3)[:, 22, 20], expected)


@changes(100, squadmates_ignored=(2, 0))
def test_the_squadmates_that_hide_most_are_the_ones_ignored(rules, expected):
    squad = (10, 22), (12, 22), (14, 22)
    position = dummy(gunner(rules, places=squad)).start().now.position
    (line,) = sightlines(position, SightRequest(position.bodies["a.1"], [position.bodies["b.1"]]))
    assert line.percent_hidden == expected


@changes(5, unseen_accuracy=(4, 4))
def test_indirect_fire_at_what_nobody_sees(rules, expected):
    stage = aiming(dummy(gunner(rules, "Indirect").terrain("building", 14, 15, 16, 30)))
    assert stage.attack(*SHOT).hit_on == expected


@changes(("must be within 3″ of another", 3), strafe_range=(4, ("", 4)))
def test_strafing(rules, expected):
    decision = aiming(dummy(dummy(gunner(rules, "Strafe-2")), (20, 26), "b2")).game.decision
    shots = volley(SHOT, ("a.1", 0, "b2.1"))
    ring = next(mark for mark in decision.preview(shots).marks if isinstance(mark, Ring) and mark.dashed)
    assert (decision.check(shots).text.partition("Gun ")[2], ring.radius) == expected


@changes(("−1 to damage", 0), body_cover_penalty=(0, (None, 1)))
def test_body_cover(rules, expected):
    stage = gunner(rules, energy=2).terrain("area", 19, 20, 22, 24).place("b", "Warriors", (20, 22), inside=0)
    shown = rows(aiming(stage, [6, 5]))
    assert (shown.get("Body cover"), 5 - stage.fire(SHOT).dp("b.1")) == expected


@changes((2, 4), garrison_hit_roll=(3, (3, 4)), first_turn_garrison_hit_roll=(6, (2, 6)))
def test_hitting_a_garrison(rules, expected):
    def needed(turn):
        stage = dummy(gunner(rules | {"first_turn_penalty": 1}).terrain("building", 14, 10, 18, 14))
        return aiming(stage, turn=turn).attack("a.1", 0, "garrison 0").hit_on

    assert (needed(2), needed(1)) == expected


@changes(5, aa_reaction_penalty=(1, 4), aa_evasion_ignored=(1, 6))
def test_aa_reaction_fire(rules, expected):
    stage = (
        Stage(**rules).place("b", "Rapier", (20, 22)).place("a", "Condor", (10, 10), figures={"evasion": 2})
    )
    assert stage.start().move((10, 20)).attack("b.1", 0, "a.1", 10).hit_on == expected


@changes(5, flame_reaction_penalty=(0, 3))
def test_flame_reaction_fire(rules, expected):
    stage = Stage(**rules).place("b", "Katana", (14, 22)).place("a", "Legionnaires", (10, 22))
    assert stage.start().move((11, 22)).attack("b.1", 0, "a.1", 1).hit_on == expected


@changes(
    "energy 6",
    improvised_aa_energy=(8, "energy 8"),
    improvised_aa_range=(4.5, "5″ away, and its range is 4.5″"),
    improvised_aa_strength=(65, "The base has 3 of 5 DP, under 65%"),
)
def test_the_improvised_aa_shot(rules, expected):
    stage = Stage(**rules).terrain("building", 20, 20, 24, 24).indoors("a", "Legionnaires", 1, dp=3)
    stage.place("b", "Marauder", (14.98, 22)).place("b2", "Warriors", (15, 15))
    (aim,) = stage.start().pick("walls").put((20, 22)).game.decision.aims_for(volley(("a.1", 2, "b.1")))
    assert (f"energy {aim.attack.energy}" if aim.verdict else aim.verdict.text) == expected


@changes("+2", hovercraft_penalty=(1, "+1"))
def test_shooting_after_leaving_a_hovercraft(rules, expected):
    stage = aiming(dummy(gunner(rules)), left_hovercraft=("a",))
    assert rows(stage)["Just disembarked"] == expected


@changes("+2 to hit", hovercraft_penalty=(3, "+3 to hit"))
def test_the_move_out_of_a_hovercraft_tells_of_the_penalty(rules, expected):
    stage = Stage(**rules).place("a", "Kraken", (10, 22)).place("a2", "Rocket Tech", "a.1")
    decision = dummy(stage).start().pick("a").move((10, 22), finish="unload").game.decision
    shown = {row.label: row.value for row in decision.preview(decision.opening()).report.rows}
    assert shown["It may still shoot"] == expected


@changes(20, blast_radius=(3, 19))
def test_the_template(rules, expected):
    stage = aiming(dummy(dummy(gunner(rules, "Area")), (20, 25), "b2"), [3, 5, 5])
    assert stage.fire(SHOT).dp("b2.1") == expected


@changes(1, blast_wild_miss=(2, 0), blast_miss_energy_cut=(0, 2))
def test_a_near_miss(rules, expected):
    assert damage(dummy(gunner(rules, "Area", energy=10)), 2, 5) == expected


@changes((4, "2 damage"), flame_damage=(3, (6, "3 damage")), each_flame_burns=(False, (2, "2 damage")))
def test_flame_at_a_garrison(rules, expected):
    stage = gunner(rules, "Flame", places=[(10, 21), (10, 23)]).terrain(
        "building", 14, 20, 18, 24, name="Mill"
    )
    shots = ("a.1", 0, "garrison 0"), ("a.2", 0, "garrison 0")
    shown = rows(aiming(stage), *shots)["Burns Mill"]
    assert (stage.fire(*shots).state.garrison_damage[0], shown) == expected


def test_flame_that_does_no_damage_is_not_proposed_against_a_garrison():
    stage = dummy(gunner({"flame_damage": 0}, "Flame").terrain("building", 14, 10, 18, 14))
    assert aiming(stage).game.decision.aim(Shots(()), "garrison 0").rule == "3.4"


@changes((4, "A miss of 2 or less hits your own"), flame_friendly_miss=(1, (5, "A miss of 1 hits your own")))
def test_flames_misses_among_friends(rules, expected):
    stage = gunner(rules | {"flame_damage": 0}, "Flame").terrain("building", 14, 20, 18, 24)
    stage = aiming(stage.indoors("b", "Warriors", 1).indoors("a2", "Legionnaires", 1, group=2), [2, 2])
    warning = next(label for label in rows(stage) if "your own" in label)
    assert (stage.fire(SHOT).dp("a2.1"), warning) == expected


@changes(9, focus_limit=(11, 11), focus_multiple=(3, 12))
def test_the_limit_on_focus(rules, expected):
    stage = aiming(dummy(gunner(rules, "Focus-3", shots=5, energy=4)))
    assert f"Focus, up to energy {expected}" in rows(stage)


def test_a_stat_card_explains_keywords_with_the_battles_figures():
    battle = dummy(gunner({"blast_radius": 3.5, "strafe_range": 5}, "Area", "Strafe-2")).start().now
    explained = model_card(battle, "a.1").glossary.explain("Area, Strafe-2")
    assert "3.5″ radius" in explained and "within 5″" in explained


@pytest.mark.parametrize("seed", range(6))
def test_the_keywords_and_the_charts_can_be_shown_under_any_rules(seed):
    rules = random_rules(seed)
    assert not any("{" in rules.fill(rule.summary) for rule in SPECIAL_RULES)
    for chart in (*shooting.CHARTS.values(), garrisons.CHARTS["8.1"]):
        for report in chart(rules):
            assert sum(bar.chance for bar in report.chart) == pytest.approx(1)


def test_the_damage_chart_spans_the_rolls_that_the_rules_give():
    (report,) = shooting.CHARTS["3.4"](HouseRules(equal_energy_roll=4, best_damage_roll=3))
    assert [(row.label, row.value[:2]) for row in (report.rows[0], report.rows[-1])] == [
        ("Energy is the armour −3, or less", "no"),
        ("Energy is the armour +1, or more", "3+"),
    ]


@pytest.fixture
def club(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('name = "Club"\n[rules]\ncover_penalty = 1\narmour_cut = 4\n', encoding="utf-8")
    return path


def test_the_odds_command_takes_house_rules(eggzone, club):
    shot = "odds", "--accuracy", 3, "--energy", 8, "--armour", 7, "--cover", "--house-rules", club
    document = eggzone(*shot, "--json").json
    assert document["damage"] == pytest.approx([3 / 4, 1 / 6, 1 / 12])
    assert document["house_rules"]["rules"] == {"cover_penalty": 1, "armour_cut": 4}
    assert "armour 9" in eggzone("odds", "Sabre", "Hunter Tank", "--house-rules", club).out


def test_the_calculator_starts_with_a_battles_rules_and_can_pick_others(window):
    app = window(dummy(gunner({"first_turn_penalty": 4, "name": "Club"})).start())
    app.press("menu", "menu/odds")
    assert isinstance(app.screen, CalculatorScreen)
    app.click("switch/first_turn")
    assert (app.label("house rules"), app.label("workings/row 2")) == ("House rules: Club", "First turn: +4")
    for widget in ("house rules", "house rules/standard", "house rules/done"):
        app.click(widget)
    assert app.label("workings/row 2") == "First turn: +2"
