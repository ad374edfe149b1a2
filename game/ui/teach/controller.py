"""Running a lesson: turning its pages, showing solutions and noting progress. It draws nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import Tutor
from game.ui.battle.animation.playback import Pause
from game.ui.screen import Host, Screen
from game.ui.system_screens import title_menu
from game.ui.widgets import Action

T = TypeVar("T")

_PAUSE_SECONDS = 1.3  # seconds for which a move of the solution is shown before it is made


class NextButton(NamedTuple):
    """The button that leads on from a step."""

    label: str
    action: Action


class LessonController:
    """Runs one lesson in the window. It opens a screen for each step, and records what has been done."""

    def __init__(
        self, host: Host, lesson: Lesson, step: int, screen_for: Callable[["LessonController"], Screen]
    ) -> None:
        self.host, self.lesson, self.tutor = host, lesson, Tutor(lesson, step)
        self.section = syllabus.section_of(lesson)
        self.was_shown = False  # whether this step's solution has been shown, in this try
        self._screen_for = screen_for
        self.screen: Screen | None = None
        self._open_step()

    @property
    def next_button(self) -> NextButton:
        if not self.tutor.is_at_the_end:
            return NextButton("Next", self._advance)
        following = syllabus.next_lesson(self.lesson)
        if following is None:
            return NextButton("Finish", self.leave)
        if self.section == syllabus.COURSE and syllabus.section_of(following) != syllabus.COURSE:
            return NextButton("Fight a battle", self._start_first_battle)
        noun = "puzzle" if syllabus.section_of(following) == syllabus.PUZZLES else "lesson"
        return NextButton(f"Next {noun}", partial(self._open_next_lesson, following))

    def turn_to(self, step: int) -> None:
        self.tutor.turn_to(step)
        self._open_step()

    def leave(self) -> None:
        if self.screen:
            self.screen.close()

    def is_done(self, step: int) -> bool:
        progress = self.host.progress
        return self.lesson.id in progress.finished or step in progress.steps.get(self.lesson.id, ())

    def note_progress(self) -> None:
        """Record the step as done, if it is. A puzzle counts only when the player solves it."""
        tutor, progress, lesson_id = self.tutor, self.host.progress, self.lesson.id
        if not tutor.attempt.verdict or lesson_id in progress.finished:
            return
        if self.was_shown and self.section == syllabus.PUZZLES:
            return
        done = tuple(
            step for step in range(len(self.lesson.steps)) if step == tutor.index or self.is_done(step)
        )
        others = {other: steps for other, steps in progress.steps.items() if other != lesson_id}
        if len(done) == len(self.lesson.steps):
            self.host.change_progress(finished=(*progress.finished, lesson_id), steps=others)
        elif not self.is_done(tutor.index):
            self.host.change_progress(steps=others | {lesson_id: done})

    def _advance(self) -> None:
        self.note_progress()
        self.tutor.advance()
        self._open_step()

    def _open_next_lesson(self, lesson: Lesson) -> None:
        self.leave()
        self.host.teach(lesson)

    def _start_first_battle(self) -> None:
        self.leave()
        self.host.change_settings(coach=True)
        title_menu().first_battle(self.host)

    def _open_step(self) -> None:
        old, self.was_shown = self.screen, False
        self.screen = self._screen_for(self)
        self.host.push(self.screen)
        if old:
            old.close()


class Demonstration(Generic[T]):
    """Makes the moves of a solution one at a time, each after a pause in which it can be seen coming."""

    def __init__(
        self, moves: Iterator[T], preview: Callable[[T], object], make: Callable[[T], object]
    ) -> None:
        self._moves, self._preview, self._make = moves, preview, make
        self._next_move: T | None = None
        self._pause = Pause(0)

    def tick(self, seconds: float, speed: str) -> bool:
        """Let some time pass, and return whether there is more to come."""
        if self._next_move is None:
            self._next_move, self._pause = next(self._moves, None), Pause(_PAUSE_SECONDS)
            if self._next_move is None:
                return False
            self._preview(self._next_move)
        if self._pause.tick(seconds, "fast" if speed == "off" else speed):  # never skip the pause
            move, self._next_move = self._next_move, None
            self._make(move)
        return True
