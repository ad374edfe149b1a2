"""Exact odds of amounts, and their charts."""

import math
from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np

from game.engine.marks import Bar

Odds = tuple[float, ...]
"""The chance of each amount, from none upward."""

_MOST_BARS = 7


def binomial(tries: int, successes: int, chance: float) -> float:
    return math.comb(tries, successes) * chance**successes * (1 - chance) ** (tries - successes)


def total(parts: Iterable[Odds]) -> Odds:
    """The odds of the sum of independent amounts."""
    return tuple(reduce(np.convolve, parts, np.ones(1)).tolist())


def mixed(cases: Sequence[tuple[float, Odds]]) -> Odds:
    mixture = np.zeros(max(len(chances) for _, chances in cases))
    for weight, chances in cases:
        mixture[: len(chances)] += weight * np.array(chances)
    return tuple(np.trim_zeros(mixture, "b").tolist())


def capped(chances: Odds, most: int) -> Odds:
    """With everything from `most` upward in one last entry."""
    return (*chances[:most], *[0.0] * (most - len(chances)), math.fsum(chances[most:]))


def mean(chances: Odds, most: int | None = None) -> float:
    return math.fsum(
        chance * (amount if most is None else min(amount, most)) for amount, chance in enumerate(chances)
    )


def damage_chart(damage: Odds, fate: str, noun: str = "damage") -> tuple[Bar, ...]:
    """From odds capped at the target's DP. A long range of amounts is gathered into bands."""
    most = max((amount for amount, chance in enumerate(damage[:-1]) if chance > 1e-12), default=0)
    most = len(damage) - 2 if len(damage) <= _MOST_BARS else most
    width, bars = (
        max(math.ceil(most / (_MOST_BARS - 2)), 1),
        [Bar("unharmed" if most < 4 and noun == "damage" else "none", damage[0])],
    )
    for low in range(1, most + 1, width):
        high = min(low + width - 1, most)
        bars.append(
            Bar(f"{low if low == high else f'{low}–{high}'} {noun}", math.fsum(damage[low : high + 1]))
        )
    return *bars, Bar(fate, damage[-1], decisive=True)


def pass_or_fail(needed: int, passed: str, failed: str) -> tuple[Bar, ...]:
    """For one die."""
    chance = min(max(7 - needed, 0), 6) / 6
    return Bar(failed, 1 - chance), Bar(passed, chance)
