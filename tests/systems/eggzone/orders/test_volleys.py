"""Orders that get a shot: turning to bear, shooting first, shelling a building, and jets."""

import pytest

from game.engine.answers import Pick
from game.table.measure import bearing
from tests.systems.eggzone.orders.commanding import Commander
from tests.systems.eggzone.rules.test_fast_movers import sky
from tests.systems.eggzone.staging import Stage

MISSES = (1,) * 40
NORTH = bearing((0, 1), (0, 0)) % 360


def test_a_squad_that_holds_position_turns_to_bear():
    stage = Stage().place("a", "Hunter", (20, 20), facing=NORTH).place("b", "Sabre", (20, 28)).start(MISSES)
    commander = Commander(stage)
    assert commander.order.targets == ("b.1",)
    assert commander.confirm().stage.now.at("a.1") == (20, 20) and stage.now.has_fired("a")


def test_a_squad_that_is_picked_turns_to_bear_too():
    stage = Stage().place("a0", "Sabre", (4, 4)).place("a", "Hunter", (20, 20), facing=NORTH)
    assert Commander(stage.place("b", "Sabre", (20, 28)).start()).pick("a.1").order.targets == ("b.1",)


def test_a_click_turns_a_squad_that_holds_position_to_that_enemy():
    stage = Stage().place("a", "Hunter", (20, 20), facing=NORTH).place("b", "Sabre", (20, 28))
    commander = Commander(stage.place("b2", "Sabre", (20, 12)).start())
    for target in ("b.1", "b2.1", "b.1"):
        assert commander.click(target).order.targets == (target,)
        assert commander.order.after.at("a.1") == (20, 20)


def corner():
    """A tank sees one enemy from where it stands, and another only from 4″ to the east."""
    stage = Stage().terrain("building", 11.5, 12, 13.5, 30).place("a", "Sabre", (10, 10))
    return stage.place("b", "Hunter", (10, 25)).place("b2", "Hunter", (14.5, 25))


def test_a_click_puts_the_shots_at_whichever_end_of_the_move_has_them():
    stage = corner().start(MISSES)
    commander = Commander(stage).drag("a.1", (14, 10)).click("b.1")
    assert commander.steps == ["move a: shoot", "shoot a", "move a #2"] and "then move" in commander.title
    commander.confirm()
    assert stage.now.has_fired("a") and stage.now.at("a.1") == pytest.approx((14, 10))


def test_a_click_on_an_enemy_seen_only_from_the_ghost_moves_first_again():
    commander = Commander(corner().start()).drag("a.1", (14, 10)).click("b.1").click("b2.1")
    assert commander.steps == ["move a", "shoot a"] and commander.order.targets == ("b2.1",)
    assert commander.order.after.at("a.1") == pytest.approx((14, 10))


def test_holding_fire_after_choosing_to_shoot_first_only_moves():
    commander = Commander(corner().start()).drag("a.1", (14, 10)).click("b.1")
    volley = commander.order.volleys[0]
    commander.draft.choose(volley, volley.decision.options[0])
    commander.draft.finish()
    assert commander.steps == ["move a", "shoot a: hold"] and commander.order.after.at("a.1") == (14, 10)


def test_after_the_button_to_shoot_first_a_click_adds_the_move():
    commander = Commander(corner().start())
    commander.draft.select(commander.order, part_id=commander.order.volleys[0].id)
    commander.press("Shoot first")
    assert commander.order.is_open_ended
    assert commander.click((8, 8)).order.after.at("a.1") == pytest.approx((8, 8))


def test_shots_that_were_asked_for_before_a_move_do_not_forfeit_it():
    stage = corner().start(MISSES).pick("shoot")
    assert Commander(stage).confirm().stage.asked == "move a"


@pytest.mark.parametrize(
    ("name", "is_shelled"), [("Sabre", True), ("Legionnaires", False), ("Falcon", False)]
)
def test_a_click_on_a_building_aims_at_it_only_if_the_squad_cannot_go_there(name, is_shelled):
    stage = Stage().terrain("building", 12, 8, 16, 12).place("a", name, (10, 10))
    commander = Commander(stage.place("b", "Warriors", (46, 46)).start()).click((14, 10))
    assert bool(commander.order.targets) == is_shelled
    assert (commander.order.after.at("a.1") == (10, 10)) == is_shelled


@pytest.mark.parametrize(("face", "arrives"), [(6, True), (1, False)])
def test_one_order_has_a_jet_arrive_run_fire_and_wait(face, arrives):
    stage = sky().place("a2", "Sabre", (4, 4)).place("b", "Sabre", (24, 24)).start((face, *MISSES))
    commander = Commander(stage).pick("a.1").click("b.1")
    assert commander.steps == ["run a", "shoot a", "markers a"]
    assert commander.risks["Delayed, with no run"] == "17%"
    commander.confirm()
    assert "a" in stage.state.activated and stage.now.has_fired("a") == arrives
    assert stage.asked == "move a2"


@pytest.mark.parametrize(("face", "arrives"), [(6, True), (1, False)])
def test_an_interception_is_one_order_in_the_middle_of_the_runners(face, arrives):
    stage = sky().place("a2", "Sabre", (4, 4)).place("b2", "Sabre", (24, 24))
    stage.place("b", "Archangel", None, marker=(24, 48)).start((6, face, *MISSES))
    commander = Commander(stage).pick("a.1").click("b2.1").confirm()
    commander.draft.choose(commander.order.actions[0], stage.game.decision.options[0])
    commander.draft.finish()
    assert commander.steps == ["intercept b: intercept", "run b", "react a", "markers b"]
    commander.confirm()
    if arrives:  # being fired on stops the runner's order
        assert stage.now.has_fired("b") and commander.steps == ["shoot a", "markers a"]
        commander.confirm()
    assert stage.now.has_fired("a") and stage.asked == "move a2" and commander.match.interruption is None


def test_an_interception_can_be_declined():
    stage = sky().place("b2", "Sabre", (24, 24)).place("b", "Archangel", None, marker=(24, 48))
    commander = Commander(stage.start((6, *MISSES)))
    assert commander.confirm().press("Save its run").order.actions[0].answer == Pick("no")
    assert commander.confirm().stage.now.has_fired("a") and "b" not in stage.state.delayed


def test_a_refusal_goes_when_another_squad_is_picked():
    stage = Stage().place("a1", "Hunter", (10, 10)).place("a2", "Slayer", (10, 17))
    commander = Commander(stage.place("b1", "Sabre", (45, 10)).start())
    assert commander.pick("a1.1").click("b1.1").draft.refusal is not None
    assert commander.pick("a2.1").draft.refusal is None
