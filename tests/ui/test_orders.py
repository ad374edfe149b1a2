"""Drafting orders with the mouse, confirming them, taking them back, and what stops them."""

import pygame
import pytest

from game.engine.players import PERSON, Computer
from tests.systems.eggzone.staging import Stage

MISSES, HITS = [1] * 20, [6] * 20


@pytest.fixture
def play(window):
    def open_on(stage):
        driver = window(size=(1100, 640))
        driver.app.change_settings(animation="off")
        driver.app.play(stage.game)
        driver.app.frame([])
        return driver

    return open_on


def tanks(dice=MISSES, **state):
    stage = Stage().place("a1", "Sabre", (10, 10), (10, 12)).place("a2", "Gladius", (10, 17))
    return stage.place("b1", "Hunter", (22, 10)).place("b2", "Hunter", (22, 18)).start(dice, **state)


def drop_under_fire(dice, **state):
    stage = Stage().place("a1", "Condor", (10, 10)).place("a2", "Sabre", "a1.1")
    return stage.place("b1", "Reaper", (19, 8)).start(dice, **state)


def near(point):
    return pytest.approx(point, abs=0.15)


def inputs(driver):
    return sum(len(step.inputs) for step in driver.game.steps)


def ghosts(driver):
    return {route.piece: route.path[-1] for route in driver.session.tool.ghosts}


def targets(driver):
    return driver.session.draft.current.targets


def send(driver, piece, goal):
    driver.drag(piece, goal)
    driver.wait()


def test_a_drag_drafts_the_move_and_the_volley_and_nothing_happens_until_enter(play):
    driver = play(stage := tanks(phase="battlegroup"))
    before, given = stage.state, inputs(driver)
    send(driver, "a1.1", (13, 10))
    assert ghosts(driver) == {"a1.1": near((13, 10)), "a1.2": near((13, 12))}
    assert driver.label("offer/move").startswith("Move and fire") and targets(driver)
    assert (stage.state, inputs(driver), stage.dice_rolled) == (before, given, 0)
    drafted = ghosts(driver)
    driver.enter()
    assert {piece: stage.now.at(piece) for piece in drafted} == drafted
    assert (stage.now.has_fired("a1"), stage.now.has_fired("a2")) == (True, False)


def test_a_second_click_confirms_but_a_double_click_on_the_squad_does_not(play):
    driver = play(stage := tanks())
    driver.press("a1.1", "a1.1", "a1.1", (13, 9), (13, 12))
    assert inputs(driver) == 0
    driver.press((13, 12))
    assert (stage.now.at("a1.1"), stage.now.has_fired("a1")) == (near((13, 12)), True)


def test_a_click_on_an_enemy_changes_the_target_and_a_second_carries_out_the_order(play):
    driver = play(stage := tanks(HITS))
    send(driver, "a1.1", (13, 10))
    drafted = ghosts(driver)
    for enemy in ("b1.1", "b2.1"):
        driver.press(enemy)
        assert (targets(driver), ghosts(driver)) == ((enemy,), drafted)
    driver.press("b2.1")
    assert (stage.now.at("a1.1"), stage.alive("b1"), stage.alive("b2")) == (near((13, 10)), 1, 0)


def test_squads_that_are_drafted_together_act_in_that_order_and_each_undo_takes_one_back(play):
    driver = play(stage := tanks())
    send(driver, "a2.1", (12, 17))
    send(driver, "a1.1", (13, 10))
    assert driver.label("offer/move").startswith("Carry out 2 orders")
    driver.enter()
    actors = [name for line in stage.log for name in ("Gladius", "Sabre") if line.startswith(name)]
    assert actors == sorted(actors) and set(actors) == {"Gladius", "Sabre"}
    assert stage.game.decision.prompt.side == 1
    driver.press("undo", "dialog/yes")
    assert (stage.now.at("a1.1"), stage.now.has_fired("a1")) == ((10, 10), False)
    assert (stage.now.at("a2.1"), stage.now.has_fired("a2")) == (near((12, 17)), True)
    driver.press("undo", "dialog/yes")
    assert (stage.now.at("a2.1"), inputs(driver)) == ((10, 17), 0)


def test_n_goes_round_the_squads_of_the_battlegroup(play):
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Condor", (14, 10))
    stage.place("a3", "Sabre", "a2.1").place("a4", "Gladius", (18, 10)).place("b1", "Hunter", (40, 40))
    driver, offered = play(stage.place("a5", "Sabre", (22, 10), group=2).start()), []
    for _ in range(4):
        offered.append(driver.session.decision.prompt.subject)
        driver.key(pygame.K_n)
    assert (offered, inputs(driver)) == (["a1", "a2", "a4", "a1"], 0)


def test_a_ghost_is_dragged_by_itself_even_in_an_earlier_order(play):
    driver = play(stage := tanks())
    send(driver, "a1.1", (13, 10))
    send(driver, "a2.1", (12, 17))
    send(driver, (13, 12), (11.5, 12))
    drafted = {"a1.1": near((13, 10)), "a1.2": near((11.5, 12)), "a2.1": near((12, 17))}
    assert ghosts(driver) == drafted
    driver.enter()
    assert {piece: stage.now.at(piece) for piece in drafted} == drafted


