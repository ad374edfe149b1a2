"""The gestures that save inputs: keeping an order, dragging from the roster, and a dropship's way on."""

import pygame
import pytest

from game.ui.battle.table.free_place import free_place
from tests.systems.eggzone.staging import Stage
from tests.ui.test_orders import ghosts, near, send, tanks


def test_a_squad_that_is_put_back_where_it_stood_holds_and_keeps_its_order(window):
    driver = window(stage := tanks())
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel("a2.1"))
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a2.1"), button=pygame.BUTTON_LEFT)
    for place in ((12, 17), "a2.1"):
        driver.post(pygame.MOUSEMOTION, pos=driver.pixel(place))
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.pixel("a2.1"), button=pygame.BUTTON_LEFT)
    send(driver, "a1.1", (13, 10))
    driver.enter()
    assert stage.state.activated == ("a2", "a1") and stage.now.at("a2.1") == (10, 17)


def test_an_order_that_is_only_on_offer_can_be_kept_while_the_next_is_drafted(window):
    driver = window(stage := tanks())
    driver.wait()
    driver.key(pygame.K_o)
    driver.wait()
    assert driver.label("option/stay").startswith("Carry out 2 orders") and not stage.state.activated
    driver.enter()
    assert set(stage.state.activated) == {"a1", "a2"}


def dropship():
    stage = Stage().place("a1", "Condor", (10, 4)).place("a2", "Sabre", "a1.1").place("a3", "Sabre", (20, 4))
    return stage.place("b1", "Hunter", (44, 44)).start()


def test_passengers_are_dropped_by_one_drag_from_the_roster(window):
    driver = window(stage := dropship())
    driver.press("squad/a3.1")
    driver.app.frame([])
    send(driver, "squad/a2.1", (12, 12))
    driver.enter()
    assert stage.now.at("a2.1") == near((12, 12)) and stage.now.at("a3.1") == (20, 4)


def test_a_dropship_can_be_told_to_stay_landed_or_where_to_fly_on(window):
    driver = window(dropship())
    driver.press("squad/a2.1", (10, 9))
    assert driver.session.draft.current.after.models["a1.1"].flying
    driver.press("order/stay landed")
    assert not driver.session.draft.current.after.models["a1.1"].flying and driver.has("order/lift off")
    driver.post(pygame.KEYDOWN, key=pygame.K_LCTRL, mod=pygame.KMOD_LCTRL)
    driver.press((15, 5))
    after = driver.session.draft.current.after
    assert after.at("a1.1") == near((15, 5)) and after.at("a2.1") == near((10, 9))


def test_the_next_squad_is_taken_up_while_a_refusal_has_the_panels_place(window):
    stage = Stage().place("a1", "Hunter", (10, 10)).place("a2", "Hunter", (10, 17))
    driver = window(stage.place("b1", "Sabre", (30, 24)).place("b2", "Sabre", (14, 14)).start())
    driver.point("b1.1")
    driver.wait()
    assert not driver.has("order/next")
    driver.key(pygame.K_o)
    assert len(driver.session.draft.orders) == 2


def test_no_quick_press_for_the_next_squad_is_lost(window):
    stage = Stage().place("b1", "Hunter", (44, 44))
    for number in range(1, 5):
        stage.place(f"a{number}", "Sabre", (5 * number, 10))
    driver = window(stage.start())
    for _ in range(3):
        driver.key(pygame.K_o)
    assert len(driver.session.draft.orders) == 4


def test_the_bar_says_what_an_orders_shots_did(window):
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Sabre", (10, 17))
    driver = window(stage.place("b1", "Hunter", (20, 12)).start([1]))
    driver.press("squad/a1.1")
    driver.enter()
    assert driver.label("hint") == "Sabre 1 did no harm to Hunter 1."


def test_a_battlegroup_with_only_an_empty_dropship_left_ends_without_asking(window):
    stage = (
        Stage().place("a1", "Sabre", (10, 10)).place("a2", "Condor", (10, 17)).place("a3", "Raven", (5, 5))
    )
    driver = window(stage := stage.place("b1", "Hunter", (44, 44)).start().pick("a1", "stay"))
    driver.press("option/end")
    assert (driver.screen, stage.state.to_play) == (driver.battle, 1)


def four_tanks():
    stage = Stage().place("b1", "Hunter", (44, 44)).place("a9", "Sabre", (40, 4), group=2)
    for number in range(1, 5):
        stage.place(f"a{number}", "Sabre", (5 * number, 10))
    return stage.start()


@pytest.mark.parametrize("is_by_key", [True, False])
def test_one_input_drafts_the_rest_of_the_battlegroup_and_one_enter_carries_it_out(window, is_by_key):
    driver = window(stage := four_tanks())
    send(driver, "a2.1", (10, 13))
    driver.wait()
    if is_by_key:
        driver.key(pygame.K_o, pygame.KMOD_SHIFT)
    else:
        driver.press("order/rest")
    driver.wait()
    assert [driver.has(name) for name in ("order/4", "order/5", "order/rest")] == [True, False, False]
    assert not stage.state.activated
    driver.enter()
    assert stage.state.activated[:4] == ("a2", "a1", "a3", "a4") and "a9" not in stage.state.activated
    assert stage.now.at("a2.1") == near((10, 13))


