"""The rolls to hit, to damage and to save for one attack, and their exact odds.

This is where turn 1 shooting (3.1), cover (3.3), the roll to damage (3.4), body cover (7.7), an Area weapon's
near miss (12.4), Focus (12.7) and Destroyer (12.9) reach the dice.
"""

from collections.abc import Generator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from game.engine.dice import FACES, Roll
from game.engine.odds import Odds, binomial, mean, mixture_of, total
from game.words import at_least

_NO_DAMAGE: Odds = (1.0,)


class Modifier(NamedTuple):
    """A labelled number that changes a roll, with the rule that gives it.

    On a roll to hit it is added to the score needed. On a search it is added to the die.
    """

    label: str
    value: int
    rule: str


class AttackNote(NamedTuple):
    """Something other than a modifier that affected an attack, for the odds panel and the log."""

    label: str
    value: str
    rule: str


class AttackKind(Enum):
    """The kind of an attack, on which the Dodge (12.1) and Tough rules depend."""

    SHOT = auto()
    CQB = auto()
    MASONRY = auto()


class Target(Struct, frozen=True):
    """The stats of a model or a garrison that matter when it is attacked."""

    armour: int
    dp: int | None = None  # the DP that it has left, beyond which damage is wasted; None for no limit
    evasion: int = 0
    passive_save: int | None = None  # the roll that its passive save needs, if it has one
    types: tuple[str, ...] = ()  # what it counts as, from `special_rules.TARGET_TYPES`
    special: tuple[str, ...] = ()  # its special rules, as its card spells them
    bulk: int = 0  # its second-edition armour plus its starting DP, which sets a Grav weapon's energy


class Attack(Struct, frozen=True, cache_hash=True):
    """An attack is one weapon's shots at one target, with all that affects the dice.

    `roll_attack` rolls it and `odds` gives its chances, so a preview and the dice use the same numbers. CQB,
    crashes and falling masonry are attacks too.
    """

    shots: int
    accuracy: int | None  # the roll needed to hit, before modifiers; None hits without a roll
    energy: int
    target: Target
    turn: int = 2  # the turn of the battle, which matters only if it is the first (3.1)
    soft_cover_rule: str = (
        ""  # the number of the rule that gives soft cover, from terrain or a wall, if any does
    )
    body_cover: bool = False  # the damage die counts as one lower (7.7)
    reaction: bool = False  # it is reaction fire (5.5, 12.6)
    save_per_damage_point: bool = False  # the target saves each point of damage, rather than each hit
    shooter_dp_lost: int = 0
    hull_down: bool = False  # the target is at least half hidden (3.3)
    kind: AttackKind = AttackKind.SHOT
    extra_modifiers: tuple[Modifier, ...] = ()  # other modifiers to hit, such as those of command cards
    notes: tuple[AttackNote, ...] = ()
    # Special rules set the rest.
    near_miss: int | None = None  # a miss other than a 1 still hits, with this much less energy (12.4)
    harmless: bool = False
    must_confirm_damage: bool = False  # each damage die that succeeds is rolled again
    evasion_ignored: int = 0
    focus: int = 0  # the energy that one hit gains for each other hit given up (12.7)
    six_always_damages: bool = False
    doubles: bool = True  # it can do double damage (3.4)
    doubles_from_hit: int | None = None  # a hit die this high does double damage with no damage roll (12.9)
    damage_multiplier: int = 1  # the damage is multiplied by this (12.8)

    @property
    def cover_rule(self) -> str:
        """Return the rule that gives the target cover, or "". Cover counts once, whatever its sources."""
        return "3.3" if self.hull_down else self.soft_cover_rule

    @property
    def modifiers(self) -> list[Modifier]:
        """Return what is added to the roll needed to hit: turn 1 (3.1), cover (3.3) and the rest."""
        modifiers = []
        if self.turn == 1:
            modifiers.append(Modifier("First turn", 2, "3.1"))
        if self.cover_rule:
            modifiers.append(Modifier("Cover", 2, self.cover_rule))
        if (evasion := self.target.evasion - self.evasion_ignored) > 0:
            modifiers.append(Modifier("Evasion", evasion, "12.3" if self.evasion_ignored else "3.3"))
        if self.reaction:
            modifiers.append(
                Modifier("Reaction fire", 2, "12.6" if "Infantry" in self.target.types else "5.5")
            )
        return modifiers + [modifier for modifier in self.extra_modifiers if modifier.value]

    @property
    def hit_on(self) -> int:
        """Return the roll needed to hit, or 1 if there is no roll. A 1 misses and a 6 hits (3.3)."""
        if self.accuracy is None:
            return 1
        return min(max(self.accuracy + sum(modifier.value for modifier in self.modifiers), 2), 6)

    @property
    def max_focus_energy(self) -> int:
        """Return the highest energy that Focus can give one hit (12.7)."""
        return min(self.energy + self.focus * (self.shots - 1), max(2 * self.energy, 9))

    def damage_result(self, face: int, energy: int) -> int:
        """Return the result of a roll to damage (3.4): 0 for none, 1 for damage, 2 for double damage.

        Energy equal to armour needs a 5, and a roll two higher than is needed does double damage.
        """
        if self.harmless:
            return 0
        needed = max(5 + self.target.armour - energy, 2)
        score = face - self._body_cover_penalty
        if score >= needed + 2 and self.doubles:
            return 2
        if score >= needed or (face == 6 and self.six_always_damages):
            return 1
        return 0

    def damage_roll_needed(self, result: int, energy: int | None = None) -> int | None:
        """Return the lowest roll that gives at least some result of `damage_result`, or None if none does."""
        if energy is None:
            energy = self.energy
        return next((face for face in FACES if self.damage_result(face, energy) >= result), None)

    def skips_damage_roll(self, face: int) -> bool:
        """Return whether Destroyer makes a hit die do its damage with no further roll.

        It works only if the shot could damage the target normally (12.9).
        """
        needed = 5 + self.target.armour - self.energy + self._body_cover_penalty
        can_damage = needed <= 6 and not self.harmless
        return self.doubles_from_hit is not None and face >= self.doubles_from_hit and can_damage

    @property
    def _body_cover_penalty(self) -> int:
        return 1 if self.body_cover else 0


