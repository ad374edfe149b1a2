import shutil

import pygame
import pytest

from game import registry
from game.systems.eggzone.files.library import ARMIES, SCENARIOS
from game.systems.eggzone.ui.setup import SetupScreen
from game.systems.zone_mortalis.files.forces import read_force_list
from game.systems.zone_mortalis.files.library import FORCES
from game.systems.zone_mortalis.ui.editor import ForceEditor
from game.systems.zone_mortalis.ui.setup import BoardingScreen
from tests.paths import FIXTURES

FORCE, MISSION = FIXTURES / "zone-mortalis-force-1.toml", FIXTURES / "zone-mortalis-mission-1.toml"


@pytest.fixture
def driver(window):
    (driver := window()).press("skirmishes", "skirmishes/zone-mortalis")
    return driver


def drop(driver, path):
    driver.post(pygame.DROPFILE, file=str(path))


def answer(driver, widget, words):
    driver.press(widget)
    driver.write(words)
    driver.enter()


def test_a_game_is_set_up_started_and_continued(driver):
    assert [driver.label(f"round/{i}") for i in (1, 2, 4)] == [
        "Rolled on 2D6",
        "Wildfire",
        "Structural collapse",
    ]
    driver.press("board/Reactor Deck", "force 0/Aeldari", "force 1/Guard", "typed_dice/True")
    assert driver.label("initiative 0") == "Aeldari · initiative 5"
    answer(driver, "seed", "seven")
    assert "not a whole number" in driver.screen.message
    driver.enter()
    driver.write("7")
    driver.enter()
    assert driver.label("seed") == "Seed: 7"
    driver.press("start")
    setup = driver.game.setup
    assert (setup.table.name, [force.name for force in setup.forces]) == (
        "Reactor Deck",
        ["Aeldari", "Guard"],
    )
    assert driver.game.has_typed_dice
    driver.app.home()
    driver.app.frame([])
    driver.press("continue")
    assert driver.game.setup == setup


def test_a_ready_made_force_is_copied_rearmed_and_taken_aboard(driver):
    driver.press("edit 1", "line/1.0", "swap/0", "weapon/Flamer")
    assert (driver.label("line/1.0"), driver.label("line/1.1")) == ("9 × Ork Boy", "1 × Ork Boy")
    driver.press("line/1.0", "arm all/True", "drop/2", "fewer/1.0", "remove/0")
    driver.key(pygame.K_z, pygame.KMOD_LCTRL)
    answer(driver, "unit/1", "Burnas")
    driver.press("fight")
    force = FORCES.get("my-orks")
    assert driver.screen.forces.chosen == (FORCES.get("marines"), force)
    assert [unit.name for unit in force.units[:2]] == ["Warboss", "Burnas"]
    carried = [[weapon.name for weapon in model.weapons] for model in force.units[1].models]
    assert carried == [["Slugga", "Choppa"]] * 8 + [["Flamer", "Choppa", "Stikkbomb"]]


def test_an_empty_force_is_built_and_each_refusal_has_its_rule(driver):
    driver.press("build 0", "new/Adeptus Astartes")
    assert driver.widget("fight").action is None
    driver.press("add/Space Marine", "join/Marine Sergeant")
    refusals = {
        ("add/Leviathan Dreadnought",): "the limit is 60 mm (Z2.1)",
        ("join/Terminator",): "they differ in Move, saves and keywords (Z2.4)",
        ("add/Assault Marine",): "(Z2.2)",
        ("add weapon", "weapon/Mortar"): "(Z2.3)",
    }
    for clicks, reason in refusals.items():
        driver.press(*clicks)
        assert reason in driver.screen.message
        driver.enter()
    driver.press("weapon/Mortar", "dialog/rule")
    assert driver.screen.number == "Z2.3"
    driver.press("back", "back", "faction", "faction/Necrons", "fight")
    assert driver.label("initiative 0") == "Necrons · initiative 2"
    assert driver.label("setup/advice") == "One force has 340 points, and the other only 24."


def test_dropped_files_reach_the_set_up(window):
    drop(driver := window(), MISSION)
    drop(driver, FORCE)
    assert (driver.label("round/1"), driver.label("round/3")) == ("Power surge", "Rolled on 2D6")
    assert [force.name for force in driver.screen.forces.chosen] == ["Salvage crew", "Orks"]
    drop(driver, FIXTURES / "scenario-1.toml")
    assert isinstance(driver.screen, SetupScreen)


def test_an_illegal_force_cannot_start_and_is_mended_with_nothing_lost(window, home):
    (folder := home / "zone-mortalis" / "forces").mkdir(parents=True)
    typed = "# Mine\n" + FORCE.read_text(encoding="utf-8").replace('"Flamer"', '"Mortar"')
    (path := folder / "crew.toml").write_text(typed, encoding="utf-8")
    shutil.copy(MISSION, folder / "misfiled.toml")
    (driver := window()).press("skirmishes", "skirmishes/zone-mortalis", "force 0/Salvage crew")
    assert driver.widget("start").action is None
    assert "a Zone Mortalis mission, not a force" in driver.widget("setup/advice").tip
    drop(driver, path)
    assert isinstance(driver.screen, ForceEditor)
    assert "(Z2.3)" in driver.label("fault/0.0")
    driver.press("line/0.1", "swap/0", "weapon/Flamer", "back")
    assert driver.widget("start").action
    assert read_force_list(path) == read_force_list(FORCE)
    assert (folder / "old" / "crew.toml").read_text(encoding="utf-8") == typed


def test_an_interior_table_is_played_as_zone_mortalis(window):
    driver = window()
    driver.app.open(FIXTURES.parent.parent / "maps" / "reactor-deck.tmx")
    driver.app.frame([])
    driver.press("play")
    assert isinstance(driver.screen, BoardingScreen)
    assert driver.label("zone-mortalis/picture") == "Reactor Deck"


def test_the_reference_has_both_games(window):
    (driver := window()).press("rules")
    driver.write("hungry")
    driver.press("rules/found in zone-mortalis")
    assert driver.screen.number == "Z9.2"
    driver.key(pygame.K_BACKSPACE, pygame.KMOD_LCTRL)
    driver.press("rules/book/field-setup")
    assert driver.screen.number == "1.1"


def test_no_skirmish_claims_a_file_of_egg_zones():
    paths = [*SCENARIOS.paths(), *ARMIES.paths(), FIXTURES / "scenario-1.toml"]
    assert [
        path.name
        for path in paths
        if any(system.screens.open_file(None, path) for system in registry.other_systems())
    ] == []
