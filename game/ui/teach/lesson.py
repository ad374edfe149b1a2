"""Opening a lesson, on whichever screen each of its steps needs."""

from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import ArmyAttempt
from game.ui.screen import Host, Screen
from game.ui.teach.army_lesson import ArmyLesson
from game.ui.teach.sitting import Sitting
from game.ui.teach.table_lesson import TableLesson


def open_lesson(host: Host, lesson: Lesson, step: int | None) -> None:
    """With no step, where the player left off."""
    step = host.progress.reached.get(lesson.id, 0) if step is None else step
    Sitting(host, lesson, min(step, len(lesson.scripts) - 1), _screen_for)


def _screen_for(sitting: Sitting) -> Screen:
    attempt = sitting.tutor.attempt
    return ArmyLesson(sitting, attempt) if isinstance(attempt, ArmyAttempt) else TableLesson(sitting, attempt)
