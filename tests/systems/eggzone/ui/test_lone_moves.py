"""A move that is no part of an order says what its ghosts get."""

import pytest

from tests.systems.eggzone.staging import Stage


def bailing_out(stage):
    """Return a stage on which Legionnaires are about to leave a wreck at (10, 20)."""
    stage.place("a", "Sabre", (10, 10)).place("b1", "Bear", (10, 20)).place("b2", "Legionnaires", "b1.1")
    stage.start((6, 6, *[1] * 12), turn=2).pick("stay").fire(("a.1", 0, "b1.1"))
    return stage


def findings(driver):
    report = driver.session.active_tool.preview.report
    return [row.label for section in report.sections for row in section.rows]


@pytest.mark.parametrize(("y", "words"), [(24, "Takes point 1"), (25.2, "short of point 1")])
def test_a_bail_out_says_whether_it_reaches_a_focal_point(window, y, words):
    driver = window(bailing_out(Stage([(10, y)])))
    driver.press((10, 23))
    assert [words in label for label in findings(driver)] == [True]
    driver.press((10, 17))
    assert findings(driver) == []


def test_the_wreck_itself_holds_no_point(window):
    driver = window(bailing_out(Stage([(10, 22.5)])))
    driver.press((10, 23))
    assert findings(driver) == ["Takes point 1"]


def test_a_bail_out_says_what_cover_it_gets(window):
    driver = window(bailing_out(Stage().terrain("area", 8, 21, 13, 25, name="the Yard")))
    driver.press((10, 22))
    assert findings(driver) == ["Cover in the Yard"]


def test_those_who_bail_out_on_a_point_are_proposed_to_stay_on_it(window):
    stage = Stage([(10, 20), (22, 20)]).place("a", "Sabre", (10, 10))
    stage.place("b1", "Marauder", (10, 20), dp=1, flying=False).place("b2", "Hunter", "b1.1", "b1.1", "b1.1")
    driver = window(stage.start((6, 6, *[1] * 12), turn=2).pick("stay").fire(("a.1", 0, "b1.1")))
    assert findings(driver) == ["Takes point 1"]
    driver.press((20, 20))
    assert "Leaves point 1" in findings(driver)
