"""What a volley is likely to do, and a sensible way to spread one."""

from collections.abc import Iterable, Sequence

from game.engine.decisions import WeaponId
from game.engine.marks import Bar, Row
from game.rules.eggzone.attack import Attack, Odds, capped, mean, odds, total
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.damage import at_least
from game.rules.eggzone.targeting import Aim, mount_of

_NOTHING: Odds = (1.0,)


def chances(aim: Aim) -> Odds:
    return odds(aim.attack) if aim.attack else _NOTHING


def can_harm(aim: Aim) -> bool:
    return len(chances(aim)) > 1


def damage_by_target(battle: Battle, aims: Iterable[Aim]) -> dict[str, Odds]:
    """Capped by each target's DP, so that the last entry is its chance of being destroyed."""
    taken: dict[str, Odds] = {}
    for aim in aims:
        taken[aim.shot.target] = _adding(battle, taken, aim)
    return taken


def spread(battle: Battle, choices: Iterable[Aim], settled: Sequence[Aim] = ()) -> list[Aim]:
    """One aim for each weapon that can do harm: the strongest first, each where it adds most."""
    by_mount: dict[WeaponId, list[Aim]] = {}
    for aim in filter(can_harm, choices):
        by_mount.setdefault(mount_of(battle, aim.weapon), []).append(aim)
    taken, chosen = damage_by_target(battle, settled), []

    def gain(aim: Aim) -> float:
        return round(_worth(_adding(battle, taken, aim)) - _worth(taken.get(aim.shot.target, _NOTHING)), 9)

    for options in sorted(by_mount.values(), key=lambda options: -max(map(gain, options))):
        chosen.append(best := max(options, key=gain))
        taken[best.shot.target] = _adding(battle, taken, best)
    return chosen


def points_at_stake(battle: Battle, aims: Iterable[Aim]) -> float:
    return sum(
        _worth(taken) * battle.unit(target).points for target, taken in damage_by_target(battle, aims).items()
    )


def outcome_chart(battle: Battle, aims: Sequence[Aim]) -> tuple[Bar, ...]:
    """The damage to a lone target, or how many of several are destroyed."""
    taken = damage_by_target(battle, aims)
    if len(taken) == 1:
        (damage,) = taken.values()
        fate = "shot down" if aims[0].sightline and aims[0].sightline.target.flying else "destroyed"
        labels = ["unharmed", *(f"{amount} damage" for amount in range(1, len(damage) - 1)), fate]
        return tuple(Bar(label, chance, label == fate) for label, chance in zip(labels, damage, strict=True))
    kills = total((1 - damage[-1], damage[-1]) for damage in taken.values())
    return tuple(Bar(f"{count or 'none'} destroyed", chance, count > 0) for count, chance in enumerate(kills))


def attack_rows(attack: Attack, cover: str = "") -> list[Row]:
    """How an attack's numbers come about, each with its rule."""
    rows = [Row("Accuracy", f"{attack.accuracy}+" if attack.accuracy else "automatic")]
    for label, value, rule in attack.modifiers:
        rows.append(Row(f"{label}: {cover}" if label == "Cover" and cover else label, f"+{value}", rule))
    if attack.accuracy:
        rows.append(Row("Hit on", at_least(attack.hit_on), "3.3", strong=True))
    if attack.body_cover:
        rows.append(Row("Body cover", "−1 to damage", "8.5.4"))
    needed = _damage_rolls(attack, attack.energy)
    rows.append(Row(f"Energy {attack.energy}, armour {attack.target.armour}", needed, "3.4", strong=True))
    if not attack.doubles:
        rows.append(Row("Resilient", "no double damage"))
    if attack.six_always_damages:
        rows.append(Row("Penetrative", "a 6 always damages"))
    if attack.most_energy > attack.energy:
        rows.append(
            Row(
                f"Focus, up to energy {attack.most_energy}", _damage_rolls(attack, attack.most_energy), "12.7"
            )
        )
    if attack.multiple > 1:
        rows.append(Row("Devastator", f"damage ×{attack.multiple}", "12.8"))
    if attack.target.passive:
        rows.append(Row("Passive save", at_least(attack.target.passive), "3.4"))
    return rows


def _damage_rolls(attack: Attack, energy: int) -> str:
    single, double = attack.lowest_face(1, energy), attack.lowest_face(2, energy)
    return (at_least(single) if single else "no damage") + (
        f", double on {at_least(double)}" if double else ""
    )


def _adding(battle: Battle, taken: dict[str, Odds], aim: Aim) -> Odds:
    target = aim.shot.target
    return capped(total([taken.get(target, _NOTHING), chances(aim)]), battle.models[target].dp)


def _worth(damage: Odds) -> float:
    """Half for the share of DP taken and half for the kill, which makes weapons finish a target off."""
    return (mean(damage) / (len(damage) - 1) + damage[-1]) / 2 if len(damage) > 1 else 0.0
