"""The cells that one leg of a move could end in, and how far off each is."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.systems.eggzone.bot.evaluation.enemies import central_model
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.rules.proposals.movement.closing_up import ClosingUp
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.endings import (
    Embark,
    Ending,
    Enter,
    as_moves,
)
from game.systems.eggzone.rules.state.state import GroundType
from game.table.rays import Flags, Floats

_SHORT_MOVE = 8  # a move of under this many inches may aim past its limit, so as to use all of it


class SquadMove(NamedTuple):
    """One leg of a squad's move: a route for each model, and how the leg ends."""

    routes: Routes
    ending: Ending

    @property
    def answer(self) -> Moves:
        return as_moves(self.routes, self.ending)


class MoveReach:
    """Where one leg of a squad's move can get to, estimated on the grid.

    The squad is represented by one model, its `lead`. `legal_move` asks the rules about real paths.
    """

    def __init__(self, evaluation: Evaluation, formation: Formation) -> None:
        self._battle, self._grid = evaluation.battle, evaluation.grid
        self.formation, self.leg = formation, formation.leg
        self.lead = (
            self.leg.movers[0] if self.leg.arrives else central_model(self.leg.battle, self.leg.movers)
        )

    @cached_property
    def origin(self) -> Shape:
        """Return what the move starts from: table edges, a transport, a garrison or the lead model."""
        battle, leg = self._battle, self.leg
        if leg.enters_table:
            return shapely.MultiLineString([line.path for line in battle.entry_edges(leg.side)])
        return battle.origin(battle.models[self.lead].aboard or self.lead)

    def budget(self, half: bool = False) -> float:
        """Return how far from `origin` the move can end, over open ground."""
        if carrier := self._battle.models[self.lead].aboard:
            head_start = transports.disembark_reach(self._battle, carrier, self.lead)
        else:
            head_start = self._battle.rules.exit_range if self.leg.disembarks else 0
        return self.formation.pathfinder.move_left(self.lead, GroundType.OPEN, half) + head_start

    @cached_property
    def distances(self) -> Floats:
        """Return how far the squad must travel to each cell."""
        return self._grid.travel_distances(self.origin, self.leg.unit.type, self.budget() + 3)

    @cached_property
    def moved(self) -> Floats:
        """Return how far it would have moved this turn on reaching each cell. To stay put adds nothing."""
        same_cell = 0 if self.leg.arrives else self._grid.layout.cell * 0.71
        return np.where(self.distances < same_cell, 0, self.distances) + self._battle.models[self.lead].moved

    def cells(self, half: bool = False, leeway: float = 0) -> Flags:
        """Return the cells within a full or a half move. `leeway` is inches allowed beyond a half move."""
        budget, grid, unit = self.budget(half) + leeway, self._grid, self.leg.unit
        if unit.is_aircraft or budget >= _SHORT_MOVE:
            return self.distances <= min(budget, self.budget()) - 0.02
        may_use_roads = unit.type.gains_from_roads and (
            self.leg.enters_table or self._battle.terrain.roads.intersects(self.origin)
        )
        rules = self._battle.rules
        bonus = half_of(rules, rules.road_bonus) if half else rules.road_bonus
        road_bonus = np.where(grid.on_road & may_use_roads, bonus, 0)
        return np.asarray(self.distances <= budget + 0.6 * grid.layout.cell + road_bonus)

    @cached_property
    def free_cells(self) -> Flags:
        """Return the cells where a base could stand, or hover."""
        leg, grid = self.leg, self._grid
        free, near = grid.standing_cells(leg.unit.type), self.budget() + 5
        for body in self._battle.position.bodies.values():
            is_in_the_way = (
                body.flying == leg.unit.is_aircraft and body.squad != leg.squad and not body.at_wall
            )
            if is_in_the_way and self.distances[grid.cell(body.at)] < near:
                free &= grid.distances_to_point(body.at) >= body.radius + leg.unit.radius
        return free

    def move_into(self, ending: Embark | Enter) -> SquadMove | None:
        """Return a move that gets the whole squad into a transport or a garrison, if one is found."""
        if self.leg.check_door_to_door(ending):
            return SquadMove((), ending)
        routes = ClosingUp(self.formation).routes_for(ending)
        return SquadMove(routes, ending) if routes else None

    def legal_move(self, routes: Routes, ending: Ending) -> SquadMove | None:
        """Return the move if the rules allow it and it keeps every model in coherency, or else None."""
        move = SquadMove(routes, ending)
        is_whole = len(routes) == len(self.leg.movers) and not self.leg.stragglers(routes)
        return move if is_whole and self.leg.check(move.answer) else None
