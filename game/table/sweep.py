"""All that straight lines from one point reach, by an angular sweep.

A ray is cast a hair either side of every corner. With the rays sorted by bearing, each edge meets one
run of them, so the work grows with the edges that are in view and not with rays times edges.
"""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.rays import HAIR, Flags, Floats, Indices, circle_shares, cross, gaps, norm

_ARC_STEP = math.radians(4)
_ASIDE = 1e-7  # radians
_STRETCH = 32.0  # over two whole turns
_SECTORS = 512  # of the rough pass that drops what is surely hidden
_CROWD = 200  # edges, below which that pass costs more than it saves


def sweep(origin: Floats, edges: Floats, radius: float, may_cross: bool = False) -> Shape:
    """Within a radius. Unless `may_cross`, the edges must not cross one another."""
    edges = edges - np.concatenate([origin, origin])
    edges = edges[gaps(np.zeros(2), edges) <= radius]
    if len(edges) > _CROWD:
        edges = edges[_may_be_seen(edges)]
    extra = _crossings(edges) if may_cross else np.empty((0, 2))
    fan = np.array([[radius, 0, math.tau]])
    return filled(origin + rims(fan, np.zeros(len(edges), dtype=np.intp), edges, extra)[1])


def rims(fans: Floats, owners: Indices, edges: Floats, extra: Floats) -> tuple[Indices, Floats]:
    """Many sweeps at once: whose each point of their rims is, and the points in order.

    A fan is a radius, a first bearing and a span. Each edge is given from its own fan's origin, as the rims
    are. `extra` has further corners for the first fan.
    """
    radii, firsts, widths = fans.T
    starts, spans = edges[:, :2], edges[:, 2:] - edges[:, :2]
    shares = np.stack(circle_shares(starts, spans, radii[owners]), axis=1)
    cut, which = np.nonzero((shares >= 0) & (shares <= 1))
    corners = np.concatenate(
        [starts, edges[:, 2:], starts[cut] + shares[cut, which, None] * spans[cut], extra]
    )
    whose = np.concatenate([owners, owners, owners[cut], np.zeros(len(extra), dtype=np.intp)])
    turns = (np.arctan2(corners[:, 1], corners[:, 0]) - firsts[whose]) % math.tau
    steps = 1 + widths // _ARC_STEP
    arcs, step = _ranges(0 * steps, steps + 1)
    whose = np.concatenate([whose, whose, arcs])
    turns = np.concatenate([turns - _ASIDE, turns + _ASIDE, widths[arcs] * (step / steps[arcs])])
    # Each fan has its own stretch of one number line, so a single sort orders them all.
    keys = np.unique((_STRETCH * whose + turns)[(turns >= 0) & (turns <= widths[whose])])
    whose = (keys // _STRETCH).astype(np.intp)
    angles = firsts[whose] + keys % _STRETCH
    directions = np.stack([np.cos(angles), np.sin(angles)], axis=1)

    lows, sizes = _bearings(edges, firsts[owners])
    lows = np.concatenate([lows, lows - math.tau]) + np.tile(_STRETCH * owners, 2)  # for those that wrap
    own, rays = _ranges(
        np.searchsorted(keys, lows - HAIR), np.searchsorted(keys, lows + np.tile(sizes, 2) + HAIR)
    )
    own %= max(len(edges), 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        reach = cross(starts, spans)[own] / cross(directions[rays], spans[own])
    runs, meets = radii[whose], (reach > HAIR) & (np.abs(cross(starts, spans)) > HAIR * norm(spans))[own]
    np.minimum.at(runs, rays[meets], reach[meets])
    return whose, directions * runs[:, None]


def filled(ring: Floats) -> Shape:
    polygon = shapely.Polygon(ring)
    return (
        polygon if polygon.is_valid else shapely.make_valid(polygon, method="structure", keep_collapsed=False)
    )


def is_unhidden(lows: Floats, widths: Floats, nearest: Floats, furthest: Floats) -> Flags:
    """Of some solid things by their bearings and ranges: false only if nearer ones surely cover it."""
    sector = math.tau / _SECTORS
    walls = np.full(_SECTORS, np.inf)  # the range beyond which each sector is surely blind
    own, sectors = _ranges(np.ceil(lows / sector), np.floor((lows + widths) / sector))
    np.minimum.at(walls, sectors % _SECTORS, furthest[own])
    own, sectors = _ranges(np.floor(lows / sector), np.floor((lows + widths) / sector) + 1)
    return np.bincount(own[nearest[own] <= walls[sectors % _SECTORS]], minlength=len(lows)) > 0


def _may_be_seen(edges: Floats) -> Flags:
    furthest = np.maximum(norm(edges[:, :2]), norm(edges[:, 2:]))
    return is_unhidden(*_bearings(edges, 0), gaps(np.zeros(2), edges), furthest)


def _bearings(edges: Floats, first: Floats | float) -> tuple[Floats, Floats]:
    """Where each edge begins, counting round from `first`, and the angle that it takes up."""
    starts, ends = edges[:, :2], edges[:, 2:]
    turns = np.arctan2(cross(starts, ends), starts[:, 0] * ends[:, 0] + starts[:, 1] * ends[:, 1])
    return (np.arctan2(starts[:, 1], starts[:, 0]) + np.minimum(turns, 0) - first) % math.tau, np.abs(turns)


def _ranges(starts: Floats | Indices, stops: Floats | Indices) -> tuple[Indices, Indices]:
    """Every whole number from each start to just short of its stop, with the place of that start."""
    sizes = np.maximum(stops - starts, 0).astype(np.intp)
    own = np.arange(len(sizes)).repeat(sizes)
    return own, np.arange(len(own)) + (starts.astype(np.intp) - np.cumsum(sizes) + sizes)[own]


def _crossings(edges: Floats) -> Floats:
    """Where any two cross, which are corners too."""
    starts, spans = edges[:, :2], edges[:, 2:] - edges[:, :2]
    normals, levels = spans[:, ::-1] * [-1, 1], cross(spans, starts)[:, None]
    before, after = normals @ starts.T - levels, normals @ edges[:, 2:].T - levels
    straddles = before * after < -HAIR
    lines, own = np.nonzero(straddles & straddles.T)
    shares = before[lines, own] / (before[lines, own] - after[lines, own])
    points: Floats = starts[own] + spans[own] * shares[:, None]
    return points
