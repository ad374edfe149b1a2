"""What a volley is likely to do, and a sensible way to spread one."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from game.engine.marks import Bar
from game.engine.odds import Odds, capped, damage_chart, mean, mixed, total
from game.systems.eggzone.rules.army.attack import by_hits, odds
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.flame import burns
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, splash
from game.systems.eggzone.rules.queries.shooting.targets import dp_of
from game.systems.eggzone.rules.queries.shooting.weapons import mount_of, weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    TargetId,
    WeaponRef,
    garrison_targeted,
    model_or_garrison,
    models_among,
)
from game.table.measure import distance, within
from game.table.terrain import Kind

Bounty = Callable[[TargetId], float]
"""What it is worth to destroy a target."""

STRAFE = 3  # between a strafing weapon's targets
_NOTHING: Odds = (1.0,)
_MOST_CASES = 5000  # past which no chart is shown, rather than a wrong one


def chances(aim: Aim) -> Odds:
    return odds(aim.attack) if aim.attack else _NOTHING


def can_harm(aim: Aim) -> bool:
    return len(chances(aim)) > 1 or aim.burns is not None


def garrisons_hit(battle: Battle, aim: Aim) -> list[int]:
    hit = [aim.burns, *map(garrison_targeted, (aim.target, *splash(battle, aim)))]
    return [garrison for garrison in dict.fromkeys(hit) if garrison is not None]


def friends_at_risk(battle: Battle, aim: Aim) -> list[ModelId]:
    """The shooter's own models under its template, or in or on a garrison that it may damage."""
    exposed, side = (
        models_among(splash(battle, aim)),
        battle.side_of(aim.shooter),
    )
    for garrison in garrisons_hit(battle, aim):
        exposed += garrisons.occupants(battle, garrison)
        if battle.terrain.pieces[garrison].kind is not Kind.SCATTERED:  # 8.6.8
            exposed += [
                body.id for body in battle.position.grounded if garrison in battle.terrain.at(body.at)
            ]
    return [model for model in dict.fromkeys(exposed) if battle.side_of(model) == side]


def damage_by_target(battle: Battle, aims: Sequence[Aim]) -> dict[TargetId, Odds]:
    """Of those aimed at. Capped by each one's DP, so that the last entry is its chance of being destroyed."""
    taken: dict[TargetId, Odds] = {}
    for aim in aims:
        taken[aim.target] = _adding(battle, taken, aim)
    for target, flat in burns(battle, aims).items():
        if target in taken:
            taken[target] = capped((0.0,) * flat + taken[target], dp_of(battle, target))
    return taken


def spread(
    battle: Battle, choices: Iterable[Aim], settled: Sequence[Aim] = (), bounty: Bounty = lambda _: 1.0
) -> list[Aim]:
    """An aim for each burst of each weapon that can do harm: the strongest first, each where it adds most."""
    by_mount: dict[WeaponRef, list[Aim]] = {}
    for aim in filter(can_harm, choices):
        by_mount.setdefault(mount_of(battle, aim.weapon), []).append(aim)
    taken, chosen = damage_by_target(battle, settled), []

    def gain(aim: Aim) -> float:
        added = _worth(_adding(battle, taken, aim)) - _worth(taken.get(aim.target, _NOTHING))
        return round(added * bounty(aim.target) * weapon_of(battle, aim.weapon).traits.bursts, 9)

    for options in sorted(by_mount.values(), key=lambda options: -max(map(gain, options))):
        first, own = max(options, key=gain), list[Aim]()
        for _ in range(weapon_of(battle, first.weapon).traits.bursts):
            open_to_it = [aim for aim in options if any(strafes(aim, other) for other in own)] or [first]
            own.append(best := max(open_to_it, key=gain))
            taken[best.target] = _adding(battle, taken, best)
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

    def bounty(target: TargetId) -> float:
        found = model_or_garrison(target)
        return 1 if isinstance(found, int) else battle.unit(found).points

    return at_stake(battle, aims, bounty)


def at_stake(battle: Battle, aims: Sequence[Aim], bounty: Bounty) -> float:
    return math.fsum(
        _worth(taken) * bounty(target) for target, taken in damage_by_target(battle, aims).items()
    )


def outcome_chart(battle: Battle, aims: Sequence[Aim]) -> tuple[Bar, ...]:
    """The damage to a lone target, or how many of the several aimed at are destroyed."""
    taken = damage_by_target(battle, aims)
    if len(taken) == 1:
        (damage,) = taken.values()
        return damage_chart(
            damage, "shot down" if aims[0].sightline and aims[0].sightline.target.flying else "destroyed"
        )
    if not (cases := [(chance, _kills(battle, case)) for chance, case in _cases(battle, aims, list(taken))]):
        return ()
    kills = mixed(cases)
    kills += (0.0,) * (len(taken) + 1 - len(kills))
    return tuple(Bar(f"{count or 'none'} destroyed", chance, count > 0) for count, chance in enumerate(kills))


def _cases(
    battle: Battle, aims: Sequence[Aim], targets: list[TargetId]
) -> Iterator[tuple[float, dict[TargetId, Odds]]]:
    """A template's hits fall on several targets together, so each number of them is a case of its own."""
    spills = [
        {target: attack for target, attack in splash(battle, aim).items() if target in targets}
        for aim in aims
    ]
    blasts = [(aim, spill) for aim, spill in zip(aims, spills, strict=True) if spill]
    plain = damage_by_target(battle, [aim for aim, spill in zip(aims, spills, strict=True) if not spill])
    branches = [list(enumerate(by_hits(aim.attack))) for aim, _ in blasts if aim.attack]
    if math.prod(map(len, branches)) > _MOST_CASES:
        return
    for case in product(*branches):
        parts = {target: [plain.get(target, _NOTHING)] for target in targets}
        for (aim, spill), (hits, (_, damage)) in zip(blasts, case, strict=True):
            parts[aim.target].append(damage)
            for target, attack in spill.items():
                parts[target] += [odds(attack)] * hits
        yield (
            math.prod(chance for _, (chance, _) in case),
            {target: total(own) for target, own in parts.items()},
        )


def _kills(battle: Battle, taken: dict[TargetId, Odds]) -> Odds:
    deaths = (capped(damage, dp_of(battle, target))[-1] for target, damage in taken.items())
    return total((1 - death, death) for death in deaths)


def _adding(battle: Battle, taken: dict[TargetId, Odds], aim: Aim) -> Odds:
    target = aim.target
    return capped(total([taken.get(target, _NOTHING), chances(aim)]), dp_of(battle, target))


def _worth(damage: Odds) -> float:
    """Half for the share of DP taken and half for the kill, which makes weapons finish a target off."""
    return (mean(damage) / (len(damage) - 1) + damage[-1]) / 2 if len(damage) > 1 else 0.0
