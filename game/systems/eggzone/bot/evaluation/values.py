"""What things are worth to the mission, in the points that armies are bought with."""

import math
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.proposals.shooting.worth import ModelValues
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.state.ids import (
    SquadId,
)


class PointValues(ModelValues):
    """The worth of models and victory points, with what else the computer needs to weigh up the mission."""

    def holds_objective(self, squad: SquadId) -> bool:
        """Tell whether a squad, or any of its passengers, carries an objective."""
        return bool(self.battle.state.objectives) and bool(
            objectives.carried_with_cargo(self.battle, self.battle.members(squad))
        )

    def gain_by_extracting(self, side: int) -> float:
        """Return the most VP that a side gains by taking one of its objectives off the table.

        It is negative under house rules that give more for holding one.
        """
        battle = self.battle
        worths = (
            self._objective_vp(battle.state.objectives[i])
            for i in battle.objectives_carried_by(battle.living_models(side))
        )
        return max((extracted - held for held, extracted in worths), default=0.0)

    def distance_to_troops(self, side: int, site: Shape) -> float:
        """Return the distance from a site to a side's nearest ground model, or the transport it is in."""
        return float(shapely.distance(self._troop_shapes[side], site).min(initial=math.inf))

    @cached_property
    def _troop_shapes(self) -> list[np.ndarray]:
        """Return, for each side, where its ground models are and the garrisons that it holds."""
        battle, found = self.battle, []
        for side in (0, 1):
            ground = (
                battle.outermost_carrier(model)
                for model in battle.living_models(side)
                if not battle.unit(model).is_aircraft
            )
            holders = [model for model in dict.fromkeys(ground) if battle.is_on_table(model)]
            points = shapely.points(np.array([battle.at(model) for model in holders]).reshape(-1, 2))
            held = [
                battle.terrain.shapes[i] for i, holder in battle.position.occupied_garrisons if holder == side
            ]
            found.append(np.append(np.asarray(points), np.array(held, dtype=object)))
        return found
