"""Shortest paths, and the true reach, through free space."""

import heapq
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import TOLERANCE, Path, Point, between, distance, stretch
from game.table.rays import (
    Flags,
    Floats,
    Indices,
    batches,
    cast,
    clear,
    cross,
    dot,
    gaps,
    norm,
    pairs_in,
    unit,
)
from game.table.space import Space
from game.table.sweep import filled, sweep
from game.table.wedges import Corners, wedges

_RAYS = 12
_SHY = 1e-5  # how far short of an obstacle a blocked advance stops


@dataclass(frozen=True)
class Line:
    """A start anywhere along a straight line, such as a table edge."""

    start: Point
    end: Point

    @property
    def path(self) -> Path:
        return self.start, self.end

    def nearest(self, point: Point) -> Point:
        (x, y), (dx, dy) = self.start, (self.end[0] - self.start[0], self.end[1] - self.start[1])
        share = ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy)
        return between(self.start, self.end, min(max(share, 0), 1))


@dataclass(frozen=True)
class _Graph:
    """The corners in reach, each with the length of its shortest path and the corner before it."""

    points: Floats
    before: Floats
    after: Floats
    lengths: Floats
    parents: Indices  # -1 where the path comes straight from the start

    def grazes(self, directions: Floats, rows: slice | Indices = slice(None)) -> Flags:
        """Whether lines through the corners touch their obstacles without entering them."""
        return cross(self.before[rows], directions) * cross(self.after[rows], directions) >= -1e-12

    def tangents(self) -> tuple[Indices, Indices]:
        """The pairs of corners whose line grazes both."""
        found, ones = [np.empty((2, 0), dtype=np.intp)], np.ones(len(self.points))
        points = np.array([*self.points.T, ones])
        lines = [
            np.column_stack([-own[:, 1], own[:, 0], cross(self.points, own)])
            for own in (self.before, self.after)
        ]
        for part in batches(len(ones), len(ones)):
            before, after = (own[part] @ points[:, part.start :] for own in lines)
            found.append(np.array(pairs_in(before * after >= -1e-6)) + part.start)
        own, others = np.hstack(found)
        own, others = own[own < others], others[own < others]
        directions = unit(self.points[others] - self.points[own])
        is_tangent = self.grazes(directions, own) & self.grazes(directions, others)
        return own[is_tangent], others[is_tangent]


