"""Reaction fire: AA weapons react to aircraft (5.5), and Flame weapons to infantry (12.6)."""

from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, weapon_of, weapons_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, WeaponRef


def reacting_weapons(battle: Battle, squad: SquadId) -> list[WeaponRef]:
    """Return the enemy weapons that could react to a squad's move, if it came within their reach."""
    mover = battle.squads[squad]
    return [
        weapon
        for weapon in weapons_of(battle, battle.models_on_table(1 - mover.side))
        if reacts_to(weapon_of(battle, weapon), mover.unit)
        and is_ready_to_fire(battle, weapon, reaction=True)
    ]


def reacts_to(weapon: Weapon, mover: Unit) -> bool:
    """Return whether a weapon is of a kind that may react to a unit's move (5.5, 12.6)."""
    if mover.is_aircraft:
        return weapon.traits.hits_aircraft
    return mover.is_infantry and weapon.traits.reacts_to_infantry
