"""Where a base can be: on the board, out of the walls, and off other bases."""

from collections.abc import Iterable, Mapping
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Ring, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.floor import Floor
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import AnySquadPosition
from game.table.measure import Path, Point, distance, within
from game.table.space import grown_discs
from game.table.terrain import path_shape

_SIDES = 16  # sides of the polygon that stands for a base. More would slow down pathfinding in a crowd


def check_walls(battle: AnySquadPosition, model: ModelId, at: Point) -> Verdict:
    """Check that a base at a point is on the board and clear of barriers."""
    return check_barriers(battle, battle.floor, model, (at,))


def check_barriers(battle: AnySquadPosition, floor: Floor, model: ModelId, path: Path) -> Verdict:
    """Check that a base stays on the board and clear of a floor's barriers along a path."""
    radius, name = battle.radius(model), battle.name(model)
    if not all(floor.terrain.contains_disc(point, radius) for point in path):
        return refused(battle.RULES.moving, f"{name} would be off the board")
    line = path_shape(path)
    for piece in floor.terrain.near(line, radius):
        if piece in floor.barriers and not within(radius, floor.terrain.gap(piece, line)):
            return battle.blocked_verdict(model, piece)
    return ALLOWED


def check_bases(battle: AnySquadPosition, model: ModelId, path: Path, others: Iterable[ModelId]) -> Verdict:
    """Check that a base overlaps none of the `others` along a path."""
    if not (others := list(others)):
        return ALLOWED
    gaps = shapely.distance(path_shape(path), shapely.points([battle.at(other) for other in others]))
    for other, gap in zip(others, gaps.tolist(), strict=True):
        if not within(battle.radius(model) + battle.radius(other), gap):
            ring = Ring(battle.at(other), battle.radius(other), Tone.BAD)
            return refused(battle.RULES.moving, f"{battle.name(other)} is in the way", None, None, ring)
    return ALLOWED


def check_place(battle: AnySquadPosition, model: ModelId, at: Point) -> Verdict:
    """Check that a model could stand at a point: on the board, and clear of barriers and other bases."""
    others = (other for other in battle.places if other != model)
    return check_walls(battle, model, at) and check_bases(battle, model, (at,), others)


def check_formation(
    battle: AnySquadPosition, places: Mapping[ModelId, Point], max_groups: int = 1
) -> Verdict:
    """Check that one unit's bases do not overlap, and that they form at most `max_groups` coherent groups."""
    for first, second in combinations(places, 2):
        if not within(battle.radius(first) + battle.radius(second), distance(places[first], places[second])):
            return refused(
                battle.RULES.moving,
                f"{battle.name(first)} and {battle.name(second)} would stand on each other",
            )
    groups = battle.coherent_groups(places)
    if len(groups) <= max_groups:
        return ALLOWED
    strays = [model for group in groups[max_groups:] for model in group]
    rings = (Ring(places[model], battle.radius(model) + 0.2, Tone.BAD) for model in strays)
    text = f"{battle.name(strays[0])} would be over 2″ from the rest, or behind a wall"
    return refused(battle.RULES.measuring, text, None, None, *rings)


def grown_bases(
    battle: AnySquadPosition, places: Mapping[ModelId, Point], reach: float, sides: int = _SIDES
) -> Shape:
    """Return the area within `reach` of some models' bases."""
    discs = np.array([(*at, battle.radius(model)) for model, at in places.items()]).reshape(-1, 3)
    return grown_discs(discs, reach, sides)
