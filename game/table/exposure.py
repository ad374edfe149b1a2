"""Works out which viewers see each cell of a grid over the table.

Every edge casts a four-sided shadow from every viewer. Each shadow covers one run of cells in each row
that it crosses, so all of them are filled at once by marking where the runs start and end, and summing.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Shape

from game.table.rays import Flags, Floats, Indices, cross, norm
from game.table.sight import Blockers

Counts = NDArray[np.int16]

_FAR = 1e4  # an endless shadow is drawn out to this many times the distance of the edge that casts it
_BATCH_SIZE = 12_000  # runs of cells handled at once: few enough to keep the arrays in the processor's cache
_ARC_SIDES = 5  # straight sides that stand for half of a disc's rim, where its shadow has an end
_FINE_SIDES = 15  # the same under a rising line, whose shadow is many times the size of the disc


@dataclass(frozen=True)
class Grid:
    """A grid divides a table into square cells. Its width, height and cell size are in inches."""

    width: float
    height: float
    cell: float

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return math.ceil(self.height / self.cell), math.ceil(self.width / self.cell)

    @cached_property
    def xs(self) -> Floats:
        """The x of each column's centre."""
        return (np.arange(self.shape[1]) + 0.5) * self.cell

    @cached_property
    def ys(self) -> Floats:
        """The y of each row's centre."""
        return (np.arange(self.shape[0]) + 0.5) * self.cell

    def window(self, shape: Shape) -> tuple[slice, slice]:
        """Return the rows and the columns that a shape's bounding box covers."""
        left, top, right, bottom = (max(side / self.cell, 0) for side in shape.bounds)
        return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))

    def inside(self, shape: Shape) -> Flags:
        """Return, by row and column, whether each cell's centre is in a shape."""
        return _inside(self, shape)


@lru_cache(maxsize=256)
def _inside(grid: Grid, shape: Shape) -> Flags:
    found = np.zeros(grid.shape, dtype=bool)
    if not shape.is_empty:
        rows, columns = grid.window(shape)
        shapely.prepare(shape)
        found[rows, columns] = shapely.intersects_xy(shape, grid.xs[columns], grid.ys[rows, None])
    return found


def seen_from(
    grid: Grid,
    viewers: Floats,
    height: float,
    blockers: Blockers,
    weights: Counts,
    opaque: int,
    shelters: Sequence[int] = (),
) -> Flags:
    """Return, by viewer, row and column, whether a point at `height` over the cell's centre is in sight.

    `viewers` has rows of x, y and sight height. `weights` says, for each viewer and blocker, how much that
    blocker counts. A line is blocked once the weights on it add up to `opaque`. The pieces in `shelters` hide
    nothing that is inside them.
    """
    viewer_of, blocker_of, corners = _cast_shadows(viewers, height, blockers, weights)
    shadow, rows, starts, ends = _cell_runs(grid, viewers[viewer_of, :2], corners)
    weight = weights[viewer_of, blocker_of][shadow]
    viewer_of, blocker_of = viewer_of[shadow], blocker_of[shadow]
    depth = _total_weights((len(viewers), *grid.shape), viewer_of, rows, starts, ends, weight)
    is_shelter = np.zeros(len(blockers.tops), dtype=bool)
    is_shelter[list(shelters)] = True
    behind_shelters = np.flatnonzero(is_shelter[blocker_of])
    for piece in shelters:
        down, across = grid.window(shape := blockers.terrain.shapes[piece])
        inside = grid.inside(shape)[down, across]
        in_shelter = behind_shelters[blocker_of[behind_shelters] == piece]
        in_shelter = in_shelter[
            (rows[in_shelter] >= down.start) & (rows[in_shelter] < down.start + len(inside))
        ]
        first, last = ((part[in_shelter] - across.start).clip(0, inside.shape[1]) for part in (starts, ends))
        shelter_depth = _total_weights(
            (len(viewers), *inside.shape),
            viewer_of[in_shelter],
            rows[in_shelter] - down.start,
            first,
            last,
            weight[in_shelter],
        )
        depth[:, down, across] -= shelter_depth * inside
    return depth < opaque


