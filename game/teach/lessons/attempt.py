"""A learner's try at one step of a lesson on the table: the enemy's replies, the dice, and the judging."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any, NamedTuple

from game.engine import game as engine
from game.engine.answers import Answer, Pick
from game.engine.decisions import BACK, Decision, Prompt
from game.engine.dice import Dice
from game.engine.edits import Edit
from game.engine.game import AnyGame, Checkpoint, Game, StandingOrder
from game.engine.ruleset import AnyRuleset
from game.engine.verdict import IllegalAnswer, Verdict, first_refusal, refused
from game.records import replace
from game.teach.goals import Goal
from game.teach.lessons.actions import SHOOT_FIRST, Gesture
from game.teach.lessons.files import LessonStep
from game.teach.moment import ENEMY, LEARNER, GivenAnswer, Moment, NotApplicable, ToolUse
from game.teach.subject import StagedPosition
from game.teach.subjects import subject_name, subjects

_QUEUED_DICE = 500  # how many dice are queued for a step, by repeating the faces that it lists


class Bookmark(NamedTuple):
    """A snapshot of a game, from which any number of independent copies can be played on."""

    ruleset: AnyRuleset
    setup: Any
    step: engine.Step[object]
    history: tuple[engine.Step[object], ...] = ()

    @classmethod
    def of(cls, source: AnyGame | StagedPosition) -> "Bookmark":
        if isinstance(source, Game):
            return cls(source.ruleset, source.setup, source.step, tuple(source.history))
        return cls(source.ruleset, source.battle.setup, engine.Step(Checkpoint(source.battle.state, Dice(0))))

    @property
    def events(self) -> int:
        """The number of events in the game so far."""
        return sum(len(step.events) for step in (*self.history, self.step))

    def game(self) -> AnyGame:
        """Return a new game that starts from this snapshot."""
        game, declined_topics = Game(*self), subjects()[subject_name(self.ruleset)].declined_topics
        game.orders = {
            (side, topic): StandingOrder.DECLINE for side in (LEARNER, ENEMY) for topic in declined_topics
        }
        return game

    def with_each_pass(self) -> Iterator["Bookmark"]:
        """Yield this bookmark, and then one after passing up each thing that the active squad could do."""
        yield self
        game = self.game()
        active = _active_models(game)
        while active and _active_models(game) == active and game.decision and game.decision.passes():
            game.answer(game.decision.passes()[0])
            yield Bookmark.of(game)

    def with_dice(self, faces: tuple[int, ...]) -> "Bookmark":
        """Return a copy whose next dice show these faces, over and over.

        The engine replays its step in progress, so the dice already rolled in that step stay at the front.
        """
        checkpoint = self.step.checkpoint
        rolled = checkpoint.dice.roll(sum(len(event.dice) for event in self.step.events))[0]
        dice = replace(checkpoint.dice, queued=(*rolled, *islice(cycle(faces), _QUEUED_DICE)))
        return self._replace(step=replace(self.step, checkpoint=replace(checkpoint, dice=dice)))


def _active_models(game: AnyGame) -> set[str]:
    return {token.id for token in game.scene.tokens.values() if token.active}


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
        self.flaw = self._check_solution()
        self.retry()

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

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
        self._undo_stack: list[tuple[Bookmark, tuple[GivenAnswer, ...], tuple[Any, ...]]] = []
        self._play_on()
        self._turn = self.game.scene.turn

    def make(self, gesture: Gesture | Edit) -> None:
        """Make a gesture for the learner, and let the enemy reply.

        Raises `IllegalAnswer`, and changes nothing, if the rules refuse it.
        """
        if self.verdict is not None:
            return
        if isinstance(gesture, ToolUse):
            self._tool_use = gesture
            self.verdict = self._judge_step() or None
            return
        before = Bookmark.of(self.game), self._answers, self._enemy_script
        if isinstance(gesture, Answer):
            self._answer(gesture)
        elif self.step.script.referee:
            self.game.edit(gesture)
        else:
            raise IllegalAnswer(refused(self.game.ruleset.referee_rule, "The referee stays out of this one"))
        self._undo_stack.append(before)
        self._play_on()

    def undo(self) -> None:
        """Take back the learner's last answer, and whatever the enemy did in reply."""
        if self._undo_stack:
            bookmark, self._answers, self._enemy_script = self._undo_stack.pop()
            self.game, self.verdict, self._tool_use = bookmark.game(), None, None

    def solution(self) -> Iterator[Gesture]:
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
        for gesture in self.solution():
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
