"""A position in which units of round bases keep together, and keep their distance from the enemy."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

import numpy as np

from game.engine.verdict import Verdict, refused
from game.systems.skirmish.rules.state.battle import Position, SetupT_co, StateT_co
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.state import State
from game.table.measure import Point, distance, within

ENGAGED = 1.0
LINK = 2.0


class Squads(Position[SetupT_co, StateT_co]):
    @property
    @abstractmethod
    def floor(self) -> Floor: ...

    def stopped(self, model: ModelId, piece: int) -> Verdict:
        """The refusal for a base that meets a barrier."""
        return refused(
            self.RULES.walls, f"{self.name(model)} is stopped by {self.floor.terrain.pieces[piece].title}"
        )

    def gap(self, model: ModelId, other: ModelId, at: Point | None = None) -> float:
        """From base to base. With `at`, as if the first stood there."""
        return (
            distance(at or self.places[model], self.places[other]) - self.radius(model) - self.radius(other)
        )

    def reaches(self, model: ModelId, other: ModelId, limit: float, at: Point | None = None) -> bool:
        """Within a distance, and not through a wall."""
        is_near = within(self.gap(model, other, at), limit)
        return is_near and self.floor.is_clear(at or self.places[model], self.places[other])

    def foes_by(self, model: ModelId, at: Point | None = None) -> list[ModelId]:
        """The enemy models that engage a model."""
        return [
            foe for foe in self._enemies[self.soldiers[model].side] if self.reaches(model, foe, ENGAGED, at)
        ]

    def parts(self, places: Mapping[ModelId, Point]) -> list[list[ModelId]]:
        """The chains that some models of a unit make, largest first."""
        unplaced, parts = list(places), []
        while unplaced:
            part = [unplaced.pop(0)]
            for member in part:
                linked = [own for own in unplaced if self.is_linked(member, places[member], own, places[own])]
                unplaced = [own for own in unplaced if own not in linked]
                part += linked
            parts.append(part)
        return sorted(parts, key=len, reverse=True)

    def is_linked(self, model: ModelId, at: Point, other: ModelId, others_at: Point) -> bool:
        gap = distance(at, others_at) - self.radius(model) - self.radius(other)
        return within(gap, LINK) and self.floor.is_clear(at, others_at)

    def seen(self, model: ModelId) -> list[ModelId]:
        """The enemy models that it sees, nearest first."""
        unit = self.soldiers[model].unit
        if unit not in self._seen:
            self._seen[unit] = self._look(unit)
        return self._seen[unit][model]

    @cached_property
    def _seen(self) -> dict[UnitId, dict[ModelId, list[ModelId]]]:
        return {}

    @cached_property
    def _enemies(self) -> tuple[list[ModelId], list[ModelId]]:
        return self.enemies(0), self.enemies(1)

    def _look(self, unit: UnitId) -> dict[ModelId, list[ModelId]]:
        seen: dict[ModelId, list[ModelId]] = {model: [] for model in self.places_of(unit)}
        foes = {foe: self.floor.region_of(self.places[foe]) for foe in self._enemies[self.units[unit].side]}
        regions = {model: self.floor.region_of(self.places[model]) for model in seen}
        pairs = [(model, foe) for model in seen for foe in foes if foes[foe] == regions[model]]
        if pairs:
            pairs.sort(key=lambda pair: self.gap(*pair))
            viewers = np.array([self.places[model] for model, _ in pairs])
            bases = np.array([(*self.places[foe], self.radius(foe)) for _, foe in pairs])
            for (model, foe), is_seen in zip(pairs, self.floor.sees(viewers, bases), strict=True):
                seen[model] += [foe] * bool(is_seen)
        return seen


AnySquads = Squads[object, State]
"""A position of any game of squads, with only the fields that all of them have."""

S = TypeVar("S", bound=AnySquads)
