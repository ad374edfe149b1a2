"""The key that names the guides on the table."""

import pygame
import pytest

from tests.systems.eggzone.staging import Stage


def key_of(driver):
    driver.wait()
    return {widget.label: widget for widget in driver.app.ui.widgets if widget.id.startswith("key/")}


def test_the_two_colours_of_odds_are_told_apart(window):
    stage = (
        Stage().place("a", "Sabre", (24, 30)).place("b", "Hunter", (20, 20)).place("b2", "Hunter", (28, 20))
    )
    assert set(key_of(window(stage.start()))) == {
        "Can move here",
        "Odds as aimed",
        "Odds if you click it",
        "Enemy has a shot",
    }


def test_the_key_gives_way_to_the_acting_squad_and_folds_away_with_the_roster(window):
    driver = window(Stage().place("a", "Sabre", (24, 24)).place("b", "Hunter", (46, 46)).start())
    place = key_of(driver)["Can move here"].rect.center
    driver.battle.table.camera.drag((24, 24), place)
    driver.write("")
    assert not key_of(driver) and driver.can_see("a.1")
    driver.key(pygame.K_f)
    assert key_of(driver)
    driver.key(pygame.K_LEFTBRACKET)
    assert not key_of(driver)


def test_every_guide_of_a_drop_is_named_and_explains_itself(window):
    stage = Stage().terrain("building", 30, 8, 34, 12, height=10)
    stage.place("a", "Condor", (24, 14)).place("a2", "Sabre", "a.1", "a.1")
    driver = window(stage.place("b", "Hunter", (24, 28)).start(), size=(1366, 768))
    key = key_of(driver)
    drop = {"Limit with troops aboard", "Troops can get here", "No landing: enemy near", "Can land here"}
    assert {*drop, "Too tall to fly over"} <= set(key)
    assert all(guide.caption.words in key for guide in driver.session.tool.guides)
    assert "says nothing of who can shoot" in key["No landing: enemy near"].tip
    assert driver.is_up_to_date()


@pytest.mark.parametrize(("turn", "is_shown"), [(4, False), (5, True)])
def test_air_cover_is_marked_in_the_last_two_turns(window, turn, is_shown):
    stage = Stage(focal_points=((24, 24), (36, 24))).place("a", "Condor", (24, 20))
    driver = window(stage.place("b", "Hunter", (46, 46)).start(turn=turn))
    assert ("Air cover at the end" in key_of(driver)) == is_shown
    covered = [label.text for label in driver.battle.table.labels if "air cover" in label.text]
    assert covered == (["Neutral · air cover: Blue"] if is_shown else [])


def test_the_key_loses_no_row_during_a_drag(window):
    driver = window(Stage().place("a", "Sabre", (24, 30)).place("b", "Hunter", (24, 20)).start())
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a.1"), button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel((25, 29)))
    rows = len(key_of(driver))
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel((26, 29)))
    assert rows > 2 and driver.has(f"key/{rows - 1}")