class AttackRoll(NamedTuple):
    """The dice that one attack rolled, and the hits and damage that came of them."""

    hit_dice: tuple[int, ...]
    # The energy of each damage die, after Focus; a hit that cannot damage rolls no die.
    energies: tuple[int, ...]
    damage_dice: tuple[int, ...]
    rerolls: tuple[int, ...]
    save_dice: tuple[int, ...]
    hits: int
    damage: int


class _DiceRequest(NamedTuple):
    """The dice that one stage of an attack asks for."""

    verb: str  # what they are for, such as "to hit"
    needs: Sequence[int]  # the score that each die needs


def roll_attack(attack: Attack, roll: Roll) -> AttackRoll:
    """Roll one attack: to hit, to damage and to save (3.3, 3.4)."""
    return roll_together(attack, 1, roll)[0]


def roll_together(attack: Attack, times: int, roll: Roll) -> list[AttackRoll]:
    """Roll the same attack several times over, with one handful of dice for each stage."""
    attempts, results = [_resolve_in_stages(attack) for _ in range(times)], list[AttackRoll]()
    requests = [next(attempt) for attempt in attempts]
    while not results:
        needs = [at_least(needed) for request in requests for needed in request.needs]
        scores_text = f"on {needs[0]}" if len(set(needs)) == 1 else f"in this order: {', '.join(needs)}"
        faces = iter(roll(len(needs), f"{requests[0].verb} {scores_text}"))
        for i, attempt in enumerate(attempts):
            try:
                requests[i] = attempt.send(tuple(islice(faces, len(requests[i].needs))))
            except StopIteration as finished:
                results.append(finished.value)
    return results


def _resolve_in_stages(attack: Attack) -> Generator[_DiceRequest, tuple[int, ...], AttackRoll]:
    """Resolve an attack, yielding a request for each stage's dice and receiving their faces."""
    hit_needs = [] if attack.accuracy is None else [attack.hit_on] * attack.shots
    hit_dice = yield _DiceRequest("to hit", hit_needs)
    hits = [face for face in hit_dice if face >= attack.hit_on] if hit_dice else [0] * attack.shots
    destroyer_hits = sum(map(attack.skips_damage_roll, hits))

    energies = energies_after_focus(attack, len(hits) - destroyer_hits)
    if attack.near_miss is not None:
        near_misses = sum(1 < face < attack.hit_on for face in hit_dice)
        energies += (attack.energy - attack.near_miss,) * near_misses
    energies = tuple(energy for energy in energies if attack.damage_roll_needed(1, energy))
    damage_dice = yield _DiceRequest(
        "to damage", [attack.damage_roll_needed(1, energy) or 6 for energy in energies]
    )
    results = list(map(attack.damage_result, damage_dice, energies))

    rerolls: tuple[int, ...] = ()
    if attack.must_confirm_damage:
        again = [energy for energy, result in zip(energies, results, strict=True) if result]
        rerolls = yield _DiceRequest(
            "to damage again", [attack.damage_roll_needed(1, energy) or 6 for energy in again]
        )
        results = list(map(attack.damage_result, rerolls, again))
    results = [_destroyer_result(attack)] * destroyer_hits + results
    wounds = [result * attack.damage_multiplier for result in results if result]

    save_dice: tuple[int, ...] = ()
    if (save := attack.target.passive_save) is not None:
        if attack.save_per_damage_point:
            wounds = [1] * sum(wounds)
        save_dice = yield _DiceRequest("for the target to save", [save] * len(wounds))
        wounds = [wound for wound, face in zip(wounds, save_dice, strict=True) if face < save]
    return AttackRoll(hit_dice, energies, damage_dice, rerolls, save_dice, len(hits), sum(wounds))


