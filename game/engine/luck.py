"""Each side's dice, against the exact odds of those very rolls."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.engine.events import LIT, PASSED, Event

_FEWEST_FOR_A_SPREAD = 5  # dice for each face, below which the chi-squared test does not hold
_DEGREES = (0.025, "Very "), (0.1, ""), (0.25, "A little ")  # by how seldom dice do as well, or as badly


@dataclass(frozen=True)
class RollStatistics:
    """Some dice that each either succeeded or failed, and how lucky that was."""

    purpose: str
    ways: tuple[int, ...]  # for each die, how many of its faces succeed
    successes: int
    sides: int = 6

    @property
    def expected(self) -> float:
        return sum(self.ways) / self.sides

    @cached_property
    def odds(self) -> tuple[float, ...]:
        """The chance of each number of successes, from none upward."""
        chances = np.ones(1)
        for ways in self.ways:
            chances = np.convolve(chances, (1 - ways / self.sides, ways / self.sides))
        return tuple(chances.tolist())

    @property
    def is_lucky(self) -> bool:
        return self.successes > self.expected

    @property
    def rarity(self) -> float:
        """The chance of doing at least this well, or if it was unlucky, at least this badly."""
        return math.fsum(self.odds[self.successes :] if self.is_lucky else self.odds[: self.successes + 1])

    @property
    def is_par(self) -> bool:
        """Whether the result is too ordinary to call lucky or unlucky."""
        return self.rarity > _DEGREES[-1][0]

    @property
    def verdict(self) -> str:
        if self.is_par:
            return "About par" if self.ways else ""
        degree = next(words for limit, words in _DEGREES if self.rarity <= limit)
        return f"{degree}{'lucky' if self.is_lucky else 'unlucky'}".capitalize()

    @property
    def explanation(self) -> str:
        if not self.ways:
            return "It has yet to roll a die that could succeed or fail."
        count = f"{self.successes} of {len(self.ways)} succeeded, against {self.expected:.1f} expected."
        if self.is_par:
            return f"{count} That is an everyday result."
        how = "this well or better" if self.is_lucky else "this badly or worse"
        return f"{count} The same rolls go {how} {_how_often(self.rarity)}."


@dataclass(frozen=True)
class FaceCounts:
    """How often each face came up, and whether fair dice would do that."""

    counts: tuple[int, ...]  # how many dice showed each face, from 1 upward

    @staticmethod
    def of(events: Sequence[Event]) -> "FaceCounts":
        counts = Counter(face for event in events for face in event.dice)
        return FaceCounts(tuple(counts[face] for face in range(1, _sides(events) + 1)))

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def even(self) -> float:
        """Each face's fair share."""
        return self.dice / len(self.counts)

    @property
    def rarity(self) -> float:
        """The chance that fair dice fall at least this unevenly: chi-squared, with odd degrees of freedom."""
        x = math.fsum((count - self.even) ** 2 for count in self.counts) / self.even
        series = math.fsum(x**i / math.prod(range(1, 2 * i + 2, 2)) for i in range(len(self.counts) // 2 - 1))
        return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * series

    @property
    def verdict(self) -> str:
        if self.even < _FEWEST_FOR_A_SPREAD:
            return "Too few dice to judge their spread."
        mean = sum(face * count for face, count in enumerate(self.counts, 1)) / self.dice
        spread = (
            "The spread is an ordinary one."
            if self.rarity > 0.1
            else f"Fair dice fall this unevenly {_how_often(self.rarity)}."
        )
        return f"{self.dice} dice averaged {mean:.2f}, against {(len(self.counts) + 1) / 2:.2f}. {spread}"


@dataclass(frozen=True)
class Luck:
    """One side's dice over a game: in all, by what they were rolled for, and by face."""

    overall: RollStatistics
    by_purpose: tuple[RollStatistics, ...]  # the most rolled first
    spread: FaceCounts


def luck_of(events: Sequence[Event], side: int) -> Luck:
    """Return the statistics of the dice that one side rolled in some events."""
    rolled = [event for event in events if event.stakes and event.stakes.side == side]
    dice = [
        (event.stakes.purpose, event.stakes.ways, success in (PASSED, LIT))
        for event in rolled
        if event.stakes and event.stakes.ways
        for success in event.successes
    ]

    def rolls(name: str, among: Sequence[tuple[str, int, bool]]) -> RollStatistics:
        successes = sum(success for _, _, success in among)
        return RollStatistics(name, tuple(ways for _, ways, _ in among), successes, _sides(rolled))

    purposes = Counter(purpose for purpose, _, _ in dice).most_common()
    return Luck(
        rolls("All", dice),
        tuple(rolls(purpose, [die for die in dice if die[0] == purpose]) for purpose, _ in purposes),
        FaceCounts.of(rolled),
    )


def _sides(events: Iterable[Event]) -> int:
    return max((event.die_faces for event in events), default=6)


def _how_often(chance: float) -> str:
    if chance < 1e-6:
        return "less than once in a million times"
    return f"about 1 time in {float(f'{1 / chance:.2g}'):,.0f}"
