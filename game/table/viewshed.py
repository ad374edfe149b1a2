"""The ground on which a point at some height can be seen from a viewpoint."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point
from game.table.rays import Flags, cross, edges_of, sweep
from game.table.sight import Blockers


def viewshed(viewer: Point, eye: float, height: float, blockers: Blockers, counts: Flags) -> Shape:
    """For drawing. A ruling on a model comes from `sight.shadows`, which weighs its whole base."""
    terrain, origin = blockers.terrain, np.array(viewer)
    discs = shapely.buffer(shapely.points(blockers.discs[:, :2]), blockers.discs[:, 2], quad_segs=6)
    shapes = np.concatenate([terrain.shapes, discs])
    counts = counts & (blockers.tops > height)
    edges = edges_of(shapely.union_all(shapes[counts & (blockers.tops >= eye)]))
    front = cross(edges[:, 2:] - edges[:, :2], origin - edges[:, :2]) < 0
    reach = 1.01 * math.hypot(terrain.table.width, terrain.table.height)
    seen = sweep(origin, edges[front], reach).intersection(terrain.outline)

    # Seen from above, a lower blocker casts a shadow that ends.
    low = []
    for i in np.flatnonzero(counts & (blockers.tops < eye)):
        stretch = (eye - height) / (eye - blockers.tops[i])
        near = edges_of(shapes[i]).reshape(-1, 2, 2)
        far = origin + (near[:, ::-1] - origin) * stretch
        quads = np.concatenate([near, far], axis=1)
        low += [shapes[i], *(shapely.MultiPoint(quad).convex_hull for quad in quads)]
    return seen.difference(shapely.union_all([shape for shape in low if shape.area > 1e-9]))
