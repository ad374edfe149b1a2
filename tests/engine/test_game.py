import pytest

from game import IllegalAnswer, new_game
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import StandingOrder
from game.match.undo import undo_objection
from game.systems.eggzone.rules.steps.shooting import squad_fire
from tests.systems.eggzone.staging import Stage


def duel():
    return Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start()


def test_dice_are_fair_and_depend_only_on_seed_and_position():
    faces, _ = Dice(7).roll(60_000)
    assert all(9_700 < faces.count(face) < 10_300 for face in range(1, 7))
    first, rest = Dice(7).roll(3)
    assert first + rest.roll(3)[0] == faces[:6] != Dice(8).roll(6)[0]


def test_an_illegal_answer_changes_nothing():
    stage = duel()
    before = stage.game.step
    with pytest.raises(IllegalAnswer, match=r"over 4″.*\(2\.2\)"):
        stage.move((20, 20))
    with pytest.raises(IllegalAnswer):
        stage.pick("nonsense")
    assert (stage.game.step, stage.asked) == (before, "move a")


def test_after_a_bug_in_a_rule_the_game_is_as_it_was(monkeypatch):
    stage = duel().move((11, 10))
    before = stage.now.state
    with monkeypatch.context() as patch:
        patch.setattr(squad_fire, "resolve_losses", None)
        with pytest.raises(TypeError):
            stage.fire(("a.1", 0, "b.1"))
    assert (stage.now.state, stage.asked, stage.dice_rolled) == (before, "shoot a", 0)
    assert stage.fire(("a.1", 0, "b.1")).dice_rolled


def test_a_player_takes_back_an_own_move_freely():
    stage = duel().move((11, 10))
    assert undo_objection(stage.game) == ""
    stage.game.undo()
    assert (stage.now.at("a.1"), stage.asked, stage.game.can_undo()) == ((10, 10), "move a", False)


def test_undo_past_dice_needs_agreement_and_gives_the_same_dice_again():
    stage = duel().move((11, 10)).fire(("a.1", 0, "b.1"))
    events = stage.game.events
    assert "Dice" in undo_objection(stage.game)
    stage.game.undo()
    assert stage.fire(("a.1", 0, "b.1")).game.events == events


def test_undo_of_the_opponents_decision_needs_agreement():
    assert "other player" in undo_objection(duel().pick("stay", "hold").game)


def test_undo_passes_over_the_answers_of_standing_orders():
    stage = Stage().place("a", "Condor", (10, 10)).place("b", "Reaper", (19, 15)).start([1, 1])
    stage.game.give_order(1, "reaction", StandingOrder.ACCEPT)
    stage.move((28, 10)).game.undo()
    assert (stage.asked, stage.dice_rolled) == ("fly a", 0)


def test_a_concession_can_be_undone_and_a_finished_game_takes_no_answer():
    game = new_game()
    game.call("concede 1")
    with pytest.raises(IllegalAnswer):
        game.answer(Pick("north"))
    game.undo()
    assert (game.outcome, game.decision.prompt.key) == (None, "edge")
