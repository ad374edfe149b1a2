"""Checks on what must be true of any skirmish position. Each yields a message for every fault."""

import math
from collections.abc import Iterable, Iterator

from game.systems.skirmish.rules.queries.bases import check_bases, check_walls
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.state.squads import AnySquadPosition


def unknown_ids(battle: AnyPosition, more_units: Iterable[UnitId] = ()) -> Iterator[str]:
    """Yield a fault for each id in the state that names nothing. The other checks assume there are none."""
    units = *more_units, *battle.turn.acted, *battle.turn.lost, *filter(None, [battle.turn.active])
    yield from (f"there is no model {model}" for model in battle.models if model not in battle.soldiers)
    yield from (f"there is no unit {unit}" for unit in units if unit not in battle.units)


def impossible_values(battle: AnyPosition) -> Iterator[str]:
    """Yield a fault for each round number, wound count or coordinate that is out of range."""
    if not 1 <= battle.state.round <= battle.rounds:
        yield f"there is no round {battle.state.round}"
    for model, model_state in battle.models.items():
        if not 1 <= model_state.wounds <= battle.soldiers[model].wounds:
            yield f"{battle.name(model)} has {model_state.wounds} wounds"
        if not all(map(math.isfinite, (*(model_state.at or ()), model_state.facing))):
            yield f"{battle.name(model)} is nowhere"


def collisions(battle: AnySquadPosition) -> Iterator[str]:
    """Yield a fault for each model that is off the board, in a wall or on another base."""
    models = list(battle.places)
    for i, (model, at) in enumerate(battle.places.items()):
        verdict = check_walls(battle, model, at) and check_bases(battle, model, (at,), models[:i])
        if not verdict:
            yield verdict.text
