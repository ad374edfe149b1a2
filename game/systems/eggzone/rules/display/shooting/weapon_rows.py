"""The row of each weapon in the list that is shown while a volley is aimed."""

from collections.abc import Sequence

from game.engine.decisions import WeaponRow
from game.engine.dice import count_of_dice
from game.engine.verdict import ALLOWED, Verdict
from game.systems.eggzone.rules.display.shooting.preview import weapon_label
from game.systems.eggzone.rules.proposals.shooting.volleys import can_harm
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import WeaponRef
from game.words import at_least, count_of


def aimed_row(battle: Battle, aims: Sequence[Aim]) -> WeaponRow:
    """Return the row of a weapon that is to fire, given the aim of each of its bursts."""
    weapon, attack = aims[0].weapon, aims[0].attack
    targets = " and ".join(dict.fromkeys(name_of(battle, aim.target) for aim in aims))
    detail = "no roll"
    if attack and attack.shots:
        detail, needed = f"hits on {at_least(attack.hit_on)}", attack.damage_roll_needed(1)
        damage = f"Each hit then does damage on a {needed} or more" if needed else "One hit does no damage"
        tip = (
            f"It rolls {count_of_dice(attack.shots)} to hit, needing a {attack.hit_on} or more. "
            f"{damage}, with energy {attack.energy} against armour {attack.target.armour}."
        )
    else:
        tip = "It does its damage with no roll to hit."
    if not can_harm(aims[0]):
        detail = "cannot damage it"
    return WeaponRow(weapon, weapon_label(battle, weapon), targets, detail, ALLOWED, tip)


def idle_row(battle: Battle, weapon: WeaponRef, detail: str = "", verdict: Verdict = ALLOWED) -> WeaponRow:
    """Return the row of a weapon that is not to fire. `detail` says why in short, if there is a reason."""
    profile = weapon_of(battle, weapon)
    tip = (
        f"It has {count_of(profile.shots, 'shot')} of energy {profile.energy}. "
        f"A shot hits on a {max(profile.accuracy, battle.rules.always_misses + 1)} or more, at best."
    )
    return WeaponRow(weapon, weapon_label(battle, weapon), "", detail, verdict, tip)
