"""Odds as the rows and bars of a report."""

import math

from game.engine.marks import Bar, Row
from game.rules.eggzone.attack import Attack, Odds, at_least

_MOST_BARS = 7


def damage_chart(damage: Odds, fate: str) -> tuple[Bar, ...]:
    """From odds capped at the target's DP. A long range of amounts is gathered into bands."""
    most = max((amount for amount, chance in enumerate(damage[:-1]) if chance > 1e-12), default=0)
    most = len(damage) - 2 if len(damage) <= _MOST_BARS else most
    width, bars = (
        max(math.ceil(most / (_MOST_BARS - 2)), 1),
        [Bar("unharmed" if most < 4 else "none", damage[0])],
    )
    for low in range(1, most + 1, width):
        high = min(low + width - 1, most)
        bars.append(Bar(f"{low if low == high else f'{low}–{high}'} damage", sum(damage[low : high + 1])))
    return *bars, Bar(fate, damage[-1], decisive=True)


def attack_rows(attack: Attack, cover: str = "") -> list[Row]:
    """How an attack's numbers come about, each with its rule."""
    is_at_garrison = "Scenery" in attack.target.types and attack.accuracy == 2
    accuracy = f"{attack.accuracy}+" if attack.accuracy else "automatic"
    rows = [Row("Any garrison", accuracy, "8.1") if is_at_garrison else Row("Accuracy", accuracy)]
    for label, value, rule in attack.modifiers:
        rows.append(Row(f"{label}: {cover}" if label == "Cover" and cover else label, signed(value), rule))
    if attack.accuracy:
        rows.append(Row("Hit on", at_least(attack.hit_on), "3.3", strong=True))
    if attack.body_cover:
        rows.append(Row("Body cover", "−1 to damage", "7.7" if attack.cover == "7.7" else "8.5.4"))
    rows.append(
        Row(
            f"Energy {attack.energy}, armour {attack.target.armour}",
            _damage_rolls(attack, attack.energy),
            "3.4",
            strong=True,
        )
    )
    if attack.most_energy > attack.energy:
        rows.append(
            Row(
                f"Focus, up to energy {attack.most_energy}", _damage_rolls(attack, attack.most_energy), "12.7"
            )
        )
    rows += [Row(*note) for note in attack.notes]
    if attack.target.passive:
        rows.append(Row("Passive save", at_least(attack.target.passive), "3.4"))
    return rows


def pass_or_fail(needed: int, passed: str, failed: str) -> tuple[Bar, ...]:
    """For one die."""
    chance = min(max(7 - needed, 0), 6) / 6
    return Bar(failed, 1 - chance), Bar(passed, chance)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _damage_rolls(attack: Attack, energy: int) -> str:
    single, double = attack.lowest_face(1, energy), attack.lowest_face(2, energy)
    return (at_least(single) if single else "no damage") + (
        f", double on {at_least(double)}" if double else ""
    )
