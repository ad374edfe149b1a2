"""What blocks a move: terrain (2.2), other bases, the table's edge, and what is too tall to overfly (5.1)."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Ring, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.queries.movement.overflight import check_overflight, pieces_above
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import (
    DIFFICULT,
    SOLID,
    Body,
    TablePosition,
    discs_of,
    may_overlap,
    roof_under,
)
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import TOLERANCE, Path, Point, distance, inches, within
from game.table.rays import Flags, Floats, norm
from game.table.routes import Routes, StartLine
from game.table.space import Space, grown_discs, grown_pieces, shrink_floor
from game.table.terrain import TerrainKind, path_shape

_CLEARANCE = 1e-3  # merely touching difficult ground counts, so paths keep this much further off


class Obstacles:
    """The obstacles for one squad's bases, on the ground, on one roof or in the air.

    `check_path` and `check_end` judge a path that a player has drawn, and `ground_type_of` says what ground
    it crosses. `space` gives the free space in which the game finds paths of its own.
    """

    def __init__(
        self,
        position: TablePosition,
        mover: Body,
        roof: int | None = None,
        carrier: ModelId | None = None,
        edges: Sequence[StartLine] = (),
        leaving: int | None = None,
    ) -> None:
        """Gather the obstacles for `mover`.

        `roof` is the piece that it stands on. It may cross `carrier`, the transport that it is leaving, and
        `edges`, the table edges that it is entering or leaving by. It may not cross `leaving`, the garrison
        that it has just left.
        """
        self.terrain = terrain = position.terrain
        self.mover = mover
        self._roof, self._edges, self._leaving = roof, edges, leaving
        self._flies, self._ceiling = mover.type.flies, position.rules.flight_ceiling
        # A base may not end on `_crowd` (bodies) or `_unstandable` (terrain). Nor may it cross `_in_the_way`
        # (bodies) or `_barriers` (terrain).
        others = [body for body in position.bodies.values() if body.squad != mover.squad and not body.at_wall]
        if self._flies:  # 5.1
            self._crowd, self._in_the_way = [body for body in others if body.flying], []
            self._barriers = self._unstandable = pieces_above(terrain, self._ceiling)
            self._difficult: tuple[int, ...] = ()
        else:
            self._crowd = [body for body in others if not body.flying and not may_overlap(mover, body)]
            self._in_the_way = [body for body in self._crowd if body.id != carrier]
            self._find_ground_obstacles(position.rules.low_wall)
        self._crowd_discs, self._in_the_way_discs = discs_of(self._crowd), discs_of(self._in_the_way)
        self.uses_roads = mover.type.gains_from_roads and roof is None
        # Each frame of a drag asks about the same few paths to propose, to preview and to check them.
        self.ground_type_of = lru_cache(32)(self._ground_type_of)
        self.check_path = lru_cache(32)(self._check_path)
        self.check_end = lru_cache(32)(self._check_end)

    def _find_ground_obstacles(self, low_wall: float) -> None:
        """Find the terrain that is impassable (2.2.1) or difficult (2.2.3) for a mover on the ground.

        All but tanks cross a wall that is no higher than `low_wall`.
        """
        terrain, kind = self.terrain, self.mover.type
        floor = -math.inf if self._roof is None else terrain.pieces[self._roof].height
        self._unstandable = tuple(
            i for i in terrain.of_kind(*SOLID, TerrainKind.WALL) if terrain.pieces[i].height > floor
        )
        if self._leaving is not None:  # 7.4.2: an area is as closed as a building to those who have left it
            self._unstandable = tuple(sorted({*self._unstandable, self._leaving}))
        low_walls = [
            i for i in terrain.of_kind(TerrainKind.WALL) if within(terrain.pieces[i].height, low_wall)
        ]
        self._barriers = tuple(i for i in self._unstandable if kind is UnitType.TANK or i not in low_walls)
        is_hindered = kind in (UnitType.TANK, UnitType.SKIMMER) and self._roof is None  # 2.2.3
        self._difficult = terrain.of_kind(*DIFFICULT) if is_hindered else ()

    def ground_types(self) -> list[GroundType]:
        """Return the kinds of ground on which this base can move a different distance."""
        ground_types = [GroundType.OPEN]
        if self.uses_roads:
            ground_types.append(GroundType.ROAD)
        if self._difficult and self.mover.type is UnitType.TANK:
            ground_types.append(GroundType.DIFFICULT)
        return ground_types

    def _ground_type_of(self, path: Path) -> GroundType:
        """Return the worst ground of a path: difficult if the base touches any, or road if all is on one."""
        line = path_shape(path)
        if self.terrain.first_within(self._difficult, line, self.mover.radius) is not None:
            return GroundType.DIFFICULT
        return GroundType.ROAD if self.uses_roads and self.terrain.roads.covers(line) else GroundType.OPEN

    def _check_path(self, path: Path) -> Verdict:
        """Check that a base may follow a path without crossing anything that blocks it.

        That is the table's edge (2.3), impassable terrain (2.2.1), terrain too high for an aircraft
        (5.1), difficult terrain for a skimmer (2.2.3), and other squads' bases.
        """
        line, radius = path_shape(path), self.mover.radius
        if not self._floor.covers(line):
            if self._roof is not None:
                return refused(
                    "2.2.1", f"A base on {self.terrain.pieces[self._roof].title} must stay wholly on it"
                )
            return refused("2.3", "A base may not cross the table's edge")
        if self._flies:
            return check_overflight(self.terrain, self._ceiling, path, radius)
        if (i := self.terrain.first_within(self._barriers, line, radius - 2 * TOLERANCE)) is not None:
            piece = self.terrain.pieces[i]
            return refused(
                "2.2.1",
                f"The base would cross {piece.title}",
                self.terrain.gap(i, line),
                radius,
                self._outline(i),
            )
        is_skimmer = self.mover.type is UnitType.SKIMMER
        if is_skimmer and (i := self.terrain.first_within(self._difficult, line, radius)) is not None:
            text = f"Skimmers may not touch difficult ground, such as {self.terrain.pieces[i].title}"
            return refused("2.2.3", text, self.terrain.gap(i, line), radius, self._outline(i))
        return self._check_clear_of(
            self._in_the_way, shapely.distance(self._in_the_way_points, line), "cross"
        )

    def _check_end(self, at: Point, landing: bool = False) -> Verdict:
        """Check that a base may stop at a point: wholly on the table, and clear of terrain and bases."""
        if not self.terrain.contains_disc(at, self.mover.radius):
            return refused("2.1", "A base must end its move wholly on the table")
        piece = self.terrain.first_within(
            self._unstandable, path_shape((at,)), self.mover.radius - 2 * TOLERANCE
        )
        if piece is not None:
            text = f"The base would end on {self.terrain.pieces[piece].title}"
            return refused("2.2.1", text, None, None, self._outline(piece))
        if landing:  # `landing.can_land` checks the bases on the ground
            return ALLOWED
        return self._check_clear_of(self._crowd, norm(self._crowd_discs[:, :2] - at), "end on")

    def are_clear_of_bases(self, points: Floats) -> Flags:
        """Flag the points at which the base would be clear of other bases.

        This is a quick filter for many points at once. `check_end` is the full check.
        """
        middle = points.mean(axis=0)
        spread = norm(points - middle).max() + self.mover.radius + self._largest_radius
        discs = self._crowd_discs[norm(self._crowd_discs[:, :2] - middle) <= spread]
        gaps = norm(points[:, None] - discs[:, :2]) - discs[:, 2]
        return np.asarray((gaps >= self.mover.radius).all(axis=1))

    def space(self, ground_type: GroundType, window: Shape) -> Space:
        """Return where the base's centre may go within a window, on ground no worse than `ground_type`."""
        radius, (left, top, right, bottom) = self.mover.radius, window.bounds
        near = self.terrain.near(window, radius + 0.1)
        region = self._safe_floor.intersection(window)
        if ground_type is GroundType.ROAD:
            region = region.intersection(self.terrain.roads.buffer(-1e-5, join_style="mitre"))
        if barriers := _among(self._barriers, near):
            region = region.difference(grown_pieces(self.terrain, barriers, radius))
        if ground_type is not GroundType.DIFFICULT and (difficult := _among(self._difficult, near)):
            region = region.difference(grown_pieces(self.terrain, difficult, radius + _CLEARANCE))
        x, y, size = self._in_the_way_discs.T
        size = size + radius + 0.1
        discs = self._in_the_way_discs[
            (x > left - size) & (x < right + size) & (y > top - size) & (y < bottom + size)
        ]
        return Space(region.difference(grown_discs(discs, radius)) if len(discs) else region)

    def room(self, shape: Shape) -> Shape:
        """Return the part of a shape in which the base's centre could be set down."""
        radius, region = self.mover.radius, self._safe_floor.intersection(shape)
        barred = (*self._unstandable, *(self._difficult if self.mover.type is UnitType.SKIMMER else ()))
        if pieces := _among(barred, self.terrain.near(shape, radius + 0.1)):
            region = region.difference(grown_pieces(self.terrain, pieces, radius + _CLEARANCE))
        near = shapely.dwithin(
            shape, shapely.points(self._crowd_discs[:, :2]), radius + self._largest_radius + 0.1
        )
        if near.any():
            region = region.difference(grown_discs(self._crowd_discs[near], radius + _CLEARANCE))
        return region

    def has_difficult_ground(self, window: Shape) -> bool:
        return bool(_among(self._difficult, self.terrain.near(window, self.mover.radius + 0.1)))

    @cached_property
    def _in_the_way_points(self) -> np.ndarray:
        return np.asarray(shapely.points(self._in_the_way_discs[:, :2]))

    @cached_property
    def _floor(self) -> Shape:
        """Return where the base's centre may be while the base stays on the table, or on its roof."""
        if self._roof is not None:  # this has true arcs at corners, where `_safe_floor` is cautious
            return self.terrain.shapes[self._roof].buffer(TOLERANCE - self.mover.radius, quad_segs=64)  # type: ignore[no-any-return]
        return self._inset(self.mover.radius - TOLERANCE)

    @property
    def _safe_floor(self) -> Shape:
        """Return a slightly smaller `_floor`, so that any path found within it passes the check."""
        if self._roof is not None:
            return shrink_floor(self.terrain.shapes[self._roof], self.mover.radius)
        return self._inset(self.mover.radius - TOLERANCE / 2)

    def _inset(self, by: float) -> Shape:
        """Return the table less a margin, except along the edges that the squad enters or leaves by."""
        table = self.terrain.table
        low, high = [by, by], [table.width - by, table.height - by]
        for edge in self._edges:  # 2.1: the base straddles its own edge as it enters or leaves
            axis = 1 if edge.start[1] == edge.end[1] else 0
            low[axis] = min(low[axis], edge.start[axis] - 1e-3)
            high[axis] = max(high[axis], edge.start[axis] + 1e-3)
        return shapely.box(low[0], low[1], high[0], high[1])

    def _check_clear_of(self, bodies: list[Body], distances: Floats, verb: str) -> Verdict:
        """Check that the base is clear of some bodies, given its centre's distance from each."""
        for i in np.flatnonzero(distances < self.mover.radius + self._largest_radius):
            body, needed = bodies[i], bodies[i].radius + self.mover.radius
            if not within(needed, distances[i]):
                text = f"The base would {verb} {body.name}, by {inches(needed - distances[i], 0)}"
                ring = Ring(body.at, body.radius + 0.1, Tone.BAD)
                return refused("5.1" if self._flies else "2.2", text, float(distances[i]), needed, ring)
        return ALLOWED

    @cached_property
    def _largest_radius(self) -> float:
        return max((body.radius for body in self._crowd), default=0.0)

    def _outline(self, piece: int) -> Zone:
        return Zone(self.terrain.shapes[piece], Tone.BAD, filled=False)


def shortest_path(position: TablePosition, mover: Body, goal: Point) -> Path | None:
    """Return a model's shortest legal path to a point, whatever its length and ground, or None."""
    obstacles = Obstacles(position, mover, roof_under(position.terrain, mover.at))
    mates = [body for body in position.grounded if body.squad == mover.squad and body.id != mover.id]
    is_clear_of_mates = all(within(mate.radius + mover.radius, distance(mate.at, goal)) for mate in mates)
    if not obstacles.check_end(goal) or not is_clear_of_mates:
        return None
    space = obstacles.space(GroundType.DIFFICULT, position.terrain.outline)
    ends = shapely.multipoints([space.nearest(mover.at), space.nearest(goal)])
    if not any(part.covers(ends) for part in shapely.get_parts(space.region)):
        return None
    # A small budget keeps the graph small, and most paths are not much longer than the straight line.
    budget = distance(mover.at, goal) + 2
    while (path := Routes(space, mover.at, budget).to(goal)) is None and budget < space.region.length:
        budget *= 1.5
    return path if path and obstacles.check_path(path) else None


def _among(pieces: tuple[int, ...], near: Collection[int]) -> tuple[int, ...]:
    return tuple(i for i in pieces if i in near)
