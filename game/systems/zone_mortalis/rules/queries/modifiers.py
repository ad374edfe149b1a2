"""From a weapon, its bearer and its target to an attack's numbers, with the reason for each."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.marks import Row, Tone
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.attack import NEVER, Amount, Attack, needing, wound_on
from game.systems.zone_mortalis.rules.army.forces import INFANTRY, Profile, Weapon, WeaponType
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.terrain import Kind
from game.words import at_least, signed

_COVER = Kind.AREA, Kind.SCATTERED, Kind.FOREST
_VOID_STRENGTH = 4  # Z9.1


class Modifier(NamedTuple):
    label: str
    value: int
    rule: str


class Hitting(NamedTuple):
    shots: Amount
    hit_on: int | None
    rows: tuple[Row, ...]


def to_hit(shots: Amount, skill: str, figure: int, modifiers: Sequence[Modifier], rule: str) -> Hitting:
    modifiers = [own for own in modifiers if own.value]
    needed = needing(figure, sum(own.value for own in modifiers))
    rows = [Row(own.label, signed(own.value), own.rule) for own in modifiers]
    return Hitting(
        shots, needed, (*rows, Row(f"Hit, with {skill} {at_least(figure)}", _on(needed), rule, True))
    )


def aura_over(battle: Battle, unit: UnitId) -> ModelId | None:
    """Z5.8: a character whose aura reaches a unit."""
    side = battle.units[unit].side
    for model in battle.places:
        soldier = battle.soldiers[model]
        if soldier.side == side and (reach := soldier.profile.aura):
            members = battle.places_of(unit)
            if model in members or any(battle.reaches(model, own, reach) for own in members):
                return model
    return None


def is_in_cover(battle: Battle, unit: UnitId) -> bool:
    """Z5.5"""
    terrain = battle.deck.terrain
    return INFANTRY in battle.profile(unit).keywords and all(
        any(terrain.pieces[piece].kind in _COVER for piece in terrain.at(at))
        for at in battle.places_of(unit).values()
    )


def is_explosive(weapon: Weapon) -> bool:
    """Z9.1: a random number of shots that must still be aimed."""
    is_random = bool(Amount.of(weapon.shots).sides)
    return is_random and not weapon.hits_automatically and weapon.type is not WeaponType.MELEE


def strength_of(weapon: Weapon, bearer: Profile) -> int:
    if weapon.strength.isdecimal():
        return int(weapon.strength)
    if weapon.strength == "user":
        return bearer.strength
    figure = int(weapon.strength[1:])
    return bearer.strength * figure if weapon.strength[0] == "x" else bearer.strength + figure


def save_of(profile: Profile, ap: int, has_cover: bool = False) -> tuple[int, Row]:
    """Z5.5: the better of its two saves."""
    armour = needing(profile.save, ap + has_cover)
    if profile.invulnerable and profile.invulnerable < armour:
        return profile.invulnerable, Row("Invulnerable save", _on(profile.invulnerable), "Z5.5", True)
    label = f"Save {at_least(profile.save)}" + f", AP {signed(ap)}" * bool(ap) + ", in cover" * has_cover
    return armour, Row(label if profile.save < NEVER else "Save", _on(armour), "Z5.5", True)


def make_attack(battle: Battle, model: ModelId, weapon: Weapon, target: Target, hitting: Hitting) -> Attack:
    soldier, rows = battle.soldiers[model], list(hitting.rows)
    leader = None if hitting.hit_on is None else aura_over(battle, soldier.unit)
    if leader:
        rows.append(Row(f"{battle.name(leader)}’s aura", "re-roll 1s", "Z5.8", tone=Tone.GOOD))
    if isinstance(target, AirlockTarget):
        profile, is_in_void, has_cover = None, False, False
    else:
        profile, is_in_void = battle.profile(target), battle.is_in(target, Hazard.VOID)
        has_cover = weapon.type is not WeaponType.MELEE and is_in_cover(battle, target)
    is_blast = is_in_void and is_explosive(weapon)
    strength = strength_of(weapon, soldier.profile) + is_blast
    toughness = profile.toughness if profile else airlocks.TOUGHNESS
    needed, is_grenade = wound_on(strength, toughness), weapon.type is WeaponType.GRENADE
    rows += [Row("Explosive, in the void", "+1 S", "Z9.1", tone=Tone.WARN)] * is_blast
    rows.append(Row(f"Wound, S{strength} against T{toughness}", _on(needed), "Z5.4", True))
    rows += [Row("Grenade", "re-roll to wound", "Z5.7", tone=Tone.GOOD)] * is_grenade
    if profile:
        is_rending = (
            is_in_void and strength >= _VOID_STRENGTH and not profile.void_hardened and profile.save > 2
        )
        save, row = save_of(profile, weapon.ap - is_rending, has_cover)
        rows += [*[Row("The Cold Void", "−1 AP", "Z9.1", tone=Tone.WARN)] * is_rending, row]
    else:
        save = NEVER
        rows.append(Row("An airlock has one wound", "no save", "Z3.6"))
    rows += [Row("Damage", weapon.damage, "Z5.6")] * (weapon.damage != "1" and profile is not None)
    rows += [Row("Survivors of a hit may be thrown into space", rule="Z9.2", tone=Tone.WARN)] * is_blast
    return Attack(
        weapon.name,
        hitting.shots,
        hitting.hit_on,
        needed,
        save,
        Amount.of(weapon.damage if profile else "1"),
        rerolls_ones=leader is not None,
        rerolls_wounds=is_grenade,
        is_blast=is_blast,
        rows=tuple(rows),
    )


def _on(needed: int) -> str:
    return "none" if needed >= NEVER else at_least(needed)
