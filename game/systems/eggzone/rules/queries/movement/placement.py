"""Where there is room to set models down, when they are placed rather than moved."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import Point, distance, inches, within
from game.table.terrain import nearest_point

_LINE_SLACK = 0.05  # a place this near a line is on it


@dataclass(frozen=True)
class PlacementArea:
    """The region in which the centres of some models may be placed. It is an area, or some lines."""

    region: Shape
    refusal: Verdict  # the verdict on a place outside the region
    is_optional: bool = False  # some of the models may be left unplaced
    # A further check on all the places at once.
    together: Callable[[list[Point]], Verdict] = lambda _: ALLOWED

    def contains(self, place: Point) -> bool:
        """Return whether a place is in the region."""
        slack = 1e-7 if self.region.area else _LINE_SLACK
        return bool(self.region.distance(shapely.Point(place)) <= slack)

    def free_room(self, taken: Iterable[Point], spacing: float) -> Shape:
        """Return the part of the region that is clear of the bases at some places."""
        discs = [shapely.Point(place).buffer(spacing * 1.01) for place in taken]
        return self.region.difference(shapely.union_all(discs)) if discs else self.region

    def check_together(self, places: Iterable[Point], spacing: float) -> Verdict:
        """Refuse places in the region whose bases would overlap, or that `together` refuses."""
        snapped = [nearest_point(self.region, place) for place in places]
        for a, b in combinations(snapped, 2):
            if not within(spacing, gap := distance(a, b)):
                return refused("2.2", f"Two bases would overlap, by {inches(spacing - gap, 0)}", gap, spacing)
        return self.together(snapped)


def standing_room(battle: Battle, model: ModelId, within_shape: Shape) -> Shape:
    """Return the part of a shape that a model could stand in, ignoring its squadmates."""
    return Obstacles(battle.position, battle.body(model, (0, 0))).room(within_shape)


def nearest_places(
    battle: Battle, models: Sequence[ModelId], ground: PlacementArea, toward: Point | None
) -> dict[ModelId, Point]:
    """Return a place for each model that finds room, with the first near `toward` and the rest round it.

    With no `toward`, each model stays as near as it can to where it is.
    """
    places: dict[ModelId, Point] = {}
    for model in models:
        goal = battle.at(model) if toward is None else next(iter(places.values()), toward)
        free = ground.free_room(places.values(), 2 * battle.unit(model).radius)
        if not free.is_empty:
            places[model] = nearest_point(free, goal)
    return places


def all_fit(battle: Battle, models: Sequence[ModelId], ground: PlacementArea, toward: Point | None) -> bool:
    """Return whether `nearest_places` finds a legal place for every model."""
    places = nearest_places(battle, models, ground, toward).values()
    if len(places) < len(models) or not all(map(ground.contains, places)):
        return False
    return bool(ground.check_together(places, 2 * battle.unit(models[0]).radius))
