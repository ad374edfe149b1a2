"""The position of a game played with units of round bases: distances, coherency, engagement and sight."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

import numpy as np

from game.engine.verdict import Verdict, refused
from game.systems.skirmish.rules.state.battle import SetupT_co, SkirmishPosition, StateT_co
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.state import State
from game.table.measure import Point, distance, within

ENGAGEMENT_RANGE = 1.0  # inches. Enemy bases this close, with no wall between, are engaged
COHERENCY_RANGE = 2.0  # inches. Each model must be this close to another of its unit


class SquadPosition(SkirmishPosition[SetupT_co, StateT_co]):
    """A position with the queries that Zone Mortalis and Deathzap share, since both move units of models."""

    @property
    @abstractmethod
    def floor(self) -> Floor: ...

    def floor_for_moving(self, unit: UnitId) -> Floor:
        """Return the floor with the barriers that stop a unit's move. It must still end on `floor`."""
        return self.floor

    def floor_for_coherency(self, side: int) -> Floor:
        """Return the floor with the barriers that break a link between two of a side's models."""
        return self.floor

    def blocked_verdict(self, model: ModelId, piece: int) -> Verdict:
        """Return the refusal for a model whose base runs into a barrier."""
        return refused(
            self.RULES.walls, f"{self.name(model)} is stopped by {self.floor.terrain.pieces[piece].title}"
        )

    def gap(self, model: ModelId, other: ModelId, at: Point | None = None) -> float:
        """Return the distance between two models' bases. With `at`, measure as if `model` stood there."""
        return (
            distance(at or self.places[model], self.places[other]) - self.radius(model) - self.radius(other)
        )

    def is_within(self, model: ModelId, other: ModelId, limit: float, at: Point | None = None) -> bool:
        """Return whether two bases are within `limit` of each other, with no wall between."""
        is_near = within(self.gap(model, other, at), limit)
        return is_near and self.floor.is_clear(at or self.places[model], self.places[other])

    def engaging_enemies(self, model: ModelId, at: Point | None = None) -> list[ModelId]:
        """Return the enemy models that engage a model, or that would if it stood at `at`."""
        return [
            enemy
            for enemy in self._enemies[self.soldiers[model].side]
            if self.is_within(model, enemy, ENGAGEMENT_RANGE, at)
        ]

    def coherent_groups(self, places: Mapping[ModelId, Point]) -> list[list[ModelId]]:
        """Split some models of a unit into groups that are in coherency, and return the largest first."""
        ungrouped, groups = list(places), []
        while ungrouped:
            group = [ungrouped.pop(0)]
            for member in group:  # the list grows as linked models are found
                at = places[member]
                linked = [
                    other for other in ungrouped if self.are_in_coherency(member, at, other, places[other])
                ]
                ungrouped = [other for other in ungrouped if other not in linked]
                group += linked
            groups.append(group)
        return sorted(groups, key=len, reverse=True)

    def are_in_coherency(self, model: ModelId, at: Point, other: ModelId, others_at: Point) -> bool:
        """Return whether two models at these places are in coherency with each other."""
        gap = distance(at, others_at) - self.radius(model) - self.radius(other)
        floor = self.floor_for_coherency(self.soldiers[model].side)
        return within(gap, COHERENCY_RANGE) and floor.is_clear(at, others_at)

    def enemies_seen_by(self, model: ModelId) -> list[ModelId]:
        """Return the enemy models that a model sees, nearest first."""
        unit = self.soldiers[model].unit
        if unit not in self._sight_cache:
            self._sight_cache[unit] = self._trace_sight(unit)
        return self._sight_cache[unit][model]

    @cached_property
    def _sight_cache(self) -> dict[UnitId, dict[ModelId, list[ModelId]]]:
        return {}

    @cached_property
    def _enemies(self) -> tuple[list[ModelId], list[ModelId]]:
        return self.enemy_models(0), self.enemy_models(1)

    def _trace_sight(self, unit: UnitId) -> dict[ModelId, list[ModelId]]:
        seen: dict[ModelId, list[ModelId]] = {model: [] for model in self.places_of(unit)}
        enemies = {
            enemy: self.floor.region_of(self.places[enemy]) for enemy in self._enemies[self.units[unit].side]
        }
        regions = {model: self.floor.region_of(self.places[model]) for model in seen}
        pairs = [(model, enemy) for model in seen for enemy in enemies if enemies[enemy] == regions[model]]
        if pairs:
            pairs.sort(key=lambda pair: self.gap(*pair))
            viewers = np.array([self.places[model] for model, _ in pairs])
            bases = np.array([(*self.places[enemy], self.radius(enemy)) for _, enemy in pairs])
            for (model, enemy), is_seen in zip(pairs, self.floor.sees(viewers, bases), strict=True):
                if is_seen:
                    seen[model].append(enemy)
        return seen


AnySquadPosition = SquadPosition[object, State]
"""A position of any game of squads, with only the fields that all of them have."""

S = TypeVar("S", bound=AnySquadPosition)
