import pygame
import pytest

from game.systems.deadzone.files.library import DEADZONE_FORCES, deadzone_setup
from game.systems.deadzone.ui.picker import PickerScreen
from game.systems.zone_mortalis.ui.setup import BoardingScreen
from game.ui.screens.rules import RulesScreen
from tests.paths import FIXTURES

FORCE = FIXTURES / "deadzone-force-1.toml"


@pytest.fixture
def driver(window):
    (driver := window()).press("skirmishes", "skirmishes/deadzone")
    return driver


def answer(driver, widget, words):
    driver.press(widget)
    driver.write(words)
    driver.enter()


def drop(driver, path):
    driver.post(pygame.DROPFILE, file=str(path))


def test_a_game_starts_only_with_both_forces_within_the_budget(driver):
    driver.press("board/Hab Stack", "force 0/Rebs", "force 1/Leaderless Enforcers")
    answer(driver, "budget/other", "plenty")
    assert "not a whole number" in driver.screen.message
    driver.enter()
    driver.write("69 points")
    driver.enter()
    assert driver.label("force 0/Rebs") == "Rebs · not legal"
    assert "the budget is 69" in driver.label("setup/advice")
    assert driver.widget("start").action is None
    driver.press("budget/100", "start")
    assert driver.game.setup == deadzone_setup("hab-stack", ("rebs", "enforcers-leaderless"), 100)


def test_allowances_follow_the_leaders_and_a_breach_is_saved_but_not_fielded(driver):
    driver.press("build 1", "new/Plague", "faction/Rebs", "more/Human", "more/Human")
    assert (driver.label("count/Human"), driver.label("verdict")) == ("2 of 2", "Legal")
    assert "with no leader" in driver.widget("more/Human").tip
    driver.press("more/Human")
    assert driver.label("fault/0").endswith("Drop 1, or add a leader (D2.2)")
    assert driver.widget("fight").action is None
    assert len(DEADZONE_FORCES.get("my-rebs").models) == 3
    driver.press("fault/0/rule")
    assert isinstance(driver.screen, RulesScreen)
    driver.key(pygame.K_ESCAPE)
    driver.press("type/Commander", "arm/1", "arm/1", "arm/1")
    assert (driver.label("count/Human"), driver.label("points")) == ("3 of 6", "34 of 70 points")
    driver.point("type/Teraton")
    assert driver.label("card/title") == "Teraton"
    driver.press("fight")
    assert driver.screen.forces.chosen[1] == DEADZONE_FORCES.get("my-rebs")


def test_a_ready_made_force_is_copied_and_every_change_can_be_undone(driver):
    shipped = DEADZONE_FORCES.get("enforcers")
    driver.press(
        "force 0/Enforcers",
        "edit 0",
        "disarm/0",
        "fewer/Tac",
        "remove/1",
        "more/Sentry gun",
        "faction/Plague",
    )
    assert [driver.label(f"fault/{i}/rule") for i in range(2)] == ["D2.3", "D2.4"]
    driver.press("clear")
    for _ in range(6):
        driver.key(pygame.K_z, pygame.KMOD_LCTRL)
    assert DEADZONE_FORCES.get("my-enforcers").models == shipped.models
    driver.press("more/Assault")
    answer(driver, "budget", "80")
    answer(driver, "name", "Spearhead")
    driver.press("fight")
    assert (driver.label("budget"), driver.label("force 0/Spearhead")) == (
        "Budget: 80 points",
        "Spearhead · 79",
    )
    assert DEADZONE_FORCES.get("enforcers") == shipped


def test_a_dropped_force_goes_to_the_set_up_or_to_be_mended(driver):
    drop(driver, FORCE)
    assert driver.screen.forces.chosen[0].name == "Déjà vu"
    driver.press("budget/50")
    drop(driver, FORCE)
    assert isinstance(driver.screen, PickerScreen)
    assert driver.label("points") == "70 of 50 points"
    drop(driver, FORCE.with_name("zone-mortalis-force-1.toml"))
    assert isinstance(driver.screen, BoardingScreen)


def test_every_type_of_every_faction_fits_the_smallest_window(driver):
    driver.press("edit 0")
    for faction in ("Plague", "Rebs", "Marauders", "Enforcers"):
        driver.press(f"faction/{faction}")
        for widget in [own.id for own in driver.app.ui.widgets if own.id.startswith("type/")]:
            driver.point(widget)
            assert [driver.app.ui.scrolls[f"picker/{name}"].max_offset for name in ("types", "card")] == [
                0,
                0,
            ], widget
