"""Finds shortest paths through free space, and the ground that they can reach."""

import heapq
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import TOLERANCE, Path, Point, distance, point_between, subpath
from game.table.rays import (
    Flags,
    Floats,
    Indices,
    are_clear,
    batches,
    cast,
    cross,
    dot,
    gaps,
    norm,
    pairs_in,
    unit,
)
from game.table.space import Space
from game.table.sweep import polygon_inside, sweep
from game.table.wedges import Corners, wedges

_RAYS_AT_ONCE = 12
_STOP_SHORT = 1e-5  # how far short of an obstacle a blocked advance stops


@dataclass(frozen=True)
class StartLine:
    """A start line lets a path begin anywhere along it. A table edge is one."""

    start: Point
    end: Point

    @property
    def path(self) -> Path:
        return self.start, self.end

    def nearest(self, point: Point) -> Point:
        (x, y), (dx, dy) = self.start, (self.end[0] - self.start[0], self.end[1] - self.start[1])
        share = ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy)
        return point_between(self.start, self.end, min(max(share, 0), 1))


@dataclass(frozen=True)
class _Graph:
    """The graph of the corners in reach, each with its shortest path's length and the corner before it."""

    points: Floats
    before: Floats  # the direction from each corner back along its obstacle's outline
    after: Floats  # the direction from each corner onward along that outline
    lengths: Floats
    parents: Indices  # the index of the corner before, or -1 where the path comes straight from the start

    def grazes(self, directions: Floats, rows: slice | Indices = slice(None)) -> Flags:
        """Return whether lines through the corners touch their obstacles without entering them."""
        return cross(self.before[rows], directions) * cross(self.after[rows], directions) >= -1e-12

    def tangents(self) -> tuple[Indices, Indices]:
        """Return the pairs of corners whose line grazes both."""
        found, ones = [np.empty((2, 0), dtype=np.intp)], np.ones(len(self.points))
        points = np.array([*self.points.T, ones])
        lines = [
            np.column_stack([-sides[:, 1], sides[:, 0], cross(self.points, sides)])
            for sides in (self.before, self.after)
        ]
        for part in batches(len(ones), len(ones)):
            before, after = (line[part] @ points[:, part.start :] for line in lines)
            found.append(np.array(pairs_in(before * after >= -1e-6)) + part.start)
        firsts, seconds = np.hstack(found)
        firsts, seconds = firsts[firsts < seconds], seconds[firsts < seconds]
        directions = unit(self.points[seconds] - self.points[firsts])
        is_tangent = self.grazes(directions, firsts) & self.grazes(directions, seconds)
        return firsts[is_tangent], seconds[is_tangent]


