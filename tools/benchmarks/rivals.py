"""Straightforward versions of the geometry queries, with Shapely and VisiLibity, to be timed against ours.

Each prepares what it can before it is timed.
"""

import heapq
import math
from collections.abc import Callable, Iterable

import numpy as np
import shapely
import visilibity
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.state.position import AREAS, Body, TablePosition
from game.table.exposure import Counts, Grid
from game.table.measure import Point
from game.table.rays import Floats, cross, gaps, norm, rings_of
from game.table.space import Space

_FAR = 1000
_EPSILON = 1e-7


class Shadows:
    """Answers questions of sight by casting a shadow polygon behind each thing that blocks it."""

    def __init__(self, position: TablePosition) -> None:
        self._position, self._terrain, discs = position, position.terrain, position.blockers.discs
        bases = shapely.buffer(shapely.points(discs[:, :2]), discs[:, 2], quad_segs=8)
        self._shapes = np.concatenate([self._terrain.shapes, bases])

    def hidden(self, viewer: Body, target: Body) -> float:
        """Return the share of a target that is hidden, by cutting each shadow from its base's near rim."""
        at, offset = np.array(viewer.at), np.subtract(target.at, viewer.at)
        ahead, half = math.atan2(offset[1], offset[0]), math.asin(target.radius / math.hypot(*offset))
        angles = ahead + math.pi + np.linspace(-1, 1, 17) * (math.pi / 2 - half)
        rim: Shape = shapely.LineString(
            target.at + target.radius * np.column_stack([np.cos(angles), np.sin(angles)])
        )
        fan = shapely.MultiPoint([at, *shapely.get_coordinates(rim)]).convex_hull
        spared = self._blockers_at(viewer) | self._blockers_at(target) | self._blockers_in_squad(viewer)
        for i in np.flatnonzero(shapely.intersects(self._shapes, fan)).tolist():
            if i in spared:
                continue
            if shadow := self._shadow_of(i, viewer, self._position.sight_height(target)):
                rim = rim.difference(shadow)
            if rim.is_empty:
                return 1.0
        ends = (shapely.get_coordinates(part)[[0, -1]] - at for part in shapely.get_parts(rim))
        return 1 - sum(abs(math.atan2(cross(*pair), pair[0] @ pair[1])) for pair in ends) / (2 * half)

    def field_of_view(self, viewer: Body) -> Shape:
        shadows = self._all_shadows(
            viewer, self._position.sight_height(viewer), self._blockers_in_squad(viewer)
        )
        return self._terrain.outline.difference(shapely.union_all(list(shadows.values())))

    def visilibity(self, viewer: Body) -> Callable[[], Shape]:
        """Build VisiLibity's environment, and return a function that asks it for the field of view."""
        tall = self._all_shadows(viewer, self._position.sight_height(viewer), self._blockers_in_squad(viewer))
        floor = self._terrain.outline.difference(shapely.union_all(self._shapes[list(tall)]))
        room = next(part for part in shapely.get_parts(floor) if part.contains(shapely.Point(viewer.at)))
        rings = [
            visilibity.Polygon([visilibity.Point(*point) for point in ring.tolist()])
            for ring in rings_of(room)
        ]
        environment = visilibity.Environment(rings)

        def query() -> Shape:
            seen = visilibity.Visibility_Polygon(visilibity.Point(*viewer.at), environment, _EPSILON)
            return shapely.Polygon([(seen[i].x(), seen[i].y()) for i in range(seen.n())]).buffer(0)

        return query

    def exposure(self, viewers: Iterable[Body], height: float, grid: Grid) -> Counts:
        """Count how many of the viewers see each cell of a grid, at a height."""
        terrain, counts = self._terrain, np.zeros(grid.shape, dtype=np.int16)
        for viewer in viewers:
            shadows, mates = self._all_shadows(viewer, height, set()), self._blockers_in_squad(viewer)
            for i in set(terrain.of_kind(*AREAS)) & shadows.keys():  # an area hides nothing that is in it
                shadows[i] -= terrain.shapes[i]
            hidden = _mask(
                shapely.union_all([shadow for i, shadow in shadows.items() if i not in mates]), grid
            )
            behind_mates = sum(_mask(shadow, grid).astype(int) for i, shadow in shadows.items() if i in mates)
            counts += ~hidden & (behind_mates < 2)
        return counts

    def _blockers_at(self, body: Body) -> set[int]:
        """Return the indices of a model's base and of the terrain that it stands in."""
        return {self._position.blocker_of.get(body.id, -1), *self._position.areas_containing(body)}

    def _blockers_in_squad(self, body: Body) -> set[int]:
        return set(np.flatnonzero(self._position.squad_blocker_flags(body.squad)).tolist())

    def _all_shadows(self, viewer: Body, height: float, spared: set[int]) -> dict[int, Shape]:
        blockers = set(range(len(self._shapes))) - spared - self._blockers_at(viewer)
        return {i: shadow for i in blockers if (shadow := self._shadow_of(i, viewer, height))}

    def _shadow_of(self, blocker: int, viewer: Body, height: float) -> Shape | None:
        terrain, at = self._terrain, np.array(viewer.at)
        eye, top = self._position.sight_height(viewer), self._position.blockers.tops[blocker]
        if top <= min(eye, height):
            return None
        near = (height - eye) / (top - eye) if top < height else 1
        far = (height - eye) / (top - eye) if top < eye else _FAR
        if blocker >= len(terrain.pieces):
            rim = shapely.get_coordinates(self._shapes[blocker]) - at
            return shapely.MultiPoint(at + np.vstack([rim * near, rim * far])).convex_hull
        edges = (terrain.edges[terrain.edge_pieces == blocker] - np.tile(at, 2)).reshape(-1, 2, 2)
        edges = edges[(cross(edges[:, 0], edges[:, 1]) < 0) == (top >= eye)]
        return shapely.union_all(
            shapely.polygons(at + np.concatenate([edges * near, edges[:, ::-1] * far], 1))
        )


