"""What things are worth to the mission, in the points that armies are bought with."""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.rules.queries import garrisons, objectives
from game.systems.eggzone.rules.queries.focal_points import CLAIM
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import distance

CARGO_AT_RISK = 0.6  # about the share of its passengers that a lost transport takes with it (4.5, 5.6)
_SMALL_ARMY = 750  # with fewer points than this, the mission still decides the game
_PER_CV = 25  # for the priority and the cards that a commander brings


class Stakes:
    def __init__(self, battle: Battle, zeal: float) -> None:
        self.battle = battle
        self.turns_left = battle.setup.scenario.turns - battle.state.turn  # after this one
        points = sum(squad.unit.points * len(squad.models) for squad in battle.squads.values())
        self.vp = zeal * max(points / 2, _SMALL_ARMY)

    def of_model(self, model: str) -> float:
        """Without its passengers."""
        battle = self.battle
        command = _PER_CV * battle.squad_of(model).command_value * battle.commands(model)
        return battle.points(model) + command + self.vp * self._vp_riding_on.get(model, 0)

    def of_models(self, models: Iterable[str]) -> float:
        return math.fsum(map(self.of_model, models))

    def of_target(self, target: str) -> float:
        """What it is worth to destroy a model, or a garrison with whoever is in it."""
        if (garrison := garrisons.named_by(target)) is not None:
            return self.of_models(garrisons.occupants(self.battle, garrison))
        return self.of_model(target) + CARGO_AT_RISK * self.of_models(self.cargo.get(target, ()))

    @cached_property
    def cargo(self) -> dict[str, list[str]]:
        """By transport: its passengers, and theirs."""
        found: dict[str, list[str]] = {}
        for model in self.battle.models:
            carrier: str | None = model
            while carrier := self.battle.models[carrier or ""].aboard:
                found.setdefault(carrier, []).append(model)
        return found

    def holds_an_objective(self, squad: str) -> bool:
        return bool(self.battle.state.objectives) and bool(
            objectives.aboard_or_held(self.battle, self.battle.members(squad))
        )

    def nearest_troops(self, side: int, site: Shape) -> float:
        """How far from a site is the nearest of a side's models that could hold ground, or its transport."""
        return float(shapely.distance(self._troops[side], site).min(initial=math.inf))

    @cached_property
    def _troops(self) -> list[np.ndarray]:
        battle, found = self.battle, []
        for side in (0, 1):
            ground = (
                battle.outermost(own) for own in battle.of_side(side) if not battle.unit(own).is_aircraft
            )
            holders = [own for own in dict.fromkeys(ground) if battle.is_on_table(own)]
            points = shapely.points(np.array([battle.at(own) for own in holders]).reshape(-1, 2))
            held = [battle.terrain.shapes[i] for i, holder in battle.position.held if holder == side]
            found.append(np.append(np.asarray(points), np.array(held, dtype=object)))
        return found

    @cached_property
    def _vp_riding_on(self) -> dict[str, float]:
        """By model: what the score stands to lose with it."""
        battle, found = self.battle, dict[str, float]()
        for body in battle.position.grounded if battle.focal_points else ():
            if not body.type.flies and any(distance(body.at, at) <= CLAIM + 1 for at in battle.focal_points):
                found[body.id] = 0.4 / len(battle.members(body.squad))
        found |= {own.carrier: 1.3 for own in battle.state.objectives if own.carrier}
        if isinstance(battle, Field):
            found |= dict.fromkeys(battle.targets, 2.0)
        return found
