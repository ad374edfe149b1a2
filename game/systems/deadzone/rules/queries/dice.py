"""Tests on d8s (D1.3). One `Test` gives the odds, the rows that explain them, and the roll."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from game.engine.dice import counted_dice
from game.engine.events import FAILED, LIT, PASSED, Event, Laid, Stakes
from game.engine.marks import Row, Tone
from game.engine.odds import Odds, total
from game.systems.deadzone.rules.army.forces import Stat
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.skirmish.rules.state.ids import ModelId
from game.words import signed

SIDES = 8
USUAL = 3

_LONGEST_RUN = 9  # of 8s that the odds allow for. More come once in a hundred million dice


class Bonus(NamedTuple):
    reason: str
    dice: int
    rule: str


@dataclass(frozen=True)
class Test:
    who: str
    side: int | None  # None for a blast or a fall
    stat: Stat | None  # None for a blast or a fall
    needs: int | None  # None for a model that has no such figure, and so scores nothing
    rule: str
    bonuses: tuple[Bonus, ...] = ()
    base: int = USUAL

    @property
    def dice(self) -> int:
        return max(self.base + sum(bonus.dice for bonus in self.bonuses), 1) if self.needs else 0

    @property
    def odds(self) -> Odds:
        """Of its successes."""
        return _odds(self.dice, self.needs or SIDES)

    @property
    def label(self) -> str:
        return f"{self.who}: {self.stat}" if self.stat else self.who

    @property
    def heading(self) -> Row:
        value = f"{counted_dice(self.dice)} at {self.needs}+" if self.dice else "no roll"
        return Row(self.label, value, self.rule, strong=True)

    def brief(self, outcome: str, is_friend: bool) -> tuple[Row, Row]:
        """For one of several victims. Its modifiers share a row with its odds, so that all fit on screen."""
        bonuses = ", ".join(f"{signed(own.dice)} {own.reason}" for own in self.bonuses if self.dice)
        heading = replace(self.heading, tone=Tone.BAD if is_friend else Tone.PLAIN)
        words = "Yours. " * is_friend + f"{bonuses}. " * bool(bonuses) + outcome
        return heading, Row(words, tone=Tone.BAD if is_friend else Tone.OWN)

    def rows(self) -> Iterator[Row]:
        yield self.heading
        yield from (Row(own.reason, signed(own.dice), own.rule) for own in self.bonuses if self.dice)

    def roll(self, play: Play, stage: str, clears: bool = False) -> int:
        """Each 8 brings one more die."""
        if self.needs is None:
            return 0
        dice = fresh = play.roll(self.dice, f"for {self.label}, at {self.needs}+")
        while fresh := play.roll(fresh.count(SIDES), f"more for {self.label}, one for each 8"):
            dice += fresh
        successes = sum(face >= self.needs for face in dice)
        play.log(
            Event(
                f"{self.label} on {self.needs}+: {successes}",
                self.rule,
                detail=True,
                dice=dice,
                successes=tuple(
                    LIT if face == SIDES else PASSED if face >= self.needs else FAILED for face in dice
                ),
                also=("D1.3", *(bonus.rule for bonus in self.bonuses)),
                effect=Laid(stage, clears, is_counted=True),
                stakes=None
                if self.side is None or self.stat is None
                else Stakes(self.side, self.stat, SIDES + 1 - self.needs),
            )
        )
        return successes


def taken_by(
    battle: Battle, model: ModelId, stat: Stat, rule: str, *bonuses: Bonus, base: int = USUAL
) -> Test:
    """Return the test that a model takes against one of its figures."""
    needs, counting = battle.profile(model).needs(stat), tuple(own for own in bonuses if own.dice)
    return Test(battle.name(model), battle.side_of(model), stat, needs, rule, counting, base)


def degree(successes: int, against: int) -> int:
    """0 for a tie or worse, 1 for a win, 2 if it doubles and 3 if it triples."""
    return min(successes // max(against, 1), 3) if successes > against else 0


def pairs(first: Test, second: Test) -> Iterator[tuple[float, int, int]]:
    """The chance of each pair of scores."""
    others = list(enumerate(second.odds))
    return (
        (chance * other, ours, theirs) for ours, chance in enumerate(first.odds) for theirs, other in others
    )


def opposed(first: Test, second: Test, result: Callable[[int, int], int]) -> Odds:
    """Of some amount that follows from the two scores."""
    return gathered((chance, result(ours, theirs)) for chance, ours, theirs in pairs(first, second))


def gathered(amounts: Iterable[tuple[float, int]]) -> Odds:
    chances = [0.0]
    for chance, amount in amounts:
        chances += [0.0] * (amount + 1 - len(chances))
        chances[amount] += chance
    return tuple(chances)


@lru_cache(maxsize=256)
def _odds(dice: int, needs: int) -> Odds:
    miss, hit = (needs - 1) / SIDES, (SIDES - needs) / SIDES
    # A die scores n by a run of n 8s and a miss, or of n − 1 and a plain hit.
    one = [miss / SIDES**n + (hit / SIDES ** (n - 1) if n else 0) for n in range(_LONGEST_RUN)]
    chances = total([(*one, 1 - fsum(one))] * dice)[: dice + _LONGEST_RUN]
    return *chances, max(1 - fsum(chances), 0)
