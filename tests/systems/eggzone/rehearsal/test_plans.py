from dataclasses import replace
from random import Random

import pytest

from game import new_game
from game.bot.playout import make_players, play_out
from game.engine.answers import Moves, Pick, Route
from game.engine.dice import Dice
from game.engine.game import Game
from game.errors import InputError
from game.systems.eggzone.field_setup.field import make_field_setup
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.files import library
from game.systems.eggzone.rehearsal import arranging, clock, field_edits
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.figures import plan_figures
from game.systems.eggzone.rehearsal.plan_warnings import warnings_for
from game.systems.eggzone.rehearsal.playing import (
    game_from_plan,
    plan_after_trial,
    plan_from_game,
    trial_from_plan,
)
from game.systems.eggzone.rehearsal.suggestions import suggest
from game.systems.eggzone.rules.overlays.timetable import destinations
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.setup import make_setup
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.army_lists import half_of
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.staging import Stage, around


def town():
    stage = (
        Stage(focal_points=[(24, 30)]).terrain("building", 10, 20, 16, 26).terrain("forest", 34, 20, 42, 28)
    )
    stage.place("a1", "Condor", (24, 4)).place("a2", "Sabre", "a1.1", "a1.1").place(
        "a3", "Legionnaires", (4, 4), (5.5, 4), group=2
    )
    stage.place("b1", "Reaper", (30, 20)).place("b2", "Hunter", (20, 40))
    return plan_from_game(stage.start(phase=Phase.PRIORITY).game, 0)


def field():
    return plan_from_game(Game.start(FIELD_SETUP, library.field_setup(), Dice(1)), 1)


def rules_broken(plan):
    return [breach.rule for breach in breaches(plan)]


@pytest.mark.parametrize(
    ("model", "at", "rules"),
    [
        ("a2.1", (24, 12), []),
        ("a2.1", (9.8, 23), ["2.2.1"]),
        ("a2.1", (13, 23), []),  # on the roof, where a dropship could have put them
        ("a2.1", (10.3, 23), ["2.2.1"]),
        ("a2.1", (30, 20.5), ["2.2"]),
        ("a2.1", (30, 47.9), ["2.1", "2.1"]),
        ("b2.1", (38, 24), ["2.2.3"]),
        ("a3.1", (13, 23), []),
        ("a3.1", (38, 24), []),
        ("a3.1", (33.4, 24), ["8.5.3"]),
    ],
)
def test_whatever_is_illegal_is_flagged_with_its_rule(model, at, rules):
    assert {*rules_broken(arranging.place_squad(town(), model, at))} == {*rules}


@pytest.mark.parametrize(("gap", "is_coherent"), around(3))
def test_a_squad_that_is_pulled_apart_is_flagged(gap, is_coherent):
    assert rules_broken(arranging.move_model(town(), "a3.2", (4 + gap, 4))) == ["1.8"] * (not is_coherent)


def test_a_squad_that_play_has_scattered_is_not():
    stage = Stage().place("a1", "Sabre", (4, 4), (12, 4)).place("b1", "Hunter", (40, 40))
    assert breaches(plan_from_game(stage.start().game, 0)) == []


@pytest.mark.parametrize(("at", "rules"), [((24, 10), []), ((26, 18), ["5.3"]), ((33, 26.5), ["5.2"])])
def test_a_landed_aircraft_needs_a_legal_site(at, rules):
    assert rules_broken(arranging.set_flying(arranging.place_squad(town(), "a1.1", at), "a1", False)) == rules


def test_nothing_may_be_on_the_table_before_turn_1_and_play_starts_only_from_a_legal_plan():
    plan = clock.start_turn(town(), 1)
    assert rules_broken(plan) == ["2.1"]
    for start in (game_from_plan, trial_from_plan):
        with pytest.raises(InputError, match=r"only infiltrators.*\(2.1\)"):
            start(plan, Dice(0))


