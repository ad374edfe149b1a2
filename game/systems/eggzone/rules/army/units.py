"""Units and weapons as Egg Zone plays them, after the stat changes of section 10.

Saves hold these classes, so their fields are a file format.
"""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct, field

from game.systems.eggzone.rules.army.keywords import traits_of
from game.systems.eggzone.rules.army.traits import Traits
from game.systems.eggzone.rules.house_rules import STANDARD
from game.table.measure import Point, bearing, distance, turn_angle, within

Distance = Annotated[float, Meta(ge=0, le=1_000_000)]  # inches, too few to overflow any sum


class UnitType(StrEnum):
    """The type on a unit's stat card, which decides how it moves (2.2, 5.1)."""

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
    """A weapon's fire arc (1.9). The values are as stat cards print them."""

    FRONT = "F"
    FRONT_SIDES = "F/S"
    FRONT_LEFT = "F/S (Left)"
    FRONT_RIGHT = "F/S (Right)"
    ALL = "F/S/R"
    REAR = "R"

    @property
    def limits(self) -> tuple[float, float]:
        """Return where the arc starts and ends, in degrees clockwise from straight ahead."""
        return _ARC_LIMITS[self]

    def degrees_outside(self, at: Point, facing: float, target: Point) -> float:
        """Return how many degrees a target's centre lies outside the arc: zero or less if it is inside."""
        first, last = self.limits
        return abs(turn_angle(facing + (first + last) / 2, bearing(at, target))) - (last - first) / 2

    def covers(self, at: Point, facing: float, target: Point) -> bool:
        """Return whether a target's centre is in the arc of a model with some position and facing."""
        return within(self.degrees_outside(at, facing, target), 0) or within(distance(at, target), 0)


_ARC_LIMITS = {
    Arc.FRONT: (-45, 45),
    Arc.FRONT_SIDES: (-135, 135),
    Arc.FRONT_LEFT: (-135, 45),
    Arc.FRONT_RIGHT: (-45, 135),
    Arc.ALL: (-180, 180),
    Arc.REAR: (135, 225),
}


class Weapon(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """One weapon profile of a unit. `queries.shooting.targeting` makes an attack from it and a target."""

    name: str
    shots: Annotated[int, Meta(ge=0, le=100)]
    accuracy: int  # the roll needed to hit, before modifiers
    energy: int
    arc: Arc = Arc.ALL
    range_full: Distance | None = None  # None is the whole table
    range_countered: Distance | None = None  # its range against active countermeasures
    move_fire: Distance | None = None  # the furthest that a model may move in a turn in which it fires this
    accuracy_vs_aircraft: int | None = None
    special: tuple[str, ...] = ()  # its special rules, as its card spells them
    added_by: str = ""  # the number of the rule that gives it, if it is not on the card

    @property
    def traits(self) -> Traits:
        return traits_of(self.special)

    def accuracy_against(self, flying: bool) -> int:
        if flying and self.accuracy_vs_aircraft:
            return self.accuracy_vs_aircraft
        return self.accuracy


class CqbValue(Struct, frozen=True, omit_defaults=True):
    """A CQB value from the infantry chart (10.7). Some units have a choice of two."""

    dice: Annotated[int, Meta(ge=0, le=20)]  # the dice rolled for each DP that a base has left (10.7.2)
    shift: int = 0  # which way the enemy's armour shifts: 1 if it is weak, -1 if heavy (10.7.1)

    def __str__(self) -> str:
        if not self.shift:
            return str(self.dice)
        return f"{self.dice} {'weak' if self.shift > 0 else 'heavy'}"


class Unit(Struct, frozen=True, omit_defaults=True, kw_only=True, dict=True):
    """A unit is the stats that all the models of a squad share. `conversion.convert` makes one from a card.

    The rulebook also says "unit" for a single model (1.8). The code calls that a model.
    """

    name: str
    short: str  # what one model is called in a sentence
    type: UnitType
    points: int
    move: Annotated[float, Meta(ge=0, le=500)]
    armour: int
    dp: Annotated[int, Meta(ge=1, le=100)]
    radius: Annotated[float, Meta(gt=0, le=12)]  # the radius of its base, in inches
    art: str
    has_active_countermeasures: bool = field(default=False, name="active")
    evasion: int = 0
    # The roll that its passive save needs.
    passive_save: int | None = field(default=None, name="passive")
    carries: dict[str, int] = field(default_factory=dict)  # the room in each hold: see `capacity`
    carried_as: dict[str, int] = field(default_factory=dict)  # the room that one model takes, by class
    weapons: tuple[Weapon, ...] = ()
    special: tuple[str, ...] = ()  # its special rules, as its card spells them
    not_applied: tuple[str, ...] = ()  # the rules on its card that the game does not apply
    disabled: tuple[str, ...] = ()  # a sentence for each weapon that it has but cannot fire
    scout: bool = False  # it is a scout (10.6), and so has a sphere of influence (11.2)
    fortitude: int = 4  # the roll that it needs to pass a Fortitude test
    cqb: Annotated[tuple[CqbValue, ...], Meta(min_length=1)] = (CqbValue(1),)
    defence: int | None = None  # its armour in CQB, if the infantry chart gives one (10.7)
    standard: bool = False  # it is standard infantry (10.7), which searches better (9.2.1, 9.3.2)
    # The figures of the AA shot (7.8), if it has one, under the rules that it was made for.
    aa_shot_energy: int = STANDARD.improvised_aa_energy
    aa_shot_range: Distance = STANDARD.improvised_aa_range
    # What its card prints, where section 10 changes it.
    printed_armour: int | None = None  # None if the standard cut (10.2) gives `armour`
    printed_move: Distance | None = None
    printed_points: int | None = None

    @property
    def traits(self) -> Traits:
        return traits_of(self.special)

    @cached_property
    def armament(self) -> tuple[Weapon, ...]:
        """Return its weapons, and the AA shot for which infantry may give up their Reduced weapons (7.8).

        A weapon's index, wherever one is stored, is an index into this.
        """
        small_arms = [weapon for weapon in self.weapons if weapon.traits.is_small_arms]
        if not small_arms or not self.is_infantry:
            return self.weapons
        shot = Weapon(
            name="AA Shot",
            shots=1,
            accuracy=min(weapon.accuracy for weapon in small_arms),
            energy=self.aa_shot_energy,
            range_full=self.aa_shot_range,
            range_countered=self.aa_shot_range,
            special=("AA", "Improvised"),
            added_by="7.8",
        )
        return *self.weapons, shot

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
    def all_special_rules(self) -> tuple[str, ...]:
        """Return the special rules of the unit and of all its weapons."""
        return *self.special, *(keyword for weapon in self.armament for keyword in weapon.special)

    @property
    def height(self) -> float:
        """Return the height of a model in inches, for line of sight."""
        if self.is_infantry:
            return 0.25
        return 1.2 if self.is_large else 0.6
