"""The panels that float over a battle: what they hold, how much they cover, and how they give way."""

from pathlib import Path

import pygame
import pytest

from game import load_game
from game.engine.decisions import Move
from game.engine.players import PERSON, Computer
from game.engine.verdict import refused
from game.teach.lessons import syllabus
from tests.systems.eggzone.staging import Stage

FIXTURES = Path(__file__).parents[1] / "fixtures"


def tanks(dice=(), **state):
    stage = Stage().place("a", "Sabre", (10, 10), (10, 12), (10, 14))
    return stage.place("b", "Hunter", (24, 10), (24, 12), (24, 14)).start(dice, **state)


def panels(driver):
    return driver.app.ui.floating_rects


def reopened(window, name, **options):
    driver = window(**options)
    driver.app.change_settings(follow_camera=False, animation="off")
    driver.app.play(load_game(FIXTURES / name))
    return driver


def go_back_to(driver, is_wanted):
    """Undo until the game asks a wanted decision, without the window following each step."""
    driver.game.undo()
    while not is_wanted(driver.game.decision):
        driver.game.undo()
    driver.session.change_players((PERSON, PERSON))


def pan(driver, point, position):
    """Drag the table with the right button, until a point of it is at a position in the window."""
    end = [side * driver.app.ui.scale for side in position]
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel(point), button=pygame.BUTTON_RIGHT)
    driver.post(pygame.MOUSEMOTION, pos=end)
    driver.post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_RIGHT)
    driver.wait()


def covers_the_squad(driver):
    squad = [driver.battle.table.camera.rect_of(disc) for disc in driver.battle.table.focus.essential]
    assert squad
    return any(rect.collidelistall(squad) for rect in panels(driver).values())


def test_the_panels_cover_at_most_a_quarter_of_the_window_while_a_move_is_drafted(window):
    driver = reopened(window, "save-2.eggsave", size=(1366, 768))
    driver.app.change_settings(coach=True)
    session, whole, shares, reports = driver.session, driver.app.ui.rect, [], 0
    for _ in range(12):  # every move of the first turn's last battlegroups
        go_back_to(driver, lambda decision: isinstance(decision, Move))
        session.tool.head_for((24, 24))
        driver.post(pygame.WINDOWEXPOSED)
        assert {"top", "prompt", "coach", "left", "map", "hand"} <= panels(driver).keys()
        shares.append(sum(rect.w * rect.h for rect in panels(driver).values()) / (whole.w * whole.h))
        reports += bool(session.tool.ghosts) and "report" in panels(driver)
    assert max(shares) <= 0.25
    assert reports > 5


def test_a_chip_rings_its_battlegroup_and_activates_it(window):
    driver = reopened(window, "save-2.eggsave")
    session = driver.session
    groups = {group.id for side in session.scene.sides for group in side.roster}
    go_back_to(driver, lambda decision: sum(option.id in groups for option in decision.options) == 2)
    driver.post(pygame.WINDOWEXPOSED)
    roster = session.scene.sides[session.side].roster
    number, group = [(i, group) for i, group in enumerate(roster, 1) if group.status == "ready"][-1]
    chip = driver.widget(f"chip/{group.id}")
    assert all(row.label in chip.tip and set(row.pieces) <= set(chip.subject) for row in group.rows)
    assert pygame.K_0 + number in driver.widget(f"option/{group.id}").keys
    others = [group for side in session.scene.sides for group in side.roster if group not in roster]
    assert not any(driver.widget(f"chip/{other.id}").action for other in others)
    assert {driver.label(f"chip/{own.id}") for own in roster} >= {"ready", "done"}
    driver.press(chip.id)
    assert driver.label(chip.id) == "active"


def test_where_models_act_alone_each_has_a_chip(window):
    driver = reopened(window, "deadzone-save-2.eggsave")
    session = driver.session
    go_back_to(driver, lambda decision: decision.prompt.picks_who_acts)
    driver.post(pygame.WINDOWEXPOSED)
    chips = [widget for widget in driver.app.ui.widgets if widget.id.startswith("chip/")]
    assert len(chips) == len(session.view.now.soldiers)
    assert all(len(chip.rect.collidelistall([other.rect for other in chips])) == 1 for chip in chips)
    chip = next(chip for chip in chips if chip.action)
    driver.press(chip.id)
    assert session.scene.tokens[chip.subject[0]].active


