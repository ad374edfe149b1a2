"""Terrain that is too high for an aircraft to cross (5.1), on an ordinary flight or an attack run."""

import numpy as np

from game.engine.marks import Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.table.measure import TOLERANCE, Path, inches
from game.table.terrain import Terrain, TerrainKind, path_shape, per_terrain


@per_terrain
def pieces_above(terrain: Terrain, ceiling: float) -> tuple[int, ...]:
    """Return the pieces that are higher than the flight ceiling."""
    return tuple(np.flatnonzero(terrain.heights > ceiling + TOLERANCE).tolist())


def towers(terrain: Terrain, ceiling: float) -> tuple[int, ...]:
    """Return the buildings that are higher than the flight ceiling."""
    return tuple(i for i in pieces_above(terrain, ceiling) if terrain.pieces[i].kind is TerrainKind.BUILDING)


def check_overflight(terrain: Terrain, ceiling: float, path: Path, radius: float) -> Verdict:
    """Check that a base of some radius can fly a path without crossing a piece above the ceiling."""
    i = terrain.first_within(pieces_above(terrain, ceiling), path_shape(path), radius - 2 * TOLERANCE)
    if i is None:
        return ALLOWED
    piece = terrain.pieces[i]
    text = f"No flying over {piece.title}: {inches(piece.height, ceiling)} high, over {inches(ceiling)}"
    return refused("5.1", text, piece.height, ceiling, Zone(terrain.shapes[i], Tone.BAD, filled=False))
