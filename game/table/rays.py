"""Many rays against many edges at once. An edge is a row of x1, y1, x2, y2."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Shape

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

_HAIR = 1e-9
_BATCH = 400_000  # ray and edge pairs at a time, to bound memory
_ARC_STEP = math.radians(4)


def rings_of(shape: Shape) -> list[Floats]:
    """Every ring, unclosed, wound so that the inside is where cross(edge, point) is positive."""
    parts = shapely.get_parts(shapely.orient_polygons(shape))
    return [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(parts) if not ring.is_empty]


def edges_of(shape: Shape) -> Floats:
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
    """The distance to each edge from one point, or from a point of its own."""
    along, offset = edges[:, 2:] - edges[:, :2], point - edges[:, :2]
    share = (dot(offset, along) / dot(along, along)).clip(0, 1)
    return norm(offset - along * share[:, None])


def cast(origins: Floats, directions: Floats, edges: Floats) -> Floats:
    """How far each ray runs before it meets an edge. An edge that it starts on does not stop it."""
    runs = np.full(len(directions), np.inf)
    if not len(edges):
        return runs
    ex, ey = edges[:, 2] - edges[:, 0], edges[:, 3] - edges[:, 1]
    rows = max(1, _BATCH // len(edges))
    for first in range(0, len(directions), rows):
        part = slice(first, first + rows)
        start = origins if origins.ndim == 1 else origins[part]
        dx, dy = directions[part, 0, None], directions[part, 1, None]
        ox, oy = edges[:, 0] - start[..., 0, None], edges[:, 1] - start[..., 1, None]
        slant = dx * ey - dy * ex
        slant[np.abs(slant) < 1e-12] = np.nan  # a ray along an edge is stopped by its neighbours
        run, share = (ox * ey - oy * ex) / slant, (ox * dy - oy * dx) / slant
        meets = (run > _HAIR) & (np.abs(share - 0.5) <= 0.5 + _HAIR)
        runs[part] = np.where(meets, run, np.inf).min(axis=1)
    return runs


def clear(starts: Floats, ends: Floats, edges: Floats) -> Flags:
    """Whether each segment gets to its end without meeting an edge on the way."""
    spans = ends - starts
    return cast(starts, unit(spans), edges) >= norm(spans) - 10 * _HAIR


def circle_shares(starts: Floats, spans: Floats, radius: Floats | float) -> tuple[Floats, Floats]:
    """Where lines enter and leave a circle about the origin, as shares of their spans. NaN for a miss."""
    square = dot(spans, spans)
    with np.errstate(invalid="ignore", divide="ignore"):
        middle = -dot(starts, spans) / square
        half = np.sqrt(middle**2 - (dot(starts, starts) - np.square(radius)) / square)
    return middle - half, middle + half


def sweep(origin: Floats, edges: Floats, radius: float, first: float = 0.0, span: float = math.tau) -> Shape:
    """All that straight lines from a point reach within a radius, over `span` radians from `first`.

    The edges must not cross one another: merge overlapping shapes first.
    """
    edges = edges[gaps(origin, edges) <= radius]
    starts, spans = edges[:, :2] - origin, edges[:, 2:] - edges[:, :2]
    shares = np.stack(circle_shares(starts, spans, radius), axis=1)
    on_rim = (starts[:, None] + shares[..., None] * spans[:, None])[(shares >= 0) & (shares <= 1)]
    corners = np.concatenate([starts, edges[:, 2:] - origin, on_rim])
    turns = (np.arctan2(corners[:, 1], corners[:, 0]) - first) % math.tau
    arc = np.linspace(0, span, 2 + int(span / _ARC_STEP))
    turns = np.concatenate([turns - 1e-7, turns + 1e-7, arc])
    angles = first + np.unique(turns[(turns >= 0) & (turns <= span)])
    directions = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    ring = origin + directions * np.minimum(cast(origin, directions, edges), radius)[:, None]
    return filled(ring if span >= math.tau else np.vstack([origin, ring]))


def filled(ring: Floats) -> Shape:
    polygon = shapely.Polygon(ring)
    return (
        polygon if polygon.is_valid else shapely.make_valid(polygon, method="structure", keep_collapsed=False)
    )
