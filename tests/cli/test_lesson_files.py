import json
import re

import pytest

from game.errors import InputError
from game.systems.eggzone.teach.builder_goals import ARMY_ACTS, ARMY_GOALS
from game.teach.lessons import syllabus
from game.teach.lessons.actions import ACTIONS
from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import flaw_in
from game.teach.progress import Progress, progress_path, read_progress, write_progress
from game.teach.subjects import subjects
from tests.paths import FIXTURES

MANUAL = (FIXTURES.parent.parent / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def written(tmp_path):
    def write(old="", new="", encoding="utf-8"):
        assert old in EXAMPLE
        (path := tmp_path / "corner.toml").write_text(EXAMPLE.replace(old, new, 1), encoding=encoding)
        return path

    return write


def test_verify_plays_every_shipped_solution(eggzone):
    status, out, _ = eggzone("lessons", "--verify", "--json")
    lessons = json.loads(out)["lessons"]
    assert [(own["id"], own["flaw"]) for own in lessons if not own["passed"]] == []
    assert (status, len(lessons)) == (0, len(syllabus.bundled_lessons()))
    assert next(own["rules"] for own in lessons if own["id"] == "wrecks") == ["4.5"]


def test_verify_fails_if_a_rule_has_no_lesson(eggzone, monkeypatch):
    monkeypatch.setattr(syllabus, "bundled_lessons", lambda: [syllabus.sections()["Missions"][1]])
    status, out, _ = eggzone("lessons", "--verify", "--json")
    assert (status, "4.5" in json.loads(out)["untaught"], "9.3.1" in json.loads(out)["untaught"]) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("old", "new", "flaw"),
    [
        ("dice = [5, 4]", "dice = [5, 1]", "step 2: its goal is not met: Hunter: 1 DP left"),
        (
            '"move to the ring"',
            '"move to 5,6"',
            "step 1: its goal is not met: Seen from Sabre, Hunter is out of sight",
        ),
        ('"tank can see foe"', '"tank cannot see foe"', "step 1: its goal is met before anything is done"),
        (
            '"move to the ring"',
            '"pick Retreat"',
            "step 1: its solution cannot be played: “pick Retreat”: the choices",
        ),
        (
            '"fire at foe"',
            '["fire at foe", "pick Banana"]',
            "step 2: its solution cannot be played: “pick Banana”: the goal is met",
        ),
        ('solution = "fire at foe"', "", "step 2: its goal is not met"),
        (
            "dice = [5, 4]",
            'dice = [5, 4]\nenemy = "move to 20,7"',
            "step 2: the enemy never gets to “move to 20,7”",
        ),
    ],
)
def test_verify_fails_a_lesson_whose_goal_is_not_met(eggzone, written, old, new, flaw):
    status, out, _ = eggzone("lessons", "--verify", "--json", written(old, new))
    (lesson,) = json.loads(out)["lessons"]
    assert (status, lesson["id"], lesson["passed"]) == (1, "corner", False)
    assert lesson["flaw"].startswith(flaw)


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("", "", "utf-8"),
        ("", "", "utf-16"),
        ("title =", "Title =", "utf-8-sig"),
        ('"tank can see foe"', '"  Tank CAN see  Foe. "', "utf-8"),
        ('"move to the ring"', '["Move to 7.5, 10"]', "utf-8"),
        ('kind = "building"', 'kind = "Building"', "utf-8"),
        ('"tank can see foe"', '["tank can see foe", "tank is within 30″ of foe"]', "utf-8"),
        ('rules = ["3.2"]', 'rules = "3.2"', "utf-8"),
        ('rules = ["3.2"]', "rules = [3.2]", "utf-8"),
        ("at = [[7, 6.5]]", "at = [7, 6.5]", "utf-8"),
    ],
)
def test_the_manuals_example_passes_however_it_is_typed(written, old, new, encoding):
    lesson = Lesson(written(old, new, encoding))
    assert (flaw_in(lesson), lesson.rules) == ("", ["3.2"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"tank can see foe"',
            '"tank sees foe"',
            "step 1: “tank sees foe” is not a goal that the game knows. Try “{who} can see {who}”",
        ),
        (
            '"fire at foe"',
            '"fire at fo"',
            "step 2: “fire at fo”: the name “fo” is not known. Did you mean “foe”?",
        ),
        ('"tank can see foe"', '"the ring can see foe"', "“the ring” is no squad or model"),
        ('"3.2"', '"3.22"', "step 1: there is no rule “3.22”"),
        ('"Sabre"', '"Sabre", aboard = "foe"', "scene 1: squad “tank”: “foe” is no transport"),
        ('"Hunter"', '"Huntress of Mars"', "scene 1: “Huntress of Mars” names no unit"),
        ("[[7, 6.5]]", "[[8.8, 6.5]]", "scene 1: Sabre is inside the Depot"),
        ("[[19, 7.5]]", "[[30, 7.5]]", "scene 1: Hunter is not wholly on the table"),
        ('id = "foe"', 'id = "Tank"', "the id “Tank” is used twice"),
        ("box = [9, 3, 13, 8], ", "", "the building needs a box or an outline"),
        ("dice = [5, 4]", "dice = [7]", "step 2: dice: a die shows 1 to 6, and never 7"),
        ("task =", "tsak =", "unknown field `tsak`"),
        ('"fire at foe"', '"shoot foe"', "not an action that the game knows. The manual lists them"),
        (
            '"report"',
            '"reprot"',
            "step 2: point_at: the part of the window “reprot” is not known. Did you mean “report”?",
        ),
        ('"building"', '"wood"', "the kind “wood” is not known. "),
        ('task = "Fire."', "", "step 2: it has a solution, but no task"),
        ("enemy = true", "enemy = True", "Write true and false in lower case"),
        ('"Fire."', "“Fire.”", "Quotation marks must be straight ones"),
        ('["3.2"]', "[1.10]", "1.1 and 1.10 are one number, so put the rule in quotes"),
        ("format = 1", "format = 2", "written for a newer Egg Zone"),
    ],
)
def test_a_lesson_that_cannot_be_read_is_refused_with_its_place(eggzone, written, old, new, message):
    status, out, err = eggzone("lessons", "--verify", "--json", path := written(old, new))
    assert (status, out) == (1, "")
    assert err.startswith(f"eggzone: {path}: ")
    assert message in err


