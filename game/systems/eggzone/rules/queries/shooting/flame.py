"""What Flame weapons do to a garrison, and to friends inside it (12.6)."""

from collections import Counter
from collections.abc import Sequence

from game.systems.eggzone.rules.army.attack import Attack
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, TargetId, garrison_target

_WILD = 2  # 12.6


def burns(battle: Battle, aims: Sequence[Aim]) -> Counter[TargetId]:
    """12.6: the flat damage to each garrison, from each squad or, by option, from each weapon."""
    each = battle.setup.options.each_flame_burns
    sources = {
        (aim.burns, aim.weapon if each else battle.models[aim.shooter].squad): weapon_of(
            battle, aim.weapon
        ).traits.burns
        for aim in aims
        if aim.burns is not None
    }
    flat = Counter[TargetId]()
    for (garrison, _), damage in sources.items():
        flat[garrison_target(garrison)] += damage
    return flat


def endangered(battle: Battle, aim: Aim) -> list[SquadId]:
    """12.6: the shooter's own squads that a wild miss could hit."""
    if aim.burns is None or aim.attack is None or not aim.attack.shots:
        return []
    return garrisons.squads_in(battle, aim.burns, battle.side_of(aim.shooter))


def is_wild(attack: Attack, face: int) -> bool:
    """12.6: a miss this low hits friends."""
    return face <= _WILD and face < attack.hit_on
