"""A learner's try at one step of a lesson on the table: the enemy's replies, the dice, and the judging."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from game.engine.answers import Answer, Pick
from game.engine.decisions import BACK, Assign, Decision, Prompt
from game.engine.edits import Edit
from game.engine.verdict import IllegalAnswer, Verdict, first_refusal, refused
from game.teach.goals import Goal
from game.teach.lessons.actions import SHOOT_FIRST, Gesture
from game.teach.lessons.bookmark import Bookmark
from game.teach.lessons.files import LessonStep
from game.teach.moment import LEARNER, GivenAnswer, Moment, NotApplicable, ToolUse


class MadeGesture(NamedTuple):
    """One of the learner's gestures, with the decision that was pending when it was made."""

    asked: Decision[Any] | None
    gesture: Gesture | Edit


class _UndoPoint(NamedTuple):
    """All that an undo puts back."""

    bookmark: Bookmark
    answers: tuple[GivenAnswer, ...]
    enemy_script: tuple[Any, ...]
    made: tuple[MadeGesture, ...]


class _SolutionLength(NamedTuple):
    """How far the solution goes, which is also how far a try may go before it is judged."""

    steps: int  # how many of the engine's steps it takes
    is_between_steps: bool  # whether it ends just as one of the engine's steps begins
    prompt: Prompt | None  # the last prompt that the learner answers in it
    times: int  # how many times it answers that prompt


