"""Which weapons may react to a move (5.5, 12.6)."""

from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready, weapon_of, weapons_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, WeaponRef


def reacting_weapons(battle: Battle, squad: SquadId) -> list[WeaponRef]:
    """The enemy weapons that could react to a squad's move, were it in their reach."""
    mover = battle.squads[squad]
    return [
        weapon
        for weapon in weapons_of(battle, battle.fielded(1 - mover.side))
        if reacts_to(weapon_of(battle, weapon), mover.unit) and is_ready(battle, weapon, reaction=True)
    ]


def reacts_to(weapon: Weapon, mover: Unit) -> bool:
    return (
        weapon.traits.hits_aircraft
        if mover.is_aircraft
        else mover.is_infantry and weapon.traits.reacts_to_infantry
    )
