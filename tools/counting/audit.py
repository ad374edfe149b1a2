"""Checking that what a game has recorded is what the drafts showed, and what the computer would choose."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from counting.cards import intentions_in
from counting.choices import Computer, difference, words_for
from game.engine.answers import Answer
from game.engine.decisions import Assign, Decision
from game.engine.game import Answered, AnyGame, Game, Step
from game.match.answer_preview import option_for
from game.match.orders.wishes import Part
from game.systems.eggzone.rules.decisions.prompts import PromptKind


class Miss(NamedTuple):
    """A recorded answer that is wrong, with the key of its decision and the answer that was due."""

    key: str
    wanted: Answer
    words: str


class Audit:
    """Plays a game's record again on a copy, with the real dice, and puts every decision to the computer.

    That includes the decisions that the window answered unasked. An answer must be the computer's at that
    very position. Or else, unless it is a volley, it must be what the computer had in mind earlier in the
    same activation, since a dropship that lands half an inch away could otherwise change all that follows.
    """

    def __init__(self, game: AnyGame, computer: Computer) -> None:
        self._game, self._computer = game, computer
        self._copy = Game(game.ruleset, game.setup, game.step)
        self._checked = len(self._records())
        self._activation: list[Step[object]] = []  # the present step, as it was before each of its answers
        self._shown: dict[int, list[Part]] = {}  # by side: the confirmed parts that are still to come

    def expect(self, side: int, parts: Sequence[Part]) -> None:
        """Note the parts of the orders that a side is about to confirm."""
        self._shown[side] = list(parts)

    def misses(self) -> Iterator[Miss]:
        """Yield each wrong answer that has been recorded since the last call."""
        for record in self._records()[self._checked :]:
            decision, step = self._copy.decision, self._copy.step
            assert decision is not None and decision.prompt.key == record.decision
            self._activation = self._activation if step.inputs else []
            given = f"{record.decision} was answered with {words_for(decision, record.answer)}"
            wanted = self._computer.answer_in(self._copy)
            if not self._is_as_shown(decision, record):
                yield Miss(record.decision, wanted, f"{given}, which the draft did not show")
            if difference(decision, record.answer, wanted) and not self._was_meant(decision, record.answer):
                yield Miss(record.decision, wanted, f"{given}, and not {words_for(decision, wanted)}")
            self._activation.append(step)
            self._copy.answer(record.answer)
            self._checked += 1

    def _records(self) -> list[Answered]:
        return [given for step in self._game.steps for given in step.inputs if isinstance(given, Answered)]

    def _is_as_shown(self, decision: Decision[Any], record: Answered) -> bool:
        """Return whether an answer is the confirmed one, if there is one that the rules still allow."""
        parts = self._shown.get(record.side, [])
        part = next((part for part in parts if part.decision.prompt.key == record.decision), None)
        if part is None:
            return True
        parts.remove(part)
        return part.answer == record.answer or not decision.check(part.answer)

    def _was_meant(self, decision: Decision[Any], answer: Answer) -> bool:
        """Return whether an answer is one that the computer had in mind, though it is not its next."""
        option, side = option_for(answer, decision), decision.prompt.side
        if decision.prompt.kind is PromptKind.DISCARD and option and option.card:  # in any order
            card = (self._copy.scene.sides[side].hand or ())[option.card[0]]
            return card in intentions_in(self._copy, self._computer)[side].discards
        starts = () if isinstance(decision, Assign) else self._activation
        meant = (self._meant_from(start, decision.prompt.key) for start in starts)
        return any(each is not None and not difference(decision, answer, each) for each in meant)

    def _meant_from(self, start: Step[object], key: str) -> Answer | None:
        """Return the computer's answer to a decision, had it been left to itself from an earlier point."""
        trial = Game(self._game.ruleset, self._game.setup, start)
        asked_since = self._copy.step.inputs[len(start.inputs) :]
        repeats = sum(isinstance(given, Answered) and given.decision == key for given in asked_since)
        answers: list[Answer] = []
        while trial.decision and not trial.history and len(answers) <= repeats:
            answer = self._computer.answer_in(trial)
            if trial.decision.prompt.key == key:
                answers.append(answer)
            trial.answer(answer)
        return answers[repeats] if len(answers) > repeats else None
