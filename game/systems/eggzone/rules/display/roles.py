"""What a unit is for, in a few words, worked out from its figures so that house data has roles too."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from game.engine.odds import mean
from game.engine.scene import RoleWords
from game.systems.eggzone.rules.army.attack import Attack, Target, odds
from game.systems.eggzone.rules.army.capacity import classes_in
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.house_rules import STANDARD


class _Prey(NamedTuple):
    """A typical target, against which weapons are tried under the standard rules."""

    name: str
    target: Target
    good_damage: float  # the mean damage of a model that is made for this target


_AIRCRAFT = _Prey("aircraft", Target(5, dp=4, types=("Aircraft",), bulk=14), 0.7)
_TANKS = _Prey("tanks", Target(9, dp=2, types=("Vehicle", "Tank"), bulk=16), 0.45)
_INFANTRY = _Prey("infantry", Target(2, dp=5, types=("Infantry",), bulk=13), 3.0)

_WEAK = 0.5  # the share of a prey's `good_damage` below which a unit is not said to kill it
_CLOSE_RANGE, _LONG_RANGE = 6, 36
_TANK_GUN_ENERGY = 8
_STORMING_DICE = 3  # the CQB dice for each DP that make assault troops. A heavy value counts one more


class _Firepower(NamedTuple):
    """How good some weapons are against one prey, where 1 is good, and the weapon that does most of it."""

    prey: _Prey
    rating: float
    weapon: Weapon


def role_of(unit: Unit, is_empty: bool = False) -> RoleWords:
    """Return what a unit is for. `is_empty` says that it carries nothing, which a transport mentions."""
    uses = _uses(unit.weapons)
    if unit.traits.is_fast:
        return _fast_mover_role(uses)
    if unit.carries:
        return _transport_role(unit, uses, is_empty)
    if unit.is_infantry and (role := _infantry_role(unit, uses)):
        return role
    if not uses:
        if unit.scout:
            return RoleWords("Scout", "Scout")
        if any(weapon.traits.is_indirect for weapon in unit.weapons):
            return RoleWords("Artillery", "Artillery")
        return RoleWords("Lightly armed" if unit.weapons else "Unarmed")
    if unit.scout:
        return RoleWords(f"Scout · {_verb(uses[0]).lower()}", _tag(uses) or "Scout")
    return RoleWords(_weapon_role(uses), _tag(uses))


def commander_role(unit: Unit) -> RoleWords:
    """Return the role of a squad that carries a commander."""
    tag = _tag(_uses(unit.weapons))
    return RoleWords(f"Commander · {tag}" if tag == "AA" else "Commander", "Commander")


def _fast_mover_role(uses: tuple[_Firepower, ...]) -> RoleWords:
    if not uses:
        return RoleWords("Fast mover")
    if any(use.prey is _AIRCRAFT and use.rating >= 1 for use in uses) or uses[0].prey is _AIRCRAFT:
        return RoleWords("Jet · hunts aircraft", "AA")
    return RoleWords(f"Jet · {_verb(uses[0]).lower()}", _tag(uses))


def _transport_role(unit: Unit, uses: tuple[_Firepower, ...], is_empty: bool) -> RoleWords:
    carries_infantry = "Infantry" in classes_in(unit.carries)
    if unit.traits.is_gate:  # its passengers wait off the table, so it is never full or empty
        if strong := [use for use in uses if use.rating >= 1 and use.prey is not _AIRCRAFT]:
            return RoleWords(f"Gate · {_verb(strong[0]).lower()}", "Gate")
        if not carries_infantry:
            return RoleWords("Gate for vehicles", "Gate")
        return RoleWords("Gate" if "Tank" in classes_in(unit.carries) else "Gate for infantry", "Gate")
    if unit.is_aircraft:
        name = "Dropship"
    elif unit.traits.is_hovercraft:
        name = "Hovercraft"
    else:
        name = "Troop carrier" if carries_infantry else "Carrier"
    if any(use.rating >= 1 for use in uses):
        name = f"Armed {name.split()[-1].lower()}"
    return RoleWords(f"{name} · empty" if is_empty else name, _tag(uses))


def _infantry_role(unit: Unit, uses: tuple[_Firepower, ...]) -> RoleWords | None:
    """Return the role of infantry who are there for buildings, or None for those known by their weapons."""
    if unit.standard:
        return RoleWords("Holds buildings")
    if unit.scout or _tag(uses):
        return None
    dice = max(value.dice + 1 if value.shift < 0 else value.dice for value in unit.cqb)
    has_tank_gun = bool(uses) and uses[0].prey is _TANKS and _range_of(uses[0].weapon) >= _CLOSE_RANGE
    if dice >= _STORMING_DICE and not has_tank_gun:
        return RoleWords("Storms buildings", "Assault")
    return None


def _weapon_role(uses: tuple[_Firepower, ...]) -> str:
    first, *others = uses
    if first.weapon.traits.is_indirect and first.prey is not _AIRCRAFT:
        return f"Artillery · {_verb(first).lower()}"
    if first.prey is _AIRCRAFT:
        others = [use for use in others if use.prey is _TANKS and _range_of(use.weapon) > _CLOSE_RANGE]
    if others and others[0].rating >= 1:
        return f"Kills {first.prey.name} and {others[0].prey.name}"
    if first.prey is _TANKS and _range_of(first.weapon) <= _CLOSE_RANGE:
        return "Kills tanks up close"
    if first.prey is not _AIRCRAFT and _range_of(first.weapon) >= _LONG_RANGE:
        return f"Kills {first.prey.name} from afar"
    return _verb(first)


def _verb(use: _Firepower) -> str:
    if use.prey is _AIRCRAFT:
        return "Shoots aircraft"
    if use.prey is _INFANTRY and use.weapon.traits.burns_garrisons:
        return "Burns infantry"
    return f"Kills {use.prey.name}"


def _tag(uses: tuple[_Firepower, ...]) -> str:
    """Return the word for a name tag, which warns of what cannot be guessed from a picture."""
    if any(use.prey is _AIRCRAFT for use in uses):
        return "AA"
    if uses and uses[0].weapon.traits.is_indirect:
        return "Artillery"
    return "Flame" if uses and uses[0].weapon.traits.burns_garrisons else ""


def _range_of(weapon: Weapon) -> float:
    return weapon.range_countered or weapon.range_full or _LONG_RANGE


@lru_cache(maxsize=512)
def _uses(weapons: tuple[Weapon, ...]) -> tuple[_Firepower, ...]:
    """Return what some weapons are good against, best first."""
    found = filter(None, (_firepower(weapons, prey) for prey in (_AIRCRAFT, _TANKS, _INFANTRY)))
    return tuple(sorted((use for use in found if use.rating >= _WEAK), key=lambda use: -use.rating))


def _firepower(weapons: tuple[Weapon, ...], prey: _Prey) -> _Firepower | None:
    """Rate a model's weapons against a prey. Of the profiles that share a mount, only the best counts."""
    by_mount = defaultdict[int, list[tuple[float, Weapon]]](list)
    for weapon in weapons:
        if weapon.traits.hits_aircraft or prey is not _AIRCRAFT:
            by_mount[weapon.traits.mount].append((_mean_damage(weapon, prey), weapon))
    fired = by_mount.pop(0, []) + [max(shared, key=lambda shot: shot[0]) for shared in by_mount.values()]
    if not fired:
        return None
    _, best = max(fired, key=lambda shot: shot[0])
    return _Firepower(prey, sum(damage for damage, _ in fired) / prey.good_damage, best)


def _mean_damage(weapon: Weapon, prey: _Prey) -> float:
    is_tank_gun = weapon.energy >= _TANK_GUN_ENERGY and not weapon.traits.has_template
    if prey is _INFANTRY and (weapon.traits.hits_aircraft or is_tank_gun):
        return 0  # any gun hurts infantry, but that is not what these are there for
    accuracy = weapon.accuracy_against(prey is _AIRCRAFT)
    attack = Attack(weapon.shots, accuracy, weapon.energy, prey.target, STANDARD)
    damage = mean(odds(apply_special_rules(attack, weapon.special)), prey.target.dp) * weapon.traits.bursts
    return damage / 2 if weapon.traits.uses_per_game else damage
