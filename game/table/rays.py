"""Casts many rays against many edges at once, with numpy. An edge is a row of x1, y1, x2, y2."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Shape

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

HAIR = 1e-9  # a distance so small that it is only rounding error
NEARLY = 0.05  # more than the error of `SideTest`, even when that is multiplied by any length on a table

_BATCH_PAIRS = 60_000  # pairs of a ray and an edge that are handled at once
_FEW_PAIRS = 4000  # with fewer pairs than this, filtering them first costs more than it saves


def rings_of(shape: Shape) -> list[Floats]:
    """Return every ring of a shape, unclosed, wound so that cross(edge, point) is positive inside."""
    parts = shapely.get_parts(shapely.orient_polygons(shape))
    return [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(parts) if not ring.is_empty]


def edges_of(shape: Shape) -> Floats:
    """Return the edges of all of a shape's rings, without any of zero length."""
    rows = [np.hstack([ring, np.roll(ring, -1, axis=0)]) for ring in rings_of(shape)]
    edges: Floats = np.concatenate([np.empty((0, 4)), *rows])
    return np.compress((edges[:, :2] != edges[:, 2:]).any(axis=1), edges, axis=0)


def cross(a: Floats, b: Floats) -> Floats:
    product: Floats = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return product


def dot(a: Floats, b: Floats) -> Floats:
    product: Floats = a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]
    return product


def norm(vectors: Floats) -> Floats:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(norm(vectors), 1e-300)[..., None]
    return units


def gaps(point: Floats, edges: Floats) -> Floats:
    """Return the distance to each edge, either from one point or from a separate point for each edge."""
    along, offset = edges[:, 2:] - edges[:, :2], point - edges[:, :2]
    share = (dot(offset, along) / dot(along, along)).clip(0, 1)
    return norm(offset - along * share[:, None])


class SideTest:
    """A quick, rough test of which side of a line each edge's ends are on, for filtering out pairs."""

    def __init__(self, edges: Floats) -> None:
        ones = np.ones(len(edges))
        self._ends = [np.array([*ends.T, ones], dtype=np.float32) for ends in (edges[:, :2], edges[:, 2:])]

    def of(self, origins: Floats, directions: Floats) -> list[NDArray[np.float32]]:
        """Return how far the edges' starts, and then their ends, are to the left of each line.

        Each array is indexed by line and edge, and is in inches.
        """
        lines = np.column_stack([-directions[:, 1], directions[:, 0], cross(origins, directions)])
        return [lines.astype(np.float32) @ ends for ends in self._ends]


def batches(rows: int, columns: int) -> Iterator[slice]:
    """Split the rows of a table into slices that are small enough to stay in the processor's cache."""
    size = max(_BATCH_PAIRS // max(columns, 1), 1)
    return (slice(first, first + size) for first in range(0, rows, size))


def pairs_in(table: Flags) -> tuple[Indices, Indices]:
    """Return the rows and the columns of the true entries, as `nonzero` does but several times quicker."""
    return np.divmod(np.flatnonzero(table), table.shape[1])


def cast(origins: Floats, directions: Floats, edges: Floats) -> Floats:
    """Return how far each ray runs before it meets an edge. An edge that it starts on does not stop it."""
    if not len(edges):
        return np.full(len(directions), np.inf)
    if len(directions) * len(edges) < _FEW_PAIRS:
        return np.asarray(_distances_to_edges(origins[..., None, :], directions[:, None], edges).min(axis=1))
    origins, runs = np.broadcast_to(origins, directions.shape), np.full(len(directions), np.inf)
    sides = SideTest(edges)
    for part in batches(len(directions), len(edges)):
        before, after = sides.of(origins[part], directions[part])
        rays, met = pairs_in(before * after <= NEARLY)  # only an edge across a ray's line can meet it
        rays += part.start
        np.minimum.at(runs, rays, _distances_to_edges(origins[rays], directions[rays], edges[met]))
    return runs


def _distances_to_edges(origins: Floats, directions: Floats, edges: Floats) -> Floats:
    """Return how far each ray runs to the edge that it is paired with, or infinity for a miss."""
    (dx, dy), x, y = (directions[..., 0], directions[..., 1]), edges[..., 0], edges[..., 1]
    ex, ey, ox, oy = edges[..., 2] - x, edges[..., 3] - y, x - origins[..., 0], y - origins[..., 1]
    slant = dx * ey - dy * ex
    slant[np.abs(slant) < 1e-12] = np.nan  # a ray along an edge is stopped by its neighbours
    run, share = (ox * ey - oy * ex) / slant, (ox * dy - oy * dx) / slant
    return np.where((run > HAIR) & (np.abs(share - 0.5) <= 0.5 + HAIR), run, np.inf)


def are_clear(starts: Floats, ends: Floats, edges: Floats) -> Flags:
    """Return whether each segment gets to its end without meeting an edge on the way."""
    spans = ends - starts
    return cast(starts, unit(spans), edges) >= norm(spans) - 10 * HAIR


def circle_shares(starts: Floats, spans: Floats, radius: Floats | float) -> tuple[Floats, Floats]:
    """Return where lines enter and leave a circle about the origin, as shares of their spans.

    A line that misses the circle gives NaN.
    """
    square = dot(spans, spans)
    with np.errstate(invalid="ignore", divide="ignore"):
        middle = -dot(starts, spans) / square
        half = np.sqrt(middle**2 - (dot(starts, starts) - np.square(radius)) / square)
    return middle - half, middle + half
