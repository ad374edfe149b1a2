"""What a model is for, in a few words, worked out from its profile and weapons."""

from game.engine.scene import RoleWords
from game.systems.zone_mortalis.rules.army.forces import CHARACTER, Weapon, WeaponType
from game.systems.zone_mortalis.rules.state.roster import BoardingSoldier

_SIDEARMS = (WeaponType.PISTOL, WeaponType.GRENADE, WeaponType.MELEE)
_ARMOUR_PIERCING = -2  # the AP from which a weapon is meant for armour
_CLOSE_RANGE = 12


def role_of(soldier: BoardingSoldier) -> RoleWords:
    """Return what a model is for."""
    if CHARACTER in soldier.profile.keywords:
        return RoleWords("Leader · aids friends near" if soldier.profile.aura else "Leader", "Leader")
    guns = [weapon for weapon in soldier.weapons if weapon.type not in _SIDEARMS]
    if not guns:
        return RoleWords("Fights hand to hand", "Melee")
    if any(weapon.type is WeaponType.MELEE and weapon.ap <= _ARMOUR_PIERCING for weapon in soldier.weapons):
        return RoleWords("Shoots and fights")
    return _gun_role(max(guns, key=lambda gun: gun.points))


def _gun_role(gun: Weapon) -> RoleWords:
    if gun.indirect:
        return RoleWords("Fires without sight", "Artillery")
    if gun.hits_automatically:
        return RoleWords("Never misses, up close" if gun.range <= _CLOSE_RANGE else "Never misses")
    if gun.ap <= _ARMOUR_PIERCING:
        return RoleWords("Pierces armour")
    return RoleWords("Shoots up close" if gun.range <= _CLOSE_RANGE else "Shoots infantry")
