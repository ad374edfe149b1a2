"""What Flame weapons do to a garrison, and to friends inside it (12.6)."""

from collections import Counter
from collections.abc import Sequence

from game.systems.eggzone.rules.army.attack import Attack
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, TargetId, garrison_target

_FRIENDLY_FIRE_MAX = 2  # a miss of this or less hits friends in the garrison (12.6)


def flame_damage_to_garrisons(battle: Battle, aims: Sequence[Aim]) -> Counter[TargetId]:
    """Return the flat damage that Flame weapons do to each garrison that they fire at or into (12.6).

    It is done once for each squad that fires or, if the option is set, once for each weapon.
    """
    per_weapon = battle.rules.each_flame_burns
    by_source = {}
    for aim in aims:
        if aim.burns is not None:
            source = aim.weapon if per_weapon else battle.models[aim.shooter].squad
            by_source[aim.burns, source] = weapon_of(battle, aim.weapon).traits.flame_damage
    totals = Counter[TargetId]()
    for (garrison, _), damage in by_source.items():
        totals[garrison_target(garrison)] += damage
    return totals


def squads_at_risk_from_flame(battle: Battle, aim: Aim) -> list[SquadId]:
    """Return the friendly squads in the garrison that a Flame weapon's miss could hit (12.6)."""
    if aim.burns is None or aim.attack is None or not aim.attack.shots:
        return []
    return garrisons.squads_in(battle, aim.burns, battle.side_of(aim.shooter))


def is_friendly_fire(attack: Attack, face: int) -> bool:
    """Return whether a Flame weapon's die is a miss of 1 or 2, which hits friends in the garrison (12.6)."""
    return face <= _FRIENDLY_FIRE_MAX and face < attack.hit_on
