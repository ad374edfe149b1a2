"""What a model is for, in a few words, worked out from its weapons."""

from game.engine.scene import RoleWords
from game.systems.deathzap.rules.forces import ModelWeapons

_TANK_STRENGTH = 5  # the Strength from which a weapon is meant for vehicles
_RAPID_SHOTS = 4


def role_of(weapons: ModelWeapons) -> RoleWords:
    """Return what a model with some weapons is for."""
    if not weapons:
        return RoleWords("Unarmed")
    if any(weapon.ignores_range_and_cover for weapon in weapons):
        return RoleWords("Ignores range and cover", "Sniper")
    if any(weapon.shots == "size" for weapon in weapons):
        return RoleWords("Kills big squads")
    is_rapid = any(weapon.shots_at(1) >= _RAPID_SHOTS for weapon in weapons)
    if any(weapon.strength >= _TANK_STRENGTH for weapon in weapons):
        return RoleWords("Kills tanks, infantry" if is_rapid else "Kills tanks")
    return RoleWords("Mows down infantry" if is_rapid else "Shoots infantry")
