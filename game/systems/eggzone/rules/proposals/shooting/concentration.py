"""The volley that keeps to one enemy squad, unless spreading it does much more (3.2)."""

from collections.abc import Iterable, Sequence

from game.systems.eggzone.rules.proposals.shooting.losses import squad_or_garrison_of
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    TargetWorth,
    damage_by_target,
    split_fire,
    volley_value,
)
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import CardTargetId, TargetId

# A squad that is only scratched still acts, and still holds its ground. So each further squad that a volley
# fires at without a likely kill leaves it this share of its merit.
_PER_FURTHER_SQUAD = 0.85
_LIKELY = 0.5
_ELSEWHERE = 0.35  # the share of their worth at which other targets count, while one squad is fired at
_MOST_TRIED = 3  # squads to concentrate on


def concentrate_fire(battle: Battle, choices: Iterable[Aim], target_worth: TargetWorth) -> list[Aim]:
    """Choose a volley as `split_fire` does, but at as few squads as will do nearly as much.

    A weapon goes elsewhere if it cannot bear on the main target, or would be largely wasted on it.
    """
    choices = list(choices)
    spread = split_fire(battle, choices, target_worth=target_worth)
    by_squad = _by_squad(battle, spread)
    if len(by_squad) <= 1:
        return spread
    choices = [aim for aim in choices if squad_or_garrison_of(battle, aim.target) in by_squad]

    def mainly_at(squad: CardTargetId) -> list[Aim]:
        def worth_of(target: TargetId) -> float:
            return target_worth(target) * (1 if squad_or_garrison_of(battle, target) == squad else _ELSEWHERE)

        return split_fire(battle, choices, target_worth=worth_of)

    def merit(volley: Sequence[Aim]) -> float:
        squads = _by_squad(battle, volley)
        scratched = [squad for squad, aims in squads.items() if not _is_likely_to_kill(battle, aims)]
        further_squads = min(len(scratched), len(squads) - 1)
        return round(volley_value(battle, volley, target_worth) * _PER_FURTHER_SQUAD**further_squads, 9)

    best_first = sorted(by_squad, key=lambda squad: -volley_value(battle, by_squad[squad], target_worth))
    return max([*map(mainly_at, best_first[:_MOST_TRIED]), spread], key=merit)


def _is_likely_to_kill(battle: Battle, aims: Sequence[Aim]) -> bool:
    return any(damage[-1] >= _LIKELY for damage in damage_by_target(battle, aims).values())


def _by_squad(battle: Battle, volley: Sequence[Aim]) -> dict[CardTargetId, list[Aim]]:
    found: dict[CardTargetId, list[Aim]] = {}
    for aim in volley:
        found.setdefault(squad_or_garrison_of(battle, aim.target), []).append(aim)
    return found
