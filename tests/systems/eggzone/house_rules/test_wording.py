"""Hints, tips and captions give the figures and the readings that are in force."""

import pytest

from game.bot.bot import Bot
from game.engine.verdict import refused
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.teach.calculator import Calculation, Switch
from game.systems.eggzone.teach.calculator_sides import every_squad
from game.teach.coach import Coach
from game.teach.diagrams import Diagram, diagrams_for
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.mission_staging import carried, field
from tests.systems.eggzone.staging import Stage


def pair(**rules):
    return Stage(**rules).place("a", "Sabre", (10, 10)).place("b", "Hunter", (30, 30))


def hint(stage):
    return Bot(0).advise(stage.game.decision, stage.now)


@changes(
    "the objective is then worth 2 VP, not 1, and cannot be lost.",
    extracted_objective_vp=(5, "the objective is then worth 5 VP, not 1, and cannot be lost."),
    held_objective_vp=(2, "the objective then cannot be lost."),
)
def test_a_hint_says_what_leaving_the_table_gains(rules, expected):
    stage = field(**rules).place("a", "Sabre", (10, 2)).start(objectives=carried("a.1"), turn=6)
    assert hint(stage).reason == f"Leave the table: {expected}"


def test_a_hint_explains_a_transport_that_leaves_with_no_objective_aboard():
    stage = field().place("a", "Bear", (10, 3)).place("a2", "Bear", (15, 3))
    stage.place("a3", "Legionnaires", "a.1", "a2.1").start(objectives=carried("a3.1"), turn=6)
    stage.pick("a").move((10, 0), finish="leave")
    assert hint(stage).reason == "Leave the table, with the rest of the squad that has the objective."


@changes("Shots are poor", first_turn_penalty=(0, "There is little to shoot at"))
def test_a_hint_calls_turn_1_shots_poor_only_if_they_are(rules, expected):
    stage = pair(**rules).start([6, 1], turn=1, phase=Phase.PRIORITY)
    assert hint(stage).reason.startswith(expected)


@changes(
    "a model is 2 harder to hit, and a garrison is hit on 4+",
    first_turn_penalty=(0, "a model is no harder to hit, and a garrison is hit on 4+"),
    first_turn_garrison_hit_roll=(2, "a model is 2 harder to hit, and a garrison is hit on 2+"),
)
def test_the_calculator_says_what_the_first_turn_does(rules, expected):
    squads = every_squad(standard_data().factions, HouseRules(**rules))
    sabre = next(squad for squad in squads if "Sabre" in squad.name)
    assert Calculation(sabre, sabre).can_switch(Switch.FIRST_TURN).text == f"In turn 1 {expected}"


@pytest.mark.parametrize(
    ("rule", "switch", "usual", "other"),
    [
        ("4.4.3", "one_model_is_enough", "all must be within", "one must be within"),
        ("7.2", "one_model_is_enough", "every base within", "one base within"),
        ("7.2", "passengers_walk_in", "only if you park that close", "get out and walk in"),
    ],
)
def test_the_coach_gives_the_reading_in_force(rule, switch, usual, other):
    for is_on, expected in ((False, usual), (True, other)):
        game = pair(**{switch: is_on}).start().game
        assert expected in Coach(()).tip(game, refusal=refused(rule, "")).text


@pytest.mark.parametrize("rule", ["4.4.3", "7.2"])
@changes("Every", one_model_is_enough=(True, "One"))
def test_a_diagram_says_how_many_models_must_be_in_range(rule, rules, expected):
    assert f". {expected} " in Diagram(diagrams_for(rule)[0], HouseRules(**rules)).caption
