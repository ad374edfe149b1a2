"""What a volley or a place is worth, in VP, and what sets the three strengths apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, fsum
from statistics import fmean

from game.bot.advice import Strength
from game.bot.noise import error
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.turn import morale_roll_needed
from game.systems.deathzap.rules.volley import Volley, threats
from game.systems.deathzap.rules.volley_dice import VolleyDice
from game.systems.skirmish.rules.state.ids import ModelId, UnitId

_VP_PER_SAVE = 0.04  # the VP that each save that a weapon could force in a turn is worth
# How many times more shots get through for a weapon that ignores range and cover.
_IGNORING_COVER_FACTOR = 2.5
_HORIZON = 2.5  # the turns for which a unit's future fire is counted, since few units last longer
# The fraction of a unit's worth that it loses before its last wound: usually, and in the last turn.
_PROGRESS, _LAST_PROGRESS = 0.7, 0.2
_APPROACH = 0.4  # the fraction of the centre's VP that each move nearer to it is worth


@dataclass(frozen=True)
class Difficulty:
    """A difficulty is the settings that make one strength of computer player differ from another.

    Every limit is a count, so no answer depends on the clock.
    """

    goals_tried: int  # how many goals it finds real paths to, for one move
    place_error: float  # the VP by which it misjudges a place
    target_error: float  # the fraction by which it misjudges a target
    caution: float  # the weight of the enemy's fire, where the unit's fire has a weight of 1
    respect: float = 0.0  # the chance that it gives each enemy of finding its best target


DIFFICULTIES = {
    Strength.EASY: Difficulty(goals_tried=2, place_error=1.0, target_error=0.9, caution=0.0),
    Strength.NORMAL: Difficulty(goals_tried=11, place_error=0.05, target_error=0.05, caution=0.8),
    Strength.HARD: Difficulty(goals_tried=18, place_error=0.0, target_error=0.0, caution=1.0, respect=0.8),
}


class Evaluation:
    """An evaluation puts a value in VP on volleys and places, for one side and one decision."""

    def __init__(self, battle: Battle, side: int, difficulty: Difficulty, seed: str) -> None:
        self.battle, self.side, self.difficulty, self._seed = battle, side, difficulty, seed
        self._losses = lru_cache(maxsize=None)(self._losses_of)
        self._other_targets = lru_cache(maxsize=None)(self._value_other_targets)

    def noise(self, subject: str) -> float:
        """Return a random error from -1 to 1 in judging something. It is the same all turn."""
        return error(self._seed, f"{self.battle.state.round} {subject}")

    def volley_value(self, volley: Volley) -> float:
        """Return the VP that a volley can be expected to cost its target's side."""
        return fsum(
            chance * loss for chance, loss in zip(volley.odds, self._losses(volley.target), strict=True)
        )

    def place_value(self, after: Battle, unit: UnitId) -> float:
        """Return the value of a unit's place: its best volley, less enemy fire, plus the centre's value."""
        enemies = () if unit in after.state.panicked else after.units_on_board(1 - self.side)
        shots = (Volley(after, unit, enemy) for enemy in enemies)
        fire = max((self.volley_value(shot) for shot in shots if shot.verdict), default=0.0)
        danger = fsum(map(self._danger, threats(after, unit))) if self.difficulty.caution else 0.0
        return fire - self.difficulty.caution * danger + self._centre_value(after, unit)

    def _danger(self, threat: Volley) -> float:
        """Return what the unit's place adds to one enemy's fire.

        That enemy fires at someone anyway, so what counts is being a better target than the rest.
        """
        others = self._other_targets(threat.unit, threat.target)
        return self._expected_pick([self.volley_value(threat), *others]) - self._expected_pick(others)

    def _expected_pick(self, worths: Sequence[float]) -> float:
        """Return the value of an enemy's pick of volley: its best with a chance of `respect`, or any."""
        respect = self.difficulty.respect
        return respect * max(worths) + (1 - respect) * fmean(worths) if worths else 0.0

    def _value_other_targets(self, enemy: UnitId, unit: UnitId) -> list[float]:
        friends = (friend for friend in self.battle.units_on_board(self.side) if friend != unit)
        volleys = (Volley(self.battle, enemy, friend) for friend in friends)
        return [self.volley_value(volley) for volley in volleys if volley.verdict]

    def _centre_value(self, after: Battle, unit: UnitId) -> float:
        """Return the value of the side's nearness to the centre.

        Holding it and contesting it are worth the same. One unit is enough, so only the nearest counts.
        """
        mission, move = after.mission, after.profile(unit).move
        others = (
            after.distance_from_centre(friend) for friend in after.units_on_board(self.side) if friend != unit
        )
        to_go = max(min([after.distance_from_centre(unit), *others]) - mission.centre_reach, 0)
        pull = _APPROACH if after.state.round < after.rounds else 0.0
        if to_go == 0:
            return mission.centre_vp
        return -mission.centre_vp * (pull * to_go / move)

    def _losses_of(self, unit: UnitId) -> list[float]:
        """Return the VP that a unit loses for each number of wounds taken.

        A squad keeps its best weapons, and gets harder to strike as it shrinks.
        """
        battle, profile = self.battle, self.battle.profile(unit)
        turns_left, health = min(battle.rounds - battle.state.round, _HORIZON), battle.health(unit)
        firepowers = sorted((_firepower(battle, model) for model in battle.members(unit)), reverse=True)
        full_health = len(profile.models) * profile.wounds

        def toughness(wounds: int) -> float:
            size = profile.size or ceil(wounds / profile.wounds)
            return wounds / VolleyDice((), 0, size, profile.save).strike_chance

        def worth(wounds: int) -> float:
            models = ceil(wounds / profile.wounds)
            lost = battle.turn.lost.get(unit, 0) + len(firepowers) - models
            panic_chance = (
                (morale_roll_needed(battle.mission, profile.grade, lost) - 1) / 6
                if lost and turns_left
                else 0.0
            )
            progress = _PROGRESS if turns_left else _LAST_PROGRESS
            fraction_left = 1 - progress * (1 - toughness(wounds) / toughness(full_health))
            return fraction_left * (
                battle.vp_for_destroying(unit) + fsum(firepowers[:models]) * (turns_left - panic_chance)
            )

        return [*(worth(health) - worth(health - taken) for taken in range(health)), worth(health)]


def _firepower(battle: Battle, model: ModelId) -> float:
    """Return roughly the VP a turn that a model's weapons earn.

    High Damage is discounted, because it is often more than the target has left.
    """
    return _VP_PER_SAVE * fsum(
        weapon.shots_at(5)
        * weapon.strength
        * weapon.damage**0.75
        * (_IGNORING_COVER_FACTOR if weapon.ignores_range_and_cover else 1)
        for weapon in battle.soldiers[model].weapons
    )
