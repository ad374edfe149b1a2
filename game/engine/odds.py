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
    """Return the chance of exactly so many successes in some tries."""
    return math.comb(tries, successes) * chance**successes * (1 - chance) ** (tries - successes)


def total(parts: Iterable[Odds]) -> Odds:
    """Return the odds of the sum of independent amounts."""
    return tuple(reduce(np.convolve, parts, np.ones(1)).tolist())


def mixture_of(cases: Sequence[tuple[float, Odds]]) -> Odds:
    """Return the overall odds of some cases, given the chance of each case and its odds."""
    mixture = np.zeros(max(len(chances) for _, chances in cases))
    for weight, chances in cases:
        mixture[: len(chances)] += weight * np.array(chances)
    return tuple(np.trim_zeros(mixture, "b").tolist())


def cap_odds(chances: Odds, most: int) -> Odds:
    """Return the odds with everything from `most` upward gathered in one last entry."""
    return (*chances[:most], *[0.0] * (most - len(chances)), math.fsum(chances[most:]))


def mean(chances: Odds, most: int | None = None) -> float:
    """Return the expected amount, counting anything above `most` as `most`."""
    return math.fsum(
        chance * (amount if most is None else min(amount, most)) for amount, chance in enumerate(chances)
    )


def damage_chart(damage: Odds, fate: str, noun: str = "damage") -> tuple[Bar, ...]:
    """Return a chart of odds that are capped at the target's DP.

    The last bar is labelled `fate`, and a long range of amounts is gathered into bands.
    """
    if len(damage) <= _MOST_BARS:
        most = len(damage) - 2
    else:
        most = max((amount for amount, chance in enumerate(damage[:-1]) if chance > 1e-12), default=0)
    width = max(math.ceil(most / (_MOST_BARS - 2)), 1)
    bars = [Bar("unharmed" if most < 4 and noun == "damage" else "none", damage[0])]
    for low in range(1, most + 1, width):
        high = min(low + width - 1, most)
        amounts = str(low) if low == high else f"{low}–{high}"
        bars.append(Bar(f"{amounts} {noun}", math.fsum(damage[low : high + 1])))
    return *bars, Bar(fate, damage[-1], decisive=True)


def pass_or_fail(needed: int, passed: str, failed: str) -> tuple[Bar, ...]:
    """Return a chart of one six-sided die's odds of reaching a number."""
    chance = min(max(7 - needed, 0), 6) / 6
    return Bar(failed, 1 - chance), Bar(passed, chance)
