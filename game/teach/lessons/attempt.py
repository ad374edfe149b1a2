"""One step of a lesson being tried on the table: the enemy's replies, the scripted dice, and the judging."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any, NamedTuple

from game.engine import game as engine
from game.engine.answers import Answer, Pick
from game.engine.decisions import BACK, Decision, Prompt
from game.engine.dice import Dice
from game.engine.edits import Edit
from game.engine.game import AnyGame, Checkpoint, Game, Order
from game.engine.ruleset import AnyRuleset
from game.engine.verdict import IllegalAnswer, Verdict, first_refusal, refused
from game.records import replace
from game.teach.goals import Goal
from game.teach.lessons.acts import SHOOT_FIRST, Gesture
from game.teach.lessons.files import Step
from game.teach.moment import ENEMY, LEARNER, Deed, Moment, Sighting, Unfit
from game.teach.subject import Staged
from game.teach.subjects import subject_name, subjects

_SCRIPTED = 500  # faces that are queued for a step, by repeating its own


class Bookmark(NamedTuple):
    """A game as it stood, from which any number of copies can go on."""

    ruleset: AnyRuleset
    setup: Any
    step: engine.Step[object]
    history: tuple[engine.Step[object], ...] = ()

    @classmethod
    def of(cls, source: AnyGame | Staged) -> "Bookmark":
        if isinstance(source, Game):
            return cls(source.ruleset, source.setup, source.step, tuple(source.history))
        return cls(source.ruleset, source.battle.setup, engine.Step(Checkpoint(source.battle.state, Dice(0))))

    @property
    def events(self) -> int:
        return sum(len(step.events) for step in (*self.history, self.step))

    def game(self) -> AnyGame:
        game, unasked = Game(*self), subjects()[subject_name(self.ruleset)].unasked
        game.orders = {(side, topic): Order.DECLINE for side in (LEARNER, ENEMY) for topic in unasked}
        return game

    def wound_up(self) -> Iterator["Bookmark"]:
        """As it is, and then with each thing passed up that the active squad could still do."""
        yield self
        game = self.game()
        active = _active(game)
        while active and _active(game) == active and game.decision and game.decision.passes():
            game.answer(game.decision.passes()[0])
            yield Bookmark.of(game)

    def with_dice(self, faces: tuple[int, ...]) -> "Bookmark":
        """The step in progress is replayed, so the dice that it has had must stay first."""
        checkpoint = self.step.checkpoint
        rolled = checkpoint.dice.roll(sum(len(event.dice) for event in self.step.events))[0]
        dice = replace(checkpoint.dice, queued=(*rolled, *islice(cycle(faces), _SCRIPTED)))
        return self._replace(step=replace(self.step, checkpoint=replace(checkpoint, dice=dice)))


def _active(game: AnyGame) -> set[str]:
    return {token.id for token in game.scene.tokens.values() if token.active}


class _Bounds(NamedTuple):
    """How far the solution goes, and so how far a try may."""

    steps: int  # of the engine's
    is_between_steps: bool
    prompt: Prompt | None  # the last that it answers
    times: int


class Attempt:
    def __init__(self, step: Step, start: Bookmark) -> None:
        self.step, self._start = step, start.with_dice(step.script.dice)
        self._bounds: _Bounds | None = None
        self.flaw = self._rehearse()
        self.retry()

    @property
    def can_undo(self) -> bool:
        return bool(self._undone)

    @property
    def moment(self) -> Moment[Any]:
        game = self.game
        return self.step.subject.moment(
            game.ruleset, game.now, game.events[self._start.events :], self._deeds, self._sighting
        )

    def retry(self) -> None:
        self.game = self._start.game()
        self.opening = self.game.scene, self._start.events  # before the enemy has played
        self.verdict: Verdict | None = None  # None while the try goes on
        self._deeds: tuple[Deed, ...] = ()
        self._script = self.step.enemy
        self._sighting: Sighting | None = None
        self._undone: list[tuple[Bookmark, tuple[Deed, ...], tuple[Any, ...]]] = []
        self._play_on()
        self._turn = self.game.scene.turn

    def make(self, gesture: Gesture | Edit) -> None:
        """Raises `IllegalAnswer` for what the rules refuse, and then nothing has happened."""
        if self.verdict is not None:
            return
        if isinstance(gesture, Sighting):
            self._sighting = gesture
            self.verdict = self._goal() or None
            return
        before = Bookmark.of(self.game), self._deeds, self._script
        if isinstance(gesture, Answer):
            self._answer(gesture)
        elif self.step.script.referee:
            self.game.edit(gesture)
        else:
            raise IllegalAnswer(refused(self.game.ruleset.referee_rule, "The referee stays out of this one"))
        self._undone.append(before)
        self._play_on()

    def undo(self) -> None:
        """Back to the learner's last answer, with whatever the enemy did about it."""
        if self._undone:
            bookmark, self._deeds, self._script = self._undone.pop()
            self.game, self.verdict, self._sighting = bookmark.game(), None, None

    def solution(self) -> Iterator[Gesture]:
        """From the start of the step. Each gesture must be made before the next is asked for."""
        for act in self.step.solution:
            try:
                if self.verdict:
                    raise Unfit("the goal is met before it")
                yield from act(self.game) if self.verdict is None else ()
            except Unfit as unfit:
                raise Unfit(f"“{act.text}”: {unfit}") from unfit

    def solve(self) -> None:
        self.retry()
        self._play_the_solution()

    def _play_the_solution(self) -> None:
        for gesture in self.solution():
            self.make(gesture)

    def _rehearse(self) -> str:
        """Play the solution, to learn its bounds. Gives what is wrong with it from this start."""
        self.retry()
        if self.step.solution and self.verdict:
            return "its goal is met before anything is done"
        steps_before = self._progress()
        try:
            self._play_the_solution()
        except (Unfit, IllegalAnswer) as trouble:
            return f"its solution cannot be played: {trouble}"
        if not self.verdict:
            return f"its goal is not met: {self._goal() if self.verdict is None else self.verdict}"
        if self._script:
            return f"the enemy never gets to “{self._script[0].text}”"
        last = next((deed.prompt for deed in reversed(self._deeds) if deed.side == LEARNER), None)
        is_between = self._progress() > steps_before and not self.game.step.inputs
        self._bounds = _Bounds(self._progress(), is_between, last, self._times(last))
        return ""

    def _progress(self) -> int:
        """The engine's steps in this try, but for any that only led back to where it had been."""
        way: list[Any] = []
        for step in (*self.game.history[len(self._start.history) :], self.game.step):
            state = step.checkpoint.state
            way = [*way[: way.index(state) if state in way else None], state]
        return len(way) - 1

    def _times(self, prompt: Prompt | None) -> int:
        """Count the answers to prompts of this kind and subject, other than those that put it off."""
        if prompt is None:
            return 0
        return sum(
            deed.answer not in (SHOOT_FIRST, Pick(BACK))
            for deed in self._deeds
            if deed.prompt.kind == prompt.kind and deed.prompt.subject == prompt.subject
        )

    def _answer(self, answer: Answer) -> None:
        decision = self.game.decision
        self.game.answer(answer)
        assert decision is not None
        label = next((own.label for own in decision.options if Pick(own.id) == answer), "")
        side = LEARNER if self.step.script.hotseat else decision.prompt.side
        self._deeds += (Deed(side, decision.prompt, answer, label),)

    def _goal(self) -> Verdict:
        return self._judged((*self.step.kept, *self.step.goals))

    def _judged(self, goals: Sequence[Goal]) -> Verdict:
        moment = self.moment
        return first_refusal(goal(moment) for goal in goals)

    def _play_on(self) -> None:
        """The enemy answers until it is the learner's go, or the try is settled with nothing half done."""
        while (decision := self.game.decision) and not self._is_learners(decision):
            if decision.prompt.can_pause and not self._script and (self._goal() or self._is_spent()):
                break
            self._reply(decision)
        if decision and self.step.subject.is_half_done(decision.prompt):
            return
        kept = self._judged(self.step.kept)
        verdict = kept and self._judged(self.step.goals)
        if verdict or not kept or not self.game.decision or self._is_spent():
            self.verdict = verdict

    def _is_learners(self, decision: Decision[Any]) -> bool:
        return self.step.script.hotseat or decision.prompt.side == LEARNER

    def _reply(self, decision: Decision[Any]) -> None:
        """By its script. Otherwise it takes only the chances that nobody would miss."""
        if self._script:
            with suppress(Unfit, IllegalAnswer):
                for answer in self._script[0](self.game):
                    if isinstance(answer, Answer):
                        self._answer(answer)
                self._script = self._script[1:]
                return
        if self.game.decision is decision:
            passes = [] if self.step.subject.is_seized(decision.prompt) else decision.passes()
            self._answer(passes[0] if passes else decision.default())

    def _is_spent(self) -> bool:
        """Whether the learner has done as much as the solution does."""
        game, bounds = self.game, self._bounds
        if not any(deed.side == LEARNER for deed in self._deeds) or bounds is None:
            return False
        if self.step.script.free:
            return game.scene.turn > self._turn
        is_learners = game.decision is not None and self._is_learners(game.decision)
        steps = self._progress()
        if steps == bounds.steps and bounds.is_between_steps:
            return True
        return steps > bounds.steps or (is_learners and self._times(bounds.prompt) >= bounds.times > 0)
