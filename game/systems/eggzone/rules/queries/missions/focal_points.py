"""Focal points (9.4): who would claim one at the end of a turn, and who has the most aircraft near it."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.queries.missions.measuring import marker_shape, model_shape
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.scenarios import to_inches
from game.table.measure import Point, within


def point_name(index: int) -> str:
    return f"Focal point {index + 1}"


def points_under_air_cover(battle: Battle) -> tuple[int, int]:
    """Return, for each side, at how many focal points it has air cover (9.4.7)."""
    sides = air_cover_by_point(battle)
    return sides.count(0), sides.count(1)


def air_cover_by_point(battle: Battle) -> list[int | None]:
    """Return, for each focal point, the side with the more aircraft DP in range, or None (9.4.7).

    Focal points that were found as intel do not count (9.3.2).
    """
    sides: list[int | None] = []
    for point in to_inches(battle.setup.table, battle.setup.scenario.focal_points):
        dp_by_side = [0, 0]
        for model in _models_near(battle, point, battle.rules.air_cover_range):
            if battle.unit(model).is_aircraft:
                dp_by_side[battle.side_of(model)] += battle.models[model].dp
        sides.append(None if dp_by_side[0] == dp_by_side[1] else dp_by_side.index(max(dp_by_side)))
    return sides


def are_claimed_this_turn(battle: Battle) -> bool:
    """Return whether focal points can change hands, and score, at the end of this turn (9.4.3)."""
    return battle.state.turn >= battle.rules.first_scoring_turn


def loyalty_after(battle: Battle, point: Point, before: int | None) -> tuple[int | None, str]:
    """Return who would hold a focal point if the turn ended now, or None for neutral, and the rule.

    A side claims it by having the only ground units in range (9.4.3). Ground units of both sides (9.4.4), or
    a landed enemy aircraft with none near (9.4.5), make it neutral. Otherwise it stays as it was (9.4.2).
    """
    near = models_on_point(battle, point)
    ground_sides = {battle.side_of(model) for model in near if not battle.unit(model).is_aircraft}
    if len(ground_sides) == 2:
        return None, "9.4.4"
    if ground_sides:
        return ground_sides.pop(), "9.4.3"
    if any(battle.side_of(model) != before for model in near):
        return None, "9.4.5"
    return before, "9.4.2"


def models_on_point(battle: Battle, point: Point) -> list[ModelId]:
    """Return the models that claim or contest a focal point: those in range that are not flying (9.4.3)."""
    in_range = _models_near(battle, point, battle.rules.claim_range)
    return [model for model in in_range if not battle.models[model].flying]


def _models_near(battle: Battle, point: Point, reach: float) -> list[ModelId]:
    """Return the models within reach of a point. Passengers are not on the table, so do not count."""
    shapes = _shapes_of_models(battle)
    gaps = shapely.distance(list(shapes.values()), marker_shape(battle, point)).tolist()
    return [model for model, gap in zip(shapes, gaps, strict=True) if within(gap, reach)]


@lru_cache(maxsize=2)  # every focal point is measured to in turn
def _shapes_of_models(battle: Battle) -> dict[ModelId, Shape]:
    return {model: model_shape(battle, model) for model in battle.models if battle.is_on_table(model)}
