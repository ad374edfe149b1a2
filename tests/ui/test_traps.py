"""No click or key does what the player cannot have meant, and whatever is refused says why."""

import pygame
import pytest

from game.engine.players import PERSON, Computer
from game.ui.dialogs import confirm
from tests.systems.deadzone.staging import Yard
from tests.systems.deadzone.ui.test_battle import at
from tests.systems.eggzone.staging import Stage
from tests.systems.zone_mortalis.staging import Deck, column


def inputs(driver):
    return sum(len(step.inputs) for step in driver.game.steps)


def click_after(driver, seconds, pixel):
    driver.now += seconds
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.post(kind, pos=pixel, button=pygame.BUTTON_LEFT)


def key_after(driver, seconds, key):
    driver.now += seconds
    driver.post(pygame.KEYDOWN, key=key, mod=0)
    driver.post(pygame.KEYUP, key=key, mod=0)


@pytest.fixture
def sudden_dialog(window):
    """A dialog has just come up by itself, with its Yes under the resting mouse."""
    driver, answers = window(), []

    def ask():
        confirm(driver.app, "Sure?", "", "Yes", lambda: answers.append("yes"))
        driver.app.frame([])

    ask()
    pixel = driver.pixel("dialog/yes")
    driver.press("dialog/cancel")
    driver.post(pygame.MOUSEMOTION, pos=pixel)
    driver.now += 5
    ask()
    return driver, pixel, answers


@pytest.mark.parametrize(("gaps", "is_taken"), [([0.39], False), ([0.41], True), ([0.3] * 3, False)])
def test_a_button_that_has_just_come_under_the_mouse_takes_no_click(sudden_dialog, gaps, is_taken):
    driver, pixel, answers = sudden_dialog
    for gap in gaps:
        click_after(driver, gap, pixel)
    assert bool(answers) == is_taken


def test_a_new_button_takes_a_click_at_once_if_the_mouse_has_moved(sudden_dialog):
    driver, (x, y), answers = sudden_dialog
    click_after(driver, 0.1, (x + 15, y))
    assert answers == ["yes"]


@pytest.mark.parametrize(("gap", "is_taken"), [(0.39, False), (0.41, True)])
def test_a_dialog_that_has_just_come_up_takes_no_enter(sudden_dialog, gap, is_taken):
    driver, _, answers = sudden_dialog
    key_after(driver, gap, pygame.K_RETURN)
    assert bool(answers) == is_taken


def test_hurried_enters_skip_the_animation_and_answer_nothing_after_it(window):
    driver = window(Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start())
    driver.drag("a.1", (12, 10))
    key_after(driver, 1, pygame.K_RETURN)
    given = inputs(driver)
    assert driver.session.playback
    for _ in range(5):
        key_after(driver, 0.2, pygame.K_RETURN)
    assert (driver.session.playback, inputs(driver)) == (None, given)
    key_after(driver, 0.5, pygame.K_RETURN)
    assert inputs(driver) > given


def quiet(window, stage):
    driver = window(stage)
    driver.app.change_settings(animation="off")
    return driver


def two_squads():
    stage = Stage().place("a", "Sabre", (10, 10)).place("a2", "Gladius", (14, 10))
    return stage.place("b", "Invader", (20, 16))


def marines():
    deck = Deck().a("Space Marine", *column(5, 2)).a("Guardsman", *column(8, 2))
    return deck.b("Ork Boy", *column(18, 2))


def test_a_forfeit_stands_apart_names_the_squads_and_is_not_confirmed_by_enter(window):
    driver = quiet(window, stage := two_squads().start())
    end, words = driver.widget("option/end"), " and ".join(map(stage.now.squad_name, ("a", "a2")))
    assert end.tip.startswith(f"{words} will not act this turn")
    assert end.rect.right < driver.widget("prompt").rect.left
    driver.click("option/end")
    assert driver.screen.message == f"{words} will not act this turn."
    driver.enter()
    assert (driver.screen, inputs(driver)) == (driver.battle, 0)
    driver.press("option/end", "dialog/yes")
    assert stage.game.decision.prompt.side == 1


def test_p_forfeits_nothing_however_often_it_is_pressed(window):
    driver = quiet(window, marines().start("movement"))
    for _ in range(3):
        driver.key(pygame.K_p)
    assert inputs(driver) == 0
    driver.key(pygame.K_y)
    assert inputs(driver) == 1


def test_enter_does_not_waste_a_deadzone_activation(window):
    driver = quiet(window, Yard().block(3, "B1", "B2", "A2").a("Human", "A1").b("Dog", "H8").start())
    driver.enter()
    assert (inputs(driver), driver.label("hint").startswith("Nothing is chosen")) == (0, True)


def test_a_second_click_confirms_a_move_but_a_double_click_on_the_unit_does_not(window):
    driver = quiet(window, deck := marines().start("movement"))
    driver.press("A1.1", "A1.1", "A1.1")
    assert deck.asked == "move A1"
    x, y = driver.session.scene.tokens["A1.1"].at
    driver.press((x - 2, y), (x - 3, y))
    assert deck.asked == "move A1"
    driver.press((x - 3, y))
    assert deck.asked == "move A2"


def test_a_second_click_on_a_target_fires(window):
    driver = quiet(
        window, Deck().a("Space Marine", *column(10, 2)).b("Ork Boy", *column(18, 2)).start("shooting")
    )
    driver.press("B1.1")
    assert inputs(driver) == 0
    driver.press("B1.1")
    assert inputs(driver) == 1


def test_a_drafted_cube_is_not_confirmed_by_a_pan_and_is_dropped_by_escape(window):
    driver = quiet(window, Yard().a("Human", "C3").b("Dog", "H8").start())
    driver.press(at("C4"))
    driver.drag(at("C4"), at("D4"))
    assert (inputs(driver), driver.has("offer/drafted")) == (0, True)
    driver.key(pygame.K_ESCAPE)
    assert (driver.screen, driver.has("offer/drafted")) == (driver.battle, False)


def test_undo_says_what_it_takes_back_before_and_after(window):
    driver = quiet(window, stage := two_squads().start(dice=[1] * 9))
    words = f"{stage.now.squad_name('a')} moves and fires"
    driver.drag("a.1", (11, 12))
    driver.enter()
    driver.point("undo")
    assert driver.widget("undo").tip.startswith(f"Take back: {words}.")
    driver.click("undo")
    assert driver.screen.message.startswith(f"Take back: {words}.")
    driver.enter()
    assert (driver.label("hint"), inputs(driver)) == (f"Taken back: {words}.", 0)


def test_a_click_on_an_enemy_while_picking_says_whose_it_is(window):
    driver = quiet(window, marines().start("movement"))
    driver.press("B1.1")
    assert driver.label("hint").startswith("Ork Boy belongs to")


@pytest.mark.parametrize("opponent", [PERSON, Computer("bot")])
def test_an_overlay_opens_on_the_players_own_squad_whatever_was_pointed_at(window, opponent):
    stage = two_squads().place("b2", "Hunter", (24, 16)).start(dice=[1] * 9)
    stage.game.players = PERSON, opponent
    driver = quiet(window, stage)
    driver.point("b.1")
    driver.key(pygame.K_t)
    driver.wait()
    assert stage.now.name("a.1") in driver.session.overlay.preview.report.summary
    driver.press("option/end", "dialog/yes")
    driver.wait()
    side = driver.session.view.side
    names = [stage.now.name(model) for model in stage.now.living_models(side)]
    assert side == (1 if opponent == PERSON else 0)
    assert any(f"have {name} in" in driver.session.overlay.preview.report.summary for name in names)
