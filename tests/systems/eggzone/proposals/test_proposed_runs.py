"""The run that Enter flies takes no avoidable fire, and an interception shows its odds at once."""

import pytest

from game.engine.answers import Moves, Pick
from game.engine.marks import Stroke, percent
from game.engine.verdict import Verdict
from game.table.measure import distance
from tests.systems.eggzone.rules.test_fast_movers import run
from tests.systems.eggzone.staging import Stage


def corsairs():
    return Stage().place("a", "Corsair", None, None, marker=(0, 24))


def risk(decision, routes):
    return sum(bar.chance for bar in decision.preview(routes).report.chart if bar.decisive)


def targets(decision, routes):
    return {shot.target for shot in decision.volley_after(routes[0].path).opening().shots}


def aa_behind_the_target():
    """The line straight through the Sabre goes on over the Rapiers."""
    return corsairs().place("b", "Sabre", (14, 24)).place("b2", "Rapier", (46, 23), (46, 25), group=2)


def test_the_proposed_run_takes_the_safe_line_beside_the_direct_one():
    stage = aa_behind_the_target().start([2])
    decision = stage.game.decision
    direct = decision.steer("a.1", (9, 24))
    assert direct[0].path == ((0, 24), (9, 24))
    assert risk(decision, direct) > 0.4
    assert risk(decision, decision.opening()) == 0
    assert targets(decision, decision.opening()) == targets(decision, direct) == {"b.1"}
    assert stage.accept().asked == "shoot a"


def test_it_flies_away_rather_than_through_heavy_fire_for_a_poor_shot():
    stage = corsairs().place("b", "Rapier", (30, 22), (30, 24), (30, 26)).start([2])
    assert risk(stage.game.decision, stage.game.decision.opening()) == 0


def test_it_takes_a_small_risk_for_a_rich_target():
    stage = corsairs().place("b", "Wolf", (30, 24), cv=5).place("b2", "Rapier", (32, 24)).start([2])
    decision = stage.game.decision
    assert targets(decision, decision.opening()) == {"b.1"}
    assert risk(decision, decision.opening()) > 0


def test_even_a_rich_target_is_not_worth_a_likely_loss():
    stage = corsairs().place("b", "Wolf", (30, 24), cv=5).place("b2", "Rapier", (32, 22), (32, 24))
    decision = stage.start([2]).game.decision
    assert risk(decision, decision.run_at("b.1")) > 0.5
    assert risk(decision, decision.opening()) == 0


def test_a_chosen_target_is_attacked_by_the_safest_line():
    decision = aa_behind_the_target().place("b3", "Sabre", (4, 44), cv=3).start([2]).game.decision
    assert targets(decision, decision.opening()) == {"b3.1"}
    routes = decision.run_at("b.1")
    assert decision.check(Moves(routes, "run"))
    assert (targets(decision, routes), risk(decision, routes)) == ({"b.1"}, 0)


def test_a_target_that_no_run_can_attack_is_refused_with_the_reason():
    stage = Stage().place("a", "Seraphim", None, marker=(0, 24)).place("b", "Marauder", (20, 24)).start([2])
    refusal = stage.game.decision.run_at("b.1")
    assert isinstance(refusal, Verdict)
    assert refusal.rule == "5.5"


@pytest.mark.parametrize(("turn", "is_by_the_target"), [(2, True), (6, False)])
def test_the_markers_are_proposed_for_a_safe_run_next_turn_if_there_is_one(turn, is_by_the_target):
    stage = corsairs().place("b", "Sabre", (8, 40), cv=3).place("b2", "Rapier", (40, 8), fired=(0,))
    stage.start([2], turn=turn).answer(run((0, 24), (30, 0))).until("markers").accept()
    marker = stage.now.fast_mover_markers("a")[0]
    assert (distance(marker, (8, 40)) < 10) is is_by_the_target


def asked_to_intercept(stage=None, **state):
    stage = (stage or Stage()).place("a", "Seraphim", None, marker=(0, 24))
    return (
        stage.place("b", "Archangel", None, marker=(24, 48))
        .start([2, 2], **state)
        .answer(run((0, 24), (30, 24)))
    )


def figures(preview):
    return {row.label: row.value for section in preview.report.sections for row in section.rows}


def test_the_first_prompt_of_an_interception_shows_the_line_and_the_odds_that_follow():
    stage = asked_to_intercept()
    preview = stage.game.decision.preview(None)
    line = stage.pick("intercept").game.decision.opening()[0].path
    reaction = stage.accept().game.decision
    kill = reaction.preview(reaction.opening()).report.chart[-1].chance
    assert line in [mark.path[:2] for mark in preview.marks if isinstance(mark, Stroke)]
    assert kill > 0
    assert figures(preview)["It arrives"] == "83%"
    assert figures(preview)["A kill on Seraphim"] == percent(5 / 6 * kill)
    assert figures(preview)["A loss to reaction fire"] == "0%"


def test_it_shows_the_risk_to_the_interceptor():
    stage = asked_to_intercept(Stage().place("a2", "Rapier", (24, 36), group=2))
    shown = figures(stage.game.decision.preview(None))["A loss to reaction fire"]
    reaction = stage.pick("intercept").accept().game.decision
    assert reaction.prompt.key == "react b"
    assert shown == percent(5 / 6 * reaction.risk_preview().report.chart[-1].chance)


def test_enter_intercepts_only_if_that_gains_more_than_it_risks():
    assert asked_to_intercept().game.decision.default() == Pick("intercept")
    decision = asked_to_intercept(Stage().place("a2", "Rapier", (24, 36), group=2)).game.decision
    assert decision.default() == Pick("no")
    assert decision.preview(None).report.summary == "It risks more than it stands to gain."


def test_an_interceptor_keeps_away_from_aa_if_it_can():
    stage = asked_to_intercept(Stage().place("a2", "Reaper", (24, 10), group=2))
    assert stage.pick("intercept").accept().asked == "react a"


def test_an_interception_with_no_shot_says_why_and_is_not_the_default():
    decision = asked_to_intercept(Stage().terrain("building", 0, 40, 48, 42, 12)).game.decision
    assert decision.default() == Pick("no")
    assert "terrain over 8″ high" in decision.preview(None).report.summary