class Routes:
    """Finds the shortest paths from one start that are no longer than a budget, in inches.

    Make one for a model's free space and allowance, and ask it about as many goals as you like. The graph of
    corners is built only when a path first has to bend.
    """

    def __init__(self, space: Space, start: Point | StartLine, budget: float) -> None:
        self.space = space
        self._start = start
        self._lead_in: Path = ()
        self._budget = budget
        if isinstance(start, StartLine):
            self._line = np.array([start.start, start.end])
        else:
            # A base that touches an obstacle is a hair inside its circumscribed outline, and steps out.
            free = space.nearest(start)
            self._line = np.array([free, free])
            self._lead_in = (start,) if free != start else ()
            self._budget -= distance(start, free)
        self._edges = space.edges
        if not isinstance(start, StartLine):
            self._edges = space.edges[gaps(self._line[0], space.edges) <= budget + TOLERANCE]

    def to(self, goal: Point) -> Path | None:
        """Return the shortest path to a point, or None if there is none within the budget."""
        free = self.space.nearest(goal)
        lengths, vias = self._shortest(np.array([free]))
        if distance(free, goal) > 0.02 or lengths[0] + distance(free, goal) > self._budget + TOLERANCE / 2:
            return None
        path = self._path(int(vias[0]), free)
        return path if free == goal else (*path, goal)

    def reaches(self, goals: Floats) -> Flags:
        """Return whether each point can be reached within the budget."""
        return self._shortest(goals)[0] <= self._budget

    def lengths(self, goals: Floats) -> Floats:
        """Return the length of the shortest path to each point, or infinity if it is over the budget."""
        lengths = self._shortest(goals)[0]
        lead_in = distance(self._lead_in[0], self._line[0]) if self._lead_in else 0.0
        return np.where(lengths <= self._budget + TOLERANCE / 2, lengths + lead_in, np.inf)

    def toward(self, goal: Point) -> Path | None:
        """Return the path that ends as near to a point as the budget allows, or None if none can start."""
        if self._budget < 0:
            return None
        origin = _point(self._origins(np.array([goal]))[0])
        far = distance(origin, goal)
        if far > self._budget:
            goal = point_between(origin, goal, self._budget / far)
        goal = self.space.nearest(goal)
        target = np.array([goal])
        origins = self._origins(target)
        if self._straight_lengths(target)[0] <= self._budget + TOLERANCE / 10:
            return self._path(-1, goal)

        graph = self._graph
        starts = np.vstack([origins, graph.points])
        budget_left = self._budget - np.concatenate([[0.0], graph.lengths])
        directions, wanted = unit(target - starts), norm(target - starts)
        runs = np.minimum(wanted, budget_left) * np.concatenate([[True], graph.grazes(directions[1:])])
        shortfalls = wanted - 1e-4 * budget_left  # of two paths that end equally near, prefer the shorter
        shortfalls[0] = shortfalls[0] if self.space.contains(origins)[0] else np.inf
        is_cast = np.zeros(len(starts), dtype=bool)
        # Rays are costly, so they are cast only from the few starts that still look best.
        while not is_cast[best := int((misses := shortfalls - runs * (1 - 1e-4)).argmin())]:
            batch = np.argsort(np.where(is_cast, np.inf, misses))[: _RAYS_AT_ONCE + int(is_cast.sum())]
            batch = np.append(batch, best)
            runs[batch] = np.minimum(
                runs[batch], cast(starts[batch], directions[batch], self._edges) - _STOP_SHORT
            ).clip(0)
            is_cast[batch] = True
        if math.isinf(misses[best]):
            return None
        return self._path(best - 1, _point(starts[best] + directions[best] * runs[best]), origins[0])

    def region(self) -> Shape:
        """Return the ground in reach, for drawing: what the start sees, and a wedge behind each corner."""
        if self._budget <= 0:
            return shapely.Polygon()
        graph = self._graph
        parts = self._strips() if isinstance(self._start, StartLine) else []
        if not isinstance(self._start, StartLine):
            parts.append(sweep(self._line[0], self._edges, self._budget))
        previous = np.where(
            graph.parents[:, None] < 0, self._origins(graph.points), graph.points[graph.parents]
        )
        budget_left, onward = self._budget - graph.lengths, unit(graph.points - previous)
        is_corner = graph.before.any(axis=1)  # the rest are ends of openings in a starting line
        parts += [sweep(graph.points[i], self._edges, budget_left[i]) for i in np.flatnonzero(~is_corner)]
        sides = np.where(
            (dot(graph.before, onward) >= dot(graph.after, onward))[:, None], graph.before, graph.after
        )
        parts += wedges(
            Corners(graph.points, onward, sides, budget_left * is_corner, graph.parents), self._edges
        )
        # Most of a sweep's points lie along straight edges. Growing the parts by a hair closes their seams.
        simplified = shapely.simplify(parts, 1e-5, preserve_topology=False)
        return shapely.union_all(shapely.buffer(simplified, 1e-4, join_style="bevel")).simplify(2e-3)

    def _strips(self) -> list[Shape]:
        """Return the ground that a straight advance reaches from each opening, on either side."""
        along = unit(self._line[1] - self._line[0])
        corners = (self._edges[:, :2] - self._line[0]) @ along
        strips = []
        for ends in self._openings:
            low, high = np.sort((ends - self._line[0]) @ along)
            marks = np.concatenate([corners - 1e-7, corners + 1e-7, np.linspace(low, high, 200)])
            origins = self._line[0] + np.unique(marks.clip(low, high))[:, None] * along
            for across in (along[::-1] * [-1, 1], along[::-1] * [1, -1]):
                runs = cast(origins, np.tile(across, (len(origins), 1)), self._edges).clip(0, self._budget)
                strips.append(polygon_inside(np.vstack([origins[[-1, 0]], origins + runs[:, None] * across])))
        return strips

    @cached_property
    def _openings(self) -> Floats:
        """The two ends of each free part of the starting line."""
        if not isinstance(self._start, StartLine):
            return np.empty((0, 2, 2))
        parts = shapely.get_parts(shapely.LineString(self._line).intersection(self.space.region))
        lines = [(part.coords[0], part.coords[-1]) for part in parts if part.length > 1e-3]
        return np.array([subpath(line, 1e-4, distance(*line) - 1e-4) for line in lines]).reshape(-1, 2, 2)

    def _origins(self, goals: Floats) -> Floats:
        """Return the nearest start to each goal."""
        if not isinstance(self._start, StartLine):
            return self._line[:1].repeat(len(goals), axis=0)
        first, span = self._line[0], self._line[1] - self._line[0]
        share = ((goals - first) @ span / (span @ span)).clip(0, 1)
        origins: Floats = first + share[:, None] * span
        return origins

    def _straight_lengths(self, goals: Floats) -> Floats:
        """Return the length of a straight path to each goal, or infinity where that is blocked."""
        origins = self._origins(goals)
        if isinstance(self._start, StartLine):
            is_open = are_clear(origins, goals, self._edges) & self.space.contains(origins)
        else:
            is_open = are_clear(self._line[0], goals, self._edges) & bool(len(self.space.edges))
        return np.where(is_open, norm(goals - origins), np.inf)

    def _shortest(self, goals: Floats) -> tuple[Floats, Indices]:
        """Return the length of the shortest path to each goal, and the last corner on it (or -1)."""
        free = self.space.contains(goals) & (norm(goals - self._origins(goals)) <= self._budget + TOLERANCE)
        lengths, vias = np.where(free, self._straight_lengths(goals), np.inf), np.full(len(goals), -1)
        hidden = np.flatnonzero(free & np.isinf(lengths))
        if not len(hidden) or not len(self._graph.points):
            return lengths, vias
        graph = self._graph
        offsets = goals[hidden, None] - graph.points
        totals = graph.lengths + norm(offsets)
        rows, columns = np.nonzero((totals <= self._budget + TOLERANCE) & graph.grazes(unit(offsets)))
        is_open = np.zeros(totals.shape, dtype=bool)
        is_open[rows, columns] = are_clear(graph.points[columns], goals[hidden[rows]], self._edges)
        totals[~is_open] = np.inf
        lengths[hidden], vias[hidden] = totals.min(axis=1), totals.argmin(axis=1)
        return lengths, vias

    def _path(self, via: int, end: Point, origin: Floats | None = None) -> Path:
        points = [end]
        while via >= 0:
            points.append(_point(self._graph.points[via]))
            via, origin = int(self._graph.parents[via]), None
        points.append(_point(self._origins(np.array(points[-1:]))[0] if origin is None else origin))
        return subpath((*self._lead_in, *reversed(points)), 0)

    @cached_property
    def _graph(self) -> _Graph:
        space, seeds = self.space, self._openings.reshape(-1, 2)
        near = norm(space.corners - self._origins(space.corners)) <= self._budget
        points = np.vstack([seeds, space.corners[near]])
        before, after = (np.vstack([0 * seeds, sides[near]]) for sides in (space.before, space.after))
        graph = _Graph(points, before, after, np.full(len(points), np.inf), np.full(len(points), -1))

        origins = self._origins(points)
        first = np.flatnonzero(graph.grazes(unit(points - origins)))
        graph.lengths[first] = self._straight_lengths(points[first])
        self._find_shortest_lengths(graph, self._links(graph, norm(points - origins)))

        reached = graph.lengths <= self._budget
        renumbered = np.append(np.cumsum(reached) - 1, -1)
        parents = renumbered[graph.parents[reached]]
        return _Graph(points[reached], before[reached], after[reached], graph.lengths[reached], parents)

    def _links(self, graph: _Graph, least_lengths: Floats) -> list[list[tuple[int, float]]]:
        """Return the corners that each corner has a clear line to, with the distances.

        Only a line that grazes both of its ends can be part of a shortest path. `least_lengths` has each
        corner's straight distance from the start.
        """
        links: list[list[tuple[int, float]]] = [[] for _ in graph.points]
        firsts, seconds = graph.tangents()
        sizes = norm(graph.points[seconds] - graph.points[firsts])
        useful = np.minimum(least_lengths[firsts], least_lengths[seconds]) + sizes <= self._budget
        useful[useful] = are_clear(graph.points[firsts[useful]], graph.points[seconds[useful]], self._edges)
        for a, b, size in zip(*(column[useful].tolist() for column in (firsts, seconds, sizes)), strict=True):
            links[a].append((b, size))
            links[b].append((a, size))
        return links

    def _find_shortest_lengths(self, graph: _Graph, links: list[list[tuple[int, float]]]) -> None:
        """Fill in the graph's lengths and parents by Dijkstra's algorithm, as far as the budget."""
        lengths = graph.lengths.tolist()
        queue = sorted((so_far, i) for i, so_far in enumerate(lengths) if so_far <= self._budget)
        while queue:
            so_far, i = heapq.heappop(queue)
            if so_far > lengths[i]:
                continue
            for j, size in links[i]:
                if so_far + size < min(lengths[j], self._budget):
                    lengths[j], graph.parents[j] = so_far + size, i
                    heapq.heappush(queue, (so_far + size, j))
        graph.lengths[:] = lengths


def _point(row: Floats) -> Point:
    return float(row[0]), float(row[1])
