"""Deciding what each of a side's units should head for: an objective, a friend or an enemy."""

from functools import cached_property
from itertools import combinations
from math import fsum
from typing import NamedTuple

from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot import travel
from game.systems.zone_mortalis.bot.evaluation import Evaluation
from game.systems.zone_mortalis.bot.matchups import points_of
from game.systems.zone_mortalis.bot.travel import Journey
from game.systems.zone_mortalis.rules.army.forces import CHARACTER
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, middle_of

_UNASSIGNED_VALUE = 0.12  # what a unit with no objective is worth each round, as a share of an objective
_CONTEST_RANGE = 14.0  # an enemy with more inches than this to walk does not contest an objective

Allocation = dict[UnitId, int | None]
"""The index of the objective that each unit is assigned to, or None."""


class Task(NamedTuple):
    """Somewhere that a unit should head for."""

    goal: Point
    name: str  # completes “towards ...”
    slack: float  # the inches short of the goal that count as arriving
    is_objective: bool = False


def is_character(battle: Battle, unit: UnitId) -> bool:
    return CHARACTER in battle.profile(unit).keywords


def centre_of_unit(battle: Battle, unit: UnitId) -> Point:
    """Return the place of a unit's most central model."""
    places = battle.places_of(unit).values()
    middle = middle_of(places)
    return min(places, key=lambda at: distance(at, middle))


class Assignments:
    """Assigns one side's units to objectives, and gives the others something else to do."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._battle, battle = evaluation, evaluation.battle, evaluation.battle
        self.sites = objectives.sites(battle) if evaluation.objective else []
        self._units = [
            unit for unit in battle.living_units(evaluation.side) if unit not in battle.state.reserves
        ]
        self._weights = {
            unit: points_of(battle, unit)
            + 3 * len(battle.members(unit))  # models count extra, since they hold objectives
            for side in (0, 1)
            for unit in battle.living_units(side)
        }

    def task_for(self, unit: UnitId) -> Task | None:
        """Return a unit's task: its objective, or else a friend (for a character) or the nearest enemy."""
        battle, side = self._battle, self._evaluation.side
        if (site := self._allocation.get(unit)) is not None:
            return self.objective_task(site)
        squads = [other for other in battle.units_on_board(side) if not is_character(battle, other)]
        if is_character(battle, unit) and (friend := self.nearest(unit, squads)):
            return Task(centre_of_unit(battle, friend), battle.name(friend), 3.0)
        if enemy := self.nearest(unit, battle.units_on_board(1 - side)):
            return Task(centre_of_unit(battle, enemy), battle.name(enemy), 6.0)
        return None

    def objective_task(self, site: int) -> Task:
        """Return the task of going to an objective, by its index."""
        return Task(self.sites[site], f"objective {site + 1}", objectives.CLAIM_RANGE - 1, True)

    def journey_for(self, unit: UnitId) -> Journey | None:
        """Return a unit's path to its task, or None if it has no task or no path."""
        task = self.task_for(unit)
        found = task and travel.quickest_journey(self._battle, unit, task.goal)
        return found if found and found.path else None

    def nearest(self, unit: UnitId, others: list[UnitId]) -> UnitId | None:
        """Return the one of `others` that is the shortest walk from a unit."""
        battle, deck = self._battle, travel.deck_opened_by(self._battle, self._evaluation.side)
        return min(
            others,
            key=lambda other: (
                travel.journey_on_deck(battle, unit, centre_of_unit(battle, other), deck).nearest
            ),
            default=None,
        )

    def gain_from(self, unit: UnitId, site: int) -> float:
        """Return how many more rounds an objective would be held for, if a unit appeared on it."""
        assigned = [
            (self._rounds_available[other, site], other)
            for other, given in self._allocation.items()
            if given == site
        ]
        return self._rounds_held(
            site, [*assigned, (self._evaluation.rounds_left + 1, unit)]
        ) - self._rounds_held(site, assigned)

    @cached_property
    def _allocation(self) -> Allocation:
        """The best allocation found by greedily adding one assignment at a time, and then trying swaps."""
        allocation: Allocation = dict.fromkeys(self._units)
        while True:
            idle = [unit for unit, site in allocation.items() if site is None]
            steps = [allocation | {unit: site} for unit in idle for site in range(len(self.sites))]
            if (best := max([allocation, *steps], key=self._allocation_value)) is allocation:
                break
            allocation = best
        for one, other in combinations(self._units, 2):
            allocation = max(
                allocation,
                allocation | {one: allocation[other], other: allocation[one]},
                key=self._allocation_value,
            )
        return allocation

    def _allocation_value(self, allocation: Allocation) -> float:
        assigned: dict[int, list[tuple[float, UnitId]]] = {}
        spare = 0.0
        for unit, site in allocation.items():
            if site is None:
                spare += _UNASSIGNED_VALUE * self._evaluation.rounds_left
            else:
                assigned.setdefault(site, []).append((self._rounds_available[unit, site], unit))
        return spare + fsum(self._rounds_held(site, units) for site, units in assigned.items())

    def _rounds_held(self, site: int, assigned: list[tuple[float, UnitId]]) -> float:
        """Return the rounds for which an objective can be expected to be held by the units assigned to it.

        Each comes with the rounds for which it could be there, and raises the chance of holding it for those.
        """
        total, weight, chance, enemy_weight = 0.0, 0.0, 0.0, self._enemy_weights[site]
        for rounds, unit in sorted(assigned, reverse=True):
            weight += self._weights[unit]
            before, chance = chance, weight / (weight + enemy_weight)
            total += rounds * (chance - before)
        return total * (1 + 0.5 * min(enemy_weight / 100, 1))  # taking one from the enemy counts for more

    @cached_property
    def _rounds_available(self) -> dict[tuple[UnitId, int], float]:
        """The rounds for which each unit could be on each objective, reduced for any hazard there."""
        evaluation, battle, rounds = self._evaluation, self._battle, {}
        for site, at in enumerate(self.sites):
            hazard = battle.hazard_at(at)
            for unit in self._units:
                to_go = max(travel.quickest_journey(battle, unit, at).nearest - objectives.CLAIM_RANGE, 0)
                turns = to_go / travel.pace(battle, unit)
                if to_go > 0 and unit in battle.turn.acted:
                    turns += 0.5
                hazard_factor = (
                    max(1 + evaluation.hazard_value(unit, hazard) / evaluation.objective, 0.2)
                    if hazard
                    else 1
                )
                held = max(evaluation.rounds_left + 0.2 - turns, 0)
                rounds[unit, site] = held * hazard_factor * evaluation.error_factor(f"{unit} {site}")
        return rounds

    @cached_property
    def _enemy_weights(self) -> list[float]:
        """The weight of the enemy units near each objective. A unit near several is split between them."""
        battle, enemy_side = self._battle, 1 - self._evaluation.side
        deck, weights = travel.deck_opened_by(battle, enemy_side), [0.0] * len(self.sites)
        for enemy in battle.units_on_board(enemy_side):
            pulls = [
                max(1 - travel.journey_on_deck(battle, enemy, at, deck).nearest / _CONTEST_RANGE, 0)
                for at in self.sites
            ]
            for site, pull in enumerate(pulls):
                weights[site] += self._weights[enemy] * pull / max(fsum(pulls), 1)
        return weights
