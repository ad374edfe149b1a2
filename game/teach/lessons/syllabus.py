"""The lessons on offer, in order: those that come with the game, and then the player's."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.files.reading import look_up, read_toml, validate
from game.folders import bundled_path, user_path
from game.teach.lessons.files import Lesson
from game.teach.reference import paragraphs
from game.teach.subjects import subjects

# The titles of the sections that are treated specially.
COURSE, PUZZLES, PERSONAL = "First battle", "Puzzles", "Your own"


class Page(NamedTuple):
    """One step of a lesson, by its index. The reference links a rule to the page that teaches it."""

    lesson: Lesson
    step: int


@cache
def sections() -> dict[str, tuple[Lesson, ...]]:
    """Return the bundled lessons under the titles of their sections, as `assets/syllabus.toml` lists them."""
    return {
        title: tuple(Lesson(bundled_path("assets", "lessons", f"{name}.toml")) for name in names)
        for title, names in _syllabus().items()
    }


def course_ids() -> list[str]:
    """Return the ids of the beginners' course, without reading its lessons."""
    return _syllabus()[COURSE]


def bundled_lessons() -> list[Lesson]:
    """Return all the lessons that come with the game, in order."""
    return [lesson for section in sections().values() for lesson in section]


def user_lessons() -> tuple[list[Lesson], list[str]]:
    """Return the lessons in the player's folder, and an error message for each file that cannot be read."""
    lessons, errors = [], []
    for path in sorted(path for path in user_path("lessons").glob("*") if path.suffix.lower() == ".toml"):
        try:
            lessons.append(Lesson(path))
        except InputError as error:
            errors.append(str(error))
    return lessons, errors


def find(name: str) -> Lesson:
    """Return the lesson that has this path or this id."""
    if Path(name).suffix or Path(name).is_file():
        return Lesson(Path(name))
    return look_up(
        {lesson.id: lesson for lesson in (*user_lessons()[0], *bundled_lessons())}, name, "the lesson"
    )


def next_lesson(lesson: Lesson) -> Lesson | None:
    """Return the next bundled lesson of the same game, if there is one."""
    course = (other for other in bundled_lessons() if other.subject is lesson.subject)
    return next((second for first, second in pairwise(course) if first is lesson), None)


def section_of(lesson: Lesson) -> str:
    """Return the title of the section that lists a lesson."""
    return next((title for title, lessons in sections().items() if lesson in lessons), PERSONAL)


def first_unfinished(finished: Collection[str]) -> Lesson | None:
    return next((lesson for lesson in bundled_lessons() if lesson.id not in finished), None)


def page_for(rule: str) -> Page | None:
    """Return the page that teaches a rule. For a heading, it is that of the first part that is taught."""
    numbers = (number for subject in subjects().values() for number in paragraphs(subject.rulebook))
    parts = [number for number in numbers if f"{number}.".startswith(f"{rule}.")]
    return next(filter(None, map(_pages_by_rule().get, parts)), None)


def untaught_rules(lessons: Iterable[Lesson]) -> list[str]:
    """Return the rules of play that none of these lessons teaches, in the games that are taught in full."""
    taught = {rule for lesson in lessons if section_of(lesson) != PUZZLES for rule in lesson.rules}
    books = (paragraphs(subject.rulebook) for subject in subjects().values() if subject.is_taught_in_full)
    return [
        number
        for book in books
        for number, rule in book.items()
        if rule.governs_play and number not in taught
    ]


@cache
def _syllabus() -> dict[str, list[str]]:
    path = bundled_path("assets", "syllabus.toml")
    return validate(path, read_toml(path), dict[str, list[str]])


@cache
def _pages_by_rule() -> dict[str, Page]:
    """Return the page that teaches each rule.

    A lesson on the rule is preferred to the beginners' course, which only glances at it. Puzzles do not
    count.
    """
    titles = sorted((title for title in sections() if title != PUZZLES), key=lambda title: title == COURSE)
    pages: dict[str, Page] = {}
    for lesson in (lesson for title in titles for lesson in sections()[title]):
        for step, script in enumerate(lesson.scripts):
            for rule in script.rules:
                pages.setdefault(rule, Page(lesson, step))
    return pages
