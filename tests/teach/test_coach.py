"""The coach's lines, and each blunder beside a near case that is sensible play."""

import re
from itertools import islice

import pytest

from game import new_game
from game.bot.playout import make_players, rules_used
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.events import Event
from game.engine.game import Game
from game.engine.marks import Report, Row
from game.engine.verdict import refused
from game.files.library import MAPS
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files.library import ARMIES, SCENARIOS, field_setup
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from game.teach.coach import Coach, Tip, coach_script
from game.teach.reference import paragraphs
from game.teach.subjects import subjects
from tests.paths import ROOT
from tests.systems.eggzone.house_rules.random_rules import random_rules
from tests.systems.eggzone.staging import Stage

SYSTEMS = ROOT / "game" / "systems"
HOLD, STAY = Pick("hold"), Pick("stay")


def nudge(stage, answer):
    assert stage.game.decision.check(answer)
    return Coach(()).nudge(stage.game, answer)


def duel(gap=10):
    """Thin armour makes each a good target for the other."""
    thin = {"armour": 1}
    return (
        Stage().place("a", "Sabre", (10, 10), figures=thin).place("b", "Sabre", (10, 10 + gap), figures=thin)
    )


def test_every_line_is_short_and_of_a_real_paragraph():
    lines = coach_script("eggzone").lines
    assert set(coach_script("eggzone").decisions.values()) <= set(lines) <= set(paragraphs("field-setup"))
    fill = subjects()["eggzone"].fill
    for rules in (None, *map(random_rules, range(9))):
        assert [rule for rule, line in lines.items() if not 0 < len(fill(line, rules)) <= 110] == []


def test_every_rule_number_in_the_rules_has_a_line():
    sources = "".join(
        path.read_text(encoding="utf-8")
        for folder in ("*/rules", "*/field_setup")
        for path in SYSTEMS.glob(f"{folder}/**/*.py")
    )
    assert set(re.findall(r'"(F?\d+(?:\.\d+)+)"', sources)) <= set(coach_script("eggzone").lines)


def test_tips_come_most_pressing_first_and_once_each():
    game, coach = duel().start().game, Coach(["3.4"])
    fresh = [Event("Turn 2"), Event("", "3.3", also=("3.4", "3.1"))]
    report = Report("", rows=(Row("", rule="2.2.3"), Row("")))
    tips = [coach.tip(game, fresh, refused("1.8", ""), report) for _ in range(6)]
    assert [tip and tip.rule for tip in tips] == ["1.8", "3.1", "3.3", "2.2", "2.2.3", None]
    assert coach.told == {"1.8", "3.3", "3.4", "3.1", "2.2", "2.2.3"}


def test_the_mission_is_explained_at_the_first_choice_of_who_acts():
    stage = Stage(focal_points=[(24, 24)]).place("a1", "Sabre", (5, 5)).place("a2", "Sabre", (9, 5))
    assert Coach(()).tip(stage.place("b", "Hunter", (40, 40)).start().game).rule == "9.4.3"


def test_a_number_finer_than_a_paragraph_gets_that_paragraphs_line():
    assert Coach(()).tip(duel().start().game, refusal=refused("5.5.2", "")) == Tip(
        "5.5", subjects()["eggzone"].fill(coach_script("eggzone").lines["5.5"], None)
    )


def test_a_decision_is_known_by_two_words_where_one_would_mislead():
    stage = Stage().place("a", "Sabre", None).place("b", "Sabre", (40, 40)).start()
    assert (stage.asked, Coach(()).tip(stage.game).rule) == ("bring on a", "2.1")


def airlift(is_loaded=True):
    stage = Stage().place("a", "Condor", (10, 10)).place("b", "Rapier", (10, 36), (12, 36), (14, 36))
    return (stage.place("a2", "Sabre", "a.1") if is_loaded else stage).start()


def test_flying_passengers_through_heavy_fire():
    stage = airlift()
    verdict = nudge(stage, flight := stage.moves((10, 26)))
    shown = stage.game.decision.preview(flight.routes).report.chart[-1]
    assert (verdict.rule, verdict.measured) == ("5.5", pytest.approx(shown.chance))
    assert f"{shown.chance:.0%} of the time on this path, with 1 passenger" in verdict.text
    assert nudge(stage, stage.moves((10, 17))) is None


def test_an_empty_transport_may_take_its_chance():
    stage = airlift(is_loaded=False)
    assert nudge(stage, stage.moves((10, 26))) is None


@pytest.mark.parametrize(("gap", "is_nudged"), [(8, True), (12, False)])
def test_a_move_that_silences_a_weapon_with_a_good_target(gap, is_nudged):
    stage = Stage().place("a", "Legionnaires", (10, 10), (12, 10))
    stage.place("b", "Sabre", (11, 10 + gap), figures={"armour": 7}).start()
    verdict = nudge(stage, stage.moves((10, 11), (12, 11)))
    assert bool(verdict) == is_nudged
    assert not verdict or verdict.text.startswith(
        "Moving 1″ silences the Missile Launcher, whose limit is 0″"
    )


def test_ending_an_activation_with_a_good_shot_but_not_putting_it_off_or_taking_it():
    stage = duel().start().pick("shoot")
    assert nudge(stage, HOLD) is None
    stage.pick("hold", "stay")
    assert (nudge(stage, HOLD).rule, nudge(stage, stage.game.decision.default())) == ("3.2", None)


def test_a_poor_shot_may_be_held():
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Gladius", (10, 20))
    assert nudge(stage.start().pick("stay"), HOLD) is None


