from dataclasses import replace

import pytest

from game.bot import playout
from game.bot.statistics import WinRecord
from game.systems.eggzone.rehearsal.forecast import ForecastGame, ForecastSummary, Rollout, SquadSurvival
from game.systems.eggzone.rehearsal.playing import plan_from_game
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.staging import Stage


class Idler:
    """Passes whenever it may, so whatever is done is the plan's doing."""

    def __init__(self, seen):
        self.seen = seen

    def answer(self, decision, now):
        self.seen.append(now)
        return (decision.passes() or [decision.default()])[0]


@pytest.fixture
def seen(monkeypatch):
    positions = []
    monkeypatch.setitem(playout.PLAYERS, "idler", lambda seed: Idler(positions))
    return positions


def drop(start, *waypoints, enemy=(44, 44)):
    stage = Stage().place("a1", "Condor", start).place("a2", "Sabre", "a1.1", "a1.1")
    plan = plan_from_game(stage.place("b1", "Hunter", enemy).start(phase=Phase.PRIORITY, turn=4).game, 0)
    return replace(plan, waypoints={"a1.1": waypoints})


@pytest.mark.parametrize("start", [(10, 4), None])
def test_a_flight_is_flown_over_its_turns_and_unloaded(seen, start):
    plan = drop(start, (10, 14), (20, 20))
    assert plan.flights["a1.1"].turn == 5
    assert Rollout.of(plan, "idler").play(0).arrived == {"a1.1"}
    unloaded = next(now for now in seen if now.on_table("a2"))
    assert (unloaded.state.turn, unloaded.at("a1.1")) == (5, pytest.approx((20, 20)))


def test_a_squadmate_without_a_flight_keeps_formation(seen):
    stage = Stage().place("a1", "Falcon", (10, 4), (12, 4)).place("b1", "Hunter", (44, 44))
    plan = replace(
        plan_from_game(stage.start(phase=Phase.PRIORITY, turn=6).game, 0), waypoints={"a1.1": ((10, 14),)}
    )
    ending = Rollout.of(plan, "idler").play(0)
    assert (ending.arrived, ending.alive) == ({"a1.1"}, {"a1.1", "a1.2", "b1.1"})


def test_a_flight_is_given_up_when_the_enemy_is_on_its_site(seen):
    rollout = Rollout.of(drop((10, 4), (10, 10)), "idler")
    blocked = drop((10, 4), (10, 10), enemy=(10, 10))
    assert Rollout.of(blocked, "idler").flights == {}
    assert replace(rollout, state=blocked.now.state).play(0).arrived == set()
    assert not any(now.on_table("a2") for now in seen)


def test_the_spread_is_from_one_sides_point_of_view():
    endings = (
        ForecastGame(0, (3, 1), frozenset({"a1.1", "a2.1", "a2.2"}), frozenset({"a1.1"})),
        ForecastGame(0, (2, 2), frozenset({"a2.2", "b1.1"}), frozenset()),
        ForecastGame(None, (0, 0), frozenset({"b1.1"}), frozenset()),
        ForecastGame(1, (0, 1), frozenset({"b1.1"}), frozenset()),
    )
    ours, theirs = (ForecastSummary(drop((10, 4), (10, 10)), side, endings) for side in (0, 1))
    assert (ours.record, ours.margins) == (WinRecord(2, 1, 1), {2: 1, 0: 2, -1: 1})
    assert (theirs.record, theirs.margins) == (WinRecord(1, 1, 2), {-2: 1, 0: 2, 1: 1})
    assert ours.survival == [SquadSurvival("a1", 0.25, 0.25), SquadSurvival("a2", 0.5, 0.75)]
    assert (ours.arrivals("a1.1"), ours.vp(0), ours.vp(1)) == (0.25, 1.25, 1)
