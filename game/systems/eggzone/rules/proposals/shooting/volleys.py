"""The likely damage of a volley, and proposals for how a squad splits its fire among targets (3.2)."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from game.engine.marks import Bar
from game.engine.odds import Odds, cap_odds, damage_chart, mean, mixture_of, total
from game.systems.eggzone.rules.army.attack import odds, odds_by_hits
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.flame import flame_damage_to_garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, area_attacks
from game.systems.eggzone.rules.queries.shooting.targets import dp_of
from game.systems.eggzone.rules.queries.shooting.weapons import is_free, mount_of, mounts_used, weapon_of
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
from game.table.terrain import TerrainKind

TargetWorth = Callable[[TargetId], float]
"""A function that returns what it is worth to destroy a target."""

_NO_DAMAGE: Odds = (1.0,)
_MAX_CASES = 5000  # with more cases than this to add up, no chart is shown, rather than a wrong one


def damage_odds(aim: Aim) -> Odds:
    """Return the chance of each amount of damage that an aim could do to its target."""
    return odds(aim.attack) if aim.attack else _NO_DAMAGE


def can_harm(aim: Aim) -> bool:
    """Return whether an aim could damage its target, or burns a garrison."""
    burns = aim.burns is not None and aim.attack is not None and aim.attack.rules.flame_damage > 0
    return burns or len(damage_odds(aim)) > 1


def garrisons_hit(battle: Battle, aim: Aim) -> list[int]:
    """Return the garrisons that an aim targets, burns, or has under its template."""
    hit = [aim.burns, *map(garrison_targeted, (aim.target, *area_attacks(battle, aim)))]
    return [garrison for garrison in dict.fromkeys(hit) if garrison is not None]


def friends_at_risk(battle: Battle, aim: Aim) -> list[ModelId]:
    """Return the friendly models under an aim's template, or in or on a garrison that it may damage."""
    exposed = models_among(area_attacks(battle, aim))
    side = battle.side_of(aim.shooter)
    for garrison in garrisons_hit(battle, aim):
        exposed += garrisons.occupants(battle, garrison)
        # A scattered area garrison harms no one when it is destroyed (8.6.8).
        if battle.terrain.pieces[garrison].kind is not TerrainKind.SCATTERED:
            exposed += [
                body.id for body in battle.position.grounded if garrison in battle.terrain.at(body.at)
            ]
    return [model for model in dict.fromkeys(exposed) if battle.side_of(model) == side]


def damage_by_target(battle: Battle, aims: Sequence[Aim]) -> dict[TargetId, Odds]:
    """Return the odds of damage to each target that is aimed at.

    The odds are capped at the target's DP, so the last entry is its chance of being destroyed.
    """
    damage: dict[TargetId, Odds] = {}
    for aim in aims:
        damage[aim.target] = _damage_with(battle, damage, aim)
    for target, burn_damage in flame_damage_to_garrisons(battle, aims).items():
        if target in damage:
            damage[target] = cap_odds((0.0,) * burn_damage + damage[target], dp_of(battle, target))
    return damage


def split_fire(
    battle: Battle,
    choices: Iterable[Aim],
    settled: Sequence[Aim] = (),
    target_worth: TargetWorth = lambda _: 1.0,
) -> list[Aim]:
    """Choose an aim for each burst of each weapon that can do damage.

    The aims are to add as much as they can to those that are already `settled`.
    """
    harmful = list(filter(can_harm, choices))
    plan = _choose_in_turn(battle, harmful, settled, target_worth)
    # An AA shot may beat each of the weapons that it replaces (7.8), and yet not all of them together.
    if replacing := {aim.weapon for aim in plan if len(mounts_used(battle, [aim.weapon])) > 1}:
        others = [aim for aim in harmful if aim.weapon not in replacing]
        plans = plan, _choose_in_turn(battle, others, settled, target_worth)
        return max(plans, key=lambda aims: volley_value(battle, [*settled, *aims], target_worth))
    return plan


def _choose_in_turn(
    battle: Battle, choices: list[Aim], settled: Sequence[Aim], target_worth: TargetWorth
) -> list[Aim]:
    """Let each weapon, strongest first, take the target where it adds most to the damage so far."""
    by_mount: dict[WeaponRef, list[Aim]] = {}
    for aim in choices:
        by_mount.setdefault(mount_of(battle, aim.weapon), []).append(aim)
    damage_taken, chosen, used = damage_by_target(battle, settled), list[Aim](), set[WeaponRef]()

    def gain(aim: Aim) -> float:
        added = _damage_score(_damage_with(battle, damage_taken, aim)) - _damage_score(
            damage_taken.get(aim.target, _NO_DAMAGE)
        )
        return round(added * target_worth(aim.target) * weapon_of(battle, aim.weapon).traits.bursts, 9)

    for mount_aims in sorted(by_mount.values(), key=lambda options: -max(map(gain, options))):
        if not (options := [aim for aim in mount_aims if is_free(battle, aim.weapon, used)]):
            continue
        first = max(options, key=gain)
        used |= mounts_used(battle, [first.weapon])
        bursts: list[Aim] = []
        for _ in range(weapon_of(battle, first.weapon).traits.bursts):
            allowed = [
                aim for aim in options if any(can_strafe_together(aim, other) for other in bursts)
            ] or [first]
            best = max(allowed, key=gain)
            bursts.append(best)
            damage_taken[best.target] = _damage_with(battle, damage_taken, best)
        chosen += bursts
    return chosen


