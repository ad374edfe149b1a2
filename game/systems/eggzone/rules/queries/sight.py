"""Line of sight (3.2) and cover (3.3), with the cover that walls and area garrisons give (7.7, 8.5, 8.6)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Mark, Ring, Tone, Zone
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.position import AREAS, Body, TablePosition
from game.table.exposure import Grid, seen_from
from game.table.measure import TOLERANCE, Point, bearing, distance, inches, step, within
from game.table.rays import Flags, Floats
from game.table.sight import Shadows, shadows
from game.table.terrain import TerrainKind, path_shape
from game.table.viewshed import viewshed

_WALL_PROBE = 0.5  # how far from a wall a line of fire is followed, to see that it leaves the building


@dataclass(eq=False)  # not frozen, since that would add a tenth to the time taken to make one
class Sightline:
    """A sightline is what one model sees of another: how much is hidden, and what cover that gives.

    `sightlines` makes them.
    """

    position: TablePosition
    viewer: Body
    target: Body
    hidden: float  # the share of the target's apparent width that is hidden, from 0 to 1
    articulated: bool  # the viewer is aiming an Articulated weapon (12.5)
    _shadows: Shadows  # what hides each target, for all the sightlines that were made with this one
    _row: int  # which of the targets in `_shadows` is this one's
    _blocking_wall: int | None = None  # the building that blocks the line from a base at its wall (7.7)

    @property
    def distance(self) -> float:
        return distance(self.viewer.at, self.target.at)

    @property
    def visible(self) -> bool:
        return not within(1, self.hidden)

    @property
    def percent_hidden(self) -> int:
        """Return the percentage hidden, rounded down so that it never overstates the cover."""
        return math.floor((self.hidden + TOLERANCE) * 100)

    @cached_property
    def cover(self) -> Verdict:
        """Return a verdict that is true if the target has cover (3.3), and says why."""
        if self.target.large:
            return refused("3.3", "Large units never have cover")
        text = f"{self.percent_hidden}% hidden"
        if self.hull_down:
            return Verdict(True, "3.3", text, self.hidden, self._share_for_cover)
        return self.soft_cover or refused("3.3", text, self.hidden, self._share_for_cover)

    @property
    def body_cover(self) -> bool:
        """Return whether the target has body cover, which makes it harder to damage (7.7, 8.5.4, 8.6.6)."""
        return self.position.has_body_cover(self.target)

    @property
    def hull_down(self) -> bool:
        """Return whether the target has cover for being seen but well enough hidden (3.3)."""
        return self.visible and within(self._share_for_cover, self.hidden) and not self.target.large

    @property
    def _share_for_cover(self) -> float:
        return self.position.rules.cover_threshold / 100

    @cached_property
    def soft_cover(self) -> Verdict | None:
        """Return a verdict that gives the target cover from terrain, or None if it has none.

        It has this when manning a wall (7.7), standing in an area garrison, or behind the right terrain.
        """
        if self.target.large:
            return None
        if self.target.at_wall:
            return Verdict(True, "7.7", "at a wall")
        return self._cover_from_its_area() or self._cover_on_the_line()

    def _cover_from_its_area(self) -> Verdict | None:
        """Return the cover that the target has for standing in an area garrison, or None.

        The text gives this to infantry (8.5.4, 8.5.9, 8.6.6). For any other model it is our ruling on 3.3.
        """
        position, target = self.position, self.target
        if not takes_cover_in_areas(position.rules, target.type):
            return None
        for i in position.areas_containing(target):
            piece, is_shared = position.terrain.pieces[i], i in position.areas_containing(self.viewer)
            if target.type is not UnitType.INFANTRY:
                if is_shared and self.viewer.type is UnitType.INFANTRY:
                    continue  # an area gives a vehicle no cover from infantry in the same area (8.5.10)
                rule = "3.3"
            elif piece.kind is TerrainKind.SCATTERED:
                rule = "8.6.6"
            else:
                rule = "8.5.9" if is_shared else "8.5.4"
            return Verdict(True, rule, f"in {piece.title}")
        return None

    def _cover_on_the_line(self) -> Verdict | None:
        """Return the cover from the viewer's own forest (8.5.8) or a scattered piece (8.6.3), or None."""
        position, viewer, target = self.position, self.viewer, self.target
        terrain, viewer_areas = position.terrain, position.areas_containing(viewer)
        if viewer.flying or (target.flying and not viewer_areas):
            return None
        line, edge = path_shape((viewer.at, target.at)), position.rules.forest_edge
        for i in terrain.near(line):
            piece = terrain.pieces[i]
            if piece.kind is TerrainKind.FOREST and i in viewer_areas:
                depth = terrain.shapes[i].intersection(line).length
                if not within(depth, edge) and i not in position.areas_containing(target):
                    return Verdict(True, "8.5.8", f"{inches(depth, edge)} of forest", depth, edge)
            elif piece.kind is TerrainKind.SCATTERED and i not in viewer_areas and not target.flying:
                to_viewer, to_target = (terrain.gap(i, shapely.Point(body.at)) for body in (viewer, target))
                is_seen_over = self.articulated and to_viewer < to_target  # 12.5
                if not is_seen_over and i not in position.areas_containing(target):
                    return Verdict(True, "8.6.3", f"behind {piece.title}")
        return None

    @cached_property
    def _target_shadows(self) -> Shadows:
        return self._shadows.where(self._shadows.targets == self._row)

    def blocker_name(self) -> str:
        """Return the name of the terrain or the model that hides most of the target."""
        blocked, pieces = self._target_shadows, self.position.terrain.pieces
        if self._blocking_wall is not None:
            return pieces[self._blocking_wall].title
        i = int(np.bincount(blocked.blockers, blocked.spans[:, 1] - blocked.spans[:, 0]).argmax())
        return pieces[i].title if i < len(pieces) else self.position.grounded[i - len(pieces)].name

    def marks(self) -> tuple[Mark, ...]:
        """Return marks that draw the fan of sight, with its hidden part shaded and the blockers outlined."""
        blocked, terrain = self._target_shadows, self.position.terrain
        half = blocked.half_widths[self._row]
        spans = blocked.spans if self._blocking_wall is None else np.array([[-half, half]])
        hidden = shapely.union_all([self._wedge(span) for span in spans]).buffer(1e-4)
        marks: list[Mark] = [
            Zone(self._wedge(np.array([-half, half])).difference(hidden), Tone.GOOD),
            Zone(hidden, Tone.BAD, hatched=True),
        ]
        for i in np.unique(blocked.blockers).tolist():
            if i < len(terrain.pieces):
                marks.append(Zone(terrain.shapes[i], Tone.WARN, filled=False))
            else:
                body = self.position.grounded[i - len(terrain.pieces)]
                marks.append(Ring(body.at, body.radius + 0.1, Tone.WARN))
        return tuple(marks)

    def _wedge(self, span: Floats) -> Shape:
        """Return the part of the fan between two angles, from the viewer to the target's rim."""
        ahead, far, radius = bearing(self.viewer.at, self.target.at), self.distance, self.target.radius
        rim = []
        for angle in np.linspace(span[0], span[1], 7):
            run = far * math.cos(angle) - math.sqrt(max(radius**2 - (far * math.sin(angle)) ** 2, 0))
            rim.append(step(self.viewer.at, ahead + math.degrees(angle), max(run, 0)))
        return shapely.Polygon([self.viewer.at, *rim]).buffer(0)


