"""Line of sight and cover (3.2, 3.3)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Mark, Ring, Tone, Zone
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.state.position import AREAS, Body, Position
from game.table.exposure import OPAQUE, Grid, seen_from
from game.table.measure import TOLERANCE, Point, bearing, distance, inches, step, within
from game.table.rays import Flags, Floats
from game.table.sight import Shadows, shadows
from game.table.terrain import Kind, trace
from game.table.viewshed import viewshed

_OWN_FOREST = 2  # 8.5.8
_WINDOW = 0.5  # how far from a wall a line of fire is followed, to see that it leaves the building


@dataclass(eq=False)  # freezing it would take a tenth of the time of working it out
class Sightline:
    position: Position
    viewer: Body
    target: Body
    hidden: float  # the share of the target's apparent width, from 0 to 1
    articulated: bool
    _shadows: Shadows
    _row: int
    _ignored: int  # the squadmate that the viewer looks through, as a blocker; -1 for none
    _own_wall: int | None = None  # the building that the line would have to go back through

    @property
    def distance(self) -> float:
        return distance(self.viewer.at, self.target.at)

    @property
    def visible(self) -> bool:
        return not within(1, self.hidden)

    @property
    def percent(self) -> int:
        """Rounded down, so that 49.6% never reads as the 50% that gives cover."""
        return math.floor((self.hidden + TOLERANCE) * 100)

    @cached_property
    def cover(self) -> Verdict:
        """Allowed if the target has cover."""
        if self.target.large:
            return refused("3.3", "Large units never have cover")
        if self.hull_down:
            return Verdict(True, "3.3", f"{self.percent}% hidden", self.hidden, 0.5)
        return self.soft_cover or refused("3.3", f"{self.percent}% hidden", self.hidden, 0.5)

    @property
    def body_cover(self) -> bool:
        return self.position.has_body_cover(self.target)

    @property
    def hull_down(self) -> bool:
        return self.visible and within(0.5, self.hidden) and not self.target.large

    @cached_property
    def soft_cover(self) -> Verdict | None:
        terrain, viewer, target = self.position.terrain, self.viewer, self.target
        if target.large:
            return None
        if target.at_wall:
            return Verdict(True, "7.7", "at a wall")
        own = self.position.standing_in(viewer)
        is_ambush = viewer.type is UnitType.INFANTRY and target.type is not UnitType.INFANTRY  # 8.5.10
        for i in self.position.standing_in(target):
            if not (is_ambush and i in own):
                rule = (
                    "8.6.6" if terrain.pieces[i].kind is Kind.SCATTERED else "8.5.9" if i in own else "8.5.4"
                )
                return Verdict(True, rule, f"in {terrain.pieces[i].title}")
        if viewer.flying or (target.flying and not own):
            return None
        line = trace((viewer.at, target.at))
        for i in terrain.near(line):
            piece, crossing = terrain.pieces[i], terrain.shapes[i]
            if piece.kind is Kind.FOREST and i in own and i not in self.position.standing_in(target):
                if not within(depth := crossing.intersection(line).length, _OWN_FOREST):
                    return Verdict(
                        True, "8.5.8", f"{inches(depth, _OWN_FOREST)} of forest", depth, _OWN_FOREST
                    )
            elif piece.kind is Kind.SCATTERED and i not in own and not target.flying:
                to_viewer, to_target = (terrain.gap(i, shapely.Point(body.at)) for body in (viewer, target))
                if not (self.articulated and to_viewer < to_target):  # 12.5
                    return Verdict(True, "8.6.3", f"behind {piece.title}")
        return None

    @cached_property
    def _own_shadows(self) -> Shadows:
        return self._shadows.where(
            (self._shadows.targets == self._row) & (self._shadows.blockers != self._ignored)
        )

    def blocker_name(self) -> str:
        """Whatever hides most of the target."""
        own, pieces = self._own_shadows, self.position.terrain.pieces
        if self._own_wall is not None:
            return pieces[self._own_wall].title
        i = int(np.bincount(own.blockers, own.spans[:, 1] - own.spans[:, 0]).argmax())
        return pieces[i].title if i < len(pieces) else self.position.grounded[i - len(pieces)].name

    def marks(self) -> tuple[Mark, ...]:
        """The fan, with its hidden part shaded and the blockers outlined."""
        own, terrain = self._own_shadows, self.position.terrain
        half = own.half_widths[self._row]
        spans = own.spans if self._own_wall is None else np.array([[-half, half]])
        hidden = shapely.union_all([self._wedge(span) for span in spans]).buffer(1e-4)
        marks: list[Mark] = [
            Zone(self._wedge(np.array([-half, half])).difference(hidden), Tone.GOOD),
            Zone(hidden, Tone.BAD, hatched=True),
        ]
        for i in np.unique(own.blockers).tolist():
            if i < len(terrain.pieces):
                marks.append(Zone(terrain.shapes[i], Tone.WARN, filled=False))
            else:
                body = self.position.grounded[i - len(terrain.pieces)]
                marks.append(Ring(body.at, body.radius + 0.1, Tone.WARN))
        return tuple(marks)

    def _wedge(self, span: Floats) -> Shape:
        ahead, far, radius = bearing(self.viewer.at, self.target.at), self.distance, self.target.radius
        rim = []
        for angle in np.linspace(span[0], span[1], 7):
            run = far * math.cos(angle) - math.sqrt(max(radius**2 - (far * math.sin(angle)) ** 2, 0))
            rim.append(step(self.viewer.at, ahead + math.degrees(angle), max(run, 0)))
        return shapely.Polygon([self.viewer.at, *rim]).buffer(0)


class Look(NamedTuple):
    """One model's view of many. The bodies need not be where the position has them."""

    viewer: Body
    targets: Sequence[Body]
    articulated: bool = False


