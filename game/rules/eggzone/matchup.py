"""One model's fire on another, away from any table."""

from msgspec.structs import replace

from game.rules.eggzone.attack import Attack, Odds, mean, odds, total
from game.rules.eggzone.keywords import apply_special_rules
from game.rules.eggzone.units import Weapon


def aimed(weapon: Weapon, setting: Attack) -> Attack:
    """The setting gives the target and the circumstances."""
    accuracy = weapon.accuracy_against("Aircraft" in setting.target.types)
    return apply_special_rules(
        replace(setting, shots=weapon.shots, accuracy=accuracy, energy=weapon.energy), weapon.special
    )


def damage(weapon: Weapon, setting: Attack) -> Odds:
    return total([odds(aimed(weapon, setting))] * weapon.traits.bursts)


def volley(weapons: tuple[Weapon, ...], setting: Attack) -> list[Weapon]:
    """All that may fire, taking the most damaging of the profiles that share a mount."""
    flying, mounts = "Aircraft" in setting.target.types, dict[int, list[Weapon]]()
    for i, weapon in enumerate(weapons):
        traits = weapon.traits
        reacts = not traits.is_indirect and (
            flying or (traits.reacts_to_infantry and "Infantry" in setting.target.types)
        )
        if (traits.hits_aircraft or not flying) and (reacts or not setting.reaction):
            mounts.setdefault(-traits.mount or i, []).append(weapon)
    return [max(profiles, key=lambda weapon: mean(damage(weapon, setting))) for profiles in mounts.values()]
