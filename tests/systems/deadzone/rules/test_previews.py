"""The figures in Deadzone's previews, against odds that are counted here one die at a time."""

from collections import Counter
from functools import cache

import pytest

from game.engine.marks import percent
from tests.reports import bars_of, labels_of, option_report, rows_of
from tests.systems.deadzone.staging import Yard


@cache
def scores(dice, needs, rolls_left=16):
    """Return the chance of each number of successes. An 8 succeeds and brings another die."""
    if not dice or not rolls_left:
        return {0: 1}
    chances = Counter()
    for face in range(1, 9):
        for rest, chance in scores(dice if face == 8 else dice - 1, needs, rolls_left - 1).items():
            chances[rest + 1 if face >= needs else rest] += chance / 8
    return chances


def chance_that(is_so, first, second):
    """Return the chance that something is true of two scores. Each test is its dice and the face needed."""
    return sum(
        chance * other_chance
        for ours, chance in scores(*first).items()
        for theirs, other_chance in scores(*second).items()
        if is_so(ours, theirs)
    )


def fates(attack, defence, armour):
    killed = chance_that(lambda ours, theirs: ours - theirs - armour >= 2, attack, defence)
    injured = chance_that(lambda ours, theirs: ours - theirs - armour == 1, attack, defence)
    return {"unharmed": 1 - injured - killed, "injured": injured, "killed": killed}


def beats(times):
    return lambda ours, theirs: ours > theirs and ours >= times * max(theirs, 1)


def approx(chances):
    return pytest.approx(chances, abs=1e-4)


def test_a_shot_shows_its_dice_the_armour_left_and_each_fate():
    yard = Yard().a("Commander", "A1").b("Tac", "A3").start()
    preview, attack, defence = yard.deed("shoot B.1").preview(), (6, 5), (3, 4)
    assert preview.report.summary.startswith("Rifle, at range 2 of 8.")
    assert rows_of(preview.report) == {
        "Commander: Shoot": "6 dice at 5+",
        "Fully exposed": "+2",
        "Marksman": "+1",
        "Tac: Survive": "3 dice at 4+",
        "Armour 2, less AP 1": "stops 1",
        "Doubling earns a free shot": percent(chance_that(beats(2), attack, defence)),
    }
    expected = fates(attack, defence, armour=1)
    assert bars_of(preview.report) == approx(expected)
    assert labels_of(preview.marks) == [f"{percent(expected['killed'])} to kill"]


def test_aiming_adds_the_die_that_it_promises():
    yard = Yard().a("Human", "A1").b("Tac", "A3").start()
    assert rows_of(yard.deed("aim").preview().report) == {"The Shoot that follows": "+1 die"}
    assert rows_of(yard.pick("aim").deed("shoot B.1").preview().report)["Aimed"] == "+1"


def test_blazing_away_charts_the_degrees_and_kills_only_on_a_triple():
    yard = Yard().a("Tac", "A1").b("Human", "A3").start().pick("blaze away")
    report, tests = yard.deed("at A3").preview().report, ((6, 4), (3, 6))
    wins, doubles, triples = (chance_that(beats(times), *tests) for times in (1, 2, 3))
    assert bars_of(report) == approx(
        {"fails": 1 - wins, "wins": wins - doubles, "doubles": doubles - triples, "triples": triples}
    )
    # Two successes are spent on cowing it, armour stops one, and two more kill.
    killed = chance_that(lambda ours, theirs: beats(3)(ours, theirs) and ours - theirs >= 5, *tests)
    assert report.rows[-1].label == f"{percent(wins)} pinned or worse, {percent(killed)} killed"


def test_blazing_away_at_a_strong_defence_does_not_count_a_wide_margin_that_is_no_triple():
    yard = Yard().a("Tac", "A1").b("Human", "A3", survive=2, armour=0, injured=True).start()
    killed = chance_that(beats(3), (6, 4), (3, 2))
    report = yard.pick("blaze away").deed("at A3").preview().report
    assert report.rows[-1].label.endswith(f", {percent(killed)} killed")


def test_a_grenade_shows_its_chance_to_land_on_target_to_pin_and_to_kill():
    yard = Yard().a("Tac", "A1", frags=1).b("Human", "C3").start().pick("throw")
    report, blast, defence = yard.deed("at C3").preview().report, (4, 4), (3, 6)
    on_target = 1 - scores(3, 4)[0] - scores(3, 4)[1]
    assert rows_of(report)["On target. If not, it scatters"] == percent(on_target)
    pinned, killed = 1 - chance_that(beats(2), defence, blast), fates(blast, defence, armour=1)["killed"]
    assert report.rows[-1].label == f"{percent(pinned)} pinned, {percent(killed)} killed"


def test_a_fight_shows_the_chance_to_kill_and_to_be_killed():
    preview = Yard().a("Tac", "A1").b("Human", "A1").start().deed("fight B.1").preview()
    dealt, taken = fates((3, 6), (3, 6), armour=1), fates((3, 6), (3, 6), armour=2)
    assert bars_of(preview.report) == approx(dealt)
    assert labels_of(preview.marks) == [f"{percent(dealt['killed'])} to kill"]
    assert rows_of(preview.report)["Tac is killed"] == percent(taken["killed"])


def test_moving_in_shows_the_fight_with_its_bonus_and_the_defender_sees_both_choices():
    yard = Yard().a("Tac", "A1").b("Human", "A2").start()
    dealt, taken = fates((5, 6), (3, 6), armour=1), fates((3, 6), (5, 6), armour=2)
    assert bars_of(yard.deed("to A2").preview().report) == approx(dealt)
    yard.pick("to A2")
    for stat, foe_hurt, foe_dies in (("fight", taken["injured"], taken["killed"]), ("survive", 0, 0)):
        assert bars_of(option_report(yard, stat)) == approx(
            {
                "killed": dealt["killed"],
                "injured": dealt["injured"],
                "neither": dealt["unharmed"] - foe_hurt - foe_dies,
                "foe hurt": foe_hurt,
                "foe dies": foe_dies,
            }
        )


def test_breaking_away_shows_that_a_tie_is_enough():
    report = Yard().a("Tac", "A1").b("Human", "A1").start().deed("to B1").preview().report
    survive, fight = (3, 4), (3, 6)
    free, taken = chance_that(lambda ours, theirs: ours >= theirs, survive, fight), fates(fight, survive, 2)
    assert bars_of(report) == approx(
        {
            "gets away": free,
            "held": taken["unharmed"] - free,
            "injured": taken["injured"],
            "killed": taken["killed"],
        }
    )


def test_a_move_describes_the_cube_that_it_ends_in():
    yard = Yard().block(1, "A2").cover("A2").a("Tac", "A1").start()
    rows = rows_of(yard.deed("to A2").preview().report)
    assert (rows["Level"], "In cover" in rows) == ("1", True)


def test_the_sight_tool_gives_the_range_in_cubes():
    yard = Yard().a("Tac", "A1").b("Human", "C4").start()
    assert rows_of(yard.game.ruleset.sightline(yard.now, "A.1", "B.1").report)["Range"] == "3 cubes"
