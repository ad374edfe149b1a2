"""What every game's charts are made of: dice counted out, and chances in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.engine.odds import Odds, pass_or_fail, total
from game.words import at_least

Charts = Mapping[str, Callable[[], Iterator[Report]]]
"""By rule number."""

_FINEST = 216  # three dice, past which a fraction says less than a percentage


def chance_of(needed: int) -> float:
    return pass_or_fail(needed, "", "")[1].chance


def successes(dice: int, needed: int) -> Odds:
    return total([(1 - chance_of(needed), chance_of(needed))] * dice)


def roll_off(lead: int = 0) -> tuple[float, float, float]:
    """The chance that one throw is won, tied and lost, by the player who adds this much more."""
    margins = [ours + lead - theirs for ours, theirs in product(FACES, FACES)]
    won, tied = sum(margin > 0 for margin in margins), margins.count(0)
    return won / len(margins), tied / len(margins), (len(margins) - won - tied) / len(margins)


def tally(outcomes: Iterable[str]) -> tuple[Bar, ...]:
    """Of outcomes that are equally likely, in the order that they first come."""
    counts = Counter(outcomes)
    return tuple(Bar(label, count / counts.total()) for label, count in counts.items())


def exactly(chance: float) -> str:
    """With its fraction, where that is a simple one."""
    fraction = Fraction(chance).limit_denominator(_FINEST)
    if abs(fraction - chance) > 1e-9:
        return f"{chance:.{1 if chance >= 0.001 else 3}%}"
    return f"{float(fraction):.0%}" if fraction.denominator == 1 else f"{chance:.1%} ({fraction})"


def one_die(label: str, needed: int, rule: str = "") -> Row:
    return Row(f"{label}, on {at_least(needed)}", exactly(chance_of(needed)), rule)


def span(faces: list[int]) -> str:
    """Of faces that run on from one another."""
    return f"{faces[0]}–{faces[-1]}" if faces[1:] else str(faces[0])
