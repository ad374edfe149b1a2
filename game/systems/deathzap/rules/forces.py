"""A force as plain data, with every number that the rules use. Saves hold it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

Name = Annotated[str, Meta(pattern=r"\S", max_length=60)]
Amount = Annotated[int, Meta(ge=1, le=12)]

MAX_MODELS, MAX_WEAPONS, MAX_UNITS = 12, 4, 12
# The most saves that one volley may be able to force. It is limited because the odds cover every number.
MAX_SAVES = 500


class Grade(StrEnum):
    """A unit's grade decides when it shoots. The grades are listed in that order (X4.1)."""

    ELITE = "elite"
    REGULAR = "regular"
    RECRUIT = "recruit"


class Weight(StrEnum):
    """A weapon's weight limits which units may carry it (X1.5)."""

    LIGHT = "light"
    HEAVY = "heavy"
    SUPER_HEAVY = "super heavy"


class Weapon(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A weapon's shots, Strength and Damage decide the dice that it rolls (X4.4 to X4.6)."""

    name: Name
    shots: Amount | Literal["size"]  # "size" is for an Arc Weapon, whose shots equal its target's Size
    strength: Amount
    damage: Amount
    weight: Weight = Weight.LIGHT
    ignores_range_and_cover: bool = False

    def shots_at(self, size: int) -> int:
        """Return how many shots the weapon fires at a target of some Size (X4.8)."""
        return size if self.shots == "size" else self.shots

    @property
    def max_saves(self) -> int:
        """The most saves that it could force."""
        return self.shots_at(MAX_MODELS) * self.strength * self.damage


ModelWeapons = Annotated[tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS)]
"""The weapons that one model carries."""


class Unit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A unit is a squad or a vehicle, as a force's file lists it."""

    name: Name
    models: Annotated[tuple[ModelWeapons, ...], Meta(min_length=1, max_length=MAX_MODELS)]
    defence: Annotated[int, Meta(ge=0, le=12)]
    save: Annotated[int, Meta(ge=2, le=6)]
    move: Annotated[float, Meta(ge=1, le=24)]
    base: Annotated[float, Meta(ge=20, le=120)]  # millimetres across
    wounds: Annotated[int, Meta(ge=1, le=50)] = 1  # the wounds of each model
    size: Amount | None = None  # a vehicle's Size. None for a squad, whose Size is its living models
    grade: Grade = Grade.REGULAR
    model: Name = "Trooper"  # what one of a squad is called
    art: str = "dx-rifleman"

    @property
    def radius(self) -> float:
        return self.base / 25.4 / 2


class Force(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """A force is the list of units that one player brings."""

    name: Name
    units: Annotated[tuple[Unit, ...], Meta(min_length=1, max_length=MAX_UNITS)]


def unit_faults(unit: Unit) -> Iterator[str]:
    """Yield the reasons why a unit is not legal (X1.5)."""
    weapons, is_vehicle = [weapon for carried in unit.models for weapon in carried], unit.size is not None
    weights = [weapon.weight for weapon in weapons]
    if is_vehicle and len(unit.models) > 1:
        yield "it has a Size of its own, so it is a vehicle and must be a single model"
    if not is_vehicle and weights.count(Weight.HEAVY) > 1:
        yield f"a squad may have one Heavy weapon, and it has {weights.count(Weight.HEAVY)}"
    if not is_vehicle and Weight.SUPER_HEAVY in weights:
        yield "only a vehicle may have a Super Heavy weapon"
    if (saves := sum(weapon.max_saves for weapon in weapons)) > MAX_SAVES:
        yield f"one volley could force {saves} saves, and the limit is {MAX_SAVES}"
