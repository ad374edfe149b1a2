"""One unit's fire at another: whether it may, with what dice, and at what odds (X4.2, X4.3)."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from game.engine.marks import Label, Mark, Report, Row, Stroke, Tone, percent
from game.engine.odds import Odds, capped, damage_chart, mean
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.fire import Fire, failed_saves
from game.systems.deathzap.rules.setup import Mission
from game.systems.skirmish.rules.state.ids import UnitId
from game.table.measure import TOLERANCE, Point, inches
from game.words import at_least, counted, says


def range_dice(mission: Mission, gap: float) -> int:
    """X4.3: one for each band that is exceeded."""
    return max(math.ceil((gap - TOLERANCE) / mission.range_band) - 1, 0)


class Volley:
    def __init__(self, battle: Battle, unit: UnitId, target: UnitId) -> None:
        self.battle, self.unit, self.target = battle, unit, target
        sights = {
            model: [foe for foe in battle.seen(model) if battle.soldiers[foe].unit == target]
            for model in battle.places_of(unit)
            if battle.soldiers[model].weapons
        }
        self.aims = {model: foes[0] for model, foes in sights.items() if foes}
        self.weapons = Counter(own for model in self.aims for own in battle.soldiers[model].weapons)
        self.is_sharp = all(weapon.ignores_range_and_cover for weapon in self.weapons)  # X4.9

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
        """The target's own dice, those for range, and those for cover."""
        battle, own = self.battle, self.battle.profile(self.target).defence
        if self.is_sharp:
            return own, 0, 0
        return own, range_dice(battle.mission, self.gap), battle.cover(self.target).dice(battle.mission)

    @cached_property
    def fire(self) -> Fire:
        size = self.battle.size(self.target)
        shots = tuple((weapon, count * weapon.shots_at(size)) for weapon, count in self.weapons.items())
        return Fire(shots, sum(self.defence), size, self.battle.profile(self.target).save)

    @cached_property
    def odds(self) -> Odds:
        """Of the wounds that it takes. The last entry is for all that the target has left."""
        return capped(failed_saves(self.fire), self.battle.health(self.target))

    @property
    def share(self) -> float:
        """Of what the target has left, on average."""
        return mean(self.odds) / self.battle.health(self.target)

    @property
    def special_rules(self) -> tuple[str, ...]:
        return (*["X4.8"] * any(own.shots == "size" for own in self.weapons), *["X4.9"] * self.is_sharp)

    @property
    def lines(self) -> tuple[tuple[Point, Point], ...]:
        return tuple((self.battle.at(model), self.battle.at(foe)) for model, foe in self.aims.items())

    @property
    def expectation(self) -> str:
        return f"{mean(self.odds):.1f} wounds on average, {percent(self.odds[-1])} to destroy"

    def marks(self) -> tuple[Mark, ...]:
        text = f"{inches(self.gap)} · {self.fire.defence} defence dice · {mean(self.odds):.1f} wounds"
        top = min(self.battle.places_of(self.target).values(), key=lambda at: at[1])
        label = Label(top, text, Tone.OWN, self.battle.profile(self.target).radius)
        return *(Stroke(line, Tone.OWN, width=1) for line in self.lines), label

    def report(self) -> Report:
        battle, target = self.battle, self.target
        summary = f"{self.expectation}."
        if waiting := battle.turn.wounds.get(target):
            summary += f" That is on top of {counted(waiting, 'wound')} still to come off."
        chart = damage_chart(self.odds, "destroyed", "lost")
        return Report(f"Fire at {battle.name(target)}", summary, tuple(self._rows()), chart)

    def _rows(self) -> Iterator[Row]:
        fire, (own, far, cover) = self.fire, self.defence
        for weapon, count in fire.shots:
            figures = f"{counted(count, 'shot')}, S{weapon.strength} D{weapon.damage}"
            yield Row(weapon.name, figures, "X4.8" if weapon.shots == "size" else "X4.2")
        if self.is_sharp:
            yield Row(f"Defence {own}, ignoring range and cover", rule="X4.9")
        else:
            ground = self.battle.cover(self.target)
            yield Row(f"Defence {own}, {inches(self.gap)}, {ground}", f"{own}+{far}+{cover}", "X4.3")
        yield Row(f"A shot passes {fire.defence} defence dice", percent(fire.unblocked), "X4.4", True)
        yield Row(f"A Strength die strikes Size {fire.size}", percent(fire.striking), "X4.5", True)
        yield Row(f"A save on {at_least(fire.save)} fails", percent(fire.failing), "X4.6", True)


def volleys(battle: Battle, unit: UnitId) -> list[Volley]:
    """At each enemy unit. Those that would do most come first, and those that are refused last."""
    every = (Volley(battle, unit, foe) for foe in battle.on_board(1 - battle.units[unit].side))
    return sorted(every, key=lambda own: -own.share if own.verdict else 1)


def may_shoot(battle: Battle, unit: UnitId) -> Verdict:
    """Whenever its grade comes."""
    if unit in battle.state.panicked:
        return refused("X3.2", says(battle.name(unit), "is panicked, and may not shoot"))
    if not any(Volley(battle, unit, foe).verdict for foe in battle.on_board(1 - battle.units[unit].side)):
        return refused("X4.2", says(battle.name(unit), "has nothing to shoot at"))
    return ALLOWED


def best_volley(battle: Battle, unit: UnitId) -> Volley | None:
    return volleys(battle, unit)[0] if may_shoot(battle, unit) else None


def threats(battle: Battle, unit: UnitId) -> list[Volley]:
    """Every enemy unit's fire at it."""
    foes = (own for own in battle.on_board(1 - battle.units[unit].side) if own not in battle.state.panicked)
    return [volley for foe in foes if (volley := Volley(battle, foe, unit)).verdict]
