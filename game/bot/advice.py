"""The types that every game's computer player shares: how strongly it plays, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from game.engine.answers import Answer
from game.engine.decisions import Decision

NO_REASON = "Nothing much hangs on it."


class Strength(StrEnum):
    """How well the computer plays. The values name the players on the command line and in saves."""

    EASY = "bot-easy"
    NORMAL = "bot"
    HARD = "bot-hard"

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Advice:
    """An answer to a decision, with the reason for it."""

    answer: Answer
    reason: str  # a sentence or two, to the player whose decision it is


Tactics = Callable[[Decision[Any], Any, Strength, str], Advice]
"""A game's computer player. It takes a decision, the position as that side sees it, a strength and a seed."""
