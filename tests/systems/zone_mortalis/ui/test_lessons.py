"""The lessons, coach and reference of Zone Mortalis, by mouse and keys."""

import pygame

from game.teach.lessons import syllabus
from game.teach.progress import read_progress
from game.ui.screens.rules import RulesScreen
from game.ui.teach.learn import LearnScreen
from tests.systems.zone_mortalis.staging import Deck, column
from tests.ui.test_learning import ENTER, do, taught

LESSONS = {
    "zm-airlocks": [
        [(8.5, 6.5), "offer/open 1"],
        [(11.2, 6.5), "offer/move"],
        [(8.6, 6.5), "offer/close 1"],
        ["A1.1", (12.5, 6.5), "offer/fire"],
        ["offer/fire"],
        [(10.5, 6.5), "offer/close 1"],
    ],
    "zm-reaction": [
        ["offer/fire"],
        ["offer/fire", "A1.3", ENTER],
        ["A2.1", "B1.1", ENTER],
        ["offer/move"],
        ["offer/move"],
        ["offer/fire"],
        ["option/stay"],
    ],
    "zm-dying-ship": [
        [],
        [(9.5, 6.5), "offer/open 1"],
        ["option/stay"],
        [],
        [(9.5, 6.5), "offer/open 1", "dialog/yes"],
        ["offer/fire"],
    ],
}


def test_the_lessons_are_reached_from_skirmishes_and_completed_by_hand(window):
    app = window()
    app.press("skirmishes", "lessons/zone-mortalis")
    assert list(LESSONS) == [lesson.id for lesson in syllabus.sections()["Zone Mortalis"]]
    for name, steps in LESSONS.items():
        for number, gestures in enumerate(steps):
            app.wait()
            tutor = app.session.controller.tutor
            assert (tutor.lesson.id, tutor.index, tutor.is_rearranged) == (name, number, False)
            assert app.has("lesson/next") == (not gestures)
            do(app, *gestures)
            assert app.label("lesson/outcome").startswith("Well done" if gestures else "Look"), (name, number)
            app.key(ENTER)
    assert read_progress().finished == tuple(LESSONS)
    assert isinstance(app.screen, LearnScreen)


def test_a_wrong_try_is_explained_and_show_me_puts_it_right(window):
    app = taught(window, "zm-airlocks", 3)
    do(app, (8.6, 6.5), "offer/move")
    assert app.label("lesson/outcome").startswith(
        "Not yet. Marines and Genestealers share section 1+2 (Z3.1)."
    )
    app.press("lesson/show")
    assert app.label("lesson/outcome").startswith("That is one way")
    do(app, "lesson/rule Z3.3")
    assert (type(app.screen), app.screen.number) == (RulesScreen, "Z3.3")


def test_a_rule_has_its_diagram_its_odds_and_its_lesson(window):
    app = window()
    app.press("skirmishes", "rules/zone-mortalis")
    app.write("Z6.3")
    camera, scale = app.screen.figures.diagram.camera, app.app.ui.scale
    start, end = ([side * scale for side in camera.position_of((12.5, y))] for y in (4, 10))
    assert "cannot see" in app.label("diagram/verdict 1")
    app.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    app.post(pygame.MOUSEMOTION, pos=end)
    app.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
    assert "can fire Overwatch" in app.label("diagram/verdict 1")
    do(app, "figure/1")
    assert app.label("chart/title") == "Reacting in time"
    do(app, "rules/lesson")
    assert app.session.controller.lesson.id == "zm-reaction"


def test_the_coach_explains_a_rule_and_asks_before_a_volley_is_wasted(window):
    app = window(Deck().a("Space Marine", *column(10, 5)).b("Ork Boy", *column(18, 5)).start("shooting"))
    do(app, "menu", "menu/coach")
    app.app.frame([])
    assert app.label("coach/rule") == "Z5.1"
    do(app, "option/hold")
    assert "wounds from Ork Boy on average" in app.screen.message
    do(app, "dialog/cancel")
    assert app.game.decision.prompt.key == "shoot A1"
