"""Lessons, diagrams and the coach, by mouse and keys."""

import pygame
import pytest

from game.engine.players import PERSON, Computer
from game.teach.lessons import syllabus
from game.teach.progress import Progress, progress_path, read_progress, write_progress
from game.ui.screens.rules import RulesScreen
from game.ui.teach.learn import LearnScreen
from game.ui.teach.table_lesson import TableLesson
from tests.cli.test_lesson_files import EXAMPLE
from tests.systems.eggzone.staging import Stage

ENTER = pygame.K_RETURN
COURSE = {
    "first-moves": [
        ["sabres.1", (7.5, 5.8), ENTER],
        [pygame.K_r, ["sabres.1", "stalker.1"]],
        [["wolverines.1", (10, 11)], [(10, 12.2), (10, 13.4)], ENTER],
    ],
    "first-shots": [["hunters.2", ENTER], [["sabre.1", (7.5, 10)], ENTER], [["sabre.1", (8, 9.4)], ENTER]],
    "first-turn": [
        ["option/first"],
        [ENTER, ENTER],
        [["sabres.1", (7, 5.5)], ["wolverine.1", (6.5, 3)], ENTER],
        [ENTER],
    ],
    "first-drop": [[(9.5, 8), ENTER], [(9, 6), (20, 14), ENTER]],
    "first-garrison": [[(12, 9), ENTER], ["option/first", "stalker.1", ENTER], [ENTER]],
    "first-victory": [[["katanas.1", (7, 4.5)], ENTER], ["hunter.1", ENTER]],
}


def do(app, *gestures):
    for gesture in gestures:
        if isinstance(gesture, int):
            app.key(gesture)
        elif isinstance(gesture, list):
            app.drag(*gesture)
        else:
            app.click(gesture)
        if app.has("skip"):
            app.key(pygame.K_SPACE)


def taught(window, name, step=1):
    app = window()
    app.app.teach(syllabus.find(name), step - 1)
    app.app.frame([])
    app.wait()
    return app


def test_the_course_is_offered_at_first_and_completed_by_mouse_and_keys(window):
    app = window()
    app.press("course")
    assert list(COURSE) == [lesson.id for lesson in syllabus.sections()[syllabus.COURSE]]
    for name, steps in COURSE.items():
        for number, gestures in enumerate(steps):
            app.wait()
            tutor = app.session.controller.tutor
            assert (tutor.lesson.id, tutor.index, tutor.is_rearranged) == (name, number, False)
            assert (app.has("lesson/next"), app.has("ask hint")) == (False, False)
            do(app, *gestures)
            assert app.label("lesson/outcome").startswith("Well done"), (name, number)
            assert app.session.view.side == 0, (name, number)
            app.key(ENTER)
    assert read_progress().finished == tuple(COURSE)
    app.key(pygame.K_k)  # the coach steps aside while the computer plays
    assert (app.session.on_exit, app.game.scene.table.width, app.has("coach")) == (None, 48, True)
    assert app.game.players == (PERSON, Computer("bot-easy"))
    assert not window().has("course")


def test_the_offer_can_be_turned_down_for_good(window):
    app = window()
    app.press("course/no")
    assert (app.has("course"), window().has("course"), app.has("learn")) == (False, False, True)


def test_a_wrong_try_is_explained_and_retried_at_once(window, home):
    app = taught(window, "measuring", 2)
    do(app, (7, 6), ENTER)
    assert app.label("lesson/outcome") == "Not yet. From Katana to Warriors is 7.5″, over 6″ (1.7)."
    app.wait()
    assert app.is_up_to_date()
    do(app, ENTER)
    assert app.session.scene.tokens["katana.1"].at == (4, 6)
    do(app, (7, 6), ENTER)
    app.key(pygame.K_z, pygame.KMOD_CTRL)
    do(app, (8.9, 6), ENTER)
    assert app.has("lesson/next")
    assert not (home / "autosaves").exists()


