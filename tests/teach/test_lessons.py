"""The lessons that ship, and taking a learner through them."""

import re
from dataclasses import replace
from random import Random

import pytest

from game.engine.answers import Pick
from game.engine.edits import Remove
from game.engine.verdict import IllegalAnswer
from game.folders import bundled_path
from game.teach.lessons import syllabus
from game.teach.lessons.actions import ACTIONS
from game.teach.lessons.attempt import Attempt
from game.teach.lessons.tutor import Tutor
from game.teach.reference import paragraphs
from game.teach.subjects import subjects

PUZZLES = syllabus.sections()[syllabus.PUZZLES]
TEACHING = [lesson for lesson in syllabus.bundled_lessons() if lesson not in PUZZLES]


def at(name, step=1):
    return Tutor(syllabus.find(name), step - 1)


def play(tutor, *sentences):
    for sentence in sentences:
        for gesture in ACTIONS.read(sentence, tutor.step.places)(tutor.attempt.game):
            tutor.attempt.make(gesture)
    return tutor.attempt.verdict


def test_the_syllabus_lists_every_lesson_file_once():
    files = sorted(path.stem for path in bundled_path("assets", "lessons").iterdir())
    assert sorted(lesson.id for lesson in syllabus.bundled_lessons()) == files
    assert len(TEACHING) - len(syllabus.sections()[syllabus.COURSE]) >= 20
    assert len(PUZZLES) >= 8


def test_every_rule_of_play_has_a_lesson():
    assert syllabus.untaught_rules(syllabus.bundled_lessons()) == []
    assert syllabus.untaught_rules(own for own in syllabus.bundled_lessons() if own.id != "wrecks") == ["4.5"]


def test_each_step_is_short_and_marks_something():
    for lesson in TEACHING:
        for number, script in enumerate(lesson.scripts, 1):
            assert len(re.findall(r"[.?](?: |$)", script.text)) in (2, 3), (lesson.id, number)
            assert script.show or script.point_at, (lesson.id, number)
            assert bool(script.task) == bool(script.solution), (lesson.id, number)


def test_every_dice_rule_is_really_played_in_some_lesson():
    played = set()
    for lesson in (own for own in TEACHING if own.subject is subjects()["eggzone"]):
        tutor = Tutor(lesson)
        while isinstance(tutor.attempt, Attempt):
            tutor.attempt.solve()
            played |= {rule for event in tutor.attempt.moment.events for rule in (event.rule, *event.also)}
            if tutor.is_at_the_end:
                break
            tutor.advance()
    assert [
        number
        for number, own in paragraphs(subjects()["eggzone"].rulebook).items()
        if own.rolls_dice and number not in played
    ] == []


def test_a_rule_leads_to_the_step_that_teaches_it_and_a_heading_to_its_first_part():
    pages = [syllabus.page_for(rule) for rule in ("3.3", "12.9", "8.4")]
    assert [(page.lesson.id, page.step) for page in pages] == [
        ("cover", 0),
        ("special-weapons", 4),
        ("masonry", 1),
    ]
    assert syllabus.page_for("1.6") is None


@pytest.mark.parametrize(("x", "is_met"), [(8.49, False), (8.5, True), (8.51, True)])
def test_a_try_is_judged_by_the_engines_own_measurement(x, is_met):
    verdict = play(at("measuring", 2), f"move to {x},6")
    assert (verdict.allowed, verdict.text) == (
        is_met,
        "" if is_met else "From Katana to Warriors is 6.01″, over 6″",
    )


def test_a_wrong_try_says_how_far_off_it_was_and_can_be_taken_back():
    tutor = at("cover")
    verdict = play(tutor, "move to 7.5,8.3")
    assert re.fullmatch(
        r"Seen from Slayer, Sabre has no cover: \d\d?% hidden, and it needs 50%", verdict.text
    )
    assert not verdict
    assert verdict.marks
    tutor.attempt.undo()
    assert tutor.attempt.verdict is None
    assert play(tutor, "move to corner")


def test_what_the_rules_refuse_costs_no_try():
    tutor = at("landing")
    with pytest.raises(IllegalAnswer, match="No room"):
        play(tutor, "move to 11,8 and land")
    assert (tutor.attempt.verdict, tutor.attempt.can_undo) == (None, False)


def test_passing_ends_the_try():
    assert play(at("measuring", 2), "pass").allowed is False


def test_a_try_may_do_things_in_another_order():
    tutor = at("first-shots")
    assert play(tutor, "move to 7,9") is None
    assert play(tutor, "fire at hunters.2")


