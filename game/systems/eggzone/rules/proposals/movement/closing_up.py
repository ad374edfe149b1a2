"""Proposals that bring every model of a squad in reach of a transport (4.4.3) or a garrison (7.2)."""

from functools import cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.decisions import Routes
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.movement.endings import Embark, Enter, as_moves
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Path, Point, length, within
from game.table.terrain import nearest_point

_MARGIN = 0.005  # inches by which a place is kept inside its limits


class _Doorstep(NamedTuple):
    """The ground from which models can get into one transport or garrison, and how many it takes."""

    ground: Shape
    capacity: int


class ClosingUp:
    """A search for the shortest moves after which a whole squad can embark, or enter a garrison.

    A squad that keeps its formation often leaves its rear rank out of reach, so this places each model alone.
    """

    def __init__(self, formation: Formation) -> None:
        self._formation, self._leg, self._pathfinder = formation, formation.leg, formation.pathfinder
        self.routes_for = cache(self._routes_for)

    def _routes_for(self, ending: Embark | Enter) -> Routes | None:
        """Return routes that make an ending legal, or None if none are found."""
        leg, is_half = self._leg, isinstance(ending, Embark)
        if ending not in leg.endings or not leg.may_walk_into_garrison:
            return None
        doorsteps = self._doorsteps(ending)
        ground = shapely.union_all([doorstep.ground for doorstep in doorsteps])
        x, y = doorsteps[0].ground.centroid.coords[0]
        starts = {model: self._pathfinder.start_point(model, (x, y)) for model in leg.movers}
        riders: dict[_Doorstep, int] = dict.fromkeys(doorsteps, 0)
        paths: dict[ModelId, Path] = {}
        # The furthest model has least choice, so it goes first.
        for model in sorted(starts, key=lambda model: -ground.distance(shapely.Point(starts[model]))):
            taken = [path[-1] for path in paths.values()]
            choices = {
                doorstep: path
                for doorstep in doorsteps
                if riders[doorstep] < doorstep.capacity
                and (path := self._path_onto(doorstep.ground, model, starts[model], taken, is_half))
            }
            if not choices:
                return None
            nearest = min(choices, key=lambda doorstep: length(choices[doorstep]))
            paths[model] = choices[nearest]
            riders[nearest] += 1
        routes = tuple(self._formation.route_along(model, paths[model]) for model in leg.movers)
        return routes if leg.check(as_moves(routes, ending)) else None

    def _doorsteps(self, ending: Embark | Enter) -> list[_Doorstep]:
        leg, battle = self._leg, self._leg.battle
        if isinstance(ending, Enter):
            ground = battle.terrain.shapes[ending.garrison].buffer(battle.rules.garrison_entry_range)
            return [_Doorstep(ground, len(leg.movers))]
        return [
            _Doorstep(
                shapely.Point(battle.at(carrier)).buffer(
                    transports.embark_reach(battle, carrier, leg.movers[0]), quad_segs=32
                ),
                transports.seats_in(battle, carrier, leg.squad),
            )
            for carrier in transports.sharing_transports(battle, leg.squad, ending.carrier)
        ]

    def _path_onto(
        self, ground: Shape, model: ModelId, start: Point, taken: list[Point], is_half: bool
    ) -> Path | None:
        """Return a short path onto some ground, that ends clear of the squadmates at `taken`."""
        leg, pathfinder, point = self._leg, self._pathfinder, shapely.Point(start)
        furthest = pathfinder.move_left(model, GroundType.ROAD, is_half)
        if not leg.arrives and not within(ground.distance(point), furthest):
            return None
        free = ground - shapely.MultiPoint(taken).buffer(2.01 * leg.unit.radius)
        if not leg.arrives and free.covers(point):
            return (start,)
        room = leg.obstacles_for(model, start).room(free)
        places = (room & pathfinder.reachable_region(model, half=is_half)).buffer(-_MARGIN)
        if places.is_empty:
            return None
        return pathfinder.path_to(model, nearest_point(places, start), (), is_half)
