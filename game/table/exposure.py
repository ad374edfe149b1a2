"""Which viewers see each cell of a grid over the table.

Every edge casts a four-sided shadow from every viewer. Each shadow covers one run of cells in each row
that it crosses, so all of them are filled at once by marking where the runs start and end, and summing.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Shape

from game.table.rays import Flags, Floats, Indices, cross, dot
from game.table.sight import Blockers

Counts = NDArray[np.int16]

OPAQUE = 2  # a line is blocked once the weights of all that it meets come to this
_FAR = 1e4  # how many times further than its edge an endless shadow is drawn
_SIDES = 16  # of the polygon that stands for a disc whose shadow has an end
_RIM = np.array(
    [(math.cos(i * math.tau / _SIDES), math.sin(i * math.tau / _SIDES)) for i in range(_SIDES + 1)]
)


@dataclass(frozen=True)
class Grid:
    width: float
    height: float
    cell: float

    @property
    def shape(self) -> tuple[int, int]:
        return math.ceil(self.height / self.cell), math.ceil(self.width / self.cell)

    @cached_property
    def xs(self) -> Floats:
        return (np.arange(self.shape[1]) + 0.5) * self.cell

    @cached_property
    def ys(self) -> Floats:
        return (np.arange(self.shape[0]) + 0.5) * self.cell

    def window(self, shape: Shape) -> tuple[slice, slice]:
        """The rows and columns round a shape."""
        left, top, right, bottom = (max(side / self.cell, 0) for side in shape.bounds)
        return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))

    def inside(self, shape: Shape) -> Flags:
        """By row and column: whether the cell's centre is in a shape."""
        return _inside(self, shape)


@lru_cache(maxsize=256)
def _inside(grid: Grid, shape: Shape) -> Flags:
    found = np.zeros(grid.shape, dtype=bool)
    if not shape.is_empty:
        rows, columns = grid.window(shape)
        shapely.prepare(shape)
        found[rows, columns] = shapely.contains_xy(shape, grid.xs[columns], grid.ys[rows, None])
    return found


def seen_from(
    grid: Grid,
    viewers: Floats,
    height: float,
    blockers: Blockers,
    weights: Counts,
    shelters: Sequence[int] = (),
) -> Flags:
    """By viewer, row and column: whether a point at some height over the cell's centre is in sight.

    `viewers` has rows of x, y and sight height, and `weights` a figure for each viewer and blocker.
    The pieces in `shelters` hide nothing that is inside them.
    """
    who, which, corners = _shadows(viewers, height, blockers, weights)
    shadow, rows, starts, ends = _runs(grid, viewers[who, :2], corners)
    who, which, weight = who[shadow], which[shadow], weights[who, which][shadow]
    depth = _filled((len(viewers), *grid.shape), who, rows, starts, ends, weight)
    is_shelter = np.zeros(len(blockers.tops), dtype=bool)
    is_shelter[list(shelters)] = True
    behind_any = np.flatnonzero(is_shelter[which])
    for piece in shelters:
        down, across = grid.window(shape := blockers.terrain.shapes[piece])
        inside = grid.inside(shape)[down, across]
        own = behind_any[which[behind_any] == piece]
        own = own[(rows[own] >= down.start) & (rows[own] < down.start + len(inside))]
        first, last = ((part[own] - across.start).clip(0, inside.shape[1]) for part in (starts, ends))
        its_part = _filled(
            (len(viewers), *inside.shape), who[own], rows[own] - down.start, first, last, weight[own]
        )
        depth[:, down, across] -= its_part * inside
    return depth < OPAQUE


