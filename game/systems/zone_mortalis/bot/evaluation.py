"""One side's reading of one position, in army points. It lasts for one decision."""

from functools import cache
from math import fsum

from game.bot import noise
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot.difficulty import Skill
from game.systems.zone_mortalis.bot.matchups import burning, points_of
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.state.battle import Battle

_ZEAL = 0.12  # the share of an army that it would give for a VP
_VOID = 0.06  # the share of a unit's points that a turn in the void puts at risk
_SPENT = 0.3  # of its points, that a unit is still worth in the last round
_WIPED_OUT = 2.0  # VP more for a side's last unit, since the game goes with it
_FADING = 0.65  # what a turn counts for, beside the one before it


class Outlook:
    def __init__(self, battle: Battle, side: int, skill: Skill, seed: str) -> None:
        self.battle, self.side, self.skill, self._seed = battle, side, skill, seed
        mission = battle.setup.mission
        self.vp = _ZEAL * max(sum(force.points for force in battle.setup.forces) / 2, 1)
        self.objective, self.kill = self.vp * mission.objective_vp, self.vp * mission.unit_vp
        self.rounds_left = mission.rounds - battle.state.round + 1  # with this one
        self.has_last_word = side != battle.state.first
        self.suffering = cache(self._suffering)

    def loss(self, unit: UnitId, points: float) -> float:
        """What it means to destroy so many points of a unit, with their share of the VP for all of it."""
        battle, whole = self.battle, points_of(self.battle, unit)
        is_last = len(battle.living(battle.units[unit].side)) == 1
        as_fighters = whole * (1.0 if self.rounds_left > 1 else _SPENT)
        return min(points / whole, 1) * (as_fighters + 0.5 * self.kill + _WIPED_OUT * self.vp * is_last)

    def holdings(self, battle: Battle) -> float:
        """The objectives, if the round closed like this."""
        holders = [objectives.holder(battle, at) for at in objectives.sites(battle)]
        lead = holders.count(self.side) - holders.count(1 - self.side)
        return lead * self.objective * (1.0 if self.has_last_word else 0.8)

    def exposure(self, battle: Battle) -> float:
        """The hazards that the units of both sides are in, from now on. Nothing walks out of one."""
        rooms = {Hazard.FIRE: battle.state.burning, Hazard.VOID: battle.state.breached}
        caught = ((unit, hazard) for hazard, own in rooms.items() if own for unit in battle.units_in(own))
        return fsum(self.suffering(unit, hazard) * self._turns_left(unit) for unit, hazard in caught)

    def spreading(self, battle: Battle, airlock: int) -> float:
        """Of what would spread if an airlock were opened or destroyed."""
        if not hazards.spreads_through(battle, airlock):
            return 0.0
        return self.exposure(hazards.settled(airlocks.flipped(battle, airlock))) - self.exposure(battle)

    def why_spread(self, battle: Battle, airlock: int) -> str:
        """For an airlock whose `spreading` is a gain. It completes “Open it ...”."""
        hazard, _, units, _ = hazards.spreads_through(battle, airlock)[0]
        if any(battle.units[unit].side == self.side and battle.is_in(unit, Hazard.FIRE) for unit in units):
            return "so that the void puts the fire out"
        return f"to let the {hazard.name.lower()} in on the enemy"

    def whim(self, subject: str) -> float:
        """A factor near 1. It is the same all game, so that a weak player errs without dithering."""
        return 1 + self.skill.whim * noise.error(self._seed, subject)

    def blur(self, subject: str) -> float:
        """Points to add to a choice. They are the same all round."""
        error = noise.error(self._seed, f"{subject} {self.battle.state.round}")
        return self.skill.blur * self.vp * error / 2

    def _suffering(self, unit: UnitId, hazard: Hazard) -> float:
        """Of one turn in a hazard. It counts against a friend, and for an enemy."""
        battle = self.battle
        points, dies = (
            burning(battle, unit) if hazard is Hazard.FIRE else (_VOID * points_of(battle, unit), 0)
        )
        harm = self.loss(unit, points) + 0.5 * dies * (self.kill + self.objective)
        return -harm if battle.units[unit].side == self.side else harm

    def _turns_left(self, unit: UnitId) -> float:
        """The later ones count for less."""
        has_gone = self.has_last_word and self.battle.units[unit].side != self.side
        return fsum(_FADING**turn for turn in range(has_gone, self.rounds_left))
