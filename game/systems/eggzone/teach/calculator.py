"""The odds calculator: any squad against any target, with the modifiers as switches."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from game.engine.marks import Bar, Report, Row, Tone
from game.engine.odds import Odds, cap_odds, damage_chart, mean
from game.engine.verdict import ALLOWED, Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.army.units import CqbValue, Weapon
from game.systems.eggzone.rules.display.cqb import damage_rows, describe_dice
from game.systems.eggzone.rules.display.shooting.attack_odds import attack_rows
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.infantry import fortitude
from game.systems.eggzone.rules.queries.infantry.cqb import cqb_armour
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.shooting.targeting import just_disembarked
from game.systems.eggzone.rules.queries.shooting.weapons import has_dp_to_fire, mount_on, mounts_used_on
from game.systems.eggzone.teach.calculator_sides import CalculatorGarrison, CalculatorSquad, Combatant
from game.words import count_of


class Switch(StrEnum):
    """A circumstance of the attack that the player can turn on or off. Each value is its label."""

    FIRST_TURN = "First turn"
    COVER = "Cover"
    PARTLY_HIDDEN = "Partly hidden"
    BODY_COVER = "Body cover"
    REACTION = "Reaction fire"
    DISEMBARKED = "Just disembarked"
    CQB = "CQB"


_MEANINGS = {  # each switch's rule, and a text for `HouseRules.fill`
    Switch.FIRST_TURN: (
        "3.1",
        "{first_turn_penalty:In turn 1 a model is # harder to hit|In turn 1 a model is no harder to hit}, "
        "and a garrison is hit on {first_turn_garrison_hit_roll}",
    ),
    Switch.COVER: ("3.3", "From a wall, a ruin, a forest or a barricade"),
    Switch.PARTLY_HIDDEN: (
        "3.3",
        "Cover from being at least {cover_threshold} hidden, which Flame does not ignore. Cover counts once",
    ),
    Switch.BODY_COVER: ("7.7", "Infantry at a wall or in an area have this, as well as cover"),
    Switch.REACTION: ("5.5", "AA at an aircraft as it moves, or Flame at infantry"),
    Switch.DISEMBARKED: ("10.5", "From a hovercraft, in this turn"),
    Switch.CQB: ("7.9", "The two squads share a garrison, and fight instead of shooting"),
}


class WeaponLine(NamedTuple):
    """A line of the calculator's list: one of the shooter's weapons, or in CQB one of its ways to fight."""

    name: str
    figures: str
    mount: int  # of the lines that share a mount, at most one is on
    verdict: Verdict  # whether it may attack this target
    damage: float  # on average, from one model
    is_usual: bool = True  # if not, it is off unless the player picks it
    replaces: frozenset[int] = frozenset()  # the other mounts that it uses up, as the AA shot does (7.8)


@dataclass(frozen=True)
class Calculation:
    """One question put to the odds calculator, and its answer.

    It never changes: each control makes a new one. `damage`, `chart` and `explanation` are the answer. A
    switch that cannot apply stays set, and counts again once it can.
    """

    shooter: CalculatorSquad
    target: Combatant
    switches: frozenset[Switch] = frozenset()
    picks: Mapping[int, int | None] = field(default_factory=dict)  # each mount's line, or None to hold fire

    @property
    def rules(self) -> HouseRules:
        return self.shooter.rules

    # Changing it

    def with_shooter(self, shooter: CalculatorSquad) -> "Calculation":
        return dataclasses.replace(
            self, shooter=shooter, picks=self.picks if shooter.unit == self.shooter.unit else {}
        )

    def with_target(self, target: Combatant) -> "Calculation":
        return dataclasses.replace(self, target=target)._with_picks_still_valid(self)

    def with_rules(self, rules: HouseRules) -> "Calculation":
        """Ask the same question under other rules, which may change weapons and a garrison's DP."""
        target = dataclasses.replace(self.target, rules=rules)
        if target.dp < 1:
            target = dataclasses.replace(target, dp_lost=0)
        shooter = dataclasses.replace(self.shooter, rules=rules)
        has_same_lines = len(shooter.unit.armament) == len(self.shooter.unit.armament)
        return Calculation(shooter, target, self.switches, self.picks if has_same_lines else {})

    def with_switch_toggled(self, switch: Switch) -> "Calculation":
        return dataclasses.replace(self, switches=self.switches ^ {switch})._with_picks_still_valid(self)

    def with_line_toggled(self, index: int) -> "Calculation":
        """Turn a line on or off. Turning one on turns off those that cannot fire with it."""
        mount, firing = self.lines[index].mount, [self.lines[i] for i in self.firing]
        picks = {**self.picks, mount: None if index in self.firing else index}
        picks |= {line.mount: None for line in firing if mount in line.replaces}
        return dataclasses.replace(self, picks=picks)

    def with_sides_swapped(self) -> "Calculation | None":
        """Swap the shooter and the target. Return None if the target is a garrison, which cannot shoot."""
        return (
            Calculation(self.target, self.shooter, self.switches)
            if isinstance(self.target, CalculatorSquad)
            else None
        )

    def _with_picks_still_valid(self, before: "Calculation") -> "Calculation":
        """Forget the picks on a change to or from CQB, which has different lines."""
        if self.is_on(Switch.CQB) == before.is_on(Switch.CQB):
            return self
        return dataclasses.replace(self, picks={})

    # The switches

    def is_on(self, switch: Switch) -> bool:
        if (
            switch is Switch.REACTION
            and isinstance(self.target, CalculatorSquad)
            and self.target.unit.traits.is_fast
        ):
            return True  # 6.3
        return switch in self.switches and bool(self.can_switch(switch))

    def can_switch(self, switch: Switch) -> Verdict:
        """Return whether a switch can be moved. The verdict's text says what it means, or why it cannot."""
        refusal = next(self._refusals(switch), None)
        rule, meaning = _MEANINGS[switch]
        return Verdict(True, rule, self.rules.fill(meaning)) if refusal is None else refusal

    def _refusals(self, switch: Switch) -> Iterator[Verdict]:
        ours, target = self.shooter.unit, self.target
        theirs = target.unit if isinstance(target, CalculatorSquad) else None
        if switch is Switch.CQB:
            if not (theirs and theirs.is_infantry and ours.is_infantry):
                yield refused("7.9", "Only infantry fight in CQB, and only against infantry")
        elif self.is_on(Switch.CQB):
            yield refused("7.9.2", "CQB has no roll to hit, and no cover")
        elif switch is Switch.FIRST_TURN:
            if ours.traits.is_fast or (theirs and theirs.traits.is_fast):
                yield refused("6.1", "In turn 1 a fast mover is only a marker")
        elif theirs is None:
            yield refused("8.1", "Only the first turn modifies a shot at a garrison")
        elif switch in (Switch.COVER, Switch.PARTLY_HIDDEN) and theirs.is_large:
            yield refused("3.3", "Large units never have cover")
        elif switch is Switch.BODY_COVER and not theirs.is_infantry:
            yield refused("7.7", "Only infantry have body cover")
        elif switch is Switch.REACTION and theirs.traits.is_fast:
            yield refused("6.3", "Only reaction fire can hit a fast mover, so this stays on")
        elif switch is Switch.REACTION and not (target.is_flying or theirs.is_infantry):
            yield refused("5.5", "Only flying aircraft and infantry draw reaction fire")
        elif switch is Switch.DISEMBARKED and not self.shooter.rides_hovercraft:
            yield refused("10.5", "Only a hovercraft's passengers may, and none in its faction carries this")

    # The weapons

    @cached_property
    def lines(self) -> list[WeaponLine]:
        if self._enemy_in_cqb:
            return [
                WeaponLine(f"CQB {style}", describe_dice(attack), 0, ALLOWED, mean(odds(attack)))
                for style, attack in _cqb_attacks(self.shooter, self._enemy_in_cqb)
            ]
        unit, lines = self.shooter.unit, []
        for i, (weapon, fired) in enumerate(zip(unit.armament, self._weapons, strict=True)):
            figures = count_of(weapon.shots, "shot"), f"{weapon.accuracy}+", f"energy {weapon.energy}"
            lines.append(
                WeaponLine(
                    weapon.name,
                    ", ".join((*figures, *weapon.special)),
                    mount_on(unit, i),
                    matchup.may_fire(weapon, self.setting)
                    and has_dp_to_fire(weapon, self.shooter.dp, unit.dp, self.rules),
                    mean(matchup.damage_odds(fired, self.setting)) + self._fire_damage(fired),
                    self.target.is_flying or not weapon.traits.is_improvised,  # it needs a wall (7.8)
                    frozenset(mounts_used_on(unit, i) - {mount_on(unit, i)}),
                )
            )
        return lines

    @cached_property
    def firing(self) -> list[int]:
        """Return the indexes of the lines that are on: for each mount the one picked, or else the best."""
        mounts = dict[int, list[int]]()
        for i, line in enumerate(self.lines):
            if line.verdict and (line.is_usual or self.picks.get(line.mount) == i):
                mounts.setdefault(line.mount, []).append(i)
        chosen = sorted(
            max(indexes, key=lambda i: (i == self.picks.get(mount), self.lines[i].damage))
            for mount, indexes in mounts.items()
            if self.picks.get(mount, indexes[0]) is not None
        )
        replaced = {mount for i in chosen for mount in self.lines[i].replaces}
        return [i for i in chosen if self.lines[i].mount not in replaced]

    @cached_property
    def setting(self) -> Attack:
        """Return the target and the circumstances, as an attack that has no weapon yet."""
        return replace(
            matchup.setting_against(self.target.as_target, self.rules),
            turn=1 if self.is_on(Switch.FIRST_TURN) else 2,
            soft_cover_rule="3.3" if self.is_on(Switch.COVER) else "",
            hull_down=self.is_on(Switch.PARTLY_HIDDEN),
            body_cover=self.is_on(Switch.BODY_COVER),
            reaction=self.is_on(Switch.REACTION),
            extra_modifiers=(just_disembarked(self.rules),) if self.is_on(Switch.DISEMBARKED) else (),
            shooter_dp_lost=self.shooter.dp_lost,
        )

    @cached_property
    def _weapons(self) -> list[Weapon]:
        weapons = self.shooter.unit.armament
        if isinstance(self.target, CalculatorGarrison):
            return [matchup.weapon_against_garrison(weapon, self.rules) for weapon in weapons]
        return list(weapons)

    @property
    def _enemy_in_cqb(self) -> CalculatorSquad | None:
        return self.target if isinstance(self.target, CalculatorSquad) and self.is_on(Switch.CQB) else None

    def _fire_damage(self, weapon: Weapon) -> int:
        """Return the damage that a weapon does to a garrison with no roll (12.6)."""
        burns = weapon.traits.burns_garrisons and isinstance(self.target, CalculatorGarrison)
        return self.rules.flame_damage if burns else 0

    # The answer

    @cached_property
    def damage(self) -> Odds:
        """Return the chance of each amount of damage. The last is the chance of destroying the target."""
        if enemy := self._enemy_in_cqb:
            attacks = [_cqb_attacks(self.shooter, enemy)[i][1] for i in self.firing]
            return cap_odds(odds(attacks[0]) if attacks else (1.0,), enemy.strength)
        weapons = [self._weapons[i] for i in self.firing]
        burns = [self._fire_damage(weapon) for weapon in weapons] * self.shooter.models
        flat = sum(burns) if self.rules.each_flame_burns else max(burns, default=0)
        return cap_odds(
            (0.0,) * flat + matchup.total_damage_odds(weapons, self.setting, self.shooter.models),
            self.target.dp,
        )

    @property
    def fate(self) -> str:
        """Return the word for the target's losing all of its DP."""
        if self._enemy_in_cqb:
            return "wiped out"
        return "shot down" if self.target.is_flying else "destroyed"

    @property
    def chart(self) -> tuple[Bar, ...]:
        bars = damage_chart(self.damage, self.fate)
        return tuple(dataclasses.replace(bar, label=bar.label.removesuffix(" damage")) for bar in bars)

    @cached_property
    def explanation(self) -> Report:
        """Return the report that explains the odds step by step, or says why there is no attack."""
        rows = tuple(self._cqb_rows(self._enemy_in_cqb) if self._enemy_in_cqb else self._shooting_rows())
        if not self.firing:
            reasons = dict.fromkeys(line.verdict for line in self.lines if not line.verdict)
            why = "It has no weapons." if not self.lines else "Nothing is switched on that may attack."
            refusals = (Row(verdict.text, rule=verdict.rule, tone=Tone.WARN) for verdict in reasons)
            return Report("No attack", why, (*refusals, *rows))
        summary = "" if self._enemy_in_cqb else "Every shot is at the one target, in range, arc and sight."
        return Report("How the numbers come about", summary, rows)

    def _shooting_rows(self) -> Iterator[Row]:
        weapons = [self._weapons[i] for i in self.firing]
        for weapon in dict.fromkeys(weapons):
            attack, traits = matchup.attack_with(weapon, self.setting), weapon.traits
            count = weapons.count(weapon) * self.shooter.models
            shots = count_of(count * traits.bursts * attack.shots, "shot") if attack.shots else "no roll"
            yield Row(f"{count} × {weapon.name}", shots, weapon.added_by, True, Tone.OWN)
            if traits.burns_garrisons and attack.target.is_garrison:
                source = "From each" if self.rules.each_flame_burns else "Once for the whole squad"
                yield Row(source, f"{self.rules.flame_damage} damage", "12.6")
            else:
                yield from attack_rows(attack)
            if traits.is_improvised:
                yield Row("Only from a building's wall", rule="7.8", tone=Tone.WARN)

    def _cqb_rows(self, enemy: CalculatorSquad) -> Iterator[Row]:
        for i in self.firing:
            yield from _cqb_attack_rows(
                self.shooter, enemy, *_cqb_attacks(self.shooter, enemy)[i], is_reply=False
            )
        reply = max(_cqb_attacks(enemy, self.shooter), key=lambda choice: mean(odds(choice[1])))
        yield from _cqb_attack_rows(enemy, self.shooter, *reply, is_reply=True)


def _cqb_attacks(squad: CalculatorSquad, enemy: CalculatorSquad) -> list[tuple[CqbValue, Attack]]:
    return [
        (style, matchup.cqb_attack(style, squad.strength, enemy.unit, squad.rules))
        for style in squad.unit.cqb
    ]


def _cqb_attack_rows(
    squad: CalculatorSquad, enemy: CalculatorSquad, style: CqbValue, attack: Attack, *, is_reply: bool
) -> Iterator[Row]:
    verb, rule, tone = ("strike back", "7.9.3", Tone.WARN) if is_reply else ("strike", "7.9.2", Tone.OWN)
    yield Row(f"{squad.name} {verb}", describe_dice(attack), rule, True, tone)
    yield Row(
        f"CQB {style}, with {squad.strength} DP, on Def {cqb_armour(enemy.unit, enemy.rules)}", rule="10.7"
    )
    threshold = fortitude.fortitude_threshold(enemy.models * enemy.unit.dp, enemy.rules)
    yield from damage_rows(attack, enemy.name, enemy.strength, threshold, Tone.PLAIN)
