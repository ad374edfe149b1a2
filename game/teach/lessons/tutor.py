"""Takes a learner through a lesson step by step, and checks that a lesson's solutions work."""

from collections.abc import Iterator
from itertools import chain, takewhile
from typing import Any, Generic, Protocol, TypeVar

from game.engine.verdict import Verdict, first_refusal
from game.errors import InputError
from game.teach.lessons.attempt import Attempt
from game.teach.lessons.bookmark import Bookmark
from game.teach.lessons.files import Lesson, LessonStep
from game.teach.moment import NotApplicable
from game.teach.subject import BuilderScene


class BuilderChange(Protocol):
    """The army that one action in a `BuilderScene` leads to. A game adds what its builder needs to show."""

    @property
    def army(self) -> Any: ...


C = TypeVar("C", bound=BuilderChange)


class ArmyAttempt(Generic[C]):
    """A learner's try at a step in an army builder. It is the counterpart of `Attempt`.

    The builder sets `army` as the learner edits it. Such a try never fails: it only has not met its goal yet.
    """

    def __init__(self, step: LessonStep, start: Any) -> None:
        self.step, self.army, self._start = step, start, start
        self.flaw = self._check_solution()
        self.retry()

    @property
    def current_verdict(self) -> Verdict:
        """The verdict on the army as it is, which says how far it is from the goal."""
        return first_refusal(goal(self.army) for goal in (*self.step.kept, *self.step.goals))

    @property
    def verdict(self) -> Verdict | None:
        """The verdict once the goal is met, and None until then."""
        return self.current_verdict or None

    def retry(self) -> None:
        self.army = self._start

    def solution(self) -> Iterator[C]:
        army = self._start
        for action in self.step.solution:
            yield (change := action(army))
            army = change.army

    def solve(self) -> None:
        self.retry()
        for change in self.solution():
            self.army = change.army

    def _check_solution(self) -> str:
        """Play the solution. Return what is wrong with it, or an empty string."""
        if self.step.solution and self.current_verdict:
            return "its goal is met before anything is done"
        try:
            self.solve()
        except NotApplicable as error:
            return f"its solution cannot be played: {error}"
        return "" if self.current_verdict else f"its goal is not met: {self.current_verdict}"


class Tutor:
    """Keeps a learner's place in a lesson. `attempt` is the try at the present step.

    Move on with `advance`, or jump with `turn_to`. `is_rearranged` says that `advance` had to put the pieces
    back where the lesson expects them, and `has_carried_on` that it kept the learner's own position.
    """

    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson = lesson
        self.turn_to(index)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def is_at_the_end(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    def can_carry_on(self) -> bool:
        """Return whether the scene's next step with anything to play can start from the table as it is."""
        later = takewhile(lambda step: step.opens is None, self.lesson.steps[self.index + 1 :])
        step = next((step for step in later if step.goals or step.enemy), None)
        if step is None or not isinstance(self.attempt, Attempt):
            return False
        return not Attempt(step, Bookmark.of(self.attempt.game)).flaw

    def turn_to(self, index: int) -> None:
        """Go to a step, with the pieces where the solutions of the earlier steps would leave them.

        Raises `FlawedLesson` if one of those solutions, or this step's, does not work.
        """
        steps = self.lesson.steps
        first = max(i for i in range(index + 1) if steps[i].opens is not None)
        for i in range(first, index + 1):
            if i > first:
                self.attempt.solve()
            self._begin(i)
            if self.attempt.flaw:
                raise FlawedLesson(self.lesson, f"step {i + 1}: {self.attempt.flaw}")

    def advance(self) -> None:
        """Go to the next step, keeping the learner's position unless the step cannot be solved from it."""
        self._begin(self.index + 1)
        self.has_carried_on = self.step.opens is None
        if self.attempt.flaw:
            self.turn_to(self.index)
            self.is_rearranged = True

    def _begin(self, index: int) -> None:
        self.index, self.is_rearranged, self.has_carried_on = index, False, False
        step = self.step
        if isinstance(step.opens, BuilderScene):
            self.attempt: Attempt | ArmyAttempt[Any] = ArmyAttempt(step, step.opens.army)
        elif step.opens:
            self.attempt = Attempt(step, Bookmark.of(step.opens))
        elif isinstance(self.attempt, ArmyAttempt):
            self.attempt = ArmyAttempt(step, self.attempt.army)
        else:
            attempts = (Attempt(step, start) for start in Bookmark.of(self.attempt.game).with_each_pass())
            first = next(attempts)
            self.attempt = next((attempt for attempt in chain([first], attempts) if not attempt.flaw), first)


class FlawedLesson(InputError):
    """Raised for a lesson that can be read, but in which a solution does not meet its goal."""

    def __init__(self, lesson: Lesson, flaw: str) -> None:
        super().__init__(f"{lesson.path}: {flaw}")
        self.flaw = flaw


def flaw_in(lesson: Lesson) -> str:
    """Play every solution in a lesson. Return the first thing that is wrong, or an empty string."""
    try:
        tutor = Tutor(lesson)
        while not tutor.is_at_the_end:
            tutor.attempt.solve()
            tutor.advance()
    except FlawedLesson as flawed:
        return flawed.flaw
    return ""
