"""Helpers for the reference's charts of odds: the chances of simple dice rolls, and how to write them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import TypeVar

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.engine.odds import Odds, pass_or_fail, total
from game.engine.rule_values import RuleValues
from game.words import at_least

Charts = Mapping[str, Callable[[], Iterator[Report]]]
"""A game's charts of odds: for each rule number, the function that makes that rule's charts."""

_RulesT = TypeVar("_RulesT", bound=RuleValues)

ChartsUnder = Mapping[str, Callable[[_RulesT], Iterator[Report]]]
"""The `Charts` of a game that has house rules. Each function is given the rules in force."""

_MAX_DENOMINATOR = 216  # three dice, past which a fraction says less than a percentage


def chance_of(needed: int) -> float:
    """Return the chance that one die shows `needed` or more."""
    return pass_or_fail(needed, "", "")[1].chance


def success_odds(dice: int, needed: int) -> Odds:
    """Return the odds of each number of successes, when each of the dice needs `needed` or more."""
    return total([(1 - chance_of(needed), chance_of(needed))] * dice)


def roll_off(bonus: int = 0) -> tuple[float, float, float]:
    """Return the chances of winning, tying and losing a roll-off, for a player who adds `bonus`."""
    margins = [ours + bonus - theirs for ours, theirs in product(FACES, FACES)]
    won, tied = sum(margin > 0 for margin in margins), margins.count(0)
    return won / len(margins), tied / len(margins), (len(margins) - won - tied) / len(margins)


def outcome_bars(outcomes: Iterable[str]) -> tuple[Bar, ...]:
    """Return a bar for each distinct outcome, in order of first appearance. All given are equally likely."""
    counts = Counter(outcomes)
    return tuple(Bar(label, count / counts.total()) for label, count in counts.items())


def format_chance(chance: float) -> str:
    """Write a chance as a percentage, followed by its fraction if that is simple: "16.7% (1/6)"."""
    fraction = Fraction(chance).limit_denominator(_MAX_DENOMINATOR)
    if abs(fraction - chance) > 1e-9:
        return f"{chance:.{1 if chance >= 0.001 else 3}%}"
    return f"{float(fraction):.0%}" if fraction.denominator == 1 else f"{chance:.1%} ({fraction})"


def one_die_row(label: str, needed: int, rule: str = "") -> Row:
    """Return a report's row that gives the chance of rolling `needed` or more on one die."""
    return Row(f"{label}, on {at_least(needed)}", format_chance(chance_of(needed)), rule)


def format_faces(faces: list[int]) -> str:
    """Write consecutive faces of a die as a range, such as "2–4"."""
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])
