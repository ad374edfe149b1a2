"""Which cubes a blast reaches, and what it does there (D6.2 to D6.4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from game.engine.events import Event, Removed
from game.engine.marks import Label, Mark, Row, Tone, percent
from game.engine.odds import Odds, capped
from game.rules.deadzone import layout
from game.rules.deadzone.aggression import cow
from game.rules.deadzone.battle import Battle, Play
from game.rules.deadzone.damage import Harm
from game.rules.deadzone.dice import Bonus, Test, degree, opposed, taken_by
from game.rules.deadzone.forces import Skill
from game.rules.deadzone.passage import DIRECTIONS, is_open, shifted
from game.rules.deadzone.side_view import Notes
from game.rules.deadzone.state import Aggression
from game.table.cubes import CUBE, Cubes, Square, centre_of, name_of

_NEIGHBOUR = 2  # D6.3: Survive dice
_EACH_LEVEL = 2  # D6.4: dice for each level fallen after the first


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
    by: str
    does_damage: bool = True

    @cached_property
    def cases(self) -> dict[Square, Case]:
        return cases(self.battle.cubes, self.landing)

    @cached_property
    def victims(self) -> dict[str, Case]:
        """Friends too."""
        hit = ((square, case) for square, case in self.cases.items() if case.is_hit)
        return {model: case for square, case in hit for model in self.battle.occupants(square)}

    def defence(self, model: str) -> Test:
        battle, case = self.battle, self.victims[model]
        if case is Case.ABOVE:
            cover = Bonus("cover above", battle.figures.cover, "D6.2")
        else:
            cover = Bonus(
                "cover", battle.figures.cover * (battle.squares[model] in battle.cubes.cover), "D6.3"
            )
        neighbour = Bonus("next cube", _NEIGHBOUR * (case is not Case.LANDING), "D6.3")
        return taken_by(battle, model, "Survive", "D6.3", neighbour, cover)

    def damage(self, model: str) -> Odds:
        """By the blast itself, before any fall."""
        return Harm(self.battle, model).odds(
            self.attack, self.defence(model), lambda ours, theirs: (ours - theirs) * self.does_damage
        )

    def pinning(self, model: str) -> float:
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
        for model in self.victims:
            odds = f"{percent(self.pinning(model))} pinned"
            odds += f", {percent(self.damage(model)[-1])} killed" * self.does_damage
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
            cow(play, model, min(battle.aggression(model), Aggression.ALERT).stepped(-1), "D6.3")
            if model in play.now.models and not battle.has(model, Skill.SENTRY):
                self._hurl(play, model, ours, theirs)

    def _hurl(self, play: Play, model: str, ours: int, theirs: int) -> None:
        square = self.battle.squares[model]
        if square == self.landing and ours >= theirs:
            way = roll_direction(play, f"{self.battle.name(model)} is thrown", "D6.3")
            _knock(play, model, shifted(square, way), self.by)
        elif square != self.landing and degree(ours, theirs) >= 2:
            _knock(
                play,
                model,
                shifted(square, (square[0] - self.landing[0], square[1] - self.landing[1])),
                self.by,
            )


def roll_direction(play: Play, subject: str, rule: str) -> tuple[int, int]:
    (face,) = play.roll(1, f"for which way {subject}: 1 is north, and the rest go clockwise")
    name, way = list(DIRECTIONS.items())[face - 1]
    play.log(Event(f"{subject} {name}", rule, detail=True, dice=(face,), successes=(1,)))
    return way


def _pins(ours: int, theirs: int) -> bool:
    return degree(theirs, ours) < 2


def _knock(play: Play, model: str, to: Square, by: str) -> None:
    """D6.4"""
    battle, name, level = play.now, play.now.name(model), play.now.level(model)
    is_free = is_open(battle.cubes, battle.squares[model], to, level)
    if to not in battle.cubes.levels or (is_free and not battle.check_room(model, to)):
        play.log(Event(f"{name} has nowhere to go, and stays put", "D6.4", detail=True))
    elif not is_free:
        _crash(play, model, "Hitting the wall", 0, by)
    else:
        play.now, moved = layout.walk(battle, model, [to])
        play.log(Event(f"{name} is knocked into {name_of(to)}", "D6.4", detail=True, effect=moved))
        if drop := level - battle.cubes.levels[to]:
            _crash(play, model, "The fall", _EACH_LEVEL * (drop - 1), by)


def _crash(play: Play, model: str, cause: str, more: int, by: str) -> None:
    figures, stage = play.now.figures, f"{play.now.name(model)}: {cause.lower()}"
    ours = Test(cause, None, "", figures.crash_needs, "D6.4", base=figures.crash_dice + more).roll(
        play, stage
    )
    if (margin := ours - taken_by(play.now, model, "Survive", "D6.4").roll(play, stage)) > 0:
        Harm(play.now, model).inflict(play, margin, by)
