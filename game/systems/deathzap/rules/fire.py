"""The dice of one volley: what is rolled, its exact odds, and the rolling (X4.4 to X4.6)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, NamedTuple

import numpy as np

from game.engine.dice import FACES
from game.engine.events import FAILED, LIT, PASSED, STRUCK, Event, Laid, Stakes
from game.engine.odds import Odds
from game.engine.ruleset import Play
from game.systems.deathzap.rules.forces import Weapon
from game.systems.skirmish.rules.state.battle import P
from game.words import at_least, counted, whose

_BLOCKING = Laid("A shot that matches a defence die is blocked")
_STRIKING = Laid("A Strength die that matches a Size die strikes")
_SAVING = Laid("Each strike forces its Damage in saves")


class Fire(NamedTuple):
    shots: tuple[tuple[Weapon, int], ...]  # for each kind of weapon
    defence: int  # dice
    size: int
    save: int

    @property
    def unblocked(self) -> float:
        """The chance for any one shot."""
        return (5 / 6) ** self.defence

    @property
    def striking(self) -> float:
        """The chance for any one Strength die."""
        return 1 - (5 / 6) ** self.size

    @property
    def failing(self) -> float:
        return (self.save - 1) / 6


@lru_cache(maxsize=256)
def faces_shown(dice: int) -> Odds:
    """The odds of how many different faces some dice show."""
    chances = [1.0] + [0.0] * len(FACES)
    for _ in range(dice):
        chances = [own * n / 6 + (n and chances[n - 1] * (7 - n) / 6) for n, own in enumerate(chances)]
    return tuple(chances)


@lru_cache(maxsize=4096)
def failed_saves(fire: Fire) -> Odds:
    """Every shot meets the same defender's dice, so shots are independent only once those are known.

    For each number of faces that the defence and the Size may show, one stage's generating function goes
    inside the next. Their weighted sum is taken round the unit circle, and transformed back into odds.
    """
    most = sum(count * weapon.strength * weapon.damage for weapon, count in fire.shots)
    blocked, strikes = np.arange(7)[:, None, None] / 6, np.arange(7)[None, :, None] / 6
    save = 1 - fire.failing + fire.failing * np.fft.fft(np.eye(1, most + 1, 1)[0])
    volley = np.outer(faces_shown(fire.defence), faces_shown(fire.size))[:, :, None] * np.ones_like(save)
    for weapon, count in fire.shots:
        strength_die = 1 - strikes + strikes * save**weapon.damage
        volley *= (blocked + (1 - blocked) * strength_die**weapon.strength) ** count
    return tuple(np.fft.ifft(volley.sum(axis=(0, 1))).real.clip(0).tolist())


class Rolling(Generic[P]):
    """The defender's dice come first at each stage, so that each row can be read as soon as it is rolled."""

    def __init__(self, play: Play[P], fire: Fire, side: int, target: str) -> None:
        self._play, self._fire, self._side, self._target = play, fire, side, target

    def wounds(self, defence: str) -> int:
        """The words say how the defence dice add up."""
        hits = self._block(defence)
        saves = self._strike(hits) if hits else 0
        return self._save(saves) if saves else 0

    def _block(self, sums: str) -> list[tuple[Weapon, int]]:
        """X4.4"""
        first = Laid(_BLOCKING.stage, clears=True)
        blocks, hits = self._defenders("Defence", self._fire.defence, sums, "X4.3", first), []
        for weapon, count in self._fire.shots:
            dice = self._play.roll(count, f"for the {weapon.name} shots")
            fates = [STRUCK if face in blocks else PASSED for face in dice]
            text = f"{weapon.name}: {(through := fates.count(PASSED))} of {count} unblocked"
            self._lay(text, "X4.4", dice, fates, _BLOCKING, Stakes(self._side, "Shots", 6 - len(blocks)))
            hits += [(weapon, through)] * bool(through)
        return hits

    def _strike(self, hits: Sequence[tuple[Weapon, int]]) -> int:
        """X4.5. Gives the saves that it forces."""
        marks, saves = self._defenders("Size", self._fire.size, str(self._fire.size), "X4.5", _STRIKING), 0
        for weapon, count in hits:
            dice = self._play.roll(count * weapon.strength, f"for {whose(f'the {weapon.name}')} Strength")
            fates = [LIT if face in marks else FAILED for face in dice]
            text = f"{weapon.name}, {count} × S{weapon.strength}: {counted(fates.count(LIT), 'strike')}"
            self._lay(text, "X4.5", dice, fates, _STRIKING, Stakes(self._side, "Strength dice", len(marks)))
            saves += fates.count(LIT) * weapon.damage
        return saves

    def _save(self, count: int) -> int:
        """X4.6. Gives how many fail."""
        needed = self._fire.save
        dice = self._play.roll(count, f"for {whose(self._target)} saves, on {at_least(needed)}")
        fates = [PASSED if face >= needed else FAILED for face in dice]
        text = f"{counted(count, 'save')} on {at_least(needed)}: {fates.count(FAILED)} failed"
        self._lay(text, "X4.6", dice, fates, _SAVING, Stakes(1 - self._side, "Saves", 7 - needed))
        return fates.count(FAILED)

    def _defenders(self, name: str, count: int, sums: str, rule: str, laid: Laid) -> set[int]:
        dice = self._play.roll(count, f"for {whose(self._target)} {name}")
        self._lay(f"{name} {sums}", rule, dice, [PASSED] * count, laid, Stakes(1 - self._side, name))
        return set(dice)

    def _lay(
        self, text: str, rule: str, dice: tuple[int, ...], fates: Sequence[int], laid: Laid, stakes: Stakes
    ) -> None:
        self._play.log(
            Event(text, rule, detail=True, dice=dice, successes=tuple(fates), effect=laid, stakes=stakes)
        )
