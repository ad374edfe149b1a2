import pytest

from game.engine.answers import Faces
from game.engine.edits import Award, LooseDice, Relocate, Remove, Wound
from game.engine.verdict import IllegalAnswer
from game.match.undo import undo_objection
from game.systems.eggzone.rules.state.state import Objective
from tests.systems.eggzone.staging import Stage, covers


def duel(dice=(), **start):
    stage = Stage().terrain("building", 30, 30, 34, 34).place("a", "Gladius", (10, 10), dp=1)
    return stage.place("b", "Invader", (20, 10), dp=2).place("b2", "Warriors", "b.1").start(dice, **start)


@covers("1.2", "1.3")
@pytest.mark.parametrize(
    ("edit", "read", "expected"),
    [
        (Relocate("b.1", (40, 5)), lambda stage: stage.now.at("b.1"), (40, 5)),
        (Wound("b.1", 1), lambda stage: stage.dp("b.1"), 1),
        (Wound("a.1", -5), lambda stage: stage.dp("a.1"), 2),
        (Remove("b.1"), lambda stage: stage.now.living_models(1), []),
        (Award(1, 2), lambda stage: stage.game.scene.vp, (0, 2)),
        (LooseDice(2), lambda stage: stage.game.events[-1].dice, (3, 5)),
    ],
)
def test_each_ruling_is_logged_and_can_be_undone(edit, read, expected):
    stage = duel([3, 5])
    before = stage.now.state, stage.game.events
    stage.game.edit(edit)
    assert (read(stage), stage.asked, stage.game.events[0].text[:8], stage.game.events[0].rule) == (
        expected,
        "move a",
        "Referee:",
        "1.3",
    )
    assert undo_objection(stage.game)
    stage.game.undo()
    assert (stage.now.state, stage.game.events) == before


@pytest.mark.parametrize(
    "edit",
    [
        *(Relocate("a.1", at) for at in [(32, 29.9), (20, 10), (-1, 5), (float("nan"), 5)]),
        Relocate("b2.1", (5, 5)),
        Wound("b2.1", -1),
        Remove("nobody"),
        Award(0, 0),
        LooseDice(0),
        LooseDice(31),
    ],
)
def test_the_impossible_is_refused(edit):
    with pytest.raises(IllegalAnswer):
        duel().game.edit(edit)


def test_an_interrupted_squad_keeps_what_it_has_used():
    stage = duel().move((12, 10))
    stage.game.edit(Relocate("b.1", (21, 10)))
    assert (stage.try_move((13, 10)), stage.try_move((13.01, 10)), stage.pick("stay").asked) == (
        None,
        "2.2",
        "shoot a",
    )


def test_killing_damage_wrecks_a_transport_and_nothing_is_edited_meanwhile():
    stage = duel([1])
    stage.game.edit(Wound("b.1", 2))
    assert (
        stage.asked,
        bool(stage.game.check_edit(Remove("a.1"))),
        bool(stage.game.check_edit(LooseDice(1))),
    ) == ("disembark b2", False, True)
    assert (stage.accept().now.on_table("b2"), stage.asked) == (["b2.1"], "move a")


def test_typed_dice_are_asked_for_roll_by_roll_and_can_be_taken_back():
    stage = duel(typed=True).pick("stay").fire(("a.1", 1, "b.1"))
    game = stage.game
    assert game.decision.prompt.title == "roll 2 dice to hit on 3+"
    assert [bool(game.decision.check(Faces(faces))) for faces in [(6,), (0, 1), (1, 7), (1, 2, 3)]] == [
        False
    ] * 4
    game.answer(Faces((1, 6)))
    assert game.decision.prompt.title == "roll 1 die to damage on 3+"
    game.answer(Faces((3,)))
    assert (stage.dp("b.1"), [event.dice for event in game.events if event.dice]) == (1, [(1, 6), (3,)])
    game.undo()
    game.answer(Faces((2,)))
    assert stage.dp("b.1") == 2


def test_a_model_can_be_moved_aside_in_the_middle_of_an_unloading():
    stage = (
        Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", "a.1").place("b", "Warriors", (30, 30))
    )
    stage.start().move((15, 10), finish="unload").game.edit(Relocate("b.1", (40, 40)))
    stage.pick("a").move((15, 10), finish="unload").move([(16, 10), (17, 10)])
    assert (stage.now.at("a2.1"), stage.try_move((19, 10)), stage.try_move((19.01, 10))) == (
        (17, 10),
        None,
        "4.3",
    )


def test_alike_weapons_share_one_handful_of_typed_dice():
    stage = (
        Stage()
        .place("a", "Legionnaires", (10, 10), (10, 12))
        .place("b", "Warriors", (20, 11))
        .start(typed=True)
    )
    game = stage.pick("stay").fire(("a.1", 0, "b.1"), ("a.2", 0, "b.1")).game
    assert (game.decision.count, "Assault Rifles at Warriors" in game.decision.prompt.hint) == (8, True)
    game.answer(Faces((3, 1, 1, 1, 1, 1, 3, 3)))
    game.answer(Faces((4, 3, 6)))
    assert stage.dp("b.1") == 2


def test_an_activation_begun_afresh_has_no_second_start_to_search_from():
    stage = (
        Stage()
        .place("a", "Sabre", (10, 10))
        .place("b", "Sabre", (30, 10))
        .start(objectives=(Objective((15, 10)),))
    )
    stage.move((14, 10)).game.edit(Award(1, 1))
    assert stage.asked == "move a"
