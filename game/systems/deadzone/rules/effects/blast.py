"""What a blast does to the models that it reaches (D6.2 to D6.4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from game.engine.events import Event, Removed
from game.engine.marks import Label, Mark, Row, Tone
from game.engine.odds import Odds, cap_odds, mixture_of, total
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.effects.aggression import describe_area_fire_odds, lower_aggression
from game.systems.deadzone.rules.effects.damage import Damage
from game.systems.deadzone.rules.effects.falls import Knockback
from game.systems.deadzone.rules.queries.blast import BlastCase, blast_cases
from game.systems.deadzone.rules.queries.dice import (
    Bonus,
    DiceTest,
    degree_of_success,
    dice_test_for,
    opposed_odds,
    pairs,
)
from game.systems.deadzone.rules.queries.passage import DIRECTIONS
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import CUBE, Square, centre_of, name_of

_NEIGHBOUR_DICE = 2  # extra Survive dice for a model that is not in the landing cube (D6.3)
_CASE_LABELS = {
    BlastCase.BELOW: "A: below",
    BlastCase.LEVEL: "C: hit",
    BlastCase.ABOVE: "D: in cover",
    BlastCase.SHELTERED: "sheltered",
}


@dataclass(frozen=True)
class Blast:
    """A blast is one explosion, of a grenade or of a weapon with the Blast trait.

    `rows` and `marks` preview it, and `explode` rolls it.
    """

    battle: Battle
    landing: Square
    attack: DiceTest
    by: ModelId  # the model that threw or fired it
    does_damage: bool = True

    @cached_property
    def cases(self) -> dict[Square, BlastCase]:
        return blast_cases(self.battle.cubes, self.landing)

    @cached_property
    def victims(self) -> dict[ModelId, BlastCase]:
        """The models that are hit, friends included, each with its cube's case."""
        hit = ((square, case) for square, case in self.cases.items() if case.is_hit)
        return {model: case for square, case in hit for model in self.battle.occupants(square)}

    def defence(self, model: ModelId) -> DiceTest:
        """Return the Survive test that a victim takes."""
        battle, case = self.battle, self.victims[model]
        if case is BlastCase.ABOVE:
            cover = Bonus("cover above", battle.figures.cover, "D6.2")
        else:
            is_in_cover = battle.squares[model] in battle.cubes.cover
            cover = Bonus("cover", battle.figures.cover if is_in_cover else 0, "D6.3")
        neighbour = Bonus("next cube", 0 if case is BlastCase.LANDING else _NEIGHBOUR_DICE, "D6.3")
        return dice_test_for(battle, model, Stat.SURVIVE, "D6.3", neighbour, cover)

    def damage_odds(self, model: ModelId) -> Odds:
        """Return the odds of the damage to a victim, including any from hitting a wall or falling."""
        hit, defence, directions = Damage(self.battle, model), self.defence(model), self._directions(model)

        def direct(is_knocked: bool) -> Odds:
            scores = pairs(self.attack, defence)
            return hit.odds_from_margins(
                (chance, ours - theirs if self.does_damage else 0)
                for chance, ours, theirs in scores
                if self._knocks_back(model, ours, theirs) == is_knocked
            )

        crash = mixture_of(
            [
                (1 / len(directions), Knockback(self.battle, model, direction).damage_odds)
                for direction in directions
            ]
        )
        both = mixture_of([(1, direct(False)), (1, total([direct(True), crash]))])
        return cap_odds(both, self.battle.models[model].wounds)

    def pin_chance(self, model: ModelId) -> float:
        """Return the chance that the blast lowers a victim's aggression."""
        return cap_odds(opposed_odds(self.attack, self.defence(model), _pins), 1)[1]

    def marks(self) -> Iterator[Mark]:
        for square, case in self.cases.items():
            yield layout.tint(
                square, layout.BLAST_TONES[case], hatched=case is BlastCase.LANDING, filled=case.is_hit
            )
            if words := _CASE_LABELS.get(case):
                x, y = centre_of(square)
                yield Label((x, y + 0.48 * CUBE), words, layout.BLAST_TONES[case], is_tag=True)

    def rows(self) -> Iterator[Row]:
        battle = self.battle
        yield self.attack.heading
        for model in sorted(
            self.victims, key=lambda victim: battle.side_of(victim) != battle.side_of(self.by)
        ):
            odds = describe_area_fire_odds(
                battle,
                model,
                self.pin_chance(model),
                self._aggression_after(model),
                self.damage_odds(model)[-1],
            )
            yield from self.defence(model).compact_rows(
                odds, battle.side_of(model) == battle.side_of(self.by)
            )
        for square in (square for square, case in self.cases.items() if not case.is_hit):
            why = "below the blast" if self.cases[square] is BlastCase.BELOW else "sheltered"
            yield from (
                Row(battle.name(model), why, "D6.2", tone=Tone.GOOD) for model in battle.occupants(square)
            )

    def explode(self, play: Play, clears: bool) -> None:
        """Roll the blast and apply it. Every victim rolls before any is moved."""
        battle, stage = self.battle, f"Blast in {name_of(self.landing)}"
        burst = Removed((), centre_of(self.landing), 0.8 * CUBE)
        text = stage if self.victims else f"{stage}, with nobody in its reach"
        play.log(Event(text, "D6.2", effect=burst))
        ours = self.attack.roll(play, stage, clears) if self.victims else 0
        scores = {model: self.defence(model).roll(play, stage) for model in self.victims}
        for model, theirs in scores.items():
            if not _pins(ours, theirs):
                play.log(Event(f"{battle.name(model)} doubles, and is untouched", "D6.3", detail=True))
                continue
            if ours > theirs and self.does_damage:
                Damage(play.now, model).inflict(play, ours - theirs, self.by)
            lower_aggression(play, model, self._aggression_after(model), "D6.3")
            if model in play.now.models and self._knocks_back(model, ours, theirs):
                direction, *others = self._directions(model)
                direction = (
                    roll_direction(play, f"{battle.name(model)} is thrown", "D6.3") if others else direction
                )
                Knockback(play.now, model, direction).apply(play, self.by)

    def _aggression_after(self, model: ModelId) -> Aggression:
        return min(self.battle.aggression(model), Aggression.ALERT).stepped(-1)

    def _knocks_back(self, model: ModelId, ours: int, theirs: int) -> bool:
        is_beaten = (
            ours >= theirs
            if self.victims[model] is BlastCase.LANDING
            else degree_of_success(ours, theirs) >= 2
        )
        return is_beaten and not self.battle.has(model, Skill.SENTRY)

    def _directions(self, model: ModelId) -> list[tuple[int, int]]:
        """Return the directions in which a victim may be knocked: outward, or any from the landing cube."""
        (x, y), (landing_x, landing_y) = self.battle.squares[model], self.landing
        return list(DIRECTIONS.values()) if (x, y) == self.landing else [(x - landing_x, y - landing_y)]


def roll_direction(play: Play, subject: str, rule: str) -> tuple[int, int]:
    """Roll and log a random direction, and return it as a step in columns and rows."""
    (face,) = play.roll(1, "for the direction: 1 is north, and the rest go clockwise")
    name, direction = list(DIRECTIONS.items())[face - 1]
    play.log(Event(f"{subject} {name}", rule, detail=True, dice=(face,), successes=(1,), label="Direction"))
    return direction


def _pins(ours: int, theirs: int) -> bool:
    return degree_of_success(theirs, ours) < 2
