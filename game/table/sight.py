"""Works out exactly how much of each target is hidden from its viewer.

Every edge and disc hides an interval of a target's bearings. Each pair of target and blocker is
cut wherever its verdict could change, the pieces are judged at their middles, and the hidden
intervals are sorted and merged. All targets go through numpy together.
"""

from dataclasses import dataclass

import numpy as np
import shapely

from game.table.rays import Flags, Floats, Indices, circle_shares, cross, dot, gaps, norm, pairs_in
from game.table.terrain import Terrain


@dataclass(frozen=True)
class Blockers:
    """The blockers are all that may stand in the way of sight: terrain, and the discs of models' bases.

    They are numbered with the terrain's pieces first, and then the discs.
    """

    terrain: Terrain
    discs: Floats  # rows of x, y, radius
    tops: Floats  # the height of each blocker


@dataclass(frozen=True)
class Shadows:
    """Shadows are the parts of some targets that are hidden, as intervals of bearing.

    Each interval is in radians either side of the line to its target's centre.
    """

    half_widths: Floats  # half the angle that each target takes up
    targets: Indices  # the target of each interval
    blockers: Indices  # the blocker of each interval
    spans: Floats  # each interval, as a row of its start and its end

    def where(self, keep: Flags) -> "Shadows":
        """Return only the intervals that `keep` marks."""
        return Shadows(self.half_widths, self.targets[keep], self.blockers[keep], self.spans[keep])

    def shares(self) -> Floats:
        """Return the hidden share of each target's apparent width, from 0 to 1."""
        # Each target gets a separate part of one number line, so a single pass merges them all.
        spans = self.spans / (2 * self.half_widths[self.targets, None]) + 2 * self.targets[:, None]
        order = np.argsort(spans[:, 0])
        starts, ends = spans[order].T
        covered = np.concatenate([[-1.0], np.maximum.accumulate(ends)[:-1]])[: len(ends)]
        fresh = np.maximum(ends - np.maximum(starts, covered), 0)
        return np.bincount(self.targets[order], fresh, len(self.half_widths)).astype(float).clip(0, 1)


