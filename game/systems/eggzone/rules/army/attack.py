"""One weapon's shots at one target: the dice (3.1, 3.3, 3.4, 12.4, 12.7), and their exact odds."""

from collections.abc import Generator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from game.engine.dice import FACES, Roll
from game.engine.odds import Odds, binomial, mean, mixed, total
from game.words import at_least


class Modifier(NamedTuple):
    label: str
    value: int
    rule: str


class Note(NamedTuple):
    """Something else that bore on an attack, for the odds panel and the log."""

    label: str
    value: str
    rule: str


class Blow(Enum):
    SHOT = auto()
    CQB = auto()
    MASONRY = auto()


class Target(Struct, frozen=True):
    armour: int
    dp: int | None = None  # what it has left, beyond which damage is wasted
    evasion: int = 0
    passive: int | None = None
    types: tuple[str, ...] = ()
    special: tuple[str, ...] = ()
    bulk: int = 0  # its second-edition armour plus its starting DP


class Attack(Struct, frozen=True, cache_hash=True):
    shots: int
    accuracy: int | None  # None hits without a roll
    energy: int
    target: Target
    turn: int = 2
    cover: str = ""  # the rule that gives it soft cover, from terrain or a wall
    body_cover: bool = False
    reaction: bool = False
    save_per_damage_point: bool = False
    shooter_dp_lost: int = 0
    hull_down: bool = False  # at least half hidden
    blow: Blow = Blow.SHOT
    further: tuple[Modifier, ...] = ()
    notes: tuple[Note, ...] = ()
    # Special rules set the rest.
    near_miss: int | None = None  # a miss other than a 1 still hits, with this much less energy
    harmless: bool = False
    rerolls_damage: bool = False
    evasion_ignored: int = 0
    focus: int = 0
    six_always_damages: bool = False
    doubles: bool = True
    doubles_from_hit: int | None = None
    multiple: int = 1

    @property
    def cover_rule(self) -> str:
        """Cover counts once, however many sources it has."""
        return "3.3" if self.hull_down else self.cover

    @property
    def modifiers(self) -> list[Modifier]:
        evasion = max(self.target.evasion - self.evasion_ignored, 0)
        candidates = [
            Modifier("First turn", 2 * (self.turn == 1), "3.1"),
            Modifier("Cover", 2 * bool(self.cover_rule), self.cover_rule),
            Modifier("Evasion", evasion, "12.3" if self.evasion_ignored else "3.3"),
            Modifier(
                "Reaction fire", 2 * self.reaction, "12.6" if "Infantry" in self.target.types else "5.5"
            ),
            *self.further,
        ]
        return [modifier for modifier in candidates if modifier.value]

    @property
    def hit_on(self) -> int:
        """3.3: a 1 always misses and a 6 always hits."""
        if self.accuracy is None:
            return 1
        return min(max(self.accuracy + sum(modifier.value for modifier in self.modifiers), 2), 6)

    @property
    def most_energy(self) -> int:
        """12.7: as far as Focus can raise one hit."""
        return min(self.energy + self.focus * (self.shots - 1), max(2 * self.energy, 9))

    def damage_roll(self, face: int, energy: int) -> int:
        """3.4: 0 for no damage, 1 for damage, 2 for double damage."""
        if self.harmless:
            return 0
        needed, score = max(5 + self.target.armour - energy, 2), face - self.body_cover
        if score >= needed + 2 and self.doubles:
            return 2
        return int(score >= needed or (face == 6 and self.six_always_damages))

    def lowest_face(self, result: int, energy: int | None = None) -> int | None:
        """The lowest damage roll that gives a result."""
        return next(
            (
                face
                for face in FACES
                if self.damage_roll(face, self.energy if energy is None else energy) >= result
            ),
            None,
        )

    def skips_damage_roll(self, face: int) -> bool:
        """12.9: only a shot that could damage the target anyway."""
        can_damage = 5 + self.target.armour - self.energy + self.body_cover <= 6 and not self.harmless
        return self.doubles_from_hit is not None and face >= self.doubles_from_hit and can_damage


class Rolled(NamedTuple):
    hit_dice: tuple[int, ...]
    energies: tuple[int, ...]  # by damage die, after Focus; a hit that cannot damage rolls none
    damage_dice: tuple[int, ...]
    rerolls: tuple[int, ...]
    save_dice: tuple[int, ...]
    hits: int
    damage: int


class _Wanted(NamedTuple):
    """One stage's dice."""

    verb: str
    needs: Sequence[int]  # by die


def roll_attack(attack: Attack, roll: Roll) -> Rolled:
    return roll_together(attack, 1, roll)[0]


def roll_together(attack: Attack, times: int, roll: Roll) -> list[Rolled]:
    """The same attack several times over, with one handful of dice for each stage."""
    attempts, results = [_stages(attack) for _ in range(times)], list[Rolled]()
    wanted = [next(attempt) for attempt in attempts]
    while not results:
        needs = [at_least(needed) for own in wanted for needed in own.needs]
        targets = f"on {needs[0]}" if len(set(needs)) == 1 else f"in this order: {', '.join(needs)}"
        faces = iter(roll(len(needs), f"{wanted[0].verb} {targets}"))
        for i, attempt in enumerate(attempts):
            try:
                wanted[i] = attempt.send(tuple(islice(faces, len(wanted[i].needs))))
            except StopIteration as finished:
                results.append(finished.value)
    return results


