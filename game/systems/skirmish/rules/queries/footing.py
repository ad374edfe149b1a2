"""Where a base can be: on the board, out of the walls, and off other bases."""

from collections.abc import Iterable, Mapping
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Ring, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import AnySquads
from game.table.measure import Path, Point, distance, within
from game.table.space import grown_discs
from game.table.terrain import trace

_SIDES = 16  # of the polygon round a base. Crowds are slow to find a way through with more


def check_walls(battle: AnySquads, model: ModelId, path: Path) -> Verdict:
    """A path of one point is a place."""
    floor, radius, name = battle.floor, battle.radius(model), battle.name(model)
    if not all(floor.terrain.holds(point, radius) for point in path):
        return refused(battle.RULES.moving, f"{name} would be off the board")
    line = trace(path)
    for piece in floor.terrain.near(line, radius):
        if piece in floor.barriers and not within(radius, floor.terrain.gap(piece, line)):
            return battle.stopped(model, piece)
    return ALLOWED


def check_bases(battle: AnySquads, model: ModelId, path: Path, others: Iterable[ModelId]) -> Verdict:
    if not (others := list(others)):
        return ALLOWED
    gaps = shapely.distance(trace(path), shapely.points([battle.at(other) for other in others]))
    for other, gap in zip(others, gaps.tolist(), strict=True):
        if not within(battle.radius(model) + battle.radius(other), gap):
            ring = Ring(battle.at(other), battle.radius(other), Tone.BAD)
            return refused(battle.RULES.moving, f"{battle.name(other)} is in the way", None, None, ring)
    return ALLOWED


def check_place(battle: AnySquads, model: ModelId, at: Point) -> Verdict:
    others = (other for other in battle.places if other != model)
    return check_walls(battle, model, (at,)) and check_bases(battle, model, (at,), others)


def check_formation(battle: AnySquads, places: Mapping[ModelId, Point], most_parts: int = 1) -> Verdict:
    """Of one unit."""
    for first, second in combinations(places, 2):
        if not within(battle.radius(first) + battle.radius(second), distance(places[first], places[second])):
            return refused(
                battle.RULES.moving,
                f"{battle.name(first)} and {battle.name(second)} would stand on each other",
            )
    parts = battle.parts(places)
    if len(parts) <= most_parts:
        return ALLOWED
    strays = [model for part in parts[most_parts:] for model in part]
    rings = (Ring(places[model], battle.radius(model) + 0.2, Tone.BAD) for model in strays)
    text = f"{battle.name(strays[0])} would be over 2″ from the rest, or behind a wall"
    return refused(battle.RULES.measuring, text, None, None, *rings)


def around(battle: AnySquads, places: Mapping[ModelId, Point], reach: float, sides: int = _SIDES) -> Shape:
    """Some bases, grown by a distance."""
    discs = np.array([(*at, battle.radius(model)) for model, at in places.items()]).reshape(-1, 3)
    return grown_discs(discs, reach, sides)
