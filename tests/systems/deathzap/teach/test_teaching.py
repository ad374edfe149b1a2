"""The lessons' scenes, the coach and the charts of Deathzap."""

import pytest

from game import InputError
from game.engine.answers import Pick
from game.systems.deathzap.teach.charts import CHARTS
from game.systems.deathzap.teach.staging import DeathzapPosition, DeathzapTroops, stage_position
from game.teach.coach import Coach, coach_script
from game.teach.reference import paragraphs
from tests.systems.deathzap.staging import Square


def test_the_coach_has_a_short_line_for_every_rule_of_play():
    lines = coach_script("deathzap").lines
    assert set(lines) == {number for number, own in paragraphs("deathzap").items() if own.governs_play}
    assert max(map(len, lines.values())) <= 110


def test_the_coach_questions_holding_fire_and_leaving_the_centre():
    square = Square().a("Riflemen", (24, 19)).b("Riflemen", (40, 5)).start("movement")
    assert Coach(()).nudge(square.game, square.moves((24, 22))) is None
    assert Coach(()).nudge(square.game, square.moves((24, 12))).rule == "X6.1"
    square.until("shoot")
    assert Coach(()).nudge(square.game, Pick("B1")) is None
    assert Coach(()).nudge(square.game, Pick("hold")).text.startswith("Firing costs nothing")


def test_the_charts_give_the_known_chances():
    (blocking,), (striking,), (morale,) = (list(chart()) for chart in CHARTS.values())
    assert blocking.chart[0].chance == pytest.approx(25 / 36)
    assert [round(100 * bar.chance) for bar in striking.chart] == [17, 31, 42, 52, 60, 67, 72]
    assert [round(6 * bar.chance) for bar in morale.chart] == [5, 4, 3, 2, 1, 1]


@pytest.mark.parametrize(
    ("unit", "at", "cause"),
    [
        ("Rifles", ((5, 5),), "Did you mean “Riflemen”"),
        ("Arc Tank", ((5, 5), (9, 5)), "1 at most"),
        ("Riflemen", (), "needs a point for each model"),
        ("Riflemen", ((20, 5),), "is in the way"),
    ],
)
def test_a_scene_that_could_not_arise_is_refused(unit, at, cause):
    with pytest.raises(InputError, match=cause):
        stage_position(
            DeathzapPosition(
                squads=(
                    DeathzapTroops("ours", unit, at=at),
                    DeathzapTroops("foe", "Riflemen", True, ((20, 5),)),
                )
            )
        )
