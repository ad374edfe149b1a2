"""The order in which the game gives up a unit's models."""

from collections.abc import Sequence

from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import AnySquads


def next_to_fall(battle: AnySquads, unit: UnitId, among: Sequence[ModelId]) -> ModelId:
    """The cheapest and least able whose loss does not break the chain, from the back."""
    places, foes = battle.places_of(unit), battle.enemies(battle.units[unit].side)

    def worth(model: ModelId) -> tuple[tuple[int, ...], float]:
        gap = min((battle.gap(model, foe) for foe in foes if model in places), default=0)
        return battle.soldiers[model].worth, -gap

    ranked, parts = sorted(among, key=worth), len(battle.parts(places))
    cheapest = [model for model in ranked if worth(model)[0] == worth(ranked[0])[0]]
    rest = ({own: at for own, at in places.items() if own != model} for model in cheapest)
    return next(
        (model for model, left in zip(cheapest, rest, strict=True) if len(battle.parts(left)) <= parts),
        ranked[0],
    )


def in_order(battle: AnySquads, unit: UnitId) -> list[ModelId]:
    """Its models, as the game would give them up."""
    return sorted(
        battle.members(unit), key=lambda own: (not battle.is_wounded(own), battle.soldiers[own].worth)
    )


def wounds_in_order(battle: AnySquads, unit: UnitId) -> tuple[int, ...]:
    return tuple(battle.models[model].wounds for model in in_order(battle, unit))
