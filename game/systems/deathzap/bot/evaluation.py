"""What a volley or a place is worth, in VP, and what sets the three strengths apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from statistics import fmean

from game.bot.advice import Strength
from game.bot.noise import error
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.fire import Fire
from game.systems.deathzap.rules.turn import nerve
from game.systems.deathzap.rules.volley import Volley, threats
from game.systems.skirmish.rules.state.ids import ModelId, UnitId

_VP_A_SAVE = 0.04  # for each save that a weapon could force in a turn
_SHARP = 2.5  # times as many shots get through, for a weapon that ignores range and cover
_HORIZON = 2.5  # turns for which a unit's fire is counted, since few last longer
_PROGRESS, _LAST_PROGRESS = 0.7, 0.2  # of a unit's worth goes before its last wound, and in the last turn
_APPROACH = 0.4  # of the centre's VP, for each move nearer to it


@dataclass(frozen=True)
class Skill:
    """Every limit is a count, so no answer depends on the clock."""

    tries: int  # goals that it finds real paths to, for one move
    blur: float  # the VP by which it misjudges a place
    whim: float  # the share by which it misjudges a target
    caution: float  # the weight of the enemy's fire, beside its own
    respect: float = 0.0  # the chance that it gives each enemy of finding its best target


SKILLS = {
    Strength.EASY: Skill(tries=2, blur=1.0, whim=0.9, caution=0.0),
    Strength.NORMAL: Skill(tries=11, blur=0.05, whim=0.05, caution=0.8),
    Strength.HARD: Skill(tries=18, blur=0.0, whim=0.0, caution=1.0, respect=0.8),
}


class Judge:
    def __init__(self, battle: Battle, side: int, skill: Skill, seed: str) -> None:
        self.battle, self.side, self.skill, self._seed = battle, side, skill, seed
        self._losses = lru_cache(maxsize=None)(self._losses_of)
        self._elsewhere = lru_cache(maxsize=None)(self._other_targets)

    def slip(self, subject: str) -> float:
        """From -1 to 1, and the same all turn."""
        return error(self._seed, f"{self.battle.state.round} {subject}")

    def volley(self, volley: Volley) -> float:
        return fsum(
            chance * loss for chance, loss in zip(volley.odds, self._losses(volley.target), strict=True)
        )

    def place(self, after: Battle, unit: UnitId) -> float:
        """Its own fire, less the enemy's, and what it does for the centre."""
        foes = () if unit in after.state.panicked else after.on_board(1 - self.side)
        shots = (Volley(after, unit, foe) for foe in foes)
        fire = max((self.volley(own) for own in shots if own.verdict), default=0.0)
        danger = fsum(map(self._danger, threats(after, unit))) if self.skill.caution else 0.0
        return fire - self.skill.caution * danger + self._centre(after, unit)

    def _danger(self, threat: Volley) -> float:
        """An enemy fires at someone anyway, so what counts is being a better target than the rest."""
        others = self._elsewhere(threat.unit, threat.target)
        return self._expected([self.volley(threat), *others]) - self._expected(others)

    def _expected(self, worths: Sequence[float]) -> float:
        respect = self.skill.respect
        return respect * max(worths) + (1 - respect) * fmean(worths) if worths else 0.0

    def _other_targets(self, foe: UnitId, unit: UnitId) -> list[float]:
        every = (Volley(self.battle, foe, own) for own in self.battle.on_board(self.side) if own != unit)
        return [self.volley(own) for own in every if own.verdict]

    def _centre(self, after: Battle, unit: UnitId) -> float:
        """To take it and to spoil it are worth the same. One unit is enough, so the nearest goes."""
        mission, move = after.mission, after.profile(unit).move
        others = (after.from_centre(own) for own in after.on_board(self.side) if own != unit)
        to_go = max(min([after.from_centre(unit), *others]) - mission.centre_reach, 0)
        pull = _APPROACH if after.state.round < after.rounds else 0.0
        return mission.centre_vp * ((to_go == 0) - pull * to_go / move)

    def _losses_of(self, unit: UnitId) -> list[float]:
        """By wounds taken. A squad keeps its best weapons, and gets harder to strike as it shrinks."""
        battle, profile = self.battle, self.battle.profile(unit)
        later, health = min(battle.rounds - battle.state.round, _HORIZON), battle.health(unit)
        guns = sorted((_firepower(battle, model) for model in battle.members(unit)), reverse=True)
        whole = len(profile.models) * profile.wounds

        def toughness(wounds: int) -> float:
            return wounds / Fire((), 0, profile.size or -(-wounds // profile.wounds), profile.save).striking

        def worth(wounds: int) -> float:
            models = -(-wounds // profile.wounds)
            lost = battle.turn.lost.get(unit, 0) + len(guns) - models
            panics = (nerve(battle.mission, profile.grade, lost) - 1) / 6 * bool(lost and later)
            lasting = 1 - (_PROGRESS if later else _LAST_PROGRESS) * (
                1 - toughness(wounds) / toughness(whole)
            )
            return lasting * (battle.bounty(unit) + fsum(guns[:models]) * (later - panics))

        return [*(worth(health) - worth(health - taken) for taken in range(health)), worth(health)]


def _firepower(battle: Battle, model: ModelId) -> float:
    """Roughly, in VP a turn. High Damage is often more than the target has left."""
    return _VP_A_SAVE * fsum(
        own.shots_at(5) * own.strength * own.damage**0.75 * (_SHARP if own.ignores_range_and_cover else 1)
        for own in battle.soldiers[model].weapons
    )
