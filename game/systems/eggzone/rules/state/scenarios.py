"""Missions of objectives, intel and focal points (9.1), and fitting one to a table.

Saves hold the scenario, so its fields are a file format.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import shapely
from msgspec import Meta, Struct

from game.errors import InputError
from game.records import replace
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.position import GARRISONS, garrison_at
from game.systems.eggzone.rules.state.table_limits import MIN_TABLE_SIDE, check_outdoors
from game.table.measure import Point
from game.table.terrain import MarkerPurpose, Table, Terrain, TerrainKind, nearest_point, terrain_of

_Fraction = Annotated[float, Meta(ge=0, le=1)]
_Places = Annotated[tuple[tuple[_Fraction, _Fraction], ...], Meta(max_length=2000)]
_CLEARANCE = 1.0  # inches between a marker in the open and terrain that models cannot enter


class Scenario(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A scenario is a mission (9.1): how many turns it lasts, and where its markers go.

    Each place is a pair of fractions of the table's width and height, so it suits any table.
    `fit_to_table` settles the places for one table.
    """

    name: Annotated[str, Meta(min_length=1, max_length=80)]
    description: str = ""
    turns: Annotated[int, Meta(ge=1, le=50)] | None = None  # None leaves it to the rules (1.16)
    focal_points: _Places = ()
    strongpoints: _Places = ()  # focal points, each in the nearest building
    objectives: _Places = ()  # hidden objectives, each in the nearest building (9.2.1)
    caches: _Places = ()  # objectives hidden on open ground (9.2.2)
    # What a high roll on an intel search finds (9.3.2), or "" for no intel.
    intel: Literal["", "objective", "focal point"] = ""
    intel_sites: _Places = ()  # the buildings nearest to these hold intel; if empty, every building does
    # How many scattered area garrisons each player may place (8.6.1).
    barricades: Annotated[int, Meta(ge=0, le=10)] = 0

    def length_under(self, rules: HouseRules) -> int:
        """Return how many turns it lasts: its own number, or else the usual one (1.16)."""
        return self.turns or rules.game_length


def fit_to_table(scenario: Scenario, table: Table) -> Scenario:
    """Return a scenario with each marker where it will really be on a table.

    A map's markers replace the scenario's of the same kind. Strongpoints join the focal points, and caches
    join the objectives. Raise `InputError` if the table does not suit the scenario.
    """
    check_outdoors(table)
    if min(table.width, table.height) < MIN_TABLE_SIDE:
        raise InputError(
            f"{table.name} is {table.width:g}×{table.height:g}″, and a battle needs {MIN_TABLE_SIDE}″ a side"
        )
    terrain = terrain_of(table)

    def map_markers(purpose: MarkerPurpose) -> list[Point]:
        return [marker.at for marker in table.markers if marker.purpose is purpose]

    def place_in_buildings(places: tuple[Point, ...], noun: str) -> list[Point]:
        if len(places) > (count := len(terrain.of_kind(TerrainKind.BUILDING))):
            buildings = "buildings" if len(places) > 1 else "building"
            raise InputError(
                f"“{scenario.name}” needs {len(places)} {buildings} for {noun}, and {table.name} has {count}"
            )
        return list(_nearest_buildings(terrain, to_inches(table, places)))

    focal, hidden, intel = [], [], []
    if scenario.focal_points or scenario.strongpoints:
        focal = map_markers(MarkerPurpose.FOCAL) or [
            *(
                _move_clear_of(terrain, point, TerrainKind.IMPASSABLE)
                for point in to_inches(table, scenario.focal_points)
            ),
            *place_in_buildings(scenario.strongpoints, "focal points"),
        ]
    if scenario.objectives or scenario.caches:
        hidden = map_markers(MarkerPurpose.OBJECTIVE) or [
            *place_in_buildings(scenario.objectives, "objectives"),
            *(
                _move_clear_of(terrain, point, TerrainKind.IMPASSABLE, *GARRISONS)
                for point in to_inches(table, scenario.caches)
            ),
        ]
    if scenario.intel:
        places = to_fractions(table, map_markers(MarkerPurpose.INTEL)) or scenario.intel_sites
        everywhere = [terrain.middle(i) for i in terrain.of_kind(TerrainKind.BUILDING)]
        if places:
            intel = place_in_buildings(places, "intel")
        else:  # with no building at all, asking for one raises the error
            intel = everywhere or place_in_buildings(((0.5, 0.5),), "intel")
    return replace(
        scenario,
        focal_points=to_fractions(table, focal),
        strongpoints=(),
        objectives=to_fractions(table, hidden),
        caches=(),
        intel_sites=to_fractions(table, intel),
    )


def to_inches(table: Table, places: tuple[Point, ...]) -> list[Point]:
    """Convert places from fractions of a table's width and height to inches."""
    return [(x * table.width, y * table.height) for x, y in places]


def to_fractions(table: Table, points: Iterable[Point]) -> tuple[Point, ...]:
    """Convert points from inches to fractions of a table's width and height."""
    return tuple((x / table.width, y / table.height) for x, y in points)


def _nearest_buildings(terrain: Terrain, points: list[Point]) -> Iterator[Point]:
    """Yield the middle of the nearest building to each point, using no building twice."""
    free = list(terrain.of_kind(TerrainKind.BUILDING))
    for point in points:
        nearest = min(
            free, key=lambda i: (garrison_at(terrain, point) != i, terrain.gap(i, shapely.Point(point)))
        )
        free.remove(nearest)
        yield nearest_point(terrain.outline, terrain.middle(nearest))


def _move_clear_of(terrain: Terrain, point: Point, *kinds: TerrainKind) -> Point:
    """Return a point, moved to the nearest open ground if it is in one of some kinds of terrain."""
    if not set(terrain.at(point)).intersection(pieces := terrain.of_kind(*kinds)):
        return point
    ground = terrain.outline - shapely.union_all(terrain.shapes[list(pieces)]).buffer(_CLEARANCE)
    return point if ground.is_empty else nearest_point(ground, point)
