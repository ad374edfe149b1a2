"""Seeded random tables, for holding the batched geometry against plain Shapely."""

import random

import numpy as np
import shapely
from shapely import affinity

from game.table.terrain import Table, TerrainKind, make_piece, terrain_of

OUTLINES = [
    [(0, 0), (1, 0), (1, 1), (0, 1)],
    [(0, 0), (1, 0), (1, 0.4), (0.4, 0.4), (0.4, 1), (0, 1)],
    [(0, 0), (1, 0), (1, 1), (0.7, 1), (0.7, 0.3), (0.3, 0.3), (0.3, 1), (0, 1)],
    [(0, 0), (1, 0.3), (0.2, 1)],
    [(0, 0), (1, 0), (1, 0.08), (0, 0.08)],
]


def random_scene(seed, pieces=8, discs=14, side=30):
    """Pieces and discs that may overlap one another, which is where sweeps go wrong."""
    rng = random.Random(seed)
    made = []
    for _ in range(pieces):
        shape = affinity.scale(shapely.Polygon(rng.choice(OUTLINES)), rng.uniform(2, 6), rng.uniform(2, 6))
        shape = affinity.rotate(shape, rng.choice([0, 90, rng.uniform(0, 360)]))
        shape = affinity.translate(shape, rng.uniform(0, side), rng.uniform(0, side))
        made.append(
            make_piece(TerrainKind.BUILDING, shape.exterior.coords[:-1], rng.choice([0.4, 1, 2, 4, 8]))
        )
    rows = [(rng.uniform(0, side), rng.uniform(0, side), rng.choice([0.5, 0.65, 1.6])) for _ in range(discs)]
    return rng, terrain_of(Table("Random", side, side, tuple(made))), np.array(rows).reshape(-1, 3)
