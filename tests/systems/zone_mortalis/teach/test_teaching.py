"""Teaching Zone Mortalis: its lesson files, its goals, its coach and its charts."""

import re
from itertools import product

import pytest

from game.engine.answers import Pick
from game.errors import InputError
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.teach.charts import CHARTS
from game.teach.coach import Coach, coach_script
from game.teach.dice_charts import charts_for
from game.teach.goals import read_goal
from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import flaw_in
from game.teach.reference import paragraphs
from tests.paths import FIXTURES
from tests.systems.zone_mortalis.staging import Deck, column
from tests.teach.test_coach import nudge
from tests.teach.test_dice_charts import FACES, bars, shares
from tests.teach.test_lessons import at, play

SAMPLE = FIXTURES / "lesson-zone-mortalis-1.toml"
BOOK = paragraphs("zone-mortalis")


def rewritten(folder, old, new):
    text = SAMPLE.read_text(encoding="utf-8")
    assert old in text
    (path := folder / "knock.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ('"zone-mortalis"', '"Zone Mortalis"'),
        ('"controlled"', '"Controlled"'),
        ("[[20, 6]]", "[20, 6]"),
        ('["Storm bolter"]', '"storm bolter"'),
    ],
)
def test_a_lesson_names_its_game_however_it_is_typed(tmp_path, old, new):
    lesson = Lesson(rewritten(tmp_path, old, new))
    assert (lesson.subject.name, flaw_in(lesson)) == ("zone-mortalis", "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"zone-mortalis"', '"chess"', "the game “chess” is not known. The game has: eggzone, zone-mortalis"),
        ('game = "zone-mortalis"', "", "scenes 1: "),
        ("dark = true", "barricades = 2", "scenes 1: Object contains unknown field `barricades`"),
        ('"Z3.5"', '"3.2"', "step 1: there is no rule “3.2”"),
        ('"Hatch is open"', '"squad is landed"', "is not a goal that the game knows"),
        ('"offer/open 1"', '"offer/land"', "the part of the window “offer/land” is not known"),
        ('"Terminator"', '"Termnator"', "squad “squad”: the profile “Termnator” is not known. Did you mean"),
        ('"Terminator"', '"Assault Marine"', "(Z2.2)"),
        ("enemy = true, ", "", "the enemy's side needs one"),
        ("wounds = 1", "wounds = 3", "Veterans has 3 wounds"),
        ("[[7, 6]]", "[[10.5, 2]]", "scene 1: Veterans"),
        ("round = 2", "round = 6", "there is no round 6"),
        ("[10, 0, 11, 4]", "[0, 0, 24, 12]", "it leaves no floor"),
        ("[10, 0, 11, 4]", "[10, 0, 11, 4], open = true", "the wall is no airlock"),
    ],
)
def test_a_lesson_that_cannot_be_read_is_refused_with_its_place(tmp_path, old, new, message):
    with pytest.raises(InputError, match=rf"knock\.toml: .*{re.escape(message)}"):
        flaw_in(Lesson(rewritten(tmp_path, old, new)))


def test_one_games_lessons_do_not_run_on_into_anothers():
    assert syllabus.next_lesson(syllabus.sections()[syllabus.PUZZLES][-1]) is None
    assert syllabus.next_lesson(syllabus.find("zm-airlocks")).id == "zm-reaction"


@pytest.mark.parametrize(
    ("name", "step", "sentences", "words"),
    [
        ("zm-airlocks", 1, ["move to 6.5,6.5"], "is closed, and your nearest model is 0.9″ from it"),
        ("zm-airlocks", 4, ["activate marines", "fire at A1"], "Airlock A1 still stands"),
        ("zm-airlocks", 6, ["pass"], "you have 2 models to the enemy's 3"),
        ("zm-reaction", 1, ["pass"], "Boyz have 3 models left"),
        ("zm-reaction", 3, ["activate marines", "pick Charge"], "Marines have been attacked"),
        ("zm-reaction", 4, ["pass"], "it takes 1″ or less"),
        ("zm-dying-ship", 2, ["pass"], "Boyz are in section 2, clear of the fire"),
        ("zm-dying-ship", 6, ["fire at nobs with Boltgun"], "Rule Z9.2 did not come into it"),
    ],
)
def test_a_wrong_try_is_refused_with_its_cause(name, step, sentences, words):
    verdict = play(at(name, step), *sentences)
    assert (verdict.allowed, words in verdict.text) == (False, True), verdict.text


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("marines can charge gunner", "are on one side"),
        ("marines can charge boyz", "behind a closed airlock"),
        ("marines can shoot gunner", "are on one side"),
        ("marines can shoot 3,3", "no airlock"),
        ("you would hold objective 1", "There is no objective 1"),
    ],
)
def test_a_goal_that_cannot_hold_says_why(goal, words):
    tutor = at("zm-airlocks", 4)
    verdict = read_goal(goal, tutor.step.places, tutor.lesson.subject.goals)(tutor.attempt.moment)
    assert (verdict.allowed, words in verdict.text) == (False, True), verdict.text


def test_the_coach_has_a_short_line_for_every_rule_and_knows_every_decision():
    own = coach_script("zone-mortalis")
    assert list(own.lines) == [number for number, paragraph in BOOK.items() if paragraph.governs_play]
    assert {*own.decisions.values(), *own.foremost} <= set(own.lines)
    assert [rule for rule, line in own.lines.items() if len(line) > 110] == []
    assert set(own.decisions) == {*PromptKind, *SharedPromptKind}