class Attempt:
    """A learner's try at one step of a lesson, on the table.

    Pass each of the learner's gestures to `make`. The attempt answers for the enemy, and sets `verdict` once
    the try has succeeded or failed. `flaw` says why the step's solution does not work from this start, and is
    empty if it does.
    """

    def __init__(self, step: LessonStep, start: Bookmark) -> None:
        self.step, self._start = step, start.with_dice(step.script.dice)
        self._solution_length: _SolutionLength | None = None
        self._solution_gestures: tuple[MadeGesture, ...] = ()
        self.flaw = self._check_solution()
        self.retry()

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    @property
    def rest_of_solution(self) -> Sequence[MadeGesture]:
        """The solution's gestures that are still to be made, in a try that has followed it so far."""
        return self._solution_gestures[len(self._made) :]

    @property
    def ends_with_a_pick(self) -> bool:
        """Whether the last thing that the solution does is to say who acts."""
        return any(
            asked and asked.prompt.picks_who_acts and gesture not in asked.passes()
            for asked, gesture in self._solution_gestures[-1:]
            if isinstance(gesture, Pick)
        )

    @property
    def is_without_shooting(self) -> bool:
        """Whether the step has a solution, which never comes to the question of what to shoot at."""
        decisions = [made.asked for made in self._solution_gestures]
        return bool(decisions) and not any(isinstance(decision, Assign) for decision in decisions)

    @property
    def moment(self) -> Moment[Any]:
        game = self.game
        return self.step.subject.moment(
            game.ruleset, game.now, game.events[self._start.events :], self._answers, self._tool_use
        )

    def retry(self) -> None:
        """Go back to the start of the step."""
        self.game = self._start.game()
        self.opening = self.game.scene, self._start.events  # the scene and event count before the enemy plays
        self.verdict: Verdict | None = None  # None while the try goes on
        self._answers: tuple[GivenAnswer, ...] = ()
        self._enemy_script = self.step.enemy
        self._tool_use: ToolUse | None = None
        self._undo_stack: list[_UndoPoint] = []
        self._made: tuple[MadeGesture, ...] = ()
        self._play_on()
        self._turn = self.game.scene.turn

    def make(self, gesture: Gesture | Edit, continues_order: bool = False) -> None:
        """Make a gesture for the learner, and let the enemy reply.

        With `continues_order`, an undo takes it back together with the one before. Raises `IllegalAnswer`,
        and changes nothing, if the rules refuse it.
        """
        if self.verdict is not None:
            return
        made = *self._made, MadeGesture(self.game.decision, gesture)
        if isinstance(gesture, ToolUse):
            self._tool_use, self._made = gesture, made
            self.verdict = self._judge_step() or None
            return
        before = _UndoPoint(Bookmark.of(self.game), self._answers, self._enemy_script, self._made)
        if isinstance(gesture, Answer):
            self._answer(gesture)
        elif self.step.script.referee:
            self.game.edit(gesture)
        else:
            raise IllegalAnswer(refused(self.game.ruleset.referee_rule, "The referee stays out of this one"))
        if not (continues_order and self._undo_stack):
            self._undo_stack.append(before)
        self._made = made
        self._play_on()

    def round_off(self, answer: Answer) -> None:
        """Give a further answer of the order that met the goal. The verdict stands, whatever follows."""
        self._answer(answer)
        while (decision := self.game.decision) and not self._is_for_learner(decision):
            if decision.prompt.referee_may_edit:
                break
            self._answer_for_enemy(decision)

    def undo(self) -> None:
        """Take back the learner's last answer or order, and whatever the enemy did in reply."""
        if self._undo_stack:
            bookmark, self._answers, self._enemy_script, self._made = self._undo_stack.pop()
            self.game, self.verdict, self._tool_use = bookmark.game(), None, None

    def _solution(self) -> Iterator[Gesture]:
        """Yield the solution's gestures from the start of the step. Make each before asking for the next."""
        for action in self.step.solution:
            try:
                if self.verdict:
                    raise NotApplicable("the goal is met before it")
                if self.verdict is None:
                    yield from action(self.game)
            except NotApplicable as error:
                raise NotApplicable(f"“{action.text}”: {error}") from error

    def solve(self) -> None:
        """Start the step again, and play its solution."""
        self.retry()
        self._play_the_solution()

    def _play_the_solution(self) -> None:
        for gesture in self._solution():
            self.make(gesture)

    def _check_solution(self) -> str:
        """Play the solution and record its length. Return what is wrong with it, or an empty string."""
        self.retry()
        if self.step.solution and self.verdict:
            return "its goal is met before anything is done"
        steps_before = self._steps_taken()
        try:
            self._play_the_solution()
        except (NotApplicable, IllegalAnswer) as error:
            return f"its solution cannot be played: {error}"
        if not self.verdict:
            return f"its goal is not met: {self._judge_step() if self.verdict is None else self.verdict}"
        if self._enemy_script:
            return f"the enemy never gets to “{self._enemy_script[0].text}”"
        self._solution_gestures = self._made
        last = next((given.prompt for given in reversed(self._answers) if given.side == LEARNER), None)
        is_between = self._steps_taken() > steps_before and not self.game.step.inputs
        self._solution_length = _SolutionLength(
            self._steps_taken(), is_between, last, self._times_answered(last)
        )
        return ""

    def _steps_taken(self) -> int:
        """Count the engine's steps in this try, leaving out any that only led back to an earlier state."""
        states: list[Any] = []
        for step in (*self.game.history[len(self._start.history) :], self.game.step):
            state = step.checkpoint.state
            if state in states:
                del states[states.index(state) :]
            states.append(state)
        return len(states) - 1

    def _times_answered(self, prompt: Prompt | None) -> int:
        """Count the answers to prompts of this kind and subject, other than those that put it off."""
        if prompt is None:
            return 0
        return sum(
            given.answer not in (SHOOT_FIRST, Pick(BACK))
            for given in self._answers
            if given.prompt.kind == prompt.kind and given.prompt.subject == prompt.subject
        )

    def _answer(self, answer: Answer) -> None:
        decision = self.game.decision
        self.game.answer(answer)
        assert decision is not None
        label = next((option.label for option in decision.options if Pick(option.id) == answer), "")
        side = LEARNER if self.step.script.hotseat else decision.prompt.side
        self._answers += (GivenAnswer(side, decision.prompt, answer, label),)

    def _judge_step(self) -> Verdict:
        return self._judge((*self.step.kept, *self.step.goals))

    def _judge(self, goals: Sequence[Goal]) -> Verdict:
        moment = self.moment
        return first_refusal(goal(moment) for goal in goals)

    def _play_on(self) -> None:
        """Answer for the enemy until it is the learner's go, and set the verdict if the try is over."""
        while (decision := self.game.decision) and not self._is_for_learner(decision):
            if (
                decision.prompt.referee_may_edit
                and not self._enemy_script
                and (self._judge_step() or self._is_used_up())
            ):
                break
            self._answer_for_enemy(decision)
        if decision and self.step.subject.is_mid_action(decision.prompt):
            return
        kept = self._judge(self.step.kept)
        verdict = kept and self._judge(self.step.goals)
        if verdict or not kept or not self.game.decision or self._is_used_up():
            self.verdict = verdict

    def _is_for_learner(self, decision: Decision[Any]) -> bool:
        return self.step.script.hotseat or decision.prompt.side == LEARNER

    def _answer_for_enemy(self, decision: Decision[Any]) -> None:
        """Play the enemy's next scripted action. Failing that, pass, unless nobody would miss the chance."""
        if self._enemy_script:
            with suppress(NotApplicable, IllegalAnswer):
                for answer in self._enemy_script[0](self.game):
                    if isinstance(answer, Answer):
                        self._answer(answer)
                self._enemy_script = self._enemy_script[1:]
                return
        if self.game.decision is decision:
            passes = [] if self.step.subject.enemy_always_takes(decision.prompt) else decision.passes()
            self._answer(passes[0] if passes else decision.default())

    def _is_used_up(self) -> bool:
        """Return whether the learner has done as much as the solution does, or a free try's turn is over."""
        game, length = self.game, self._solution_length
        if not any(given.side == LEARNER for given in self._answers) or length is None:
            return False
        if self.step.script.free:
            return game.scene.turn > self._turn
        steps = self._steps_taken()
        if steps == length.steps and length.is_between_steps:
            return True
        if steps > length.steps:
            return True
        is_learners_go = game.decision is not None and self._is_for_learner(game.decision)
        return is_learners_go and 0 < length.times <= self._times_answered(length.prompt)
