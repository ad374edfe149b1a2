import math

import pygame
import pytest

from game import new_game, save_game
from game.engine.events import Event
from game.engine.marks import Label
from game.match.orders.planner import Gesture
from tests.systems.eggzone.rules.test_garrisons import town
from tests.systems.eggzone.staging import Stage


def tanks(dice=(), **state):
    stage = Stage().place("a", "Sabre", (10, 10), (10, 12), (10, 14)).place("a2", "Rapier", (20, 4))
    stage.place("b", "Hunter", (24, 10), (24, 12), (24, 14)).place("b2", "Warriors", (18, 18))
    return stage.start(dice, **state)


def labels(driver):
    return [mark.text for mark in driver.session.active_tool.preview.marks if isinstance(mark, Label)]


def near(point):
    return pytest.approx(point, abs=0.15)


def test_one_drag_and_one_click_activate_and_move_a_squad(window):
    driver = window(stage := tanks(phase="battlegroup"))
    driver.drag("a.2", (40, 12))
    assert "4″ of 4″" in labels(driver)
    driver.click("offer/move")
    assert [stage.now.at(model) for model in ("a.1", "a.2", "a.3")] == [near((14, y)) for y in (10, 12, 14)]
    assert driver.clicks == 2


def test_single_models_are_adjusted_and_turned_afterwards(window):
    driver = window(stage := tanks())
    driver.drag("a.2", (13, 12))
    driver.drag((13, 14), (11, 14))
    drafted = driver.session.tool.ghosts[0].facing
    driver.key(pygame.K_e)
    driver.key(pygame.K_e)
    driver.enter()
    assert (stage.now.at("a.1"), stage.now.at("a.3")) == (near((13, 10)), near((11, 14)))
    assert stage.now.models["a.1"].facing == pytest.approx(drafted + 30)


def test_the_dot_turns_a_squad_on_the_spot(window):
    driver = window(stage := tanks())
    driver.click("a.2")
    driver.drag(driver.session.tool.handle(driver.battle.table.camera.unit), (10, 20))
    driver.wait()
    assert driver.label("order/part/move a").startswith("turn")
    driver.enter()
    assert (stage.now.at("a.2"), stage.now.models["a.3"].facing) == ((10, 12), pytest.approx(90, abs=2))


def test_a_move_that_loses_a_model_must_be_confirmed(window):
    driver = window(stage := tanks())
    driver.drag("a.2", (11, 12))
    driver.drag((11, 14), (10, 17.8))
    assert "Out of coherency" in labels(driver)
    driver.enter()
    driver.click("dialog/cancel")
    assert len(stage.now.members("a")) == 3
    driver.enter()
    driver.click("dialog/yes")
    assert stage.now.members("a") == ["a.1", "a.2"]


def test_shift_click_adds_a_turn_and_escape_drops_the_plan(window):
    driver = window(Stage().place("a", "Falcon", (10, 10)).start())
    driver.click((20, 10))
    driver.click((20, 20), shift=True)
    assert list(driver.session.tool.ghosts[0].path) == [(10, 10), near((20, 10)), near((20, 20))]
    driver.key(pygame.K_ESCAPE)
    assert (driver.session.tool.ghosts, driver.has("menu/resume")) == ((), False)


def test_an_unloading_takes_a_drag_and_a_click(window):
    stage = (
        Stage(focal_points=[(24, 24)])
        .place("a", "Condor", (10, 10))
        .place("a2", "Sabre", *["a.1"] * 3)
        .start()
    )
    driver = window(stage)
    driver.app.change_settings(animation="off")
    driver.drag("a.1", (16, 14))
    driver.click("offer/unload")
    assert (len(stage.now.on_table("a2")), driver.clicks) == (3, 2)


def test_a_dropship_picks_a_squad_up(window):
    driver = window(
        stage := Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", (19, 10), (19, 11.5)).start()
    )
    driver.drag("a.1", (16, 10))
    assert driver.label("offer/load") == "Land and load"
    driver.press("offer/load")
    assert stage.now.passengers("a.1") == []
    driver.press("offer/load")
    assert stage.now.passengers("a.1") == ["a2.1", "a2.2"]


