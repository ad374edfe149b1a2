"""Finds the ground that a path can reach after bending round a corner.

That ground is a wedge, from straight on round to the obstacle's side.
"""

from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry as Shape

from game.table.rays import NEARLY, Floats, Indices, SideTest, batches, cross, dot, gaps, norm, pairs_in, unit
from game.table.sweep import polygon_inside, sweep_many

_SIDE_MARGIN = 2e-7  # radians kept from each side of a wedge, which may lie along an edge


class Corners(NamedTuple):
    """The corners that shortest paths bend round, as arrays with an entry for each corner."""

    points: Floats
    onward: Floats  # the direction in which the path arrives
    sides: Floats  # the direction of the obstacle's next side
    budget_left: Floats  # the inches that the path may still go
    parents: Indices  # the index of the corner before on the path, or -1


def wedges(corners: Corners, edges: Floats) -> list[Shape]:
    """Return the wedges behind some corners.

    Those of a run of corners round one obstacle make one polygon, which saves most of the work of their
    union.
    """
    spans = np.arctan2(cross(corners.onward, corners.sides), dot(corners.onward, corners.sides))
    kept = np.flatnonzero((np.abs(spans) > 1e-6) & (corners.budget_left > 1e-6))
    if not len(kept):
        return []
    points, radii, is_leftward = corners.points[kept], corners.budget_left[kept], spans[kept, None] > 0
    firsts = np.where(is_leftward, corners.onward[kept], corners.sides[kept])
    lasts = np.where(is_leftward, corners.sides[kept], corners.onward[kept])
    owners, met = _in_wedges(points, firsts, lasts, radii, edges)
    fans = np.column_stack(
        [radii, np.arctan2(firsts[:, 1], firsts[:, 0]) + _SIDE_MARGIN, np.abs(spans[kept]) - 2 * _SIDE_MARGIN]
    )
    fan_of, rim = sweep_many(fans, owners, edges[met] - np.tile(points[owners], 2), np.empty((0, 2)))
    outlines = dict(
        zip(kept.tolist(), np.split(rim + points[fan_of], np.flatnonzero(np.diff(fan_of)) + 1), strict=True)
    )
    return [
        polygon_inside(
            np.vstack([*(outlines[i][:: 1 if spans[i] > 0 else -1] for i in run), corners.points[run[::-1]]])
        )
        for run in _corner_runs(corners, kept, spans)
    ]


def _in_wedges(
    points: Floats, firsts: Floats, lasts: Floats, radii: Floats, edges: Floats
) -> tuple[Indices, Indices]:
    """Pair each wedge with each edge that faces its corner and may be in it."""
    sides, found = SideTest(edges), []
    for part in batches(len(points), len(edges)):
        is_inside = np.maximum(*sides.of(points[part], firsts[part])) > -NEARLY
        is_inside &= np.minimum(*sides.of(points[part], lasts[part])) < NEARLY
        owners, met = pairs_in(is_inside)
        found.append((owners + part.start, met))
    owners, met = map(np.concatenate, zip(*found, strict=True))
    faces = cross(edges[met, 2:] - edges[met, :2], points[owners] - edges[met, :2]) > 0
    owners, met = owners[faces], met[faces]
    is_near = gaps(points[owners], edges[met]) <= radii[owners]
    return owners[is_near], met[is_near]


def _corner_runs(corners: Corners, kept: Indices, spans: Floats) -> list[list[int]]:
    """Group the corners into runs.

    A corner follows its parent if the path between them runs along the parent's side.
    """
    children = kept[np.isin(corners.parents[kept], kept)]
    parents = corners.parents[children]
    steps = unit(corners.points[children] - corners.points[parents])
    follows = (norm(steps - corners.sides[parents]) < 1e-6) & (spans[children] * spans[parents] > 0)
    after = dict(zip(parents[follows].tolist(), children[follows].tolist(), strict=True))
    runs = [[first] for first in sorted(set(kept.tolist()) - set(after.values()))]
    for run in runs:
        while run[-1] in after:
            run.append(after[run[-1]])
    return runs
