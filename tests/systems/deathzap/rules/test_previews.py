"""The figures in Deathzap's previews, against worked values."""

import pytest

from game.engine.marks import percent
from tests.reports import bars_of, labels_of, option_report, rows_of
from tests.systems.deathzap.staging import Square, column, profile

RIFLE = profile("Riflemen").models[0]


def test_a_volley_shows_the_chance_of_each_stage_and_of_all_three():
    square = Square().terrain("area", 11, 3, 16, 14).a("Riflemen", (5, 5), models=(RIFLE,))
    square.b("Riflemen", *column(13, 2), save=3).start()
    report = option_report(square, "B1")
    # The shot must match none of 5 defence dice, and its Strength die one of 2 Size dice.
    passes, strikes, fails = (5 / 6) ** 5, 1 - (5 / 6) ** 2, 2 / 6
    assert rows_of(report) == {
        "Rifle": "1 shot, S1 D1",
        "Defence 2, 7″, hard cover": "2+1+2",
        "A shot passes 5 defence dice": percent(passes),
        "A Strength die strikes Size 2": percent(strikes),
        "A save on 3+ fails": percent(fails),
    }
    wound = passes * strikes * fails
    assert bars_of(report) == pytest.approx({"none": 1 - wound, "1 lost": wound, "destroyed": 0})


def test_a_volleys_summary_and_label_give_the_mean_of_its_chart():
    square = Square().a("Riflemen", *column(5, 5)).b("Riflemen", *column(10, 3)).start()
    option = square.game.decision.options[0]
    chances = list(bars_of(option.report).values())
    wounds = f"{sum(count * chance for count, chance in enumerate(chances)):.1f} wounds"
    assert option.report.summary == f"{wounds} on average, {percent(chances[-1])} to destroy."
    assert labels_of(option.marks) == [f"4″ · 2 defence dice · {wounds}"]


def test_a_move_shows_its_cover_its_best_shot_and_the_worst_fire_that_it_faces():
    square = Square().terrain("area", 3, 3, 8, 14).a("Riflemen", *column(5, 5))
    square.b("Riflemen", (14, 2), models=(RIFLE,)).b("Red Squad", *column(14, 7)).start("movement")
    rows = rows_of(square.game.decision.preview(square.moves().routes).report)
    ours, theirs = (square.volley(*pair).odds for pair in (("A1", "B2"), ("B2", "A1")))
    ours, theirs = (sum(count * chance for count, chance in enumerate(odds)) for odds in (ours, theirs))
    assert rows == {
        "Each model may go up to": "9″",
        "Hard cover": "+2 Defence",
        "Best shot: Red Squad": f"{ours:.1f} wounds",
        "Open to fire from": "2 units",
        "Worst: Red Squad": f"{theirs:.1f} wounds",
    }


def test_the_sight_tool_gives_the_defence_dice_for_range_and_cover():
    square = Square().terrain("forest", 17, 3, 22, 14).a("Riflemen", (5, 5)).b("Riflemen", (18.1, 5)).start()
    rows = rows_of(square.game.ruleset.sightline(square.now, "A1.1", "B1.1").report)
    assert (rows["Defence dice for range"], rows["Soft cover"]) == ("+2", "+1")
