"""Setting up, moving, morale and the result."""

import pytest

from game.engine.dice import Dice
from game.engine.edits import Relocate, Remove, Wound
from game.engine.game import Game
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.skirmish.rules.state.edges import Edge
from tests.systems.deathzap.staging import ELITE, RECRUIT, REGULAR, Square, column, usual
from tests.systems.eggzone.staging import around, covers


def begun(dice, setup=None):
    square = Square()
    square.game = Game.start(DEATHZAP, setup or usual(), Dice(0, 0, dice))
    return square


def apart(name="Riflemen", *places, **mission):
    return Square(**mission).a(name, *places or [(5, 5)]).b("Riflemen", (40, 5))


@covers("X2.1")
def test_the_winner_of_the_roll_off_picks_an_edge_and_sets_everything_up_first():
    square = begun((3, 3, 2, 5))
    assert (square.asked, square.game.decision.prompt.side) == ("edge", 1)
    square.pick("north").until("first")
    sides = [event.side for event in square.game.events if event.text.endswith("set up")]
    assert sides == [1] * 5 + [0] * 4
    assert all(at[1] < 6 if model[0] == "B" else at[1] > 42 for model, at in square.now.places.items())


@pytest.mark.parametrize("edge", Edge)
@pytest.mark.parametrize(("depth", "is_legal"), around(6))
def test_a_base_sets_up_wholly_within_6_inches(edge, depth, is_legal):
    square = Square().a("Riflemen", None).b("Riflemen", None).start("deploy", edge=edge)
    near, far = depth - 0.5, 48.5 - depth
    at = {"west": (near, 9), "east": (far, 9), "north": (9, near), "south": (9, far)}[edge]
    assert square.refusal(square.places(at)) == (None if is_legal else "X2.1")


def test_a_unit_with_no_room_is_lost():
    square = Square(depth=2).a("Wartomata", None, base=80).a("Riflemen", None).b("Riflemen", None)
    square.start("deploy").pick("A1")
    assert (square.alive("A1"), square.asked, square.game.scene.vp) == (0, "deploy A2", (0, 3))


@covers("X3.1")
@pytest.mark.parametrize(("choice", "order"), [("first", ["B1", "A1"]), ("second", ["A1", "B1"])])
def test_the_winner_of_each_turns_roll_off_says_who_moves_first(choice, order):
    square = apart().start("order", "16").pick(choice)
    asked = [square.asked, square.pick("stay").asked, square.pick("stay").asked, square.pick("hold").asked]
    assert asked == [f"{deed} {unit}" for deed in ("move", "shoot") for unit in order]


@pytest.mark.parametrize(("far", "is_legal"), around(9))
def test_a_model_moves_up_to_9_inches_and_cover_does_not_slow_it(far, is_legal):
    square = apart().terrain("forest", 6, 0, 12, 10).start("movement")
    assert square.try_move((5 + far, 5)) == (None if is_legal else "X3.1")


@pytest.mark.parametrize(("gap", "is_too_near"), around(1))
def test_a_move_stays_over_an_inch_from_the_enemy_all_the_way(gap, is_too_near):
    square = Square().a("Riflemen", (5, 5)).b("Riflemen", (9, 6 + gap)).start("movement")
    assert square.try_move((13, 5)) == ("X3.1" if is_too_near else None)


@pytest.mark.parametrize(("kind", "height"), [("building", 4), ("impassable", 0)])
def test_buildings_and_water_stop_a_move(kind, height):
    square = apart().terrain(kind, 7, 4, 8, 6, height=height).start("movement")
    assert (square.try_move((10, 5)), square.try_move([(6, 7), (9, 7)])) == ("X2.2", None)


@covers("X1.3")
@pytest.mark.parametrize(("gap", "is_legal"), around(2))
def test_a_squad_ends_in_a_chain_of_2_inch_links(gap, is_legal):
    square = apart("Riflemen", (6.5, 5), (5, 5)).start("movement")
    assert square.try_move((6 + gap, 5)) == (None if is_legal else "X1.3")


@covers("X3.2")
@pytest.mark.parametrize(("advance", "is_legal"), around(0))
def test_a_panicked_model_may_not_end_nearer_the_enemy(advance, is_legal):
    square = apart().start("movement", panicked=("A1",))
    assert square.try_move([(5, 7), (5 + advance, 5)]) == (None if is_legal else "X3.2")
    assert square.game.decision.guides("A1.1")[-1].shape.bounds[0] == pytest.approx(5, abs=0.1)


def test_a_panicked_unit_does_not_shoot_and_recovers_after_a_turn():
    square = apart().start(panicked=("A1",))
    assert square.asked == "shoot B1"
    assert (square.pick("hold").state.round, square.state.panicked) == (2, ())


@covers("X5.1")
@pytest.mark.parametrize(
    ("grade", "lost", "needed"),
    [(REGULAR, 1, 2), (REGULAR, 3, 4), (ELITE, 3, 3), (RECRUIT, 3, 5), (REGULAR, 6, 6), (RECRUIT, 6, 6)],
)
def test_a_survivor_must_beat_the_number_lost_and_a_6_always_passes(grade, lost, needed):
    def panicked(face):
        square = Square().a("Red Squad", (5, 5), grade=grade).b("Riflemen", (40, 5))
        return square.start("morale", str(face), {"lost": {"A1": lost}}).state.panicked

    assert (panicked(needed - 1), panicked(needed)) == (("A1",), ())


def test_morale_counts_the_losses_of_every_grade_and_not_a_vehicles_wounds():
    square = Square().a("Sharpshooter", (5, 5)).a("Riflemen", (5, 7)).a("Snail Tank", (5, 9))
    square.b("Red Squad", *column(10, 4)).start(dice="11 6 1111 122 166" + "11 6 111 122222 166" + "2")
    square.pick("B1", "leave it", "A2", "B1")
    square.game.edit(Wound("A3.1", 3))
    square.until("first")
    assert [line for line in square.log if "morale" in line] == ["Red Squad tests morale, having lost 2"]
    assert square.state.panicked == ("B1",)


@covers("X6.1")
@pytest.mark.parametrize(("gap", "is_within"), around(6))
def test_the_centre_scores_for_the_only_side_within_6_inches(gap, is_within):
    alone = apart("Riflemen", (23.5 - gap, 24)).start("morale")
    contested = apart("Riflemen", (24, 24)).b("Riflemen", (24.5 + gap, 24)).start("morale")
    assert (alone.game.scene.vp, contested.game.scene.vp) == ((is_within, 0), (not is_within, 0))


@covers("X6.2")
@pytest.mark.parametrize(
    ("turn", "held", "reason"),
    [(5, (2, 1), None), (6, (2, 1), "By 2 VP to 1."), (6, (1, 1), "Level on 1 VP.")],
)
def test_the_game_ends_after_six_turns(turn, held, reason):
    outcome = apart().start("morale", round=turn, held=held).game.outcome
    assert (outcome and outcome.reason) == reason


@covers("X1.4")
def test_a_unit_that_the_referee_removes_scores_and_a_side_with_none_loses_whatever_the_vp():
    square = apart().start("movement", held=(0, 5))
    square.game.edit(Remove("B1.1"))
    assert (square.game.scene.vp, square.game.outcome.winner) == ((3, 5), 0)


def test_a_unit_that_the_referee_puts_beside_an_enemy_can_still_leave():
    square = apart().start("movement")
    square.game.edit(Relocate("B1.1", (6.5, 5)))
    assert (square.try_move((1, 5)), square.try_move((9, 5))) == (None, "X3.1")
