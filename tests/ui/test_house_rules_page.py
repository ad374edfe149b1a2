import errno
import os

import pygame
import pytest

from game.engine.battle_summary import BattleSummary
from game.engine.replay import Replay
from game.engine.saves import head_of
from game.files.battle_report import battle_report
from game.files.house_rules import house_rules_text, kept_sets, read_house_rules
from game.files.paper import PageText
from game.files.writing import write_file
from game.systems.eggzone.files.plan_sheet import plan_sheet
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.ui.setup import SetupScreen
from game.ui.house_rules.page import HouseRulesScreen
from game.ui.screen import rules_in_force
from game.ui.screens.rules import RulesScreen
from tests.paths import FIXTURES

CLUB_FILE = FIXTURES / "house-rules-1.toml"
CLUB = read_house_rules(CLUB_FILE, STANDARD)


@pytest.fixture
def club(home):
    """The file of a set that is kept, and that was the last to be picked."""
    write_file(path := home / "house-rules" / "thursday-club.toml", CLUB_FILE.read_bytes())
    write_file(home / "settings.json", b'{"house_rules": "thursday-club"}')
    return path


def kept():
    """Return what each kept set changes, by its name."""
    sets, unread = kept_sets(STANDARD).read_all()
    assert unread == []
    return {
        rules.name: {change.key: change.value for change in rules.differences()} for rules in sets.values()
    }


def answer(driver, words):
    driver.write(words)
    driver.enter()


def rows(driver):
    ids = [widget.id.split("/") for widget in driver.app.ui.widgets]
    return [parts[1] for parts in ids if parts[0] == "value" and parts[-1] == "row"]


def printed(pages):
    return " ".join(mark.text for page in pages for mark in page if isinstance(mark, PageText))


def test_a_first_change_starts_a_set_and_undo_takes_it_away(window):
    driver = window()
    driver.press("house rules")
    driver.write("hot zone")
    assert rows(driver) == ["hot_zone", "garrison_hot_zone"]
    driver.press("value/hot_zone/more", "value/hot_zone/more")
    assert (driver.label("value/hot_zone"), kept()) == ("5″", {"My house rules": {"hot_zone": 5}})
    assert "Usually 4″ · 0″ to 24″" in driver.label("value/hot_zone/row")
    driver.press("value/hot_zone/rule")
    assert isinstance(driver.screen, RulesScreen)
    assert (driver.screen.number, rules_in_force(driver.app).hot_zone) == ("5.3", 5)
    driver.key(pygame.K_ESCAPE)
    driver.key(pygame.K_z, pygame.KMOD_CTRL)
    driver.press("undo")
    assert kept() == {}
    driver.press("redo")
    assert kept() == {"My house rules": {"hot_zone": 4.5}}
    driver.key(pygame.K_ESCAPE)
    assert "coherency" in rows(driver), "the first Escape only clears the search"


def test_a_typed_value_is_refused_with_the_nearest_and_can_be_reset(window, club):
    driver = window()
    driver.press("house rules")
    assert rows(driver) == ["coherency", "only_transports_enter", "cover_penalty", "hot_zone"]
    driver.press("value/hot_zone")
    answer(driver, "40")
    assert "The nearest is 24" in driver.label("value/refusal")
    assert kept()["Thursday club"]["hot_zone"] == 6
    driver.enter()
    assert driver.widget("value/hot_zone/more").action is None
    driver.press("value/coherency")
    answer(driver, '2,25"')
    driver.press("value/coherency/more", "value/cover_penalty/reset", "value/only_transports_enter/False")
    assert kept() == {"Thursday club": {"coherency": 2.5, "hot_zone": 24}}
    assert len(rows(driver)) == 4, "no row moves from under the mouse"
    assert "from an enemy on the ground" in club.read_text(encoding="utf-8")
    assert (club.parent / "old" / club.name).read_bytes() == CLUB_FILE.read_bytes()


def test_the_rows_of_a_table_stay_in_order(window):
    driver = window()
    driver.press("house rules", "view/4", "value/wreck_burns_roll/more")
    stopped = driver.widget("value/wreck_burns_roll/more")
    assert stopped.action is None and "which is 4+" in stopped.tip
    driver.press("value/wreck_implodes_roll/more", "value/wreck_burns_roll/more")
    assert kept() == {"My house rules": {"wreck_burns_roll": 4, "wreck_implodes_roll": 5}}
    driver.press("value/wreck_implodes_roll/reset")
    assert kept() == {"My house rules": {}}


