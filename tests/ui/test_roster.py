"""The pictured roster and the hand of cards, worked with the mouse."""

import pygame
from pygame import FRect

from game.engine.game import StandingOrder
from game.engine.marks import Zone
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.staging import Stage


def two_battlegroups():
    stage = Stage().place("a1", "Sabre", (10, 10), (12, 10)).place("a2", "Rapier", (30, 10))
    stage.place("a3", "Condor", (20, 20), group=2).place("a4", "Gladius", "a3.1", group=2)
    return stage.place("b", "Hunter", (40, 40))


def rows(driver):
    return {
        widget.id: widget.rect
        for widget in driver.app.ui.widgets
        if widget.id.startswith(("group/", "squad/"))
    }


def with_hand(hand, phase=Phase.CARDS):
    stage = Stage(deck=standard_data().deck).place("a", "Wolf", (10, 10), cv=2).place("a2", "Sabre", (30, 10))
    stage.place("b", "Hunter", (40, 40))
    return stage.start(phase=phase, sides_to_handle_cards=(0, 1), hands=(hand, ()), dealt=(hand, ()))


def test_a_closed_battlegroup_opens_beside_the_roster_and_no_row_moves(window):
    driver = window(two_battlegroups().start())
    before = rows(driver)
    assert list(before) == ["group/A1", "squad/a1.1", "squad/a2.1", "group/A2"]
    assert driver.label("squad/a2.1") == "Rapier 2: Shoots aircraft"
    driver.point("group/A2")
    driver.point("peek/squad/a4.1")
    assert (driver.label("peek/squad/a4.1"), rows(driver)) == ("Gladius 4: Kills tanks", before)
    driver.point((40, 40))
    assert not driver.has("peek/squad/a4.1")


def test_the_roster_is_as_tall_as_its_rows_and_has_a_tab_for_the_other_army(window):
    driver = window(two_battlegroups().start())
    own = driver.app.ui.floating_rects["left"]
    assert (driver.app.ui.scrolls["roster"].max_offset < 1, driver.has("group/B1")) == (True, False)
    driver.click("roster/tab/1")
    assert list(rows(driver)) == ["group/B1", "squad/b.1"]
    assert driver.app.ui.floating_rects["left"].h < own.h


def test_a_squad_is_picked_from_a_battlegroup_that_is_only_pointed_at(window):
    stage = Stage().place("b", "Hunter", (40, 40))
    for number in range(1, 13):
        stage.place(f"a{number}", "Sabre", (3 * number, 4), group=(number + 2) // 3)
    driver = window(stage.start(phase=Phase.BATTLEGROUP))
    driver.point("group/A3")
    driver.click("peek/squad/a8.1")
    assert driver.session.decision.prompt.key == "move a8"


def test_a_long_battlegroup_is_scrolled_to_its_acting_squad(window):
    stage = Stage().place("b", "Hunter", (40, 40))
    for number in range(1, 21):
        stage.place(f"a{number}", "Sabre", (2 * number, 4))
    driver = window(stage.start())
    assert not driver.has("squad/a20.1")
    driver.press("a20.1")
    assert (driver.session.decision.prompt.key, driver.has("squad/a20.1")) == ("move a20", True)


def test_the_referee_leaves_a_squad_damaged_and_then_struck_out(window):
    driver = window(two_battlegroups().start())
    driver.press("menu", "menu/referee", "dialog/yes")
    driver.press("squad/a1.1", "referee/remove")
    assert driver.label("squad/a1.2") == "Sabres 1 ×1: Kills tanks · 1 of 2 health left"
    driver.press("squad/a2.1", "referee/remove", "referee/done")
    assert (driver.has("lost/Rapier 2"), driver.has("squad/a2.1")) == (True, False)


def test_standing_orders_open_from_the_foot_of_the_roster(window):
    driver = window(stage := two_battlegroups().start())
    assert not driver.has("order 0 reaction")
    driver.press("orders", "order 0 reaction/decline")
    assert stage.game.orders == {(0, "reaction"): StandingOrder.DECLINE}
    assert driver.label("orders") == "Standing orders: 1 given"


def test_pointing_at_a_use_lifts_the_card_and_marks_what_it_could_affect(window):
    driver = window(with_hand((0, 1)))
    driver.click("hand")
    resting = driver.app.ui.floating_rects["card 0"]
    driver.point("hand/0/0")
    assert driver.app.ui.floating_rects["card 0"].y < resting.y
    anywhere, in_sphere = (driver.widget(f"hand/0/{use}").subject.reach for use in (0, 1))
    assert (anywhere.pieces, in_sphere.pieces) == (("a.1", "a2.1"), ("a.1",))
    assert [type(mark) for mark in in_sphere.marks] == [Zone, Zone]


def test_every_card_of_a_large_hand_is_in_reach_and_none_hides_the_army(window):
    driver = window(with_hand(tuple(range(12))))
    driver.press("hand")
    ui, camera = driver.app.ui, driver.battle.table.camera
    cards = [ui.floating_rects[f"card {slot}"] for slot in range(12)]
    hidden = [ui.floating_rects["left"], ui.floating_rects["prompt"]]
    hidden += [FRect(camera.position_of(at), (1, 1)) for at in ((10, 10), (30, 10))]
    assert all(ui.rect.contains(card) and card.collidelist(hidden) < 0 for card in cards)
    for slot, card in enumerate(cards):
        assert ui.at((card.x + 20, card.bottom - 40)).id == f"hand/{slot}/1"
    driver.post(pygame.MOUSEMOTION, pos=((cards[3].x + 20) * ui.scale, cards[3].centery * ui.scale))
    assert ui.at((cards[3].right - 20, cards[3].bottom - 40)).id == "hand/3/1"  # lifted over the next


def test_a_card_is_discarded_by_its_button(window):
    driver = window(stage := with_hand((0, 1), Phase.DISCARD))
    driver.press("hand", "hand/0/whole", "option/draw")
    assert (stage.state.hands[0][0], 0 in stage.state.hands[0]) == (1, False)
