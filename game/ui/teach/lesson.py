"""Opening a lesson, on whichever screen each of its steps needs."""

from game import registry
from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import ArmyAttempt
from game.ui.screen import Host, Screen
from game.ui.teach.controller import LessonController
from game.ui.teach.table_lesson import TableLesson


def open_lesson(host: Host, lesson: Lesson, step: int | None) -> None:
    """Open a lesson at a step, or with no step given, at the first that is still to do."""
    done = host.progress.steps.get(lesson.id, ())
    first_to_do = next((index for index in range(len(lesson.scripts)) if index not in done), 0)
    LessonController(host, lesson, first_to_do if step is None else step, _screen_for)


def _screen_for(controller: LessonController) -> Screen:
    attempt = controller.tutor.attempt
    if isinstance(attempt, ArmyAttempt):
        screens = registry.system_of(controller.lesson.subject.name).screens
        assert screens is not None and screens.builder_lesson is not None, (
            "army lessons need a builder screen"
        )
        return screens.builder_lesson(controller, attempt)
    return TableLesson(controller, attempt)
