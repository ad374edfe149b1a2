"""Input that the player did not mean does nothing, and shortcuts work on any keyboard."""

import pygame
import pytest

from game.ui.battle.menu import BattleMenu
from game.ui.keyboard import Keyboard
from game.ui.tables.document import TableDocument
from game.ui.tables.editor import EditorScreen
from tests.systems.eggzone.staging import Stage


@pytest.fixture
def driver(window):
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10))
    driver = window(stage.start())
    driver.app.change_settings(animation="off")
    return driver


def inputs(driver):
    return sum(len(step.inputs) for step in (*driver.game.history, driver.game.step))


def click_after(driver, seconds, pixel):
    driver.now += seconds
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.post(kind, pos=pixel, button=pygame.BUTTON_LEFT)


def hold(driver, key, mod=0):
    for _ in range(4):
        driver.post(pygame.KEYDOWN, key=key, mod=mod)
    driver.post(pygame.KEYUP, key=key, mod=0)


def primary(driver):
    return driver.pixel(next(widget.id for widget in driver.app.ui.widgets if pygame.K_RETURN in widget.keys))


@pytest.mark.parametrize(("gap", "answers"), [(0.1, 1), (0.49, 1), (0.51, 2)])
def test_a_double_click_answers_one_decision(window, gap, answers):
    driver = window()
    driver.app.change_settings(animation="off")
    driver.press("quick battle")
    pixel = primary(driver)
    click_after(driver, 1, pixel)
    click_after(driver, gap, pixel)
    assert inputs(driver) == answers


def test_a_click_that_waited_behind_a_slow_frame_is_still_half_of_a_double_click(window, monkeypatch):
    driver = window()
    driver.app.change_settings(animation="off")
    driver.press("quick battle")
    monkeypatch.setattr(driver.session.match, "save", lambda: setattr(driver, "now", driver.now + 2))
    pixel = primary(driver)
    click_after(driver, 1, pixel)
    click_after(driver, 0.01, pixel)
    assert inputs(driver) == 1


def test_a_button_that_still_does_the_same_takes_quick_clicks(window):
    driver = window()
    driver.press("armies", "new/UCM")
    pixel = driver.pixel(next(widget.id for widget in driver.app.ui.widgets if widget.id.startswith("add/")))
    for _ in range(3):
        click_after(driver, 0.1, pixel)
    assert len(driver.screen.document.undo_stack) == 3


def test_a_held_key_gives_a_command_once_and_pans_for_as_long_as_it_is_held(driver):
    hold(driver, pygame.K_t)
    assert driver.session.overlay.is_open
    x = driver.battle.table.camera.centre[0]
    hold(driver, pygame.K_LEFT)
    driver.key(pygame.K_RIGHT)
    assert driver.battle.table.camera.centre[0] < x
    hold(driver, pygame.K_ESCAPE)
    assert isinstance(driver.screen, BattleMenu)


def test_a_held_ctrl_z_or_delete_takes_back_one_thing_and_backspace_rubs_out_many(window):
    driver = window()
    driver.press("armies", "new/UCM")
    for _ in range(3):
        driver.write("sabre")
        driver.enter()
        driver.key(pygame.K_BACKSPACE, pygame.KMOD_CTRL)
    hold(driver, pygame.K_z, pygame.KMOD_LCTRL)
    assert len(list(driver.screen.document.army.walk())) == 2
    hold(driver, pygame.K_DELETE)
    assert len(list(driver.screen.document.army.walk())) == 1
    driver.write("sabres")
    hold(driver, pygame.K_BACKSPACE)
    assert "sa" in [widget.label for widget in driver.app.ui.widgets]


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_p, pygame.K_1])
def test_a_key_with_alt_answers_nothing(driver, key):
    before = inputs(driver)
    driver.key(key, pygame.KMOD_LALT)
    assert inputs(driver) == before


def start_a_drag(driver):
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a.1"), button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel((12, 10)))


