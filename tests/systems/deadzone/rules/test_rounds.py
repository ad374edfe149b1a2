import pytest

from game.engine.edits import Award, Relocate, Remove, Wound
from game.systems.deadzone.rules.queries.command import command_total
from game.systems.deadzone.rules.state.state import Phase
from game.table.cubes import centre_of
from tests.systems.deadzone.staging import Yard, score, square
from tests.systems.eggzone.staging import covers


def crowd(ours, theirs, leader="Human", **mission):
    yard = Yard(**mission).a(leader, "A1")
    for column in "BCDEFGH"[: ours - 1]:
        yard.a("Human", f"{column}1")
    for column in "ABCDEFGH"[:theirs]:
        yard.b("Dog", f"{column}8")
    return yard


def asker(yard):
    return yard.game.decision.prompt.side


@covers("D3.1")
@pytest.mark.parametrize(("leader", "total"), [("Commander", 4), ("Sorok", 3), ("Human", 2)])
def test_a_turn_activates_up_to_the_command_total_and_each_model_gets_a_marker(leader, total):
    yard = crowd(6, 2, leader).start(turn={})
    for i in range(total):
        assert (asker(yard), yard.asked) == (0, "model")
        yard.pick(f"A.{i + 1}", "end")
    assert asker(yard) == 1
    assert [token.spent for token in yard.game.scene.tokens.values()].count(True) == total
    assert yard.pick("B.1", "end").why_not("A.1") == "D3.1"


@covers("D3.1")
def test_a_leader_commands_while_it_lives_and_the_total_is_at_least_one():
    yard = Yard().a("Commander", "A1", command=(1, 1)).a("Sorok", "B1").start()
    assert [command_total(yard.now, side) for side in (0, 1)] == [2, 1]
    assert command_total(yard.now.without_models("A.1"), 0) == 3


@covers("D3.1")
def test_a_turn_may_stop_after_one_and_whoever_did_not_act_last_starts_the_next_round():
    yard = crowd(2, 1).start(turn={}).pick("A.1", "end", "pass")
    assert asker(yard) == 1
    yard.pick("end", "end")
    assert (yard.state.round, asker(yard), yard.state.turn.acted) == (2, 1, ())


@covers("D3.2")
@pytest.mark.parametrize(("theirs", "refusal"), [(4, None), (3, "D3.2"), (2, "D3.2")])
def test_only_the_side_with_fewer_left_may_pass(theirs, refusal):
    yard = crowd(3, theirs).start(turn={})
    assert yard.why_not("pass") == refusal
    assert refusal or asker(yard.pick("pass")) == 1


@covers("D3.3")
def test_a_long_action_is_the_whole_activation_and_another_may_be_picked_before_any():
    yard = crowd(2, 1).start()
    assert yard.pick("another", "A.2", "to B3").state.turn.acted == ("A.2",)
    assert "another" not in crowd(2, 1).start().pick("to A2").option_ids


@covers("D8.1")
def test_the_winner_picks_an_edge_sets_up_in_its_back_row_and_goes_first():
    yard = Yard().a("Teraton", None).a("Teraton", None).b("Dog", None)
    yard.start([8, 7], turn={}, phase=Phase.EDGES, north=None).pick("south")

    def refusal(*names):
        return yard.refusal(yard.places(*(centre_of(square(name)) for name in names)))

    assert [refusal("A8", "B8"), refusal("A8", "B7"), refusal("A8", "A8"), refusal("A8")] == [
        None,
        "D8.1",
        "D4.5",
        "D8.1",
    ]
    yard.accept().accept()
    assert (yard.where("A.1")[1], yard.where("B.1")[1], asker(yard)) == ("8", "1", 0)


@covers("D8.1")
def test_a_force_that_one_row_cannot_hold_may_use_the_next():
    yard = Yard().b("Dog", None)
    for _ in range(9):
        yard.a("Teraton", None)
    yard.start(turn={}, phase=Phase.DEPLOY).accept()
    assert {yard.where(f"A.{i + 1}")[1] for i in range(9)} == {"1", "2"}


@covers("D8.2")
@pytest.mark.parametrize(("points", "vp"), [(5, 1), (6, 1), (7, 2)])
def test_a_kill_is_worth_two_or_one_if_cheap(points, vp):
    yard = (
        Yard()
        .a("Human", "A1")
        .b("Dog", "A3", points=points)
        .b("Dog", "H8")
        .start([*score(3, 5), *score(1, 3)])
    )
    assert yard.pick("shoot B.1").game.scene.vp == (vp, 0)


@covers("D8.2")
@pytest.mark.parametrize(
    ("other", "where", "vp"), [("Dog", "E5", 1), ("Dog", "E4", 0), ("Sentry gun", "E4", 1)]
)
def test_the_centre_scores_for_a_side_that_is_alone_there(other, where, vp):
    yard = Yard(centre=("D4", "E4")).a("Human", "D4").b(other, where).b("Dog", "H8")
    yard.start(turn={"acted": ("A.1", "B.1", "B.2")})
    assert (yard.state.round, yard.game.scene.vp) == (2, (vp, 0))


@covers("D8.3")
@pytest.mark.parametrize(("held", "is_over"), [(8, False), (9, True)])
def test_ten_vp_win_at_once(held, is_over):
    yard = Yard().a("Human", "A1").b("Dog", "A3").b("Drone", "H8")
    yard.start([*score(3, 5), *score(1, 3)], held=(held, 0))
    assert bool(yard.pick("shoot B.1").game.outcome) == is_over


@covers("D8.3")
@pytest.mark.parametrize(
    ("round", "held", "headline"), [(5, 1, None), (6, 1, "Amber wins"), (6, 0, "A draw")]
)
def test_the_leader_after_six_rounds_wins(round, held, headline):
    outcome = crowd(1, 1).start(turn={"acted": ("A.1", "B.1")}, round=round, held=(0, held)).game.outcome
    assert (outcome and outcome.headline) == headline


@covers("D1.4")
def test_the_referee_may_do_anything_but_overfill_a_cube():
    yard = Yard().a("Teraton", "A1").a("Teraton", "B1").a("Human", "C1").start()
    assert not yard.game.check_edit(Relocate("A.1", centre_of(square("B1"))))
    assert not yard.game.check_edit(Relocate("A.1", (-1, 2)))
    for edit in Relocate("A.2", (10, 10)), Wound("A.2", 1), Award(0, 3), Remove("A.1"):
        yard.game.edit(edit)
    assert (yard.where("A.2"), yard.wounds("A.2"), yard.game.scene.vp, yard.asked) == (
        "D4",
        1,
        (3, 2),
        "model",
    )