def test_the_coach_speaks_of_a_catastrophe_before_all_else():
    deck = Deck().bulkhead().start("catastrophe", [1, 1, 4, 1])
    assert Coach(()).tip(deck.game, deck.game.events).rule == "Z8.2"


def facing(gap, ours="Space Marine", count=5, **rest):
    return Deck().a(ours, *column(10, count), **rest).b("Ork Boy", *column(11 + gap, 5))


@pytest.mark.parametrize(("count", "is_nudged"), [(5, True), (1, False)])
def test_holding_a_good_volley(count, is_nudged):
    assert bool(nudge(facing(8, count=count).start("shooting"), Pick("hold"))) == is_nudged


def test_ending_the_shooting_with_a_good_volley_unfired():
    deck = facing(8).a("Guardsman", (10, 3)).start("shooting")
    assert nudge(deck, Pick("end")).text.startswith("Space Marine has yet to shoot")


@pytest.mark.parametrize(("weapon", "is_nudged"), [("Boltgun", True), ("Shoota", False)])
def test_advancing_out_of_a_good_shot(weapon, is_nudged):
    assert bool(nudge(facing(8, weapons=[weapon]).start(), Pick("advance"))) == is_nudged


@pytest.mark.parametrize(
    ("gap", "weapons", "is_nudged"), [(11, None, True), (7, None, False), (11, (), False)]
)
def test_a_long_charge_into_reaction_fire(gap, weapons, is_nudged):
    deck = Deck(("Orks", "Adeptus Astartes")).a("Ork Boy", *column(10, 5))
    deck.b("Space Marine", *column(11 + gap, 5), weapons=weapons).start("charge")
    assert bool(nudge(deck, Pick("B1"))) == is_nudged


@pytest.mark.parametrize(("goal", "is_nudged"), [((10, 16), True), ((10, 15.5), False), ((15, 12), False)])
def test_walking_off_an_objective_unless_on_to_another(goal, is_nudged):
    deck = Deck(objectives=[(10, 12), (17, 12)]).a("Space Marine", (10, 12)).start()
    assert bool(nudge(deck, deck.moves(goal))) == is_nudged


@pytest.mark.parametrize("number", CHARTS)
def test_each_chart_fits_its_panel_and_cites_real_rules(number):
    assert number in BOOK and 1 <= len(charts_for(number, None)) <= 2
    for report in charts_for(number, None):
        assert len(report.chart) <= 8 and 0 < len(report.rows) <= 9
        assert all(0 <= bar.chance <= 1 for bar in report.chart)
        assert {row.rule for row in report.rows} <= {"", *BOOK}


@pytest.mark.parametrize(
    ("number", "label", "value"),
    [
        ("Z3.6", "Lascannon (Space Marine)", "44.4% (4/9)"),
        ("Z5.4", "T4", "S1–2 on 6 · S3 on 5+ · S4 on 4+ · S5–7 on 3+ · S8+ on 2+"),
        ("Z5.5", "Terminator", "AP 0: 2+ · AP −1: 3+ · AP −2: 4+ · AP −3: 5+"),
        ("Z6.1", "7″ to go", "58.3% (7/12), or 27.8% (5/18) in a quake"),
        ("Z6.3", "Initiative 4, as for Adeptus Astartes", "66.7% (2/3)"),
        ("Z7.4", "3 models lost", "50.0% (1/2), and 1.0 flee on average"),
        ("Z8.1", "12: structural collapse", "2.8% (1/36), and 13% in a game"),
        ("Z8.2", "One of 2 sections", "54.5% (6/11)"),
        ("Z9.1", "Boltgun at a Space Marine", "11.1% in air, 16.7% in the void"),
    ],
)
def test_rows_against_fractions_worked_by_hand(number, label, value):
    assert {row.label: row.value for report in charts_for(number, None) for row in report.rows}[
        label
    ] == value


def test_the_catastrophe_chart_is_what_every_pair_of_faces_does_in_a_game():
    def result(dice):
        return Deck().start("catastrophe", dice).log[1].partition(": ")[2]

    order = ["wildfire", "hull quake", "no effect", "power surge", "structural collapse"]
    assert bars("Z8.1") == shares(map(result, product(FACES, FACES)), order)


def test_the_sections_chart_is_what_every_pair_of_faces_does_in_a_game():
    decks = (Deck().bulkhead().start("catastrophe", (1, 1, *dice)) for dice in product(FACES, FACES))
    settled = [0 in deck.state.burning for deck in decks if not any("again" in line for line in deck.log)]
    assert charts_for("Z8.2", None)[0].rows[0].value.endswith(f"({sum(settled)}/{len(settled)})")


def test_the_hungry_stars_chart_is_what_every_face_does_in_a_game():
    def survives(face):
        deck = Deck().a("Space Marine", (10, 12), weapons=["Frag grenade"]).b("Space Marine", (14, 12))
        return (
            deck.start("shooting", [6, 1, 1, 1, 1, 1, 1, 1, face], breached=(0,)).fire_all("B1").alive("B1")
        )

    assert bars("Z9.2") == shares(map(survives, FACES), [1, 0])
