"""Orders in lessons, and how one meets a step whose goal lies in the middle of it."""

import pytest

from game.bot.thinker import Thinker
from game.match.orders.planner import Gesture
from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.teach.lessons.match import LessonMatch
from game.teach.lessons.solution_orders import orders_for
from game.teach.lessons.tutor import Tutor

SCENE = """
title = "A drop, one decision at a time"

[[scenes]]
squads = [
  { id = "condor", unit = "Condor", at = [[3, 8]] },
  { id = "sabres", unit = "Sabre", models = 2, aboard = "condor" },
  { id = "wolf", unit = "Wolf", at = [[3, 2]] },
  { id = "hunter", unit = "Hunter", enemy = true, at = [[23, 2]] },
]
"""
PICK = {"goal": "you pick Wolf", "solution": ["activate wolf"]}
LAND = {"goal": "condor is unloaded", "solution": ["activate condor", "move to 9,8 and unload"]}
READ = {}
GET_OUT = {"goal": "sabres is within 1 of 11,10", "solution": ["move to 11,10"]}
MOVE = {"goal": "wolf is moved", "solution": ["activate wolf", "move to 5,2"]}


@pytest.fixture
def tutor_of(tmp_path):
    def written(*steps):
        tables = (
            '[[scenes.steps]]\ntext = "Text."\ntask = "Task."\n'
            + "".join(f"{key} = {value!r}\n" for key, value in step.items())
            for step in steps
        )
        (path := tmp_path / "drop.toml").write_text(SCENE + "".join(tables), encoding="utf-8")
        return Tutor(Lesson(path))

    return written


def match_of(tutor, left_over=()):
    return LessonMatch(tutor.attempt, Thinker(in_process=True), 1, tutor.can_carry_on, left_over)


def drop(match, at):
    draft = match.start_draft()
    draft.pick("sabres.1")
    draft.point(Gesture(at))
    match.carry_out(draft)


def test_an_order_stops_at_the_goal_and_the_rest_is_drafted_in_the_next_step(tutor_of):
    tutor = tutor_of(LAND, GET_OUT)
    drop(match := match_of(tutor), (11, 10))
    assert (tutor.attempt.verdict.allowed, match.view.prompt.key) == (True, "disembark sabres")
    tutor.advance()
    match = match_of(tutor, match.left_over)
    match.carry_out(match.start_draft())
    assert (tutor.has_carried_on, tutor.attempt.verdict.allowed) == (True, True)
    assert match.view.scene.tokens["condor.1"].flying


@pytest.mark.parametrize(
    ("later", "is_finished"), [((), True), ((MOVE,), True), ((READ,), True), ((READ, GET_OUT), False)]
)
def test_an_order_is_finished_unless_a_later_step_needs_the_rest_of_it(tutor_of, later, is_finished):
    tutor = tutor_of(LAND, *later)
    drop(match := match_of(tutor), (11, 10))
    assert tutor.attempt.verdict
    assert (match.view.scene.tokens["sabres.1"].at is not None) == is_finished


def test_a_failed_order_stops_and_one_undo_takes_all_of_it_back(tutor_of):
    tutor = tutor_of({"goal": GET_OUT["goal"], "solution": [*LAND["solution"], *GET_OUT["solution"]]})
    drop(match := match_of(tutor), (8, 13))
    assert (tutor.attempt.verdict.allowed, match.view.prompt.key) == (False, "move on condor")
    match.undo()
    assert (match.can_undo, match.view.scene.tokens["condor.1"].at) == (False, (3, 8))
    assert not match.start_draft().is_touched


def test_a_pick_is_given_at_once_only_in_a_step_that_asks_for_no_more(tutor_of):
    assert match_of(tutor_of(PICK)).start_draft() is None
    assert match_of(tutor_of(MOVE)).start_draft() is not None


@pytest.mark.parametrize(("name", "step", "targets"), [("cover", 1, ()), ("first-shots", 1, ("hunters",))])
def test_a_volley_is_proposed_only_in_a_step_with_shooting(name, step, targets):
    draft = match_of(Tutor(syllabus.find(name), step - 1)).start_draft()
    draft.finish()
    assert draft.current.volleys
    assert tuple(target.split(".")[0] for target in draft.current.targets) == targets


@pytest.mark.parametrize("lesson", syllabus.sections()[syllabus.PUZZLES], ids=lambda lesson: lesson.id)
def test_a_puzzles_solution_is_shown_wholly_as_orders(lesson):
    match = match_of(tutor := Tutor(lesson))
    while tutor.attempt.verdict is None:
        match.run_orders(orders_for(match.start_draft(), tutor.attempt.rest_of_solution).carried_out)
    assert tutor.attempt.verdict