def _destroyer_result(attack: Attack) -> int:
    """Return the result of a hit that skips the damage roll: double damage, where that is possible."""
    return 2 if attack.doubles else 1


@lru_cache(maxsize=512)
def energies_after_focus(attack: Attack, hits: int) -> tuple[int, ...]:
    """Return the energy of each hit that remains once Focus has given up others to raise it (12.7).

    The hits are combined in the way that does the most damage on average.
    """
    if not attack.focus or hits < 2:
        return (attack.energy,) * hits
    cap = attack.max_focus_energy
    plans = [
        (
            min(attack.energy + given_up * attack.focus, cap),
            *energies_after_focus(attack, hits - 1 - given_up),
        )
        for given_up in range(hits)
        if attack.energy + (given_up - 1) * attack.focus < cap
    ]
    return max(plans, key=lambda plan: round(mean(_odds_of_hits(attack, plan), attack.target.dp), 12))


@lru_cache(maxsize=512)
def odds(attack: Attack) -> Odds:
    """Return the exact chance of each amount of damage, not capped by the target's DP."""
    return mixture_of(odds_by_hits(attack))


@lru_cache(maxsize=512)
def odds_by_hits(attack: Attack) -> list[tuple[float, Odds]]:
    """Return, for each number of hits from none upward, its chance and the odds of damage given it."""
    hitting_faces = [face for face in FACES if face >= attack.hit_on]
    hit_chance = len(hitting_faces) / 6
    destroyer_chance = 0.0  # that a hit skips the damage roll
    if attack.accuracy is not None:
        destroyer_chance = sum(map(attack.skips_damage_roll, hitting_faces)) / len(hitting_faces)
    cases = []
    for hits in range(attack.shots + 1):
        chance = binomial(attack.shots, hits, hit_chance)
        if not chance:
            cases.append((chance, _NO_DAMAGE))
            continue
        misses = [_odds_of_miss(attack)] * (attack.shots - hits)
        ways = []
        for skipped in range(hits + 1 if destroyer_chance else 1):
            unrolled = [_odds_after_saves(attack, _destroyer_result(attack))] * skipped
            rolled = _odds_of_hits(attack, energies_after_focus(attack, hits - skipped))
            ways.append((binomial(hits, skipped, destroyer_chance), total([*unrolled, rolled, *misses])))
        cases.append((chance, mixture_of(ways)))
    return cases


def _odds_of_hits(attack: Attack, energies: Sequence[int]) -> Odds:
    return total(_odds_of_hit(attack, energy) for energy in energies)


@lru_cache(maxsize=512)
def _odds_of_hit(attack: Attack, energy: int) -> Odds:
    results = [attack.damage_result(face, energy) for face in FACES]
    if attack.must_confirm_damage:
        results = [second if first else 0 for first in results for second in results]
    return mixture_of([(1 / len(results), _odds_after_saves(attack, result)) for result in results])


def _odds_of_miss(attack: Attack) -> Odds:
    """Return the odds of damage from a miss. An Area weapon's still hits, unless it rolled a 1 (12.4)."""
    if attack.near_miss is None or attack.hit_on <= 2:
        return _NO_DAMAGE
    chance_of_one = 1 / (attack.hit_on - 1)
    near_miss = _odds_of_hit(attack, attack.energy - attack.near_miss)
    return mixture_of([(chance_of_one, _NO_DAMAGE), (1 - chance_of_one, near_miss)])


def _odds_after_saves(attack: Attack, result: int) -> Odds:
    """Return the odds of the damage that gets past the target's save, for a result of `damage_result`."""
    damage = result * attack.damage_multiplier
    saved = 0.0 if attack.target.passive_save is None else (7 - attack.target.passive_save) / 6
    if attack.save_per_damage_point or not damage:
        return total([(saved, 1 - saved)] * damage)
    return (saved, *[0.0] * (damage - 1), 1 - saved)
