"""The cells that one leg of a move could end in, and how far off each is."""

from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.systems.eggzone.bot.evaluation.enemies import central
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.rules.proposals.formation import Formation
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.state.state import Going
from game.systems.eggzone.rules.steps.garrisons.doors import DOORSTEP
from game.table.measure import Point, distance
from game.table.rays import Flags, Floats

_SHORT = 8  # a move of under this many inches may aim past its limit, so as to use all of it


class Reach:
    def __init__(self, outlook: Outlook, formation: Formation) -> None:
        self._battle, self._chart = outlook.battle, outlook.chart
        self.formation, self.leg = formation, formation.leg
        self.lead = self.leg.movers[0] if self.leg.arrives else central(self.leg.battle, self.leg.movers)

    @cached_property
    def origin(self) -> Shape:
        battle, leg = self._battle, self.leg
        if leg.enters:
            return shapely.MultiLineString([line.path for line in battle.entries(leg.side)])
        return battle.origin(battle.models[self.lead].aboard or self.lead)

    def budget(self, half: bool = False) -> float:
        """Measured from the origin, on open ground."""
        if carrier := self._battle.models[self.lead].aboard:
            head_start = transports.disembark_reach(self._battle, carrier, self.lead)
        else:
            head_start = DOORSTEP * self.leg.disembarks
        return self.formation.ways.left(self.lead, Going.OPEN, half) + head_start

    @cached_property
    def distances(self) -> Floats:
        return self._chart.walk(self.origin, self.leg.unit.type, self.budget() + 3)

    @cached_property
    def moved(self) -> Floats:
        """In the whole turn. Its own cell is no move at all."""
        is_here = self.distances < self._chart.grid.cell * 0.71 * (not self.leg.arrives)
        return np.where(is_here, 0, self.distances) + self._battle.models[self.lead].moved

    def cells(self, half: bool = False, leeway: float = 0) -> Flags:
        budget, chart, unit = self.budget(half) + leeway, self._chart, self.leg.unit
        if unit.is_aircraft or budget >= _SHORT:
            return self.distances <= min(budget, self.budget()) - 0.02
        may_use_roads = unit.type.gains_from_roads and (
            self.leg.enters or self._battle.terrain.roads.intersects(self.origin)
        )
        return np.asarray(
            self.distances <= budget + 0.6 * chart.grid.cell + chart.on_road * may_use_roads * (2 - half)
        )

    @cached_property
    def free(self) -> Flags:
        """Where a base could stand, or hover."""
        leg, chart = self.leg, self._chart
        free, near = chart.standable(leg.unit.type), self.budget() + 5
        for body in self._battle.position.bodies.values():
            is_in_the_way = (
                body.flying == leg.unit.is_aircraft and body.squad != leg.squad and not body.at_wall
            )
            if is_in_the_way and self.distances[chart.cell(body.at)] < near:
                free &= chart.span(body.at) >= body.radius + leg.unit.radius
        return free

    def nearest(self, goal: Point) -> str:
        """The model to lead with, where any one's getting there is enough."""
        if self.leg.arrives:
            return self.lead
        return min(self.leg.movers, key=lambda model: distance(self.leg.battle.at(model), goal))

    def legal(self, routes: Routes, finish: str) -> Moves | None:
        """If the rules allow it, and it keeps everyone in coherency."""
        is_whole = len(routes) == len(self.leg.movers) and not self.leg.stragglers(routes)
        return moves if is_whole and self.leg.check(moves := Moves(routes, finish)) else None