def sightlines(position: Position, *looks: Look) -> list[Sightline]:
    """A line for each target of each look, in order. One call for many looks is much the quickest."""
    pairs = [(look, target) for look in looks for target in look.targets]
    if not pairs:
        return []
    sizes = [len(look.targets) for look in looks]
    viewers = np.repeat(
        [(*look.viewer.at, position.sight_height(look.viewer)) for look in looks], sizes, axis=0
    )
    counts = np.repeat([_may_block(position, look.viewer, look.articulated) for look in looks], sizes, axis=0)
    spared = [
        row * counts.shape[1] + blocker
        for row, (_, target) in enumerate(pairs)
        for blocker in position.never_blocking(target)
    ]
    counts.flat[spared] = False
    targets = np.array([(*target.at, target.radius, position.sight_height(target)) for _, target in pairs])
    found = shadows(viewers, targets, position.blockers, counts)

    squadmates = np.repeat([position.squads_blockers(look.viewer.squad) for look in looks], sizes, axis=0)
    by_a_mate = squadmates[found.targets, found.blockers]
    hidden, ignored = found.shares(), np.full(len(pairs), -1)
    for mate in np.unique(found.blockers[by_a_mate]):  # 3.2: one squadmate is ignored
        less = found.where(~(by_a_mate & (found.blockers == mate))).shares()
        ignored[less < hidden - 1e-12] = mate
        hidden = np.minimum(hidden, less)
    lines = []
    for row, ((look, target), share, mate) in enumerate(
        zip(pairs, hidden.tolist(), ignored.tolist(), strict=True)
    ):
        viewer = look.viewer
        wall = _own_wall(position, viewer, target) if viewer.at_wall or target.at_wall else None
        share = share if wall is None else 1.0
        lines.append(Sightline(position, viewer, target, share, look.articulated, found, row, mate, wall))
    return lines


def field_of_view(position: Position, viewer: Body, target_height: float) -> Shape:
    """The open ground on which the viewer would see the centre of a target of some sight height."""
    counts = _may_block(position, viewer, through_its_squad=True)
    return viewshed(viewer.at, position.sight_height(viewer), target_height, position.blockers, counts)


def who_sees(
    position: Position, looks: Sequence[Look], grid: Grid, height: float, is_flying: bool = False
) -> Flags:
    """By look, row and column: whether the centre of a target there, at some sight height, is seen."""
    weights = np.array(
        [
            # 3.2: one squadmate is ignored, so it takes two to block.
            _may_block(position, own.viewer, own.articulated)
            * (OPAQUE - position.squads_blockers(own.viewer.squad))
            for own in looks
        ],
        dtype=np.int16,
    ).reshape(len(looks), len(position.blockers.tops))
    viewers = np.array([(*own.viewer.at, position.sight_height(own.viewer)) for own in looks]).reshape(-1, 3)
    shelters = () if is_flying else position.terrain.of_kind(*AREAS)
    seen = seen_from(grid, viewers, height, position.blockers, weights, shelters)
    for row, viewer in enumerate(own.viewer for own in looks):
        if viewer.at_wall and viewer.inside is not None:
            seen[row] &= _outward(position.terrain.shapes[viewer.inside], viewer.at, grid)
    return seen


def _outward(building: Shape, at: Point, grid: Grid) -> Flags:
    """7.7: the cells toward which a line from a base at the wall leaves the building."""
    lines = shapely.linestrings([(at, step(at, degrees + 0.5, _WINDOW)) for degrees in range(-180, 180)])
    bearings = np.degrees(np.arctan2(grid.ys[:, None] - at[1], grid.xs - at[0]))
    return np.asarray(~shapely.intersects(building, lines)[(bearings + 180).astype(int) % 360])


def _own_wall(position: Position, first: Body, second: Body) -> int | None:
    """7.7: a base at a wall shoots, and is shot, only on lines that leave the building there."""
    for body, other in ((first, second), (second, first)):
        if body.at_wall and body.inside is not None:
            outward = shapely.LineString([body.at, step(body.at, bearing(body.at, other.at), _WINDOW)])
            if position.terrain.shapes[body.inside].intersects(outward):
                return body.inside
    return None


def _may_block(position: Position, viewer: Body, through_its_squad: bool) -> Flags:
    """12.5: an articulated weapon sees through its whole squad."""
    counts = ~(position.squads_blockers(viewer.squad) & through_its_squad)
    counts[position.never_blocking(viewer)] = False
    return counts
