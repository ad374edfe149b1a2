"""Garrisons, missions, fast movers, cards and the referee, by mouse and keys."""

import pygame
import pytest

from game.engine.marks import Tone
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from game.table.terrain import TerrainKind
from tests.systems.eggzone.staging import Stage


def town(**rest):
    return Stage(**rest).terrain("building", 20, 20, 26, 26).place("b9", "Sabre", (45, 45), group=9)


def report(driver):
    return driver.label("report/title")


def test_a_click_on_a_building_and_enter_take_a_squad_inside(window):
    driver = window(stage := town().place("a", "Legionnaires", (16.5, 22), (16.5, 23.5)).start())
    driver.click((23, 23))
    driver.enter()
    (badge,) = [token for token in driver.session.scene.tokens.values() if token.indoors and token.at]
    assert (stage.now.garrison_of("a"), badge.cargo, driver.clicks) == (0, 2, 1)


def test_walking_past_a_building_does_not_enter_it(window):
    driver = window(stage := town().place("a", "Legionnaires", (17, 22)).start())
    driver.click((18.5, 22))
    assert driver.has("offer/enter 0")
    driver.enter()
    assert stage.now.garrison_of("a") is None


def test_search_then_walls_with_one_base_kept_back_then_cqb(window):
    stage = (
        town().indoors("a", "Legionnaires").indoors("a2", "Legionnaires", group=2).indoors("b", "Warriors", 1)
    )
    driver = window(stage.start([6, *[6] * 5, *[1] * 5], objectives=(Objective((23, 23)),)))
    driver.wait()
    driver.point("order/part/search a")
    assert driver.label("working/title") == "If you search"
    driver.press("option/walls", (20.5, 23))
    driver.drag(driver.session.tool.ghosts[1].path[-1], (23, 23))
    driver.wait()
    driver.point("order/part/cqb a")
    assert driver.label("working/title") == "If you fight"
    driver.enter()
    assert driver.label("hint").startswith("Order stopped")  # by the find
    driver.enter()
    assert [stage.now.models[base].away_from_wall for base in ("a.1", "a.2")] == [False, True]
    assert (stage.dp("b.1"), stage.now.state.objectives[0].squad) == (0, "a")


def test_a_click_on_a_building_aims_at_it_and_the_table_shows_the_ruin(window):
    driver = window(stage := town().place("a", "Sabre", (10, 22)).start([2, 2], garrison_damage={0: 29}))
    before = driver.picture().get_at(driver.pixel((21, 25)))
    driver.press((23, 21), "order/weapons")
    assert (report(driver), driver.label("odds/title")) == ("Fire at the building", "If you fire")
    driver.enter()
    assert stage.now.terrain.pieces[0].kind is TerrainKind.AREA
    assert driver.picture().get_at(driver.pixel((21, 25))) != before


def test_dragging_a_carrier_to_its_edge_extracts_the_objective_and_the_score_says_so(window):
    stage = town(mission={"objectives": ((0.5, 0.5),)}).place("a", "Wolf", (10, 5))
    driver = window(stage.start(objectives=(Objective((9, 9), ObjectiveStatus.CARRIED, "a.1", "a"),)))
    driver.drag("a.1", (10, -1))
    driver.enter()
    driver.click("score 0")
    assert driver.label("tally/1") == "VP for objectives extracted, 2 each 2 0"


def test_an_attack_run_is_one_click_and_one_enter(window):
    stage = town().place("a", "Corsair", None, marker=(0, 10)).place("b", "Gladius", (30, 10))
    driver = window(stage.start([2, 2, 6]))
    driver.click((22, 10))
    driver.wait()
    (marker,) = driver.session.draft.current.part("markers a").routes
    driver.enter()
    assert (stage.dp("b.1"), stage.now.models["a.1"].marker) == (0, marker.path[-1])


def test_a_barricade_is_placed_and_turned(window):
    driver = window(
        stage := town(mission={"barricades": 1}).place("a", "Sabre", None).start(phase=Phase.DEPLOY, turn=1)
    )
    driver.click((10, 10))
    for _ in range(6):
        driver.key(pygame.K_e)
    driver.enter()
    assert stage.now.terrain.shapes[1].bounds == pytest.approx((8.5, 8, 11.5, 12), abs=0.1)


def with_cards():
    stage = town(deck=standard_data().deck).place("a", "Wolf", (10, 10), cv=2).place("a2", "Sabre", (30, 10))
    return stage.start(
        phase=Phase.CARDS, sides_to_handle_cards=(0, 1), hands=((0, 1), (2,)), dealt=((0, 1), (2,))
    )


