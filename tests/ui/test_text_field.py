"""The text field, worked by posted events, on each screen that has one."""

import pygame
import pytest
from pygame import K_BACKSPACE, K_DELETE, K_END, K_HOME, K_LEFT, K_RIGHT
from pygame import KMOD_LALT as ALT
from pygame import KMOD_LCTRL as CTRL
from pygame import KMOD_LMETA as CMD
from pygame import KMOD_LSHIFT as SHIFT

from game.draw import palette
from game.systems.deadzone.ui.budget import ask_for_budget
from game.systems.eggzone.ui.calculator.screen import CalculatorScreen
from game.ui.dialogs import TextDialog
from game.ui.file_picker import FilePicker

FIELD = "dialog/field"


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    return held


@pytest.fixture
def ask(window):
    def open_dialog(suggestion, **options):
        driver = window()
        driver.answers = []
        return show(driver, TextDialog(driver.app, "Name", "", suggestion, driver.answers.append, **options))

    return open_dialog


def show(driver, screen):
    driver.app.push(screen)
    driver.app.frame([])
    return driver


def selected(driver):
    return driver.widget(FIELD).subject.buffer.selected_text


def after(driver, words):
    """Return the pixel at which the field's text has come to the end of some words."""
    ui, rect = driver.app.ui, driver.widget(FIELD).rect
    return round((rect.x + 12 + ui.width_of(words, 14)) * ui.scale), round(rect.centery * ui.scale)


def click(driver, pixel, to=None):
    driver.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=to or pixel)
    driver.post(pygame.MOUSEBUTTONUP, pos=to or pixel, button=pygame.BUTTON_LEFT)


def caret(driver):
    """Return how far across the field the caret is drawn, from 0 to 1. No letter is as tall as it is."""
    ui, rect = driver.app.ui, driver.widget(FIELD).rect
    area, y = ui.pixels(rect), round((rect.centery - 9.5) * ui.scale)
    x = next(x for x in range(area.left, area.right) if ui.surface.get_at((x, y))[:3] == palette.TEXT)
    return (x - area.left) / area.w


def test_keys_move_select_and_delete(ask):
    driver = ask("one two three")
    for keys, expected in [
        ([], "|"),
        ([(K_LEFT, 0), (K_RIGHT, 0)], "o|ne two three"),
        ([(K_RIGHT, 0), (K_LEFT, SHIFT), (K_LEFT, SHIFT)], "one two thr|"),
        ([(K_HOME, 0), (K_RIGHT, CTRL), (K_RIGHT, ALT | SHIFT)], "one| three"),
        ([(K_END, 0), (K_LEFT, ALT), (K_LEFT, CMD | SHIFT)], "|three"),
        ([(K_LEFT, CMD), (K_DELETE, 0), (K_RIGHT, CMD), (K_BACKSPACE, 0)], "ne two thre|"),
        ([(K_END, 0), (K_BACKSPACE, CTRL), (K_HOME, 0), (K_DELETE, CTRL)], "| two "),
    ]:
        driver.widget(FIELD).subject.suggest("one two three")
        for key in keys:
            driver.key(*key)
        driver.write("|")
        assert driver.label(FIELD) == expected


def test_a_suggestion_opens_selected_and_one_that_is_too_long_is_not_cut(ask):
    assert selected(ask("Red Column")) == "Red Column"
    driver = ask("Red Column", longest=5)
    driver.enter()
    assert driver.answers == ["Red Column"]


def test_the_screen_behind_gets_only_the_keys_that_the_field_has_no_use_for(ask):
    driver, heard = ask("ab"), []
    driver.screen.key = lambda key, ctrl, shift: heard.append(key)
    for key in [(pygame.K_q, 0), (K_LEFT, 0), (pygame.K_v, CTRL), (pygame.K_DOWN, 0), (pygame.K_s, CTRL)]:
        driver.key(*key)
    assert heard == [pygame.K_DOWN, pygame.K_s]


def test_the_mouse_places_the_caret_and_selects(ask):
    driver = ask("one two three")
    click(driver, after(driver, "on"), to=after(driver, "one two t"))
    assert selected(driver) == "e two t"
    for expected in ("", "two", "one two three"):
        click(driver, after(driver, "one tw"))
        assert selected(driver) == expected
    driver.now += 1
    click(driver, after(driver, "one tw"))
    driver.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=SHIFT)
    click(driver, after(driver, "o"))
    assert selected(driver) == "ne tw"


def test_the_clipboard_works_on_any_layout_and_altgr_is_not_ctrl(ask, clipboard):
    driver = ask("ab")
    driver.key(pygame.K_x, CMD)
    driver.key(pygame.K_c, CTRL)
    assert (driver.label(FIELD), clipboard[-1]) == ("", "ab")
    driver.key(pygame.K_v, CMD)
    driver.key(pygame.K_a, CTRL | pygame.KMOD_RALT)
    driver.post(pygame.KEYDOWN, key=ord("м"), scancode=pygame.KSCAN_V, mod=CTRL)
    assert driver.label(FIELD) == "abab"