def test_undo_takes_back_a_draft_and_what_an_order_leaves_is_drafted_in_the_next_step(window):
    app = taught(window, "fast-movers", 2)
    do(app, ENTER, (10, 6.5))
    app.key(pygame.K_z, pygame.KMOD_CTRL)
    assert (app.session.has_drafted_orders, app.game.decision.prompt.key) == (False, "run seraphim")
    do(app, "slayer.1")
    app.press("order/part/markers seraphim", (23.7, 8))
    do(app, ENTER, ENTER)
    assert "The rest of it is drafted here" in app.label("hint")
    assert app.session.draft.current.routes[0].path[-1][0] == 24


def test_show_me_plays_the_solution_but_solves_no_puzzle(window):
    app = taught(window, "one-shell")
    do(app, (6, 3), ENTER, "lesson/show")
    app.app.frame([], 0.1)
    assert app.session.tool.ghosts[0].path == ((4, 3), (6.5, 9.2))
    assert app.session.draft.current.targets == ("hunters.2",)
    app.key(pygame.K_ESCAPE)
    assert (app.session.demonstration, app.session.has_drafted_orders) == (None, False)
    app.press("lesson/show")
    assert app.label("lesson/outcome").startswith("That is one way")
    assert "hunters.1" not in app.session.scene.tokens
    assert read_progress().finished == ()
    do(app, "lesson/retry", ["jackal.1", (6.5, 9.2)], "hunters.2", ENTER)
    assert read_progress().finished == ("one-shell",)


def test_a_lesson_is_taken_up_where_it_was_left(window):
    app = window()
    do(app, "learn", "learn/measuring", pygame.K_r, ["katana.1", "warriors.1"], "back")
    assert isinstance(app.screen, LearnScreen)
    again = window()
    do(again, "learn")
    assert again.label("learn/measuring") == "1 of 2"
    do(again, "learn/measuring")
    assert again.label("lesson/task").startswith("Move the Katana")
    do(again, "back", "learn/cover", "lesson/step 2", "stalker.1", ENTER, "back")
    assert again.label("learn/cover") == "1 of 2"
    do(again, "learn/measuring", "lesson/step 1")
    assert again.label("lesson/task").startswith("Press R")


def test_enter_follows_the_click_when_the_buttons_themselves_stay_the_same(window):
    app = taught(window, "garrisons", 2)
    app.press("option/leave", (18, 7))
    assert (app.label("offer/enter 1"), app.is_up_to_date()) == ("Go in ⏎", True)


@pytest.mark.parametrize(
    ("name", "step", "gestures"),
    [
        ("coherency", 1, [(8.5, 8), [(8.5, 6.4), (8.5, 5.2)], [(8.5, 9.6), (8.5, 10.8)], ENTER]),
        ("unit-cards", 3, ["referee", "dialog/yes", ["sabre.1", (14, 5)]]),
        ("cards", 2, ["hand", "hand/0/1", "sabres.1", ENTER, pygame.K_SPACE]),
        ("sight", 1, [pygame.K_v, "sabre.1", "stalker.1"]),
        ("nested", 1, ["squad/legion.1", (19, 9), ENTER]),
        ("fast-movers", 2, [ENTER, "slayer.1", ENTER]),
        ("barricades", 2, ["order/weapons", (15.3, 9.6), ENTER]),
    ],
)
def test_steps_that_need_the_windows_other_tools(window, name, step, gestures):
    app = taught(window, name, step)
    do(app, *gestures)
    assert app.label("lesson/outcome").startswith("Well done")


def test_the_army_lesson_is_done_in_the_builder_and_saves_no_army(window, home):
    app = taught(window, "army-building")
    assert "Foot has 3 squads" in app.label("lesson/outcome")
    do(app, "line/1-2", "move/2", ENTER, "lesson/show")
    app.wait()
    do(app, ENTER, "limit/1500")
    assert read_progress().finished == ("army-building",)
    assert not (home / "armies").exists()