def test_a_hand_is_face_down_until_h_is_held_and_never_turns_up_for_the_other_player(window):
    driver = window(with_cards())
    assert not driver.has("hand/0")
    driver.post(pygame.KEYDOWN, key=pygame.K_h, mod=0)
    assert driver.label("hand/0") == "Ranging Shots"
    driver.enter()
    driver.post(pygame.KEYDOWN, key=pygame.K_h, mod=0)  # the key repeats
    assert (driver.session.side, driver.has("hand/0")) == (1, False)
    driver.post(pygame.KEYUP, key=pygame.K_h, mod=0)
    driver.post(pygame.KEYDOWN, key=pygame.K_h, mod=0)
    assert driver.has("hand/0")
    driver.post(pygame.KEYUP, key=pygame.K_h, mod=0)
    assert not driver.has("hand/0")


def test_a_card_is_played_on_a_model_in_the_sphere_that_is_drawn(window):
    driver = window(stage := with_cards())
    for target in ("hand", "hand/0/1", "a2.1"):
        driver.click(target)
    (sphere,) = [mark for mark in driver.session.active_tool.guides if mark.tone is Tone.OWN]
    assert (stage.asked, sphere.shape.bounds) == ("cards", pytest.approx((2, 2, 18, 18)))
    driver.click("a.1")
    assert stage.now.state.card_effects == ()
    driver.click("a.1")
    assert (
        [card_effect.squad for card_effect in stage.now.state.card_effects],
        stage.now.state.hands[0],
    ) == (["a"], (1,))


def test_the_referee_needs_consent_and_then_moves_damages_scores_and_rolls(window):
    driver = window(stage := town().place("a", "Sabre", (10, 10)).place("b", "Gladius", (30, 10)).start())
    driver.press("menu", "menu/referee")
    assert not driver.has("referee/done")
    driver.click("dialog/yes")
    driver.drag("b.1", (23, 19.7))
    assert "Not there" in driver.label("hint")
    driver.drag("b.1", (35, 15))
    for button in ("referee/damage", "referee/0 +1 vp", "referee/roll 3"):
        driver.wait()
        driver.click(button)
    assert (stage.now.at("b.1"), stage.dp("b.1"), stage.game.scene.vp, stage.dice_rolled) == (
        pytest.approx((35, 15), abs=0.1),
        1,
        (1, 0),
        3,
    )


def test_real_dice_are_typed_or_clicked(window):
    driver = window()
    for widget in ("set up", "typed_dice/True", "scenario/Loose talk", "start", "tray/2"):
        driver.click(widget)
    for key in (pygame.K_3, pygame.K_BACKSPACE, pygame.K_7, pygame.K_5):
        driver.key(key)
    assert driver.label("tray") == "25"
    driver.enter()
    assert (driver.game.events[0].text, driver.game.setup.scenario.intel) == (
        "Scourge wins the choice of edge, 5 to 2",
        "objective",
    )


def test_the_rules_are_searched_by_typing_and_link_to_one_another(window):
    driver = window()
    driver.click("rules")
    driver.post(pygame.TEXTINPUT, text="damage to a barricade")
    assert (driver.screen.number, driver.has("rules/1.1")) == ("8.6.7", False)
    driver.click("rules/see 8.2")
    assert (driver.screen.number, driver.label("rules/search")) == ("8.2", "")


def test_a_dropped_scenario_is_offered_and_cannot_start_on_a_map_that_it_does_not_fit(window, tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        f'name = "Sprawl"\nobjectives = {[[0.5, 0.5]] * 13}', encoding="utf-8"
    )
    driver = window()
    driver.post(pygame.DROPFILE, file=str(path))
    assert ("needs 13 buildings" in driver.label("setup/advice"), driver.widget("start").action) == (
        True,
        None,
    )
    driver.press("change table", "play/harbour-district")
    driver.click("start")
    assert len(driver.game.now.state.objectives) == 13


def test_the_referee_reaches_any_base_in_a_building(window):
    driver = window(stage := town().place("a", "Sabre", (10, 10)).indoors("b", "Warriors", 3).start())
    for widget in ("menu", "menu/referee", "dialog/yes", "b.1", "referee/model/b.3", "referee/damage"):
        driver.click(widget)
    assert [stage.dp(f"b.{i}") for i in (1, 2, 3)] == [5, 5, 4]


def test_a_template_stays_in_view_while_the_mouse_rests_on_what_was_clicked(window):
    driver = window(town().place("a", "Longbow", (5, 10)).place("b", "Hunter", (20, 10)).start().pick("stay"))
    driver.click("weapon/a.1/1")
    driver.click("b.1")
    driver.point((20.1, 10))
    assert driver.session.tool.preview.report is None  # which would be that of another click
    assert "Daisy Cutter" in driver.session.draft.focus.preview.report.summary
    assert driver.has("odds/title")