def _cast_shadows(
    viewers: Floats, height: float, blockers: Blockers, weights: Counts
) -> tuple[Indices, Indices, Floats]:
    """Return three arrays with an entry for each shadow: its viewer, its blocker and its shape.

    A shape is a row of the edge that casts it, measured from the viewer, and the two factors by which that
    edge is scaled to give the shadow's near and far ends.
    """
    eyes, tops, terrain = viewers[:, 2:], blockers.tops, blockers.terrain
    first_disc = len(terrain.pieces)
    can_block = (weights > 0) & (tops > np.minimum(eyes, height) + 1e-9)
    # A falling line is lowest where it leaves a blocker, and any other where it enters.
    looks_down, is_endless = eyes > tops, tops >= np.maximum(eyes, height)

    viewer_of, edge = np.nonzero(can_block[:, terrain.edge_pieces])
    blocker_of, edges = terrain.edge_pieces[edge], terrain.edges[edge] - np.tile(viewers[viewer_of, :2], 2)
    edges = np.where(looks_down[viewer_of, blocker_of, None], edges, edges[:, [2, 3, 0, 1]])
    keep = cross(edges[:, :2], edges[:, 2:]) > 1e-12
    parts = [(viewer_of[keep], blocker_of[keep], edges[keep])]

    offsets = blockers.discs[:, :2] - viewers[:, None, :2]
    is_outside = can_block[:, first_disc:] & (norm(offsets) > blockers.discs[:, 2])
    is_rising = ~is_endless & ~looks_down
    for sides, chosen in ((1, is_endless), (_ARC_SIDES, looks_down & ~is_endless), (_FINE_SIDES, is_rising)):
        viewer_of, disc = np.nonzero(is_outside & chosen[:, first_disc:])
        arcs = _arc_edges(
            offsets[viewer_of, disc], blockers.discs[disc, 2], looks_down[viewer_of, disc + first_disc], sides
        )
        parts.append((viewer_of.repeat(sides), disc.repeat(sides) + first_disc, arcs))
    viewer_of, disc = np.nonzero(can_block[:, first_disc:] & ~is_outside & looks_down[:, first_disc:])
    if len(disc):  # a viewer that is right above a disc has its shadow all round
        sides = 2 * _FINE_SIDES
        angles = np.linspace(0, math.tau, sides + 1)[None]
        rims = _edges_at(offsets[viewer_of, disc], blockers.discs[disc, 2], angles)
        keep = cross(rims[:, :2], rims[:, 2:]) > 1e-12
        parts.append((viewer_of.repeat(sides)[keep], disc.repeat(sides)[keep] + first_disc, rims[keep]))

    viewer_of, blocker_of, edges = map(np.concatenate, zip(*parts, strict=True))
    eye, top = viewers[viewer_of, 2], tops[blocker_of]
    with np.errstate(divide="ignore", invalid="ignore"):
        level = np.minimum((height - eye) / (top - eye), _FAR)
    return (
        viewer_of,
        blocker_of,
        np.column_stack([edges, np.where(top < height, level, 1), np.where(eye > top, level, _FAR)]),
    )


def _arc_edges(centres: Floats, radii: Floats, is_far: Flags, sides: int) -> Floats:
    """Return edges along the near or far rim of discs seen from the origin, from tangent to tangent."""
    half = np.pi / 2 + np.arcsin(radii / norm(centres))
    start = np.arctan2(centres[:, 1], centres[:, 0]) - half
    span = np.where(is_far, 2 * half, 2 * half - math.tau)
    return _edges_at(centres, radii, start[:, None] + span[:, None] * np.linspace(0, 1, sides + 1))


def _edges_at(centres: Floats, radii: Floats, angles: Floats) -> Floats:
    """Return the edges that join the points of each disc's rim at its row of angles."""
    rims = centres[:, None] + radii[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], axis=2)
    edges: Floats = np.concatenate([rims[:, :-1], rims[:, 1:]], axis=2).reshape(-1, 4)
    return edges


