"""How near their destination passengers would get, for each place at which their transport might stop."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.slow_work import Slowly
from game.systems.eggzone.orders.transports.cargo import Destination, carriers_round
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Point, bearing, step
from game.table.rays import Floats
from game.table.routes import Routes
from game.table.terrain import nearest_point

_SEARCH_MARGIN = 3.0  # inches beyond the passengers' reach to which real paths are measured
_DOORSTEP_ANGLES = 0, -75, 75  # the sides of a garrison that are tried, from the one that faces the transport
_INSIDE_LIMIT = 0.05  # inches by which a stop is kept inside a range


class Approach:
    """The last stretch of a drop: from where one transport stops, to the destination of a squad within it.

    If that squad is in a smaller transport, the stretch includes that one's half move too.
    """

    def __init__(
        self, battle: Battle, carrier: ModelId, destination: Destination, lands: bool = True
    ) -> None:
        self._battle, self._carrier, self._destination = battle, carrier, destination
        chain = [*carriers_round(battle, destination.squad), destination.squad]
        # The model that gets out of the carrier, and then any within that one. A gate has none aboard.
        aboard = battle.cargo(carrier)
        self._riders = [model for model in aboard if battle.models[model].squad in chain]
        by_squad = {battle.models[model].squad: model for model in reversed(self._riders)}
        self._riders = [by_squad[squad] for squad in chain if squad in by_squad]
        self._riders = self._riders or battle.members(destination.squad)[:1]
        self._lands = lands
        self.target: Shape = destination.shape(battle)

    @property
    def rider(self) -> ModelId:
        """A model of the squad that gets out of the carrier itself."""
        return self._riders[0]

    @property
    def is_door_to_door(self) -> bool:
        """Whether the passengers go straight from this transport into a garrison (7.2)."""
        return self._destination.garrison is not None and len(self._riders) == 1

    def reach(self, ground_type: GroundType = GroundType.OPEN) -> float:
        """Return how far from the destination the transport may stop, if nothing is in the way."""
        battle, carriers = self._battle, [self._carrier, *self._riders]
        walks = [
            transports.disembark_reach(battle, carrier, rider)
            + allowances(battle, rider, ground_type, half=True)[-1].inches
            for carrier, rider in zip(carriers, self._riders, strict=False)
        ]
        if self._destination.garrison is not None:
            rim = transports.rim_of(battle.rules, battle.unit(carriers[-2])) if self._lands else 0
            walks[-1] = rim + battle.rules.garrison_entry_range - _INSIDE_LIMIT
        return sum(walks)

    def shortfalls(self, stops: Floats, origin: Point) -> Slowly[Floats]:
        """Return how far short the passengers would end from each stop. Below 0, that is to spare.

        `origin` is where the transport comes from.
        """
        straight = shapely.distance(self.target, shapely.points(stops))
        if self.is_door_to_door:
            return np.asarray(straight - self.reach())
        # A stop with no path in the search is at least the margin short.
        unfound = np.maximum(straight - self.reach(), _SEARCH_MARGIN) + straight / 100
        for shortfalls in self._shortfalls_by_path(stops, origin):
            unfound = np.minimum(unfound, shortfalls)
            yield
        return np.asarray(unfound)

    def _shortfalls_by_path(self, stops: Floats, origin: Point) -> Iterator[Floats]:
        """Yield the shortfalls over each type of ground, by searching back from the destination."""
        battle, at = self._battle, self._destination.at
        obstacles = Obstacles(battle.position, battle.body(self.rider, at), carrier=self._carrier)
        window = self.target.buffer(self.reach(GroundType.ROAD) + _SEARCH_MARGIN).envelope
        for ground_type in self._ground_types(obstacles):
            space = obstacles.space(ground_type, window)
            if not len(space.edges):
                continue
            outside = shapely.distance(space.region, shapely.points(stops))
            # A model may start some way from its transport's centre, which may itself be on other ground.
            starts = np.array([space.nearest((x, y)) for x, y in stops.tolist()]) if outside.any() else stops
            is_usable = outside <= transports.disembark_reach(battle, self._carrier, self.rider)
            for end in self._ends(origin):
                free = space.nearest(end)
                # Nothing gets nearer to a point in a wall than the open ground beside it does.
                is_as_near_as_can_be = ground_type is GroundType.OPEN and len(self._riders) == 1
                rest = 0.0 if is_as_near_as_can_be else self.target.distance(shapely.Point(free))
                lengths = Routes(space, free, self.reach(ground_type) + _SEARCH_MARGIN).lengths(starts)
                yield np.where(is_usable, lengths + outside + rest - self.reach(ground_type), np.inf)

    def _ground_types(self, obstacles: Obstacles) -> list[GroundType]:
        """Return the ground to search on: open, and roads or difficult ground if the destination is on it."""
        there = obstacles.ground_type_of((self._destination.at,))
        if there is GroundType.DIFFICULT and there in obstacles.ground_types() and len(self._riders) == 1:
            return [there]
        return [GroundType.OPEN, there] if there is GroundType.ROAD else [GroundType.OPEN]

    def _ends(self, origin: Point) -> list[Point]:
        """Return the places for the rider to make for: the destination, or some doorsteps of its garrison."""
        garrison = self._destination.garrison
        if garrison is None:
            return [self._destination.at]
        middle = self._battle.terrain.middle(garrison)
        doorsteps = self.target.buffer(self._battle.rules.garrison_entry_range - 2 * _INSIDE_LIMIT).boundary
        far = self.target.length
        aims = [step(middle, bearing(middle, origin) + angle, far) for angle in _DOORSTEP_ANGLES[1:]]
        return [nearest_point(doorsteps, aim) for aim in (origin, *aims)]
