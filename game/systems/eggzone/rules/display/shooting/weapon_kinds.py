"""What each weapon looks and sounds like when it fires."""

from game.engine.events import WeaponKind
from game.engine.weapon_kinds import weapon_kind
from game.systems.eggzone.rules.army.units import Weapon

_ARMS_LENGTH = 3  # inches. A weapon that reaches no further, and is not known to be anything else, strikes


def kind_of(weapon: Weapon) -> WeaponKind:
    """Return a weapon's kind, from its keywords, its name and its figures."""
    traits, named = weapon.traits, weapon_kind(weapon.name, weapon.shots * weapon.traits.bursts)
    if traits.is_indirect:
        return named if named is WeaponKind.MISSILE else WeaponKind.ARTILLERY
    if traits.burns_garrisons:
        return WeaponKind.FLAME
    is_short = weapon.range_full is not None and weapon.range_full <= _ARMS_LENGTH
    if is_short and named in (WeaponKind.GUN, WeaponKind.GATLING):
        return WeaponKind.MELEE
    return named
