"""Commanders, scouts and their spheres of influence (1.12, 1.13, 11.2, 11.3)."""

from collections.abc import Iterable

from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import within

_PER_CV = 4  # 11.3
_SCOUT = 8  # 11.2
_LEAST_HAND = 3  # 1.13


def command_value(battle: Battle, side: int) -> int:
    """Of the side's best living commander, on the table or not."""
    return best_command(battle, battle.of_side(side))


def best_command(battle: Battle, models: Iterable[ModelId]) -> int:
    return max(
        (battle.squad_of(model).command_value for model in models if battle.commands(model)), default=0
    )


def hand_size(battle: Battle, side: int) -> int:
    return max(command_value(battle, side), _LEAST_HAND)


def whereabouts(battle: Battle, model: ModelId) -> Shape | None:
    """Where a model is measured from, in a transport or not. None off the table."""
    holder = battle.outermost(model)
    return battle.origin(holder) if battle.is_on_table(holder) else None


def influence(battle: Battle, model: ModelId) -> int:
    """A commander's works from inside a transport, and a scout's does not."""
    as_commander = _PER_CV * battle.squad_of(model).command_value * battle.commands(model)
    return max(as_commander, _SCOUT * (battle.unit(model).scout and battle.is_on_table(model)))


def spheres(battle: Battle, models: list[ModelId]) -> list[tuple[Shape, int]]:
    """The origin and the radius of each that these models have."""
    found = ((whereabouts(battle, model), reach) for model in models if (reach := influence(battle, model)))
    return [(origin, reach) for origin, reach in found if origin is not None]


def is_within(own: list[tuple[Shape, int]], shape: Shape | None) -> bool:
    return shape is not None and any(within(origin.distance(shape), reach) for origin, reach in own)
