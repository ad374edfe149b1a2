"""The best weapons to use against a target, and what they can be expected to destroy."""

from collections.abc import Sequence
from math import fsum

from game.engine.odds import mean
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.queries.arms import Arms
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, Target


def best_at(arms: Arms, target: Target, models: Sequence[ModelId] | None = None) -> list[AimedShot]:
    """Each model's best weapons against one target, with the one grenade where it gains most."""
    most = max(arms.wounds_of(target))

    def worth(shots: Sequence[AimedShot]) -> float:
        attacks = [(chance, own.attack(shot)) for chance, own in arms.cases() for shot in shots]
        return fsum(
            chance * mean(own.shots.odds) * own.chance * mean(own.damage.odds, most)
            for chance, own in attacks
        )

    chosen: dict[ModelId, list[AimedShot]] = {}
    throws: list[list[AimedShot]] = []
    for model in arms.models if models is None else models:
        choices = [
            shots
            for loadout in arms.loadouts(model)
            if (shots := [shot for i in loadout if arms.check(shot := AimedShot(model, i, target))])
        ]
        throws += [shots for shots in choices if arms.weapon(shots[0]).type is WeaponType.GRENADE]
        chosen[model] = max((shots for shots in choices if shots not in throws), key=worth, default=[])

    def gain(shots: list[AimedShot]) -> float:
        """In the void a grenade also throws models out (Z9.2), which only the whole odds show."""
        usual = chosen[shots[0].model]
        if arms.attack(shots[0]).is_blast:
            return mean(arms.odds(shots, target)) - mean(arms.odds(usual, target))
        return worth(shots) - worth(usual)

    if (throw := max(throws, key=gain, default=None)) and gain(throw) > 0:
        chosen[throw[0].model] = throw
    return [shot for shots in chosen.values() for shot in shots]


def toll(arms: Arms, shots: Sequence[AimedShot], target: UnitId) -> float:
    """The points' worth of a unit that some shots can be expected to destroy."""
    battle, lost = arms.battle, arms.odds(shots, target)
    points = sum(max(battle.soldiers[model].points, 1) for model in battle.members(target))
    return points * mean(lost) / (len(lost) - 1)
