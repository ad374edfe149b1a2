"""The ground that a weapon could fire on after a move, judged by sight (3.2) from a sample of places."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.proposals.firing_positions import FiringMove
from game.systems.eggzone.rules.proposals.return_fire import body_at, ground_for
from game.systems.eggzone.rules.queries.sight import SightRequest, who_sees
from game.systems.eggzone.rules.state.position import TablePosition
from game.table.exposure import Grid
from game.table.measure import Point
from game.table.rays import Flags

_PLACES_ON_THE_EDGE, _PLACES_INSIDE = 20, 12  # about the most that are tried
_LEAST_SPACING = 1.0  # inches between them
_PLACES_AT_ONCE = 4  # between two pauses
_MOST_KEPT = 512


class Lookout(NamedTuple):
    """A model's move, with the range of its weapon and the kind of target that it looks for."""

    move: FiringMove
    eye_level: float  # of the model that moves
    reach: float
    height: float  # the target's sight height
    is_flying: bool
    grid: Grid


_known: dict[Lookout, Flags] = {}


def cells_in_view(lookout: Lookout) -> Slowly[Flags]:
    """Return the cells that are in sight, and about in range, from some place that a model could move to.

    Only terrain blocks the view, since any model may have moved by then.
    """
    if lookout in _known:
        return _known[lookout]
    battle, model, grid = lookout.move.battle, lookout.move.weapon[0], lookout.grid
    places, spacing = _places_in(ground_for(battle, lookout.move.weapon))
    if battle.is_on_table(model) and not battle.models[model].away_from_wall:
        places.append(battle.at(model))
    bare, found = TablePosition(battle.terrain, (), battle.rules, ()), np.zeros(grid.shape, dtype=bool)
    for first in range(0, len(places), _PLACES_AT_ONCE):
        yield
        some = places[first : first + _PLACES_AT_ONCE]
        requests = [SightRequest(body_at(battle, model, place), ()) for place in some]
        views = who_sees(bare, requests, grid, lookout.height, lookout.is_flying)
        for (x, y), seen in zip(some, views, strict=True):
            # Each place stands for the ground round it, so its range is stretched to that.
            found |= seen & (np.hypot(grid.xs - x, grid.ys[:, None] - y) <= lookout.reach + spacing / 2)
    if len(_known) >= _MOST_KEPT:
        del _known[next(iter(_known))]
    _known[lookout] = found
    return found


def _places_in(ground: Shape) -> tuple[list[Point], float]:
    """Return places spread along the edges of some ground and over it, and the widest spacing of them."""
    if ground.is_empty:
        return [], 0.0
    parts = shapely.get_parts(ground)
    edges = shapely.get_rings(parts) if ground.area else parts
    along = max(float(shapely.length(edges).sum()) / _PLACES_ON_THE_EDGE, _LEAST_SPACING)
    across = max(math.sqrt(ground.area / _PLACES_INSIDE), _LEAST_SPACING)
    points = [shapely.line_interpolate_point(edge, np.arange(0, edge.length, along)) for edge in edges]
    left, top, right, bottom = ground.bounds
    lattice = (
        np.mgrid[left + across / 2 : right : across, top + across / 2 : bottom : across].reshape(2, -1).T
    )
    places = np.vstack([*map(shapely.get_coordinates, points), lattice[shapely.contains_xy(ground, lattice)]])
    return [(x, y) for x, y in places.tolist()], max(along, across)