def ghost_after_moving_on(driver, **motion):
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel((10, 13)), **motion)
    return driver.session.tool.ghosts[0].path[-1]


@pytest.mark.parametrize("interruption", ["focus", "dialog", "release elsewhere"])
def test_a_drag_ends_when_its_release_cannot_come(driver, interruption):
    start_a_drag(driver)
    if interruption == "focus":
        driver.post(pygame.WINDOWFOCUSLOST)
    elif interruption == "dialog":
        driver.key(pygame.K_s, pygame.KMOD_CTRL)
        driver.key(pygame.K_ESCAPE)
    motion = {"buttons": (0, 0, 0)} if interruption == "release elsewhere" else {}
    assert ghost_after_moving_on(driver, **motion) == pytest.approx((12, 10), abs=0.2)


def test_a_right_click_does_not_end_a_drag(driver):
    start_a_drag(driver)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.post(kind, pos=driver.pixel((12, 10)), button=pygame.BUTTON_RIGHT)
    assert ghost_after_moving_on(driver) == pytest.approx((10, 13), abs=0.2)


@pytest.mark.parametrize(
    ("key", "place", "typed", "mod", "meant"),
    [
        pytest.param("я", "Z", "", pygame.KMOD_LCTRL, "z", id="Russian Ctrl+Z"),
        pytest.param("х", "LEFTBRACKET", "х", 0, "[", id="Russian bracket"),  # noqa: RUF001
        pytest.param("τ", "T", "τ", 0, "t", id="Greek T"),
        pytest.param(";", "Q", ";", 0, "q", id="Greek Q"),
        pytest.param("z", "Y", "", pygame.KMOD_LCTRL, "z", id="German Ctrl+Z"),
        pytest.param("8", "8", "[", pygame.KMOD_RALT, "[", id="German AltGr+8"),
        pytest.param(
            "9", "9", "]", pygame.KMOD_RALT | pygame.KMOD_LCTRL, "]", id="German AltGr+9 on Windows"
        ),
        pytest.param("+", "RIGHTBRACKET", "+", 0, "+", id="German plus"),
        pytest.param("6", "6", "-", 0, "-", id="French minus"),
        pytest.param("6", "6", "6", pygame.KMOD_LSHIFT, "6", id="French 6"),
        pytest.param("é", "2", "é", 0, "2", id="French 2"),
        pytest.param("a", "Q", "a", 0, "a", id="French A"),
        pytest.param(";", "Z", ";", 0, ";", id="Dvorak semicolon"),
    ],
)
def test_a_shortcut_is_the_same_on_any_layout(key, place, typed, mod, meant):
    scancode = getattr(pygame, f"KSCAN_{place}")
    stroke = Keyboard().press(
        pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=scancode, unicode=typed, mod=mod)
    )
    assert (chr(stroke.key), stroke.alt, stroke.ctrl) == (meant, False, mod == pygame.KMOD_LCTRL)


def test_a_keypad_digit_picks_an_option(window):
    driver = window()
    driver.press("quick battle")
    driver.key(pygame.K_KP2)
    assert inputs(driver) == 1


def test_a_double_click_removes_one_squad(window):
    driver = window()
    driver.press("armies", "new/UCM")
    add = next(widget.id for widget in driver.app.ui.widgets if widget.id.startswith("add/"))
    driver.press(add, add)
    pixel = driver.pixel(
        [widget.id for widget in driver.app.ui.widgets if widget.id.startswith("remove/")][-2]
    )
    for gap in (1, 0.1):
        click_after(driver, gap, pixel)
    assert len(list(driver.screen.document.army.walk())) == 1


def test_a_double_click_places_one_piece(window):
    driver = window()
    driver.app.push(editor := EditorScreen(driver.app, TableDocument.blank(48, 48)))
    driver.app.frame([])
    driver.press(next(widget.id for widget in driver.app.ui.widgets if widget.label == "Building"))
    for gap in (1, 0.1):
        click_after(driver, gap, driver.pixel((20, 20)))
    assert len(editor.document.table.pieces) == 1
