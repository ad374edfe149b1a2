"""The best weapons to use against a target, and what they can be expected to destroy."""

from collections.abc import Sequence
from math import fsum

from game.engine.odds import mean
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, Target


def best_shots_at(
    attacker: AttackingUnit, target: Target, models: Sequence[ModelId] | None = None
) -> list[AimedShot]:
    """Return each model's best weapons against one target, with one grenade if that would do better."""
    most_wounds = max(attacker.wounds_of(target))

    def expected_damage(shots: Sequence[AimedShot]) -> float:
        attacks = [(chance, case.attack(shot)) for chance, case in attacker.cases() for shot in shots]
        return fsum(
            chance * mean(attack.shots.odds) * attack.chance * mean(attack.damage.odds, most_wounds)
            for chance, attack in attacks
        )

    chosen: dict[ModelId, list[AimedShot]] = {}
    throws: list[list[AimedShot]] = []
    for model in attacker.models if models is None else models:
        choices = []
        for loadout in attacker.loadouts(model):
            aimed = (AimedShot(model, i, target) for i in loadout)
            if legal := list(filter(attacker.check, aimed)):
                choices.append(legal)
        throws += [shots for shots in choices if attacker.weapon(shots[0]).type is WeaponType.GRENADE]
        chosen[model] = max(
            (shots for shots in choices if shots not in throws), key=expected_damage, default=[]
        )

    def gain(shots: list[AimedShot]) -> float:
        """Return the damage that a grenade adds over its thrower's other weapons.

        In the void it also throws models into space (Z9.2), which only the full odds count.
        """
        usual = chosen[shots[0].model]
        if attacker.attack(shots[0]).is_blast:
            return mean(attacker.odds(shots, target)) - mean(attacker.odds(usual, target))
        return expected_damage(shots) - expected_damage(usual)

    if (throw := max(throws, key=gain, default=None)) and gain(throw) > 0:
        chosen[throw[0].model] = throw
    return [shot for shots in chosen.values() for shot in shots]


def expected_points_destroyed(attacker: AttackingUnit, shots: Sequence[AimedShot], target: UnitId) -> float:
    """Return how many points' worth of a unit some shots can be expected to destroy."""
    battle, lost = attacker.battle, attacker.odds(shots, target)
    points = sum(max(battle.soldiers[model].points, 1) for model in battle.members(target))
    return points * mean(lost) / (len(lost) - 1)
