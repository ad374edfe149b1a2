"""A squad of which part holds a garrison, while the rest is still aboard a transport (4.5)."""

import pytest

from game.engine.answers import Moves
from game.records import replace
from tests.systems.eggzone.mission_staging import carried, first
from tests.systems.eggzone.staging import Stage, covers


def parted(**model):
    """One base of Legionnaires is in the western of two buildings, and the other in a Bear far away."""
    stage = Stage().terrain("building", 16, 20, 20, 24).terrain("building", 23, 20, 27, 24)
    stage.indoors("a", "Legionnaires", 2, **model).place("a2", "Bear", (5, 5), group=2)
    stage.models["a.2"] = replace(
        stage.models["a.2"], at=None, aboard="a2.1", inside=None, away_from_wall=False
    )
    return stage


@covers("7.5.2")
def test_nobody_is_left_to_leave_when_the_parting_blow_kills_all_who_were_inside():
    stage = parted(dp=1).indoors("a3", "Legionnaires", group=2).indoors("b", "Warriors", 1)
    stage.start([6] * 5, split=("a",)).pick("leave", "0")
    assert stage.now.members("a") == stage.now.passengers("a2.1") == ["a.2"]
    assert stage.game.decision.prompt.side == 1


@covers("12.6")
def test_the_rest_stay_aboard_when_flame_kills_all_who_were_crossing_a_street():
    stage = parted().place("b", "Flame Wagon", (21.5, 24), facing=270).start([6] * 8, split=("a",))
    stage.pick("leave").answer(Moves((), "enter 1")).fire(("b.1", 0, "a.1", 1.5))
    assert stage.now.members("a") == stage.now.passengers("a2.1") == ["a.2"]


@covers("7.9.4")
@pytest.mark.parametrize(("carrier", "after"), [("a.1", "b.1"), ("a.2", "a.2")])
def test_those_who_break_give_up_only_an_objective_that_is_in_the_garrison(carrier, after):
    stage = parted(dp=2).indoors("b", "Warriors", 1)
    stage.start([1] * 8, split=("a",), objectives=carried(carrier)).pick("stay", "0")
    assert "Legionnaires are broken" in stage.log
    assert first(stage).carrier == after
