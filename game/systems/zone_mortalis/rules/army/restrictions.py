"""The limits on what a force may contain (Z2.1 to Z2.4)."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.zone_mortalis.rules.army.forces import (
    DREADNOUGHT,
    FLY,
    INFANTRY,
    Force,
    Model,
    Profile,
    Unit,
    Weapon,
)
from game.words import and_list

MAX_BASE = 60  # millimetres
MAX_MODELS = 15
MAX_UNITS = 20


def check_profile(profile: Profile) -> Verdict:
    name, keywords = profile.name, profile.keywords
    if INFANTRY not in keywords and DREADNOUGHT not in keywords:
        return refused("Z2.1", f"{name} is neither infantry nor a dreadnought")
    if FLY in keywords:
        return refused("Z2.2", f"{name} has the keyword Fly, and nothing that flies may be taken")
    if profile.base > MAX_BASE:
        text = f"{name} does not fit: its base is {profile.base:g} mm, and the limit is {MAX_BASE} mm"
        return refused("Z2.1" if DREADNOUGHT in keywords else "Z2.4", text, profile.base, MAX_BASE)
    return ALLOWED


def check_weapon(weapon: Weapon) -> Verdict:
    if weapon.indirect:
        return refused("Z2.3", f"{weapon.name} fires indirectly, and no such weapon may be taken")
    return ALLOWED


def check_model(model: Model) -> Verdict:
    return check_profile(model.profile) and first_refusal(map(check_weapon, model.weapons))


def check_unit_size(models: int) -> Verdict:
    if models > MAX_MODELS:
        return refused("Z2.4", f"A unit has at most {MAX_MODELS} models, not {models}", models, MAX_MODELS)
    return ALLOWED


def check_force_size(units: int) -> Verdict:
    if units > MAX_UNITS:
        return refused("Z2.4", f"A force has at most {MAX_UNITS} units, not {units}", units, MAX_UNITS)
    return ALLOWED if units else refused("Z2.4", "A force needs at least one unit", 0, 1)


def check_can_share_unit(first: Profile, other: Profile) -> Verdict:
    """Check that models of two profiles may be in the same unit."""
    shared = {
        "Move": first.move == other.move,
        "Toughness": first.toughness == other.toughness,
        "saves": (first.save, first.invulnerable) == (other.save, other.invulnerable),
        "keywords": _traits(first) == _traits(other),
    }
    if differences := [name for name, is_same in shared.items() if not is_same]:
        text = f"{other.name} cannot share a unit with {first.name}: they differ in {and_list(differences)}"
        return refused("Z2.4", text)
    return ALLOWED


def unit_faults(unit: Unit) -> list[Verdict]:
    """Return each rule that a unit breaks, without repeats."""
    return list(dict.fromkeys(verdict for verdict in _unit_verdicts(unit) if not verdict))


def force_faults(force: Force) -> list[Verdict]:
    """Return each rule that a force breaks. A unit's faults start with its name."""
    size = check_force_size(len(force.units))
    faults = [] if size else [size]
    for unit in force.units:
        faults += [replace(fault, text=f"{unit.name}: {fault.text}") for fault in unit_faults(unit)]
    return faults


def _unit_verdicts(unit: Unit) -> Iterator[Verdict]:
    yield check_unit_size(len(unit.models))
    for model in unit.models:
        yield check_profile(model.profile)
        yield from map(check_weapon, model.weapons)
        yield check_can_share_unit(unit.profile, model.profile)


def _traits(profile: Profile) -> tuple[object, ...]:
    """Return the keywords, with deep strike and Void Hardened, which a whole unit must also share."""
    return set(profile.keywords), profile.deep_strike, profile.void_hardened
