"""The figures in the field set-up's previews, against worked values."""

import pytest

from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rules.state.state import Phase
from tests.reports import bars_of, option_report, overlay_report, rows_of
from tests.systems.eggzone.field_setup.staging import FieldStage


def commanders():
    return FieldStage().place("a1", "Wolf", None, cv=2).place("b1", "Hunter", None)


def test_a_piece_in_hand_shows_how_many_more_each_quarter_needs():
    stage = FieldStage().at_stage(Part.TERRAIN, quarter_rolls=(6, 1, 3, 1))
    report = stage.game.decision.preview(stage.site((10, 10)).routes).report
    assert [row.label for row in report.rows] == ["North-west: 4 more", "South-west: 2 more"]


def test_a_command_check_shows_its_chance():
    stage = commanders().at_stage(Part.MISSIONS, [1, 1])
    assert rows_of(option_report(stage, "check")) == {"Passes on 2 or less, for CV 2": "33%"}


def test_a_zone_shows_the_total_that_it_would_bring_for_the_initiative():
    stage = commanders().at_stage(Part.ZONES).pick("2", "3")
    assert rows_of(option_report(stage, "5")) == {"2 + 3 + 5, for the initiative": "10"}


def test_the_reserves_overlay_gives_the_rolls_that_are_still_to_come():
    stage = FieldStage().place("a1", "Sabre", None).place("a2", "Wolf", (5, 5), cv=2, group=2)
    stage.place("b1", "Hunter", (40, 40))
    stage.start([1], phase=Phase.PRIORITY, turn=2, reserves=("a1",), chosen_rounds=(3, 0))  # round 2 fails
    report = overlay_report(stage, "reserves", "a1.1")
    assert rows_of(report) == {
        "Units in reserve": "1",
        "Round 3, on 2+ with CV 2": "83% by then",
        "Round 4, on 3+": "94% by then",
    }
    assert bars_of(report) == pytest.approx(
        {"round 3": 5 / 6, "round 4": 1 / 6 * 4 / 6, "lost": 1 / 6 * 2 / 6}
    )
