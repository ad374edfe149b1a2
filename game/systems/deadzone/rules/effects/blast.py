"""Which cubes a blast reaches, and what it does there (D6.2 to D6.4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from game.engine.events import Event, Removed
from game.engine.marks import Label, Mark, Row, Tone
from game.engine.odds import Odds, capped, mixed, total
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.drawing.side_view import Notes
from game.systems.deadzone.rules.effects.aggression import cow, in_words
from game.systems.deadzone.rules.effects.damage import Harm
from game.systems.deadzone.rules.effects.falls import Knock
from game.systems.deadzone.rules.queries.dice import Bonus, Test, degree, opposed, pairs, taken_by
from game.systems.deadzone.rules.queries.passage import DIRECTIONS, is_open
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import CUBE, Cubes, Square, centre_of, name_of

_NEIGHBOUR = 2  # D6.3: Survive dice


class Case(StrEnum):
    """D6.2: how a cube stands to a blast. The letters are those of the designer's diagram."""

    LANDING = "where it lands"
    BELOW = "A"
    LEVEL = "C"
    ABOVE = "D"
    SHELTERED = "sheltered"

    @property
    def is_hit(self) -> bool:
        return self not in (Case.BELOW, Case.SHELTERED)


_TONES = {
    Case.LANDING: Tone.BAD,
    Case.LEVEL: Tone.BAD,
    Case.ABOVE: Tone.WARN,
    Case.BELOW: Tone.GOOD,
    Case.SHELTERED: Tone.GOOD,
}
_WORDS = {
    Case.BELOW: "A: below",
    Case.LEVEL: "C: hit",
    Case.ABOVE: "D: in cover",
    Case.SHELTERED: "sheltered",
}


def cases(cubes: Cubes, landing: Square) -> dict[Square, Case]:
    """Of the landing square and its neighbours. It goes sideways and up, but never down."""
    found = {landing: Case.LANDING}
    for square in cubes.around(landing):
        rise = cubes.levels[square] - cubes.levels[landing]
        is_reached = rise <= 1 and is_open(cubes, landing, square, cubes.levels[square])
        found[square] = (
            Case.BELOW
            if rise < 0
            else Case.SHELTERED
            if not is_reached
            else Case.ABOVE
            if rise
            else Case.LEVEL
        )
    return found


