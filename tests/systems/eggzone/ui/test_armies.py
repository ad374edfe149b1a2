from random import Random

import pygame
import pytest

from game.folders import bundled_path
from game.systems.eggzone.files.armies import read_army
from game.systems.eggzone.files.house import data_in_use, standard_data
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.setup import SetupScreen
from tests.paths import TESTS
from tests.soaking import soaked
from tests.systems.eggzone.staging import Stage


def add(driver, *names):
    for name in names:
        driver.write(name)
        driver.enter()


def lines(driver):
    return [widget.label for widget in driver.app.ui.widgets if widget.id.startswith("line/")]


def findings(driver):
    return [
        widget.label
        for widget in driver.app.ui.widgets
        if widget.id.startswith("finding/") and "rule" not in widget.id
    ]


@pytest.fixture
def builder(window):
    (driver := window(size=(1600, 1000))).press("armies", "new/UCM")
    return driver


def test_an_army_is_built_named_saved_and_taken_to_battle(builder, home):
    add(builder, "legion")
    builder.press("more", "transport/0-0", "add battlegroup")
    add(builder, "falcons")
    builder.press(
        "more",
        "option/AP and AA Multi-Missiles",
        "add/Wolf Command LAV",
        "line/1-1",
        "commander/3",
        "move/0",
        "name",
    )
    builder.write("Red Column")
    builder.enter()
    assert lines(builder) == [
        *(
            "Battlegroup 1",
            "Condor Dropship",
            "Bear APC",
            "3 × Legionnaires",
            "Wolf Command LAV, Commander CV 3",
        ),
        *("Battlegroup 2", "2 × Falcon Light Gunship, AP and AA Multi-Missiles"),
    ]
    assert (builder.label("total"), builder.label("verdict")) == ("315 / 1500", "✓ A legal army")
    assert [path.name for path in (home / "armies").iterdir()] == ["red-column.toml"]
    assert read_army(home / "armies" / "red-column.toml") == builder.screen.document.army
    builder.press("fight", "start")
    assert builder.game.setup.forces[0].army == "Red Column"


def test_every_breach_is_listed_at_once_and_undo_takes_each_back(builder):
    add(builder, "phoenix", "roc", "eagle", "albatross")
    builder.press("limit/750")
    assert [finding.rpartition(" ")[2] for finding in findings(builder)] == ["(1.11.1)", "(1.11.2)", "(1.11)"]
    assert builder.widget("fight").action is None
    builder.press("finding/rule 0")
    assert builder.screen.number == "1.11.1"
    builder.key(pygame.K_ESCAPE)
    builder.key(pygame.K_z, pygame.KMOD_LCTRL)
    builder.press("undo")
    assert (findings(builder), builder.label("total")) == ([], "500 / 1500")
    builder.press("redo")
    assert builder.label("total") == "560 / 1500"


def test_an_unfinished_army_is_there_after_leaving(builder, window):
    add(builder, "condor")
    builder.press("add battlegroup")
    (again := window()).press("armies", "edit/my-ucm-army")
    assert lines(again) == ["Battlegroup 1", "Condor Dropship", "Battlegroup 2"]


def test_a_ready_made_army_is_copied_and_a_commented_file_is_kept(window, home):
    (driver := window()).press("armies", "edit/ucm-750")
    assert not (home / "armies").exists()
    driver.press("remove/0", "back")
    path = home / "armies" / "my-ucm-patrol.toml"
    path.write_text(commented := "# mine\n" + path.read_text(encoding="utf-8"), encoding="utf-8")
    driver.press("edit/my-ucm-patrol", "remove/0")
    assert (home / "armies" / "old" / path.name).read_text(encoding="utf-8") == commented
    assert [
        len(read_army(own).battlegroups) for own in (path, bundled_path("assets", "armies", "ucm-750.toml"))
    ] == [2, 4]


def test_an_army_that_cannot_be_saved_is_not_left_by_accident(builder, home):
    home.mkdir(exist_ok=True)
    (home / "armies").write_text("in the way", encoding="utf-8")
    add(builder, "sabre")
    builder.press("back")
    assert "cannot be written" in builder.screen.message
    (home / "armies").unlink()
    builder.press("dialog/cancel", "back")
    assert read_army(home / "armies" / "my-ucm-army.toml").points == 105


def test_search_finds_by_rule_and_a_card_gives_originals_in_the_builder_and_in_battle(builder, window):
    builder.write("buggy flame")
    assert [own.id for own in builder.app.ui.widgets if own.id.startswith("unit/")] == [
        "unit/Wolverine Scout Buggy"
    ]
    builder.press("unit/Wolverine Scout Buggy")
    battle = window(Stage().place("a", "Wolverine", (10, 10)).place("b", "Hunter", (30, 30)).start())
    battle.drag("a.1", None, pygame.BUTTON_RIGHT)
    for driver in (builder, battle):
        driver.point("card/Move")
        meaning, original = driver.widget("card/Move").tip.split("\n")
        assert (driver.label("card/Move"), original[:8]) == ("7″", "It is 9″")
        assert meaning == "Move 7″: It may move up to 7″ in a turn."
        assert "Penetrative: However thick" in driver.widget("card/weapon 0/keywords").tip


