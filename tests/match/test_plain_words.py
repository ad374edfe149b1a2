"""An undo says what it takes back, a pass what it forfeits, and a refused pick what is wrong with it."""

import pytest

from game.engine.players import PERSON, Computer
from game.match.refusals import why_not_picked
from game.match.undo import undo_words
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rules.state.command_cards import CommandCard
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.staging import Stage


@pytest.fixture
def stage():
    """The first battlegroup is active, and one of its squads is to be picked."""
    stage = Stage().place("a", "Sabre", (10, 10), (12, 10)).place("a2", "Condor", (5, 20))
    stage.place("a3", "Rapier", "a2.1").place("a4", "Gladius", (20, 5)).place("a5", "Wolf", (30, 5), group=2)
    return stage.place("b", "Invader", (20, 14)).start(dice=[1] * 20)


def test_an_undo_names_a_pick_a_move_and_a_volley_each_by_itself(stage):
    side, squad = stage.now.side_name(0), stage.now.squad_name("a")
    assert undo_words(stage.pick("a").game) == f"{side}’s choice of “{squad}”"
    assert undo_words(stage.move([(10, 11)], [(12, 11)]).game) == f"{squad} move"
    assert undo_words(stage.accept().game) == f"{squad} fire"


def test_an_undo_names_what_the_computer_has_done_since(stage):
    stage.game.players = PERSON, Computer("bot")
    stage.pick("end").move([(20, 15)])
    assert undo_words(stage.game).endswith(f"“End battlegroup”; {stage.now.squad_name('b')} moves")


def test_an_undo_does_not_name_a_card_that_was_discarded():
    stage = Stage(deck=(CommandCard("Ambush", "Nothing happens.", "Nor here."),) * 4)
    stage.place("a", "Sabre", (10, 10), cv=2).place("b", "Invader", (20, 14), cv=2)
    stage.start(phase=Phase.DISCARD, sides_to_handle_cards=(0, 1), hands=((0,), (1,)))
    stage.pick(next(option.id for option in stage.game.decision.options if option.card))
    assert undo_words(stage.game) == f"{stage.now.side_name(0)}’s choice of a card"


def forfeits(stage):
    return next(option.forfeits for option in stage.game.decision.options if option.is_pass)


def test_ending_a_battlegroup_names_the_squads_that_could_still_act(stage):
    first, second, third = map(stage.now.squad_name, ("a", "a2", "a4"))
    assert forfeits(stage) == f"{first}, {second} and {third} will not act this turn"


def test_leaving_only_passengers_aboard_forfeits_nothing():
    stage = (
        Stage()
        .place("a", "Bear", (10, 10))
        .place("a2", "Legionnaires", "a.1")
        .place("b", "Invader", (40, 40))
    )
    stage.start(phase=Phase.SQUAD, battlegroup="A1", spent=("A1",), activated=("a",))
    assert (stage.option_ids, forfeits(stage)) == (["end", "a2"], "")


@pytest.mark.parametrize(
    ("squad", "rule", "words"),
    [
        ("b", "1.9", "belongs to"),
        ("a", "1.9", "have already acted this turn"),
        ("a5", "1.9", "which must wait until"),
        ("a3", "5.2", "has not landed. Activate"),
    ],
)
def test_a_refused_pick_is_about_that_squad_and_says_which_may_be_picked(stage, squad, rule, words):
    game, name = stage.pick("a", "stay", "hold").game, stage.now.squad_name
    verdict = why_not_picked(game.decision, game.scene, f"{squad}.1")
    assert (verdict.allowed, verdict.rule) == (False, rule)
    assert verdict.text.startswith(name(squad)) and words in verdict.text
    assert verdict.text.endswith(f"Pick {name('a2')} or {name('a4')}")
    assert why_not_picked(game.decision, game.scene, "a4.1") is None


def test_an_undo_does_not_name_the_zone_that_the_other_player_has_picked():
    stage = FieldStage().place("a1", "Sabre", None).place("b1", "Hunter", None).at_stage(Part.ZONES)
    labels = {option.id: option.label for option in stage.game.decision.options}
    assert labels["2"] in undo_words(stage.pick("1", "2").game)
    words = undo_words(stage.pick("3").game)
    assert stage.game.decision.prompt.side == 1
    assert "answer to" in words and labels["3"] not in words
