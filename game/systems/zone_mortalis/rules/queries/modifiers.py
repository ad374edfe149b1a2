"""Working out an attack's numbers from its weapon, bearer and target, with the reason for each."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.marks import Row, Tone
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.attack import NEVER, Amount, Attack, roll_needed, wound_on
from game.systems.zone_mortalis.rules.army.forces import INFANTRY, Profile, Weapon, WeaponType
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.terrain import TerrainKind
from game.words import at_least, with_sign

_COVER = TerrainKind.AREA, TerrainKind.SCATTERED, TerrainKind.FOREST
_VOID_STRENGTH = 4  # the least Strength that gains AP against a target in the void (Z9.1)


class Modifier(NamedTuple):
    """A bonus or penalty to hit, with its label and its rule's number."""

    label: str
    value: int
    rule: str


class HitRoll(NamedTuple):
    """The first half of an attack: how many shots it has, the roll to hit, and the rows that explain them."""

    shots: Amount
    hit_on: int | None  # None hits without a roll
    rows: tuple[Row, ...]


def to_hit(shots: Amount, skill_name: str, skill: int, modifiers: Sequence[Modifier], rule: str) -> HitRoll:
    """Apply modifiers to a model's skill, which is named "WS" or "BS"."""
    modifiers = [modifier for modifier in modifiers if modifier.value]
    needed = roll_needed(skill, sum(modifier.value for modifier in modifiers))
    rows = [Row(modifier.label, with_sign(modifier.value), modifier.rule) for modifier in modifiers]
    return HitRoll(
        shots,
        needed,
        (*rows, Row(f"Hit, with {skill_name} {at_least(skill)}", _format_roll(needed), rule, True)),
    )


def aura_over(battle: Battle, unit: UnitId) -> ModelId | None:
    """Return a friendly model whose aura reaches a unit, if there is one (Z5.8)."""
    side = battle.units[unit].side
    for model in battle.places:
        soldier = battle.soldiers[model]
        if soldier.side == side and (reach := soldier.profile.aura):
            members = battle.places_of(unit)
            if model in members or any(battle.is_within(model, member, reach) for member in members):
                return model
    return None


def is_in_cover(battle: Battle, unit: UnitId) -> bool:
    """Return whether a unit is infantry with every model in cover (Z5.5)."""
    terrain = battle.deck.terrain
    return INFANTRY in battle.profile(unit).keywords and all(
        any(terrain.pieces[piece].kind in _COVER for piece in terrain.at(at))
        for at in battle.places_of(unit).values()
    )


def is_explosive(weapon: Weapon) -> bool:
    """Return whether a weapon is explosive: it fires a random number of shots, as a flamer does (Z9.1)."""
    is_random = bool(Amount.of(weapon.shots).sides)
    return is_random and weapon.type is not WeaponType.MELEE


def strength_of(weapon: Weapon, bearer: Profile) -> int:
    if weapon.strength.isdecimal():
        return int(weapon.strength)
    if weapon.strength == "user":
        return bearer.strength
    change = int(weapon.strength[1:])
    return bearer.strength * change if weapon.strength[0] == "x" else bearer.strength + change


def save_of(profile: Profile, ap: int, has_cover: bool = False) -> tuple[int, Row]:
    """Return the roll needed for the better of a model's two saves, and a row that explains it (Z5.5)."""
    armour = roll_needed(profile.save, ap + 1 if has_cover else ap)
    if profile.invulnerable and profile.invulnerable < armour:
        return profile.invulnerable, Row(
            "Invulnerable save", _format_roll(profile.invulnerable), "Z5.5", True
        )
    label = f"Save {at_least(profile.save)}"
    if ap:
        label += f", AP {with_sign(ap)}"
    if has_cover:
        label += ", in cover"
    return armour, Row(label if profile.save < NEVER else "Save", _format_roll(armour), "Z5.5", True)


def make_attack(battle: Battle, model: ModelId, weapon: Weapon, target: Target, hit_roll: HitRoll) -> Attack:
    """Complete an attack from its roll to hit, by adding re-rolls, wounding, the save and the damage."""
    soldier, rows = battle.soldiers[model], list(hit_roll.rows)
    leader = None if hit_roll.hit_on is None else aura_over(battle, soldier.unit)
    if leader:
        rows.append(Row(f"{battle.name(leader)}’s aura", "re-roll 1s", "Z5.8", tone=Tone.GOOD))
    if isinstance(target, AirlockTarget):
        profile, is_in_void, has_cover = None, False, False
    else:
        profile, is_in_void = battle.profile(target), battle.is_in(target, Hazard.VOID)
        has_cover = weapon.type is not WeaponType.MELEE and is_in_cover(battle, target)
    is_blast = is_in_void and is_explosive(weapon)
    strength = strength_of(weapon, soldier.profile)
    if is_blast:
        strength += 1
        rows.append(Row("Explosive, in the void", "+1 S", "Z9.1", tone=Tone.WARN))
    toughness = profile.toughness if profile else airlocks.TOUGHNESS
    needed, is_grenade = wound_on(strength, toughness), weapon.type is WeaponType.GRENADE
    rows.append(Row(f"Wound, S{strength} against T{toughness}", _format_roll(needed), "Z5.4", True))
    if is_grenade:
        rows.append(Row("Grenade", "re-roll to wound", "Z5.7", tone=Tone.GOOD))
    if profile:
        ap = weapon.ap
        if is_in_void and strength >= _VOID_STRENGTH and not profile.void_hardened and profile.save > 2:
            ap -= 1
            rows.append(Row("The Cold Void", "−1 AP", "Z9.1", tone=Tone.WARN))
        save, save_row = save_of(profile, ap, has_cover)
        rows.append(save_row)
        if weapon.damage != "1":
            rows.append(Row("Damage", weapon.damage, "Z5.6"))
    else:
        save = NEVER
        rows.append(Row("An airlock has one wound", "no save", "Z3.6"))
    if is_blast:
        rows.append(Row("Survivors of a hit may be thrown into space", rule="Z9.2", tone=Tone.WARN))
    return Attack(
        weapon.name,
        hit_roll.shots,
        hit_roll.hit_on,
        needed,
        save,
        Amount.of(weapon.damage if profile else "1"),
        rerolls_ones=leader is not None,
        rerolls_wounds=is_grenade,
        is_blast=is_blast,
        rows=tuple(rows),
    )


def _format_roll(needed: int) -> str:
    return "none" if needed >= NEVER else at_least(needed)
