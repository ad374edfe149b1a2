"""An attack's rolls to hit (3.3) and to damage (3.4), as the rows of a report."""

from game.engine.marks import Row
from game.systems.eggzone.rules.army.attack import Attack
from game.words import at_least, with_sign


def attack_rows(attack: Attack, cover: str = "") -> list[Row]:
    """Return rows that show how an attack's rolls are worked out, each with its rule.

    `cover` says what gives the target its cover, if anything does.
    """
    is_at_garrison = attack.target.is_garrison and attack.accuracy == attack.rules.garrison_hit_roll
    accuracy = f"{attack.accuracy}+" if attack.accuracy else "automatic"
    rows = [Row("Any garrison", accuracy, "8.1") if is_at_garrison else Row("Accuracy", accuracy)]
    for label, value, rule in attack.modifiers:
        rows.append(Row(f"{label}: {cover}" if label == "Cover" and cover else label, with_sign(value), rule))
    if attack.accuracy:
        rows.append(Row("Hit on", at_least(attack.hit_on), "3.3", strong=True))
    if attack.body_cover_penalty:
        rule = "7.7" if attack.soft_cover_rule == "7.7" else "8.5.4"
        rows.append(Row("Body cover", f"{with_sign(-attack.body_cover_penalty)} to damage", rule))
    rows.append(
        Row(
            f"Energy {attack.energy}, armour {attack.target.armour}",
            _damage_rolls(attack, attack.energy),
            "3.4",
            strong=True,
        )
    )
    if attack.max_focus_energy > attack.energy:
        rows.append(
            Row(
                f"Focus, up to energy {attack.max_focus_energy}",
                _damage_rolls(attack, attack.max_focus_energy),
                "12.7",
            )
        )
    rows += [Row(*note) for note in attack.notes]
    if attack.target.passive_save:
        rows.append(Row("Passive save", at_least(attack.target.passive_save), "3.4"))
    return rows


def _damage_rolls(attack: Attack, energy: int) -> str:
    single, double = attack.damage_roll_needed(1, energy), attack.damage_roll_needed(2, energy)
    text = at_least(single) if single else "no damage"
    return f"{text}, double on {at_least(double)}" if double else text
