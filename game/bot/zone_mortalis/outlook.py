"""One side's reading of one position, in army points. It lasts for one decision."""

from zlib import crc32

from game.bot.zone_mortalis.matchups import burning, points_of
from game.bot.zone_mortalis.skill import Skill
from game.engine.scene import Hazard
from game.rules.zone_mortalis import hazards, objectives
from game.rules.zone_mortalis.battle import Battle

_ZEAL = 0.12  # the share of an army that it would give for a VP
_VOID = 0.06  # the share of a unit's points that a turn in the void puts at risk


class Outlook:
    def __init__(self, battle: Battle, side: int, skill: Skill, seed: str) -> None:
        self.battle, self.side, self.skill, self._seed = battle, side, skill, seed
        mission = battle.setup.mission
        self.vp = _ZEAL * max(sum(force.points for force in battle.setup.forces) / 2, 1)
        self.objective, self.kill = self.vp * mission.objective_vp, self.vp * mission.unit_vp
        self.rounds_left = mission.rounds - battle.state.round + 1  # with this one
        self.has_last_word = side != battle.state.first

    def loss(self, unit: str, points: float) -> float:
        """What it means to destroy so many points of a unit, with their share of the VP for all of it."""
        whole = points_of(self.battle, unit)
        return min(points, whole) * (1 + 0.5 * self.kill / whole)

    def holdings(self, battle: Battle) -> float:
        """The objectives, if the round closed like this."""
        holders = [objectives.holder(battle, at) for at in objectives.sites(battle)]
        lead = holders.count(self.side) - holders.count(1 - self.side)
        return lead * self.objective * (1.0 if self.has_last_word else 0.8)

    def suffering(self, unit: str, hazard: Hazard) -> float:
        """Of one turn in a hazard. It counts against a friend, and for an enemy."""
        battle = self.battle
        points = burning(battle, unit) if hazard is Hazard.FIRE else _VOID * points_of(battle, unit)
        return self.loss(unit, points) * (-1 if battle.units[unit].side == self.side else 1)

    def spreading(self, battle: Battle, airlock: int) -> float:
        """Of what would spread if an airlock were opened or destroyed."""
        spreads = hazards.spreads_through(battle, airlock)
        return sum(self.suffering(unit, own.hazard) for own in spreads for unit in own.units)

    def whim(self, subject: str) -> float:
        """A factor near 1. It is the same all game, so that a weak player errs without dithering."""
        return 1 + self.skill.whim * self._noise(subject)

    def blur(self, subject: str) -> float:
        """Points to add to a choice. They are the same all round."""
        return self.skill.blur * self.vp * self._noise(f"{subject} {self.battle.state.round}") / 2

    def _noise(self, subject: str) -> float:
        return crc32(f"{self._seed}/{subject}".encode()) * 2654435761 % 2**32 / 2**31 - 1
