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
from game.systems.eggzone.rules.house_rules import HouseRules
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
    """The kind of an attack, on which some rolls depend, and the Dodge (12.1) and Tough rules."""

    SHOT = auto()
    CQB = auto()
    MASONRY = auto()
    AREA_COLLAPSE = auto()  # its rolls to damage are fixed, whatever the armour (8.5.11)
    HAZARD = auto()  # anything else that no weapon does, such as a crash


class Target(Struct, frozen=True):
    """The stats of a model or a garrison that matter when it is attacked."""

    armour: int
    dp: int | None = None  # the DP that it has left, beyond which damage is wasted; None for no limit
    evasion: int = 0
    passive_save: int | None = None  # the roll that its passive save needs, if it has one
    types: tuple[str, ...] = ()  # what it counts as, from `special_rules.TARGET_TYPES`
    special: tuple[str, ...] = ()  # its special rules, as its card spells them
    bulk: int = 0  # its second-edition armour plus its starting DP, which sets a Grav weapon's energy

    @property
    def is_garrison(self) -> bool:
        return "Scenery" in self.types


class Attack(Struct, frozen=True, cache_hash=True):
    """An attack is one weapon's shots at one target, with all that affects the dice.

    `roll_attack` rolls it and `odds` gives its chances, so a preview and the dice use the same numbers. CQB,
    crashes and falling masonry are attacks too.
    """

    shots: int
    accuracy: int | None  # the roll needed to hit, before modifiers; None hits without a roll
    energy: int
    target: Target
    rules: HouseRules  # they give every figure that is not the weapon's or the target's own
    turn: int = 2  # the turn of the battle, which matters only if it is the first (3.1)
    soft_cover_rule: str = ""  # the rule that gives cover from terrain or a wall, if any does
    body_cover: bool = False  # the damage die counts as lower (7.7)
    reaction: bool = False  # it is reaction fire (5.5, 12.6)
    shooter_dp_lost: int = 0
    hull_down: bool = False  # enough of the target is hidden to give it cover (3.3)
    kind: AttackKind = AttackKind.SHOT
    extra_modifiers: tuple[Modifier, ...] = ()  # other modifiers to hit, such as those of command cards
    notes: tuple[AttackNote, ...] = ()
    # Special rules set the rest.
    near_misses_hit: bool = False  # all but the worst misses still hit, with less energy (12.4)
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
        rules, modifiers = self.rules, []
        if self.turn == 1:
            on_garrison = rules.first_turn_garrison_hit_roll - rules.garrison_hit_roll
            penalty = on_garrison if self.target.is_garrison else rules.first_turn_penalty
            modifiers.append(Modifier("First turn", penalty, "3.1"))
        if self.cover_rule:
            modifiers.append(Modifier("Cover", rules.cover_penalty, self.cover_rule))
        if (evasion := self.target.evasion - self.evasion_ignored) > 0:
            modifiers.append(Modifier("Evasion", evasion, "12.3" if self.evasion_ignored else "3.3"))
        if self.reaction and "Infantry" in self.target.types:
            modifiers.append(Modifier("Reaction fire", rules.flame_reaction_penalty, "12.6"))
        elif self.reaction:
            modifiers.append(Modifier("Reaction fire", rules.aa_reaction_penalty, "5.5"))
        return [modifier for modifier in (*modifiers, *self.extra_modifiers) if modifier.value]

    @property
    def hit_on(self) -> int:
        """Return the roll needed to hit, or 1 if there is no roll.

        Whatever a shot's modifiers, the lowest dice miss and the highest hit (3.3).
        """
        if self.accuracy is None:
            return 1
        if self.kind is not AttackKind.SHOT:
            return self.accuracy
        needed = self.accuracy + sum(modifier.value for modifier in self.modifiers)
        return min(max(needed, self.rules.always_misses + 1), self.rules.always_hits)

    @property
    def near_miss_faces(self) -> range:
        """Return the faces that miss, but with which an Area weapon still hits its target (12.4)."""
        return range(self.rules.blast_wild_miss + 1, self.hit_on) if self.near_misses_hit else range(0)

    @property
    def near_miss_energy(self) -> int:
        return max(self.energy - self.rules.blast_miss_energy_cut, 0)

    @property
    def max_focus_energy(self) -> int:
        """Return the highest energy that Focus can give one hit (12.7)."""
        limit = max(self.rules.focus_multiple * self.energy, self.rules.focus_limit)
        return min(self.energy + self.focus * (self.shots - 1), limit)

    @property
    def would_focus(self) -> bool:
        """Return whether Focus would combine any hits against this target, if every shot hit (12.7)."""
        return len(energies_after_focus(self, self.shots)) < self.shots

    def damage_result(self, face: int, energy: int) -> int:
        """Return the result of a roll to damage (3.4): 0 for none, 1 for damage, 2 for double damage."""
        if self.harmless:
            return 0
        if self.kind is AttackKind.AREA_COLLAPSE:
            needed, to_double = self.rules.area_collapse_damage_roll, self.rules.area_collapse_double_roll
        else:
            needed = self._score_to_damage(energy)
            to_double = needed + self.rules.double_damage_margin
        score = face - self.body_cover_penalty
        if score >= to_double and self.doubles:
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
        needed = self._score_to_damage(self.energy) + self.body_cover_penalty
        can_damage = needed <= 6 and not self.harmless
        return self.doubles_from_hit is not None and face >= self.doubles_from_hit and can_damage

    @property
    def body_cover_penalty(self) -> int:
        """Return what body cover takes off the damage die (7.7)."""
        return self.rules.body_cover_penalty if self.body_cover else 0

    def _score_to_damage(self, energy: int) -> int:
        """Return the score that some energy needs against the target's armour (3.4). It may be over 6."""
        return max(self.rules.equal_energy_roll + self.target.armour - energy, self.rules.best_damage_roll)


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
    energies += tuple(attack.near_miss_energy for face in hit_dice if face in attack.near_miss_faces)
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
        if attack.rules.save_per_damage_point:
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
    """Return the odds of damage from a miss, which for an Area weapon may be a near miss (12.4)."""
    if not attack.near_miss_faces:
        return _NO_DAMAGE
    chance = len(attack.near_miss_faces) / (attack.hit_on - 1)
    return mixture_of([(1 - chance, _NO_DAMAGE), (chance, _odds_of_hit(attack, attack.near_miss_energy))])


def _odds_after_saves(attack: Attack, result: int) -> Odds:
    """Return the odds of the damage that gets past the target's save, for a result of `damage_result`."""
    damage = result * attack.damage_multiplier
    saved = 0.0 if attack.target.passive_save is None else (7 - attack.target.passive_save) / 6
    if attack.rules.save_per_damage_point or not damage:
        return total([(saved, 1 - saved)] * damage)
    return (saved, *[0.0] * (damage - 1), 1 - saved)
