"""Opening a lesson, on whichever screen each of its steps needs."""

from collections.abc import Callable
from typing import Any

from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deadzone.ui.picker_lesson import PickerLesson
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.ui.builder_lesson import BuilderLesson
from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import ArmyAttempt
from game.ui.screen import Host, Screen
from game.ui.teach.sitting import Sitting
from game.ui.teach.table_lesson import TableLesson

_BUILDERS: dict[str, Callable[[Sitting, ArmyAttempt[Any]], Screen]] = {
    EGG_ZONE.name: BuilderLesson,
    DEADZONE.name: PickerLesson,
}


def open_lesson(host: Host, lesson: Lesson, step: int | None) -> None:
    """With no step, at the first that is still to do."""
    done = host.progress.steps.get(lesson.id, ())
    undone = next((own for own in range(len(lesson.scripts)) if own not in done), 0)
    Sitting(host, lesson, undone if step is None else step, _screen_for)


def _screen_for(sitting: Sitting) -> Screen:
    attempt = sitting.tutor.attempt
    if isinstance(attempt, ArmyAttempt):
        return _BUILDERS[sitting.lesson.subject.name](sitting, attempt)
    return TableLesson(sitting, attempt)