class SightRequest(NamedTuple):
    """A request for the sightlines from one viewer to several targets.

    The bodies need not be where the position has them.
    """

    viewer: Body
    targets: Sequence[Body]
    articulated: bool = False


def sightlines(position: TablePosition, *requests: SightRequest) -> list[Sightline]:
    """Work out line of sight (3.2) to each target of each request, and return the lines in that order.

    A viewer ignores as many of its squad as the rules allow. One call for many requests is much quicker than
    a call for each.
    """
    pairs = [(request, target) for request in requests for target in request.targets]
    if not pairs:
        return []
    sizes = [len(request.targets) for request in requests]
    viewers = np.repeat(
        [(*request.viewer.at, position.sight_height(request.viewer)) for request in requests], sizes, axis=0
    )
    may_block = np.repeat(
        [_may_block(position, request.viewer, request.articulated) for request in requests], sizes, axis=0
    )
    never_blocking = [
        row * may_block.shape[1] + blocker
        for row, (_, target) in enumerate(pairs)
        for blocker in position.blockers_ignored_for(target)
    ]
    may_block.flat[never_blocking] = False
    targets = np.array([(*target.at, target.radius, position.sight_height(target)) for _, target in pairs])
    found = shadows(viewers, targets, position.blockers, may_block)

    squadmates = np.repeat(
        [position.squad_blocker_flags(request.viewer.squad) for request in requests], sizes, axis=0
    )
    found = _past_squadmates(found, squadmates, position.rules.squadmates_ignored)
    lines = []
    for row, ((request, target), share) in enumerate(zip(pairs, found.shares().tolist(), strict=True)):
        viewer = request.viewer
        wall = _blocking_wall(position, viewer, target) if viewer.at_wall or target.at_wall else None
        share = share if wall is None else 1.0
        lines.append(Sightline(position, viewer, target, share, request.articulated, found, row, wall))
    return lines


