"""Places picked by chance, for the stages that the players leave to the game."""

from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point
from game.table.terrain import nearest_point

_TRIES = 12


def spot_in(region: Shape, rng: Random) -> Point:
    """Evenly, unless the region is too thin to hit."""
    left, top, right, bottom = region.bounds
    tries = [(rng.uniform(left, right), rng.uniform(top, bottom)) for _ in range(_TRIES)]
    return next((at for at in tries if shapely.contains_xy(region, *at)), None) or nearest_point(
        region, tries[0]
    )
