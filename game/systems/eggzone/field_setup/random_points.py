"""Picking a place at random, for the stages that the players leave to the game."""

from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Point
from game.table.terrain import nearest_point

_TRIES = 12


def random_point_in(region: Shape, rng: Random) -> Point:
    """Return a random point of a region.

    Every point is equally likely, unless the region is so thin that all the tries miss it. Then the result is
    its nearest point to the first try.
    """
    left, top, right, bottom = region.bounds
    tries = [(rng.uniform(left, right), rng.uniform(top, bottom)) for _ in range(_TRIES)]
    for point in tries:
        if shapely.contains_xy(region, *point):
            return point
    return nearest_point(region, tries[0])
