"""Taking a learner through a lesson, step by step."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar

from game.engine.verdict import Verdict, first_refusal
from game.errors import InputError
from game.teach.lessons.attempt import Attempt, Bookmark
from game.teach.lessons.files import Lesson, Step
from game.teach.moment import Unfit
from game.teach.subject import Drill


class Change(Protocol):
    """What an act of a drill gives. Each game adds what its builder needs in order to show it."""

    @property
    def army(self) -> Any: ...


C = TypeVar("C", bound=Change)


class ArmyAttempt(Generic[C]):
    """In a builder no try is final, so there is only how far the army still is from the goal."""

    def __init__(self, step: Step, start: Any) -> None:
        self.step, self.army, self._start = step, start, start
        self.flaw = self._rehearse()
        self.retry()

    @property
    def standing(self) -> Verdict:
        return first_refusal(goal(self.army) for goal in (*self.step.kept, *self.step.goals))

    @property
    def verdict(self) -> Verdict | None:
        return self.standing or None

    def retry(self) -> None:
        self.army = self._start

    def solution(self) -> Iterator[C]:
        army = self._start
        for act in self.step.solution:
            yield (change := act(army))
            army = change.army

    def solve(self) -> None:
        self.retry()
        for change in self.solution():
            self.army = change.army

    def _rehearse(self) -> str:
        if self.step.solution and self.standing:
            return "its goal is met before anything is done"
        try:
            self.solve()
        except Unfit as trouble:
            return f"its solution cannot be played: {trouble}"
        return "" if self.standing else f"its goal is not met: {self.standing}"


class Tutor:
    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson = lesson
        self.turn_to(index)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_at_the_end(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    def turn_to(self, index: int) -> None:
        """With the pieces where the solutions of the steps before would have left them."""
        steps = self.lesson.steps
        first = max(i for i in range(index + 1) if steps[i].opens is not None)
        for i in range(first, index + 1):
            if i > first:
                self.attempt.solve()
            self._begin(i)
            if self.attempt.flaw:
                raise Flawed(self.lesson, f"step {i + 1}: {self.attempt.flaw}")

    def advance(self) -> None:
        """On from the learner's own position, unless the next step could not be solved from there."""
        self._begin(self.index + 1)
        if self.attempt.flaw:
            self.turn_to(self.index)
            self.is_rearranged = True

    def _begin(self, index: int) -> None:
        self.index, self.is_rearranged = index, False
        step = self.step
        if isinstance(step.opens, Drill):
            self.attempt: Attempt | ArmyAttempt[Any] = ArmyAttempt(step, step.opens.army)
        elif step.opens:
            self.attempt = Attempt(step, Bookmark.of(step.opens))
        elif isinstance(self.attempt, ArmyAttempt):
            self.attempt = ArmyAttempt(step, self.attempt.army)
        else:
            tries = (Attempt(step, start) for start in Bookmark.of(self.attempt.game).wound_up())
            first = next(tries)
            self.attempt = next((own for own in chain([first], tries) if not own.flaw), first)


class Flawed(InputError):
    """A lesson that can be read, but whose solution does not meet its goal."""

    def __init__(self, lesson: Lesson, flaw: str) -> None:
        super().__init__(f"{lesson.path}: {flaw}")
        self.flaw = flaw


def flaw_in(lesson: Lesson) -> str:
    """Plays every solution. Empty if each meets its goal."""
    try:
        tutor = Tutor(lesson)
        while not tutor.is_at_the_end:
            tutor.attempt.solve()
            tutor.advance()
    except Flawed as flawed:
        return flawed.flaw
    return ""
