"""A squad's fire or blows on one target, away from any table."""

from collections.abc import Sequence

from game.engine.odds import Odds, mean, total
from game.engine.verdict import ALLOWED, Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Blow, Target, odds
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.army.units import Cqb, Unit, Weapon
from game.systems.eggzone.rules.queries.infantry import cqb
from game.systems.eggzone.rules.queries.shooting.bombardment import GARRISON_ACCURACY
from game.systems.eggzone.rules.queries.shooting.targets import unit_as_target


def against(target: Target) -> Attack:
    """A setting: the target and the circumstances, which are plain until changed, with no weapon yet."""
    return Attack(0, None, 0, target)


def aimed(weapon: Weapon, setting: Attack) -> Attack:
    accuracy = weapon.accuracy_against("Aircraft" in setting.target.types)
    return apply_special_rules(
        replace(setting, shots=weapon.shots, accuracy=accuracy, energy=weapon.energy), weapon.special
    )


def at_a_garrison(weapon: Weapon) -> Weapon:
    """8.1: its own accuracy does not count. 12.6: one that burns rolls no dice."""
    return replace(weapon, accuracy=GARRISON_ACCURACY, shots=0 if weapon.traits.burns else weapon.shots)


def damage(weapon: Weapon, setting: Attack) -> Odds:
    return total([odds(aimed(weapon, setting))] * weapon.traits.bursts)


def salvo(weapons: Sequence[Weapon], setting: Attack, models: int) -> Odds:
    """Of so many models, each firing all these weapons."""
    return total([damage(weapon, setting) for weapon in weapons] * models)


def may_fire(weapon: Weapon, setting: Attack) -> Verdict:
    traits, flying = weapon.traits, "Aircraft" in setting.target.types
    if flying and not traits.hits_aircraft:
        return refused("5.5", "Only AA weapons can shoot at a flying aircraft")
    if setting.reaction and traits.is_indirect:
        return refused("5.5", "Indirect weapons never react")
    if setting.reaction and not (
        flying or (traits.reacts_to_infantry and "Infantry" in setting.target.types)
    ):
        return refused("12.6", "On the ground only Flame reacts, and only to infantry")
    return ALLOWED


def volley(weapons: tuple[Weapon, ...], setting: Attack) -> list[Weapon]:
    """All that may fire, taking the most damaging of the profiles that share a mount."""
    mounts = dict[int, list[Weapon]]()
    for i, weapon in enumerate(weapons):
        if may_fire(weapon, setting):
            mounts.setdefault(-weapon.traits.mount or i, []).append(weapon)
    return [max(profiles, key=lambda weapon: mean(damage(weapon, setting))) for profiles in mounts.values()]


def struck(
    unit: Unit, energy: int, hits: int = 1, accuracy: int | None = None, kind: Blow = Blow.SHOT
) -> Attack:
    """As `targets.blow`, on a unit that is on the ground."""
    target = replace(unit_as_target(unit, False), evasion=0)
    return apply_special_rules(Attack(hits, accuracy, energy, target, blow=kind))


def onslaught(style: Cqb, dp: int, enemy: Unit) -> Attack:
    """7.9.2: by a squad with so many DP left."""
    return cqb.at_close_quarters(struck(enemy, cqb.ENERGY, style.dice * dp, kind=Blow.CQB), style, enemy)