class AllPairs:
    """Finds routes on a graph that joins every two corners in range, wherever the free space allows."""

    def __init__(self, space: Space, start: Point, budget: float) -> None:
        self._space, self._budget = space, budget
        self._free = space.region.buffer(_EPSILON, join_style="mitre")
        shapely.prepare(self._free)
        self._points = points = np.vstack([start, space.corners[norm(space.corners - start) <= budget]])
        sizes = np.full((len(points), len(points)), np.inf)
        for i, point in enumerate(points[:-1]):
            sizes[i, i + 1 :] = sizes[i + 1 :, i] = self._straight_lengths(point, points[i + 1 :])
        self._lengths = np.full(len(points), np.inf)
        queue = [(0.0, 0)]
        while queue:
            so_far, i = heapq.heappop(queue)
            if so_far < min(self._lengths[i], budget):
                self._lengths[i] = so_far
                for j in np.flatnonzero(so_far + sizes[i] < self._lengths).tolist():
                    heapq.heappush(queue, (so_far + sizes[i, j], j))

    def lengths(self, goals: Floats) -> Floats:
        lengths = np.array(
            [(self._lengths + self._straight_lengths(goal, self._points)).min() for goal in goals]
        )
        return np.where(lengths <= self._budget, lengths, np.inf)

    def region(self) -> Shape:
        """Return the reach: round each corner reached, a disc of the move left, less the edges' shadows."""
        parts = []
        for point, so_far in zip(self._points, self._lengths, strict=True):
            if (left := self._budget - so_far) > 0:
                edges = self._space.edges[gaps(point, self._space.edges) <= left].reshape(-1, 2, 2) - point
                edges = edges[cross(edges[:, 0], edges[:, 1]) < -_EPSILON]
                shadows = shapely.union_all(
                    shapely.polygons(point + np.concatenate([edges, edges[:, ::-1] * 1e6], 1))
                )
                parts.append(
                    shapely.Point(point).buffer(left).difference(shadows).intersection(self._space.region)
                )
        return shapely.union_all(shapely.buffer(parts, 1e-4))

    def _straight_lengths(self, start: Floats, ends: Floats) -> Floats:
        lines = shapely.linestrings(np.stack([np.broadcast_to(start, ends.shape), ends], axis=1))
        return np.where(shapely.covers(self._free, lines), norm(ends - start), np.inf)


def _mask(shape: Shape, grid: Grid) -> np.ndarray:
    shapely.prepare(shape)
    return np.asarray(shapely.contains_xy(shape, grid.xs, grid.ys[:, None]))
