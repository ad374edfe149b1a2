"""What a model is for, in a few words, worked out from its profile."""

from game.engine.scene import RoleWords
from game.systems.deadzone.rules.army.forces import Profile, Role, Skill, Trait

_ARMOUR_PIERCING = 3  # the AP from which a weapon is meant for armour


def role_of(profile: Profile) -> RoleWords:
    """Return what a type of model is for."""
    if profile.role is Role.LEADER:
        return RoleWords("Leader", "Leader")
    if Skill.SENTRY in profile.skills:
        return RoleWords("Fires at what moves")
    if Skill.SPOTTER in profile.skills:
        return RoleWords("Spots for others", "Spotter")
    if Skill.SNIPER in profile.skills:
        return RoleWords("Kills from afar")
    if Skill.BRAWLER in profile.skills or (profile.fight and not profile.weapons):
        return RoleWords("Fights hand to hand", "Melee")
    if not profile.weapons:
        return RoleWords("Unarmed")
    if any(weapon.ap >= _ARMOUR_PIERCING for weapon in profile.weapons):
        return RoleWords("Pierces armour", "AP")
    if all(Trait.RAPID_FIRE in weapon.traits for weapon in profile.weapons):
        return RoleWords("Pins enemies down")
    return RoleWords("Shoots, and is quick" if {Skill.FAST, Skill.AGILE} & {*profile.skills} else "Shoots")
