"""One weapon's attacks on one target: the numbers, and their exact odds (Z5.3 to Z5.6)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from game.engine.dice import FACES
from game.engine.marks import Row
from game.engine.odds import Odds, binomial, mixture_of, total
from game.records import replace

NEVER = 7  # a roll needed that no die can reach


class Amount(NamedTuple):
    """A fixed number, or the sum of some dice."""

    number: int  # the fixed number, or how many dice
    sides: int = 0  # 3 or 6 for dice, and 0 for a fixed number

    @staticmethod
    def of(text: str) -> "Amount":
        """Parse text such as "2", "D3" or "2D6"."""
        number, _, sides = text.partition("D")
        return Amount(int(number or 1), int(sides or 0))

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}D{self.sides}" if self.sides else str(self.number)

    def times(self, factor: int) -> "Amount":
        return Amount(self.number * factor, self.sides)

    @property
    def maximum(self) -> "Amount":
        """The greatest value that it can have, as a fixed number."""
        return Amount(self.number * (self.sides or 1))

    def value_of_die(self, face: int) -> int:
        """Return what one D6 counts as. A D3 is half a D6, rounded up."""
        return (face * self.sides + 5) // 6

    @property
    def odds(self) -> Odds:
        """The chance of each value, from 0 up."""
        if not self.sides:
            return (*[0.0] * self.number, 1.0)
        return total([(0.0, *[1 / self.sides] * self.sides)] * self.number)


ONE, D3, D6 = Amount(1), Amount(1, 3), Amount(1, 6)


class Attack(Struct, frozen=True, cache_hash=True):
    """The numbers for some shots or blows of one weapon at one target.

    The preview's odds and the dice that are rolled both come from it, so they cannot disagree.
    """

    name: str
    shots: Amount
    hit_on: int | None  # None hits without a roll
    wound_on: int | None  # None wounds without a roll
    save_on: int
    damage: Amount = ONE
    rerolls_ones: bool = False
    rerolls_wounds: bool = False
    is_blast: bool = False  # whether it is an explosive weapon and the target is in the void (Z9.1)
    rows: tuple[Row, ...] = ()  # the rows that explain these numbers to a player

    @property
    def hit_chance(self) -> float:
        """The chance that one shot hits."""
        chance = _chance_to_roll(self.hit_on)
        if self.rerolls_ones and self.hit_on is not None:
            chance *= 1 + 1 / 6
        return chance

    @property
    def chance(self) -> float:
        """The chance that one shot hits, wounds and is not saved."""
        wound = _chance_to_roll(self.wound_on)
        if self.rerolls_wounds:
            wound += (1 - wound) * wound
        return self.hit_chance * wound * (1 - _chance_to_roll(self.save_on))


def wound_on(strength: int, toughness: int) -> int:
    """Return the roll needed to wound (Z5.4)."""
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


def roll_needed(unmodified: int, modifier: int) -> int:
    """Return the roll needed once a modifier is applied. A 1 always fails, and a 6 is not always enough."""
    return min(max(unmodified - modifier, 2), NEVER)


@lru_cache(maxsize=4096)
def unsaved_wounds(attack: Attack) -> Odds:
    """Return the chance of each number of unsaved wounds."""
    shots = attack.shots.odds
    return mixture_of(
        [
            (chance, tuple(binomial(count, wounds, attack.chance) for wounds in range(count + 1)))
            for count, chance in enumerate(shots)
            if chance
        ]
    )


@lru_cache(maxsize=4096)
def wounds_lost(attacks: tuple[Attack, ...], wounds: tuple[int, ...]) -> Odds:
    """Return the chance of each total of wounds that a unit loses to some attacks.

    `wounds` holds what each of its models has left, in the order in which they take damage.
    """
    # For each total lost so far, the total at which the model that is taking damage dies.
    limits = [limit for limit, left in zip(accumulate(wounds), wounds, strict=True) for _ in range(left)]
    lost = [1.0] + [0.0] * len(limits)
    for attack in attacks:
        cases, damage = [], attack.damage.odds
        for chance in unsaved_wounds(attack):
            cases.append((chance, tuple(lost)))
            lost = _after_one_wound(lost, damage, limits)
        mixture = mixture_of(cases)
        lost = [*mixture, *[0.0] * (len(limits) + 1 - len(mixture))]
    return tuple(lost)


def models_lost(lost: Odds, wounds: Sequence[int]) -> Odds:
    """Turn the odds of wounds lost into the odds of models slain."""
    thresholds = [0, *accumulate(wounds), len(lost)]
    return tuple(fsum(lost[thresholds[i] : thresholds[i + 1]]) for i in range(len(wounds) + 1))


def merge_attacks(attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    """Merge attacks that differ only in their number of shots, so that they are rolled together."""
    merged: dict[object, Attack] = {}
    for attack in attacks:
        key = attack.name, attack.shots.sides, attack.hit_on, attack.wound_on, attack.save_on, attack.damage
        if known := merged.get(key):
            shots = Amount(known.shots.number + attack.shots.number, attack.shots.sides)
            attack = replace(known, shots=shots, rows=tuple(dict.fromkeys(known.rows + attack.rows)))
        merged[key] = attack
    return tuple(merged.values())


def _after_one_wound(lost: Sequence[float], damage: Odds, limits: Sequence[int]) -> list[float]:
    """Return the odds after one more unsaved wound. Damage does not carry over between models (Z5.6)."""
    after = [0.0] * len(limits) + [lost[-1]]
    for before, limit in enumerate(limits):
        for amount, chance in enumerate(damage if lost[before] else ()):
            after[min(before + amount, limit)] += lost[before] * chance
    return after


def _chance_to_roll(needed: int | None) -> float:
    return 1.0 if needed is None else sum(face >= needed for face in FACES) / 6
