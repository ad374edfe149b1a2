"""Deadzone's positions, goals, charts and coach."""

import pytest

from game.engine.answers import Pick
from game.errors import InputError
from game.teach.coach import Coach, coach_script
from game.teach.diagrams import Diagram, diagrams_for
from game.teach.dice_charts import charts_for
from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import flaw_in
from game.teach.reference import paragraphs
from tests.systems.deadzone.staging import Yard
from tests.teach.test_lessons import at, play

RULES = paragraphs("deadzone")
OURS, THEIRS = (
    '{ id = "a", unit = "Human", cube = "A1" }',
    '{ id = "b", unit = "Dog", enemy = true, cube = "C1" }',
)
SQUADS = f"squads = [{OURS}, {THEIRS}]\n"


def lesson(folder, scene, step=""):
    path = folder / "own.toml"
    path.write_text(
        f'game = "deadzone"\ntitle = "T"\n[[scenes]]\n{scene}\n[[scenes.steps]]\ntext = "T"\n{step}',
        encoding="utf-8",
    )
    return Lesson(path)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (f"squads = [{OURS}]", "the enemy's side needs one"),
        (SQUADS.replace("C1", "Z9"), "squad “b”: the cube “Z9” is not known"),
        (SQUADS.replace(', cube = "C1"', ""), "needs either a `cube` or one point"),
        (SQUADS.replace('cube = "C1"', "at = [99, 1]"), "off the board"),
        (SQUADS.replace("Dog", "Dogg"), "Did you mean “Dog”"),
        (SQUADS.replace("cube", "active = true, cube"), "only one can be `active`"),
        (SQUADS + 'walls = "A1 B2"', "two cubes that share a side"),
        (SQUADS + "blocks = { A9 = 1 }", "blocks: the cube “a9” is not known"),
        ('force = { faction = "Rebz" }', "Did you mean “Rebs”"),
        ('force = { faction = "Rebs", models = { Human = 99, Drone = 2 } }', "too large"),
    ],
)
def test_a_scene_that_could_not_be_is_refused_with_its_place(tmp_path, scene, words):
    with pytest.raises(InputError, match=f"own.toml: scene 1: .*{words}"):
        flaw_in(lesson(tmp_path, scene))


@pytest.mark.parametrize(
    ("act", "words"), [("drop Human", "the force has no Human"), ("add Humen", "Did you mean “Human”")]
)
def test_an_edit_that_cannot_be_made_is_a_flaw(tmp_path, act, words):
    step = f'task = "T"\ngoal = "the force is legal"\nsolution = "{act}"'
    assert words in flaw_in(lesson(tmp_path, 'force = { faction = "Rebs" }', step))


def test_a_grenade_on_the_wrong_side_of_the_wall_fails_the_try():
    verdict = play(at("dz-blast", 7), "pick Throw", "pick Throw at E3")
    assert (verdict.allowed, verdict.text) == (False, "Commando is alert, and not pinned")


def test_going_back_from_a_throw_costs_no_try():
    tutor = at("dz-blast", 7)
    assert play(tutor, "pick Throw", "pick Back") is None
    assert play(tutor, "pick Throw", "pick Throw at F4")


def test_the_diagrams_show_each_case_and_the_edge_of_a_floor():
    blast, edge = Diagram(diagrams_for("D6.2")[0], None), Diagram(diagrams_for("D5.2")[0], None)
    assert [own.allowed for own in blast.verdicts] == [True, False]
    assert "(case D), so it is hit in cover, and rolls 6 dice" in blast.verdicts[1].text
    blast.drag("grenade", (19.5, 4.5))
    blast.drag("B.1", (16.5, 4.5))
    assert blast.verdicts[1].text == "Commando is sheltered from the blast"
    assert [own.allowed for own in edge.verdicts] == [False, True]
    assert edge.profile.caption == "Only the edge of the floor is seen."
    edge.drag("A.1", (1.5, 4.5))
    assert [own.allowed for own in edge.verdicts] == [True, True]


def test_the_charts_of_a_test_against_sums_worked_by_hand():
    means, twos = charts_for("D1.3", None)
    assert "4+: 2.1" in means.rows[2].value  # 3 × 5/8 × 8/7
    assert "4+: 8%" in twos.rows[0].value  # an 8, and then a 4+
    assert means.chart[0].chance == pytest.approx((3 / 8) ** 3)


@pytest.mark.parametrize("rule", ["D1.3", "D5.4", "D6.1", "D6.3"])
def test_each_chart_adds_up(rule):
    assert sum(bar.chance for bar in charts_for(rule, None)[0].chart) == pytest.approx(1)


def test_the_blaze_away_chart_is_what_the_game_previews():
    game = Yard().a("Tac", "A1").b("Stage 3A", "E1").start().pick("blaze away").game
    shown = game.decision.actions["at E1"].preview().report.chart
    assert [bar.chance for bar in charts_for("D5.4", None)[0].chart] == [bar.chance for bar in shown]


def test_every_rule_of_play_has_a_short_line():
    own = coach_script("deadzone")
    assert set(own.lines) == {number for number, rule in RULES.items() if rule.governs_play}
    assert {*own.decisions.values(), *own.foremost} <= set(own.lines)
    assert [rule for rule, line in own.lines.items() if len(line) > 110] == []


@pytest.mark.parametrize(("level", "is_nudged"), [(0, True), (1, False)])
def test_a_grenade_by_a_friend_unless_the_friend_is_below_it(level, is_nudged):
    yard = Yard().a("Human", "A1", frags=1).a("Yndij", "D1").b("Dog", "C1").block(level, *["C1"] * level)
    assert bool(Coach(()).nudge(yard.start().pick("throw").game, Pick("at C1"))) == is_nudged


@pytest.mark.parametrize(
    ("unit", "mood", "foe", "is_nudged"),
    [
        ("Tac", "alert", "C1", True),
        ("Tac", "pinned", "C1", False),
        ("Tac", "alert", "H8", False),
        ("Assault", "alert", "C1", False),
    ],
)
def test_enraging_only_a_better_shot_with_a_target(unit, mood, foe, is_nudged):
    game = Yard().a(unit, "A1", mood=mood).b("Dog", foe).start().game
    assert bool(Coach(()).nudge(game, Pick("get mean"))) == is_nudged
