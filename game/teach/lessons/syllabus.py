"""The lessons on offer, in order: the game's own, and then the player's."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.files.reading import named, read_toml, shaped
from game.folders import bundled, personal
from game.teach.lessons.files import Lesson
from game.teach.reference import paragraphs
from game.teach.subjects import subjects

COURSE, PUZZLES, PERSONAL = "First battle", "Puzzles", "Your own"


class Page(NamedTuple):
    lesson: Lesson
    step: int


@cache
def sections() -> dict[str, tuple[Lesson, ...]]:
    path = bundled("assets", "syllabus.toml")
    return {
        title: tuple(Lesson(bundled("assets", "lessons", f"{name}.toml")) for name in names)
        for title, names in shaped(path, read_toml(path), dict[str, list[str]]).items()
    }


def shipped() -> list[Lesson]:
    return [lesson for section in sections().values() for lesson in section]


def players_own() -> tuple[list[Lesson], list[str]]:
    """And why any cannot be read."""
    found, unread = [], []
    for path in sorted(path for path in personal("lessons").glob("*") if path.suffix.lower() == ".toml"):
        try:
            found.append(Lesson(path))
        except InputError as error:
            unread.append(str(error))
    return found, unread


def find(name: str) -> Lesson:
    """By a file's path, or by an id."""
    if Path(name).suffix or Path(name).is_file():
        return Lesson(Path(name))
    return named({own.id: own for own in (*players_own()[0], *shipped())}, name, "the lesson")


def after(lesson: Lesson) -> Lesson | None:
    """The next of the same game."""
    course = (own for own in shipped() if own.subject is lesson.subject)
    return next((second for first, second in pairwise(course) if first is lesson), None)


def section_of(lesson: Lesson) -> str:
    return next((title for title, lessons in sections().items() if lesson in lessons), PERSONAL)


def first_unfinished(finished: Collection[str]) -> Lesson | None:
    return next((lesson for lesson in shipped() if lesson.id not in finished), None)


def page_for(rule: str) -> Page | None:
    """Where a rule is taught. A heading leads to the first of its parts."""
    numbers = (number for own in subjects().values() for number in paragraphs(own.book))
    parts = [number for number in numbers if f"{number}.".startswith(f"{rule}.")]
    return next(filter(None, map(_pages().get, parts)), None)


def untaught(lessons: Iterable[Lesson]) -> list[str]:
    """The rules of play that none of some lessons teaches, in the games that are taught in full."""
    taught = {rule for lesson in lessons if section_of(lesson) != PUZZLES for rule in lesson.rules}
    books = (paragraphs(own.book) for own in subjects().values() if own.is_taught_in_full)
    return [
        number for book in books for number, own in book.items() if own.governs_play and number not in taught
    ]


@cache
def _pages() -> dict[str, Page]:
    """A rule's own lesson comes before the course's glance at it, and a puzzle teaches nothing."""
    titles = sorted((title for title in sections() if title != PUZZLES), key=lambda title: title == COURSE)
    pages: dict[str, Page] = {}
    for lesson in (lesson for title in titles for lesson in sections()[title]):
        for step, script in enumerate(lesson.scripts):
            for rule in script.rules:
                pages.setdefault(rule, Page(lesson, step))
    return pages
