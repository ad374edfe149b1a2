"""The panel on an order: its words, its rows and their working, its steps, and the list of orders."""

import pygame

from game.engine.marks import Report, Row, Section, Tone
from game.ui.battle.panels.order import OrderPanel
from game.ui.battle.panels.report_rows import _label_lines
from tests.systems.eggzone.rules.test_fast_movers import sky
from tests.systems.eggzone.staging import Stage


def battle(window):
    stage = Stage(focal_points=((24, 24), (36, 24)))
    stage.place("a1", "Condor", (24, 14)).place("a2", "Sabre", "a1.1", "a1.1", "a1.1")
    stage.place("a3", "Rapier", (36, 22)).place("b", "Slayer", (11, 25), (13, 25))
    driver = window()
    driver.app.play(stage.start().game)
    driver.wait()
    return driver


def rows(driver):
    return [widget for widget in driver.app.ui.widgets if widget.id.startswith("report/row")]


def row_about(driver, words):
    return next(widget for widget in rows(driver) if widget.label.startswith(words))


def test_a_drop_is_explained_and_each_of_its_steps_can_be_put_in_focus(window):
    driver = battle(window)
    driver.press("a1.1", (24, 22))
    assert driver.label("report/title") == "Drop Sabres 2 here"
    assert row_about(driver, "Takes point 1").rect.top < driver.widget("report/you risk").rect.top
    panel = driver.app.ui.floating_rects["report"]

    driver.point(row_about(driver, "Slayers").id)
    assert driver.label("working/title") == "Slayers firing at Sabres 2"
    assert driver.app.ui.floating_rects["report"] == panel

    driver.press("order/part/disembark a2")
    assert driver.session.draft.focus.id == "disembark a2"
    driver.press("option/stay")
    assert driver.label("order/part/disembark a2").startswith("keeps Sabres 2 aboard")
    assert not any(widget.label.startswith("Takes") for widget in rows(driver))
    assert driver.is_up_to_date()


def test_several_orders_are_listed_and_can_be_chosen_and_removed(window):
    driver = battle(window)
    driver.press("a3.1", (36, 19), "a1.1", (24, 22))
    assert [driver.label(f"order/{i}") for i in (1, 2)] == [
        "Rapier 3: move here",
        "Condor 1: drop Sabres 2 here",
    ]
    driver.press("order/1")
    assert row_about(driver, "Gives up point 2")
    driver.press("order/1/remove")
    assert not driver.has("order/1")
    assert driver.label("report/title") == "Drop Sabres 2 here"


def test_rows_that_do_not_fit_are_folded_into_one(window):
    driver = battle(window)
    driver.press("a1.1", (24, 22))
    ui, tool = driver.app.ui, driver.session.tool
    risks = Section("You risk", Tone.BAD, tuple(Row(f"Risk {i}") for i in range(6)))
    tool.description.report, ui.widgets = Report("", sections=(risks,)), []
    panel = OrderPanel(ui, tool, tool.description.words, print, 304)
    panel.draw(pygame.FRect(0, 0, 304, panel.height - 30))
    assert [widget.subject.label for widget in rows(driver)] == ["Risk 0", "Risk 1", "Risk 2", "And 3 more"]
    assert rows(driver)[-1].subject.working.rows == risks.rows[3:]


def test_what_an_order_does_is_never_folded_away(window):
    driver = battle(window)
    driver.press("a3.1")
    ui, tool = driver.app.ui, driver.session.tool
    gains = tuple(Row(f"Gain {i}", is_essential=i in (3, 4)) for i in range(6))
    tool.description.report, ui.widgets = Report("", sections=(Section("You get", Tone.GOOD, gains),)), []
    panel = OrderPanel(ui, tool, tool.description.words, print, 304)
    panel.draw(pygame.FRect(0, 0, 304, panel.height - 30))
    assert [widget.subject.label for widget in rows(driver)] == ["Gain 0", "Gain 3", "Gain 4", "And 3 more"]


def test_the_panel_keeps_its_rows_and_never_shrinks_during_a_drag(window):
    driver = battle(window)
    driver.press("a3.1")
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a3.1"), button=pygame.BUTTON_LEFT)
    heights = []
    for place in (36, 19), (36, 21), (36, 23):
        driver.post(pygame.MOUSEMOTION, pos=driver.pixel(place))
        assert rows(driver)
        heights.append(driver.app.ui.floating_rects["report"].h)
        driver.wait()
        heights.append(driver.app.ui.floating_rects["report"].h)
    assert heights == sorted(heights)
    assert row_about(driver, "Holds point 2")
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.pixel((36, 23)), button=pygame.BUTTON_LEFT)
    driver.wait()
    assert driver.app.ui.floating_rects["report"].h < heights[-1]


def test_a_listed_order_names_its_target_and_its_chance(window):
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (30, 4))
    driver = window(stage.place("b", "Hunter", (10, 20)).start())
    driver.press("a1.1", "b.1", "a2.1", (30, 6))
    listed = driver.label("order/1")
    driver.press("order/1")
    (chance,) = (
        mark.text for mark in driver.session.tool.preview.marks if "to kill" in getattr(mark, "text", "")
    )
    assert listed == f"Sabre 1: fire at Hunter ({chance})"


def test_a_wrapped_row_leaves_no_word_alone(window):
    ui, row = window().app.ui, Row("To unload Longbows, Raven B must stop too", rule="4.4.1")
    wrappings = {_label_lines(ui, width, row, is_in_section=True) for width in range(240, 330, 5)}
    assert {len(lines) for lines in wrappings} == {1, 2}
    assert all(" " in lines[-1] and " ".join(lines) == row.label for lines in wrappings)


def test_the_question_names_every_squad_that_a_click_sends(window):
    stage = Stage().place("a1", "Condor", (24, 14)).place("a2", "Bear", "a1.1").place("a3", "Bear", "a1.1")
    driver = window(stage.place("b", "Hunter", (44, 44)).start())
    driver.press("a1.1", (24, 20))
    assert driver.session.tool.description.words.question == "where do Bear 2 and 3 go?"
    assert driver.label("report/title") == "Drop Bear 2 and 3 here"


def test_a_run_at_nothing_says_so(window):
    driver = window(sky().start((6,)))
    driver.wait()
    driver.press("order/hold fire")
    driver.wait()
    assert driver.label("report/title") == "Attack run, with no target"


def test_the_building_that_infantry_leave_is_not_counted_as_a_gain(window):
    stage = Stage().terrain("building", 20, 20, 26, 26, 4, name="Museum").place("b", "Hunter", (44, 44))
    driver = window(stage.place("a", "Legionnaires", (23, 23), inside=0).start())
    driver.press((18, 23))
    assert row_about(driver, "Leaves the cover of Museum")
    assert not any(widget.label.startswith("Can enter") for widget in rows(driver))
