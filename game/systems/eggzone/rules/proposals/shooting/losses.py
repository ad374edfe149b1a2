"""What each squad or garrison stands to lose by a volley, from the same attacks that the dice roll."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.odds import Odds, cap_odds, mean
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_by_target, template_cases
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, area_attacks
from game.systems.eggzone.rules.queries.shooting.targets import dp_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    CardTargetId,
    TargetId,
    garrison_target,
    model_or_garrison,
)

_Case = tuple[float, dict[TargetId, Odds]]
"""A chance, and the odds of damage to each target in that case, within which they are independent."""


class Loss(NamedTuple):
    """What one squad or one garrison stands to lose by a volley."""

    damage: float  # the DP lost on average
    destroyed: float  # the number of models destroyed on average
    damage_chance: float  # that it loses any DP
    kill_chance: float  # that at least one model is destroyed


def squad_or_garrison_of(battle: Battle, target: TargetId) -> CardTargetId:
    """Return the squad that a target belongs to, or the garrison that it is."""
    found = model_or_garrison(target)
    return garrison_target(found) if isinstance(found, int) else battle.models[found].squad


def losses(battle: Battle, aims: Sequence[Aim]) -> dict[CardTargetId, Loss]:
    """Return the loss of each squad or garrison that is aimed at, with what templates do to it."""
    groups: dict[CardTargetId, list[TargetId]] = {
        squad_or_garrison_of(battle, aim.target): [] for aim in aims
    }
    struck = [aim.target for aim in aims] + [other for aim in aims for other in area_attacks(battle, aim)]
    targets = [target for target in dict.fromkeys(struck) if squad_or_garrison_of(battle, target) in groups]
    for target in targets:
        groups[squad_or_garrison_of(battle, target)].append(target)
    # Where the templates have too many cases to add up, only the damage to what is aimed at is counted.
    cases = list(template_cases(battle, aims, targets)) or [(1.0, damage_by_target(battle, aims))]
    return {group: _loss(battle, members, cases) for group, members in groups.items()}


def _loss(battle: Battle, targets: Sequence[TargetId], cases: Sequence[_Case]) -> Loss:
    damage = destroyed = damage_chance = kill_chance = 0.0
    for chance, case in cases:
        taken = [cap_odds(case[target], dp_of(battle, target)) for target in targets if target in case]
        damage += chance * math.fsum(map(mean, taken))
        destroyed += chance * math.fsum(odds[-1] for odds in taken)
        damage_chance += chance * (1 - math.prod(odds[0] for odds in taken))
        kill_chance += chance * (1 - math.prod(1 - odds[-1] for odds in taken))
    return Loss(damage, destroyed, damage_chance, kill_chance)