@pytest.mark.parametrize(("activated", "is_nudged"), [((), False), (("b",), True)])
def test_aa_may_be_held_for_an_aircraft_that_has_yet_to_fly(activated, is_nudged):
    stage = Stage().place("a", "Rapier", (10, 10)).place("b", "Raven", (10, 20))
    assert bool(nudge(stage.start(activated=activated).pick("stay"), HOLD)) == is_nudged


@pytest.mark.parametrize(
    ("activated", "is_nudged"), [(("b", "a2"), True), (("a2",), False), (("b",), False)], ids=str
)
def test_declining_a_reaction_with_no_activation_and_no_other_aircraft_to_come(activated, is_nudged):
    stage = Stage().place("a", "Raven", (10, 10)).place("a2", "Raven", (40, 5), group=2)
    stage.place("b", "Rapier", (10, 30), (12, 30)).start(activated=activated).move((10, 20))
    assert (stage.asked, bool(nudge(stage, HOLD))) == ("react a", is_nudged)


@pytest.mark.parametrize(("gap", "is_nudged"), [(10, True), (30, False)])
def test_ending_a_battlegroup_with_a_squad_that_could_shoot(gap, is_nudged):
    stage = duel(gap=gap).place("a2", "Bear", (40, 5)).start()
    assert bool(nudge(stage, Pick("end"))) == is_nudged
    assert nudge(stage, Pick("a2")) is None


def test_turning_down_a_free_search():
    stage = duel(gap=30).start(objectives=(Objective((11, 10)),))
    verdict = nudge(stage, Pick("no"))
    assert (verdict.rule, verdict.measured, nudge(stage, Pick("search"))) == ("9.2.2", 1 / 6, None)


def test_a_search_for_intel_is_not_free():
    stage = Stage(mission={"intel": "objective"}).terrain("building", 20, 20, 24, 24, 4)
    stage.indoors("a", "Legionnaires").place("b", "Sabre", (40, 40)).start(intel_markers=((0, 0),))
    assert nudge(stage, Pick("no")) is None


def landed(**stage):
    return Stage(**stage).place("a", "Raven", (10, 10), flying=False).place("b", "Sabre", (10, 25))


def test_staying_landed_under_guns_that_have_yet_to_fire():
    stage = landed().start()
    assert (nudge(stage, STAY).rule, nudge(stage, stage.moves((10, 10)))) == ("5.4", None)
    assert nudge(landed().start(activated=("b",)), STAY) is None


def test_an_aircraft_may_stay_down_for_a_squad_or_to_deny_a_focal_point():
    assert nudge(landed().place("a2", "Wolverine", (6, 8)).start().pick("a"), STAY) is None
    assert nudge(landed(focal_points=[(10, 12)]).start(loyalty=(1,)), STAY) is None


@pytest.mark.parametrize(("turn", "y", "is_nudged"), [(6, 4, True), (6, 4.1, False), (5, 4, False)])
def test_keeping_an_objective_on_the_table_in_the_last_turn(turn, y, is_nudged):
    stage = Stage().place("a", "Sabre", (10, y)).place("b", "Sabre", (40, 40))
    stage.start(turn=turn, objectives=(Objective((20, 20), ObjectiveStatus.CARRIED, "a.1", "a"),))
    assert [bool(nudge(stage, answer)) for answer in (STAY, stage.moves((12, y)))] == [is_nudged] * 2
    assert not is_nudged or nudge(stage, stage.moves((10, 0), finish="leave")) is None


def test_stepping_off_a_focal_point_with_an_enemy_beside_it():
    stage = Stage(focal_points=[(24, 24)]).place("a", "Sabre", (24, 22)).place("b", "Sabre", (24, 26)).start()
    assert nudge(stage, stage.moves((24, 20.9))).text.endswith("it would end the turn in enemy hands.")
    assert nudge(stage, stage.moves((24, 21))) is None


def test_a_loyal_focal_point_needs_no_guard():
    stage = Stage(focal_points=[(24, 24)]).place("a", "Sabre", (24, 22)).place("b", "Sabre", (40, 40))
    assert nudge(stage.start(loyalty=(0,)), stage.moves((24, 19))) is None


def test_each_kind_comes_once_a_turn_for_each_side():
    stage, coach, nudged = duel().start(), Coach(()), []
    while stage.now.state.turn < 4:
        answer, asked = (stage.game.decision.passes() or [stage.game.decision.default()])[0], stage.asked
        if coach.nudge(stage.game, answer):
            nudged.append((stage.now.state.turn, asked))
            assert coach.nudge(stage.game, answer) is None
        stage.answer(answer)
    assert sorted(nudged) == [(2, "shoot a"), (2, "shoot b"), (3, "shoot a"), (3, "shoot b")]


def test_an_illegal_answer_gets_no_nudge():
    stage = airlift()
    assert Coach(()).nudge(stage.game, stage.moves((10, 34))) is None


@pytest.mark.parametrize("is_field", [False, True])
def test_in_a_random_game_every_rule_has_a_line_and_a_nudge_changes_nothing(is_field):
    table, armies, players = MAPS.paths()[0], ARMIES.paths()[:2], make_players(["random"] * 2, 1)
    if is_field:
        game = Game.start(FIELD_SETUP, field_setup(table, armies), Dice(1))
    else:
        game = new_game(table=table, armies=armies, scenario=SCENARIOS.paths()[0], seed=1)
    for decision in islice(iter(lambda: game.decision, None), 150):
        answer, before = players[decision.prompt.side].answer(decision), (game.now.state, game.step)
        for tried in (answer, *decision.passes()):
            Coach(()).nudge(game, tried)
        assert (game.now.state, game.step) == before
        game.answer(answer)
    assert set(rules_used(game)) <= set(coach_script("eggzone").lines)
