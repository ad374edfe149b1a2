"""The volley that Enter fires is the one that a good player wants."""

import pytest

from game.bot.bot import Bot
from game.engine.answers import Pick, Shots
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from tests.systems.eggzone.staging import Stage, around


def volley_of(stage, squad="a1"):
    return ShootingDecision.of_squad(stage.now, squad)


def targets(decision):
    return [shot.target for shot in decision.opening().shots]


def aa_by_a_held_building(dropship_at=(24, 46), **state):
    stage = Stage().terrain("building", 20, 18, 28, 24, 4).indoors("b1", "Warrior", 3)
    stage.place("a1", "Rapier", (24, 10), facing=270)
    stage.place("b2", "Marauder", dropship_at, group=2).place("b3", "Hunter", *["b2.1"] * 3, group=2)
    return stage.start(**state)


def test_aa_is_kept_from_a_building_while_a_loaded_dropship_has_yet_to_fly():
    decision = volley_of(aa_by_a_held_building())
    assert decision.strongest_volley
    assert decision.default() == Pick("hold")
    assert "Marauder 2, which is loaded and has yet to fly" in decision.preview(Shots(())).report.summary
    (anyway,) = decision.offers(decision.opening())
    assert decision.check(anyway.answer)
    assert not anyway.is_likely


@pytest.mark.parametrize("state", [{"activated": ("b2",)}, {"spent": ("A1", "B2")}])
def test_aa_shells_the_building_once_the_dropship_has_had_its_turn(state):
    assert len(targets(volley_of(aa_by_a_held_building(**state)))) == 1


@pytest.mark.parametrize(("gap", "is_kept"), around(24 + 18))
def test_aa_is_kept_only_for_an_aircraft_that_could_come_into_range(gap, is_kept):
    stage = Stage().terrain("building", 10, 2, 16, 8, 4).indoors("b1", "Warrior", 3)
    stage.place("a1", "Rapier", (4, 4), facing=270).place("b2", "Marauder", (4, 4 + gap), group=2).start()
    assert bool(targets(volley_of(stage))) is not is_kept


def test_aa_still_takes_a_good_shot_while_another_dropship_is_to_come():
    stage = Stage().place("a1", "Rapier", (24, 10))
    stage.place("b1", "Marauder", (24, 20)).place("b4", "Hunter", *["b1.1"] * 3)
    stage.place("b2", "Marauder", (24, 46), group=2).place("b3", "Hunter", *["b2.1"] * 3, group=2)
    assert targets(volley_of(stage.start(activated=("b1",)))) == ["b1.1"]


def test_a_loaded_dropship_is_shot_before_an_empty_one():
    stage = Stage().place("a1", "Rapier", (24, 10)).place("b1", "Marauder", (20, 18))
    stage.place("b2", "Marauder", (28, 20)).place("b3", "Hunter", *["b2.1"] * 3).start()
    assert targets(volley_of(stage)) == ["b2.1"]


def two_hunters(cv=0):
    stage = Stage().place("a1", "Sabre", (24, 4)).place("b1", "Hunter", (20, 20))
    return stage.place("b2", "Hunter", (28, 22), cv=cv)


def test_a_commander_is_shot_before_its_like():
    assert targets(volley_of(two_hunters().start())) == ["b1.1"]
    assert targets(volley_of(two_hunters(cv=2).start())) == ["b2.1"]


def test_the_carrier_of_an_objective_is_shot_before_its_like():
    carried = Objective((28, 22), ObjectiveStatus.CARRIED, "b2.1", "b2")
    assert targets(volley_of(two_hunters().start(objectives=(carried,)))) == ["b2.1"]


def test_fire_is_spread_over_squads_rather_than_wasted_on_one_model():
    stage = Stage().place("a1", "Sabre", (22, 4), (24, 4)).place("b1", "Hunter", (20, 20))
    assert sorted(targets(volley_of(stage.place("b2", "Hunter", (28, 22)).start()))) == ["b1.1", "b2.1"]


def squads_fired_at(shots):
    return {shot.target.split(".")[0] for shot in shots.shots}