def test_sets_are_made_copied_renamed_shared_and_deleted(window, club):
    driver = window()
    driver.press("house rules", "name")
    answer(driver, "Friday club")
    assert driver.app.settings.house_rules == "friday-club"
    driver.press("share")
    assert str(club.with_name("friday-club.toml")) in driver.screen.message
    driver.press("dialog/ok", "copy")
    answer(driver, "friday CLUB")
    assert "already have a set named" in driver.screen.message
    driver.enter()
    answer(driver, "League")
    assert kept()["League"] == kept()["Friday club"] != {}
    driver.press("sets/new")
    answer(driver, "Blank")
    driver.press("set/league", "delete", "dialog/yes")
    assert sorted(kept()) == ["Blank", "Friday club"]
    assert read_house_rules(club.parent / "old" / "league.toml", STANDARD).hot_zone == 6


def test_a_dropped_file_is_kept_once_and_never_replaces_another_set(window, tmp_path):
    driver, theirs = window(), tmp_path / "theirs.toml"
    for _ in range(2):
        driver.post(pygame.DROPFILE, file=str(CLUB_FILE))
    assert (driver.label("name"), list(kept()), len(driver.app.screens)) == (CLUB.name, [CLUB.name], 2)
    theirs.write_text('name = Thursday club\nHot zone = 8" # big', encoding="utf-8")
    driver.post(pygame.DROPFILE, file=str(theirs))
    assert (kept()["Thursday club"]["hot_zone"], kept()["Thursday club 2"]) == (6, {"hot_zone": 8})
    theirs.write_text("hot_zon = 8", encoding="utf-8")
    driver.post(pygame.DROPFILE, file=str(theirs))
    assert "line 1: there is no key “hot_zon”. The nearest is hot_zone" in driver.screen.message


def test_the_page_follows_a_text_editor(window, club):
    driver = window()
    driver.press("house rules")
    write_file(club, b'name = "Thursday club"\nhot_zone = 9  # agreed\n')
    driver.app.frame([])
    driver.press("value/hot_zone/less")
    assert "hot_zone = 8.5  # agreed" in club.read_text(encoding="utf-8")


def test_a_change_that_cannot_be_saved_is_not_lost_unasked(window, club, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left")

    driver = window()
    driver.press("house rules")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "fsync", refuse)
        driver.press("value/hot_zone/more")
        for way_out in ("back", "sets/standard", "use"):
            driver.press(way_out)
            assert "No space left" in driver.screen.message
            driver.enter()
            assert isinstance(driver.screen, HouseRulesScreen)
    driver.press("back")
    assert kept()["Thursday club"]["hot_zone"] == 6.5


def test_a_pick_is_remembered_but_not_for_the_quick_battle(window):
    driver = window()
    driver.post(pygame.DROPFILE, file=str(CLUB_FILE))
    driver.press("use")
    assert "6″ (usually 4″)" in driver.label("difference/hot_zone")
    later = window()
    later.press("rehearse")
    assert later.label("house rules") == "House rules: Thursday club"
    later.press("back", "quick battle")
    assert later.game.house_rules == STANDARD and not later.has("rules in force")


def test_the_picker_leads_to_the_page_and_follows_its_changes(window, club):
    driver = window()
    driver.press(
        "set up", "house rules", "house rules/page", "value/hot_zone/more", "back", "house rules/done"
    )
    assert "6.5″" in driver.label("difference/hot_zone")
    driver.press("house rules", "house rules/page", "sets/standard", "use")
    assert (driver.label("house rules"), driver.app.settings.house_rules) == ("Standard rules", "")


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "no longer among your sets"), ("hot_zone = 40", "line 1")]
)
def test_a_remembered_set_that_has_gone_or_broken_stops_set_up_until_another_is_picked(
    window, club, text, cause
):
    club.unlink()
    if text:
        club.write_text(text, encoding="utf-8")
    driver = window()
    driver.press("set up")
    assert cause in driver.label("setup/advice") and driver.widget("start").action is None
    driver.press("house rules", "house rules/standard", "house rules/done")
    assert driver.widget("start").action is not None


def test_a_change_for_one_game_leaves_the_set_alone_and_can_be_kept_from_the_battle(window, club):
    driver = window()
    driver.press("set up", "house rules/once", "value/save_per_damage_point/True", "done", "start")
    assert driver.label("rules in force") == "House rules: Thursday club, changed"
    assert driver.game.house_rules.save_per_damage_point
    assert club.read_bytes() == CLUB_FILE.read_bytes()
    driver.press("rules in force")
    assert driver.has("difference/hot_zone") and not driver.has("value/hot_zone")
    driver.press("keep")
    answer(driver, "Trial")
    assert kept()["Trial"] == kept()["Thursday club"] | {"save_per_damage_point": True}
    assert "trial.toml" in driver.label("rules in force/status")


