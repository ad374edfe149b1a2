"""The table as a grid of cells, for weighing every place at once. It only proposes: the rules decide."""

import math
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.queries.landing import (
    HOT_GARRISON,
    HOT_MODEL,
    landing_ground,
    template_radius,
)
from game.systems.eggzone.rules.queries.sight import Look, who_sees
from game.systems.eggzone.rules.state.position import (
    AREAS,
    CEILING,
    DIFFICULT,
    FLYING_HEIGHT,
    SOLID,
    Body,
    Position,
)
from game.table.exposure import Grid
from game.table.measure import Point
from game.table.rays import Flags, Floats, Indices
from game.table.terrain import Kind, Terrain

NEVER = -1e6  # the worth of a place where a squad cannot be

_MOST_CELLS = 3456  # an inch each on the largest usual table
_BASE = 0.55  # about a base's radius
_BLOCKED, _ROUGH = 8.0, 1.4  # what a step costs, beside one on open ground
_ZIGZAG = 1.083  # how much longer than a straight line the steps between cells can be
_HULL = 0.3  # a vehicle's sight height
_THRESHOLD = 1.5  # within this of a garrison, a base can enter with some room to spare


class Chart:
    """Every array has one entry for each cell, row by row."""

    def __init__(self, terrain: Terrain) -> None:
        table = terrain.table
        self.terrain = terrain
        self.grid = Grid(
            table.width, table.height, max(1, math.sqrt(table.width * table.height / _MOST_CELLS))
        )
        self.xs, self.ys = _centres(self.grid)
        self.seen_by = lru_cache(256)(self._seen_by)
        self.watched_by = lru_cache(256)(self._watched_by)
        self.thresholds = lru_cache(256)(self._thresholds)
        self._costs = lru_cache(8)(self._costs_for)
        self._flat = lru_cache(4)(self._flat_for)

    def filled(self, worth: float = 0.0) -> Floats:
        return np.full(len(self.xs), worth)

    def cell(self, at: Point) -> int:
        (rows, columns), size = self.grid.shape, self.grid.cell
        return min(max(int(at[1] / size), 0), rows - 1) * columns + min(
            max(int(at[0] / size), 0), columns - 1
        )

    def cells(self, xs: Floats, ys: Floats) -> Indices:
        (rows, columns), size = self.grid.shape, self.grid.cell
        row, column = np.minimum(ys / size, rows - 1), np.minimum(xs / size, columns - 1)
        return np.asarray(row.astype(int) * columns + column.astype(int))

    def centre(self, cell: int) -> Point:
        return float(self.xs[cell]), float(self.ys[cell])

    def span(self, at: Point) -> Floats:
        return _span(self.grid, at)

    def gaps(self, site: Shape) -> Floats:
        return _gaps(self.grid, site)

    def walk(self, site: Shape, kind: UnitType, limit: float = math.inf) -> Floats:
        """About how far a unit has to go between a site and each cell. Past `limit` it may be too much."""
        if kind.flies:
            return self.gaps(site)
        return _walk(self.grid, self._costs(kind), site, limit)

    def standable(self, kind: UnitType) -> Flags:
        return np.frombuffer(self._costs(kind)) < _BLOCKED

    def landable(self, position: Position, unit: Unit, side: int, squad: str) -> Flags:
        """5.2, 5.3, leaving roofs aside."""
        radius = template_radius(unit.dp) + 0.05
        room = self._flat(unit.dp).copy()
        for body in position.grounded:
            if body.squad != squad:
                is_hot = body.side != side and body.inside is None
                room &= self.span(body.at) > radius + (HOT_MODEL if is_hot else body.radius)
        for garrison, holder in position.held:
            if holder != side:
                room &= self.gaps(self.terrain.shapes[garrison]) > radius + HOT_GARRISON
        return room

    def best_nearby(self, worths: Floats, reach: float, passable: Flags, toll: float = 0) -> Floats:
        """For each cell, the best that can be reached from it, less a toll for each step."""
        best, barred = worths.reshape(self.grid.shape), ~passable.reshape(self.grid.shape)
        for step in range(int(reach / self.grid.cell)):
            best = np.where(barred, NEVER, best)
            before = best - toll
            np.maximum(best[1:], before[:-1], out=best[1:])
            np.maximum(best[:-1], before[1:], out=best[:-1])
            before = best - toll if step % 2 else before  # squares and crosses in turn come near to a disc
            np.maximum(best[:, 1:], before[:, :-1], out=best[:, 1:])
            np.maximum(best[:, :-1], before[:, 1:], out=best[:, :-1])
        return best.ravel()

    @cached_property
    def in_cover(self) -> Flags:
        return self._near(self.terrain.of_kind(*AREAS), 0)

    @cached_property
    def on_road(self) -> Flags:
        return self._near(self.terrain.of_kind(Kind.ROAD), 0)

    def _near(self, pieces: tuple[int, ...], reach: float) -> Flags:
        gaps = [self.gaps(shape) for shape in self.terrain.shapes[list(pieces)] if not shape.is_empty]
        return np.asarray(np.min([self.filled(math.inf), *gaps], axis=0) <= reach)

    def _thresholds(self, garrison: int) -> Indices:
        """The cells from which infantry can enter a garrison."""
        return np.flatnonzero(self.gaps(self.terrain.shapes[garrison]) <= _THRESHOLD * self.grid.cell)

    def _seen_by(self, viewer: Body, flying: bool) -> Flags:
        """Past the terrain alone, since the models in between will have moved."""
        height = FLYING_HEIGHT if flying else _HULL
        seen = who_sees(
            Position(self.terrain, [viewer]), [Look(viewer, ())], self.grid, height, flying
        ).ravel()
        return seen | self._over_roofs if flying else seen

    def _watched_by(self, viewer: Body, flying: bool) -> Floats:
        """1 where it sees, and less just inside a shadow, where a base sticks out or a step would find it."""
        seen = self.seen_by(viewer, flying).astype(float)
        return np.asarray(np.maximum(seen, 0.6 * self.best_nearby(seen, 2 * self.grid.cell, seen >= 0)))

    @cached_property
    def _over_roofs(self) -> Flags:
        return self._near(self.terrain.of_kind(*SOLID), 0)

    def _costs_for(self, kind: UnitType) -> bytes:
        """As bytes, so that tables that differ only in what a unit ignores share their distances."""
        terrain, costs = self.terrain, self.filled(1)
        if kind.flies:
            costs[self._near(tuple(np.flatnonzero(terrain.heights > CEILING).tolist()), 1)] = _BLOCKED
            return costs.tobytes()
        if kind in (UnitType.TANK, UnitType.SKIMMER):
            rough = self._near(terrain.of_kind(*DIFFICULT), _BASE)
            costs[rough] = _ROUGH if kind is UnitType.TANK else _BLOCKED
        walls = (
            i for i in terrain.of_kind(Kind.WALL) if kind is UnitType.TANK or terrain.pieces[i].height > 1
        )
        costs[self._near((*terrain.of_kind(*SOLID), *walls), _BASE)] = _BLOCKED
        return costs.tobytes()

    def _flat_for(self, dp: int) -> Flags:
        ground = landing_ground(Position(self.terrain, []), dp, 0)
        return self.grid.inside(ground).ravel() & ~self._over_roofs