def test_a_refused_button_gives_its_rule_and_figures_and_the_number_opens_the_rule(window):
    driver = window(Stage().place("a", "Condor", (10, 10)).place("b", "Hunter", (20, 10)).start())
    driver.click((15, 10))
    tip = driver.widget("offer/land").tip
    assert "within 4″" in tip and tip.endswith("(5.3)")
    driver.click("offer/land")
    assert driver.label("hint").startswith("Hot landing zone: Hunter is 3.5″")
    driver.click("notice/rule")
    assert driver.screen.number == "5.3"


def test_one_click_on_an_enemy_aims_from_where_the_squad_stands_and_a_second_fires(window):
    driver = window(stage := tanks([6] * 40))
    driver.click("a.1")
    driver.press("b.2")
    assert driver.label("option/stay").startswith("Hold and fire")
    driver.click("b.2")
    assert (stage.now.members("b"), stage.now.at("a.1")) == ([], (10, 10))


def test_single_weapons_are_reassigned_or_held(window):
    driver = window(tanks().pick("a", "stay"))
    driver.click("b.1")
    driver.click("weapon/a.1/0")
    driver.click("b2.1")
    driver.click("weapon/a.2/0/hold")
    railguns = {
        shot.piece: shot.target for shot in driver.session.draft.focus.shots.shots if shot.weapon == 0
    }
    assert (railguns["a.1"], "a.2" in railguns, railguns["a.3"][:2]) == ("b2.1", False, "b.")


def test_pointing_at_a_hidden_enemy_says_why_not(window):
    stage = Stage().terrain("building", 14, 8, 16, 12).place("a", "Sabre", (10, 10))
    driver = window(stage.place("b", "Hunter", (20, 10)).place("b2", "Hunter", (10, 20)).start().pick("stay"))
    driver.point("b.1")
    assert "Out of sight behind the building. Move 4″ along the arrow to see it" in labels(driver)
    assert driver.label("card/title").startswith("Hunter Tank")


def test_tab_reaches_a_model_that_shares_its_place_with_another(window):
    driver = window(
        Stage()
        .place("a", "Rapier", (10, 10))
        .place("b", "Hunter", (20, 10))
        .place("b2", "Marauder", (20, 10))
        .start()
        .pick("stay")
    )
    driver.point("b.1")
    assert driver.label("card/title") == "Hunter Tank"
    driver.key(pygame.K_TAB)
    assert driver.label("card/title").startswith("Marauder")


def test_the_defender_picks_the_point_of_a_reaction_or_gives_a_standing_order(window):
    stage = Stage().place("a", "Condor", (10, 10)).place("b", "Reaper", (19, 15)).start([1, 1]).move((28, 10))
    driver = window(stage)
    assert driver.label("prompt") == "▲ Amber: react to Condor?"
    driver.click((22, 10))
    assert driver.session.tool.draft.shots[0].along == pytest.approx(12, abs=0.15)
    driver.click("orders")
    driver.click("order 1 reaction/decline")
    assert (stage.asked, stage.dice_rolled) == ("move b", 0)


@pytest.mark.parametrize("is_clicked", [False, True])
def test_an_empty_garrison_is_shelled_only_if_it_is_clicked(window, is_clicked):
    driver = window(stage := town().place("a", "Sabre", (10, 10)).start())
    if is_clicked:
        driver.click((22, 22))
    driver.enter()
    assert (stage.asked, stage.now.has_fired("a"), stage.now.at("a.1")) == ("move b9", is_clicked, (10, 10))


def test_the_roster_brings_the_active_battlegroup_into_view_and_can_then_be_scrolled(window):
    stage = Stage().place("b", "Sabre", (45, 45))
    for number in range(1, 25):
        stage.place(f"a{number}", "Sabre", (1.8 * number, 2), group=number)
    game = stage.start().game
    while stage.asked != "move a24":
        game.answer(game.decision.default())
    driver = window(stage)
    assert driver.has("squad/a24.1") and not driver.has("group/A1")
    driver.wheel("roster", 20)
    assert driver.has("group/A1") and not driver.has("squad/a24.1")


def test_the_load_page_opens_a_save_from_anywhere_by_a_pasted_path(window, tmp_path, monkeypatch):
    save_game(saved := new_game(seed=4), path := tmp_path / "club night.eggsave")
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: f'"{path}"\n')
    driver = window(tanks())
    driver.key(pygame.K_o, pygame.KMOD_CTRL)
    driver.click("browse")
    driver.key(pygame.K_v, pygame.KMOD_CTRL)
    driver.enter()
    assert (driver.game.now.state, driver.session.scene.when) == (saved.now.state, "Set-up")


