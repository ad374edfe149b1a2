"""What a volley or a place is worth, in VP, and what sets the three strengths apart."""

from dataclasses import dataclass

from game.bot.advice import Strength
from game.bot.noise import error
from game.engine.odds import mean
from game.rules.deathzap.battle import Battle
from game.rules.deathzap.volley import Volley, best_volley, threats

_FINISH = 0.5  # of a unit's worth lies in its last wound, since only that scores
_GUNS = 0.4  # of a unit's worth lies in the fire that it could give, for each turn that is left
_SPREAD = 0.5  # the enemy has other units to shoot at


@dataclass(frozen=True)
class Skill:
    """Every limit is a count, so no answer depends on the clock."""

    tries: int  # goals that it finds real paths to, for one move
    blur: float  # the VP by which it misjudges a place
    whim: float  # the share by which it misjudges a target
    caution: float  # the weight of the enemy's fire, beside its own


SKILLS = {
    Strength.EASY: Skill(tries=2, blur=1.0, whim=0.9, caution=0.0),
    Strength.NORMAL: Skill(tries=6, blur=0.15, whim=0.15, caution=1.0),
    Strength.HARD: Skill(tries=14, blur=0.0, whim=0.0, caution=1.0),
}


@dataclass(frozen=True)
class Judge:
    battle: Battle
    side: int
    skill: Skill
    seed: str

    def slip(self, subject: str) -> float:
        """From -1 to 1, and the same all turn."""
        return error(self.seed, f"{self.battle.state.round} {subject}")

    def volley(self, volley: Volley) -> float:
        battle, target = self.battle, volley.target
        whole = len(battle.units[target].models) * battle.profile(target).wounds
        bounty, later = battle.bounty(target) or 1, battle.rounds - battle.state.round
        gain = _FINISH * volley.odds[-1] + (1 - _FINISH) * mean(volley.odds) / whole
        return bounty * (gain + _GUNS * later * volley.share * firepower(battle, target))

    def place(self, after: Battle, unit: str) -> float:
        """Its own fire, less the enemy's, and what it does for the centre."""
        shot = best_volley(after, unit)
        danger = sum(map(self.volley, threats(after, unit))) if self.skill.caution else 0.0
        fire = self.volley(shot) if shot else 0.0
        return fire - self.skill.caution * _SPREAD * danger + self._centre(after, unit)

    def _centre(self, after: Battle, unit: str) -> float:
        """To take it and to spoil it are worth the same. One unit is enough, so the nearest goes."""
        mission, move = after.mission, after.profile(unit).move
        others = (after.from_centre(own) for own in after.on_board(self.side) if own != unit)
        to_go = max(min([after.from_centre(unit), *others]) - mission.centre_reach, 0)
        return mission.centre_vp * ((to_go == 0) - to_go / move)


def firepower(battle: Battle, unit: str) -> float:
    """Roughly, the share of an enemy unit that it destroys in a turn."""
    weapons = (weapon for model in battle.members(unit) for weapon in battle.soldiers[model].weapons)
    return min(sum(own.shots_at(5) * own.strength * own.damage for own in weapons) / 80, 0.6)
