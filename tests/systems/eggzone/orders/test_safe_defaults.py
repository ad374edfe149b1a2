"""What Enter would do keeps out of a danger that the order's own risks would show."""

from tests.systems.eggzone.orders.commanding import Commander
from tests.systems.eggzone.staging import Stage


def arriving(stage):
    return Commander(stage.place("a1", "Condor", None).place("a2", "Sabre", "a1.1").start())


def test_a_dropship_arrives_as_far_on_as_the_enemys_aa_cannot_get_at_it():
    commander = arriving(Stage([(12, 24)]).place("b1", "Reaper", (12, 30), (14, 30)))
    x, y = commander.order.after.at("a1.1")
    assert "Reapers 1" not in commander.risks and y > 8
    assert "Reapers 1" in commander.drag("a1.1", (x, 18)).risks


def test_nobody_is_told_to_move_closer_to_a_target_that_they_cannot_harm():
    stage = Stage().place("a", "Slayer", (10, 10), options=("Acid Streamer",)).place("b", "Gladius", (10, 30)).start()
    refusal = Commander(stage).click("b.1").refusal
    assert "cannot damage armour 10" in refusal.text and "closer" not in refusal.text