def _cell_runs(grid: Grid, origins: Floats, shadows: Floats) -> tuple[Indices, Indices, Indices, Indices]:
    """Return the shadow, the row, the first column and the column past the last of each run of cells."""
    origins, edges, (near, far) = origins / grid.cell - 0.5, shadows[:, :4] / grid.cell, shadows[:, 4:].T
    tops, sizes = _rows_crossed(grid, origins, edges, near, far)
    shown = np.flatnonzero(sizes > 0)
    tops, sizes = tops[shown], sizes[shown]
    lines = _bounding_lines(
        origins[shown] - np.column_stack([0 * tops, tops]),
        edges[shown],
        near[shown],
        far[shown],
        grid.shape[1],
    )
    ends, found = np.cumsum(sizes), [(shown[:0],) * 4]
    cuts = [0, *np.searchsorted(ends, range(_BATCH_SIZE, int(sizes.sum()), _BATCH_SIZE)), len(sizes)]
    for first, last in pairwise(cuts):
        batch_sizes = sizes[first:last]
        shadow = np.arange(first, last).repeat(batch_sizes)
        down = np.arange(len(shadow)) - (np.cumsum(batch_sizes) - batch_sizes).repeat(batch_sizes)
        slopes, starts = lines[..., first:last].repeat(batch_sizes, axis=-1)
        slopes *= down.astype(np.float32)
        slopes += starts
        left, right = (
            np.ceil(slopes[0].max(axis=0).clip(0)),
            np.ceil(slopes[1].min(axis=0).clip(max=grid.shape[1])),
        )
        not_empty = np.flatnonzero(left < right)
        shadow = shadow[not_empty]
        found.append(
            (
                shown[shadow],
                tops[shadow] + down[not_empty],
                left[not_empty].astype(np.intp),
                right[not_empty].astype(np.intp),
            )
        )
    shadow, rows, starts, stops = map(np.concatenate, zip(*found, strict=True))
    return shadow, rows, starts, stops


def _rows_crossed(
    grid: Grid, origins: Floats, edges: Floats, near: Floats, far: Floats
) -> tuple[Indices, Indices]:
    """Return the first row that each shadow crosses, and how many rows it crosses."""
    (ox, oy), (ax, ay, bx, by), (height, width) = origins.T, edges.T, grid.shape
    with np.errstate(divide="ignore", invalid="ignore"):
        # Once both of its sides are past one side of the table, no more of a shadow is on it.
        off = np.maximum(*(np.where(x > 0, width - ox, -1 - ox) / x for x in (ax, bx)))
    reach = np.where(ax * bx > 0, np.minimum(off, far), far)
    low, high = np.minimum(ay, by), np.maximum(ay, by)
    top = np.ceil(oy + low * np.where(low < 0, reach, near)).clip(0, height).astype(np.intp)
    bottom = np.ceil(oy + high * np.where(high < 0, near, reach)).clip(0, height).astype(np.intp)
    return top, (bottom - top) * (reach > near)


def _bounding_lines(
    origins: Floats, edges: Floats, near: Floats, far: Floats, width: int
) -> NDArray[np.float32]:
    """Return the lines that bound each shadow: three on its left, and three on its right.

    Their slopes come first, and then their columns at row 0.
    """
    (ox, oy), (ax, ay, bx, by) = origins.T, edges.T
    lines, area = np.zeros((2, 2, 3, len(near)), dtype=np.float32), ax * by - ay * bx
    for hand, (sign, loosest) in enumerate(((1, 0), (-1, width))):
        # A side keeps the points with `alpha x + beta y >= gamma`. One of the two ends is on each hand.
        is_near = sign * (by - ay) > 0
        way = np.where(is_near, 1, -1)
        end = way * (by - ay), way * (ax - bx), np.where(is_near, near, -far) * area
        for side, (alpha, beta, gamma) in enumerate(((-ay, ax, 0), (by, -bx, 0), end)):
            binds = sign * alpha > 1e-7
            scale = binds / np.where(binds, alpha, 1)
            lines[0, hand, side] = -beta * scale
            lines[1, hand, side] = np.where(binds, ox + (gamma + beta * oy) * scale, loosest)
    return lines


def _total_weights(
    shape: tuple[int, ...], layers: Indices, rows: Indices, starts: Indices, ends: Indices, weights: Counts
) -> Counts:
    """Return the total weight of the runs over each cell.

    A run ends at the latest where the next row starts.
    """
    steps, offsets = np.zeros(math.prod(shape) + 1, dtype=np.int16), (layers * shape[1] + rows) * shape[2]
    np.add.at(steps, offsets + starts, weights)
    np.subtract.at(steps, offsets + ends, weights)
    return np.cumsum(steps[:-1], dtype=np.int16).reshape(shape)