@dataclass(frozen=True)
class Blast:
    battle: Battle
    landing: Square
    attack: Test
    by: ModelId
    does_damage: bool = True

    @cached_property
    def cases(self) -> dict[Square, Case]:
        return cases(self.battle.cubes, self.landing)

    @cached_property
    def victims(self) -> dict[ModelId, Case]:
        """Friends too."""
        hit = ((square, case) for square, case in self.cases.items() if case.is_hit)
        return {model: case for square, case in hit for model in self.battle.occupants(square)}

    def defence(self, model: ModelId) -> Test:
        battle, case = self.battle, self.victims[model]
        if case is Case.ABOVE:
            cover = Bonus("cover above", battle.figures.cover, "D6.2")
        else:
            cover = Bonus(
                "cover", battle.figures.cover * (battle.squares[model] in battle.cubes.cover), "D6.3"
            )
        neighbour = Bonus("next cube", _NEIGHBOUR * (case is not Case.LANDING), "D6.3")
        return taken_by(battle, model, Stat.SURVIVE, "D6.3", neighbour, cover)

    def damage(self, model: ModelId) -> Odds:
        """With any fall or wall that it is knocked into."""
        harm, defence, ways = Harm(self.battle, model), self.defence(model), self._ways(model)

        def direct(is_hurled: bool) -> Odds:
            scores = pairs(self.attack, defence)
            return harm.of_margins(
                (chance, (ours - theirs) * self.does_damage)
                for chance, ours, theirs in scores
                if self._hurls(model, ours, theirs) == is_hurled
            )

        crash = mixed([(1 / len(ways), Knock(self.battle, model, way).damage) for way in ways])
        both = mixed([(1, direct(False)), (1, total([direct(True), crash]))])
        return capped(both, self.battle.models[model].wounds)

    def pinning(self, model: ModelId) -> float:
        return capped(opposed(self.attack, self.defence(model), _pins), 1)[1]

    def marks(self) -> Iterator[Mark]:
        for square, case in self.cases.items():
            yield layout.tint(square, _TONES[case], hatched=case is Case.LANDING, filled=case.is_hit)
            if words := _WORDS.get(case):
                x, y = centre_of(square)
                yield Label((x, y + 0.48 * CUBE), words, _TONES[case], is_tag=True)

    def notes(self) -> Notes:
        """For the side view, which shows the air that it fills as well as the floors."""
        levels, level = self.battle.cubes.levels, self.battle.cubes.levels[self.landing]
        notes = {
            (square, levels[square]): (_TONES[case], case.value * (len(case.value) == 1))
            for square, case in self.cases.items()
        }
        return notes | ({(self.landing, level - 1): (Tone.GOOD, "B")} if level else {})

    def rows(self) -> Iterator[Row]:
        battle = self.battle
        yield self.attack.heading
        for model in sorted(self.victims, key=lambda own: battle.side_of(own) != battle.side_of(self.by)):
            odds = in_words(battle, model, self.pinning(model), self._cowed(model), self.damage(model)[-1])
            yield from self.defence(model).brief(odds, battle.side_of(model) == battle.side_of(self.by))
        for square in (square for square, case in self.cases.items() if not case.is_hit):
            why = "below the blast" if self.cases[square] is Case.BELOW else "sheltered"
            yield from (
                Row(battle.name(model), why, "D6.2", tone=Tone.GOOD) for model in battle.occupants(square)
            )

    def explode(self, play: Play, clears: bool) -> None:
        """Every model rolls before any is moved."""
        battle, stage = self.battle, f"Blast in {name_of(self.landing)}"
        burst = Removed((), centre_of(self.landing), 0.8 * CUBE)
        play.log(Event(stage + ", with nobody in its reach" * (not self.victims), "D6.2", effect=burst))
        ours = self.attack.roll(play, stage, clears) if self.victims else 0
        scores = {model: self.defence(model).roll(play, stage) for model in self.victims}
        for model, theirs in scores.items():
            if not _pins(ours, theirs):
                play.log(Event(f"{battle.name(model)} doubles, and is untouched", "D6.3", detail=True))
                continue
            if ours > theirs and self.does_damage:
                Harm(play.now, model).inflict(play, ours - theirs, self.by)
            cow(play, model, self._cowed(model), "D6.3")
            if model in play.now.models and self._hurls(model, ours, theirs):
                way, *others = self._ways(model)
                way = roll_direction(play, f"{battle.name(model)} is thrown", "D6.3") if others else way
                Knock(play.now, model, way).deliver(play, self.by)

    def _cowed(self, model: ModelId) -> Aggression:
        return min(self.battle.aggression(model), Aggression.ALERT).stepped(-1)

    def _hurls(self, model: ModelId, ours: int, theirs: int) -> bool:
        is_beaten = ours >= theirs if self.victims[model] is Case.LANDING else degree(ours, theirs) >= 2
        return is_beaten and not self.battle.has(model, Skill.SENTRY)

    def _ways(self, model: ModelId) -> list[tuple[int, int]]:
        """Outward, or from the landing cube any way."""
        (x, y), (left, top) = self.battle.squares[model], self.landing
        return list(DIRECTIONS.values()) if (x, y) == self.landing else [(x - left, y - top)]


def roll_direction(play: Play, subject: str, rule: str) -> tuple[int, int]:
    (face,) = play.roll(1, "for the direction: 1 is north, and the rest go clockwise")
    name, way = list(DIRECTIONS.items())[face - 1]
    play.log(Event(f"{subject} {name}", rule, detail=True, dice=(face,), successes=(1,)))
    return way


def _pins(ours: int, theirs: int) -> bool:
    return degree(theirs, ours) < 2
