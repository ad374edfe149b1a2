"""A player that answers at random, for testing the rules."""

from random import Random
from typing import Any

from game.engine.answers import Answer
from game.engine.decisions import Decision

_PASS_WEIGHT = 0.08  # low enough for lively games, in which squads land, meet and fight


class RandomPlayer:
    """A player that picks at random from a decision's candidates, and seldom passes."""

    def __init__(self, seed: int | str) -> None:
        self._rng = Random(seed)

    def answer(self, decision: Decision[Any], now: object = None) -> Answer:
        candidates, passes = decision.candidates(self._rng), decision.passes()
        weights = [_PASS_WEIGHT if answer in passes else 1 for answer in candidates]
        return self._rng.choices(candidates, weights)[0]
