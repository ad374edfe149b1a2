"""Finds a viewshed: the ground over which a point at some height can be seen from a viewpoint."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point
from game.table.rays import Flags, Floats, cross, edges_of, norm
from game.table.sight import Blockers
from game.table.sweep import is_unhidden, sweep

_ARC = np.linspace(-1, 1, 7)  # the corners along the near side of a base


def viewshed(viewer: Point, eye: float, height: float, blockers: Blockers, can_block: Flags) -> Shape:
    """Return the ground over which a point at `height` is seen by a viewer whose sight height is `eye`.

    `can_block` says which blockers matter. The result is for drawing: a ruling on a model comes from
    `sight.shadows`, which weighs its whole base.
    """
    terrain, origin, first_disc = blockers.terrain, np.array(viewer), len(blockers.terrain.pieces)
    can_block = can_block & (blockers.tops > height)
    is_tall = can_block & (blockers.tops >= eye)
    edges = terrain.edges[is_tall[terrain.edge_pieces]]
    fronts = edges[cross(edges[:, 2:] - edges[:, :2], origin - edges[:, :2]) < 0]
    width, depth = terrain.table.width, terrain.table.height
    rim = np.array([[0, 0, width, 0], [width, 0, width, depth], [width, depth, 0, depth], [0, depth, 0, 0]])
    edges = np.vstack([fronts, _near_sides(origin, blockers.discs[is_tall[first_disc:]])])
    reach = 3 * (width + depth)
    if terrain.contains_disc(viewer, 0.01):
        seen = sweep(origin, np.vstack([edges, rim]), reach, may_cross=True)
    else:
        seen = sweep(origin, edges, reach, may_cross=True).intersection(terrain.outline)

    # Seen from above, a lower blocker casts a shadow that ends.
    low_shadows = []
    for i in np.flatnonzero(can_block & ~is_tall):
        shape = terrain.shapes[i] if i < first_disc else _base(blockers.discs[i - first_disc])
        near = edges_of(shape).reshape(-1, 2, 2)
        far = origin + (near[:, ::-1] - origin) * (eye - height) / (eye - blockers.tops[i])
        quads = np.concatenate([near, far], axis=1)
        # A disc is convex, so one hull will do.
        outlines = quads if i < first_disc else [quads.reshape(-1, 2)]
        low_shadows.append(shape)
        low_shadows += [shapely.MultiPoint(corners).convex_hull for corners in outlines]
    return (
        seen.difference(shapely.union_all([shape for shape in low_shadows if shape.area > 1e-9]))
        if low_shadows
        else seen
    )


def _near_sides(origin: Floats, discs: Floats) -> Floats:
    """Return edges from tangent to tangent along the near side of each disc that nearer ones do not hide."""
    discs = discs[norm(discs[:, :2] - origin) > discs[:, 2]]
    offsets, radii = discs[:, :2] - origin, discs[:, 2]
    far, ahead = norm(offsets), np.arctan2(offsets[:, 1], offsets[:, 0])
    half = np.arcsin(radii / far)
    shown = is_unhidden((ahead - half) % math.tau, 2 * half, far - radii, far)
    angles = (ahead + math.pi)[shown, None] + (math.pi / 2 - half)[shown, None] * _ARC
    rims = discs[shown, None, :2] + radii[shown, None, None] * np.stack(
        [np.cos(angles), np.sin(angles)], axis=2
    )
    edges: Floats = np.concatenate([rims[:, :-1], rims[:, 1:]], axis=2).reshape(-1, 4)
    return edges


def _base(disc: Floats) -> Shape:
    return shapely.Point(disc[:2]).buffer(disc[2], quad_segs=6)