def test_the_players_own_lessons_are_listed_and_open_when_dropped(window, home):
    (home / "lessons").mkdir(parents=True)
    (path := home / "lessons" / "corner.toml").write_text(EXAMPLE, encoding="utf-8")
    (home / "lessons" / "bad.toml").write_text("title = ", encoding="utf-8")
    app = window()
    do(app, "learn")
    app.wheel("learn", -100)
    do(app, "learn/corner")
    assert app.label("lesson/task") == "Move the Sabre until it can see the Hunter."
    do(app, (7.5, 10), ENTER)
    assert (app.label("lesson/outcome"), "foe.1" in app.session.scene.tokens) == ("Well done.", True)
    do(app, ENTER, ENTER)
    assert app.label("lesson/outcome").startswith("Well done. A 5 to hit")
    path.write_text(EXAMPLE.replace('the ring"\n', '5,6"\n'), encoding="utf-8")
    app.post(pygame.DROPFILE, file=str(path))
    assert "step 1: its goal is not met" in app.screen.message


def test_progress_that_cannot_be_read_or_written_is_reported_once(window, home):
    home.mkdir()
    progress_path().mkdir()
    (home / "old").write_text("in the way", encoding="utf-8")
    app = window()
    assert app.screen.title == "Starting the lessons afresh"
    do(app, ENTER, "course/no")
    assert app.screen.title == "Your progress could not be saved"
    do(app, ENTER, "learn", ENTER, (7.5, 5.8), ENTER)
    assert (type(app.screen), app.app.progress.steps) == (TableLesson, {"first-moves": (0,)})


def test_a_rule_has_its_diagram_its_odds_and_its_lesson_and_the_battle_waits(window):
    app = window(Stage().place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (30, 30)).start())
    battle = app.screen
    app.key(pygame.K_F1)
    app.write("3.3")
    camera, scale = app.screen.figures.diagram.camera, app.app.ui.scale
    start, end = ([side * scale for side in camera.position_of((14, y))] for y in (6.2, 5.8))
    assert "no cover: 34% hidden" in app.label("diagram/verdict 0")
    app.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    app.post(pygame.MOUSEMOTION, pos=end)
    app.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
    assert "has cover: 65% hidden" in app.label("diagram/verdict 0")
    do(app, "diagram/reset")
    assert "34% hidden" in app.label("diagram/verdict 0")
    do(app, "figure/1")
    assert app.has("chart/title")
    do(app, "rules/lesson")
    assert app.session.controller.lesson.id == "cover"
    do(app, pygame.K_ESCAPE, ENTER)
    assert isinstance(app.screen, RulesScreen)
    do(app, pygame.K_ESCAPE)
    assert app.screen is battle


@pytest.mark.parametrize("size", [(990, 576), (1920, 1080)])
def test_the_teaching_screens_fit_other_windows(window, size):
    app = window(size=size)
    do(app, "learn", "learn/first-turn", "option/first")
    assert app.app.ui.rect.contains(app.widget("lesson/next").rect)
    assert app.widget("table").rect.h > 250
    do(app, pygame.K_F1)
    app.write("5.1")
    assert app.widget("diagram/side").rect.bottom < app.widget("diagram/verdict 0").rect.top
    assert app.widget("diagram/verdict 0").rect.h == 40


def gunfight():
    return Stage().place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (20, 10), (22, 12)).start([6, 6])


def test_the_coach_is_off_until_asked_and_explains_a_rule_once(window):
    write_progress(Progress(is_offered=True))
    app = window(gunfight())
    assert not app.has("coach")
    app.press("menu", "menu/coach", "b1.1")
    told = read_progress().told
    assert app.label("coach/rule") in told
    assert app.is_up_to_date()
    again = window(gunfight())
    again.press("b1.1")
    assert not again.has("coach/rule") or again.label("coach/rule") not in told
    assert len(set(read_progress().told)) == len(read_progress().told) > len(told)


def test_the_coach_asks_before_a_good_shot_is_wasted(window):
    app = window(gunfight())
    app.wait()
    do(app, "order/hold fire", "menu", "menu/coach", ENTER)
    assert "44%" in app.screen.message
    do(app, "dialog/cancel")
    assert app.game.decision.prompt.key == "move a1"
    do(app, ENTER)
    assert app.game.decision.prompt.key == "move b1"
