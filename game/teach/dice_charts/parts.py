"""What the charts are made of: example units, dice counted out, and chances in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from game.engine.dice import FACES
from game.engine.marks import Bar, Report, Row
from game.engine.odds import Odds, capped, damage_chart, pass_or_fail, total
from game.files.house import standard
from game.rules.eggzone import matchup
from game.rules.eggzone.attack import Attack
from game.rules.eggzone.conversion import convert
from game.rules.eggzone.targets import unit_as_target
from game.rules.eggzone.units import Unit, Weapon
from game.words import at_least

Charts = dict[str, Callable[[], Iterator[Report]]]
"""By rule number."""

BASES = 2  # in each squad of infantry that is an example
_FINEST = 216  # three dice, past which a fraction says less than a percentage


def unit(name: str) -> Unit:
    """From the game's own figures, which house data cannot take away."""
    return convert(next(card for (_, own), card in standard().cards.items() if own == name))


def weapon(unit_name: str, name: str) -> Weapon:
    return next(own for own in unit(unit_name).armament if own.name == name)


def shot(gun: Weapon, target: Unit, **circumstances: object) -> Attack:
    """At an aircraft, it is in flight."""
    setting = matchup.against(unit_as_target(target, target.is_aircraft))
    return matchup.aimed(gun, replace(setting, **circumstances))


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


def harm_chart(damage: Odds, dp: int, fate: str = "destroyed") -> tuple[Bar, ...]:
    return damage_chart(capped(damage, dp), fate)


def kills(damage: Odds, dp: int) -> float:
    return capped(damage, dp)[-1]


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
