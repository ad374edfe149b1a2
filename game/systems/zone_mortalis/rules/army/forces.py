"""A force, with its units, models and weapons. Saves hold these, so their fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

AmountText = Annotated[str, Meta(pattern=r"^([1-9]\d?|[1-6]?D[36])$")]
"""A number, or dice to roll for one: 2, D3 or 2D6."""

RollNeeded = Annotated[int, Meta(ge=2, le=7)]
"""The least that a die must show. A 7 never succeeds."""

Characteristic = Annotated[int, Meta(ge=1, le=30)]

INFANTRY, VEHICLE, DREADNOUGHT, CHARACTER, FLY = "infantry", "vehicle", "dreadnought", "character", "fly"


class WeaponType(StrEnum):
    """The type of a weapon, which decides when and how it may be used (Z5.2)."""

    RAPID_FIRE = "rapid fire"
    ASSAULT = "assault"
    HEAVY = "heavy"
    PISTOL = "pistol"
    GRENADE = "grenade"
    MELEE = "melee"


class Weapon(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """One weapon's profile."""

    name: str
    type: WeaponType
    range: Annotated[float, Meta(ge=0, le=480)] = 0.0
    shots: AmountText = "1"
    # The bearer's Strength ("user"), a number ("4"), or a change to the bearer's ("x2" or "+1").
    strength: Annotated[str, Meta(pattern=r"^(user|[x+]?[1-9]\d?)$")] = "user"
    ap: Annotated[int, Meta(ge=-6, le=0)] = 0
    damage: AmountText = "1"
    to_hit: Annotated[int, Meta(ge=-3, le=3)] = 0
    extra_attacks: Annotated[int, Meta(ge=0, le=10)] = 0
    hits_automatically: bool = False
    indirect: bool = False
    points: Annotated[int, Meta(ge=0, le=10_000)] = 0


class Profile(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """The characteristics and abilities of one kind of model."""

    name: str
    move: Annotated[float, Meta(ge=0, le=30)]
    ws: RollNeeded  # Weapon Skill
    bs: RollNeeded  # Ballistic Skill
    strength: Characteristic
    toughness: Characteristic
    wounds: Characteristic
    attacks: Characteristic
    leadership: Characteristic
    save: RollNeeded
    base: Annotated[float, Meta(ge=10, le=300)]  # millimetres across
    keywords: tuple[str, ...]  # in lower case
    points: Annotated[int, Meta(ge=0, le=10_000)] = 0
    invulnerable: RollNeeded | None = None
    aura: Annotated[float, Meta(ge=0, le=48)] = 0.0  # inches within which friends re-roll hit rolls of 1
    deep_strike: bool = False
    void_hardened: bool = False
    art: str = ""

    @property
    def radius(self) -> float:
        return self.base / 25.4 / 2


class Model(Struct, frozen=True, cache_hash=True):
    """One model in a force: its profile and the weapons that it carries."""

    profile: Profile
    weapons: tuple[Weapon, ...] = ()

    @property
    def points(self) -> int:
        return self.profile.points + sum(weapon.points for weapon in self.weapons)


class Unit(Struct, frozen=True, cache_hash=True):
    """One unit in a force.

    Its models share their Move, Toughness, saves and keywords, so `profile` is that of the first.
    """

    name: str
    models: Annotated[tuple[Model, ...], Meta(min_length=1)]

    @property
    def profile(self) -> Profile:
        return self.models[0].profile

    @property
    def points(self) -> int:
        return sum(model.points for model in self.models)


class Force(Struct, frozen=True, cache_hash=True):
    """One player's army list. It may be illegal, in which case `force_faults` says why."""

    name: str
    faction: str
    units: tuple[Unit, ...]

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)
