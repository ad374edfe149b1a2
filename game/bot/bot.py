"""The computer opponent. It keeps nothing between decisions, so undo and loading cannot confuse it."""

from typing import Any

from game import registry
from game.bot.advice import NO_REASON, Advice, Strength, Tactics
from game.engine.answers import Answer
from game.engine.decisions import Decision, Throw
from game.engine.ruleset import Position


class Bot:
    """A computer player for any game. Call `advise` for an answer with its reason, or else `answer`."""

    def __init__(self, seed: int | str, strength: Strength = Strength.NORMAL) -> None:
        self._seed, self._strength = str(seed), strength

    def advise(self, decision: Decision[Any], now: Position) -> Advice:
        """Decide on an answer. `now` is the position as the deciding side may see it."""
        if isinstance(decision, Throw):  # real dice leave nothing to decide, in any game
            return Advice(decision.default(), NO_REASON)
        return _tactics_for(now)(decision, now, self._strength, self._seed)

    def answer(self, decision: Decision[Any], now: Position) -> Answer:
        return self.advise(decision, now).answer


def _tactics_for(now: Position) -> Tactics:
    """Return the tactics of the game that a position is from."""
    for system in registry.systems():
        if any(isinstance(now.state, variant.ruleset.state_type) for variant in system.variants):
            return system.tactics or _take_the_default
    return _take_the_default


def _take_the_default(decision: Decision[Any], now: Position, strength: Strength, seed: str) -> Advice:
    return Advice(decision.default(), "This game has no computer player, so this is only the default answer.")
