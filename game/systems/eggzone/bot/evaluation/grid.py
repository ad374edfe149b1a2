"""The table as a grid of cells, for weighing every place at once. It only proposes: the rules decide."""

import math
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.landing import AircraftSize, landing_ground, room_radius
from game.systems.eggzone.rules.queries.sight import SightRequest, who_sees
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.position import (
    AREAS,
    DIFFICULT,
    SOLID,
    Body,
    TablePosition,
)
from game.table.exposure import Grid
from game.table.measure import Point
from game.table.rays import Flags, Floats, Indices
from game.table.terrain import Terrain, TerrainKind

UNREACHABLE = -1e6  # the worth of a place where a squad cannot be

_MAX_CELLS = 3456  # an inch each on the largest usual table
_BASE_RADIUS = 0.55  # about a base's radius
_BLOCKED, _ROUGH = 8.0, 1.4  # the cost of a step, where one on open ground costs 1
_ZIGZAG = 1.083  # how much longer than a straight line the steps between cells can be
_VEHICLE_HEIGHT = 0.3  # a vehicle's sight height
_BESIDE = 1.5  # cells from a site, within which a cell is next to it


class TableGrid:
    """The table divided into square cells, with what the terrain means for each cell.

    Every array has one entry for each cell, row by row. Get one from `grid_of`, so that its caches are shared
    between decisions.
    """

    def __init__(self, terrain: Terrain, rules: HouseRules) -> None:
        table = terrain.table
        self.terrain = terrain
        self.rules = rules
        self.layout = Grid(
            table.width, table.height, max(1, math.sqrt(table.width * table.height / _MAX_CELLS))
        )
        self.xs, self.ys = _centres(self.layout)
        self.seen_by = lru_cache(256)(self._seen_by)
        self.visibility_from = lru_cache(256)(self._visibility_from)
        self.entry_cells = lru_cache(256)(self._entry_cells)
        self._costs = lru_cache(8)(self._costs_for)
        self._flat_ground = lru_cache(4)(self._flat_ground_for)

    def filled(self, worth: float = 0.0) -> Floats:
        """Return a new array with the same value in every cell."""
        return np.full(len(self.xs), worth)

    def cell(self, at: Point) -> int:
        """Return the index of the cell that a point is in, or of the nearest cell if it is off the table."""
        (rows, columns), size = self.layout.shape, self.layout.cell
        row = min(max(int(at[1] / size), 0), rows - 1)
        column = min(max(int(at[0] / size), 0), columns - 1)
        return row * columns + column

    def cells(self, xs: Floats, ys: Floats) -> Indices:
        """Return the index of the cell that each of some points is in."""
        (rows, columns), size = self.layout.shape, self.layout.cell
        row, column = np.minimum(ys / size, rows - 1), np.minimum(xs / size, columns - 1)
        return np.asarray(row.astype(int) * columns + column.astype(int))

    def centre(self, cell: int) -> Point:
        return float(self.xs[cell]), float(self.ys[cell])

    def distances_to_point(self, at: Point) -> Floats:
        return _distances_to_point(self.layout, at)

    def distances_to_site(self, site: Shape) -> Floats:
        return _distances_to_site(self.layout, site)

    def travel_distances(self, site: Shape, unit_type: UnitType, limit: float = math.inf) -> Floats:
        """Return about how far a unit must go between a site and each cell, round the terrain.

        Distances beyond `limit` may be too high.
        """
        if unit_type.flies:
            return self.distances_to_site(site)
        return _travel_distances(self.layout, self._costs(unit_type), site, limit)

    def standing_cells(self, unit_type: UnitType) -> Flags:
        """Return the cells where the terrain lets a type of unit stand, or hover."""
        return np.frombuffer(self._costs(unit_type)) < _BLOCKED

    def landing_cells(self, position: TablePosition, unit: Unit, side: int, squad: SquadId) -> Flags:
        """Return the cells where an aircraft may land (5.2, 5.3). Roofs are left out."""
        rules = self.rules
        radius = room_radius(rules, unit) + 0.05
        room = self._flat_ground(AircraftSize(unit.dp, unit.radius)).copy()
        for body in position.grounded:
            if body.squad != squad:
                is_hot = body.side != side and body.inside is None
                clearance = max(rules.hot_zone, body.radius) if is_hot else body.radius
                room &= self.distances_to_point(body.at) > radius + clearance
        for garrison, holder in position.occupied_garrisons:
            if holder != side:
                room &= (
                    self.distances_to_site(self.terrain.shapes[garrison]) > radius + rules.garrison_hot_zone
                )
        return room

    def best_nearby(self, worth_map: Floats, reach: float, passable: Flags, step_cost: float = 0) -> Floats:
        """Return for each cell the best worth within `reach` of it, less `step_cost` for each step there."""
        best, barred = worth_map.reshape(self.layout.shape), ~passable.reshape(self.layout.shape)
        for step in range(int(reach / self.layout.cell)):
            best = np.where(barred, UNREACHABLE, best)
            before = best - step_cost
            np.maximum(best[1:], before[:-1], out=best[1:])
            np.maximum(best[:-1], before[1:], out=best[:-1])
            if step % 2:  # spreading in squares and crosses by turns comes close to a disc
                before = best - step_cost
            np.maximum(best[:, 1:], before[:, :-1], out=best[:, 1:])
            np.maximum(best[:, :-1], before[:, 1:], out=best[:, :-1])
        return best.ravel()

    @cached_property
    def in_cover(self) -> Flags:
        return self._cells_near(self.terrain.of_kind(*AREAS), 0)

    @cached_property
    def on_road(self) -> Flags:
        return self._cells_near(self.terrain.of_kind(TerrainKind.ROAD), 0)

    def _cells_near(self, pieces: tuple[int, ...], reach: float) -> Flags:
        gaps = [
            self.distances_to_site(shape) for shape in self.terrain.shapes[list(pieces)] if not shape.is_empty
        ]
        return np.asarray(np.min([self.filled(math.inf), *gaps], axis=0) <= reach)

    def _entry_cells(self, garrison: int) -> Indices:
        """Return the cells in and next to a garrison, which stand for the ground that it is entered from."""
        return np.flatnonzero(
            self.distances_to_site(self.terrain.shapes[garrison]) <= _BESIDE * self.layout.cell
        )

    def _seen_by(self, viewer: Body, flying: bool) -> Flags:
        """Return the cells that a body sees. Only terrain blocks, since other models will move."""
        height = self.rules.flying_height if flying else _VEHICLE_HEIGHT
        seen = who_sees(
            TablePosition(self.terrain, [viewer], self.rules),
            [SightRequest(viewer, ())],
            self.layout,
            height,
            flying,
        ).ravel()
        return seen | self._over_roofs if flying else seen

    def _visibility_from(self, viewer: Body, flying: bool) -> Floats:
        """Return 1 for each cell that a body sees, 0.6 just inside a shadow, and 0 elsewhere.

        At the edge of a shadow a base sticks out, or a short move would reveal it.
        """
        seen = self.seen_by(viewer, flying).astype(float)
        return np.asarray(np.maximum(seen, 0.6 * self.best_nearby(seen, 2 * self.layout.cell, seen >= 0)))

    @cached_property
    def _over_roofs(self) -> Flags:
        return self._cells_near(self.terrain.of_kind(*SOLID), 0)

    def _costs_for(self, unit_type: UnitType) -> bytes:
        """Return the cost of a step into each cell.

        The result is bytes, so that it can be a cache key: tables that differ only in terrain that the unit
        ignores then share their distances.
        """
        terrain, costs = self.terrain, self.filled(1)
        if unit_type.flies:
            too_high = np.flatnonzero(terrain.heights > self.rules.flight_ceiling)
            costs[self._cells_near(tuple(too_high.tolist()), 1)] = _BLOCKED
            return costs.tobytes()
        if unit_type in (UnitType.TANK, UnitType.SKIMMER):
            rough = self._cells_near(terrain.of_kind(*DIFFICULT), _BASE_RADIUS)
            costs[rough] = _ROUGH if unit_type is UnitType.TANK else _BLOCKED
        walls = (
            i
            for i in terrain.of_kind(TerrainKind.WALL)
            if unit_type is UnitType.TANK or terrain.pieces[i].height > self.rules.low_wall
        )
        costs[self._cells_near((*terrain.of_kind(*SOLID), *walls), _BASE_RADIUS)] = _BLOCKED
        return costs.tobytes()

    def _flat_ground_for(self, size: AircraftSize) -> Flags:
        ground = landing_ground(TablePosition(self.terrain, [], self.rules), size, 0)
        return self.layout.inside(ground).ravel() & ~self._over_roofs