def _stages(attack: Attack) -> Generator[_Wanted, tuple[int, ...], Rolled]:
    """Hit, Focus, damage, double, multiple, save."""
    hit_dice = yield _Wanted("to hit", [attack.hit_on] * attack.shots * (attack.accuracy is not None))
    hits = [face for face in hit_dice if face >= attack.hit_on] if hit_dice else [0] * attack.shots
    sure = sum(map(attack.skips_damage_roll, hits))
    energies = focused(attack, len(hits) - sure)
    if attack.near_miss is not None:
        energies += (attack.energy - attack.near_miss,) * sum(1 < face < attack.hit_on for face in hit_dice)
    energies = tuple(energy for energy in energies if attack.lowest_face(1, energy))
    damage_dice = yield _Wanted("to damage", [attack.lowest_face(1, energy) or 6 for energy in energies])
    results, rerolls = list(map(attack.damage_roll, damage_dice, energies)), tuple[int, ...]()
    if attack.rerolls_damage:
        again = [energy for energy, result in zip(energies, results, strict=True) if result]
        rerolls = yield _Wanted("to damage again", [attack.lowest_face(1, energy) or 6 for energy in again])
        results = list(map(attack.damage_roll, rerolls, again))
    wounds = [result * attack.multiple for result in [1 + attack.doubles] * sure + results if result]
    save_dice: tuple[int, ...] = ()
    if (save := attack.target.passive) is not None:
        wounds = [1] * sum(wounds) if attack.save_per_damage_point else wounds
        save_dice = yield _Wanted("for the target to save", [save] * len(wounds))
        wounds = [wound for wound, face in zip(wounds, save_dice, strict=True) if face < save]
    return Rolled(hit_dice, energies, damage_dice, rerolls, save_dice, len(hits), sum(wounds))


@lru_cache(maxsize=512)
def focused(attack: Attack, hits: int) -> tuple[int, ...]:
    """The energy of each hit that is left after giving up others, for the most damage on average (12.7)."""
    if not attack.focus or hits < 2:
        return (attack.energy,) * hits
    cap = attack.most_energy
    plans = [
        (min(attack.energy + given_up * attack.focus, cap), *focused(attack, hits - 1 - given_up))
        for given_up in range(hits)
        if attack.energy + (given_up - 1) * attack.focus < cap
    ]
    return max(plans, key=lambda plan: round(mean(_damage_from(attack, plan), attack.target.dp), 12))


@lru_cache(maxsize=512)
def odds(attack: Attack) -> Odds:
    """Exact, and not capped by the target's DP."""
    return mixed(by_hits(attack))


@lru_cache(maxsize=512)
def by_hits(attack: Attack) -> list[tuple[float, Odds]]:
    """For each number of hits from none upward: its chance, and the odds given that number."""
    landed = [face for face in FACES if face >= attack.hit_on]
    hit = len(landed) / 6
    sure = sum(map(attack.skips_damage_roll, landed)) / len(landed) if attack.accuracy is not None else 0.0
    cases = []
    for hits in range(attack.shots + 1):
        chance, misses = binomial(attack.shots, hits, hit), [_one_miss(attack)] * (attack.shots - hits)
        ways = [
            (
                binomial(hits, skipped, sure),
                total(
                    [
                        *[_after_saves(attack, 1 + attack.doubles)] * skipped,
                        _damage_from(attack, focused(attack, hits - skipped)),
                        *misses,
                    ]
                ),
            )
            for skipped in range(hits + 1 if sure else 1)
            if chance
        ]
        cases.append((chance, mixed(ways) if ways else (1.0,)))
    return cases


def _damage_from(attack: Attack, energies: Sequence[int]) -> Odds:
    return total(_one_hit(attack, energy) for energy in energies)


@lru_cache(maxsize=512)
def _one_hit(attack: Attack, energy: int) -> Odds:
    results = [attack.damage_roll(face, energy) for face in FACES]
    if attack.rerolls_damage:
        results = [second if first else 0 for first in results for second in results]
    return mixed([(1 / len(results), _after_saves(attack, result)) for result in results])


def _one_miss(attack: Attack) -> Odds:
    """12.4"""
    if attack.near_miss is None or attack.hit_on <= 2:
        return (1.0,)
    wild = 1 / (attack.hit_on - 1)
    return mixed([(wild, (1.0,)), (1 - wild, _one_hit(attack, attack.energy - attack.near_miss))])


def _after_saves(attack: Attack, result: int) -> Odds:
    damage = result * attack.multiple
    saved = 0.0 if attack.target.passive is None else (7 - attack.target.passive) / 6
    if attack.save_per_damage_point or not damage:
        return total([(saved, 1 - saved)] * damage)
    return (saved, *[0.0] * (damage - 1), 1 - saved)
