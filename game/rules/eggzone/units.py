"""Unit and weapon figures, as Egg Zone plays them. Saves hold these, so their fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from game.table.measure import Point, bearing, distance, turn, within


class UnitType(StrEnum):
    INFANTRY = "Infantry"
    TANK = "Tank"
    SKIMMER = "Skimmer"
    WALKER = "Walker"
    AIRCRAFT = "Aircraft"

    @property
    def gains_from_roads(self) -> bool:
        return self in (UnitType.TANK, UnitType.WALKER)


class Arc(StrEnum):
    FRONT = "F"
    FRONT_SIDES = "F/S"
    FRONT_LEFT = "F/S (Left)"
    FRONT_RIGHT = "F/S (Right)"
    ALL = "F/S/R"
    REAR = "R"

    @property
    def limits(self) -> tuple[float, float]:
        """Degrees clockwise from straight ahead."""
        return _ARC_LIMITS[self]

    def excess(self, at: Point, facing: float, target: Point) -> float:
        """By how many degrees a target's centre lies outside the arc; zero or less inside it."""
        first, last = self.limits
        return abs(turn(facing + (first + last) / 2, bearing(at, target))) - (last - first) / 2

    def bears(self, at: Point, facing: float, target: Point) -> bool:
        return within(self.excess(at, facing, target), 0) or within(distance(at, target), 0)


_ARC_LIMITS = {
    Arc.FRONT: (-45, 45),
    Arc.FRONT_SIDES: (-135, 135),
    Arc.FRONT_LEFT: (-135, 45),
    Arc.FRONT_RIGHT: (-45, 135),
    Arc.ALL: (-180, 180),
    Arc.REAR: (135, 225),
}


class Weapon(Struct, frozen=True, omit_defaults=True, kw_only=True):
    name: str
    shots: Annotated[int, Meta(ge=0, le=100)]
    accuracy: int
    energy: int
    arc: Arc = Arc.ALL
    range_full: float | None = None  # None is the whole table
    range_countered: float | None = None
    move_fire: float | None = None
    accuracy_vs_aircraft: int | None = None
    special: tuple[str, ...] = ()


class Unit(Struct, frozen=True, omit_defaults=True, kw_only=True):
    name: str
    short: str  # one model, in a sentence
    type: UnitType
    points: int
    move: Annotated[float, Meta(ge=0, le=500)]
    armour: int
    dp: Annotated[int, Meta(ge=1, le=100)]
    radius: Annotated[float, Meta(gt=0, le=12)]
    art: str
    active: bool = False  # countermeasures
    evasion: int = 0
    passive: int | None = None
    carries: dict[str, int] = field(default_factory=dict)  # room, by class
    carried_as: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    special: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()  # rules peculiar to its card, which Egg Zone does without
    scout: bool = False

    @property
    def is_aircraft(self) -> bool:
        return self.type is UnitType.AIRCRAFT

    @property
    def is_large(self) -> bool:
        return "Large" in self.special

    @property
    def every_special(self) -> tuple[str, ...]:
        return *self.special, *(keyword for weapon in self.weapons for keyword in weapon.special)

    @property
    def height(self) -> float:
        return 0.25 if self.type is UnitType.INFANTRY else 1.2 if self.is_large else 0.6
