"""What every ruleset's tactics have in common: how strong they play, and what they come up with."""

from dataclasses import dataclass
from enum import StrEnum

from game.engine.answers import Answer


class Strength(StrEnum):
    """The values name the players on the command line and in saves."""

    EASY = "bot-easy"
    NORMAL = "bot"
    HARD = "bot-hard"

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Advice:
    answer: Answer
    reason: str  # a sentence or two, to the player whose decision it is
