"""What a volley is likely to do, and a sensible way to spread one."""

from collections.abc import Iterable, Sequence

from game.engine.decisions import WeaponId
from game.engine.marks import Bar
from game.rules.eggzone import garrisons
from game.rules.eggzone.attack import Odds, capped, mean, odds, total
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.charts import damage_chart
from game.rules.eggzone.shooting import burns, endangered
from game.rules.eggzone.targeting import Aim, splash
from game.rules.eggzone.targets import dp_of
from game.rules.eggzone.weapons import mount_of, weapon_of
from game.table.measure import distance, within

STRAFE = 3  # between a strafing weapon's targets
_NOTHING: Odds = (1.0,)


def chances(aim: Aim) -> Odds:
    return odds(aim.attack) if aim.attack else _NOTHING


def can_harm(aim: Aim) -> bool:
    return len(chances(aim)) > 1 or aim.burns is not None


def friends_at_risk(battle: Battle, aim: Aim) -> list[str]:
    """The shooter's own models under its template, or in the garrison that it burns."""
    side = battle.side_of(aim.shot.piece)
    under = [
        target for target in splash(battle, aim) if target in battle.models and battle.side_of(target) == side
    ]
    return under + [model for squad in endangered(battle, aim) for model in battle.on_table(squad)]


def damage_by_target(battle: Battle, aims: Sequence[Aim]) -> dict[str, Odds]:
    """Of those aimed at. Capped by each one's DP, so that the last entry is its chance of being destroyed."""
    taken: dict[str, Odds] = {}
    for aim in aims:
        taken[aim.shot.target] = _adding(battle, taken, aim)
    for target, flat in burns(battle, aims).items():
        if target in taken:
            taken[target] = capped((0.0,) * flat + taken[target], dp_of(battle, target))
    return taken


def spread(battle: Battle, choices: Iterable[Aim], settled: Sequence[Aim] = ()) -> list[Aim]:
    """An aim for each burst of each weapon that can do harm: the strongest first, each where it adds most."""
    by_mount: dict[WeaponId, list[Aim]] = {}
    for aim in filter(can_harm, choices):
        by_mount.setdefault(mount_of(battle, aim.weapon), []).append(aim)
    taken, chosen = damage_by_target(battle, settled), []

    def gain(aim: Aim) -> float:
        added = _worth(_adding(battle, taken, aim)) - _worth(taken.get(aim.shot.target, _NOTHING))
        return round(added * weapon_of(battle, aim.weapon).traits.bursts, 9)

    for options in sorted(by_mount.values(), key=lambda options: -max(map(gain, options))):
        first, own = max(options, key=gain), list[Aim]()
        for _ in range(weapon_of(battle, first.weapon).traits.bursts):
            open_to_it = [aim for aim in options if any(strafes(aim, other) for other in own)] or [first]
            own.append(best := max(open_to_it, key=gain))
            taken[best.shot.target] = _adding(battle, taken, best)
        chosen += own
    return chosen


def strafes(first: Aim, second: Aim) -> bool:
    """Whether two aims could be bursts of one weapon at one moment."""
    if first.weapon != second.weapon or first.shot.along != second.shot.along:
        return False
    assert first.sightline is not None
    assert second.sightline is not None
    return within(distance(first.sightline.target.at, second.sightline.target.at), STRAFE)


def points_at_stake(battle: Battle, aims: Sequence[Aim]) -> float:
    """A garrison counts for a little, so that it is a target only for want of a better."""
    return sum(
        _worth(taken) * (battle.unit(target).points if garrisons.named_by(target) is None else 1)
        for target, taken in damage_by_target(battle, aims).items()
    )


def outcome_chart(battle: Battle, aims: Sequence[Aim]) -> tuple[Bar, ...]:
    """The damage to a lone target, or how many of several are destroyed."""
    taken = damage_by_target(battle, aims)
    if len(taken) == 1:
        (damage,) = taken.values()
        return damage_chart(
            damage, "shot down" if aims[0].sightline and aims[0].sightline.target.flying else "destroyed"
        )
    kills = total((1 - damage[-1], damage[-1]) for damage in taken.values())
    return tuple(Bar(f"{count or 'none'} destroyed", chance, count > 0) for count, chance in enumerate(kills))


def _adding(battle: Battle, taken: dict[str, Odds], aim: Aim) -> Odds:
    target = aim.shot.target
    return capped(total([taken.get(target, _NOTHING), chances(aim)]), dp_of(battle, target))


def _worth(damage: Odds) -> float:
    """Half for the share of DP taken and half for the kill, which makes weapons finish a target off."""
    return (mean(damage) / (len(damage) - 1) + damage[-1]) / 2 if len(damage) > 1 else 0.0
