"""The benchmark's rival for the exposure map: for each enemy, a Shapely union of everything's shadow."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.rules.eggzone.position import AREAS, Body, Position
from game.table.exposure import Counts, Grid
from game.table.rays import cross

_FAR = 1000


def exposure_by_shadows(position: Position, side: int, height: float, grid: Grid) -> Counts:
    terrain, counts = position.terrain, np.zeros(grid.shape, dtype=np.int16)
    discs = position.blockers.discs
    shapes = np.concatenate(
        [terrain.shapes, shapely.buffer(shapely.points(discs[:, :2]), discs[:, 2], quad_segs=8)]
    )
    for viewer in (body for body in position.enemies_of(side) if not body.is_fast):
        shadows, mates = _shadows(position, shapes, viewer, height), position.squads_blockers(viewer.squad)
        for i in set(terrain.of_kind(*AREAS)) & shadows.keys():  # an area hides nothing that is in it
            shadows[i] -= terrain.shapes[i]
        hidden = _mask(shapely.union_all([own for i, own in shadows.items() if not mates[i]]), grid)
        behind_mates = sum(_mask(own, grid).astype(int) for i, own in shadows.items() if mates[i])
        counts += ~hidden & (behind_mates < 2)
    return counts


def _shadows(position: Position, shapes: np.ndarray, viewer: Body, height: float) -> dict[int, Shape]:
    terrain, eye, at = position.terrain, position.sight_height(viewer), np.array(viewer.at)
    own, found = {position.blocker_of.get(viewer.id), *position.standing_in(viewer)}, {}
    for i, top in enumerate(position.blockers.tops):
        if i in own or top <= min(eye, height):
            continue
        near = (height - eye) / (top - eye) if top < height else 1
        far = (height - eye) / (top - eye) if top < eye else _FAR
        if i >= len(terrain.pieces):
            rim = shapely.get_coordinates(shapes[i]) - at
            found[i] = shapely.convex_hull(shapely.linestrings(at + np.vstack([rim * near, rim * far])))
            continue
        edges = (terrain.edges[terrain.edge_pieces == i] - np.tile(at, 2)).reshape(-1, 2, 2)
        edges = edges[(cross(edges[:, 0], edges[:, 1]) < 0) == (top >= eye)]
        found[i] = shapely.union_all(
            shapely.polygons(at + np.concatenate([edges * near, edges[:, ::-1] * far], 1))
        )
    return found


def _mask(shape: Shape, grid: Grid) -> np.ndarray:
    shapely.prepare(shape)
    return np.asarray(shapely.contains_xy(shape, grid.xs, grid.ys[:, None]))
