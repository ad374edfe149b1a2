"""The `Game`, which runs a ruleset's steps, records every input, and can take them back."""

from collections import deque
from collections.abc import Coroutine, Sequence
from enum import StrEnum
from typing import Any, Generic, TypeVar

from msgspec import Struct

from game.engine.answers import Answer, Faces
from game.engine.decisions import Decision, EnginePromptKind, Prompt, Throw
from game.engine.dice import Dice, count_of_dice
from game.engine.edits import MOST_LOOSE_DICE, Edit, LooseDice
from game.engine.events import Event
from game.engine.players import TWO_PEOPLE, Computer, Players
from game.engine.rule_values import RuleValues
from game.engine.ruleset import Call, Play, Position, PositionT, Ruleset, SetupT, StateT
from game.engine.scene import Outcome, Scene
from game.engine.verdict import ALLOWED, IllegalAnswer, Verdict, refused
from game.records import replace

S_co = TypeVar("S_co", covariant=True)
V_co = TypeVar("V_co", bound=Position, covariant=True)


class StandingOrder(StrEnum):
    """A standing order says how to answer the decisions on one topic."""

    ASK = "ask"
    ACCEPT = "accept"
    DECLINE = "decline"


class Answered(Struct, frozen=True, tag="answered", omit_defaults=True):
    """The record of an answer to a decision."""

    decision: str  # the `Prompt.key` of the decision
    side: int
    answer: Answer
    drawn: int  # how many dice were rolled before it, which tells undo whether any came after
    by_order: bool = False  # a standing order gave it
    continues_order: bool = False  # it was confirmed with an earlier answer, and is taken back with that


class Called(Struct, frozen=True, tag="called"):
    """The record of a `Call`, such as a concession."""

    call: str
    drawn: int


class Edited(Struct, frozen=True, tag="edited"):
    """The record of a referee's edit."""

    edit: Edit
    drawn: int


Input = Answered | Called | Edited


class _DiceWanted(Exception):
    """Raised to stop a step at a roll that has not been typed in. Once it has, the step is played again."""

    def __init__(self, throw: Throw) -> None:
        self.throw = throw


class Checkpoint(Struct, Generic[S_co], frozen=True):
    """The state and the dice between two steps, which is all that it takes to play on from there."""

    state: S_co
    dice: Dice


class Step(Struct, Generic[S_co], frozen=True):
    """The record of one step: where it began, what the players did in it, and what happened.

    A step is the stretch of play from one checkpoint to the next, such as one squad's activation.
    """

    checkpoint: Checkpoint[S_co]
    inputs: tuple[Input, ...] = ()
    events: tuple[Event, ...] = ()


