"""Deathzap in the window, by mouse and keys, and the rows of dice."""

import pygame
import pytest
from msgspec import structs

from game.draw.labels.label import Rank
from game.engine.players import PERSON, Computer
from game.systems.deathzap.rules.forces import Grade
from game.teach.lessons import syllabus
from game.teach.progress import read_progress
from game.ui.screens.result import ResultScreen
from tests.soaking import soaked
from tests.systems.deathzap.files.test_files import FORCE, MISSION
from tests.systems.deathzap.staging import Square, column
from tests.ui.test_learning import ENTER, do

ROWS = "dice/rows"
SHELL = "1122344 46  112334 124556  11222 3334445555666"
LESSONS = {
    "dx-volley": [("B1.2", "9 saves on 4+: 5 failed"), (11, 4)],
    "dx-big-guns": [("B1.1", "18 saves on 3+: 5 failed"), (13.3, 8)],
    "dx-sharpshooter": [("B1.1", "Repeater, 2 × S1: 0 strikes"), ("B1.1", "6 saves on 5+: 3 failed")],
    "dx-arc": [("B1.1", "2 saves on 4+: 1 failed"), (10, 10)],
}


def tank_duel(dice=SHELL, typed=False):
    return (
        Square()
        .a("Snail Tank", (5, 40), base=80)
        .b("Wartomata", (23, 40), base=80)
        .start(dice=dice, typed=typed)
    )


def test_pointing_gives_the_odds_and_a_second_click_fires(window):
    square = Square().a("Snail Tank", (5, 40)).b("Riflemen", *column(12, 5, 36)).b("Wartomata", (21, 30))
    driver = window(square.start(dice=SHELL))
    assert driver.label("report/title") == "Fire at Riflemen"
    driver.point("B2.1")
    assert driver.label("report/title") == "Fire at Wartomata"
    driver.press("B2.1", "B2.1")
    assert [row[2:] for row in driver.label(ROWS).splitlines()] == square.rows


def test_the_badge_of_a_panicked_unit_is_explained_as_that_while_it_has_wounds_due(window):
    square = Square().a("Riflemen", (5, 5)).b("Riflemen", *column(15, 5))
    driver = window(square.start(turn={"grade": Grade.REGULAR, "wounds": {"B1": 1}}, panicked=("B1",)))
    driver.point("B1.1")
    assert driver.session.scene.sides[1].roster[0].rows[0].note == "1 wound due"
    (note,) = (placed.text for placed in driver.battle.table.labels if placed.label.rank is Rank.NOTE)
    assert note.splitlines()[-1] == "Panicked"


@pytest.mark.parametrize(
    "dismiss",
    [
        lambda driver: driver.click(ROWS),
        lambda driver: driver.click((40, 46)),
        lambda driver: driver.key(pygame.K_ESCAPE),
        lambda driver: driver.key(pygame.K_x),
        lambda driver: driver.press("option/hold"),
    ],
)
def test_the_rows_outlast_a_skipped_animation_until_the_next_click_or_key(window, dismiss):
    driver = window(tank_duel())
    driver.key(ENTER)
    driver.app.frame([], 1.2)
    driver.key(pygame.K_SPACE)
    driver.point((30, 45))
    assert (driver.session.playback, driver.has(ROWS)) == (None, True)
    dismiss(driver)
    assert (driver.screen, driver.has(ROWS)) == (driver.battle, False)


def test_undo_takes_the_rows_away_and_the_replay_shows_them(window):
    driver = window(tank_duel())
    driver.press("B1.1", "B1.1", "menu", "menu/replay")
    driver.key(pygame.K_HOME)
    driver.key(pygame.K_RIGHT)
    driver.wait()
    assert driver.label(ROWS).endswith("18 saves on 3+: 5 failed")
    driver.click(ROWS)
    assert not driver.has(ROWS)
    driver.key(pygame.K_ESCAPE)
    driver.session.undo()
    driver.enter()
    assert (driver.game.decision.prompt.key, driver.has(ROWS)) == ("shoot A1", False)


def test_the_computer_leaves_time_to_read_the_rows_and_its_own_stay_up(window):
    square = tank_duel(SHELL + "1234566 111111 1" + "61")
    square.game.players = PERSON, Computer("bot")
    driver = window(square)
    driver.key(ENTER)
    driver.key(pygame.K_SPACE)
    for _ in range(10):
        driver.app.frame([], 0.2)
    assert (square.asked, driver.label(ROWS).endswith("5 failed")) == ("shoot B1", True)
    driver.wait()
    assert (square.asked, driver.label(ROWS).endswith("0 of 1 unblocked")) == ("first turn", True)


def test_typed_dice_are_laid_out_as_they_come(window):
    driver = window(square := tank_duel("", typed=True))
    driver.press("B1.1", "B1.1")
    for faces in SHELL.split()[:2]:
        for face in faces:
            driver.key(pygame.K_0 + int(face))
        driver.enter()
    driver.key(pygame.K_1)
    assert driver.has(ROWS) and square.rows == [
        "Defence 5 + 2 range",
        "Destroyer Cannon: 1 of 2 unblocked",
    ]


def test_the_four_examples_are_played_as_lessons(window):
    driver = window()
    driver.press("skirmishes", "lessons/deathzap")
    assert list(LESSONS) == [lesson.id for lesson in syllabus.sections()["Deathzap"]]
    for step in (step for steps in LESSONS.values() for step in steps):
        driver.wait()
        if isinstance(step[0], str):
            do(driver, step[0], step[0])
            assert driver.label(ROWS).endswith(step[1])
        else:
            do(driver, step, "offer/move")
        assert driver.label("lesson/outcome").startswith("Well done"), step
        driver.key(ENTER)
    assert read_progress().finished == tuple(LESSONS)


def test_dropped_files_and_a_chosen_table_are_played_with(window):
    driver = window()
    for path in (FORCE, MISSION):
        driver.post(pygame.DROPFILE, file=str(path))
    driver.press("table/Ashfall", "force 1/Reddinists", "start")
    setup = driver.game.setup
    names = [own.name for own in (setup.table, setup.mission, *setup.forces)]
    assert names == ["Ashfall", "Short Fuse", "Militia", "Reddinists"]


@pytest.mark.parametrize("turns", soaked([1, 6]))
def test_a_whole_game_from_the_title_screen_to_the_result(window, turns):
    driver = window()
    driver.app.change_settings(animation="off")
    driver.press("skirmishes", "skirmishes/deathzap")
    driver.screen.offer_mission(structs.replace(driver.screen.mission, turns=turns))
    driver.press("start")
    for _ in range(400):
        if isinstance(driver.screen, ResultScreen):
            break
        driver.enter()
    assert driver.game.outcome and {"X2.1", "X3.1", "X4.6"} <= {event.rule for event in driver.game.events}
