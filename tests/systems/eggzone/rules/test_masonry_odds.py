"""The figures that a player is shown for falling masonry, against values worked by hand from 8.2 and 3.4."""

import pytest

from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.state.state import Objective
from game.systems.eggzone.teach.charts.garrisons import CHARTS
from tests.systems.eggzone.staging import Stage, covers, volley


@covers("8.2")
def test_aiming_at_a_held_building_shows_the_rolls_for_masonry_and_for_a_buried_objective():
    stage = Stage().terrain("building", 20, 20, 24, 24).place("a", "Sabre", (10, 22)).indoors("b", "Warriors")
    stage.start(objectives=(Objective((22, 22)),)).pick("stay")
    report = stage.game.decision.preview(volley(("a.1", 0, "garrison 0"))).report
    figures = {row.rule: row.value for row in report.rows}
    assert (figures["8.2"], figures["8.4.2"]) == ("5+", "2+")


@covers("8.2")
def test_the_chart_of_falling_masonry():
    (report,) = CHARTS["8.2"](STANDARD)
    # Masonry falls on 5+. Energy 4 damages the Legionnaires' armour 2 on 3+, and the Praetorians dodge
    # half of that. It damages the Hazard Suits' armour 4 on 5+.
    assert [row.value for row in report.rows] == ["33.3% (1/3)", "22.2% (2/9)", "11.1% (1/9)", "11.1% (1/9)"]
    # Each of the building's 6 damage deals the Legionnaires 1 on a 3 or 4, and 2 on a 5 or 6.
    none, single, double = 7 / 9, 1 / 9, 1 / 9
    worked = [none**6, 6 * single * none**5, 6 * double * none**5 + 15 * single**2 * none**4]
    assert [bar.chance for bar in report.chart[:3]] == pytest.approx(worked)
    assert sum(bar.chance for bar in report.chart) == pytest.approx(1)