def test_taking_up_the_next_squad_keeps_orders_that_were_only_proposed(window):
    stage = Stage().place("a1", "Sabre", (10, 10)).place("a2", "Raven", (16, 10))
    stage.place("a3", "Sabre", (22, 10)).place("a4", "Sabre", (28, 10))
    driver = window(stage.place("b1", "Hunter", (44, 44)).start())
    draft = driver.session.draft
    driver.press("squad/a2.1")
    driver.key(pygame.K_o)
    driver.wait()
    queued = [order.piece for order in draft.orders]
    driver.press("order/1")
    driver.key(pygame.K_o)
    driver.wait()
    assert queued[0] == "a2.1" and [order.piece for order in draft.orders][:-1] == queued
    driver.enter()
    assert stage.state.activated[:2] == tuple(piece.removesuffix(".1") for piece in queued)


def test_a_click_on_the_same_target_does_not_confirm_once_another_step_is_in_focus(window):
    driver = window(stage := tanks())
    driver.wait()
    driver.press("b2.1", "order/part/shoot a1", "b2.1")
    assert not stage.state.activated
    driver.press("b2.1")
    assert "a1" in stage.state.activated


def test_a_box_with_no_clear_place_covers_anything_before_the_prompt_bar(window):
    ui = window(tanks()).app.ui
    bar = ui.floating_rects["prompt"]
    all_above_it = pygame.FRect(0, 0, ui.rect.w, bar.top)
    assert not free_place(ui, (600, 200), bar.center, [all_above_it]).colliderect(bar)


def while_the_first_squad_moves(window):
    stage = (
        Stage().place("a1", "Sabre", (10, 10)).place("a2", "Gladius", (10, 17)).place("a3", "Sabre", (10, 22))
    )
    driver = window(stage.place("b2", "Hunter", (22, 18)).start([1] * 20))
    send(driver, "a1.1", (13, 10))
    driver.key(pygame.K_RETURN)
    assert driver.session.playback
    return driver


def test_a_squad_can_be_dragged_while_the_last_order_is_still_being_shown(window):
    driver = while_the_first_squad_moves(window)
    send(driver, "a2.1", (13, 17))
    assert ghosts(driver) == {"a2.1": near((13, 17))}


@pytest.mark.parametrize("place", [(14, 20), "b2.1", "a1.1"], ids=["ground", "enemy", "spent"])
def test_any_other_click_during_an_animation_only_skips_it(window, place):
    driver = while_the_first_squad_moves(window)
    driver.click(place)
    session = driver.session
    assert (session.playback, session.has_drafted_orders, session.refusal.allowed) == (None, False, True)


def test_the_rest_can_be_ordered_as_suggested_during_an_animation(window):
    driver = while_the_first_squad_moves(window)
    driver.key(pygame.K_o, pygame.KMOD_LSHIFT)
    driver.wait()
    assert len(driver.session.draft.orders) == 2 and driver.session.has_drafted_orders


def test_a_battlegroups_number_activates_it_while_the_enemys_last_order_is_being_shown(window):
    stage = Stage().place("a1", "Sabre", (5, 5)).place("b1", "Hunter", (40, 40))
    driver = window(stage.place("b2", "Hunter", (40, 30), group=2).start())
    send(driver, "a1.1", (8, 5))
    driver.key(pygame.K_RETURN)
    assert driver.session.playback and stage.asked == "battlegroup"
    driver.key(pygame.K_2)
    assert stage.state.battlegroup == "B2"


def test_a_dropship_can_be_sent_on_to_a_place_right_over_an_enemy(window):
    stage = Stage().place("a1", "Condor", (10, 8)).place("a2", "Sabre", "a1.1").place("a3", "Sabre", (20, 4))
    driver = window(stage.place("b1", "Warriors", (10, 15)).start())
    driver.press("squad/a2.1", (10, 6), "order/part/move on a1")
    driver.drag(driver.session.draft.focus.routes[0].path[-1], (10, 15))
    driver.wait()
    after = driver.session.draft.current.after
    assert after.at("a1.1") == near((10, 15)) and after.at("a2.1") == near((10, 6))


def test_shift_o_takes_the_suggested_battlegroup_if_none_is_picked(window):
    stage = (
        Stage()
        .place("a1", "Sabre", (5, 5))
        .place("a2", "Sabre", (9, 5))
        .place("a3", "Sabre", (20, 5), group=2)
    )
    stage.place("a4", "Sabre", (24, 5), group=2).place("b", "Hunter", (40, 40))
    driver = window(stage.start(phase="battlegroup"))
    driver.wait()
    driver.key(pygame.K_o, pygame.KMOD_LSHIFT)
    driver.wait()
    assert len(driver.session.draft.orders) == 2 and stage.state.battlegroup and not stage.state.activated