def one_for_each_mount(battle: Battle, choices: Sequence[Aim]) -> list[Aim]:
    """Return aims that may be fired together. Of those that need the same mount, it keeps the last."""
    kept, used = [], set[WeaponRef]()
    for aim in reversed(choices):
        if is_free(battle, aim.weapon, used):
            kept.append(aim)
            used |= mounts_used(battle, [aim.weapon])
    return kept


def can_strafe_together(first: Aim, second: Aim) -> bool:
    """Return whether two aims could be bursts of one strafing weapon at one moment."""
    if first.weapon != second.weapon or first.shot.along != second.shot.along:
        return False
    if first.sightline is None or second.sightline is None:  # an estimate, in which places are not known
        return True
    gap = distance(first.sightline.target.at, second.sightline.target.at)
    return within(gap, first.sightline.position.rules.strafe_range)


def volley_value_in_points(battle: Battle, aims: Sequence[Aim]) -> float:
    """Return the value of a volley, with each model worth its cost in points.

    A garrison is worth 1 point, so that it is a target only when there is no better one.
    """

    def target_worth(target: TargetId) -> float:
        found = model_or_garrison(target)
        return 1 if isinstance(found, int) else battle.unit(found).points

    return volley_value(battle, aims, target_worth)


def volley_value(battle: Battle, aims: Sequence[Aim], target_worth: TargetWorth) -> float:
    """Return the value of a volley: the sum of each target's worth, weighted by its likely damage."""
    return math.fsum(
        _damage_score(damage_taken) * target_worth(target)
        for target, damage_taken in damage_by_target(battle, aims).items()
    )


def outcome_chart(battle: Battle, aims: Sequence[Aim]) -> tuple[Bar, ...]:
    """Return a chart of the damage to a lone target, or of how many of several targets are destroyed."""
    damage_taken = damage_by_target(battle, aims)
    if len(damage_taken) == 1:
        (damage,) = damage_taken.values()
        is_flying = aims[0].sightline and aims[0].sightline.target.flying
        return damage_chart(damage, "shot down" if is_flying else "destroyed")
    cases = [
        (chance, _kill_odds(battle, case))
        for chance, case in template_cases(battle, aims, list(damage_taken))
    ]
    if not cases:
        return ()
    kills = mixture_of(cases)
    kills += (0.0,) * (len(damage_taken) + 1 - len(kills))
    return tuple(Bar(f"{count or 'none'} destroyed", chance, count > 0) for count, chance in enumerate(kills))


def template_cases(
    battle: Battle, aims: Sequence[Aim], targets: list[TargetId]
) -> Iterator[tuple[float, dict[TargetId, Odds]]]:
    """Yield the chance of each case, and the odds of damage to each target in that case.

    A template's hits fall on several targets together, so their damage is not independent. Each combination
    of the templates' numbers of hits is therefore a separate case.
    """
    splashes = [
        {target: attack for target, attack in area_attacks(battle, aim).items() if target in targets}
        for aim in aims
    ]
    template_aims = [(aim, splashed) for aim, splashed in zip(aims, splashes, strict=True) if splashed]
    direct_damage = damage_by_target(
        battle, [aim for aim, splashed in zip(aims, splashes, strict=True) if not splashed]
    )
    branches = [list(enumerate(odds_by_hits(aim.attack))) for aim, _ in template_aims if aim.attack]
    if math.prod(map(len, branches)) > _MAX_CASES:
        return
    for case in product(*branches):
        parts = {target: [direct_damage.get(target, _NO_DAMAGE)] for target in targets}
        for (aim, splashed), (hits, (_, damage)) in zip(template_aims, case, strict=True):
            parts[aim.target].append(damage)
            for target, attack in splashed.items():
                parts[target] += [odds(attack)] * hits
        yield (
            math.prod(chance for _, (chance, _) in case),
            {target: total(damages) for target, damages in parts.items()},
        )


def _kill_odds(battle: Battle, damage_taken: dict[TargetId, Odds]) -> Odds:
    """Return the odds of each number of targets being destroyed."""
    deaths = (cap_odds(damage, dp_of(battle, target))[-1] for target, damage in damage_taken.items())
    return total((1 - death, death) for death in deaths)


def _damage_with(battle: Battle, damage_taken: dict[TargetId, Odds], aim: Aim) -> Odds:
    """Return the odds of damage to an aim's target, with the aim added to the damage so far."""
    target = aim.target
    return cap_odds(total([damage_taken.get(target, _NO_DAMAGE), damage_odds(aim)]), dp_of(battle, target))


def _damage_score(damage: Odds) -> float:
    """Score some odds of damage from 0 to 1.

    Half is for the share of DP lost and half for the chance of a kill, which makes weapons finish a target
    off.
    """
    return (mean(damage) / (len(damage) - 1) + damage[-1]) / 2 if len(damage) > 1 else 0.0
