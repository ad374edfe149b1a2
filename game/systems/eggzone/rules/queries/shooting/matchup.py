"""One unit's shooting or CQB against a target, with no table. It is for comparing units and weapons.

A setting is an `Attack` that holds the target and the circumstances, such as cover, but no weapon yet.
"""

from collections.abc import Sequence

from game.engine.odds import Odds, mean, total
from game.engine.verdict import ALLOWED, Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackKind, Target, odds
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.army.units import CqbValue, Unit, Weapon
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.infantry import cqb
from game.systems.eggzone.rules.queries.shooting.targets import as_unaimed, unit_as_target


def setting_against(target: Target, rules: HouseRules) -> Attack:
    """Return a setting for a target in the open. Use `replace` to change the circumstances."""
    return Attack(0, None, 0, target, rules)


def attack_with(weapon: Weapon, setting: Attack) -> Attack:
    """Return a weapon's attack in a setting, with special rules applied."""
    accuracy = weapon.accuracy_against("Aircraft" in setting.target.types)
    return apply_special_rules(
        replace(setting, shots=weapon.shots, accuracy=accuracy, energy=weapon.energy), weapon.special
    )


def weapon_against_garrison(weapon: Weapon, rules: HouseRules) -> Weapon:
    """Return a weapon with the accuracy that all have at a garrison (8.1). Flame rolls no dice (12.6)."""
    return replace(
        weapon, accuracy=rules.garrison_hit_roll, shots=0 if weapon.traits.burns_garrisons else weapon.shots
    )


def damage_odds(weapon: Weapon, setting: Attack) -> Odds:
    """Return the odds of the damage that one weapon does in a turn."""
    return total([odds(attack_with(weapon, setting))] * weapon.traits.bursts)


def total_damage_odds(weapons: Sequence[Weapon], setting: Attack, models: int) -> Odds:
    """Return the odds of the total damage from some models, each firing all of some weapons."""
    return total([damage_odds(weapon, setting) for weapon in weapons] * models)


def may_fire(weapon: Weapon, setting: Attack) -> Verdict:
    """Check that a weapon may fire in a setting: at aircraft (5.5), or as reaction fire (5.5, 12.6)."""
    traits, flying = weapon.traits, "Aircraft" in setting.target.types
    if flying and not traits.hits_aircraft:
        return refused("5.5", "Only AA weapons can shoot at a flying aircraft")
    if setting.reaction and traits.is_indirect:
        return refused("5.5", "Indirect weapons never react")
    flames_infantry = traits.reacts_to_infantry and "Infantry" in setting.target.types
    if setting.reaction and not flying and not flames_infantry:
        return refused("12.6", "On the ground only Flame reacts, and only to infantry")
    return ALLOWED


def weapons_to_fire(weapons: tuple[Weapon, ...], setting: Attack) -> list[Weapon]:
    """Return the weapons that may fire in a setting. Of profiles that share a mount, it takes the best."""
    mounts = dict[int, list[Weapon]]()
    for i, weapon in enumerate(weapons):
        if may_fire(weapon, setting):
            mounts.setdefault(-weapon.traits.mount or i, []).append(weapon)
    return [
        max(profiles, key=lambda weapon: mean(damage_odds(weapon, setting))) for profiles in mounts.values()
    ]


def unaimed_attack_on_unit(
    unit: Unit,
    rules: HouseRules,
    energy: int,
    hits: int = 1,
    accuracy: int | None = None,
    kind: AttackKind = AttackKind.HAZARD,
) -> Attack:
    """Return the attack that `targets.unaimed_attack` makes, but on a unit on the ground with no battle."""
    return as_unaimed(Attack(hits, accuracy, energy, unit_as_target(unit, False), rules, kind=kind))


def cqb_attack(style: CqbValue, dp: int, enemy: Unit, rules: HouseRules) -> Attack:
    """Return the CQB attack of a squad that has some DP left (7.9.2)."""
    return cqb.apply_cqb_rules(
        unaimed_attack_on_unit(enemy, rules, rules.cqb_energy, style.dice * dp, kind=AttackKind.CQB),
        style,
        enemy,
    )
