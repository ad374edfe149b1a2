"""The post's four worked examples, to the number, and the odds of any volley."""

from collections import Counter
from itertools import product

import pytest

from game.engine.dice import FACES
from game.engine.events import FAILED, LIT, PASSED, STRUCK
from game.engine.odds import mean
from game.systems.deathzap.rules.forces import Weapon
from game.systems.deathzap.rules.volley_dice import VolleyDice, faces_shown, failed_saves
from tests.systems.deathzap.staging import REGULAR, Square, column
from tests.systems.eggzone.staging import covers


def fired(square, dice, **turn):
    """Gives the mean of its failed saves too. The enemy holds its fire."""
    square.start(dice=dice, turn=turn)
    expected = mean(failed_saves(square.volley().dice))
    return square.pick("B1").until("first"), round(expected, 1)


@covers("X4.3", "X4.4", "X4.5", "X4.6")
def test_example_1_a_squad_wipes_out_riflemen_in_hard_cover():
    square = Square().terrain("area", 17, 3, 22, 14).a("Red Squad", *column(5, 7))
    square, expected = fired(
        square.b("Riflemen", *column(18.1, 5)), "112334 1234455666 122345 6  12233 12345 6 134566  122334556"
    )
    assert square.rows == [
        "Defence 2 + 2 range + 2 cover",
        "Repeater: 5 of 10 unblocked",
        "Medium Repeater: 1 of 6 unblocked",
        "Destroyer: 1 of 1 unblocked",
        "Size 5",
        "Repeater, 5 × S1: 3 strikes",
        "Medium Repeater, 1 × S1: 0 strikes",
        "Destroyer, 1 × S6: 2 strikes",
        "9 saves on 4+: 5 failed",
    ]
    assert (square.alive("B1"), expected) == (0, 3.4)


def test_example_2_the_snail_tank_takes_five_wounds_from_the_wartomata():
    square = Square().a("Snail Tank", (5, 5)).b("Wartomata", (21, 5))
    square, expected = fired(square, "1122344 46  112334 124556  11222 3334445555666")
    assert square.rows == [
        "Defence 5 + 2 range",
        "Destroyer Cannon: 1 of 2 unblocked",
        "Size 6",
        "Destroyer Cannon, 1 × S6: 3 strikes",
        "18 saves on 3+: 5 failed",
    ]
    assert (square.now.health("B1"), expected) == (7, 4.5)
    fates = [event.successes for event in square.game.events if event.dice]
    assert (fates[1], fates[3]) == ((STRUCK, PASSED), (LIT,) * 3 + (FAILED,) * 3)


def test_example_3_the_sharpshooter_avoids_a_whole_volley():
    square = Square().terrain("area", 25, 3, 29, 7).a("Red Squad", *column(5, 7)).b("Sharpshooter", (27, 5))
    square, expected = fired(square, "11233455 6611111111 111111 1  3 15", grade=REGULAR)
    assert square.rows == [
        "Defence 3 + 3 range + 2 cover",
        "Repeater: 2 of 10 unblocked",
        "Medium Repeater: 0 of 6 unblocked",
        "Destroyer: 0 of 1 unblocked",
        "Size 1",
        "Repeater, 2 × S1: 0 strikes",
    ]
    assert (square.alive("B1"), expected) == (1, 0.7)


@covers("X4.7", "X4.9")
def test_example_3_his_reply_ignores_range_and_cover_and_kills_three():
    square = Square().terrain("area", 25, 3, 29, 16).a("Sharpshooter", (5, 5)).b("Red Squad", *column(27, 7))
    square, expected = fired(square, "12 5  1123445 256  134556")
    assert square.rows == [
        "Defence 2",
        "Sharpshooter Rifle: 1 of 1 unblocked",
        "Size 7",
        "Sharpshooter Rifle, 1 × S3: 2 strikes",
        "6 saves on 5+: 3 failed",
    ]
    assert (square.alive("B1"), expected) == (4, 3.0)


@covers("X4.8")
def test_example_4_the_arc_tank_kills_one_of_four():
    square = Square().terrain("forest", 23, 3, 29, 12).a("Arc Tank", (5, 5))
    square, expected = fired(square.b("Repeater Squad", *column(25, 4)), "122344 1356  1233 2356  25")
    assert square.rows == [
        "Defence 2 + 3 range + 1 cover",
        "Arc Weapon: 2 of 4 unblocked",
        "Size 4",
        "Arc Weapon, 2 × S2: 2 strikes",
        "2 saves on 4+: 1 failed",
    ]
    assert (square.alive("B1"), expected) == (3, 0.7)


def enumerated(fire):
    """Every face of every die, counted stage by stage, with none of the game's own sums."""

    def throws(count):
        return product(FACES, repeat=count)

    def spread(before, outcomes):
        after = Counter()
        for case, chance in before.items():
            results = outcomes(case)
            for result, ways in Counter(results).items():
                after[result] += chance * ways / len(results)
        return after

    guns = [weapon for weapon, count in fire.shots for _ in range(count)]

    def strength_dice(_):
        return [
            tuple(
                gun.damage
                for gun, face in zip(guns, shots, strict=True)
                if face not in defence
                for _ in range(gun.strength)
            )
            for defence, shots in product(throws(fire.defence), throws(len(guns)))
        ]

    def saves(damages):
        return [
            sum(damage for damage, face in zip(damages, dice, strict=True) if face in size)
            for size, dice in product(throws(fire.size), throws(len(damages)))
        ]

    def failures(count):
        return [sum(face < fire.save for face in dice) for dice in throws(count)]

    return spread(spread(spread({None: 1.0}, strength_dice), saves), failures)


@pytest.mark.parametrize(
    ("guns", "defence", "size", "save"),
    [
        ({(1, 1): 3}, 2, 2, 4),
        ({(1, 1): 1, (2, 2): 1}, 3, 2, 5),
        ({(2, 1): 2}, 0, 1, 2),
        ({(1, 3): 1, (1, 1): 1}, 1, 3, 6),
    ],
)
def test_the_odds_are_those_of_counting_every_throw(guns, defence, size, save):
    fire = VolleyDice(
        tuple((Weapon("Gun", 1, *gun), count) for gun, count in guns.items()), defence, size, save
    )
    assert dict(enumerate(failed_saves(fire))) == pytest.approx(dict(enumerated(fire)), abs=1e-12)


def test_however_many_the_shots_six_different_defence_dice_stop_them_all():
    assert faces_shown(6)[6] == pytest.approx(720 / 6**6)
    assert failed_saves(VolleyDice(((Weapon("Gun", 1, 4, 1), 100),), 6, 6, 6))[0] == pytest.approx(
        720 / 6**6, 1e-3
    )


def test_the_report_charts_the_dice_that_are_rolled_against_what_the_target_has_left():
    square = Square().a("Red Squad", *column(5, 7)).b("Riflemen", *column(18, 5))
    square.start(turn={"grade": REGULAR, "wounds": {"B1": 3}})
    whole, chart = failed_saves(square.volley().dice), square.game.decision.options[0].report.chart
    assert [bar.chance for bar in chart] == pytest.approx([whole[0], whole[1], sum(whole[2:])])
    assert chart[-1].label == "destroyed"
