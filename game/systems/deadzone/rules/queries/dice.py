"""Tests on d8s (D1.3). One `DiceTest` gives the odds, the rows that explain them, and the roll."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from game.engine.dice import count_of_dice
from game.engine.events import FAILED, LIT, PASSED, DiceLaid, Event, Stakes
from game.engine.marks import Row, Tone
from game.engine.odds import Odds, total
from game.systems.deadzone.rules.army.forces import Stat
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.skirmish.rules.state.ids import ModelId
from game.words import with_sign

SIDES = 8
BASE_DICE = 3  # the dice in a test, before bonuses

# The longest run of 8s that the odds allow for. A longer one comes once in a hundred million dice.
_LONGEST_RUN = 9


class Bonus(NamedTuple):
    """A bonus is a number of dice added to a test, or taken from it if negative, with its reason and rule."""

    reason: str
    dice: int
    rule: str


@dataclass(frozen=True)
class DiceTest:
    """A test is a roll of d8s in which each die that shows `needs` or more is a success (D1.3).

    The same object gives the odds, the rows that explain them and the roll, so that they cannot disagree.
    """

    who: str
    side: int | None  # None for a blast or a fall
    stat: Stat | None  # None for a blast or a fall
    needs: int | None  # the lowest face that succeeds. None if the model lacks the stat, and scores nothing
    rule: str
    bonuses: tuple[Bonus, ...] = ()
    base: int = BASE_DICE  # the number of dice before bonuses

    @property
    def dice(self) -> int:
        return max(self.base + sum(bonus.dice for bonus in self.bonuses), 1) if self.needs else 0

    @property
    def odds(self) -> Odds:
        """The chance of each number of successes."""
        return _odds(self.dice, self.needs or SIDES)

    @property
    def label(self) -> str:
        return f"{self.who}: {self.stat}" if self.stat else self.who

    @property
    def heading(self) -> Row:
        value = f"{count_of_dice(self.dice)} at {self.needs}+" if self.dice else "no roll"
        return Row(self.label, value, self.rule, strong=True)

    def compact_rows(self, outcome: str, is_friend: bool) -> tuple[Row, Row]:
        """Return the test and its outcome in just two rows, so that several victims fit on screen."""
        words = "Yours. " if is_friend else ""
        if self.dice and self.bonuses:
            words += ", ".join(f"{with_sign(bonus.dice)} {bonus.reason}" for bonus in self.bonuses) + ". "
        heading = replace(self.heading, tone=Tone.BAD if is_friend else Tone.PLAIN)
        return heading, Row(words + outcome, tone=Tone.BAD if is_friend else Tone.OWN)

    def rows(self) -> Iterator[Row]:
        yield self.heading
        yield from (
            Row(bonus.reason, with_sign(bonus.dice), bonus.rule) for bonus in self.bonuses if self.dice
        )

    def roll(self, play: Play, stage: str, clears: bool = False) -> int:
        """Roll and log the test, and return the number of successes. Each 8 brings one more die."""
        if self.needs is None:
            return 0
        dice = latest = play.roll(self.dice, f"for {self.label}, at {self.needs}+")
        while latest := play.roll(latest.count(SIDES), f"more for {self.label}, one for each 8"):
            dice += latest
        successes = sum(face >= self.needs for face in dice)
        play.log(
            Event(
                f"{self.label} on {self.needs}+: {successes}",
                self.rule,
                detail=True,
                label=f"{self.label} on {self.needs}+",
                dice=dice,
                successes=tuple(
                    LIT if face == SIDES else PASSED if face >= self.needs else FAILED for face in dice
                ),
                also=("D1.3", *(bonus.rule for bonus in self.bonuses)),
                effect=DiceLaid(stage, clears, is_counted=True),
                stakes=None
                if self.side is None or self.stat is None
                else Stakes(self.side, self.stat, SIDES + 1 - self.needs),
            )
        )
        return successes


def dice_test_for(
    battle: Battle, model: ModelId, stat: Stat, rule: str, *bonuses: Bonus, base: int = BASE_DICE
) -> DiceTest:
    """Return the test that a model takes against one of its stats. Bonuses of no dice are left out."""
    needs, applicable = battle.profile(model).needs(stat), tuple(bonus for bonus in bonuses if bonus.dice)
    return DiceTest(battle.name(model), battle.side_of(model), stat, needs, rule, applicable, base)


def degree_of_success(successes: int, against: int) -> int:
    """Return 0 if a score ties or loses, 1 if it wins, 2 if it doubles the other and 3 if it triples it."""
    return min(successes // max(against, 1), 3) if successes > against else 0


def pairs(first: DiceTest, second: DiceTest) -> Iterator[tuple[float, int, int]]:
    """Yield every outcome of two tests as its chance, the first test's score and the second's."""
    others = list(enumerate(second.odds))
    return (
        (chance * other, ours, theirs) for ours, chance in enumerate(first.odds) for theirs, other in others
    )


def opposed_odds(first: DiceTest, second: DiceTest, result: Callable[[int, int], int]) -> Odds:
    """Return the odds of the amount that `result` works out from the scores of two tests."""
    return sum_odds((chance, result(ours, theirs)) for chance, ours, theirs in pairs(first, second))


def sum_odds(amounts: Iterable[tuple[float, int]]) -> Odds:
    """Return the odds of each amount, by adding up pairs of a chance and an amount."""
    chances = [0.0]
    for chance, amount in amounts:
        chances += [0.0] * (amount + 1 - len(chances))
        chances[amount] += chance
    return tuple(chances)


@lru_cache(maxsize=256)
def _odds(dice: int, needs: int) -> Odds:
    miss, hit = (needs - 1) / SIDES, (SIDES - needs) / SIDES
    # A die scores n by a run of n 8s and a miss, or of n − 1 and a plain hit.
    one_die = [miss / SIDES**n + (hit / SIDES ** (n - 1) if n else 0) for n in range(_LONGEST_RUN)]
    chances = total([(*one_die, 1 - fsum(one_die))] * dice)[: dice + _LONGEST_RUN]
    return *chances, max(1 - fsum(chances), 0)
