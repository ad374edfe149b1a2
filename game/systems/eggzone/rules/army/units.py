"""Unit and weapon figures, as Egg Zone plays them. Saves hold these, so their fields are a file format."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct, field

from game.systems.eggzone.rules.army.keywords import traits_of
from game.systems.eggzone.rules.army.traits import Traits
from game.table.measure import Point, bearing, distance, turn, within

MOST_CQB_ARMOUR = 4  # 7.9.3


class UnitType(StrEnum):
    INFANTRY = "Infantry"
    TANK = "Tank"
    SKIMMER = "Skimmer"
    WALKER = "Walker"
    AIRCRAFT = "Aircraft"
    SMALL_AIRCRAFT = "Aircraft-S"

    @property
    def flies(self) -> bool:
        return self in (UnitType.AIRCRAFT, UnitType.SMALL_AIRCRAFT)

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
    added_by: str = ""  # the rule that gives it, if its card does not

    @property
    def traits(self) -> Traits:
        return traits_of(self.special)

    def accuracy_against(self, flying: bool) -> int:
        return (flying and self.accuracy_vs_aircraft) or self.accuracy


class Cqb(Struct, frozen=True, omit_defaults=True):
    """One way to fight at close quarters (10.7)."""

    dice: Annotated[int, Meta(ge=0, le=20)]  # for each DP
    shift: int = 0  # to the enemy's armour: 1 if weak, -1 if heavy (10.7.1)

    def __str__(self) -> str:
        return f"{self.dice}{' weak' if self.shift > 0 else ' heavy' if self.shift else ''}"


class Unit(Struct, frozen=True, omit_defaults=True, kw_only=True, dict=True):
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
    carries: dict[str, int] = field(default_factory=dict)  # room, by hold
    carried_as: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    special: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()  # rules peculiar to its card, which Egg Zone does without
    disabled: tuple[str, ...] = ()  # a sentence for each weapon that it has, and cannot fire
    scout: bool = False
    fortitude: int = 4
    cqb: Annotated[tuple[Cqb, ...], Meta(min_length=1)] = (Cqb(1),)
    defence: int | None = None  # its armour in CQB, where the chart gives one
    standard: bool = False
    # What its card prints, where section 10 changes it.
    printed_armour: int | None = None  # unless that is just 5 more
    printed_move: float | None = None
    printed_points: int | None = None

    @property
    def traits(self) -> Traits:
        return traits_of(self.special)

    @cached_property
    def armament(self) -> tuple[Weapon, ...]:
        """Its weapons, and the shot that infantry with small arms can improvise (7.8)."""
        small_arms = next((weapon for weapon in self.weapons if weapon.traits.is_small_arms), None)
        if small_arms is None or not self.is_infantry:
            return self.weapons
        shot = Weapon(
            name="AA Shot",
            shots=1,
            accuracy=small_arms.accuracy,
            energy=6,
            range_full=6,
            range_countered=6,
            special=("AA", "Improvised"),
            added_by="7.8",
        )
        return *self.weapons, shot

    @property
    def cqb_armour(self) -> int:
        return min(self.defence or self.armour, MOST_CQB_ARMOUR)

    @property
    def is_infantry(self) -> bool:
        return self.type is UnitType.INFANTRY

    @property
    def is_aircraft(self) -> bool:
        return self.type.flies

    @property
    def is_large(self) -> bool:
        return self.traits.is_large

    @property
    def every_special(self) -> tuple[str, ...]:
        return *self.special, *(keyword for weapon in self.armament for keyword in weapon.special)

    @property
    def height(self) -> float:
        return 0.25 if self.is_infantry else 1.2 if self.is_large else 0.6