def test_undo_is_free_until_dice_are_rolled(window):
    driver = window(stage := tanks().pick("a"))
    driver.app.change_settings(animation="off")
    driver.drag("a.2", (12, 12))
    driver.wait()
    driver.press("order/hold fire", "offer/move")
    assert stage.now.at("a.2") == near((12, 12))
    driver.key(pygame.K_z, pygame.KMOD_CTRL)
    assert stage.now.at("a.2") == (10, 12)
    driver.enter()
    driver.click("undo")
    assert stage.dice_rolled
    driver.click("dialog/yes")
    assert (stage.dice_rolled, stage.asked) == (0, "move a")


def test_the_ruler_and_the_sight_tool_work_in_the_middle_of_a_plan(window):
    driver = window(tanks().pick("a"))
    driver.click((12, 12))
    plan = driver.session.tool.ghosts
    driver.key(pygame.K_r)
    driver.drag("a.1", "b.3")
    assert labels(driver) == [f"{math.ceil(100 * math.hypot(14, 4)) / 100}″"]
    driver.key(pygame.K_v)
    driver.click("b.1")
    driver.point("a.1")
    assert labels(driver) == ["0% hidden · in the open"]
    driver.key(pygame.K_ESCAPE)
    assert driver.session.active_tool.ghosts == plan


def test_the_log_waits_for_the_animation_which_can_be_skipped(window):
    driver = window(tanks([6] * 40).pick("a", "stay"))
    driver.key(pygame.K_RETURN)
    assert len(driver.session.animator.shown_events) < len(driver.game.events)
    driver.key(pygame.K_SPACE)
    assert driver.session.animator.shown_events == driver.game.events


def test_a_held_enter_answers_only_once(window):
    driver = window(stage := tanks([1] * 40))
    driver.app.change_settings(animation="off")
    for _ in range(5):
        driver.now += 1
        driver.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert (stage.now.has_fired("a"), stage.asked) == (True, "move a2")


def test_zoom_holds_the_point_under_the_cursor_and_a_right_drag_pans(window):
    driver = window(tanks())
    driver.key(pygame.K_HOME)
    driver.wait()
    before = driver.pixel((20, 30))
    driver.wheel((20, 30), 4)
    assert driver.battle.table.camera.zoom > 1.5
    assert driver.pixel((20, 30)) == pytest.approx(before, abs=1.5)
    there = driver.pixel((24, 28))
    driver.drag((20, 30), (24, 28), pygame.BUTTON_RIGHT)
    assert driver.pixel((20, 30)) == pytest.approx(there, abs=2)
    driver.key(pygame.K_HOME)
    driver.wait()
    assert driver.pixel((20, 30)) == before


def test_an_idle_window_draws_nothing(window):
    driver = window(tanks())
    driver.point("prompt")
    driver.wait()
    assert not driver.app.frame([], 1)
    assert not driver.point("prompt")


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (3840, 2160)])
@pytest.mark.parametrize("ui_scale", [0.8, 1.3])
def test_the_buttons_stay_in_the_window_and_apart_at_any_size(window, size, ui_scale):
    stage = Stage().place("a", "Condor", (10, 10)).place("a2", "Bear", "a.1").place("a3", "Bear", (14, 14))
    driver = window(stage.place("b", "Warriors", (20, 10)).start().pick("a"), size=size)
    driver.app.change_settings(ui_scale=ui_scale)
    driver.session.draft.point(Gesture((14, 10)))
    driver.session.draft.finish()
    driver.write("")
    kinds = "offer", "option", "order/stay", "order/hold fire", "order/weapons", "ask hint", "undo"
    rects = [widget.rect for widget in driver.app.ui.widgets if widget.id.startswith(kinds)]
    assert len(rects) == 7
    assert all(driver.app.ui.rect.contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_scrolling_back_from_the_end_of_a_long_log_moves_by_one_notch(window):
    driver = window(Stage().place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (10, 40)).start())
    driver.session.animator.events = [Event("word " * (1 + i % 30), "3.4") for i in range(400)]
    driver.key(pygame.K_l)
    before = driver.widget("log/rule 397").rect.y
    driver.wheel("log", 1)
    assert driver.widget("log/rule 397").rect.y == pytest.approx(before + 48, abs=1)
    driver.wheel("log", 1000)
    assert driver.has("log/rule 0")