def test_a_cut_that_the_clipboard_refuses_loses_nothing(ask, monkeypatch):
    def refuse(_):
        raise pygame.error

    monkeypatch.setattr(pygame.scrap, "put_text", refuse)
    (driver := ask("ab")).key(pygame.K_x, CTRL)
    assert driver.label(FIELD) == "ab"


def test_long_text_scrolls_to_the_caret_and_an_idle_field_draws_nothing(ask):
    driver = ask("wide " * 40, longest=200)
    assert caret(driver) > 0.95
    driver.key(K_HOME)
    assert caret(driver) < 0.05
    assert not driver.app.frame([], 5)


def test_the_caret_runs_from_right_to_left_in_hebrew(ask):
    driver = ask("שלום")
    at_the_end = caret(driver)
    driver.key(K_HOME)
    assert caret(driver) > at_the_end


@pytest.mark.parametrize(
    "field", ["rules/search", "catalogue/search", "target/search", "files/typed", "dialog/field"]
)
def test_every_field_edits_alike(window, clipboard, tmp_path, field):
    driver = window()
    if field == "target/search":
        show(driver, CalculatorScreen(driver.app))
    elif field == "files/typed":
        show(driver, FilePicker(driver.app, "Open", [".txt"], print, tmp_path))
    elif field == "rules/search":
        driver.press("rules")
    else:
        driver.press("armies", "new/UCM", *(["name"] if field == FIELD else []))
    screen = driver.screen
    driver.click(field)
    driver.key(pygame.K_a, CTRL)
    clipboard.append("sabre\r\ntank\n")
    driver.key(pygame.K_v, CTRL)
    driver.key(K_HOME)
    for _ in range(3):
        driver.post(pygame.KEYDOWN, key=K_DELETE, mod=0)
    driver.write("戦")
    assert (driver.label(field), driver.screen) == ("戦re tank", screen)


def test_a_save_name_is_filtered_when_pasted(window, clipboard):
    driver = window()
    driver.press("quick battle")
    driver.key(pygame.K_s, CTRL)
    clipboard.append("../a:b" + "c" * 99)
    driver.key(pygame.K_v, CTRL)
    assert driver.label(FIELD) == "..ab" + "c" * 56


def test_the_builder_has_delete_and_paste_until_its_search_is_in_use(window, clipboard):
    driver = window()
    driver.press("armies", "new/UCM")
    builder = driver.screen
    driver.write("sabre")
    driver.enter()
    driver.write("con")
    driver.key(K_DELETE)
    assert len(list(builder.document.army.walk())) == 1
    driver.click("line/0-0")
    driver.key(K_DELETE)
    driver.key(K_BACKSPACE)
    assert (list(builder.document.army.walk()), driver.label("catalogue/search")) == ([], "co")
    driver.key(pygame.K_ESCAPE)
    clipboard.append("4 Sabres")
    driver.key(pygame.K_v, CTRL)
    assert any(widget.id.startswith("import/") for widget in driver.app.ui.widgets)


def test_undo_takes_back_a_run_of_typing_or_a_cut_and_redo_brings_it_back(ask):
    driver = ask("Armour")
    for letter in "Foot":
        driver.write(letter)
    driver.key(pygame.K_a, CTRL)
    driver.key(pygame.K_x, CTRL)
    for key, mod, expected in [
        (pygame.K_z, CTRL, "Foot"),
        (pygame.K_z, CMD, "Armour"),
        (pygame.K_z, CTRL, "Armour"),
        (pygame.K_y, CTRL, "Foot"),
        (pygame.K_z, CTRL | SHIFT, ""),
    ]:
        driver.key(key, mod)
        assert driver.label(FIELD) == expected


def test_undo_in_the_builders_search_leaves_the_army_alone(window):
    driver = window()
    driver.press("armies", "new/UCM")
    driver.write("sabre")
    driver.enter()
    driver.write("con")
    for _ in range(2):
        driver.key(pygame.K_z, CTRL)
    assert (len(list(driver.screen.document.army.walk())), driver.label("catalogue/search")) == (1, "")
    driver.click("line/0-0")
    driver.key(pygame.K_z, CTRL)
    assert list(driver.screen.document.army.walk()) == []


def test_a_refused_value_can_be_corrected(window):
    driver, budgets = window(), []
    ask_for_budget(driver.app, 70, budgets.append)
    driver.app.frame([])
    driver.write("85x")
    driver.enter()
    assert "“85x” is not a whole number" in driver.screen.message
    driver.enter()
    driver.key(K_END)
    driver.key(K_BACKSPACE)
    driver.enter()
    assert (budgets, driver.has(FIELD)) == ([85], False)
