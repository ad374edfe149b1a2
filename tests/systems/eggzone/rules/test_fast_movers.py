import pytest

from game.engine.answers import Moves, Pick, Route
from game.systems.eggzone.rules.overlays.exposure import aa_overlay
from game.systems.eggzone.rules.queries.attack_runs import RunLines
from game.systems.eggzone.rules.queries.turn import must_put_unit_on_table
from tests.systems.eggzone.bot.test_tactics import advise
from tests.systems.eggzone.staging import Stage, around, covers, unit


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
    stage = sky().terrain("building", 10, 10, 14, 40, height=8).start([2])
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


@covers("5.1", "6.2")
@pytest.mark.parametrize(("height", "legal"), [*around(8), (12, False)])
@pytest.mark.parametrize("attack", [(5, 24), (30, 24)])
def test_a_run_crosses_nothing_over_eight_high_before_or_after_its_attack(attack, height, legal):
    stage = sky().terrain("building", 10, 20, 14, 28, height).start([2])
    assert stage.refusal(run((0, 24), attack)) == (None if legal else "5.1")


@covers("5.1")
@pytest.mark.parametrize(("spare", "legal"), [(0.01, True), (0, True), (-0.01, False)])
def test_the_whole_base_must_pass_a_tower(spare, legal):
    stage = sky().terrain("building", 10, 24 + unit("Seraphim").radius + spare, 14, 30, 12).start([2])
    assert stage.refusal(run((0, 24), (30, 24))) == (None if legal else "5.1")


def behind_a_tower():
    """A tower stands across every line from the marker to a Slayer, and to the table's middle."""
    return sky().terrain("building", 10, 20, 12, 28, 12).place("b", "Slayer", (24, 24))


def test_the_proposed_run_goes_round_a_tower_and_still_has_a_shot():
    assert behind_a_tower().start([2]).accept().asked == "shoot a"


def test_the_computer_goes_round_a_tower_and_still_has_a_shot():
    stage = behind_a_tower().start([2])
    assert stage.answer(advise(stage).answer).asked == "shoot a"


@pytest.mark.parametrize(("depth", "is_cleared"), [(0.2, True), (1, False)])
def test_a_click_that_only_just_clips_a_tower_is_moved_aside(depth, is_cleared):
    top = 24 + unit("Seraphim").radius - depth
    decision = sky().terrain("building", 29.9, top, 30.1, 40, 12).start([2]).game.decision
    draft = decision.steer("a.1", (30, 24))
    assert bool(decision.check(Moves(draft, "run"))) == is_cleared
    assert draft[0].path[-1] == pytest.approx((30, 23.5) if is_cleared else (30, 24))


def test_a_click_moves_the_start_if_that_clears_a_tower():
    decision = sky().terrain("building", 4, 23.5, 5, 24.5, 12).start([2]).game.decision
    draft = decision.steer("a.1", (30, 24))
    assert draft[0].path[-1] == (30, 24)
    assert decision.check(Moves(draft, "run"))


def walled_in(stage, y):
    """Put towers all round a marker at (0, y)."""
    stage.terrain("building", 6, y - 8, 8, y + 8, 12)
    return stage.terrain("building", 0, y - 8, 6, y - 6, 12).terrain("building", 0, y + 6, 6, y + 8, 12)


@covers("5.1", "6.4")
def test_a_squad_with_no_run_open_moves_its_markers_to_where_it_has_one():
    stage = walled_in(sky(), 24).start()
    assert (stage.asked, stage.dice_rolled) == ("markers a", 0)
    assert "Seraphim: no run, since terrain over 8″ high bars every line" in stage.log
    assert RunLines(stage.accept().now, "a").across()


def interceptor(stage=None, **state):
    return (stage or sky()).place("b", "Archangel", None, marker=(24, 48)).start([2, 2], **state)


def risk_report(stage):
    return stage.game.decision.preview(run((0, 24), (30, 24)).routes).report


def test_an_interceptor_keeps_clear_of_towers_too():
    stage = interceptor(sky().terrain("building", 20, 38, 28, 40, 12))
    stage.answer(run((0, 24), (30, 24))).pick("intercept")
    assert stage.refusal(run((24, 48), (24, 30), "b.1")) == "5.1"
    assert stage.accept().asked == "react a"


def test_an_interceptor_with_no_run_open_is_neither_offered_nor_warned_of():
    stage = walled_in(sky(), 39).place("b", "Archangel", None, marker=(0, 39)).start([2])
    assert risk_report(stage).summary == "No AA weapon can react to it."
    assert stage.answer(run((0, 24), (30, 24))).asked == "markers a"


def test_the_computer_saves_a_run_that_would_have_no_shot():
    stage = interceptor(sky().terrain("building", 0, 40, 48, 42, 12)).answer(run((0, 24), (30, 24)))
    assert (stage.asked, advise(stage).answer) == ("intercept b", Pick("no"))


@covers("6.2")
@pytest.mark.parametrize(("delayed", "arrives"), [((), 5 / 6), (("b",), 1)])
def test_the_preview_gives_the_odds_of_the_interception_that_follows(delayed, arrives):
    stage = interceptor(delayed=delayed)
    report = risk_report(stage)
    assert report.summary.startswith("Archangel may intercept.")
    reaction = stage.answer(run((0, 24), (30, 24))).pick("intercept").accept().game.decision
    shot_down = reaction.preview(reaction.opening()).report.chart[-1].chance
    assert shot_down > 0
    assert report.chart[-1].chance == pytest.approx(arrives * shot_down)


def test_the_odds_of_interception_include_the_aa_on_the_ground():
    def chance_shot_down(**state):
        return risk_report(interceptor(sky().place("b2", "Rapier", (10, 28)), **state)).chart[-1].chance

    assert 0 < chance_shot_down(activated=("b",)) < chance_shot_down()


@pytest.mark.parametrize(
    ("model", "activated", "warns"), [("a.1", (), True), ("a.1", ("b",), False), ("a2.1", (), False)]
)
def test_the_aa_overlay_names_the_interceptors_of_a_fast_mover(model, activated, warns):
    stage = interceptor(sky().place("a2", "Condor", (5, 5), group=2), activated=activated)
    labels = [row.label for row in aa_overlay(stage.now, model).report.rows]
    assert ("Archangel can intercept it anywhere" in labels) == warns
