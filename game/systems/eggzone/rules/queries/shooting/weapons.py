"""A model's weapons, and whether one may fire at all, whatever its target (1.9, 4.2, 7.3, 7.7, 7.8)."""

import math
from collections.abc import Iterable, Sequence

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.army.attack import Attack, Target
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, TargetId, WeaponRef, model_or_garrison
from game.table.measure import inches, within

ONLY_THE_AA_SHOT = refused("7.8", "A base fires its Reduced weapons or the AA shot in a turn, never both")


def weapon_of(battle: Battle, weapon: WeaponRef) -> Weapon:
    return battle.unit(weapon[0]).armament[weapon[1]]


def weapons_of(battle: Battle, models: Sequence[ModelId]) -> list[WeaponRef]:
    """Return some models' weapons. The infantry AA shot (7.8) is listed only for a base at a wall."""
    return [
        (model, i)
        for model in models
        for i, weapon in enumerate(battle.unit(model).armament)
        if not weapon.traits.is_improvised or battle.body(model).at_wall
    ]


def mount_of(battle: Battle, weapon: WeaponRef) -> WeaponRef:
    """Return a key that is the same for all the profiles of one weapon, only one of which fires in a turn."""
    return weapon[0], mount_on(battle.unit(weapon[0]), weapon[1])


def mount_on(unit: Unit, index: int) -> int:
    """Return a number for the mount of a unit's weapon: its index, or minus its Alt number if it has one."""
    traits = unit.armament[index].traits
    if traits.is_improvised:  # the AA shot counts as the first of the weapons that it replaces (7.8)
        given_up = (i for i, other in enumerate(unit.weapons) if other.traits.is_small_arms)
        return next((mount_on(unit, i) for i in given_up if i != index), index)
    return -traits.mount if traits.mount else index


def mounts_used(battle: Battle, weapons: Iterable[WeaponRef]) -> set[WeaponRef]:
    """Return the mounts that are used up by firing some weapons. No mount may be used twice in a turn."""
    return {(model, mount) for model, i in weapons for mount in mounts_used_on(battle.unit(model), i)}


def mounts_used_on(unit: Unit, index: int) -> set[int]:
    """Return the mounts that a unit's weapon uses up: its own, or for the AA shot all Reduced ones (7.8)."""
    mounts = {mount_on(unit, index)}
    if unit.armament[index].traits.is_improvised:
        mounts |= {mount_on(unit, i) for i, other in enumerate(unit.weapons) if other.traits.is_small_arms}
    return mounts


def is_free(battle: Battle, weapon: WeaponRef, used: set[WeaponRef]) -> bool:
    """Return whether a weapon needs none of the mounts that `mounts_used` gave for some others."""
    return not used or used.isdisjoint(mounts_used(battle, [weapon]))


def range_against(battle: Battle, weapon: WeaponRef, target: TargetId) -> float:
    """Return a weapon's range: its countered range if the target has active countermeasures."""
    found = model_or_garrison(target)
    profile = weapon_of(battle, weapon)
    is_countered = not isinstance(found, int) and battle.unit(found).has_active_countermeasures
    reach = profile.range_countered if is_countered else profile.range_full
    return math.inf if reach is None else reach


def is_ready_to_fire(battle: Battle, weapon: WeaponRef, reaction: bool = False) -> Verdict:
    """Check that a weapon may fire now, at any target.

    It may not after its squad has disembarked (4.2) or entered a garrison (7.3), from a building unless at
    the wall (7.7), twice in a turn, or after moving past its move-and-fire limit (1.9).
    """
    model, profile, state = battle.models[weapon[0]], weapon_of(battle, weapon), battle.state
    traits = profile.traits
    if model.squad in state.disembarked and model.squad not in state.left_hovercraft:
        return refused("4.2", "A squad may not shoot in the turn that it disembarks")
    if model.squad in state.entered:
        return refused("7.3", "A squad does nothing more in the turn that it enters a garrison")
    if model.away_from_wall:
        return refused("7.7", "Only a base at a wall can shoot")
    if model.fired and not is_free(
        battle, weapon, mounts_used(battle, ((weapon[0], i) for i in model.fired))
    ):
        fired = [weapon_of(battle, (weapon[0], i)) for i in model.fired]
        if weapon[1] not in model.fired and any(other.traits.is_improvised for other in (profile, *fired)):
            return ONLY_THE_AA_SHOT
        return refused("1.9", "It has already fired this turn")
    if (
        traits.uses_per_game is not None
        and model.limited_weapons_fired.count(weapon[1]) >= traits.uses_per_game
    ):
        return refused("1.5", "It has no shots left for this game")
    if profile.move_fire is not None and not within(model.moved, profile.move_fire):
        moved, limit = inches(model.moved, profile.move_fire), inches(profile.move_fire)
        return refused(
            "1.9", f"Moved {moved}, over its move-and-fire limit of {limit}", model.moved, profile.move_fire
        )
    if reaction and traits.is_indirect:
        return refused("5.5", "Indirect weapons never react")
    return has_dp_to_fire(profile, model.dp, battle.unit(weapon[0]).dp, battle.rules)


def has_dp_to_fire(weapon: Weapon, dp: int, starting_dp: int, rules: HouseRules) -> Verdict:
    """Check that a base has enough DP left for the AA shot (7.8), or for a Reduced weapon to have shots."""
    share = rules.improvised_aa_strength
    if weapon.traits.is_improvised and 100 * dp < share * starting_dp:
        text = f"The base has {dp} of {starting_dp} DP, under {share}%"
        return refused("7.8", text, dp, share * starting_dp / 100)
    attack = Attack(
        weapon.shots, None, weapon.energy, Target(armour=1), rules, shooter_dp_lost=starting_dp - dp
    )
    if not apply_special_rules(attack, weapon.special).shots:
        return refused("1.5", "The base has lost too many DP to fire it")
    return ALLOWED