class Game(Generic[V_co]):
    """One game in progress, under any ruleset.

    Make one with `start`. `decision` is what it waits for, or None once it is over, and `answer` plays on to
    the next decision. `now` is the position and `scene` is its picture.

    A step is a coroutine, and cannot be copied or saved. So undo and loading go back to the step's
    checkpoint, and give it the recorded inputs again.
    """

    def __init__(
        self,
        ruleset: Ruleset[V_co, SetupT, StateT],
        setup: SetupT,
        step: Step[StateT],
        history: Sequence[Step[StateT]] = (),
    ) -> None:
        """Resume a game in the middle of `step`, by giving it that step's inputs again."""
        # The signature has checked that these fit together. After that the set-up and the states are opaque.
        self.ruleset: Ruleset[V_co, Any, Any] = ruleset
        self.setup: object = setup
        self.history: list[Step[object]] = list(history)
        self.orders: dict[tuple[int, str], StandingOrder] = {}  # by side and topic
        self.players: Players = TWO_PEOPLE
        self.decision: Decision[Any] | None = None
        self._running: Coroutine[Any, Any, None] | None = None
        self._replaying: deque[Input] = deque()
        self._notes: list[tuple[int, Event]] = []  # this step's notes, each with its place in the log
        self._cached_scene: tuple[V_co, Scene] | None = None  # the last scene made, with its position
        self._resume(step)

    @staticmethod
    def start(ruleset: Ruleset[PositionT, SetupT, StateT], setup: SetupT, dice: Dice) -> "Game[PositionT]":
        """Return a new game, waiting at its first decision."""
        state = ruleset.begin(setup).state
        assert isinstance(state, ruleset.state_type)
        return Game(ruleset, setup, Step(Checkpoint(state, dice)))

    @property
    def house_rules(self) -> RuleValues | None:
        """The values that it is played under, or None if its ruleset has none to change."""
        return self.ruleset.house_rules(self.setup)

    @property
    def now(self) -> V_co:
        """The position as it stands, with both sides' secrets."""
        now: V_co = self._play.now
        return now

    @property
    def step(self) -> Step[object]:
        """The step in progress, as far as it has come."""
        events = list(self._play.events)
        for place, note in reversed(self._notes):
            events.insert(min(place, len(self._play.events)), note)
        return Step(self._checkpoint, tuple(self._inputs), tuple(events))

    @property
    def steps(self) -> list[Step[object]]:
        """The finished steps, and then the one in progress."""
        return [*self.history, self.step]

    @property
    def dice(self) -> Dice:
        return self._play.dice

    @property
    def has_typed_dice(self) -> bool:
        return self.dice.typed

    @property
    def computer_to_answer(self) -> Computer | None:
        """The computer whose decision is pending, if any. Real dice are always a person's to roll."""
        if self.decision is None or isinstance(self.decision, Throw):
            return None
        player = self.players[self.decision.prompt.side]
        return player if isinstance(player, Computer) else None

    @property
    def is_hotseat(self) -> bool:
        """Whether two people play, taking turns at one window."""
        return self.players == TWO_PEOPLE

    @property
    def events(self) -> list[Event]:
        """The whole log, from the start of the game."""
        return [event for step in self.steps for event in step.events]

    @property
    def scene(self) -> Scene:
        if self._cached_scene is None or self._cached_scene[0] is not self.now:
            self._cached_scene = self.now, self.ruleset.scene(self.now)
        return self._cached_scene[1]

    @property
    def outcome(self) -> Outcome | None:
        return self.ruleset.outcome(self.now)

    @property
    def is_played_out(self) -> bool:
        """Whether it has ended by the rules, and not by a concession or an early stop."""
        was_called = any(isinstance(given, Called) for step in self.history[-1:] for given in step.inputs)
        return self.outcome is not None and not was_called

    @property
    def calls(self) -> list[Call]:
        """The ways in which the players could end the game now."""
        return self.ruleset.calls(self.now) if self.decision else []

    def has_ended(self) -> bool:
        """Return whether there is no step to play after the present checkpoint."""
        return self.outcome is not None

    def answer(self, answer: Answer, continues_order: bool = False) -> None:
        """Answer the pending decision. Raises `IllegalAnswer` if the rules refuse it.

        With `continues_order`, an undo takes it back together with the answer that began the order.
        """
        self._take_input(replace(self._as_input(answer), continues_order=continues_order))

    def call(self, call: str) -> None:
        """Make one of `calls`, which withdraws the pending decision."""
        self._take_input(Called(call, self.dice.drawn))

    def edit(self, edit: Edit) -> None:
        """Overrule the rules. Raises `IllegalAnswer` for what `check_edit` refuses."""
        self._take_input(Edited(edit, self.dice.drawn))

    def check_edit(self, edit: Edit) -> Verdict:
        """Return whether the referee may make an edit now."""
        if self.decision is None:
            return refused("", "The game is over")
        if isinstance(edit, LooseDice) and not isinstance(self.decision, Throw):
            is_in_range = 1 <= edit.count <= MOST_LOOSE_DICE
            return ALLOWED if is_in_range else refused("", f"Roll 1 to {MOST_LOOSE_DICE} dice")
        if isinstance(edit, LooseDice) or not self.decision.prompt.referee_may_edit:
            return refused("", f"Something is half resolved. First answer “{self.decision.prompt.title}”")
        return self.ruleset.check_change(self.now, edit)

    def give_order(self, side: int, topic: str, order: StandingOrder) -> None:
        """Give a standing order. It answers the pending decision at once if that is on its topic."""
        self.orders[side, topic] = order
        if ordered := self._answer_by_order():
            self._take_input(ordered)

    def can_undo(self) -> bool:
        return self.find_undo_point() is not None

    def undo(self) -> None:
        """Take back the last input that a person gave, with the dice and the computer's answers since."""
        if (last := self.find_undo_point()) is not None:
            step, *later = self.steps[last[0] :]
            events = (*step.events, *(event for undone in later for event in undone.events))
            del self.history[last[0] :]
            try:
                self._resume(Step(step.checkpoint, step.inputs[: last[1]], events))
            except IllegalAnswer:  # a step of an older save, which today's rules play out otherwise
                self._resume(Step(step.checkpoint, (), events))

    def note(self, text: str) -> None:
        """Add a line to the log that no undo removes."""
        self._notes.append((len(self._play.events), Event(text, self.ruleset.referee_rule, is_note=True)))

    def find_undo_point(self) -> tuple[int, int] | None:
        """Return the index of the step with a person's last input, and the input's index in that step."""
        for i, step in reversed(list(enumerate(self.steps))):
            for j, given in reversed(list(enumerate(step.inputs))):
                if self._is_from_a_person(given):
                    return i, j
        return None

    def _is_from_a_person(self, given: Input) -> bool:
        if not isinstance(given, Answered) or isinstance(given.answer, Faces):
            return True
        is_unasked = given.by_order or given.continues_order
        return not is_unasked and not isinstance(self.players[given.side], Computer)

    def _as_input(self, answer: Answer, by_order: bool = False) -> Answered:
        if self.decision is None:
            raise IllegalAnswer(refused("", "The game is over"))
        prompt = self.decision.prompt
        return Answered(prompt.key, prompt.side, answer, self.dice.drawn, by_order)

    def _answer_by_order(self) -> Answered | None:
        """Return the answer that a standing order gives to the pending decision, if one does."""
        if self.decision is None or self.computer_to_answer:
            return None
        order = self.orders.get((self.decision.prompt.side, self.decision.prompt.topic), StandingOrder.ASK)
        if order is StandingOrder.ASK:
            return None
        return self._as_input(
            self.decision.default() if order is StandingOrder.ACCEPT else self.decision.passes()[0], True
        )

    def _take_input(self, given: Input) -> None:
        """Check and apply an input, and then any standing orders. If anything raises, nothing has changed."""
        self._check(given)
        steps_before, step_before = len(self.history), self.step
        try:
            self._apply(given)
            while ordered := self._answer_by_order():
                self._apply(ordered)
        except BaseException:
            # A coroutine that raised is spent, and may have left the state half changed.
            del self.history[steps_before:]
            self._resume(step_before)
            raise

    def _check(self, given: Input) -> None:
        if isinstance(given, Called):
            if given.call not in [call.id for call in self.calls]:
                raise IllegalAnswer(refused("", f"“{given.call}” cannot be called now"))
        elif isinstance(given, Edited):
            if not (verdict := self.check_edit(given.edit)):
                raise IllegalAnswer(verdict)
        elif self.decision is None or self.decision.prompt.key != given.decision:
            raise IllegalAnswer(refused("", f"The decision “{given.decision}” is not the one pending"))
        elif not (verdict := self.decision.check(given.answer)):
            raise IllegalAnswer(verdict)

    def _resume(self, step: Step[object]) -> None:
        """Go back to a step's checkpoint, and give it the step's inputs again."""
        self._start_step(step.checkpoint, self.ruleset.view(self.setup, step.checkpoint.state))
        self._replaying = deque(step.inputs)
        notes = [(place, event) for place, event in enumerate(step.events) if event.is_note]
        self._notes = [(place - earlier, note) for earlier, (place, note) in enumerate(notes)]
        self._run(None)
        while self._replaying:
            self._check(given := self._replaying.popleft())
            self._apply(given)
        self._notes = [(min(place, len(self._play.events)), note) for place, note in self._notes]

    def _apply(self, given: Input) -> None:
        self._inputs.append(given)
        match given:
            case Answered(answer=Faces()):
                self._resume(self.step)
            case Answered():
                self._run(given.answer)
            case Called():
                self.ruleset.make_call(self._play, given.call)
                self._end_step()
                self._run(None)
            case Edited(edit):
                self._apply_edit(edit)

    def _apply_edit(self, edit: Edit) -> None:
        if isinstance(edit, LooseDice):  # nothing changes, so the pending decision stands
            faces, self._play.dice = self._play.dice.roll(edit.count, self.ruleset.die_faces)
            text = f"Referee: loose dice, {sum(faces)} in all"
            self._play.log(Event(text, self.ruleset.referee_rule, dice=faces, successes=(1,) * len(faces)))
        else:
            self.ruleset.make_change(self._play, edit)
            self._end_step()
            self._run(None)

    def _typed_faces(self, count: int, purpose: str) -> tuple[int, ...]:
        """Return the recorded faces of a roll of real dice, or else stop the step to ask for them."""
        side = next((event.side for event in reversed(self.events) if event.side is not None), 0)
        context = next(
            (f"{event.text}. " for event in reversed(self._play.events) if event.text and not event.dice), ""
        )
        prompt = Prompt(
            EnginePromptKind.DICE,
            side,
            f"roll {count_of_dice(count)} {purpose}",
            f"{context}Type 1 to {self.ruleset.die_faces}, or click the faces.",
        )
        throw = Throw(prompt, self._play.dice.roll(count, self.ruleset.die_faces)[0], self.ruleset.die_faces)
        match self._replaying[0] if self._replaying else None:
            case Answered(answer=Faces() as faces) if throw.check(faces):
                self._inputs.append(self._replaying.popleft())
                return faces.dice
        raise _DiceWanted(throw)

    def _run(self, answer: Answer | None) -> None:
        """Play on to the next decision, through as many steps as need none."""
        while self._running is not None or not self.has_ended():
            self._running = self._running or self.ruleset.step(self._play)
            try:
                self.decision = self._running.send(answer)
                return
            except _DiceWanted as wanted:
                self.decision = wanted.throw
                return
            except StopIteration:
                self._end_step()
                answer = None

    def _end_step(self) -> None:
        self.history.append(self.step)
        self._start_step(Checkpoint(self.now.state, self._play.dice), self.now)

    def _start_step(self, checkpoint: Checkpoint[object], now: Position) -> None:
        if self._running is not None:
            self._running.close()
        self._running, self.decision = None, None
        self._checkpoint = checkpoint
        self._inputs: list[Input] = []
        self._notes = []
        self._play: Play[Any] = Play(now, checkpoint.dice, self._typed_faces, self.ruleset.die_faces)


AnyGame = Game[Position]
"""The type for code that serves every game. It sees no more of a position than the `Position` protocol."""