@lru_cache(maxsize=8)
def grid_of(terrain: Terrain, rules: HouseRules) -> TableGrid:
    return TableGrid(terrain, rules)


@lru_cache(maxsize=4)
def _centres(layout: Grid) -> tuple[Floats, Floats]:
    xs, ys = np.meshgrid(np.minimum(layout.xs, layout.width), np.minimum(layout.ys, layout.height))
    return xs.ravel(), ys.ravel()


@lru_cache(maxsize=256)
def _distances_to_point(layout: Grid, at: Point) -> Floats:
    xs, ys = _centres(layout)
    return np.sqrt((xs - at[0]) ** 2 + (ys - at[1]) ** 2)


@lru_cache(maxsize=4)
def _points(layout: Grid) -> np.ndarray:
    return np.asarray(shapely.points(*_centres(layout)))


@lru_cache(maxsize=256)
def _distances_to_site(layout: Grid, site: Shape) -> Floats:
    if isinstance(site, shapely.Point):
        return _distances_to_point(layout, (site.x, site.y))
    return np.asarray(shapely.distance(_points(layout), site))


@lru_cache(maxsize=256)
def _travel_distances(layout: Grid, costs: bytes, site: Shape, limit: float) -> Floats:
    """Let each cell take the best of its eight neighbours' distances, until none improves."""
    gaps, (rows, columns) = _distances_to_site(layout, site), layout.shape
    straight = np.frombuffer(costs).reshape(layout.shape) * layout.cell
    slanting, padded = straight * math.sqrt(2), np.full((rows + 2, columns + 2), -UNREACHABLE)
    distances = padded[1:-1, 1:-1]
    distances[:] = np.where(gaps <= _BESIDE * layout.cell, gaps, -UNREACHABLE).reshape(layout.shape)
    for _ in range(int(min(limit / layout.cell + 1, rows * columns))):
        upright = np.minimum(padded[:-2], padded[2:])
        beside = np.minimum(np.minimum(padded[1:-1, :-2], padded[1:-1, 2:]), upright[:, 1:-1])
        better = np.minimum(beside + straight, np.minimum(upright[:, :-2], upright[:, 2:]) + slanting)
        if not (better < distances).any():
            break
        np.minimum(distances, better, out=distances)
    return np.asarray(np.maximum(gaps, distances.ravel() / _ZIGZAG))
