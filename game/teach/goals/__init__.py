"""What a lesson can ask for and a diagram can watch. Each is a verdict, which says how it was measured."""

import re
from dataclasses import dataclass, replace
from typing import Any

from game.engine.verdict import Verdict, refused
from game.teach.goals import deeds, fire, ground, missions
from game.teach.goals.book import GOALS
from game.teach.moment import Unfit
from game.teach.phrases import Cast, Phrasebook, Sentence

__all__ = ["GOALS", "Goal", "deeds", "fire", "ground", "missions", "read_goal"]


@dataclass(frozen=True)
class Goal:
    sentence: Sentence[Verdict]
    is_negated: bool

    def __call__(self, subject: Any) -> Verdict:
        """What has no meaning is not met, with or without a “not”."""
        try:
            fact = self.sentence(subject)
        except Unfit as unfit:
            return refused("", str(unfit))
        return replace(
            fact, allowed=fact.allowed != self.is_negated, text=fact.text[:1].upper() + fact.text[1:]
        )


def read_goal(text: str, cast: Cast, book: Phrasebook[Verdict] = GOALS) -> Goal:
    plain, negations = re.subn(r"(?<=\bcan)not\b|\snot\b", "", text, count=1, flags=re.IGNORECASE)
    return Goal(book.read(plain, cast), bool(negations))
