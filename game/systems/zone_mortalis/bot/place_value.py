"""The value of having a unit stand somewhere, from the mission, its attacks and the enemy's reply."""

from functools import cached_property
from math import fsum

import numpy as np

from game.systems.skirmish.rules.state.ids import NO_UNIT, UnitId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.zone_mortalis.bot import matchups, travel
from game.systems.zone_mortalis.bot.assignments import Task, centre_of_unit, is_character
from game.systems.zone_mortalis.bot.evaluation import Evaluation
from game.systems.zone_mortalis.bot.matchups import points_of
from game.systems.zone_mortalis.rules.proposals.volleys import best_shots_at, expected_points_destroyed
from game.systems.zone_mortalis.rules.queries.charging import may_charge
from game.systems.zone_mortalis.rules.queries.modifiers import aura_over, is_in_cover
from game.systems.zone_mortalis.rules.queries.shooting import ShootingUnit
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import distance, length
from game.table.rays import Floats, are_clear, norm

MIN_CHARGE_CHANCE = 0.15  # a charge with less chance than this is not tried

_AURA = 0.04  # what an aura adds to a unit in it, as a share of the unit's points
_COVER = 0.75  # the share of the enemy's fire that still counts against a unit in cover
_SCREENED = 0.25  # the share that still counts against a character behind its friends
_ROUND_THE_CORNER = 0.6  # the share of a unit that gets a shot by moving into sight
_REACTION = 0.4  # the share of a full volley that a charger can expect to face