def test_poor_shots_are_kept_to_one_squad_by_the_proposal_and_by_the_computer():
    stage = Stage().place("a1", "Rapier", (22, 12), (24, 12), (26, 12))
    stage.place("b1", "Hunter", (20, 24)).place("b2", "Hunter", (24, 24)).place("b3", "Hunter", (28, 24))
    decision = volley_of(stage.start())
    assert len(squads_fired_at(decision.shots_of(decision.strongest_volley))) == 3
    assert len(decision.opening().shots) == len(decision.strongest_volley)
    assert len(squads_fired_at(decision.opening())) == 1
    assert len(squads_fired_at(Bot(0).answer(decision, stage.now))) == 1


def test_a_weapon_that_cannot_bear_on_the_main_target_fires_at_another():
    stage = Stage().terrain("building", 23, 8, 25, 40, 6).place("a1", "Rapier", (22, 12), (26, 12))
    stage.place("b1", "Hunter", (20, 24)).place("b2", "Hunter", (28, 24))
    assert squads_fired_at(volley_of(stage.start()).opening()) == {"b1", "b2"}


@pytest.mark.parametrize(("gap", "contests"), around(3))
def test_a_carrier_that_contests_the_point_is_shot_before_an_empty_dropship(gap, contests):
    stage = Stage(focal_points=[(24, 24)]).place("a1", "Rapier", (22, 22), (24, 22), (26, 22))
    stage.place("b1", "Invader", (24, 24 + gap)).place("b2", "Marauder", (30, 32))
    fired_at = squads_fired_at(volley_of(stage.start(turn=5, activated=("b2",))).opening())
    assert fired_at == ({"b1"} if contests else {"b2"})


@pytest.mark.parametrize("has_friends", [False, True])
def test_a_garrison_that_holds_friends_is_never_shelled(has_friends):
    stage = (
        Stage().terrain("building", 20, 18, 28, 24, 4).indoors("b1", "Warrior").place("a1", "Sabre", (24, 4))
    )
    if has_friends:
        stage.indoors("a2", "Legion")
    assert bool(targets(volley_of(stage.start()))) is not has_friends


@pytest.mark.parametrize(("activated", "fires"), [((), False), (("a2",), True)])
def test_a_squad_with_an_objective_does_not_shoot_away_its_lift(activated, fires):
    stage = (
        Stage().place("a1", "Sabre", (24, 10)).place("a2", "Condor", (24, 4)).place("b1", "Hunter", (24, 30))
    )
    carried = Objective((24, 10), ObjectiveStatus.CARRIED, "a1.1", "a1")
    assert bool(targets(volley_of(stage.start(objectives=(carried,), activated=activated)))) is fires


def empty_dropship_flies_by(*activated):
    stage = Stage().place("a1", "Condor", (4, 10)).place("b1", "Reaper", (12, 16))
    stage.place("a2", "Condor", (16, 20), group=2).place("a3", "Sabre", *["a2.1"] * 3, group=2)
    return stage.start(activated=("a2", *activated)).move((20, 10))


def test_a_poor_reaction_is_held_for_a_better_shot_in_the_squads_own_activation():
    reaction = empty_dropship_flies_by().game.decision
    assert not targets(reaction)
    assert "to fire at Condor 2 when this squad activates" in reaction.why_held()


def test_weapons_with_no_later_use_do_react():
    assert targets(empty_dropship_flies_by("b1").game.decision) == ["a1.1"]


def test_the_mover_is_warned_of_a_reaction_that_would_be_held_and_a_standing_order_takes_it():
    reaction = empty_dropship_flies_by().game.decision
    assert reaction.risk_preview().report.chart[-1].chance > 0
    assert [shot.target for shot in reaction.default().shots] == ["a1.1"]


def test_the_computer_takes_the_proposal_among_equal_volleys_but_keeps_its_own_misjudgements():
    def choices(stage):
        decision = volley_of(stage.start())
        return {Bot(seed).answer(decision, stage.now).shots[0].target for seed in range(12)}

    assert choices(two_hunters()) == {"b1.1"}
    unequal = (
        Stage().place("a1", "Sabre", (24, 4)).place("b1", "Hunter", (20, 20)).place("b2", "Reaper", (28, 22))
    )
    assert choices(unequal) == {"b1.1", "b2.1"}
