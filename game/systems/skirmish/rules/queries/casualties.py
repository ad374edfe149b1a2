"""The order in which a unit's models are removed when its player leaves the choice to the game."""

from collections.abc import Sequence

from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import AnySquadPosition


def next_casualty(battle: AnySquadPosition, unit: UnitId, among: Sequence[ModelId]) -> ModelId:
    """Return the model to remove next, out of `among`.

    It is one of those with the lowest `casualty_rank`. Of those, it is the furthest from the enemy whose loss
    does not split the unit, or simply the furthest if every loss would.
    """
    places, enemies = battle.places_of(unit), battle.enemy_models(battle.units[unit].side)

    def sort_key(model: ModelId) -> tuple[tuple[int, ...], float]:
        gap = min((battle.gap(model, enemy) for enemy in enemies if model in places), default=0)
        return battle.soldiers[model].casualty_rank, -gap

    ranked, group_count = sorted(among, key=sort_key), len(battle.coherent_groups(places))
    lowest_rank = battle.soldiers[ranked[0]].casualty_rank
    cheapest = [model for model in ranked if battle.soldiers[model].casualty_rank == lowest_rank]
    for model in cheapest:
        survivors = {other: at for other, at in places.items() if other != model}
        if len(battle.coherent_groups(survivors)) <= group_count:
            return model
    return ranked[0]


def casualty_order(battle: AnySquadPosition, unit: UnitId) -> list[ModelId]:
    """Return a unit's models in the order in which they take damage: the wounded, then the cheapest."""
    return sorted(
        battle.members(unit),
        key=lambda model: (not battle.is_wounded(model), battle.soldiers[model].casualty_rank),
    )


def wounds_in_order(battle: AnySquadPosition, unit: UnitId) -> tuple[int, ...]:
    """Return the wounds left on each of a unit's models, in the order in which they take damage."""
    return tuple(battle.models[model].wounds for model in casualty_order(battle, unit))