def takes_cover_in_areas(rules: HouseRules, kind: UnitType) -> bool:
    """Return whether standing in an area garrison gives cover to a type of unit (3.3, 8.5.4)."""
    return kind is UnitType.INFANTRY or not rules.only_infantry_take_cover


def field_of_view(position: TablePosition, viewer: Body, target_height: float) -> Shape:
    """Return the open ground on which a viewer would see the centre of a target at some sight height."""
    counts = _may_block(position, viewer, through_its_squad=True)
    return viewshed(viewer.at, position.sight_height(viewer), target_height, position.blockers, counts)


def who_sees(
    position: TablePosition,
    requests: Sequence[SightRequest],
    grid: Grid,
    height: float,
    is_flying: bool = False,
) -> Flags:
    """Return whether each viewer would see the centre of a target in each cell of a grid.

    The flags are indexed by request, row and column. `height` is the target's sight height.
    """
    # Some squadmates are ignored (3.2), so each has a weight of 1, and it takes one more than that to block.
    opaque = position.rules.squadmates_ignored + 1
    weights = np.array(
        [
            _may_block(position, request.viewer, request.articulated)
            * np.where(position.squad_blocker_flags(request.viewer.squad), 1, opaque)
            for request in requests
        ],
        dtype=np.int16,
    ).reshape(len(requests), len(position.blockers.tops))
    viewers = np.array(
        [(*request.viewer.at, position.sight_height(request.viewer)) for request in requests]
    ).reshape(-1, 3)
    areas = () if is_flying else position.terrain.of_kind(*AREAS)
    seen = seen_from(grid, viewers, height, position.blockers, weights, opaque, areas)
    for row, viewer in enumerate(request.viewer for request in requests):
        if viewer.at_wall and viewer.inside is not None:
            seen[row] &= _cells_facing_wall(position.terrain.shapes[viewer.inside], viewer.at, grid)
    return seen


def _past_squadmates(found: Shadows, squadmates: Flags, count: int) -> Shadows:
    """Return some shadows without those of the `count` squadmates that are most in the way (3.2).

    `squadmates` flags the viewer's squad, by target and blocker. Each target has its own choice of them.
    """
    by_squadmate = squadmates[found.targets, found.blockers]
    if not count or not by_squadmate.any():
        return found
    # Each target numbers the squadmates in its way from 1, so one choice of numbers is tried on all at once.
    in_the_way = np.zeros_like(squadmates)
    in_the_way[found.targets, found.blockers] = by_squadmate
    numbers = np.where(by_squadmate, in_the_way.cumsum(axis=1)[found.targets, found.blockers], 0)
    if (most := int(numbers.max())) <= count:  # there is no choice to make
        return found.where(~by_squadmate)
    choices = np.array([~np.isin(numbers, ignored) for ignored in combinations(range(1, most + 1), count)])
    best = np.argmin([found.where(kept).shares() for kept in choices], axis=0)
    return found.where(choices[best[found.targets], np.arange(len(numbers))])


def _cells_facing_wall(building: Shape, at: Point, grid: Grid) -> Flags:
    """Return the cells toward which a line from a base at the wall leaves the building (7.7)."""
    lines = shapely.linestrings([(at, step(at, degrees + 0.5, _WALL_PROBE)) for degrees in range(-180, 180)])
    bearings = np.degrees(np.arctan2(grid.ys[:, None] - at[1], grid.xs - at[0]))
    return np.asarray(~shapely.intersects(building, lines)[(bearings + 180).astype(int) % 360])


def _blocking_wall(position: TablePosition, first: Body, second: Body) -> int | None:
    """Return the building that blocks a line because one of the two bodies is at its far wall, or None.

    A base manning a wall shoots, and is shot at, only along lines that leave the building there (7.7).
    """
    for body, other in ((first, second), (second, first)):
        if body.at_wall and body.inside is not None:
            outward = shapely.LineString([body.at, step(body.at, bearing(body.at, other.at), _WALL_PROBE)])
            if position.terrain.shapes[body.inside].intersects(outward):
                return body.inside
    return None


def _may_block(position: TablePosition, viewer: Body, through_its_squad: bool) -> Flags:
    """Flag the blockers that count for a viewer. An Articulated weapon ignores its whole squad (12.5)."""
    flags = ~(position.squad_blocker_flags(viewer.squad) & through_its_squad)
    flags[position.blockers_ignored_for(viewer)] = False
    return flags
