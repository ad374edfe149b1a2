"""Scenarios (9.1), and fitting one to a table. Saves hold these, so their fields are a file format."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import shapely
from msgspec import Meta, Struct

from game.errors import InputError
from game.records import replace
from game.systems.eggzone.rules.state.position import GARRISONS, garrison_at
from game.systems.eggzone.rules.state.table_limits import LEAST_SIDE, check_outdoors
from game.table.measure import Point
from game.table.terrain import Kind, Purpose, Table, Terrain, nearest_point, terrain_of

_Share = Annotated[float, Meta(ge=0, le=1)]
_Places = Annotated[tuple[tuple[_Share, _Share], ...], Meta(max_length=2000)]
_CLEARANCE = 1.0  # between a marker in the open and whatever would keep models from it


class Scenario(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Places are shares of the table's width and height."""

    name: Annotated[str, Meta(min_length=1, max_length=80)]
    description: str = ""
    turns: Annotated[int, Meta(ge=1, le=50)] = 6
    focal_points: _Places = ()
    strongpoints: _Places = ()  # focal points, each in the nearest building
    objectives: _Places = ()  # hidden, each in the nearest building
    caches: _Places = ()  # objectives hidden on open ground
    intel: Literal["", "objective", "focal point"] = ""  # what a 6 turns up, in a game with intel
    intel_sites: _Places = ()  # the nearest buildings to these hold it; with none, all do
    barricades: Annotated[int, Meta(ge=0, le=10)] = 0  # that each player may place


def fitted(scenario: Scenario, table: Table) -> Scenario:
    """With every place where it will really be. A map's own markers replace those of their kind."""
    check_outdoors(table)
    if min(table.width, table.height) < LEAST_SIDE:
        raise InputError(
            f"{table.name} is {table.width:g}×{table.height:g}″, and a battle needs {LEAST_SIDE}″ a side"
        )
    terrain = terrain_of(table)

    def marked(purpose: Purpose) -> list[Point]:
        return [marker.at for marker in table.markers if marker.purpose is purpose]

    def housed(places: tuple[Point, ...], noun: str) -> list[Point]:
        if len(places) > (count := len(terrain.of_kind(Kind.BUILDING))):
            raise InputError(
                f"“{scenario.name}” needs {len(places)} building{'s' * (len(places) > 1)} for {noun}, "
                f"and {table.name} has {count}"
            )
        return list(_in_buildings(terrain, on_table(table, places)))

    focal, hidden, intel = [], [], []
    if scenario.focal_points or scenario.strongpoints:
        focal = marked(Purpose.FOCAL) or [
            *(_clear_of(terrain, point, Kind.IMPASSABLE) for point in on_table(table, scenario.focal_points)),
            *housed(scenario.strongpoints, "focal points"),
        ]
    if scenario.objectives or scenario.caches:
        hidden = marked(Purpose.OBJECTIVE) or [
            *housed(scenario.objectives, "objectives"),
            *(
                _clear_of(terrain, point, Kind.IMPASSABLE, *GARRISONS)
                for point in on_table(table, scenario.caches)
            ),
        ]
    if scenario.intel:
        places = as_shares(table, marked(Purpose.INTEL)) or scenario.intel_sites
        everywhere = [terrain.middle(i) for i in terrain.of_kind(Kind.BUILDING)]
        intel = housed(places, "intel") if places else everywhere or housed(((0.5, 0.5),), "intel")
    return replace(
        scenario,
        focal_points=as_shares(table, focal),
        strongpoints=(),
        objectives=as_shares(table, hidden),
        caches=(),
        intel_sites=as_shares(table, intel),
    )


def on_table(table: Table, places: tuple[Point, ...]) -> list[Point]:
    return [(x * table.width, y * table.height) for x, y in places]


def as_shares(table: Table, points: Iterable[Point]) -> tuple[Point, ...]:
    """The reverse of `on_table`."""
    return tuple((x / table.width, y / table.height) for x, y in points)


def _in_buildings(terrain: Terrain, points: list[Point]) -> Iterator[Point]:
    """The middle of a different building for each."""
    free = list(terrain.of_kind(Kind.BUILDING))
    for point in points:
        nearest = min(
            free, key=lambda i: (garrison_at(terrain, point) != i, terrain.gap(i, shapely.Point(point)))
        )
        free.remove(nearest)
        yield nearest_point(terrain.outline, terrain.middle(nearest))


def _clear_of(terrain: Terrain, point: Point, *kinds: Kind) -> Point:
    if not set(terrain.at(point)).intersection(pieces := terrain.of_kind(*kinds)):
        return point
    ground = terrain.outline - shapely.union_all(terrain.shapes[list(pieces)]).buffer(_CLEARANCE)
    return point if ground.is_empty else nearest_point(ground, point)
