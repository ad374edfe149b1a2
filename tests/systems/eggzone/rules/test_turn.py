import pytest

from game.engine.answers import Pick
from game.engine.sides import victory_points
from game.systems.eggzone.rules.queries.missions.victory import score_lines
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.staging import Stage, around, covers


def armies():
    stage = Stage([(24, 24)]).place("a", "Sabre", (5, 5)).place("a2", "Sabre", (10, 5), group=2)
    return stage.place("b", "Hunter", (40, 44)).place("b2", "Hunter", (45, 44), group=2)


def test_the_winner_of_a_roll_off_picks_an_edge():
    stage = armies().start([3, 3, 2, 5], phase=Phase.SIDES, north=None, turn=1)
    assert stage.game.decision.prompt.side == 1
    assert [side.edges[0][0][1] for side in stage.pick("north").game.scene.sides] == [48, 0]


@pytest.mark.parametrize(("dice", "winner"), [([2, 4], 0), ([2, 6], 1), ([2, 5, 1, 6], 1), ([2, 5, 6, 6], 0)])
@covers("1.12")
def test_priority_adds_the_best_commander_even_off_the_table_and_rerolls_ties(dice, winner):
    stage = (
        armies()
        .place("a3", "Wolf", None, cv=3)
        .place("a4", "Wolf", None, cv=2)
        .start(dice, phase=Phase.PRIORITY)
    )
    assert (stage.game.decision.prompt.side, stage.dice_rolled) == (winner, len(dice))


def test_a_dead_commander_adds_nothing():
    stage = armies().place("a3", "Wolf", None, cv=3)
    del stage.models["a3.1"]
    assert stage.start([2, 3], phase=Phase.PRIORITY).game.decision.prompt.side == 1


def test_the_side_with_priority_may_let_the_other_start():
    assert armies().start([6, 1], phase=Phase.PRIORITY).pick("second").game.decision.prompt.side == 1


def test_battlegroups_alternate_and_then_one_side_finishes():
    stage = armies().place("a3", "Sabre", (15, 5), group=3).place("a4", "Sabre", (20, 5), group=4)
    stage.start(phase=Phase.BATTLEGROUP)
    while stage.now.state.turn == 2:
        stage.answer(stage.game.decision.default())
    order = [event.text.split()[-1] for event in stage.game.events if event.rule == "1.15"]
    assert order == ["A1", "B1", "A2", "B2", "A3", "A4"]


@covers("1.15")
def test_last_turns_last_battlegroup_cannot_open_but_the_second_player_is_free():
    stage = (
        armies()
        .place("a3", "Sabre", (15, 5), group=3)
        .start(phase=Phase.BATTLEGROUP, last_activated=("A1", "B1"))
    )
    assert stage.refusal(Pick("A1")) == "1.15"
    assert stage.pick("A2", "stay").option_ids == ["B1", "B2"]
    assert stage.pick("B1", "stay").option_ids == ["A1", "A3"]


def test_the_bar_lifts_for_a_sides_only_battlegroup():
    stage = Stage().place("a", "Sabre", (5, 5)).place("b", "Hunter", (40, 44))
    assert stage.start(phase=Phase.BATTLEGROUP, last_activated=("A1", "B1")).asked == "move a"


def test_a_battlegroup_off_the_table_must_bring_a_model_on():
    stage = (
        armies()
        .place("a3", "Sabre", None, group=3)
        .place("a4", "Sabre", None, group=3)
        .start(phase=Phase.BATTLEGROUP)
    )
    assert "hold" not in stage.option_ids
    assert stage.pick("A3").option_ids == ["a3", "a4"]
    assert stage.pick("a3").option_ids == []
    assert stage.move([(30, 0), (30, 2)]).option_ids == ["stay"]


def test_with_only_such_battlegroups_left_they_may_be_held_back():
    stage = armies().place("a3", "Sabre", None, group=3).start(phase=Phase.BATTLEGROUP, spent=("A1", "A2"))
    assert stage.pick("hold").game.decision.prompt.side == 1
    assert "A3" in stage.now.state.spent


@pytest.mark.parametrize(
    ("option", "turn", "walks_on"), [(False, 1, True), (True, 1, False), (True, 2, True)]
)
def test_by_option_only_transports_enter_on_turn_one(option, turn, walks_on):
    stage = (
        Stage(only_transports_enter=option)
        .place("a", "Sabre", None)
        .place("a2", "Bear", None)
        .place("a3", "Bear", None)
    )
    assert ("a" in stage.start(turn=turn).option_ids) == walks_on


def test_passengers_cannot_walk_on_without_their_transport():
    stage = (
        Stage().place("a", "Condor", None).place("a2", "Sabre", "a.1").place("a3", "Bear", None).start(turn=1)
    )
    assert stage.option_ids == ["a", "a3"]


def test_a_squad_activates_once():
    stage = (
        Stage().place("a", "Sabre", (5, 5)).place("a2", "Sabre", (9, 5)).place("a3", "Sabre", (13, 5)).start()
    )
    assert stage.pick("a", "stay").option_ids == ["a2", "a3", "end"]


