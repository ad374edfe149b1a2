"""Command value (1.12), hand size (1.13), and scouts' and commanders' spheres of influence (11.2, 11.3)."""

from collections.abc import Iterable

from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import within


def command_value(battle: Battle, side: int) -> int:
    """Return the CV of a side's highest living commander, on the table or not (1.12)."""
    return highest_command_value(battle, battle.living_models(side))


def highest_command_value(battle: Battle, models: Iterable[ModelId]) -> int:
    """Return the highest CV among some models, or 0 if none is a commander."""
    return max(
        (battle.squad_of(model).command_value for model in models if battle.is_commander(model)), default=0
    )


def hand_size(battle: Battle, side: int) -> int:
    """Return how many cards a side draws up to: its CV or the least hand, whichever is higher (1.13)."""
    return max(command_value(battle, side), battle.rules.least_hand)


def measured_from(battle: Battle, model: ModelId) -> Shape | None:
    """Return what a model is measured from, which may be its transport, or None if it is off the table."""
    holder = battle.outermost_carrier(model)
    return battle.origin(holder) if battle.is_on_table(holder) else None


def sphere_radius(battle: Battle, model: ModelId) -> float:
    """Return the radius of a model's sphere of influence, or 0 if it has none (11.2, 11.3).

    A commander's sphere works from inside a transport, and a scout's does not.
    """
    cv = battle.squad_of(model).command_value if battle.is_commander(model) else 0
    as_scout = battle.rules.scout_sphere if battle.unit(model).scout and battle.is_on_table(model) else 0
    return max(battle.rules.sphere_per_cv * cv, as_scout)


def spheres(battle: Battle, models: list[ModelId]) -> list[tuple[Shape, float]]:
    """Return the origin and the radius of each sphere of influence that some models have."""
    found = (
        (measured_from(battle, model), reach) for model in models if (reach := sphere_radius(battle, model))
    )
    return [(origin, reach) for origin, reach in found if origin is not None]


def is_in_spheres(sources: list[tuple[Shape, float]], shape: Shape | None) -> bool:
    """Return whether a shape is within any of some spheres of influence."""
    return shape is not None and any(within(origin.distance(shape), reach) for origin, reach in sources)
