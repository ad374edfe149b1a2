"""A force as plain data, with every figure that the rules use. Saves hold it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

Name = Annotated[str, Meta(pattern=r"\S", max_length=60)]
Amount = Annotated[int, Meta(ge=1, le=12)]

MOST_MODELS, MOST_WEAPONS, MOST_UNITS = 12, 4, 12
MOST_SAVES = 500  # that one volley could force, since its odds are worked out to the last one


class Grade(StrEnum):
    """In the order that they shoot (X4.1)."""

    ELITE = "elite"
    REGULAR = "regular"
    RECRUIT = "recruit"


class Weight(StrEnum):
    LIGHT = "light"
    HEAVY = "heavy"
    SUPER_HEAVY = "super heavy"


class Weapon(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    shots: Amount | Literal["size"]  # the target's, for an Arc Weapon
    strength: Amount
    damage: Amount
    weight: Weight = Weight.LIGHT
    ignores_range_and_cover: bool = False

    def shots_at(self, size: int) -> int:
        """X4.8"""
        return size if self.shots == "size" else self.shots

    @property
    def punch(self) -> int:
        """The most saves that it could force."""
        return self.shots_at(MOST_MODELS) * self.strength * self.damage


Arms = Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)]
"""What one model carries."""


class Unit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    models: Annotated[tuple[Arms, ...], Meta(min_length=1, max_length=MOST_MODELS)]
    defence: Annotated[int, Meta(ge=0, le=12)]
    save: Annotated[int, Meta(ge=2, le=6)]
    move: Annotated[float, Meta(ge=1, le=24)]
    base: Annotated[float, Meta(ge=20, le=120)]  # millimetres across
    wounds: Annotated[int, Meta(ge=1, le=50)] = 1  # of each model
    size: Amount | None = None  # of a vehicle. A squad's is its living models
    grade: Grade = Grade.REGULAR
    model: Name = "Trooper"  # what one of a squad is called
    art: str = "dx-rifleman"

    @property
    def radius(self) -> float:
        return self.base / 25.4 / 2


class Force(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    name: Name
    units: Annotated[tuple[Unit, ...], Meta(min_length=1, max_length=MOST_UNITS)]


def unit_faults(unit: Unit) -> Iterator[str]:
    """X1.5"""
    weapons, is_vehicle = [weapon for arms in unit.models for weapon in arms], unit.size is not None
    weights = [weapon.weight for weapon in weapons]
    if is_vehicle and len(unit.models) > 1:
        yield "it has a Size of its own, so it is a vehicle and must be a single model"
    if not is_vehicle and weights.count(Weight.HEAVY) > 1:
        yield f"a squad may have one Heavy weapon, and it has {weights.count(Weight.HEAVY)}"
    if not is_vehicle and Weight.SUPER_HEAVY in weights:
        yield "only a vehicle may have a Super Heavy weapon"
    if (saves := sum(weapon.punch for weapon in weapons)) > MOST_SAVES:
        yield f"one volley could force {saves} saves, and the limit is {MOST_SAVES}"