def test_a_battle_says_when_the_set_of_its_name_has_changed_since(window, club):
    driver = window()
    driver.press("set up", "start", "rules in force")
    assert not driver.has("rules in force/note")
    assert head_of(driver.game)["summary"].endswith("(Thursday club)")
    write_file(club, house_rules_text(CLUB.with_values({"hot_zone": 9})).encode())
    driver.press("back", "rules in force")
    assert driver.label("rules in force/note").endswith("on the ground is 9″ there.")
    assert "6″" in driver.label("difference/hot_zone")


def test_the_rules_follow_a_battle_wherever_it_leads(window, club):
    def is_named():
        return driver.label("rules in force") == "House rules: Thursday club"

    driver = window()
    driver.press("set up", "start")
    club.unlink()
    driver.press("menu", "menu/rehearse")
    assert is_named()
    sheet = printed(plan_sheet(driver.screen.editor.plan))
    driver.press("play")
    driver.enter()
    assert is_named() and driver.game.house_rules == CLUB
    driver.press("menu", "menu/replay")
    assert is_named()
    driver.press("replay/play on", "dialog/yes")
    assert driver.game.house_rules == CLUB
    driver.press("menu", "menu/concede 0", "dialog/yes")
    report = printed(battle_report(BattleSummary(Replay(driver.game))))
    driver.press("result/again")
    assert driver.game.house_rules == CLUB
    for words in sheet, report:
        assert "House rules: Thursday club" in words
        assert f"5.3 {STANDARD.settings()['hot_zone'].label} 6″" in words


@pytest.fixture
def clipboard(monkeypatch):
    """Everything that has been on the clipboard, the latest last."""
    held = [""]
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    return held


def paste(driver, clipboard, text):
    clipboard.append(text)
    driver.key(pygame.K_v, pygame.KMOD_CTRL)


def test_pasted_rules_open_on_the_page_and_a_mistake_keeps_nothing(window, clipboard):
    driver = window()
    paste(driver, clipboard, "coherency = 2\nhot_zone = 40")
    assert "Pasted rules: line 2: hot_zone is 40" in driver.screen.message
    driver.press("dialog/ok")
    assert (len(driver.app.screens), kept()) == (1, {})
    for _ in range(2):  # on the title screen, and then on the page
        paste(driver, clipboard, '```\r\nHot zone: 6"\r\n```')
    assert (driver.label("name"), len(driver.app.screens)) == ("Pasted rules", 2)
    paste(driver, clipboard, "name = League\ncoherency = 2")
    assert kept() == {"Pasted rules": {"hot_zone": 6}, "League": {"coherency": 2}}


@pytest.mark.parametrize("parts", [["name = League\nhot_zone = 6"], ["name = League", "hot_zone = 6"]])
def test_dropped_text_is_one_set_even_if_it_arrives_a_line_at_a_time(window, parts):
    driver = window()
    driver.post(pygame.DROPBEGIN)
    for part in parts:
        driver.post(pygame.DROPTEXT, text=part)
    driver.post(pygame.DROPCOMPLETE)
    assert (driver.label("name"), len(driver.app.screens)) == ("League", 2)
    assert kept() == {"League": {"hot_zone": 6}}


def test_share_copies_text_that_gives_another_player_the_same_set(window, club, clipboard):
    write_file(club, b"hot zone = 6  # agreed in May")
    driver, ours = window(), kept()
    driver.press("house rules", "share", "dialog/copy")
    assert "# agreed in May" in clipboard[-1]
    driver.press("delete", "dialog/yes")
    assert kept() == {}
    driver.key(pygame.K_v, pygame.KMOD_CTRL)
    assert kept() == ours == {"thursday-club": {"hot_zone": 6}}


def test_share_says_if_the_clipboard_is_locked(window, club, monkeypatch):
    def refuse(text):
        raise pygame.error("locked")

    monkeypatch.setattr(pygame.scrap, "put_text", refuse)
    driver = window()
    driver.press("house rules", "share", "dialog/copy")
    assert driver.screen.message == "The text could not be copied: locked"


def test_the_map_at_set_up_rings_focal_points_at_the_picked_claim_range(window):
    driver = window()
    driver.app.push(SetupScreen(driver.app))
    maps = []
    for rules in (STANDARD, HouseRules(hot_zone=6), HouseRules(claim_range=6)):
        driver.screen.rules_picker.offer(rules)
        driver.post(pygame.WINDOWEXPOSED)
        area = driver.app.ui.pixels(driver.widget("setup/mission").rect)
        maps.append(pygame.image.tobytes(driver.picture().subsurface(area), "RGB"))
    usual, with_hot_zone, with_claim_range = maps
    assert (with_hot_zone == usual, with_claim_range == usual) == (True, False)