@covers("1.16")
def test_a_new_turn_clears_what_was_moved_and_fired():
    stage = (
        armies().place("a3", "Sabre", (15, 5), moved=2, fired=(0,)).start(phase=Phase.END, activated=("a3",))
    )
    model = stage.now.models["a3.1"]
    assert (stage.now.state.turn, stage.now.state.activated, model.moved, model.fired) == (3, (), 0, ())


def at_the_end(stage, turn=2, **state):
    return stage.start(phase=Phase.END, turn=turn, **state).now.state


def point():
    return Stage(focal_points=[(24, 24)])


@pytest.mark.parametrize(("gap", "claims"), around(3))
@covers("9.4.3", "9.4.6")
def test_a_lone_side_within_three_claims_and_scores(gap, claims):
    state = at_the_end(point().place("b", "Hunter", (24 + gap, 24)))
    assert (state.loyalty, state.fp) == (((1,), (0, 1)) if claims else ((None,), (0, 0)))


def test_nothing_is_claimed_on_turn_one():
    assert at_the_end(point().place("a", "Sabre", (24, 24)), turn=1).loyalty == (None,)


@covers("9.4.1", "9.4.2")
def test_a_point_stays_loyal_and_scores_unguarded():
    assert at_the_end(point().place("a", "Sabre", (5, 5)), loyalty=(1,), fp=(0, 2)).fp == (0, 3)


@covers("9.4.4")
def test_both_sides_make_it_neutral():
    stage = point().place("a", "Sabre", (22, 24)).place("b", "Warriors", (26, 24))
    assert at_the_end(stage, loyalty=(0,)).loyalty == (None,)


@pytest.mark.parametrize(
    ("flying", "before", "after"), [(False, 1, None), (False, 0, 0), (False, None, None), (True, 1, 1)]
)
@covers("9.4.5")
def test_a_landed_aircraft_only_turns_an_enemy_point_neutral(flying, before, after):
    stage = point().place("a", "Condor", (24, 24), flying=flying).place("a2", "Sabre", "a.1")
    assert at_the_end(stage, loyalty=(before,)).loyalty == (after,)


def test_a_landed_aircraft_does_not_contest_against_ground_units():
    stage = point().place("a", "Condor", (22, 24), flying=False).place("b", "Warriors", (26, 24))
    assert at_the_end(stage).loyalty == (1,)


@pytest.mark.parametrize(("gap", "claims"), around(3))
def test_a_point_in_a_garrison_is_measured_to_at_its_edge(gap, claims):
    stage = point().terrain("building", 20, 20, 28, 28).place("a", "Sabre", (28 + gap, 24))
    assert at_the_end(stage).loyalty == ((0,) if claims else (None,))


@pytest.mark.parametrize(
    ("lead", "vp"), [(0, 0), (1, 0), (2, 1), (3, 1), (4, 2), (7, 3), (9, 4), (10, 5), (14, 5)]
)
@covers("9.4.8")
def test_the_victory_point_chart(lead, vp):
    stage = armies().start(phase=Phase.END, turn=6, fp=(1, 1 + lead))
    assert (victory_points(score_lines(stage.now)), stage.game.outcome.winner) == ((0, vp), 1 if vp else None)


@pytest.mark.parametrize(("gap", "counts"), around(6))
@covers("9.4.7")
def test_air_cover_is_a_sixth_point_and_goes_by_current_dp(gap, counts):
    stage = point().place("a", "Condor", (24 + gap, 24), dp=2).place("b", "Marauder", (20, 24), dp=1)
    assert victory_points(score_lines(stage.start(phase=Phase.END, turn=6, fp=(12, 0)).now)) == (
        (6, 0) if counts else (5, 1)
    )


def test_kill_points_break_a_tie_and_count_the_commander():
    stage = armies().place("a3", "Wolf", None, cv=3).place("b3", "Hunter", None, None)
    for model in ("a3.1", "b3.1", "b3.2"):
        del stage.models[model]
    game = stage.start(phase=Phase.END, turn=6).game
    assert (game.outcome.winner, game.scene.tally[-1].figures) == (1, (70, 85))


def test_a_player_may_concede_in_the_middle_of_an_activation():
    stage = armies().start(fp=(8, 0))
    stage.game.call("concede 0")
    assert (stage.game.decision, stage.game.outcome.winner) == (None, 1)


def test_both_may_agree_to_score_now():
    stage = armies().start(fp=(4, 0))
    stage.game.call("score")
    assert (stage.game.outcome.winner, stage.game.scene.vp) == (0, (2, 0))


@pytest.mark.parametrize(("choice", "is_over"), [("score", True), ("play", False)])
def test_a_wipe_out_offers_to_score_once(choice, is_over):
    stage = Stage().place("a", "Sabre", (5, 5)).start(phase=Phase.BATTLEGROUP, playing_on=False)
    assert (stage.pick(choice).game.outcome is not None) == is_over