class _Fans:
    """A fan is all the sight lines from a viewer to one target's base. This holds one for each target.

    Each is measured in a frame with the viewer at the origin and the target on the x axis.
    """

    def __init__(self, viewers: Floats, targets: Floats) -> None:
        self.viewer, self.eye = viewers[:, :2], viewers[:, 2]
        offsets = targets[:, :2] - self.viewer
        self.radius, self.height = targets[:, 2], targets[:, 3]
        self.range = np.maximum(norm(offsets), 1e-9)
        self.axis = np.where(self.range[:, None] > 1e-9, offsets / self.range[:, None], [1.0, 0.0])
        axes = np.array([self.axis, self.axis[:, ::-1] * [-1, 1]])
        self._frames = np.concatenate([axes, -dot(axes, self.viewer)[..., None]], axis=2)  # affine transforms
        spots = np.vstack([self.viewer, targets[:, :2]])
        self._middle = (spots.max(axis=0) + spots.min(axis=0)) / 2
        # `_middle` and `_half_size` give a box that holds every fan.
        self._half_size = spots.max(axis=0) - self._middle + self.radius.max()
        self.half_width = np.arcsin(np.minimum(self.radius / self.range, 1))

    def local(self, rows: Indices, points: Floats) -> Floats:
        """Return each point in the frame of its row's fan."""
        (x, y), (cos, sin) = (points - self.viewer[rows]).T, self.axis[rows].T
        return np.array([x * cos + y * sin, y * cos - x * sin]).T

    def pairs(
        self, discs: Floats, owners: Indices, tops: Floats, can_block: Flags
    ) -> tuple[Indices, Indices]:
        """Pair each target with each disc that comes near its fan while a rising line is below the top."""
        is_boxed = (np.abs(discs[:, :2] - self._middle) <= self._half_size + discs[:, 2:]).all(axis=1)
        columns = np.flatnonzero(is_boxed & can_block.max(axis=0)[owners])
        xs, ys, sizes = discs[columns].T
        ahead, aside = self._frames @ np.array([xs, ys, np.ones(len(xs))])
        sin, cos = np.sin(self.half_width)[:, None], np.cos(self.half_width)[:, None]
        rows, near = pairs_in((np.abs(aside) * cos - ahead * sin <= sizes + 1e-9) & (ahead >= -sizes))
        owners, eye = owners[columns[near]], self.eye[rows]
        climb = self.height[rows] - eye
        low_share = np.where(climb > 0, np.minimum((tops[owners] - eye) / np.maximum(climb, 1e-12), 1), 1)
        kept = (ahead[rows, near] <= self.range[rows] * low_share + sizes[near]) & can_block[rows, owners]
        return rows[kept], columns[near[kept]]

    def below(self, rows: Indices, tops: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the range at which each sight line is level with a top.

        Also return the two ranges between which it is lower than the top.
        """
        climb = self.height[rows] - self.eye[rows]
        with np.errstate(divide="ignore", invalid="ignore"):
            level = np.where(climb == 0, np.inf, (tops - self.eye[rows]) / climb * self.range[rows])
        return level, np.where(climb < 0, level, -np.inf), np.where(climb < 0, np.inf, level)

    def to_base(self, rows: Indices, cos: Floats, sin: Floats) -> Floats:
        """Return how far a ray on each bearing runs before it meets the target's base."""
        far, radius = self.range[rows, None], self.radius[rows, None]
        run: Floats = far * cos - np.sqrt(np.maximum(radius**2 - (far * sin) ** 2, 0))
        return run

    def cut(self, rows: Indices, angles: Floats) -> tuple[Floats, Floats]:
        """Cut each fan at some angles, and return the sorted cuts and the middles between them."""
        half = self.half_width[rows, None]
        cuts = np.concatenate(
            [-half, np.maximum(np.fmin(angles, half), -half), half], axis=1
        )  # fmin drops NaN
        cuts.sort(axis=1)
        return cuts, (cuts[:, 1:] + cuts[:, :-1]) / 2


_Intervals = tuple[Indices, Indices, Floats]  # the targets, blockers and spans of a `Shadows`


def shadows(viewers: Floats, targets: Floats, blockers: Blockers, can_block: Flags) -> Shadows:
    """Return the parts of each target that are hidden, and by which blockers.

    `targets` has rows of x, y, radius and sight height, and `viewers` a row of x, y and sight height for
    each. `can_block` says, by target and blocker, whether that blocker can hide that target at all.
    """
    fans = _Fans(viewers, targets)
    can_block = can_block & (blockers.tops > np.minimum(fans.height, fans.eye)[:, None] + 1e-9)
    can_block[fans.range <= fans.radius] = False  # nothing comes between a base and a viewer on it
    found = [*_behind_terrain(fans, blockers, can_block), _behind_discs(fans, blockers, can_block)]
    rows, blocker_of, spans = (np.concatenate(column) for column in zip(*found, strict=True))
    return Shadows(fans.half_width, rows, blocker_of, spans)


def _behind_terrain(fans: _Fans, blockers: Blockers, can_block: Flags) -> list[_Intervals]:
    edges, pieces = blockers.terrain.edges, blockers.terrain.edge_pieces
    rows, columns = fans.pairs(blockers.terrain.edge_discs, pieces, blockers.tops, can_block)
    if not len(rows):
        return []
    blocker_of = pieces[columns]
    starts = fans.local(rows, edges[columns, :2])
    spans = fans.local(rows, edges[columns, 2:]) - starts
    level, low_from, low_to = fans.below(rows, blockers.tops[blocker_of])
    centres = np.stack([fans.range[rows], np.zeros(len(rows))], axis=1)

    rims = circle_shares(starts - centres, spans, fans.radius[rows])
    ends = np.zeros(len(rows)), np.ones(len(rows))
    shares = np.array([*ends, *circle_shares(starts, spans, level), *rims]).T.clip(0, 1)
    angles = np.arctan2(starts[:, 1:] + shares * spans[:, 1:], starts[:, :1] + shares * spans[:, :1])
    cuts, middles = fans.cut(rows, angles)

    cos, sin = np.cos(middles), np.sin(middles)
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = cos * spans[:, 1:] - sin * spans[:, :1]
        run, share = (
            cross(starts, spans)[:, None] / slant,
            (starts[:, :1] * sin - starts[:, 1:] * cos) / slant,
        )
    hidden = (share >= 0) & (share <= 1) & (run > np.maximum(low_from, 0)[:, None])
    hidden &= run < np.minimum(low_to[:, None], fans.to_base(rows, cos, sin))
    found = [_intervals(rows, blocker_of, cuts, hidden)]

    if not (low_from > 0).any():
        return found
    # A falling line can sink into a piece that the base overlaps, and so cross no edge while low.
    overlaps = (low_from > 0) & (gaps(centres, np.hstack([starts, starts + spans])) < fans.radius[rows])
    for row, piece in sorted(set(zip(rows[overlaps].tolist(), blocker_of[overlaps].tolist(), strict=True))):
        of_this_pair = (rows == row) & (blocker_of == piece)
        found.append(_under_rim(fans, blockers, row, piece, angles[of_this_pair].ravel()))
    return found


def _under_rim(fans: _Fans, blockers: Blockers, row: int, piece: int, angles: Floats) -> _Intervals:
    """Return the intervals in which a falling sight line meets the target's base inside a piece."""
    rows, blocker_of = np.array([row]), np.array([piece])
    level, _, _ = fans.below(rows, blockers.tops[blocker_of])
    sinks = _half_angle(level, fans.range[rows], fans.radius[rows])
    cuts, middles = fans.cut(rows, np.concatenate([angles, sinks, -sinks])[None])
    run = fans.to_base(rows, np.cos(middles), np.sin(middles))
    bearings = middles + np.arctan2(fans.axis[row, 1], fans.axis[row, 0])
    xs, ys = fans.viewer[row, 0] + run * np.cos(bearings), fans.viewer[row, 1] + run * np.sin(bearings)
    inside = shapely.contains_xy(blockers.terrain.shapes[piece], xs, ys)
    return _intervals(rows, blocker_of, cuts, inside & (run > level))


def _behind_discs(fans: _Fans, blockers: Blockers, can_block: Flags) -> _Intervals:
    first = len(blockers.terrain.pieces)
    rows, columns = fans.pairs(blockers.discs, np.arange(first, len(blockers.tops)), blockers.tops, can_block)
    if not len(rows):
        return rows, columns, np.empty((0, 2))
    centres, radius = fans.local(rows, blockers.discs[columns, :2]), blockers.discs[columns, 2]
    far, bearing = norm(centres), np.arctan2(centres[:, 1], centres[:, 0])
    level, low_from, low_to = fans.below(rows, blockers.tops[first + columns])

    with np.errstate(divide="ignore", invalid="ignore"):
        tangent = np.arcsin(radius / far)
    at_level = _half_angle(level, far, radius)
    sinks = _half_angle(level, fans.range[rows], fans.radius[rows])
    angles = [bearing - tangent, bearing + tangent, bearing - at_level, bearing + at_level, sinks, -sinks]
    offsets = centres - np.stack([fans.range[rows], np.zeros(len(rows))], axis=1)
    overlap = _half_angle(fans.radius[rows], norm(offsets), radius)
    for side in (-overlap, overlap):  # where the disc's rim crosses the base's
        around = np.arctan2(offsets[:, 1], offsets[:, 0]) + side
        x, y = fans.range[rows] + fans.radius[rows] * np.cos(around), fans.radius[rows] * np.sin(around)
        angles.append(np.arctan2(y, x))
    cuts, middles = fans.cut(rows, (np.array(angles).T + np.pi) % (2 * np.pi) - np.pi)

    off = middles - bearing[:, None]
    with np.errstate(invalid="ignore"):
        half_chord = np.sqrt(radius[:, None] ** 2 - (far[:, None] * np.sin(off)) ** 2)
    closest = far[:, None] * np.cos(off)
    enters = np.maximum(closest - half_chord, np.maximum(low_from, 0)[:, None])
    to_base = fans.to_base(rows, np.cos(middles), np.sin(middles))
    leaves = np.minimum(closest + half_chord, np.minimum(low_to[:, None], to_base))
    return _intervals(rows, first + columns, cuts, enters < leaves)


def _half_angle(reach: Floats, far: Floats, radius: Floats) -> Floats:
    """Return half the angle over which a circle of radius `reach` runs inside a disc centred `far` away.

    A circle that misses the disc gives NaN.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.arccos((reach**2 + far**2 - radius**2) / (2 * reach * far))


def _intervals(rows: Indices, blocker_of: Indices, cuts: Floats, hidden: Flags) -> _Intervals:
    pair, slot = pairs_in(hidden & (cuts[:, 1:] - cuts[:, :-1] > 1e-12))
    return rows[pair], blocker_of[pair], np.stack([cuts[pair, slot], cuts[pair, slot + 1]], axis=1)
