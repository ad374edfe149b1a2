"""Proposals for where an aircraft lands on a leg (5.2, 5.3): the legal centres, and the nearest of them."""

from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.proposals.movement.paths import LegPathfinder
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.landing import landing_centres
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.endings import Land, Load, Unload
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import SOLID
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import Path, Point, distance
from game.table.space import areas_of
from game.table.terrain import Terrain, nearest_point, per_terrain

SNAP_RANGE = 1.5  # inches within which a drag is drawn to a place where the aircraft can land
_MARGIN = 0.01  # inches by which a centre is kept inside the aircraft's reach


class LandingSpots:
    """The places where an aircraft can land on one leg. It caches them, so keep one as long as the leg.

    In its methods, `prefix` is a path that the aircraft has already been given.
    """

    def __init__(self, pathfinder: LegPathfinder) -> None:
        self._pathfinder, self._leg, self._battle = pathfinder, pathfinder.leg, pathfinder.leg.battle
        self._legal: dict[tuple[ModelId, Path], Shape] = {}
        self._useful: dict[tuple[ModelId, Path], Shape] = {}

    def prepare(self, model: ModelId) -> Slowly[None]:
        """Work out the `useful` centres ahead of need."""
        if (model, ()) not in self._useful and not self._ground_with_a_reason.is_empty:
            yield from self._pathfinder.reach(model, half=True).rest()
            self.useful(model)
            yield

    def legal(self, model: ModelId, prefix: Path = ()) -> Shape:
        """Return the centres within a half move at which the aircraft may land."""
        if (model, prefix) not in self._legal:
            leg = self._leg
            reach = self._pathfinder.reachable_region(model, prefix, half=True).buffer(-_MARGIN)
            if Land() not in leg.endings:
                reach = shapely.Polygon()
            centres = landing_centres(self._battle.position, leg.unit, leg.side, reach, leg.movers)
            self._legal[model, prefix] = centres
        return self._legal[model, prefix]

    def useful(self, model: ModelId, prefix: Path = ()) -> Shape:
        """Return the legal centres at which it has a reason to land: to unload, to load or to pick up."""
        if (model, prefix) not in self._useful:
            reasons = self._ground_with_a_reason
            centres = reasons if reasons.is_empty else areas_of(self.legal(model, prefix) & reasons)
            self._useful[model, prefix] = centres
        return self._useful[model, prefix]

    def snapped(self, model: ModelId, goal: Point, prefix: Path = ()) -> Point | None:
        """Return the useful centre that is nearest to a goal, or None if there is none in `SNAP_RANGE`."""
        if (centres := self.useful(model, prefix)).is_empty:
            return None
        nearest = nearest_point(centres, goal)
        return nearest if distance(nearest, goal) <= SNAP_RANGE else None

    @cached_property
    def _ground_with_a_reason(self) -> Shape:
        leg, battle = self._leg, self._battle
        if Land() not in leg.endings:
            return shapely.Polygon()
        parts = [loading_ground(battle, squad, leg.movers[0]) for squad in self._loadable_squads()]
        if Unload() in leg.endings:
            has_infantry = any(battle.squads[squad].unit.is_infantry for squad in leg.unloadable_squads())
            parts.append(battle.terrain.outline if has_infantry else street_level(battle.terrain))
        if objectives.room_left(battle, leg.squad):
            parts += [
                shapely.Point(objective.at).buffer(objectives.pick_up_range(battle, objective.at))
                for objective in battle.state.objectives
                if objective.status is ObjectiveStatus.LYING
            ]
        return shapely.union_all(parts)

    def _loadable_squads(self) -> list[SquadId]:
        leg, battle = self._leg, self._battle
        squads = transports.squads_to_load(battle, leg.movers[0]) if Load() in leg.endings else []
        return [squad for squad in squads if transports.is_free_to_be_loaded(battle, squad)]


@per_terrain
def street_level(terrain: Terrain) -> Shape:
    """Return the table without its roofs, from which only infantry can get down (2.2.1)."""
    return areas_of(terrain.outline - shapely.union_all(terrain.shapes[list(terrain.of_kind(*SOLID))]))


def loading_ground(battle: Battle, squad: SquadId, carrier: ModelId) -> Shape:
    """Return where a transport's centre is near enough to load a squad (4.4.3, 7.4.2).

    A squad that it cannot hold alone need only have one model in reach.
    """
    models = battle.on_table(squad)
    reach = transports.embark_reach(battle, carrier, models[0]) - _MARGIN
    around = [battle.origin(model).buffer(reach) for model in models]
    needs_all = transports.seats_in(battle, carrier, squad) >= len(models)
    if needs_all and not battle.rules.one_model_is_enough:
        return areas_of(shapely.intersection_all(around))
    return shapely.union_all(around)
