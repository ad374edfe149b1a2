import pytest

from game.engine.answers import Moves, Route
from game.systems.eggzone.rules.queries.turn import must_put_unit_on_table
from tests.systems.eggzone.staging import Stage, around, covers


def sky(name="Seraphim", count=1):
    return (
        Stage().place("a", name, *[None] * count, marker=(0, 24)).place("b9", "Warriors", (45, 45), group=9)
    )


def run(start, attack, lead="a.1"):
    return Moves((Route(lead, (start, attack), 0),), "run")


@covers("6.1", "12.2")
@pytest.mark.parametrize(("gap", "may"), around(6))
def test_on_turn_one_they_become_markers_on_any_edge_within_six(gap, may):
    stage = Stage().place("a", "Archangel", None, None).place("b", "Reaper", (40, 22)).start(turn=1)
    assert stage.refusal(stage.places((47, 20), (48, 24))) == "6.1"
    assert stage.refusal(stage.places((48, 20), (48, 20 + gap))) == (None if may else "6.1")
    stage.put((48, 20), (48, 24))
    assert (
        stage.dice_rolled,
        stage.now.on_table("a"),
        must_put_unit_on_table(stage.now.replace(activated=()), "A1"),
    ) == (0, [], False)
    assert "shoot" not in stage.option_ids


@covers("6.2")
@pytest.mark.parametrize(
    ("die", "delayed", "arrives"), [([1], (), False), ([2], (), True), ([], ("a",), True)]
)
def test_they_arrive_on_two_and_fail_only_once(die, delayed, arrives):
    stage = sky().start(die, delayed=delayed)
    assert (stage.asked == "run a", stage.dice_rolled, "a" in stage.now.state.delayed) == (
        arrives,
        len(die),
        die != [2],
    )


@covers("6.2")
@pytest.mark.parametrize(("gap", "may"), around(3))
def test_a_run_starts_within_three_of_a_marker_and_goes_to_another_edge(gap, may):
    stage = sky().terrain("building", 10, 10, 14, 40, height=12).start([2])
    assert stage.refusal(run((0, 24 + gap), (12, 24))) == (None if may else "6.2")
    assert stage.refusal(run((2, 24), (1, 25))) == "6.2"
    assert stage.refusal(Moves((Route("a.1", ((0, 24), (9, 9), (20, 24)), 0),), "run")) == "6.2"


@covers("6.3", "6.4")
def test_the_squad_attacks_once_from_one_point_and_then_waits_at_any_edge():
    stage = (
        sky("Corsair", 2)
        .place("b", "Gladius", (40, 24), (40, 27))
        .start([2, 2, 4, 2, 4])
        .answer(run((0, 24), (30, 24)))
    )
    stage.fire(("a.1", 0, "b.1"), ("a.2", 0, "b.2"))
    assert (stage.dp("b.1"), stage.dp("b.2"), stage.asked) == (1, 1, "markers a")
    stage.put((10, 48), (13, 48))
    assert (stage.now.models["a.1"].marker, stage.now.on_table("a"), stage.game.decision.prompt.side) == (
        (10, 48),
        [],
        1,
    )


@covers("6.3")
@pytest.mark.parametrize(("along", "attacks"), [(19.99, False), (20, False), (20.01, True)])
def test_reaction_fire_before_the_point_of_attack_comes_first(along, attacks):
    stage = (
        sky("Corsair")
        .place("b", "Rapier", (25, 30))
        .place("b2", "Gladius", (30, 24))
        .start([2, 6, 6, 6, 6, 6, 6, 1])
    )
    stage.answer(run((0, 24), (20, 24))).fire(("b.1", 0, "a.1", along))
    assert (stage.asked == "shoot a") == attacks
    assert (stage.pick("hold") if attacks else stage).dp("a.1") == 0


def test_an_unactivated_aa_fast_mover_may_spend_its_run_to_intercept():
    stage = sky().place("b", "Archangel", None, marker=(24, 48)).start([2, 2, 6, 6, 6, 6, 1])
    stage.answer(run((0, 24), (30, 24))).pick("intercept").answer(run((24, 48), (24, 34), "b.1"))
    assert stage.attack("b.1", 0, "a.1", 24).reaction
    stage.fire(("b.1", 0, "a.1", 24))
    assert (stage.dp("a.1"), stage.asked, "b" in stage.now.state.activated) == (0, "markers b", True)


@pytest.mark.parametrize(("name", "activated"), [("Archangel", ("b",)), ("Seraphim", ())])
def test_nobody_else_intercepts(name, activated):
    stage = sky().place("b", name, None, marker=(24, 48)).start([2], activated=activated)
    assert stage.answer(run((0, 24), (30, 24))).asked == "markers a"


def test_the_runner_cannot_shoot_back_at_its_interceptor():
    stage = (
        sky("Corsair")
        .place("b", "Archangel", None, marker=(24, 48))
        .place("b2", "Sabre", (28, 24))
        .start([2, 2])
    )
    stage.answer(run((0, 24), (20, 24))).pick("intercept").answer(run((24, 48), (24, 26), "b.1")).pick("hold")
    assert stage.try_fire(("a.1", 0, "b.1")) == "6.3"


def test_conceding_in_the_middle_of_a_run_leaves_a_sound_position():
    stage = sky().place("b", "Sabre", (10, 24)).start([2]).answer(run((0, 24), (0.1, 24)))
    stage.game.call("concede 0")
    assert stage.game.ruleset.faults(stage.now) == []
