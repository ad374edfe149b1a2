"""Squad coherency (1.8): which models are together, and which part of a split squad is kept."""

from collections.abc import Mapping

from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Point, linked_groups


def link_length(rules: HouseRules, radius: float, is_wide: bool = False) -> float:
    """Return how far apart the centres of two bases may be, and still be in coherency (1.8).

    Bases that nearly touch always are, or a short coherency would leave large ones nowhere to stand.
    """
    return max(rules.wide_coherency if is_wide else rules.coherency, 2 * radius + rules.coherent_gap)


def coherency_of(battle: Battle, squad: SquadId) -> float:
    """Return the longest link that keeps a squad's models in coherency (1.8)."""
    unit = battle.squads[squad].unit
    return link_length(battle.rules, unit.radius, unit.traits.is_wide)


def is_last_exempt_activation(battle: Battle, squad: SquadId) -> bool:
    """Return whether a split squad has none left aboard, and so is free of 1.8 for one more activation."""
    return squad in battle.state.split and battle.on_table(squad) == battle.members(squad)


def coherent_groups(places: Mapping[ModelId, Point], link: float) -> list[list[ModelId]]:
    """Split models into coherent groups, in which each model is within `link` inches of another."""
    models = list(places)
    return [[models[i] for i in chain] for chain in linked_groups(list(places.values()), link)]


def largest_groups(
    places: Mapping[ModelId, Point], dp: Mapping[ModelId, int], link: float
) -> list[list[ModelId]]:
    """Return the groups that tie for largest, by models and then by DP. The owner picks which to keep."""
    sizes = [
        ((len(group), sum(dp[model] for model in group)), group) for group in coherent_groups(places, link)
    ]
    best = max((size for size, _ in sizes), default=None)
    return [group for size, group in sizes if size == best]


def surviving_groups(battle: Battle, squad: SquadId, places: Mapping[ModelId, Point]) -> list[list[ModelId]]:
    """Return the groups that could survive if a squad's models ended a move at some places (1.8).

    One is kept and the other models are removed. A squad in `State.split` loses none.
    """
    if squad in battle.state.split:
        return [list(places)]
    return largest_groups(
        places,
        {model: battle.models[model].dp for model in places},
        coherency_of(battle, squad),
    )


def is_coherent(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad's models on the table are in coherency (1.8). In a garrison they always are."""
    places = {model: battle.at(model) for model in battle.on_table(squad)}
    return (
        battle.garrison_of(squad) is not None
        or len(coherent_groups(places, coherency_of(battle, squad))) <= 1
    )