def test_the_manual_lists_every_sentence():
    books = *(own.goals for own in subjects().values()), ACTIONS, ARMY_GOALS, ARMY_ACTS
    wordings = [wording for book in books for wording in book.wordings]
    assert [wording for wording in wordings if f"`{wording}`" not in MANUAL] == []


def test_format_1_of_a_lesson_and_of_progress_still_open(home):
    assert flaw_in(Lesson(FIXTURES / "lesson-1.toml")) == ""
    home.mkdir()
    progress_path().write_bytes((FIXTURES / "progress-1.json").read_bytes())
    assert read_progress() == Progress(2, True, ("first-moves",), {"first-shots": (0, 1)}, ("1.12", "3.3"))


@pytest.mark.parametrize(
    ("lesson", "stored", "done"),
    [
        ("first-drop", [0], ()),
        ("first-drop", [0, 1], (0,)),
        ("first-moves", [0, 1, 2], (0, 1)),
        ("first-shots", [0, 1], (0,)),
        ("transports", [0, 1], ()),
        ("transports", [0, 1, 2, 3], (0, 1)),
        ("cover", [0, 1], (0, 1)),
    ],
)
def test_progress_of_format_1_skips_no_step_that_is_still_to_do(home, lesson, stored, done):
    home.mkdir()
    progress_path().write_text(f'{{"format": 1, "steps": {{"{lesson}": {stored}}}}}', encoding="utf-8")
    write_progress(read_progress())
    assert read_progress().steps == {lesson: done}


def test_progress_that_cannot_be_read_is_set_aside_and_never_written_over(home):
    home.mkdir()
    progress_path().write_text('{"finished": 3}', encoding="utf-8")
    with pytest.raises(InputError, match="finished"):
        read_progress()
    write_progress(Progress(finished=("cover",)))
    assert read_progress().finished == ("cover",)
    assert (home / "old" / "progress.json").read_text(encoding="utf-8") == '{"finished": 3}'
