import shutil

import pygame
import pytest

from game.app import crash
from game.folders import bundled_path
from game.match import autosave
from game.ui.battle.instrument_picker import InstrumentPicker
from game.ui.settings import Settings, read_settings
from tests.paths import FIXTURES


def begun(driver, decisions=6):
    driver.click("quick battle")
    for _ in range(decisions):
        driver.enter()
    return driver


def test_set_up_picks_the_map_armies_scenario_and_options(window):
    driver = window()
    for widget in (
        "set up",
        "change table",
        "play/harbour-district",
        "armies 1/UCM",
        "army 1/UCM Vanguard",
        "scenario/Push through",
    ):
        driver.press(widget)
    assert "1.10" in driver.label("setup/advice")
    driver.press("house rules/once", "value/only_transports_enter/True", "done")
    driver.click("start")
    setup = driver.game.setup
    assert (setup.table.width, setup.scenario.name, setup.rules.only_transports_enter) == (
        72,
        "Push through",
        True,
    )
    assert [side.name for side in driver.game.scene.sides] == ["UCM 1", "UCM 2"]


def test_continue_resumes_the_last_decision(window):
    first = window()
    assert not first.has("continue")
    begun(first)
    second = window()
    second.click("continue")
    assert (second.game.step, second.game.history) == (first.game.step, first.game.history)


def test_a_game_is_saved_under_a_typed_name_and_loaded_from_the_list(window, home):
    driver = begun(window())
    state = driver.game.now.state
    driver.key(pygame.K_s, pygame.KMOD_CTRL)
    driver.post(pygame.TEXTINPUT, text="../Club: nightx")
    driver.key(pygame.K_BACKSPACE)
    driver.enter()
    assert driver.label("hint") == "Saved as “Club night”."
    assert [path.name for path in (home / "saves").iterdir()] == ["Club night.eggsave"]
    driver.enter()
    for widget in ("menu", "menu/load", "load/Club night"):
        driver.click(widget)
    assert driver.game.now.state == state


@pytest.mark.parametrize(
    ("old", "new", "complaint"), [('"version":3', '"version":7', "newer"), ('"step"', "step", "damaged")]
)
def test_an_unreadable_autosave_is_explained_and_survives_a_new_game(window, home, old, new, complaint):
    begun(window(), 2)
    (head,) = home.glob("autosaves/*/head.json")
    head.write_text(spoilt := head.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    driver = window()
    driver.click("continue")
    assert complaint in driver.screen.message
    driver.enter()
    begun(driver, 2)
    assert head.read_text(encoding="utf-8") == spoilt


def test_play_goes_on_when_the_autosave_cannot_be_written(window, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(autosave, "write_atomically", full_disk)
    driver = begun(window(), 3)
    assert "No space left" in driver.widget("autosave").tip
    assert driver.game.history


def test_a_crash_keeps_the_autosave_and_says_where_its_report_is(window, home, monkeypatch, capsys):
    driver = begun(window())
    state = driver.game.now.state
    monkeypatch.setattr(
        InstrumentPicker, "toggle", lambda *_: pygame.event.post(pygame.Event(pygame.QUIT)) / 0
    )
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_r, mod=0))
    driver.app.run()

    (report,) = home.glob("crashes/*.txt")
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
    assert str(report) in driver.screen.message
    assert str(report) in capsys.readouterr().err
    driver.click("dialog/ok")
    driver.click("continue")
    assert driver.game.now.state == state


def test_dropped_files_open_where_they_belong(window, tmp_path):
    driver = window()
    driver.post(pygame.DROPFILE, file=str(bundled_path("maps", "harbour-district.tmx")))
    driver.enter()
    driver.post(pygame.DROPFILE, file=str(bundled_path("assets", "armies", "scourge-1000.toml")))
    assert (driver.screen.table.width, driver.screen.armies.chosen[0].faction) == (72, "Scourge")
    (tmp_path / "notes.txt").write_text("milk, eggs", encoding="utf-8")
    driver.post(pygame.DROPFILE, file=str(tmp_path / "notes.txt"))
    assert "no unit of any faction" in driver.screen.message
    driver.post(pygame.DROPFILE, file=str(FIXTURES / "save-1.eggsave"))
    assert driver.game.scene.turn == 2


def test_settings_are_kept(window):
    driver = window()
    scale = driver.app.ui.scale
    for widget in ("settings", "wheel/pan", "ui_scale/1.15", "animation/fast", "grid/True"):
        driver.click(widget)
    assert driver.app.ui.scale > scale
    assert window().app.settings == Settings(ui_scale=1.15, wheel="pan", animation="fast", grid=True)


@pytest.mark.parametrize(("left_at", "opens_at"), [((1000, 600), (1000, 600)), ((1900, 700), (1024, 700))])
def test_the_window_opens_as_it_was_left_if_the_desktop_has_room(window, left_at, opens_at):
    driver = window()
    driver.app.window.size = left_at
    driver.post(pygame.QUIT)
    assert pygame.display.get_desktop_sizes() == [(1024, 768)]
    assert window(size=None).app.window.size == opens_at


def test_settings_of_format_1_open_whole(home):
    home.mkdir()
    shutil.copy(FIXTURES / "settings-1.json", home / "settings.json")
    assert read_settings() == Settings(ui_scale=1.15, wheel="pan", animation="fast", grid=True)


def test_unreadable_settings_are_explained_and_set_aside(window, home):
    home.mkdir()
    (home / "settings.json").write_text('{"wheel": "spin"}', encoding="utf-8")
    driver = window()
    assert "settings.json: wheel" in driver.screen.message
    for widget in ("dialog/ok", "settings", "grid/True"):
        driver.click(widget)
    assert (home / "old" / "settings.json").read_text(encoding="utf-8") == '{"wheel": "spin"}'


def test_conceding_leads_to_the_result_and_a_rematch(window):
    driver = begun(window(), 2)
    for widget in ("menu", "menu/concede 0", "dialog/yes"):
        driver.click(widget)
    driver.wait()
    assert driver.label("result/headline") == "Scourge wins"
    driver.click("result/again")
    assert driver.game.decision.prompt.key == "edge"


def test_the_controls_page_has_the_rows_that_the_games_add(window, monkeypatch):
    driver, drawn = window(), []
    monkeypatch.setattr(driver.app.ui, "text", lambda words, *args, **style: drawn.append(words) or 0)
    driver.click("controls")
    rows = drawn[drawn.index("Skirmishes", drawn.index("Shooting")) + 1 :]
    assert rows[:6:2] == ["Click an airlock", "Click past one", "Click a cube"]


def test_the_dialog_after_a_bug_has_the_main_games_advice(window):
    app = window().app
    crash.recover(app, ValueError("a bug"))
    assert "choose Continue. A plan is under Rehearse.\nA report is in" in app.screens[-1].message