def test_what_must_be_kept_fails_the_try_at_once_and_undo_takes_the_enemys_reply_back_too():
    tutor = at("cold-drop")
    verdict = play(tutor, "activate west", "move to 9,15.5")
    assert (verdict.allowed, verdict.text) == (False, "Reaper A fired on Raven A")
    tutor.attempt.undo()
    assert tutor.attempt.game.decision.prompt.key == "fly west"
    assert tutor.attempt.game.now.at("west.1") == (3, 21)


def test_each_step_has_its_own_dice_even_in_the_middle_of_an_activation():
    tutor = at("presence", 3)
    assert play(tutor, "confirm")
    fortitude, attack = [event.dice for event in tutor.attempt.game.events if event.dice][:2]
    assert (fortitude, attack[:8]) == ((2,), (4, 2, 1, 5, 3, 2, 4, 2))


def test_the_next_step_goes_on_from_the_learners_own_position():
    tutor = at("objectives")
    assert play(tutor, "activate bear", "move to 8.4,8.6")
    tutor.advance()
    assert (tutor.attempt.game.now.at("bear.1"), tutor.is_rearranged) == (pytest.approx((8.4, 8.6)), False)


def test_the_pieces_are_put_right_if_the_next_step_could_not_be_solved():
    tutor = at("army-building", 2)
    tutor.attempt.army = replace(tutor.attempt.army, limit=1500)
    assert tutor.attempt.verdict
    tutor.advance()
    assert (tutor.attempt.army.limit, tutor.is_rearranged) == (1000, True)


@pytest.mark.parametrize(
    ("puzzle", "sentences"),
    [
        ("hull-down", ["move to 4,9.6"]),
        ("one-shell", ["move to 9.5,1.5 facing 40", "fire at hunters.2"]),
        (
            "open-the-door",
            [
                *("activate gladius", "fire at hunter", "pass"),
                *("activate sabre", "move to 10.5,1.2", "fire at reaper"),
                "move to 16.6,10.8 and unload",
            ],
        ),
    ],
)
def test_any_legal_solution_of_a_puzzle_counts(puzzle, sentences):
    assert play(at(puzzle), *sentences)


@pytest.mark.parametrize(
    ("name", "step", "sentences", "words"),
    [
        (
            "coherency",
            1,
            ["spread to 8.5,4.8 8.5,8 8.5,11.2", "confirm"],
            "Sabre 2 is 3.2″ from the rest, over 3″",
        ),
        ("long-chain", 1, ["spread to 11.5,5.2 11.5,8 11.5,11.5"], "Wolverine 3 is 3.5″ from the rest"),
        ("last-turn", 1, ["activate sabre", "move to 6.5,7.5", "fire at hunter", "pass"], "0 VP · 6 FP"),
        ("areas", 1, ["move to the Wood and Enter", "confirm"], "over 1″"),
        ("one-shell", 1, ["move to 6.5,9.2 facing 90"], "outside its F arc"),
        ("arcs", 3, ["move to 9,7.3"], "Missile Launcher has no shot at Stalker"),
        ("garrisons", 2, ["pick Leave", "move to 15.8,7 and Come out"], "near enough, but did not enter"),
    ],
)
def test_a_near_miss_is_refused_with_its_cause(name, step, sentences, words):
    verdict = play(at(name, step), *sentences)
    assert (verdict.allowed, words in verdict.text) == (False, True), verdict.text


def test_a_puzzle_is_lost_when_its_turn_is_over():
    verdict = play(at("relay"), "pick End battlegroup")
    assert (verdict.allowed, verdict.text) == (
        False,
        "The objective is with Legionnaires 1, 17″ from its table edge",
    )


def test_the_referee_cannot_solve_a_puzzle():
    with pytest.raises(IllegalAnswer, match="stays out"):
        at("one-shell").attempt.make(Remove("hunters.1"))


def test_nothing_more_is_played_once_a_try_is_judged():
    tutor = at("unit-cards")
    assert play(tutor, "activate condor")
    tutor.attempt.make(Pick("stay"))
    assert tutor.attempt.game.decision.prompt.key == "fly condor"


@pytest.mark.parametrize("section", syllabus.sections())
def test_random_tries_all_come_to_a_verdict(section):
    rng = Random(section)
    for lesson in syllabus.sections()[section]:
        attempt = Tutor(lesson, rng.randrange(len(lesson.steps))).attempt
        for _ in range(80):
            if not isinstance(attempt, Attempt) or attempt.verdict is not None:
                break
            attempt.make(rng.choice(attempt.game.decision.candidates(rng)))
        else:
            pytest.fail(f"{lesson.id} never ends")
        assert attempt.verdict is None or attempt.verdict or attempt.verdict.text
