from collections import Counter
from itertools import product

import pytest

from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from game.teach.dice_charts import charts_for
from game.teach.reference import paragraphs
from tests.systems.eggzone.staging import Stage

RULES = paragraphs("field-setup")
FACES = range(1, 7)


def bars(number):
    return [bar.chance for bar in charts_for(number, None)[0].chart]


def shares(outcomes, order):
    counts = Counter(outcomes)
    return pytest.approx([counts[outcome] / counts.total() for outcome in order])


def test_just_the_rules_that_roll_dice_have_charts():
    assert [number for number in RULES if charts_for(number, None)] == [
        number for number, paragraph in RULES.items() if paragraph.rolls_dice
    ]


@pytest.mark.parametrize("number", [number for number, own in RULES.items() if own.rolls_dice])
def test_each_chart_adds_up_fits_its_panel_and_cites_real_rules(number):
    reports = charts_for(number, None)
    assert len(reports) <= 2
    assert sum(bars(number)) == pytest.approx(1)
    for report in reports:
        assert len(report.chart) <= 8 and 0 < len(report.rows) <= 9
        assert all(bar.chance >= 0 for bar in report.chart)
        assert {row.rule for row in report.rows} <= {"", *RULES}


@pytest.mark.parametrize(
    ("number", "ways", "among"),
    [
        ("1.12", [21, 5, 10], 36),
        ("3.1", [7, 2], 9),  # hits on 5+, damages on 3+
        ("3.3", [16, 32, 24, 8, 1], 81),
        ("3.4", [1, 1, 1], 3),
        ("5.5", [343, 147, 168, 71], 729),  # each shot does 1 or 2 damage one time in nine
        ("6.2", [5, 1], 6),
        ("7.8", [2, 1], 3),
        ("7.9.4", [3, 2, 1], 6),
        ("8.4.2", [10, 1, 1], 12),
        ("9.2.1", [4, 4, 2, 1, 1], 12),
        ("9.3.2", [1, 4, 1], 6),
        ("12.4", [1, 3, 2], 6),
        ("F2.1", [1, 1, 2, 1, 1], 6),
        ("F2.4", [15, 6, 15], 36),
        ("F3.1", [2, 1, 3, 2, 2, 2], 12),
        ("F4.3", [6, 90, 120], 216),
        ("F6.3", [9, 15, 15, 10, 5], 54),
    ],
)
def test_charts_against_fractions_worked_by_hand(number, ways, among):
    assert bars(number) == pytest.approx([own / among for own in ways])


@pytest.mark.parametrize(
    ("number", "label", "value"),
    [
        ("1.12", "Your CV is 1 higher", "67.7% (21/31)"),
        ("3.4", "Energy is the armour +1", "4+ (50.0%), double on 6 (16.7%)"),
        ("5.6", "Sabre Tank, armour 10", "24.1% (13/54)"),  # 2/3 × (1/3 × 1/3 + 1/2 × 1/2)
        ("5.7", "Any damage from one Condor, of 3 DP", "42.1% (91/216)"),
        ("7.9.2", "Def 3: 5+ (weak 6, heavy 4+)", "33.3% (1/3)"),
        ("8.1", "To hit in turn 1, on 4+", "50.0% (1/2)"),
        ("8.2", "Each damage hurts Praetorian Spec-Ops, alone inside", "11.1% (1/9)"),
        ("8.5.11", "Bear APC, 2 DP: destroyed", "41.7% (5/12)"),
        ("12.4", "The Hunter is destroyed", "38.9% (7/18)"),  # 1/3 × 2/3 + 1/2 × 1/3
        ("F6.3", "Lost, with CV 3 added in round 4", "0%"),
    ],
)
def test_rows_against_fractions_worked_by_hand(number, label, value):
    assert {row.label: row.value for report in charts_for(number, None) for row in report.rows}[
        label
    ] == value


def test_a_wreck_kills_by_fire_or_all_at_once():
    assert bars("4.5")[-1] == pytest.approx(1 / 3 * (1 / 3) ** 5 + 1 / 2 * 1 / 2)


def test_the_first_turn_chart_is_what_every_pair_of_faces_does_in_a_game():
    def dp_left(dice):
        stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Hunter", (20, 10), (22, 12))
        return stage.start(dice, turn=1).pick("stay").fire(("a.1", 0, "b.1")).dp("b.1")

    assert bars("3.1") == shares(map(dp_left, product(FACES, FACES)), [1, 0])


def test_the_damage_chart_is_what_every_face_does_in_a_game():
    def dp_left(face):
        stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10), figures={"dp": 3})
        return stage.start([6, face]).pick("stay").fire(("a.1", 0, "b.1")).dp("b.1")

    assert bars("3.4") == shares(map(dp_left, FACES), [3, 2, 1])


@pytest.mark.parametrize("earlier", [(), ("a",), ("a", "a")])
def test_the_search_chart_is_what_every_face_does_in_a_game(earlier):
    def is_hidden(face):
        stage = Stage().terrain("building", 20, 20, 24, 24).indoors("a", "Legionnaires")
        stage.place("a2", "Bear", (18, 22), group=2).place("b", "Sabre", (45, 45))
        stage.start([face], objectives=(Objective((22, 22), searched_by=earlier),)).pick("search")
        return stage.now.state.objectives[0].status is ObjectiveStatus.HIDDEN

    left = bars("9.2.1")[len(earlier) :]
    assert [left[0] / sum(left)] == shares(map(is_hidden, FACES), [False])
