"""One sitting at a lesson: turning its pages, showing solutions and noting progress. It draws nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.teach.lessons.tutor import Tutor
from game.ui.battle.foreshowing import Pause
from game.ui.screen import Host, Screen
from game.ui.system_screens import title_menu
from game.ui.widgets import Action

T = TypeVar("T")

_PAUSE = 1.3  # seconds for which a move of the solution is shown before it is made


class Way(NamedTuple):
    label: str
    action: Action


class Sitting:
    def __init__(
        self, host: Host, lesson: Lesson, step: int, screen_for: Callable[["Sitting"], Screen]
    ) -> None:
        self.host, self.lesson, self.tutor = host, lesson, Tutor(lesson, step)
        self.section = syllabus.section_of(lesson)
        self.was_shown = False  # this step's solution, in this try
        self._screen_for = screen_for
        self.screen: Screen | None = None
        self._show()

    @property
    def onward(self) -> Way:
        if not self.tutor.is_at_the_end:
            return Way("Next", self._advance)
        following = syllabus.after(self.lesson)
        if following is None:
            return Way("Finish", self.leave)
        if self.section == syllabus.COURSE != syllabus.section_of(following):
            return Way("Fight a battle", self._fight)
        noun = "puzzle" if syllabus.section_of(following) == syllabus.PUZZLES else "lesson"
        return Way(f"Next {noun}", partial(self._go_on_to, following))

    def turn_to(self, step: int) -> None:
        self.tutor.turn_to(step)
        self._show()

    def leave(self) -> None:
        if self.screen:
            self.screen.close()

    def is_done(self, step: int) -> bool:
        progress = self.host.progress
        return self.lesson.id in progress.finished or step in progress.steps.get(self.lesson.id, ())

    def note_progress(self) -> None:
        """A puzzle counts only when the player solves it."""
        tutor, progress, key = self.tutor, self.host.progress, self.lesson.id
        if not tutor.attempt.verdict or key in progress.finished:
            return
        if self.was_shown and self.section == syllabus.PUZZLES:
            return
        done = tuple(
            step for step in range(len(self.lesson.steps)) if step == tutor.index or self.is_done(step)
        )
        others = {other: steps for other, steps in progress.steps.items() if other != key}
        if len(done) == len(self.lesson.steps):
            self.host.change_progress(finished=(*progress.finished, key), steps=others)
        elif not self.is_done(tutor.index):
            self.host.change_progress(steps=others | {key: done})

    def _advance(self) -> None:
        self.note_progress()
        self.tutor.advance()
        self._show()

    def _go_on_to(self, lesson: Lesson) -> None:
        self.leave()
        self.host.teach(lesson)

    def _fight(self) -> None:
        self.leave()
        self.host.change_settings(coach=True)
        title_menu().first_battle(self.host)

    def _show(self) -> None:
        old, self.was_shown = self.screen, False
        self.screen = self._screen_for(self)
        self.host.push(self.screen)
        if old:
            old.close()


class Demonstration(Generic[T]):
    """Makes the moves of a solution one at a time, each after a pause in which it can be seen coming."""

    def __init__(
        self, moves: Iterator[T], foreshow: Callable[[T], object], make: Callable[[T], object]
    ) -> None:
        self._moves, self._foreshow, self._make = moves, foreshow, make
        self._coming: T | None = None
        self._pause = Pause(0)

    def tick(self, seconds: float, speed: str) -> bool:
        """Gives whether there is more to come."""
        if self._coming is None:
            self._coming, self._pause = next(self._moves, None), Pause(_PAUSE)
            if self._coming is None:
                return False
            self._foreshow(self._coming)
        if self._pause.tick(seconds, "fast" if speed == "off" else speed):  # it is there to be watched
            move, self._coming = self._coming, None
            self._make(move)
        return True