class Routes:
    """Every shortest path of at most `budget` from one start."""

    def __init__(self, space: Space, start: Point | Line, budget: float) -> None:
        self.space = space
        self._start = start
        self._lead_in: Path = ()
        self._budget = budget
        if isinstance(start, Line):
            self._line = np.array([start.start, start.end])
        else:
            # A base that touches an obstacle is a hair inside its circumscribed outline, and steps out.
            free = space.nearest(start)
            self._line = np.array([free, free])
            self._lead_in = (start,) if free != start else ()
            self._budget -= distance(start, free)
        self._edges = space.edges
        if not isinstance(start, Line):
            self._edges = space.edges[gaps(self._line[0], space.edges) <= budget + TOLERANCE]

    def to(self, goal: Point) -> Path | None:
        """The shortest path to a point, if there is one within the budget."""
        free = self.space.nearest(goal)
        lengths, vias = self._shortest(np.array([free]))
        if distance(free, goal) > 0.02 or lengths[0] + distance(free, goal) > self._budget + TOLERANCE / 2:
            return None
        path = self._path(int(vias[0]), free)
        return path if free == goal else (*path, goal)

    def reaches(self, goals: Floats) -> Flags:
        return self._shortest(goals)[0] <= self._budget

    def lengths(self, goals: Floats) -> Floats:
        """Of the shortest path to each point. Infinite for one that the budget does not reach."""
        lengths = self._shortest(goals)[0]
        lead_in = distance(self._lead_in[0], self._line[0]) if self._lead_in else 0.0
        return np.where(lengths <= self._budget + TOLERANCE / 2, lengths + lead_in, np.inf)

    def toward(self, goal: Point) -> Path | None:
        """The path that ends as near to a point as the budget allows. None where there is no way to start."""
        if self._budget < 0:
            return None
        origin = _point(self._origins(np.array([goal]))[0])
        far = distance(origin, goal)
        if far > self._budget:
            goal = between(origin, goal, self._budget / far)
        goal = self.space.nearest(goal)
        target = np.array([goal])
        origins = self._origins(target)
        if self._direct(target)[0] <= self._budget + TOLERANCE / 10:
            return self._path(-1, goal)

        graph = self._graph
        starts = np.vstack([origins, graph.points])
        left = self._budget - np.concatenate([[0.0], graph.lengths])
        directions, wanted = unit(target - starts), norm(target - starts)
        runs = np.minimum(wanted, left) * np.concatenate([[True], graph.grazes(directions[1:])])
        lost = wanted - 1e-4 * left  # of two equally near, the shorter
        lost[0] = lost[0] if self.space.contains(origins)[0] else np.inf
        is_cast = np.zeros(len(starts), dtype=bool)
        # Rays are costly, so they are cast only from the few starts that still look best.
        while not is_cast[best := int((misses := lost - runs * (1 - 1e-4)).argmin())]:
            batch = np.argsort(np.where(is_cast, np.inf, misses))[: _RAYS + int(is_cast.sum())]
            batch = np.append(batch, best)
            runs[batch] = np.minimum(
                runs[batch], cast(starts[batch], directions[batch], self._edges) - _SHY
            ).clip(0)
            is_cast[batch] = True
        if math.isinf(misses[best]):
            return None
        return self._path(best - 1, _point(starts[best] + directions[best] * runs[best]), origins[0])

    def region(self) -> Shape:
        """Everywhere in reach, for drawing: what the start sees, and one wedge behind each corner."""
        if self._budget <= 0:
            return shapely.Polygon()
        graph = self._graph
        parts = self._strips() if isinstance(self._start, Line) else []
        if not isinstance(self._start, Line):
            parts.append(sweep(self._line[0], self._edges, self._budget))
        previous = np.where(
            graph.parents[:, None] < 0, self._origins(graph.points), graph.points[graph.parents]
        )
        left, onward = self._budget - graph.lengths, unit(graph.points - previous)
        is_corner = graph.before.any(axis=1)  # the rest are the ends of openings in a starting line
        parts += [sweep(graph.points[i], self._edges, left[i]) for i in np.flatnonzero(~is_corner)]
        sides = np.where(
            (dot(graph.before, onward) >= dot(graph.after, onward))[:, None], graph.before, graph.after
        )
        parts += wedges(Corners(graph.points, onward, sides, left * is_corner, graph.parents), self._edges)
        # Most of a sweep's points lie along straight edges. Growing the parts by a hair closes their seams.
        lean = shapely.simplify(parts, 1e-5, preserve_topology=False)
        return shapely.union_all(shapely.buffer(lean, 1e-4, join_style="bevel")).simplify(2e-3)

    def _strips(self) -> list[Shape]:
        """What a straight advance from each opening in the starting line reaches, on either side."""
        along = unit(self._line[1] - self._line[0])
        corners = (self._edges[:, :2] - self._line[0]) @ along
        strips = []
        for ends in self._openings:
            low, high = np.sort((ends - self._line[0]) @ along)
            marks = np.concatenate([corners - 1e-7, corners + 1e-7, np.linspace(low, high, 200)])
            origins = self._line[0] + np.unique(marks.clip(low, high))[:, None] * along
            for across in (along[::-1] * [-1, 1], along[::-1] * [1, -1]):
                runs = cast(origins, np.tile(across, (len(origins), 1)), self._edges).clip(0, self._budget)
                strips.append(filled(np.vstack([origins[[-1, 0]], origins + runs[:, None] * across])))
        return strips

    @cached_property
    def _openings(self) -> Floats:
        """The two ends of each free stretch of the starting line."""
        if not isinstance(self._start, Line):
            return np.empty((0, 2, 2))
        parts = shapely.get_parts(shapely.LineString(self._line).intersection(self.space.region))
        lines = [(part.coords[0], part.coords[-1]) for part in parts if part.length > 1e-3]
        return np.array([stretch(line, 1e-4, distance(*line) - 1e-4) for line in lines]).reshape(-1, 2, 2)

    def _origins(self, goals: Floats) -> Floats:
        """The nearest start to each goal."""
        if not isinstance(self._start, Line):
            return self._line[:1].repeat(len(goals), axis=0)
        first, span = self._line[0], self._line[1] - self._line[0]
        share = ((goals - first) @ span / (span @ span)).clip(0, 1)
        origins: Floats = first + share[:, None] * span
        return origins

    def _direct(self, goals: Floats) -> Floats:
        origins = self._origins(goals)
        if isinstance(self._start, Line):
            is_open = clear(origins, goals, self._edges) & self.space.contains(origins)
        else:
            is_open = clear(self._line[0], goals, self._edges) & bool(len(self.space.edges))
        return np.where(is_open, norm(goals - origins), np.inf)

    def _shortest(self, goals: Floats) -> tuple[Floats, Indices]:
        """Each goal's shortest length, and the last corner on the way to it."""
        free = self.space.contains(goals) & (norm(goals - self._origins(goals)) <= self._budget + TOLERANCE)
        lengths, vias = np.where(free, self._direct(goals), np.inf), np.full(len(goals), -1)
        hidden = np.flatnonzero(free & np.isinf(lengths))
        if not len(hidden) or not len(self._graph.points):
            return lengths, vias
        graph = self._graph
        offsets = goals[hidden, None] - graph.points
        totals = graph.lengths + norm(offsets)
        rows, columns = np.nonzero((totals <= self._budget + TOLERANCE) & graph.grazes(unit(offsets)))
        is_open = np.zeros(totals.shape, dtype=bool)
        is_open[rows, columns] = clear(graph.points[columns], goals[hidden[rows]], self._edges)
        totals[~is_open] = np.inf
        lengths[hidden], vias[hidden] = totals.min(axis=1), totals.argmin(axis=1)
        return lengths, vias

    def _path(self, via: int, end: Point, origin: Floats | None = None) -> Path:
        points = [end]
        while via >= 0:
            points.append(_point(self._graph.points[via]))
            via, origin = int(self._graph.parents[via]), None
        points.append(_point(self._origins(np.array(points[-1:]))[0] if origin is None else origin))
        return stretch((*self._lead_in, *reversed(points)), 0)

    @cached_property
    def _graph(self) -> _Graph:
        space, seeds = self.space, self._openings.reshape(-1, 2)
        near = norm(space.corners - self._origins(space.corners)) <= self._budget
        points = np.vstack([seeds, space.corners[near]])
        before, after = (np.vstack([0 * seeds, sides[near]]) for sides in (space.before, space.after))
        graph = _Graph(points, before, after, np.full(len(points), np.inf), np.full(len(points), -1))

        origins = self._origins(points)
        first = np.flatnonzero(graph.grazes(unit(points - origins)))
        graph.lengths[first] = self._direct(points[first])
        self._settle(graph, self._links(graph, norm(points - origins)))

        reached = graph.lengths <= self._budget
        renumbered = np.append(np.cumsum(reached) - 1, -1)
        parents = renumbered[graph.parents[reached]]
        return _Graph(points[reached], before[reached], after[reached], graph.lengths[reached], parents)

    def _links(self, graph: _Graph, floors: Floats) -> list[list[tuple[int, float]]]:
        """Each corner's open neighbours. Only lines that graze both ends can be part of a shortest path."""
        links: list[list[tuple[int, float]]] = [[] for _ in graph.points]
        own, others = graph.tangents()
        sizes = norm(graph.points[others] - graph.points[own])
        useful = np.minimum(floors[own], floors[others]) + sizes <= self._budget
        useful[useful] = clear(graph.points[own[useful]], graph.points[others[useful]], self._edges)
        for a, b, size in zip(*(column[useful].tolist() for column in (own, others, sizes)), strict=True):
            links[a].append((b, size))
            links[b].append((a, size))
        return links

    def _settle(self, graph: _Graph, links: list[list[tuple[int, float]]]) -> None:
        """Dijkstra's algorithm, as far as the budget."""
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