def test_escape_and_undo_each_take_back_one_drafted_order(play):
    driver = play(tanks())
    send(driver, "a1.1", (13, 10))
    send(driver, "a2.1", (12, 17))
    driver.key(pygame.K_ESCAPE)
    assert set(ghosts(driver)) == {"a1.1", "a1.2"}
    driver.press("undo")
    assert (ghosts(driver), inputs(driver), driver.screen) == ({}, 0, driver.battle)


def test_an_order_that_is_fired_on_stops_says_why_and_is_drafted_again(play):
    driver = play(stage := drop_under_fire(MISSES))
    driver.press("a1.1", (16, 17))
    spot = ghosts(driver)["a2.1"]
    driver.enter()
    assert driver.label("prompt").startswith("▲ Amber: react to Condor 1")
    driver.enter()
    assert driver.label("hint") == "Order stopped: Reaper 1 fired on Condor 1."
    assert (stage.now.passengers("a1.1"), ghosts(driver)["a2.1"]) == (["a2.1"], spot)
    driver.enter()
    assert stage.now.at("a2.1") == spot


def test_skipping_the_enemys_shots_leaves_the_reason_to_be_read(play):
    driver = play(drop_under_fire(MISSES))
    driver.press("a1.1", (16, 17))
    driver.enter()
    driver.app.change_settings(animation="normal")
    driver.key(pygame.K_RETURN)
    assert driver.session.playback
    driver.key(pygame.K_ESCAPE)
    driver.wait()
    assert driver.label("hint").startswith("Order stopped")


def test_an_order_goes_on_by_itself_if_the_enemy_holds_fire(play):
    driver = play(stage := drop_under_fire(MISSES))
    driver.press("a1.1", (16, 17))
    spot = ghosts(driver)["a2.1"]
    driver.enter()
    assert stage.now.passengers("a1.1") == ["a2.1"]
    driver.key(pygame.K_p)
    assert stage.now.at("a2.1") == spot


def test_an_order_whose_target_has_gone_keeps_its_move_and_is_given_another(play):
    driver = play(stage := tanks(HITS))
    for piece, goal in (("a1.1", (13, 10)), ("a2.1", (12, 17))):
        send(driver, piece, goal)
        driver.press("b1.1")
    driver.enter()
    assert driver.label("hint").startswith("Order stopped: its target, Hunter 1, is gone")
    assert (stage.now.at("a2.1"), ghosts(driver)) == ((10, 17), {"a2.1": near((12, 17))})
    assert targets(driver) == ("b2.1",)


def test_orders_wait_for_real_dice_and_then_go_on(play):
    driver = play(stage := tanks((), typed=True))
    send(driver, "a1.1", (13, 10))
    send(driver, "a2.1", (12, 17))
    driver.enter()
    assert driver.session.is_typing_dice
    assert (stage.now.at("a1.1"), stage.now.at("a2.1")) == (near((13, 10)), (10, 17))
    while driver.session.is_typing_dice:
        for _ in range(driver.game.decision.count):
            driver.key(pygame.K_1)
        driver.enter()
    assert (stage.now.at("a2.1"), stage.now.has_fired("a2")) == (near((12, 17)), True)
    assert {face for event in stage.game.events for face in event.dice} == {1}


def test_the_computer_reacts_to_an_order_and_takes_its_own_turn_after_it(play):
    stage = drop_under_fire(MISSES)
    stage.game.players = PERSON, Computer("bot")
    driver = play(stage)
    driver.press("a1.1", (16, 17))
    spot = ghosts(driver)["a2.1"]
    driver.enter()
    assert stage.dice_rolled and driver.label("hint").startswith("Order stopped")
    driver.key(pygame.K_RETURN)
    assert (stage.now.at("a2.1"), driver.session.draft) == (spot, None)
    driver.wait()
    assert (stage.state.turn, stage.game.decision.prompt.side) == (3, 0)


def test_passengers_can_wait_for_their_transports_dice_before_they_get_out(play):
    stage = Stage().place("a1", "Bear", (10, 10)).place("a2", "Legionnaires", "a1.1")
    driver = play(stage.place("b", "Warriors", (10, 20)).start(MISSES))
    send(driver, "a1.1", (10, 11))
    driver.press("order/idle/a2.1/remove")
    driver.enter()
    assert stage.now.has_fired("a1") and stage.game.decision.prompt.side == 0
    driver.press((12, 12))
    driver.enter()
    assert stage.now.on_table("a2")


def test_a_click_on_a_targets_odds_aims_at_it(play):
    driver = play(tanks())
    driver.press("a1.1", "b1.1")
    driver.write("")
    tag = next(placed.rect for placed in driver.battle.table.labels if placed.label.target == "b2.1")
    driver.press(driver.battle.table.camera.point_at([side / driver.app.ui.scale for side in tag.center]))
    assert set(targets(driver)) == {"b2.1"} and all(
        len(route.path) == 1 for route in driver.session.tool.ghosts
    )
