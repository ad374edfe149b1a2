"""The dice of one volley: what is rolled, its exact odds, and the rolling (X4.4 to X4.6)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, NamedTuple

import numpy as np

from game.engine.dice import FACES
from game.engine.events import FAILED, LIT, PASSED, STRUCK, DiceLaid, Event, Stakes
from game.engine.odds import Odds
from game.engine.ruleset import Play
from game.systems.deathzap.rules.forces import Weapon
from game.systems.skirmish.rules.state.battle import P
from game.words import at_least, count_of, possessive_of

_BLOCKING = DiceLaid("A shot that matches a defence die is blocked")
_STRIKING = DiceLaid("A Strength die that matches a Size die strikes")
_SAVING = DiceLaid("Each strike forces its Damage in saves")


class VolleyDice(NamedTuple):
    """The numbers that decide one volley's dice, apart from any position on the table."""

    shots: tuple[tuple[Weapon, int], ...]  # each kind of weapon, with its number of shots
    defence: int  # the number of defence dice
    size: int  # the target's Size, which is its number of Size dice
    save: int  # the lowest face that saves

    @property
    def unblocked_chance(self) -> float:
        """The chance that any one shot matches no defence die."""
        return (5 / 6) ** self.defence

    @property
    def strike_chance(self) -> float:
        """The chance that any one Strength die matches a Size die."""
        return 1 - (5 / 6) ** self.size

    @property
    def failed_save_chance(self) -> float:
        """The chance that any one save fails."""
        return (self.save - 1) / 6


@lru_cache(maxsize=256)
def faces_shown(dice: int) -> Odds:
    """Return the odds of how many different faces some dice show."""
    chances = [1.0] + [0.0] * len(FACES)
    for _ in range(dice):
        # With one more die, n faces show if it repeats one of n, or adds a new one to n - 1.
        chances = [
            chance * n / 6 + (chances[n - 1] * (7 - n) / 6 if n else 0) for n, chance in enumerate(chances)
        ]
    return tuple(chances)


@lru_cache(maxsize=4096)
def failed_saves(volley_dice: VolleyDice) -> Odds:
    """Return the exact odds of how many saves a volley makes its target fail.

    Every shot meets the same defender's dice, so shots are independent only once those are known.
    For each number of faces that the defence and the Size may show, one stage's generating function goes
    inside the next. Their weighted sum is taken round the unit circle, and transformed back into odds.
    """
    most = sum(count * weapon.strength * weapon.damage for weapon, count in volley_dice.shots)
    blocked, strikes = np.arange(7)[:, None, None] / 6, np.arange(7)[None, :, None] / 6
    save = (
        1
        - volley_dice.failed_save_chance
        + volley_dice.failed_save_chance * np.fft.fft(np.eye(1, most + 1, 1)[0])
    )
    volley = np.outer(faces_shown(volley_dice.defence), faces_shown(volley_dice.size))[
        :, :, None
    ] * np.ones_like(save)
    for weapon, count in volley_dice.shots:
        strength_die = 1 - strikes + strikes * save**weapon.damage
        volley *= (blocked + (1 - blocked) * strength_die**weapon.strength) ** count
    return tuple(np.fft.ifft(volley.sum(axis=(0, 1))).real.clip(0).tolist())


class VolleyRoller(Generic[P]):
    """Rolls and logs the dice of one volley, stage by stage.

    Call `roll_wounds` once. The defender's dice come first at each stage, so that each row can be read as
    soon as it is rolled.
    """

    def __init__(self, play: Play[P], volley_dice: VolleyDice, side: int, target: str) -> None:
        self._play, self._volley_dice, self._side, self._target = play, volley_dice, side, target

    def roll_wounds(self, defence_text: str) -> int:
        """Roll the volley, and return how many saves fail.

        `defence_text` shows how the defence dice add up.
        """
        hits = self._roll_shots(defence_text)
        saves = self._roll_strength(hits) if hits else 0
        return self._roll_saves(saves) if saves else 0

    def _roll_shots(self, dice_text: str) -> list[tuple[Weapon, int]]:
        """Roll the defence and the shots, and return each weapon with its unblocked shots (X4.4)."""
        first = DiceLaid(_BLOCKING.stage, clears=True)
        defence_faces, hits = (
            self._roll_target_dice("Defence", self._volley_dice.defence, dice_text, "X4.3", first),
            [],
        )
        for weapon, count in self._volley_dice.shots:
            dice = self._play.roll(count, f"for the {weapon.name} shots")
            results = [STRUCK if face in defence_faces else PASSED for face in dice]
            hit_count = results.count(PASSED)
            stakes = Stakes(self._side, "Shots", 6 - len(defence_faces))
            outcome = f"{hit_count} of {count} unblocked"
            self._log_dice(weapon.name, "X4.4", dice, results, _BLOCKING, stakes, outcome)
            if hit_count:
                hits.append((weapon, hit_count))
        return hits

    def _roll_strength(self, hits: Sequence[tuple[Weapon, int]]) -> int:
        """Roll the Size and Strength dice, and return how many saves they force (X4.5)."""
        size_faces, saves = (
            self._roll_target_dice(
                "Size", self._volley_dice.size, str(self._volley_dice.size), "X4.5", _STRIKING
            ),
            0,
        )
        for weapon, count in hits:
            dice = self._play.roll(
                count * weapon.strength, f"for {possessive_of(f'the {weapon.name}')} Strength"
            )
            results = [LIT if face in size_faces else FAILED for face in dice]
            label = f"{weapon.name}, {count} × S{weapon.strength}"
            stakes = Stakes(self._side, "Strength dice", len(size_faces))
            outcome = count_of(results.count(LIT), "strike")
            self._log_dice(label, "X4.5", dice, results, _STRIKING, stakes, outcome)
            saves += results.count(LIT) * weapon.damage
        return saves

    def _roll_saves(self, count: int) -> int:
        """Roll the saves, and return how many fail (X4.6)."""
        needed = self._volley_dice.save
        dice = self._play.roll(count, f"for {possessive_of(self._target)} saves, on {at_least(needed)}")
        results = [PASSED if face >= needed else FAILED for face in dice]
        label = f"{count_of(count, 'save')} on {at_least(needed)}"
        stakes = Stakes(1 - self._side, "Saves", 7 - needed)
        self._log_dice(label, "X4.6", dice, results, _SAVING, stakes, f"{results.count(FAILED)} failed")
        return results.count(FAILED)

    def _roll_target_dice(self, name: str, count: int, dice_text: str, rule: str, laid: DiceLaid) -> set[int]:
        """Roll and log the target's Defence or Size dice, and return the faces that they show."""
        dice = self._play.roll(count, f"for {possessive_of(self._target)} {name}")
        self._log_dice(
            f"{name} {dice_text}", rule, dice, [PASSED] * count, laid, Stakes(1 - self._side, name)
        )
        return set(dice)

    def _log_dice(
        self,
        label: str,
        rule: str,
        dice: tuple[int, ...],
        results: Sequence[int],
        laid: DiceLaid,
        stakes: Stakes,
        outcome: str = "",
    ) -> None:
        self._play.log(
            Event(
                f"{label}: {outcome}" if outcome else label,
                rule,
                detail=True,
                dice=dice,
                successes=tuple(results),
                effect=laid,
                stakes=stakes,
                label=label,
            )
        )
