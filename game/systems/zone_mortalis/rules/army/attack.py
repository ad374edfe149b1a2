"""One weapon's attacks on one target: the numbers, and their exact odds (Z5.3 to Z5.6)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from game.engine.dice import FACES
from game.engine.marks import Row
from game.engine.odds import Odds, binomial, mixed, total
from game.records import replace

NEVER = 7


class Amount(NamedTuple):
    """A fixed number, or the sum of some dice."""

    number: int
    sides: int = 0

    @staticmethod
    def of(text: str) -> "Amount":
        number, _, sides = text.partition("D")
        return Amount(int(number or 1), int(sides or 0))

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}D{self.sides}" if self.sides else str(self.number)

    def times(self, factor: int) -> "Amount":
        return Amount(self.number * factor, self.sides)

    @property
    def most(self) -> "Amount":
        return Amount(self.number * (self.sides or 1))

    def value(self, face: int) -> int:
        """A D3 is half a D6, rounded up."""
        return (face * self.sides + 5) // 6

    @property
    def odds(self) -> Odds:
        if not self.sides:
            return (*[0.0] * self.number, 1.0)
        return total([(0.0, *[1 / self.sides] * self.sides)] * self.number)


ONE, D3, D6 = Amount(1), Amount(1, 3), Amount(1, 6)


class Attack(Struct, frozen=True, cache_hash=True):
    name: str
    shots: Amount
    hit_on: int | None  # None hits without a roll
    wound_on: int | None
    save_on: int
    damage: Amount = ONE
    rerolls_ones: bool = False
    rerolls_wounds: bool = False
    is_blast: bool = False  # at a target in the void, where that matters
    rows: tuple[Row, ...] = ()  # how the numbers come about, each with its rule

    @property
    def hits(self) -> float:
        """The chance that one shot does."""
        return _chance(self.hit_on) * (1 + self.rerolls_ones * (self.hit_on is not None) / 6)

    @property
    def chance(self) -> float:
        """That one shot hits, wounds, and is not saved."""
        wound = _chance(self.wound_on)
        wound += self.rerolls_wounds * (1 - wound) * wound
        return self.hits * wound * (1 - _chance(self.save_on))


def wound_on(strength: int, toughness: int) -> int:
    """Z5.4"""
    if strength >= toughness:
        return 2 if strength >= 2 * toughness else 3 if strength > toughness else 4
    return 6 if 2 * strength <= toughness else 5


def needing(figure: int, modifier: int) -> int:
    """A 1 always fails, and a 6 is not always enough."""
    return min(max(figure - modifier, 2), NEVER)


@lru_cache(maxsize=4096)
def unsaved(attack: Attack) -> Odds:
    shots = attack.shots.odds
    return mixed(
        [
            (chance, tuple(binomial(count, wounds, attack.chance) for wounds in range(count + 1)))
            for count, chance in enumerate(shots)
            if chance
        ]
    )


@lru_cache(maxsize=4096)
def wounds_lost(attacks: tuple[Attack, ...], wounds: tuple[int, ...]) -> Odds:
    """By a unit whose models have so many wounds left, in the order in which they will be picked."""
    limits = [limit for limit, own in zip(accumulate(wounds), wounds, strict=True) for _ in range(own)]
    lost = [1.0] + [0.0] * len(limits)
    for attack in attacks:
        cases, damage = [], attack.damage.odds
        for chance in unsaved(attack):
            cases.append((chance, tuple(lost)))
            lost = _after_one(lost, damage, limits)
        mixture = mixed(cases)
        lost = [*mixture, *[0.0] * (len(limits) + 1 - len(mixture))]
    return tuple(lost)


def models_lost(lost: Odds, wounds: Sequence[int]) -> Odds:
    marks = [0, *accumulate(wounds), len(lost)]
    return tuple(fsum(lost[marks[i] : marks[i + 1]]) for i in range(len(wounds) + 1))


def gathered(attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    """Those that differ only in their shots, made into one."""
    found: dict[object, Attack] = {}
    for attack in attacks:
        key = attack.name, attack.shots.sides, attack.hit_on, attack.wound_on, attack.save_on, attack.damage
        if known := found.get(key):
            shots = Amount(known.shots.number + attack.shots.number, attack.shots.sides)
            attack = replace(known, shots=shots, rows=tuple(dict.fromkeys(known.rows + attack.rows)))
        found[key] = attack
    return tuple(found.values())


def _after_one(lost: Sequence[float], damage: Odds, limits: Sequence[int]) -> list[float]:
    """Z5.6: damage stops at the end of the model that it began on."""
    after = [0.0] * len(limits) + [lost[-1]]
    for before, limit in enumerate(limits):
        for amount, chance in enumerate(damage if lost[before] else ()):
            after[min(before + amount, limit)] += lost[before] * chance
    return after


def _chance(needed: int | None) -> float:
    return 1.0 if needed is None else sum(face >= needed for face in FACES) / 6