def test_a_pasted_list_is_reported_and_then_mended_in_the_builder(window, monkeypatch, home):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "- 4 Sabers in a Condor\n- 2 Typhoons")
    (driver := window()).key(pygame.K_v, pygame.KMOD_LCTRL)
    outcomes = [own.label.partition(":")[0] for own in driver.app.ui.widgets if own.id.startswith("import/")]
    assert outcomes[:4] == ["Matched", "Matched", "Guessed", "Not understood"]
    driver.enter()
    assert (driver.label("verdict"), read_army(home / "armies" / "ucm-list.toml").unmatched) == (
        "2 things to mend",
        ("Typhoons",),
    )
    driver.press("dismiss/0", "line/0-0", "more", "print")
    assert (home / "exports" / "ucm-list.pdf").read_bytes().startswith(b"%PDF")
    driver.press("dialog/ok", "fight")
    assert driver.screen.armies.chosen[0].points == 200


def test_a_list_is_opened_through_the_picker_for_the_player_who_asked(window, tmp_path):
    (tmp_path / "host.txt").write_text("2 Immortals (Triton)", encoding="utf-8")
    (driver := window()).press("set up", "build 1", "browse")
    add(driver, str(tmp_path))
    driver.press("files/host.txt", "dialog/fight")
    assert isinstance(driver.screen, SetupScreen)
    assert [army.faction for army in driver.screen.armies.chosen] == ["UCM", "PHR"]


def test_house_data_is_exported_edited_and_dropped_back(window, home):
    (driver := window()).press("armies", "house data", "house/csv", "dialog/ok")
    files = sorted((home / "exports" / "house").iterdir())
    files[2].write_bytes(files[2].read_bytes() + b"UCM,Mule,,Tank,30,4,,,13,2\r\n")
    files[2].write_bytes(
        files[2].read_bytes().replace(b"Sabre Tank,Standard,Tank,35", b"Sabre Tank,Standard,Tank,90")
    )
    files[3].write_bytes(files[3].read_bytes() + b"UCM,Mule,Kick,,,,,,,1,2,9\r\n")
    driver.post(pygame.DROPBEGIN)
    for path in reversed(files):
        driver.post(pygame.DROPFILE, file=str(path))
    driver.post(pygame.DROPCOMPLETE)
    assert driver.screen.message == "UCM, Sabre Tank: points 35 → 90\nUCM, Mule: added"
    driver.press("dialog/yes", "back", "new/UCM")
    add(driver, "mule")
    assert driver.label("total") == "30 / 1500"
    driver.press("back", "back", "quick battle")
    assert ("is not legal" in driver.label("setup/advice"), driver.widget("start").action) == (True, None)
    driver.press("back", "armies", "house data", "house/clear", "dialog/yes")
    assert data_in_use() == standard_data()


def test_damaged_house_data_is_explained_and_can_be_set_aside(window, home):
    home.mkdir(exist_ok=True)
    (home / "house.json").write_text("{", encoding="utf-8")
    (driver := window()).press("quick battle")
    assert "house.json: not valid JSON" in driver.screen.message
    driver.press("dialog/ok", "armies", "house data", "house/clear", "dialog/yes")
    assert (home / "old" / "house.json").read_text(encoding="utf-8") == "{"


@pytest.mark.parametrize("faction", soaked(["Shaltari", "Scourge", "Resistance"]))
def test_random_clicks_in_the_builder_raise_nothing_and_are_all_saved(window, faction):
    (driver := window()).press("armies", f"new/{faction}")
    rng, document = Random(faction), driver.screen.document
    for _ in range(80):
        live = [
            own.id
            for own in driver.app.ui.widgets
            if own.action and own.id not in ("back", "escape", "fight", "print")
        ]
        kind = rng.choice(sorted({name.partition("/")[0] for name in live}))
        driver.click(rng.choice([name for name in live if name.partition("/")[0] == kind]))
        driver.wheel(
            rng.choice([name for name in driver.app.ui.scrolls if driver.has(name)]), rng.randint(-4, 4)
        )
        while not isinstance(driver.screen, BuilderScreen):
            driver.screen.close()
            driver.app.frame([])
    assert read_army(document.file.path) == document.army


def test_an_army_with_a_unit_that_the_game_lacks_opens_to_be_mended(window, home):
    (home / "armies").mkdir(parents=True)
    text = bundled_path("assets", "armies", "ucm-1500.toml").read_text(encoding="utf-8")
    (home / "armies" / "mine.toml").write_text(text.replace("Rapier AA Tank", "Mule"), encoding="utf-8")
    (driver := window()).press("armies", "edit/mine")
    assert driver.label("unmatched/0") == "3 × Mule"


def test_a_ready_made_foe_follows_the_size_of_an_army_taken_to_battle(builder):
    add(builder, "sabre")
    builder.press("fight")
    assert [army.limit for army in builder.screen.armies.chosen] == [1500, 1500]


@pytest.mark.parametrize(
    "name", ["typed/army-priced.csv", "typed/army-rows.csv", "other-formats/new-recruit-roster.json"]
)
def test_a_dropped_sheet_or_json_roster_opens_as_an_army(window, name):
    driver = window()
    driver.post(pygame.DROPFILE, file=str(TESTS / "cases" / "imports" / name))
    assert "3 × Sabre Tank" in [entry.label for _, entry in driver.app.screens[-2].document.army.walk()]