def test_a_field_plan_is_held_to_its_zones_and_its_reserves():
    plan = field()
    forward = arranging.place_squad(plan, "a1.1", (24, 36))
    assert (rules_broken(plan), rules_broken(forward)) == ([], ["F6.2"])
    assert rules_broken(field_edits.toggle_zone(forward, 0, 5)) == []
    assert ("a1" in plan.now.state.due, "a1" in forward.now.state.due) == (True, False)
    units = plan.now.units_of(0)
    for count, unit in enumerate(units, 1):
        plan = arranging.toggle_reserve(plan, unit[0])
        assert rules_broken(plan) == ["F6.3"] * (count > len(units) // 2)


def test_a_squad_goes_back_into_the_transport_that_it_started_in():
    plan = plan_from_game(new_game(armies=("ucm-1000", "shaltari-1000")), 0)
    for model, now in plan.now.models.items():
        out = arranging.place_squad(plan, model, (24, 24))
        assert out.now.models != plan.now.models
        back = arranging.remove_from_table(out, now.squad).now.models[model]
        assert (back.aboard, back.in_holding, back.at, back.marker) == (
            now.aboard,
            now.in_holding,
            None,
            None,
        )


@pytest.mark.parametrize("is_field", [False, True])
def test_any_moment_of_a_game_can_be_rehearsed_and_played_on(is_field):
    armies = [half_of(library.ARMIES.get(name), 0) for name in ("ucm-750", "resistance-750")]
    usual, rng, legal = library.battle_setup(), Random(1), []
    game = (
        Game.start(FIELD_SETUP, make_field_setup(None, armies, usual.rules, usual.deck), Dice(2))
        if is_field
        else Game.start(
            EGG_ZONE, make_setup(usual.table, armies, usual.scenario, usual.rules, usual.deck), Dice(2)
        )
    )
    for _ in play_out(game, make_players(["random"] * 2, 2)):
        if rng.random() < 0.3 or game.decision is None:
            before, plan = game.step, plan_from_game(game, 0)
            assert (game.step, plan.now.state.hands, plan.scene.sides[0].hand) == (before, ((), ()), ())
            legal.append(not breaches(plan))
            if legal[-1]:
                trial = trial_from_plan(plan, Dice(0))
                if trial.decision:  # the last turn may have nothing left to ask
                    trial.answer(trial.decision.default())
                assert game.ruleset.faults(trial.now) == []
    assert sum(legal) > 0.9 * len(legal) > 20


def test_a_squad_that_is_about_to_move_has_its_move_in_the_rehearsal():
    stage = Stage().place("a1", "Condor", (24, 4)).place("b1", "Hunter", (40, 40)).start()
    assert (
        trial_from_plan(plan_from_game(stage.game, 0), Dice(0)).decision.prompt.key == stage.asked == "fly a1"
    )


def about_to_fly():
    stage = Stage().place("a1", "Condor", (24, 4), options=["Missile Pod"]).place("a2", "Sabre", (4, 4))
    return stage.place("b1", "Hunter", (24, 14)).start().pick("a1")


def test_a_squad_that_has_moved_has_only_its_shot_left_in_the_rehearsal():
    stage = about_to_fly().move((24, 8))
    plan = plan_from_game(stage.game, 0)
    game = game_from_plan(plan, Dice(0))
    assert game.decision.prompt.key == stage.asked == "shoot a1"
    assert plan_from_game(game, 0).now.state == plan.now.state
    assert replace(plan, waypoints={"a1.1": ((30, 8),)}).flights["a1.1"].turn == 3
    game.answer(Pick("hold"))
    assert game.decision.prompt.key == "move a2"


def test_a_squad_that_shoots_first_keeps_its_move_in_the_rehearsal():
    stage = Stage().place("a1", "Sabre", (24, 4)).place("b1", "Hunter", (24, 14)).start().pick("shoot")
    game = game_from_plan(plan_from_game(stage.game, 0), Dice(0))
    assert (stage.asked, game.decision.prompt.key) == ("shoot a1", "move a1")


def test_a_shot_that_is_left_is_lost_with_the_turn_or_the_place_on_the_table():
    plan = plan_from_game(about_to_fly().move((24, 8)).game, 0)
    assert clock.start_turn(plan, 3).now.state.to_shoot == ()
    assert game_from_plan(arranging.remove_from_table(plan, "a1"), Dice(0)).decision.prompt.key == "move a2"


def test_stepping_through_rolls_no_reaction_and_brings_the_position_back():
    stage = (
        Stage()
        .place("a1", "Condor", (24, 4))
        .place("a2", "Condor", (4, 4), group=2)
        .place("b1", "Reaper", (30, 11))
    )
    plan = replace(plan_from_game(stage.start().game, 0), waypoints={"a1.1": ((24, 12),), "a2.1": ((4, 12),)})
    trial = trial_from_plan(plan, Dice(0))
    trial.answer(Moves((Route("a1.1", ((24, 4), (24, 12)), 90),), "land"))
    after = plan_after_trial(plan, trial)
    assert plan.flights["a1.1"].chance_shot_down > 0 == sum(len(event.dice) for event in trial.events)
    assert (after.now.at("a1.1"), list(after.waypoints)) == ((24, 12), ["a2.1"])


def test_each_suggestion_can_be_flown_and_the_first_is_the_best():
    plan = town()
    found = suggest(plan.now, "a1.1", destinations(plan.now, 0)[0])
    assert len(found) == 3
    assert [site.turn for site in found] == sorted(site.turn for site in found)
    assert all(site.flight.verdict and site.path[0] == (24, 4) for site in found)
    straight = replace(plan, waypoints={"a1.1": ((24.5, 27),)}).flights["a1.1"]
    assert found[0].flight.chance_shot_down < straight.chance_shot_down
    stage = Stage()
    stage.game = trial_from_plan(plan, Dice(0))
    for hop in found[0].flight.hops:
        stage.idle(lambda turn=hop.turn: (stage.asked, stage.now.state.turn) == ("fly a1", turn))
        stage.move(
            list(hop.path[1:] or hop.path), finish="unload" if hop.turn == found[0].flight.turn else "move"
        )
    assert stage.answer(stage.game.decision.legal_answers()[0]).now.on_table("a2") == ["a2.1", "a2.2"]


def test_the_figures_tell_a_rash_plan_from_a_careful_one():
    plan = town().now.without(["a3.1", "a3.2"])
    rash, careful = (replace(town(), now=plan, waypoints={"a1.1": (at,)}) for at in ((24, 31), (12, 14)))
    rash, careful = ([figure.cost for figure in plan_figures(one, 0)] for one in (rash, careful))
    assert all(a > b for a, b in zip(rash[2:5], careful[2:5], strict=True))
    assert rash[-1] == 3 < careful[-1]


def quick():
    return plan_from_game(new_game(), 0)


def turns(plan):
    return [figure.cost for figure in plan_figures(plan, 0)[5:]]


def test_another_drop_never_makes_a_plan_slower():
    tanks = replace(quick(), waypoints={"a1.1": ((24, 28),)})
    assert (
        turns(tanks)
        == turns(replace(tanks, waypoints={**tanks.waypoints, "a10.1": ((12, 45),)}))
        == [3, 2, 3]
    )
    assert plan_figures(quick(), 0)[-1].text == "nobody planned"


def test_a_transport_that_has_flown_and_not_landed_still_has_a_timetable():
    stage = Stage(focal_points=[(24, 32)]).place("a1", "Condor", (24, 4)).place("a2", "Sabre", "a1.1")
    stage.place("b1", "Hunter", (44, 44)).start().move((24, 22))
    assert (stage.now.models["a1.1"].flying, turns(plan_from_game(stage.game, 0))) == (True, [3])


def test_the_enemy_can_have_come_on_in_turn_1_without_delaying_a_flight():
    plan = replace(arranging.place_squad(quick(), "b6.1", (24, 12)), waypoints={"a1.1": ((24, 40),)})
    after = clock.mark_arrivals_activated(plan)
    assert (rules_broken(plan), rules_broken(after), after.flights["a1.1"].turn) == (["2.1"], [], 1)
    assert "b6" in trial_from_plan(after, Dice(0)).now.state.activated


@pytest.mark.parametrize(("y", "turn", "is_too_far"), [(17, 2, False), (19, 2, True), (19, 3, False)])
def test_a_squad_that_could_not_be_there_yet_draws_a_caution(y, turn, is_too_far):
    """Half of a Marauder's 24″, an inch out, and half of a Hunter's 7″."""
    plan = clock.start_turn(arranging.place_squad(quick(), "b2.1", (24, y - 0.5)), turn)
    assert ([warning.rule for warning in warnings_for(plan)], breaches(plan)) == (
        ["2.2"] if is_too_far else [],
        [],
    )


def test_flying_and_unloading_goes_on_to_that_turn_with_the_other_flights():
    flights = {"a1.1": ((24, 28),), "a3.1": ((12, 42),), "a5.1": ((36, 24),)}
    plan = replace(quick(), waypoints=flights)
    after = clock.fly_and_unload(plan, "a1.1")
    battle = after.now
    assert (battle.state.turn, battle.state.activated, breaches(after), [*warnings_for(after)]) == (
        2,
        ("a1", "a2"),
        [],
        [],
    )
    assert (battle.is_on_table("a2.1"), battle.is_on_table("a4.1"), battle.at("a5.1")) == (
        True,
        True,
        (36, 30),
    )
    assert (list(after.flights), after.flights["a5.1"].turn) == (["a5.1"], plan.flights["a5.1"].turn)


def test_reserves_may_fly_in_the_turn_that_they_have_yet_to_roll_for_and_are_lost_after_the_fourth():
    plan = replace(arranging.toggle_reserve(field(), "a1"), waypoints={"a1.1": ((24, 45),)})
    assert [each.flights["a1.1"].turn for each in (plan, clock.mark_activated(plan, []))] == [1, 2]
    assert [rules_broken(clock.start_turn(plan, turn)) for turn in (4, 5)] == [[], ["F6.5"]]


def test_missions_and_markers_can_be_changed_and_a_marker_is_held_to_its_rule():
    plan = field_edits.turn_die(field_edits.set_goal(field(), 0, MissionKind.OBJECTIVES), 0, 1)
    plan = field_edits.set_goal(plan, 2, MissionKind.ASSASSINATE)
    first, _, shared = plan.now.state.missions
    assert (first.markers, list(map(plan.now.name, shared.targets))) == ((1, 3, 3), ["Despot", "Wolf"])
    assert (rules_broken(plan), rules_broken(field_edits.move_marker(plan, 0, (24, 40)))) == ([], ["F2.4"])


def test_a_rehearsal_at_the_command_check_keeps_the_missions_that_were_rolled():
    stage = FieldStage().place("a1", "Wolf", None, cv=3).place("b1", "Hunter", None)
    game = stage.at_stage(Part.MISSIONS, [3, 5]).game
    assert stage.asked == "command check"
    for seed in range(3):
        missions = plan_from_game(game, seed).now.state.missions
        assert [mission.goal for mission in missions[:2]] == [
            MissionKind.OBJECTIVES,
            MissionKind.ZONE_CONTROL,
        ]
    assert game.scene.sides[0].score == "Objectives · 0 VP"


def test_a_rehearsal_after_the_reserve_rolls_keeps_them():
    stage = FieldStage().place("a1", "Sabre", None).place("a2", "Sabre", None).place("b1", "Hunter", (40, 40))
    plan = plan_from_game(stage.start([6, 1], phase=Phase.PRIORITY, reserves=("a1", "a2")).game, 0)
    after = trial_from_plan(plan, Dice(0, queued=(6, 6))).now.state
    assert (stage.asked, after.due, after.reserves) == ("priority", ("a1",), ("a2",))


def test_intel_in_buildings_of_one_name_has_a_figure_for_each():
    stage = Stage().terrain("building", 4, 4, 8, 8).terrain("building", 20, 4, 24, 8)
    stage.place("a1", "Sabre", (30, 30)).place("b1", "Hunter", (40, 40)).start(intel_markers=((0, 0), (1, 0)))
    assert len({figure.label for figure in plan_figures(plan_from_game(stage.game, 0), 0)[5:]}) == 2