class PlaceValue:
    """Values one unit's place in a position that might come about, in army points.

    That position must have the same models as the one that the evaluation was made for.
    """

    def __init__(self, evaluation: Evaluation, battle: Battle, unit: UnitId) -> None:
        self._evaluation, self.battle, self._unit = evaluation, battle, unit
        self._enemies, self.engaged = battle.units_on_board(1 - evaluation.side), battle.engaged_with(unit)

    def total(self, task: Task | None) -> float:
        """Return the whole value of the place, before the unit shoots and charges."""
        attacks = self.best_volley[0] + self.best_charge[0]
        return (
            self.after_attacks()
            + attacks
            + self._evaluation.hazards_value(self.battle)
            + self._aura_value()
            + self.progress(task)
        )

    def after_attacks(self) -> float:
        """Return the value once it has shot and charged: objectives and any fight, less the danger."""
        evaluation = self._evaluation
        fight = (
            self._fight_value(self.engaged, self._unit in self.battle.turn.charged) if self.engaged else 0.0
        )
        return evaluation.objectives_value(self.battle) + fight - evaluation.difficulty.caution * self.danger

    def progress(self, task: Task | None) -> float:
        """Return the cost of the distance still to go to a task, as a negative value.

        A turn saved on the way to an objective is about one more round of holding it.
        """
        if task is None:
            return 0.0
        evaluation, battle, unit = self._evaluation, self.battle, self._unit
        journey = travel.quickest_journey(battle, unit, task.goal)
        to_go = 0.7 * max(journey.nearest - task.slack, 0) + 0.3 * max(journey.average - task.slack, 0)
        turns = to_go / travel.pace(battle, unit)
        if journey.barrier is not None and not self.engaged:
            shooter, target = ShootingUnit(battle, unit), AirlockTarget(journey.barrier)
            turns -= 0.9 * shooter.odds(best_shots_at(shooter, target), target)[1]
        rate = evaluation.objective if task.is_objective else 0.5 * evaluation.vp
        return -turns * rate * (1.0 if evaluation.rounds_left > 1 else 0.1)

    @cached_property
    def best_volley(self) -> tuple[float, UnitId]:
        """The value of the unit's best volley, and its target."""
        shooter = ShootingUnit(self.battle, self._unit)
        in_view = (enemy for enemy in self._enemies if np.isfinite(self._gaps[enemy]).any())
        aimed = ((enemy, shots) for enemy in in_view if (shots := best_shots_at(shooter, enemy)))
        volleys = (
            (self._evaluation.loss_value(enemy, expected_points_destroyed(shooter, shots, enemy)), enemy)
            for enemy, shots in aimed
        )
        return max(volleys, default=(0.0, NO_UNIT))

    @cached_property
    def best_charge(self) -> tuple[float, UnitId]:
        """The value of the unit's best charge, and its target."""
        battle, unit, charges = self.battle, self._unit, [(0.0, NO_UNIT)]
        for enemy in self._enemies if may_charge(battle, unit) else ():
            gap = float(self._gaps[enemy].min())
            if (
                np.isfinite(gap)
                and (chance := matchups.charge_chance(battle, gap - ENGAGEMENT_RANGE)) >= MIN_CHARGE_CHANCE
            ):
                reaction = self._evaluation.loss_value(
                    unit, _REACTION * matchups.shooting_damage(battle, enemy, unit, gap)
                )
                charges.append((chance * self._fight_value([enemy], True) - reaction, enemy))
        return max(charges)

    @cached_property
    def danger(self) -> float:
        """The value of what the enemies that are not engaged could do to the unit in their next turn."""
        evaluation, battle = self._evaluation, self.battle
        if evaluation.goes_second and evaluation.rounds_left == 1:
            return 0.0
        threats = (self._threat(enemy) for enemy in self._enemies if not battle.engaged_with(enemy))
        return evaluation.loss_value(self._unit, fsum(threats))

    def _threat(self, enemy: UnitId) -> float:
        """Return the points that one enemy unit could destroy next turn, by shooting and charging."""
        battle, unit, move = self.battle, self._unit, self.battle.profile(enemy).move
        gaps, enemy_centre = self._gaps[enemy], centre_of_unit(battle, enemy)
        if np.isfinite(gap := float(gaps.min())):
            share = max(float(np.isfinite(gaps).any(axis=0).mean()), _ROUND_THE_CORNER)
        else:
            path = travel.journey_on_deck(
                battle, unit, enemy_centre, travel.deck_opened_by(battle, 1 - self._evaluation.side)
            ).path
            if len(path) < 2:
                return 0.0
            doors = [along for along, _ in travel.closed_airlocks_on(battle, path, battle.deck)]
            in_sight = min([distance(*path[:2]), *doors])  # from its last corner, or its last airlock
            reach = (
                move + 0.7 * max(distance(enemy_centre, at) for at in battle.places_of(enemy).values()) + 1
            )
            if length(path) - in_sight > reach:
                return 0.0
            gap, share = length(path) - (reach - move), _ROUND_THE_CORNER * (0.7 if doors else 1)
        if self.engaged:  # an engaged unit cannot be shot at
            share = 0.0
        if is_in_cover(battle, unit):
            share *= _COVER
        if self._is_screened(enemy):
            share *= _SCREENED
        blows = matchups.charge_chance(battle, gap - move - ENGAGEMENT_RANGE) * matchups.fighting_damage(
            battle, enemy, unit
        )
        return share * matchups.shooting_damage(battle, enemy, unit, gap - move) + 0.7 * blows

    def _is_screened(self, enemy: UnitId) -> bool:
        """Return whether the unit is a character with a nearby friend closer to an enemy than it is."""
        battle, unit = self.battle, self._unit
        if not is_character(battle, unit):
            return False
        at, enemy_centre = centre_of_unit(battle, unit), centre_of_unit(battle, enemy)
        friends = (battle.at(model) for model in battle.enemy_models(1 - self._evaluation.side))
        return any(
            distance(friend, enemy_centre) < distance(at, enemy_centre) and distance(friend, at) < 6
            for friend in friends
        )

    def _fight_value(self, enemies: list[UnitId], strikes_first: bool) -> float:
        """Return the value of a fight, counting this turn's blows and some of the next turn's."""
        evaluation, battle, unit = self._evaluation, self.battle, self._unit
        dealt = {enemy: matchups.fighting_damage(battle, unit, enemy) for enemy in enemies}
        victim = max(enemies, key=lambda enemy: evaluation.loss_value(enemy, dealt[enemy]))
        slain_first = min(dealt[victim] / points_of(battle, victim), 1) * (0.8 if strikes_first else 0.4)
        taken = fsum(
            matchups.fighting_damage(battle, enemy, unit)
            * (1 - slain_first if enemy == victim else 1)
            / max(len(battle.engaged_with(enemy)), 1)
            for enemy in enemies
        )
        return evaluation.loss_value(victim, 1.3 * dealt[victim]) - evaluation.loss_value(unit, 1.3 * taken)

    def _aura_value(self) -> float:
        battle = self.battle
        units = (
            battle.units_on_board(self._evaluation.side) if battle.profile(self._unit).aura else [self._unit]
        )
        return _AURA * fsum(points_of(battle, unit) for unit in units if aura_over(battle, unit))

    @cached_property
    def _gaps(self) -> dict[UnitId, Floats]:
        """The distances to each enemy unit, with a row for each of our models and a column for each of its.

        A distance is infinite where a wall is in between.
        """
        battle, found = self.battle, {}
        ours = np.array(list(battle.places_of(self._unit).values()))
        for enemy in self._enemies:
            theirs = np.array(list(battle.places_of(enemy).values()))
            starts, ends = ours.repeat(len(theirs), axis=0), np.tile(theirs, (len(ours), 1))
            gaps = norm(starts - ends) - battle.profile(self._unit).radius - battle.profile(enemy).radius
            found[enemy] = np.where(are_clear(starts, ends, battle.deck.edges), gaps, np.inf).reshape(
                len(ours), -1
            )
        return found