def test_the_badges_and_a_long_refusal_are_read_whole_in_a_small_window(window):
    driver = reopened(window, "save-3.eggsave")
    driver.app.change_settings(ui_scale=1.3)
    driver.session.match.save_error = "No space left"
    driver.post(pygame.WINDOWEXPOSED)
    ui, before, undo = driver.app.ui, panels(driver)["prompt"], driver.widget("undo").rect
    driver.session.notice = refused("5.3", "Too near the enemy. " * 14)
    driver.post(pygame.WINDOWEXPOSED)
    for name in ("rules in force", "autosave"):
        badge = driver.widget(name)
        assert badge.rect.w >= ui.width_of(badge.label, 12.5, True) + 16
        assert ui.at(badge.rect.center) == badge
    prompt, words = panels(driver)["prompt"], driver.widget("hint")
    assert prompt.h > before.h and prompt.contains(words.rect) and not words.rect.colliderect(undo)
    assert words.rect.h // 16 >= len(ui.lines(words.label, words.rect.w, 12.5)) > 2
    assert driver.widget("undo").rect == pytest.approx(undo, abs=0.01)


def test_a_card_shows_only_while_its_model_is_pointed_at_or_pinned(window):
    driver = window(tanks())
    assert not driver.has("card")
    driver.point("b.1")
    assert driver.label("card/title").startswith("Hunter")
    driver.point("prompt")
    assert not driver.has("card")
    driver.drag("b.1", None, pygame.BUTTON_RIGHT)
    driver.point("card/weapon 0")
    assert driver.app.ui.hovered.id == "card/weapon 0"
    driver.click("card/close")
    assert not driver.has("card")
    driver.key(pygame.K_c)
    assert driver.label("card/title").startswith("Sabre")
    driver.key(pygame.K_ESCAPE)
    assert not driver.has("card") and driver.screen is driver.battle


def test_the_log_opens_on_request_and_the_panels_fold_away(window):
    driver = window(tanks())
    assert not driver.has("log")
    driver.click("open log")
    assert {"log", "left"} <= panels(driver).keys()
    driver.key(pygame.K_LEFTBRACKET)
    driver.click("fold 1")
    assert not {"log", "left"} & panels(driver).keys()
    driver.key(pygame.K_l)
    driver.click("fold 0")
    assert {"log", "left"} <= panels(driver).keys()
    driver.key(pygame.K_l)
    assert not driver.has("log")


@pytest.mark.parametrize("panel", ["left", "report"])
def test_a_side_panel_keeps_its_place_and_a_button_points_to_the_squad_under_it(window, panel):
    driver = window(tanks())
    driver.wait()
    home = panels(driver)[panel]
    pan(driver, (10, 12), (home.centerx, home.top + 70))
    assert panels(driver)[panel] == home and covers_the_squad(driver)
    driver.press("beacon")
    assert panels(driver)[panel] == home and not covers_the_squad(driver)


def test_the_log_gives_way_to_the_acting_squad_but_never_from_under_the_mouse(window):
    driver = window(tanks(), size=(1366, 900))
    driver.key(pygame.K_l)
    driver.wait()
    home = panels(driver)["log"]
    pan(driver, (10, 10), (home.centerx, home.top + 30))
    assert panels(driver)["log"].top > home.top and not covers_the_squad(driver)
    moved = panels(driver)["log"]
    driver.point("panel/log")
    for _ in range(8):
        driver.key(pygame.K_RIGHT)
    assert panels(driver)["log"] == moved
    driver.point("prompt")
    assert panels(driver)["log"] == home


def test_the_panels_step_aside_for_a_long_animation_but_not_for_a_brief_one(window):
    driver = window(tanks([6] * 12))
    driver.drag("a.2", (12, 12))
    driver.wait()
    driver.press("order/hold fire")
    before = panels(driver)["prompt"]
    driver.click("offer/move")
    assert driver.session.playback and "left" in panels(driver) and panels(driver)["prompt"] == before
    driver.wait()
    driver.key(pygame.K_RETURN)
    assert not {"left", "report"} & panels(driver).keys()
    assert driver.label("skip").startswith("Space skips") and panels(driver)["prompt"].w < before.w / 2
    driver.click("skip")
    assert driver.session.playback is None


def test_the_panels_keep_still_through_the_computers_run(window):
    driver = window(tanks([1] * 12))
    driver.session.change_players((Computer("bot-easy"), PERSON))
    seen = set()
    while driver.screen.is_busy():
        driver.app.frame([], 0.4)
        if driver.session.match.computer_turn or driver.session.playback:
            seen.add((bool(driver.session.playback), "left" in panels(driver), panels(driver)["prompt"].w))
    assert len(seen) == 2 and {(is_shown, width) for _, is_shown, width in seen} == {(False, 840)}


@pytest.mark.parametrize(("lesson", "step", "part"), [("arcs", 1, "card"), ("activation", 0, "log")])
def test_a_lesson_opens_the_panel_that_it_points_at(window, lesson, step, part):
    driver = window()
    driver.app.teach(syllabus.find(lesson), step)
    driver.app.frame([])
    driver.wait()
    assert part in driver.session.attempt.step.script.point_at and driver.has(part)
