"""One unit's fire at another: whether it may, with what dice, and at what odds (X4.2, X4.3)."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from game.engine.marks import Label, Mark, Report, Row, Stroke, Tone, percent
from game.engine.odds import Odds, cap_odds, damage_chart, mean
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.setup import Mission
from game.systems.deathzap.rules.volley_dice import VolleyDice, failed_saves
from game.systems.skirmish.rules.state.ids import UnitId
from game.table.measure import TOLERANCE, Point, inches
from game.words import at_least, count_of, with_verb


def range_dice(mission: Mission, gap: float) -> int:
    """Return the defence dice that range adds: one for each band that is exceeded (X4.3)."""
    return max(math.ceil((gap - TOLERANCE) / mission.range_band) - 1, 0)


class Volley:
    """A volley is one unit's fire at another.

    `verdict` says whether it is allowed, `dice` says what it rolls, and `odds` and `report` predict it.
    """

    def __init__(self, battle: Battle, unit: UnitId, target: UnitId) -> None:
        self.battle, self.unit, self.target = battle, unit, target
        seen_by_model = {
            model: [enemy for enemy in battle.enemies_seen_by(model) if battle.soldiers[enemy].unit == target]
            for model in battle.places_of(unit)
            if battle.soldiers[model].weapons
        }
        # Each armed model that can see the target, with one model of the target that it sees.
        self.aims = {model: enemies[0] for model, enemies in seen_by_model.items() if enemies}
        self.weapons = Counter(weapon for model in self.aims for weapon in battle.soldiers[model].weapons)
        self.ignores_range_and_cover = all(weapon.ignores_range_and_cover for weapon in self.weapons)  # X4.9

    @cached_property
    def verdict(self) -> Verdict:
        name = self.battle.name
        if not self.aims:
            return refused("X4.2", f"No armed model of {name(self.unit)} can see {name(self.target)}")
        if not self.battle.health(self.target):
            return refused("X4.2", f"{name(self.target)} will already fall when this grade has fired")
        return ALLOWED

    @cached_property
    def gap(self) -> float:
        return self.battle.range_to(self.unit, self.target)

    @cached_property
    def defence(self) -> tuple[int, int, int]:
        """The target's defence dice in three parts: from its profile, for range and for cover."""
        battle, basic = self.battle, self.battle.profile(self.target).defence
        if self.ignores_range_and_cover:
            return basic, 0, 0
        return basic, range_dice(battle.mission, self.gap), battle.cover(self.target).dice(battle.mission)

    @cached_property
    def dice(self) -> VolleyDice:
        size = self.battle.size(self.target)
        shots = tuple((weapon, count * weapon.shots_at(size)) for weapon, count in self.weapons.items())
        return VolleyDice(shots, sum(self.defence), size, self.battle.profile(self.target).save)

    @cached_property
    def odds(self) -> Odds:
        """The chance of each number of wounds lost. The last entry is the chance of destroying the target."""
        return cap_odds(failed_saves(self.dice), self.battle.health(self.target))

    @property
    def damage_fraction(self) -> float:
        """The fraction of the target's remaining wounds that it loses, on average."""
        return mean(self.odds) / self.battle.health(self.target)

    @property
    def special_rules(self) -> tuple[str, ...]:
        """The numbers of the special weapon rules that apply, for the log."""
        rules = []
        if any(weapon.shots == "size" for weapon in self.weapons):
            rules.append("X4.8")
        if self.ignores_range_and_cover:
            rules.append("X4.9")
        return tuple(rules)

    @property
    def lines(self) -> tuple[tuple[Point, Point], ...]:
        return tuple((self.battle.at(model), self.battle.at(enemy)) for model, enemy in self.aims.items())

    @property
    def odds_in_words(self) -> str:
        """The likely result, in words."""
        return f"{mean(self.odds):.1f} wounds on average, {percent(self.odds[-1])} to destroy"

    def marks(self) -> tuple[Mark, ...]:
        text = f"{inches(self.gap)} · {self.dice.defence} defence dice · {mean(self.odds):.1f} wounds"
        top = min(self.battle.places_of(self.target).values(), key=lambda at: at[1])
        label = Label(top, text, Tone.OWN, self.battle.profile(self.target).radius)
        return *(Stroke(line, Tone.OWN, width=1) for line in self.lines), label

    def report(self) -> Report:
        battle, target = self.battle, self.target
        summary = f"{self.odds_in_words}."
        if waiting := battle.turn.wounds.get(target):
            summary += f" That is on top of {count_of(waiting, 'wound')} still to come off."
        chart = damage_chart(self.odds, "destroyed", "lost")
        return Report(f"Fire at {battle.name(target)}", summary, tuple(self._rows()), chart)

    def _rows(self) -> Iterator[Row]:
        dice, (basic, for_range, for_cover) = self.dice, self.defence
        for weapon, count in dice.shots:
            numbers = f"{count_of(count, 'shot')}, S{weapon.strength} D{weapon.damage}"
            yield Row(weapon.name, numbers, "X4.8" if weapon.shots == "size" else "X4.2")
        if self.ignores_range_and_cover:
            yield Row(f"Defence {basic}, ignoring range and cover", rule="X4.9")
        else:
            cover = self.battle.cover(self.target)
            yield Row(
                f"Defence {basic}, {inches(self.gap)}, {cover}", f"{basic}+{for_range}+{for_cover}", "X4.3"
            )
        yield Row(f"A shot passes {dice.defence} defence dice", percent(dice.unblocked_chance), "X4.4", True)
        yield Row(f"A Strength die strikes Size {dice.size}", percent(dice.strike_chance), "X4.5", True)
        yield Row(f"A save on {at_least(dice.save)} fails", percent(dice.failed_save_chance), "X4.6", True)


def volleys(battle: Battle, unit: UnitId) -> list[Volley]:
    """Return a unit's volley at each enemy unit.

    The most damaging come first, and those that are refused last.
    """
    all_volleys = (
        Volley(battle, unit, enemy) for enemy in battle.units_on_board(1 - battle.units[unit].side)
    )
    return sorted(all_volleys, key=lambda volley: -volley.damage_fraction if volley.verdict else 1)


def may_shoot(battle: Battle, unit: UnitId) -> Verdict:
    """Check that a unit is not panicked and has a target, whichever grade is shooting just now."""
    if unit in battle.state.panicked:
        return refused("X3.2", with_verb(battle.name(unit), "is panicked, and may not shoot"))
    if not any(
        Volley(battle, unit, enemy).verdict for enemy in battle.units_on_board(1 - battle.units[unit].side)
    ):
        return refused("X4.2", with_verb(battle.name(unit), "has nothing to shoot at"))
    return ALLOWED


def best_volley(battle: Battle, unit: UnitId) -> Volley | None:
    return volleys(battle, unit)[0] if may_shoot(battle, unit) else None


def threats(battle: Battle, unit: UnitId) -> list[Volley]:
    """Return the volley of every enemy unit that could fire at a unit."""
    enemies = (
        enemy
        for enemy in battle.units_on_board(1 - battle.units[unit].side)
        if enemy not in battle.state.panicked
    )
    return [volley for enemy in enemies if (volley := Volley(battle, enemy, unit)).verdict]