def _shadows(
    viewers: Floats, height: float, blockers: Blockers, weights: Counts
) -> tuple[Indices, Indices, Floats]:
    """For each: its viewer, its blocker, and a row of its edge from the viewer and its two scales."""
    eyes, tops, terrain, first = viewers[:, 2:], blockers.tops, blockers.terrain, len(blockers.terrain.pieces)
    counts = (weights > 0) & (tops > np.minimum(eyes, height) + 1e-9)
    is_endless = tops >= np.maximum(eyes, height)

    who, edge = np.nonzero(counts[:, terrain.edge_pieces])
    parts = [(who, terrain.edge_pieces[edge], terrain.edges[edge])]
    who, disc = np.nonzero((counts & ~is_endless)[:, first:])
    rims = blockers.discs[disc, None, :2] + _RIM * blockers.discs[disc, 2:, None]
    sides = np.concatenate([rims[:, :-1], rims[:, 1:]], axis=2).reshape(-1, 4)
    parts.append((who.repeat(_SIDES), disc.repeat(_SIDES) + first, sides))
    who, which, edges = (np.concatenate(column) for column in zip(*parts, strict=True))
    edges = edges - np.tile(viewers[who, :2], 2)

    # A falling line is lowest where it leaves a blocker, and any other where it enters.
    eye, top = viewers[who, 2], tops[which]
    falls = eye > top
    keep = cross(edges[:, :2], edges[:, 2:]) * np.where(falls, 1, -1) > 1e-12
    who, which, edges, eye, top, falls = (
        who[keep],
        which[keep],
        edges[keep],
        eye[keep],
        top[keep],
        falls[keep],
    )
    edges = np.where(falls[:, None], edges, edges[:, [2, 3, 0, 1]])
    with np.errstate(divide="ignore", invalid="ignore"):
        level = np.minimum((height - eye) / (top - eye), _FAR)
    scales = np.column_stack([np.where(top < height, level, 1), np.where(falls, level, _FAR)])

    viewer, disc = np.nonzero((counts & is_endless)[:, first:])
    chords, is_outside = _chords(blockers.discs[disc, :2] - viewers[viewer, :2], blockers.discs[disc, 2])
    chords = np.column_stack([chords, np.tile([1, _FAR], (len(chords), 1))])
    return (
        np.concatenate([who, viewer[is_outside]]),
        np.concatenate([which, disc[is_outside] + first]),
        np.concatenate([np.column_stack([edges, scales]), chords[is_outside]]),
    )


def _chords(centres: Floats, radii: Floats) -> tuple[Floats, Flags]:
    """From tangent to tangent of discs seen from the origin, and whether the origin is outside each."""
    share = np.minimum(radii**2 / np.maximum(dot(centres, centres), 1e-12), 1)[:, None]
    middle, aside = centres * (1 - share), centres[:, ::-1] * [-1, 1] * np.sqrt(share * (1 - share))
    return np.hstack([middle - aside, middle + aside]), share[:, 0] < 1


def _runs(grid: Grid, origins: Floats, shadows: Floats) -> tuple[Indices, Indices, Indices, Indices]:
    """The shadow, row, first column and column past the last, of each run of cells."""
    origins, (ax, ay, bx, by), (near, far) = (
        origins / grid.cell - 0.5,
        shadows[:, :4].T / grid.cell,
        shadows[:, 4:].T,
    )
    (ox, oy), (height, width) = origins.T, grid.shape
    with np.errstate(divide="ignore", invalid="ignore"):
        # Once both of its sides are past one side of the table, no more of a shadow is on it.
        off = [np.where(x > 0, width - ox, -1 - ox) / x for x in (ax, bx)]
        reach = np.where(ax * bx > 0, np.minimum(np.maximum(*off), far), far)
        ys = np.stack([ay * near, by * near, ay * reach, by * reach]) + oy
        top = np.ceil(ys.min(axis=0)).clip(0, height).astype(np.intp)
        sizes = (np.ceil(ys.max(axis=0)).clip(0, height).astype(np.intp) - top) * (reach > near)

        # Each side keeps the points with `alpha x + beta y >= gamma`, and so bounds a run on one side.
        area = ax * by - ay * bx
        alpha, beta = np.stack([-ay, by, by - ay, ay - by]), np.stack([ax, -bx, ax - bx, bx - ax])
        gamma = np.stack([0 * area, 0 * area, near * area, -far * area])
        slopes, starts = -beta / alpha, ox + (gamma - beta * (top - oy)) / alpha

    shadow = np.repeat(np.arange(len(sizes)), sizes)
    down = np.arange(len(shadow)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    steps, bounds = down.astype(np.float32), []
    for sign, tighter, loosest in ((1, np.maximum, 0), (-1, np.minimum, width)):
        bound = np.full(len(shadow), loosest, dtype=np.float32)
        for side in range(4):
            binds = sign * alpha[side] > 1e-7
            slope, start = (
                np.where(binds, own[side], idle).astype(np.float32).repeat(sizes)
                for own, idle in ((slopes, 0), (starts, loosest))
            )
            tighter(bound, slope * steps + start, out=bound)
        bounds.append(np.ceil(bound.clip(0, width)).astype(np.intp))
    real = np.flatnonzero(bounds[0] < bounds[1])
    return shadow[real], top[shadow[real]] + down[real], bounds[0][real], bounds[1][real]


def _filled(
    shape: tuple[int, ...], layers: Indices, rows: Indices, starts: Indices, ends: Indices, weights: Counts
) -> Counts:
    """The total weight over each cell. A run ends at the latest where the next row starts."""
    steps, offsets = np.zeros(math.prod(shape) + 1, dtype=np.int16), (layers * shape[1] + rows) * shape[2]
    np.add.at(steps, offsets + starts, weights)
    np.subtract.at(steps, offsets + ends, weights)
    return np.cumsum(steps[:-1], dtype=np.int16).reshape(shape)