@lru_cache(maxsize=8)
def chart_of(terrain: Terrain) -> Chart:
    return Chart(terrain)


@lru_cache(maxsize=4)
def _centres(grid: Grid) -> tuple[Floats, Floats]:
    xs, ys = np.meshgrid(np.minimum(grid.xs, grid.width), np.minimum(grid.ys, grid.height))
    return xs.ravel(), ys.ravel()


@lru_cache(maxsize=256)
def _span(grid: Grid, at: Point) -> Floats:
    xs, ys = _centres(grid)
    return np.sqrt((xs - at[0]) ** 2 + (ys - at[1]) ** 2)


@lru_cache(maxsize=4)
def _points(grid: Grid) -> np.ndarray:
    return np.asarray(shapely.points(*_centres(grid)))


@lru_cache(maxsize=256)
def _gaps(grid: Grid, site: Shape) -> Floats:
    if isinstance(site, shapely.Point):
        return _span(grid, (site.x, site.y))
    return np.asarray(shapely.distance(_points(grid), site))


@lru_cache(maxsize=256)
def _walk(grid: Grid, costs: bytes, site: Shape, limit: float) -> Floats:
    """Each cell takes the best of its eight neighbours' distances, until none improves."""
    gaps, (rows, columns) = _gaps(grid, site), grid.shape
    straight = np.frombuffer(costs).reshape(grid.shape) * grid.cell
    slanting, padded = straight * math.sqrt(2), np.full((rows + 2, columns + 2), -NEVER)
    far = padded[1:-1, 1:-1]
    far[:] = np.where(gaps <= _THRESHOLD * grid.cell, gaps, -NEVER).reshape(grid.shape)
    for _ in range(int(min(limit / grid.cell + 1, rows * columns))):
        upright = np.minimum(padded[:-2], padded[2:])
        beside = np.minimum(np.minimum(padded[1:-1, :-2], padded[1:-1, 2:]), upright[:, 1:-1])
        better = np.minimum(beside + straight, np.minimum(upright[:, :-2], upright[:, 2:]) + slanting)
        if not (better < far).any():
            break
        np.minimum(far, better, out=far)
    return np.asarray(np.maximum(gaps, far.ravel() / _ZIGZAG))
