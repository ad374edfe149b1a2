"""How one side values a position, in army points."""

from functools import cache
from math import fsum

from game.bot import noise
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot.difficulty import Difficulty
from game.systems.zone_mortalis.bot.matchups import fire_damage, points_of
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.state.battle import Battle

_VP_VALUE = 0.12  # the share of an army that it would give for a VP
_VOID_RISK = 0.06  # the share of a unit's points that a turn in the void puts at risk
_LAST_ROUND_VALUE = 0.3  # the share of its points that a unit is still worth in the last round
_LAST_UNIT_VP = 2.0  # extra VP for a side's last unit, since losing it loses the game
_DISCOUNT = 0.65  # how much a turn counts, compared with the one before it


class Evaluation:
    """Puts a value in army points on losses, objectives and hazards, from one side's point of view.

    One is made for each decision. `vp`, `objective` and `kill` are the values of one VP, of holding an
    objective for a round, and of the VP for destroying a unit.
    """

    def __init__(self, battle: Battle, side: int, difficulty: Difficulty, seed: str) -> None:
        self.battle, self.side, self.difficulty, self._seed = battle, side, difficulty, seed
        mission = battle.setup.mission
        self.vp = _VP_VALUE * max(sum(force.points for force in battle.setup.forces) / 2, 1)
        self.objective, self.kill = self.vp * mission.objective_vp, self.vp * mission.unit_vp
        self.rounds_left = mission.rounds - battle.state.round + 1  # including this one
        self.goes_second = side != battle.state.first
        self.hazard_value = cache(self._hazard_value)

    def loss_value(self, unit: UnitId, points: float) -> float:
        """Return the value of destroying some points of a unit, with their share of the VP for all of it."""
        battle, unit_points = self.battle, points_of(self.battle, unit)
        is_last = len(battle.living_units(battle.units[unit].side)) == 1
        fighting_value = unit_points * (1.0 if self.rounds_left > 1 else _LAST_ROUND_VALUE)
        last_unit_bonus = _LAST_UNIT_VP * self.vp if is_last else 0.0
        return min(points / unit_points, 1) * (fighting_value + 0.5 * self.kill + last_unit_bonus)

    def objectives_value(self, battle: Battle) -> float:
        """Return the value of this side's lead in objectives, if the round ended in a given position."""
        holders = [objectives.holder(battle, at) for at in objectives.sites(battle)]
        lead = holders.count(self.side) - holders.count(1 - self.side)
        return lead * self.objective * (1.0 if self.goes_second else 0.8)

    def hazards_value(self, battle: Battle) -> float:
        """Return the value of the hazards that both sides' units are in, assuming that none walks out."""
        hazard_rooms = {Hazard.FIRE: battle.state.burning, Hazard.VOID: battle.state.breached}
        caught = (
            (unit, hazard)
            for hazard, rooms in hazard_rooms.items()
            if rooms
            for unit in battle.units_in(rooms)
        )
        return fsum(self.hazard_value(unit, hazard) * self._turns_left(unit) for unit, hazard in caught)

    def spread_value(self, battle: Battle, airlock: int) -> float:
        """Return the value of what would spread if a closed airlock were opened or destroyed."""
        if not hazards.spreads_through(battle, airlock):
            return 0.0
        return self.hazards_value(
            hazards.with_hazards_spread(airlocks.with_airlock_toggled(battle, airlock))
        ) - self.hazards_value(battle)

    def spread_reason(self, battle: Battle, airlock: int) -> str:
        """Return why an airlock's `spread_value` is a gain, in words that complete “Open it ...”."""
        if self.puts_out_fire(battle, airlock):
            return "so that the void puts the fire out"
        hazard = hazards.spreads_through(battle, airlock)[0].hazard
        return f"to let the {hazard.name.lower()} in on the enemy"

    def puts_out_fire(self, battle: Battle, airlock: int) -> bool:
        """Return whether what would spread through an airlock would reach a friend that is in a fire."""
        units = hazards.spreads_through(battle, airlock)[0].units
        return any(battle.units[unit].side == self.side and battle.is_in(unit, Hazard.FIRE) for unit in units)

    def error_factor(self, subject: str) -> float:
        """Return a random factor near 1. It is fixed for the game, so a weak player errs consistently."""
        return 1 + self.difficulty.target_error * noise.error(self._seed, subject)

    def error_points(self, subject: str) -> float:
        """Return a random error to add to a choice's value. It is fixed for the round."""
        error = noise.error(self._seed, f"{subject} {self.battle.state.round}")
        return self.difficulty.move_error * self.vp * error / 2

    def _hazard_value(self, unit: UnitId, hazard: Hazard) -> float:
        """Return the value of a unit's spending a turn in a hazard: negative for a friend, else positive."""
        battle = self.battle
        points, chance_destroyed = (
            fire_damage(battle, unit) if hazard is Hazard.FIRE else (_VOID_RISK * points_of(battle, unit), 0)
        )
        value = self.loss_value(unit, points) + 0.5 * chance_destroyed * (self.kill + self.objective)
        return -value if battle.units[unit].side == self.side else value

    def _turns_left(self, unit: UnitId) -> float:
        """Return how many turns a unit has left, with the later ones counting for less."""
        has_gone = self.goes_second and self.battle.units[unit].side != self.side
        return fsum(_DISCOUNT**turn for turn in range(1 if has_gone else 0, self.rounds_left))
