"""Finds all the ground that straight lines from one point reach, by an angular sweep.

A ray is cast a hair either side of every corner. With the rays sorted by bearing, each edge meets one
run of them, so the work grows with the edges that are in view and not with rays times edges.
"""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.rays import HAIR, Flags, Floats, Indices, circle_shares, cross, gaps, norm

_ARC_STEP = math.radians(4)
_ASIDE = 1e-7  # radians by which a ray passes to either side of a corner
_KEY_SPAN = 32.0  # the room that each fan has among the sort keys, which is over two whole turns
_SECTORS = 512  # the circle is cut into so many for the rough pass that drops what is surely hidden
_MANY_EDGES = 200  # with fewer edges than this, that pass costs more than it saves


def sweep(origin: Floats, edges: Floats, radius: float, may_cross: bool = False) -> Shape:
    """Return the ground within a radius that straight lines from the origin reach without meeting an edge.

    Unless `may_cross` is set, the edges must not cross one another.
    """
    edges = edges - np.concatenate([origin, origin])
    edges = edges[gaps(np.zeros(2), edges) <= radius]
    if len(edges) > _MANY_EDGES:
        edges = edges[_may_be_seen(edges)]
    extra = _crossings(edges) if may_cross else np.empty((0, 2))
    fan = np.array([[radius, 0, math.tau]])
    return polygon_inside(origin + sweep_many(fan, np.zeros(len(edges), dtype=np.intp), edges, extra)[1])


def sweep_many(fans: Floats, owners: Indices, edges: Floats, extra: Floats) -> tuple[Indices, Floats]:
    """Do many sweeps at once.

    Return the fan that each point of their rims belongs to, and the points in order. A fan is a row of a
    radius, a first bearing and a span. `owners` has the fan of each edge. Each edge is measured from its
    fan's origin, as the rims are. `extra` has further corners for the first fan.
    """
    radii, firsts, widths = fans.T
    starts, spans = edges[:, :2], edges[:, 2:] - edges[:, :2]
    shares = np.stack(circle_shares(starts, spans, radii[owners]), axis=1)
    cut, which = np.nonzero((shares >= 0) & (shares <= 1))
    corners = np.concatenate(
        [starts, edges[:, 2:], starts[cut] + shares[cut, which, None] * spans[cut], extra]
    )
    fan_of = np.concatenate([owners, owners, owners[cut], np.zeros(len(extra), dtype=np.intp)])
    turns = (np.arctan2(corners[:, 1], corners[:, 0]) - firsts[fan_of]) % math.tau
    steps = 1 + widths // _ARC_STEP
    arcs, step = _ranges(0 * steps, steps + 1)
    fan_of = np.concatenate([fan_of, fan_of, arcs])
    turns = np.concatenate([turns - _ASIDE, turns + _ASIDE, widths[arcs] * (step / steps[arcs])])
    # Each fan has a separate part of one number line, so a single sort orders them all.
    keys = np.unique((_KEY_SPAN * fan_of + turns)[(turns >= 0) & (turns <= widths[fan_of])])
    fan_of = (keys // _KEY_SPAN).astype(np.intp)
    angles = firsts[fan_of] + keys % _KEY_SPAN
    directions = np.stack([np.cos(angles), np.sin(angles)], axis=1)

    lows, sizes = _bearings(edges, firsts[owners])
    lows = np.concatenate([lows, lows - math.tau]) + np.tile(_KEY_SPAN * owners, 2)  # for those that wrap
    edge_of, rays = _ranges(
        np.searchsorted(keys, lows - HAIR), np.searchsorted(keys, lows + np.tile(sizes, 2) + HAIR)
    )
    edge_of %= max(len(edges), 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        reach = cross(starts, spans)[edge_of] / cross(directions[rays], spans[edge_of])
    runs, meets = radii[fan_of], (reach > HAIR) & (np.abs(cross(starts, spans)) > HAIR * norm(spans))[edge_of]
    np.minimum.at(runs, rays[meets], reach[meets])
    return fan_of, directions * runs[:, None]


def polygon_inside(ring: Floats) -> Shape:
    """Return the polygon inside a ring of points, repaired if it crosses itself."""
    polygon = shapely.Polygon(ring)
    return (
        polygon if polygon.is_valid else shapely.make_valid(polygon, method="structure", keep_collapsed=False)
    )


def is_unhidden(lows: Floats, widths: Floats, nearest: Floats, furthest: Floats) -> Flags:
    """Return whether each solid thing may be seen: false only where nearer things surely cover it.

    Each is given by its first bearing and its width, in radians, and by its nearest and furthest range.
    """
    sector = math.tau / _SECTORS
    walls = np.full(_SECTORS, np.inf)  # the range beyond which each sector is surely blind
    thing_of, sectors = _ranges(np.ceil(lows / sector), np.floor((lows + widths) / sector))
    np.minimum.at(walls, sectors % _SECTORS, furthest[thing_of])
    thing_of, sectors = _ranges(np.floor(lows / sector), np.floor((lows + widths) / sector) + 1)
    return np.bincount(thing_of[nearest[thing_of] <= walls[sectors % _SECTORS]], minlength=len(lows)) > 0


def _may_be_seen(edges: Floats) -> Flags:
    furthest = np.maximum(norm(edges[:, :2]), norm(edges[:, 2:]))
    return is_unhidden(*_bearings(edges, 0), gaps(np.zeros(2), edges), furthest)


def _bearings(edges: Floats, first: Floats | float) -> tuple[Floats, Floats]:
    """Return the bearing at which each edge begins, counted from `first`, and the angle that it takes up."""
    starts, ends = edges[:, :2], edges[:, 2:]
    turns = np.arctan2(cross(starts, ends), starts[:, 0] * ends[:, 0] + starts[:, 1] * ends[:, 1])
    return (np.arctan2(starts[:, 1], starts[:, 0]) + np.minimum(turns, 0) - first) % math.tau, np.abs(turns)


def _ranges(starts: Floats | Indices, stops: Floats | Indices) -> tuple[Indices, Indices]:
    """Expand many ranges at once. Return the index of each number's range, and the numbers themselves.

    A range has every whole number from its start to just short of its stop.
    """
    sizes = np.maximum(stops - starts, 0).astype(np.intp)
    range_of = np.arange(len(sizes)).repeat(sizes)
    return range_of, np.arange(len(range_of)) + (starts.astype(np.intp) - np.cumsum(sizes) + sizes)[range_of]


def _crossings(edges: Floats) -> Floats:
    """Return the points at which any two edges cross, which are corners too."""
    starts, spans = edges[:, :2], edges[:, 2:] - edges[:, :2]
    normals, levels = spans[:, ::-1] * [-1, 1], cross(spans, starts)[:, None]
    before, after = normals @ starts.T - levels, normals @ edges[:, 2:].T - levels
    straddles = before * after < -HAIR
    lines, crossed = np.nonzero(straddles & straddles.T)
    shares = before[lines, crossed] / (before[lines, crossed] - after[lines, crossed])
    points: Floats = starts[crossed] + spans[crossed] * shares[:, None]
    return points
