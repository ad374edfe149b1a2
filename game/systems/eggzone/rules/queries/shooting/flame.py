"""What Flame weapons do to a garrison, and to friends inside it (12.6)."""

from collections import Counter
from collections.abc import Sequence

from game.systems.eggzone.rules.army.attack import Attack
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, TargetId, WeaponRef, garrison_target


def burning_aims(battle: Battle, aims: Sequence[Aim]) -> list[Aim]:
    """Return those of some aims that each do Flame's flat damage to a garrison (12.6).

    There is one for each weapon that fires at or into it or, by a house rule, one for each squad.
    """
    by_source = dict[tuple[int, WeaponRef | SquadId], Aim]()
    for aim in aims:
        if aim.burns is not None and battle.rules.flame_damage:
            source = aim.weapon if battle.rules.each_flame_burns else battle.models[aim.shooter].squad
            by_source.setdefault((aim.burns, source), aim)
    return list(by_source.values())


def flame_damage_to_garrisons(battle: Battle, aims: Sequence[Aim]) -> Counter[TargetId]:
    """Return the flat damage that Flame weapons do to each garrison that they fire at or into (12.6)."""
    totals = Counter[TargetId]()
    for aim in burning_aims(battle, aims):
        assert aim.burns is not None
        totals[garrison_target(aim.burns)] += battle.rules.flame_damage
    return totals


def squads_at_risk_from_flame(battle: Battle, aim: Aim) -> list[SquadId]:
    """Return the friendly squads in the garrison that a Flame weapon's miss could hit (12.6)."""
    if aim.burns is None or aim.attack is None or not aim.attack.shots:
        return []
    return garrisons.squads_in(battle, aim.burns, battle.side_of(aim.shooter))


def is_friendly_fire(attack: Attack, face: int) -> bool:
    """Return whether a Flame weapon's die is a miss so bad that it hits friends in the garrison (12.6)."""
    return face <= attack.rules.flame_friendly_miss and face < attack.hit_on
